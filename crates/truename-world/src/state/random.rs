//! The world's random numbers.

use super::State;
use super::journal::Change;

impl State {
    /// The next number from the world's generator, below `bound`. The generator is part of the
    /// state, so `undo` and `restore` bring back the same luck.
    pub fn random_below(&mut self, bound: u64) -> u64 {
        // SplitMix64, written out so that no upgrade of a library changes a transcript.
        let next = self.random.unwrap_or(self.seed).wrapping_add(0x9e37_79b9_7f4a_7c15);
        self.journal.push(Change::Random { was: self.random.replace(next) });
        let mixed = (next ^ (next >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        // The high half of the product is below the bound.
        ((u128::from(mixed ^ (mixed >> 31)) * u128::from(bound)) >> 64) as u64
    }
}
