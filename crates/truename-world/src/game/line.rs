//! Running one line: asking the session for steps, and carrying each out.

use truename::command::{Outcome, Problem, Searched, Session, Step};

use super::{Call, CallRecord, Effect, Game, LineOutcome, Passage, Reply};
use crate::state::{Mark, ThingId};

/// Where things stood before a call's first needed step.
#[derive(Clone, Copy)]
struct Checkpoint {
    state: Mark,
    events: usize,
    calls: usize,
}

impl Game {
    /// Lets `start` hand the actor's session something, and runs that to its end.
    pub(super) fn converse(
        &mut self,
        actor: ThingId,
        start: impl FnOnce(&mut Session<ThingId, Effect>),
    ) -> Reply {
        let mut session = self.sessions.remove(&actor).unwrap_or_else(|| Session::new(actor));
        start(&mut session);
        let mut steps_began = None;
        let mut command = 0;
        while !self.reply.quit {
            let commands = self.commands(actor);
            let Some(step) = session.step(&self.state, &commands) else { break };
            if session.commands_begun() != command {
                command = session.commands_begun();
                self.tell_so_far(actor);
                self.reply.outcome = LineOutcome::Refused;
            }
            match step {
                Step::Call(call) => {
                    let outcome = self.transact(&call, &mut steps_began);
                    session.report(outcome);
                }
                Step::Question(question) => {
                    self.reply.choices =
                        question.choices().iter().map(|choice| choice.label.clone()).collect();
                    self.say(
                        actor,
                        self.wording.question(&self.state, &question),
                        LineOutcome::Asked,
                    );
                }
                Step::Problem(problem) => {
                    if let Some(checkpoint) = steps_began.take() {
                        self.take_back(checkpoint, self.checkpoint());
                    }
                    self.say(actor, self.complaint(actor, &problem), outcome_of(&problem));
                }
                Step::Explanation(explanation) => {
                    self.say(
                        actor,
                        self.wording.explanation(&self.state, actor, &explanation),
                        LineOutcome::Done,
                    );
                }
            }
        }
        self.tell_so_far(actor);
        self.sessions.insert(actor, session);
        self.state.commit();
        std::mem::take(&mut self.reply)
    }

    /// Runs a call. If it is refused, the steps that were taken for its sake are taken back, so that
    /// `put the anvil in the thimble` does not leave the player holding the anvil.
    fn transact(&mut self, call: &Call, steps_began: &mut Option<Checkpoint>) -> Outcome {
        let before = self.checkpoint();
        let (direct, indirect) = (call.direct.clone(), call.indirect.clone());
        self.reply.calls.push(CallRecord {
            command: call.key().to_owned(),
            direct,
            indirect,
            implied: call.is_implied(),
        });
        let outcome = self.run(call, 0);
        match (outcome, steps_began.take()) {
            (Outcome::Refused, Some(checkpoint)) => self.take_back(checkpoint, before),
            (Outcome::Refused, None) => {}
            (_, began) if call.is_implied() => *steps_began = began.or(Some(before)),
            (Outcome::Done, _) => self.reply.outcome = LineOutcome::Done,
            (Outcome::AlreadySo, _) => {}
        }
        outcome
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            state: self.state.mark(),
            events: self.narration.events.len(),
            calls: self.reply.calls.len(),
        }
    }

    /// Undoes all changes since `start`, and unsays what was said between it and `end`.
    fn take_back(&mut self, start: Checkpoint, end: Checkpoint) {
        self.state.roll_back(start.state);
        self.narration.events.drain(start.events..end.events);
        self.reply.calls.drain(start.calls..end.calls);
    }

    fn complaint(&self, actor: ThingId, problem: &Problem<ThingId>) -> String {
        match problem {
            Problem::NotFound { words, searched: Searched::Nearby, suggestion: None }
                if !self.state.has_light(actor) =>
            {
                self.wording.fill("not-found-dark", |name| (name == "words").then(|| words.clone()))
            }
            _ => self.wording.problem(&self.state, problem),
        }
    }

    fn say(&mut self, actor: ThingId, text: String, outcome: LineOutcome) {
        self.tell_so_far(actor);
        self.reply.passages.push(Passage::plain(&text));
        self.reply.outcome = outcome;
    }

    fn tell_so_far(&mut self, actor: ThingId) {
        self.narration.flush(&self.state, &self.wording, actor, &mut self.reply);
    }
}

fn outcome_of(problem: &Problem<ThingId>) -> LineOutcome {
    match problem {
        Problem::UnknownVerb { .. } => LineOutcome::UnknownVerb,
        Problem::Unavailable { .. }
        | Problem::StepUnavailable { .. }
        | Problem::OutOfScope
        | Problem::NothingToActOn => LineOutcome::Refused,
        _ => LineOutcome::NotUnderstood,
    }
}
