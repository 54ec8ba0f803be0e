//! From files to settings, headings and passages.

pub mod attributes;
pub mod document;
pub mod files;
mod inline;
pub mod settings;
