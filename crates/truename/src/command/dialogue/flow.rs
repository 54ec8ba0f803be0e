//! Deciding what happens next: the state of one player's line, and its transitions.
//!
//! Each turn of the loop in [`Flow::next`] does the first of these that it can, until one of them
//! has something for the host:
//!
//! 1. Opens what the host has just handed in.
//! 2. Yields the running command's next call, or closes that command.
//! 3. Reads the next command of the line.
//!
//! A problem in steps 1 and 3 drops the rest of the line. A question puts it by with the command.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::smallvec;

use super::answer::{Awaiting, OpenQuestion};
use super::chain::chained;
use super::conversation::{Conversation, FailedCommand, LastCommand, Pending};
use super::misgivings::{self, Misgiving};
use super::running::RunningCommand;
use super::submit::{Submission, submitted};
use super::{Step, explain};
use crate::command::bind::Tie;
use crate::command::call::TypedCommand;
use crate::command::grammar::GO;
use crate::command::interpret::{Input, Interpretation, Understood, interpret};
use crate::command::problem::Failure;
use crate::command::pronouns::ActedOn;
use crate::command::question::choices_among;
use crate::command::repair::{
    LINE_WORK, Repair, after_refusal, infer, is_only_talk, reconsider, repair,
};
use crate::command::scene::Scene;
use crate::command::sentence::{Meaning, Plan};
use crate::command::sets::Builtin;
use crate::command::{Call, Object, Problem, Question, Repairs, World, limits};

/// What the host has handed in, before it has been looked at.
pub(super) enum HostInput<Id> {
    Line(String),
    Overlong,
    Command(Submission<Id>),
}

pub(super) enum Next<Id, A> {
    Step(Step<Id, A>),
    /// The session must explain this line.
    Explain(String),
}

/// What one move of the flow gives: something for the host, or nothing yet.
pub(super) type Transition<Id, A> = Result<Option<Next<Id, A>>, Problem<Id>>;

pub(super) struct Flow<Id, A> {
    pub conversation: Conversation<Id>,
    pub repairs: Repairs,
    pub host_input: Option<HostInput<Id>>,
    pub running: Option<RunningCommand<Id, A>>,
    /// What is left of the line. Each starts with a command, and may have more chained to it.
    pub inputs: VecDeque<Input<Id>>,
    /// Objects that the pronouns have yet to learn of.
    pub acted_on: Option<ActedOn<Id>>,
    /// What was pending when this line began, which `oops` and `explain` take up again.
    pub set_aside: Pending<Id>,
    commands_run: usize,
    /// How much more work the line's repairs may do.
    repair_work: u32,
    /// Whether the running command's verb cannot apply to its objects.
    was_unfit: bool,
}

impl<Id: Copy + Eq + std::hash::Hash, A> Flow<Id, A> {
    pub(super) fn new(conversation: Conversation<Id>, repairs: Repairs) -> Self {
        Self {
            conversation,
            repairs,
            host_input: None,
            running: None,
            inputs: VecDeque::new(),
            acted_on: None,
            set_aside: Pending::none(),
            commands_run: 0,
            repair_work: LINE_WORK,
            was_unfit: false,
        }
    }

    /// Drops whatever was left of the last line.
    pub(super) fn hand_in(&mut self, host_input: HostInput<Id>) {
        self.host_input = Some(host_input);
        self.running = None;
        self.inputs.clear();
        self.commands_run = 0;
        self.repair_work = LINE_WORK;
    }

