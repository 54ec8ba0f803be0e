//! From a linked book to text.

mod index;
pub mod json;
pub mod markdown;

/// A file to write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// Its name within the output folder.
    pub name: String,
    /// Its contents. Linked Markdown is in the encoding of its source.
    pub bytes: Vec<u8>,
}
