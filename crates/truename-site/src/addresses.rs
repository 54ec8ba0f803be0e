//! The name of each page of a site. An entry's depends only on its id.

use std::path::Path;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use truename::rules::{EntryId, slug};
use truename_books::{Book, Chapter, Place, encoded};

/// File systems allow 255 bytes, and some count an accented letter as more.
const LONGEST_NAME: usize = 120;

pub struct Addresses<'a> {
    book: &'a Book,
    /// Each chapter's headings' anchors, made when they are first wanted.
    anchors: Vec<OnceLock<Vec<String>>>,
    /// The places of the chapters that have titles outside any entry.
    with_titles: FxHashSet<usize>,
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

/// Whether a heading is shown as the title of its chapter's page.
pub fn is_page_title(chapter: &Chapter, heading: usize) -> bool {
    heading == 0 && chapter.document().headings[0].level == 1 && chapter.entry_in(1).is_none()
}

/// The id of a heading with this anchor. No id of the site's own begins so.
pub fn heading_id(anchor: &str) -> String {
    format!("h-{}", encoded(anchor).replace('%', ""))
}

impl<'a> Addresses<'a> {
    pub fn new(book: &'a Book) -> Self {
        let titles = book.rules().entries().filter_map(|entry| book.place(entry));
        let titles = titles.filter(|place| place.is_title);
        let titles =
            titles.filter(|place| book.chapters()[place.chapter].entry_in(place.section).is_none());
        let anchors = book.chapters().iter().map(|_| OnceLock::new()).collect();
        Self { book, anchors, with_titles: titles.map(|place| place.chapter).collect() }
    }

    /// Whether any link may lead to the page of the chapter at a place.
    pub fn has_titles(&self, chapter: usize) -> bool {
        self.with_titles.contains(&chapter)
    }

    pub fn page(&self, entry: EntryId) -> String {
        let (kind, rest) = self.book.rules().id(entry).split_once('.').unwrap_or_default();
        page_name("entries", &[kind, &rest.replace([':', '!'], "_")])
    }

    /// The way to an entry from the top folder of its site.
    fn address(&self, entry: EntryId) -> String {
        let title = self.book.place(entry).filter(|place| place.is_title);
        let Some(Place { chapter: place, section, .. }) = title else {
            return encoded(&self.page(entry));
        };
        // A title is on the page of whatever holds it.
        let chapter = &self.book.chapters()[place];
        let page =
            chapter.entry_in(section).map_or_else(|| chapter_page(chapter), |own| self.page(own));
        match section.checked_sub(1).filter(|&heading| !is_page_title(chapter, heading)) {
            Some(heading) => {
                let anchor = &self.anchors[place].get_or_init(|| chapter.anchors())[heading];
                format!("{}#{}", encoded(&page), heading_id(anchor))
            }
            None => encoded(&page),
        }
    }

    /// A link from a page that is one folder down. An entry of another book has one only if that
    /// book says where its site is.
    pub fn link(&self, entry: EntryId) -> Option<String> {
        match self.book.is_own(entry) {
            _ if !self.book.is_public(entry) => None,
            true => Some(format!("../{}", self.address(entry))),
            false => self.at_url(entry),
        }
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
