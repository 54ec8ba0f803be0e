//! An order to another character: `parrot, drop the key`.
//!
//! The words before the comma are parsed as the first object of `order`, and the rest of the line
//! is its text. That is not read here, since it may name things that only the parrot can see.

use std::ops::Range;

use super::{Attempt, Input, Interpretation, Understood};
use crate::command::grammar::{ORDER, Shape};
use crate::command::scene::Scene;
use crate::command::sentence::{self, Meaning, unquote};
use crate::command::sets::Form;
use crate::command::syntax::Arguments;
use crate::command::tokens::Source;
use crate::command::{Object, World};
use crate::names::fold;

/// Binds the words in `who`, and gives them the line from `what` on. `None` if no command in force
/// gives orders.
pub(super) fn read<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    who: Range<usize>,
    what: usize,
) -> Option<Attempt<W::Id>> {
    let text = &input.text;
    let entry = scene.commands.merged.order_entry()?;
    let form = Form::new(&scene.commands.merged, entry, Vec::new(), Shape::One);
    let source = Source::new(&text[..who.end], who.start);
    let last_word = fold(text[who.clone()].split_whitespace().next_back()?);
    let ends_in_a_name = scene.is_name_word(&last_word, false);
    let mut reading = match sentence::parse(scene, source, &[form], &input.pins) {
        // The comma is in some later command.
        Ok(reading) if reading.end < who.end => return None,
        // `Safety first, …` is not said to the safety goggles.
        Ok(reading) if reading.rank.is_unfit && !ends_in_a_name => return None,
        Ok(reading) => reading,
        Err(failure) => return Some(Err(failure)),
    };
    (reading.end, reading.next) = (text.len(), text.len());
    if let Meaning::Plan(plan) = &mut reading.meaning {
        plan.indirect = Some(Object::Text(unquote(&text[what..]).to_owned()));
        plan.free_text = Some(what..text.len());
    }
    Some(Ok(Interpretation::Command(Understood {
        verb: ORDER.to_owned(),
        named: Some(entry),
        start: who.start,
        rest: who.start,
        reading,
        arguments: Arguments::None,
    })))
}
