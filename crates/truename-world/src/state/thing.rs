//! One thing: what its file says, and what play has changed.

use std::collections::BTreeMap;
use std::rc::Rc;

use truename::command::Flags;
use truename::names::{Kinds, Name, Pronoun};

use super::Value;

/// A thing, room or actor. Ids are in listing order, which is the order of the world's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingId(pub(super) u32);

impl ThingId {
    /// The world itself, which is nowhere and holds the properties that belong to no thing.
    pub const WORLD: Self = Self(0);
    /// The character that the world's files call `player`.
    pub(crate) const PLAYER: Self = Self(1);

    /// The number by which staff know it: `#12`.
    pub fn number(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn from_number(number: usize) -> Self {
        Self(u32::try_from(number).unwrap_or(u32::MAX))
    }
}

/// The properties that a [`Name`] is made from.
const NAME_PROPERTIES: [&str; 6] = ["name", "aliases", "adjectives", "kind", "pronoun", "plural"];

pub(crate) const PRONOUNS: [(&str, Pronoun); 4] =
    [("it", Pronoun::It), ("he", Pronoun::He), ("she", Pronoun::She), ("they", Pronoun::They)];

pub(crate) type Properties = Vec<(Rc<str>, Value)>;

/// How a thing starts out, with all that it inherits from its kinds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Definition {
    pub location: Option<ThingId>,
    pub flags: Flags,
    pub properties: Properties,
}

/// What play has set, even to the value that it had.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Written {
    pub location: bool,
    pub flags: Flags,
    pub properties: BTreeMap<Rc<str>, Value>,
}

#[derive(Clone, Debug)]
pub(crate) struct Thing {
    pub id: Rc<str>,
    pub name: Name,
    pub location: Option<ThingId>,
    /// In listing order.
    pub contents: Vec<ThingId>,
    pub flags: Flags,
    /// Whether it has a `lends` property. Every command asks this of everything in scope.
    pub lends: bool,
    /// Whether it is a character whose player is not connected. It keeps its place, but is not
    /// among that place's contents.
    pub is_away: bool,
    pub defined: Definition,
    pub written: Written,
}

impl Thing {
    pub(super) fn new(id: Rc<str>, defined: Definition, kinds: &Kinds) -> Self {
        let name = make_name(|key| lookup(&defined.properties, key), kinds);
        let lends = lookup(&defined.properties, "lends").is_some();
        let (location, flags) = (defined.location, defined.flags);
        Self {
            id,
            name,
            location,
            contents: Vec::new(),
            flags,
            lends,
            is_away: false,
            defined,
            written: Written::default(),
        }
    }

    pub(super) fn property(&self, key: &str) -> Option<&Value> {
        self.written.properties.get(key).or_else(|| lookup(&self.defined.properties, key))
    }

    /// Brings up to date whatever is derived from a property.
    pub(super) fn refresh(&mut self, key: &str, kinds: &Kinds) {
        if key == "lends" {
            self.lends = self.property(key).is_some_and(|lends| !lends.entries().is_empty());
        } else if NAME_PROPERTIES.contains(&key) {
            self.name = make_name(|key| self.property(key), kinds);
        }
    }
}

pub(crate) fn lookup<'p>(properties: &'p Properties, key: &str) -> Option<&'p Value> {
    properties.iter().find(|(own, _)| **own == *key).map(|(_, value)| value)
}

fn make_name<'v>(property: impl Fn(&str) -> Option<&'v Value>, kinds: &Kinds) -> Name {
    let texts = |key: &str| property(key).into_iter().flat_map(Value::texts);
    let mut name = Name::builder(texts("name").next().unwrap_or("something"));
    name = texts("aliases").fold(name, |name, alias| name.alias(alias));
    name = texts("adjectives").fold(name, |name, adjective| name.adjective(adjective));
    name =
        texts("kind").flat_map(|kind| kinds.lineage(kind)).fold(name, |name, kind| name.kind(kind));
    name = texts("plural").fold(name, |name, plural| name.plural(plural));
    let pronoun = texts("pronoun").find_map(|word| PRONOUNS.iter().find(|(own, _)| *own == word));
    name.pronoun(pronoun.map_or(Pronoun::It, |(_, pronoun)| *pronoun)).build()
}
