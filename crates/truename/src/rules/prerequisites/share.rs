//! Lending an item the words that it shares with its neighbours.
//!
//! An item with no pattern of its own is read again with the opening words of an earlier item, the
//! closing words of a later one, or both. The new reading is kept only if it names the same sort of
//! thing as the lender does. A rank is lent further than other words, and may pass a comma.
//!
//! So in `Str or Dex 13`, `Str` becomes `Str 13`. In `Dodge or Dex 13`, `Dodge` stays as it is.

use super::item::{ItemReading, LineItem};
use super::line::Line;
use super::numeral::WrittenNumber;
use crate::rules::{KindId, Resolution};

/// The words of a rank, on offer to the items after them: `expert in Crafting and Society`.
#[derive(Clone)]
pub(super) struct RankOffer {
    pub opening: Vec<usize>,
    /// The kind of what the rank was first asked in.
    pub kind: Option<KindId>,
    /// Whether the next item is plainly in one list with it, and not merely after a comma.
    pub is_in_list: bool,
}

impl<'a> Line<'a> {
    /// What an item offers to those after it, if it asks for a rank.
    pub fn rank_offer(&self, reading: &ItemReading) -> Option<RankOffer> {
        if !reading.is_rank || reading.opening.is_empty() {
            return None;
        }
        let kind = self.kind_of(reading);
        Some(RankOffer { opening: reading.opening.clone(), kind, is_in_list: true })
    }

    /// Gives items the rank before them. The first that cannot take it ends the offer.
    pub fn share_rank(&self, items: &mut [LineItem<'a>], offer: &mut Option<RankOffer>) {
        for item in items {
            match offer.as_ref().and_then(|offer| self.with_rank(item, offer)) {
                Some(reading) => item.reading = reading,
                None => *offer = self.rank_offer(&item.reading),
            }
        }
    }

    /// How an item reads with a rank, if it is the sort of thing that has one.
    pub fn with_rank(&self, item: &LineItem, offer: &RankOffer) -> Option<ItemReading<'a>> {
        let own = &item.reading;
        if !own.opening.is_empty() || own.minimum.is_some() || own.score.is_some() {
            return None;
        }
        let reading = self.read(&[&offer.opening[..], &own.name, &own.closing].concat(), item);
        let takes_rank = match self.kind_of(&reading).or(self.kind_of(own)) {
            Some(kind) if Some(kind) == offer.kind || self.parser.has_ranks(kind) => true,
            // A feat or a class is a requirement by itself: `trained in Stealth and Dodge`.
            Some(kind) if self.parser.is_among(kind, &self.parser.kinds) => false,
            _ => offer.is_in_list,
        };
        if !takes_rank || !reading.is_rank {
            return None;
        }
        Some(ItemReading { is_shared: true, is_doubtful: own.is_doubtful, ..reading })
    }

    /// Gives bare items the first one's opening words and the last one's closing words.
    pub fn share(&self, items: &mut [LineItem<'a>]) {
        for at in 0..items.len() {
            let own = &items[at];
            if own.reading.minimum.is_some() {
                continue;
            }
            let mut opener = items[..at].iter().rfind(|item| !item.reading.opening.is_empty());
            if !own.reading.opening.is_empty() || opener.is_some_and(|item| item.reading.is_rank) {
                opener = None;
            }
            let mut closer = items[at + 1..].iter().find(|item| !item.reading.closing.is_empty());
            if !own.reading.closing.is_empty() {
                closer = None;
            }
            let offers = [(opener, closer), (opener, None), (None, closer)];
            if let Some(reading) = offers.iter().find_map(|&offer| self.shared(own, offer)) {
                items[at].reading = reading;
            }
        }
        self.share_level(items);
    }

    /// How an item reads with one neighbour's opening words and another's closing words, if they
    /// suit it.
    fn shared(
        &self,
        own: &LineItem,
        (opener, closer): (Option<&LineItem>, Option<&LineItem>),
    ) -> Option<ItemReading<'a>> {
        let lender = &opener.or(closer)?.reading;
        let opening = opener.map_or(&[][..], |item| &item.reading.opening);
        let closing = closer.map_or(&[][..], |item| &item.reading.closing);
        let words = [opening, &own.reading.name, &own.reading.closing, closing].concat();
        let mut reading = ItemReading { is_shared: true, ..self.read(&words, own) };
        reading.is_doubtful |= own.reading.is_doubtful || lender.is_doubtful;
        // The lender's sign is not among its words: `Str or Dex > 12`.
        if reading.minimum.is_some() && lender.minimum > reading.minimum {
            reading.minimum = lender.minimum;
        }
        let (own_kind, kind) = (self.kind_of(&own.reading), self.kind_of(&reading));
        // In `Dodge or rage class feature`, Dodge is the feat even if some class has a Dodge too.
        let stands_alone = self.is_feat(own)
            && (own_kind != kind || (opener.is_none() && reading.minimum.is_none()));
        if stands_alone || !self.is_like_lender(&reading, &own.reading, lender) {
            return None;
        }
        Some(reading)
    }

    /// Whether an item, read with the words that it was lent, is the same sort of thing as their
    /// lender.
    fn is_like_lender(
        &self,
        shared: &ItemReading,
        unshared: &ItemReading,
        lender: &ItemReading,
    ) -> bool {
        if shared.score.is_some() && lender.score.is_some() {
            return true;
        }
        match (self.kind_of(shared), self.kind_of(lender)) {
            (Some(kind), Some(other)) => kind == other && shared.target != lender.target,
            (Some(_), None) => lender.minimum.is_none(),
            // With no entry to go by, the words must at least fit a pattern in the same way.
            (None, _) => {
                self.kind_of(unshared).is_none()
                    && shared.name == unshared.name
                    && !shared.is_bare()
                    && (shared.minimum.is_none() || shared.name.len() == lender.name.len())
            }
        }
    }

    /// Whether an item is a name, with its capital, of the kind that is most often required.
    pub fn is_feat(&self, item: &LineItem) -> bool {
        let kind = self.kind_of(&item.reading);
        kind.is_some()
            && kind == self.parser.kinds.first().copied()
            && item.words.first().is_some_and(|&at| self.tokens[at].has_capital())
    }

    /// In `ability to cast 3rd-level arcane or divine spells`, which names no entry, the level and
    /// the noun belong to both options.
    fn share_level(&self, items: &mut [LineItem<'a>]) {
        let [first, others @ ..] = items else { return };
        let [number, level, _] = first.reading.name[..] else { return };
        if first.reading.target != Resolution::None
            || self.tokens.word_at(level) != "level"
            || WrittenNumber::at(self.tokens, number).is_none()
            || others.iter().any(|item| item.words.len() > 2)
        {
            return;
        }
        let Some(&[_, noun]) = others.last().map(|item| &item.words[..]) else { return };
        let opening = [&first.reading.opening[..], &[number, level]].concat();
        for item in others {
            let closing = if item.words.contains(&noun) { vec![] } else { vec![noun] };
            let text = ItemReading::text(item.words.clone());
            item.reading =
                ItemReading { opening: opening.clone(), closing, is_shared: true, ..text };
        }
        first.reading.closing = vec![noun];
        first.reading.is_shared = true;
    }
}
