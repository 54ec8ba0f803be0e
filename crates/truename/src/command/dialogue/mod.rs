//! A player's side of the conversation: lines in, steps out, and what is remembered between.
//!
//! - `session` is the public face, and `flow` decides what happens next.
//! - `running` yields a bound command's calls, with their needed steps.
//! - `answer` resumes a command once its question is answered.
//! - `spelling`, `complete` and `explain` all try things on the same parser.

mod answer;
mod chain;
mod complete;
mod explain;
mod flow;
mod running;
mod session;
mod spelling;
mod submit;

pub use complete::Completion;
pub use explain::Explanation;
pub use session::{Session, Step};
