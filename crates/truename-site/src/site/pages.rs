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

use super::catalogue::Catalogue;
use super::copies::Copies;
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
    pub(super) copies: Copies,
    subjects: IndexMap<String, Subject>,
    texts: Vec<OnceLock<ChapterText>>,
    /// For each chapter, its paragraphs that are in footnotes.
    notes: Vec<OnceLock<Vec<usize>>>,
    summaries: Vec<OnceLock<String>>,
    facts: Vec<OnceLock<Vec<Fact>>>,
    data: OnceLock<Vec<Page>>,
}

fn blanks<T>(count: usize) -> Vec<OnceLock<T>> {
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
            copies: Copies::default(),
            texts: blanks(book.chapters().len()),
            notes: blanks(book.chapters().len()),
            summaries: blanks(rules.entries().len()),
            facts: blanks(rules.entries().len()),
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
        let is_named = |page: &&Page| page.name == name;
        if name.starts_with("assets/") {
            let fixed = assets::files();
            let page = fixed.iter().find(is_named).or_else(|| self.data().iter().find(is_named))?;
            return Some(page.bytes.clone());
        }
        // A file is copied when a page that shows it is drawn, which it nearly always has been.
        self.copies.get(name).or_else(|| {
            Copies::could_hold(name).then(|| self.read_all_texts())?;
            self.copies.get(name)
        })
    }

    /// What the book shows and the site cannot, such as a picture that was not found.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.read_all_texts();
        (0..self.texts.len()).flat_map(|chapter| self.text(chapter).warnings.clone()).collect()
    }

    /// How many steps [`all`](Self::all) takes.
    pub(super) fn count(&self) -> usize {
        self.subjects.len()
    }

    /// Every file, in the order of their names.
    pub(super) fn all(&self, step: &(dyn Fn() + Sync)) -> Vec<Page> {
        self.read_all_texts();
        let subjects: Vec<_> = self.subjects.iter().collect();
        let drawn = subjects
            .into_par_iter()
            .map(|(name, &subject)| Page { name: name.clone(), bytes: self.draw(subject) });
        let (mut pages, data): (Vec<Page>, _) =
            rayon::join(|| drawn.inspect(|_| step()).collect(), || self.data_files());
        pages.extend(data);
        pages.extend(assets::files());
        pages.extend(self.copies.take());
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

    fn read_all_texts(&self) {
        (0..self.texts.len()).into_par_iter().for_each(|chapter| {
            self.text(chapter);
        });
    }

    fn data(&self) -> &[Page] {
        self.data.get_or_init(|| self.data_files())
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
    for (place, chapter) in book.chapters().iter().enumerate() {
        if addresses.has_page(place) {
            subjects.insert(chapter_page(chapter), Subject::Chapter(place));
        }
    }
    for (place, licence) in book.licences().iter().enumerate() {
        subjects.insert(licence_page(&licence.name), Subject::Licence(place));
    }
    subjects
        .extend(catalogue.entries.iter().map(|&one| (addresses.page(one), Subject::Entry(one))));
    subjects
}
