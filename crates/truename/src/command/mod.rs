//! The command engine: from a typed line to calls on things.
//!
//! ```text
//! line -> clean -> identify -> parse -> bind -> calls
//! ```
//!
//! - The host lends its things through [`World`].
//! - [`Command`]s live in [`CommandSet`]s. A [`Stack`] of those merges into the [`Commands`] in
//!   force. [`stock`] has the usual verbs.
//! - A [`Session`] is given a line and yields [`Step`]s. The host runs each [`Call`] and reports
//!   its [`Outcome`] before asking for the next, so each command sees the world as it then is.
//! - A [`Question`] or [`Problem`] is data, until [`Wording`] turns it into a reply.
//! - [`classic`] is MOO's matcher, for commands that would rather have strings.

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
    Command, CommandSet, Commands, Follow, Holder, Identified, InForce, Merge, Merger, Stack,
    SystemCommand, When,
};
pub use syntax::{Mux, MuxArguments, SplitArguments, Syntax};
pub use wording::Wording;
pub use world::{Placement, Reference, Staff, WayOut, World, visible_within};

pub(crate) use internal::*;
use sets::{Identifier, SetReport};
use trace::{Fate, Stages, Verdict};

pub(crate) mod internal {
    pub use super::classic::phrase::{Phrase, after_my, any_word_begins, begin_in_order, begins};
    pub use super::clean::clean;
    pub use super::grammar::{GO, MINOR, ORDER};
    pub use super::limits::{MOST_COMMANDS, MOST_LINE_BYTES, MOST_WORDS};
    pub use super::sets::STAFF_LOCK;
    pub use super::stock::{STOCK_PRIORITY, compass};
    pub use super::world::{holders, horizon};
}
