//! Finding where a list of options begins, when commas part other requirements too.
//!
//! The list is followed back from its `or` for as long as its items are alike: of one kind, and all
//! with a number or all without. In `Str 13, Dodge, Run, or Cleave` it begins at `Dodge`.

use super::item::LineItem;
use super::line::{Line, Places};
use super::share::RankOffer;

impl Line<'_> {
    /// Where `A, B, or C` begins among other requirements. Only the items' likeness shows it.
    pub fn start_of_list(&self, pieces: &[Places]) -> usize {
        let items: Vec<LineItem> = pieces.iter().map(|piece| self.item(piece.clone())).collect();
        let last = &items[items.len() - 1];
        let mut start = items.len() - 2;
        while start > 0 {
            let (earlier, first) = (&items[start - 1], &items[start]);
            if opens_list(first) && last.reading.opening.is_empty() {
                break;
            }
            let is_in_list = (start + 2 == items.len() && self.may_be_third(earlier, first, last))
                || self.are_alike(earlier, first)
                || (opens_list(earlier) && first.reading.is_bare());
            if !is_in_list {
                break;
            }
            start -= 1;
        }
        start
    }

    fn are_alike(&self, one: &LineItem, other: &LineItem) -> bool {
        if has_number(one) != has_number(other) {
            return false;
        }
        let is_lower = |item: &LineItem| !self.tokens[item.places.start].has_capital();
        match (self.kind_of(&one.reading), self.kind_of(&other.reading)) {
            (Some(one), Some(other)) => one == other,
            _ => is_lower(one) && is_lower(other),
        }
    }

    /// A comma before `or` suggests three items, unless the last two are plainly a pair.
    fn may_be_third(&self, item: &LineItem, middle: &LineItem, last: &LineItem) -> bool {
        if self.has(&middle.places, "and") {
            return false;
        }
        has_number(item) == has_number(middle)
            || (!has_number(middle) && !self.are_alike(middle, last))
    }

    /// Where `expert in A, B, or C` begins, if the pieces end in such a list. With no comma before
    /// its `or`, the list must be of what has ranks: `expert in A, B or C` may be two requirements.
    pub fn start_of_ranked_list(&self, pieces: &[Places], has_last_comma: bool) -> Option<usize> {
        let is_rank = |piece: &Places| self.rank_end(piece.start).is_some();
        let start = pieces.iter().rposition(is_rank)?;
        let offer = self.rank_offer(&self.item(pieces[start].clone()).reading)?;
        let mut is_plainly_list = has_last_comma;
        for option in pieces[start + 1..].iter().flat_map(|piece| self.split(piece.clone(), "or")) {
            let name = self.split(option, "and").into_iter().next()?;
            let is_in_list = has_last_comma || self.tokens[name.start].has_capital();
            let offer = RankOffer { is_in_list, ..offer.clone() };
            let reading = self.with_rank(&self.item(name), &offer)?;
            is_plainly_list |=
                self.kind_of(&reading).is_some_and(|kind| self.parser.has_ranks(kind));
        }
        if is_plainly_list && start + 1 < pieces.len() { Some(start) } else { None }
    }

    /// The place after the rank that begins at a token.
    pub fn rank_end(&self, at: usize) -> Option<usize> {
        let words = [0, 1, 2].map(|step| self.tokens.word_at(at + step));
        self.parser.ranks.leading(&words).map(|(_, length)| at + length)
    }
}

fn has_number(item: &LineItem) -> bool {
    item.reading.minimum.is_some()
}

/// Whether an item has first words that a list could share: `ability to cast A, B, or C`.
fn opens_list(item: &LineItem) -> bool {
    !item.reading.opening.is_empty() && !has_number(item)
}
