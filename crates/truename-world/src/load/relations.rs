//! Reading where a thing is, and the keys that are kept as memos.

use std::rc::Rc;

use truename::command::Flags;
use truename::internal::fold;

use super::fields::Fields;
use super::keys::Sort;
use super::reader::Entry;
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
    MEMOS.iter().find(|(own, _)| *own == key).map(|(_, memo)| *memo)
}

impl Fields<'_, '_> {
    /// Reads one of the [`PLACE_KEYS`].
    pub(super) fn place(&self, entry: Entry<'_>, sort: Sort, definition: &mut Definition) {
        let region = |entry: Entry<'_>| {
            let name =
                entry.value.get_ref().as_str().filter(|id| !self.outline.ids.contains_key(*id))?;
            self.outline.kinds.get(&fold(name)).map(|kind| Value::from(kind.key))
        };
        let is_backdrop = entry.value.get_ref().is_array() || region(entry).is_some();
        if entry.key == "in" && sort == Sort::Thing && is_backdrop {
            let room = |item| {
                region(item).or_else(|| self.reference(item, &[Sort::Room]).map(Value::Thing))
            };
            definition
                .properties
                .push((self.key(memo::ROOMS), entry.items().filter_map(room).collect()));
            return;
        }
        let (holders, placement): (&[Sort], _) = match entry.key {
            "in" => (&[Sort::Room, Sort::Thing, Sort::Player], None),
            "part_of" => (&[Sort::Thing, Sort::Player, Sort::Scenery], Some("part")),
            word => (&[Sort::Thing, Sort::Scenery], Some(word)),
        };
        definition.location = self.reference(entry, holders);
        definition
            .properties
            .extend(placement.map(|word| (self.key(memo::PLACEMENT), word.into())));
    }

    /// Reads a key for which there is a [memo](memo_for).
    pub(super) fn memo(&self, entry: Entry<'_>) -> Option<Value> {
        let reader = self.reader;
        let rooms = || entry.items().filter_map(|item| self.reference(item, &[Sort::Room]));
        match entry.key {
            "view" | "route" => Some(rooms().map(Value::Thing).collect()),
            "follows" => self.reference(entry, &[Sort::Thing, Sort::Player]).map(Value::Thing),
            "likely" | "unlikely" if !entry.value.get_ref().is_bool() => {
                let condition = reader.text(entry)?;
                self.condition(condition, entry.at_value("bad-condition", ""));
                Some(condition.into())
            }
            "capacity" => {
                let count =
                    reader.value(entry)?.number().filter(|own| *own >= 0.0 && own.fract() == 0.0);
                reader.expect(entry, count, "a whole number, from 0").map(Value::Number)
            }
            "status" => self.varying(entry, super::texts::Use::Status),
            _ => reader.truth(entry).map(Value::Bool),
        }
    }
}

/// Gives each thing the flags that its place implies, once all have inherited from their kinds. A backdrop
/// is kept in the first of its rooms.
pub(super) fn settle(definitions: &mut [(Rc<str>, Definition)], taxonomy: &Taxonomy) {
    for index in 0..definitions.len() {
        let places = lookup(&definitions[index].1.properties, memo::ROOMS);
        let rooms = places.map(|places| rooms_among(places, definitions, taxonomy));
        let own = &mut definitions[index].1;
        if let Some(rooms) = rooms {
            own.location = rooms.first().copied();
            own.flags |= Flags::FIXED;
            own.properties.retain(|(key, _)| **key != *memo::ROOMS);
            own.properties
                .push((memo::ROOMS.into(), rooms.into_iter().map(Value::Thing).collect()));
        }
        match lookup(&own.properties, memo::PLACEMENT).and_then(Value::text) {
            Some("part") => own.flags |= Flags::FIXED | Flags::SCENERY,
            Some(_) if !own.flags.contains(Flags::HIDDEN) => {
                own.flags |= Flags::HIDDEN;
                own.properties.push((memo::CONCEALED.into(), true.into()));
            }
            _ => {}
        }
        if lookup(&own.properties, memo::VEHICLE).is_some_and(Value::is_true) {
            own.flags |= Flags::ENTERABLE | Flags::FIXED;
            if !own.flags.intersects(Flags::CONTAINER | Flags::SUPPORTER) {
                own.flags |= Flags::CONTAINER | Flags::OPEN;
            }
        }
    }
}

/// The rooms that a list names, each by its id or by one of its kinds.
fn rooms_among(
    places: &Value,
    definitions: &[(Rc<str>, Definition)],
    taxonomy: &Taxonomy,
) -> Vec<ThingId> {
    let mut rooms: Vec<ThingId> = places.items().iter().filter_map(Value::thing).collect();
    for region in places.texts() {
        for (index, (_, room)) in definitions.iter().enumerate() {
            let kinds = lookup(&room.properties, "kind").filter(|_| room.flags.contains(ROOM));
            let mut lineage = kinds
                .into_iter()
                .flat_map(Value::texts)
                .flat_map(|kind| taxonomy.kinds.lineage(kind));
            if lineage.any(|kind| kind.name == region) {
                rooms.push(ThingId::from_index(index));
            }
        }
    }
    rooms.sort_unstable();
    rooms.dedup();
    rooms
}
