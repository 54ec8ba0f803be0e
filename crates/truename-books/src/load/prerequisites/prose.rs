//! Telling requirements from a sentence, where no label vouches for them.

use std::ops::Range;

use truename::internal::key;

use crate::document::{Document, Paragraph};

/// Words that a sentence has, and a list of requirements lacks.
const SENTENCE_WORDS: [&str; 9] =
    ["you", "your", "must", "is", "are", "will", "should", "following", "need"];

/// A line that names nothing known, and has more words than this, is taken for a sentence.
const LONGEST_PHRASE: usize = 6;

/// Whether some bytes of a paragraph read as requirements that the book knows.
pub type IsKnown<'a> = &'a dyn Fn(&Paragraph, Range<usize>) -> bool;

/// Whether some bytes that no label vouches for are requirements, and not a sentence.
pub fn is_list(
    document: &Document,
    paragraph: &Paragraph,
    span: Range<usize>,
    is_known: IsKnown,
) -> bool {
    let text = &document.text[span.clone()];
    let is_phrase = (1..=LONGEST_PHRASE).contains(&text.split_whitespace().count())
        && !text.ends_with(['.', '!', '?', '"', '”'])
        && !begins_with(text, "the");
    !is_prose(text) && (is_phrase || is_known(paragraph, span))
}

pub fn is_prose(text: &str) -> bool {
    let has_sentences = text.split(". ").skip(1).any(|later| later.starts_with(char::is_uppercase));
    let words = key(text);
    has_sentences || words.split(' ').any(|word| SENTENCE_WORDS.contains(&word))
}

/// What comes before a word, if the text ends in it.
pub fn without_last<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (before, last) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
    if last.eq_ignore_ascii_case(word) { Some(before.trim_end()) } else { None }
}

pub fn begins_with(text: &str, word: &str) -> bool {
    text.split_whitespace().next().is_some_and(|first| first.eq_ignore_ascii_case(word))
}
