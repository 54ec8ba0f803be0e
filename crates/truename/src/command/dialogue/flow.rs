//! Deciding what happens next: the state of one player's conversation, and its transitions.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::smallvec;

use super::Step;
use super::answer::{Awaiting, Open, Reply};
use super::chain::{chained, check_limits};
use super::running::Running;
use super::spelling::{Slip, diagnose};
use super::submit::submitted;
use crate::command::call::Typed;
use crate::command::grammar::GO;
use crate::command::interpret::{Edit, Input, Interpretation, Understood, interpret, system};
use crate::command::pronouns::Mention;
use crate::command::question::choices_among;
use crate::command::scene::Scene;
use crate::command::sentence::{Meaning, Plan};
use crate::command::sets::Builtin;
use crate::command::{Call, Object, Problem, Question, SystemCommand, World, limits};
use crate::names::{english, fold};

/// What outlasts a line.
#[derive(Clone, Debug)]
pub(super) struct Memory<Id> {
    pub question: Option<Box<Open<Id>>>,
    slip: Option<Box<Slip<Id>>>,
    /// For `again`.
    last: Option<Input<Id>>,
}

impl<Id> Default for Memory<Id> {
    fn default() -> Self {
        Self { question: None, slip: None, last: None }
    }
}

impl<Id: Clone> Memory<Id> {
    pub(super) fn after(line: String) -> Self {
        Self { last: Some(Input::new(line)), ..Self::default() }
    }

    pub(super) fn last_command(&self) -> Option<&str> {
        self.last.as_ref().map(|input| input.text.as_str())
    }
}

/// What the host has handed in, before it has been looked at.
pub(super) enum Handed<Id> {
    Line(String),
    Overlong,
    Command { key: String, direct: Option<Object<Id>>, indirect: Option<Object<Id>> },
}

pub(super) enum Next<Id, A> {
    Step(Step<Id, A>),
    /// The session must explain this line.
    Explain(String),
}

pub(super) struct Flow<Id, A> {
    pub memory: Memory<Id>,
    pub running: Option<Running<Id, A>>,
    /// Objects that the pronouns have yet to learn of.
    pub mention: Option<Mention<Id>>,
    handed: Option<Handed<Id>>,
    inputs: VecDeque<Input<Id>>,
    /// The question and slip that this line has set aside, which `oops` and `explain` take up again.
    set_aside: (Option<Box<Open<Id>>>, Option<Box<Slip<Id>>>),
    commands_run: usize,
}

impl<Id: Copy + Eq + std::hash::Hash, A> Flow<Id, A> {
    pub(super) fn new(memory: Memory<Id>) -> Self {
        Self {
            memory,
            running: None,
            mention: None,
            handed: None,
            inputs: VecDeque::new(),
            set_aside: (None, None),
            commands_run: 0,
        }
    }

    pub(super) fn hand_in(&mut self, handed: Handed<Id>) {
        self.inputs.clear();
        (self.handed, self.running, self.commands_run) = (Some(handed), None, 0);
    }

