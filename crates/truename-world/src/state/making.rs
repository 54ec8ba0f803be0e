//! Making things, copying them, and putting them back as they began.
//!
//! A made thing is defined by its kinds alone. A spawned one shares its original's definition, and
//! so follows later edits to the files. Each has its number in its id: spawning `chest`, which the
//! files give a `key`, might make `chest#13` with `key#14` in it.

use std::rc::Rc;

use truename::command::{Flags, World};
use truename::internal::holders;

use super::journal::Change;
use super::thing::{Origin, Thing, Written};
use super::{Definition, ROOM, State, ThingId, Value, memo};

impl State {
    /// Makes a new thing, which is nowhere yet and has all that its kinds set.
    pub fn make(&mut self, name: &str, kinds: &[&str]) -> ThingId {
        let kinds: Value =
            kinds.iter().filter_map(|kind| self.kind(kind)).map(Value::from).collect();
        let id = self.next_id(kinds.texts().next().unwrap_or("thing"));
        let thing = self.add(&id, Origin::Made, self.definition_of_kinds(&kinds));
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

    /// Makes a copy of a thing or room as the world's files have it, with copies of what they put
    /// in it. The copy is nowhere yet. It follows later edits to the files, and has its original's
    /// hooks. `None` for the world, a player, an entry, or a thing that was made with
    /// [`make`](Self::make).
    pub fn spawn(&mut self, thing: ThingId) -> Option<ThingId> {
        let original = self.original_or_self(thing);
        if !self.can_be_reset(original) {
            return None;
        }
        let copy = self.add_spawned(original);
        self.refill(copy, original);
        Some(copy)
    }

    /// Gives a copy a copy of each thing that the files put in its original, or resets the one it
    /// has.
    fn refill(&mut self, copy: ThingId, original: ThingId) {
        for part in self.defined_contents(original).to_vec() {
            let held = self.contents(copy).find(|&held| self.original(held) == Some(part));
            // A door or a backdrop belongs to several rooms, and the copy has it already.
            let is_shared = self.is(part, Flags::DOOR) || self.has_memo(part, memo::ROOMS);
            let own = match held {
                Some(held) => {
                    // This is refused only if a player has become the original, and is then not
                    // wanted.
                    let _ = self.reset(held);
                    Some(held)
                }
                None if is_shared => None,
                None => self.spawn(part),
            };
            if let Some(own) = own {
                self.place_like(own, self.defined_placement(own), Some(copy));
            }
        }
    }

    /// The spawned copies of a thing that have not been destroyed, oldest first.
    pub fn copies(&self, original: ThingId) -> impl Iterator<Item = ThingId> {
        self.things.copies(self.original_or_self(original)).filter(|&copy| {
            self.exists(copy) && matches!(self.thing(copy).origin, Origin::Spawned { .. })
        })
    }

    /// What a thing is a copy of.
    pub(crate) fn original(&self, thing: ThingId) -> Option<ThingId> {
        self.thing(thing).origin.original()
    }

    /// The thing of the files that a copy is of. Anything else is its own.
    pub(super) fn original_or_self(&self, thing: ThingId) -> ThingId {
        self.original(thing).unwrap_or(thing)
    }

    /// Puts a thing or room back as the world's files have it, even if it has been destroyed. So it
    /// does with what the files put in it and with a room's doors, but for any that a player has or
    /// is in. Whatever else is in it stays. A spawned copy keeps its place, and is given new
    /// copies of any parts that it lacks.
    ///
    /// Returns false, and does nothing, for what [`spawn`](Self::spawn) would refuse.
    #[must_use = "it may have done nothing"]
    pub fn reset(&mut self, thing: ThingId) -> bool {
        if !self.can_be_reset(self.original_or_self(thing)) {
            return false;
        }
        self.unwrite(thing);
        if let Origin::Spawned { original } = self.thing(thing).origin {
            self.refill(thing, original);
            return true;
        }
        let doors = self.thing(thing).defined.exits.iter().filter_map(|exit| exit.door);
        let mut parts: Vec<ThingId> = doors.collect();
        parts.extend(self.defined_contents(thing));
        parts.sort_unstable();
        parts.dedup();
        for part in parts {
            if !self.is_in_a_players_use(part) {
                // What refuses, such as the player whom the files put in the room, should stay as
                // it is.
                let _ = self.reset(part);
            }
        }
        true
    }

    fn can_be_reset(&self, thing: ThingId) -> bool {
        self.thing(thing).origin == Origin::Files
            && thing != ThingId::WORLD
            && thing != ThingId::PLAYER
            && !self.is_played(thing)
            && !self.is_entry(thing)
    }

    /// Whether a player has it or is in it, even one who is away.
    fn is_in_a_players_use(&self, thing: ThingId) -> bool {
        let is_carried =
            holders(self, thing).any(|holder| self.is_played(holder) || holder == ThingId::PLAYER);
        if is_carried || self.holds_a_player(thing) {
            return true;
        }
        // Those who are away are in no list of contents, so each must be asked.
        self.is(thing, Flags::ENTERABLE)
            && self.characters().any(|one| one != ThingId::PLAYER && self.is_within(one, thing))
    }

    /// What the files put directly in a thing or room.
    pub(super) fn defined_contents(&self, holder: ThingId) -> &[ThingId] {
        self.defined_contents.get(&holder).map_or(&[], Vec::as_slice)
    }

    /// Drops all that play has written about one thing, and sends it home if it can go there.
    fn unwrite(&mut self, thing: ThingId) {
        let Some(own) = self.things.get_mut(thing) else { return };
        if own.written == Written::default() {
            return;
        }
        let (flags, home) = (own.flags, own.defined.location);
        let goes_home = own.written.location && own.origin == Origin::Files;
        let blank = Written { location: own.written.location, ..Written::default() };
        let written = Box::new(own.rewrite(blank, own.defined.flags, &self.taxonomy.kinds));
        self.journal.push(Change::Reset { thing, flags, written });
        if goes_home && self.can_move(thing, home) {
            self.relocate(thing, home, false);
        }
        self.fresh.push(thing);
    }

    /// The things that have been made or reset since this was last called, and are still there.
    pub(crate) fn take_fresh(&mut self) -> Vec<ThingId> {
        let mut fresh = std::mem::take(&mut self.fresh);
        fresh.retain(|&thing| self.exists(thing));
        fresh
    }

    /// Adds a copy of a thing of the files, which is nowhere and holds nothing.
    pub(super) fn add_spawned(&mut self, original: ThingId) -> ThingId {
        let (id, definition) = (self.next_id(self.id(original)), &self.thing(original).defined);
        self.add(&id, Origin::Spawned { original }, Rc::clone(definition))
    }

    fn next_id(&self, stem: &str) -> String {
        format!("{stem}#{}", self.things.next_number)
    }

    pub(super) fn definition_of_kinds(&self, kinds: &Value) -> Rc<Definition> {
        let mut definition = Definition::default();
        if !kinds.items().is_empty() {
            definition.properties.push(("kind".into(), kinds.clone()));
        }
        self.taxonomy.inherit(&mut definition);
        Rc::new(definition)
    }

    pub(super) fn add(&mut self, id: &str, origin: Origin, definition: Rc<Definition>) -> ThingId {
        let thing = self.things.take_number();
        let own = Thing::new(id.into(), origin, definition, &self.taxonomy.kinds);
        self.things.insert(thing, Box::new(own));
        self.journal.push(Change::Made { thing });
        self.fresh.push(thing);
        thing
    }
}
