//! Lending an item the words that it shares with its neighbours: `Str or Dex 13`.

use super::item::{Item, Reading};
use super::numeral::Numeral;
use super::split::Line;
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
    pub fn rank_offer(&self, reading: &Reading) -> Option<RankOffer> {
        if !reading.is_rank || reading.opening.is_empty() {
            return None;
        }
        let kind = self.kind_of(reading);
        Some(RankOffer { opening: reading.opening.clone(), kind, is_in_list: true })
    }

    /// Gives items the rank before them. The first that cannot take it ends the offer.
    pub fn share_rank(&self, items: &mut [Item<'a>], offer: &mut Option<RankOffer>) {
        for item in items {
            match offer.as_ref().and_then(|offer| self.with_rank(item, offer)) {
                Some(reading) => item.reading = reading,
                None => *offer = self.rank_offer(&item.reading),
            }
        }
    }

    /// How an item reads with a rank, if it is the sort of thing that has one.
    pub fn with_rank(&self, item: &Item, offer: &RankOffer) -> Option<Reading<'a>> {
        let own = &item.reading;
        if !own.opening.is_empty() || own.minimum.is_some() || own.score.is_some() {
            return None;
        }
        let reading = self.read(&[&offer.opening[..], &own.name, &own.closing].concat(), item);
        let fits = match self.kind_of(&reading).or(self.kind_of(own)) {
            Some(kind) if Some(kind) == offer.kind || self.parser.has_ranks(kind) => true,
            // A feat or a class is a requirement by itself: `trained in Stealth and Dodge`.
            Some(kind) if self.parser.is_among(kind, &self.parser.kinds) => false,
            _ => offer.is_in_list,
        };
        if !fits || !reading.is_rank {
            return None;
        }
        Some(Reading { is_shared: true, is_doubtful: own.is_doubtful, ..reading })
    }

    /// Gives bare items the first one's opening words and the last one's closing words.
    pub fn share(&self, items: &mut [Item<'a>]) {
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

    fn shared(
        &self,
        own: &Item,
        (opener, closer): (Option<&Item>, Option<&Item>),
    ) -> Option<Reading<'a>> {
        let giver = &opener.or(closer)?.reading;
        let opening = opener.map_or(&[][..], |item| &item.reading.opening);
        let closing = closer.map_or(&[][..], |item| &item.reading.closing);
        let words = [opening, &own.reading.name, &own.reading.closing, closing].concat();
        let mut reading = Reading { is_shared: true, ..self.read(&words, own) };
        reading.is_doubtful |= own.reading.is_doubtful || giver.is_doubtful;
        // The giver's sign is not among its words: `Str or Dex > 12`.
        if reading.minimum.is_some() && giver.minimum > reading.minimum {
            reading.minimum = giver.minimum;
        }
        let (own_kind, kind) = (self.kind_of(&own.reading), self.kind_of(&reading));
        // In `Dodge or rage class feature`, Dodge is the feat even if some class has a Dodge too.
        let stands_alone = self.is_feat(own)
            && (own_kind != kind || (opener.is_none() && reading.minimum.is_none()));
        let fits = match (kind, self.kind_of(giver)) {
            _ if reading.score.is_some() && giver.score.is_some() => true,
            (Some(_), Some(_)) => kind == self.kind_of(giver) && reading.target != giver.target,
            (Some(_), None) => giver.minimum.is_none(),
            (None, _) => {
                own_kind.is_none()
                    && reading.name == own.reading.name
                    && !reading.is_bare()
                    && (reading.minimum.is_none() || reading.name.len() == giver.name.len())
            }
        };
        (fits && !stands_alone).then_some(reading)
    }

    /// Whether an item is a name, with its capital, of the kind that is most often required.
    pub fn is_feat(&self, item: &Item) -> bool {
        let kind = self.kind_of(&item.reading);
        kind.is_some()
            && kind == self.parser.kinds.first().copied()
            && item.words.first().is_some_and(|&at| self.tokens[at].has_capital())
    }

    /// In `ability to cast 3rd-level arcane or divine spells`, which names no entry, the level and
    /// the noun belong to both options.
    fn share_level(&self, items: &mut [Item<'a>]) {
        let [first, others @ ..] = items else { return };
        let [number, level, _] = first.reading.name[..] else { return };
        if first.reading.target != Resolution::None
            || self.tokens.word_at(level) != "level"
            || Numeral::at(self.tokens, number).is_none()
            || others.iter().any(|item| item.words.len() > 2)
        {
            return;
        }
        let Some(&[_, noun]) = others.last().map(|item| &item.words[..]) else { return };
        let opening = [&first.reading.opening[..], &[number, level]].concat();
        for item in others {
            let closing = if item.words.contains(&noun) { vec![] } else { vec![noun] };
            let text = Reading::text(item.words.clone());
            item.reading = Reading { opening: opening.clone(), closing, is_shared: true, ..text };
        }
        first.reading.closing = vec![noun];
        first.reading.is_shared = true;
    }
}
