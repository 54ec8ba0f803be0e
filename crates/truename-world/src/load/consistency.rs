//! Checks that need more than one table.

use std::rc::Rc;

use truename::command::Flags;

use super::keys::Sort;
use super::outline::Outline;
use super::reader::Reader;
use super::relations::PLACE_KEYS;
use crate::state::{DEEPEST, Definition, ROOM, ThingId, lookup, memo};

type Definitions = [(Rc<str>, Definition)];

/// Also marks doors as such. False if the things cannot be arranged into a tree.
pub(super) fn check(reader: &Reader, outline: &Outline<'_>, definitions: &mut Definitions) -> bool {
    place_doors(definitions);
    check_former_ids(reader, outline);
    let mut is_tree = true;
    for (declared, (id, definition)) in outline.declared.iter().zip(&*definitions) {
        let Some(entry) =
            declared.entry.filter(|_| matches!(declared.sort, Sort::Thing | Sort::Player))
        else {
            continue;
        };
        let place = PLACE_KEYS.into_iter().find_map(|key| entry.get(key)).unwrap_or(entry);
        let holders = || {
            std::iter::successors(definition.location, |holder| {
                definitions[holder.index()].1.location
            })
        };
        if holders().take(DEEPEST).any(|holder| definitions[holder.index()].0 == *id) {
            reader.report(place.at_value("containment-cycle", format!("`{id}` is inside itself")));
            is_tree = false;
        } else if holders().nth(DEEPEST).is_some() {
            reader.report(place.at_value(
                "too-deep",
                format!("`{id}` is nested more than {DEEPEST} deep, or inside itself"),
            ));
            is_tree = false;
        }

        let flags = definition.flags;
        let holder = definition.location.map(|holder| &definitions[holder.index()]);
        let holder_is =
            |wanted: Flags| holder.is_some_and(|(_, holder)| holder.flags.intersects(wanted));
        let at_flags = |message: &str| {
            entry.get("flags").unwrap_or(entry).at_key("contradiction", format!("`{id}` {message}"))
        };
        if flags.contains(Flags::OPEN | Flags::LOCKED) {
            reader.report(at_flags("is both open and locked").help("drop one of the two flags"));
        }
        if flags.contains(Flags::CONTAINER | Flags::SUPPORTER) {
            reader.report(
                at_flags("is both a container and a supporter")
                    .help("make it two things, such as a desk and its drawer"),
            );
        }
        if flags.contains(Flags::WORN) && !holder_is(Flags::PERSON) {
            reader.report(
                at_flags("is worn, but nobody has it").help("put it `in` the player or a person"),
            );
        }
        if place.key == "in"
            && definition.location.is_none()
            && lookup(&definition.properties, memo::ROOMS).is_some()
        {
            let diagnostic = place.at_value("empty", format!("`{id}` is in no room"));
            reader.report(
                diagnostic.help("a region is the rooms that have it as their `kind`").as_warning(),
            );
        }
        if flags.is_opaque() && !flags.contains(Flags::OPENABLE) {
            reader.report(
                at_flags("is a closed container that cannot be opened")
                    .help("add the flag `open` or `openable`")
                    .as_warning(),
            );
        }
        if let Some((holder, _)) = holder.filter(|_| {
            place.key == "in"
                && !holder_is(ROOM | Flags::CONTAINER | Flags::SUPPORTER | Flags::PERSON)
        }) {
            let diagnostic = place.at_value(
                "not-a-holder",
                format!("`{id}` is in `{holder}`, which cannot hold things"),
            );
            reader.report(
                diagnostic
                    .help(format!("give `{holder}` the flag `container`, `supporter` or `person`"))
                    .as_warning(),
            );
        }
    }
    is_tree
}

/// A door with no place of its own stands in the first room that has it in an exit.
fn place_doors(definitions: &mut Definitions) {
    for room in 0..definitions.len() {
        let exits = definitions[room].1.exits.iter();
        for door in exits.filter_map(|exit| exit.door).collect::<Vec<_>>() {
            let door = &mut definitions[door.index()].1;
            door.flags |= Flags::DOOR | Flags::OPENABLE;
            door.location = door.location.or(Some(ThingId::from_index(room)));
        }
    }
}

/// A save's record must belong to just one thing.
fn check_former_ids(reader: &Reader, outline: &Outline<'_>) {
    let mut claimed = std::collections::HashSet::new();
    for entry in outline
        .declared
        .iter()
        .filter_map(|declared| declared.entry?.get("was"))
        .flat_map(|was| was.items())
    {
        let Some(id) = entry.value.get_ref().as_str() else { continue };
        if outline.ids.contains_key(id) || !claimed.insert(id) {
            let diagnostic =
                entry.at_value("duplicate-id", format!("the id `{id}` belongs to something else"));
            reader.report(diagnostic.help("`was` names an id that is no longer in use"));
        }
    }
}
