//! Running a call so that it can be taken back, with all that it changed and said.
//!
//! 1. A [`Checkpoint`] notes the lengths of the journal, the narration and the reply's calls.
//! 2. The hooks before the command run, then its effect unless one stopped it, then the hooks
//!    after.
//! 3. If a script failed, everything since the command's first needed step is taken back.
//! 4. If the command was refused, its needed steps are taken back, and only the refusal is told.
//!
//! `put the bowl in the jar`, with the jar in the bowl, first takes the bowl and is then refused.
//! So the player reads no "(first taking the bowl)", and the bowl stays where it was.

use truename::command::{Object, Outcome, Session, Wording};

use super::journeys::Journey;
use super::sets::EVENT;
use super::timers::Firing;
use super::{Call, CallRecord, Effect, Game, LineOutcome, Message, Request, Turn};
use crate::state::{Mark, ThingId};

/// Commands that call each other deeper than this fail, before a ring of them can use up the stack.
const DEEPEST_CALL: usize = 24;

/// What is true only until the reply is handed over.
#[derive(Debug, Default)]
pub(super) struct Progress {
    /// Whose reply is being written, if not the first player's.
    pub reader: Option<ThingId>,
    /// Whether a turn will pass when the current command is over.
    pub takes_time: bool,
    /// Whether the reply should end with the reader's menu, if one is open.
    pub shows_menu: bool,
    /// Whether the reader's menus are set aside for the current command.
    pub is_under_menus: bool,
    /// Whether the current command has words of its player's own.
    pub is_speech: bool,
    /// What a character who was given an order last acted on, which `it` should then mean.
    pub ordered_about: Option<ThingId>,
    /// Whether a command that stands in for one of the parser's replies has given that reply.
    pub defers_to_parser: bool,
    /// A copy of the reader's session while such a command runs, for it to ask.
    pub parser: Option<Box<Session<ThingId, Effect>>>,
    /// From before the first step that the running effect took for itself to after the last.
    own_steps: Option<(Checkpoint, Checkpoint)>,
    /// What the last call asked to have done to the game as a whole.
    pub request: Option<Request>,
    /// The timer whose handler is running.
    pub firing: Option<Firing>,
    /// From before the early hooks of the command that is running.
    pub early_began: Option<Checkpoint>,
    pub journey: Option<Journey>,
    /// Who is pushing what, as they go.
    pub pushing: Option<(ThingId, ThingId)>,
    /// Whether the look in progress is on arrival, for a player who wants it short.
    pub is_brief: bool,
    /// Why the current call must be taken back.
    pub failure: Option<String>,
}

/// Where things stood before a call.
#[derive(Clone, Copy, Debug)]
pub(super) struct Checkpoint {
    state: Mark,
    events: usize,
    calls: usize,
}

impl Game {
    pub(super) fn record_call(&mut self, call: &Call) {
        self.reply.calls.push(CallRecord {
            command: call.key().to_owned(),
            direct: self.object_by_id(call.direct.as_ref()),
            indirect: self.object_by_id(call.indirect.as_ref()),
            implied: call.is_implied(),
        });
    }

    /// Runs a call, and takes back what it must. `steps_began` is from before the first of the
    /// needed steps that the session has given so far, and is kept up to date for the next call.
    pub(super) fn transact(
        &mut self,
        call: &Call,
        depth: usize,
        steps_began: &mut Option<Checkpoint>,
    ) -> Outcome {
        let before = self.checkpoint();
        if depth == 0 {
            self.record_call(call);
        }
        let outer_steps = self.progress.own_steps.take();
        let outcome = self.run(call, depth);
        let own_steps = std::mem::replace(&mut self.progress.own_steps, outer_steps);
        let began = steps_began.take();
        if self.has_failed() {
            // Within an order, the call that gave it is the one to be taken back.
            if depth == 0 {
                self.take_back_since(began.unwrap_or(before));
            }
            return Outcome::Refused;
        }
        if outcome == Outcome::Refused {
            let (start, end) = own_steps.unwrap_or((before, before));
            // A refusal that changed something itself may rest on its steps, so they stand.
            if self.state.mark() == end.state {
                self.take_back(began.unwrap_or(start), Checkpoint { calls: before.calls, ..end });
            }
        } else if call.is_implied() {
            *steps_began = Some(began.unwrap_or(before));
        }
        outcome
    }

