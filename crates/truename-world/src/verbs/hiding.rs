//! Looking under and behind things, and putting things there.

use truename::command::{Flags, Outcome, Placement, World};

use super::carrying::cannot_let_go;
use super::listing::{HIDING_PLACES, tell_list, tell_placed, under_or_behind};
use crate::engine::{Message, Turn};
use crate::state::{ThingId, memo};

/// `look under`, `look behind`, `lift` and `move` each show what is there. `None` if that is nothing, or
/// if the verb is some other.
pub(super) fn discover(turn: &mut Turn<'_>) -> Option<Outcome> {
    let placements: &[Placement] = match turn.call().key() {
        "look under" | "lift" => &[Placement::Under],
        "look behind" => &[Placement::Behind],
        "move" => &HIDING_PLACES,
        _ => return None,
    };
    let holder = turn.direct()?;
    if !turn.has_light(turn.actor()) {
        return None;
    }
    if turn.is_shut_in(turn.actor(), holder) {
        return Some(turn.refuse("is-closed"));
    }
    let mut has_found = false;
    for &placement in placements {
        for thing in turn.placed(placement, holder) {
            turn.reveal(thing);
        }
        has_found |= tell_placed(turn, placement, holder);
    }
    if has_found { Some(Outcome::Done) } else { None }
}

/// What was under or behind a thing stays at `place` when that is taken away, and so comes to light.
pub(super) fn leave_behind(turn: &mut Turn<'_>, holder: ThingId, place: Option<ThingId>) {
    for placement in HIDING_PLACES {
        let mut uncovered = Vec::new();
        for thing in turn.placed(placement, holder) {
            if turn.move_to(thing, place) && !turn.is(thing, Flags::HIDDEN) {
                turn.drop_listing(thing);
                uncovered.push(thing);
            }
        }
        if !uncovered.is_empty() {
            tell_list(turn, under_or_behind("uncovered", placement).indirect(holder), &uncovered);
        }
    }
}

/// Both `put under` and `put behind`.
pub(super) fn put(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let Some(holder) = turn.indirect() else { return turn.refuse("no-effect") };
    let placement =
        if turn.call().key() == "put under" { Placement::Under } else { Placement::Behind };
    if holder == thing || turn.is_within(holder, thing) || !can_hide(turn, placement, holder) {
        return turn.refuse(under_or_behind("put-unfit", placement));
    }
    if turn.is_shut_in(turn.actor(), holder) {
        return turn.refuse(Message::new("is-closed").direct([holder]));
    }
    if turn.location(thing) == Some(holder) && turn.placement(thing) == placement {
        return turn.already("put-there-already");
    }
    if let Some(refusal) = cannot_let_go(turn, thing) {
        return turn.refuse(refusal);
    }
    if !turn.place(thing, placement, holder) {
        return turn.refuse("insert-full");
    }
    turn.announce(under_or_behind("put", placement))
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
