//! A rulebook that knows where each entry is written.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use truename::internal::{Graph, Habits, capitalise, collapse_spaces, key, slug};
use truename::names::{Diagnostic, plurals};
use truename::rules::{EntryId, KindId, PrerequisiteForms, Rulebook, Tree};

use crate::attachments::Licence;
use crate::chapter::Chapter;
use crate::document::{Field, Purpose};
use crate::read::settings::Settings;

/// Kinds whose names have no plural.
const UNCOUNTED_KINDS: [&str; 8] =
    ["gear", "magic", "equipment", "folk", "lore", "arcana", "armor", "armour"];

/// A source's code of no more letters than this is taken for initials, such as `crb`.
const LONGEST_INITIALS: usize = 3;

/// Where an entry is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The place of its chapter in the book.
    pub chapter: usize,
    /// Its section: 0 for the whole file, and otherwise the number of its heading, from 1.
    pub section: usize,
    /// Whether it is only a title that may be linked to, and has no text of its own.
    pub is_title: bool,
    /// Whether nothing said that it is an entry.
    pub is_guessed: bool,
}

/// A rulebook with its text.
#[derive(Debug)]
pub struct Book {
    pub(crate) rules: Rulebook,
    pub(crate) settings: Settings,
    /// Where its `rulebook.toml` is, or would be.
    pub(crate) settings_path: String,
    pub(crate) has_settings: bool,
    pub(crate) forms: PrerequisiteForms,
    pub(crate) title: String,
    pub(crate) licences: Vec<Licence>,
    pub(crate) chapters: Vec<Chapter>,
    /// For each entry. Stubs come after the end.
    pub(crate) places: Vec<Place>,
    pub(crate) trees: FxHashMap<EntryId, Tree>,
    pub(crate) advice: Vec<Diagnostic>,
    /// Learnt when the book is first linked.
    pub(crate) habits: OnceLock<Habits>,
    /// Its guessed entries, by the slug of each name that a former id may hold.
    pub(crate) guessed_by_name: OnceLock<FxHashMap<String, Vec<EntryId>>>,
    /// Whether it is one file, and not a folder.
    pub(crate) is_one_file: bool,
}

impl Book {
    /// Its entries, with those of the books that it uses.
    pub fn rules(&self) -> &Rulebook {
        &self.rules
    }

    /// Its own entries, in the order written, but that a parent comes before its children.
    pub fn entries(&self) -> impl Iterator<Item = EntryId> {
        let all = self.rules.entries().take(self.places.len());
        all.filter(|&entry| self.is_own(entry) && !self.is_title(entry))
    }

    /// Its files, with those of the books that it uses.
    #[doc(hidden)]
    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    /// Its own licences that are in plain text. One in Markdown is a chapter.
    #[doc(hidden)]
    pub fn licences(&self) -> &[Licence] {
        &self.licences
    }

    /// Where an entry is written. A stub is nowhere.
    #[doc(hidden)]
    pub fn place(&self, entry: EntryId) -> Option<Place> {
        self.places.get(entry.index()).copied()
    }

    /// Whether an entry is only a title that may be linked to, such as a chapter's.
    #[doc(hidden)]
    pub fn is_title(&self, entry: EntryId) -> bool {
        self.place(entry).is_some_and(|place| place.is_title)
    }

    /// Its sources, earliest first, as far as its settings say.
    #[doc(hidden)]
    pub fn sources(&self) -> &[String] {
        &self.settings.sources
    }

    /// Warnings about how it was read, such as that its entries were guessed from its headings.
    pub fn advice(&self) -> &[Diagnostic] {
        &self.advice
    }

    /// What an entry requires.
    pub fn prerequisites(&self, entry: EntryId) -> Option<&Tree> {
        self.trees.get(&entry)
    }

    /// Its `title`, or else the name of its folder.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// An entry's own text without its markup and prerequisites: a line for each paragraph, heading
    /// and table row.
    pub fn text(&self, entry: EntryId) -> Vec<String> {
        let Some(place) = self.place(entry) else { return Vec::new() };
        let (chapter, name) = (&self.chapters[place.chapter], key(&self.rules.entry(entry).name));
        let (mut lines, mut row) = (Vec::<String>::new(), None);
        for (at, paragraph) in chapter.paragraphs_of(entry, place.section) {
            let words = collapse_spaces(&chapter.text_without_prerequisites(at));
            let is_own_heading = paragraph.purpose == Purpose::Heading
                && (chapter.section_of(paragraph) == place.section || key(&words) == name);
            if words.is_empty() || is_own_heading {
                continue;
            }
            let own_row = paragraph.cell.map(|cell| cell.row);
            match lines.last_mut() {
                Some(line) if own_row.is_some() && own_row == row => line.extend([" | ", &words]),
                _ => lines.push(words),
            }
            row = own_row;
        }
        lines
    }

