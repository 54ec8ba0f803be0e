//! From a linked book to text.

mod index;
pub mod json;
pub mod markdown;

/// The page that the linker adds to a book. It is never read as part of one.
pub(crate) const INDEX_FILE: &str = "truename-index.md";
