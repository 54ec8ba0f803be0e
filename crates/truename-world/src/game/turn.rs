//! What an effect can do: read and change the world, speak, and call other commands.

use std::ops::{Deref, DerefMut};

use truename::command::{Object, Outcome, Wording};

use super::narration::Event;
use super::{Call, Game, Message};
use crate::state::{State, ThingId};

/// Commands that call each other deeper than this are refused.
const DEEPEST_CALL: usize = 32;

/// One call being carried out. It dereferences to the world's [`State`].
pub struct Turn<'t> {
    pub(super) game: &'t mut Game,
    call: &'t Call,
    depth: usize,
}

impl Game {
    pub(super) fn run(&mut self, call: &Call, depth: usize) -> Outcome {
        let mut turn = Turn { game: self, call, depth };
        if call.is_implied() {
            let id = format!("step-{}", call.key().replace(' ', "-"));
            let id = if turn.wording().get(&id).is_some() { id } else { "step".to_owned() };
            turn.tell(Message::new(id).value("verb", call.key()));
        }
        turn.run_effect()
    }
}

impl<'t> Turn<'t> {
    fn run_effect(&mut self) -> Outcome {
        match self.call.command().action().filter(|_| self.depth <= DEEPEST_CALL) {
            Some(effect) => effect.0(self),
            None => self.refuse("no-effect"),
        }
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

    /// Tells the other players who are there to notice. What one of them cannot perceive reads as
    /// "someone" or "something".
    pub fn tell_others(&mut self, message: impl Into<Message>) {
        let message = self.about_the_call(message.into());
        let witnesses = Event::witnesses(self, self.actor(), &message);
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
        let Some(mut call) = self.call.covered() else { return self.refuse("unavailable") };
        (call.direct, call.indirect) = (direct, indirect);
        Turn { game: self.game, call: &call, depth: self.depth + 1 }.run_effect()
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

    /// Runs another command aloud, as a step that this one needs.
    pub fn first(&mut self, key: &str, direct: ThingId, indirect: Option<ThingId>) -> Outcome {
        match self.call.redirect(
            self.call.commands(),
            key,
            Some(Object::Thing(direct)),
            indirect.map(Object::Thing),
        ) {
            Some(call) => self.game.run(&call.into_implied(), self.depth + 1),
            None => self.refuse(Message::new("step-unavailable").value("words", key)),
        }
    }

    /// Ends the actor's play once this line is over.
    pub fn quit(&mut self) {
        self.game.reply.quit = true;
    }

    fn about_the_call(&self, mut message: Message) -> Message {
        message.direct.get_or_insert_with(|| self.call.direct.iter().cloned().collect());
        message.indirect.get_or_insert_with(|| self.call.indirect.iter().cloned().collect());
        message
    }

    fn record(&mut self, message: Message, mut audience: Vec<(ThingId, Vec<ThingId>)>) {
        audience.retain(|(listener, _)| self.is_played(*listener));
        if !audience.is_empty() {
            let event =
                Event { actor: self.actor(), message, audience, is_aside: self.call.is_implied() };
            self.game.narration.events.push(event);
        }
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
