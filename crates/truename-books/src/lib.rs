//! Rulebooks as files: reading a folder of Markdown, linking it, and writing it out.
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

mod book;
mod character;
mod check;
mod linked;
mod read;
mod write;

pub use book::Book;
pub use linked::Linked;
pub use read::files::{Files, MAIN_FILE};
pub use write::json;
pub use write::markdown::{LinkStyle, MarkdownOptions, Page};
