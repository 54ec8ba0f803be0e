//! A server's characters. Each is a copy of the files' player, with copies of what that one holds.
//!
//! A copy has its original's definition, so it follows later edits to the world's files.

use truename::command::{Flags, World};

use super::journal::Change;
use super::{State, ThingId, Value};

/// The property by which a copy names its original.
pub(super) const COPY_OF: &str = "copy of";
/// The property in which a character lists the copies that were made for them.
pub(super) const COPIES: &str = "starting things";

impl State {
    /// The character whose folded name this is, connected or not.
    pub fn character(&self, folded: &str) -> Option<ThingId> {
        self.find(&format!("{}#{folded}", self.id(ThingId::PLAYER)))
    }

    /// Whether it is a character whose player is not connected. Nobody perceives it, or what it holds.
    pub fn is_away(&self, thing: ThingId) -> bool {
        self.thing(thing).is_away
    }

    /// This is not journalled or stored: when a server starts, everyone is away.
    pub(crate) fn set_away(&mut self, character: ThingId, is_away: bool) {
        self.things[character.number()].is_away = is_away;
        self.place(character, self.location(character));
    }

    /// What a thing is a copy of.
    pub(crate) fn original(&self, thing: ThingId) -> Option<ThingId> {
        self.thing(thing).written.properties.get(COPY_OF)?.thing()
    }

    /// What the files' player, or a thing that they start with, is to one character.
    pub(crate) fn own_copy(&self, thing: ThingId, character: ThingId) -> ThingId {
        if !self.is_served || (thing != ThingId::PLAYER && !self.is_within(thing, ThingId::PLAYER))
        {
            return thing;
        }
        let copies = self.property(character, COPIES).map_or(&[][..], Value::items);
        let mut copies = copies.iter().filter_map(Value::thing);
        copies.find(|&copy| self.original(copy) == Some(thing)).unwrap_or(thing)
    }

    /// Makes a character, who is away. `folded` must be no other's name.
    pub(crate) fn make_character(&mut self, name: &str, folded: &str) -> ThingId {
        let mut originals = vec![ThingId::PLAYER];
        let mut copies = Vec::new();
        while let Some(&original) = originals.get(copies.len()) {
            originals.extend(self.contents(original));
            let copy = self.append_copy(&format!("{}#{folded}", self.id(original)), original);
            self.journal.push_back(Change::Made);
            self.set_property(copy, COPY_OF, original);
            copies.push(copy);
        }
        let character = copies[0];
        self.set_away(character, true);
        self.set_property(
            character,
            COPIES,
            copies.iter().copied().map(Value::Thing).collect::<Value>(),
        );
        for (&original, &copy) in originals.iter().zip(&copies) {
            self.move_to(
                copy,
                self.location(original).map(|holder| self.own_copy(holder, character)),
            );
            self.copy_play(original, copy, character);
        }
        self.set_property(character, "name", name);
        self.set_property(character, "aliases", Value::Nil);
        character
    }

    pub(super) fn append_copy(&mut self, id: &str, original: ThingId) -> ThingId {
        let mut definition = self.thing(original).defined.clone();
        definition.location = None;
        definition.properties.retain(|(key, _)| &**key != "was");
        self.append_defined(id, definition)
    }

    /// Gives a copy whatever `on_start` gave its original.
    fn copy_play(&mut self, original: ThingId, copy: ThingId, character: ThingId) {
        let (flags, written) = (self.flags(original), self.thing(original).written.clone());
        // Moving a worn thing into place took it off.
        for (changed, on) in
            [((written.flags | Flags::WORN) & flags, true), (written.flags - flags, false)]
        {
            if !changed.is_empty() {
                self.set_flags(copy, changed, on);
            }
        }
        for (key, value) in &written.properties {
            self.set_property(copy, key, self.with_own_copies(value, character));
        }
    }

    fn with_own_copies(&self, value: &Value, character: ThingId) -> Value {
        let own = |value| self.with_own_copies(value, character);
        match value {
            Value::Thing(thing) => Value::Thing(self.own_copy(*thing, character)),
            Value::List(items) => items.iter().map(own).collect(),
            Value::Table(entries) => {
                Value::Table(entries.iter().map(|(key, value)| (key.clone(), own(value))).collect())
            }
            other => other.clone(),
        }
    }
}
