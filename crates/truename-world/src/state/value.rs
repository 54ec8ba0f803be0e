//! The values that a thing's properties can hold.

use std::rc::Rc;

use super::ThingId;

/// The value of a property. Values never change in place, so the journal can keep old ones cheaply.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// No value.
    #[default]
    Nil,
    /// True or false.
    Bool(bool),
    /// A number.
    Number(f64),
    /// Text.
    Text(Rc<str>),
    /// A thing or room.
    Thing(ThingId),
    /// Values in order.
    List(Rc<[Value]>),
    /// Named values, in the order written.
    Table(Rc<[(Rc<str>, Value)]>),
}

impl Value {
    /// Whether it counts as true in a condition: all but nothing, false and zero do.
    pub fn is_true(&self) -> bool {
        match self {
            Self::Nil | Self::Bool(false) => false,
            Self::Number(number) => *number != 0.0,
            _ => true,
        }
    }

    /// The text, if it is text.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The number, if it is one.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The thing, if it is one.
    pub fn thing(&self) -> Option<ThingId> {
        match self {
            Self::Thing(thing) => Some(*thing),
            _ => None,
        }
    }

    /// The items of a list. Nothing has none, and any other value is its own only item.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Nil => &[],
            Self::List(items) => items,
            other => std::slice::from_ref(other),
        }
    }

    /// Whether it is one of these things, or has one anywhere inside it.
    pub(super) fn mentions_any(&self, things: &[ThingId]) -> bool {
        match self {
            Self::Thing(thing) => things.contains(thing),
            Self::List(items) => items.iter().any(|item| item.mentions_any(things)),
            Self::Table(entries) => entries.iter().any(|(_, item)| item.mentions_any(things)),
            _ => false,
        }
    }

    /// The texts among its [items](Self::items).
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.items().iter().filter_map(Self::text)
    }

    /// The entries of a table. Any other value has none.
    pub fn entries(&self) -> &[(Rc<str>, Self)] {
        match self {
            Self::Table(entries) => entries,
            _ => &[],
        }
    }

    /// One entry of a table.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(own, _)| **own == *key).map(|(_, value)| value)
    }

    /// This table with one entry replaced or added or, if `value` is nothing, removed.
    pub fn with(&self, key: &str, value: Self) -> Self {
        let mut entries = self.entries().to_vec();
        match entries.iter_mut().find(|(own, _)| **own == *key) {
            Some(entry) => entry.1 = value,
            None => entries.push((key.into(), value)),
        }
        entries.retain(|(_, value)| *value != Self::Nil);
        Self::Table(entries.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<ThingId> for Value {
    fn from(thing: ThingId) -> Self {
        Self::Thing(thing)
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        Self::List(items.into_iter().collect())
    }
}
