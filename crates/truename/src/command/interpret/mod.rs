//! Reading the first command of a line, exactly as it was typed.
//!
//! These are tried in turn, and the first that reads is the command:
//!
//! 1. A verb at the very start. `ties` chooses among commands that share its name.
//! 2. A verb after each piece of `framing`, such as `could you`.
//! 3. A verb after a phrase that opens with a preposition.
//! 4. One of the `orders`: someone's name, a comma and a command.
//! 5. One of the `abbreviations`.
//! 6. The game's own command for a line that names none.
//!
//! ```text
//! I take the bell    1. `i` is `inventory`, which takes no object
//!                    2. `I` is framing, and `take the bell` reads
//! ```
//!
//! Steps 2 to 6 are in `openings`.

mod abbreviations;
mod framing;
mod input;
mod openings;
mod orders;
mod ties;

use std::ops::Range;

pub(crate) use framing::{after_all_framing, after_framing};
pub(crate) use input::{Edit, Input};

use crate::command::problem::Failure;
use crate::command::scene::Scene;
use crate::command::sentence::{self, Meaning, Plan, Reading, ReadingRank};
use crate::command::sets::Form;
use crate::command::syntax::Arguments;
use crate::command::tokens::{Source, Verb};
use crate::command::{Choice, InForce, Problem, SystemCommand, World};

/// A command whose verb is known.
#[derive(Clone, Debug)]
pub(crate) struct Understood<Id> {
    /// The name that was typed.
    pub verb: String,
    /// The command that it names, unless only rules know it.
    pub named: Option<usize>,
    /// The byte at which its own words begin, past any framing.
    pub start: usize,
    /// The byte after the name.
    pub rest: usize,
    pub reading: Reading<Id>,
    pub arguments: Arguments,
}

#[derive(Clone, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "the large variant is the usual one, and is never stored"
)]
pub(crate) enum Interpretation<Id> {
    Command(Understood<Id>),
    /// Several commands have the name, or begin with it.
    Tie(Vec<Choice<Id>>),
}

pub(crate) type Attempt<Id> = Result<Interpretation<Id>, Failure<Id>>;

/// Reads with a full allowance of work.
pub(crate) fn interpret<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
) -> Attempt<W::Id> {
    scene.work.renew();
    interpret_within_allowance(scene, input)
}

/// Whether a trial line has all its objects, and the verb suits them. `explain` does not show the
/// trial.
pub(crate) fn is_sound<W: World, A>(scene: &Scene<'_, W, A>, input: &Input<W::Id>) -> bool {
    scene.untraced(|| interpret(scene, input)).is_ok_and(|read| read.is_sound())
}

/// Reads with what is left of the allowance.
pub(crate) fn interpret_within_allowance<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
) -> Attempt<W::Id> {
    if let Some(word) = scene.commands.merged.forbidden_name(&input.text) {
        return match system(scene, SystemCommand::NoMatch, &input.text) {
            Some(stand_in) => Ok(Interpretation::Command(stand_in)),
            None => Err(Problem::UnknownVerb { words: word.to_owned() }.into()),
        };
    }
    let failure = match framing::command_verb_at(scene, &input.text, 0) {
        Some(verb) => match read_verb(scene, input, verb, 0, 0..0) {
            Ok(understood) => return Ok(understood),
            Err(failure) => Some(failure),
        },
        None => None,
    };
    openings::read(scene, input, failure)
}

/// Reads what follows a verb. The command's words begin at `start`, and `front` holds any that
/// stood before the verb.
fn read_verb<'a, W: World, A>(
    scene: &Scene<'a, W, A>,
    input: &Input<W::Id>,
    verb: Verb<'a, W::Id, A>,
    start: usize,
    front: Range<usize>,
) -> Attempt<W::Id> {
    match verb {
        Verb::RuleOnly { name, rest, forms } => {
            let reading = read_sentence(scene, input, forms, front, rest)?;
            let arguments = Arguments::None;
            Ok(Interpretation::Command(Understood {
                verb: name,
                named: None,
                start,
                rest,
                reading,
                arguments,
            }))
        }
        Verb::Named(found) => {
            let read = |command: InForce<'_, W::Id, A>| {
                let (reading, arguments) =
                    read_command(scene, input, command, found.name, front.clone(), found.rest)?;
                let (verb, named) = (found.name.to_owned(), Some(command.entry));
                Ok(Understood { verb, named, start, rest: found.rest, reading, arguments })
            };
            if let [only] = found.commands[..] {
                return read(only).map(Interpretation::Command);
            }
            ties::settle(scene, input, &found.commands, read)
        }
    }
}

