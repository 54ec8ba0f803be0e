//! The session: one actor's conversation with the game.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use super::conversation::{Conversation, LastCommand};
use super::flow::{Flow, HostInput, Next};
use super::running::RunningCommand;
use super::submit::Submission;
use super::{Completion, Explanation, complete};
use crate::command::interpret::Input;
use crate::command::pronouns::{ActedOn, Pronouns};
use crate::command::scene::Scene;
use crate::command::{
    Call, Commands, Identified, Identifier, Object, Outcome, Problem, Question, Repairs, Stages,
    World, clean, limits,
};
use crate::names::Pronoun;

/// What the host should do next.
#[must_use]
pub enum Step<Id, A = ()> {
    /// Run this, and [report](Session::report) how it went.
    Call(Call<Id, A>),
    /// Put this to the player. Their next line may answer it.
    Question(Question<Id>),
    /// Tell the player why nothing, or nothing more, was done.
    Problem(Problem<Id>),
    /// Show the player this. They typed `explain`.
    Explanation(Explanation<Id>),
}

/// One actor's pronouns, open question and last command.
///
/// Give it a line with [`start`](Self::start), then call [`step`](Self::step) until it gives
/// `None`. It changes nothing itself and borrows nothing between steps, so a running command may
/// have a session of its own.
pub struct Session<Id, A = ()> {
    actor: Id,
    identifier: Option<Arc<Identifier<Id, A>>>,
    pronouns: Pronouns<Id>,
    flow: Flow<Id, A>,
}

impl<Id: Copy + Eq + Hash, A> Session<Id, A> {
    /// A session that remembers nothing yet.
    pub fn new(actor: Id) -> Self {
        Self {
            actor,
            identifier: None,
            pronouns: Pronouns::default(),
            flow: Flow::new(Conversation::new(), Repairs::default()),
        }
    }

