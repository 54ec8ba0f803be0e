//! Words and names: everything about text that needs no world.
//!
//! A [`Name`] does its work once, when it is made, so that matching only compares folded words:
//!
//! 1. The text is split into words, and each is *folded*: it loses its case and its accents.
//! 2. The *head* is found, which is the noun that says what the thing is. It gets its plurals.
//! 3. Each word is stored with its position and its role. So are those of any aliases, unshown
//!    adjectives and [`Kind`]s.
//! 4. The beginnings of all the words go in a small Bloom filter, which turns away most typed words
//!    before any text is read.
//!
//! ```text
//! "a Bottle of Crème"  ->  bottle (head), bottles (head, plural), of, creme (last)
//! ```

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
mod pronoun;
mod prose;
mod search;
mod sieve;
mod suggest;
mod usage;
mod words;

pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use fold::fold;
pub use kinds::{Kind, Kinds};
pub use name::{Name, NameBuilder};
pub use pronoun::Pronoun;

pub(crate) use fold::{fold_into, strip_folded_prefix};
pub(crate) use internal::*;
pub(crate) use search::has_word;
pub(crate) use sieve::{Initials, Probe, Sieve};
pub(crate) use suggest::slips_between;
pub(crate) use usage::{Usage, WordRole};
pub(crate) use words::fold_words;

pub(crate) mod internal {
    pub use super::english::is_grammatical;
    pub use super::fold::collapse_spaces;
    pub use super::prose::{Article, capitalise, join_list, list_names};
    pub use super::suggest::{near_misses, nearest};
    pub use super::words::{Word, WordKind, Words, words};
}
