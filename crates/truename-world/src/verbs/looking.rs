//! Looking at rooms and things, and listing what is in them.

use truename::command::{Flags, Object, Outcome, Placement, World};
use truename::internal::{Article, horizon, list_names};

use super::hiding::{HIDING_PLACES, tell_what_is};
use crate::engine::{Message, Turn};
use crate::state::{ThingId, Value, memo};

/// More people than this in one room are counted and not named.
const LARGEST_PARTY: usize = 40;

pub(super) fn look(turn: &mut Turn<'_>) -> Outcome {
    let actor = turn.actor();
    if !turn.has_light(actor) {
        turn.tell(Message::new("dark-title").heading());
        return turn.reply("dark");
    }
    let place = horizon(&**turn, actor);
    let name = truename::internal::capitalise(turn.name(place).text());
    let title = match turn.location(actor).filter(|&seat| seat != place) {
        Some(seat) => Message::new(by_holder(turn, seat, ["title-in", "title-on"])).indirect(seat),
        None => Message::new("title"),
    };
    turn.tell(title.value("room", name).heading());
    if !(turn.is_brief() && turn.has_visited(actor, place)) {
        tell_text(turn, place, "description");
    }

    let mut listed = Vec::new();
    for thing in noticeable(turn, place) {
        if !turn.is_within(actor, thing) && !tell_listing(turn, thing) {
            listed.push(thing);
        }
    }
    let (people, things): (Vec<_>, Vec<_>) =
        listed.into_iter().partition(|&thing| turn.is(thing, Flags::PERSON));
    tell_list(turn, Message::new("look-things"), &things);
    for holder in in_view(turn, place)
        .into_iter()
        .filter(|&thing| !turn.is(thing, Flags::PERSON))
        .collect::<Vec<_>>()
    {
        tell_contents(turn, holder);
    }
    if people.len() > LARGEST_PARTY {
        turn.tell(Message::new("look-crowd").value("count", people.len().to_string()));
    } else if !people.is_empty() {
        turn.tell(Message::new("look-people").direct(people));
    }
    if let Some(ways) = ways_out(turn).filter(|_| turn.is_room(place)) {
        turn.tell(Message::new("exits").value("exits", ways));
    }
    // On arrival it is noted after the room's hooks have run.
    if turn.is_typed() {
        turn.note_visit(actor);
    }
    Outcome::Done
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
    let direction = turn.call().direct.as_ref().and_then(Object::text);
    let exit = turn.room_of(actor).and_then(|room| {
        turn.exits(room).find(|exit| {
            Some(exit.direction) == direction
                && exit.to.is_some()
                && !turn.is_secret(exit, room, actor)
        })
    });
    let message = match exit.map(|exit| exit.door) {
        _ if !turn.has_light(actor) => Message::new("dark"),
        Some(Some(door)) => Message::new("look-toward-door").indirect(door),
        Some(None) => Message::new("look-toward-exit"),
        _ => Message::new("look-toward-nothing"),
    };
    turn.reply(message)
}

pub(super) fn examine(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    if turn.is_room(thing) {
        return turn.perform("look", None, None);
    }
    if thing != turn.actor() && !turn.has_light(turn.actor()) {
        return turn.refuse("examine-dark");
    }
    let flags = turn.flags(thing);
    let mut said = tell_text(turn, thing, "description") || tell_text(turn, thing, "text");
    let state = [
        (Flags::OPENABLE, if flags.contains(Flags::OPEN) { "is-open" } else { "is-closed" }),
        (Flags::SWITCHABLE, if flags.contains(Flags::ON) { "is-on" } else { "is-off" }),
    ];
    // A description that varies is taken to say what state the thing is in.
    let varies = turn.property(thing, "description").is_some_and(|text| text.text().is_none());
    for (_, id) in state.into_iter().filter(|(flag, _)| flags.contains(*flag) && !varies) {
        turn.tell(id);
        said = true;
    }
    said |= thing != turn.actor() && tell_contents(turn, thing);
    said |= tell_view(turn, thing);
    if !said {
        turn.tell(if thing == turn.actor() { "examine-self" } else { "examine" });
    }
    Outcome::Done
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
    let (worn, held): (Vec<_>, Vec<_>) =
        all.iter().partition(|&&thing| turn.is(thing, Flags::WORN));
    tell_list(turn, Message::new("inventory"), &held);
    tell_list(turn, Message::new("inventory-worn"), &worn);
    for holder in all {
        tell_contents(turn, holder);
    }
    Outcome::Done
}

pub(super) fn exits(turn: &mut Turn<'_>) -> Outcome {
    match ways_out(turn) {
        Some(ways) => turn.reply(Message::new("exits").value("exits", ways)),
        None => turn.reply("exits-none"),
    }
}

fn ways_out(turn: &Turn<'_>) -> Option<String> {
    let ways: Vec<&str> =
        turn.obvious_exits(turn.actor()).iter().map(|exit| exit.direction).collect();
    (!ways.is_empty()).then(|| ways.join(", "))
}

fn tell_text(turn: &mut Turn<'_>, thing: ThingId, key: &str) -> bool {
    let text = turn.text(thing, key, turn.actor()).map(Message::prose);
    text.map(|text| turn.tell(text.owned_by(thing).direct([thing]))).is_some()
}

