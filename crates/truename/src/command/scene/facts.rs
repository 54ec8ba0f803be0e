//! The flags that follow from where a thing is.
//!
//! The walk goes outwards from the thing, until it comes to the actor or to something that the
//! actor is in. Each holder on the way may add a flag. Then the walls between that point and the
//! actor count too.
//!
//! ```text
//! coin, in a closed jar, that Ann holds, in the actor's room  ->  SHUT_AWAY | BORNE
//! ```

use super::Scene;
use crate::command::{Flags, Placement, Test, World, holders};

/// The things that a command relates a candidate to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Related<Id> {
    /// The command's other object.
    pub other: Option<Id>,
    /// The thing that lent the command.
    pub lender: Option<Id>,
}

impl<Id> Related<Id> {
    pub(crate) const NONE: Self = Self { other: None, lender: None };
}

impl<W: World, A> Scene<'_, W, A> {
    /// The host's flags for a thing, and those that follow from where it is.
    pub(crate) fn facts(&self, thing: W::Id, related: Related<W::Id>) -> Flags {
        let mut facts = self.world.flags(thing);
        facts.set(Flags::SHINING, facts.shines());
        facts.set(Flags::IS_OTHER, related.other == Some(thing));
        facts.set(Flags::LENDER, related.lender == Some(thing));
        if self.outermost() == Some(thing) {
            // The floor can have things put on it, and is going nowhere.
            facts |= Flags::SUPPORTER | Flags::FIXED;
        }
        if facts.contains(Flags::DISTANT) {
            facts |= Flags::SHUT_AWAY;
        }
        facts | self.facts_from_holders(thing, related.other)
    }

    fn facts_from_holders(&self, thing: W::Id, other: Option<W::Id>) -> Flags {
        let is_within = |inner| self.world.placement(inner) == Placement::Within;
        let mut facts = Flags::empty();
        let mut inner = thing;
        for holder in holders(self.world, thing) {
            if other == Some(holder) {
                facts |= Flags::WITHIN_OTHER;
                facts.set(Flags::IN_OTHER, inner == thing && is_within(thing));
            }
            if holder == self.actor {
                facts.set(Flags::HELD, inner == thing && is_within(thing));
                return facts | Flags::CARRIED;
            }
            if let Some(depth) = self.enclosure.iter().position(|&around| around == holder) {
                // An actor who is shut in a wardrobe can reach the wardrobe, but nothing outside
                // it.
                let is_in_the_way =
                    |&wall: &W::Id| wall != thing && self.world.flags(wall).is_shut();
                if self.enclosure[..depth].iter().any(is_in_the_way) {
                    facts |= Flags::SHUT_AWAY;
                }
                return facts;
            }
            let flags = self.world.flags(holder);
            if flags.contains(Flags::PERSON) {
                facts |= Flags::BORNE;
            }
            if flags.contains(Flags::DISTANT) || (flags.is_shut() && is_within(inner)) {
                facts |= Flags::SHUT_AWAY;
            }
            inner = holder;
        }
        // It is not in the actor's room, so only the host knows.
        if !self.world.reaches(self.actor, thing) {
            facts |= Flags::SHUT_AWAY;
        }
        facts
    }

    /// Whether a thing, whose [`facts`](Self::facts) these are, passes a slot's test.
    pub(crate) fn passes(&self, test: Test, thing: W::Id, facts: Flags) -> bool {
        match test {
            Test::Flags(filter) => filter.passes(facts),
            Test::Host(number) => self.world.passes(number, self.actor, thing, facts),
        }
    }
}
