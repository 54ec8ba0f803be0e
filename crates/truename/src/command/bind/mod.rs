//! The binder: from a noun phrase to things.
//!
//! 1. `quality` says how well a run of words fits one name, and `lexicon` remembers that for every
//!    thing in scope.
//! 2. `phrase` divides the words into groups, and says how they are joined. `references` reads
//!    those that have no noun.
//! 3. `candidates` keeps the things that are in the slot's scope, and in the places named.
//! 4. `choose` ranks them, and applies number, ordinals and exceptions.
//!
//! In `t x diamonds`, `t` begins the kind `treasure`, which is plural, so it gives every treasure
//! in the hands. `diamonds` is bound in the same scope and taken away.

mod candidates;
mod choose;
mod matcher;
mod phrase;
mod quality;
mod references;

pub(crate) use candidates::Binder;
pub(crate) use choose::{Binding, Pin, Pinned, Tie};
pub(crate) use matcher::{Matcher, Pool};
pub(crate) use phrase::{Head, NounPhrase, PhraseReader};
