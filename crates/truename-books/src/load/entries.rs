//! From outlines to entries, each added after its parent.
//!
//! 1. Each chapter is given its sections, and each sound plan becomes a *pending* entry. Its parent
//!    is the nearest pending entry above it that may be one.
//! 2. A parent that is given by name replaces that. It may come later in the book, which is why
//!    nothing is added at once.
//! 3. The entries are added in the order written, but each after its ancestors.
//!
//! If `## Keen Eye {.feature parent=Pilot}` comes before `## Pilot {.class}`, Pilot is added first,
//! and then `feature.pilot.keen-eye`.

use rustc_hash::FxHashMap;
use truename::internal::{key, nearest};
use truename::names::Diagnostic;
use truename::rules::{Entry, EntryId, KindId, Rulebook, RulebookBuilder, Taxonomy};

use super::plan::{Basis, EntryPlan, Outline};
use super::settings::kind_help;
use crate::book::Place;
use crate::chapter::{Chapter, Section};
use crate::document::Attributes;
use crate::imprint::Imprint;
use crate::read::file::File;
use crate::read::settings::Settings;

const HEADING_KEYS: [&str; 8] =
    ["aka", "plural", "hint", "parent", "alternate", "modifies", "publisher", "source"];

/// An id holds every ancestor's name, so a long line of them would take quadratic room.
const DEEPEST_PARENT: usize = 64;

/// Each suggestion is a search of all the entries, so only so many unknown parents get one.
const MOST_SUGGESTIONS: usize = 100;

/// An entry that is not yet in the index. All else about it is in its plan.
struct PendingEntry {
    place: Place,
    kind: KindId,
    basis: Basis,
    parent: Option<usize>,
}

/// A section's pending entries.
#[derive(Clone, Copy, Default)]
struct SectionEntries {
    /// The one whose text it is.
    owner: Option<usize>,
    /// The one that begins here.
    own: Option<usize>,
}

pub struct Entries<'a> {
    builder: RulebookBuilder,
    pending: Vec<PendingEntry>,
    /// For each section of each chapter. A plan is taken when its entry is added.
    plans: Vec<Vec<Option<EntryPlan>>>,
    /// For each section of each chapter.
    sections: Vec<Vec<SectionEntries>>,
    warnings: &'a mut Vec<Diagnostic>,
}

impl<'a> Entries<'a> {
    pub fn new(taxonomy: Taxonomy, warnings: &'a mut Vec<Diagnostic>) -> Self {
        let (pending, plans, sections) = Default::default();
        Self { builder: Rulebook::builder(taxonomy), pending, plans, sections, warnings }
    }

    /// Gives a chapter its sections, and notes its entries. Chapters must come in order.
    pub fn read(&mut self, chapter: &mut Chapter, outline: Outline, settings: &Settings) {
        self.give_sections(chapter, &outline, settings);
        let mut sections: Vec<SectionEntries> = Vec::with_capacity(outline.plans.len());
        for (section, plan) in outline.plans.iter().enumerate() {
            let around = chapter.sections[section].around.and_then(|around| sections[around].owner);
            let mut entries = SectionEntries { owner: around, own: None };
            if let Some(plan) = plan
                && let Some(kind) = self.check_plan(chapter, section, plan)
            {
                let (is_title, is_guessed) =
                    (plan.basis == Basis::Title, plan.basis != Basis::Stated);
                entries.own = Some(self.pending.len());
                if !is_title {
                    entries.owner = entries.own;
                }
                let place = Place { chapter: self.plans.len(), section, is_title, is_guessed };
                let parent = self.parent_for(kind, plan.basis, around);
                self.pending.push(PendingEntry { place, kind, basis: plan.basis, parent });
            }
            sections.push(entries);
        }
        self.plans.push(outline.plans);
        self.sections.push(sections);
    }

    fn give_sections(&self, chapter: &mut Chapter, outline: &Outline, settings: &Settings) {
        let Chapter { file, imprints, sections, is_guessed, .. } = chapter;
        *is_guessed = outline.is_guessed;
        imprints.push(Imprint::of_file(file, settings));
        sections.reserve(outline.plans.len());
        for (section, parent) in outline.parents().into_iter().enumerate() {
            let (mut around, mut imprint) = (None, 0);
            if section > 0 {
                (around, imprint) = (Some(parent), sections[parent].imprint);
                let attributes = &file.document.headings[section - 1].attributes;
                if let Some(own) = imprints[imprint].under(attributes) {
                    imprint = imprints.len();
                    imprints.push(own);
                }
            }
            let listed = outline.listed_kinds[section].as_ref();
            let listed_kind = listed.and_then(|kind| self.builder.taxonomy().find(kind));
            sections.push(Section { around, entry: None, target: None, imprint, listed_kind });
        }
    }