    /// `None` when the line is over.
    pub(super) fn next<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
    ) -> Option<Next<Id, A>> {
        loop {
            let transition = if let Some(host_input) = self.host_input.take() {
                match host_input {
                    HostInput::Line(line) => self.open(scene, line),
                    HostInput::Overlong => Err(Problem::LineTooLong),
                    HostInput::Command(submission) => self.submit(scene, submission),
                }
            } else if let Some(running) = &mut self.running {
                match running.next(scene) {
                    Some(Ok(call)) => return Some(Next::Step(Step::Call(call))),
                    // One thing of several has gone, which need not stop the others.
                    Some(Err(problem)) => return Some(Next::Step(Step::Problem(problem))),
                    None => self.close(scene),
                }
            } else {
                let input = self.inputs.pop_front()?;
                self.read(scene, input)
            };
            match transition {
                Ok(None) => {}
                Ok(next) => return next,
                Err(problem) => {
                    self.inputs.clear();
                    return Some(Next::Step(Step::Problem(problem)));
                }
            }
        }
    }

    fn submit<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        submission: Submission<Id>,
    ) -> Transition<Id, A> {
        self.conversation = Conversation::new();
        self.conversation.submitted = Some(Box::new(submission.clone()));
        let (plan, typed) = submitted(scene, submission)?;
        self.running = Some(self.begin(scene, plan, typed, None)?.checking_scope());
        // Its objects have yet to be checked, so they may not even exist.
        self.acted_on = None;
        self.was_unfit = false;
        Ok(None)
    }

    /// Reads the first command of `input`, and repairs it if need be.
    fn read<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        input: Input<Id>,
    ) -> Transition<Id, A> {
        // Each `oops` or answer adds its words to an earlier line, which could otherwise grow for
        // ever.
        if input.text.len() > limits::MOST_LINE_BYTES {
            return Err(Problem::LineTooLong);
        }
        scene.trace.record(|stages| stages.restart());
        let read = interpret(scene, &input);
        explain::describe(scene, &input, &read);
        let is_forbidden = scene.commands.merged.forbidden_name(&input.text).is_some();
        let repairs =
            if input.is_settled || is_forbidden { Repairs::empty() } else { self.repairs };
        let repaired = match read {
            Ok(Interpretation::Command(understood)) => {
                match reconsider(scene, repairs, &input, &understood) {
                    Some(repaired) => repaired,
                    None => return self.finish(scene, input, understood),
                }
            }
            Ok(tie) => return self.follow(scene, input, tie),
            Err(failure) => repair(scene, repairs, &input, failure, &mut self.repair_work),
        };
        match repaired {
            Repair::Act(input, interpretation) => self.follow(scene, input, *interpretation),
            Repair::Offer(offer, Some(failure)) => Err(self.refuse(input, failure, Some(offer))),
            Repair::Offer(offer, None) => Err(self.offer(offer)),
            // `Take the lamp. Thanks!`
            Repair::Refuse(..)
                if self.commands_run > 0
                    && repairs.contains(Repairs::TALK)
                    && is_only_talk(&input.text) =>
            {
                Ok(None)
            }
            Repair::Refuse(input, failure) => Err(self.refuse(input, failure, None)),
        }
    }

    fn follow<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        input: Input<Id>,
        interpretation: Interpretation<Id>,
    ) -> Transition<Id, A> {
        match interpretation {
            Interpretation::Command(understood) => self.finish(scene, input, understood),
            Interpretation::Tie(choices) => {
                self.ask(input, Question::Which { choices }, Awaiting::Command)
            }
        }
    }

    /// Remembers a command that failed, for the next line to mend, and gives the problem to report.
    fn refuse(
        &mut self,
        input: Input<Id>,
        failure: Failure<Id>,
        offer: Option<Input<Id>>,
    ) -> Problem<Id> {
        self.conversation.set_last(LastCommand::new(input.clone()));
        let Failure { mut problem, blame } = failure;
        if let Some(offer) = &offer {
            problem =
                Problem::Offer { command: offer.text.clone(), cause: Some(Box::new(problem)) };
        }
        self.conversation.pending.failed = Some(Box::new(FailedCommand { input, blame, offer }));
        problem
    }

    /// Offers a command with no complaint of our own about the last.
    pub(super) fn offer(&mut self, offer: Input<Id>) -> Problem<Id> {
        let command = offer.text.clone();
        let failed = FailedCommand { input: offer.clone(), blame: None, offer: Some(offer) };
        self.conversation.pending.failed = Some(Box::new(failed));
        Problem::Offer { command, cause: None }
    }

    /// Closes the command that was running. If it came to nothing, so does the rest of the line.
    fn close<W: World<Id = Id>>(&mut self, scene: &Scene<'_, W, A>) -> Transition<Id, A> {
        let has_failed = self.running.take().is_some_and(|running| running.has_failed());
        self.set_aside = Pending::none();
        if !has_failed {
            return Ok(None);
        }
        self.inputs.clear();
        if self.was_unfit
            && let Some(last) = &self.conversation.last
            && let Some(offer) = after_refusal(scene, self.repairs, &last.input)
        {
            return Err(self.offer(offer));
        }
        Ok(None)
    }

    /// Infers what objects it can, and accepts the command unless its line has misgivings.
    fn finish<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        mut input: Input<Id>,
        mut understood: Understood<Id>,
    ) -> Transition<Id, A> {
        // Once for each object.
        for _ in 0..2 {
            match infer(scene, self.repairs, &input, &understood) {
                Some(inferred) => (input, understood) = inferred,
                None => break,
            }
        }
        if self.repairs.contains(Repairs::TALK) {
            match misgivings::about(scene, &input, &understood) {
                Some(Misgiving::Withdrawn) => return Err(Problem::Negation),
                Some(Misgiving::Offer(offer)) => return Err(self.offer(offer)),
                None => {}
            }
        }
        self.accept(scene, input, understood)
    }

    /// Asks what is left to ask about a command, or else sets it running.
    pub(super) fn accept<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        mut input: Input<Id>,
        understood: Understood<Id>,
    ) -> Transition<Id, A> {
        let Understood { verb, named, rest, reading, arguments, .. } = understood;
        let mut plan = match reading.meaning {
            Meaning::Plan(plan) => plan,
            Meaning::Which(tie) => return self.ask_which(scene, input, tie),
            Meaning::Missing(gap) => {
                let question = match named {
                    // "What do you want to t?" would read badly.
                    Some(entry) if verb.len() <= 2 => gap.question(scene.command(entry).key()),
                    _ => gap.question(&verb),
                };
                return self.ask(input, question, Awaiting::Object(gap));
            }
        };
        if let Some(next) = chained(&input.text[reading.next..]) {
            self.inputs.push_front(next);
        }
        input.text.truncate(reading.end);
        let text = input.text.get(rest..).unwrap_or_default().trim();
        match scene.command(plan.entry).as_builtin() {
            Some(Builtin::Again) => return self.again(scene),
            Some(Builtin::Oops) => return self.oops(scene, text),
            Some(Builtin::Explain) => {
                self.conversation.pending = self.set_aside.take();
                return Ok(Some(Next::Explain(text.to_owned())));
            }
            Some(Builtin::Exit) | None => {}
        }
        // The line was counted before it began, but only parsing settles which of its `and`s part
        // commands.
        self.commands_run += 1;
        if self.commands_run > limits::MOST_COMMANDS {
            return Err(Problem::TooManyCommands);
        }
        let typed = TypedCommand {
            verb,
            text: text.to_owned(),
            modifiers: std::mem::take(&mut plan.modifiers),
            adverbs: std::mem::take(&mut plan.adverbs),
            arguments,
            plural: plan.plural,
        };
        let read_as = input.read_as.take();
        if !input.text.is_empty() {
            self.conversation
                .set_last(LastCommand { objects: plan.objects.clone(), ..LastCommand::new(input) });
        }
        self.was_unfit = reading.rank.is_unfit;
        self.running = Some(self.begin(scene, plan, typed, read_as)?);
        Ok(None)
    }

    /// The last command is taken, and not copied, so that `again` can never repeat itself.
    fn again<W: World<Id = Id>>(&mut self, scene: &Scene<'_, W, A>) -> Transition<Id, A> {
        if let Some(submission) = self.conversation.submitted.take() {
            return self.submit(scene, *submission);
        }
        let last = self.conversation.last.take().ok_or(Problem::NothingToRepeat)?;
        self.inputs.push_front(last.input);
        Ok(None)
    }

    fn begin<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        mut plan: Plan<Id>,
        typed: TypedCommand,
        read_as: Option<String>,
    ) -> Result<RunningCommand<Id, A>, Problem<Id>> {
        let command = scene.command(plan.entry);
        // Every exit calls `go`, so that a state can change all walking by covering that one
        // command.
        if command.is_exit() {
            let direction = command.key().to_owned();
            match scene.commands.get(GO) {
                Some(go) if !go.command().is_builtin() => plan.entry = go.entry,
                _ => return Err(Problem::Unavailable { words: direction }),
            }
            plan.direct = smallvec![Object::Direction(direction)];
        }
        self.acted_on = Some(ActedOn {
            direct: plan.direct.iter().filter_map(Object::thing).collect(),
            indirect: plan.indirect.as_ref().and_then(Object::thing),
            plural: plan.plural,
        });
        let pattern = Call {
            actor: scene.actor,
            direct: None,
            indirect: plan.indirect,
            commands: scene.commands.clone(),
            entry: plan.entry,
            typed: Arc::new(typed),
            implied: false,
            beyond_scope: false,
            read_as,
        };
        Ok(RunningCommand::new(pattern, plan.direct))
    }

    fn ask_which<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        input: Input<Id>,
        tie: Tie<Id>,
    ) -> Transition<Id, A> {
        let choices = choices_among(scene.world, &tie.rivals);
        let things = choices.iter().filter_map(|choice| choice.thing);
        let likenesses = things.map(|thing| scene.world.name(thing).likeness()).collect();
        self.ask(input, Question::Which { choices }, Awaiting::Thing { tie, likenesses })
    }

    fn ask(
        &mut self,
        input: Input<Id>,
        question: Question<Id>,
        awaiting: Awaiting<Id>,
    ) -> Transition<Id, A> {
        let later = std::mem::take(&mut self.inputs);
        // An answer may have commands chained to it, and only draw the same question again.
        if later.iter().map(|input| input.text.len()).sum::<usize>() > limits::MOST_LINE_BYTES {
            return Err(Problem::LineTooLong);
        }
        self.conversation.set_last(LastCommand::new(input.clone()));
        let open = OpenQuestion { question: question.clone(), awaiting, input, later };
        self.conversation.pending.question = Some(Box::new(open));
        Ok(Some(Next::Step(Step::Question(question))))
    }
}
