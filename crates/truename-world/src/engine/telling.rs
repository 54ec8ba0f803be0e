//! The ways in which an effect can speak. Each records an event, which `narration` tells later.

use truename::command::Outcome;

use super::narration::{Event, Listener, witnesses};
use super::view::View;
use super::{Message, Turn};
use crate::state::ThingId;

impl Turn<'_> {
    /// Tells the actor.
    pub fn tell(&mut self, message: impl Into<Message>) {
        self.tell_to(self.actor(), message);
    }

    /// Tells one character, if they are played.
    pub fn tell_to(&mut self, listener: ThingId, message: impl Into<Message>) {
        let message = self.about_the_call(message.into());
        self.record(message, vec![Listener::new(listener)]);
    }

    /// Tells several players, wherever they are.
    pub(crate) fn tell_each(&mut self, listeners: Vec<ThingId>, message: Message) {
        let message = self.about_the_call(message);
        self.record(message, listeners.into_iter().map(Listener::new).collect());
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
        let witnesses = witnesses(self, self.actor(), &message);
        self.record(message, witnesses);
    }

    /// Tells the other players who are there, but for one.
    pub(crate) fn tell_others_but(&mut self, spared: ThingId, message: impl Into<Message>) {
        let message = self.about_the_call(message.into());
        let mut witnesses = witnesses(self, self.actor(), &message);
        witnesses.retain(|witness| witness.player != spared);
        self.record(message, witnesses);
    }

    /// Tells the players who are there, and are not in a vehicle, about that as `{indirect}`.
    pub(crate) fn tell_those_outside(&mut self, vehicle: ThingId, id: &'static str) {
        let message = self.about_the_call(Message::new(id).indirect(vehicle));
        let mut witnesses = witnesses(self, vehicle, &message);
        witnesses.retain(|witness| !self.is_within(witness.player, vehicle));
        self.record(message, witnesses);
    }

    /// Tells everyone there, each from their own side, that the call was carried out. The actor
    /// has already been told of a needed step.
    pub fn announce(&mut self, message: impl Into<Message>) -> Outcome {
        let message = self.about_the_call(message.into());
        let mut audience = witnesses(self, self.actor(), &message);
        if !self.call.is_implied() {
            audience.push(Listener::new(self.actor()));
        }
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

    /// How many messages the command has given rise to, so that an effect can tell whether some
    /// other call spoke.
    pub(crate) fn told_so_far(&self) -> usize {
        self.game.narration.events.len()
    }

    /// Gives a message the call's objects, where it has none of its own.
    fn about_the_call(&self, mut message: Message) -> Message {
        message.direct.get_or_insert_with(|| self.call.direct.iter().cloned().collect());
        message.indirect.get_or_insert_with(|| self.call.indirect.iter().cloned().collect());
        message
    }

    fn record(&mut self, message: Message, mut audience: Vec<Listener>) {
        audience.retain(|listener| self.is_played(listener.player));
        // The actor, if they are told at all, comes last.
        let Some(&Listener { player: reader, .. }) = audience.last() else { return };
        let (actor, is_aside) = (self.actor(), self.call.is_implied());
        let Some(parts) = self.compose(&message, reader) else {
            self.game.narration.events.push(Event { actor, message, audience, is_aside });
            return;
        };
        for message in parts {
            let event = Event { actor, message, audience: audience.clone(), is_aside };
            self.game.narration.events.push(event);
        }
    }
}
