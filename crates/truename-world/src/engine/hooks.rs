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
    /// Before any needed step of the command with this key, when it is typed or ordered. A thing that has
    /// one can be named even from outside the command's scope. An outcome stands in for the command.
    Early(String),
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

    /// As a script declares it.
    fn describe(&self) -> String {
        match self {
            Self::Early(key) => format!("early {key}"),
            Self::Before(key) => format!("before {key}"),
            Self::After(key) => format!("after {key}"),
            Self::Enter => "on_enter".to_owned(),
            Self::Start => "on_start".to_owned(),
            Self::Load => "on_load".to_owned(),
            Self::Connect => "on_connect".to_owned(),
            Self::Disconnect => "on_disconnect".to_owned(),
            Self::Turn => "each_turn".to_owned(),
        }
    }
}

/// What a hook is on, or what lends a set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
type Run = dyn Fn(&mut Turn<'_>, Option<ThingId>) -> Option<Outcome>;

pub(super) struct Hook {
    /// Its file and line, if it has them.
    pub source: String,
    pub run: Box<Run>,
}

#[derive(Clone, Default)]
pub(super) struct Hooks {
    by_trigger: HashMap<Trigger, HashMap<Target, Vec<Rc<Hook>>>>,
    pub has_early: bool,
}

impl Hooks {
    pub(super) fn add(&mut self, trigger: Trigger, target: Target, hook: Rc<Hook>) {
        self.has_early |= matches!(trigger, Trigger::Early(_));
        self.by_trigger.entry(trigger).or_default().entry(target).or_default().push(hook);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.by_trigger.is_empty()
    }

    pub(super) fn has(&self, trigger: &Trigger) -> bool {
        self.by_trigger.contains_key(trigger)
    }
}

impl Turn<'_> {
    /// Runs the hooks on the first object, the second, the room and then those on nothing. Only
    /// before a command can one stop the rest.
    pub(crate) fn fire(&mut self, trigger: &Trigger) -> Option<Outcome> {
        let by_target = self.game.declarations.hooks.by_trigger.get(trigger)?;
        // A hook on taking a chest is not about taking things from it.
        let indirect = self.indirect().filter(|_| self.call().key() != "take");
        let room = self.room_of(self.actor());
        let mut things = Vec::with_capacity(3);
        for thing in [self.direct(), indirect, room].into_iter().flatten() {
            things.extend((!things.contains(&thing)).then_some(thing));
        }
        let mut due: Vec<(Rc<Hook>, Option<ThingId>)> = Vec::new();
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
        let can_stop = matches!(trigger, Trigger::Early(_) | Trigger::Before(_));
        due.into_iter().find_map(|(hook, thing)| {
            let outcome = (hook.run)(self, thing).filter(|_| can_stop);
            if self.game.is_tracing {
                self.trace(trigger, &hook, thing, outcome);
            }
            if self.has_failed() { Some(Outcome::Refused) } else { outcome }
        })
    }

    fn trace(
        &mut self,
        trigger: &Trigger,
        hook: &Hook,
        thing: Option<ThingId>,
        outcome: Option<Outcome>,
    ) {
        // The engine's own hooks, and topics that were not asked about, are no news to an author.
        if hook.source.is_empty() && outcome.is_none() {
            return;
        }
        let result = match outcome {
            _ if self.has_failed() => "failed",
            Some(Outcome::Refused) => "refused",
            Some(_) => "stood in for the command",
            None => "ran",
        };
        let on = thing.map(|thing| format!(" on {}", self.id(thing))).unwrap_or_default();
        let source =
            if hook.source.is_empty() { String::new() } else { format!(" ({})", hook.source) };
        self.game.reply.notes.push(format!("trace: {}{on}{source} {result}", trigger.describe()));
    }
}
