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
#[doc(hidden)]
pub mod numbers;
#[doc(hidden)]
pub mod plurals;
mod prose;
mod sieve;
mod suggest;
mod usage;
mod words;

pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use kinds::Kind;
pub use name::{Name, NameBuilder, Pronoun};

pub(crate) use fold::{fold_into, strip_folded_prefix};
pub(crate) use internal::*;
pub(crate) use sieve::{Initials, Probe};
pub(crate) use usage::{Usage, WordRole};
pub(crate) use words::has_word;

pub(crate) mod internal {
    pub use super::english::is_grammatical;
    pub use super::fold::{collapse_spaces, fold};
    pub use super::kinds::Kinds;
    pub use super::prose::{Article, capitalise, join_list, list_names};
    pub use super::suggest::{near_misses, nearest};
    pub use super::words::{Word, WordKind, Words, words};
}
