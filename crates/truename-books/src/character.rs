//! A character sheet, for checking prerequisites against.

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;
use truename::names::Diagnostic;
use truename::rules::{Character, EntryId, Leaf, Origin, Resolution, Tree};

use crate::Book;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Sheet {
    #[serde(rename = "name")]
    _name: String,
    has: Vec<Spanned<String>>,
    numbers: IndexMap<Spanned<String>, usize>,
}

/// One item of a character's sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Holding {
    /// An entry of the book.
    Entry {
        /// Which.
        entry: EntryId,
        /// What was chosen for it.
        choice: Option<String>,
        /// Its ranks, level or score.
        number: Option<usize>,
    },
    /// A number that belongs to no entry.
    Number {
        /// What it is called, such as `level`.
        name: String,
        /// Its value.
        number: usize,
    },
}

impl Holding {
    /// Writes it on a character's sheet.
    pub fn give_to(&self, character: &mut Character) {
        match self {
            Self::Entry { entry, choice, number } => {
                character.hold(*entry, choice.as_deref(), *number)
            }
            Self::Number { name, number } => character.set_number(name, *number),
        }
    }
}

impl Book {
    /// Reads a character from TOML. Its entries are named as a prerequisite would name them.
    pub fn character(
        &self,
        file: &str,
        text: &str,
        from: Origin,
    ) -> Result<Character, Vec<Diagnostic>> {
        let sheet: Sheet = toml::from_str(text).map_err(|error| {
            let fault = Diagnostic::error("character", file, error.message());
            vec![Diagnostic { span: error.span(), ..fault }.blame_pasting(text)]
        })?;
        let held = sheet.has.iter().map(|name| (name, None));
        let mut character = Character::default();
        let mut faults = Vec::new();
        for (name, number) in
            held.chain(sheet.numbers.iter().map(|(name, number)| (name, Some(*number))))
        {
            match self.holding(name.get_ref(), number, from) {
                Ok(holding) => holding.give_to(&mut character),
                Err(message) => {
                    faults.push(Diagnostic::error("character", file, message).at(name.span()))
                }
            }
        }
        if faults.is_empty() { Ok(character) } else { Err(faults) }
    }

    /// Reads one item of a character's sheet, such as `Knack (Rowing)`. The error says what is wrong.
    pub fn holding(
        &self,
        name: &str,
        number: Option<usize>,
        from: Origin,
    ) -> Result<Holding, String> {
        let Ok(Some(Tree::Leaf(leaf))) = self.parse(name, from) else {
            return Err("each item must name one thing".to_owned());
        };
        match (&leaf.target, number.or(leaf.minimum)) {
            _ if leaf.negated => Err("list only what the character has".to_owned()),
            (&Resolution::Found(entry), number) => {
                Ok(Holding::Entry { entry, choice: leaf.choice, number })
            }
            (Resolution::None, Some(number)) => Ok(Holding::Number { name: leaf.name, number }),
            _ => Err(self.why_unresolved(&leaf)),
        }
    }

    /// Why a requirement names no one entry, and what may have been meant.
    pub fn why_unresolved(&self, Leaf { name, target, .. }: &Leaf) -> String {
        if let Resolution::Ambiguous(entries) = target {
            let ids: Vec<&str> = entries.iter().map(|&entry| self.rules.id(entry)).collect();
            return format!("`{name}` could be {}; put its kind after it", ids.join(" or "));
        }
        let near = self.rules.nearest(name).map(|near| &self.rules.entry(near).name);
        let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
        format!("no entry is called `{name}`{hint}")
    }
}
