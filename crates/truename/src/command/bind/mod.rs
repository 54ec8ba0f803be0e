//! The binder: from a noun phrase to things.
//!
//! 1. `quality` says how well a run of words fits one name, and `matcher` remembers that for every
//!    thing in scope.
//! 2. `reader` divides the words into the groups of a `phrase`, and says how they are joined.
//!    `nouns` reads the groups that name things, and `references` those that have no noun.
//! 3. `candidates` keeps the things that are in the slot's scope, and in the places named.
//! 4. `choose` takes the best by `rank` for a singular, or else counts in listing order.
//! 5. `binding` puts a list's items together, and takes away its exceptions.
//!
//! ```text
//! drop t x diamonds      holding two rubies and a diamond, with a crown on the floor
//!
//! groups      `t`, and `diamonds` joined by Except
//! hits        `t` begins the kind `treasure`, which is plural: all four things
//! candidates  `drop` looks in the hands, which leaves out the crown
//! binding     the two rubies
//! ```

mod binding;
mod candidates;
mod choose;
mod matcher;
mod nouns;
mod phrase;
mod pin;
mod quality;
mod rank;
mod reader;
mod references;

pub(crate) use binding::{Binding, Tie};
pub(crate) use candidates::Binder;
pub(crate) use matcher::{Matcher, Pool};
pub(crate) use phrase::{Head, NounPhrase};
pub(crate) use pin::{Pin, Pinned};
pub(crate) use reader::PhraseReader;
