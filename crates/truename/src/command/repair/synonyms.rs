//! Other words for a thing: `flashlight` for the torch, `longer` for the long rope.
//!
//! The blamed word is looked up alone and with each neighbour, in the singular too. A synonym is
//! proposed only if something here answers to it. It is sure if it means just the same, and
//! doubtful if a game might tell the two apart, as it might a mug from a cup.

use std::ops::Range;

use super::cost::Cost;
use super::stuck::Stuck;
use crate::command::World;
use crate::names::Name;
use crate::names::english::{self, DEGREE_ENDINGS, PLURAL_ENDINGS};

/// A row of alike words lists the nearest first, so every few words along it cost one more.
const ALIKE_WORDS_A_STEP: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Closeness {
    Same,
    Alike,
}

pub(super) fn propose_sure<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    propose_synonyms(stuck, Closeness::Same);
    propose_plain_degree(stuck);
}

pub(super) fn propose_doubtful<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    propose_synonyms(stuck, Closeness::Alike);
}

/// `the longer rope`
fn propose_plain_degree<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let at = stuck.blamed;
    if !stuck.may_replace(at) || !stuck.is_content_word(at) || !is_before_a_noun(stuck, at) {
        return;
    }
    for stem in plain_degrees(stuck.word(at)) {
        if stuck.is_name_word(&stem) {
            // The small key is not the smallest, if there is a tiny one.
            let has_rival = english::synonyms(&stem).any(|(other, _)| stuck.is_name_word(other));
            stuck.replace(at..at + 1, stem, Cost::ONE_WORD.doubtful_if(has_rival));
        }
    }
}

/// The plain adjectives that a comparative or a superlative could stand for.
pub(super) fn plain_degrees(word: &str) -> Vec<String> {
    let mut stems = english::stems(word, DEGREE_ENDINGS);
    // A `hammer` is no more `ham` than anything else.
    stems.retain(|stem| english::is_gradable(stem));
    let mut plain = stems.clone();
    for stem in &stems {
        let same = english::synonyms(stem).filter(|(_, is_same)| *is_same);
        plain.extend(same.map(|(word, _)| word.to_owned()));
    }
    plain
}

fn propose_synonyms<W: World, A>(stuck: &mut Stuck<'_, W, A>, closeness: Closeness) {
    let at = stuck.blamed;
    for words in [at.saturating_sub(1)..at + 1, at..at + 2, at..at + 1] {
        let is_replaceable = |at: usize| stuck.is_content_word(at) && stuck.may_replace(at);
        if !words.clone().all(is_replaceable) || (stuck.has_verb && words.start == stuck.start) {
            continue;
        }
        let typed = stuck.words[words.clone()].join(" ");
        for (synonym, cost) in synonyms_of(&typed, closeness) {
            propose_if_here(stuck, words.clone(), synonym, cost);
        }
        for singular in english::stems(&typed, PLURAL_ENDINGS) {
            for (synonym, cost) in synonyms_of(&singular, closeness) {
                propose_if_here(stuck, words.clone(), &Name::new(synonym).plural(), cost);
            }
        }
    }
}

fn synonyms_of(words: &str, closeness: Closeness) -> impl Iterator<Item = (&'static str, Cost)> {
    let cost = move |order: usize| match closeness {
        Closeness::Same => Cost::ONE_WORD,
        Closeness::Alike => Cost::ONE_WORD + Cost::doubtful(order / ALIKE_WORDS_A_STEP),
    };
    english::synonyms(words)
        .filter(move |(_, is_same)| *is_same == (closeness == Closeness::Same))
        .enumerate()
        .map(move |(order, (synonym, _))| (synonym, cost(order)))
}

fn propose_if_here<W: World, A>(
    stuck: &mut Stuck<'_, W, A>,
    words: Range<usize>,
    synonym: &str,
    cost: Cost,
) {
    if !synonym.split(' ').all(|word| stuck.is_name_word(word)) {
        return;
    }
    // `bowl` may stand for a dish, but not for a dish sponge.
    let last = synonym.rsplit(' ').next().unwrap_or(synonym);
    if is_before_a_noun(stuck, words.end - 1) || stuck.scene.is_noun(last) {
        stuck.replace(words, synonym, cost);
    }
}

/// Whether the word after this one makes an adjective of it.
fn is_before_a_noun<W: World, A>(stuck: &Stuck<'_, W, A>, at: usize) -> bool {
    stuck.is_content_word(at + 1) || stuck.word(at + 1) == "one"
}
