//! A command that is sound, but that the rest of its line takes back or puts in doubt: `eat the
//! cake, no wait`, `eat the cake?`. It is not run, since much that is done cannot be undone.

use super::conversation::LastCommand;
use super::corrections::with_object_replaced;
use crate::command::World;
use crate::command::interpret::{Edit, Input, Understood, is_sound};
use crate::command::repair::as_read;
use crate::command::scene::Scene;
use crate::command::sentence::Meaning;
use crate::command::tokens::FoldedWords;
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
    let command = scene.command(plan.entry);
    if command.is_passive() || command.is_exact() {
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
        return Some(if is_sound(scene, &command) {
            Misgiving::Offer(command)
        } else {
            Misgiving::Withdrawn
        });
    }
    // In `n?e` the mark only parts two commands.
    let is_asked =
        rest.strip_prefix('?').is_some_and(|after| !after.starts_with(char::is_alphanumeric));
    if is_asked && !english::is_request(&FoldedWords::new(&own.text).texts()) {
        return Some(offer(own));
    }
    None
}

/// What follows the `no` or `I mean` that opens `rest`, if anything of the kind does.
fn after_retraction<'t, W: World, A>(scene: &Scene<'_, W, A>, rest: &'t str) -> Option<&'t str> {
    let folded = FoldedWords::new(rest);
    let words = folded.texts();
    let first = words.iter().position(|word| !english::is_mark(word))?;
    // After `and` or `then`, with no mark, the words are the next command.
    if first == 0 {
        return None;
    }
    // A game with a `no` of its own may be waiting for that answer.
    if words[first] == "no" && scene.commands.get("no").is_some_and(|no| !no.command().is_minor()) {
        return None;
    }
    let end = first + english::retraction(&words[first..])?;
    match (end..words.len()).find(|&at| !english::is_mark(words[at])) {
        Some(at) => Some(rest[folded.span(at).start..].trim_end_matches(['.', '!', '?', ' '])),
        None => Some(""),
    }
}
