//! Making a tree of some options, each of which may be several items joined by `and`.
//!
//! 1. The pieces are cut at `or` into options, and those at `and` into items.
//! 2. The items [share](super::share) their words.
//! 3. Some items turn out to be needed with every option, and are moved out of the choice.
//!
//! `Level 8 and Wizard or Fighter` is first cut into the options `Level 8 and Wizard` and
//! `Fighter`. Step 3 moves the level out, which gives `all of [Level 8; one of [Wizard; Fighter]]`.

use super::Tree;
use super::item::LineItem;
use super::line::{Line, Places};
use super::share::RankOffer;
use crate::rules::Resolution;

impl<'a> Line<'a> {
    /// So many of the alternatives in some pieces. `offer` is the rank that comes before them, and
    /// then the one that they leave.
    pub fn choice(
        &self,
        count: usize,
        pieces: &[Places],
        offer: &mut Option<RankOffer>,
    ) -> Option<Tree> {
        let groups = self.options(pieces);
        // How many items each option has.
        let mut sizes: Vec<usize> = groups.iter().map(Vec::len).collect();
        let mut items: Vec<LineItem> = groups.into_iter().flatten().collect();
        self.share_rank(&mut items, offer);
        if items.len() > 1 {
            self.share(&mut items);
            self.doubt_unshared(&mut items);
        }
        apply_negation(&mut items, &mut sizes);
        end_options_with_rank(&items, &mut sizes);
        // The comma in `Level 8 and Wizard, or Fighter` shows where the options part.
        let mut before = 0;
        if count == 1 && pieces.len() != 2 {
            before = set_numbers_apart(&items, &mut sizes);
        }
        let mut leaves = items.into_iter().map(|item| Tree::Leaf(Box::new(self.leaf(item))));
        let before: Vec<Tree> = leaves.by_ref().take(before).collect();
        let options =
            sizes.iter().filter_map(|&size| Tree::all(leaves.by_ref().take(size).collect()));
        let choice = Tree::any(count, options.collect());
        if before.is_empty() && leaves.len() == 0 {
            return choice;
        }
        Tree::all(before.into_iter().chain(choice).chain(leaves).collect())
    }

    /// The items of each option. An `or` within one phrase parts nothing.
    fn options(&self, pieces: &[Places]) -> Vec<Vec<LineItem<'a>>> {
        let mut groups: Vec<Vec<LineItem>> = Vec::new();
        for option in pieces.iter().flat_map(|piece| self.split(piece.clone(), "or")) {
            let group = self.conjuncts(option);
            if pieces.len() == 1
                && let Some(left) = groups.last_mut().and_then(|group| group.last_mut())
                && let [right] = &group[..]
                && self.is_one_phrase(left, right)
            {
                *left = self.item(left.places.start..right.places.end);
            } else if !group.is_empty() {
                groups.push(group);
            }
        }
        groups
    }

    /// The items that `and` joins. Where it joins mere words, they stay one item.
    fn conjuncts(&self, option: Places) -> Vec<LineItem<'a>> {
        let mut items: Vec<LineItem> = Vec::new();
        let mut pieces: Vec<Places> = Vec::new();
        for piece in self.split(option, "and") {
            let item = self.item(piece.clone());
            let is_whole = |item: &LineItem| {
                item.reading.target != Resolution::None || item.reading.minimum.is_some()
            };
            let is_apart = self.tokens[piece.start].has_capital()
                || item.reading.minimum.is_some()
                || items.last().is_some_and(is_whole);
            match pieces.last_mut() {
                Some(last) if !is_apart => last.end = piece.end,
                _ => pieces.push(piece),
            }
            items.push(item);
        }
        if pieces.len() == items.len() {
            items
        } else {
            pieces.into_iter().map(|piece| self.item(piece)).collect()
        }
    }
}

/// `no A or B` forbids both, and so is one option. Where B cannot take the `no`, it is unclear what
/// is meant.
fn apply_negation(items: &mut [LineItem], sizes: &mut Vec<usize>) {
    let may_share = |item: &LineItem| item.reading.is_shared || item.reading.is_bare();
    if sizes.len() < 2 || !items[0].reading.negated || !items[1..].iter().all(may_share) {
        return;
    }
    if items.iter().all(|item| item.reading.negated) {
        *sizes = vec![items.len()];
    } else {
        for item in items {
            item.reading.is_doubtful = true;
        }
    }
}

/// In `trained in A or B and Dodge`, the rank binds A and B, so Dodge is needed with either. Ends
/// the last option where its shared rank does.
fn end_options_with_rank(items: &[LineItem], sizes: &mut [usize]) {
    if let [_, .., last] = sizes
        && let [head, tail @ ..] = &items[items.len() - *last..]
        && head.reading.is_rank
        && head.reading.is_shared
    {
        *last = 1 + tail.iter().take_while(|item| item.reading.is_shared).count();
    }
}

/// In `Level 8 and Wizard or Fighter`, and in `Wizard or Fighter and Level 8`, the level is needed
/// with either class. Takes such numbers out of the options' sizes, and says how many come first.
fn set_numbers_apart(items: &[LineItem], sizes: &mut [usize]) -> usize {
    let [first, .., last] = *sizes else { return 0 };
    let (before, after) = (first - 1, last - 1);
    let has_number = |item: &LineItem| item.reading.minimum.is_some();
    let (leading, rest) = items.split_at(before);
    let (options, trailing) = rest.split_at(sizes.len());
    // With `and` on both sides, as in `A and B or C and D`, the options are pairs.
    let is_one_sided = (before == 0) != (after == 0) && trailing.len() == after;
    if !is_one_sided
        || !leading.iter().chain(trailing).any(has_number)
        || options.iter().any(|option| has_number(option) != has_number(&options[0]))
    {
        return 0;
    }
    sizes.fill(1);
    before
}
