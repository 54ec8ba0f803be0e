//! The command engine: from a typed line to calls on things.
//!
//! - The host lends its things through [`World`].
//! - [`Command`]s live in [`CommandSet`]s. A [`Stack`] of those merges into the [`Commands`] in
//!   force. [`stock`] has the usual verbs.
//! - A [`Session`] is given a line and yields [`Step`]s. The host runs each [`Call`] and reports
//!   its [`Outcome`] before asking for the next, so each command sees the world as it then is.
//! - A [`Question`] or [`Problem`] is data, until [`Wording`] turns it into a reply.
//! - [`classic`] is MOO's matcher, for commands that would rather have strings.
//!
//! # How a line is read
//!
//! 1. **Clean.** Backspaces are applied, and escape codes dropped.
//! 2. **Identify.** The longest name of a command that begins the line is its verb.
//! 3. **Parse.** Each form of sentence that the verb has is laid over the remaining words, the
//!    likeliest first.
//! 4. **Bind.** Each object's words are matched to the things in its scope. The first form in which
//!    they all bind, and suit the verb, is the reading.
//! 5. **Repair.** If there is none, small edits to the line are tried, the cheapest first, from
//!    step 2.
//! 6. **Call.** There is one call for each first object, after any steps that it needs.
//!
//! Take a player who holds two rubies and a diamond, all of the kind `treasure`, beside a closed
//! box:
//!
//! ```text
//! line      dr t x diamonds in box
//! identify  `dr` is an alias of `drop`
//! parse     `drop _` fails, since `in box` is in no name; `drop _ in _` fits, and means `insert`
//! bind      `t` begins `treasure`, which is plural, and `x` is `except`
//! call      open(box), insert(ruby, box), insert(ruby, box)
//! ```
//!
//! Steps 1 to 5 change nothing. So repairs, answers, completion and `explain` all try their lines
//! on this one parser.

mod allowance;
mod bind;
mod call;
pub mod classic;
mod clean;
mod dialogue;
mod flags;
mod grammar;
mod interpret;
mod limits;
mod problem;
mod pronouns;
mod question;
mod repair;
mod scene;
mod sentence;
mod sets;
pub mod stock;
mod syntax;
mod tokens;
mod trace;
mod wording;
mod world;

pub use call::{Call, Object, Outcome};
pub use dialogue::{Completion, Explanation, Session, Step};
pub use flags::{Filter, Flags, Test};
pub use grammar::{Rule, RuleError, Sentence, Slot};
pub use problem::{Problem, Searched};
pub use question::{Choice, Question, Wants};
pub use repair::Repairs;
pub use sets::{
    Command, CommandSet, Commands, Follow, Holder, Identified, InForce, Merge, Merger, STAFF_LOCK,
    Stack, SystemCommand, When,
};
pub use syntax::{Mux, MuxArguments, SplitArguments, Syntax};
pub use wording::Wording;
pub use world::{Placement, Reference, Staff, WayOut, World, visible_within};

pub(crate) use internal::*;
use sets::{Identifier, SetReport};
use trace::{Fate, ReadingVerdict, Stages};

pub(crate) mod internal {
    pub use super::classic::phrase::{Phrase, after_my, any_word_begins, begin_in_order, begins};
    pub use super::clean::clean;
    pub use super::grammar::{GO, ORDER};
    pub use super::limits::{MOST_COMMANDS, MOST_LINE_BYTES, MOST_WORDS};
    pub use super::stock::{STOCK_PRIORITY, compass};
    pub use super::world::{holders, horizon};
}
