//! Where everything is and what is true of it.
//!
//! Every change goes through the journal, so that it can be taken back. Rooms and actors are things
//! like any other, and all that is not a place or a flag is a property.

mod characters;
mod condition;
mod flags;
mod journal;
mod lending;
mod perception;
mod snapshot;
mod taxonomy;
mod thing;
mod value;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::rc::Rc;

use truename::command::{Flags, World, holders, stock};
use truename::names::{collapse_spaces, fold};

pub use flags::{flag_named, flag_names};
pub use snapshot::Snapshot;
pub use thing::ThingId;
pub use value::Value;

pub(crate) use condition::Condition;
pub(crate) use flags::{DARK, ENTRY, LEARNABLE, OUTRANKED, PLAYED, ROOM, all_flag_names};
pub(crate) use journal::Mark;
pub(crate) use lending::WHENS;
pub(crate) use snapshot::Record;
pub(crate) use taxonomy::Taxonomy;
pub(crate) use thing::{Definition, PRONOUNS, lookup};

use crate::rulebook::Catalogue;
use journal::Change;
use thing::Thing;

/// Things nested deeper than this could not be reached by the parser's walks.
pub(crate) const DEEPEST: usize = 100;

/// Properties that the engine keeps for itself, and names that mean something else to a script.
pub(crate) const RESERVED: [&str; 20] = [
    "id",
    "kind",
    "was",
    "location",
    "contents",
    "room",
    "the",
    "exits",
    "names",
    "start",
    "sets",
    "lends",
    "timers",
    "luck",
    "staff",
    "played",
    "came_from",
    characters::COPY_OF,
    characters::COPIES,
    crate::rulebook::SHEET,
];

/// A direction as exits are keyed: folded, and in full if it is on the compass.
pub(crate) fn direction_key(written: &str) -> String {
    let words = collapse_spaces(&fold(written).replace('_', " "));
    stock::compass(&words).map_or(words, str::to_owned)
}

/// A way out of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit<'a> {
    /// A compass direction in full, or any other word.
    pub direction: &'a str,
    /// The room that it leads to.
    pub to: Option<ThingId>,
    /// The door that stands in it.
    pub door: Option<ThingId>,
    /// What must hold for an actor to pass.
    pub condition: Option<&'a str>,
    /// What an actor is told when they cannot.
    pub refusal: Option<&'a str>,
}

/// Everything in a world, as it is now.
#[derive(Clone, Debug, Default)]
pub struct State {
    things: Vec<Thing>,
    by_id: HashMap<Rc<str>, ThingId>,
    /// How many of the things come from the world's files.
    defined: usize,
    taxonomy: Taxonomy,
    pub(crate) catalogue: Option<Rc<Catalogue>>,
    /// Whether a server is hosting it, so that the files' player is only a pattern for others.
    pub(crate) is_served: bool,
    /// What a save held about things that the world's files no longer have.
    orphans: BTreeMap<String, Record>,
    /// Where the random numbers start.
    pub(crate) seed: u64,
    journal: VecDeque<Change>,
    /// How many changes have been dropped from the start of the journal.
    forgotten: usize,
}

impl State {
    /// The definitions must be in id order, and must not hold each other in a ring.
    pub(crate) fn new(definitions: Vec<(Rc<str>, Definition)>, taxonomy: Taxonomy) -> Self {
        let things: Vec<Thing> = definitions
            .into_iter()
            .map(|(id, definition)| Thing::new(id, definition, &taxonomy.kinds))
            .collect();
        let mut state = Self { defined: things.len(), things, taxonomy, ..Self::default() };
        state.by_id = state.all().map(|thing| (Rc::clone(&state.thing(thing).id), thing)).collect();
        for thing in (0..state.things.len()).map(ThingId::from_number) {
            if let Some(holder) = state.location(thing) {
                state.things[holder.number()].contents.push(thing);
            }
        }
        state
    }

