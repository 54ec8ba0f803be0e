//! The back-of-book index, which is also where a link to a stub leads.

use truename::internal::key;
use truename::rules::{EntryId, Rulebook};

use super::compose::escape;
use super::targets::{Form, Targets};
use crate::Linked;
use crate::read::files::INDEX_FILE;

impl Linked<'_> {
    pub(super) fn index(&self, targets: &Targets) -> String {
        let (book, rules) = (self.book, self.book.rules());
        let link = |entry: EntryId| {
            let name = escape(&rules.entry(entry).name);
            targets.link(&name, entry, INDEX_FILE, Form::Usual).unwrap_or(name)
        };
        let mut cited_by = self.mentioned_by();
        for (target, needing) in book.needed_by() {
            cited_by.entry(target).or_default().extend(needing);
        }
        let mentions = |entry| {
            let mut citing = cited_by.get(&entry)?.clone();
            citing.retain(|&one| targets.lists(one));
            citing.sort_by_key(|&one| (&rules.entry(one).name, rules.id(one)));
            citing.dedup();
            citing.first()?;
            Some(format!(
                " Mentioned in {}.",
                citing.into_iter().map(link).collect::<Vec<_>>().join(", ")
            ))
        };
        let item = |entry| {
            format!(
                "- {}: {}.{}\n",
                link(entry),
                escape(&book.describe(entry)),
                mentions(entry).unwrap_or_default()
            )
        };

        let mut items = Vec::new();
        for entry in book.entries().filter(|&entry| targets.lists(entry)) {
            let own = rules.entry(entry);
            items.push((key(&own.name), item(entry)));
            items.extend(
                own.aliases.iter().map(|alias| {
                    (key(alias), format!("- {}: see {}.\n", escape(alias), link(entry)))
                }),
            );
        }
        items.sort();
        let mut page = String::from("# Index\n\n");
        page.extend(items.into_iter().map(|(_, item)| item));
        for stub in rules.entries().skip(book.places.len()) {
            if cited_by.contains_key(&stub) || (book.is_own(stub) && targets.lists(stub)) {
                page += &format!("\n## {}\n\n", escape(&stub_title(rules, stub)));
                let members = rules.members(stub).iter().filter(|&&member| targets.lists(member));
                page.extend(members.map(|&member| {
                    format!("- {}: {}.\n", link(member), escape(&book.describe(member)))
                }));
                page.extend(mentions(stub).map(|line| format!("\n{}\n", line.trim_start())));
            }
        }
        page
    }
}

pub(super) fn stub_title(rules: &Rulebook, stub: EntryId) -> String {
    format!("{} ({})", rules.entry(stub).name, rules.kind_name(stub))
}
