//! From outlines to entries, each added after its parent.

use rustc_hash::FxHashMap;
use truename::internal::{key, nearest};
use truename::names::Diagnostic;
use truename::rules::{Entry, EntryId, RulebookBuilder, Taxonomy};

use super::imprint::file_imprint;
use super::plan::{Basis, Outline, Plan};
use super::settings::kind_help;
use crate::book::Place;
use crate::chapter::{Chapter, Section};
use crate::document::RunOrigin;
use crate::read::file::File;
use crate::read::files::Folder;

const HEADING_KEYS: [&str; 8] =
    ["aka", "plural", "hint", "parent", "alternate", "modifies", "publisher", "source"];

const DEEPEST_PARENT: usize = 64;

/// An entry that is not yet in the index.
struct Draft {
    /// Taken when it is added.
    entry: Option<Entry>,
    place: Place,
    basis: Basis,
    parent: Option<usize>,
    named_parent: Option<String>,
}

/// The drafts that a section belongs to and that it is, if any.
#[derive(Clone, Copy, Default)]
struct Drafted {
    owner: Option<usize>,
    own: Option<usize>,
}

pub struct Entries<'a> {
    builder: RulebookBuilder,
    drafts: Vec<Draft>,
    /// For each section of each chapter.
    drafted: Vec<Vec<Drafted>>,
    warnings: &'a mut Vec<Diagnostic>,
}

/// Where a section begins in its file.
pub fn section_origin(file: &File, section: usize) -> RunOrigin {
    let document = &file.document;
    match section.checked_sub(1) {
        Some(heading) => document.headings[heading].origin,
        None => document.front_matter.first().map_or(RunOrigin::bytes(0..0), |field| field.origin),
    }
}

impl<'a> Entries<'a> {
    pub fn new(taxonomy: Taxonomy, warnings: &'a mut Vec<Diagnostic>) -> Self {
        let builder = truename::rules::Rulebook::builder(taxonomy);
        Self { builder, drafts: Vec::new(), drafted: Vec::new(), warnings }
    }

    /// Drafts a chapter's entries, and gives it its sections.
    pub fn read(&mut self, chapter: &mut Chapter, outline: Outline, folder: &Folder) {
        let (file, parents) = (&*chapter.file, outline.parents());
        let mut drafted: Vec<Drafted> = Vec::with_capacity(parents.len());
        chapter.imprints = vec![file_imprint(file, folder)];
        chapter.is_guessed = outline.is_guessed;
        let sections = outline.plans.into_iter().zip(outline.listed_kinds).zip(parents);
        for (section, ((plan, listed_kind), parent)) in sections.enumerate() {
            let heading = section.checked_sub(1).map(|heading| &file.document.headings[heading]);
            let mut imprint = chapter.sections.get(parent).map_or(0, |around| around.imprint);
            if let Some(own) =
                heading.and_then(|one| chapter.imprints[imprint].under(&one.attributes))
            {
                imprint = chapter.imprints.len();
                chapter.imprints.push(own);
            }
            let listed_kind = listed_kind.and_then(|kind| self.builder.taxonomy().find(&kind));
            let around = (parent < section).then_some(parent);
            chapter.sections.push(Section {
                around,
                entry: None,
                target: None,
                imprint,
                listed_kind,
            });
            let around = drafted.get(parent).and_then(|around| around.owner);
            let own = plan.and_then(|plan| self.draft(chapter, section, plan, around));
            let owns_text = own.is_some_and(|own| self.drafts[own].basis != Basis::Title);
            drafted.push(Drafted { owner: if owns_text { own } else { around }, own });
        }
        self.drafted.push(drafted);
    }

