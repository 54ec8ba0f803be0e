//! Looking under and behind things, and putting things there.

use truename::command::{Flags, Outcome, Placement, World};

use super::carrying::cannot_let_go;
use super::looking::{noticeable, tell_list};
use crate::engine::{Message, Turn};
use crate::state::{ThingId, memo, word_for_placement};

pub(super) const HIDING_PLACES: [Placement; 2] = [Placement::Under, Placement::Behind];

fn about(stem: &str, placement: Placement) -> Message {
    Message::new(format!("{stem}-{}", word_for_placement(placement).unwrap_or_default()))
}

/// `look under`, `look behind`, `lift` and `move` each show what is there. `None` if that is nothing, or
/// if the verb is some other.
pub(super) fn discover(turn: &mut Turn<'_>) -> Option<Outcome> {
    let places = match turn.call().key() {
        "look under" | "lift" => &HIDING_PLACES[..1],
        "look behind" => &HIDING_PLACES[1..],
        "move" => &HIDING_PLACES,
        _ => return None,
    };
    let holder = turn.direct().filter(|_| turn.has_light(turn.actor()))?;
    if turn.is_shut_in(turn.actor(), holder) {
        return Some(turn.refuse("is-closed"));
    }
    let mut has_found = false;
    for &placement in places {
        turn.placed(placement, holder).into_iter().for_each(|thing| turn.reveal(thing));
        has_found |= tell_what_is(turn, placement, holder);
    }
    has_found.then_some(Outcome::Done)
}

/// Says what can be seen under or behind a thing. False if that is nothing.
pub(super) fn tell_what_is(turn: &mut Turn<'_>, placement: Placement, holder: ThingId) -> bool {
    let mut things = noticeable(turn, holder);
    things.retain(|&thing| turn.placement(thing) == placement);
    if !things.is_empty() {
        tell_list(turn, about("contents", placement).indirect(holder), &things);
    }
    !things.is_empty()
}

/// What was under or behind a thing stays at `place` when that is taken away, and so comes to light.
pub(super) fn leave_behind(turn: &mut Turn<'_>, holder: ThingId, place: Option<ThingId>) {
    for placement in HIDING_PLACES {
        let mut things = turn.placed(placement, holder);
        things.retain(|&thing| turn.move_to(thing, place) && !turn.is(thing, Flags::HIDDEN));
        things.iter().for_each(|&thing| turn.drop_listing(thing));
        if !things.is_empty() {
            tell_list(turn, about("uncovered", placement).indirect(holder), &things);
        }
    }
}

/// Both `put under` and `put behind`.
pub(super) fn put(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let Some(holder) = turn.indirect() else { return turn.refuse("no-effect") };
    let placement =
        if turn.call().key() == "put under" { Placement::Under } else { Placement::Behind };
    if holder == thing || turn.is_within(holder, thing) || !can_hide(turn, placement, holder) {
        return turn.refuse(about("put-unfit", placement));
    }
    if turn.is_shut_in(turn.actor(), holder) {
        return turn.refuse(Message::new("is-closed").direct([holder]));
    }
    if turn.location(thing) == Some(holder) && turn.placement(thing) == placement {
        return turn.already("put-there-already");
    }
    if let Some(reason) = cannot_let_go(turn, thing) {
        return turn.refuse(reason);
    }
    if !turn.place(thing, placement, holder) {
        return turn.refuse("insert-full");
    }
    turn.announce(about("put", placement))
}

/// Furniture has room under and behind it, and so has whatever the files hide something by.
fn can_hide(turn: &Turn<'_>, placement: Placement, holder: ThingId) -> bool {
    let flags = turn.flags(holder);
    let is_furniture = flags.intersects(Flags::SUPPORTER | Flags::ENTERABLE | Flags::CONTAINER)
        || (flags.contains(Flags::FIXED) && !flags.contains(Flags::SCENERY));
    let stands_free = turn.location(holder).is_some_and(|place| turn.is_room(place))
        && !flags.intersects(Flags::PERSON | Flags::DOOR)
        && !turn.has_memo(holder, memo::ROOMS);
    let is_carried =
        turn.is_within(holder, turn.actor()) || turn.bearer(turn.actor(), holder).is_some();
    (is_furniture && stands_free) || (turn.is_a_hiding_place(placement, holder) && !is_carried)
}
