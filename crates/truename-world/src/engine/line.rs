//! Running one line: asking the actor's session for steps, and carrying each out.
//!
//! 1. The next step is a command that the parser has repaired, or the next move of a journey, or
//!    whatever the session gives under the commands that are now in force.
//! 2. A call is run. Any other step is a reply of the parser's, which is said.
//! 3. When a command's last call has run, what it said is told, and a turn passes.
//! 4. If it made a [`Request`], the line pauses for the layer above to deal with that.
//!
//! `take all. undo. north` runs a call for each thing and passes one turn, pauses while `Solo`
//! takes that back, and then goes north.

use std::time::Duration;

use rustc_hash::FxHashMap;
use truename::command::{Outcome, Problem, Searched, Session, Step, World};

use super::journeys::Interrupted;
use super::speech::is_speech;
use super::transaction::Checkpoint;
use super::{Call, Effect, Game, HostRequest, LineOutcome, Message, Reply, Request};
use crate::state::ThingId;

/// A line that has been begun. It pauses whenever a command makes a [`Request`].
pub(crate) struct Line {
    actor: ThingId,
    session: Box<Session<ThingId, Effect>>,
    /// By the host's clock.
    deadline: Option<Duration>,
    /// From before the needed steps that have been taken for a call that has yet to run.
    steps_began: Option<Checkpoint>,
    /// Whether the next step is the first of its command.
    is_new_command: bool,
    /// A call that the session has given, and that must run before it is asked for another.
    repaired: Option<Step<ThingId, Effect>>,
}

impl Game {
    /// Runs a line, up to its end or its first request.
    pub(super) fn run_line(
        &mut self,
        actor: ThingId,
        start: impl FnOnce(&mut Session<ThingId, Effect>),
    ) -> Reply {
        let mut line = self.begin_line(actor, start);
        if let Some(request) = self.run_until_request(&mut line) {
            self.leave_to_host(request);
        }
        self.end_line(line);
        self.finish_reply()
    }

    /// Quitting is granted. Any other request is for the host, unless only `Solo` could grant it.
    pub(crate) fn leave_to_host(&mut self, request: Request) {
        match request {
            Request::Quit => self.grant_quit(),
            Request::Host(request) => self.reply.request = Some(request),
            _ => self.remark("unavailable", LineOutcome::Refused),
        }
    }

    pub(crate) fn grant_quit(&mut self) {
        self.remark("quit", LineOutcome::Done);
        self.reply.quit = true;
    }

    /// `start` hands the actor's session what was typed or submitted.
    pub(crate) fn begin_line(
        &mut self,
        actor: ThingId,
        start: impl FnOnce(&mut Session<ThingId, Effect>),
    ) -> Line {
        self.address(actor);
        let mut session =
            self.sessions.remove(&actor).unwrap_or_else(|| Box::new(Session::new(actor)));
        session.set_repairs(self.repairs);
        start(&mut session);
        let deadline = self.deadline_in(self.policy.longest_line);
        Line { actor, session, deadline, steps_began: None, is_new_command: true, repaired: None }
    }

    /// `None` once the line is over. After a request, it may be called again for the rest.
    pub(crate) fn run_until_request(&mut self, line: &mut Line) -> Option<Request> {
        loop {
            let step = self.next_step(line)?;
            // A command whose needed steps have been taken is always finished.
            if line.steps_began.is_none() && self.is_past(line.deadline) {
                self.remark("line-too-slow", LineOutcome::Refused);
                return None;
            }
            self.run_step(line, &step);
            if let Some(report) = self.progress.failure.take() {
                self.report_script_failure(line.actor, report);
                return None;
            }
            line.is_new_command = line.repaired.is_some() || line.session.is_between_commands();
            if let Some(request) = self.progress.request.take() {
                self.end_command(line.actor);
                return Some(request);
            }
            if !line.is_new_command {
                continue;
            }
            self.end_command(line.actor);
            // The rest of the line was typed for the character who has been left.
            if self.change_player_if_asked() {
                self.look_around_for_the_first_time(self.player());
                return None;
            }
            let is_between_commands = line.repaired.is_none() && self.progress.journey.is_none();
            if is_between_commands && line.session.has_more_commands() && self.has_told_much() {
                return Some(Request::Host(HostRequest::Resume));
            }
        }
    }

    /// `None` if the line is over.
    fn next_step(&mut self, line: &mut Line) -> Option<Step<ThingId, Effect>> {
        if let Some(step) = line.repaired.take() {
            return Some(step);
        }
        match self.next_leg(line.actor) {
            Ok(Some(step)) => Some(step),
            Ok(None) => {
                let commands = self.commands(line.actor);
                line.session.step(&self.state, &commands)
            }
            Err(Interrupted) => None,
        }
    }

    fn run_step(&mut self, line: &mut Line, step: &Step<ThingId, Effect>) {
        if line.is_new_command {
            self.reply.outcome = LineOutcome::Refused;
            self.progress.takes_time = matches!(step, Step::Call(_));
        }
        if let Step::Call(call) = step {
            return self.run_call(line, call);
        }
        // The command for which those steps were taken is not going to run.
        if let Some(checkpoint) = line.steps_began.take() {
            self.take_back_since(checkpoint);
        }
        self.remark(self.parsers_reply(line.actor, step), outcome_of(step));
        self.note_what_is_asked(step);
    }

