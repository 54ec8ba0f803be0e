//! From files to settings and [documents](crate::document).

pub mod fields;
pub mod file;
pub mod files;
pub mod html;
pub mod markdown;
pub mod office;
mod packed;
pub mod patterns;
pub mod settings;
mod sheet;
pub mod titles;
pub mod unreadable;
pub mod word;

/// Lists, quotations and tables that lie deeper in one another than this are read as if they did not.
const DEEPEST_NESTING: usize = 64;
