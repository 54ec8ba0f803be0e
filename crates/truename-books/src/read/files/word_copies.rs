//! Recognising a linked Word copy that lies in its original's book.
//!
//! A copy has more of truename's bookmarks than its original. While the two have the same text, it
//! is dropped. Once either has been edited, only the author knows which one is the book, so both
//! are read and a warning asks.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use truename::names::Diagnostic;

use crate::read::file::{File, Format};
use crate::read::word::page_references::HEADING_PREFIX;

/// Drops the exact copies, and returns a warning for each that has drifted from its original.
pub fn drop_copies(pages: &mut Vec<Arc<File>>) -> Vec<Diagnostic> {
    let word_files: Vec<(Arc<File>, usize)> = pages
        .iter()
        .filter(|page| page.format == Format::Word)
        .map(|page| (Arc::clone(page), count_our_bookmarks(page)))
        .collect();
    let mut warnings = Vec::new();
    for (copy, bookmarks) in word_files.iter().filter(|(_, bookmarks)| *bookmarks > 0) {
        let less_linked = word_files.iter().filter(|(_, count)| count < bookmarks);
        let mut originals = less_linked.map(|(file, _)| file);
        if originals.clone().any(|original| original.document.text == copy.document.text) {
            pages.retain(|page| !Arc::ptr_eq(page, copy));
            continue;
        }
        let paragraphs = paragraphs_of(copy);
        if let Some(original) = originals.find(|original| has_most_of(&paragraphs, original)) {
            warnings.push(second_book_warning(copy, original));
        }
    }
    warnings
}

fn count_our_bookmarks(file: &File) -> usize {
    let bookmarks = file.document.bookmarks.iter();
    bookmarks.filter(|bookmark| bookmark.name.starts_with(HEADING_PREFIX)).count()
}

fn paragraphs_of(file: &File) -> FxHashSet<&str> {
    file.document.text.lines().collect()
}

/// Whether these paragraphs hold over half of a file's text. It goes by length, since any two
/// chapters share short lines such as `Benefit`.
fn has_most_of(paragraphs: &FxHashSet<&str>, original: &File) -> bool {
    let (mut shared, mut whole) = (0, 0);
    for paragraph in paragraphs_of(original) {
        whole += paragraph.len();
        if paragraphs.contains(paragraph) {
            shared += paragraph.len();
        }
    }
    shared * 2 > whole
}

fn second_book_warning(copy: &File, original: &File) -> Diagnostic {
    let message = format!(
        "this is a linked copy of {}, and the two now differ, so both are read",
        original.name
    );
    let help = format!(
        "move the one that you no longer write in out of the book's folder, or ignore it in rulebook.toml:\n[files.{:?}]\nignore = true",
        original.name
    );
    copy.error("linked-copy", message).help(help)
}