    /// An entry's labelled facts: its front matter, its columns, and lines such as `**Level** 3`.
    #[doc(hidden)]
    pub fn fields(&self, entry: EntryId) -> Vec<Field> {
        let Some(place) = self.place(entry) else { return Vec::new() };
        let chapter = &self.chapters[place.chapter];
        let document = chapter.document();
        let mut fields =
            if place.section == 0 { document.front_matter.clone() } else { Vec::new() };
        for (_, paragraph) in chapter.paragraphs_of(entry, place.section) {
            fields.extend(document.fields(paragraph));
        }
        fields
    }

    /// `class feature of Pilot, Deep Water`
    pub fn describe(&self, entry: EntryId) -> String {
        let (own, kind) = (self.rules.entry(entry), self.rules.kind_name(entry));
        if let members @ [_, ..] = self.rules.members(entry) {
            return format!("{kind}, {} versions", members.len());
        }
        let mut description = kind.to_owned();
        if let Some(parent) = own.parent {
            description.extend([" of ", &self.rules.entry(parent).name]);
        }
        let source = self.source_title(&own.source);
        if source != self.title {
            description.extend([", ", &source]);
        }
        description
    }

    /// Whether an entry is meant to be read. A draft's are not.
    #[doc(hidden)]
    pub fn is_public(&self, entry: EntryId) -> bool {
        match self.place(entry) {
            Some(place) => self.chapters[place.chapter].is_public(),
            None => self.rules.members(entry).iter().any(|&member| self.is_public(member)),
        }
    }

    /// What a list of one kind is called: `Class features`.
    #[doc(hidden)]
    pub fn kind_title(&self, kind: KindId) -> String {
        let name = &self.rules.taxonomy().get(kind).name;
        let (start, last) = name.split_at(name.rfind(' ').map_or(0, |at| at + 1));
        let is_plural = plurals::singular(last).is_some() && !last.ends_with("us");
        if is_plural || UNCOUNTED_KINDS.contains(&last) {
            return capitalise(name);
        }
        capitalise(&format!("{start}{}", plurals::of(last)[0]))
    }

    /// What a source or publisher is called: its title if the settings give one, or else its code.
    #[doc(hidden)]
    pub fn source_title(&self, source: &str) -> String {
        match self.settings.titles.iter().find(|(code, _)| slug(code) == source) {
            Some((_, title)) => title.clone(),
            None if source == "book" || source == slug(&self.title) => self.title.clone(),
            None if source.chars().count() <= LONGEST_INITIALS => source.to_uppercase(),
            None => capitalise(&source.replace('-', " ")),
        }
    }

    /// Which entries need which.
    #[doc(hidden)]
    pub fn graph(&self) -> Graph {
        Graph::new(&self.rules, self.trees.iter().map(|(entry, tree)| (*entry, tree)))
    }

    /// Whether an entry, or any that a stub stands for, is not from a book that this one uses.
    #[doc(hidden)]
    pub fn is_own(&self, entry: EntryId) -> bool {
        match self.place(entry) {
            Some(place) => self.chapters[place.chapter].is_own,
            None => self.rules.members(entry).iter().any(|&member| self.is_own(member)),
        }
    }

    /// For each entry, those of the book's own that ask for it, in the order written.
    #[doc(hidden)]
    pub fn needed_by(&self) -> FxHashMap<EntryId, Vec<EntryId>> {
        let mut needed_by: FxHashMap<EntryId, Vec<EntryId>> = FxHashMap::default();
        for entry in self.entries() {
            let Some(tree) = self.prerequisites(entry) else { continue };
            for leaf in tree.leaves().into_iter().filter(|leaf| !leaf.negated) {
                let Some(target) = leaf.target.found() else { continue };
                let needing = needed_by.entry(target).or_default();
                if needing.last() != Some(&entry) {
                    needing.push(entry);
                }
            }
        }
        needed_by
    }
}
