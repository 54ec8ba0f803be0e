//! The words of one command, before any of them is bound to a thing.
//!
//! `verbs` finds the command's name, `list` reads the rest as tokens, and `determiners` reads the
//! words that count and point. A `miss` says at which token a reading failed.

mod determiners;
mod failure;
mod list;
mod verbs;

pub(crate) use determiners::{Determiners, Numeral, Ordinal, Owner, Quantity, numeral};
pub(crate) use failure::{Reason, TokenFailure};
pub(crate) use list::{Break, Source, Token, Tokens};
pub(crate) use verbs::Verb;
