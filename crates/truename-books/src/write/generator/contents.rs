//! Lists of the pages: mdBook's `SUMMARY.md`, and a front page for a book that has none.

use rustc_hash::FxHashSet;

use super::addresses::resolve;
use super::is_own_and_public;
use super::page::SourcePage;
use crate::book::Book;
use crate::chapter::Chapter;
use crate::read::files::INDEX_FILE;
use crate::read::files::attached::addresses_in;
use crate::read::markdown::{front_matter_end, without_concealed};
use crate::write::compose::escape;
use crate::write::{Page, encoded, split_name};

pub const FRONT_FILE: &str = "index.md";
const README_FILE: &str = "README.md";
const SUMMARY_FILE: &str = "SUMMARY.md";

/// What a list of pages is for.
#[derive(Clone, Copy)]
enum ListKind {
    FrontPage,
    Summary,
}

pub fn own_summary(book: &Book) -> Option<&Chapter> {
    book.chapters
        .iter()
        .find(|chapter| is_own_and_public(chapter) && chapter.name() == SUMMARY_FILE)
}

/// The names of the pages that a summary lists. mdBook builds no others.
pub fn listed_in(summary: &Chapter) -> FxHashSet<String> {
    addresses_in(&summary.file).filter_map(|address| resolve(address, "")).collect()
}

pub fn has_front_page(pages: &[SourcePage]) -> bool {
    pages.iter().any(|page| page.name == FRONT_FILE || page.name == README_FILE)
}

pub fn front_page(title: &str, pages: &[SourcePage]) -> String {
    list(title, pages, ListKind::FrontPage)
}

/// A summary that lists every page.
pub fn new_summary(title: &str, pages: &[SourcePage]) -> Page {
    let text = list(title, pages, ListKind::Summary);
    Page { name: SUMMARY_FILE.to_owned(), bytes: text.into_bytes() }
}

/// The author's summary, with the index at its end and no line for a page that is `withheld`.
pub fn adapted_summary(summary: &Chapter, withheld: &FxHashSet<&str>) -> Page {
    let mut private_addresses = FxHashSet::default();
    for link in &summary.document().links {
        if resolve(&link.address, "").is_some_and(|name| withheld.contains(&*name)) {
            private_addresses.insert(link.address.as_str());
        }
    }
    let body = &summary.file.text[front_matter_end(&summary.file.text)..];
    let mut text = String::new();
    for line in without_concealed(body, false).split_inclusive('\n') {
        if !line.split(['(', ')', '<', '>']).any(|part| private_addresses.contains(part)) {
            text += line;
        }
    }
    if !listed_in(summary).contains(INDEX_FILE) {
        text = format!("{}\n\n[Index]({INDEX_FILE})\n", text.trim_end());
    }
    Page { name: SUMMARY_FILE.to_owned(), bytes: text.into_bytes() }
}

/// Every page, under its folders. A folder's front page comes first in it, and the index last of all.
fn list(title: &str, pages: &[SourcePage], kind: ListKind) -> String {
    let mut pages: Vec<&SourcePage> = pages.iter().collect();
    pages.sort_by_cached_key(|page| (page.name == INDEX_FILE, folders_of(page), !is_front(page)));
    let mut text = format!("# {}\n\n", escape(title));
    let mut last_folders = Vec::new();
    for page in pages {
        let folders = folders_of(page);
        let shared =
            folders.iter().zip(&last_folders).take_while(|(one, last)| one == last).count();
        for (depth, folder) in folders.iter().enumerate().skip(shared) {
            text += &item(depth, &kind.folder_label(folder));
        }
        let link = format!("[{}]({})", escape(&page.title), kind.address(&page.name));
        text += &item(folders.len(), &link);
        last_folders = folders;
    }
    text
}

impl ListKind {
    fn folder_label(self, folder: &str) -> String {
        match self {
            Self::FrontPage => escape(folder),
            // Every item must be a link, and one with no address has no page.
            Self::Summary => format!("[{}]()", escape(folder)),
        }
    }

    fn address(self, name: &str) -> String {
        match self {
            Self::FrontPage => encoded(name),
            // In a summary mdBook decodes no escape but that of a space.
            Self::Summary => format!("<{}>", name.replace('<', "\\<").replace('>', "\\>")),
        }
    }
}

fn folders_of(page: &SourcePage) -> Vec<&str> {
    split_name(&page.name).0.split_terminator('/').collect()
}

fn is_front(page: &SourcePage) -> bool {
    let (_, name) = split_name(&page.name);
    name.eq_ignore_ascii_case(FRONT_FILE) || name.eq_ignore_ascii_case(README_FILE)
}

fn item(depth: usize, text: &str) -> String {
    format!("{}- {text}\n", "    ".repeat(depth))
}
