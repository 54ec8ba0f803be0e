//! What `explain` records as the real parser runs.

use super::Step;
use crate::command::interpret::{Attempt, Input, Interpretation};
use crate::command::scene::Scene;
use crate::command::{SetReport, Stages, World};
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
        calls.filter(|(_, _, is_implied)| !is_implied).map(|(key, _, _)| key.as_str())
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
        self.commands
            .extend(stages.filter(|stages| !stages.tokens.is_empty() || self.commands.is_empty()));
        let Some(stages) = self.commands.last_mut() else { return };
        match step {
            Step::Call(call) => {
                let objects = call.direct.iter().chain(&call.indirect).cloned().collect();
                if let Some(command) = call.read_as() {
                    stages.read_as = Some(command.to_owned());
                }
                stages.calls.push((call.key().to_owned(), objects, call.is_implied()));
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
    scene.record(|stages| {
        let mut text = input.text.as_str();
        if let Ok(Interpretation::Command(understood)) = read {
            text = &text[..understood.reading.end];
            let named = understood.named.map(|entry| scene.commands.at(entry));
            let covering = std::iter::successors(named, |command| command.covered());
            stages.named = covering
                .map(|found| (found.command().key().to_owned(), found.set().name().to_owned()))
                .collect();
        }
        let plain = words(text)
            .filter(|word| word.kind == WordKind::Plain)
            .take(crate::command::limits::MOST_WORDS);
        let token = |word: crate::names::Word| {
            (text[word.span.clone()].to_owned(), parts_of_speech(scene, &fold(&text[word.span])))
        };
        stages.tokens = plain.map(token).collect();
    });
}

fn parts_of_speech<W: World, A>(scene: &Scene<'_, W, A>, word: &str) -> Vec<&'static str> {
    let function = english::function(word);
    let names = scene.perceived().iter().map(|&thing| scene.world.name(thing));
    let usages = names
        .flat_map(|name| name.usages())
        .filter(|(own, _)| function.is_none() && own.starts_with(word));
    let roles: Vec<WordRole> = usages.map(|(_, usage)| usage.role).collect();
    let merged = &scene.commands.merged;
    let parts = [
        ("verb", scene.verb_at(word, 0).is_some()),
        ("noun", roles.iter().any(|role| role.contains(WordRole::HEAD))),
        ("adjective", roles.iter().any(|role| !role.contains(WordRole::HEAD))),
        ("state", merged.states().any(|(state, _)| state == word)),
        ("adverb", english::is_adverb(word) || merged.declares_adverb(word)),
        ("number", numbers::digits(word).or_else(|| numbers::cardinal(word)).is_some()),
        ("ordinal", numbers::ordinal(word).is_some()),
        ("except", english::exception([word, "", ""]).is_some()),
    ];
    let own = function.and_then(|function| match function {
        Function::Preposition | Function::Of => Some("preposition"),
        Function::And | Function::Then => Some("conjunction"),
        Function::Pronoun(_)
        | Function::Pointer(_)
        | Function::Me
        | Function::Here
        | Function::One
        | Function::Ones
        | Function::Which => Some("pronoun"),
        Function::Is => Some("linking verb"),
        Function::Not => Some("negation"),
        Function::Except | Function::Apostrophe => None,
        Function::The
        | Function::Any
        | Function::All
        | Function::Both
        | Function::Other
        | Function::Last
        | Function::My
        | Function::Whose(_) => Some("determiner"),
    });
    parts.into_iter().filter(|(_, applies)| *applies).map(|(part, _)| part).chain(own).collect()
}
