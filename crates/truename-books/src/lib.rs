//! Rulebooks as files: reading Markdown, Word and spreadsheets, linking them, and writing them out
//! as Markdown, Word or JSON.
//!
//! ```text
//! bytes -> documents -> outlines -> entries -> mentions -> edits, JSON or a site
//!  read     document        load                linked       write
//! ```
//!
//! ```
//! use truename_books::{Book, Files};
//!
//! let files = Files::from_iter([
//!     ("rulebook.toml", "[kinds.feat]"),
//!     ("feats.md", "# Sea Legs {.feat}\n# Rigger {.feat}\nYour Sea Legs serve aloft too."),
//! ]);
//! let book = Book::load(&files).unwrap();
//! let linked = book.link();
//! let rigger = book.rules().with_id("feat.rigger:local!book").unwrap();
//! let (words, target) = linked.links(rigger).next().unwrap();
//! assert_eq!((words, book.rules().id(target)), ("Sea Legs", "feat.sea-legs:local!book"));
//! ```

mod anchors;
mod attachments;
mod book;
mod chapter;
mod character;
mod check;
pub mod document;
mod former_ids;
mod linked;
mod load;
mod overrule;
mod read;
pub mod review;
mod threads;
mod write;

pub use anchors::LinkStyle;
pub use attachments::Licence;
pub use book::{Book, Place};
pub use chapter::{Chapter, Destination};
pub use character::Holding;
pub use check::Summary;
pub use linked::{Linked, NewLink};
pub use read::files::{COPY_MARK, Files, MAIN_FILE, SITE_MARK};
pub use write::generator::Generator;
pub use write::markdown::MarkdownOptions;
pub use write::word::{PageWording, WordCopy, WordOptions};
pub use write::{Page, encoded, json};
