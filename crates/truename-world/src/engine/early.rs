//! What can stop a command before its needed steps: a window in the way, and early hooks.

use truename::command::{Outcome, Session};

use super::transaction::{Checkpoint, hook_keys};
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
    /// Runs a call that a session has given, unless the command is stopped first, and tells the session how
    /// it went. Also returns whether that outcome is only a needed step's.
    pub(super) fn run_next(
        &mut self,
        session: &mut Session<ThingId, Effect>,
        call: &Call,
        depth: usize,
        steps_began: &mut Option<Checkpoint>,
    ) -> (Outcome, bool) {
        let may_be_stopped = self.declarations.hooks.has_early || self.state.has_windows();
        if may_be_stopped && depth == 0 && steps_began.is_none() {
            self.progress.early_began = Some(self.checkpoint());
        }
        let typed = if call.is_implied() { session.awaiting_steps() } else { Some(call) };
        let stopped = typed
            .filter(|_| may_be_stopped && steps_began.is_none())
            .and_then(|typed| self.stop(typed, depth));
        let outcome = stopped.unwrap_or_else(|| self.transact(call, depth, steps_began));
        match stopped {
            Some(_) => session.forgo_steps(outcome),
            None => session.report(outcome),
        }
        if depth == 0
            && self.has_failed()
            && let Some(began) = self.progress.early_began.take()
        {
            self.take_back_since(began);
        }
        (outcome, stopped.is_none() && call.is_implied())
    }

    /// `None` if the call should go ahead.
    fn stop(&mut self, call: &Call, depth: usize) -> Option<Outcome> {
        let beyond = self.touched_through_a_window(call);
        let mut turn = Turn::new(self, call, depth);
        let too_far = beyond.map(|thing| turn.refuse(Message::new("too-far").direct([thing])));
        let by_a_hook =
            || hook_keys(&turn).rev().find_map(|key| turn.fire(&Trigger::Early(key.to_owned())));
        let outcome = too_far.or_else(by_a_hook).or_else(|| {
            let is_in_hand = turn.direct().is_some_and(|thing| turn.is_within(thing, call.actor));
            let id = if is_in_hand || call.indirect.is_some() { "no-effect" } else { "not-held" };
            call.is_beyond_scope().then(|| turn.refuse(id))
        })?;
        if depth == 0 {
            self.record_call(call);
        }
        Some(outcome)
    }

    /// A thing's hooks and replies were written for someone in its room, so this comes before them. A
    /// world's own command is `passive` if it may be used from afar.
    fn touched_through_a_window(&self, call: &Call) -> Option<ThingId> {
        let mut things = call.direct_thing().into_iter().chain(call.indirect_thing());
        let thing = things.find(|&thing| self.state.is_beyond_a_window(call.actor, thing))?;
        let is_stock = self.declarations.sets.is_stock(call.key());
        let is_allowed = works_from_afar(call.key()) || (!is_stock && call.command().is_passive());
        (!is_allowed && call.staff().is_none()).then_some(thing)
    }
}
