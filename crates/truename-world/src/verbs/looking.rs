//! Looking at rooms and things.

use truename::command::{Flags, Object, Outcome, Placement, World};
use truename::internal::{capitalise, horizon};

use super::listing::{
    in_or_on, in_view, listable, tell_contents, tell_inner_contents, tell_list, worn_and_held,
};
use crate::engine::{Message, Turn};
use crate::state::{ThingId, Value, memo};

/// More people than this in one room are counted, since their names would bury its description.
const LARGEST_PARTY: usize = 40;

pub(super) fn look(turn: &mut Turn<'_>) -> Outcome {
    let actor = turn.actor();
    if !turn.has_light(actor) {
        turn.tell(Message::new("dark-title").heading());
        return turn.reply("dark");
    }
    // The room, or a shut container that the actor cannot see out of.
    let place = horizon(&**turn, actor);
    tell_title(turn, place);
    if !(turn.is_brief() && turn.has_visited(actor, place)) {
        tell_text(turn, place, "description");
    }
    tell_what_is_here(turn, place);
    if turn.is_room(place)
        && let Some(exits) = exits_message(turn)
    {
        turn.tell(exits);
    }
    // On arrival it is noted after the room's hooks have run.
    if turn.is_typed() {
        turn.note_visit(actor);
    }
    Outcome::Done
}

fn tell_title(turn: &mut Turn<'_>, place: ThingId) {
    let title = match turn.location(turn.actor()) {
        Some(seat) if seat != place => {
            Message::new(in_or_on(turn, seat, ["title-in", "title-on"])).indirect(seat)
        }
        _ => Message::new("title"),
    };
    let name = capitalise(turn.name(place).text());
    turn.tell(title.value("room", name).heading());
}

/// Things with a `listing` come first, then the other things, what they all hold, and the people.
fn tell_what_is_here(turn: &mut Turn<'_>, place: ThingId) {
    let (mut things, mut people) = (Vec::new(), Vec::new());
    for thing in listable(turn, place) {
        if turn.is_within(turn.actor(), thing) || tell_listing(turn, thing) {
            continue;
        }
        if turn.is(thing, Flags::PERSON) {
            people.push(thing);
        } else {
            things.push(thing);
        }
    }
    tell_list(turn, Message::new("look-things"), &things);
    tell_inner_contents(turn, place);
    if people.len() > LARGEST_PARTY {
        turn.tell(Message::new("look-crowd").value("count", people.len().to_string()));
    } else if !people.is_empty() {
        turn.tell(Message::new("look-people").direct(people));
    }
}

/// `verbose`, and its aliases `brief` and `superbrief`.
pub(super) fn set_verbosity(turn: &mut Turn<'_>) -> Outcome {
    turn.take_no_time();
    let (actor, is_brief) = (turn.actor(), turn.call().verb().ends_with("brief"));
    if is_brief != turn.has_memo(actor, memo::BRIEF) {
        turn.set_property(actor, memo::BRIEF, if is_brief { true.into() } else { Value::Nil });
    }
    turn.reply(if is_brief { "brief" } else { "verbose" })
}

pub(super) fn look_toward(turn: &mut Turn<'_>) -> Outcome {
    let actor = turn.actor();
    if !turn.has_light(actor) {
        return turn.reply("dark");
    }
    let Some(room) = turn.room_of(actor) else { return turn.reply("look-toward-nothing") };
    let direction = turn.call().direct.as_ref().and_then(Object::text);
    let exit = turn.exits(room).find(|exit| {
        Some(exit.direction) == direction && exit.to.is_some() && !turn.is_secret(exit, room, actor)
    });
    let Some(exit) = exit else { return turn.reply("look-toward-nothing") };
    match exit.door {
        Some(door) => turn.reply(Message::new("look-toward-door").indirect(door)),
        None => turn.reply("look-toward-exit"),
    }
}

pub(super) fn examine(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    if turn.is_room(thing) {
        return turn.perform("look", None, None);
    }
    let is_self = thing == turn.actor();
    if !is_self && !turn.has_light(turn.actor()) {
        return turn.refuse("examine-dark");
    }
    let mut has_told = tell_text(turn, thing, "description") || tell_text(turn, thing, "text");
    has_told |= tell_open_or_on(turn, thing);
    has_told |= !is_self && tell_contents(turn, thing);
    has_told |= tell_view(turn, thing);
    if !has_told {
        turn.tell(if is_self { "examine-self" } else { "examine" });
    }
    Outcome::Done
}

