//! A sighting: some words that match a name, and the facts about where they stand.

use std::ops::Range;

use crate::rules::KindId;
use crate::rules::trie::TermId;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Facts: u32 {
        /// It has several words.
        const PHRASE = 1;
        const ITALIC = 1 << 1;
        /// It begins with a capital, for whatever reason.
        const CAPITAL = 1 << 2;
        /// It has capitals that its place in the sentence does not account for.
        const CAPITALISED = 1 << 3;
        const ALL_CAPITALS = 1 << 4;
        const BEGINS_SENTENCE = 1 << 5;
        /// A neighbour's capital makes it part of some longer term: `Bright Light`.
        const IN_LONGER_TITLE = 1 << 6;
        /// It is only part of a hyphenated word.
        const IN_COMPOUND = 1 << 7;
        const BEGINS_ITEM = 1 << 8;
        const ENDS_ITEM = 1 << 9;
        const FOLLOWS_CAPITAL_OR_NUMBER = 1 << 10;
        /// It is all that its passage holds, as in a table cell.
        const ALONE = 1 << 11;
        const BEGINS_ITALIC_ITEM = 1 << 12;
        const ENDS_ITALIC_ITEM = 1 << 13;
        /// Its italics are those of a run-in heading: *Hit:* or *Poison.*
        const ITALIC_HEADING = 1 << 14;
        /// The italics that it stands in are short enough for one name.
        const SHORT_ITALICS = 1 << 15;
        const ITALICS_HOLD_NUMBER = 1 << 16;
        /// Some of it is in a link already.
        const LINKED = 1 << 17;
        /// The conventions say that it is never linked here.
        const FORBIDDEN = 1 << 18;
        /// The reader is sent to it: `see Movement`, `the Weather table`.
        const POINTED_AT = 1 << 19;
        /// It stands where the name of a state would: `is prone`, `a prone creature`.
        const AS_STATE = 1 << 20;
        /// A plain word follows, which it may only be describing: `Light weapon`.
        const BEFORE_NOUN = 1 << 21;
        /// The name of a kind that follows it is in the singular.
        const KIND_IS_SINGULAR = 1 << 22;
    }
}

#[derive(Clone, Debug)]
pub(super) struct Sighting {
    /// Its bytes, in a passage of under 4 GiB.
    pub bytes: Range<u32>,
    /// Its places among its passage's tokens.
    pub tokens: Range<u32>,
    pub term: TermId,
    pub facts: Facts,
    /// The place of its field in the survey.
    pub field: u32,
    /// The token at which the next item would begin, if it is an item of a list.
    pub next_item: Option<u32>,
    /// The kind whose name follows it.
    pub kind_after: Option<KindId>,
    /// The kind whose name comes just before it.
    pub kind_before: Option<KindId>,
    /// The kind one of whose cues stands beside it.
    pub cued: Option<KindId>,
}

impl Sighting {
    pub fn span(&self) -> Range<usize> {
        self.bytes.start as usize..self.bytes.end as usize
    }

    /// Whether all of these facts hold.
    #[inline]
    pub fn is(&self, facts: Facts) -> bool {
        self.facts.contains(facts)
    }

    /// Whether it is in italics or has capitals.
    pub fn stands_out(&self) -> bool {
        self.facts.intersects(Facts::ITALIC | Facts::CAPITALISED)
    }

    /// Whether it is one item of those that may follow a label.
    pub fn is_item(&self) -> bool {
        let starts = Facts::BEGINS_ITEM | Facts::PHRASE | Facts::FOLLOWS_CAPITAL_OR_NUMBER;
        self.is(Facts::ENDS_ITEM) && self.facts.intersects(starts)
    }

    pub fn is_styled_like(&self, other: &Self) -> bool {
        self.is(Facts::ITALIC) == other.is(Facts::ITALIC)
            && (self.is(Facts::CAPITAL) == other.is(Facts::CAPITAL)
                || self.is(Facts::CAPITAL | Facts::BEGINS_SENTENCE))
    }
}

/// The longest sighting at each place, of those that no earlier one reaches over.
pub(super) fn longest<'a>(
    sightings: impl Iterator<Item = &'a Sighting>,
) -> impl Iterator<Item = &'a Sighting> {
    let mut last: Option<&Sighting> = None;
    sightings.filter(move |&sighting| {
        let is_covered = last.is_some_and(|last| {
            last.field == sighting.field && last.tokens.end > sighting.tokens.start
        });
        if !is_covered {
            last = Some(sighting);
        }
        !is_covered
    })
}