    fn thing(&self, thing: ThingId) -> &Thing {
        &self.things[thing.number()]
    }

    /// Every thing, room and entry, destroyed or not, in listing order.
    pub fn all(&self) -> impl Iterator<Item = ThingId> + use<> {
        (0..self.things.len()).map(ThingId::from_number)
    }

    /// The thing with this id in the world's files.
    pub fn find(&self, id: &str) -> Option<ThingId> {
        self.by_id.get(id).copied()
    }

    /// The thing's id in the world's files.
    pub fn id(&self, thing: ThingId) -> &str {
        &self.thing(thing).id
    }

    /// The room in which players start.
    pub fn start(&self) -> Option<ThingId> {
        self.property(ThingId::WORLD, "start").and_then(Value::thing)
    }

    /// Whether an id is still that of a thing. One that was made and then undone is not.
    pub fn contains(&self, thing: ThingId) -> bool {
        thing.number() < self.things.len()
    }

    /// The kind with this name, as the world's files spell it.
    pub fn kind(&self, name: &str) -> Option<&str> {
        self.taxonomy.kinds.get(name).map(|kind| kind.name.as_str())
    }

    /// The names of all the kinds, in alphabetical order.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.taxonomy.settings.keys().map(String::as_str)
    }

    /// The names of all the thing's properties, in alphabetical order.
    pub fn property_names(&self, thing: ThingId) -> Vec<&str> {
        let own = self.thing(thing);
        let names =
            own.defined.properties.iter().map(|(key, _)| key).chain(own.written.properties.keys());
        let names: std::collections::BTreeSet<&str> = names.map(AsRef::as_ref).collect();
        names.into_iter().filter(|key| self.property(thing, key).is_some()).collect()
    }

    /// Whether the thing has all of these flags.
    pub fn is(&self, thing: ThingId, flags: Flags) -> bool {
        self.flags(thing).contains(flags)
    }

    /// Whether it is a room.
    pub fn is_room(&self, thing: ThingId) -> bool {
        self.is(thing, ROOM)
    }

    /// Whether it stands for an entry of the world's rulebook. Its id is then the entry's.
    pub fn is_entry(&self, thing: ThingId) -> bool {
        self.is(thing, ENTRY)
    }

    /// Whether someone plays it.
    pub fn is_played(&self, thing: ThingId) -> bool {
        self.is(thing, PLAYED)
    }

    /// Whether it has not been destroyed.
    pub fn exists(&self, thing: ThingId) -> bool {
        !self.is(thing, Flags::VANISHING)
    }

    /// Whether play has ever moved it.
    pub fn has_moved(&self, thing: ThingId) -> bool {
        self.thing(thing).written.location
    }

    /// Whether `thing` is in `holder`, however deeply.
    pub fn is_within(&self, thing: ThingId, holder: ThingId) -> bool {
        holders(self, thing).any(|own| own == holder)
    }

    /// The room that a thing is in, or is.
    pub fn room_of(&self, thing: ThingId) -> Option<ThingId> {
        Some(holders(self, thing).last().unwrap_or(thing))
            .filter(|&outermost| self.is_room(outermost))
    }

    /// One of the thing's properties, such as `description`.
    pub fn property(&self, thing: ThingId, key: &str) -> Option<&Value> {
        self.thing(thing).property(key).filter(|value| **value != Value::Nil)
    }

    /// The ways out of a room, in the order written.
    pub fn exits(&self, room: ThingId) -> impl Iterator<Item = Exit<'_>> {
        let entries = self.property(room, "exits").map_or(&[][..], Value::entries);
        entries.iter().map(|(direction, exit)| Exit {
            direction,
            to: exit.get("to").unwrap_or(exit).thing().filter(|&room| self.exists(room)),
            door: exit.get("door").and_then(Value::thing).filter(|&door| self.exists(door)),
            condition: exit.get("if").and_then(Value::text),
            refusal: exit.get("refusal").and_then(Value::text),
        })
    }
}
