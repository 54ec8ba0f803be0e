//! `[overrule]` in `rulebook.toml`: the author's last word on a name, one name to a line.
//!
//! ```text
//! "sea legs" = "everyday"
//! bane = { prefer = "spell.bane:local!book" }
//! ```
//!
//! Most rulings become conventions for the linker. A preference is applied afterwards, to what is
//! left ambiguous.

use std::fmt;

use indexmap::IndexMap;
use serde::Deserialize;
use truename::internal::key;
use truename::rules::{Conventions, Resolution, Rulebook};

/// What is to be done with one name.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ruling {
    /// It is not linked, unless the text marks it.
    Never,
    /// It needs italics, capitals or a label.
    Everyday,
    /// Where it is ambiguous, it means the entry with this id.
    Prefer(String),
    /// It is linked everywhere, to the entry with this id.
    Always(String),
}

/// The rulings, by their names.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Rulings(IndexMap<String, Ruling>);

impl Ruling {
    /// The line that says this of a name.
    pub fn line(&self, name: &str) -> String {
        format!("{} = {self}", toml::Value::from(key(name)))
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Never => write!(out, "\"never\""),
            Self::Everyday => write!(out, "\"everyday\""),
            Self::Prefer(id) => write!(out, "{{ prefer = {} }}", toml::Value::from(id.as_str())),
            Self::Always(id) => write!(out, "{{ always = {} }}", toml::Value::from(id.as_str())),
        }
    }
}

impl Rulings {
    /// Takes in later rulings, and files them by their names' keys.
    pub fn extend(&mut self, later: Self) {
        self.0.extend(later.0.into_iter().map(|(name, ruling)| (key(&name), ruling)));
    }

    pub fn of(&self, name: &str) -> Option<&Ruling> {
        // Most books have none, and need not fold the name.
        if self.0.is_empty() { None } else { self.0.get(&key(name)) }
    }

    /// The ids that they cite.
    pub fn ids(&self) -> impl Iterator<Item = &String> {
        self.0.values().filter_map(|ruling| match ruling {
            Ruling::Prefer(id) | Ruling::Always(id) => Some(id),
            Ruling::Never | Ruling::Everyday => None,
        })
    }

    /// Tells the linker of them, in place of whatever else forces their names.
    pub fn add_to(&self, conventions: &mut Conventions) {
        conventions.force.retain(|(name, _)| self.of(name).is_none());
        for (name, ruling) in self.0.clone() {
            match ruling {
                Ruling::Never => conventions.never.push(name),
                Ruling::Everyday => conventions.everyday.push(name),
                Ruling::Always(id) => conventions.force.push((name, id)),
                Ruling::Prefer(_) => {}
            }
        }
    }

    /// Makes an ambiguous name mean the entry that is ruled for it, if that is one of the rivals.
    pub fn settle(&self, name: &str, resolution: &mut Resolution, rules: &Rulebook) {
        if let Resolution::Ambiguous(rivals) = resolution
            && let Some(Ruling::Prefer(id) | Ruling::Always(id)) = self.of(name)
            && let Some(entry) = rules.with_id(id).filter(|entry| rivals.contains(entry))
        {
            *resolution = Resolution::Found(entry);
        }
    }
}
