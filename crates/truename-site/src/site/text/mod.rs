//! A chapter's document as HTML, cut into the text of each entry, and put together again for a page.
//!
//! An entry's text is a list of [`Piece`]s, with a place kept for each of its children. So a class's
//! page holds its features whole and where its author put them, and each has its own page too.
//!
//! 1. [`mod@render`] walks a chapter once, and gives each paragraph to its owner.
//! 2. [`inline`] draws a paragraph's runs, and [`destinations`] says where its links lead.
//! 3. [`assemble`] joins an entry's pieces with its children's.
//!
//! ```text
//! # Pilot {.class}
//! Steers.                  Pilot: Html
//! ## Eye {.feature}        Pilot: Child(Eye)
//! Sees far.                Eye:   Html
//! ## Notes                 Pilot: Heading
//! ```

mod assemble;
mod containers;
mod destinations;
mod inline;
mod loose_table;
mod render;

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
    /// How many of the chapter's own pieces are its opening, unless all of them are.
    opening_length: Option<usize>,
    pub warnings: Vec<Diagnostic>,
}

impl ChapterText {
    fn pieces_of(&self, owner: Option<EntryId>) -> &[Piece] {
        self.pieces.get(&owner).map_or(&[], Vec::as_slice)
    }

    /// The chapter's first few paragraphs, as far as any heading, list or table that follows them.
    fn opening(&self) -> &[Piece] {
        let pieces = self.pieces_of(None);
        &pieces[..self.opening_length.unwrap_or(pieces.len())]
    }

    /// Whether the chapter has any words of its own. A list of its entries is none.
    pub fn has_opening(&self) -> bool {
        self.opening().iter().any(|piece| matches!(piece, Piece::Html(_)))
    }

    pub fn goes_on_after_opening(&self) -> bool {
        self.opening_length.is_some()
    }
}
