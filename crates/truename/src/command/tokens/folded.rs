//! A line's first words and marks, folded, with nothing set aside.

use std::ops::Range;

use crate::names::{Word, fold_into, words};

/// Talk and repairs look no farther than this. Nobody types a longer command and means it, and each
/// trial of one costs a long parse.
pub(crate) const MOST_FOLDED: usize = 48;

/// It holds one word more than [`MOST_FOLDED`], to show that there are too many.
pub(crate) struct FoldedWords {
    /// Each word, with its bytes in `letters`.
    words: Vec<(Word, Range<usize>)>,
    letters: String,
}

impl FoldedWords {
    pub(crate) fn new(text: &str) -> Self {
        let mut folded = Self { words: Vec::new(), letters: String::new() };
        for word in words(text).take(MOST_FOLDED + 1) {
            let letters = push_folded(&text[word.span.clone()], &mut folded.letters);
            folded.words.push((word, letters));
        }
        folded
    }

    pub(crate) fn texts(&self) -> Vec<&str> {
        self.words.iter().map(|(_, letters)| &self.letters[letters.clone()]).collect()
    }

    pub(crate) fn word(&self, at: usize) -> &Word {
        &self.words[at].0
    }

    /// A word's bytes in the line.
    pub(crate) fn span(&self, at: usize) -> Range<usize> {
        self.word(at).span.clone()
    }

    /// The first word that ends after a byte of the line.
    pub(crate) fn index_at(&self, byte: usize) -> usize {
        self.words.partition_point(|(word, _)| word.span.end <= byte)
    }
}

/// Appends a word to `letters`, folded, and says where. A stray accent would fold to nothing, which
/// begins every name, so it is kept as it was typed.
pub(super) fn push_folded(typed: &str, letters: &mut String) -> Range<usize> {
    let start = letters.len();
    fold_into(typed, letters);
    if letters.len() == start {
        letters.push_str(typed);
    }
    start..letters.len()
}
