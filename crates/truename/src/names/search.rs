//! Looking for one word in a piece of prose.
//!
//! A failed command does this for the description of every thing in sight, and nearly always finds
//! nothing. So the text is first scanned for a few letters of the word, and is split and folded
//! only if it has them.
//!
//! ```text
//! "Cobwebs hang here."  has `cobweb` and `cobwebs`, but not `cob` or `web`
//! ```

use super::{fold, plurals};

/// Whether `text` has a folded word, in the singular or the plural.
pub(crate) fn has_word(text: &str, word: &str) -> bool {
    let stem = shared_stem(word);
    if text.is_ascii() && !may_contain(text.as_bytes(), stem) {
        return false;
    }
    for written in text.split(|letter: char| !letter.is_alphanumeric()) {
        let start = written.as_bytes().get(..stem.len());
        if written.is_ascii() && !start.is_some_and(|start| start.eq_ignore_ascii_case(stem)) {
            continue;
        }
        let found = fold(written);
        if found == word || is_plural_of(&found, word) || is_plural_of(word, &found) {
            return true;
        }
    }
    false
}

/// The start that a word shares with its singular or plural. A regular ending changes at most three
/// letters, as in `ruby` and `rubies`, and under three letters would rule out too little.
fn shared_stem(word: &str) -> &[u8] {
    let length = word.len().saturating_sub(3).max(3);
    &word.as_bytes()[..length.min(word.len())]
}

/// False only if ASCII `text` lacks `stem`, in any case. Three letters of it are compared at every
/// offset. The loop has no early exit, so that it compiles to vector instructions.
fn may_contain(text: &[u8], stem: &[u8]) -> bool {
    const LOWER_CASE: u8 = 0x20;
    let &[first, second, .., last] = stem else { return true };
    if text.len() < stem.len() {
        return false;
    }
    let is_same = |one: u8, other: u8| one | LOWER_CASE == other | LOWER_CASE;
    let mut found = false;
    for ((&a, &b), &z) in text.iter().zip(&text[1..]).zip(&text[stem.len() - 1..]) {
        found |= is_same(a, first) & is_same(b, second) & is_same(z, last);
    }
    found
}

fn is_plural_of(plural: &str, noun: &str) -> bool {
    plurals::of(noun).iter().any(|own| own == plural)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_whole_word_is_found_in_any_case_and_either_number() {
        for (text, word, expected) in [
            ("Cobwebs hang here.", "cobweb", true),
            ("Cobwebs hang here.", "cobwebs", true),
            ("Cobwebs hang here.", "cob", false),
            ("Cobwebs hang here.", "web", false),
            ("One RUBY", "rubies", true),
            ("The MacGuffin is gone.", "macguffin", true),
            ("A café.", "cafe", true),
            ("An ox", "ox", true),
            ("", "lamp", false),
        ] {
            assert_eq!(super::has_word(text, word), expected, "{word} in {text}");
        }
    }
}
