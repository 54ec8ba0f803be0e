//! The shortest way from one room to another.
//!
//! It is a breadth-first search, so of two routes that are as short, the one whose exits are
//! written first is taken. From a yard whose `north` is a mill with an `up` to a loft, the route to
//! the loft is `north` to the mill and `up` to the loft.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use truename::command::Flags;

use super::{Exit, State, ThingId};

/// One move of a route.
#[derive(Clone, Debug)]
pub(crate) struct Leg {
    pub direction: String,
    pub to: ThingId,
}

impl State {
    /// Whether an exit would let a character through as things stand.
    pub(crate) fn is_passable(&self, exit: &Exit<'_>, room: ThingId, walker: ThingId) -> bool {
        let is_barred = exit
            .door
            .is_some_and(|door| self.is(door, Flags::LOCKED) || self.is(door, Flags::HIDDEN));
        !is_barred && exit.condition.is_none_or(|condition| self.holds(condition, room, walker))
    }

    /// The route from `start` to the nearest room that `is_goal`, by the exits that `may_use`
    /// allows out of each room.
    pub(crate) fn route(
        &self,
        start: ThingId,
        is_goal: impl Fn(ThingId) -> bool,
        may_use: impl Fn(&Exit<'_>, ThingId) -> bool,
    ) -> Option<Vec<Leg>> {
        let mut reached_by: FxHashMap<ThingId, (ThingId, &str)> = FxHashMap::default();
        let mut frontier = VecDeque::from([start]);
        let mut room = loop {
            let room = frontier.pop_front()?;
            if is_goal(room) {
                break room;
            }
            for exit in self.exits(room) {
                let Some(to) = exit.to else { continue };
                let is_new = to != start && !reached_by.contains_key(&to);
                if is_new && may_use(&exit, room) {
                    reached_by.insert(to, (room, exit.direction));
                    frontier.push_back(to);
                }
            }
        };
        let mut legs = Vec::new();
        while let Some(&(from, direction)) = reached_by.get(&room) {
            legs.push(Leg { direction: direction.to_owned(), to: room });
            room = from;
        }
        legs.reverse();
        Some(legs)
    }
}
