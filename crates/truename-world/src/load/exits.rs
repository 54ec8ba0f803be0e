//! Reading a room's exits.

use std::collections::HashSet;
use std::rc::Rc;

use truename::internal::nearest;

use super::fields::Fields;
use super::keys::Sort;
use super::reader::Entry;
use super::texts::Usage;
use crate::state::{DefinedExit, direction_key};

/// The directions that are long enough to have two letters swapped by mistake.
const COMPASS: [&str; 9] =
    ["north", "south", "east", "west", "down", "northeast", "northwest", "southeast", "southwest"];

impl Fields<'_, '_> {
    pub(super) fn exits(&self, table: Entry<'_>) -> Vec<DefinedExit> {
        let (mut exits, mut directions) = (Vec::new(), HashSet::new());
        for entry in self.reader.table(table) {
            let direction = self.shared(&direction_key(entry.key));
            if direction.is_empty() {
                self.reader.report(entry.at_key("empty", "an exit needs a word to name it"));
            } else if !directions.insert(Rc::clone(&direction)) {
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

    /// `value` is a room's id, or a table.
    fn exit(&self, direction: Rc<str>, value: Entry<'_>) -> DefinedExit {
        let mut exit = DefinedExit { direction, ..DefinedExit::default() };
        if !value.is_table() {
            exit.to = self.reference(value, &[Sort::Room]);
            return exit;
        }
        if value.get("to").is_none() && value.get("refusal").is_none() {
            let error =
                value.at_key("missing-key", format!("the exit `{}` needs a `to`", value.key));
            let help = "or give it only a `refusal`, to say why nobody goes that way";
            self.reader.report(error.help(help));
        }
        for entry in self.reader.table(value) {
            match entry.key {
                "to" => exit.to = self.reference(entry, &[Sort::Room]),
                "door" => exit.door = self.reference(entry, &[Sort::Thing]),
                "refusal" => exit.refusal = self.prose(entry, &Usage::Prose).map(Rc::from),
                "if" => exit.condition = self.condition(entry).map(Into::into),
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
