//! From marked headings to entries, each added after its parent.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use truename::names::{Diagnostic, nearest};
use truename::rules::{Entry, EntryId, Rulebook, RulebookBuilder, Taxonomy, key, slug};

use super::settings::kind_help;
use crate::book::{Chapter, Section};
use crate::read::document::Heading;
use crate::read::fields::Field;
use crate::read::file::File;
use crate::read::files::Folder;

const HEADING_KEYS: [&str; 8] =
    ["aka", "plural", "hint", "parent", "alternate", "modifies", "publisher", "source"];

const DEEPEST_PARENT: usize = 64;

/// An entry that is not yet in the index.
struct Draft {
    entry: Entry,
    file: Arc<File>,
    /// Its chapter and heading.
    place: (usize, usize),
    span: std::ops::Range<usize>,
    parent: Option<usize>,
    named_parent: Option<String>,
}

impl Draft {
    fn fault(&self, id: &'static str, message: String) -> Diagnostic {
        self.file.error(id, message).at(self.span.clone())
    }
}

pub struct Entries<'a> {
    builder: RulebookBuilder,
    drafts: Vec<Draft>,
    /// For each chapter, the draft that each of its sections belongs to.
    owners: Vec<Vec<Option<usize>>>,
    faults: &'a mut Vec<Diagnostic>,
}

impl<'a> Entries<'a> {
    pub fn new(taxonomy: Taxonomy, faults: &'a mut Vec<Diagnostic>) -> Self {
        Self {
            builder: Rulebook::builder(taxonomy),
            drafts: Vec::new(),
            owners: Vec::new(),
            faults,
        }
    }

    /// Drafts a chapter's entries, and gives its sections their publishers and sources.
    pub fn read(&mut self, chapter: &mut Chapter, Folder { settings, .. }: &Folder) {
        let Chapter { file, document, sections, .. } = chapter;
        self.faults.append(&mut document.faults);
        let code = |name, others: &[&Option<String>], default| {
            let other = others.iter().find_map(|code| code.as_deref());
            slug(document.front.first(Field::Key(name)).or(other).unwrap_or(default))
        };
        sections.push(Section {
            entry: None,
            publisher: code("publisher", &[&file.rule.publisher, &settings.publisher], "local"),
            source: code("source", &[&file.rule.source, &settings.source, &settings.title], "book"),
        });
        let mut owners = vec![None];
        // The headings that are open, each with its level and its place among the sections.
        let mut open: Vec<(usize, usize)> = Vec::new();
        for (at, heading) in document.headings.iter().enumerate() {
            open.retain(|&(level, _)| level < heading.level);
            let around = open.last().map_or(0, |&(_, section)| section);
            let own = |key, inherited: &String| {
                heading.attributes.last(key).map_or_else(|| inherited.clone(), |code| slug(&code))
            };
            let section = Section {
                entry: None,
                publisher: own("publisher", &sections[around].publisher),
                source: own("source", &sections[around].source),
            };
            open.push((heading.level, sections.len()));
            owners.push(owners[around]);
            match self.entry(file, heading, &section) {
                Ok(None) => {}
                Ok(Some(entry)) => self.drafts.push(Draft {
                    entry,
                    file: Arc::clone(file),
                    place: (self.owners.len(), at),
                    span: heading.span.clone(),
                    parent: owners[at + 1].replace(self.drafts.len()),
                    named_parent: heading.attributes.last("parent"),
                }),
                Err(fault) => self.faults.push(fault),
            }
            sections.push(section);
        }
        self.owners.push(owners);
    }

    fn entry(
        &self,
        file: &File,
        heading: &Heading,
        section: &Section,
    ) -> Result<Option<Entry>, Diagnostic> {
        let fault = |id, message: String| file.error(id, message).at(heading.span.clone());
        let (attributes, taxonomy) = (&heading.attributes, self.builder.taxonomy());
        let Some(class) = attributes.classes.first() else { return Ok(None) };
        let Some(kind) = attributes.classes.iter().find_map(|class| taxonomy.find(class)) else {
            // The settings are blamed once, and not each heading that they mark.
            if file.rule.kinds().any(|kind| key(kind) == key(class)) {
                return Ok(None);
            }
            return Err(fault("unknown-kind", format!("there is no kind `{class}`"))
                .help(kind_help(taxonomy, class)));
        };
        if let Some((key, _)) =
            attributes.pairs.iter().find(|(key, _)| !HEADING_KEYS.contains(&key.as_str()))
        {
            let help = format!("a heading may have: {}", HEADING_KEYS.join(", "));
            return Err(fault("unknown-key", format!("there is no setting `{key}`")).help(help));
        }
        if slug(&heading.name).is_empty() {
            return Err(fault("no-name", "this entry has no name".to_owned()));
        }
        Ok(Some(Entry {
            aliases: attributes.all("aka"),
            plurals: attributes.all("plural"),
            hints: attributes.all("hint"),
            alternate: attributes.last("alternate"),
            modifies: attributes.last("modifies"),
            ..Entry::new(&heading.name, kind, &section.publisher, &section.source)
        }))
    }

