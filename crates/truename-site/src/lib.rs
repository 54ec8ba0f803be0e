//! A linked rulebook as a static site, and diagrams of what its entries need.
//!
//! ```
//! use truename_books::{Book, Files};
//! use truename_site::{Diagram, Site, SiteOptions};
//!
//! let text = "# Sea Legs {.feat}\n# Rigger {.feat}\n**Prerequisites:** Sea Legs";
//! let book = Book::load(&Files::from_iter([("feats.md", text)])).unwrap();
//! let site = Site::build(&book.link(), SiteOptions::default());
//! assert!(site.pages().iter().any(|page| page.name == "entries/feat_rigger_local_book.html"));
//!
//! let rigger = book.rules().with_id("feat.rigger:local!book").unwrap();
//! assert!(Diagram::of(&book, rigger).mermaid().contains("Sea Legs"));
//! ```

mod addresses;
mod diagram;
mod site;

pub use diagram::Diagram;
pub use site::{Site, SiteOptions};
#[doc(inline)]
pub use truename_books::internal::{OutputError as SiteError, Published};
pub use {truename, truename_books};

/// What truename's other crates need. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::site::{Pages, Progress};
}
