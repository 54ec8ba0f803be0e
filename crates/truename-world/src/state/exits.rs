//! The ways out of a room.

use std::rc::Rc;

use truename::command::Flags;
use truename::internal::{collapse_spaces, compass};
use truename::names::fold;

use super::items::{Item, overlay};
use super::{State, ThingId};

/// A way out of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exit<'a> {
    /// A compass direction in full, or any other word.
    pub direction: &'a str,
    /// The room that it leads to.
    pub to: Option<ThingId>,
    /// The door that stands in it.
    pub door: Option<ThingId>,
    /// What must hold for an actor to pass.
    pub condition: Option<&'a str>,
    /// What an actor is told when they cannot.
    pub refusal: Option<&'a str>,
}

impl<'a> Exit<'a> {
    /// Play can make only such exits.
    fn plain(direction: &'a str, to: ThingId) -> Self {
        Self { direction, to: Some(to), door: None, condition: None, refusal: None }
    }
}

/// An [`Exit`] as a room's file has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct DefinedExit {
    pub direction: Rc<str>,
    pub to: Option<ThingId>,
    pub door: Option<ThingId>,
    pub condition: Option<Rc<str>>,
    pub refusal: Option<Rc<str>>,
}

impl DefinedExit {
    fn as_exit(&self) -> Exit<'_> {
        Exit {
            direction: &self.direction,
            to: self.to,
            door: self.door,
            condition: self.condition.as_deref(),
            refusal: self.refusal.as_deref(),
        }
    }
}

/// A direction as exits are keyed: folded, and in full if it is on the compass.
pub(crate) fn direction_key(written: &str) -> String {
    let words = collapse_spaces(&fold(written).replace('_', " "));
    compass(&words).map_or(words, str::to_owned)
}

impl State {
    /// The ways out of a room: those of its file in the order written, and then those made in play.
    pub fn exits(&self, room: ThingId) -> impl Iterator<Item = Exit<'_>> {
        let own = self.thing(room);
        let defined = own.defined.exits.iter().map(|exit| (&exit.direction, exit.as_exit()));
        let written = own.written.items.iter().filter_map(|item| match item {
            Item::Exit { direction, to: Some(to) } => {
                Some((direction, Some(Exit::plain(direction, *to))))
            }
            Item::Exit { direction, to: None } => Some((direction, None)),
            _ => None,
        });
        overlay(defined, written).map(|(_, exit)| self.without_the_destroyed(exit))
    }

    fn without_the_destroyed<'e>(&self, exit: Exit<'e>) -> Exit<'e> {
        let exists = |thing: &ThingId| self.exists(*thing);
        Exit { to: exit.to.filter(exists), door: exit.door.filter(exists), ..exit }
    }

    /// Adds or replaces a way out of a room or, with `None`, removes it.
    pub fn set_exit(&mut self, room: ThingId, direction: &str, to: Option<ThingId>) {
        self.write_item(room, Item::Exit { direction: direction_key(direction).into(), to });
    }

    /// Whether an exit is one that `actor` should not know of: its door is hidden, or its condition
    /// fails and it has no refusal to say so.
    pub(crate) fn is_secret(&self, exit: &Exit<'_>, room: ThingId, actor: ThingId) -> bool {
        exit.door.is_some_and(|door| self.is(door, Flags::HIDDEN))
            || (exit.refusal.is_none()
                && exit.condition.is_some_and(|condition| !self.holds(condition, room, actor)))
    }

    /// The exits of an actor's room that lead somewhere and are no secret.
    pub(crate) fn obvious_exits(&self, actor: ThingId) -> Vec<Exit<'_>> {
        let Some(room) = self.room_of(actor) else { return Vec::new() };
        let mut listed: Vec<Exit<'_>> = Vec::new();
        for exit in self.exits(room) {
            if exit.to.is_none() || self.is_secret(&exit, room, actor) {
                continue;
            }
            // `ladder` and `in` may be only other words for a way that is listed already.
            let is_plain =
                compass(exit.direction).is_some() && !matches!(exit.direction, "in" | "out");
            if is_plain || listed.iter().all(|known| known.to != exit.to) {
                listed.push(exit);
            }
        }
        listed
    }
}
