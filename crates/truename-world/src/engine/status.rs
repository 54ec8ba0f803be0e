//! What a client shows beside the text.

use indexmap::IndexMap;
use truename::command::{Flags, Placement, World};
use truename::internal::{Article, capitalise, horizon, list_names};
use truename::names::Name;

use super::{Game, Passage};
use crate::state::{ThingId, lasting_hash, memo};

/// What a client may show beside the text. It holds only what `look` and `inventory` would tell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The room's name and a lasting number for it, unless it is dark.
    pub room: Option<(String, u32)>,
    /// The world's own words for the status line, such as the score. It may be empty.
    pub line: String,
    /// Each obvious way out, with the number of the room that it leads to.
    pub exits: Vec<(String, u32)>,
    /// What the character has in hand or wears.
    pub inventory: Vec<String>,
    /// A lasting number for each of those.
    pub inventory_numbers: Vec<u32>,
}

impl Game {
    pub(crate) fn status_line(&self, character: ThingId) -> String {
        let Some(text) = self.state.text(ThingId::WORLD, memo::STATUS, character) else {
            return String::new();
        };
        let filled = self.state.with_properties(text, ThingId::WORLD, character);
        Passage::plain(&filled.replace('\n', " ")).text
    }

    /// Where a character is, and what they have.
    pub fn status(&self, character: ThingId) -> Status {
        let state = &self.state;
        let mut status = Status { line: self.status_line(character), ..Status::default() };
        if state.has_light(character) {
            let place = horizon(state, character);
            status.room = Some((capitalise(state.name(place).text()), self.lasting_number(place)));
        }
        for exit in state.obvious_exits(character) {
            if let Some(room) = exit.to {
                status.exits.push((exit.direction.to_owned(), self.lasting_number(room)));
            }
        }
        for thing in self.held_by(character) {
            status.inventory.push(state.name(thing).text().to_owned());
            status.inventory_numbers.push(self.lasting_number(thing));
        }
        status
    }

    /// A mapper needs a number that outlasts edits, and an id could give away a secret. It has 31
    /// bits, so that a client can keep it in a signed integer.
    fn lasting_number(&self, thing: ThingId) -> u32 {
        lasting_hash(self.state.id(thing)) >> 1
    }

    /// A status's inventory as a reader would have it listed: `two copper coins`.
    #[doc(hidden)]
    pub fn counted_inventory(&self, character: ThingId) -> Vec<String> {
        let mut alike: IndexMap<&str, Vec<&Name>> = IndexMap::new();
        for name in self.held_by(character).into_iter().map(|thing| self.state.name(thing)) {
            alike.entry(name.text()).or_default().push(name);
        }
        alike.into_values().map(counted).collect()
    }

    fn held_by(&self, character: ThingId) -> Vec<ThingId> {
        let mut held = self.state.placed(Placement::Within, character);
        held.retain(|&thing| !self.state.is(thing, Flags::HIDDEN));
        held
    }
}

fn counted(alike: Vec<&Name>) -> String {
    list_names(alike.into_iter().map(|name| (name, Article::Indefinite, "")))
}
