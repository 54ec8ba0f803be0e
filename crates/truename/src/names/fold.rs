//! Folding: the one form in which words are compared.
//!
//! 1. Typographic quotes and hyphens become the keyboard's.
//! 2. Letters are decomposed and case-folded, as Unicode's caseless matching has it.
//! 3. Accents are dropped, and the few Latin letters that do not decompose are spelled out.
//!
//! ```text
//! Bosun’s Æther-Crème  ->  bosun's aether-creme
//! ```

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

/// Removes the differences that a player would not bother to type: case, accents, ligatures and
/// typographic punctuation.
///
/// ```
/// assert_eq!(truename::names::fold("Bosun’s Crème"), "bosun's creme");
/// ```
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(text, &mut folded);
    folded
}

/// Text on one line, with one space between its words and none at either end.
pub fn collapse_spaces(text: &str) -> String {
    let mut collapsed = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !collapsed.is_empty() {
            collapsed.push(' ');
        }
        collapsed.push_str(word);
    }
    collapsed
}

/// Appends the [folded](fold) text.
#[inline]
pub(crate) fn fold_into(text: &str, folded: &mut String) {
    if text.is_ascii() {
        let start = folded.len();
        folded.push_str(text);
        folded[start..].make_ascii_lowercase();
        return;
    }
    let straightened = text.chars().map(straighten);
    for letter in straightened.nfkd().default_case_fold().nfkd() {
        match letter {
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            // Only accents go: in Indic scripts and kana the marks are the spelling.
            '\u{300}'..='\u{36f}' | '\u{fe00}'..='\u{fe0f}' => {}
            other => folded.push(other),
        }
    }
}

/// The keyboard's form of a typographic quote or hyphen.
pub(super) fn straighten(mark: char) -> char {
    match mark {
        '‘' | '’' | 'ʼ' | '´' | '`' => '\'',
        '“' | '”' | '„' | '«' | '»' => '"',
        '‐' | '‑' | '–' => '-',
        other => other,
    }
}

/// What is left of `text` after the part that folds to `prefix`.
pub(crate) fn strip_folded_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    // Most lines are typed just as they fold.
    let (mut wanted, mut rest) = match text.strip_prefix(prefix) {
        Some(rest) => ("", rest),
        None => (prefix, text),
    };
    // This goes on past the prefix, since an accent after its last letter belongs to it.
    while let Some(letter) = rest.chars().next() {
        let (piece, after) = rest.split_at(letter.len_utf8());
        let still_wanted = if letter.is_ascii() {
            wanted.strip_prefix(letter.to_ascii_lowercase())
        } else {
            wanted.strip_prefix(&fold(piece))
        };
        let Some(still_wanted) = still_wanted else { break };
        (wanted, rest) = (still_wanted, after);
    }
    if wanted.is_empty() { Some(rest) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_word_fold_alike() {
        for (written, typed) in [
            ("Straße", "strasse"),
            ("jalapen\u{303}o", "JALAPEÑO"),
            ("Æther ﬂask", "aether flask"),
            ("İzmir", "izmir"),
            ("МЕЧ", "меч"),
        ] {
            assert_eq!(fold(written), fold(typed));
        }
    }

    #[test]
    fn marks_that_spell_are_kept() {
        assert_ne!(fold("かき"), fold("かぎ"));
    }

    #[test]
    fn a_prefix_is_stripped_at_its_place_in_the_original() {
        assert_eq!(strip_folded_prefix("Look AT it", "look at"), Some(" it"));
        assert_eq!(strip_folded_prefix("saute\u{301} x", "saute"), Some(" x"));
        assert_eq!(strip_folded_prefix("“hello", "\""), Some("hello"));
        assert_eq!(strip_folded_prefix("loo", "look"), None);
    }
}
