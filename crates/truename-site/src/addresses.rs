//! The name of each page of a site. An entry's depends only on its id.

use std::path::Path;
use std::sync::OnceLock;

use truename::internal::{key, slug};
use truename::rules::{EntryId, KindId};
use truename_books::Book;
use truename_books::internal::{Chapter, encoded};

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

/// FNV-1a, which the site's script can work out too. Carriage returns are left out, since version
/// control adds and removes them.
pub fn fingerprint(bytes: &[u8]) -> u32 {
    let bytes = bytes.iter().filter(|&&byte| byte != b'\r');
    bytes.fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// `parts` are slugs. There are two or more, since Windows has no file called `con` or `aux`.
pub fn page_name(folder: &str, parts: &[&str]) -> String {
    let name = parts.join("_");
    match name.len() {
        ..=LONGEST_NAME => format!("{folder}/{name}.html"),
        _ => {
            let start = &name[..name.floor_char_boundary(LONGEST_NAME)];
            format!("{folder}/{start}-{:08x}.html", fingerprint(name.as_bytes()))
        }
    }
}

pub fn chapter_page(chapter: &Chapter) -> String {
    let mark = format!("{:08x}", fingerprint(chapter.name().as_bytes()));
    page_name("chapters", &[&slug(&stem(chapter)), &mark])
}

/// A chapter's file name, without its folders and its ending.
pub fn stem(chapter: &Chapter) -> String {
    Path::new(chapter.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A link to a page, from one that is a folder down.
pub fn up_to(name: &str) -> String {
    format!("../{}", encoded(name))
}

pub fn licence_page(name: &str) -> String {
    page_name("licences", &[&slug(name), &format!("{:08x}", fingerprint(name.as_bytes()))])
}

/// A note's title repeats its name. A chapter's is its first heading, unless that is only the first
/// of several lists.
fn is_titled(book: &Book, chapter: &Chapter) -> bool {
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

fn sole_entry(chapter: &Chapter) -> Option<EntryId> {
    let headings = &chapter.document().headings;
    let is_in_first = |section| chapter.sections_around(section).any(|around| around == 1);
    let is_all_in_first = headings.first().is_some_and(|first| first.paragraph == 0)
        && (2..=headings.len()).all(is_in_first);
    chapter.entry_in(0).or_else(|| is_all_in_first.then(|| chapter.entry_in(1))?)
}

impl<'a> Addresses<'a> {
    pub fn new(book: &'a Book) -> Self {
        let chapters = book.chapters();
        Self {
            book,
            anchors: chapters.iter().map(|_| OnceLock::new()).collect(),
            are_titled: chapters.iter().map(|chapter| is_titled(book, chapter)).collect(),
            sole_entries: chapters.iter().map(sole_entry).collect(),
            links: book.rules().entries().map(|_| OnceLock::new()).collect(),
        }
    }

    /// Whether the chapter at a place has a page of its own. One that is a single entry needs none.
    pub fn has_page(&self, chapter: usize) -> bool {
        let own = &self.book.chapters()[chapter];
        own.is_own() && own.is_public() && self.sole_entries[chapter].is_none()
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

    /// The index of an entry's source, if its author has said what that is.
    pub fn source_page(&self, entry: EntryId) -> Option<String> {
        let (own, place) = (self.book.rules().entry(entry), self.book.place(entry)?);
        let is_stated = self.book.chapters()[place.chapter].is_source_stated(place.section);
        is_stated.then(|| page_name("indexes", &["source", &own.publisher, &own.source]))
    }

    /// The way to a section from the top folder of its site. It is on the page of whatever holds it.
    pub fn of_section(&self, chapter: usize, section: usize) -> String {
        let own = &self.book.chapters()[chapter];
        let owner = own.entry_in(section).or(self.sole_entries[chapter]);
        let page = encoded(&owner.map_or_else(|| chapter_page(own), |owner| self.page(owner)));
        let top = owner.and_then(|owner| self.book.place(owner)).map_or(0, |place| place.section);
        if section <= top || self.is_page_title(chapter, section) {
            return page;
        }
        format!("{page}#{}", self.heading_id(chapter, section))
    }

    /// The way to an entry from the top folder of its site.
    fn address(&self, entry: EntryId) -> String {
        match self.book.place(entry).filter(|place| place.is_title) {
            Some(title) => self.of_section(title.chapter, title.section),
            None => encoded(&self.page(entry)),
        }
    }

    /// A link from a page that is one folder down. An entry of another book has one only if that
    /// book says where its site is.
    pub fn link(&self, entry: EntryId) -> Option<&str> {
        let link = self.links[entry.index()].get_or_init(|| match self.book.is_own(entry) {
            _ if !self.book.is_public(entry) => None,
            true => Some(format!("../{}", self.address(entry))),
            false => self.at_url(entry),
        });
        link.as_deref()
    }

    /// The same, for a section.
    pub fn section_link(&self, chapter: usize, section: usize) -> Option<String> {
        let own = &self.book.chapters()[chapter];
        let root = if own.is_own() { ".." } else { own.url()?.trim_end_matches('/') };
        own.is_public().then(|| format!("{root}/{}", self.of_section(chapter, section)))
    }

    /// A link from outside the site.
    pub fn published(&self, entry: EntryId) -> Option<String> {
        self.at_url(entry).or_else(|| self.book.is_own(entry).then(|| self.address(entry)))
    }

    fn at_url(&self, entry: EntryId) -> Option<String> {
        let members = self.book.rules().members(entry);
        let own = members.iter().find(|&&member| self.book.is_own(member));
        let place = self.book.place(*own.or(members.first()).unwrap_or(&entry))?;
        let url = self.book.chapters()[place.chapter].url()?.trim_end_matches('/');
        Some(format!("{url}/{}", self.address(entry)))
    }
}
