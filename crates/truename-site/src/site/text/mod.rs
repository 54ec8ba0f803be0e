//! A chapter's document as HTML, cut into the text of each entry, and put together again for a page.
//!
//! An entry's text is a list of [`Piece`]s, with a place kept for each of its children. So a class's
//! page holds its features whole and where its author put them, and each has its own page too.

mod containers;
mod inline;
mod loose_table;
mod render;
mod whole;
mod written;

use rustc_hash::FxHashMap;
use truename::names::Diagnostic;
use truename::rules::EntryId;

pub use self::render::render;

enum Piece {
    Html(String),
    /// `depth` counts the headings that it is under in its owner's text.
    Heading {
        depth: usize,
        section: usize,
        html: String,
    },
    Child {
        depth: usize,
        entry: EntryId,
    },
    /// Entries that are written here, and are no part of the owner.
    Listed(Vec<EntryId>),
}

#[derive(Default)]
pub struct ChapterText {
    /// The text of each entry, and under `None` what is in no entry.
    pieces: FxHashMap<Option<EntryId>, Vec<Piece>>,
    pub warnings: Vec<Diagnostic>,
}