    fn draft(
        &mut self,
        chapter: &Chapter,
        section: usize,
        plan: Plan,
        around: Option<usize>,
    ) -> Option<usize> {
        let file = &*chapter.file;
        let heading = section.checked_sub(1).map(|heading| &file.document.headings[heading]);
        let attributes = plan.attributes.as_ref().or(heading.map(|heading| &heading.attributes))?;
        let warning =
            |id, message: String| file.warning(id, message, section_origin(file, section));
        let taxonomy = self.builder.taxonomy();
        let Some(kind) = taxonomy.find(&plan.kind) else {
            // The settings are blamed once, and not each heading that they mark.
            if !file.rule.kinds().any(|kind| key(kind) == key(&plan.kind)) {
                let warning = warning("unknown-kind", format!("there is no kind `{}`", plan.kind));
                self.warnings.push(warning.help(kind_help(taxonomy, &plan.kind)));
            }
            return None;
        };
        if !plan.name.contains(char::is_alphanumeric) {
            self.warnings.push(warning("no-name", "this entry has no name".to_owned()));
            return None;
        }
        let mut keys = attributes.pairs.iter().map(|(key, _)| key.as_str());
        if let Some(key) =
            keys.find(|key| !HEADING_KEYS.contains(key) && plan.basis == Basis::Stated)
        {
            let help = format!("a heading may have: {}", HEADING_KEYS.join(", "));
            self.warnings
                .push(warning("unknown-key", format!("there is no setting `{key}`")).help(help));
        }
        let imprint = &chapter.imprints[chapter.sections[section].imprint];
        // Each file of guessed headings is a source of its own, so that two may have one heading.
        let is_own_source = !imprint.is_source_stated
            && plan.basis != Basis::Stated
            && (section > 0 || plan.basis == Basis::Title);
        let path = file.name.rsplit_once('.').map_or(&*file.name, |(path, _)| path);
        let source = if is_own_source { path } else { &imprint.source };
        let mut aliases = attributes.all("aka");
        aliases.extend(plan.aliases);
        aliases.retain(|alias| *alias != plan.name);
        aliases.dedup();
        let entry = Entry {
            name: plan.name,
            aliases,
            plurals: attributes.all("plural"),
            hints: attributes.all("hint"),
            alternate: attributes.last("alternate"),
            modifies: attributes.last("modifies"),
            id_name: plan.id_name,
            file: file.name.clone(),
            rank: plan.rank,
            ..Entry::new("", kind, &imprint.publisher, source)
        };
        let parent = self.parent_for(&entry, plan.basis, around);
        // In a site generator's front matter, `parent` is a page in its menu.
        let named_parent = attributes.last("parent").filter(|_| section > 0 || !is_menu_page(file));
        let is_title = plan.basis == Basis::Title;
        let is_guessed = plan.basis != Basis::Stated;
        let place = Place { chapter: self.drafted.len(), section, is_title, is_guessed };
        self.drafts.push(Draft {
            entry: Some(entry),
            place,
            basis: plan.basis,
            parent,
            named_parent,
        });
        Some(self.drafts.len() - 1)
    }

    /// A guess is never the parent of what the author has marked, whose id must not hang on it. A
    /// guessed rule is part only of a rule of another kind, as a feature is of its class.
    fn parent_for(&self, entry: &Entry, basis: Basis, around: Option<usize>) -> Option<usize> {
        let mut ancestors = std::iter::successors(around, |&draft| self.drafts[draft].parent);
        ancestors.find(|&ancestor| {
            let ancestor = &self.drafts[ancestor];
            let is_other_kind = ancestor.entry.as_ref().is_some_and(|own| own.kind != entry.kind);
            match basis {
                Basis::Stated => ancestor.basis == Basis::Stated,
                Basis::Rule => ancestor.basis != Basis::Topic && is_other_kind,
                Basis::Topic | Basis::Title => true,
            }
        })
    }

