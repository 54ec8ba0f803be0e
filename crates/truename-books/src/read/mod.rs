//! From files to settings, headings and passages. Word files and spreadsheets become Markdown first.

pub(crate) use crate::document::attributes;
pub mod compose;
pub mod document;
pub mod fields;
pub mod file;
pub mod files;
pub mod front;
mod inline;
pub mod patterns;
pub mod settings;
mod sheet;
pub mod titles;
mod word;
