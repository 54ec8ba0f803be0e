//! What an actor can see and reach. Darkness and hiding act here, once, for every command.
//!
//! 1. The actor's *horizon* is their room or, if they are shut in something opaque, that.
//! 2. With light, they perceive all within it that is not hidden or shut away, the room's doors,
//!    and what `sights` adds: backdrops, and what is beyond a window.
//! 3. In the dark, they perceive only what they carry and what they are in.
//!
//! A player who sits on a bed in a dark cellar, with an unlit lamp in hand, perceives the lamp and
//! the bed. Once the lamp is lit they also perceive a glass jar and the fig in it, though the
//! closed jar is a [barrier](State::barrier) to taking that.
//!
//! `perceived` lists the things, and `perceives` answers for one without making the list. A
//! property test holds the two to the same answers.

use truename::command::{Flags, Placement, Reference, Staff, WayOut, World, visible_within};
use truename::internal::{holders, horizon};
use truename::names::Name;

use super::thing::DESCRIPTIONS;
use super::{DARK, Exit, State, ThingId};

/// What is at hand is likelier than anything that is only seen through a window. So this is more
/// than the difference between a thing that is `likely` and one that is `unlikely`.
const WINDOW_PENALTY: i8 = 3;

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
        let mut seen;
        if self.has_light(actor) {
            seen = visible_within(self, limit, actor);
            seen.extend(self.doors(limit));
            seen.extend(self.seen_elsewhere(actor));
        } else {
            seen = visible_within(self, actor, actor);
            // Even in the dark you know what you are sitting in.
            seen.extend(self.holders_within(actor, limit));
        }
        if limit != actor && !self.is_room(limit) {
            seen.push(limit);
        }
        put_in_listing_order(&mut seen);
        seen
    }

    fn perceives(&self, actor: ThingId, thing: ThingId) -> bool {
        if !self.contains(thing) || thing == actor || self.is_room(thing) {
            return false;
        }
        let limit = horizon(self, actor);
        if thing == limit || self.is_in_plain_sight(thing, actor, actor) {
            return true;
        }
        if !self.has_light(actor) {
            return self.holders_within(actor, limit).any(|holder| holder == thing);
        }
        self.is_in_plain_sight(thing, limit, actor)
            || self.doors(limit).any(|door| door == thing)
            || self.seen_elsewhere(actor).contains(&thing)
    }

    fn reaches(&self, actor: ThingId, thing: ThingId) -> bool {
        !self.is_beyond_a_window(actor, thing)
    }

    fn likelihood(&self, actor: ThingId, thing: ThingId) -> i8 {
        let penalty = if self.is_beyond_a_window(actor, thing) { WINDOW_PENALTY } else { 0 };
        self.stated_likelihood(actor, thing) - penalty
    }

    fn heeds(&self, thing: ThingId, key: &str) -> bool {
        self.is_heeding(thing, key)
    }

    fn listed(&self, actor: ThingId, list: &str) -> Vec<ThingId> {
        let Some(book) = &self.rulebook else { return Vec::new() };
        book.listed(self, actor, list)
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
        // In the dark you know what you carry, but cannot examine it.
        let can_be_read = self.thing(thing).may_be_described && self.has_light(actor);
        let keys: &[&str] = if can_be_read { &DESCRIPTIONS } else { &[] };
        let texts = keys.iter().filter_map(move |key| self.text(thing, key, actor));
        texts.map(|text| self.words_of(text))
    }

    /// Only a thing that is called a key is `the key of` a lock, so that no hairpin is given away.
    fn goes_with(&self, thing: ThingId, whole: ThingId) -> bool {
        self.things_in(whole, "key").any(|key| key == self.original_or_self(thing))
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
    /// False only if the actor perceives nothing else of this thing's name. It makes no list, and
    /// ignores light and hiding, so it is a cheap test of whether [`perceived`](World::perceived)
    /// is worth calling.
    pub(crate) fn may_perceive_a_namesake(&self, actor: ThingId, thing: ThingId) -> bool {
        let (limit, text) = (horizon(self, actor), self.name(thing).text());
        let mut outside = self.doors(limit).chain([limit]).chain(self.seen_elsewhere(actor));
        outside.any(|other| other != thing && self.name(other).text() == text)
            || self.holds_a_namesake(limit, thing, text)
    }

    fn holds_a_namesake(&self, holder: ThingId, thing: ThingId, text: &str) -> bool {
        for other in self.contents(holder) {
            let own = self.thing(other);
            if own.name.text() == text && other != thing {
                return true;
            }
            if !own.contents.is_empty() && self.holds_a_namesake(other, thing, text) {
                return true;
            }
        }
        false
    }

    /// What holds `thing`, outwards, stopping short of `limit`.
    fn holders_within(&self, thing: ThingId, limit: ThingId) -> impl Iterator<Item = ThingId> {
        holders(self, thing).take_while(move |&holder| holder != limit)
    }

    /// Whether there is light where `actor` is.
    pub fn has_light(&self, actor: ThingId) -> bool {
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
    pub fn barrier(&self, actor: ThingId, thing: ThingId) -> Option<ThingId> {
        self.container_between(thing, actor)
            .or_else(|| self.container_between(actor, thing))
            .or_else(|| holders(self, actor).find(|&holder| self.is_shut_off(thing, holder, actor)))
    }

    /// The innermost container that has `inner` shut in it, and that does not hold `outer` too.
    fn container_between(&self, inner: ThingId, outer: ThingId) -> Option<ThingId> {
        for (holder, shuts_in) in self.enclosures(inner) {
            if holder == outer || self.is_within(outer, holder) {
                break;
            }
            if shuts_in {
                return Some(holder);
            }
        }
        None
    }

    /// The person other than `actor` who has `thing`.
    pub fn bearer(&self, actor: ThingId, thing: ThingId) -> Option<ThingId> {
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
        if is_unseen(thing) {
            return false;
        }
        for (holder, shuts_in) in self.enclosures(thing) {
            let is_opaque = self.flags(holder).is_opaque();
            if holder == limit {
                return !(is_opaque && self.is_shut_off(thing, limit, actor));
            }
            if holder != actor && (is_unseen(holder) || (shuts_in && is_opaque)) {
                return false;
            }
        }
        false
    }
}

/// Sorts things, and drops repeats.
///
/// A walk of a room is in order, but for what is inside something, such as what the actor carries.
/// The library's sort starts afresh when its first run is short, so in a room of usual size it is
/// quicker to move each stray thing forward to its place.
fn put_in_listing_order(things: &mut Vec<ThingId>) {
    /// Moving each stray takes quadratic time at worst, so a longer list is sorted as usual.
    const LONGEST_MENDED: usize = 256;
    if things.is_sorted_by(|earlier, later| earlier < later) {
        return;
    }
    if things.len() > LONGEST_MENDED {
        things.sort();
    } else {
        for sorted_from in (1..things.len()).rev() {
            let stray = things[sorted_from - 1];
            if stray > things[sorted_from] {
                let passed = things[sorted_from..].partition_point(|&other| other < stray);
                things[sorted_from - 1..sorted_from + passed].rotate_left(1);
            }
        }
    }
    things.dedup();
}
