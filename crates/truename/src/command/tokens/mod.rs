//! The words of one command, before any of them is bound to a thing.
//!
//! 1. `verbs` finds the command's name.
//! 2. `list` reads what follows as tokens, up to a full stop or `then`. It sets adverbs aside, and
//!    notes each `and` or comma at which the command might end sooner.
//! 3. `determiners` reads the words that count and point, when the binder asks.
//!
//! ```text
//! take the bell and pick quietly. north        where there is a pick
//!
//! verb     take
//! tokens   the | bell | and | pick
//! adverbs  quietly
//! breaks   at the full stop; `pick` alone is no command, so not at `and`
//! ```
//!
//! A `failure` says at which token a reading failed. `folded` is a rougher list of a line's words,
//! for the stages that look at a line which has no verb.

mod determiners;
mod failure;
mod folded;
mod list;
mod verbs;

pub(crate) use determiners::{Determiners, Numeral, Ordinal, Owner, Quantity, numeral};
pub(crate) use failure::{Reason, TokenFailure};
pub(crate) use folded::{FoldedWords, MOST_FOLDED};
pub(crate) use list::{Break, Source, Token, Tokens};
pub(crate) use verbs::Verb;
