//! Reading one requirement: which pattern its words fit, and what they name.
//!
//! 1. All its words are tried as one name, with and without any article.
//! 2. Each pattern that fits is tried, longest name first. The first name to mean anything wins.
//! 3. Otherwise the first fit that needs no entry wins, and otherwise the item is only text.
//!
//! `Climb 5 ranks` is no name, but it fits `NAME N ranks` and *Climb* is a skill.
//! `caster level 5th` names no entry under any pattern, so by step 3 it is a number called
//! `caster level`.

use std::ops::Range;

use smallvec::SmallVec;

use super::line::Line;
use super::numeral::{Notation, WrittenNumber, fraction_sign};
use super::pattern::{Fit, ItemWords};
use crate::names::english::{ARTICLES, is_comparative};
use crate::rules::tokens::Class;
use crate::rules::{KindId, Resolution};

/// A number's name, when it is no entry's, has at most so many words: `caster level`.
const LONGEST_MEASURE: usize = 3;

/// Words which show that the number after them is no plain minimum: `at most 3`, `up to 3`.
const LIMITING_WORDS: [&str; 10] =
    ["most", "than", "to", "under", "over", "maximum", "max", "exactly", "no", "not"];

/// What may follow `or` at the end of a minimum, and adds nothing to it.
const UPWARD_WORDS: [&str; 5] = ["higher", "more", "greater", "better", "above"];

/// What some words require. Its words are places among the line's tokens.
#[derive(Clone, Default)]
pub(super) struct ItemReading<'a> {
    /// The words of its pattern that come before the name.
    pub opening: Vec<usize>,
    pub name: Vec<usize>,
    /// Those that come after it.
    pub closing: Vec<usize>,
    pub target: Resolution,
    pub minimum: Option<f64>,
    pub notation: Option<Notation>,
    pub is_rank: bool,
    /// The full name of the score that it names.
    pub score: Option<&'a str>,
    pub negated: bool,
    /// Its pattern ends in `...`.
    pub has_rest: bool,
    /// It may ask for more than it seems to, so only a person can say that it is met.
    pub is_doubtful: bool,
    /// The brackets are part of the name or a hint, and so no choice.
    pub used_brackets: bool,
    /// Some of its words are a neighbour's.
    pub is_shared: bool,
}

impl ItemReading<'_> {
    /// Words that mean nothing to us.
    pub fn text(words: Vec<usize>) -> Self {
        Self { name: words, ..Self::default() }
    }

    pub fn is_bare(&self) -> bool {
        self.opening.is_empty() && self.closing.is_empty()
    }
}

/// The tokens of one requirement.
#[derive(Clone)]
pub(super) struct LineItem<'a> {
    pub places: Range<usize>,
    /// Those that are outside brackets, and are no punctuation.
    pub words: Vec<usize>,
    /// What its first brackets hold.
    pub brackets: Option<Range<usize>>,
    pub reading: ItemReading<'a>,
}

