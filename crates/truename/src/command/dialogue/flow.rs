//! Deciding what happens next: the state of one player's conversation, and its transitions.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::smallvec;

use super::Step;
use super::answer::{Awaiting, OpenQuestion};
use super::chain::chained;
use super::corrections::{FailedCommand, LastCommand};
use super::misgivings::{self, Misgiving};
use super::running::RunningCommand;
use super::submit::{Submission, submitted};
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

/// What outlasts a line.
#[derive(Clone, Debug)]
pub(super) struct Conversation<Id> {
    pub question: Option<Box<OpenQuestion<Id>>>,
    pub failed: Option<Box<FailedCommand<Id>>>,
    pub last: Option<LastCommand<Id>>,
    /// What `again` repeats, if the host has submitted a command since the last was typed.
    submitted: Option<Box<Submission<Id>>>,
}

impl<Id> Default for Conversation<Id> {
    fn default() -> Self {
        Self { question: None, failed: None, last: None, submitted: None }
    }
}

impl<Id: Clone> Conversation<Id> {
    pub(super) fn after(line: String) -> Self {
        Self { last: Some(LastCommand::new(Input::new(line))), ..Self::default() }
    }

    pub(super) fn last_command(&self) -> Option<&str> {
        self.last.as_ref().map(|last| last.input.text.as_str())
    }

    fn set_last(&mut self, last: LastCommand<Id>) {
        (self.last, self.submitted) = (Some(last), None);
    }
}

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

