//! Reading a sheet by the book. The state keeps its items as names, and here they become entries.

use std::rc::Rc;

use truename::internal::key;
use truename::rules::{Character, EntryId, Origin, Tree, Verdict};
use truename_books::internal::Holding;

use super::{Catalogue, bare_id};
use crate::state::{Rulebook, SheetItem, SheetKey, State, ThingId};

impl Catalogue {
    /// A holding as a sheet keeps it.
    pub(crate) fn item(&self, holding: &Holding) -> SheetItem {
        let (name, choice, number) = match holding {
            Holding::Number { name, number } => (key(name).into(), None, Some(*number)),
            Holding::Entry { entry, choice, number } => {
                let choice = choice.as_deref().map(|choice| key(choice).into());
                (self.book.rules().id(*entry).into(), choice, *number)
            }
        };
        SheetItem { key: SheetKey { name, choice }, number }
    }

    /// The same, for an item in the world's files. Conditions may then name its number.
    pub(crate) fn declare(&self, holding: &Holding) -> SheetItem {
        if let Holding::Number { name, .. } = holding {
            self.numbers.borrow_mut().insert(key(name));
        }
        self.item(holding)
    }

    /// What a sheet says, less any entries that the book no longer has.
    pub(crate) fn holdings(&self, sheet: &[SheetItem]) -> Vec<Holding> {
        sheet.iter().filter_map(|item| self.holding(item)).collect()
    }

    fn holding(&self, SheetItem { key, number }: &SheetItem) -> Option<Holding> {
        if let Some(entry) = self.book.rules().with_id(&key.name) {
            let choice = key.choice.as_deref().map(str::to_owned);
            return Some(Holding::Entry { entry, choice, number: *number });
        }
        if is_id(&key.name) {
            return None;
        }
        Some(Holding::Number { name: key.name.to_string(), number: (*number)? })
    }

    pub(super) fn held(&self, state: &State, who: ThingId) -> Vec<EntryId> {
        let sheet = state.sheet(who);
        sheet.iter().filter_map(|item| self.book.rules().with_id(&item.key.name)).collect()
    }

    /// Where a number is kept now. The book may have gained an entry for it since it was written,
    /// and a score may have been written under its short name.
    fn key_for_number(&self, name: &str) -> Option<String> {
        if self.numbers.borrow().contains(name) {
            return None;
        }
        let mut tree = self.tree(name)?;
        if tree.leaves().first()?.score.is_some() {
            tree = self.tree(&format!("{name} 0"))?;
        }
        let leaf = *tree.leaves().first()?;
        match leaf.target.found() {
            Some(entry) => Some(self.book.rules().id(entry).to_owned()),
            None => leaf.score.as_deref().map(key),
        }
    }
}

/// Whether a name on a sheet is an entry's id, and not the name of some other number.
fn is_id(name: &str) -> bool {
    name.contains(':')
}

impl Rulebook for Catalogue {
    fn requirement(&self, line: &str) -> Result<Rc<Tree>, Vec<String>> {
        let unreadable = || vec!["this is neither a condition nor a prerequisite line".to_owned()];
        let tree = self.tree(line).ok_or_else(unreadable)?;
        let reasons = self.why_undecidable(&tree);
        if reasons.is_empty() { Ok(tree) } else { Err(reasons) }
    }

    /// A sheet is whole, so a number that it lacks is 0, and a choice that it lacks was not made.
    fn check(&self, sheet: &[SheetItem], tree: &Tree) -> Verdict {
        let (mut character, rules) = (Character::complete(), self.book.rules());
        let holdings = self.holdings(sheet);
        for name in self.numbers.borrow().iter() {
            // A 0 beside a number below 0 would meet what that number does not.
            let is_written = holdings.iter().any(|holding| match holding {
                Holding::Number { name: written, .. } => written == name,
                Holding::Entry { .. } => false,
            });
            if !is_written {
                character.set_number(name, 0.0);
            }
        }
        for holding in &holdings {
            match holding {
                Holding::Entry { entry, choice, number } => {
                    character.hold(*entry, choice.as_deref().or(Some("")), *number)
                }
                Holding::Number { name, number } => character.set_number(name, *number),
            }
        }
        character.check(rules, tree)
    }

    fn number_named(&self, word: &str) -> Option<SheetKey> {
        self.requirement(&format!("{word} 1")).ok()?;
        let holding = self.book.holding(word, Some(0.0), Origin::default()).ok()?;
        Some(self.item(&holding).key)
    }

    fn are_alike(&self, one: &str, other: &str) -> bool {
        let rules = self.book.rules();
        match (rules.with_id(one), rules.with_id(other)) {
            (Some(one), Some(other)) => rules.are_alike(one, other),
            _ => one == other,
        }
    }

    /// An id holds its source, which is often just the book's title. So that a new title strips no
    /// character, an id that has gone stands for the one entry that differs only in its source, or
    /// for the guessed entry of its name.
    fn renamed(&self, name: &str) -> Option<Rc<str>> {
        let rules = self.book.rules();
        if !is_id(name) {
            return self.key_for_number(name).map(Rc::from);
        }
        if rules.with_id(name).is_some() {
            return None;
        }
        let moved = self.by_bare_id.get(bare_id(name)).copied().flatten();
        Some(rules.id(moved.or_else(|| self.book.successor(name))?).into())
    }

    fn listed(&self, state: &State, actor: ThingId, list: &str) -> Vec<ThingId> {
        self.things_in(state, actor, list)
    }
}