fn read_sentence<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    forms: &[Form],
    front: Range<usize>,
    rest: usize,
) -> Result<Reading<W::Id>, Failure<W::Id>> {
    let whole_words = input.whole_words.clone();
    let source = Source { front, whole_words, ..Source::new(&input.text, rest) };
    sentence::parse(scene, source, forms, &input.pins)
}

/// Reads the rest of the line in one command's own syntax.
fn read_command<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    command: InForce<'_, W::Id, A>,
    name: &str,
    front: Range<usize>,
    rest: usize,
) -> Result<(Reading<W::Id>, Arguments), Failure<W::Id>> {
    let text = &input.text;
    let merged = &scene.commands.merged;
    // Only a sentence can have words before its verb. Any other syntax has no forms, and so fails
    // here.
    if command.command().sentence().is_some() || !front.is_empty() {
        let forms = merged.forms(command.entry, name);
        return Ok((read_sentence(scene, input, forms, front, rest)?, Arguments::None));
    }
    let arguments = command.command().reads().arguments(&text[rest..]);
    let arguments = arguments.map_err(|reason| Problem::Rejected { reason })?;
    if let Arguments::Mux(mux) = &arguments
        && let Some(switch) = mux.unknown_switches.first()
    {
        return Err(Problem::UnknownSwitch { words: switch.clone() }.into());
    }
    Ok((whole_line(command.entry, rest..text.len()), arguments))
}

/// The reading of a command that takes these bytes as they are.
fn whole_line<Id>(entry: usize, text: Range<usize>) -> Reading<Id> {
    let end = text.end;
    let plan = Plan { free_text: Some(text), ..Plan::bare(entry) };
    Reading {
        meaning: Meaning::Plan(plan),
        rank: ReadingRank::default(),
        is_unfinished: false,
        end,
        next: end,
    }
}

/// The call of a system command on the whole of `text`, if the game has one.
pub(crate) fn system<W: World, A>(
    scene: &Scene<'_, W, A>,
    which: SystemCommand,
    text: &str,
) -> Option<Understood<W::Id>> {
    let command = scene.commands.system(which)?;
    Some(Understood {
        verb: String::new(),
        named: Some(command.entry),
        start: 0,
        rest: 0,
        reading: whole_line(command.entry, 0..text.len()),
        arguments: command.command().reads().arguments(text).unwrap_or_default(),
    })
}

impl<Id> Understood<Id> {
    /// The bytes of the verb, with any words that stood before it.
    pub(crate) fn verb_span(&self) -> Range<usize> {
        self.start..self.rest
    }
}

impl<Id> Interpretation<Id> {
    /// The plan, if nothing is left to ask.
    pub(crate) fn plan(&self) -> Option<&Plan<Id>> {
        match self {
            Self::Command(Understood {
                reading: Reading { meaning: Meaning::Plan(plan), .. },
                ..
            }) => Some(plan),
            _ => None,
        }
    }

    /// Whether it has all its objects, and the verb suits them.
    pub(crate) fn is_sound(&self) -> bool {
        matches!(self, Self::Command(understood) if !understood.reading.rank.is_unfit)
            && !self.lacks_an_object()
    }

    /// Whether both would make the same calls, or ask about the same things.
    pub(crate) fn means_the_same(&self, other: &Self) -> bool
    where
        Id: PartialEq,
    {
        let (Self::Command(one), Self::Command(other)) = (self, other) else { return false };
        match (&one.reading.meaning, &other.reading.meaning) {
            (Meaning::Plan(one), Meaning::Plan(other)) => {
                (one.entry, &one.direct, &one.indirect)
                    == (other.entry, &other.direct, &other.indirect)
            }
            (Meaning::Which(tie), Meaning::Which(other_tie)) => {
                one.named == other.named && tie.rivals == other_tie.rivals
            }
            (Meaning::Missing(one), Meaning::Missing(other)) => {
                (one.entry, &one.before) == (other.entry, &other.before)
            }
            _ => false,
        }
    }

    pub(crate) fn lacks_an_object(&self) -> bool {
        matches!(self, Self::Command(understood) if understood.reading.is_unfinished)
    }
}
