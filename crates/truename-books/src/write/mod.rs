//! From a linked book to text.

mod compose;
pub(crate) mod edits;
pub mod generator;
mod index;
pub mod json;
pub mod markdown;
mod targets;
pub mod word;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const UNSAFE_IN_ADDRESS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// A page's name, as a link spells it.
pub fn encoded(name: &str) -> String {
    utf8_percent_encode(name, UNSAFE_IN_ADDRESS).to_string()
}

/// A file to write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// Its name within the output folder.
    pub name: String,
    /// Its contents. Linked Markdown is in the encoding of its source.
    pub bytes: Vec<u8>,
}
