//! Speech.

use truename::command::{Flags, Object, Outcome, Syntax};

use crate::engine::{Message, Turn, mentions};
use crate::state::{ThingId, Value};

pub(super) fn say(turn: &mut Turn<'_>) -> Outcome {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let call = turn.call();
    // The quote that stands for `say` may be closed, and the speech may be in quotes of its own.
    let unquoted = match call.verb() {
        "\"" => call.text().strip_suffix(QUOTES),
        "'" => call.text().strip_suffix('\''),
        _ => call.text().strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES)),
    };
    match unquoted.filter(|inner| !inner.contains(QUOTES)).unwrap_or(call.text()) {
        "" => turn.refuse("say-nothing"),
        speech => turn.announce(Message::new("say").value("speech", turn.spoken(speech))),
    }
}

/// `talk`, `ask`, `tell` and `consult`, which answer from the thing's `topics`.
pub(super) fn address(turn: &mut Turn<'_>, listener: ThingId) -> Outcome {
    let key = turn.call().key();
    if let Some(answer) = answer(turn, listener) {
        turn.reply(answer)
    } else if listener == turn.actor() {
        turn.refuse("talk-self")
    } else if key == "tell" && turn.is_served && turn.is_played(listener) {
        turn.refuse("page-nothing")
    } else if turn.is(listener, Flags::PERSON) || key == "consult" {
        turn.refuse(Message::new(key.to_owned()))
    } else {
        turn.refuse("talk-unfit")
    }
}

/// The topic with the longest phrase that the player mentioned, or else `otherwise`.
fn answer(turn: &Turn<'_>, listener: ThingId) -> Option<Message> {
    let typed = turn.call().indirect.as_ref()?.text()?;
    let topics = turn.property(listener, "topics")?;
    let scored = topics.entries().iter().rev().filter_map(|(phrases, answer)| {
        let length = phrases.split(',').filter_map(|phrase| mentions(typed, phrase)).max()?;
        Some((length, turn.varying(answer, listener, turn.actor())?))
    });
    let fallback = || turn.varying(topics.get("otherwise")?, listener, turn.actor());
    scored
        .max_by_key(|(length, _)| *length)
        .map(|(_, answer)| answer)
        .or_else(fallback)
        .map(|answer| Message::template(answer).owned_by(listener))
}

/// A character who `obeys` carries out any order, or those whose verbs are listed.
pub(super) fn order(turn: &mut Turn<'_>, listener: ThingId) -> Outcome {
    let obeys = turn
        .property(listener, "obeys")
        .filter(|obeys| obeys.is_true() && !turn.is_played(listener))
        .cloned();
    let Some(obeys) = obeys else {
        return turn.refuse(match turn.is(listener, Flags::PERSON) {
            _ if listener == turn.actor() => "talk-self",
            true => "order",
            false => "talk-unfit",
        });
    };
    let line = turn.call().indirect.as_ref().and_then(Object::text).unwrap_or_default();
    // Or a player could put words in the mouth of one of the game's own characters.
    let commands = turn.is_served.then(|| turn.game.commands(listener));
    let takes_free_text = |key: &str| {
        let found = commands.as_ref().and_then(|commands| commands.get(key));
        found.is_some_and(|found| !matches!(found.command().reads(), Syntax::Sentence(_)))
    };
    let permitted = |key: &str| match obeys {
        _ if key == "order" => false,
        Value::Bool(true) => !takes_free_text(key),
        _ => obeys.texts().any(|verb| verb == key),
    };
    if obeys.texts().any(takes_free_text) {
        turn.mark_as_speech();
    }
    let heard = turn.told_so_far();
    match turn.command(listener, line, permitted) {
        None => turn.refuse("order-unclear"),
        Some(Outcome::Done) if turn.told_so_far() > heard => Outcome::Done,
        Some(Outcome::Done) => turn.reply("order-done"),
        Some(_) => turn.refuse("order-failed"),
    }
}
