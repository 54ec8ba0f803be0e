//! Choosing among commands that share a name, such as `cast` from two rods.
//!
//! 1. Each reads the line, and those with the most [`Merit`] are kept.
//! 2. Each of those gets a label, from its lender or else its set. Commands with one label are one
//!    choice.
//! 3. If there is one choice, or the player has picked one, that runs. Otherwise they are asked.
//!
//! ```text
//! holding a sea rod and a fly rod
//!
//! cast sea rod    the sea rod's command, since it names its lender
//! cast            "the fly rod or the sea rod?"
//! ```

use super::{Attempt, Input, Interpretation, Understood, system};
use crate::command::problem::Failure;
use crate::command::question::choices_among;
use crate::command::scene::Scene;
use crate::command::sentence::Meaning;
use crate::command::{Choice, InForce, Problem, SystemCommand, World, classic};

/// How well one command reads the line. Earlier fields count for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// How much of the line it uses. What it leaves would have to be another command.
    end: usize,
    /// The player has said which they mean, so this outweighs the two guesses below.
    names_its_lender: bool,
    has_all_objects: bool,
    suits_the_verb: bool,
}

/// A command that has read the line.
struct Contender<'a, Id, A> {
    command: InForce<'a, Id, A>,
    understood: Understood<Id>,
    merit: Merit,
}

pub(super) fn settle<'a, W: World, A: 'a>(
    scene: &Scene<'a, W, A>,
    input: &Input<W::Id>,
    commands: &[InForce<'a, W::Id, A>],
    read: impl Fn(InForce<'a, W::Id, A>) -> Result<Understood<W::Id>, Failure<W::Id>>,
) -> Attempt<W::Id> {
    let mut failure: Option<Failure<W::Id>> = None;
    let mut contenders = Vec::new();
    for &command in commands {
        match read(command) {
            Ok(understood) => {
                let merit = merit(scene, input, command, &understood);
                contenders.push(Contender { command, understood, merit });
            }
            // The first failure is reported, unless it says only that words were left over.
            Err(later) => match &failure {
                None | Some(Failure { problem: Problem::Leftover { .. }, .. }) => {
                    failure = Some(later)
                }
                Some(_) => {}
            },
        }
    }
    let Some(best) = contenders.iter().map(|one| one.merit).max() else {
        return Err(failure.unwrap_or_else(|| Problem::Empty.into()));
    };
    contenders.retain(|one| one.merit == best);
    // Rules can lead several commands to the same one. And if an object is in question, that is
    // asked first.
    contenders.dedup_by(|later, earlier| {
        match (&later.understood.reading.meaning, &earlier.understood.reading.meaning) {
            (Meaning::Plan(later), Meaning::Plan(earlier)) => later.entry == earlier.entry,
            _ => true,
        }
    });
    Ok(pick_or_ask(scene, input, contenders))
}

fn merit<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    command: InForce<'_, W::Id, A>,
    understood: &Understood<W::Id>,
) -> Merit {
    let reading = &understood.reading;
    let names_its_lender = match (command.lender(), &reading.meaning) {
        (Some(lender), Meaning::Plan(_)) if command.command().sentence().is_none() => {
            classic::r#match(scene.world, &input.text[understood.rest..], [lender], 0).is_some()
        }
        (Some(lender), Meaning::Plan(plan)) => plan.acts_on(lender),
        _ => false,
    };
    Merit {
        end: reading.end,
        names_its_lender,
        has_all_objects: !reading.is_unfinished,
        suits_the_verb: !reading.rank.is_unfit,
    }
}

fn pick_or_ask<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    contenders: Vec<Contender<'_, W::Id, A>>,
) -> Interpretation<W::Id> {
    let lenders: Vec<W::Id> = contenders.iter().filter_map(|one| one.command.lender()).collect();
    let lender_choices = choices_among(scene.world, &lenders);
    let mut choices: Vec<Choice<W::Id>> = Vec::new();
    let mut meanings = Vec::new();
    for Contender { command, understood, .. } in contenders {
        let choice = choice_for(scene, command, &lender_choices);
        if !choices.contains(&choice) {
            choices.push(choice);
            meanings.push(understood);
        }
    }
    if let Some(index) =
        choices.iter().position(|choice| choices.len() == 1 || input.has_picked(&choice.label))
    {
        return Interpretation::Command(meanings.swap_remove(index));
    }
    match system(scene, SystemCommand::Tie, &input.text) {
        Some(stand_in) => Interpretation::Command(stand_in),
        None => Interpretation::Tie(choices),
    }
}

/// The choice for a command's lender, which it shares with any look-alike, or else one for its set.
fn choice_for<W: World, A>(
    scene: &Scene<'_, W, A>,
    command: InForce<'_, W::Id, A>,
    lender_choices: &[Choice<W::Id>],
) -> Choice<W::Id> {
    if let Some(lender) = command.lender() {
        let name = scene.world.name(lender);
        for choice in lender_choices {
            if choice.thing.is_some_and(|thing| scene.world.name(thing).is_like(name)) {
                return choice.clone();
            }
        }
    }
    let origin = if command.command().is_exit() { "the way out" } else { command.set().name() };
    Choice { label: format!("{} ({origin})", command.command().key()), thing: None }
}
