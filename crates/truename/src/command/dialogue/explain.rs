//! What `explain` records as the real parser runs.

use super::Step;
use crate::command::interpret::{Attempt, Input, Interpretation};
use crate::command::scene::Scene;
use crate::command::trace::TracedCall;
use crate::command::{SetReport, Stages, World, limits};
use crate::names::english::{self, Function};
use crate::names::{WordKind, WordRole, fold, numbers, words};

/// Every stage of reading a line. It names nothing that the actor cannot perceive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation<Id> {
    /// The line, cleaned.
    pub(crate) line: String,
    /// The sets that were merged, from the top down.
    pub(crate) sets: Vec<SetReport<Id>>,
    /// Each command of the chain.
    pub(crate) commands: Vec<Stages<Id>>,
}

impl<Id> Explanation<Id> {
    /// The key of each command that the line would call, not counting needed steps.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let calls = self.commands.iter().flat_map(|stages| &stages.calls);
        calls.filter(|call| !call.is_implied).map(|call| call.key.as_str())
    }

    /// Leaves out the names of the command sets, which may give a game's secrets away.
    pub fn hide_sets(&mut self) {
        self.sets.clear();
        for stages in &mut self.commands {
            stages.named.clear();
        }
    }
}

impl<Id: Copy> Explanation<Id> {
    pub(super) fn new(line: String, sets: Vec<SetReport<Id>>) -> Self {
        Self { line, sets, commands: Vec::new() }
    }

    /// `stages` has tokens only if the step began a new command.
    pub(super) fn add<A>(&mut self, stages: Option<Stages<Id>>, step: Step<Id, A>) {
        if let Some(stages) = stages
            && (!stages.tokens.is_empty() || self.commands.is_empty())
        {
            self.commands.push(stages);
        }
        let Some(stages) = self.commands.last_mut() else { return };
        match step {
            Step::Call(call) => {
                let objects = call.direct.iter().chain(&call.indirect).cloned().collect();
                if let Some(command) = call.read_as() {
                    stages.read_as = Some(command.to_owned());
                }
                stages.calls.push(TracedCall {
                    key: call.key().to_owned(),
                    objects,
                    is_implied: call.is_implied(),
                });
            }
            Step::Question(question) => stages.question = Some(question),
            Step::Problem(problem) => stages.problem = Some(problem),
            Step::Explanation(_) => {}
        }
    }
}

/// Adds a command's tokens and its verb's command to the trace, if there is one.
pub(super) fn describe<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    read: &Attempt<W::Id>,
) {
    if !scene.trace.is_on() {
        return;
    }
    let mut text = input.text.as_str();
    let mut named = Vec::new();
    if let Ok(Interpretation::Command(understood)) = read {
        text = &text[..understood.reading.end];
        let top = understood.named.map(|entry| scene.commands.at(entry));
        for found in std::iter::successors(top, |command| command.covered()) {
            named.push((found.command().key().to_owned(), found.set().name().to_owned()));
        }
    }
    let mut tokens = Vec::new();
    for word in words(text).filter(|word| word.kind == WordKind::Plain).take(limits::MOST_WORDS) {
        let typed = &text[word.span];
        tokens.push((typed.to_owned(), parts_of_speech(scene, &fold(typed))));
    }
    scene.trace.record(|stages| (stages.named, stages.tokens) = (named, tokens));
}

/// All that a folded word could be here, whichever the parser took it for.
fn parts_of_speech<W: World, A>(scene: &Scene<'_, W, A>, word: &str) -> Vec<&'static str> {
    let function = english::function(word);
    let (mut is_noun, mut is_adjective) = (false, false);
    if function.is_none() {
        for (usage, _) in
            scene.names_that_may_have(&[], word).flat_map(|name| name.usages_begun_by(word))
        {
            is_noun |= usage.role.contains(WordRole::HEAD);
            is_adjective |= !usage.role.contains(WordRole::HEAD);
        }
    }
    let tests = [
        ("verb", scene.is_verb(word)),
        ("noun", is_noun),
        ("adjective", is_adjective),
        ("state", scene.commands.merged.index().state(word).is_some()),
        ("adverb", scene.is_adverb(word)),
        ("number", numbers::digits(word).is_some() || numbers::cardinal(word).is_some()),
        ("ordinal", numbers::ordinal(word).is_some()),
        ("except", english::opens_exception(word)),
    ];
    let mut parts: Vec<&str> =
        tests.into_iter().filter(|(_, applies)| *applies).map(|(part, _)| part).collect();
    parts.extend(function.and_then(part_of_speech));
    parts
}

fn part_of_speech(function: Function) -> Option<&'static str> {
    Some(match function {
        Function::Preposition | Function::Of => "preposition",
        Function::And | Function::Then => "conjunction",
        Function::Pronoun(_)
        | Function::Pointer(_)
        | Function::Me
        | Function::Here
        | Function::One
        | Function::Ones
        | Function::Which => "pronoun",
        Function::Is => "linking verb",
        Function::Not => "negation",
        Function::The
        | Function::Any
        | Function::All
        | Function::Both
        | Function::Other
        | Function::Last
        | Function::My
        | Function::Whose(_) => "determiner",
        Function::Except | Function::Apostrophe => return None,
    })
}
