//! Reading the first command of a line.

use std::ops::Range;

use super::Choice;
use super::{openings, ties};
use crate::command::bind::Pin;
use crate::command::problem::Failure;
use crate::command::scene::Scene;
use crate::command::sentence::{self, Meaning, Parsed, Plan, Verb};
use crate::command::syntax::Arguments;
use crate::command::{InForce, Problem, SystemCommand, World};

/// Text that starts with a command, and the answers given so far about that command.
#[derive(Clone, Debug)]
pub(super) struct Input<Id> {
    pub text: String,
    pub pins: Vec<Pin<Id>>,
    /// The label of the chosen command, after a tie.
    pub pick: Option<String>,
}

impl<Id: Clone> Input<Id> {
    pub(super) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), pins: Vec::new(), pick: None }
    }

    /// The same input with some bytes replaced. Answers about later words no longer apply.
    pub(super) fn replacing(&self, span: Range<usize>, words: &str) -> Self {
        let mut changed = self.clone();
        changed.pins.retain(|pin| pin.at < span.start);
        changed.text.replace_range(span, words);
        changed
    }
}

/// A command whose verb is known.
#[derive(Clone, Debug)]
pub(super) struct Understood<Id> {
    /// The name that was typed.
    pub verb: String,
    /// The command that it names, unless only rules know it.
    pub named: Option<usize>,
    /// The byte after the name.
    pub rest: usize,
    pub parsed: Parsed<Id>,
    pub arguments: Arguments,
}

#[derive(Clone, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "the large variant is the usual one, and is never stored"
)]
pub(super) enum Interpretation<Id> {
    Command(Understood<Id>),
    /// The line stands for this one.
    Rewritten(String),
    /// Several commands have the name.
    Tie(Vec<Choice<Id>>),
    /// Several verbs begin with the word: each, with the line that it would make.
    Abbreviation(Vec<(String, String)>),
}

pub(super) type Attempt<Id> = Result<Interpretation<Id>, Failure<Id>>;

pub(super) fn interpret<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
) -> Attempt<W::Id> {
    scene.rest();
    let first = match scene.verb_at(&input.text, 0).map(|verb| read_verb(scene, input, verb, 0..0))
    {
        Some(Err(failure)) => Some(failure),
        Some(understood) => return understood,
        None => None,
    };
    openings::read(scene, input, first)
}

/// Reads what follows a verb. `front` holds a phrase that stood before it.
pub(super) fn read_verb<'a, W: World, A>(
    scene: &Scene<'a, W, A>,
    input: &Input<W::Id>,
    verb: Verb<'a, W::Id, A>,
    front: Range<usize>,
) -> Attempt<W::Id> {
    match verb {
        Verb::Loose { name, rest, forms } => {
            let parsed = sentence::parse(scene, &input.text, forms, front, rest, &input.pins)?;
            let arguments = Arguments::None;
            Ok(Interpretation::Command(Understood {
                verb: name,
                named: None,
                rest,
                parsed,
                arguments,
            }))
        }
        Verb::Named(found) => {
            let read = |command| {
                read_command(scene, input, command, found.name, front.clone(), found.rest)
            };
            match found.commands[..] {
                [only] => read(only).map(Interpretation::Command),
                _ => ties::settle(
                    scene,
                    input,
                    found.commands.iter().map(|&command| (command, read(command))),
                ),
            }
        }
    }
}

fn read_command<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    command: InForce<'_, W::Id, A>,
    name: &str,
    front: Range<usize>,
    rest: usize,
) -> Result<Understood<W::Id>, Failure<W::Id>> {
    let text = &input.text;
    let merged = &scene.commands.merged;
    let (parsed, arguments) = if command.command().sentence().is_some() || !front.is_empty() {
        let forms = merged.index().forms(merged, command.entry, name);
        (sentence::parse(scene, text, forms, front, rest, &input.pins)?, Arguments::None)
    } else {
        let arguments = command.command().reads().arguments(&text[rest..]);
        let arguments = arguments.map_err(|reason| Problem::Rejected { reason })?;
        if let Arguments::Mux(mux) = &arguments
            && let Some(switch) = mux.unknown_switches.first()
        {
            return Err(Problem::UnknownSwitch { words: switch.clone() }.into());
        }
        (whole_line(command.entry, rest..text.len()), arguments)
    };
    Ok(Understood { verb: name.to_owned(), named: Some(command.entry), rest, parsed, arguments })
}

fn whole_line<Id>(entry: usize, text: Range<usize>) -> Parsed<Id> {
    let end = text.end;
    let plan = Plan { free_text: Some(text), ..Plan::bare(entry) };
    Parsed { meaning: Meaning::Plan(plan), fits: true, end, next: end }
}

/// The call of a system command on the whole of `text`, if the game has one.
pub(super) fn system<W: World, A>(
    scene: &Scene<'_, W, A>,
    which: SystemCommand,
    text: &str,
) -> Option<Understood<W::Id>> {
    let command = scene.commands.system(which)?;
    Some(Understood {
        verb: String::new(),
        named: Some(command.entry),
        rest: 0,
        parsed: whole_line(command.entry, 0..text.len()),
        arguments: command.command().reads().arguments(text).unwrap_or_default(),
    })
}

impl<Id> Interpretation<Id> {
    /// The plan, if nothing is left to ask.
    pub(super) fn plan(&self) -> Option<&Plan<Id>> {
        match self {
            Self::Command(Understood {
                parsed: Parsed { meaning: Meaning::Plan(plan), .. },
                ..
            }) => Some(plan),
            _ => None,
        }
    }

    pub(super) fn lacks_an_object(&self) -> bool {
        matches!(self, Self::Command(understood) if matches!(understood.parsed.meaning, Meaning::Missing(_)))
    }
}
