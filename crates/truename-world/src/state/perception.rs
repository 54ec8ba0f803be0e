//! What an actor can see and reach. Darkness and hiding act here, once, for every command.

use truename::command::{Flags, Placement, Reference, Staff, WayOut, World, visible_within};
use truename::internal::{holders, horizon};
use truename::names::Name;

use super::{DARK, Exit, State, ThingId, Value};

impl World for State {
    type Id = ThingId;

    #[inline]
    fn name(&self, thing: ThingId) -> &Name {
        &self.thing(thing).name
    }

    #[inline]
    fn location(&self, thing: ThingId) -> Option<ThingId> {
        self.thing(thing).location
    }

    #[inline]
    fn contents(&self, holder: ThingId) -> impl Iterator<Item = ThingId> {
        self.thing(holder).contents.iter().copied()
    }

    fn placement(&self, thing: ThingId) -> Placement {
        self.current_placement(thing)
    }

    #[inline]
    fn flags(&self, thing: ThingId) -> Flags {
        self.thing(thing).flags
    }

    fn perceived(&self, actor: ThingId) -> Vec<ThingId> {
        let limit = horizon(self, actor);
        let has_light = self.has_light(actor);
        let mut seen = visible_within(self, if has_light { limit } else { actor }, actor);
        // Even in the dark you know what you are sitting in.
        let around =
            holders(self, actor).take_while(|&holder| holder != limit).filter(|_| !has_light);
        seen.extend(
            around.chain(Some(limit).filter(|&limit| limit != actor && !self.is_room(limit))),
        );
        seen.extend(self.doors(limit).filter(|_| has_light));
        if has_light && !self.sights.is_empty() {
            seen.extend(self.seen_elsewhere(actor));
        }
        if !seen.is_sorted_by(|earlier, later| earlier < later) {
            // It is a few runs that are each in order, which this sort only has to merge.
            seen.sort();
            seen.dedup();
        }
        seen
    }

    fn perceives(&self, actor: ThingId, thing: ThingId) -> bool {
        if !self.contains(thing) || thing == actor || self.is_room(thing) {
            return false;
        }
        let limit = horizon(self, actor);
        let is_around = holders(self, actor)
            .take_while(|&holder| holder != limit)
            .any(|holder| holder == thing);
        if thing == limit || self.is_in_plain_sight(thing, actor, actor) {
            return true;
        }
        match self.has_light(actor) {
            true => {
                self.is_in_plain_sight(thing, limit, actor)
                    || self.doors(limit).any(|door| door == thing)
                    || (!self.sights.is_empty() && self.seen_elsewhere(actor).contains(&thing))
            }
            false => is_around,
        }
    }

    fn reaches(&self, actor: ThingId, thing: ThingId) -> bool {
        !self.is_beyond_a_window(actor, thing)
    }

    /// What is at hand is likelier than anything that is only seen through a window.
    fn likelihood(&self, actor: ThingId, thing: ThingId) -> i8 {
        self.stated_likelihood(actor, thing) - 3 * i8::from(self.is_beyond_a_window(actor, thing))
    }

    fn heeds(&self, thing: ThingId, key: &str) -> bool {
        self.is_heeding(thing, key)
    }

    fn listed(&self, actor: ThingId, list: &str) -> Vec<ThingId> {
        self.rulebook.as_ref().map_or_else(Vec::new, |book| book.listed(self, actor, list))
    }

    fn passes(&self, test: usize, actor: ThingId, thing: ThingId, facts: Flags) -> bool {
        self.passes_slot_test(test, actor, thing, facts)
    }

