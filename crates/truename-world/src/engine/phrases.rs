//! Matching loose words, for topics and menus.

use truename::internal::{WordKind, fold, words};
use truename::names::plurals;

/// How many words `phrase` has, if `text` has them all, in the singular or the plural.
pub(crate) fn mentions(text: &str, phrase: &str) -> Option<usize> {
    let plain = |text: &str| -> Vec<String> {
        let words = words(text)
            .filter(|word| word.kind == WordKind::Plain)
            .map(|word| fold(&text[word.span]));
        words.filter(|word| !matches!(word.as_str(), "the" | "a" | "an")).collect()
    };
    let (said, wanted) = (plain(text), plain(phrase));
    let is_form_of =
        |word: &String, other: &String| word == other || plurals::of(other).contains(word);
    let is_said =
        |word: &String| said.iter().any(|own| is_form_of(own, word) || is_form_of(word, own));
    (!wanted.is_empty() && wanted.iter().all(is_said)).then_some(wanted.len())
}
