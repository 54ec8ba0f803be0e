//! Arriving in a room, and walking a route with a turn for each move.
//!
//! `go to the pit` only sets a [`Journey`]. Before the line asks its session for another command,
//! it takes the journey's next move as a call of `go`, so doors, hooks and timers act as if each
//! move had been typed. If a move does not lead where it should, the rest of the line is dropped.

use std::collections::VecDeque;

use truename::command::{Flags, Object, Outcome, Step, World};
use truename::internal::GO;

use super::{Call, Effect, Game, Trigger, Turn};
use crate::state::{Leg, ThingId, memo};

/// The moves that a player's command has yet to make.
#[derive(Debug)]
pub(super) struct Journey {
    /// Where the last move should have led.
    room: ThingId,
    legs: VecDeque<Leg>,
}

/// The journey did not go as it should, so the rest of the line is dropped.
pub(super) struct Interrupted;

impl Game {
    pub(super) fn next_leg(
        &mut self,
        actor: ThingId,
    ) -> Result<Option<Step<ThingId, Effect>>, Interrupted> {
        let Some(mut journey) = self.progress.journey.take() else { return Ok(None) };
        if self.state.room_of(actor) != Some(journey.room) {
            return Err(Interrupted);
        }
        let Some(Leg { direction, to }) = journey.legs.pop_front() else { return Ok(None) };
        let call = self.call_to_go(actor, direction).ok_or(Interrupted)?;
        self.progress.journey = Some(Journey { room: to, ..journey });
        Ok(Some(Step::Call(call)))
    }

    /// `None` if the character cannot walk just now, as in a menu.
    fn call_to_go(&mut self, character: ThingId, direction: String) -> Option<Call> {
        let mut call = self.commands(character).get(GO)?.call(character);
        call.direct = Some(Object::Direction(direction));
        Some(call)
    }
}

impl Turn<'_> {
    /// Has the player walk a route once this call is over, as if they had typed each move.
    pub(crate) fn start_journey(&mut self, room: ThingId, legs: Vec<Leg>) {
        self.take_no_time();
        self.game.progress.journey = Some(Journey { room, legs: legs.into() });
    }

    /// Has another character make one move, under their own commands and with the usual hooks.
    pub(crate) fn send_toward(&mut self, character: ThingId, direction: String) {
        if let Some(call) = self.game.call_to_go(character, direction) {
            self.game.transact(&call, self.depth + 1, &mut None);
        }
    }

    /// Has the actor go some way, pushing a thing.
    pub(crate) fn go_pushing(&mut self, thing: ThingId, direction: Object<ThingId>) -> Outcome {
        self.game.progress.pushing = Some((self.actor(), thing));
        let outcome = self.perform(GO, Some(direction), None);
        self.game.progress.pushing = None;
        outcome
    }

    /// What the actor is pushing. It can be asked for once.
    pub(crate) fn take_pushed(&mut self) -> Option<ThingId> {
        let actor = self.actor();
        let (_, thing) = self.game.progress.pushing.take_if(|(pusher, _)| *pusher == actor)?;
        Some(thing)
    }

    /// Puts the actor in another room or on something, as if they had walked there: they look
    /// around, and the room's hooks run. False if they cannot be there.
    #[must_use = "it may have done nothing"]
    pub fn arrive(&mut self, place: ThingId) -> bool {
        let actor = self.actor();
        let before = self.room_of(actor);
        self.note_visit(actor);
        if !self.move_to(actor, Some(place)) {
            return false;
        }
        self.tell_others("go-arrive");
        self.finish_arriving(before);
        true
    }

    /// The same for a vehicle, with the actor and everyone else who is in it.
    pub(crate) fn arrive_aboard(&mut self, vehicle: ThingId, room: ThingId) {
        let before = self.room_of(vehicle);
        let mut riders: Vec<ThingId> = self.contents(vehicle).collect();
        riders.retain(|&one| one != self.actor() && self.is(one, Flags::PERSON));
        riders.insert(0, self.actor());
        for &rider in &riders {
            self.note_visit(rider);
        }
        if !self.move_to(vehicle, Some(room)) {
            return;
        }
        self.drop_listing(vehicle);
        self.tell_those_outside(vehicle, "go-arrive-aboard");
        for rider in riders {
            let mut call = self.call().clone();
            call.actor = rider;
            Turn::new(self.game, &call, self.depth).finish_arriving(before);
        }
    }

    /// Looks around and runs the room's hooks, for an actor who has just come from the room
    /// `before`.
    fn finish_arriving(&mut self, before: Option<ThingId>) {
        let actor = self.actor();
        self.set_came_from(actor, before);
        if self.is_played(actor) && self.game.commands(actor).get("look").is_some() {
            let is_passing =
                self.game.progress.journey.as_ref().is_some_and(|own| !own.legs.is_empty());
            self.game.progress.is_brief = is_passing || self.has_memo(actor, memo::BRIEF);
            self.perform("look", None, None);
            self.game.progress.is_brief = false;
        }
        let mut call = self.call().clone();
        (call.direct, call.indirect) = (None, None);
        Turn::new(self.game, &call, self.depth + 1).fire(&Trigger::Enter);
        // It comes last, so that the hooks can tell a first visit.
        if self.room_of(actor).is_some() {
            self.note_visit(actor);
        }
    }

    /// Whether the look in progress should leave out the description of a room that has been seen.
    pub(crate) fn is_brief(&self) -> bool {
        self.game.progress.is_brief
    }

    /// Has another player [arrive](Self::arrive) somewhere, through no command of their own.
    pub(crate) fn relocate_player(&mut self, player: ThingId, place: ThingId) -> bool {
        if !self.can_move(player, Some(place)) {
            return false;
        }
        let mut call = self.call().clone();
        call.actor = player;
        let mut theirs = Turn::new(self.game, &call, self.depth + 1);
        theirs.announce("carried-off");
        let has_arrived = theirs.arrive(place);
        self.set_came_from(player, None);
        has_arrived
    }
}