    /// Warns of whatever is wrong with a plan, and returns its kind if it can still be an entry.
    fn check_plan(
        &mut self,
        chapter: &Chapter,
        section: usize,
        plan: &EntryPlan,
    ) -> Option<KindId> {
        let warning = |id, message: String| chapter.warning_at_section(id, message, section);
        let taxonomy = self.builder.taxonomy();
        let Some(kind) = taxonomy.find(&plan.kind) else {
            // The settings are blamed once, and not each heading that they mark.
            if !chapter.file.rule.kinds().any(|kind| key(kind) == key(&plan.kind)) {
                let warning = warning("unknown-kind", format!("there is no kind `{}`", plan.kind));
                self.warnings.push(warning.help(kind_help(taxonomy, &plan.kind)));
            }
            return None;
        };
        if !plan.name.contains(char::is_alphanumeric) {
            self.warnings.push(warning("no-name", "this entry has no name".to_owned()));
            return None;
        }
        let mut keys = attributes(&chapter.file, section, plan).pairs.iter().map(|(key, _)| key);
        if plan.basis == Basis::Stated
            && let Some(key) = keys.find(|key| !HEADING_KEYS.contains(&key.as_str()))
        {
            let warning = warning("unknown-key", format!("there is no setting `{key}`"));
            self.warnings
                .push(warning.help(format!("a heading may have: {}", HEADING_KEYS.join(", "))));
        }
        Some(kind)
    }

    /// A guess is never the parent of what the author has marked, whose id must not hang on it. A
    /// guessed rule is part only of a rule of another kind, as a feature is of its class.
    fn parent_for(&self, kind: KindId, basis: Basis, around: Option<usize>) -> Option<usize> {
        self.ancestry(around?).find(|&ancestor| {
            let ancestor = &self.pending[ancestor];
            match basis {
                Basis::Stated => ancestor.basis == Basis::Stated,
                Basis::Rule => ancestor.basis != Basis::Topic && ancestor.kind != kind,
                Basis::Topic | Basis::Title => true,
            }
        })
    }

    /// A pending entry, its parent, and so on up. Parents that are given by name may make it
    /// endless.
    fn ancestry(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&child| self.pending[child].parent)
    }

    /// Adds the entries, and returns them with each one's place.
    pub fn finish(mut self, chapters: &mut [Chapter]) -> (RulebookBuilder, Vec<Place>) {
        self.find_named_parents(chapters);
        self.builder.reserve(self.pending.len());
        let mut ids: Vec<Option<EntryId>> = vec![None; self.pending.len()];
        let mut places: Vec<Place> = Vec::with_capacity(self.pending.len());
        let mut ancestry = Vec::new();
        for at in 0..self.pending.len() {
            self.trace_ancestry(at, &mut ancestry, chapters);
            while let Some(at) = ancestry.pop() {
                let PendingEntry { place, kind, parent, .. } = self.pending[at];
                let Some(plan) = self.plans[place.chapter][place.section].take() else { continue };
                let mut entry = entry_of(plan, kind, &chapters[place.chapter], place.section);
                entry.parent = parent.and_then(|parent| ids[parent]);
                let (id, first) = self.builder.add_distinct(entry);
                ids[at] = Some(id);
                places.push(place);
                if let Some(first) = first {
                    self.warnings.extend(duplicate_warning(chapters, places[first.index()], place));
                }
            }
        }
        for (chapter, sections) in chapters.iter_mut().zip(&self.sections) {
            for (section, entries) in chapter.sections.iter_mut().zip(sections) {
                section.entry = entries.owner.and_then(|pending| ids[pending]);
                section.target = entries.own.and_then(|pending| ids[pending]);
            }
        }
        (self.builder, places)
    }

    /// Fills `ancestry` with an entry's. If that is too long, the entry loses its parent.
    fn trace_ancestry(&mut self, at: usize, ancestry: &mut Vec<usize>, chapters: &[Chapter]) {
        ancestry.extend(self.ancestry(at).take(DEEPEST_PARENT + 1));
        if ancestry.len() > DEEPEST_PARENT {
            let message = format!("this entry is its own ancestor, or over {DEEPEST_PARENT} deep");
            let Place { chapter, section, .. } = self.pending[at].place;
            self.warnings.push(chapters[chapter].warning_at_section("parent", message, section));
            self.pending[at].parent = None;
            ancestry.truncate(1);
        }
    }

    /// The plan of a pending entry that has not been added.
    fn plan(&self, at: usize) -> Option<&EntryPlan> {
        let Place { chapter, section, .. } = self.pending[at].place;
        self.plans[chapter][section].as_ref()
    }

    fn find_named_parents(&mut self, chapters: &[Chapter]) {
        let named = |at: usize| Some((at, self.parent_name(at, chapters)?));
        let children: Vec<(usize, String)> = (0..self.pending.len()).filter_map(named).collect();
        if children.is_empty() {
            return;
        }
        let by_name = self.by_name();
        let mut unknown = 0;
        for (child, name) in children {
            let namesakes = by_name.get(&key(&name)).map_or(&[][..], Vec::as_slice);
            let (message, help) = match self.likely_parents(child, namesakes, chapters)[..] {
                [only] => {
                    self.pending[child].parent = Some(only);
                    continue;
                }
                [] => {
                    unknown += 1;
                    let help =
                        if unknown <= MOST_SUGGESTIONS { self.suggestion(&name) } else { None };
                    (format!("no entry is called `{name}`, so this one has no such parent"), help)
                }
                ref several => {
                    let help = "put the parent's kind after its name".to_owned();
                    (format!("`{name}` could be any of {} entries", several.len()), Some(help))
                }
            };
            let Place { chapter, section, .. } = self.pending[child].place;
            let warning = chapters[chapter].warning_at_section("parent", message, section);
            self.warnings.push(Diagnostic { help, ..warning });
        }
    }

    fn parent_name(&self, at: usize, chapters: &[Chapter]) -> Option<String> {
        let Place { chapter, section, .. } = self.pending[at].place;
        let file = &chapters[chapter].file;
        if section == 0 && is_menu_page(file) {
            return None;
        }
        attributes(file, section, self.plan(at)?).last("parent")
    }

    /// The pending entries that may be parents, by the key of each name alone and with its kind.
    fn by_name(&self) -> FxHashMap<String, Vec<usize>> {
        let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (at, pending) in self.pending.iter().enumerate() {
            if let Some(plan) = self.plan(at)
                && !pending.place.is_title
            {
                let kind = &self.builder.taxonomy().get(pending.kind).name;
                for name in [key(&plan.name), key(&format!("{} {kind}", plan.name))] {
                    by_name.entry(name).or_default().push(at);
                }
            }
        }
        by_name
    }

    /// Of the entries with its parent's name, those in a child's own source, or else all.
    fn likely_parents(
        &self,
        child: usize,
        namesakes: &[usize],
        chapters: &[Chapter],
    ) -> Vec<usize> {
        let source = |at: usize| {
            let PendingEntry { place, basis, .. } = self.pending[at];
            source_of(&chapters[place.chapter], place.section, basis)
        };
        let others = namesakes.iter().filter(|&&other| other != child);
        let (near, far): (Vec<usize>, _) =
            others.partition(|&&other| source(other) == source(child));
        if near.is_empty() { far } else { near }
    }

    fn suggestion(&self, name: &str) -> Option<String> {
        let plans = (0..self.pending.len()).filter_map(|at| self.plan(at));
        let near = nearest(name, plans.map(|plan| plan.name.as_str()))?;
        Some(format!("did you mean `{near}`?"))
    }
}

