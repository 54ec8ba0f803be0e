//! Changing the state, in ways that can be taken back.

use std::rc::Rc;

use truename::command::{Flags, World, holders};

use super::thing::Thing;
use super::{DEEPEST, Definition, ROOM, State, ThingId, Value, direction_key};

/// What a change replaced.
#[derive(Clone, Debug)]
pub(super) enum Change {
    Location { thing: ThingId, was: Option<ThingId>, written: bool },
    Flags { thing: ThingId, were: Flags, written: Flags },
    Property { thing: ThingId, key: Rc<str>, written: Option<Value> },
    Made,
}

/// A moment that the state can be taken back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mark(usize);

impl State {
    /// Puts a thing in or on another, or nowhere. It stops being worn. Returns false, and does
    /// nothing, if the thing is a room, if either has been destroyed, if it would end up inside itself
    /// or nested too deeply, or if a player would end up nowhere.
    pub fn move_to(&mut self, thing: ThingId, holder: Option<ThingId>) -> bool {
        let is_movable = !self.is_room(thing)
            && !self.is_entry(thing)
            && thing != ThingId::WORLD
            && self.exists(thing);
        let can_hold = |holder: ThingId| {
            let is_inside = holder == thing || self.is_within(holder, thing);
            self.exists(holder)
                && holder != ThingId::WORLD
                && !self.is_entry(holder)
                && !is_inside
                && holders(self, holder).count() + self.height(thing) <= DEEPEST
        };
        let strands = holder.is_none_or(|holder| self.room_of(holder).is_none())
            && self.holds_a_player(thing);
        if !is_movable || !holder.is_none_or(can_hold) || strands {
            return false;
        }
        if self.is(thing, Flags::WORN) && self.location(thing) != holder {
            self.set_flags(thing, Flags::WORN, false);
        }
        let written = std::mem::replace(&mut self.things[thing.number()].written.location, true);
        self.journal.push_back(Change::Location { thing, was: self.location(thing), written });
        self.place(thing, holder);
        true
    }

    fn height(&self, thing: ThingId) -> usize {
        1 + self.contents(thing).map(|inner| self.height(inner)).max().unwrap_or(0)
    }

    pub(crate) fn holds_a_player(&self, thing: ThingId) -> bool {
        self.is_played(thing) || self.contents(thing).any(|inner| self.holds_a_player(inner))
    }

    /// Sets or clears flags.
    pub fn set_flags(&mut self, thing: ThingId, flags: Flags, on: bool) {
        let own = &mut self.things[thing.number()];
        self.journal.push_back(Change::Flags {
            thing,
            were: own.flags,
            written: own.written.flags,
        });
        own.flags.set(flags, on);
        own.written.flags |= flags;
    }

    /// Sets a property. Setting `name`, `aliases` and the like renames the thing at once.
    pub fn set_property(&mut self, thing: ThingId, key: &str, value: impl Into<Value>) {
        let key: Rc<str> = key.into();
        let written = self.write(thing, Rc::clone(&key), Some(value.into()));
        self.journal.push_back(Change::Property { thing, key, written });
    }

    /// Makes a new thing, which is nowhere yet and has all that its kinds set.
    pub fn make(&mut self, name: &str, kinds: &[&str]) -> ThingId {
        let stem = self
            .taxonomy
            .kinds
            .get(kinds.first().unwrap_or(&""))
            .map_or("thing", |kind| &kind.name);
        let mut ids = (self.things.len()..).map(|number| format!("{stem}#{number}"));
        let id = ids.find(|id| self.find(id).is_none()).unwrap_or_default();
        let kinds: Value = kinds
            .iter()
            .filter_map(|kind| self.taxonomy.kinds.get(kind))
            .map(|kind| Value::from(&*kind.name))
            .collect();
        let thing = self.append(&id, &kinds, Flags::empty());
        self.journal.push_back(Change::Made);
        self.set_property(thing, "name", name);
        if !kinds.items().is_empty() {
            self.set_property(thing, "kind", kinds);
        }
        thing
    }

    /// Makes a new room, with no exits.
    pub fn make_room(&mut self, name: &str) -> ThingId {
        let room = self.make(name, &[]);
        self.set_flags(room, ROOM, true);
        room
    }

    pub(super) fn append(&mut self, id: &str, kinds: &Value, flags: Flags) -> ThingId {
        let mut definition =
            Definition { location: None, flags, properties: vec![("kind".into(), kinds.clone())] };
        self.taxonomy.inherit(&mut definition);
        self.append_defined(id, definition)
    }