    pub(super) fn next<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
    ) -> Option<Next<Id, A>> {
        loop {
            let next = if let Some(handed) = self.handed.take() {
                self.open(scene, handed)
            } else if let Some(running) = &mut self.running {
                if let Some(call) = running.next(scene) {
                    return Some(Next::Step(call.map_or_else(Step::Problem, Step::Call)));
                }
                if running.failed() {
                    self.inputs.clear();
                }
                (self.running, self.set_aside) = (None, (None, None));
                Ok(None)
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

    fn open<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        handed: Handed<Id>,
    ) -> Transition<Id, A> {
        let line = match handed {
            Handed::Overlong => return Err(Problem::LineTooLong),
            Handed::Command { key, direct, indirect } => {
                (self.memory.question, self.memory.slip) = (None, None);
                let (plan, typed) = submitted(scene, key, direct, indirect)?;
                self.running = Some(self.begin(scene, plan, typed)?.unchecked());
                self.mention = None;
                return Ok(None);
            }
            Handed::Line(line) => line,
        };
        if line.is_empty() {
            return match (system(scene, SystemCommand::NoInput, ""), &self.memory.question) {
                (Some(understood), _) => self.accept(scene, Input::new(""), understood),
                (None, Some(open))
                    if open.question.given().all(|thing| open.nameable(scene).contains(&thing)) =>
                {
                    Ok(Some(Next::Step(Step::Question(open.question.clone()))))
                }
                (None, _) => Err(Problem::Empty),
            };
        }
        check_limits(scene, &line)?;
        self.set_aside = (self.memory.question.take(), self.memory.slip.take());
        match &self.set_aside {
            (_, Some(slip)) if slip.suggestion.is_some() && english::is_assent(&fold(&line)) => {
                return self.correct("");
            }
            (Some(open), _) => match scene.quietly(|| open.reply(scene, &line)) {
                Reply::NewCommand => {}
                Reply::Answer(input, rest) => {
                    self.inputs.clone_from(&open.later);
                    self.inputs.extend(chained(&rest));
                    self.inputs.push_front(input);
                    self.set_aside = (None, None);
                    return Ok(None);
                }
                Reply::Neither => {
                    self.memory.question = self.set_aside.0.take();
                    return Err(Problem::NotAChoice { words: line });
                }
            },
            _ => {}
        }
        self.inputs.push_back(Input::new(line));
        Ok(None)
    }

    fn read<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        input: Input<Id>,
    ) -> Transition<Id, A> {
        scene.note(|stages| stages.restart());
        let read = interpret(scene, &input);
        super::explain::describe(scene, &input, &read);
        match read {
            Ok(Interpretation::Command(understood)) => self.accept(scene, input, understood),
            Ok(Interpretation::Tie(choices)) => {
                self.ask(input, Question::Which { choices }, Awaiting::Command)
            }
            Err(mut failure) => {
                self.memory.last = Some(input.clone());
                self.memory.slip = diagnose(scene, input, &mut failure).map(Box::new);
                Err(failure.problem)
            }
        }
    }

    fn accept<W: World<Id = Id>>(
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
                let last = self.memory.last.take().ok_or(Problem::NothingToRepeat)?;
                self.inputs.push_front(last);
                return Ok(None);
            }
            Some(Builtin::Oops) => return self.correct(text),
            Some(Builtin::Explain) => {
                (self.memory.question, self.memory.slip) = std::mem::take(&mut self.set_aside);
                return Ok(Some(Next::Explain(text.to_owned())));
            }
            Some(Builtin::Exit) | None => {}
        }
        self.commands_run += 1;
        if self.commands_run > limits::COMMANDS {
            return Err(Problem::TooManyCommands);
        }
        let (modifiers, adverbs) =
            (std::mem::take(&mut plan.modifiers), std::mem::take(&mut plan.adverbs));
        let plural = plan.plural;
        let typed = Typed { verb, text: text.to_owned(), modifiers, adverbs, arguments, plural };
        if !input.text.is_empty() {
            self.memory.last = Some(input);
        }
        self.running = Some(self.begin(scene, plan, typed)?);
        Ok(None)
    }

    fn begin<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        mut plan: Plan<Id>,
        typed: Typed,
    ) -> Result<Running<Id, A>, Problem<Id>> {
        let command = scene.commands.merged.command(plan.entry);
        if command.is_exit() {
            let go = scene.commands.get(GO).filter(|go| !go.command().is_builtin());
            plan.entry =
                go.ok_or_else(|| Problem::Unavailable { words: command.key().to_owned() })?.entry;
            plan.direct = smallvec![Object::Direction(command.key().to_owned())];
        }
        self.mention = Some(Mention {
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
        };
        Ok(Running::new(pattern, plan.direct))
    }

    fn ask(
        &mut self,
        input: Input<Id>,
        question: Question<Id>,
        awaiting: Awaiting<Id>,
    ) -> Transition<Id, A> {
        let later = std::mem::take(&mut self.inputs);
        self.memory.last = Some(input.clone());
        self.memory.question =
            Some(Box::new(Open { question: question.clone(), awaiting, input, later }));
        Ok(Some(Next::Step(Step::Question(question))))
    }

    /// `oops`: puts `words`, or else the suggestion, in place of the last line's slip. After a
    /// mistyped answer it is just another answer.
    fn correct(&mut self, words: &str) -> Transition<Id, A> {
        match std::mem::take(&mut self.set_aside) {
            (_, Some(slip)) => {
                let Some(words) =
                    Some(words).filter(|words| !words.is_empty()).or(slip.suggestion.as_deref())
                else {
                    self.memory.slip = Some(slip);
                    return Err(Problem::NothingToCorrect);
                };
                self.inputs.push_front(slip.input.edited(&Edit::new(slip.span.clone(), words)));
            }
            (Some(open), None) => {
                (self.memory.question, self.handed) =
                    (Some(open), Some(Handed::Line(words.to_owned())))
            }
            (None, None) => return Err(Problem::NothingToCorrect),
        }
        Ok(None)
    }
}

/// What one move of the flow gives: something for the host, or nothing yet.
type Transition<Id, A> = Result<Option<Next<Id, A>>, Problem<Id>>;
