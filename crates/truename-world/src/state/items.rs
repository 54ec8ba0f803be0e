//! What play has written of a thing's exits, lending, sets and sheet, one item at a time.

use std::rc::Rc;

use truename::command::When;

use super::{SheetKey, ThingId};

/// One item. Where it says `None` or `false`, play has taken the item away, whatever the files say.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Item {
    Exit { direction: Rc<str>, to: Option<ThingId> },
    Lending { set: Rc<str>, when: Option<When> },
    Set { name: Rc<str>, is_given: bool },
    Sheet { key: SheetKey, is_held: bool, number: Option<f64> },
}

impl Item {
    /// Whether writing one replaces the other.
    pub(super) fn has_key_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Exit { direction: own, .. }, Self::Exit { direction: other, .. })
            | (Self::Lending { set: own, .. }, Self::Lending { set: other, .. })
            | (Self::Set { name: own, .. }, Self::Set { name: other, .. }) => own == other,
            (Self::Sheet { key: own, .. }, Self::Sheet { key: other, .. }) => own == other,
            _ => false,
        }
    }

    /// Whether the item that replaces this one is listed where this one was, and not last.
    fn keeps_its_position(&self) -> bool {
        match self {
            Self::Exit { to, .. } => to.is_some(),
            Self::Lending { when, .. } => when.is_some(),
            Self::Sheet { is_held, .. } => *is_held,
            // A set that is given again moves to the top.
            Self::Set { .. } => false,
        }
    }
}

/// An item with its position. Positions never shift, so one change is one row to store.
pub(super) type PositionedItem = (i64, Item);

/// In the order of their positions.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Items(Vec<PositionedItem>);

impl Items {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Item> + Clone {
        self.0.iter().map(|(_, item)| item)
    }

    pub(super) fn positioned(&self) -> &[PositionedItem] {
        &self.0
    }

    /// What is written now under the key of `item`.
    pub(super) fn get(&self, item: &Item) -> Option<&PositionedItem> {
        self.0.iter().find(|(_, own)| own.has_key_of(item))
    }

    /// Returns what it replaced.
    pub(super) fn write(&mut self, item: Item) -> Option<PositionedItem> {
        let position = match self.get(&item) {
            Some((position, own)) if own.keeps_its_position() => *position,
            _ => self.0.last().map_or(0, |(last, _)| last.saturating_add(1)),
        };
        self.put((position, item))
    }

    /// Writes an item at a given position. Returns what it replaced.
    pub(super) fn put(&mut self, positioned: PositionedItem) -> Option<PositionedItem> {
        let before = self.remove(&positioned.1);
        self.0.insert(self.0.partition_point(|(own, _)| *own <= positioned.0), positioned);
        before
    }

    /// Unwrites whatever has the key of `item`, so that the files' own shows again.
    pub(super) fn remove(&mut self, item: &Item) -> Option<PositionedItem> {
        let index = self.0.iter().position(|(_, own)| own.has_key_of(item))?;
        Some(self.0.remove(index))
    }
}

/// The files' entries in their order, each replaced or taken away by what play has written under
/// its key, and then the entries that play has added.
pub(super) fn overlay<K: PartialEq, V>(
    defined: impl Iterator<Item = (K, V)> + Clone,
    written: impl Iterator<Item = (K, Option<V>)> + Clone,
) -> impl Iterator<Item = (K, V)> {
    let (all_defined, all_written) = (defined.clone(), written.clone());
    let kept = defined
        .map(move |(key, value)| find(all_written.clone(), &key).unwrap_or((key, Some(value))));
    let added = written.filter(move |(key, _)| find(all_defined.clone(), key).is_none());
    kept.chain(added).filter_map(|(key, value)| Some((key, value?)))
}

fn find<K: PartialEq, V>(mut entries: impl Iterator<Item = (K, V)>, key: &K) -> Option<(K, V)> {
    entries.find(|(own, _)| own == key)
}
