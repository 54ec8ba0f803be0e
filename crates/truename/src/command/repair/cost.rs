//! What a repair costs. A cost has two parts, which answer two questions.
//!
//! **Doubt** says whether to act. An edit is doubtful if the player may have meant the words as
//! they stood: `lamb` is English, though there is only a lamp here. No saving of effort makes up
//! for a doubt, since a wrong offer costs the player a line and a wrong act may cost them the game.
//!
//! **Effort** says which of several repairs is the likeliest. Only its order matters, and the unit
//! is half a slip, so that there is room both below one slip and between one and two.
//!
//! | Effort | Edit | Example |
//! | --- | --- | --- |
//! | 1 | Every word is accounted for, by a word list or by what the game has said | `tooth brush` |
//! | 2 | One word is changed | `swrod`, `flashlight` |
//! | 3 | The same, where that is less likely | `blk`, `give me` for `take` |
//! | 4 | Two slips in a word, or a phrase is cut off the end | `… by the sink` |
//! | 5 | A real word is taken for a slip, or one command for two | `lamb` |
//! | 6 | A phrase or a clause is cut from elsewhere | `put the knife with the nick on…` |
//!
//! So `tkae teh lamp` costs 4 and no doubt, and runs. `take lamb` costs 5 and one doubt, and is
//! offered.

use std::ops::Add;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cost {
    /// How many of the edits a player might dispute.
    pub doubts: usize,
    /// How far the edits stray from what was typed.
    pub effort: usize,
}

impl Cost {
    /// Saying the same thing in the parser's words.
    pub(super) const REWORDING: Self = Self::sure(1);

    /// A rewording that the player may not have meant.
    pub(super) const GUESS: Self = Self::doubtful(1);

    /// Changing one word, by one slip or for another that means the same.
    pub(super) const ONE_WORD: Self = Self::sure(2);

    pub(super) const fn sure(effort: usize) -> Self {
        Self { doubts: 0, effort }
    }

    pub(super) const fn doubtful(effort: usize) -> Self {
        Self { doubts: 1, effort }
    }

    /// The same, with one more doubt if there is cause.
    pub(super) fn doubtful_if(self, is_doubtful: bool) -> Self {
        Self { doubts: self.doubts + usize::from(is_doubtful), ..self }
    }

    pub(super) fn is_sure(self) -> bool {
        self.doubts == 0
    }

    /// Whether `other` has no doubt, and this strays no farther from what was typed.
    pub(super) fn is_as_near_as_sure(self, other: Self) -> bool {
        other.is_sure() && self.effort <= other.effort
    }

    /// The lesser is the cheaper. Once a repair can only be offered, a further doubt is just a
    /// little more effort: two small cuts may well be better than one large.
    pub(super) fn order(self) -> (bool, usize) {
        (!self.is_sure(), self.effort + self.doubts)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { doubts: self.doubts + other.doubts, effort: self.effort + other.effort }
    }
}
