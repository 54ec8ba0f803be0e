//! Words and names: everything about text that needs no world.
//!
//! A [`Name`] is folded once, when it is made. Matching then compares folded words and never
//! copies a name.

mod diagnostic;
pub(crate) mod english;
mod fold;
mod head;
mod kinds;
mod name;
pub mod numbers;
pub mod plurals;
mod prose;
mod sieve;
mod suggest;
mod usage;
mod words;

pub use diagnostic::{Diagnostic, Severity};
pub use english::is_grammatical;
pub use fold::{collapse_spaces, fold};
pub use kinds::{Kind, Kinds};
pub use name::{Name, NameBuilder, Pronoun};
pub use prose::{Article, capitalise, join_list, list_names};
pub use suggest::{near_misses, nearest};
pub use words::{Word, WordKind, Words, words};

pub(crate) use fold::{fold_into, strip_folded_prefix};
pub(crate) use sieve::{Initials, Probe};
pub(crate) use usage::{Role, Usage};
pub(crate) use words::has_word;