    fn ways_out(&self, actor: ThingId) -> Vec<WayOut<ThingId>> {
        let Some(room) = self.room_of(actor) else { return Vec::new() };
        let known = self.exits(room).filter(|exit| !self.is_secret(exit, room, actor));
        let way = |exit: Exit<'_>| WayOut {
            direction: exit.direction.to_owned(),
            to: exit.to,
            door: exit.door,
        };
        known.map(way).collect()
    }

    fn sees_room(&self, actor: ThingId) -> bool {
        self.is_room(horizon(self, actor)) && self.has_light(actor)
    }

    fn descriptions(&self, actor: ThingId, thing: ThingId) -> impl Iterator<Item = &str> {
        let texts = ["listing", "description"]
            .into_iter()
            .filter_map(move |key| Some(self.words_of(self.text(thing, key, actor)?)));
        // In the dark you know what you carry, but cannot examine it.
        texts.filter(move |_| self.has_light(actor))
    }

    /// Only a thing that is called a key is `the key of` a lock, so that no hairpin is given away.
    fn goes_with(&self, thing: ThingId, whole: ThingId) -> bool {
        let keys = self.property(whole, "key").map_or(&[][..], Value::items);
        keys.contains(&Value::Thing(self.original(thing).unwrap_or(thing)))
            && self.name(thing).answers_to("key")
            && !(self.flags(thing) | self.flags(whole)).contains(Flags::UNOBVIOUS)
    }

    fn by_reference(&self, _: Staff, reference: Reference) -> Option<ThingId> {
        match reference {
            Reference::Number(number) => {
                Some(ThingId::from_index(number)).filter(|&thing| self.contains(thing))
            }
            Reference::Name(name) => {
                let named = self.staff_names.iter().find(|(own, _)| *own == name);
                named.map(|(_, thing)| *thing).or_else(|| self.find(&name))
            }
        }
    }
}

impl State {
    /// Whether there is light where `actor` is.
    pub(crate) fn has_light(&self, actor: ThingId) -> bool {
        let limit = horizon(self, actor);
        (self.is_room(limit) && !self.is(limit, DARK))
            || self.shines(limit)
            || self.shines(actor)
            || visible_within(self, limit, actor).into_iter().any(|thing| self.shines(thing))
            || self.seen_in_backdrops(limit, actor).into_iter().any(|thing| self.shines(thing))
    }

    /// Whether a thing is giving light.
    pub fn shines(&self, thing: ThingId) -> bool {
        self.flags(thing).shines()
    }

    /// The closed container that keeps `actor` from touching `thing`.
    pub(crate) fn barrier(&self, actor: ThingId, thing: ThingId) -> Option<ThingId> {
        let walls = |inner: ThingId, outer: ThingId| {
            let is_between = |&(holder, _): &_| holder != outer && !self.is_within(outer, holder);
            let mut around = self.enclosures(inner).take_while(is_between);
            around.find(|&(_, shuts_in)| shuts_in).map(|(holder, _)| holder)
        };
        let around_both = || holders(self, actor).find(|&one| self.is_shut_off(thing, one, actor));
        walls(thing, actor).or_else(|| walls(actor, thing)).or_else(around_both)
    }

    /// The person other than `actor` who has `thing`.
    pub(crate) fn bearer(&self, actor: ThingId, thing: ThingId) -> Option<ThingId> {
        holders(self, thing)
            .find(|&holder| self.is(holder, Flags::PERSON))
            .filter(|&holder| holder != actor)
    }

    /// The doors in a room's exits that are not hidden.
    pub(super) fn doors(&self, room: ThingId) -> impl Iterator<Item = ThingId> {
        self.exits(room).filter_map(|exit| exit.door).filter(|&door| !self.is(door, Flags::HIDDEN))
    }

    /// Whether `thing` is inside `limit`, with nothing hidden or opaque in between.
    pub(super) fn is_in_plain_sight(&self, thing: ThingId, limit: ThingId, actor: ThingId) -> bool {
        let is_unseen = |thing| self.is(thing, Flags::HIDDEN) || self.is_away(thing);
        let ends_the_view = |&(holder, shuts_in): &(ThingId, bool)| {
            let conceals = is_unseen(holder) || (shuts_in && self.flags(holder).is_opaque());
            holder == limit || (holder != actor && conceals)
        };
        let end = self.enclosures(thing).find(ends_the_view);
        !is_unseen(thing)
            && end.is_some_and(|(holder, _)| holder == limit)
            && !(self.flags(limit).is_opaque() && self.is_shut_off(thing, limit, actor))
    }
}
