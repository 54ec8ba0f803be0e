//! Running one line: asking the session for steps, and carrying each out as a transaction.

use std::time::{Duration, Instant};

use truename::command::{Object, Outcome, Problem, Searched, Session, Step, World};

use super::requests::Request;
use super::sets::EVENT;
use super::{Call, CallRecord, Effect, Game, LineOutcome, Message, Passage, Reply, Turn};
use crate::state::{Mark, ThingId};

/// On a server, no more of a line's calls are begun after this long, since others are waiting.
const LONGEST_SERVED_LINE: Duration = Duration::from_millis(250);

/// What is true only while one line runs.
#[derive(Debug, Default)]
pub(super) struct Line {
    /// Whose reply is being written, if not the first player's.
    pub reader: Option<ThingId>,
    /// Whether a turn will pass when the current command is over.
    pub takes_time: bool,
    pub shows_menu: bool,
    /// What a character who was given an order last acted on, which `it` should then mean.
    ordered_about: Option<ThingId>,
    /// From before the first step that the running effect took for itself to after the last.
    own_steps: Option<(Checkpoint, Checkpoint)>,
    /// What the last call asked to have done to the game as a whole.
    pub request: Option<Request>,
    /// Why the current call must be taken back.
    pub fault: Option<String>,
}

/// Where things stood before a call.
#[derive(Clone, Copy, Debug)]
pub(super) struct Checkpoint {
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
    ) {
        let mut session = self.sessions.remove(&actor).unwrap_or_else(|| Session::new(actor));
        start(&mut session);
        let mut steps_began = None;
        let mut is_new_command = true;
        let mut actor = actor;
        let began = self.state.is_served.then(Instant::now);
        loop {
            let commands = self.commands(actor);
            let Some(step) = session.step(&self.state, &commands) else { break };
            if steps_began.is_none()
                && began.is_some_and(|began| began.elapsed() > LONGEST_SERVED_LINE)
            {
                self.remark("line-too-slow", LineOutcome::Refused);
                break;
            }
            if is_new_command {
                (self.reply.outcome, self.line.takes_time) =
                    (LineOutcome::Refused, matches!(step, Step::Call(_)));
            }
            if let Step::Call(call) = &step {
                let outcome = self.transact(call, 0, &mut steps_began);
                session.report(outcome);
                if let Some(thing) = self
                    .line
                    .ordered_about
                    .take()
                    .filter(|&thing| self.state.perceives(actor, thing))
                {
                    session.mention(&self.state, thing);
                }
                if outcome == Outcome::Done && !call.is_implied() {
                    self.reply.outcome = LineOutcome::Done;
                }
            } else {
                if let Some(checkpoint) = steps_began.take() {
                    self.take_back(checkpoint, self.checkpoint());
                }
                self.speak_for_the_parser(actor, step);
            }
            if self.apologise(actor) {
                break;
            }
            if let Some(request) = self.line.request.take() {
                self.tell_so_far();
                let id = self.state.id(actor).to_owned();
                let goes_on = self.grant(actor, request);
                actor = self.state.find(&id).unwrap_or(self.player());
                if !goes_on {
                    break;
                }
            }
            is_new_command = session.is_between_commands();
            if is_new_command {
                self.tell_so_far();
                if std::mem::take(&mut self.line.takes_time) {
                    self.pass_turn(actor);
                }
            }
        }
        if !self.reply.renumbered {
            self.sessions.insert(actor, session);
        }
    }

    fn speak_for_the_parser(&mut self, actor: ThingId, step: Step<ThingId, Effect>) {
        let (text, outcome) = match step {
            Step::Call(_) => return,
            Step::Question(question) => {
                self.reply.choices =
                    question.choices().iter().map(|choice| choice.label.clone()).collect();
                (self.wording.question(&self.state, &question), LineOutcome::Asked)
            }
            Step::Problem(Problem::NotFound {
                words,
                searched: Searched::Nearby,
                suggestion: None,
            }) if !self.state.has_light(actor) => {
                return self.remark(
                    Message::new("not-found-dark").value("words", words),
                    LineOutcome::NotUnderstood,
                );
            }
            Step::Problem(problem) => {
                (self.wording.problem(&self.state, &problem), outcome_of(&problem))
            }
            Step::Explanation(mut explanation) => {
                // The names of sets, and of the rooms that lend them, are the author's secrets.
                if self.state.is_served && !self.staff.contains(self.state.id(actor)) {
                    explanation.sets.clear();
                    explanation.commands.iter_mut().for_each(|stages| stages.named.clear());
                }
                (self.wording.explanation(&self.state, actor, &explanation), LineOutcome::Done)
            }
        };
        self.remark(Message::verbatim(text), outcome);
    }

    /// Runs a call. If it is refused, the steps that were taken for its sake are taken back, so that
    /// `put the bowl in the jar that it holds` does not leave the player holding the bowl. If its
    /// script fails, so is everything that it did and said.
    pub(super) fn transact(
        &mut self,
        call: &Call,
        depth: usize,
        steps_began: &mut Option<Checkpoint>,
    ) -> Outcome {
        let before = self.checkpoint();
        if depth == 0 {
            let (direct, indirect) =
                (self.by_id(call.direct.as_ref()), self.by_id(call.indirect.as_ref()));
            self.reply.calls.push(CallRecord {
                command: call.key().to_owned(),
                direct,
                indirect,
                implied: call.is_implied(),
            });
        }
        let outer_steps = self.line.own_steps.take();
        let outcome = self.run(call, depth);
        let own_steps = std::mem::replace(&mut self.line.own_steps, outer_steps);
        match (outcome, steps_began.take()) {
            (_, began) if self.line.fault.is_some() => {
                // Within an order, the call that gave it is the one to be taken back.
                if depth == 0 {
                    self.take_back(began.unwrap_or(before), self.checkpoint());
                }
                return Outcome::Refused;
            }
            (Outcome::Refused, began) if began.is_some() || own_steps.is_some() => {
                let (start, end) = own_steps.unwrap_or((before, before));
                // A refusal that changed something itself may rest on its steps, so they stand.
                if self.state.mark() == end.state {
                    self.take_back(
                        began.unwrap_or(start),
                        Checkpoint { calls: before.calls, ..end },
                    );
                }
            }
            (Outcome::Done | Outcome::AlreadySo, began) if call.is_implied() => {
                *steps_began = began.or(Some(before))
            }
            _ => {}
        }
        outcome
    }

    /// Runs a step that an effect takes for itself, to be taken back if the effect is then refused.
    pub(super) fn take_step(&mut self, call: &Call, depth: usize) -> Outcome {
        let before = self.line.own_steps.map_or(self.checkpoint(), |(start, _)| start);
        let outcome = self.run(call, depth);
        if outcome != Outcome::Refused {
            self.line.own_steps = Some((before, self.checkpoint()));
        }
        outcome
    }

    /// Runs something that nobody typed, such as a timer, as a transaction of its own.
    pub(super) fn happen<T>(
        &mut self,
        actor: ThingId,
        direct: Option<Object<ThingId>>,
        run: impl FnOnce(&mut Turn<'_>) -> T,
    ) -> Option<T> {
        let commands = self.commands(actor);
        let mut call = commands.iter().find(|found| found.command().key() == EVENT)?.call(actor);
        call.direct = direct;
        let before = self.checkpoint();
        let result = run(&mut Turn::new(self, &call, 1));
        self.line.own_steps = None;
        if self.line.fault.is_some() {
            self.take_back(before, self.checkpoint());
        }
        self.apologise(actor);
        self.tell_so_far();
        Some(result)
    }

    /// Reports a script's failure, if there has been one.
    fn apologise(&mut self, actor: ThingId) -> bool {
        let Some(fault) = self.line.fault.take() else { return false };
        self.reply.notes.push(fault);
        self.reply.script_failed = true;
        (self.line.request, self.line.takes_time) = (None, false);
        if actor == self.reader() {
            self.remark("script-failed", LineOutcome::Refused);
        }
        true
    }

    fn by_id(&self, object: Option<&Object<ThingId>>) -> Option<Object<String>> {
        Some(match object? {
            Object::Thing(thing) => Object::Thing(self.state.id(*thing).to_owned()),
            Object::Direction(direction) => Object::Direction(direction.clone()),
            Object::Number(number) => Object::Number(*number),
            Object::Text(text) => Object::Text(text.clone()),
        })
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
        self.reply.calls.drain(start.calls.min(end.calls)..end.calls);
    }

    pub(super) fn reader(&self) -> ThingId {
        self.line.reader.unwrap_or(self.player())
    }

    /// Says something that is no part of any call, and sets how the line ends.
    pub(super) fn remark(&mut self, message: impl Into<Message>, outcome: LineOutcome) {
        self.tell_so_far();
        let reader = self.reader();
        let view = super::message::View {
            state: &self.state,
            actor: reader,
            observer: reader,
            unseen: &[],
        };
        self.reply.passages.push(Passage::plain(&message.into().render(&self.wording, &view)));
        self.reply.outcome = outcome;
    }

    pub(super) fn tell_so_far(&mut self) {
        let reader = self.reader();
        self.narration.flush(&self.state, &self.wording, reader, &mut self.reply);
    }

    /// Shows any menu that awaits a choice, and hands over all that has been said.
    pub(super) fn finish_reply(&mut self) -> Reply {
        if self.line.shows_menu && !self.reply.quit {
            let options =
                self.happen(self.reader(), None, |turn| turn.show_menu()).unwrap_or_default();
            if !options.is_empty() {
                (self.reply.outcome, self.reply.choices) = (LineOutcome::Asked, options);
            }
        }
        self.tell_so_far();
        self.line = Line::default();
        if self.solo.is_none() && !self.state.is_served {
            self.state.commit(self.state.mark());
        }
        std::mem::take(&mut self.reply)
    }
}

