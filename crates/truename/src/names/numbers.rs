//! Numbers as people write them. Words must already be folded.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::english::{COLLECTIVE_NUMBERS, ORDINAL_SUFFIXES, TENS, UNITS};

/// The value of a run of ASCII digits. One too large to hold is more than there is of anything,
/// so it saturates.
pub fn digits(word: &str) -> Option<usize> {
    if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(word.parse().unwrap_or(usize::MAX))
}

/// Whether a word is a number or an ordinal, or has digits at its start. This is far quicker than
/// finding its value.
pub(crate) fn is_numeral(word: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
        let names = UNITS.iter().chain(&TENS).flat_map(|(cardinal, ordinal)| [*cardinal, *ordinal]);
        names.chain(COLLECTIVE_NUMBERS.map(|(name, _)| name)).collect()
    });
    word.starts_with(|first: char| first.is_ascii_digit()) || WORDS.contains(word)
}

/// The value of the number whose cardinal and ordinal pass a test.
fn value_of(is_meant: impl Fn(&(&str, &str)) -> bool) -> Option<usize> {
    if let Some(units) = UNITS.iter().position(&is_meant) {
        return Some(units);
    }
    Some(20 + 10 * TENS.iter().position(is_meant)?)
}

/// The value of a number word: `three`, `forty`, `dozen`.
pub fn cardinal(word: &str) -> Option<usize> {
    match COLLECTIVE_NUMBERS.iter().find(|(name, _)| *name == word) {
        Some(&(_, value)) => Some(value),
        None => value_of(|(name, _)| *name == word),
    }
}

/// The place that an ordinal names, from 1: `second`, `2nd`. Any suffix fits any number.
pub fn ordinal(word: &str) -> Option<usize> {
    if word.starts_with(|first: char| first.is_ascii_digit()) {
        return ORDINAL_SUFFIXES.iter().find_map(|suffix| digits(word.strip_suffix(suffix)?));
    }
    value_of(|(_, name)| *name == word)
}

/// A number as prose has it: in words up to twenty, then in digits.
pub fn spell(number: usize) -> String {
    match UNITS.iter().chain(&TENS[..1]).nth(number) {
        Some(&(name, _)) => name.to_owned(),
        None => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_numbers() {
        assert_eq!(cardinal("ninety"), Some(90));
        assert_eq!(ordinal("twelfth"), Some(12));
        assert_eq!(ordinal("21st"), Some(21));
        assert_eq!(ordinal("21"), None);
        assert_eq!(digits("²"), None);
        assert_eq!(digits(&"9".repeat(5000)), Some(usize::MAX));
    }

    #[test]
    fn spells_small_numbers() {
        assert_eq!([3, 20, 30].map(spell), ["three", "twenty", "30"]);
    }
}
