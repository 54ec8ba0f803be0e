//! The site and the diagrams, on small books.

mod diagrams;
mod files;
mod hidden;
mod indexes;
mod pages;
#[allow(dead_code, reason = "the books' own tests use the rest")]
#[path = "../../../truename-books/tests/books/support.rs"]
mod support;
