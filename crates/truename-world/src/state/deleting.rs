//! Deleting a server's character, so that nothing is lost to others and a namesake inherits
//! nothing.
//!
//! Ann started with `cap#ann` and `bag#ann`. She has given Bob the cap, and has put the hall's lamp
//! in her bag. When she is deleted, Bob's cap becomes a spawned copy, the lamp is left on the
//! floor, and she and the bag are forgotten.

use std::rc::Rc;

use truename::command::World;

use super::{State, ThingId, Timer, Unit, Value};

impl State {
    /// Forgets a character who is away, with what they started with and still have. All else that
    /// they carry is left in their room.
    pub(crate) fn delete_character(&mut self, character: ThingId) {
        let floor = self.room_of(character).filter(|&room| self.exists(room)).or(self.start());
        let own: Vec<ThingId> = self.things.starting_copies_of(character).collect();
        for &thing in &own {
            let is_given_away =
                thing != character && self.exists(thing) && !self.is_within(thing, character);
            if is_given_away {
                self.replace_with_spawned_copy(thing);
            }
        }
        for &thing in &own {
            let held: Vec<ThingId> =
                self.contents(thing).filter(|one| !own.contains(one)).collect();
            for held in held {
                self.evict(held, floor);
            }
        }
        self.release_timers(character, &own);
        for &thing in &own {
            self.relocate(thing, None, true);
        }
        for &thing in &own {
            self.forget(thing);
        }
        self.rewrite_mentions(&own);
    }

    /// A starting thing's id has its character's name in it, which a namesake will need.
    fn replace_with_spawned_copy(&mut self, thing: ThingId) {
        let Some(original) = self.original(thing) else { return };
        let copy = self.add_spawned(original);
        self.copy_play(thing, copy, ThingId::PLAYER);
        self.relocate(copy, self.location(thing), true);
        for held in self.contents(thing).collect::<Vec<_>>() {
            self.relocate(held, Some(copy), true);
        }
    }

    /// A timer that they started for some other thing goes on without them.
    fn release_timers(&mut self, character: ThingId, own: &[ThingId]) {
        let is_on_own = |timer: &Timer| timer.subject.is_some_and(|subject| own.contains(&subject));
        for (number, timer) in
            self.timers_where(|timer| timer.actor == character || is_on_own(timer))
        {
            self.stop_timer(number);
            if timer.unit == Unit::Seconds && timer.subject.is_some() && !is_on_own(&timer) {
                self.start_timer(Timer { actor: ThingId::PLAYER, ..timer });
            }
        }
    }

    /// A property is stored with the ids of the things in it. Written again, it has only their
    /// numbers.
    fn rewrite_mentions(&mut self, forgotten: &[ThingId]) {
        for thing in self.all() {
            let properties = self.thing(thing).written.properties.iter();
            let stale: Vec<(Rc<str>, Value)> = properties
                .filter(|(_, value)| value.mentions_any(forgotten))
                .map(|(key, value)| (Rc::clone(key), value.clone()))
                .collect();
            for (key, value) in stale {
                self.set_property(thing, &key, value);
            }
        }
    }
}
