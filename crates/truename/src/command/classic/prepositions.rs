//! MOO's prepositions, and splitting a line at one.

use super::smatch;
use crate::names::english::CLASSIC_PREPOSITIONS;

/// A line split at its first preposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PrepSplit<'a> {
    /// What stands before it, or the whole line if there is none.
    pub before: &'a str,
    /// The preposition, in its canonical spelling.
    pub prep: Option<&'static str>,
    /// What stands after it.
    pub after: &'a str,
}

/// The canonical preposition that `text` spells: `onto` and `upo` give `on`.
pub fn prep_match(text: &str) -> Option<&'static str> {
    let (prep, rest) = leading_preposition(text.trim())?;
    rest.is_empty().then_some(prep)
}

/// Splits a whole command at its first preposition. The command word stays in `before`, even if it
/// looks like one (`bet 5 on red`).
pub fn split_on_prep(text: &str) -> PrepSplit<'_> {
    split_from_word(text, 1)
}

pub(crate) fn split_from_word(text: &str, first: usize) -> PrepSplit<'_> {
    let mut rest = text.trim_start();
    for index in 0.. {
        if rest.is_empty() {
            break;
        }
        if let Some((prep, after)) = leading_preposition(rest).filter(|_| index >= first) {
            let before = text[..text.len() - rest.len()].trim();
            return PrepSplit { before, prep: Some(prep), after: after.trim_end() };
        }
        rest = next_word(rest).1;
    }
    PrepSplit { before: text, prep: None, after: "" }
}

fn leading_preposition(text: &str) -> Option<(&'static str, &str)> {
    CLASSIC_PREPOSITIONS.iter().find_map(|(prep, spellings)| {
        let rest = spellings.iter().find_map(|spelling| {
            spelling.split(' ').try_fold(text, |rest, pattern| {
                let (word, rest) = next_word(rest);
                spells(word, pattern).then_some(rest)
            })
        })?;
        Some((*prep, rest))
    })
}

fn next_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn spells(word: &str, pattern: &str) -> bool {
    let (needed, optional) = pattern.split_once('*').unwrap_or((pattern, ""));
    word.split_at_checked(needed.len()).is_some_and(|(start, end)| {
        start.eq_ignore_ascii_case(needed) && (end.is_empty() || smatch(optional, end, 0))
    })
}
