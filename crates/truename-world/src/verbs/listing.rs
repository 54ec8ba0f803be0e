//! Saying what is in, on, under and behind things.

use truename::command::{Flags, Placement, World};
use truename::internal::{Article, list_names};

use crate::engine::{Message, Turn};
use crate::state::{ThingId, word_for_placement};

pub(super) const HIDING_PLACES: [Placement; 2] = [Placement::Under, Placement::Behind];

/// The first id for a container, and the second for anything else.
pub(super) fn in_or_on(
    turn: &Turn<'_>,
    holder: ThingId,
    [inside, on]: [&'static str; 2],
) -> &'static str {
    if turn.is(holder, Flags::CONTAINER) { inside } else { on }
}

/// The message `STEM-under` or `STEM-behind`.
pub(super) fn under_or_behind(stem: &str, placement: Placement) -> Message {
    Message::new(format!("{stem}-{}", word_for_placement(placement).unwrap_or_default()))
}

/// What the actor perceives directly in or on `holder`.
pub(super) fn in_view(turn: &Turn<'_>, holder: ThingId) -> Vec<ThingId> {
    let actor = turn.actor();
    let mut things: Vec<ThingId> = turn.contents(holder).collect();
    if turn.is_room(holder) {
        things.extend(turn.exits(holder).filter_map(|exit| exit.door));
        things.extend(turn.backdrops(holder));
        things.sort_unstable();
        things.dedup();
    }
    things.retain(|&thing| thing != actor && !turn.is(thing, Flags::HIDDEN));
    // Unless the holder is shut, all that it has is seen or not together, so one test does for all.
    let first = things.iter().find(|&&thing| !turn.is_within(actor, thing));
    if turn.flags(holder).is_shut() || first.is_some_and(|&first| !turn.perceives(actor, first)) {
        things.retain(|&thing| turn.perceives(actor, thing) || turn.is_within(actor, thing));
    }
    things
}

/// What is [in view](in_view) and is not scenery.
pub(super) fn listable(turn: &Turn<'_>, holder: ThingId) -> Vec<ThingId> {
    let mut things = in_view(turn, holder);
    things.retain(|&thing| !turn.is(thing, Flags::SCENERY));
    things
}

/// Says what can be seen in, on, under or behind `holder`, and in those things. False if that is
/// nothing.
pub(super) fn tell_contents(turn: &mut Turn<'_>, holder: ThingId) -> bool {
    if turn.contents(holder).next().is_none() {
        return false;
    }
    let mut things = listable(turn, holder);
    things.retain(|&thing| !turn.is_within(turn.actor(), thing));
    let count = things.len();
    things.retain(|&thing| turn.placement(thing) == Placement::Within);
    if turn.is(holder, Flags::PERSON) {
        let (worn, held) = worn_and_held(turn, &things);
        tell_list(turn, Message::new("contents-held").indirect(holder), &held);
        tell_list(turn, Message::new("contents-worn").indirect(holder), &worn);
        return count > 0;
    }
    let id = in_or_on(turn, holder, ["contents-in", "contents-on"]);
    tell_list(turn, Message::new(id).indirect(holder), &things);
    if things.len() < count {
        for placement in HIDING_PLACES {
            tell_placed(turn, placement, holder);
        }
    }
    tell_inner_contents(turn, holder);
    count > 0
}

/// Says what is in each of the things in `holder`. What people carry is told only of one who is examined.
pub(super) fn tell_inner_contents(turn: &mut Turn<'_>, holder: ThingId) {
    for inner in in_view(turn, holder) {
        if !turn.is(inner, Flags::PERSON) {
            tell_contents(turn, inner);
        }
    }
}

/// Says what can be seen under or behind a thing. False if that is nothing.
pub(super) fn tell_placed(turn: &mut Turn<'_>, placement: Placement, holder: ThingId) -> bool {
    let mut things = listable(turn, holder);
    things.retain(|&thing| turn.placement(thing) == placement);
    if things.is_empty() {
        return false;
    }
    tell_list(turn, under_or_behind("contents", placement).indirect(holder), &things);
    true
}

pub(super) fn worn_and_held(turn: &Turn<'_>, things: &[ThingId]) -> (Vec<ThingId>, Vec<ThingId>) {
    things.iter().partition(|&&thing| turn.is(thing, Flags::WORN))
}

/// Tells a message whose `{things}` is a list, unless that would be empty.
pub(super) fn tell_list(turn: &mut Turn<'_>, message: Message, things: &[ThingId]) {
    if things.is_empty() {
        return;
    }
    let notes: Vec<String> = things.iter().map(|&thing| note_after_name(turn, thing)).collect();
    let names = std::iter::zip(things, &notes)
        .map(|(&thing, note)| (turn.name(thing), Article::Indefinite, note.as_str()));
    let list = list_names(names);
    turn.tell(message.direct([]).value("things", list));
}

/// Such as ` (closed)`.
fn note_after_name(turn: &Turn<'_>, thing: ThingId) -> String {
    let flags = turn.flags(thing);
    let id = if flags.contains(Flags::LIGHT | Flags::SWITCHABLE | Flags::ON) {
        "note-lit"
    } else if flags.contains(Flags::OPENABLE) && !flags.contains(Flags::OPEN) {
        "note-closed"
    } else {
        return String::new();
    };
    match turn.wording().get(id) {
        None | Some("") => String::new(),
        Some(note) => format!(" {note}"),
    }
}
