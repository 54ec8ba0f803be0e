//! Running one line: asking the actor's session for steps, and carrying each out.

use std::time::Duration;

use rustc_hash::FxHashMap;
use truename::command::{Outcome, Problem, Searched, Session, Step, World};

use super::journeys::Interrupted;
use super::speech::is_speech;
use super::transaction::{Checkpoint, Progress};
use super::view::View;
use super::{Call, Cause, Effect, Game, HostRequest, LineOutcome, Message, Reply, Request};
use crate::state::ThingId;

/// A line that has been begun. It pauses whenever a command makes a [`Request`].
pub(crate) struct Line {
    actor: ThingId,
    session: Box<Session<ThingId, Effect>>,
    /// By the host's clock.
    deadline: Option<Duration>,
    /// From before the needed steps that have been taken for a call that has yet to run.
    steps_began: Option<Checkpoint>,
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
        let deadline = self.policy.longest_line.map(|longest| (self.clock)() + longest);
        Line { actor, session, deadline, steps_began: None, is_new_command: true, repaired: None }
    }

    /// `None` once the line is over. After a request, it may be called again for the rest.
    pub(crate) fn run_until_request(&mut self, line: &mut Line) -> Option<Request> {
        loop {
            let step = match (line.repaired.take(), self.next_leg(line.actor)) {
                (Some(step), _) | (_, Ok(Some(step))) => step,
                (None, Err(Interrupted)) => return None,
                (None, Ok(None)) => {
                    let commands = self.commands(line.actor);
                    line.session.step(&self.state, &commands)?
                }
            };
            let is_late = line.deadline.is_some_and(|deadline| (self.clock)() > deadline);
            if is_late && line.steps_began.is_none() {
                self.remark("line-too-slow", LineOutcome::Refused);
                return None;
            }
            if line.is_new_command {
                self.reply.outcome = LineOutcome::Refused;
                self.progress.takes_time = matches!(step, Step::Call(_));
            }
            match &step {
                Step::Call(call) => self.run_call(line, call),
                other => {
                    if let Some(checkpoint) = line.steps_began.take() {
                        self.take_back_since(checkpoint);
                    }
                    let message = self.parsers_reply(line.actor, other);
                    self.remark(message, outcome_of(other));
                    self.note_what_is_asked(other);
                }
            }
            if let Some(report) = self.progress.fault.take() {
                self.apologise(line.actor, report);
                return None;
            }
            let request = self.progress.request.take();
            line.is_new_command = line.repaired.is_some() || line.session.is_between_commands();
            if line.is_new_command || request.is_some() {
                self.tell_so_far();
                (self.progress.is_speech, self.progress.is_under_menus) = (false, false);
                if std::mem::take(&mut self.progress.takes_time) {
                    self.settle();
                    self.pass_turn(line.actor);
                }
                self.settle();
            }
            if request.is_some() {
                return request;
            }
            if line.is_new_command && self.recast() {
                self.look_around_for_the_first_time(self.player());
                return None;
            }
            let is_between =
                line.is_new_command && line.repaired.is_none() && self.progress.journey.is_none();
            if is_between && line.session.has_more_commands() && self.has_told_much() {
                return Some(Request::Host(HostRequest::Resume));
            }
        }
    }

    fn has_told_much(&self) -> bool {
        let Some(most) = self.policy.most_told_at_once else { return false };
        let mut told: FxHashMap<ThingId, usize> = FxHashMap::default();
        self.reply.heard.iter().any(|(listener, text)| {
            let bytes = told.entry(*listener).or_default();
            *bytes += text.len();
            *bytes > most
        })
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
            let gap = if call.text().starts_with('/') { "" } else { " " };
            let action = format!("{}{gap}{}", call.key(), call.text());
            self.reply.staff_actions.push(action.trim_end().to_owned());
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

    /// Says whose reply is being written, if it is not the first player's.
    pub(crate) fn address(&mut self, reader: ThingId) {
        self.progress.reader = Some(reader);
    }

    pub(super) fn reader(&self) -> ThingId {
        self.progress.reader.unwrap_or(self.player())
    }

    /// Says something that is no part of any call, and sets how the line ends.
    pub(crate) fn remark(&mut self, message: impl Into<Message>, outcome: LineOutcome) {
        self.tell_so_far();
        let reader = self.reader();
        let message = message.into();
        if self.marked_up(&message).is_some() {
            self.run_event(reader, |turn| turn.tell(message));
        } else {
            let view = View { state: &self.state, actor: reader, observer: reader, unseen: &[] };
            self.reply.passages.push(message.render(&self.wording, &view));
        }
        self.reply.outcome = outcome;
    }

    pub(crate) fn remark_each(&mut self, texts: Vec<String>, outcome: LineOutcome) {
        texts.into_iter().for_each(|text| self.remark(Message::verbatim(text), outcome));
    }

    pub(super) fn tell_so_far(&mut self) {
        let reader = self.reader();
        let player = self.progress.firing.as_ref().map_or(reader, |firing| firing.timer.actor);
        let cause = Cause { player, is_speech: self.progress.is_speech, styles: Vec::new() };
        self.narration.flush(&self.state, &self.wording, reader, &cause, &mut self.reply);
    }

    /// Has the reply end with the reader's menu, if one is open.
    pub(crate) fn show_any_menu(&mut self) {
        self.progress.shows_menu = true;
    }

    /// Starts the timers of what has been made, and frees what has been destroyed. It must come after
    /// the telling, which needs the names of the dead.
    pub(crate) fn settle(&mut self) {
        let fresh = self.state.take_fresh();
        self.start_timers_on(&fresh);
        self.state.forget_destroyed();
    }

    /// Shows any menu that awaits a choice, and hands over all that has been said.
    pub(crate) fn finish_reply(&mut self) -> Reply {
        if self.recast() {
            self.look_around_for_the_first_time(self.player());
        }
        if self.progress.shows_menu && !self.reply.quit {
            let options =
                self.run_event(self.reader(), |turn| turn.show_menu()).unwrap_or_default();
            if !options.is_empty() {
                (self.reply.outcome, self.reply.choices) = (LineOutcome::Asked, options);
            }
        }
        self.tell_so_far();
        self.settle();
        self.progress = Progress::default();
        if !self.policy.keeps_journal {
            self.state.commit_all();
        }
        std::mem::take(&mut self.reply)
    }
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
