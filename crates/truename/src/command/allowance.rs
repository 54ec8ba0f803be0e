//! The bound on how much work one parse may do.
//!
//! A sentence whose every word is a verb, a noun and an adjective has more readings than could ever
//! be tried, and a server has one thread for all its players. Work is counted and not timed, so the
//! same line always gives the same result.

use std::cell::Cell;

/// The work that one command may take. A sentence that a person would type needs some tens of
/// units.
pub(crate) const COMMAND_WORK: u32 = 12_000;

/// What is left to spend. A unit is one division of a sentence, one group of words read, or one
/// bound.
pub(crate) struct Allowance {
    left: Cell<u32>,
    total_spent: Cell<u32>,
}

impl Allowance {
    pub(crate) fn full() -> Self {
        Self { left: Cell::new(COMMAND_WORK), total_spent: Cell::new(0) }
    }

    /// Takes one unit. False when there is none left.
    pub(crate) fn spend(&self) -> bool {
        self.spend_many(1)
    }

    /// Takes the work of reading some prose, at about a unit a word. False when there is none left.
    pub(crate) fn spend_on(&self, text: &str) -> bool {
        const BYTES_A_UNIT: usize = 8;
        self.spend_many((text.len() / BYTES_A_UNIT).try_into().unwrap_or(u32::MAX))
    }

    pub(crate) fn spend_many(&self, units: u32) -> bool {
        self.total_spent.set(self.total_spent().saturating_add(units));
        self.set(self.left().saturating_sub(units));
        !self.is_spent()
    }

    pub(crate) fn left(&self) -> u32 {
        self.left.get()
    }

    /// All that has been spent, however often it was renewed.
    pub(crate) fn total_spent(&self) -> u32 {
        self.total_spent.get()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.left() == 0
    }

    /// Gives the next parse the whole of [`COMMAND_WORK`].
    pub(crate) fn renew(&self) {
        self.set(COMMAND_WORK);
    }

    pub(crate) fn set(&self, units: u32) {
        self.left.set(units);
    }
}
