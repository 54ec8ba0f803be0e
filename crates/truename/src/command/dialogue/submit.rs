//! Commands whose objects the host has chosen, as for a button or a click.

use crate::command::call::TypedCommand;
use crate::command::grammar::Takes;
use crate::command::scene::Scene;
use crate::command::sentence::{Plan, direction_named};
use crate::command::sets::slots;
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
    let mut entries = merged.index().entries_named(&verb);
    entries.retain(|&mut entry| {
        merged.command(entry).is_exit() || !merged.command(entry).is_builtin()
    });
    // Of a command that several things lend, the one that is named runs.
    let named = direct.as_ref().and_then(Object::thing);
    let lent = entries
        .iter()
        .find(|&&entry| named.is_some() && scene.commands.at(entry).lender() == named);
    let Some(&entry) = lent.or(entries.first()) else {
        return Err(match merged.withholds(&verb) {
            true => Problem::Unavailable { words: key },
            false => Problem::UnknownVerb { words: key },
        });
    };
    let mut plan = Plan::bare(entry);
    let mut typed = TypedCommand { verb, ..TypedCommand::default() };
    let (direct_slot, indirect_slot) = slots(merged, entry);
    plan.indirect = filling(scene, indirect_slot, indirect)?;
    if merged.command(entry).sentence().is_some() {
        plan.direct.extend(filling(scene, direct_slot, direct)?);
    } else {
        let text = filling(scene, Some(&Slot::text().optional()), direct)?;
        text.as_ref().and_then(Object::text).unwrap_or_default().clone_into(&mut typed.text);
        let arguments = merged.command(entry).reads().arguments(&typed.text);
        typed.arguments = arguments.map_err(|reason| Problem::Rejected { reason })?;
    }
    Ok((plan, typed))
}

/// A submitted object, if it is of the sort that its slot takes.
fn filling<W: World, A>(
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