/// What a note's front matter or a heading's braces say of its entry.
fn attributes<'a>(file: &'a File, section: usize, plan: &'a EntryPlan) -> &'a Attributes {
    match &plan.attributes {
        Some(of_note) => of_note,
        None => &file.document.headings[section - 1].attributes,
    }
}

/// Each file of guessed headings is a source of its own, so that two may have one heading.
fn source_of(chapter: &Chapter, section: usize, basis: Basis) -> &str {
    let imprint = chapter.imprint(section);
    let is_note = section == 0 && basis != Basis::Title;
    if imprint.is_source_stated || basis == Basis::Stated || is_note {
        return &imprint.source;
    }
    match chapter.name().rsplit_once('.') {
        Some((path, _)) => path,
        None => chapter.name(),
    }
}

/// The entry that a plan describes, with no parent yet.
fn entry_of(plan: EntryPlan, kind: KindId, chapter: &Chapter, section: usize) -> Entry {
    let attributes = attributes(&chapter.file, section, &plan);
    let mut aliases = attributes.all("aka");
    aliases.extend_from_slice(&plan.aliases);
    aliases.retain(|alias| *alias != plan.name);
    aliases.dedup();
    let (publisher, source) =
        (&chapter.imprint(section).publisher, source_of(chapter, section, plan.basis));
    Entry {
        aliases,
        plurals: attributes.all("plural"),
        hints: attributes.all("hint"),
        alternate: attributes.last("alternate"),
        modifies: attributes.last("modifies"),
        name: plan.name,
        id_name: plan.id_name,
        file: chapter.name().to_owned(),
        // A draft may be a rewrite, and must not take links from the entry that is published.
        rank: if chapter.is_draft { u8::MAX } else { plan.rank },
        ..Entry::new("", kind, publisher, source)
    }
}

/// The warning for an entry whose id another has, unless they are in different folders.
fn duplicate_warning(chapters: &[Chapter], first: Place, second: Place) -> Option<Diagnostic> {
    let (earlier, later) = (&chapters[first.chapter], &chapters[second.chapter]);
    if second.is_guessed || earlier.file.path.parent() != later.file.path.parent() {
        return None;
    }
    let message = "an entry of this kind and name is in this source already".to_owned();
    let help = format!(
        "the first is at {}{}; rename one, give one its own `source`, or list the heading in `skip`",
        earlier.file.path.display(),
        earlier.file.place(earlier.section_origin(first.section)),
    );
    Some(later.warning_at_section("duplicate-id", message, second.section).help(help))
}

/// Whether its front matter is a site generator's, in which `parent` is a page in the menu.
fn is_menu_page(file: &File) -> bool {
    let mut labels = file.document.front_matter.iter().map(|field| field.label.as_str());
    labels.any(|label| matches!(label, "layout" | "nav_order" | "grand_parent" | "has_children"))
}
