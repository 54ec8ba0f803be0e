//! A command that is sound, but that the rest of its line takes back or puts in doubt: `eat the cake,
//! no wait`, `eat the cake?`. It is not run, since much that is done cannot be undone.

use super::corrections::{LastCommand, with_object_replaced};
use crate::command::World;
use crate::command::grammar::MINOR;
use crate::command::interpret::{Edit, Input, Understood, interpret};
use crate::command::repair::{FoldedWords, as_read};
use crate::command::scene::Scene;
use crate::command::sentence::Meaning;
use crate::names::english;

pub(super) enum Misgiving<Id> {
    /// The command was taken back, with nothing in its place.
    Withdrawn,
    /// This may be what is wanted.
    Offer(Input<Id>),
}

pub(super) fn about<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    understood: &Understood<W::Id>,
) -> Option<Misgiving<W::Id>> {
    let (start, end) = (understood.start, understood.reading.end);
    let rest = &input.text[end..];
    let Meaning::Plan(plan) = &understood.reading.meaning else { return None };
    if rest.is_empty() || plan.free_text.is_some() {
        return None;
    }
    // No harm comes of looking, and `quit. no` answers the game's own question.
    let command = scene.commands.merged.command(plan.entry);
    if command.is_passive() || command.abbreviation_rank().is_none() {
        return None;
    }
    let own = input.edited(&Edit::new(end..input.text.len(), ""));
    let offer = |own: Input<W::Id>| {
        let own = own.edited(&Edit::new(0..start, ""));
        Misgiving::Offer(Input { text: as_read(&own.text), is_settled: true, ..own })
    };

    if let Some(instead) = after_retraction(scene, rest) {
        let last = LastCommand { input: own, objects: plan.objects.clone() };
        if let Some(replaced) = with_object_replaced(scene, &last, instead).pop() {
            return Some(offer(replaced));
        }
        let command = Input { is_settled: true, ..Input::new(instead) };
        let is_sound =
            scene.untraced(|| interpret(scene, &command)).is_ok_and(|read| read.is_sound());
        return Some(if is_sound { Misgiving::Offer(command) } else { Misgiving::Withdrawn });
    }
    let is_asked =
        rest.strip_prefix('?').is_some_and(|after| !after.starts_with(char::is_alphanumeric));
    (is_asked && !english::is_request(&FoldedWords::new(&own.text).texts())).then(|| offer(own))
}

/// What follows the `no` or `I mean` that opens `rest`, if anything of the kind does.
fn after_retraction<'t, W: World, A>(scene: &Scene<'_, W, A>, rest: &'t str) -> Option<&'t str> {
    let folded = FoldedWords::new(rest);
    let words = folded.texts();
    let first = words.iter().position(|word| !english::is_mark(word)).filter(|&at| at > 0)?;
    // A game with a `no` of its own may be waiting for that answer.
    let is_games_own = |word: &str| {
        scene.commands.get(word).is_some_and(|found| found.command().category_name() != MINOR)
    };
    if words[first] == "no" && is_games_own("no") {
        return None;
    }
    let end = first + english::retraction(&words[first..])?;
    let instead = (end..words.len()).find(|&at| !english::is_mark(words[at]));
    let instead = instead.map_or("", |at| &rest[folded.span(at).start..]);
    Some(instead.trim_end_matches(['.', '!', '?', ' ']))
}
