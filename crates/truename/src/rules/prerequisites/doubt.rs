//! Options that may not be whole.
//!
//! In `sworn to Tide or Storm`, having Storm is not enough, though no pattern says what `sworn to`
//! means. Such an option is joined to the words before it, or else left for a person to judge.

use std::ops::Range;

use super::item::LineItem;
use super::line::Line;
use super::numeral::WrittenNumber;
use crate::names::english::ARTICLES;
use crate::rules::Resolution;

/// Words whose object may be a list.
const LINKING_WORDS: [&str; 12] =
    ["to", "from", "of", "with", "in", "as", "for", "by", "that", "among", "against", "than"];

impl Line<'_> {
    /// Whether the `or` between two items lies within one phrase:
    /// `ability to bind or banish ghosts`.
    pub fn is_one_phrase(&self, left: &LineItem, right: &LineItem) -> bool {
        let (&[.., before_last, last], Some(&first)) = (&left.words[..], right.words.first())
        else {
            return false;
        };
        let is_plain = |at: usize| !self.tokens[at].has_capital() && !self.tokens[at].run.italic;
        // An article or a number begins something new, as do words that begin both alike.
        let word = self.tokens.word_at(first);
        let begins_anew = ARTICLES.contains(&word)
            || WrittenNumber::at(self.tokens, first).is_some()
            || right.words.iter().any(|&at| LINKING_WORDS.contains(&self.tokens.word_at(at)));
        // `skilled with slings or short bows` lists whole things, where `to bind` is half of one.
        let link = self.tokens.word_at(before_last);
        let ends_whole = link != "to" && LINKING_WORDS.contains(&link);
        left.reading.is_bare()
            && right.reading.is_bare()
            && self.is_open_phrase(left)
            && right.words.len() > 1
            && is_plain(last)
            && is_plain(first)
            && !ends_whole
            && !begins_anew
    }

    /// Marks the items that may owe words to a neighbour, but took none.
    pub fn doubt_unshared(&self, items: &mut [LineItem]) {
        for at in 0..items.len() {
            let own = &items[at];
            let reading = &own.reading;
            if reading.is_shared || reading.minimum.is_some() || reading.target.found().is_none() {
                continue;
            }
            let is_tail =
                reading.is_bare() && items[..at].iter().any(|one| self.may_lend_opening(one, own));
            let is_head = reading.closing.is_empty()
                && items[at + 1..].iter().any(|one| self.may_lend_closing(one, own));
            items[at].reading.is_doubtful |= is_tail || is_head;
        }
    }

    /// Whether an item is words that no pattern explains, and that a list could follow.
    fn is_open_phrase(&self, item: &LineItem) -> bool {
        let is_unexplained = item.reading.target == Resolution::None || item.reading.has_rest;
        let mut inner = item.words.iter().skip(1).map(|&at| self.tokens.word_at(at));
        is_unexplained
            && item.reading.minimum.is_none()
            && inner.any(|word| LINKING_WORDS.contains(&word))
    }

    /// Whether an earlier item's first words may apply to this one too.
    fn may_lend_opening(&self, earlier: &LineItem, own: &LineItem) -> bool {
        if earlier.reading.target != Resolution::None && !earlier.reading.has_rest {
            return false;
        }
        let Range { start, end } = earlier.places;
        // `worships Tide or Storm`
        let ends_alike = (start + 1..end).any(|at| self.end_of_like_name(at, own) == Some(end));
        ends_alike || (self.is_open_phrase(earlier) && !self.is_feat(own))
    }

    /// Whether a later item's last words may apply to this one too.
    fn may_lend_closing(&self, later: &LineItem, own: &LineItem) -> bool {
        let reading = &later.reading;
        if reading.target != Resolution::None && !reading.has_rest {
            return false;
        }
        // `Climb or Swim 5 ranks`, in a book that has no Swim.
        if reading.minimum.is_some() && reading.closing.len() > 1 && !self.is_feat(own) {
            return true;
        }
        // `Climb or Swim as a class skill`
        let end = self.end_of_like_name(later.places.start, own);
        end.is_some_and(|end| later.words.last().is_some_and(|&last| end <= last))
    }

    /// The end of a name that begins at a token, if it is of the same kind as an item.
    pub fn end_of_like_name(&self, at: usize, like: &LineItem) -> Option<usize> {
        let end = self.parser.book.trie.end_of_name(self.tokens, at)?;
        if self.kind_of(&self.item(at..end).reading) != self.kind_of(&like.reading) {
            return None;
        }
        Some(end)
    }
}
