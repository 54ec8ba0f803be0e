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
#[doc(hidden)]
pub mod document;
mod former_ids;
mod imprint;
mod linked;
mod load;
mod loose_text;
mod overrule;
mod read;
#[doc(hidden)]
pub mod review;
mod threads;
mod write;

pub use anchors::LinkStyle;
pub use book::Book;
pub use linked::Linked;
pub use read::files::Files;
pub use truename;
pub use write::Page;
pub use write::markdown::MarkdownOptions;

/// What truename's other crates need. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::attachments::Licence;
    pub use crate::book::Place;
    pub use crate::chapter::{Chapter, Destination};
    pub use crate::character::Holding;
    pub use crate::check::Summary;
    pub use crate::linked::NewLink;
    pub use crate::read::files::{INDEX_FILE, MAIN_FILE, SIGNATURE_START};
    pub use crate::write::folder::{OutputError, OutputFolder, Published, Update, fingerprint};
    pub use crate::write::generator::Generator;
    pub use crate::write::word::{PageWording, WordCopy, WordOptions};
    pub use crate::write::{encoded, json};
}
