//! Moving things about.

use truename::command::{Flags, Object, Outcome, Placement, World};

use super::hiding::leave_behind;
use super::looking::by_holder;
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
    (!is_in_hand(turn, thing))
        .then(|| immovable(turn, thing).unwrap_or(Message::new("not-held").direct([thing])))
}

/// The same, for a thing that is to leave the actor's hands.
pub(super) fn cannot_let_go(turn: &Turn<'_>, thing: ThingId) -> Option<Message> {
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
    if is_in_hand(turn, thing) {
        return turn.already("take-already");
    }
    if let Some(reason) = immovable(turn, thing) {
        return turn.refuse(reason);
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
    if let Some(reason) = cannot_let_go(turn, thing) {
        return turn.refuse(reason);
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
    if turn.location(thing) == Some(holder) && turn.placement(thing) == Placement::Within {
        return turn.already(pick("insert-already", "put-already"));
    }
    let borne = turn
        .bearer(turn.actor(), holder)
        .map(|bearer| Message::new("take-borne").direct([holder]).indirect(bearer));
    let shut = turn.flags(holder).is_shut().then(|| Message::new("is-closed").direct([holder]));
    if let Some(reason) = cannot_let_go(turn, thing).or(borne).or(shut) {
        return turn.refuse(reason);
    }
    if turn.is_full(holder) || !turn.move_to(thing, Some(holder)) {
        return turn.refuse("insert-full");
    }
    turn.announce(pick("insert", "put"))
}

/// Each thing is taken and put down in the ordinary way, so that nothing gets round a rule.
pub(super) fn empty(turn: &mut Turn<'_>, holder: ThingId) -> Outcome {
    let (actor, flags) = (turn.actor(), turn.flags(holder));
    let target = turn.indirect().filter(|&target| !turn.is_room(target));
    let contents: Vec<ThingId> = turn
        .placed(Placement::Within, holder)
        .into_iter()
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
