//! Mending the answer to "which do you mean?": `clwa`, `the bigger one`, `the one that is orange`.
//!
//! The first word that none of the choices has is the one to mend. Nothing is offered here, since
//! the question is still open and the player need only answer again.

use super::Repairs;
use super::descriptions::is_called;
use super::spelling::corrections;
use super::stuck::is_number;
use super::synonyms::plain_degrees;
use crate::command::World;
use crate::command::scene::Scene;
use crate::command::tokens::FoldedWords;
use crate::names::english;

/// What the answer may surely have been, with one word changed. `rivals` are the things on offer.
pub(crate) fn mended_answers<W: World, A>(
    scene: &Scene<'_, W, A>,
    allowed: Repairs,
    rivals: &[W::Id],
    answer: &str,
) -> Vec<String> {
    let folded = FoldedWords::new(answer);
    let words = folded.texts();
    let names = || rivals.iter().map(|&thing| scene.world.name(thing));
    let is_in_a_choice = |word: &str| names().any(|name| name.answers_to(word));
    let is_content_word = |word: &str| english::function(word).is_none() && !english::is_mark(word);
    let Some(at) = words.iter().position(|word| is_content_word(word) && !is_in_a_choice(word))
    else {
        return Vec::new();
    };
    let typed = words[at];
    let is_untouchable = is_number(typed) || words.iter().any(|word| english::is_reversal(word));
    if is_untouchable || !allowed.contains(Repairs::UNASKED) {
        return Vec::new();
    }

    let mut meant: Vec<String> = Vec::new();
    if allowed.contains(Repairs::SYNONYMS) {
        let same = english::synonyms(typed).filter(|(_, is_same)| *is_same);
        meant.extend(same.map(|(word, _)| word.to_owned()).chain(plain_degrees(typed)));
        meant.retain(|word| is_in_a_choice(word));
    }
    if allowed.contains(Repairs::SLIPS) && !english::is_known(typed) {
        let known: Vec<&str> =
            names().flat_map(|name| name.words()).map(|(word, _)| word).collect();
        let sure = corrections(typed, &known).into_iter().filter(|(_, cost)| cost.is_sure());
        meant.extend(sure.map(|(word, _)| word.to_owned()));
    }
    let span = folded.span(at);
    let in_answer = |word: String| [&answer[..span.start], &word, &answer[span.end..]].concat();
    let mut answers: Vec<String> = meant.into_iter().map(in_answer).collect();
    if allowed.contains(Repairs::DESCRIPTIONS) {
        let content: Vec<&str> =
            words.iter().copied().filter(|word| is_content_word(word)).collect();
        for &thing in rivals {
            if scene.perceived().contains(&thing) && is_called(scene, thing, &content, true) {
                answers.push(scene.world.name(thing).definite());
            }
        }
    }
    answers.dedup();
    answers
}