    /// Adds the entries, and returns them with each one's place.
    pub fn finish(mut self, chapters: &mut [Chapter]) -> (RulebookBuilder, Vec<Place>) {
        self.find_parents(chapters);
        let mut ids: Vec<Option<EntryId>> = vec![None; self.drafts.len()];
        let mut places: Vec<Place> = Vec::with_capacity(self.drafts.len());
        let mut line: Vec<usize> = Vec::new();
        for at in 0..self.drafts.len() {
            let ancestry = std::iter::successors(Some(at), |&child| self.drafts[child].parent);
            line.extend(ancestry.take(DEEPEST_PARENT + 1));
            if line.len() > DEEPEST_PARENT {
                let message =
                    format!("this entry is its own ancestor, or over {DEEPEST_PARENT} deep");
                self.warnings.push(warn(chapters, self.drafts[at].place, "parent", message));
                self.drafts[at].parent = None;
                line.truncate(1);
            }
            while let Some(at) = line.pop() {
                let draft = &mut self.drafts[at];
                let Some(entry) = draft.entry.take() else { continue };
                let parent = draft.parent.and_then(|parent| ids[parent]);
                let (id, first) = self.builder.add_distinct(Entry { parent, ..entry });
                ids[at] = Some(id);
                places.push(draft.place);
                self.warnings.extend(
                    first.and_then(|first| repeated(chapters, places[first.index()], draft.place)),
                );
            }
        }
        for (chapter, drafted) in chapters.iter_mut().zip(&self.drafted) {
            for (section, Drafted { owner, own }) in chapter.sections.iter_mut().zip(drafted) {
                section.entry = owner.and_then(|draft| ids[draft]);
                section.target = own.and_then(|draft| ids[draft]);
            }
        }
        (self.builder, places)
    }

    /// A parent is named alone or with its kind after it, and the child's own source comes first.
    fn find_parents(&mut self, chapters: &[Chapter]) {
        if self.drafts.iter().all(|draft| draft.named_parent.is_none()) {
            return;
        }
        let entries: Vec<&Entry> = self.drafts.iter().flat_map(|draft| &draft.entry).collect();
        let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (at, entry) in
            entries.iter().enumerate().filter(|(at, _)| !self.drafts[*at].place.is_title)
        {
            let kind = &self.builder.taxonomy().get(entry.kind).name;
            for name in [key(&entry.name), key(&format!("{} {kind}", entry.name))] {
                by_name.entry(name).or_default().push(at);
            }
        }
        let mut found = Vec::new();
        for (at, draft) in self.drafts.iter().enumerate() {
            let Some(name) = &draft.named_parent else { continue };
            let others =
                by_name.get(&key(name)).into_iter().flatten().filter(|&&other| other != at);
            let (near, far): (Vec<usize>, Vec<usize>) =
                others.partition(|&&other| entries[other].source == entries[at].source);
            let (message, help) = match if near.is_empty() { &far[..] } else { &near[..] } {
                &[only] => {
                    found.push((at, only));
                    continue;
                }
                [] => {
                    let near = nearest(name, entries.iter().map(|entry| entry.name.as_str()));
                    let help = near.map(|near| format!("did you mean `{near}`?"));
                    (format!("no entry is called `{name}`, so this one has no such parent"), help)
                }
                several => {
                    let help = "put the parent's kind after its name".to_owned();
                    (format!("`{name}` could be any of {} entries", several.len()), Some(help))
                }
            };
            self.warnings
                .push(Diagnostic { help, ..warn(chapters, draft.place, "parent", message) });
        }
        for (child, parent) in found {
            self.drafts[child].parent = Some(parent);
        }
    }
}

fn warn(chapters: &[Chapter], place: Place, id: &'static str, message: String) -> Diagnostic {
    let file = &chapters[place.chapter].file;
    file.warning(id, message, section_origin(file, place.section))
}

/// The warning for an entry whose id another has, unless they are in different folders.
fn repeated(chapters: &[Chapter], first: Place, second: Place) -> Option<Diagnostic> {
    let [file, own] = [first, second].map(|place| &chapters[place.chapter].file);
    if second.is_guessed || file.path.parent() != own.path.parent() {
        return None;
    }
    let message = "an entry of this kind and name is in this source already".to_owned();
    let place = file.place(section_origin(file, first.section));
    Some(warn(chapters, second, "duplicate-id", message).help(format!(
        "the first is at {}{place}; rename one, give one its own `source`, or list the heading in `skip`",
        file.path.display()
    )))
}

fn is_menu_page(file: &File) -> bool {
    let mut labels = file.document.front_matter.iter().map(|field| field.label.as_str());
    labels.any(|label| matches!(label, "layout" | "nav_order" | "grand_parent" | "has_children"))
}
