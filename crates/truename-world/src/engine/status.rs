//! What a client shows beside the text.

use truename::command::{Flags, World};
use truename::names::capitalise;

use super::Game;
use crate::state::ThingId;

/// What a client may show beside the text. It holds only what `look` and `inventory` would tell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The room's name and a lasting number for it, unless it is dark.
    pub room: Option<(String, u32)>,
    /// Each obvious way out, with the number of the room that it leads to.
    pub exits: Vec<(String, u32)>,
    /// What the character has in hand or wears.
    pub inventory: Vec<String>,
    /// A lasting number for each of those.
    pub inventory_numbers: Vec<u32>,
}

impl Game {
    /// Where a character is, and what they have.
    pub fn status(&self, character: ThingId) -> Status {
        let state = &self.state;
        // FNV-1a. A mapper needs a number that outlasts edits, and an id could give away a secret.
        let number = |thing| {
            let bytes = state.id(thing).bytes();
            bytes.fold(0x811c_9dc5_u32, |hash, byte| {
                (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
            }) >> 1
        };
        let place = truename::command::horizon(state, character);
        let exits = state.obvious_exits(character).into_iter();
        let held: Vec<ThingId> =
            state.contents(character).filter(|&thing| !state.is(thing, Flags::HIDDEN)).collect();
        Status {
            room: state
                .has_light(character)
                .then(|| (capitalise(state.name(place).text()), number(place))),
            exits: exits
                .filter_map(|exit| Some((exit.direction.to_owned(), number(exit.to?))))
                .collect(),
            inventory: held.iter().map(|&thing| state.name(thing).text().to_owned()).collect(),
            inventory_numbers: held.into_iter().map(number).collect(),
        }
    }
}
