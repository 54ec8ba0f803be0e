//! How a command declares its sentence. These are plain data, which every later stage reads.

mod rule;
mod sentence;

pub use rule::{Rule, RuleError};
pub use sentence::{Sentence, Slot};

pub(crate) use rule::Shape;
pub(crate) use sentence::Takes;

/// The key of the command that every exit calls.
pub const GO: &str = "go";

/// The key of the command that `parrot, drop the key` calls.
pub const ORDER: &str = "order";

/// The help category of the verbs that parse but that few games give an effect.
pub const MINOR: &str = "Other verbs";
