//! Commands, the sets that hold them, and merging sets into the commands in force.
//!
//! 1. The host gathers a [`Stack`]: the actor's sets, then those lent by things and exits.
//! 2. The sets are sorted by priority; of equals, the one gathered later is on top.
//! 3. `no_objs` and `no_exits` drop whole sets, and locks drop single commands.
//! 4. From the bottom up, each set meets what is left of each set beneath it.
//!
//! With `dizzy {inventory}` over `dark {inventory, look}` over the stock verbs, the result has
//! dizzy `inventory`, which covers dark `inventory`, which covers the stock one. No set is ever
//! changed, so removing one leaves exactly what the others would have given.

mod command;
mod commands;
mod forms;
mod identify;
mod index;
mod merge;
mod set;
mod stack;
mod usage;

pub use command::{Command, Follow, STAFF_LOCK, SystemCommand};
pub use commands::{Commands, InForce, SetReport};
pub use identify::{Identified, Identifier};
pub use set::{CommandSet, Merge};
pub use stack::{Holder, Merger, Stack, When};

pub(crate) use command::Builtin;
pub(crate) use forms::Form;
pub(crate) use merge::Merged;
