//! The name of each page of a site. An entry's depends only on its id, so that a link from
//! outside still works after the book has changed.
//!
//! ```text
//! feat.sea-legs:quay!harbour    entries/feat_sea-legs_quay_harbour.html
//! the kind `class feature`      indexes/kind_class-feature.html
//! the source quay!harbour       indexes/source_quay_harbour.html
//! ```
//!
//! A chapter's and a licence's end in the fingerprint of their path, since two may share a name.

use std::path::Path;
use std::sync::OnceLock;

use truename::internal::{capitalise, key, slug};
use truename::rules::{EntryId, KindId};
use truename_books::Book;
use truename_books::internal::{Chapter, encoded, fingerprint};

/// File systems allow 255 bytes, and some count an accented letter as more.
const LONGEST_NAME: usize = 120;

pub struct Addresses<'a> {
    book: &'a Book,
    /// Each chapter's headings' anchors, made when they are first wanted.
    anchors: Vec<OnceLock<Vec<String>>>,
    /// For each chapter, whether its first heading is the title of a page.
    are_titled: Vec<bool>,
    /// For each chapter, the entry that is the whole of it.
    sole_entries: Vec<Option<EntryId>>,
    /// Each entry's [link](Self::link), made when it is first wanted.
    links: Vec<OnceLock<Option<String>>>,
}

/// `parts` are slugs. There are two or more, since Windows has no file called `con` or `aux`.
fn page_name(folder: &str, parts: &[&str]) -> String {
    let name = parts.join("_");
    if name.len() <= LONGEST_NAME {
        return format!("{folder}/{name}.html");
    }
    let start = &name[..name.floor_char_boundary(LONGEST_NAME)];
    format!("{folder}/{start}-{}.html", hex_fingerprint(name.as_bytes()))
}

/// Eight digits that tell some bytes from others, for a name or an address.
pub fn hex_fingerprint(bytes: &[u8]) -> String {
    format!("{:08x}", fingerprint(bytes))
}

pub fn chapter_page(chapter: &Chapter) -> String {
    page_name("chapters", &[&slug(&stem(chapter)), &hex_fingerprint(chapter.name().as_bytes())])
}

