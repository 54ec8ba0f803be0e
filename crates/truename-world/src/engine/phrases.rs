//! Matching loose words, for topics and menus.

use truename::internal::{WordKind, words};
use truename::names::{fold, plurals};

/// How many words `phrase` has, if `text` has them all, in the singular or the plural.
pub(crate) fn mentions(text: &str, phrase: &str) -> Option<usize> {
    let (said, wanted) = (significant_words(text), significant_words(phrase));
    let is_said = |word: &String| said.iter().any(|own| are_forms_of_one_word(own, word));
    if wanted.is_empty() || !wanted.iter().all(is_said) {
        return None;
    }
    Some(wanted.len())
}

/// Folded, and without articles or punctuation.
fn significant_words(text: &str) -> Vec<String> {
    words(text)
        .filter(|word| word.kind == WordKind::Plain)
        .map(|word| fold(&text[word.span]))
        .filter(|word| !matches!(word.as_str(), "the" | "a" | "an"))
        .collect()
}

fn are_forms_of_one_word(one: &String, other: &String) -> bool {
    one == other || plurals::of(other).contains(one) || plurals::of(one).contains(other)
}
