//! Moving things about.

use truename::command::{Flags, Object, Outcome, World};

use super::looking::by_holder;
use crate::engine::{Message, Turn};
use crate::state::ThingId;

/// Why the actor can never have this thing in their hands, as things stand.
fn immovable(turn: &Turn<'_>, thing: ThingId) -> Option<Message> {
    let (actor, flags) = (turn.actor(), turn.flags(thing));
    let message = match turn.bearer(actor, thing) {
        _ if thing == actor => Message::new("take-self"),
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

/// Why the actor cannot part with, or act with, this thing now.
pub(super) fn not_in_hand(turn: &Turn<'_>, thing: ThingId) -> Option<Message> {
    let is_held = turn.location(thing) == Some(turn.actor());
    (!is_held).then(|| immovable(turn, thing).unwrap_or(Message::new("not-held").direct([thing])))
}

/// The same, for a thing that is to leave the actor's hands.
fn cannot_let_go(turn: &Turn<'_>, thing: ThingId) -> Option<Message> {
    not_in_hand(turn, thing).or_else(|| match turn.flags(thing) {
        flags if flags.intersects(Flags::FIXED | Flags::SCENERY) => {
            Some(Message::new("drop-fixed"))
        }
        flags if flags.contains(Flags::WORN) => Some(Message::new("drop-worn")),
        _ => None,
    })
}

pub(super) fn take(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let actor = turn.actor();
    if turn.location(thing) == Some(actor) {
        return turn.already("take-already");
    }
    if let Some(reason) = immovable(turn, thing) {
        return turn.refuse(reason);
    }
    let source = turn.location(thing).filter(|&holder| !turn.is_room(holder));
    if !turn.move_to(thing, Some(actor)) {
        return turn.refuse("insert-full");
    }
    turn.announce(source.map_or(Message::new("take").indirect(actor), |source| {
        Message::new("take-from").indirect(source)
    }))
}

pub(super) fn drop(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    if let Some(reason) = cannot_let_go(turn, thing) {
        return turn.refuse(reason);
    }
    let floor = turn.location(turn.actor());
    if !turn.move_to(thing, floor) {
        return turn.refuse("insert-full");
    }
    turn.announce("drop")
}

/// Both `insert` and `put`.
pub(super) fn put(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let Some(holder) = turn.indirect() else { return turn.refuse("no-effect") };
    let inside = turn.call().key() == "insert";
    let pick = |inside_id, on_id| if inside { inside_id } else { on_id };
    if turn.is_room(holder) {
        return turn.perform("drop", Some(Object::Thing(thing)), None);
    }
    if holder == thing || turn.is_within(holder, thing) {
        return turn.refuse(pick("insert-itself", "put-itself"));
    }
    if !turn.is(holder, if inside { Flags::CONTAINER } else { Flags::SUPPORTER }) {
        return turn.refuse(pick("insert-unfit", "put-unfit"));
    }
    if turn.location(thing) == Some(holder) {
        return turn.already(pick("insert-already", "put-already"));
    }
    let borne = turn
        .bearer(turn.actor(), holder)
        .map(|bearer| Message::new("take-borne").direct([holder]).indirect(bearer));
    let shut = turn.flags(holder).is_shut().then(|| Message::new("is-closed").direct([holder]));
    if let Some(reason) = cannot_let_go(turn, thing).or(borne).or(shut) {
        return turn.refuse(reason);
    }
    if !turn.move_to(thing, Some(holder)) {
        return turn.refuse("insert-full");
    }
    turn.announce(pick("insert", "put"))
}

/// Each thing is taken and put down in the ordinary way, so that nothing gets round a rule.
pub(super) fn empty(turn: &mut Turn<'_>, holder: ThingId) -> Outcome {
    let (actor, flags) = (turn.actor(), turn.flags(holder));
    let target = turn.indirect().filter(|&target| !turn.is_room(target));
    let contents: Vec<ThingId> = turn
        .contents(holder)
        .filter(|&thing| thing != actor && turn.perceives(actor, thing))
        .collect();
    let refusal = match target {
        _ if !flags.intersects(Flags::CONTAINER | Flags::SUPPORTER) => Some("empty-unfit"),
        _ if flags.is_shut() => Some("is-closed"),
        Some(target) if target == holder || turn.is_within(target, holder) => Some("insert-itself"),
        Some(target) if !turn.flags(target).intersects(Flags::CONTAINER | Flags::SUPPORTER) => {
            Some("empty-wasteful")
        }
        _ => None,
    };
    if let Some(refusal) = refusal {
        return turn.refuse(refusal);
    }
    if contents.is_empty() {
        return turn.already("search-empty");
    }
    if target.is_some_and(|target| {
        turn.flags(target).is_shut() && turn.first("open", target, None) == Outcome::Refused
    }) {
        return Outcome::Refused;
    }
    let key = target.map_or("drop", |target| by_holder(turn, target, ["insert", "put"]));
    let pass_on = |thing: ThingId| match turn.first("take", thing, None) {
        Outcome::Refused => Outcome::Refused,
        _ => turn.perform(key, Some(Object::Thing(thing)), target.map(Object::Thing)),
    };
    contents.into_iter().map(pass_on).max().unwrap_or(Outcome::Refused)
}

pub(super) fn throw(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    if turn.indirect().is_some() {
        return turn.refuse("throw");
    }
    let step = match turn.location(thing) == Some(turn.actor()) {
        true => turn.is(thing, Flags::WORN).then_some("remove"),
        false => Some("take"),
    };
    if step.is_some_and(|step| turn.first(step, thing, None) == Outcome::Refused) {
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
    if let Some(reason) =
        cannot_let_go(turn, thing).or((!turn.is_played(receiver)).then(|| "give-refused".into()))
    {
        return turn.refuse(reason);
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
