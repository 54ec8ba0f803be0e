//! Walking between rooms, and getting in and out of things.
//!
//! Every way of walking ends in [`go`], so a hook on that sees them all. It takes these steps:
//!
//! 1. Finds the exit, and refuses if that is missing, barred by its condition, or locked.
//! 2. Gets the actor out of any seat, unless it is a vehicle, and opens the door.
//! 3. Moves the vehicle, or what is being pushed, and the actor.
//!
//! ```text
//! > north
//! (first opening the oak gate)
//! Mill
//! ```

use truename::command::{Flags, Object, Outcome, World};
use truename::internal::{GO, compass, holders};

use super::hiding::leave_behind;
use super::listing::in_or_on;
use crate::engine::{Message, Turn};
use crate::state::{Exit, ThingId, memo};

pub(super) fn go(turn: &mut Turn<'_>) -> Outcome {
    let (actor, pushed) = (turn.actor(), turn.take_pushed());
    let direction = turn.call().direct.as_ref().and_then(Object::text).unwrap_or_default();
    let Some(room) = turn.room_of(actor) else { return turn.refuse("go-nowhere") };
    if direction == "out" && turn.location(actor).is_some_and(|seat| seat != room) {
        return turn.perform("exit", None, None);
    }
    let (destination, door) = match usable_exit(turn, room, direction) {
        Ok(exit) => exit,
        Err(refusal) => return turn.refuse(refusal),
    };

    let vehicle = if pushed.is_some() { None } else { vehicle(turn) };
    if vehicle.is_none() && !leave_seats(turn, room) {
        return Outcome::Refused;
    }
    if let Some(door) = door
        && !turn.is(door, Flags::OPEN)
        && turn.first("open", door, None) == Outcome::Refused
    {
        return Outcome::Refused;
    }
    // A hook on one of those steps may have destroyed either.
    if !turn.exists(destination) || !turn.exists(actor) {
        return turn.refuse("go-nowhere");
    }

    let is_on_the_compass = compass(direction).is_some();
    if let Some(vehicle) = vehicle {
        turn.tell_those_outside(vehicle, if is_on_the_compass { "go-aboard" } else { "go-by" });
        leave_behind(turn, vehicle, Some(room));
        turn.arrive_aboard(vehicle, destination);
        return Outcome::Done;
    }
    if let Some(thing) = pushed {
        let id = if is_on_the_compass { "go-pushing" } else { "go-pushing-by" };
        turn.announce(Message::new(id).indirect(thing));
        leave_behind(turn, thing, Some(room));
        if turn.move_to(thing, Some(destination)) {
            turn.drop_listing(thing);
        }
    } else {
        turn.tell_others(if is_on_the_compass { "go" } else { "go-by" });
    }
    if turn.arrive(destination) { Outcome::Done } else { turn.refuse("go-nowhere") }
}

/// Where an exit leads and its door, or why the actor cannot go that way.
fn usable_exit(
    turn: &Turn<'_>,
    room: ThingId,
    direction: &str,
) -> Result<(ThingId, Option<ThingId>), Message> {
    let (actor, no_way) = (turn.actor(), || Message::new("go-nowhere"));
    let exit = turn.exits(room).find(|exit| exit.direction == direction).ok_or_else(no_way)?;
    if exit.door.is_some_and(|door| turn.is(door, Flags::HIDDEN)) {
        return Err(no_way());
    }
    let is_allowed = exit.condition.is_none_or(|condition| turn.holds(condition, room, actor));
    let destination = match (exit.to, exit.refusal) {
        (Some(destination), _) if is_allowed => destination,
        (_, Some(refusal)) => return Err(Message::prose(refusal).owned_by(room)),
        (_, None) => return Err(no_way()),
    };
    if let Some(door) = exit.door
        && turn.is(door, Flags::LOCKED)
    {
        let id = if turn.has_light(actor) { "open-locked" } else { "go-blocked" };
        return Err(Message::new(id).direct([door]));
    }
    Ok((destination, exit.door))
}

/// The vehicle that the actor is in, if that stands in a room.
pub(super) fn vehicle(turn: &Turn<'_>) -> Option<ThingId> {
    let outermost =
        holders(&**turn, turn.actor()).take_while(|&holder| !turn.is_room(holder)).last();
    outermost.filter(|&one| turn.has_memo(one, memo::VEHICLE))
}

/// `drive north`. `None` if the call is no such thing, or the actor is in no vehicle.
pub(super) fn drive(turn: &mut Turn<'_>) -> Option<Outcome> {
    let key = turn.call().key();
    if !key.starts_with("drive") {
        return None;
    }
    let vehicle = vehicle(turn)?;
    if turn.direct().or(turn.indirect()).is_some_and(|named| named != vehicle) {
        return None;
    }
    if key == "drive" {
        return Some(turn.refuse("drive-aboard"));
    }
    Some(turn.perform(GO, turn.call().direct.clone(), None))
}

