//! Other words for a thing: `flashlight` for the torch, `longer` for the long rope.

use super::draft::Cost;
use super::stuck::Stuck;
use crate::command::World;
use crate::names::english::{self, DEGREE_ENDINGS, PLURAL_ENDINGS};

pub(super) fn propose_sure<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    propose_synonyms(stuck, true);
    let blamed = stuck.blamed;
    // `longer` is a degree only before a noun. A `hammer` is no more `ham` than anything else.
    if !stuck.may_replace(blamed) || !stuck.is_content_word(blamed) {
        return;
    }
    if stuck.is_content_word(blamed + 1) || stuck.word(blamed + 1) == "one" {
        for stem in plain_degrees(stuck.word(blamed)) {
            if stuck.is_known(&stem) {
                // The small key is not the smallest, if there is a tiny one.
                let has_rival = english::synonyms(&stem).any(|(other, _)| stuck.is_known(other));
                stuck.replace(
                    blamed..blamed + 1,
                    stem,
                    Cost { doubts: usize::from(has_rival), effort: 2 },
                );
            }
        }
    }
}

pub(super) fn propose_doubtful<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    propose_synonyms(stuck, false);
}

/// The plain adjectives that a comparative or a superlative could stand for.
pub(super) fn plain_degrees(word: &str) -> Vec<String> {
    let mut stems = english::stems(word, DEGREE_ENDINGS);
    stems.retain(|stem| english::is_gradable(stem));
    let same =
        stems.iter().flat_map(|stem| english::synonyms(stem)).filter(|(_, is_same)| *is_same);
    let same: Vec<String> = same.map(|(word, _)| word.to_owned()).collect();
    [stems, same].concat()
}

/// Proposes the words that mean just the `same`, or else those that are only alike, for the word at
/// fault alone and with each of its neighbours.
fn propose_synonyms<W: World, A>(stuck: &mut Stuck<'_, W, A>, same: bool) {
    let blamed = stuck.blamed;
    for words in [blamed.saturating_sub(1)..blamed + 1, blamed..blamed + 2, blamed..blamed + 1] {
        let is_replaceable = |at: usize| stuck.is_content_word(at) && stuck.may_replace(at);
        if !words.clone().all(is_replaceable) || (stuck.has_verb && words.start == stuck.start) {
            continue;
        }
        let typed = stuck.words[words.clone()].join(" ");
        let singulars = english::stems(&typed, PLURAL_ENDINGS).into_iter().map(|stem| (stem, true));
        for (key, is_plural) in std::iter::once((typed.clone(), false)).chain(singulars) {
            let synonyms = english::synonyms(&key).filter(|(_, is_same)| *is_same == same);
            for (order, (synonym, _)) in synonyms.enumerate() {
                let synonym = if is_plural { pluralised(synonym) } else { synonym.to_owned() };
                // A `dish` stands for a bowl, but a `dish sponge` does not.
                let is_noun = || synonym.rsplit(' ').next().is_some_and(|last| stuck.is_noun(last));
                let is_modifier =
                    stuck.is_content_word(words.end) || stuck.word(words.end) == "one";
                if synonym.split(' ').all(|word| stuck.is_known(word)) && (is_modifier || is_noun())
                {
                    // A row lists its nearest words first.
                    let cost = if same { Cost::sure(2) } else { Cost::doubtful(2 + order / 4) };
                    stuck.replace(words.clone(), synonym, cost);
                }
            }
        }
    }
}

fn pluralised(words: &str) -> String {
    crate::names::Name::new(words).plural()
}
