//! What is seen from a room without being in it: backdrops, and what lies beyond a window.
//!
//! A *backdrop*, such as a stream, has one place but is listed in several rooms, and is at hand in
//! each. A *window* shows the lit rooms of its `view`, with their backdrops, but not what their own
//! windows show. What is seen only through a window can be named, and cannot be touched.

use rustc_hash::FxHashMap;
use truename::command::{Flags, World, visible_within};
use truename::internal::{holders, horizon};

use super::{State, ThingId, memo};

#[derive(Clone, Debug, Default)]
pub(super) struct Sights {
    /// By room.
    backdrops: FxHashMap<ThingId, Vec<ThingId>>,
    windows: Vec<ThingId>,
}

impl Sights {
    pub(super) fn of(state: &State) -> Self {
        let mut sights = Self::default();
        for thing in state.defined() {
            for room in state.things_in(thing, memo::ROOMS) {
                sights.backdrops.entry(room).or_default().push(thing);
            }
            if state.property(thing, memo::VIEW).is_some() {
                sights.windows.push(thing);
            }
        }
        sights
    }
}

impl State {
    /// The things that are in this room among others. One that is moved is in just one place.
    pub(crate) fn backdrops(&self, room: ThingId) -> impl Iterator<Item = ThingId> {
        let listed = self.sights.backdrops.get(&self.original_or_self(room));
        listed.into_iter().flatten().copied().filter(|&thing| !self.has_moved(thing))
    }

    /// Whether a thing is one of a room's backdrops, or is in one.
    pub(crate) fn is_in_a_backdrop(&self, thing: ThingId, room: ThingId) -> bool {
        self.backdrops(room).any(|own| own == thing || self.is_within(thing, own))
    }

    /// A room's backdrops, with what can be seen in them.
    pub(super) fn seen_in_backdrops(&self, room: ThingId, actor: ThingId) -> Vec<ThingId> {
        let mut seen = Vec::new();
        for backdrop in self.backdrops(room).filter(|&one| !self.is(one, Flags::HIDDEN)) {
            let Some(home) = self.location(backdrop) else { continue };
            let inside = visible_within(self, backdrop, actor).into_iter();
            seen.extend(inside.filter(|&thing| self.is_in_plain_sight(thing, home, actor)));
            seen.push(backdrop);
        }
        seen
    }

    /// The lit rooms, other than the actor's, that a window shows. A closed one must be
    /// transparent.
    pub(crate) fn view_through(&self, window: ThingId, actor: ThingId) -> Vec<ThingId> {
        let flags = self.flags(window);
        if flags.contains(Flags::OPENABLE) && !flags.intersects(Flags::OPEN | Flags::TRANSPARENT) {
            return Vec::new();
        }
        let rooms = self.things_in(window, memo::VIEW);
        rooms.filter(|&room| Some(room) != self.room_of(actor) && self.has_light(room)).collect()
    }

    /// The rooms that an actor, given light, sees through windows.
    fn rooms_in_view(&self, actor: ThingId) -> Vec<ThingId> {
        let mut rooms = Vec::new();
        for &original in &self.sights.windows {
            for window in self.things.copies(original).chain([original]) {
                if self.is_at_window(actor, window) {
                    rooms.extend(self.view_through(window, actor));
                }
            }
        }
        rooms
    }

    /// A window may be in the room, or be one of its backdrops or doors.
    fn is_at_window(&self, actor: ThingId, window: ThingId) -> bool {
        let limit = horizon(self, actor);
        let mut shared = self.backdrops(limit).chain(self.doors(limit));
        self.is_in_plain_sight(window, limit, actor)
            || (!self.is(window, Flags::HIDDEN) && shared.any(|thing| thing == window))
    }

    /// All that an actor, given light, sees in backdrops and through windows. It may have repeats.
    pub(super) fn seen_elsewhere(&self, actor: ThingId) -> Vec<ThingId> {
        if self.sights.backdrops.is_empty() && !self.has_windows() {
            return Vec::new();
        }
        let mut seen = self.seen_in_backdrops(horizon(self, actor), actor);
        for room in self.rooms_in_view(actor) {
            seen.extend(visible_within(self, room, actor));
            seen.extend(self.seen_in_backdrops(room, actor));
        }
        seen
    }

    pub(crate) fn has_windows(&self) -> bool {
        !self.sights.windows.is_empty()
    }

    pub(crate) fn is_beyond_a_window(&self, actor: ThingId, thing: ThingId) -> bool {
        if !self.has_windows() {
            return false;
        }
        let (Some(here), Some(there)) = (self.room_of(actor), self.room_of(thing)) else {
            return false;
        };
        if here == there
            || self.doors(here).any(|door| door == thing)
            || self.is_in_a_backdrop(thing, here)
        {
            return false;
        }
        let mut rooms = self.rooms_in_view(actor).into_iter();
        rooms.any(|room| room == there || self.is_in_a_backdrop(thing, room))
    }

    /// Whether a thing is too far away for an actor to touch.
    pub(crate) fn is_distant(&self, actor: ThingId, thing: ThingId) -> bool {
        let mut outwards = std::iter::once(thing).chain(holders(self, thing));
        outwards.any(|one| self.is(one, Flags::DISTANT) && !self.is_within(actor, one))
            || self.is_beyond_a_window(actor, thing)
    }
}
