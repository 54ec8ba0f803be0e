//! What an effect can do: read and change the world, and call other commands. `telling`, `orders`,
//! `journeys`, `menu` and `timers` give it more.

use std::ops::{Deref, DerefMut};

use truename::command::{Object, Outcome, Wording};

use super::{Call, Game, Message};
use crate::state::{State, ThingId};

/// One call being carried out. It dereferences to the world's [`State`].
pub struct Turn<'t> {
    pub(crate) game: &'t mut Game,
    pub(super) call: &'t Call,
    /// How many calls it is inside. A call that a player typed is in none.
    pub(crate) depth: usize,
}

impl<'t> Turn<'t> {
    pub(crate) fn new(game: &'t mut Game, call: &'t Call, depth: usize) -> Self {
        Self { game, call, depth }
    }

    pub(super) fn run_effect(&mut self) -> Outcome {
        match self.call.command().action() {
            Some(effect) => effect.run(self),
            None => self.refuse("no-effect"),
        }
    }

    /// Whether a player typed this call, rather than some other command making it.
    pub fn is_typed(&self) -> bool {
        self.depth == 0 && !self.call.is_implied()
    }

    /// The actor or, if they are only following orders, the player whose line this is.
    pub fn player(&self) -> ThingId {
        if self.is_played(self.actor()) { self.actor() } else { self.game.reader() }
    }

    /// The call: its command, objects and arguments.
    pub fn call(&self) -> &'t Call {
        self.call
    }

    /// Who is acting.
    pub fn actor(&self) -> ThingId {
        self.call.actor
    }

    /// The first object, if it is a thing.
    pub fn direct(&self) -> Option<ThingId> {
        self.call.direct_thing()
    }

    /// The second object, if it is a thing.
    pub fn indirect(&self) -> Option<ThingId> {
        self.call.indirect_thing()
    }

    /// The game's wording.
    pub fn wording(&self) -> &Wording {
        &self.game.wording
    }

    /// Runs the command that this one covers, on the same objects.
    pub fn covered(&mut self) -> Outcome {
        self.covered_with(self.call.direct.clone(), self.call.indirect.clone())
    }

    /// Runs the command that this one covers, on other objects.
    pub fn covered_with(
        &mut self,
        direct: Option<Object<ThingId>>,
        indirect: Option<Object<ThingId>>,
    ) -> Outcome {
        let Some(mut call) = self.call.covered() else { return self.defer_to_parser() };
        (call.direct, call.indirect) = (direct, indirect);
        Turn::new(self.game, &call, self.depth).run_effect()
    }

    /// Beneath a command that stands in for one of the parser's replies, there is that reply.
    fn defer_to_parser(&mut self) -> Outcome {
        let mut session = match &self.game.progress.parser {
            Some(session) if self.is_typed() => session.fork(),
            _ => return self.refuse("unavailable"),
        };
        session.start(self.call.text());
        if let Some(step) = session.step(&**self, &self.call.commands().without_stand_ins()) {
            // A command that the parser has repaired runs once this one is over.
            self.tell(self.game.parsers_reply(self.actor(), &step));
            self.game.progress.defers_to_parser = true;
        }
        Outcome::Refused
    }

    /// Runs another command that is in force, as the same actor.
    pub fn perform(
        &mut self,
        key: &str,
        direct: Option<Object<ThingId>>,
        indirect: Option<Object<ThingId>>,
    ) -> Outcome {
        let commands = self.game.commands(self.actor());
        match self.call.redirect(&commands, key, direct, indirect) {
            Some(call) => self.game.run(&call, self.depth + 1),
            None => self.refuse("unavailable"),
        }
    }

    /// Runs another command that is in force, on this call's objects.
    pub fn perform_as(&mut self, key: &str) -> Outcome {
        self.perform(key, self.call.direct.clone(), self.call.indirect.clone())
    }

    /// Runs another command aloud, as a step that this one needs.
    pub fn first(&mut self, key: &str, direct: ThingId, indirect: Option<ThingId>) -> Outcome {
        let (direct, indirect) = (Some(Object::Thing(direct)), indirect.map(Object::Thing));
        match self.call.redirect(self.call.commands(), key, direct, indirect) {
            Some(call) => self.game.take_step(&call.into_implied(), self.depth + 1),
            None => self.refuse(Message::new("step-unavailable").value("words", key)),
        }
    }

    /// Keeps a turn from passing for this command, as for `help`.
    pub fn take_no_time(&mut self) {
        // A command that another performs does not speak for that other.
        if self.depth == 0 {
            self.game.progress.takes_time = false;
        }
    }

    /// Has the whole call taken back, with all that it said. The player gets an apology, and the
    /// author gets `report`.
    pub fn fail(&mut self, report: String) -> Outcome {
        self.game.progress.failure.get_or_insert(report);
        Outcome::Refused
    }

    /// Whether the call is going to be taken back.
    pub fn has_failed(&self) -> bool {
        self.game.has_failed()
    }
}

impl Deref for Turn<'_> {
    type Target = State;

    fn deref(&self) -> &State {
        &self.game.state
    }
}

impl DerefMut for Turn<'_> {
    fn deref_mut(&mut self) -> &mut State {
        &mut self.game.state
    }
}
