//! Patterns: the forms of words that a requirement may take.
//!
//! The parts before `NAME` are matched first. Then each length of name is tried, longest first, and
//! fits if the parts after it take all the words that are left. `Sleight of Hand 5 ranks` fits
//! `NAME N ranks` in one way, with a name of three words and a minimum of 5.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::Ranks;
use super::numeral::{Notation, WrittenNumber};
use super::spelled::Spelled;
use crate::names::numbers;
use crate::rules::key;
use crate::rules::tokens::Joint;

/// No name is looked for over more words than this, since each length is tried with each pattern.
pub(super) const LONGEST_NAME: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Word(String),
    Number,
    Rank,
    Rest,
}

/// A form of requirement, such as `NAME N ranks`.
///
/// `NAME` is what is required and `N` its minimum, however written (`5`, `+5`, `5th`, `five`,
/// `5d6`). `RANK` is any of the game's [`Ranks`], which is then the minimum, as is a rank that the
/// pattern spells out. A final `...` is any further words, and a leading `!` makes the name
/// forbidden.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The parts before `NAME`.
    opening: Vec<Part>,
    /// The parts after it.
    closing: Vec<Part>,
    pub(super) negated: bool,
}

/// A pattern without exactly one `NAME`, or with words after `...`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatternError;

impl fmt::Display for PatternError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a pattern needs exactly one `NAME`, and `...` can only come last")
    }
}

impl std::error::Error for PatternError {}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        let mut parts = Vec::new();
        let mut names = Vec::new();
        for word in text.trim_start_matches('!').split([' ', '-']) {
            match word {
                "NAME" => names.push(parts.len()),
                "N" | "Nth" => parts.push(Part::Number),
                "RANK" => parts.push(Part::Rank),
                "..." => parts.push(Part::Rest),
                _ => parts
                    .extend(key(word).split_whitespace().map(|word| Part::Word(word.to_owned()))),
            }
        }
        let [name] = names[..] else { return Err(PatternError) };
        let closing = parts.split_off(name);
        if parts.iter().chain(closing.iter().rev().skip(1)).any(|part| *part == Part::Rest) {
            return Err(PatternError);
        }
        Ok(Self { opening: parts, closing, negated: text.starts_with('!') })
    }
}

/// The words that a pattern is tried on.
#[derive(Clone, Copy)]
pub(super) struct ItemWords<'a> {
    pub tokens: &'a Spelled<'a>,
    /// Their places among the tokens.
    pub places: &'a [usize],
    /// Their folded text.
    pub folded: &'a [&'a str],
    pub ranks: &'a Ranks,
}

/// One way that some words fit a pattern.
#[derive(Clone, Default)]
pub(super) struct Fit {
    pub name: Range<usize>,
    pub minimum: Option<f64>,
    /// How the minimum is written. A rank has no notation.
    pub notation: Option<Notation>,
    pub has_rest: bool,
}

impl Pattern {
    /// Whether it has `RANK` in it.
    pub(super) fn takes_any_rank(&self) -> bool {
        self.opening.contains(&Part::Rank) || self.closing.contains(&Part::Rank)
    }

    /// Whether its first word spells out a rank.
    pub(super) fn begins_with_rank(&self, ranks: &Ranks) -> bool {
        matches!(self.opening.first(), Some(Part::Word(word)) if ranks.leading(&[word]).is_some())
    }

    /// A quick test that rules out most patterns, before the slower search for their numbers.
    fn may_fit(&self, words: &[&str]) -> bool {
        for part in self.opening.iter().chain(&self.closing) {
            if let Part::Word(wanted) = part
                && !words.contains(&wanted.as_str())
            {
                return false;
            }
        }
        true
    }

    /// Every fit, longest name first.
    pub(super) fn fits(&self, words: ItemWords) -> impl Iterator<Item = Fit> {
        let mut opened = Fit::default();
        let (mut start, mut longest) = (0, 0);
        if self.may_fit(words.folded)
            && let Some(end) = match_parts(&self.opening, words, 0, &mut opened)
        {
            (start, longest) = (end, LONGEST_NAME.min(words.folded.len() - end));
        }
        (1..=longest).rev().filter_map(move |length| {
            let mut fit = Fit { name: start..start + length, ..opened.clone() };
            if match_parts(&self.closing, words, fit.name.end, &mut fit)? < words.folded.len() {
                return None;
            }
            if fit.minimum.is_none() {
                fit.minimum = spelled_rank(words, &fit);
            }
            Some(fit)
        })
    }
}

/// Matches parts to the words from `at`, and gives the place after them.
fn match_parts(parts: &[Part], words: ItemWords, mut at: usize, fit: &mut Fit) -> Option<usize> {
    for part in parts {
        let word = *words.folded.get(at)?;
        match part {
            Part::Word(wanted) if wanted == word => at += 1,
            Part::Word(_) => return None,
            Part::Number => {
                let numeral = WrittenNumber::at(words.tokens, words.places[at])?;
                // `Third-level` can only be a number, but `Third Eye` has nothing to show it is
                // one.
                if numeral.notation == Notation::Words
                    && parts.len() == 1
                    && may_be_in_name(words.tokens, words.places[at], numeral.end)
                {
                    return None;
                }
                (fit.minimum, fit.notation) = (Some(numeral.value), Some(numeral.notation));
                let own = words.places[at]..numeral.end;
                at += words.places[at..].iter().take_while(|place| own.contains(place)).count();
            }
            Part::Rank => {
                let (value, length) = words.ranks.leading(&words.folded[at..])?;
                fit.minimum = Some(value);
                at += length;
            }
            Part::Rest => (at, fit.has_rest) = (words.folded.len(), true),
        }
    }
    Some(at)
}

/// Whether a number word is set as in a name: `Chosen One`, `two-weapon fighting`, `first aid`.
fn may_be_in_name(tokens: &Spelled, at: usize, end: usize) -> bool {
    tokens[at].has_capital()
        || tokens.get(end).is_some_and(|next| next.joint == Joint::Hyphen)
        || numbers::ordinal(tokens.word_at(at)).is_some()
}

/// The rank among a pattern's own words, as in `expert in NAME`.
fn spelled_rank(words: ItemWords, fit: &Fit) -> Option<f64> {
    let before = &words.folded[..fit.name.start];
    let after = if fit.has_rest { &[] } else { &words.folded[fit.name.end..] };
    let rank_in = |own: &[&str]| (0..own.len()).find_map(|at| words.ranks.leading(&own[at..]));
    rank_in(before).or_else(|| rank_in(after)).map(|(value, _)| value)
}
