//! Verbs that have no effect of their own, but that plainly mean another when said of some things:
//! `use the key on the door`, `stop the engine`.
//!
//! This is decided here and not by the parser, so that a world's own hooks and replies come first.

use truename::command::Object::Thing;
use truename::command::{Flags, Outcome, Repairs, World};

use crate::engine::{Message, Turn};
use crate::state::ThingId;

/// Runs the command that this call must mean, if there is one.
pub(super) fn perform_what_is_meant(turn: &mut Turn<'_>) -> Option<Outcome> {
    // An order is carried out just as it was given, or `obeys` would not limit it.
    if !turn.is_typed() || !turn.game.repairs.contains(Repairs::PHRASING | Repairs::UNASKED) {
        return None;
    }
    let thing = turn.direct()?;
    if super::objects(turn).any(|object| turn.is(object, Flags::UNOBVIOUS)) {
        return None;
    }
    if let Some(target) = turn.indirect() {
        return match turn.call().key() {
            "use" => use_on(turn, thing, target),
            "hide" => hide_by(turn, thing, target),
            _ => None,
        };
    }
    let key = verb_meant(turn, thing)?;
    say_how_it_was_read(turn, format!("{key} {}", turn.name(thing).definite()));
    if matches!(key, "wear" | "eat") && !take_if_needed(turn, thing) {
        return Some(Outcome::Refused);
    }
    Some(turn.perform(key, Some(Thing(thing)), None))
}

/// The key of the verb that a call with one object means.
fn verb_meant(turn: &Turn<'_>, thing: ThingId) -> Option<&'static str> {
    let is = |flags| turn.is(thing, flags);
    let typed = turn.call().verb();
    Some(match turn.call().key() {
        "use" if is(Flags::SWITCHABLE) && !is(Flags::ON) => "switch on",
        "use" if is(Flags::DOOR) => "enter",
        "use" if is(Flags::WEARABLE) => "wear",
        "use" if turn.property(thing, "text").is_some() => "read",
        "dress" if typed == "dress" && is(Flags::WEARABLE) => "wear",
        "dress" if typed == "undress" && is(Flags::WORN) => "remove",
        "start" if is(Flags::SWITCHABLE) => "switch on",
        "stop" if is(Flags::SWITCHABLE) => "switch off",
        "drink" if typed == "swallow" && is(Flags::EDIBLE) && !is(Flags::DRINKABLE) => "eat",
        "open" if is_opened_by_its_switch(turn, thing) => "switch on",
        "close" if is_opened_by_its_switch(turn, thing) => "switch off",
        _ => return None,
    })
}

/// Many languages open and close a tap or a light. None opens a bomb that way.
fn is_opened_by_its_switch(turn: &Turn<'_>, thing: ThingId) -> bool {
    const NOUNS: [&str; 9] =
        ["tap", "faucet", "shower", "light", "lamp", "radio", "television", "tv", "fan"];
    turn.is(thing, Flags::SWITCHABLE)
        && !turn.is(thing, Flags::OPENABLE)
        && (turn.is(thing, Flags::LIGHT)
            || NOUNS.iter().any(|noun| turn.name(thing).answers_to(noun)))
}

fn say_how_it_was_read(turn: &mut Turn<'_>, command: String) {
    turn.tell(Message::verbatim(turn.wording().read_as(&command)));
}

/// Only a key has a plain use on another thing. It is tried whether or not it fits, so that the reply
/// gives nothing away.
fn use_on(turn: &mut Turn<'_>, thing: ThingId, target: ThingId) -> Option<Outcome> {
    let is_key_for = |key, lock| turn.name(key).answers_to("key") && turn.is(lock, Flags::LOCKABLE);
    let (key, lock) = [(thing, target), (target, thing)]
        .into_iter()
        .find(|&(key, lock)| is_key_for(key, lock))?;
    let (key_name, lock_name) = (turn.name(key).definite(), turn.name(lock).definite());
    say_how_it_was_read(turn, format!("unlock {lock_name} with {key_name}"));
    if !take_if_needed(turn, key) {
        return Some(Outcome::Refused);
    }
    Some(turn.perform("unlock", Some(Thing(lock)), Some(Thing(key))))
}

/// `hide the coin under the bed`
fn hide_by(turn: &mut Turn<'_>, thing: ThingId, target: ThingId) -> Option<Outcome> {
    let word =
        turn.call().modifiers().iter().find(|word| matches!(word.as_str(), "under" | "behind"))?;
    if !take_if_needed(turn, thing) {
        return Some(Outcome::Refused);
    }
    Some(turn.perform(&format!("put {word}"), Some(Thing(thing)), Some(Thing(target))))
}

/// False if the thing is not in hand and cannot be.
fn take_if_needed(turn: &mut Turn<'_>, thing: ThingId) -> bool {
    turn.location(thing) == Some(turn.actor())
        || turn.first("take", thing, None) != Outcome::Refused
}
