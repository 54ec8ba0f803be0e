//! What an effect can do: read and change the world, speak, and call other commands.

use std::ops::{Deref, DerefMut};

use truename::command::{Object, Outcome, Repairs, Session, Step, Wording};

use super::narration::Event;
use super::view::View;
use super::{Call, Effect, Game, Message};
use crate::state::{State, ThingId};

/// On a server, the rest of an order is dropped once it has given rise to this many messages.
const MOST_TOLD_BY_AN_ORDER: usize = 64;

/// One call being carried out. It dereferences to the world's [`State`].
pub struct Turn<'t> {
    pub(crate) game: &'t mut Game,
    call: &'t Call,
    /// How many calls it is inside. A call that a player typed is in none.
    pub(crate) depth: usize,
}

impl<'t> Turn<'t> {
    pub(crate) fn new(game: &'t mut Game, call: &'t Call, depth: usize) -> Self {
        Self { game, call, depth }
    }

    pub(super) fn run_effect(&mut self) -> Outcome {
        match self.call.command().action() {
            Some(effect) => effect.0(self),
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

    /// Tells the actor.
    pub fn tell(&mut self, message: impl Into<Message>) {
        self.tell_to(self.actor(), message);
    }

    /// Tells one character, if they are played.
    pub fn tell_to(&mut self, listener: ThingId, message: impl Into<Message>) {
        let message = self.about_the_call(message.into());
        self.record(message, vec![(listener, Vec::new())]);
    }

    /// Tells several players, wherever they are.
    pub(crate) fn tell_each(&mut self, listeners: Vec<ThingId>, message: Message) {
        let message = self.about_the_call(message);
        self.record(message, listeners.into_iter().map(|one| (one, Vec::new())).collect());
    }

    /// A message's text for someone who is no part of it.
    pub(crate) fn as_a_bystander_reads(&self, message: &Message) -> String {
        let view = View { state: self, actor: self.actor(), observer: ThingId::WORLD, unseen: &[] };
        message.render(self.wording(), &view).text
    }

    /// Tells the other players who are there to notice. What one of them cannot perceive reads as
    /// "someone" or "something".
    pub fn tell_others(&mut self, message: impl Into<Message>) {
        let message = self.about_the_call(message.into());
        let witnesses = Event::witnesses(self, self.actor(), &message);
        self.record(message, witnesses);
    }

    /// Tells the other players who are there, but for one.
    pub(crate) fn tell_others_but(&mut self, spared: ThingId, message: impl Into<Message>) {
        let message = self.about_the_call(message.into());
        let mut witnesses = Event::witnesses(self, self.actor(), &message);
        witnesses.retain(|(witness, _)| *witness != spared);
        self.record(message, witnesses);
    }

    /// Tells the players who are there, and are not in a vehicle, about that as `{indirect}`.
    pub(crate) fn tell_those_outside(&mut self, vehicle: ThingId, id: &'static str) {
        let message = self.about_the_call(Message::new(id).indirect(vehicle));
        let mut witnesses = Event::witnesses(self, vehicle, &message);
        witnesses.retain(|(witness, _)| !self.is_within(*witness, vehicle));
        self.record(message, witnesses);
    }

    /// Tells everyone there, each from their own side, that the call was carried out. The actor
    /// has already been told of a needed step.
    pub fn announce(&mut self, message: impl Into<Message>) -> Outcome {
        let message = self.about_the_call(message.into());
        let mut audience = Event::witnesses(self, self.actor(), &message);
        audience.extend((!self.call.is_implied()).then(|| (self.actor(), Vec::new())));
        self.record(message, audience);
        Outcome::Done
    }

    /// Tells the actor something that is the whole of what the call does.
    pub fn reply(&mut self, message: impl Into<Message>) -> Outcome {
        self.tell(message);
        Outcome::Done
    }

    /// Tells the actor why not.
    pub fn refuse(&mut self, message: impl Into<Message>) -> Outcome {
        self.tell(message);
        Outcome::Refused
    }

    /// Tells the actor that it is so already.
    pub fn already(&mut self, message: impl Into<Message>) -> Outcome {
        self.tell(message);
        Outcome::AlreadySo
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
        let parser = self.game.progress.parser.as_ref().filter(|_| self.is_typed());
        let Some(mut session) = parser.map(|session| session.fork()) else {
            return self.refuse("unavailable");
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
        match self.call.redirect(
            self.call.commands(),
            key,
            Some(Object::Thing(direct)),
            indirect.map(Object::Thing),
        ) {
            Some(call) => self.game.take_step(&call.into_implied(), self.depth + 1),
            None => self.refuse(Message::new("step-unavailable").value("words", key)),
        }
    }

    /// Has a character carry out a line as if they had typed it, with their own scope and commands.
    /// It stops at the first command whose key is not `permitted`. `None` if the line was not
    /// understood, or needed a question.
    pub fn command(
        &mut self,
        character: ThingId,
        line: &str,
        permitted: impl Fn(&str) -> bool,
    ) -> Option<Outcome> {
        let commands = self.game.commands(character);
        let explanation = as_told(character).explain(&**self, &commands, line);
        if !explanation.keys().all(&permitted) {
            return Some(Outcome::Refused);
        }
        self.command_unrehearsed(character, line, permitted)
    }

    /// The same, but with no trial of the whole line first, which doubles the work.
    pub(crate) fn command_unrehearsed(
        &mut self,
        character: ThingId,
        line: &str,
        permitted: impl Fn(&str) -> bool,
    ) -> Option<Outcome> {
        let mut session = as_told(character);
        session.start(line);
        let (mut best, mut steps_began) = (None, None);
        let can_flood = self.game.policy.most_told_at_once.is_some() && self.is_typed();
        let most_told = self.told_so_far() + MOST_TOLD_BY_AN_ORDER;
        while !self.has_failed() {
            // An order is one command, so it cannot pause for other players as a chain does.
            let has_more = session.is_between_commands() && session.has_more_commands();
            if can_flood && has_more && self.told_so_far() > most_told {
                self.tell("line-too-slow");
                break;
            }
            let commands = self.game.commands(character);
            match session.step(&**self, &commands) {
                Some(Step::Call(call)) if call.is_implied() || permitted(call.key()) => {
                    let (outcome, is_step) =
                        self.game.run_next(&mut session, &call, self.depth + 1, &mut steps_began);
                    self.game.progress.ordered_about = call.direct_thing();
                    best = best.max(Some(if is_step { Outcome::Refused } else { outcome }));
                }
                Some(Step::Call(_)) => return best.max(Some(Outcome::Refused)),
                _ => break,
            }
        }
        best
    }

    /// Keeps a turn from passing for this command, as for `help`.
    pub fn take_no_time(&mut self) {
        self.game.progress.takes_time &= self.depth > 0;
    }

    /// Has the whole call taken back, with all that it said. The player gets an apology, and the
    /// author gets `report`.
    pub fn fail(&mut self, report: String) -> Outcome {
        self.game.progress.fault.get_or_insert(report);
        Outcome::Refused
    }

    /// Whether the call is going to be taken back.
    pub fn has_failed(&self) -> bool {
        self.game.has_failed()
    }

    /// How many messages the command has given rise to, so that an effect can tell whether some other
    /// call spoke.
    pub(crate) fn told_so_far(&self) -> usize {
        self.game.narration.events.len()
    }

    fn about_the_call(&self, mut message: Message) -> Message {
        message.direct.get_or_insert_with(|| self.call.direct.iter().cloned().collect());
        message.indirect.get_or_insert_with(|| self.call.indirect.iter().cloned().collect());
        message
    }

    fn record(&mut self, message: Message, mut audience: Vec<(ThingId, Vec<ThingId>)>) {
        audience.retain(|(listener, _)| self.is_played(*listener));
        // The actor, if they are told at all, comes last.
        let Some(&(reader, _)) = audience.last() else { return };
        let (actor, is_aside) = (self.actor(), self.call.is_implied());
        if self.game.marked_up(&message).is_none() {
            return self.game.narration.events.push(Event { actor, message, audience, is_aside });
        }
        for message in self.compose(message, reader) {
            let event = Event { actor, message, audience: audience.clone(), is_aside };
            self.game.narration.events.push(event);
        }
    }
}

/// An order is speech, or a script's own words, so it is carried out just as it was given.
fn as_told(character: ThingId) -> Session<ThingId, Effect> {
    let mut session = Session::new(character);
    session.set_repairs(Repairs::empty());
    session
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