    /// Tells what a command did, and lets a turn pass if it took time.
    fn end_command(&mut self, actor: ThingId) {
        self.tell_so_far();
        (self.progress.is_speech, self.progress.is_under_menus) = (false, false);
        if std::mem::take(&mut self.progress.takes_time) {
            self.settle();
            self.pass_turn(actor);
        }
        self.settle();
    }

    /// Whether any one other player has been told more than the policy allows at once.
    fn has_told_much(&self) -> bool {
        let Some(most) = self.policy.most_told_at_once else { return false };
        let mut told: FxHashMap<ThingId, usize> = FxHashMap::default();
        for (listener, text) in &self.reply.heard {
            *told.entry(*listener).or_default() += text.len();
        }
        told.into_values().any(|bytes| bytes > most)
    }

    pub(crate) fn end_line(&mut self, line: Line) {
        // What the session remembers is by the old numbers.
        if !self.reply.renumbered {
            self.sessions.insert(line.actor, line.session);
        }
    }

    fn run_call(&mut self, line: &mut Line, call: &Call) {
        if let Some(command) = call.read_as() {
            self.remark(Message::verbatim(self.wording.read_as(command)), self.reply.outcome);
        }
        if call.command().is_system() {
            self.progress.parser = Some(Box::new(line.session.fork()));
        }
        self.progress.is_speech |= is_speech(call);
        let (outcome, is_step) = self.run_next(&mut line.session, call, 0, &mut line.steps_began);
        if call.staff().is_some() && outcome == Outcome::Done {
            self.reply.staff_actions.push(as_typed(call));
        }
        if let Some(thing) = self.progress.ordered_about.take()
            && self.state.perceives(line.actor, thing)
        {
            line.session.mention(&self.state, thing);
        }
        if outcome == Outcome::Done && !is_step {
            self.reply.outcome = LineOutcome::Done;
        }
        self.progress.parser = None;
        if std::mem::take(&mut self.progress.defers_to_parser) && !self.has_failed() {
            self.hand_back_to_parser(line, call);
        }
    }

    /// Has the session read a line that a stand-in has passed on, so that it can understand what is
    /// typed next. Any reply has been given already, but a repaired command has yet to run.
    fn hand_back_to_parser(&mut self, line: &mut Line, call: &Call) {
        self.progress.takes_time = false;
        let commands = call.commands().without_stand_ins();
        line.session.start(call.text());
        match line.session.step(&self.state, &commands) {
            Some(step @ Step::Call(_)) => line.repaired = Some(step),
            Some(step) => {
                self.reply.outcome = outcome_of(&step);
                self.note_what_is_asked(&step);
            }
            None => {}
        }
    }

    fn note_what_is_asked(&mut self, step: &Step<ThingId, Effect>) {
        self.reply.choices = choices_of(step);
        if let Step::Problem(problem) = step {
            self.reply.offer = problem.offer().map(str::to_owned);
        }
    }

    /// What is said for a step that is not a call.
    pub(super) fn parsers_reply(&self, actor: ThingId, step: &Step<ThingId, Effect>) -> Message {
        Message::verbatim(match step {
            Step::Call(_) => String::new(),
            Step::Question(question) => self.wording.question(&self.state, question),
            Step::Problem(Problem::NotFound { words, searched: Searched::Nearby })
                if !self.state.has_light(actor) =>
            {
                return Message::new("not-found-dark").value("words", words);
            }
            Step::Problem(problem) => self.wording.problem(&self.state, problem),
            Step::Explanation(explanation) => {
                let mut explanation = explanation.clone();
                // The names of sets, and of the rooms that lend them, are the author's secrets.
                if self.policy.hides_sets && !self.is_staff(actor) {
                    explanation.hide_sets();
                }
                self.wording.explanation(&self.state, actor, &explanation)
            }
        })
    }
}

/// A staff command as one line. A switch follows its key with no space: `@dig/teleport Cave`.
fn as_typed(call: &Call) -> String {
    let gap = if call.text().starts_with('/') { "" } else { " " };
    format!("{}{gap}{}", call.key(), call.text()).trim_end().to_owned()
}

fn choices_of(step: &Step<ThingId, Effect>) -> Vec<String> {
    match step {
        Step::Question(question) => {
            question.choices().iter().map(|one| one.label.clone()).collect()
        }
        _ => Vec::new(),
    }
}

fn outcome_of(step: &Step<ThingId, Effect>) -> LineOutcome {
    match step {
        Step::Call(_) | Step::Explanation(_) => LineOutcome::Done,
        Step::Question(_) => LineOutcome::Asked,
        Step::Problem(problem) => match problem.cause() {
            Problem::UnknownVerb { .. } => LineOutcome::UnknownVerb,
            Problem::Unavailable { .. }
            | Problem::StepUnavailable { .. }
            | Problem::OutOfScope
            | Problem::NothingToActOn
            | Problem::Unimportant { .. }
            | Problem::Offer { .. } => LineOutcome::Refused,
            _ => LineOutcome::NotUnderstood,
        },
    }
}
