//! Verbs that have no effect of their own, but that plainly mean another when said of some things:
//! `use the key on the door`, `stop the engine`.
//!
//! This is decided here and not by the parser, so that a world's own hooks and replies come first.

use truename::command::{Flags, Outcome, Repairs, World};

use crate::engine::Turn;
use crate::state::ThingId;
use truename::command::Object::Thing;

/// Runs the command that this call must mean, if there is one.
pub(super) fn perform_what_is_meant(turn: &mut Turn<'_>) -> Option<Outcome> {
    if !turn.game.repairs.contains(Repairs::PHRASING | Repairs::UNASKED) {
        return None;
    }
    let (thing, target) = (turn.direct()?, turn.indirect());
    if [thing].iter().chain(&target).any(|&thing| turn.is(thing, Flags::UNOBVIOUS)) {
        return None;
    }
    let is = |flags| turn.is(thing, flags);
    let key = match (turn.call().key(), target) {
        ("use", Some(target)) => return use_on(turn, thing, target),
        ("use", None) if is(Flags::SWITCHABLE) && !is(Flags::ON) => "switch on",
        ("use", None) if is(Flags::DOOR) => "enter",
        ("use", None) if is(Flags::WEARABLE) => "wear",
        ("use", None) if turn.property(thing, "text").is_some() => "read",
        ("dress", None) if is(Flags::WEARABLE) && turn.call().verb() == "dress" => "wear",
        ("dress", None) if is(Flags::WORN) && turn.call().verb() == "undress" => "remove",
        ("start", None) if is(Flags::SWITCHABLE) => "switch on",
        ("stop", None) if is(Flags::SWITCHABLE) => "switch off",
        // Many languages open and close a tap or a light.
        ("open", None) if is(Flags::SWITCHABLE) && !is(Flags::OPENABLE) => "switch on",
        ("close", None) if is(Flags::SWITCHABLE) && !is(Flags::OPENABLE) => "switch off",
        _ => return None,
    };
    if key == "wear" && !take_up(turn, thing) {
        return Some(Outcome::Refused);
    }
    Some(turn.perform(key, Some(Thing(thing)), None))
}

/// Only a key has a plain use on another thing. It is tried whether or not it fits, so that the reply
/// gives nothing away.
fn use_on(turn: &mut Turn<'_>, thing: ThingId, target: ThingId) -> Option<Outcome> {
    let is_key_for = |key, lock| turn.name(key).answers_to("key") && turn.is(lock, Flags::LOCKABLE);
    let (key, lock) = [(thing, target), (target, thing)]
        .into_iter()
        .find(|&(key, lock)| is_key_for(key, lock))?;
    if !take_up(turn, key) {
        return Some(Outcome::Refused);
    }
    Some(turn.perform("unlock", Some(Thing(lock)), Some(Thing(key))))
}

/// False if the thing is not in hand and cannot be.
fn take_up(turn: &mut Turn<'_>, thing: ThingId) -> bool {
    turn.location(thing) == Some(turn.actor())
        || turn.first("take", thing, None) != Outcome::Refused
}
