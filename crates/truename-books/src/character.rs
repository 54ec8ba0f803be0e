//! A character sheet, for checking prerequisites against.

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;
use truename::names::Diagnostic;
use truename::rules::{Character, Origin, Resolution, Tree};

use crate::Book;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Sheet {
    #[serde(rename = "name")]
    _name: String,
    has: Vec<Spanned<String>>,
    numbers: IndexMap<Spanned<String>, usize>,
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
            vec![Diagnostic {
                span: error.span(),
                ..Diagnostic::error("character", file, error.message())
            }]
        })?;
        let held = sheet.has.iter().map(|name| (name, None));
        let mut character = Character::default();
        let mut faults = Vec::new();
        for (name, number) in
            held.chain(sheet.numbers.iter().map(|(name, number)| (name, Some(*number))))
        {
            if let Err(message) = self.give(&mut character, name.get_ref(), number, from) {
                faults.push(Diagnostic::error("character", file, message).at(name.span()));
            }
        }
        if faults.is_empty() { Ok(character) } else { Err(faults) }
    }

    fn give(
        &self,
        character: &mut Character,
        name: &str,
        number: Option<usize>,
        from: Origin,
    ) -> Result<(), String> {
        let Ok(Some(Tree::Leaf(leaf))) = self.parse(name, from) else {
            return Err("each item must name one thing".to_owned());
        };
        match (&leaf.target, number.or(leaf.minimum)) {
            _ if leaf.negated => return Err("list only what the character has".to_owned()),
            (Resolution::Found(entry), number) => {
                character.hold(*entry, leaf.choice.as_deref(), number)
            }
            (Resolution::Ambiguous(entries), _) => {
                let ids: Vec<&str> = entries.iter().map(|&entry| self.rules.id(entry)).collect();
                return Err(format!(
                    "`{name}` could be {}; put its kind after it",
                    ids.join(" or ")
                ));
            }
            (Resolution::None, Some(number)) => character.set_number(&leaf.name, number),
            (Resolution::None, None) => {
                let near = self.rules.nearest(&leaf.name).map(|near| &self.rules.entry(near).name);
                let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                return Err(format!("no entry is called `{name}`{hint}"));
            }
        }
        Ok(())
    }
}