/// `push the crate north`. `None` if the call is no such thing.
pub(super) fn push_toward(turn: &mut Turn<'_>) -> Option<Outcome> {
    let Some(direction @ Object::Direction(_)) = &turn.call().indirect else { return None };
    let thing = turn.direct().filter(|&thing| turn.has_memo(thing, memo::PUSHABLE))?;
    if turn.location(thing) != turn.room_of(turn.actor()) || turn.holds_a_player(thing) {
        return Some(turn.refuse("push-stuck"));
    }
    if matches!(direction.text(), Some("up" | "down")) {
        return Some(turn.refuse("push-steep"));
    }
    Some(turn.go_pushing(thing, direction.clone()))
}

/// Gets the actor out of each thing that they are in, until they reach `goal` or something that holds
/// it. False if they cannot get out.
fn leave_seats(turn: &mut Turn<'_>, goal: ThingId) -> bool {
    let actor = turn.actor();
    while let Some(seat) = turn.location(actor)
        && seat != goal
        && !turn.is_within(goal, seat)
    {
        let outcome = turn.first("exit", seat, None);
        // A hook may count the step as done, and leave them where they were.
        if outcome == Outcome::Refused || turn.location(actor) == Some(seat) {
            return false;
        }
    }
    true
}

/// Goes by the first exit that passes a test.
fn go_by(
    turn: &mut Turn<'_>,
    test: impl Fn(&Exit<'_>) -> bool,
    otherwise: &'static str,
) -> Outcome {
    let exit = turn.room_of(turn.actor()).and_then(|room| turn.exits(room).find(test));
    match exit.map(|exit| exit.direction.to_owned()) {
        Some(direction) => turn.perform(GO, Some(Object::Direction(direction)), None),
        None => turn.refuse(otherwise),
    }
}

pub(super) fn back(turn: &mut Turn<'_>) -> Outcome {
    let previous = turn.came_from(turn.actor());
    go_by(turn, |exit| previous.is_some() && exit.to == previous, "back")
}

pub(super) fn enter(turn: &mut Turn<'_>) -> Outcome {
    let actor = turn.actor();
    let Some(thing) = turn.direct() else {
        return go_by(turn, |exit| exit.direction == "in", "enter-alone");
    };
    let is_sitting = matches!(turn.call().verb(), "sit" | "lie" | "stand")
        || turn.call().modifiers().iter().any(|word| word == "on");
    if turn.is(thing, Flags::DOOR) && !is_sitting {
        return go_by(turn, |exit| exit.door == Some(thing), "enter-unfit");
    }
    if turn.location(actor) == Some(thing) && !turn.is_room(thing) {
        return turn.already(in_or_on(turn, thing, ["enter-already-in", "enter-already-on"]));
    }
    if !turn.is(thing, Flags::ENTERABLE) {
        return turn.refuse(if is_sitting { "enter-unfit-on" } else { "enter-unfit" });
    }
    if turn.is_within(thing, actor) || turn.bearer(actor, thing).is_some() {
        return turn.refuse("enter-carried");
    }
    if let Some(barrier) = turn.barrier(actor, thing) {
        return turn.refuse(Message::new("out-of-reach").indirect(barrier));
    }
    if !leave_seats(turn, thing) || !open_if_shut(turn, thing) {
        return Outcome::Refused;
    }
    if turn.is_full(thing) {
        return turn.refuse("enter-full");
    }
    if !turn.move_to(actor, Some(thing)) {
        return turn.refuse("enter-unfit");
    }
    turn.announce(in_or_on(turn, thing, ["enter-in", "enter-on"]))
}

pub(super) fn exit(turn: &mut Turn<'_>) -> Outcome {
    let actor = turn.actor();
    let seat = turn.location(actor).filter(|&holder| !turn.is_room(holder));
    let named = turn.direct().filter(|&thing| !turn.is_room(thing));
    if named.is_some() && named != seat {
        return turn.refuse("exit-not-there");
    }
    let Some(seat) = seat else {
        let call = turn.call();
        if call.verb() == "stand" || call.modifiers().iter().any(|word| word == "up") {
            return turn.already("exit-standing");
        }
        return go_by(turn, |exit| exit.direction == "out", "exit-alone");
    };
    if !open_if_shut(turn, seat) {
        return Outcome::Refused;
    }
    // There is no outside to a seat that is off stage.
    let outside = turn.location(seat);
    if !turn.move_to(actor, outside) {
        return turn.refuse("go-nowhere");
    }
    turn.announce(Message::new(in_or_on(turn, seat, ["exit-in", "exit-on"])).direct([seat]))
}

/// False if it is shut and cannot be opened.
fn open_if_shut(turn: &mut Turn<'_>, holder: ThingId) -> bool {
    !turn.flags(holder).is_shut() || turn.first("open", holder, None) != Outcome::Refused
}