    /// Runs a step that an effect takes for itself, to be taken back if the effect is then refused.
    pub(super) fn take_step(&mut self, call: &Call, depth: usize) -> Outcome {
        let before = match self.progress.own_steps {
            Some((before_the_first, _)) => before_the_first,
            None => self.checkpoint(),
        };
        let outcome = self.run(call, depth);
        if outcome != Outcome::Refused {
            self.progress.own_steps = Some((before, self.checkpoint()));
        }
        outcome
    }

    /// Runs a call with its hooks, and takes nothing back.
    pub(super) fn run(&mut self, call: &Call, depth: usize) -> Outcome {
        let mut turn = Turn::new(self, call, depth);
        if call.is_implied() {
            turn.tell(step_message(turn.wording(), call.key()));
        }
        if depth > DEEPEST_CALL {
            let key = call.key();
            return turn.fail(format!(
                "commands called each other more than {DEEPEST_CALL} deep, the last being `{key}`"
            ));
        }
        if turn.game.declarations.hooks.is_empty() {
            return turn.run_effect();
        }
        let outcome = turn.run_effect_between_hooks();
        if turn.has_failed() { Outcome::Refused } else { outcome }
    }

    /// Runs something that nobody typed, such as a hook, as a transaction of its own. If it fails,
    /// the author is told why, and it gives `None`.
    pub(crate) fn run_event<T>(
        &mut self,
        actor: ThingId,
        run: impl FnOnce(&mut Turn<'_>) -> T,
    ) -> Option<T> {
        match self.try_event(actor, None, run) {
            Ok(result) => Some(result),
            Err(report) => {
                self.report_script_failure(actor, report);
                None
            }
        }
    }

    /// The same, with `subject` as its first object, but a failure is only returned.
    pub(super) fn try_event<T>(
        &mut self,
        actor: ThingId,
        subject: Option<ThingId>,
        run: impl FnOnce(&mut Turn<'_>) -> T,
    ) -> Result<T, String> {
        let commands = self.commands(actor);
        let event = commands.get_system(EVENT);
        let mut call = event.ok_or("a set has taken away the engine's own command")?.call(actor);
        call.direct = subject.map(Object::Thing);
        let before = self.checkpoint();
        let result = run(&mut Turn::new(self, &call, 1));
        self.progress.own_steps = None;
        if let Some(report) = self.progress.failure.take() {
            self.take_back_since(before);
            return Err(report);
        }
        self.tell_so_far();
        Ok(result)
    }

    /// Tells the author why a script failed, and the actor that it did.
    pub(super) fn report_script_failure(&mut self, actor: ThingId, report: String) {
        self.reply.notes.push(report);
        self.reply.script_failed = true;
        (self.progress.request, self.progress.takes_time) = (None, false);
        if actor == self.reader() {
            self.remark("script-failed", LineOutcome::Refused);
        }
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.progress.failure.is_some()
    }

    fn object_by_id(&self, object: Option<&Object<ThingId>>) -> Option<Object<String>> {
        Some(match object? {
            Object::Thing(thing) => Object::Thing(self.state.id(*thing).to_owned()),
            Object::Direction(direction) => Object::Direction(direction.clone()),
            Object::Number(number) => Object::Number(*number),
            Object::Text(text) => Object::Text(text.clone()),
        })
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            state: self.state.mark(),
            events: self.narration.events.len(),
            calls: self.reply.calls.len(),
        }
    }

    /// Undoes all changes since `start`, and unsays what was said between it and `end`.
    fn take_back(&mut self, start: Checkpoint, end: Checkpoint) {
        self.state.roll_back(start.state);
        remove_between(&mut self.narration.events, start.events, end.events);
        remove_between(&mut self.reply.calls, start.calls, end.calls);
    }

    pub(super) fn take_back_since(&mut self, start: Checkpoint) {
        self.take_back(start, self.checkpoint());
    }
}

/// "(first taking the key)", or the general form for a verb that has none of its own.
fn step_message(wording: &Wording, key: &str) -> Message {
    let id = format!("step-{}", key.replace(' ', "-"));
    let message = if wording.get(&id).is_some() { Message::new(id) } else { Message::new("step") };
    message.value("verb", key)
}

/// Removes as much of a range as is still there. What has been told meanwhile has left the list.
fn remove_between<T>(list: &mut Vec<T>, start: usize, end: usize) {
    let end = end.min(list.len());
    list.drain(start.min(end)..end);
}
