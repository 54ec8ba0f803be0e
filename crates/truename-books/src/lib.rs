//! Rulebooks as files: reading Markdown, Word and CSV, linking them, and writing them out as
//! Markdown, JSON, a site or a diagram.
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
mod book;
mod character;
mod check;
mod diagram;
pub mod document;
mod linked;
mod load;
mod read;
mod site;
mod write;

pub use anchors::LinkStyle;
pub use book::Book;
pub use character::Holding;
pub use diagram::Diagram;
pub use linked::Linked;
pub use read::files::{COPY_MARK, Files, MAIN_FILE};
pub use site::{Progress, Published, SiteError, SiteOptions};
pub use write::markdown::MarkdownOptions;
pub use write::{Page, json};
