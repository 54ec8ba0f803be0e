//! `@waiting` and `@release`, for what was in a room or container that the files no longer have.

use truename::command::{MuxArguments, World};

use super::Report;
use super::naming::{indented_list, label, list_of_labels, usage};
use crate::engine::{Message, Turn};
use crate::state::ThingId;

/// The id of the missing thing that a waiting one was in.
fn awaited<'t>(turn: &'t Turn<'_>, thing: ThingId) -> &'t str {
    turn.location(thing).map_or("", |holder| turn.id(holder))
}

pub(super) fn waiting(turn: &mut Turn<'_>, _: &MuxArguments) -> Report {
    let things: Vec<ThingId> = turn.waiting().collect();
    if things.is_empty() {
        return Ok(Message::new("staff-none-waiting"));
    }
    let line = |thing| format!("{} for ${}", label(turn, thing), awaited(turn, thing));
    Ok(Message::new("staff-waiting").value("things", indented_list(things.into_iter().map(line))))
}

pub(super) fn release(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Report {
    let words = arguments.args.as_str();
    if words.is_empty() {
        return Err(usage(turn));
    }
    let here = turn.room_of(turn.actor()).ok_or_else(|| usage(turn))?;
    let id = words.trim_start_matches('$');
    let is_meant = |&thing: &ThingId| {
        [awaited(turn, thing), turn.id(thing), &format!("#{}", thing.number())].contains(&id)
    };
    let mut things: Vec<ThingId> = turn.waiting().filter(is_meant).collect();
    things.retain(|&thing| turn.move_to(thing, Some(here)));
    if things.is_empty() {
        return Err(Message::new("staff-not-waiting").value("words", words));
    }
    Ok(Message::new("staff-released").value("things", list_of_labels(turn, things)))
}
