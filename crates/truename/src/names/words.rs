//! Splitting text into words and marks that remember where they stood.
//!
//! A hyphen parts two words, and the second remembers it. An apostrophe inside a word stays there,
//! unless it makes a possessive. A full stop between digits is part of the number.
//!
//! ```text
//! don't take the cook's yo-yo, 3.5  ->  don't | take | the | cook | 's | yo | yo | , | 3.5
//! ```

use std::ops::Range;

use super::fold::{fold, straighten};

/// What a [`Word`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    /// Letters, digits or symbols.
    Plain,
    /// The `'s` of `cook's`, or the `'` of `cooks'`.
    Possessive,
    /// A comma.
    Comma,
    /// One of `.`, `;`, `!` and `?`.
    Stop,
    /// A double quotation mark.
    Quote,
}

/// A word or mark, as a place in the text that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// What it is.
    pub kind: WordKind,
    /// Whether a hyphen joins it to the word before.
    pub hyphenated: bool,
}

/// The words of a text, in order. Made by [`words`].
#[derive(Clone, Debug)]
pub struct Words<'a> {
    text: &'a str,
    at: usize,
    /// Where the last plain word ended, to tell `cook's` from `'sword'` and `yo-yo` from `-5`.
    word_end: Option<usize>,
    in_single_quotes: bool,
}

/// Splits `text` at spaces, hyphens and punctuation.
///
/// ```
/// let text = "the cook's yo-yo.";
/// let found: Vec<_> = truename::internal::words(text).map(|word| &text[word.span]).collect();
/// assert_eq!(found, ["the", "cook", "'s", "yo", "yo", "."]);
/// ```
pub fn words(text: &str) -> Words<'_> {
    Words { text, at: 0, word_end: None, in_single_quotes: false }
}

/// The words and marks of `text`, each folded.
pub(crate) fn fold_words(text: &str) -> Vec<String> {
    words(text).map(|word| fold(&text[word.span])).collect()
}

impl Words<'_> {
    /// Starts at a byte offset, so that spans still count from the start of the text.
    pub(crate) fn starting_at(self, at: usize) -> Self {
        Self { at, ..self }
    }

    /// The straightened character at `at`, and where the next one starts.
    fn peek(&self, at: usize) -> Option<(char, usize)> {
        let letter = self.text[at..].chars().next()?;
        Some((straighten(letter), at + letter.len_utf8()))
    }

    fn is_at(&self, at: usize, test: impl Fn(char) -> bool) -> bool {
        self.peek(at).is_some_and(|(letter, _)| test(letter))
    }

    /// Whether a lone `s` stands at `at`.
    fn is_possessive_s(&self, at: usize) -> bool {
        self.is_at(at, |letter| matches!(letter, 's' | 'S')) && !self.is_at(at + 1, is_letter)
    }

    fn end_of_word(&self, mut at: usize) -> usize {
        // Most words are plain ASCII, which needs none of the tests below.
        at += self.text[at..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        while let Some((letter, next)) = self.peek(at) {
            let continues = match letter {
                '\'' => self.is_at(next, is_letter) && !self.is_possessive_s(next),
                '.' => {
                    self.text[..at].ends_with(|last: char| last.is_ascii_digit())
                        && self.is_at(next, |digit| digit.is_ascii_digit())
                }
                other => is_letter(other),
            };
            if !continues {
                break;
            }
            at = next;
        }
        at
    }

    /// Whether the apostrophe at `at` is that of `boys'`, and does not close `'red boots'`.
    fn is_plural_possessive(&self, at: usize) -> bool {
        !self.in_single_quotes && self.text[..at].ends_with(['s', 'S'])
    }
}

impl Iterator for Words<'_> {
    type Item = Word;

    fn next(&mut self) -> Option<Word> {
        let mut hyphenated = false;
        loop {
            let start = self.at;
            let (letter, next) = self.peek(start)?;
            let touches_word = self.word_end == Some(start);
            self.at = next;
            let kind = match letter {
                ',' => WordKind::Comma,
                '.' | ';' | '!' | '?' | '…' => WordKind::Stop,
                '"' => WordKind::Quote,
                '\'' if touches_word && self.is_possessive_s(next) => {
                    self.at += 1;
                    WordKind::Possessive
                }
                '\'' if touches_word && self.is_plural_possessive(start) => WordKind::Possessive,
                '\'' => {
                    self.in_single_quotes = !touches_word;
                    continue;
                }
                '-' if touches_word => {
                    hyphenated = self.is_at(next, is_letter);
                    continue;
                }
                '-' if self.is_at(next, |digit| digit.is_ascii_digit()) => WordKind::Plain,
                other if is_letter(other) => WordKind::Plain,
                _ => continue,
            };
            if kind == WordKind::Plain {
                self.at = self.end_of_word(next);
                self.word_end = Some(self.at);
            }
            return Some(Word { span: start..self.at, kind, hyphenated });
        }
    }
}

/// Symbols count as letters, so that `#12` or an emoji is a word that means nothing rather than
/// something silently skipped.
fn is_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
        || !(letter.is_whitespace() || ",.;!?…\"'-—:()[]".contains(letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_as_a_reader_would() {
        for (text, expected) in [
            ("n.n", "n|.|n"),
            ("don't take O'Dell’s hat", "don't|take|O'Dell|’s|hat"),
            ("the boys' hats", "the|boys|'|hats"),
            ("take 'red boots'", "take|red|boots"),
            ("set -5, 3.5 2.box", "set|-5|,|3.5|2|.|box"),
            ("sword-2 #12 🐙", "sword|2|#12|🐙"),
            ("“tin mug”", "“|tin|mug|”"),
        ] {
            let found: Vec<_> = words(text).map(|word| &text[word.span]).collect();
            assert_eq!(found.join("|"), expected);
        }
    }

    #[test]
    fn only_a_hyphen_between_words_joins_them() {
        let joined: Vec<_> = words("a-b - c- d").map(|word| word.hyphenated).collect();
        assert_eq!(joined, [false, true, false, false]);
    }
}