    pub(super) fn append_defined(&mut self, id: &str, definition: Definition) -> ThingId {
        let (thing, id) = (ThingId::from_number(self.things.len()), Rc::<str>::from(id));
        self.by_id.insert(Rc::clone(&id), thing);
        self.things.push(Thing::new(id, definition, &self.taxonomy.kinds));
        thing
    }

    /// Takes a thing out of the world for good. What it held is left where it was or, for a room,
    /// at the start. Returns false, and does nothing, for the world, its start or a player.
    pub fn destroy(&mut self, thing: ThingId) -> bool {
        if thing == ThingId::WORLD
            || Some(thing) == self.start()
            || self.is_played(thing)
            || self.is_entry(thing)
        {
            return false;
        }
        let place = if self.is_room(thing) { self.start() } else { self.location(thing) };
        for held in self.thing(thing).contents.clone() {
            self.move_to(held, place);
        }
        self.move_to(thing, None);
        self.set_flags(thing, Flags::VANISHING, true);
        true
    }

    /// Adds or replaces a way out of a room or, with `None`, removes it.
    pub fn set_exit(&mut self, room: ThingId, direction: &str, to: Option<ThingId>) {
        let exits = self.property(room, "exits").unwrap_or(&Value::Nil);
        let exits = exits.with(&direction_key(direction), to.map_or(Value::Nil, Value::Thing));
        self.set_property(room, "exits", exits);
    }

    /// The next number from the world's generator, below `bound`. The generator is part of the
    /// state, so `undo` and `restore` bring back the same luck.
    pub fn random_below(&mut self, bound: u64) -> u64 {
        // SplitMix64, written out so that no upgrade of a library changes a transcript.
        let last = self
            .property(ThingId::WORLD, "luck")
            .and_then(Value::text)
            .and_then(|text| text.parse().ok());
        let next = last.unwrap_or(self.seed).wrapping_add(0x9e37_79b9_7f4a_7c15);
        self.set_property(ThingId::WORLD, "luck", next.to_string().as_str());
        let mixed = (next ^ (next >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(mixed ^ (mixed >> 31)) * u128::from(bound)) >> 64) as u64
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark(self.forgotten + self.journal.len())
    }

    /// Takes back every change since `mark`.
    pub(crate) fn roll_back(&mut self, mark: Mark) {
        for change in self.journal.split_off(self.index_of(mark)).into_iter().rev() {
            match change {
                Change::Location { thing, was, written } => {
                    self.place(thing, was);
                    self.things[thing.number()].written.location = written;
                }
                Change::Flags { thing, were, written } => {
                    let own = &mut self.things[thing.number()];
                    (own.flags, own.written.flags) = (were, written);
                }
                Change::Property { thing, key, written } => drop(self.write(thing, key, written)),
                Change::Made => {
                    let unmade = self.things.pop();
                    unmade.map(|thing| self.by_id.remove(&thing.id));
                }
            }
        }
    }

    /// Takes back every change that has not been committed.
    pub(crate) fn roll_back_all(&mut self) {
        self.roll_back(Mark(0));
    }

    /// Forgets the journal up to `mark`, so that what was done before can no longer be taken back.
    pub(crate) fn commit(&mut self, mark: Mark) {
        self.forgotten += self.journal.drain(..self.index_of(mark)).count();
    }

    fn index_of(&self, mark: Mark) -> usize {
        mark.0.saturating_sub(self.forgotten).min(self.journal.len())
    }

    pub(super) fn place(&mut self, thing: ThingId, holder: Option<ThingId>) {
        if let Some(old) = std::mem::replace(&mut self.things[thing.number()].location, holder) {
            let contents = &mut self.things[old.number()].contents;
            if let Ok(index) = contents.binary_search(&thing) {
                contents.remove(index);
            }
        }
        if let Some(holder) = holder.filter(|_| !self.thing(thing).is_away) {
            let contents = &mut self.things[holder.number()].contents;
            contents.insert(contents.partition_point(|&other| other < thing), thing);
        }
    }

    /// Returns what play had written before.
    pub(super) fn write(
        &mut self,
        thing: ThingId,
        key: Rc<str>,
        value: Option<Value>,
    ) -> Option<Value> {
        let own = &mut self.things[thing.number()];
        let before = match value {
            Some(value) => own.written.properties.insert(Rc::clone(&key), value),
            None => own.written.properties.remove(&key),
        };
        own.refresh(&key, &self.taxonomy.kinds);
        before
    }
}
