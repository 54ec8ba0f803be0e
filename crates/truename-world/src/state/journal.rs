//! Changing the state, in ways that can be taken back.

use std::rc::Rc;

use truename::command::{Flags, World};

use super::thing::{NAME_PROPERTIES, Thing};
use super::{Definition, State, ThingId, Value};

/// What a change replaced.
#[derive(Clone, Debug)]
pub(super) enum Change {
    Location { thing: ThingId, was: Option<ThingId>, written: bool },
    Flags { thing: ThingId, were: Flags, written: Flags },
    Property { thing: ThingId, key: Rc<str>, written: Option<Value> },
    Made,
}

/// A moment that the state can be taken back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark(usize);

impl State {
    /// Puts a thing in or on another, or nowhere. It stops being worn. Returns false, and does
    /// nothing, if the thing is a room or would end up inside itself.
    pub fn move_to(&mut self, thing: ThingId, holder: Option<ThingId>) -> bool {
        let is_fixed_point = self.is_room(thing) || thing == ThingId::WORLD;
        if is_fixed_point
            || holder.is_some_and(|holder| holder == thing || self.is_within(holder, thing))
        {
            return false;
        }
        if self.is(thing, Flags::WORN) && self.location(thing) != holder {
            self.set_flags(thing, Flags::WORN, false);
        }
        let written = std::mem::replace(&mut self.things[thing.number()].written.location, true);
        self.journal.push(Change::Location { thing, was: self.location(thing), written });
        self.place(thing, holder);
        true
    }

    /// Sets or clears flags.
    pub fn set_flags(&mut self, thing: ThingId, flags: Flags, on: bool) {
        let own = &mut self.things[thing.number()];
        self.journal.push(Change::Flags { thing, were: own.flags, written: own.written.flags });
        own.flags.set(flags, on);
        own.written.flags |= flags;
    }

    /// Sets a property. Setting `name`, `aliases` and the like renames the thing at once.
    pub fn set_property(&mut self, thing: ThingId, key: &str, value: impl Into<Value>) {
        let key: Rc<str> = key.into();
        let written = self.write(thing, Rc::clone(&key), Some(value.into()));
        self.journal.push(Change::Property { thing, key, written });
    }

    /// Makes a new thing, which is nowhere yet. Its id starts with `stem`.
    pub fn make(&mut self, stem: &str, name: &str) -> ThingId {
        let thing = ThingId::from_number(self.things.len());
        let mut ids = (thing.number()..).map(|number| format!("{stem}#{number}"));
        let id: Rc<str> = ids.find(|id| self.find(id).is_none()).unwrap_or_default().into();
        self.by_id.insert(Rc::clone(&id), thing);
        self.things.push(Thing::new(id, Definition::default(), &self.kinds));
        self.journal.push(Change::Made);
        self.set_property(thing, "name", name);
        thing
    }

    /// Takes a thing out of the world for good. What it held is left where it was.
    pub fn destroy(&mut self, thing: ThingId) {
        let place = self.location(thing);
        for held in self.thing(thing).contents.clone() {
            self.move_to(held, place);
        }
        self.move_to(thing, None);
        self.set_flags(thing, Flags::VANISHING, true);
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark(self.journal.len())
    }

    /// Takes back every change since `mark`.
    pub(crate) fn roll_back(&mut self, mark: Mark) {
        for change in self.journal.split_off(mark.0.min(self.journal.len())).into_iter().rev() {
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

    /// Forgets the journal, so that what has been done can no longer be taken back.
    pub(crate) fn commit(&mut self) {
        self.journal.clear();
    }

    fn place(&mut self, thing: ThingId, holder: Option<ThingId>) {
        if let Some(old) = std::mem::replace(&mut self.things[thing.number()].location, holder) {
            let contents = &mut self.things[old.number()].contents;
            if let Ok(index) = contents.binary_search(&thing) {
                contents.remove(index);
            }
        }
        if let Some(holder) = holder {
            let contents = &mut self.things[holder.number()].contents;
            contents.insert(contents.partition_point(|&other| other < thing), thing);
        }
    }

    /// Returns what play had written before.
    fn write(&mut self, thing: ThingId, key: Rc<str>, value: Option<Value>) -> Option<Value> {
        let own = &mut self.things[thing.number()];
        let renames = NAME_PROPERTIES.contains(&&*key);
        let before = match value {
            Some(value) => own.written.properties.insert(key, value),
            None => own.written.properties.remove(&key),
        };
        if renames {
            own.rename(&self.kinds);
        }
        before
    }
}
