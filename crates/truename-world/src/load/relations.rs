//! Reading where a thing is, and the keys that are kept as memos.

use std::collections::HashMap;
use std::rc::Rc;

use truename::command::Flags;
use truename::names::fold;

use super::fields::Fields;
use super::keys::Sort;
use super::reader::Entry;
use super::texts::Usage;
use crate::state::{Definition, ROOM, Taxonomy, ThingId, Value, lookup, memo};

/// A thing may have one of these.
pub(super) const PLACE_KEYS: [&str; 4] = ["in", "part_of", "under", "behind"];

const MEMOS: [(&str, &str); 9] = [
    ("status", memo::STATUS),
    ("view", memo::VIEW),
    ("likely", memo::LIKELY),
    ("unlikely", memo::UNLIKELY),
    ("capacity", memo::CAPACITY),
    ("vehicle", memo::VEHICLE),
    ("pushable", memo::PUSHABLE),
    ("follows", memo::FOLLOWS),
    ("route", memo::ROUTE),
];

/// The memo under which a key's value is kept, if it is not kept under its own name.
pub(super) fn memo_for(key: &str) -> Option<&'static str> {
    MEMOS.iter().find(|(name, _)| *name == key).map(|(_, memo)| *memo)
}

impl Fields<'_, '_> {
    /// Reads one of the [`PLACE_KEYS`].
    pub(super) fn place(&self, entry: Entry<'_>, sort: Sort, definition: &mut Definition) {
        let names_several = entry.value.get_ref().is_array() || self.region(entry).is_some();
        if entry.key == "in" && sort == Sort::Thing && names_several {
            let places = entry.items().filter_map(|item| self.region_or_room(item)).collect();
            definition.properties.push((self.shared(memo::ROOMS), places));
            return;
        }
        let (holders, placement): (&[Sort], _) = match entry.key {
            "in" => (&[Sort::Room, Sort::Thing, Sort::Player], None),
            "part_of" => (&[Sort::Thing, Sort::Player, Sort::Scenery], Some("part")),
            word => (&[Sort::Thing, Sort::Scenery], Some(word)),
        };
        definition.location = self.reference(entry, holders);
        if let Some(word) = placement {
            definition.properties.push((self.shared(memo::PLACEMENT), word.into()));
        }
    }

    /// The kind that a value names. An id wins over a kind.
    fn region(&self, entry: Entry<'_>) -> Option<&str> {
        let name = entry.value.get_ref().as_str()?;
        if self.outline.ids.contains_key(name) {
            return None;
        }
        Some(self.outline.kinds.get(&fold(name))?.key)
    }

    fn region_or_room(&self, entry: Entry<'_>) -> Option<Value> {
        match self.region(entry) {
            Some(kind) => Some(kind.into()),
            None => self.reference(entry, &[Sort::Room]).map(Value::Thing),
        }
    }

    /// Reads a key for which there is a [memo](memo_for).
    pub(super) fn memo(&self, entry: Entry<'_>) -> Option<Value> {
        let reader = self.reader;
        match entry.key {
            "view" | "route" => Some(self.references(entry, Sort::Room)),
            "follows" => self.reference(entry, &[Sort::Thing, Sort::Player]).map(Value::Thing),
            "likely" | "unlikely" if !entry.value.get_ref().is_bool() => {
                self.condition(entry).map(Value::from)
            }
            "capacity" => {
                let number = reader.value(entry)?.number();
                let count = number.filter(|number| *number >= 0.0 && number.fract() == 0.0);
                reader.expect(entry, count, "a whole number, from 0").map(Value::Number)
            }
            "status" => self.varying(entry, &Usage::Status),
            _ => reader.truth(entry).map(Value::Bool),
        }
    }
}

/// Works out what follows from where things are, once all have inherited from their kinds.
pub(super) fn settle(definitions: &mut [(Rc<str>, Definition)], taxonomy: &Taxonomy) {
    let mut regions = None;
    for index in 0..definitions.len() {
        if let Some(places) = lookup(&definitions[index].1.properties, memo::ROOMS) {
            let regions = regions.get_or_insert_with(|| rooms_by_kind(definitions, taxonomy));
            let rooms = rooms_among(places, regions);
            make_backdrop(&mut definitions[index].1, rooms);
        }
        add_implied_flags(&mut definitions[index].1);
    }
    place_doors(definitions);
}

/// The rooms of each region, by its name.
fn rooms_by_kind(
    definitions: &[(Rc<str>, Definition)],
    taxonomy: &Taxonomy,
) -> HashMap<String, Vec<ThingId>> {
    let mut regions: HashMap<String, Vec<ThingId>> = HashMap::new();
    for (index, (_, room)) in definitions.iter().enumerate() {
        if room.flags.contains(ROOM)
            && let Some(kinds) = lookup(&room.properties, "kind")
        {
            for kind in kinds.texts().flat_map(|kind| taxonomy.kinds.lineage(kind)) {
                regions.entry(kind.name.clone()).or_default().push(ThingId::from_index(index));
            }
        }
    }
    regions
}

/// The rooms that a list names, each by its id or by one of its kinds.
fn rooms_among(places: &Value, regions: &HashMap<String, Vec<ThingId>>) -> Vec<ThingId> {
    let mut rooms: Vec<ThingId> = places.items().iter().filter_map(Value::thing).collect();
    rooms.extend(places.texts().filter_map(|region| regions.get(region)).flatten());
    rooms.sort_unstable();
    rooms.dedup();
    rooms
}

/// A backdrop is kept in the first of its rooms.
fn make_backdrop(thing: &mut Definition, rooms: Vec<ThingId>) {
    thing.location = rooms.first().copied();
    thing.flags |= Flags::FIXED;
    thing.properties.retain(|(key, _)| **key != *memo::ROOMS);
    thing.properties.push((memo::ROOMS.into(), rooms.into_iter().map(Value::Thing).collect()));
}

fn add_implied_flags(thing: &mut Definition) {
    match lookup(&thing.properties, memo::PLACEMENT).and_then(Value::text) {
        Some("part") => thing.flags |= Flags::FIXED | Flags::SCENERY,
        // The memo tells this from what the author hid, which looking does not find.
        Some(_) if !thing.flags.contains(Flags::HIDDEN) => {
            thing.flags |= Flags::HIDDEN;
            thing.properties.push((memo::CONCEALED.into(), true.into()));
        }
        _ => {}
    }
    if lookup(&thing.properties, memo::VEHICLE).is_some_and(Value::is_true) {
        thing.flags |= Flags::ENTERABLE | Flags::FIXED;
        if !thing.flags.intersects(Flags::CONTAINER | Flags::SUPPORTER) {
            thing.flags |= Flags::CONTAINER | Flags::OPEN;
        }
    }
}

/// Marks doors as such. One with no place of its own stands in the first room that has it in an exit.
fn place_doors(definitions: &mut [(Rc<str>, Definition)]) {
    for room in 0..definitions.len() {
        let exits = definitions[room].1.exits.iter();
        for door in exits.filter_map(|exit| exit.door).collect::<Vec<_>>() {
            let door = &mut definitions[door.index()].1;
            door.flags |= Flags::DOOR | Flags::OPENABLE;
            door.location = door.location.or(Some(ThingId::from_index(room)));
        }
    }
}
