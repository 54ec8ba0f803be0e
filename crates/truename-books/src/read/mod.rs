//! From files to settings and [documents](crate::document).
//!
//! 1. [`files`] finds a book's files, and those of the books that it uses.
//! 2. [`settings`] reads each `rulebook.toml`, whose [`patterns`] give each file its rule.
//! 3. Each [`file`](mod@file) goes to the reader for its format: [`markdown`], [`word`] or
//!    [`sheet`].
//! 4. The reader writes what can be seen to a [`Builder`](crate::document::Builder). It notes a
//!    mistake and goes on, and gives up only on a file that is [`unreadable`].
//!
//! These two files give the same heading and the same paragraph, with other origins:
//!
//! ```text
//! feats.md                       feats.csv
//! ## Rigger {.feat}              name,cost
//! **Cost:** 5                    Rigger,5
//! ```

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

/// Lists, quotations and tables that lie deeper in one another than this are read as if they did
/// not. No page could show so many indents, and a writer need never go deeper.
pub(crate) const DEEPEST_NESTING: usize = 64;
