//! Which of several things a singular noun means.
//!
//! Candidates are compared on one test after another, and there are no weights to add up. So the
//! first test on which a thing loses is the whole reason, and `explain` can give it.
//!
//! The words come first, then the verb, then the finer points of the words:
//!
//! ```text
//! take bell     a bell that is fixed, and a bell rope    the bell: it is what was said
//! wear orange   an orange, and an orange scarf           the scarf: a colour names it as well
//! ```

use std::cmp::Reverse;

use super::quality::Quality;
use crate::command::{Fate, Flags};

/// How well a candidate suits the words and the verb. Earlier fields count for more, and the
/// greater rank is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CandidateRank {
    /// How many words were cut short. This is first, or else nothing could name a pen beside a
    /// pencil.
    pub prefixes: Reverse<u8>,
    /// Its whole name was typed, in a slot for titles. Nothing else could name Calm Water beside
    /// Greater Calm Water.
    pub whole_title: bool,
    /// The last word is its noun. A colour, or a word before `one`, points at a thing as surely.
    /// This is above `fits`, since to refuse the right thing does less harm than to act on the
    /// wrong one.
    pub plainly_named: bool,
    /// The verb can apply to it, and it is not the command's other object.
    pub fits: bool,
    /// The last word is its noun. This parts an orange from an orange scarf, if the verb does not.
    pub head: bool,
    /// It is what `this key` points at.
    pub pointed_at: bool,
    /// No word came from a kind. A strange weapon has no other noun, but an axe has.
    pub by_name: bool,
    /// No word was a state. A name is always shown, but a state may not be.
    pub not_by_state: bool,
    /// The words are in the name's order, which parts a big blue ball from a blue big one.
    pub in_order: bool,
    /// A bit for each of the slot's preferences that it passes, the first the highest. This is
    /// below everything that the player said, since it is only a guess at what they want.
    pub preferred: u32,
    /// Every word that its name shows was typed. This is below the preferences, so that `take key`
    /// does not choose the plain key in hand over the brass key on the floor.
    pub whole_name: bool,
}

/// One candidate: a thing in scope that the words could mean.
#[derive(Clone, Copy, Debug)]
pub(super) struct RankedThing<Id> {
    pub thing: Id,
    pub quality: Quality,
    pub facts: Flags,
    /// Which part of the scope it is in.
    pub part: usize,
    pub rank: CandidateRank,
}

impl<Id> RankedThing<Id> {
    /// How well the words alone fit. Plurals and ordinals cover only the things that fit best, and
    /// ignore the rest of the rank, so that `2nd door` is the same door whichever of them is open.
    pub(super) fn word_fit(&self) -> (Reverse<u8>, bool) {
        (self.rank.prefixes, self.rank.head)
    }

    /// Why it lost to those that were `chosen`, for `explain`.
    pub(super) fn why_not(&self, chosen: &[Self]) -> Fate {
        let own = self.rank;
        let Some(winner) = chosen.first() else {
            return if own.fits { Fate::Passed } else { Fate::Unfit };
        };
        let best = winner.rank;
        if own.prefixes < best.prefixes {
            Fate::Prefix
        } else if !own.whole_title && best.whole_title {
            Fate::PartOfName
        } else if !own.plainly_named && best.plainly_named {
            Fate::Modifier
        } else if !own.fits {
            Fate::Unfit
        } else if !own.head && best.head {
            Fate::Modifier
        } else if self.part > winner.part && (chosen.len() > 1 || own >= best) {
            Fate::LaterPart
        } else if (own.by_name, own.not_by_state) < (best.by_name, best.not_by_state) {
            Fate::Indirectly
        } else if !own.in_order && best.in_order {
            Fate::Order
        } else if own.preferred < best.preferred {
            Fate::NotPreferred
        } else if !own.whole_name && best.whole_name {
            Fate::PartOfName
        } else {
            Fate::Passed
        }
    }
}

/// In listing order.
pub(super) type Candidates<Id> = smallvec::SmallVec<[RankedThing<Id>; 4]>;

/// Keeps the candidates with the greatest merit.
pub(super) fn keep_best<Id, K: Ord>(
    candidates: &mut Candidates<Id>,
    merit: impl Fn(&RankedThing<Id>) -> K,
) {
    if candidates.len() > 1
        && let Some(best) = candidates.iter().map(&merit).max()
    {
        candidates.retain(|candidate| merit(candidate) == best);
    }
}

/// Keeps those that a plural or an ordinal covers: the best by the words alone, in the first part
/// of the scope that has any. So `take coins` is not about the coins in hand, unless there are no
/// others.
pub(super) fn keep_countable<Id>(candidates: &mut Candidates<Id>) {
    keep_best(candidates, |candidate| (candidate.word_fit(), Reverse(candidate.part)));
}
