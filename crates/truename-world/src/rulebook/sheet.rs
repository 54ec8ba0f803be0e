//! A character's sheet: a table whose keys are entries' ids, with any choice in brackets, and the
//! names of other numbers. Ids are kept as text, so an entry that leaves the book loses nothing.

use std::borrow::Cow;

use truename::rules::{Character, EntryId, Tree, Verdict, key};
use truename_books::Holding;

use super::Catalogue;
use crate::{State, ThingId, Value};

/// The property that holds a sheet. No property of an author's is likely to have its name.
pub(crate) const SHEET: &str = "character sheet";

impl Catalogue {
    fn key_of(&self, holding: &Holding) -> (String, Value) {
        match holding {
            Holding::Number { name, number } => (key(name), Value::Number(*number)),
            Holding::Entry { entry, choice, number } => {
                let choice = choice.as_ref().map(|choice| format!(" ({})", key(choice)));
                let id = self.book.rules().id(*entry);
                (
                    format!("{id}{}", choice.unwrap_or_default()),
                    number.map_or(Value::Bool(true), Value::Number),
                )
            }
        }
    }

    /// An id holds its source, which is often just the book's title. So that a new title strips no
    /// character, an id that has gone stands for the one entry that differs only in its source, or
    /// for the guessed entry of its name.
    fn current<'a>(&self, key: &'a str) -> Cow<'a, str> {
        let (id, rules) = (key.split(" (").next().unwrap_or(key), self.book.rules());
        if !id.contains(':') {
            return self.key_for_number(key).map_or(key.into(), Cow::Owned);
        }
        let gone = id.split_once(':').filter(|_| rules.with_id(id).is_none());
        let moved = |(name, _)| self.by_bare_id.get(name).copied().flatten();
        match gone.and_then(|gone| moved(gone).or_else(|| self.book.successor(id))) {
            Some(entry) => format!("{}{}", rules.id(entry), &key[id.len()..]).into(),
            None => key.into(),
        }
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

    /// A sheet in the world's files, with one more item.
    pub(crate) fn declare(&self, sheet: &Value, holding: &Holding) -> Value {
        let (key, value) = self.key_of(holding);
        if matches!(holding, Holding::Number { .. }) {
            self.numbers.borrow_mut().insert(key.clone());
        }
        sheet.with(&key, value)
    }

    /// Writes an item on a sheet. One with no number leaves the number that was there.
    pub(crate) fn grant(&self, state: &mut State, who: ThingId, holding: &Holding) {
        let (key, value) = self.key_of(holding);
        let sheet = state.property(who, SHEET).unwrap_or(&Value::Nil);
        let written =
            sheet.entries().iter().map(|(own, _)| own).find(|own| self.current(own) == key);
        if value.number().is_some() || written.is_none() {
            state.set_property(who, SHEET, sheet.with(written.map_or(&key, |own| own), value));
        }
    }

    /// Takes an entry off a sheet: with the choice that is named, or else with any.
    pub(crate) fn revoke(&self, state: &mut State, who: ThingId, holding: &Holding) {
        let (key, _) = self.key_of(holding);
        let items = state.property(who, SHEET).map_or(&[][..], Value::entries).iter();
        let kept = items.filter(|(own, _)| {
            let own = self.current(own);
            own != key && own.split(" (").next() != Some(&key)
        });
        state.set_property(who, SHEET, Value::Table(kept.cloned().collect()));
    }

    pub(crate) fn holdings(&self, state: &State, who: ThingId) -> Vec<Holding> {
        let items = state.property(who, SHEET).map_or(&[][..], Value::entries).iter();
        let holdings = items.filter_map(|(key, value)| {
            let (key, number) = (self.current(key), value.number());
            let (id, choice) = key.split_once(" (").unwrap_or((&key, ""));
            let choice = choice.strip_suffix(')').map(str::to_owned);
            match self.book.rules().with_id(id) {
                Some(entry) => Some(Holding::Entry { entry, choice, number }),
                None if id.contains(':') => None,
                None => Some(Holding::Number { name: id.to_owned(), number: number? }),
            }
        });
        holdings.collect()
    }

    pub(crate) fn held(
        &self,
        state: &State,
        who: ThingId,
    ) -> impl Iterator<Item = EntryId> + use<> {
        self.holdings(state, who).into_iter().filter_map(|holding| match holding {
            Holding::Entry { entry, .. } => Some(entry),
            Holding::Number { .. } => None,
        })
    }

    /// A sheet is whole, so a number that it lacks is 0, and a choice that it lacks was not made.
    pub(crate) fn check(&self, state: &State, who: ThingId, tree: &Tree) -> Verdict {
        let (mut character, rules) = (Character::complete(), self.book.rules());
        let holdings = self.holdings(state, who);
        for name in self.numbers.borrow().iter() {
            // A 0 beside a number below 0 would meet what that number does not.
            let is_written = |holding: &Holding| matches!(holding, Holding::Number { name: own, .. } if own == name);
            if !holdings.iter().any(is_written) {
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
}

impl State {
    /// Whether a character meets a prerequisite line of the world's rulebook. What only a person
    /// could judge is not met.
    pub fn meets(&self, who: ThingId, line: &str) -> bool {
        self.catalogue.as_ref().is_some_and(|catalogue| {
            catalogue
                .tree(line)
                .is_some_and(|tree| catalogue.check(self, who, &tree) == Verdict::Met)
        })
    }
}
