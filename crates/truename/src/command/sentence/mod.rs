//! The sentence parser, after MUD2's: a word has several parts of speech, and the parser
//! backtracks over them until a reading binds.
//!
//! 1. The verb and its rules give every form that the sentence may have.
//! 2. `divisions` lays each form over the tokens, the likeliest shapes first.
//! 3. The binder turns each object's words into things, which makes a `reading`.
//! 4. `parser` keeps the reading with the least rank.
//!
//! For `dr t x diamonds in box`, the form `drop _` fails because `in box` is in no name. Then
//! `drop _ in _` binds, and its rule makes the command `insert`.

mod divisions;
mod objects;
mod parser;
mod reading;
mod ways;

pub(crate) use objects::{direction_named, unquote};
pub(crate) use parser::parse;
pub(crate) use reading::{Gap, Meaning, Plan, Reading, ReadingRank, Tier};