impl<'a> Line<'a> {
    pub fn item(&self, places: Range<usize>) -> LineItem<'a> {
        let (words, brackets) = (self.words_among(&places), self.first_brackets(&places));
        let mut item = LineItem { places, words, brackets, reading: ItemReading::default() };
        item.reading = self.read(&item.words, &item);
        self.apply_comparison(&mut item);
        // Only the first brackets are read.
        if let Some(inside) = &item.brackets {
            item.reading.is_doubtful |=
                (inside.end + 1..item.places.end).any(|at| self.depths[at] > 0);
        }
        item
    }

    fn words_among(&self, places: &Range<usize>) -> Vec<usize> {
        let is_word = |at: usize| {
            !self.tokens[at].is_mark() || fraction_sign(self.tokens.word_at(at)).is_some()
        };
        let mut words: Vec<usize> =
            places.clone().filter(|&at| self.depths[at] == 0 && is_word(at)).collect();
        // A name and its minimum already say `or higher`.
        if let [_name, _minimum, .., or, last] = words[..]
            && self.tokens.word_at(or) == "or"
            && UPWARD_WORDS.contains(&self.tokens.word_at(last))
        {
            words.truncate(words.len() - 2);
        }
        words
    }

    /// What the first brackets among some tokens hold, if anything.
    fn first_brackets(&self, places: &Range<usize>) -> Option<Range<usize>> {
        let open = places.clone().find(|&at| self.depths[at] > 0)?;
        let is_close = |&at: &usize| self.depths[at] == 1 && self.tokens[at].is_any_of(")]");
        let close = (open + 1..places.end).find(is_close)?;
        if close > open + 1 { Some(open + 1..close) } else { None }
    }

    /// Heeds a sign such as `<` or `>`, which is not among an item's words.
    fn apply_comparison(&self, item: &mut LineItem) {
        let mut places = item.places.clone();
        let is_sign = |at: usize| self.depths[at] == 0 && self.tokens[at].is_any_of("<≤≠=>≥");
        let Some(sign) = places.find(|&at| is_sign(at)) else { return };
        let is_after_name = item.reading.name.last().is_some_and(|&last| last < sign);
        let is_first = item.words.first().is_some_and(|&first| sign < first);
        let is_lower_bound = self.tokens[sign].is_any_of(">≥")
            && (is_first || (is_after_name && item.reading.opening.is_empty()));
        if !is_lower_bound {
            // A leaf has no maximum, so this is left for a person to judge.
            item.reading = ItemReading::text(item.words.clone());
        } else if self.tokens[sign].is_any_of(">") && self.tokens.word_at(sign + 1) != "=" {
            item.reading.minimum = item.reading.minimum.map(|number| number.floor() + 1.0);
        }
    }

    pub fn kind_of(&self, reading: &ItemReading) -> Option<KindId> {
        reading.target.found().map(|entry| self.parser.book.summary(entry).kind)
    }

    /// Reads an item's words, which may include some that it shares.
    pub fn read(&self, places: &[usize], item: &LineItem) -> ItemReading<'a> {
        let mut reading = self.best_reading(places, item.brackets.as_ref());
        reading.is_doubtful = match reading.notation {
            Some(Notation::WithUnit) => true,
            // An entry's number counts its dice, as in `sneak attack 2d6`. Another may be a total.
            Some(Notation::Dice) => reading.score.is_some() || reading.target.found().is_none(),
            _ => false,
        };
        reading
    }

    fn best_reading(&self, places: &[usize], brackets: Option<&Range<usize>>) -> ItemReading<'a> {
        let folded: SmallVec<[&str; 8]> =
            places.iter().map(|&at| self.tokens.word_at(at)).collect();
        let article = usize::from(folded.len() > 1 && ARTICLES.contains(&folded[0]));
        for skipped in 0..=article {
            if let Some(reading) = self.with_target(self.as_name(&places[skipped..]), &[], brackets)
            {
                return reading;
            }
        }
        let (places, folded) = (&places[article..], &folded[article..]);
        let words = ItemWords { tokens: self.tokens, places, folded, ranks: self.parser.ranks };
        let mut without_entry = None;
        for (pattern, kinds) in &self.parser.patterns {
            for fit in pattern.fits(words) {
                let reading = self.fitted(places, fit, pattern.negated);
                if without_entry.is_none() && self.needs_no_entry(&reading) {
                    without_entry = Some(reading.clone());
                }
                if let Some(reading) = self.with_target(reading, kinds, brackets) {
                    return reading;
                }
            }
        }
        without_entry.unwrap_or_else(|| self.as_name(places))
    }

    fn as_name(&self, words: &[usize]) -> ItemReading<'a> {
        ItemReading { score: self.score(words), ..ItemReading::text(words.to_vec()) }
    }

    fn fitted(&self, places: &[usize], fit: Fit, negated: bool) -> ItemReading<'a> {
        let name = &places[fit.name.clone()];
        ItemReading {
            opening: places[..fit.name.start].to_vec(),
            name: name.to_vec(),
            closing: places[fit.name.end..].to_vec(),
            minimum: fit.minimum,
            notation: fit.notation,
            is_rank: fit.minimum.is_some() && fit.notation.is_none(),
            score: if fit.notation.is_some() { self.score(name) } else { None },
            has_rest: fit.has_rest,
            negated,
            ..ItemReading::default()
        }
    }

    fn score(&self, name: &[usize]) -> Option<&'a str> {
        self.parser.scores.find(name.iter().map(|&at| self.tokens.word_at(at)))
    }

    /// Whether a reading makes sense though its name is no entry's, as `caster level 5th` does.
    fn needs_no_entry(&self, reading: &ItemReading) -> bool {
        if reading.has_rest {
            return false;
        }
        if reading.minimum.is_none() {
            return true;
        }
        let is_out_of_place = |&at: &usize| {
            let word = self.tokens.word_at(at);
            LIMITING_WORDS.contains(&word)
                || is_comparative(word)
                || self.tokens[at].class == Class::Number
                || (reading.is_rank && WrittenNumber::at(self.tokens, at).is_some())
        };
        let is_cut_short = reading.name.last().is_some_and(|&at| self.tokens.word_at(at) == "of");
        reading.name.len() <= LONGEST_MEASURE
            && !is_cut_short
            && !reading.name.iter().any(is_out_of_place)
    }
}
