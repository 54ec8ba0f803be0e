//! Which pages a site has, and drawing any one of them.
//!
//! Whatever several pages share is worked out when it is first wanted. So one page of a large book
//! costs little, and all of them cost no more than they would have.

use std::sync::OnceLock;

use indexmap::IndexMap;
use rayon::prelude::*;
use truename::names::Diagnostic;
use truename::rules::{EntryId, KindId, Rulebook};
use truename_books::{Book, Linked, Page};

use super::attachments::Attachments;
use super::catalogue::Catalogue;
use super::facts::{self, Fact};
use super::text::{self, ChapterText};
use super::{assets, summary};
use crate::addresses::{Addresses, chapter_page, licence_page};
use crate::diagram::Neighbourhoods;

/// What a page is about.
#[derive(Clone, Copy)]
enum Subject {
    Front,
    Entry(EntryId),
    Kind(KindId),
    /// These three are places in their lists.
    Source(usize),
    Chapter(usize),
    Licence(usize),
}

/// The files of a book's site, each made when it is asked for.
pub struct Pages<'a> {
    pub(super) linked: &'a Linked<'a>,
    pub(super) book: &'a Book,
    pub(super) rules: &'a Rulebook,
    pub(super) first_only: bool,
    pub(super) extra_script: Option<String>,
    pub(super) addresses: Addresses<'a>,
    pub(super) neighbourhoods: Neighbourhoods<'a>,
    pub(super) catalogue: Catalogue,
    pub(super) attachments: Attachments,
    subjects: IndexMap<String, Subject>,
    texts: Vec<OnceLock<ChapterText>>,
    /// For each chapter, its paragraphs that are in footnotes.
    notes: Vec<OnceLock<Vec<usize>>>,
    summaries: Vec<OnceLock<String>>,
    facts: Vec<OnceLock<Vec<Fact>>>,
    data: OnceLock<Vec<Page>>,
}

fn empty_cells<T>(count: usize) -> Vec<OnceLock<T>> {
    (0..count).map(|_| OnceLock::new()).collect()
}

impl<'a> Pages<'a> {
    /// With `first_only`, only the first mention of each target in an entry is linked.
    pub fn new(linked: &'a Linked<'a>, first_only: bool) -> Self {
        let (book, rules) = (linked.book(), linked.book().rules());
        let addresses = Addresses::new(book);
        let catalogue = Catalogue::new(linked, &addresses);
        Self {
            subjects: subjects(book, &catalogue, &addresses),
            linked,
            book,
            rules,
            first_only,
            extra_script: None,
            addresses,
            neighbourhoods: Neighbourhoods::new(book),
            catalogue,
            attachments: Attachments::default(),
            texts: empty_cells(book.chapters().len()),
            notes: empty_cells(book.chapters().len()),
            summaries: empty_cells(rules.entries().len()),
            facts: empty_cells(rules.entries().len()),
            data: OnceLock::new(),
        }
    }

    /// Has every page run the script at this address too, and lets it call its own server.
    pub fn with_script(self, address: String) -> Self {
        Self { extra_script: Some(address), ..self }
    }

    /// The file of this name, such as `index.html`, if the site has one.
    pub fn get(&self, name: &str) -> Option<Vec<u8>> {
        if let Some(&subject) = self.subjects.get(name) {
            return Some(self.draw(subject));
        }
        if name.starts_with("assets/") {
            return self.asset(name);
        }
        if !Attachments::could_hold(name) {
            return None;
        }
        // A file is copied when a page that shows it is drawn, which it nearly always has been.
        if let Some(bytes) = self.attachments.get(name) {
            return Some(bytes);
        }
        self.draw_all_texts();
        self.attachments.get(name)
    }

    /// The data are slow to make, so they are not made for the sake of the style sheet.
    fn asset(&self, name: &str) -> Option<Vec<u8>> {
        if let Some(page) = assets::files().into_iter().find(|page| page.name == name) {
            return Some(page.bytes);
        }
        let data = self.data.get_or_init(|| self.data_files());
        Some(data.iter().find(|page| page.name == name)?.bytes.clone())
    }

    /// What the book shows and the site cannot, such as a picture that was not found.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.draw_all_texts();
        (0..self.texts.len()).flat_map(|chapter| self.text(chapter).warnings.clone()).collect()
    }

    /// How many steps [`all`](Self::all) takes.
    pub(super) fn count(&self) -> usize {
        self.subjects.len()
    }

    /// Every file, in the order of their names.
    pub(super) fn all(&self, step: &(dyn Fn() + Sync)) -> Vec<Page> {
        self.draw_all_texts();
        let subjects: Vec<_> = self.subjects.iter().collect();
        let drawn = subjects.into_par_iter().map(|(name, &subject)| {
            let bytes = self.draw(subject);
            step();
            Page { name: name.clone(), bytes }
        });
        let (mut pages, data): (Vec<Page>, _) =
            rayon::join(|| drawn.collect(), || self.data_files());
        pages.extend(data);
        pages.extend(assets::files());
        pages.extend(self.attachments.take());
        pages.sort_by(|one, other| one.name.cmp(&other.name));
        pages
    }

    fn draw(&self, subject: Subject) -> Vec<u8> {
        let page = match subject {
            Subject::Front => self.front_page(),
            Subject::Entry(entry) => self.entry_page(entry),
            Subject::Kind(kind) => self.kind_page(kind),
            Subject::Source(place) => self.source_page(&self.catalogue.sources[place]),
            Subject::Chapter(place) => self.chapter_page(place),
            Subject::Licence(place) => self.licence_page(&self.book.licences()[place]),
        };
        page.into_string().into_bytes()
    }

    fn draw_all_texts(&self) {
        (0..self.texts.len()).into_par_iter().for_each(|chapter| {
            self.text(chapter);
        });
    }

    pub(super) fn text(&self, chapter: usize) -> &ChapterText {
        self.texts[chapter].get_or_init(|| text::render(self, chapter))
    }

    pub(super) fn is_in_a_note(&self, chapter: usize, paragraph: usize) -> bool {
        let find = || summary::paragraphs_in_notes(self.book.chapters()[chapter].document());
        self.notes[chapter].get_or_init(find).binary_search(&paragraph).is_ok()
    }

    /// What an entry does, in a few sentences.
    pub(super) fn summary(&self, entry: EntryId) -> &str {
        self.summaries[entry.index()].get_or_init(|| summary::of(self, entry))
    }

    pub(super) fn facts(&self, entry: EntryId) -> &[Fact] {
        self.facts[entry.index()].get_or_init(|| facts::of(self.book, entry))
    }
}

fn subjects(
    book: &Book,
    catalogue: &Catalogue,
    addresses: &Addresses,
) -> IndexMap<String, Subject> {
    let mut subjects = IndexMap::from([("index.html".to_owned(), Subject::Front)]);
    for &kind in catalogue.kinds.keys() {
        subjects.insert(addresses.kind_page(kind), Subject::Kind(kind));
    }
    for (place, source) in catalogue.sources.iter().enumerate() {
        subjects.insert(source.page.clone(), Subject::Source(place));
    }
    for place in addresses.chapters_with_pages() {
        subjects.insert(chapter_page(&book.chapters()[place]), Subject::Chapter(place));
    }
    for (place, licence) in book.licences().iter().enumerate() {
        subjects.insert(licence_page(&licence.name), Subject::Licence(place));
    }
    for &entry in &catalogue.entries {
        subjects.insert(addresses.page(entry), Subject::Entry(entry));
    }
    subjects
}
