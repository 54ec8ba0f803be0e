//! Reading a room's exits.

use std::rc::Rc;

use truename::internal::nearest;

use super::fields::Fields;
use super::keys::Sort;
use super::reader::Entry;
use super::texts::Use;
use crate::state::{DefinedExit, direction_key};

/// The directions that are long enough to have two letters swapped by mistake.
const COMPASS: [&str; 9] =
    ["north", "south", "east", "west", "down", "northeast", "northwest", "southeast", "southwest"];

impl Fields<'_, '_> {
    pub(super) fn exits(&self, table: Entry<'_>) -> Vec<DefinedExit> {
        let mut exits: Vec<DefinedExit> = Vec::new();
        for entry in self.reader.table(table) {
            let direction = self.key(&direction_key(entry.key));
            if direction.is_empty() {
                self.reader.report(entry.at_key("empty", "an exit needs a word to name it"));
            } else if exits.iter().any(|earlier| earlier.direction == direction) {
                let message = format!("this room has two exits called `{direction}`");
                self.reader.report(entry.at_key("duplicate-exit", message));
            } else if let Some(near) = with_letters_swapped(&direction) {
                let warning = entry
                    .at_key("misspelt-exit", format!("players will have to type `{direction}`"));
                self.reader.report(warning.help(format!("did you mean `{near}`?")).as_warning());
            }
            exits.push(self.exit(direction, entry));
        }
        exits.shrink_to_fit();
        exits
    }

    fn exit(&self, direction: Rc<str>, table: Entry<'_>) -> DefinedExit {
        let mut exit = DefinedExit { direction, ..DefinedExit::default() };
        if !table.is_table() {
            return DefinedExit { to: self.reference(table, &[Sort::Room]), ..exit };
        }
        if table.get("to").is_none() && table.get("refusal").is_none() {
            let diagnostic =
                table.at_key("missing-key", format!("the exit `{}` needs a `to`", table.key));
            self.reader.report(
                diagnostic.help("or give it only a `refusal`, to say why nobody goes that way"),
            );
        }
        for entry in self.reader.table(table) {
            match entry.key {
                "to" => exit.to = self.reference(entry, &[Sort::Room]),
                "door" => exit.door = self.reference(entry, &[Sort::Thing]),
                "refusal" => {
                    exit.refusal = self.reader.prose(entry).map(Rc::from);
                    exit.refusal.iter().for_each(|text| self.note_text(text, &Use::Prose, entry));
                }
                "if" => {
                    if let Some(text) = self.reader.text(entry) {
                        self.condition(text, entry.at_value("bad-condition", ""));
                        exit.condition = Some(text.into());
                    }
                }
                _ => self.reader.unknown_key(entry, "an exit", &["to", "door", "if", "refusal"]),
            }
        }
        exit
    }
}

/// The compass direction that has the same letters in nearly the same order.
fn with_letters_swapped(direction: &str) -> Option<&'static str> {
    let letters = |word: &str| {
        let mut letters: Vec<char> = word.chars().collect();
        letters.sort_unstable();
        letters
    };
    nearest(direction, COMPASS).filter(|near| letters(near) == letters(direction))
}
