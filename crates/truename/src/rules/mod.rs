//! The rulebook linker: which entry a name means, in a prerequisite or in running text.
//!
//! Nothing here reads a file or knows a game. Give a [`Rulebook`] its kinds and entries, and then
//! [search](Rulebook::search) it, find [mentions](Linker) in a [`Passage`], or
//! [parse](PrerequisiteParser) a prerequisite line.
//!
//! 1. Each entry is filed under every string that may name it: `bane`, `bane spell`.
//! 2. A name's candidates are narrowed by its kind, its hints and where it is written, until one
//!    is left. If several are left it is ambiguous, and nothing is guessed.
//! 3. Mentions and prerequisites differ only in how they decide which words are a name, and of what
//!    kind. Both then take step 2.
//!
//! ```
//! use truename::rules::{Entry, Kind, Preferences, Query, Resolution, Rulebook, Taxonomy};
//!
//! let kinds = vec![Kind::new("spell"), Kind::new("feat")];
//! let taxonomy = Taxonomy::new(kinds).unwrap();
//! let (spell, feat) = (taxonomy.find("spell").unwrap(), taxonomy.find("feat").unwrap());
//! let mut entries = Rulebook::builder(taxonomy);
//! let curse = entries.add(Entry::new("Bane", spell, "us", "core")).unwrap();
//! entries.add(Entry::new("Bane", feat, "us", "core")).unwrap();
//! let book = entries.finish(Preferences::default());
//!
//! assert_eq!(book.search(&Query::new("bane spell")).resolution, Resolution::Found(curse));
//! assert!(matches!(book.search(&Query::new("bane")).resolution, Resolution::Ambiguous(_)));
//! assert_eq!(book.id(curse), "spell.bane:us!core");
//! ```

mod entry;
mod index;
mod mentions;
mod passage;
mod plurals;
mod prerequisites;
mod resolve;
mod strings;
mod table;
mod taxonomy;
mod tokens;
mod trie;
mod words;

pub use entry::{Entry, EntryId};
pub use index::{DuplicateId, Preferences, Rulebook, RulebookBuilder};
pub use mentions::{Conventions, Evidence, Linker, Mention};
pub use passage::{Marking, Passage, Role, Run};
pub use prerequisites::{
    Character, Leaf, Pattern, PatternError, PrerequisiteForms, PrerequisiteParser, TooBig, Tree,
    Verdict,
};
pub use resolve::{Origin, Query, Resolution, Search};
pub use taxonomy::{Kind, KindId, Taxonomy, TaxonomyError};

pub(crate) use internal::*;

pub(crate) mod internal {
    pub use super::entry::slug;
    pub use super::index::Candidate;
    pub use super::mentions::{Habits, Match, Surroundings, Survey};
    pub use super::prerequisites::{Graph, Ranks, Scores};
    pub use super::resolve::{SearchStep, Stage};
    pub use super::strings::Offset;
    pub use super::tokens::key;
}
