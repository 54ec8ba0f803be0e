//! Taking, dropping, putting, emptying, throwing, giving and showing.

use truename::command::{Flags, Object, Outcome, Placement, World};

use super::hiding::leave_behind;
use super::listing::in_or_on;
use crate::engine::{Message, Turn};
use crate::state::ThingId;

/// Why the actor can never have this thing in their hands, as things stand.
fn immovable(turn: &Turn<'_>, thing: ThingId) -> Option<Message> {
    let (actor, flags) = (turn.actor(), turn.flags(thing));
    let message = match turn.bearer(actor, thing) {
        _ if thing == actor => Message::new("take-self"),
        _ if turn.placement(thing) == Placement::Part => {
            Message::new("take-part").indirect(turn.location(thing)?)
        }
        _ if turn.is_room(thing) || flags.contains(Flags::SCENERY) => Message::new("take-scenery"),
        _ if flags.contains(Flags::PERSON) => Message::new("take-person"),
        _ if flags.intersects(Flags::FIXED | Flags::DOOR) => Message::new("take-fixed"),
        _ if turn.is_within(actor, thing) => Message::new("take-occupied"),
        Some(bearer) => Message::new("take-borne").indirect(bearer),
        None if turn.holds_a_player(thing) => Message::new("take-occupied"),
        None => return None,
    };
    Some(message.direct([thing]))
}

fn is_in_hand(turn: &Turn<'_>, thing: ThingId) -> bool {
    turn.location(thing) == Some(turn.actor()) && turn.placement(thing) == Placement::Within
}

/// Why the actor cannot part with, or act with, this thing now.
pub(super) fn not_in_hand(turn: &Turn<'_>, thing: ThingId) -> Option<Message> {
    if is_in_hand(turn, thing) {
        return None;
    }
    Some(immovable(turn, thing).unwrap_or(Message::new("not-held").direct([thing])))
}

/// The same, for a thing that is to leave the actor's hands.
pub(super) fn cannot_let_go(turn: &Turn<'_>, thing: ThingId) -> Option<Message> {
    if !is_in_hand(turn, thing) {
        not_in_hand(turn, thing)
    } else if turn.flags(thing).intersects(Flags::FIXED | Flags::SCENERY) {
        Some(Message::new("drop-fixed"))
    } else if turn.is(thing, Flags::WORN) {
        Some(Message::new("drop-worn"))
    } else {
        None
    }
}

pub(super) fn take(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let actor = turn.actor();
    if is_in_hand(turn, thing) {
        return turn.already("take-already");
    }
    if let Some(refusal) = immovable(turn, thing) {
        return turn.refuse(refusal);
    }
    if turn.is_full(actor) {
        return turn.refuse("take-full");
    }
    let (place, placement) = (turn.location(thing), turn.placement(thing));
    if !turn.move_to(thing, Some(actor)) {
        return turn.refuse("insert-full");
    }
    turn.drop_listing(thing);
    let message = match (place.filter(|&holder| !turn.is_room(holder)), placement) {
        (None, _) => Message::new("take").indirect(actor),
        (Some(source), Placement::Under) => Message::new("take-from-under").indirect(source),
        (Some(source), Placement::Behind) => Message::new("take-from-behind").indirect(source),
        (Some(source), _) => Message::new("take-from").indirect(source),
    };
    turn.announce(message);
    leave_behind(turn, thing, place);
    Outcome::Done
}

pub(super) fn drop(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    if let Some(refusal) = cannot_let_go(turn, thing) {
        return turn.refuse(refusal);
    }
    let floor = turn.location(turn.actor());
    if floor.is_some_and(|floor| turn.is_full(floor)) || !turn.move_to(thing, floor) {
        return turn.refuse("insert-full");
    }
    turn.announce("drop")
}

