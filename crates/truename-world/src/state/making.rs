//! Making things, copying them, putting them back as they began, and destroying them.

use std::rc::Rc;

use truename::command::{Flags, Placement, World};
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

    /// Makes a copy of a thing or room as the world's files have it, with copies of what they put in
    /// it. The copy is nowhere yet. It follows later edits to the files, and has its original's hooks.
    /// `None` for the world, a player, an entry, or a thing that was made with [`make`](Self::make).
    pub fn spawn(&mut self, thing: ThingId) -> Option<ThingId> {
        let original = self.original(thing).unwrap_or(thing);
        if !self.can_be_reset(original) {
            return None;
        }
        let (id, definition) = (self.next_id(self.id(original)), &self.thing(original).defined);
        let copy = self.add(&id, Origin::Spawned { original }, Rc::clone(definition));
        self.refill(copy, original);
        Some(copy)
    }

    /// Gives a copy a copy of each thing that the files put in its original, or resets the one it has.
    fn refill(&mut self, copy: ThingId, original: ThingId) {
        for part in self.defined_contents(original) {
            let held = self.contents(copy).find(|&held| self.original(held) == Some(part));
            if let Some(held) = held {
                self.reset(held);
                self.place_like(held, self.defined_placement(held), Some(copy));
            // A door or a backdrop belongs to several rooms, and the copy has it already.
            } else if !self.is(part, Flags::DOOR)
                && !self.has_memo(part, memo::ROOMS)
                && let Some(fresh) = self.spawn(part)
            {
                self.place_like(fresh, self.defined_placement(fresh), Some(copy));
            }
        }
    }

    /// The spawned copies of a thing that have not been destroyed, oldest first.
    pub fn copies(&self, original: ThingId) -> impl Iterator<Item = ThingId> {
        self.things.copies(self.original(original).unwrap_or(original)).filter(|&copy| {
            self.exists(copy) && matches!(self.thing(copy).origin, Origin::Spawned { .. })
        })
    }

    /// What a thing is a copy of.
    pub(crate) fn original(&self, thing: ThingId) -> Option<ThingId> {
        self.thing(thing).origin.original()
    }

    /// Puts a thing or room back as the world's files have it, even if it has been destroyed. So it
    /// does with what the files put in it and with a room's doors, but for any that a player has or
    /// is in. Whatever else is in it stays. A spawned copy keeps its place, and is given new
    /// copies of any parts that it lacks.
    ///
    /// Returns false, and does nothing, for what [`spawn`](Self::spawn) would refuse.
    #[must_use = "it may have done nothing"]
    pub fn reset(&mut self, thing: ThingId) -> bool {
        if !self.can_be_reset(self.original(thing).unwrap_or(thing)) {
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
                self.reset(part);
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
        // Those who are away are in no list of contents, so each must be asked.
        let has_a_sleeper = || {
            self.is(thing, Flags::ENTERABLE)
                && self.characters().any(|one| one != ThingId::PLAYER && self.is_within(one, thing))
        };
        holders(self, thing).any(|holder| self.is_played(holder) || holder == ThingId::PLAYER)
            || self.holds_a_player(thing)
            || has_a_sleeper()
    }

    pub(super) fn defined_contents(&self, holder: ThingId) -> Vec<ThingId> {
        self.defined_contents.get(&holder).cloned().unwrap_or_default()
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

    /// Takes a thing out of the world. Its parts go with it. What it held is left where it was or, for a room, at the start.
    /// Returns false, and does nothing, for the world, its start or a player.
    ///
    /// A spawned thing takes with it the parts that it came with, unless they are loose and there is a
    /// floor for them to fall on. What was made in play is forgotten when the command is over.
    #[must_use = "it may have done nothing"]
    pub fn destroy(&mut self, thing: ThingId) -> bool {
        if thing == ThingId::WORLD
            || thing == ThingId::PLAYER
            || Some(thing) == self.start()
            || self.is_played(thing)
            || self.is_entry(thing)
        {
            return false;
        }
        if !self.contains(thing) {
            return true;
        }
        let place = if self.is_room(thing) { self.start() } else { self.location(thing) };
        let has_a_floor = self.location(thing).is_some();
        // Destroying a part leaves what that held in this, to be dealt with in its turn.
        while let Some(&held) = self.thing(thing).contents.first() {
            let is_loose = !self.flags(held).intersects(Flags::FIXED | Flags::SCENERY);
            let is_a_part = self.placement(held) == Placement::Part && !self.is_played(held);
            if is_a_part || (self.is_spawned_part(held, thing) && !(is_loose && has_a_floor)) {
                self.destroy(held);
            } else if !self.move_to(held, place) {
                // It goes on waiting for a missing place, though nothing can be moved there.
                self.relocate(held, place, true);
            }
        }
        self.move_to(thing, None);
        self.set_flags(thing, Flags::VANISHING, true);
        self.destroyed.push(thing);
        true
    }

    /// Whether both were spawned, and the files have the original of one within that of the other.
    fn is_spawned_part(&self, part: ThingId, whole: ThingId) -> bool {
        let origins = (self.thing(part).origin, self.thing(whole).origin);
        let (Origin::Spawned { .. }, Origin::Spawned { original }) = origins else { return false };
        let home = |&thing: &ThingId| self.thing(thing).defined.location;
        self.exists(part) && std::iter::successors(home(&part), home).any(|own| own == original)
    }

    /// Frees the made things that have been destroyed, whatever still names them. A character's
    /// starting things stay, since each says that this character's own is gone.
    pub(crate) fn forget_destroyed(&mut self) {
        for thing in std::mem::take(&mut self.destroyed) {
            let is_made = matches!(self.thing(thing).origin, Origin::Made | Origin::Spawned { .. });
            let is_needed = self.exists(thing) || self.things.copies(thing).next().is_some();
            if !is_made || is_needed {
                continue;
            }
            if self.location(thing).is_some() {
                self.relocate(thing, None, true);
            }
            if let Some(was) = self.things.remove(thing) {
                self.journal.push(Change::Forgotten { thing, was });
            }
        }
    }

    /// The things that have been made or reset since this was last called, and are still there.
    pub(crate) fn take_fresh(&mut self) -> Vec<ThingId> {
        let mut fresh = std::mem::take(&mut self.fresh);
        fresh.retain(|&thing| self.exists(thing));
        fresh
    }

    pub(super) fn next_id(&self, stem: &str) -> String {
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
