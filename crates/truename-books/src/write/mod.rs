//! From a linked book to text.

mod index;
pub mod json;
pub mod markdown;

/// The page that the linker adds to a book. It is never read as part of one.
pub(crate) const INDEX_FILE: &str = "truename-index.md";

/// A file to write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// Its name within the output folder.
    pub name: String,
    /// Its contents. Linked Markdown is in the encoding of its source.
    pub bytes: Vec<u8>,
}
