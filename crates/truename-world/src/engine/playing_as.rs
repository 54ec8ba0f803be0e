//! Changing which character a lone player plays.
//!
//! A command only asks for it. It happens once the command has been told, so that each sentence is
//! read from the side of whoever was being played when it was said.

use truename::command::Flags;

use super::{Game, Turn};
use crate::state::{PLAYED, ThingId, Timer, Unit, Value, memo};

impl Turn<'_> {
    /// Has the lone player go on as another character, once this command is over. The one that they
    /// were stays where it is. False on a server, and for anything but a person who is in a room.
    #[must_use = "it may have done nothing"]
    pub fn play_as(&mut self, character: ThingId) -> bool {
        let is_free = !self.is_played(character) || character == self.game.player();
        let is_fit = self.is(character, Flags::PERSON) && self.room_of(character).is_some();
        if self.is_served || !is_free || !is_fit {
            return false;
        }
        self.set_property(ThingId::WORLD, memo::NEXT_PLAYER, character);
        true
    }
}

impl Game {
    /// Makes any change of player that has been asked for. True if there was one.
    pub(super) fn change_player_if_asked(&mut self) -> bool {
        let Some(next) = self.state.written_thing(ThingId::WORLD, memo::NEXT_PLAYER) else {
            return false;
        };
        self.tell_so_far();
        let former = self.player();
        self.state.set_property(ThingId::WORLD, memo::NEXT_PLAYER, Value::Nil);
        if next == former || self.state.room_of(next).is_none() {
            return false;
        }
        self.state.set_flags(former, PLAYED, false);
        self.state.set_flags(next, PLAYED, true);
        self.state.set_property(ThingId::WORLD, memo::PLAYER, next);
        // These belong to whoever is at the keyboard.
        let is_brief = self.state.property(former, memo::BRIEF).cloned().unwrap_or_default();
        self.state.set_property(next, memo::BRIEF, is_brief);
        self.hand_over_timers(former, next);
        self.address(next);
        true
    }

    /// Each character has their own count of turns, so a timer is set again against the new one's.
    fn hand_over_timers(&mut self, former: ThingId, next: ThingId) {
        let turns_ahead = self.state.turns(next) - self.state.turns(former);
        for (number, timer) in self.state.timers_where(|timer| timer.actor == former) {
            self.state.stop_timer(number);
            let due = if timer.unit == Unit::Turns { timer.due + turns_ahead } else { timer.due };
            self.state.start_timer(Timer { actor: next, due, ..timer });
        }
    }
}
