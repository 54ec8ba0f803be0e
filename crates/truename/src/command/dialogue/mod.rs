//! A player's side of the conversation: lines in, steps out, and what is remembered between.
//!
//! - `session` is the public face, and `flow` decides what happens next.
//! - `opening` decides whether a new line is a command, or a reply to what was last said.
//! - `running` yields a bound command's calls, with their needed steps.
//! - `answer` resumes a command once its question is answered.
//! - `corrections` puts other words in the last command, and `misgivings` holds back one that its
//!   own line takes back.
//! - `complete` and `explain` try things on the same parser.

mod answer;
mod chain;
mod complete;
mod corrections;
mod explain;
mod flow;
mod line_start;
mod misgivings;
mod running;
mod session;
mod submit;

pub use complete::Completion;
pub use explain::Explanation;
pub use session::{Session, Step};
