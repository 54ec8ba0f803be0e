//! `find`, and going to a room that has been visited.

use truename::command::{Object, Outcome, World};
use truename::internal::join_list;

use crate::engine::{Message, Turn, mentions};
use crate::state::{Exit, ThingId, Value};

/// With these, the player only wants to know where something is.
const ONLY_LOOKING: [&str; 5] = ["find", "seek", "locate", "look", "search"];
/// A question about which room is meant names no more than can be read at a glance.
const MOST_NAMED: usize = 6;

/// Rooms have no near and far, so `walk over to the desk` is done as soon as said, and its line goes on.
pub(super) fn find(turn: &mut Turn<'_>) -> Outcome {
    let actor = turn.actor();
    let typed = turn.call().direct.as_ref().and_then(Object::text).unwrap_or_default();
    let may_travel = turn.is_typed() && !ONLY_LOOKING.contains(&turn.call().verb());
    let rooms = if may_travel { rooms_called(turn, typed) } else { Vec::new() };
    // "go to tower" is about the Tower, even in sight of a tower door.
    if rooms.iter().any(|&room| mentions(typed, turn.name(room).text()).is_some()) {
        return travel(turn, &rooms);
    }
    let is_named = |&thing: &ThingId| mentions(turn.name(thing).text(), typed).is_some();
    match turn.perceived(actor).into_iter().find(is_named) {
        Some(thing) if !turn.is_distant(actor, thing) => {
            turn.already(Message::new("find-here").direct([thing]))
        }
        _ if !rooms.is_empty() => travel(turn, &rooms),
        Some(thing) => turn.refuse(Message::new("too-far").direct([thing])),
        None => turn.refuse("find"),
    }
}

/// The visited rooms that answer to some words. Those whose whole name they are shut out the rest.
fn rooms_called(turn: &Turn<'_>, typed: &str) -> Vec<ThingId> {
    let names = |room| {
        let aliases = turn.property(room, "aliases").into_iter().flat_map(Value::texts);
        aliases.chain([turn.name(room).text()])
    };
    let mut rooms = turn.visited_rooms(turn.actor());
    rooms.retain(|&room| names(room).any(|name| mentions(name, typed).is_some()));
    let is_whole = |room: &ThingId| names(*room).any(|name| mentions(typed, name).is_some());
    if rooms.iter().any(is_whole) {
        rooms.retain(is_whole);
    }
    rooms
}

/// Goes to the nearest of some rooms, if they all have one name.
fn travel(turn: &mut Turn<'_>, rooms: &[ThingId]) -> Outcome {
    let actor = turn.actor();
    let mut names: Vec<&str> = rooms.iter().map(|&room| turn.name(room).text()).collect();
    names.sort_unstable();
    names.dedup();
    if names.len() > 1 {
        names.truncate(MOST_NAMED);
        let names = join_list(&names, "or");
        return turn.refuse(Message::new("travel-which").value("rooms", names));
    }
    let Some(here) = turn.room_of(actor) else { return turn.refuse("travel-no-way") };
    let is_known = |exit: &Exit<'_>, room| {
        exit.to.is_some_and(|to| turn.has_visited(actor, to)) && !turn.is_secret(exit, room, actor)
    };
    let is_clear =
        |exit: &Exit<'_>, room| is_known(exit, room) && turn.is_passable(exit, room, actor);
    let is_goal = |room| rooms.contains(&room);
    // With no clear way, they go as far as they can, and are told there what stops them.
    match turn.route(here, is_goal, is_clear).or_else(|| turn.route(here, is_goal, is_known)) {
        None => turn.refuse("travel-no-way"),
        Some(legs) if legs.is_empty() => turn.already("travel-already"),
        Some(legs) => {
            turn.start_journey(here, legs);
            Outcome::Done
        }
    }
}
