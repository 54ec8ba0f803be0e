//! A character sheet, for checking prerequisites against.
//!
//! Each item is parsed as a prerequisite would be, so the two cannot disagree about what a name
//! means.
//!
//! ```text
//! has = ["Knack (Rowing)"]     the feat Knack, with the choice `Rowing`
//! numbers = { Str = 14 }       14 in Strength, whether or not that is an entry
//! ```

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;
use truename::names::Diagnostic;
use truename::rules::{Character, EntryId, Leaf, Origin, Resolution, Tree};

use crate::Book;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CharacterSheet {
    #[serde(rename = "name")]
    _name: String,
    has: Vec<Spanned<String>>,
    numbers: IndexMap<Spanned<String>, Amount>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, or a rank such as \"expert\"")]
enum Amount {
    Number(f64),
    Rank(String),
}

/// One item of a character's sheet.
#[derive(Clone, Debug, PartialEq)]
pub enum Holding {
    /// An entry of the book.
    Entry {
        /// Which.
        entry: EntryId,
        /// What was chosen for it.
        choice: Option<String>,
        /// Its ranks, level or score.
        number: Option<f64>,
    },
    /// A number that belongs to no entry.
    Number {
        /// What it is called, such as `level`.
        name: String,
        /// Its value.
        number: f64,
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
    ///
    /// # Errors
    /// If it is not such TOML, and for each item that names no one entry.
    pub fn character(
        &self,
        file: &str,
        text: &str,
        from: Origin,
    ) -> Result<Character, Vec<Diagnostic>> {
        let sheet: CharacterSheet = toml::from_str(text).map_err(|error| {
            let diagnostic = Diagnostic::error("character", file, error.message());
            vec![Diagnostic { span: error.span(), ..diagnostic }.blame_pasting(text)]
        })?;
        let held = sheet.has.iter().map(|name| (name, Ok(None)));
        let numbers = sheet.numbers.iter().map(|(name, amount)| match amount {
            Amount::Number(number) => (name, Ok(Some(*number))),
            Amount::Rank(rank) => (name, self.rank(rank).map(Some)),
        });
        let mut character = Character::default();
        let mut errors = Vec::new();
        for (name, number) in held.chain(numbers) {
            match number.and_then(|number| self.holding(name.get_ref(), number, from)) {
                Ok(holding) => holding.give_to(&mut character),
                Err(message) => {
                    errors.push(Diagnostic::error("character", file, message).at(name.span()))
                }
            }
        }
        if errors.is_empty() { Ok(character) } else { Err(errors) }
    }

    /// What a rank such as `expert` is worth. The error says what is wrong.
    #[doc(hidden)]
    pub fn rank(&self, name: &str) -> Result<f64, String> {
        self.forms.ranks.worth(name)
    }

    /// Reads one item of a character's sheet, such as `Knack (Rowing)`. The error says what is
    /// wrong.
    #[doc(hidden)]
    pub fn holding(
        &self,
        name: &str,
        number: Option<f64>,
        from: Origin,
    ) -> Result<Holding, String> {
        if number.is_some_and(|number| !number.is_finite()) {
            return Err("a number must be finite".to_owned());
        }
        let mut leaf = self.one_leaf(name, from)?;
        // With a number, `Strength` is the score, even in a book that has a Strength domain.
        if leaf.score.is_some() && leaf.minimum.is_none() && number.is_some() {
            leaf = self.one_leaf(&format!("{name} 0"), from)?;
        }
        match (&leaf.target, number.or(leaf.minimum)) {
            _ if leaf.negated => Err("list only what the character has".to_owned()),
            (&Resolution::Found(entry), number) => {
                Ok(Holding::Entry { entry, choice: leaf.choice, number })
            }
            (Resolution::None, Some(number)) => {
                Ok(Holding::Number { name: leaf.score.unwrap_or(leaf.name), number })
            }
            _ => Err(self.why_unresolved(&leaf)),
        }
    }

    fn one_leaf(&self, name: &str, from: Origin) -> Result<Leaf, String> {
        match self.parse(name, from) {
            Ok(Some(Tree::Leaf(leaf))) => Ok(*leaf),
            _ => Err("each item must name one thing".to_owned()),
        }
    }

    /// Why a requirement names no one entry, and what may have been meant.
    #[doc(hidden)]
    pub fn why_unresolved(&self, Leaf { name, target, .. }: &Leaf) -> String {
        if let Resolution::Ambiguous(entries) = target {
            let ids: Vec<&str> = entries.iter().map(|&entry| self.rules.id(entry)).collect();
            return format!("`{name}` could be {}; put its kind after it", ids.join(" or "));
        }
        match self.rules.nearest(name) {
            Some(near) => format!(
                "no entry is called `{name}`; did you mean `{}`?",
                self.rules.entry(near).name
            ),
            None => format!("no entry is called `{name}`"),
        }
    }
}
