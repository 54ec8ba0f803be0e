//! Words that the game has used for a thing, though its name lacks them.
//!
//! A player who has just read `A bruised green pear` will type `take the green pear`, whatever
//! words the author gave it. `prose` finds what each perceived thing's texts call it. A thing that
//! they call by all the typed words is proposed by its own name, pinned so that no look-alike is
//! taken for it.
//!
//! ```text
//! take the green pear  ->  take the pear, pinned to the green one
//! ```

use std::ops::Range;

use super::cost::Cost;
use super::prose::DescribingWords;
use super::stuck::Stuck;
use crate::command::scene::Scene;

use crate::command::{Problem, World};
use crate::names::english::{self, Function};
use crate::names::{fold_words, has_word};

pub(super) fn propose_sure<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    match stuck.problem {
        Problem::NotFound { .. } => {
            rename(stuck, stuck.phrase.clone());
            // `put rope pack` has two objects.
            if stuck.blamed > stuck.phrase.start && stuck.is_noun(stuck.blamed - 1) {
                rename(stuck, stuck.blamed..stuck.phrase.end);
            }
        }
        // `flashlight`, by itself
        Problem::UnknownVerb { .. } => rename(stuck, stuck.start..stuck.end),
        _ => {}
    }
    drop_detail(stuck);
}

/// Whether each of `words` is in a thing's name, or in what its own texts call it. Unless
/// `any_word`, the last must be a noun.
pub(super) fn is_called<W: World, A>(
    scene: &Scene<'_, W, A>,
    thing: W::Id,
    words: &[&str],
    any_word: bool,
) -> bool {
    let name = scene.world.name(thing);
    let Some(lacking) = words.iter().find(|word| !name.answers_to(word)) else { return false };
    // Looking for one word is far quicker than reading a text, and rules out nearly every thing.
    let texts = || scene.world.descriptions(scene.actor, thing);
    if !texts().any(|text| has_word(text, lacking)) {
        return false;
    }
    let mut described = DescribingWords::default();
    for text in texts() {
        if !scene.work.spend_on(text) {
            return false;
        }
        described.add_own_text(name, text);
    }
    let is_noun = |word: &&str| name.has_noun(word) || described.has_noun(word);
    let is_its =
        |word: &&str| name.answers_to(word) || described.has_adjective(word) || is_noun(word);
    words.iter().all(is_its) && (any_word || words.last().is_some_and(is_noun))
}

/// Proposes the name of each thing that these words call.
fn rename<W: World, A>(stuck: &mut Stuck<'_, W, A>, mut phrase: Range<usize>) {
    let scene = stuck.scene;
    if !phrase.clone().all(|at| stuck.is_content_word(at) && stuck.may_replace(at)) {
        return;
    }
    let words = stuck.words[phrase.clone()].to_vec();
    let has_stand_in = stuck.function(phrase.end) == Some(Function::One);
    if has_stand_in {
        phrase.end += 1;
    }
    let is_in_room_text = words.len() > 1 && words.iter().all(|word| scene.room_mentions(word));
    // If the noun is some thing's own, it is one of those that is meant.
    let noun = words.last().filter(|last| !has_stand_in && scene.is_noun(last));
    for &thing in scene.perceived() {
        if noun.is_some_and(|noun| !scene.world.name(thing).has_noun(noun)) {
            continue;
        }
        if is_called(scene, thing, &words, has_stand_in) {
            stuck.propose_name(phrase.clone(), thing, Cost::REWORDING);
        } else if is_in_room_text && is_called_by_the_room(scene, thing, &words) {
            // The room may be speaking of some other pear.
            stuck.propose_name(phrase.clone(), thing, Cost::GUESS);
        }
    }
}

fn is_called_by_the_room<W: World, A>(
    scene: &Scene<'_, W, A>,
    thing: W::Id,
    words: &[&str],
) -> bool {
    let name = scene.world.name(thing);
    let (Some(room), Some((noun, adjectives))) = (scene.seen_room(), words.split_last()) else {
        return false;
    };
    if !name.has_noun(noun) {
        return false;
    }
    let mut described = DescribingWords::default();
    for text in scene.world.descriptions(scene.actor, room) {
        described.add_other_text(name, text);
    }
    adjectives.iter().all(|word| name.answers_to(word) || described.has_adjective(word))
}

/// `the hat with the ribbon` is the hat whose description has a ribbon.
fn drop_detail<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let scene = stuck.scene;
    // In `hit the troll with the axe` the verb has a use for `with`, and the parser went past it.
    let is_link =
        |at: &usize| stuck.word(*at) == "of" || (stuck.word(*at) == "with" && *at == stuck.blamed);
    let Some(link) = (stuck.start + 2..=stuck.blamed).rev().find(is_link) else { return };
    let detail = stuck.noun_phrase_at(link + 1);
    let mut named = link..link;
    while named.start > stuck.start + 1 && stuck.is_content_word(named.start - 1) {
        named.start -= 1;
    }
    if detail.is_empty() || named.is_empty() || stuck.may_have_number(detail.clone()) {
        return;
    }
    for &thing in scene.perceived() {
        let name = scene.world.name(thing);
        if !name.has_noun(stuck.word(link - 1))
            || !named.clone().all(|at| name.answers_to(stuck.word(at)))
        {
            continue;
        }
        if !detail.clone().all(|at| is_described_with(scene, thing, stuck.word(at))) {
            continue;
        }
        // `It is made to hold water` has the word too, so after `of` it must be a thing in sight.
        // And `It holds acid, and not water` denies it.
        let is_plain = stuck.word(link) == "with" || stuck.is_noun(detail.end - 1);
        let is_sure =
            is_plain && !scene.world.descriptions(scene.actor, thing).any(denies_something);
        stuck.propose_name(named.start..detail.end, thing, Cost::ONE_WORD.doubtful_if(!is_sure));
    }
}

fn is_described_with<W: World, A>(scene: &Scene<'_, W, A>, thing: W::Id, word: &str) -> bool {
    let mut texts = scene.world.descriptions(scene.actor, thing);
    texts.any(|text| scene.work.spend_on(text) && has_word(text, word))
}

fn denies_something(text: &str) -> bool {
    fold_words(text).iter().any(|word| english::is_reversal(word))
}
