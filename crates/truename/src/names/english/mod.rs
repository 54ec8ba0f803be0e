//! What the library knows of English, as word lists. All entries are folded.
//!
//! | File | Lists |
//! | --- | --- |
//! | `grammar` | Function words, prepositions, adverbs and directions |
//! | `numbers`, `nouns` | Number words; irregular plurals, and what ends the head of a name |
//! | `talk` | What people say around a command |
//! | `phrases`, `synonyms` | Other ways to say a command, and other words for a thing |
//! | `dictionary` | Which words are English at all |
//! | `rulebooks` | What stands around a name in a rulebook's prose |
//!
//! A phrase is written as one string, with a space between its words. Of `["can you", "can"]`,
//! [`phrase_length`] finds that `can you take it` opens with a phrase of 2 words. The first phrase
//! that fits wins, so a list has its longer phrases first.

mod dictionary;
mod grammar;
mod nouns;
mod numbers;
mod phrases;
mod rulebooks;
mod synonyms;
mod talk;

pub use grammar::is_grammatical;

pub(crate) use dictionary::*;
pub(crate) use grammar::*;
pub(crate) use nouns::*;
pub(crate) use numbers::*;
pub(crate) use phrases::*;
pub(crate) use rulebooks::*;
pub(crate) use synonyms::*;
pub(crate) use talk::*;

/// How many of `words` spell `phrase`, if they begin with it. Any words begin with an empty phrase.
pub(crate) fn length_of_opening(phrase: &str, words: &[&str]) -> Option<usize> {
    // Nearly every phrase is turned away by its first letter.
    if !phrase.is_empty() && phrase.as_bytes().first() != words.first()?.as_bytes().first() {
        return None;
    }
    let (mut rest, mut length) = (phrase, 0);
    while !rest.is_empty() {
        let after = rest.strip_prefix(words.get(length)?)?;
        rest = if after.is_empty() { after } else { after.strip_prefix(' ')? };
        length += 1;
    }
    Some(length)
}

/// How many of `words` spell the first of `phrases` that they begin with.
pub(crate) fn phrase_length(phrases: &[&str], words: &[&str]) -> Option<usize> {
    phrases.iter().find_map(|phrase| length_of_opening(phrase, words))
}

/// The first three of `words`, filled out with empty ones. The short idioms are matched on these.
fn first_three<'w>(words: &[&'w str]) -> [&'w str; 3] {
    [0, 1, 2].map(|at| words.get(at).copied().unwrap_or_default())
}
