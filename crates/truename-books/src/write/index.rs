//! The back-of-book index, which is also where a link to a stub leads. It names no draft.

use rustc_hash::FxHashMap;
use truename::internal::key;
use truename::rules::{EntryId, Rulebook};

use super::compose::escape;
use super::targets::{CitingPage, LinkSyntax, Targets, stub_title};
use crate::book::Book;
use crate::linked::Linked;
use crate::read::files::INDEX_FILE;

struct IndexWriter<'a> {
    book: &'a Book,
    rules: &'a Rulebook,
    targets: &'a Targets<'a>,
    /// For each entry, those that mention it or require it.
    cited_by: FxHashMap<EntryId, Vec<EntryId>>,
}

/// The index as Markdown: a line for each name and alias, and then a section for each stub.
pub fn index_page(linked: &Linked, targets: &Targets) -> String {
    let (book, rules) = (linked.book, linked.book.rules());
    let mut cited_by = linked.mentioned_by();
    for (target, needing) in book.needed_by() {
        cited_by.entry(target).or_default().extend(needing);
    }
    let writer = IndexWriter { book, rules, targets, cited_by };
    let mut page = String::from("# Index\n\n");
    page.extend(writer.sorted_lines());
    for stub in rules.entries().skip(book.places.len()) {
        let is_wanted = book.is_own(stub) || writer.cited_by.contains_key(&stub);
        if is_wanted && targets.is_published(stub) {
            page += &writer.stub_section(stub);
        }
    }
    page
}

impl IndexWriter<'_> {
    fn sorted_lines(&self) -> impl Iterator<Item = String> {
        let mut lines = Vec::new();
        for id in self.book.entries().filter(|&id| self.targets.is_published(id)) {
            let entry = self.rules.entry(id);
            let mut line = self.item(id);
            if let Some(mentions) = self.mentions(id) {
                line.extend([" ", &mentions]);
            }
            lines.push((key(&entry.name), line + "\n"));
            for alias in &entry.aliases {
                lines.push((key(alias), format!("- {}: see {}.\n", escape(alias), self.link(id))));
            }
        }
        lines.sort();
        lines.into_iter().map(|(_, line)| line)
    }

    fn stub_section(&self, stub: EntryId) -> String {
        let mut section = format!("\n## {}\n\n", escape(&stub_title(self.rules, stub)));
        for &member in self.rules.members(stub) {
            if self.targets.is_published(member) {
                section.extend([&self.item(member), "\n"]);
            }
        }
        if let Some(mentions) = self.mentions(stub) {
            section.extend(["\n", &mentions, "\n"]);
        }
        section
    }

    /// `- [Dodge](feats.md#dodge-feat): feat.`
    fn item(&self, entry: EntryId) -> String {
        let description = match self.rules.entry(entry).parent {
            // The full description would name the draft.
            Some(parent) if !self.book.is_public(parent) => self.rules.kind_name(entry).to_owned(),
            _ => self.book.describe(entry),
        };
        format!("- {}: {}.", self.link(entry), escape(&description))
    }

    /// `Mentioned in [Trial](feats.md#trial-feat).`
    fn mentions(&self, entry: EntryId) -> Option<String> {
        let mut citing = self.cited_by.get(&entry)?.clone();
        citing.retain(|&one| self.targets.is_published(one));
        if citing.is_empty() {
            return None;
        }
        citing.sort_by_key(|&one| (&self.rules.entry(one).name, self.rules.id(one)));
        citing.dedup();
        let links: Vec<String> = citing.into_iter().map(|one| self.link(one)).collect();
        Some(format!("Mentioned in {}.", links.join(", ")))
    }

    fn link(&self, entry: EntryId) -> String {
        let name = escape(&self.rules.entry(entry).name);
        let from = CitingPage { name: INDEX_FILE, is_public: true };
        self.targets.link(&name, entry, from, LinkSyntax::Usual).unwrap_or(name)
    }
}
