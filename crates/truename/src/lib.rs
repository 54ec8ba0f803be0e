//! truename turns words into the things they mean.
//!
//! Its [command engine](command) reads what players type in a MUD or an interactive fiction:
//! sentences, ordinals, abbreviations, plurals, pronouns and chains. The game keeps its own world
//! and lends it through one trait. This is a whole game that understands
//! `take all but the 2nd red key`:
//!
//! ```
#![doc = include_str!("../examples/embed.rs")]
//! ```
//!
//! Its [rulebook linker](rules) settles colliding names, parses prerequisites and finds mentions in
//! running text.

pub mod command;
pub mod names;
pub mod rules;

/// What truename's other crates need. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::command::internal::*;
    pub use crate::names::internal::*;
    pub use crate::rules::internal::*;
}
