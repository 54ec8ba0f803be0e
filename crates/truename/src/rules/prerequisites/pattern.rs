//! Patterns: the forms of words that a requirement may take.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::names::numbers;
use crate::rules::key;

/// No name is looked for over more words than this.
pub(super) const LONGEST_NAME: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Word(String),
    Name,
    Number,
    Rest,
}

/// A form of requirement, such as `NAME N ranks`.
///
/// `NAME` is what is required and `N` its minimum, however written (`5`, `+5`, `5th`, `five`,
/// `5d6`). A final `...` is any further words, and a leading `!` makes the name forbidden.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    parts: Vec<Part>,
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
        for word in text.trim_start_matches('!').split([' ', '-']) {
            match word {
                "NAME" => parts.push(Part::Name),
                "N" | "Nth" => parts.push(Part::Number),
                "..." => parts.push(Part::Rest),
                _ => parts
                    .extend(key(word).split_whitespace().map(|word| Part::Word(word.to_owned()))),
            }
        }
        let is_sound = parts.iter().filter(|part| **part == Part::Name).count() == 1
            && !parts[..parts.len() - 1].contains(&Part::Rest);
        is_sound.then_some(Self { parts, negated: text.starts_with('!') }).ok_or(PatternError)
    }
}

/// One way that some words fit a pattern.
pub(super) struct Fit {
    pub name: Range<usize>,
    pub minimum: Option<usize>,
    pub has_rest: bool,
}

impl Pattern {
    /// Every fit, longest name first.
    pub(super) fn fits(&self, words: &[&str]) -> impl Iterator<Item = Fit> {
        (1..=words.len().min(LONGEST_NAME)).rev().filter_map(|length| self.fit(words, length))
    }

    fn fit(&self, words: &[&str], name_length: usize) -> Option<Fit> {
        let mut fit = Fit { name: 0..0, minimum: None, has_rest: false };
        let mut at = 0;
        for part in &self.parts {
            let word = *words.get(at)?;
            at += 1;
            match part {
                Part::Word(wanted) if wanted != word => return None,
                Part::Word(_) => {}
                Part::Number => fit.minimum = Some(number(word)?),
                Part::Name => {
                    fit.name = at - 1..at - 1 + name_length;
                    at = fit.name.end;
                }
                Part::Rest => (at, fit.has_rest) = (words.len(), true),
            }
        }
        (at == words.len()).then_some(fit)
    }
}

pub(super) fn number(word: &str) -> Option<usize> {
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    numbers::digits(&word[..digits])
        .or_else(|| numbers::cardinal(word))
        .or_else(|| numbers::ordinal(word))
}
