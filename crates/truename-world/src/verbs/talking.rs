//! Saying things, asking about topics, and giving orders.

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
        // They meant to send a message, and left its words out.
        turn.refuse("page-nothing")
    } else if turn.is(listener, Flags::PERSON) || key == "consult" {
        turn.refuse(Message::new(key.to_owned()))
    } else {
        turn.refuse("talk-unfit")
    }
}

/// The topic with the longest phrase that the player mentioned, or else `otherwise`. Of equals, the
/// first wins.
fn answer(turn: &Turn<'_>, listener: ThingId) -> Option<Message> {
    let typed = turn.call().indirect.as_ref()?.text()?;
    let topics = turn.property(listener, "topics")?;
    let mut best = None;
    for (phrases, cases) in topics.entries() {
        let longest = phrases.split(',').filter_map(|phrase| mentions(typed, phrase)).max();
        if let Some(length) = longest
            && best.is_none_or(|(best_length, _)| length > best_length)
            && let Some(text) = turn.varying(cases, listener, turn.actor())
        {
            best = Some((length, text));
        }
    }
    let text = match best {
        Some((_, text)) => text,
        None => turn.varying(topics.get("otherwise")?, listener, turn.actor())?,
    };
    Some(Message::template(text).owned_by(listener))
}

/// A character who `obeys` carries out any order, or those whose verbs are listed.
pub(super) fn order(turn: &mut Turn<'_>, listener: ThingId) -> Outcome {
    let obeys = match turn.property(listener, "obeys") {
        Some(obeys) if obeys.is_true() && !turn.is_played(listener) => obeys.clone(),
        _ if listener == turn.actor() => return turn.refuse("talk-self"),
        _ if turn.is(listener, Flags::PERSON) => return turn.refuse("order"),
        _ => return turn.refuse("talk-unfit"),
    };
    // On a server, `obeys = true` leaves out the commands that take free text. With those, a player
    // could put words in the mouth of one of the game's own characters.
    let commands = if turn.is_served { Some(turn.game.commands(listener)) } else { None };
    let takes_free_text = |key: &str| {
        let found = commands.as_ref().and_then(|commands| commands.get(key));
        found.is_some_and(|found| !matches!(found.command().reads(), Syntax::Sentence(_)))
    };
    let is_permitted = |key: &str| match obeys {
        _ if key == "order" => false,
        Value::Bool(true) => !takes_free_text(key),
        _ => obeys.texts().any(|verb| verb == key),
    };
    if obeys.texts().any(takes_free_text) {
        turn.mark_as_speech();
    }
    let line = turn.call().indirect.as_ref().and_then(Object::text).unwrap_or_default();
    let told_before = turn.told_so_far();
    match turn.command(listener, line, is_permitted) {
        None => turn.refuse("order-unclear"),
        Some(Outcome::Done) if turn.told_so_far() > told_before => Outcome::Done,
        Some(Outcome::Done) => turn.reply("order-done"),
        Some(_) => turn.refuse("order-failed"),
    }
}
