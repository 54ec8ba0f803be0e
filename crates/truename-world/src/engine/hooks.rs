//! Hooks: code that runs before or after a verb, or when something happens.
//!
//! For one trigger, hooks run on the first object, the second, the room, and then on nothing. For
//! each thing, its own come first, then its original's, then its kinds'. Those on any verb come
//! first before a command, and last after it. `put coin in box` in the hall may run:
//!
//! ```text
//! before *        on coin, box, hall, nothing
//! before insert   on coin, box, hall, nothing    The first to give an outcome stops all the rest.
//! (the effect)
//! after insert    on coin, box, hall, nothing    Only if the effect was carried out.
//! after *         on coin, box, hall, nothing
//! ```

use std::collections::HashMap;
use std::rc::Rc;

use truename::command::{CommandSet, Outcome, World};

use super::Turn;
use crate::state::{State, ThingId};

/// When a hook runs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// Before any needed step of the command with this key, when it is typed or ordered. A thing
    /// that has one can be named even from outside the command's scope. An outcome stands in for
    /// the command.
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
type HookFunction = dyn Fn(&mut Turn<'_>, Option<ThingId>) -> Option<Outcome>;

pub(super) struct Hook {
    /// Its file and line. It is empty for one that no script declared.
    pub source: String,
    pub run: Box<HookFunction>,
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
    /// Runs the call's effect, unless a hook stands in for it.
    pub(super) fn run_effect_between_hooks(&mut self) -> Outcome {
        if let Some(outcome) = self.fire_until_stopped(Trigger::Before) {
            return outcome;
        }
        let outcome = self.run_effect();
        if outcome == Outcome::Done {
            self.fire(&Trigger::After(self.call.key().to_owned()));
            if self.counts_as_any_verb() {
                self.fire(&Trigger::After(Trigger::ANY_VERB.to_owned()));
            }
        }
        outcome
    }

    /// Runs the hooks that come before the call, until one gives an outcome.
    pub(super) fn fire_until_stopped(&mut self, trigger: fn(String) -> Trigger) -> Option<Outcome> {
        if self.counts_as_any_verb()
            && let Some(outcome) = self.fire(&trigger(Trigger::ANY_VERB.to_owned()))
        {
            return Some(outcome);
        }
        self.fire(&trigger(self.call.key().to_owned()))
    }

    /// Whether a player typed the call, and it is about the story.
    fn counts_as_any_verb(&self) -> bool {
        let (priority, _) = self.call.in_force().set().merging();
        self.is_typed() && priority < CommandSet::<()>::MENU_PRIORITY && self.call.key() != "help"
    }

    /// Runs the hooks for one trigger. Only before a command can one stop the rest, except by
    /// failing.
    pub(crate) fn fire(&mut self, trigger: &Trigger) -> Option<Outcome> {
        let can_stop = matches!(trigger, Trigger::Early(_) | Trigger::Before(_));
        for (hook, thing) in self.hooks_for(trigger) {
            let given = (hook.run)(self, thing);
            let outcome = if can_stop { given } else { None };
            if self.game.is_tracing {
                self.trace(trigger, &hook, thing, outcome);
            }
            if self.has_failed() {
                return Some(Outcome::Refused);
            }
            if outcome.is_some() {
                return outcome;
            }
        }
        None
    }

    /// Each hook that should run, in order, with the thing that it is on. They are all found first,
    /// since a hook may move or rename what the next is on.
    fn hooks_for(&self, trigger: &Trigger) -> Vec<(Rc<Hook>, Option<ThingId>)> {
        let mut due = Vec::new();
        let Some(by_target) = self.game.declarations.hooks.by_trigger.get(trigger) else {
            return due;
        };
        let mut add = |target: Target, thing| {
            for hook in by_target.get(&target).into_iter().flatten() {
                due.push((Rc::clone(hook), thing));
            }
        };
        for thing in self.things_involved() {
            add(Target::Thing(thing), Some(thing));
            if let Some(original) = self.original(thing) {
                add(Target::Thing(original), Some(thing));
            }
            for kind in self.name(thing).kinds() {
                add(Target::Kind(kind.to_owned()), Some(thing));
            }
        }
        add(Target::Anything, None);
        due
    }

    /// The call's objects and the actor's room, each once.
    fn things_involved(&self) -> Vec<ThingId> {
        // A hook on taking a chest is not about taking things from it.
        let indirect = if self.call.key() == "take" { None } else { self.indirect() };
        let mut things = Vec::with_capacity(3);
        for thing in [self.direct(), indirect, self.room_of(self.actor())].into_iter().flatten() {
            if !things.contains(&thing) {
                things.push(thing);
            }
        }
        things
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
        let mut note = format!("trace: {}", trigger.describe());
        if let Some(thing) = thing {
            note += &format!(" on {}", self.id(thing));
        }
        if !hook.source.is_empty() {
            note += &format!(" ({})", hook.source);
        }
        self.game.reply.notes.push(format!("{note} {result}"));
    }
}
