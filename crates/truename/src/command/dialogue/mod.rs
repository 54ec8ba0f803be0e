//! A player's side of the conversation: lines in, steps out, and what is remembered between.
//!
//! - `session` is the public face, and `flow` decides what happens next.
//! - `interpret` reads one command; `openings` and `ties` deal with lines whose verb is not simply
//!   the first word.
//! - `running` yields a bound command's calls, with their needed steps.
//! - `question` and `answer` ask and resume.
//! - `spelling`, `complete` and `explain` all try things on the same parser.

mod answer;
mod chain;
mod complete;
mod explain;
mod flow;
mod interpret;
mod openings;
mod pronouns;
mod question;
mod running;
mod session;
mod spelling;
mod submit;
mod ties;

pub use complete::Completion;
pub use explain::{Explanation, Stages, Tried, Verdict};
pub use question::{Choice, Question, Wants};
pub use session::{Identifier, Session, Step};

pub(crate) use pronouns::Pronouns;