impl Turn<'_> {
    /// Has a character carry out a line as if they had typed it, with their own scope and commands.
    /// It stops at the first command whose key is not `permitted`. `None` if the line was not
    /// understood, or needed a question.
    pub fn command(
        &mut self,
        character: ThingId,
        line: &str,
        permitted: impl Fn(&str) -> bool,
    ) -> Option<Outcome> {
        let mut session = Session::new(character);
        session.start(line);
        let commands = self.game.commands(character);
        let plans = session.explain(&**self, &commands, line).commands;
        if plans
            .iter()
            .flat_map(|plan| &plan.calls)
            .any(|(key, _, implied)| !implied && !permitted(key))
        {
            return Some(Outcome::Refused);
        }
        let (mut best, mut steps_began) = (None, None);
        while !self.has_failed() {
            let commands = self.game.commands(character);
            match session.step(&**self, &commands) {
                Some(Step::Call(call)) if call.is_implied() || permitted(call.key()) => {
                    let outcome = self.game.transact(&call, self.depth + 1, &mut steps_began);
                    session.report(outcome);
                    self.game.line.ordered_about = call.direct_thing();
                    best =
                        best.max(Some(if call.is_implied() { Outcome::Refused } else { outcome }));
                }
                Some(Step::Call(_)) => return best.max(Some(Outcome::Refused)),
                _ => break,
            }
        }
        best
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