pub(super) struct Flow<Id, A> {
    pub conversation: Conversation<Id>,
    pub running: Option<RunningCommand<Id, A>>,
    /// Objects that the pronouns have yet to learn of.
    pub mention: Option<ActedOn<Id>>,
    pub repairs: Repairs,
    pub host_input: Option<HostInput<Id>>,
    pub inputs: VecDeque<Input<Id>>,
    /// The question and slip that this line has set aside, which `oops` and `explain` take up again.
    pub set_aside: (Option<Box<OpenQuestion<Id>>>, Option<Box<FailedCommand<Id>>>),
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
            running: None,
            mention: None,
            repairs,
            was_unfit: false,
            host_input: None,
            inputs: VecDeque::new(),
            set_aside: (None, None),
            commands_run: 0,
            repair_work: LINE_WORK,
        }
    }

    pub(super) fn hand_in(&mut self, host_input: HostInput<Id>) {
        self.inputs.clear();
        self.repair_work = LINE_WORK;
        (self.host_input, self.running, self.commands_run) = (Some(host_input), None, 0);
    }

    pub(super) fn next<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
    ) -> Option<Next<Id, A>> {
        loop {
            let next = if let Some(host_input) = self.host_input.take() {
                match host_input {
                    HostInput::Line(line) => self.open(scene, line),
                    HostInput::Overlong => Err(Problem::LineTooLong),
                    HostInput::Command(submission) => self.submit(scene, submission),
                }
            } else if let Some(running) = &mut self.running {
                if let Some(call) = running.next(scene) {
                    return Some(Next::Step(call.map_or_else(Step::Problem, Step::Call)));
                }
                self.close(scene)
            } else {
                let input = self.inputs.pop_front()?;
                self.read(scene, input)
            };
            match next {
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
        let last = Some(Box::new(submission.clone()));
        self.conversation = Conversation { submitted: last, ..Conversation::default() };
        let (plan, typed) = submitted(scene, submission)?;
        self.running = Some(self.begin(scene, plan, typed, None)?.checking_scope());
        (self.mention, self.was_unfit) = (None, false);
        Ok(None)
    }

    fn read<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        input: Input<Id>,
    ) -> Transition<Id, A> {
        scene.record(|stages| stages.restart());
        let read = interpret(scene, &input);
        super::explain::describe(scene, &input, &read);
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
            Ok(Interpretation::Tie(choices)) => {
                return self.ask(input, Question::Which { choices }, Awaiting::Command);
            }
            Err(failure) => repair(scene, repairs, &input, failure, &mut self.repair_work),
        };
        match repaired {
            Repair::Act(input, interpretation) => match *interpretation {
                Interpretation::Command(understood) => self.finish(scene, input, understood),
                Interpretation::Tie(choices) => {
                    self.ask(input, Question::Which { choices }, Awaiting::Command)
                }
            },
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
        self.conversation.failed = Some(Box::new(FailedCommand { input, blame, offer }));
        problem
    }

    /// Offers a command with no complaint of our own about the last.
    pub(super) fn offer(&mut self, offer: Input<Id>) -> Problem<Id> {
        let command = offer.text.clone();
        self.conversation.failed =
            Some(Box::new(FailedCommand { input: offer.clone(), blame: None, offer: Some(offer) }));
        Problem::Offer { command, cause: None }
    }

    /// Closes the command that was running. If it came to nothing, so does the rest of the line.
    fn close<W: World<Id = Id>>(&mut self, scene: &Scene<'_, W, A>) -> Transition<Id, A> {
        let has_failed = self.running.take().is_some_and(|running| running.failed());
        self.set_aside = (None, None);
        if !has_failed {
            return Ok(None);
        }
        self.inputs.clear();
        let unfit = self.conversation.last.as_ref().filter(|_| self.was_unfit);
        match unfit.and_then(|last| after_refusal(scene, self.repairs, &last.input)) {
            Some(offer) => Err(self.offer(offer)),
            None => Ok(None),
        }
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
        let misgiving = if self.repairs.contains(Repairs::TALK) {
            misgivings::about(scene, &input, &understood)
        } else {
            None
        };
        match misgiving {
            Some(Misgiving::Withdrawn) => Err(Problem::Negation),
            Some(Misgiving::Offer(offer)) => Err(self.offer(offer)),
            None => self.accept(scene, input, understood),
        }
    }

    pub(super) fn accept<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        mut input: Input<Id>,
        understood: Understood<Id>,
    ) -> Transition<Id, A> {
        let Understood { verb, named, rest, reading, arguments, .. } = understood;
        let merged = &scene.commands.merged;
        let mut plan = match reading.meaning {
            Meaning::Plan(plan) => plan,
            Meaning::Which(tie) => {
                let choices = choices_among(scene.world, &tie.rivals);
                let things = choices.iter().filter_map(|choice| choice.thing);
                let likenesses = things.map(|thing| scene.world.name(thing).likeness()).collect();
                let awaiting = Awaiting::Thing {
                    at: tie.at,
                    likenesses,
                    rivals: tie.rivals,
                    single: tie.single,
                };
                return self.ask(input, Question::Which { choices }, awaiting);
            }
            Meaning::Missing(gap) => {
                // "What do you want to t?" would read badly.
                let spoken = named
                    .filter(|_| verb.len() <= 2)
                    .map_or(verb.as_str(), |entry| merged.command(entry).key());
                return self.ask(input, gap.question(spoken), Awaiting::Object(gap));
            }
        };
        if let Some(next) = chained(&input.text[reading.next..]) {
            self.inputs.push_front(next);
        }
        input.text.truncate(reading.end);
        let text = input.text.get(rest..).unwrap_or_default().trim();
        match merged.command(plan.entry).as_builtin() {
            Some(Builtin::Again) => {
                if let Some(submission) = self.conversation.submitted.take() {
                    return self.submit(scene, *submission);
                }
                let last = self.conversation.last.take().ok_or(Problem::NothingToRepeat)?;
                self.inputs.push_front(last.input);
                return Ok(None);
            }
            Some(Builtin::Oops) => return self.oops(scene, text),
            Some(Builtin::Explain) => {
                (self.conversation.question, self.conversation.failed) =
                    std::mem::take(&mut self.set_aside);
                return Ok(Some(Next::Explain(text.to_owned())));
            }
            Some(Builtin::Exit) | None => {}
        }
        self.commands_run += 1;
        if self.commands_run > limits::MOST_COMMANDS {
            return Err(Problem::TooManyCommands);
        }
        let (modifiers, adverbs) =
            (std::mem::take(&mut plan.modifiers), std::mem::take(&mut plan.adverbs));
        let plural = plan.plural;
        let typed =
            TypedCommand { verb, text: text.to_owned(), modifiers, adverbs, arguments, plural };
        let read_as = input.read_as.take();
        if !input.text.is_empty() {
            self.conversation
                .set_last(LastCommand { objects: plan.objects.clone(), ..LastCommand::new(input) });
        }
        self.was_unfit = reading.rank.is_unfit;
        self.running = Some(self.begin(scene, plan, typed, read_as)?);
        Ok(None)
    }

    fn begin<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        mut plan: Plan<Id>,
        typed: TypedCommand,
        read_as: Option<String>,
    ) -> Result<RunningCommand<Id, A>, Problem<Id>> {
        let command = scene.commands.merged.command(plan.entry);
        if command.is_exit() {
            let go = scene.commands.get(GO).filter(|go| !go.command().is_builtin());
            plan.entry =
                go.ok_or_else(|| Problem::Unavailable { words: command.key().to_owned() })?.entry;
            plan.direct = smallvec![Object::Direction(command.key().to_owned())];
        }
        self.mention = Some(ActedOn {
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

    fn ask(
        &mut self,
        input: Input<Id>,
        question: Question<Id>,
        awaiting: Awaiting<Id>,
    ) -> Transition<Id, A> {
        let later = std::mem::take(&mut self.inputs);
        self.conversation.set_last(LastCommand::new(input.clone()));
        self.conversation.question =
            Some(Box::new(OpenQuestion { question: question.clone(), awaiting, input, later }));
        Ok(Some(Next::Step(Step::Question(question))))
    }
}

/// What one move of the flow gives: something for the host, or nothing yet.
pub(super) type Transition<Id, A> = Result<Option<Next<Id, A>>, Problem<Id>>;
