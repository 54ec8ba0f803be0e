//! Choosing among commands that share a name, such as `cast` from two rods.

use super::{Attempt, Input, Interpretation, Understood, system};
use crate::command::problem::Failure;
use crate::command::question::choices_among;
use crate::command::scene::Scene;
use crate::command::sentence::Meaning;
use crate::command::{Choice, InForce, Problem, SystemCommand, World, classic};

/// Keeps the commands that make the most of the line. If those cannot be told apart the first runs;
/// if they can, the player is asked.
pub(super) fn settle<'a, W: World, A: 'a>(
    scene: &Scene<'a, W, A>,
    input: &Input<W::Id>,
    readings: impl Iterator<Item = (InForce<'a, W::Id, A>, Result<Understood<W::Id>, Failure<W::Id>>)>,
) -> Attempt<W::Id> {
    let mut failure: Option<Failure<W::Id>> = None;
    let mut read = Vec::new();
    for (command, reading) in readings {
        match reading {
            Ok(understood) => {
                read.push((merit(scene, input, command, &understood), command, understood))
            }
            Err(later)
                if failure
                    .as_ref()
                    .is_none_or(|first| matches!(first.problem, Problem::Leftover { .. })) =>
            {
                failure = Some(later);
            }
            Err(_) => {}
        }
    }
    let Some(best) = read.iter().map(|(merit, ..)| *merit).max() else {
        return Err(failure.unwrap_or_else(|| Problem::Empty.into()));
    };
    read.retain(|(merit, ..)| *merit == best);
    // Rules can lead several commands to the same one.
    read.dedup_by(|(.., later), (.., earlier)| {
        match (&later.reading.meaning, &earlier.reading.meaning) {
            (Meaning::Plan(later), Meaning::Plan(earlier)) => later.entry == earlier.entry,
            _ => true,
        }
    });

    let lenders: Vec<W::Id> = read.iter().filter_map(|(_, command, _)| command.lender()).collect();
    let labels = choices_among(scene.world, &lenders);
    let mut choices: Vec<Choice<W::Id>> = Vec::new();
    let mut meant = Vec::new();
    for (_, command, understood) in read {
        let choice = choice_for(scene, command, &labels);
        if !choices.contains(&choice) {
            choices.push(choice);
            meant.push(understood);
        }
    }
    let picked = choices.iter().position(|choice| input.picks.contains(&choice.label));
    Ok(match picked.or((choices.len() == 1).then_some(0)) {
        Some(index) => Interpretation::Command(meant.swap_remove(index)),
        None => system(scene, SystemCommand::Tie, &input.text)
            .map_or(Interpretation::Tie(choices), Interpretation::Command),
    })
}

/// Uses more of the line, then names its own lender, then needs no more words, then suits the verb.
fn merit<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    command: InForce<'_, W::Id, A>,
    understood: &Understood<W::Id>,
) -> (usize, bool, bool, bool) {
    let reading = &understood.reading;
    let names_lender = command.lender().is_some_and(|lender| match &reading.meaning {
        Meaning::Plan(_) if command.command().sentence().is_none() => {
            classic::r#match(scene.world, &input.text[understood.rest..], [lender], 0).is_some()
        }
        Meaning::Plan(plan) => {
            plan.direct.iter().chain(&plan.indirect).any(|object| object.thing() == Some(lender))
        }
        Meaning::Which(_) | Meaning::Missing(_) => false,
    });
    (reading.end, names_lender, !reading.is_unfinished, !reading.rank.is_unfit)
}

fn choice_for<W: World, A>(
    scene: &Scene<'_, W, A>,
    command: InForce<'_, W::Id, A>,
    labels: &[Choice<W::Id>],
) -> Choice<W::Id> {
    let is_like_lender = |choice: &&Choice<W::Id>| {
        choice
            .thing
            .zip(command.lender())
            .is_some_and(|(one, other)| scene.world.name(one).is_like(scene.world.name(other)))
    };
    let key = command.command().key();
    labels.iter().find(is_like_lender).cloned().unwrap_or_else(|| {
        let origin = if command.command().is_exit() { "the way out" } else { command.set().name() };
        Choice { label: format!("{key} ({origin})"), thing: None }
    })
}
