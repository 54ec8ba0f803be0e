//! The name of each page of a site. An entry's depends only on its id, so it never moves.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use truename::rules::EntryId;

use crate::Book;

const UNSAFE_IN_ADDRESS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// File systems allow 255 bytes, and some count an accented letter as more.
const LONGEST_NAME: usize = 120;

pub struct Addresses<'a> {
    book: &'a Book,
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

/// A page's name, as a link spells it.
pub fn encoded(name: &str) -> String {
    utf8_percent_encode(name, UNSAFE_IN_ADDRESS).to_string()
}

impl<'a> Addresses<'a> {
    pub fn new(book: &'a Book) -> Self {
        Self { book }
    }

    pub fn page(&self, entry: EntryId) -> String {
        let (kind, rest) = self.book.rules().id(entry).split_once('.').unwrap_or_default();
        page_name("entries", &[kind, &rest.replace([':', '!'], "_")])
    }

    /// A link from a page that is one folder down. An entry of another book has one only if that
    /// book says where its site is.
    pub fn link(&self, entry: EntryId) -> Option<String> {
        match self.book.is_own(entry) {
            true => Some(format!("../{}", encoded(&self.page(entry)))),
            false => self.at_url(entry),
        }
    }

    /// A link from outside the site.
    pub fn published(&self, entry: EntryId) -> Option<String> {
        self.at_url(entry).or_else(|| self.book.is_own(entry).then(|| encoded(&self.page(entry))))
    }

    fn at_url(&self, entry: EntryId) -> Option<String> {
        let members = self.book.rules().members(entry);
        let own = members.iter().find(|&&member| self.book.is_own(member));
        let (chapter, _) = self.book.heading(*own.or(members.first()).unwrap_or(&entry))?;
        let url = chapter.url.as_ref()?.trim_end_matches('/');
        Some(format!("{url}/{}", encoded(&self.page(entry))))
    }
}
