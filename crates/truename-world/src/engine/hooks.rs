//! Hooks: code that runs before or after a verb, or when something happens.

use std::collections::HashMap;
use std::rc::Rc;

use truename::command::{Outcome, World};

use super::Turn;
use crate::state::{State, ThingId};

/// When a hook runs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// Before the command with this key, however it was typed. A hook that returns an outcome
    /// stands in for the command.
    Before(String),
    /// After the command with this key has been carried out.
    After(String),
    /// When an actor has come into a room.
    Enter,
    /// When the game starts or restarts, before the first look around.
    Start,
    /// Whenever a game begins or goes on under freshly read files or a freshly read state: after
    /// `Start`, after a restore, after a reload, and each time that a server starts.
    Load,
    /// On a server, when a player has connected, before they look around.
    Connect,
    /// On a server, when a player is about to leave.
    Disconnect,
    /// After each command that takes time.
    Turn,
}

impl Trigger {
    /// As a key, any command that a player types, other than those about the game itself.
    pub const ANY_VERB: &str = "*";
}

/// What a hook is on, or what lends a set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// No thing in particular.
    Anything,
    /// One thing, when it is an object of the call; or one room, when the actor is in it.
    Thing(ThingId),
    /// Any thing of this kind, as [`State::kind`](crate::State::kind) spells it.
    Kind(String),
}

impl Target {
    /// Whether it names this thing, its original or one of its kinds.
    pub(super) fn covers(&self, state: &State, thing: ThingId) -> bool {
        match self {
            Self::Anything => false,
            Self::Thing(own) => thing == *own || state.original(thing) == Some(*own),
            Self::Kind(kind) => state.is_of_kind(thing, kind),
        }
    }
}

/// It is given the thing that it is on.
pub(super) type Hook = Rc<dyn Fn(&mut Turn<'_>, Option<ThingId>) -> Option<Outcome>>;

#[derive(Clone, Default)]
pub(super) struct Hooks(HashMap<Trigger, HashMap<Target, Vec<Hook>>>);

impl Hooks {
    pub(super) fn add(&mut self, trigger: Trigger, target: Target, hook: Hook) {
        self.0.entry(trigger).or_default().entry(target).or_default().push(hook);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn has(&self, trigger: &Trigger) -> bool {
        self.0.contains_key(trigger)
    }
}

impl Turn<'_> {
    /// Runs the hooks on the first object, the second, the room and then those on nothing. Only
    /// before a command can one stop the rest.
    pub(crate) fn fire(&mut self, trigger: &Trigger) -> Option<Outcome> {
        let by_target = self.game.declarations.hooks.0.get(trigger)?;
        // A hook on taking a chest is not about taking things from it.
        let indirect = self.indirect().filter(|_| self.call().key() != "take");
        let room = self.room_of(self.actor());
        let mut things = Vec::with_capacity(3);
        for thing in [self.direct(), indirect, room].into_iter().flatten() {
            things.extend((!things.contains(&thing)).then_some(thing));
        }
        let mut due: Vec<(Hook, Option<ThingId>)> = Vec::new();
        let mut add = |target: Target, thing| {
            due.extend(
                by_target.get(&target).into_iter().flatten().map(|hook| (Rc::clone(hook), thing)),
            )
        };
        for thing in things {
            add(Target::Thing(thing), Some(thing));
            self.original(thing)
                .into_iter()
                .for_each(|original| add(Target::Thing(original), Some(thing)));
            self.name(thing)
                .kinds()
                .for_each(|kind| add(Target::Kind(kind.to_owned()), Some(thing)));
        }
        add(Target::Anything, None);
        let can_stop = matches!(trigger, Trigger::Before(_));
        due.into_iter().find_map(|(hook, thing)| match hook(self, thing) {
            _ if self.has_failed() => Some(Outcome::Refused),
            outcome => outcome.filter(|_| can_stop),
        })
    }
}
