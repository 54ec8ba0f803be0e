//! The sentence parser, after MUD2's: a word has several parts of speech, and the parser
//! backtracks over them until a reading binds.
//!
//! 1. The verb and its rules give every form that the sentence may have.
//! 2. `divisions` lays each form over the tokens, the likeliest shapes first.
//! 3. `attempt` has the binder turn each object's words into things, which makes a `reading`. Other
//!    `objects` are numbers, text, directions, and `ways` out that are described.
//! 4. `parser` keeps the reading with the least rank.
//!
//! What is in sight decides where the words divide. With a jack in the box in hand, and a box:
//!
//! ```text
//! drop jack in the box               drop (jack in the box)
//! drop jack in the box in the box    drop (jack in the box in the box)       fails
//!                                    drop (jack in the box) in (the box)     binds, as `insert`
//! ```

mod attempt;
mod divisions;
mod objects;
mod parser;
mod reading;
mod ways;

pub(crate) use objects::{direction_named, unquote};
pub(crate) use parser::parse;
pub(crate) use reading::{Gap, Meaning, Plan, Reading, ReadingRank, Tier};
