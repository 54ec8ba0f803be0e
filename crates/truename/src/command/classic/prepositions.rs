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
    if rest.is_empty() { Some(prep) } else { None }
}

/// Splits a whole command at its first preposition. The command word stays in `before`, even if it
/// looks like one (`bet 5 on red`).
pub fn split_on_prep(text: &str) -> PrepSplit<'_> {
    split_from_word(text, 1)
}

/// Splits at the first preposition that comes after `skipped` words.
pub(crate) fn split_from_word(text: &str, skipped: usize) -> PrepSplit<'_> {
    let mut rest = text.trim_start();
    for _ in 0..skipped {
        (_, rest) = next_word(rest);
    }
    while !rest.is_empty() {
        if let Some((prep, after)) = leading_preposition(rest) {
            let before = text[..text.len() - rest.len()].trim();
            return PrepSplit { before, prep: Some(prep), after: after.trim_end() };
        }
        (_, rest) = next_word(rest);
    }
    PrepSplit { before: text, prep: None, after: "" }
}

/// The canonical preposition that opens `text`, and what follows it.
fn leading_preposition(text: &str) -> Option<(&'static str, &str)> {
    for (prep, spellings) in CLASSIC_PREPOSITIONS {
        if let Some(rest) = spellings.iter().find_map(|spelling| after_spelling(text, spelling)) {
            return Some((prep, rest));
        }
    }
    None
}

fn after_spelling<'t>(mut text: &'t str, spelling: &str) -> Option<&'t str> {
    for pattern in spelling.split(' ') {
        let (word, rest) = next_word(text);
        if !spells(word, pattern) {
            return None;
        }
        text = rest;
    }
    Some(text)
}

fn next_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// Whether a word fits a pattern such as `ins*ide`, which may be cut anywhere after its star.
fn spells(word: &str, pattern: &str) -> bool {
    let (needed, optional) = pattern.split_once('*').unwrap_or((pattern, ""));
    word.split_at_checked(needed.len()).is_some_and(|(start, end)| {
        start.eq_ignore_ascii_case(needed) && (end.is_empty() || smatch(optional, end, 0))
    })
}
