//! What can stop a command before its needed steps. In this order:
//!
//! 1. One of its objects is beyond a window, and the command would touch it.
//! 2. An early hook gives an outcome.
//! 3. Its object is outside the command's scope, and was bound only for such a hook to see.
//!
//! So an early hook on `eat` can refuse `eat toadstool` before the player has taken the toadstool.

use truename::command::{Outcome, Session};

use super::transaction::Checkpoint;
use super::{Call, Effect, Game, Message, Trigger, Turn};
use crate::state::ThingId;

/// The stock verbs that need not touch their objects.
const FROM_AFAR: [&str; 21] = [
    "ask",
    "consult",
    "count",
    "examine",
    "follow",
    "greet",
    "listen",
    "order",
    "photograph",
    "point",
    "read",
    "search",
    "shoot",
    "show",
    "smell",
    "smile",
    "talk",
    "tell",
    "thank",
    "throw",
    "wave",
];

pub(crate) fn works_from_afar(key: &str) -> bool {
    FROM_AFAR.contains(&key)
}

impl Game {
    /// Runs a call that a session has given, unless the command is stopped first, and tells the
    /// session how it went. Also returns whether that outcome is only a needed step's.
    pub(super) fn run_next(
        &mut self,
        session: &mut Session<ThingId, Effect>,
        call: &Call,
        depth: usize,
        steps_began: &mut Option<Checkpoint>,
    ) -> (Outcome, bool) {
        let may_be_stopped = self.declarations.hooks.has_early || self.state.has_windows();
        let mut stopped = None;
        if may_be_stopped && steps_began.is_none() {
            if depth == 0 {
                self.progress.early_began = Some(self.checkpoint());
            }
            let typed = if call.is_implied() { session.awaiting_steps() } else { Some(call) };
            stopped = typed.and_then(|typed| self.stop_early(typed, depth));
        }
        let (outcome, is_step) = match stopped {
            Some(outcome) => {
                session.forgo_steps(outcome);
                (outcome, false)
            }
            None => {
                let outcome = self.transact(call, depth, steps_began);
                session.report(outcome);
                (outcome, call.is_implied())
            }
        };
        if depth == 0
            && self.has_failed()
            && let Some(began) = self.progress.early_began.take()
        {
            self.take_back_since(began);
        }
        (outcome, is_step)
    }

    /// `None` if the call should go ahead.
    fn stop_early(&mut self, call: &Call, depth: usize) -> Option<Outcome> {
        let too_far = self.touched_through_a_window(call);
        let mut turn = Turn::new(self, call, depth);
        let outcome = if let Some(thing) = too_far {
            turn.refuse(Message::new("too-far").direct([thing]))
        } else if let Some(outcome) = turn.fire_until_stopped(Trigger::Early) {
            outcome
        } else if call.is_beyond_scope() {
            let is_in_hand = turn.direct().is_some_and(|thing| turn.is_within(thing, call.actor));
            turn.refuse(if is_in_hand || call.indirect.is_some() {
                "no-effect"
            } else {
                "not-held"
            })
        } else {
            return None;
        };
        if depth == 0 {
            self.record_call(call);
        }
        Some(outcome)
    }

    /// A thing's hooks and replies were written for someone in its room, so this comes before them.
    /// A world's own command is `passive` if it may be used from afar.
    fn touched_through_a_window(&self, call: &Call) -> Option<ThingId> {
        let mut things = call.direct_thing().into_iter().chain(call.indirect_thing());
        let thing = things.find(|&thing| self.state.is_beyond_a_window(call.actor, thing))?;
        let is_stock = self.declarations.sets.is_stock(call.key());
        let is_allowed = works_from_afar(call.key()) || (!is_stock && call.command().is_passive());
        if is_allowed || call.staff().is_some() { None } else { Some(thing) }
    }
}
