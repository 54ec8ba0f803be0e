//! Commands whose objects the host has chosen, as for a button or a click.

use crate::command::call::TypedCommand;
use crate::command::grammar::Takes;
use crate::command::scene::Scene;
use crate::command::sentence::{Plan, direction_named};
use crate::command::{Object, Problem, Slot, World, clean};
use crate::names::fold;

#[derive(Clone, Debug)]
pub(super) struct Submission<Id> {
    pub key: String,
    pub direct: Option<Object<Id>>,
    pub indirect: Option<Object<Id>>,
}

/// Finds the command and checks the sorts of its objects. Their scope is checked when it runs.
pub(super) fn submitted<W: World, A>(
    scene: &Scene<'_, W, A>,
    Submission { key, direct, indirect }: Submission<W::Id>,
) -> Result<(Plan<W::Id>, TypedCommand), Problem<W::Id>> {
    let verb = fold(&key);
    let merged = &scene.commands.merged;
    let Some(entry) = entry_for(scene, &verb, direct.as_ref().and_then(Object::thing)) else {
        if merged.withholds(&verb) {
            return Err(Problem::Unavailable { words: key });
        }
        return Err(Problem::UnknownVerb { words: key });
    };
    let mut plan = Plan::bare(entry);
    let mut typed = TypedCommand { verb, ..TypedCommand::default() };
    let (direct_slot, indirect_slot) = merged.slots(entry);
    plan.indirect = checked(scene, indirect_slot, indirect)?;
    let command = scene.command(entry);
    if command.sentence().is_some() {
        plan.direct.extend(checked(scene, direct_slot, direct)?);
    } else {
        if let Some(Object::Text(text)) = checked(scene, Some(&Slot::text().optional()), direct)? {
            typed.text = text;
        }
        let arguments = command.reads().arguments(&typed.text);
        typed.arguments = arguments.map_err(|reason| Problem::Rejected { reason })?;
    }
    Ok((plan, typed))
}

/// The command with this name. Of one that several things lend, it is that of the first object.
fn entry_for<W: World, A>(
    scene: &Scene<'_, W, A>,
    verb: &str,
    direct: Option<W::Id>,
) -> Option<usize> {
    let mut entries = scene.commands.merged.index().entries_named(verb);
    // `again`, `oops` and `explain` are about typed lines.
    entries
        .retain(|&mut entry| scene.command(entry).is_exit() || !scene.command(entry).is_builtin());
    if direct.is_some()
        && let Some(&lent) =
            entries.iter().find(|&&entry| scene.commands.at(entry).lender() == direct)
    {
        return Some(lent);
    }
    entries.first().copied()
}

/// A submitted object, if it is of the sort that its slot takes.
fn checked<W: World, A>(
    scene: &Scene<'_, W, A>,
    slot: Option<&Slot>,
    object: Option<Object<W::Id>>,
) -> Result<Option<Object<W::Id>>, Problem<W::Id>> {
    match (slot.map(|slot| slot.takes), object) {
        (_, None) if slot.is_none_or(|slot| slot.optional) => Ok(None),
        (Some(Takes::Things), thing @ Some(Object::Thing(_)))
        | (Some(Takes::Number), thing @ Some(Object::Number(_))) => Ok(thing),
        (Some(Takes::Text | Takes::Line), Some(Object::Text(text))) => {
            Ok(Some(Object::Text(clean(&text))))
        }
        (Some(Takes::Direction), Some(Object::Direction(words))) => {
            let direction = direction_named(scene.commands, &fold(&words))
                .ok_or(Problem::NotADirection { words })?;
            Ok(Some(Object::Direction(direction)))
        }
        _ => Err(Problem::OutOfScope),
    }
}
