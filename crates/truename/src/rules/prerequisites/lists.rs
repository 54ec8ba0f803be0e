//! Finding where a list of options begins, when commas part other requirements too.

use super::item::Item;
use super::share::RankOffer;
use super::split::{Line, Places};

impl Line<'_> {
    /// Where `A, B, or C` begins among other requirements. Only the items' likeness shows it.
    pub fn start_of_list(&self, pieces: &[Places]) -> usize {
        let items: Vec<Item> = pieces.iter().map(|piece| self.item(piece.clone())).collect();
        let are_alike = |one: &Item, other: &Item| {
            let is_lower = |item: &Item| !self.tokens[item.places.start].has_capital();
            match (self.kind_of(&one.reading), self.kind_of(&other.reading)) {
                _ if one.reading.minimum.is_some() != other.reading.minimum.is_some() => false,
                (Some(one), Some(other)) => one == other,
                _ => is_lower(one) && is_lower(other),
            }
        };
        let last = items.len() - 1;
        let mut start = last - 1;
        while start > 0 {
            let (item, next) = (&items[start - 1], &items[start]);
            let opens =
                |item: &Item| !item.reading.opening.is_empty() && item.reading.minimum.is_none();
            if opens(next) && items[last].reading.opening.is_empty() {
                break;
            }
            // A comma before `or` suggests three items, unless the last two are plainly a pair.
            let is_third = start + 1 == last
                && (item.reading.minimum.is_some() == next.reading.minimum.is_some()
                    || !are_alike(next, &items[last]) && next.reading.minimum.is_none())
                && !next.places.clone().any(|at| self.is_at(at, "and"));
            if !(is_third || are_alike(item, next) || (opens(item) && next.reading.is_bare())) {
                break;
            }
            start -= 1;
        }
        start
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
