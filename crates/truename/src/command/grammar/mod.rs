//! How a command declares its sentence. These are plain data, which every later stage reads.
//!
//! A [`Sentence`] has up to two [`Slot`]s, and says which words may stand around them. A [`Rule`]
//! lends that sentence to another verb.
//!
//! ```text
//! insert   a slot for what is held, `in`, and a slot for a container   insert the key in the box
//! rule     drop _ in _  means  insert                                  drop the key into the box
//! ```

mod rule;
mod sentence;
mod slot;

pub use rule::{Rule, RuleError};
pub use sentence::Sentence;
pub use slot::Slot;

pub(crate) use rule::Shape;
pub(crate) use slot::Takes;

/// The key of the command that every exit calls.
pub const GO: &str = "go";

/// The key of the command that `parrot, drop the key` calls.
pub const ORDER: &str = "order";

/// The help category of the verbs that parse but that few games give an effect.
pub const MINOR: &str = "Other verbs";
