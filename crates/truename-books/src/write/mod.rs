//! From a linked book to files.
//!
//! 1. [`targets`] knows each entry's address, and spells a link to it.
//! 2. [`edits`] puts such links into a Markdown file, and [`compose`] writes any other document as
//!    Markdown with them in it.
//! 3. [`markdown`] and [`generator`] gather those pages, with the [`index`] and what is
//!    [`attached`]. [`word`] and [`json`] are formats of their own.
//! 4. [`folder`] puts the files on disk, and never over someone else's.
//!
//! In a book whose `feats.md` has the heading `## Dodge {.feat}`:
//!
//! ```text
//! source      Use Dodge.
//! markdown    Use [Dodge](feats.md#dodge-feat).
//! wiki        Use [[./feats#Dodge {.feat}|Dodge]].
//! mkdocs      Use [Dodge](feats.md#tn-dodge).
//! ```

mod attached;
mod compose;
pub(crate) mod edits;
pub mod folder;
pub mod generator;
mod index;
pub mod json;
pub mod markdown;
mod splice;
mod targets;
pub mod word;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const UNSAFE_IN_ADDRESS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// A file to write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// Its name within the output folder.
    pub name: String,
    /// Its contents. Linked Markdown is in the encoding of its source.
    pub bytes: Vec<u8>,
}

/// A page's name, as a link spells it.
pub fn encoded(name: &str) -> String {
    utf8_percent_encode(name, UNSAFE_IN_ADDRESS).to_string()
}

/// A page's folder, with its last slash, and its own name.
fn split_name(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('/').map_or(0, |slash| slash + 1))
}
