//! A player's side of the conversation: lines in, steps out, and what is remembered between.
//!
//! `session` is the public face, and `flow` decides what each of its steps is:
//!
//! 1. A new line is checked against the limits in `chain`. `line_start` then decides whether it is
//!    a command, an `answer`, a `yes`, or one of the `corrections`. Each of those comes down to a
//!    line.
//! 2. The first command of that is read, and repaired if need be. `misgivings` holds back one that
//!    its own line takes back. The rest of the line waits, unread.
//! 3. `running` yields the command's calls, with their needed steps.
//! 4. Unless they were all refused, the next command is read, in the world as it now is.
//!
//! ```text
//! take hammer. north    Question: the claw hammer or the sledge hammer?
//! claw                  Call: take(claw hammer)
//!                       Call: go(north)
//! ```
//!
//! `conversation` is what outlasts a line. `submit` starts at step 3, with objects that the host
//! has chosen. `complete` and `explain` try things on the same parser.

mod answer;
mod chain;
mod choices;
mod complete;
mod conversation;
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
