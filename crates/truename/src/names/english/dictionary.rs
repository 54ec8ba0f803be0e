//! Which words are English. The lists come from SCOWL and WordNet: see `data/LICENSE-WORDS`.

use std::cmp::Ordering;

use super::{function, synonyms};

const WORDS: &str = include_str!("../../../data/english.txt");
const EVERYDAY_NOUNS: &str = include_str!("../../../data/everyday-nouns.txt");

/// Whether a folded word is English, and so may have been meant just as it was typed.
pub(crate) fn is_known(word: &str) -> bool {
    function(word).is_some()
        || synonyms(word).next().is_some()
        || is_word(word)
        || word.contains('\'')
}

/// The list leaves out the forms that only add an `s`.
fn is_word(word: &str) -> bool {
    has_line(WORDS, word) || word.strip_suffix('s').is_some_and(|stem| has_line(WORDS, stem))
}

/// Whether a folded word is a common name for something that could be in a room: `pot`, `sand`.
pub(crate) fn is_everyday_noun(word: &str) -> bool {
    has_line(EVERYDAY_NOUNS, word)
}

/// A binary search of sorted lines, each of which ends in a line break. It needs no table, so a
/// program pays nothing for the lists until a line goes wrong.
fn has_line(lines: &str, word: &str) -> bool {
    let mut lines = lines.as_bytes();
    while !lines.is_empty() {
        let middle = lines.len() / 2;
        let is_break = |byte: &u8| *byte == b'\n';
        let start = match lines[..middle].iter().rposition(is_break) {
            Some(line_break) => line_break + 1,
            None => 0,
        };
        let end = middle + lines[middle..].iter().position(is_break).unwrap_or(0);
        match lines[start..end].cmp(word.as_bytes()) {
            Ordering::Equal => return true,
            Ordering::Less => lines = &lines[end + 1..],
            Ordering::Greater => lines = &lines[..start],
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_is_found_and_no_slip_is() {
        assert!(WORDS.lines().step_by(7).all(is_word));
        assert!(EVERYDAY_NOUNS.lines().all(is_everyday_noun));
        assert!(["colour", "color", "lamps", "murdered"].into_iter().all(is_word));
        assert!(!["", "teh", "swrod", "zzzz", "é"].into_iter().any(is_word));
    }
}
