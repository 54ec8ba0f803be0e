//! Destroying things, and freeing those that were made in play.
//!
//! A destroyed thing is nowhere and has a flag to say so, but keeps its name until the command has
//! been told. Then, if it was made in play, it is forgotten. One from the files stays, since its
//! flag is what a save has to remember.

use truename::command::{Flags, Placement, World};

use super::journal::Change;
use super::thing::Origin;
use super::{State, ThingId};

impl State {
    /// Takes a thing out of the world. Its parts go with it. What it held is left where it was or,
    /// for a room, at the start. Returns false, and does nothing, for the world, its start or a
    /// player.
    ///
    /// A spawned thing takes with it the parts that it came with, unless they are loose and there
    /// is a floor for them to fall on. What was made in play is forgotten when the command is over.
    #[must_use = "it may have done nothing"]
    pub fn destroy(&mut self, thing: ThingId) -> bool {
        if !self.can_be_destroyed(thing) {
            return false;
        }
        if !self.contains(thing) {
            return true;
        }
        let place = if self.is_room(thing) { self.start() } else { self.location(thing) };
        // Destroying a part leaves what that held in this, to be dealt with in its turn.
        while let Some(&held) = self.thing(thing).contents.first() {
            let is_destroyed = self.is_destroyed_with(held, thing) && self.destroy(held);
            if !is_destroyed {
                self.evict(held, place);
            }
        }
        // A room is nowhere already, and must not be stored as having moved.
        if !self.is_room(thing) || self.location(thing).is_some() {
            self.evict(thing, None);
        }
        self.set_flags(thing, Flags::VANISHING, true);
        self.destroyed.push(thing);
        true
    }

    fn can_be_destroyed(&self, thing: ThingId) -> bool {
        thing != ThingId::WORLD
            && thing != ThingId::PLAYER
            && Some(thing) != self.start()
            && !self.is_played(thing)
            && !self.is_entry(thing)
    }

    fn is_destroyed_with(&self, held: ThingId, holder: ThingId) -> bool {
        let is_loose = !self.flags(held).intersects(Flags::FIXED | Flags::SCENERY);
        let can_fall = is_loose && self.location(holder).is_some();
        self.placement(held) == Placement::Part || (self.is_spawned_part(held, holder) && !can_fall)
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
            self.forget(thing);
        }
    }

    /// Frees a thing that is not from the files. It must be nowhere, and hold nothing.
    pub(super) fn forget(&mut self, thing: ThingId) {
        if let Some(was) = self.things.remove(thing) {
            self.journal.push(Change::Forgotten { thing, was });
        }
    }
}
