//! A character's sheet: the entries of a rulebook that they have, and their numbers.

use std::fmt::{self, Debug};
use std::rc::Rc;

use truename::rules::{Tree, Verdict};

use super::items::{Item, Items};
use super::{State, ThingId};

/// What the state needs of a world's rulebook.
pub(crate) trait Rulebook: Debug {
    /// A prerequisite line that the game can judge alone, or else why it cannot.
    fn requirement(&self, line: &str) -> Result<Rc<Tree>, Vec<String>>;

    /// How far a sheet meets a requirement.
    fn check(&self, sheet: &[SheetItem], requirement: &Tree) -> Verdict;

    /// Where a sheet keeps the number that a word names, such as `Brawn` or `level`.
    fn number_named(&self, word: &str) -> Option<SheetKey>;

    /// Whether two names on sheets stand for the same, as those of an entry and its reprint do.
    fn are_alike(&self, one: &str, other: &str) -> bool;

    /// The name that a sheet would use today for one that was stored, if that is another.
    fn renamed(&self, name: &str) -> Option<Rc<str>>;

    /// The entries in a list that a slot names.
    fn listed(&self, state: &State, actor: ThingId, list: &str) -> Vec<ThingId>;
}

/// Names are kept as text, so that an entry which leaves the book is not lost from sheets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SheetKey {
    /// An entry's id, or the name of a number that belongs to no entry.
    pub name: Rc<str>,
    /// The `rowing` of `Knack (rowing)`.
    pub choice: Option<Rc<str>>,
}

impl fmt::Display for SheetKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.choice {
            Some(choice) => write!(formatter, "{} ({choice})", self.name),
            None => formatter.write_str(&self.name),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SheetItem {
    pub key: SheetKey,
    pub number: Option<f64>,
}

impl State {
    /// What the files give a character, with what play has written laid over it.
    pub(crate) fn sheet(&self, who: ThingId) -> Vec<SheetItem> {
        let own = self.thing(who);
        let mut sheet = own.defined.sheet.as_deref().unwrap_or_default().to_vec();
        for item in own.written.items.iter() {
            let Item::Sheet { key, is_held, number } = item else { continue };
            let key = self.current_key(key);
            match (sheet.iter().position(|own| own.key == key), is_held) {
                (Some(index), true) => sheet[index].number = *number,
                (Some(index), false) => {
                    sheet.remove(index);
                }
                (None, true) => sheet.push(SheetItem { key, number: *number }),
                (None, false) => {}
            }
        }
        sheet
    }

    /// A character's number for an item, if they have the item. One with no number gives 0, and a
    /// key with no choice the highest of any choice.
    pub(crate) fn number(&self, who: ThingId, key: &SheetKey) -> Option<f64> {
        let book = self.rulebook.as_ref()?;
        let is_meant = |item: &SheetItem| {
            book.are_alike(&item.key.name, &key.name)
                && (key.choice.is_none() || item.key.choice == key.choice)
        };
        let meant = self.sheet(who).into_iter().filter(is_meant);
        meant.map(|item| item.number.unwrap_or(0.0)).reduce(f64::max)
    }

    /// A stored key under the name that the rulebook has for it today.
    pub(super) fn current_key(&self, stored: &SheetKey) -> SheetKey {
        let renamed = self.rulebook.as_ref().and_then(|book| book.renamed(&stored.name));
        SheetKey { name: renamed.unwrap_or_else(|| stored.name.clone()), ..stored.clone() }
    }

    /// Writes an item on a sheet. One with no number leaves the number that was there.
    pub(crate) fn grant(&mut self, who: ThingId, item: SheetItem) {
        if item.number.is_some() || self.sheet(who).iter().all(|own| own.key != item.key) {
            self.write_on_sheet(who, item.key, true, item.number);
        }
    }

    /// Takes an item off a sheet: with the choice that is named, or else with any.
    pub(crate) fn revoke(&mut self, who: ThingId, key: &SheetKey) {
        for SheetItem { key: own, .. } in self.sheet(who) {
            if own.name == key.name && (key.choice.is_none() || own.choice == key.choice) {
                self.write_on_sheet(who, own, false, None);
            }
        }
    }

    /// An item that was stored under an older name is written under that, so that there is only
    /// one.
    fn write_on_sheet(&mut self, who: ThingId, key: SheetKey, is_held: bool, number: Option<f64>) {
        let key = self.stored_key(&self.thing(who).written.items, &key).unwrap_or(key);
        self.write_item(who, Item::Sheet { key, is_held, number });
    }

    /// The key under which an item was last written, which may be an older name for `current`.
    pub(super) fn stored_key(&self, items: &Items, current: &SheetKey) -> Option<SheetKey> {
        let stored = items.iter().filter_map(|item| match item {
            Item::Sheet { key, .. } if self.current_key(key) == *current => Some(key),
            _ => None,
        });
        stored.last().cloned()
    }

    /// Whether a character meets a prerequisite line of the world's rulebook. What only a person
    /// could judge is not met.
    pub fn meets(&self, who: ThingId, line: &str) -> bool {
        let Some(book) = &self.rulebook else { return false };
        book.requirement(line).is_ok_and(|requirement| self.meets_requirement(who, &requirement))
    }

    pub(super) fn meets_requirement(&self, who: ThingId, requirement: &Tree) -> bool {
        let Some(book) = &self.rulebook else { return false };
        book.check(&self.sheet(who), requirement) == Verdict::Met
    }
}
