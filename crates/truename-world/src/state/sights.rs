//! What is seen from a room without being in it: backdrops, and what lies beyond a window.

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

    pub(super) fn is_empty(&self) -> bool {
        self.backdrops.is_empty() && self.windows.is_empty()
    }
}

impl State {
    /// The things that are in this room among others. One that is moved is in just one place.
    pub(crate) fn backdrops(&self, room: ThingId) -> impl Iterator<Item = ThingId> {
        let listed = self.sights.backdrops.get(&self.original(room).unwrap_or(room));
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

    /// The lit rooms, other than the actor's, that a window shows. A closed one must be transparent.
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
        let limit = horizon(self, actor);
        let is_near = |&window: &ThingId| {
            self.is_in_plain_sight(window, limit, actor)
                || (!self.is(window, Flags::HIDDEN)
                    && self.backdrops(limit).chain(self.doors(limit)).any(|one| one == window))
        };
        let originals = self.sights.windows.iter().copied();
        let windows = originals.flat_map(|window| self.things.copies(window).chain([window]));
        windows.filter(is_near).flat_map(|window| self.view_through(window, actor)).collect()
    }

    /// All that an actor, given light, sees in backdrops and through windows. It may have repeats.
    pub(super) fn seen_elsewhere(&self, actor: ThingId) -> Vec<ThingId> {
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
        let is_here_too =
            || self.doors(here).any(|door| door == thing) || self.is_in_a_backdrop(thing, here);
        let is_in = |&room: &ThingId| room == there || self.is_in_a_backdrop(thing, room);
        here != there && !is_here_too() && self.rooms_in_view(actor).iter().any(is_in)
    }

    /// Whether a thing is too far away for an actor to touch.
    pub(crate) fn is_distant(&self, actor: ThingId, thing: ThingId) -> bool {
        let mut outwards = std::iter::once(thing).chain(holders(self, thing));
        outwards.any(|one| self.is(one, Flags::DISTANT) && !self.is_within(actor, one))
            || self.is_beyond_a_window(actor, thing)
    }
}
