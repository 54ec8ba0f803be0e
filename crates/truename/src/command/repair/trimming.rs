//! The command without the words that mean nothing here. It is only ever offered.
//!
//! People describe more than a game knows: `pick up the blue pen from the edge of the table`. The
//! first thing that they name is what the command is about, so its noun is never dropped.

use std::ops::Range;

use super::draft::Cost;
use super::stuck::Stuck;
use crate::command::World;
use crate::command::sentence::direction_named;
use crate::names::english::{self, Function};

pub(super) fn propose_doubtful<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    // Without the words that narrow it, `all` would be more than was asked for.
    let is_sweeping = (stuck.start..stuck.end).any(|at| stuck.function(at) == Some(Function::All));
    if is_sweeping || !stuck.has_verb || stuck.blamed == stuck.start {
        return;
    }
    // So would a plural: `tow coins` may be two of them.
    let mut run = (stuck.blamed..).take_while(|&at| {
        stuck.is_content_word(at) || stuck.word(at) == "of" || stuck.is_article(at)
    });
    let narrows_a_plural = run.any(|at| at > stuck.blamed && stuck.is_plural(stuck.word(at)));
    if stuck.is_content_word(stuck.blamed) && !narrows_a_plural {
        drop_words(stuck);
        drop_part_of(stuck);
    }
    drop_phrases(stuck);
}

/// `the blue pen`, `the apple slice`
fn drop_words<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (blamed, phrase) = (stuck.blamed, stuck.phrase.clone());
    let is_known = stuck.is_known(stuck.word(blamed));
    if stuck.is_content_word(blamed + 1) && !opens_phrase(stuck, blamed + 1) {
        propose_without(stuck, blamed..blamed + 1, 1);
    }
    if blamed == phrase.start || !stuck.is_content_word(blamed - 1) {
        return;
    }
    // The words before it name one thing, and it names another or nothing.
    if is_known || english::synonyms(stuck.word(blamed)).next().is_some() {
        propose_without(stuck, phrase.start..blamed, 2);
    }
    if stuck.is_noun(stuck.word(blamed - 1)) {
        propose_without(stuck, blamed..blamed + 1, 4);
    }
}

/// `a slice of bread`, `the edge of the table`. But not `the brother of the guard`.
fn drop_part_of<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let first = stuck.phrase.start;
    let of = (stuck.blamed..).find(|&at| !stuck.is_content_word(at)).unwrap_or(first);
    if stuck.word(of) != "of" || !english::is_part(stuck.word(of - 1)) {
        return;
    }
    let article = usize::from(stuck.is_article(first - 1) && stuck.is_article(of + 1));
    propose_without(stuck, first - article..of + 1, 2);
}

/// Drops a phrase that says where a thing is, or all of the command from such a phrase on.
fn drop_phrases<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (blamed, end) = (stuck.blamed, stuck.end);
    let is_object = |at: &usize| {
        let word = stuck.word(*at);
        match stuck.function(*at) {
            Some(function) => matches!(function, Function::Pronoun(_)),
            None => stuck.is_known(word) || direction_named(stuck.scene.commands, word).is_some(),
        }
    };
    let Some(object) = (stuck.start + 1..=blamed).find(is_object) else { return };
    let before = (object + 1..=blamed).rev().find(|&at| opens_phrase(stuck, at));
    let after = (blamed + 1..end).find(|&at| opens_phrase(stuck, at));
    // What comes late in a sentence matters least, so it is cheapest to cut there.
    let may_stay = stuck.is_known(stuck.word(blamed))
        || (!stuck.is_content_word(blamed) && after == Some(blamed + 1));
    if let Some(cut) = after.filter(|_| may_stay) {
        propose_without(stuck, cut..end, 1);
    }
    let Some(cut) = before else { return };
    propose_without(stuck, cut..end, 4);
    let opens_place = |at: usize| stuck.function(at) == Some(Function::Preposition);
    if let Some(next) = (cut + 2..end).find(|&at| opens_place(at) && !opens_place(at - 1)) {
        propose_without(stuck, cut..next, 6);
    }
}

fn opens_phrase<W: World, A>(stuck: &Stuck<'_, W, A>, at: usize) -> bool {
    let word = stuck.word(at);
    let is_link = matches!(stuck.function(at), Some(Function::Preposition | Function::Of));
    // In `the left drawer`, `left` opens nothing.
    let is_detail = english::opens_detail(word) && !stuck.is_article(at - 1);
    at < stuck.end && !stuck.is_hyphenated(at) && (is_link || is_detail || word == ",")
}

fn propose_without<W: World, A>(
    stuck: &mut Stuck<'_, W, A>,
    mut words: Range<usize>,
    effort: usize,
) {
    if words.clone().any(|at| stuck.is_number(at)) {
        return;
    }
    // A comma goes with the phrase that it sets apart.
    if words.end == stuck.end && stuck.word(words.start - 1) == "," {
        words.start -= 1;
    }
    let cost = Cost::doubtful(effort);
    let draft =
        if matches!(stuck.word(words.start - 1), "a" | "an") && stuck.is_content_word(words.end) {
            let article = english::indefinite_article(stuck.word(words.end));
            stuck.replace(words.start - 1..words.end, article, cost)
        } else {
            stuck.remove(words, cost)
        };
    draft.is_reshaped = true;
}