/// A chapter's file name, without its folders and its ending.
fn stem(chapter: &Chapter) -> String {
    Path::new(chapter.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// `deep-water.md` as `Deep water`.
pub fn title_from_file_name(chapter: &Chapter) -> String {
    capitalise(&stem(chapter).replace(['-', '_'], " "))
}

/// A link to a page, from one that is a folder down.
pub fn up_to(name: &str) -> String {
    format!("../{}", encoded(name))
}

pub fn licence_page(name: &str) -> String {
    page_name("licences", &[&slug(name), &hex_fingerprint(name.as_bytes())])
}

/// Whether a chapter's text is on its book's site: it is no draft, nor from a book that is used.
pub fn is_on_site(chapter: &Chapter) -> bool {
    chapter.is_own() && chapter.is_public()
}

/// Whether a chapter's first heading is the title of a page. A note's title repeats its name.
/// A chapter's is its first heading, unless that is only the first
/// of several lists.
fn has_title(book: &Book, chapter: &Chapter) -> bool {
    let headings = &chapter.document().headings;
    let Some(first) = headings.first() else { return false };
    if let Some(note) = chapter.entry_in(0) {
        let name = key(&book.rules().entry(note).name);
        return chapter.entry_in(1) == Some(note) && key(&first.name).starts_with(&name);
    }
    let has_peers = headings[1..].iter().any(|other| other.level == 1);
    let heads_list =
        headings.get(1).is_some_and(|next| next.level > 1 && chapter.entry_in(2).is_some());
    first.level == 1 && chapter.entry_in(1).is_none() && !(has_peers && heads_list)
}

/// The entry that is the whole of a chapter: a note, or a first heading that all the rest is under.
fn sole_entry(chapter: &Chapter) -> Option<EntryId> {
    if let Some(note) = chapter.entry_in(0) {
        return Some(note);
    }
    let headings = &chapter.document().headings;
    let is_under_first = |section| chapter.sections_around(section).any(|around| around == 1);
    if headings.first()?.paragraph > 0 || !(2..=headings.len()).all(is_under_first) {
        return None;
    }
    chapter.entry_in(1)
}

impl<'a> Addresses<'a> {
    pub fn new(book: &'a Book) -> Self {
        let chapters = book.chapters();
        Self {
            book,
            anchors: chapters.iter().map(|_| OnceLock::new()).collect(),
            are_titled: chapters.iter().map(|chapter| has_title(book, chapter)).collect(),
            sole_entries: chapters.iter().map(sole_entry).collect(),
            links: book.rules().entries().map(|_| OnceLock::new()).collect(),
        }
    }

    /// Whether the chapter at a place has a page of its own. One that is a single entry needs none.
    fn has_page(&self, chapter: usize) -> bool {
        is_on_site(&self.book.chapters()[chapter]) && self.sole_entries[chapter].is_none()
    }

    /// The places of the chapters that have pages of their own.
    pub fn chapters_with_pages(&self) -> impl Iterator<Item = usize> {
        (0..self.book.chapters().len()).filter(|&chapter| self.has_page(chapter))
    }

    /// Whether a section's heading is shown as the title of its chapter's page, or its note's.
    pub fn is_page_title(&self, chapter: usize, section: usize) -> bool {
        section == 1 && self.are_titled[chapter]
    }

    /// The id of a section's heading, on any page that shows it.
    pub fn heading_id(&self, chapter: usize, section: usize) -> String {
        let anchors = self.anchors[chapter].get_or_init(|| self.book.chapters()[chapter].anchors());
        // No id of the site's own begins so.
        format!("h-{}", encoded(&anchors[section - 1]).replace('%', ""))
    }

    pub fn page(&self, entry: EntryId) -> String {
        let (kind, rest) = self.book.rules().id(entry).split_once('.').unwrap_or_default();
        page_name("entries", &[kind, &rest.replace([':', '!'], "_")])
    }

    pub fn kind_page(&self, kind: KindId) -> String {
        page_name("indexes", &["kind", &slug(&self.book.rules().taxonomy().get(kind).name)])
    }

    /// Whether the author has said which source an entry is from.
    pub fn has_source(&self, entry: EntryId) -> bool {
        let Some(place) = self.book.place(entry) else { return false };
        self.book.chapters()[place.chapter].is_source_stated(place.section)
    }

    /// The index of an entry's source, if it [has one](Self::has_source).
    pub fn source_page(&self, id: EntryId) -> Option<String> {
        if !self.has_source(id) {
            return None;
        }
        let entry = self.book.rules().entry(id);
        Some(page_name("indexes", &["source", &entry.publisher, &entry.source]))
    }

    /// The way to a section from the top folder of its site. It is on the page of whatever holds it.
    pub fn of_section(&self, place: usize, section: usize) -> String {
        let chapter = &self.book.chapters()[place];
        let (page, top_section) = match chapter.entry_in(section).or(self.sole_entries[place]) {
            Some(owner) => (self.page(owner), self.book.place(owner).map_or(0, |top| top.section)),
            None => (chapter_page(chapter), 0),
        };
        if section <= top_section || self.is_page_title(place, section) {
            return encoded(&page);
        }
        format!("{}#{}", encoded(&page), self.heading_id(place, section))
    }

    /// The way to an entry from the top folder of its site.
    fn of_entry(&self, entry: EntryId) -> String {
        match self.book.place(entry) {
            Some(place) if place.is_title => self.of_section(place.chapter, place.section),
            _ => encoded(&self.page(entry)),
        }
    }

    /// A link from a page that is one folder down. A draft has none, and an entry of another book
    /// has one only if that book says where its site is.
    pub fn link(&self, entry: EntryId) -> Option<&str> {
        let link = self.links[entry.index()].get_or_init(|| {
            if !self.book.is_public(entry) {
                None
            } else if self.book.is_own(entry) {
                Some(format!("../{}", self.of_entry(entry)))
            } else {
                self.at_url(entry)
            }
        });
        link.as_deref()
    }

    /// The same, for a section.
    pub fn section_link(&self, place: usize, section: usize) -> Option<String> {
        let chapter = &self.book.chapters()[place];
        if !chapter.is_public() {
            return None;
        }
        let root = if chapter.is_own() { ".." } else { chapter.url()?.trim_end_matches('/') };
        Some(format!("{root}/{}", self.of_section(place, section)))
    }

    /// A link from outside the site: at its book's `url`, or else from the site's top folder.
    pub fn link_from_outside(&self, entry: EntryId) -> Option<String> {
        if !self.book.is_public(entry) {
            return None;
        }
        match self.at_url(entry) {
            None if self.book.is_own(entry) => Some(self.of_entry(entry)),
            link => link,
        }
    }

    fn at_url(&self, entry: EntryId) -> Option<String> {
        // A stub is on this book's site if any of its members is.
        let members = self.book.rules().members(entry);
        let own_member = members.iter().find(|&&member| self.book.is_own(member));
        let place = self.book.place(*own_member.or(members.first()).unwrap_or(&entry))?;
        let url = self.book.chapters()[place.chapter].url()?.trim_end_matches('/');
        Some(format!("{url}/{}", self.of_entry(entry)))
    }
}
