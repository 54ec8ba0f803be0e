//! The command without the words that mean nothing here. It is only ever offered.
//!
//! People describe more than a game knows. The first thing that they name is what the command is
//! about, so its noun is never dropped. Each cut is small, and the search adds them up:
//!
//! ```text
//! pick up the blue lamp from the edge of the table    stuck at `blue`, which is dropped
//! pick up the lamp from the edge of the table         stuck at `edge`; `the edge of` is dropped
//! pick up the lamp from the table                     offered, if that is where the lamp is
//! ```

use std::ops::Range;

use super::cost::Cost;
use super::stuck::Stuck;
use crate::command::World;
use crate::names::english::{self, Function};

// The cuts, from the least that can be lost by one to the most.

/// An unknown word before a noun: `the blue pen`.
const ADJECTIVE: Cost = Cost::doubtful(1);
/// All from a phrase that comes after the blamed word. What comes late in a sentence matters least.
const LATER_PHRASES: Cost = Cost::doubtful(1);
/// The words before a noun, where those name some other thing: `the apple knife`.
const OTHER_THINGS_WORDS: Cost = Cost::doubtful(2);
/// `a slice of`
const PART_OF: Cost = Cost::doubtful(2);
/// A word after a noun, which may well be the real noun: `the apple slice`.
const WORD_AFTER_NOUN: Cost = Cost::doubtful(4);
/// All from the phrase that has the blamed word.
const BLAMED_PHRASE_ON: Cost = Cost::doubtful(4);
/// That phrase alone, which brings together words that were not meant to meet.
const BLAMED_PHRASE_ONLY: Cost = Cost::doubtful(6);

pub(super) fn propose_doubtful<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    // Without the words that narrow it, `all` would be more than was asked for.
    let is_sweeping = (stuck.start..stuck.end).any(|at| stuck.function(at) == Some(Function::All));
    if is_sweeping || !stuck.has_verb || stuck.blamed == stuck.start {
        return;
    }
    // So would a plural: `tow coins` may be two of them.
    if stuck.is_content_word(stuck.blamed) && !narrows_a_plural(stuck) {
        drop_words(stuck);
        drop_part_of(stuck);
    }
    drop_phrases(stuck);
}

/// Whether a plural comes after the blamed word, in the same noun phrase.
fn narrows_a_plural<W: World, A>(stuck: &Stuck<'_, W, A>) -> bool {
    let is_in_phrase =
        |at: &usize| stuck.is_content_word(*at) || stuck.word(*at) == "of" || stuck.is_article(*at);
    (stuck.blamed + 1..).take_while(is_in_phrase).any(|at| stuck.is_plural(at))
}

fn drop_words<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (blamed, first) = (stuck.blamed, stuck.phrase.start);
    if stuck.is_content_word(blamed + 1) && !opens_phrase(stuck, blamed + 1) {
        propose_without(stuck, blamed..blamed + 1, ADJECTIVE);
    }
    if blamed == first || !stuck.is_content_word(blamed - 1) {
        return;
    }
    // The words before it name one thing, and it names another or nothing.
    let word = stuck.word(blamed);
    if stuck.is_name_word(word) || english::synonyms(word).next().is_some() {
        propose_without(stuck, first..blamed, OTHER_THINGS_WORDS);
    }
    if stuck.is_noun(blamed - 1) {
        propose_without(stuck, blamed..blamed + 1, WORD_AFTER_NOUN);
    }
}

/// `a slice of bread`, `the edge of the table`. But not `the brother of the guard`.
fn drop_part_of<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (mut first, of) = (stuck.phrase.start, stuck.after_content_words(stuck.blamed));
    if stuck.word(of) != "of" || !english::is_part(stuck.word(of - 1)) {
        return;
    }
    // One article is enough.
    if first > stuck.start && stuck.is_article(first - 1) && stuck.is_article(of + 1) {
        first -= 1;
    }
    propose_without(stuck, first..of + 1, PART_OF);
}

/// Drops a phrase that says where a thing is, or all of the command from such a phrase on.
fn drop_phrases<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (blamed, end) = (stuck.blamed, stuck.end);
    let is_object = |&at: &usize| match stuck.function(at) {
        Some(function) => matches!(function, Function::Pronoun(_)),
        None => stuck.is_name_word(stuck.word(at)) || stuck.is_direction(at),
    };
    let Some(object) = (stuck.start + 1..=blamed).find(is_object) else { return };

    // A later cut can help only if the blamed word might mean something without what follows it.
    if let Some(cut) = (blamed + 1..end).find(|&at| opens_phrase(stuck, at))
        && (stuck.is_name_word(stuck.word(blamed))
            || (!stuck.is_content_word(blamed) && cut == blamed + 1))
    {
        propose_without(stuck, cut..end, LATER_PHRASES);
    }
    let Some(cut) = (object + 1..=blamed).rev().find(|&at| opens_phrase(stuck, at)) else { return };
    propose_without(stuck, cut..end, BLAMED_PHRASE_ON);
    if let Some(next) =
        (cut + 2..end).find(|&at| stuck.is_preposition(at) && !stuck.is_preposition(at - 1))
    {
        propose_without(stuck, cut..next, BLAMED_PHRASE_ONLY);
    }
}

fn opens_phrase<W: World, A>(stuck: &Stuck<'_, W, A>, at: usize) -> bool {
    let word = stuck.word(at);
    let is_link = matches!(stuck.function(at), Some(Function::Preposition | Function::Of));
    // In `the left drawer`, `left` opens nothing.
    let is_detail = english::opens_detail(word) && !stuck.is_article(at - 1);
    at < stuck.end && !stuck.is_hyphenated(at) && (is_link || is_detail || word == ",")
}

/// Proposes the command without these words, unless they have its verb or a number.
fn propose_without<W: World, A>(stuck: &mut Stuck<'_, W, A>, mut words: Range<usize>, cost: Cost) {
    if words.start <= stuck.start || stuck.may_have_number(words.clone()) {
        return;
    }
    // A comma goes with the phrase that it sets apart.
    if words.end == stuck.end && stuck.word(words.start - 1) == "," {
        words.start -= 1;
    }
    // `an old lamp` becomes `a lamp`.
    if matches!(stuck.word(words.start - 1), "a" | "an") && stuck.is_content_word(words.end) {
        let article = english::indefinite_article(stuck.word(words.end));
        stuck.replace(words.start - 1..words.end, article, cost).reshape();
    } else {
        stuck.remove(words, cost).reshape();
    }
}