    /// Adds the entries, and returns them with each one's chapter and heading.
    pub fn finish(mut self, chapters: &mut [Chapter]) -> (RulebookBuilder, Vec<(usize, usize)>) {
        self.find_parents();
        let mut ids: Vec<Option<EntryId>> = vec![None; self.drafts.len()];
        let mut added: Vec<usize> = Vec::new();
        for at in 0..self.drafts.len() {
            let line = std::iter::successors(Some(at), |&child| self.drafts[child].parent);
            let line: Vec<usize> = line.take(DEEPEST_PARENT + 1).collect();
            if line.len() > DEEPEST_PARENT {
                let name = &self.drafts[at].entry.name;
                let message =
                    format!("`{name}` is its own ancestor, or over {DEEPEST_PARENT} deep");
                self.faults.push(self.drafts[at].fault("parent", message));
                continue;
            }
            for at in line.into_iter().rev() {
                ids[at] = ids[at].or_else(|| Some(self.add(at, &ids, &mut added)));
            }
        }
        for (chapter, owners) in chapters.iter_mut().zip(&self.owners) {
            for (section, owner) in chapter.sections.iter_mut().zip(owners) {
                section.entry = owner.and_then(|draft| ids[draft]);
            }
        }
        (self.builder, added.into_iter().map(|at| self.drafts[at].place).collect())
    }

    fn add(&mut self, at: usize, ids: &[Option<EntryId>], added: &mut Vec<usize>) -> EntryId {
        let draft = &self.drafts[at];
        let parent = draft.parent.and_then(|parent| ids[parent]);
        let id = self.builder.add(Entry { parent, ..draft.entry.clone() });
        added.extend(id.is_ok().then_some(at));
        id.unwrap_or_else(|first| {
            let Draft { file, span, .. } = &self.drafts[added[first.index()]];
            let message = format!("`{}` is in this source twice", draft.entry.name);
            self.faults.push(draft.fault("duplicate-id", message).help(format!(
                "the first is at {}{}; rename one, or give one its own `source`",
                file.path.display(),
                file.place(span.start)
            )));
            first
        })
    }

    /// A parent is named alone or with its kind after it, and the child's own source comes first.
    fn find_parents(&mut self) {
        if self.drafts.iter().all(|draft| draft.named_parent.is_none()) {
            return;
        }
        let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (at, Draft { entry, .. }) in self.drafts.iter().enumerate() {
            let kind = &self.builder.taxonomy().get(entry.kind).name;
            for name in [key(&entry.name), key(&format!("{} {kind}", entry.name))] {
                by_name.entry(name).or_default().push(at);
            }
        }
        for at in 0..self.drafts.len() {
            let draft = &self.drafts[at];
            let Some(name) = &draft.named_parent else { continue };
            let others =
                by_name.get(&key(name)).into_iter().flatten().filter(|&&other| other != at);
            let (near, far): (Vec<usize>, Vec<usize>) =
                others.partition(|&&other| self.drafts[other].entry.source == draft.entry.source);
            match if near.is_empty() { &far[..] } else { &near[..] } {
                &[only] => self.drafts[at].parent = Some(only),
                [] => {
                    let near = nearest(name, self.drafts.iter().map(|one| one.entry.name.as_str()));
                    let help = near.map(|near| format!("did you mean `{near}`?"));
                    let fault = draft.fault("parent", format!("no entry is called `{name}`"));
                    self.faults.push(Diagnostic { help, ..fault });
                }
                several => {
                    let message = format!("`{name}` could be any of {} entries", several.len());
                    self.faults.push(
                        draft.fault("parent", message).help("put the parent's kind after its name"),
                    );
                }
            }
        }
    }
}
