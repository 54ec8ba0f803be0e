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
pub mod limits;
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
pub use clean::clean;
pub use dialogue::{Completion, Explanation, Session, Step};
pub use flags::{Filter, Flags, Test};
pub use grammar::{Rule, RuleError, Sentence, Slot};
pub use problem::{Problem, Searched};
pub use question::{Choice, Question, Wants};
pub use repair::Repairs;
pub use sets::{
    Command, CommandSet, Commands, Follow, Holder, Identified, Identifier, InForce, Merge, Merger,
    STAFF_LOCK, SetReport, Stack, SystemCommand, When,
};
pub use syntax::{CustomParser, Mux, MuxArguments, SplitArguments, Syntax};
pub use trace::{Fate, Stages, Tried, Verdict};
pub use wording::Wording;
pub use world::{Placement, Reference, Staff, WayOut, World, holders, horizon, visible_within};
