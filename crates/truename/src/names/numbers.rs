//! Numbers as people write them. Words must already be [folded](super::fold).

use super::english::{COLLECTIVE_NUMBERS, ORDINAL_SUFFIXES, TENS, UNITS};

/// The value of a run of ASCII digits. One too large to hold is more than there is of anything,
/// so it saturates.
pub fn digits(word: &str) -> Option<usize> {
    let all_digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    all_digits.then(|| word.parse().unwrap_or(usize::MAX))
}

fn number_words() -> impl Iterator<Item = (usize, (&'static str, &'static str))> {
    (0..).zip(UNITS).chain((20..).step_by(10).zip(TENS))
}

/// The value of a number word: `three`, `forty`, `dozen`.
pub fn cardinal(word: &str) -> Option<usize> {
    let plain = number_words().map(|(value, (name, _))| (name, value));
    plain.chain(COLLECTIVE_NUMBERS).find(|(name, _)| *name == word).map(|(_, value)| value)
}

/// The place that an ordinal names, from 1: `second`, `2nd`. Any suffix fits any number.
pub fn ordinal(word: &str) -> Option<usize> {
    if word.starts_with(|first: char| first.is_ascii_digit()) {
        return ORDINAL_SUFFIXES.iter().find_map(|suffix| digits(word.strip_suffix(suffix)?));
    }
    number_words().find(|(_, (_, name))| *name == word).map(|(value, _)| value)
}

/// A number as prose has it: in words up to twenty, then in digits.
pub fn spell(number: usize) -> String {
    match number_words().find(|(value, _)| *value == number && number <= 20) {
        Some((_, (name, _))) => name.to_owned(),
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