/// A thing's own sentence in a room's description stands until someone takes it. If that is empty, the
/// thing goes unmentioned.
fn tell_listing(turn: &mut Turn<'_>, thing: ThingId) -> bool {
    let listing = turn.property(thing, "listing").filter(|_| turn.shows_listing(thing));
    let Some(text) = listing.and_then(|own| turn.varying(own, thing, turn.actor())) else {
        return false;
    };
    turn.tell(Message::prose(text).owned_by(thing).direct([thing]));
    true
}

/// Says what can be seen through a window. False if it shows no room.
fn tell_view(turn: &mut Turn<'_>, window: ThingId) -> bool {
    let rooms = turn.view_through(window, turn.actor());
    let mut things: Vec<ThingId> = rooms.iter().flat_map(|&room| noticeable(turn, room)).collect();
    things.retain(|&thing| turn.is_distant(turn.actor(), thing));
    match rooms.first() {
        Some(_) if !things.is_empty() => {
            tell_list(turn, Message::new("view").indirect(window), &things)
        }
        Some(_) if turn.call().key() == "search" => {
            turn.tell(Message::new("view-empty").indirect(window))
        }
        _ => return false,
    }
    true
}

/// What the actor perceives directly in or on `holder`.
fn in_view(turn: &Turn<'_>, holder: ThingId) -> Vec<ThingId> {
    let actor = turn.actor();
    let mut things: Vec<ThingId> = turn.contents(holder).collect();
    if turn.is_room(holder) {
        things
            .extend(turn.exits(holder).filter_map(|exit| exit.door).chain(turn.backdrops(holder)));
        things.sort_unstable();
        things.dedup();
    }
    things.retain(|&thing| thing != actor && !turn.is(thing, Flags::HIDDEN));
    let is_seen = |thing| turn.perceives(actor, thing) || turn.is_within(actor, thing);
    // Unless the holder is shut, all that it has is seen or not together.
    let first = things.iter().find(|&&thing| !turn.is_within(actor, thing));
    if turn.flags(holder).is_shut() || first.is_some_and(|&first| !turn.perceives(actor, first)) {
        things.retain(|&thing| is_seen(thing));
    }
    things
}

pub(super) fn noticeable(turn: &Turn<'_>, holder: ThingId) -> Vec<ThingId> {
    in_view(turn, holder).into_iter().filter(|&thing| !turn.is(thing, Flags::SCENERY)).collect()
}

/// Says what can be seen in or on `holder`, and in those things. False if that is nothing.
pub(super) fn tell_contents(turn: &mut Turn<'_>, holder: ThingId) -> bool {
    if turn.contents(holder).next().is_none() {
        return false;
    }
    let mut things = noticeable(turn, holder);
    things.retain(|&thing| !turn.is_within(turn.actor(), thing));
    let said = !things.is_empty();
    let has_any_outside = things.iter().any(|&thing| turn.placement(thing) != Placement::Within);
    if has_any_outside {
        things.retain(|&thing| turn.placement(thing) == Placement::Within);
    }
    if turn.is(holder, Flags::PERSON) {
        let (worn, held): (Vec<_>, Vec<_>) =
            things.iter().partition(|&&thing| turn.is(thing, Flags::WORN));
        tell_list(turn, Message::new("contents-held").indirect(holder), &held);
        tell_list(turn, Message::new("contents-worn").indirect(holder), &worn);
        return said;
    }
    tell_list(
        turn,
        Message::new(by_holder(turn, holder, ["contents-in", "contents-on"])).indirect(holder),
        &things,
    );
    for placement in HIDING_PLACES.into_iter().filter(|_| has_any_outside) {
        tell_what_is(turn, placement, holder);
    }
    for inner in in_view(turn, holder) {
        if !turn.is(inner, Flags::PERSON) {
            tell_contents(turn, inner);
        }
    }
    said
}

/// The first id for a container, and the second for anything else.
pub(super) fn by_holder(
    turn: &Turn<'_>,
    holder: ThingId,
    [inside, on]: [&'static str; 2],
) -> &'static str {
    if turn.is(holder, Flags::CONTAINER) { inside } else { on }
}

pub(super) fn tell_list(turn: &mut Turn<'_>, message: Message, things: &[ThingId]) {
    if things.is_empty() {
        return;
    }
    let note = |thing: ThingId| {
        let flags = turn.flags(thing);
        let id = match flags {
            _ if flags.contains(Flags::LIGHT | Flags::SWITCHABLE | Flags::ON) => "note-lit",
            _ if flags.contains(Flags::OPENABLE) && !flags.contains(Flags::OPEN) => "note-closed",
            _ => return String::new(),
        };
        turn.wording()
            .get(id)
            .filter(|note| !note.is_empty())
            .map_or_else(String::new, |note| format!(" {note}"))
    };
    let notes: Vec<String> = things.iter().map(|&thing| note(thing)).collect();
    let list = list_names(
        things
            .iter()
            .zip(&notes)
            .map(|(&thing, note)| (turn.name(thing), Article::Indefinite, note.as_str())),
    );
    turn.tell(message.direct([]).value("things", list));
}
