//! Words that the game has used for a thing, though its name lacks them: `take the green pear`.

use std::ops::Range;

use super::draft::Cost;
use super::prose::DescribingWords;
use super::stuck::{FoldedWords, Stuck};
use crate::command::scene::Scene;
use crate::command::{Problem, World};
use crate::names::english::{self, Function};
use crate::names::has_word;

pub(super) fn propose_sure<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    match stuck.problem {
        Problem::NotFound { .. } => {
            rename(stuck, stuck.phrase.clone());
            // `put rope pack` has two objects.
            if stuck.blamed > stuck.phrase.start && stuck.is_noun(stuck.word(stuck.blamed - 1)) {
                rename(stuck, stuck.blamed..stuck.phrase.end);
            }
        }
        // `flashlight`, by itself
        Problem::UnknownVerb { .. } => rename(stuck, stuck.start..stuck.end),
        _ => {}
    }
    drop_detail(stuck);
}

/// Whether each of `words` is in a thing's name, or in what its own texts call it. Unless `any_word`,
/// the last must be a noun.
pub(super) fn is_called<W: World, A>(
    scene: &Scene<'_, W, A>,
    thing: W::Id,
    words: &[&str],
    any_word: bool,
) -> bool {
    let name = scene.world.name(thing);
    let Some(lacking) = words.iter().find(|word| !name.answers_to(word)) else { return false };
    let texts = || scene.world.descriptions(scene.actor, thing);
    if !texts().any(|text| has_word(text, lacking)) {
        return false;
    }
    if !texts().all(|text| scene.spend_on(text)) {
        return false;
    }
    let mut described = DescribingWords::default();
    texts().for_each(|text| described.add_own_text(name, text));
    let has = |called: &[String], word: &str| called.iter().any(|own| own == word);
    let is_noun = |word: &&str| name.has_noun(word) || has(&described.nouns, word);
    let is_its =
        |word: &&str| name.answers_to(word) || has(&described.adjectives, word) || is_noun(word);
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
    phrase.end += usize::from(has_stand_in);
    let is_in_room_text = words.len() > 1 && words.iter().all(|word| scene.room_mentions(word));
    // If the noun is some thing's own, it is one of those that is meant.
    let noun = words.last().copied().filter(|last| !has_stand_in && stuck.is_noun(last));
    for &thing in scene.perceived() {
        if noun.is_some_and(|noun| !scene.world.name(thing).has_noun(noun)) {
            continue;
        }
        if is_called(scene, thing, &words, has_stand_in) {
            stuck.name(phrase.clone(), thing, Cost::sure(1));
        } else if is_in_room_text && is_called_by_the_room(scene, thing, &words) {
            // The room may be speaking of some other pear.
            stuck.name(phrase.clone(), thing, Cost::doubtful(1));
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
    scene
        .world
        .descriptions(scene.actor, room)
        .for_each(|text| described.add_other_text(name, text));
    let is_its =
        |word: &&str| name.answers_to(word) || described.adjectives.iter().any(|own| own == word);
    adjectives.iter().all(is_its)
}

/// `the hat with the ribbon` is the hat whose description has a ribbon.
fn drop_detail<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let scene = stuck.scene;
    // In `hit the troll with the axe` the verb has a use for `with`, and the parser went past it.
    let is_link =
        |at: &usize| stuck.word(*at) == "of" || (stuck.word(*at) == "with" && *at == stuck.blamed);
    let Some(link) = (stuck.start + 2..=stuck.blamed).rev().find(is_link) else { return };
    let first = link + 1 + usize::from(stuck.is_article(link + 1));
    let detail = first..(first..).find(|&at| !stuck.is_content_word(at)).unwrap_or(first);
    let mut named = link;
    while named > stuck.start + 1 && stuck.is_content_word(named - 1) {
        named -= 1;
    }
    if detail.is_empty() || named == link || detail.clone().any(|at| stuck.is_number(at)) {
        return;
    }
    for &thing in scene.perceived() {
        let name = scene.world.name(thing);
        let is_named = name.has_noun(stuck.word(link - 1))
            && (named..link).all(|at| name.answers_to(stuck.word(at)));
        let is_told = |at: usize| {
            let mut texts = scene.world.descriptions(scene.actor, thing);
            texts.any(|text| scene.spend_on(text) && has_word(text, stuck.word(at)))
        };
        if is_named && detail.clone().all(is_told) {
            // `It holds acid, and not water` has the word too, and so has `It is made to hold water`.
            let mut texts = scene.world.descriptions(scene.actor, thing);
            let denies =
                |text: &str| FoldedWords::new(text).texts().into_iter().any(english::is_reversal);
            let is_plain = stuck.word(link) == "with" || stuck.is_noun(stuck.word(detail.end - 1));
            let is_sure = is_plain && !texts.any(denies);
            stuck.name(named..detail.end, thing, Cost { doubts: usize::from(!is_sure), effort: 2 });
        }
    }
}