    /// Uses another way to find the command that a line begins with.
    pub fn with_identifier(
        self,
        identifier: impl for<'c> Fn(&str, &'c Commands<Id, A>) -> Option<Identified<'c, Id, A>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self { identifier: Some(Arc::new(identifier)), ..self }
    }

    /// Sets which repairs it may make to a line that is not understood as it was typed.
    pub fn set_repairs(&mut self, repairs: Repairs) {
        self.flow.repairs = repairs;
    }

    /// The command that `yes` would run, if the last line drew an [offer](Problem::Offer).
    pub fn offer(&self) -> Option<&str> {
        Some(&self.flow.conversation.pending.offer()?.text)
    }

    /// Whose session it is.
    pub fn actor(&self) -> Id {
        self.actor
    }

    /// The question that awaits an answer.
    pub fn question(&self) -> Option<&Question<Id>> {
        Some(&self.flow.conversation.pending.question.as_ref()?.question)
    }

    /// The text that `again` would repeat: the last command or, if that did not parse, its line
    /// from there on.
    pub fn last_command(&self) -> Option<&str> {
        Some(&self.flow.conversation.last.as_ref()?.input.text)
    }

    /// Every thing that some pronoun stands for, perhaps more than once.
    #[doc(hidden)]
    pub fn referents(&self) -> impl Iterator<Item = Id> {
        let pronouns = [Pronoun::It, Pronoun::He, Pronoun::She, Pronoun::They];
        pronouns.into_iter().flat_map(|pronoun| self.pronouns.referents(pronoun))
    }

    /// Every thing that a later line may refer back to, perhaps more than once: the
    /// [`referents`](Self::referents), and the places that things would be put back in. A host that
    /// gives out ids as it needs them must keep these.
    #[doc(hidden)]
    pub fn remembered(&self) -> impl Iterator<Item = Id> {
        self.pronouns.things()
    }

    /// A session that remembers what this one does, with no line in hand. Try a line on it to leave
    /// this one as it is.
    #[doc(hidden)]
    pub fn fork(&self) -> Self {
        Self {
            actor: self.actor,
            identifier: self.identifier.clone(),
            pronouns: self.pronouns.clone(),
            flow: Flow::new(self.flow.conversation.clone(), self.flow.repairs),
        }
    }

    /// Notes a command that the host ran by other means. It abandons any question, and `again` will
    /// repeat it.
    #[doc(hidden)]
    pub fn remember(&mut self, line: &str) {
        self.flow.conversation = Conversation::new();
        self.flow.conversation.set_last(LastCommand::new(Input::new(clean(line))));
    }

    /// Takes a line as it was sent, and drops whatever was left of the one before.
    pub fn start(&mut self, line: &str) {
        let overlong = line.len() > limits::MOST_LINE_BYTES;
        self.flow.hand_in(if overlong {
            HostInput::Overlong
        } else {
            HostInput::Line(clean(line))
        });
    }

    /// Takes a command whose objects are already chosen, as by a button. Locks, scope and needed
    /// steps apply as if it had been typed. A command that is not a sentence takes its arguments as
    /// one [`Object::Text`].
    pub fn submit(&mut self, key: &str, direct: Option<Object<Id>>, indirect: Option<Object<Id>>) {
        self.flow.hand_in(HostInput::Command(Submission { key: key.to_owned(), direct, indirect }));
    }

    /// The next thing to do, in the world and under the commands as they are now.
    pub fn step<W: World<Id = Id>>(
        &mut self,
        world: &W,
        commands: &Commands<Id, A>,
    ) -> Option<Step<Id, A>> {
        let (next, _) = self.advance(world, commands, None);
        Some(match next? {
            Next::Step(step) => step,
            Next::Explain(line) => Step::Explanation(self.explain(world, commands, &line)),
        })
    }

    /// Makes the pronouns stand for a thing as if the actor had just acted on it, when the game has
    /// drawn their attention to it.
    pub fn mention<W: World<Id = Id>>(&mut self, world: &W, thing: Id) {
        let objects =
            ActedOn { direct: [thing].into_iter().collect(), indirect: None, plural: false };
        self.pronouns.note(world, self.actor, &objects);
    }

    /// Whether the last command has no more calls to make. Ask after [reporting](Self::report): it
    /// is the moment to describe a plural's calls together, or to let a turn pass.
    #[doc(hidden)]
    pub fn is_between_commands(&self) -> bool {
        self.flow.running.as_ref().is_none_or(RunningCommand::is_over)
    }

    /// Whether the line has commands that have yet to be read. A host may leave them for later, and
    /// go on with [`step`](Self::step).
    #[doc(hidden)]
    pub fn has_more_commands(&self) -> bool {
        !self.flow.inputs.is_empty()
    }

    /// Says how the last call went. A call that is not reported counts as done.
    pub fn report(&mut self, outcome: Outcome) {
        if let Some(running) = &mut self.flow.running {
            running.report(outcome);
        }
    }

    /// If the last call was a needed step, the typed call that it is for. A host may deal with that
    /// at once, and [forgo](Self::forgo_steps) the steps.
    pub fn awaiting_steps(&self) -> Option<&Call<Id, A>> {
        self.flow.running.as_ref()?.awaiting_steps()
    }

    /// Says that the call that was [awaiting steps](Self::awaiting_steps) is over, and how it went.
    /// This takes the place of a [report](Self::report).
    pub fn forgo_steps(&mut self, outcome: Outcome) {
        if let Some(running) = &mut self.flow.running {
            running.forgo_steps(outcome);
        }
    }

    /// Shows what a line would do, and changes nothing. Later commands of a chain are bound in the
    /// world as it is now.
    pub fn explain<W: World<Id = Id>>(
        &self,
        world: &W,
        commands: &Commands<Id, A>,
        line: &str,
    ) -> Explanation<Id> {
        let mut trial = self.fork();
        trial.start(line);
        let mut explanation = Explanation::new(clean(line), commands.sets());
        // It stops at an `explain` in the line, so that explanations never nest.
        while let (Some(Next::Step(step)), stages) =
            trial.advance(world, commands, Some(Box::default()))
        {
            explanation.add(stages.map(|stages| *stages), step);
        }
        explanation
    }

    /// The words that can finish or follow `line`, which is the text up to the cursor.
    pub fn complete<W: World<Id = Id>>(
        &self,
        world: &W,
        commands: &Commands<Id, A>,
        line: &str,
    ) -> Completion {
        let scene =
            Scene::new(world, self.actor, commands, &self.pronouns, self.identifier.as_deref());
        complete::complete(&scene, self.flow.conversation.pending.question.as_deref(), line)
    }

    /// Takes one step, recording into `trace` if there is one, which is handed back.
    fn advance<W: World<Id = Id>>(
        &mut self,
        world: &W,
        commands: &Commands<Id, A>,
        trace: Option<Box<Stages<Id>>>,
    ) -> (Option<Next<Id, A>>, Option<Box<Stages<Id>>>) {
        let scene =
            Scene::new(world, self.actor, commands, &self.pronouns, self.identifier.as_deref());
        scene.trace.replace(trace);
        let next = self.flow.next(&scene);
        let trace = scene.trace.replace(None);
        // The scene has borrowed the pronouns until now.
        drop(scene);
        if let Some(objects) = self.flow.acted_on.take() {
            self.pronouns.note(world, self.actor, &objects);
        }
        (next, trace)
    }
}

impl<Id: Copy + fmt::Debug, A> fmt::Debug for Step<Id, A> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Call(call) => call.fmt(formatter),
            Self::Question(question) => question.fmt(formatter),
            Self::Problem(problem) => problem.fmt(formatter),
            Self::Explanation(explanation) => explanation.fmt(formatter),
        }
    }
}

impl<Id: fmt::Debug, A> fmt::Debug for Session<Id, A> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Session").field("actor", &self.actor).finish_non_exhaustive()
    }
}
