//! One thing: what its file says, and what play has changed.

use std::collections::BTreeMap;
use std::rc::Rc;

use truename::command::{Flags, When};
use truename::names::{Kinds, Name, Pronoun};

use super::items::Items;
use super::{DefinedExit, SheetItem, Value};

/// A thing, room or actor. Ids are in listing order: that of the world's files, and then that in
/// which things were made. The id of a destroyed thing is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingId(pub(super) u64);

impl ThingId {
    /// The world itself, which is nowhere and holds the properties that belong to no thing.
    pub const WORLD: Self = Self(0);
    /// The character that the world's files call `player`.
    pub(crate) const PLAYER: Self = Self(1);

    /// The number by which staff know it: `#12`.
    pub fn number(self) -> u64 {
        self.0
    }

    /// The id of the thing at this place in the world's files.
    pub(crate) fn from_index(index: usize) -> Self {
        Self(index as u64)
    }

    /// Its place in the world's files. That of any other thing is past their end.
    pub(crate) fn index(self) -> usize {
        usize::try_from(self.0).unwrap_or(usize::MAX)
    }
}

/// The properties that a [`Name`] is made from.
const NAME_PROPERTIES: [&str; 6] = ["name", "aliases", "adjectives", "kind", "pronoun", "plural"];

/// The texts in which the parser looks for other words for a thing.
pub(super) const DESCRIPTIONS: [&str; 2] = ["listing", "description"];

pub(crate) const PRONOUNS: [(&str, Pronoun); 4] =
    [("it", Pronoun::It), ("he", Pronoun::He), ("she", Pronoun::She), ("they", Pronoun::They)];

pub(crate) type Properties = Vec<(Rc<str>, Value)>;

/// How a thing starts out, with all that it inherits from its kinds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Definition {
    pub location: Option<ThingId>,
    pub flags: Flags,
    pub properties: Properties,
    pub exits: Vec<DefinedExit>,
    /// The sets that it lends, and when.
    pub lends: Vec<(Rc<str>, When)>,
    pub sheet: Option<Rc<[SheetItem]>>,
}

/// What play has set, even to the value that it had.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Written {
    /// Whether play has moved it.
    pub location: bool,
    /// Those that play has set or cleared. Their values are among the thing's own.
    pub flags: Flags,
    pub properties: BTreeMap<Rc<str>, Value>,
    pub items: Items,
    pub came_from: Option<ThingId>,
    /// For a player, how many turns have passed while a timer was counting them.
    pub turns: u64,
}

/// Where a thing came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Files,
    /// It was made in play, from its kinds alone.
    Made,
    /// It is a copy of a thing in the files.
    Spawned {
        original: ThingId,
    },
    /// It is a server's character, or one of the things that the character started with.
    Starting {
        original: ThingId,
        character: ThingId,
    },
    /// It only keeps a place for something that the files no longer have.
    Missing,
}

impl Origin {
    pub(super) fn original(self) -> Option<ThingId> {
        match self {
            Self::Spawned { original } | Self::Starting { original, .. } => Some(original),
            Self::Files | Self::Made | Self::Missing => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Thing {
    pub id: Rc<str>,
    pub origin: Origin,
    pub name: Name,
    pub location: Option<ThingId>,
    /// In listing order.
    pub contents: Vec<ThingId>,
    pub flags: Flags,
    /// Whether it might lend a set. Every command asks this of everything in scope.
    pub may_lend: bool,
    /// Whether it might have any of the [`DESCRIPTIONS`]. An unknown noun has this asked of
    /// everything in scope.
    pub may_be_described: bool,
    /// Whether it is a character whose player is not connected. It keeps its place, but is not
    /// among that place's contents.
    pub is_away: bool,
    /// A copy shares its original's.
    pub defined: Rc<Definition>,
    pub written: Written,
}

impl Thing {
    /// A thing that is nowhere yet.
    pub(super) fn new(id: Rc<str>, origin: Origin, defined: Rc<Definition>, kinds: &Kinds) -> Self {
        Self {
            id,
            origin,
            name: make_name(|key| lookup(&defined.properties, key), kinds),
            location: None,
            contents: Vec::new(),
            flags: defined.flags,
            may_lend: !defined.lends.is_empty(),
            may_be_described: defined
                .properties
                .iter()
                .any(|(key, _)| DESCRIPTIONS.contains(&&**key)),
            is_away: false,
            defined,
            written: Written::default(),
        }
    }

    pub(super) fn property(&self, key: &str) -> Option<&Value> {
        self.written.properties.get(key).or_else(|| lookup(&self.defined.properties, key))
    }

    /// Writes a property or, with `None`, unwrites it. Returns what was written before.
    pub(super) fn write(
        &mut self,
        key: Rc<str>,
        value: Option<Value>,
        kinds: &Kinds,
    ) -> Option<Value> {
        self.may_be_described |= DESCRIPTIONS.contains(&&*key);
        let renames = NAME_PROPERTIES.contains(&&*key);
        let before = match value {
            Some(value) => self.written.properties.insert(key, value),
            None => self.written.properties.remove(&key),
        };
        if renames {
            self.name = make_name(|key| self.property(key), kinds);
        }
        before
    }

    /// Replaces all that play has written, and returns that. The thing stays where it is.
    pub(super) fn rewrite(&mut self, written: Written, flags: Flags, kinds: &Kinds) -> Written {
        let before = std::mem::replace(&mut self.written, written);
        self.flags = flags;
        let mut keys = before.properties.keys().chain(self.written.properties.keys());
        if keys.any(|key| NAME_PROPERTIES.contains(&&**key)) {
            self.name = make_name(|key| self.property(key), kinds);
        }
        before
    }
}

pub(crate) fn lookup<'p>(properties: &'p Properties, key: &str) -> Option<&'p Value> {
    properties.iter().find(|(own, _)| **own == *key).map(|(_, value)| value)
}

fn make_name<'v>(property: impl Fn(&str) -> Option<&'v Value>, kinds: &Kinds) -> Name {
    let texts = |key: &str| property(key).into_iter().flat_map(Value::texts);
    let mut name = Name::builder(texts("name").next().unwrap_or("something"));
    for alias in texts("aliases") {
        name = name.alias(alias);
    }
    for adjective in texts("adjectives") {
        name = name.adjective(adjective);
    }
    for kind in texts("kind").flat_map(|kind| kinds.lineage(kind)) {
        name = name.kind(kind);
    }
    for plural in texts("plural") {
        name = name.plural(plural);
    }
    name.pronoun(texts("pronoun").find_map(pronoun_named).unwrap_or(Pronoun::It)).build()
}

fn pronoun_named(word: &str) -> Option<Pronoun> {
    PRONOUNS.iter().find(|(own, _)| *own == word).map(|(_, pronoun)| *pronoun)
}
