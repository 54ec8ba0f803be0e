//! Walking between rooms, and getting in and out of things.

use truename::command::{Flags, Object, Outcome, World};
use truename::internal::{GO, compass, holders};

use super::hiding::leave_behind;
use super::looking::by_holder;
use crate::engine::{Message, Turn};
use crate::state::{Exit, ThingId, memo};

pub(super) fn go(turn: &mut Turn<'_>) -> Outcome {
    let (actor, pushed) = (turn.actor(), turn.take_pushed());
    let direction = turn.call().direct.as_ref().and_then(Object::text).unwrap_or_default();
    let Some(room) = turn.room_of(actor) else { return turn.refuse("go-nowhere") };
    let seat = turn.location(actor).filter(|&holder| holder != room);
    if direction == "out" && seat.is_some() {
        return turn.perform("exit", None, None);
    }
    let exit = turn.exits(room).find(|exit| exit.direction == direction);
    let Some(exit) = exit.filter(|exit| exit.door.is_none_or(|door| !turn.is(door, Flags::HIDDEN)))
    else {
        return turn.refuse("go-nowhere");
    };
    let door = exit.door;
    let Some(destination) = exit
        .to
        .filter(|_| exit.condition.is_none_or(|condition| turn.holds(condition, room, actor)))
    else {
        let refusal = exit
            .refusal
            .map_or(Message::new("go-nowhere"), |text| Message::prose(text).owned_by(room));
        return turn.refuse(refusal);
    };
    if let Some(door) = door.filter(|&door| turn.is(door, Flags::LOCKED)) {
        let id = if turn.has_light(actor) { "open-locked" } else { "go-blocked" };
        return turn.refuse(Message::new(id).direct([door]));
    }
    let vehicle = vehicle(turn).filter(|_| pushed.is_none());
    if (vehicle.is_none() && !leave_seats(turn, room))
        || door.is_some_and(|door| {
            !turn.is(door, Flags::OPEN) && turn.first("open", door, None) == Outcome::Refused
        })
    {
        return Outcome::Refused;
    }

    let is_on_the_compass = compass(direction).is_some();
    if let Some(vehicle) = vehicle {
        turn.tell_those_outside(vehicle, if is_on_the_compass { "go-aboard" } else { "go-by" });
        leave_behind(turn, vehicle, Some(room));
        turn.arrive_aboard(vehicle, destination);
        return Outcome::Done;
    }
    match pushed {
        Some(thing) => {
            let id = if is_on_the_compass { "go-pushing" } else { "go-pushing-by" };
            turn.announce(Message::new(id).indirect(thing));
            leave_behind(turn, thing, Some(room));
            turn.move_to(thing, Some(destination));
            turn.drop_listing(thing);
        }
        None => turn.tell_others(if is_on_the_compass { "go" } else { "go-by" }),
    }
    turn.arrive(destination);
    Outcome::Done
}

/// The vehicle that the actor is in, if that stands in a room.
pub(super) fn vehicle(turn: &Turn<'_>) -> Option<ThingId> {
    let outermost =
        holders(&**turn, turn.actor()).take_while(|&holder| !turn.is_room(holder)).last();
    outermost.filter(|&one| turn.has_memo(one, memo::VEHICLE))
}

/// `drive north`. `None` if the call is no such thing, or the actor is in no vehicle.
pub(super) fn drive(turn: &mut Turn<'_>) -> Option<Outcome> {
    let key = Some(turn.call().key()).filter(|key| key.starts_with("drive"))?;
    let own = vehicle(turn)?;
    match (key, turn.direct().or(turn.indirect())) {
        (_, Some(named)) if named != own => None,
        ("drive", _) => Some(turn.refuse("drive-aboard")),
        _ => Some(turn.perform(GO, turn.call().direct.clone(), None)),
    }
}

/// `push the crate north`. `None` if the call is no such thing.
pub(super) fn push_toward(turn: &mut Turn<'_>) -> Option<Outcome> {
    let direction =
        turn.call().indirect.clone().filter(|own| matches!(own, Object::Direction(_)))?;
    let thing = turn.direct().filter(|&thing| turn.has_memo(thing, memo::PUSHABLE))?;
    if turn.location(thing) != turn.room_of(turn.actor()) || turn.holds_a_player(thing) {
        return Some(turn.refuse("push-stuck"));
    }
    if matches!(direction.text(), Some("up" | "down")) {
        return Some(turn.refuse("push-steep"));
    }
    Some(turn.go_pushing(thing, direction))
}

/// Gets the actor out of whatever they are in, until they are directly in `holder`.
fn leave_seats(turn: &mut Turn<'_>, holder: ThingId) -> bool {
    let actor = turn.actor();
    while let Some(seat) =
        turn.location(actor).filter(|&seat| seat != holder && !turn.is_within(holder, seat))
    {
        if turn.first("exit", seat, None) == Outcome::Refused || turn.location(actor) == Some(seat)
        {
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
        return turn.already(by_holder(turn, thing, ["enter-already-in", "enter-already-on"]));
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
    if !leave_seats(turn, thing)
        || (turn.flags(thing).is_shut() && turn.first("open", thing, None) == Outcome::Refused)
    {
        return Outcome::Refused;
    }
    if turn.is_full(thing) {
        return turn.refuse("enter-full");
    }
    if !turn.move_to(actor, Some(thing)) {
        return turn.refuse("enter-unfit");
    }
    turn.announce(by_holder(turn, thing, ["enter-in", "enter-on"]))
}

pub(super) fn exit(turn: &mut Turn<'_>) -> Outcome {
    let actor = turn.actor();
    let seat = turn.location(actor).filter(|&holder| !turn.is_room(holder));
    let named = turn.direct().filter(|&thing| !turn.is_room(thing));
    let Some(seat) = seat.filter(|&seat| named.is_none_or(|named| named == seat)) else {
        let is_rising = turn.call().verb() == "stand"
            || turn.call().modifiers().iter().any(|word| word == "up");
        return match named {
            Some(_) => turn.refuse("exit-not-there"),
            None if is_rising => turn.already("exit-standing"),
            None => go_by(turn, |exit| exit.direction == "out", "exit-alone"),
        };
    };
    if turn.flags(seat).is_shut() && turn.first("open", seat, None) == Outcome::Refused {
        return Outcome::Refused;
    }
    let outside = turn.location(seat);
    turn.move_to(actor, outside);
    turn.announce(Message::new(by_holder(turn, seat, ["exit-in", "exit-on"])).direct([seat]))
}