/// Both `insert` and `put`.
pub(super) fn put(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let Some(holder) = turn.indirect() else { return turn.refuse("no-effect") };
    let is_inside = turn.call().key() == "insert";
    let pick = |inside_id, on_id| if is_inside { inside_id } else { on_id };
    if turn.is_room(holder) {
        return turn.perform("drop", Some(Object::Thing(thing)), None);
    }
    if holder == thing || turn.is_within(holder, thing) {
        return turn.refuse(pick("insert-itself", "put-itself"));
    }
    if !turn.is(holder, if is_inside { Flags::CONTAINER } else { Flags::SUPPORTER }) {
        return turn.refuse(pick("insert-unfit", "put-unfit"));
    }
    if turn.location(thing) == Some(holder) && turn.placement(thing) == Placement::Within {
        return turn.already(pick("insert-already", "put-already"));
    }
    if let Some(refusal) = cannot_let_go(turn, thing) {
        return turn.refuse(refusal);
    }
    if let Some(bearer) = turn.bearer(turn.actor(), holder) {
        return turn.refuse(Message::new("take-borne").direct([holder]).indirect(bearer));
    }
    if turn.flags(holder).is_shut() {
        return turn.refuse(Message::new("is-closed").direct([holder]));
    }
    if turn.is_full(holder) || !turn.move_to(thing, Some(holder)) {
        return turn.refuse("insert-full");
    }
    turn.announce(pick("insert", "put"))
}

/// Each thing is taken and put down in the ordinary way, so that nothing gets round a rule.
pub(super) fn empty(turn: &mut Turn<'_>, holder: ThingId) -> Outcome {
    let actor = turn.actor();
    let target = turn.indirect().filter(|&target| !turn.is_room(target));
    if let Some(refusal) = cannot_empty(turn, holder, target) {
        return turn.refuse(refusal);
    }
    let mut contents = turn.placed(Placement::Within, holder);
    contents.retain(|&thing| thing != actor && turn.perceives(actor, thing));
    if contents.is_empty() {
        return turn.already("search-empty");
    }
    let mut key = "drop";
    if let Some(target) = target {
        if turn.flags(target).is_shut() && turn.first("open", target, None) == Outcome::Refused {
            return Outcome::Refused;
        }
        key = in_or_on(turn, target, ["insert", "put"]);
    }
    let mut best = Outcome::Refused;
    for thing in contents {
        if turn.first("take", thing, None) != Outcome::Refused {
            let outcome = turn.perform(key, Some(Object::Thing(thing)), target.map(Object::Thing));
            best = best.max(outcome);
        }
    }
    best
}

fn cannot_empty(turn: &Turn<'_>, holder: ThingId, target: Option<ThingId>) -> Option<&'static str> {
    let can_hold = |thing| turn.flags(thing).intersects(Flags::CONTAINER | Flags::SUPPORTER);
    if !can_hold(holder) {
        return Some("empty-unfit");
    }
    if turn.flags(holder).is_shut() {
        return Some("is-closed");
    }
    let target = target?;
    if target == holder || turn.is_within(target, holder) {
        return Some("insert-itself");
    }
    if can_hold(target) { None } else { Some("empty-wasteful") }
}

/// With nothing to throw it at, a thing is dropped.
pub(super) fn throw(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    if turn.indirect().is_some() {
        return turn.refuse("throw");
    }
    let readied = if turn.location(thing) != Some(turn.actor()) {
        turn.first("take", thing, None)
    } else if turn.is(thing, Flags::WORN) {
        turn.first("remove", thing, None)
    } else {
        Outcome::Done
    };
    if readied == Outcome::Refused {
        return Outcome::Refused;
    }
    turn.perform("drop", Some(Object::Thing(thing)), None)
}

/// Only players accept gifts: a thing given to anyone else could never be had back.
pub(super) fn give(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let Some(receiver) = turn.indirect().filter(|&receiver| turn.is(receiver, Flags::PERSON))
    else {
        return turn.refuse("give-unfit");
    };
    if receiver == turn.actor() {
        return turn.refuse("give-self");
    }
    if let Some(refusal) = cannot_let_go(turn, thing) {
        return turn.refuse(refusal);
    }
    if !turn.is_played(receiver) {
        return turn.refuse("give-refused");
    }
    if turn.is_full(receiver) {
        return turn.refuse("give-full");
    }
    if !turn.move_to(thing, Some(receiver)) {
        return turn.refuse("insert-full");
    }
    turn.announce("give")
}

pub(super) fn show(turn: &mut Turn<'_>, _: ThingId) -> Outcome {
    match turn.indirect() {
        Some(viewer) if turn.is_played(viewer) => turn.announce("show"),
        Some(viewer) if turn.is(viewer, Flags::PERSON) => turn.refuse("show-refused"),
        _ => turn.refuse("show-unfit"),
    }
}
