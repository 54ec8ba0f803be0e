//! Prerequisites: from a line to a tree, and from trees to a verdict or a graph.
//!
//! 1. [`line`](mod@line) finds the separators that may cut the line, and [`split`] cuts it at the loosest.
//! 2. [`choice`] cuts each piece at its `or`s and `and`s, into *items*.
//! 3. [`item`] fits each item to a pattern, and resolves its name.
//! 4. [`share`] lends an item the words that it shares with its neighbours.
//! 5. [`leaf`] makes each item a leaf of the tree.
//!
//! ```text
//! Dodge, Str or Dex 13    all of [Dodge; one of [Str 13; Dex 13]]
//! ```
//!
//! One rule settles every doubt: a line must never be falsely met. So words that cannot be read
//! stay in the tree as text, and whatever hangs on them is left for a person to judge.

mod check;
mod choice;
mod doubt;
mod forbidden;
mod graph;
mod item;
mod leaf;
mod line;
mod lists;
mod numeral;
mod parser;
mod pattern;
mod ranks;
mod scores;
mod share;
mod spelled;
mod split;
mod target;
mod tree;

pub use check::{Character, Verdict};
pub use graph::Graph;
pub use parser::{PrerequisiteForms, PrerequisiteParser, TooBig};
pub use pattern::{Pattern, PatternError};
pub use ranks::Ranks;
pub use scores::Scores;
pub use tree::{Leaf, Tree};
