//! The players. On a server, each is a copy of the files' player, with copies of what that one
//! holds.
//!
//! If the files give the player a `cap`, then Ann is `player#ann` and has `cap#ann`. A condition or
//! a script that names `cap` while she acts means her [own copy](State::own_copy).

use std::rc::Rc;

use truename::command::{Flags, World};

use super::thing::Origin;
use super::{State, ThingId, Timer, Value, memo};

impl State {
    /// The characters who are being played now.
    pub fn players(&self) -> Vec<ThingId> {
        if self.is_served {
            return self.present.values().copied().collect();
        }
        self.characters().collect()
    }

    /// The character that a lone player plays.
    pub(crate) fn lone_player(&self) -> ThingId {
        let chosen = self.written_thing(ThingId::WORLD, memo::PLAYER);
        chosen.filter(|&one| self.is_played(one)).unwrap_or(ThingId::PLAYER)
    }

    /// Every player's character, connected or not.
    pub(crate) fn characters(&self) -> impl Iterator<Item = ThingId> {
        self.once_played.iter().copied().filter(|&thing| self.is_played(thing))
    }

    /// The character whose folded name this is, connected or not.
    #[doc(hidden)]
    pub fn character(&self, folded: &str) -> Option<ThingId> {
        self.find(&format!("{}#{folded}", self.id(ThingId::PLAYER)))
    }

    /// The folded name of a server's character, which is that of its account.
    pub(crate) fn account(&self, character: ThingId) -> Option<&str> {
        self.id(character).strip_prefix(self.id(ThingId::PLAYER))?.strip_prefix('#')
    }

    /// Whether it is part of the pattern from which a server's new characters are copied.
    pub(crate) fn is_in_character_template(&self, thing: ThingId) -> bool {
        self.is_served && self.is_within(thing, ThingId::PLAYER)
    }

    /// Whether it is a character whose player is not connected. Nobody perceives it, or what it
    /// holds.
    #[doc(hidden)]
    pub fn is_away(&self, thing: ThingId) -> bool {
        self.thing(thing).is_away
    }

    /// This is not journalled or stored: when a server starts, everyone is away.
    pub(crate) fn set_away(&mut self, character: ThingId, is_away: bool) {
        let Some(own) = self.things.get_mut(character) else { return };
        own.is_away = is_away;
        self.things.place(character, self.location(character));
    }

    /// What the files' player, or a thing that they start with, is to one character.
    pub(crate) fn own_copy(&self, thing: ThingId, character: ThingId) -> ThingId {
        let has_copies =
            self.is_served && (thing == ThingId::PLAYER || self.is_in_character_template(thing));
        if !has_copies {
            return thing;
        }
        self.things.starting_copy(character, thing).unwrap_or(thing)
    }

    /// Makes a character, who is away. `folded` must be no other's name.
    pub(crate) fn make_character(&mut self, name: &str, folded: &str) -> ThingId {
        // The player is copied first, and so gets the next number.
        let character = ThingId(self.things.next_number);
        let mut originals = vec![ThingId::PLAYER];
        let mut copies = Vec::new();
        while let Some(&original) = originals.get(copies.len()) {
            originals.extend(self.contents(original));
            let id = format!("{}#{folded}", self.id(original));
            let definition = Rc::clone(&self.thing(original).defined);
            copies.push(self.add(&id, Origin::Starting { original, character }, definition));
        }
        self.once_played.insert(character);
        self.set_away(character, true);
        for (&original, &copy) in originals.iter().zip(&copies) {
            let holder = self.location(original).map(|holder| self.own_copy(holder, character));
            self.place_like(copy, self.placement(original), holder);
            self.copy_play(original, copy, character);
        }
        self.set_property(character, "name", name);
        self.set_property(character, "aliases", Value::from_iter([]));
        self.copy_turn_timers(character);
        character
    }

    /// Gives a copy whatever `on_start` gave its original.
    pub(super) fn copy_play(&mut self, original: ThingId, copy: ThingId, character: ThingId) {
        let (flags, written) = (self.flags(original), self.thing(original).written.clone());
        // Whether it is worn goes with its place, which has been written.
        let changed = written.flags | (flags & Flags::WORN);
        for (some, on) in [(changed & flags, true), (changed - flags, false)] {
            if !some.is_empty() {
                self.set_flags(copy, some, on);
            }
        }
        for (key, value) in &written.properties {
            self.set_property(copy, key, self.with_own_copies(value, character));
        }
        for item in written.items.iter() {
            self.write_item(copy, item.clone());
        }
    }

    /// Gives a new character the timers that `on_start` set against the turns of the files' player.
    fn copy_turn_timers(&mut self, character: ThingId) {
        let passed = self.turns(ThingId::PLAYER);
        for timer in self.turn_timers(ThingId::PLAYER) {
            let subject = timer.subject.map(|subject| self.own_copy(subject, character));
            self.start_timer(Timer { actor: character, subject, due: timer.due - passed, ..timer });
        }
    }

    /// A value with each thing in it replaced by the character's own copy.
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
