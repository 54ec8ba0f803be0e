//! Checks that need more than one table, or what a thing has inherited.

use std::collections::HashSet;
use std::rc::Rc;

use truename::command::Flags;

use super::keys::Sort;
use super::outline::Outline;
use super::reader::{Entry, Reader};
use super::relations::PLACE_KEYS;
use crate::state::{DEEPEST, Definition, ROOM, ThingId, lookup, memo};

type Definitions = [(Rc<str>, Definition)];

pub(super) fn check(reader: &Reader, outline: &Outline<'_>, definitions: &Definitions) {
    check_former_ids(reader, outline);
    for (thing, table) in things(outline) {
        check_flags(reader, table, thing, definitions);
        check_holder(reader, table, thing, definitions);
    }
}

/// Reports each thing that is inside itself, or too deep. No state can be made of such a world.
pub(super) fn is_a_tree(reader: &Reader, outline: &Outline<'_>, definitions: &Definitions) -> bool {
    let holder_of = |thing: &ThingId| definitions[thing.index()].1.location;
    let mut is_a_tree = true;
    for (thing, table) in things(outline) {
        let id = &definitions[thing.index()].0;
        let holders = || std::iter::successors(holder_of(&thing), holder_of);
        let place = place_key(table).unwrap_or(table);
        let error = if holders().take(DEEPEST).any(|holder| holder == thing) {
            place.at_value("containment-cycle", format!("`{id}` is inside itself"))
        } else if holders().nth(DEEPEST).is_some() {
            let message = format!("`{id}` is nested more than {DEEPEST} deep, or inside itself");
            place.at_value("too-deep", message)
        } else {
            continue;
        };
        reader.report(error);
        is_a_tree = false;
    }
    is_a_tree
}

/// Each thing that has a table of its own, the player included.
fn things<'d>(outline: &Outline<'d>) -> impl Iterator<Item = (ThingId, Entry<'d>)> {
    outline.items.iter().enumerate().filter_map(|(index, item)| match item.sort {
        Sort::Thing | Sort::Player => Some((ThingId::from_index(index), item.entry?)),
        _ => None,
    })
}

fn place_key(table: Entry<'_>) -> Option<Entry<'_>> {
    PLACE_KEYS.into_iter().find_map(|key| table.get(key))
}

fn check_flags(reader: &Reader, table: Entry<'_>, thing: ThingId, definitions: &Definitions) {
    let (id, Definition { flags, location, .. }) = &definitions[thing.index()];
    let contradiction = |message: &str, help: &str| {
        let place = table.get("flags").unwrap_or(table);
        place.at_key("contradiction", format!("`{id}` {message}")).help(help)
    };
    if flags.contains(Flags::OPEN | Flags::LOCKED) {
        reader.report(contradiction("is both open and locked", "drop one of the two flags"));
    }
    if flags.contains(Flags::CONTAINER | Flags::SUPPORTER) {
        let help = "make it two things, such as a desk and its drawer";
        reader.report(contradiction("is both a container and a supporter", help));
    }
    let is_a_person = |holder: ThingId| definitions[holder.index()].1.flags.contains(Flags::PERSON);
    if flags.contains(Flags::WORN) && !location.is_some_and(is_a_person) {
        let help = "put it `in` the player or a person";
        reader.report(contradiction("is worn, but nobody has it", help));
    }
    if flags.is_opaque() && !flags.contains(Flags::OPENABLE) {
        let message = "is a closed container that cannot be opened";
        reader.report(contradiction(message, "add the flag `open` or `openable`").as_warning());
    }
}

/// Warns of an `in` that names a region with no rooms, or something that cannot hold things.
fn check_holder(reader: &Reader, table: Entry<'_>, thing: ThingId, definitions: &Definitions) {
    let Some(place) = place_key(table).filter(|place| place.key == "in") else { return };
    let (id, definition) = &definitions[thing.index()];
    let Some(holder) = definition.location else {
        if lookup(&definition.properties, memo::ROOMS).is_some() {
            let warning = place.at_value("empty", format!("`{id}` is in no room")).as_warning();
            reader.report(warning.help("a region is the rooms that have it as their `kind`"));
        }
        return;
    };
    let (holder, Definition { flags, .. }) = &definitions[holder.index()];
    if !flags.intersects(ROOM | Flags::CONTAINER | Flags::SUPPORTER | Flags::PERSON) {
        let message = format!("`{id}` is in `{holder}`, which cannot hold things");
        let help = format!("give `{holder}` the flag `container`, `supporter` or `person`");
        reader.report(place.at_value("not-a-holder", message).help(help).as_warning());
    }
}

/// A save's record must belong to just one thing.
fn check_former_ids(reader: &Reader, outline: &Outline<'_>) {
    let mut claimed = HashSet::new();
    let lists = outline.items.iter().filter_map(|item| item.entry?.get("was"));
    for entry in lists.flat_map(Entry::items) {
        let Some(id) = entry.value.get_ref().as_str() else { continue };
        if outline.ids.contains_key(id) || !claimed.insert(id) {
            let message = format!("the id `{id}` belongs to something else");
            let error = entry.at_value("duplicate-id", message);
            reader.report(error.help("`was` names an id that is no longer in use"));
        }
    }
}