/// Says whether a thing is open, and whether it is on. False if it says neither.
fn tell_open_or_on(turn: &mut Turn<'_>, thing: ThingId) -> bool {
    // A description that varies is taken to say so itself.
    if turn.property(thing, "description").is_some_and(|text| text.text().is_none()) {
        return false;
    }
    let flags = turn.flags(thing);
    if flags.contains(Flags::OPENABLE) {
        turn.tell(if flags.contains(Flags::OPEN) { "is-open" } else { "is-closed" });
    }
    if flags.contains(Flags::SWITCHABLE) {
        turn.tell(if flags.contains(Flags::ON) { "is-on" } else { "is-off" });
    }
    flags.intersects(Flags::OPENABLE | Flags::SWITCHABLE)
}

pub(super) fn search(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let flags = turn.flags(thing);
    if turn.is_room(thing) {
        turn.perform("look", None, None)
    } else if tell_view(turn, thing) {
        Outcome::Done
    } else if flags.is_opaque() && !turn.is_within(turn.actor(), thing) {
        turn.refuse("is-closed")
    } else if tell_contents(turn, thing) {
        Outcome::Done
    } else if flags.contains(Flags::CONTAINER) && turn.has_light(turn.actor()) {
        turn.reply("search-empty")
    } else {
        turn.reply("search")
    }
}

pub(super) fn read(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    if !turn.has_light(turn.actor()) {
        turn.refuse("read-dark")
    } else if tell_text(turn, thing, "text") || tell_text(turn, thing, "description") {
        Outcome::Done
    } else {
        turn.refuse("read")
    }
}

pub(super) fn inventory(turn: &mut Turn<'_>) -> Outcome {
    let mut all = in_view(turn, turn.actor());
    all.retain(|&thing| turn.placement(thing) == Placement::Within);
    if all.is_empty() {
        return turn.reply("inventory-empty");
    }
    let (worn, held) = worn_and_held(turn, &all);
    tell_list(turn, Message::new("inventory"), &held);
    tell_list(turn, Message::new("inventory-worn"), &worn);
    for holder in all {
        tell_contents(turn, holder);
    }
    Outcome::Done
}

pub(super) fn exits(turn: &mut Turn<'_>) -> Outcome {
    let message = exits_message(turn).unwrap_or(Message::new("exits-none"));
    turn.reply(message)
}

fn exits_message(turn: &Turn<'_>) -> Option<Message> {
    let exits = turn.obvious_exits(turn.actor());
    if exits.is_empty() {
        return None;
    }
    let directions: Vec<&str> = exits.iter().map(|exit| exit.direction).collect();
    Some(Message::new("exits").value("exits", directions.join(", ")))
}

/// Tells the text that a thing has under `key`. False if it has none.
fn tell_text(turn: &mut Turn<'_>, thing: ThingId, key: &str) -> bool {
    let Some(text) = turn.text(thing, key, turn.actor()) else { return false };
    turn.tell(Message::prose(text).owned_by(thing).direct([thing]));
    true
}

/// A thing's own sentence in a room's description stands until someone takes it. If that is empty, the
/// thing goes unmentioned.
fn tell_listing(turn: &mut Turn<'_>, thing: ThingId) -> bool {
    let Some(listing) = turn.property(thing, "listing") else { return false };
    if !turn.shows_listing(thing) {
        return false;
    }
    let Some(text) = turn.varying(listing, thing, turn.actor()) else { return false };
    turn.tell(Message::prose(text).owned_by(thing).direct([thing]));
    true
}

/// Says what can be seen through a window. That nothing can is said only to one who looks through it.
fn tell_view(turn: &mut Turn<'_>, window: ThingId) -> bool {
    let rooms = turn.view_through(window, turn.actor());
    let mut things: Vec<ThingId> = rooms.iter().flat_map(|&room| listable(turn, room)).collect();
    things.retain(|&thing| turn.is_distant(turn.actor(), thing));
    if !things.is_empty() {
        tell_list(turn, Message::new("view").indirect(window), &things);
    } else if !rooms.is_empty() && turn.call().key() == "search" {
        turn.tell(Message::new("view-empty").indirect(window));
    } else {
        return false;
    }
    true
}
