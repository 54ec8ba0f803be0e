//! Keeping the things, and finding one by its number or its id.
//!
//! ```text
//! 0, 1             the world and the player
//! 2 and on         the rest of the files' things, with no gaps
//! after those      things made in play, with a gap for each that has been forgotten
//! FIRST_MISSING..  stand-ins for things that were stored, and that the files no longer have
//! ```
//!
//! Any other number reads as a thing that does not exist, so nothing that holds one need be told
//! when its thing is freed.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use truename::command::Flags;
use truename::names::Kinds;

use super::thing::{Origin, Thing};
use super::{Definition, ThingId};

/// Stand-ins for missing things are numbered from here, which no count of made things reaches.
const FIRST_MISSING: u64 = 1 << 50;

#[derive(Clone, Debug)]
pub(super) struct Things {
    /// Those of the world's files, by number.
    defined: Vec<Thing>,
    /// All others. Their numbers have gaps, since a destroyed thing's is never used again.
    others: FxHashMap<ThingId, Box<Thing>>,
    by_id: HashMap<Rc<str>, ThingId>,
    /// The stand-ins, by the ids of the missing things.
    missing: BTreeMap<Rc<str>, ThingId>,
    /// By original.
    copies: FxHashMap<ThingId, BTreeSet<ThingId>>,
    /// By character and original.
    starting_copies: FxHashMap<(ThingId, ThingId), ThingId>,
    /// The number of the next thing to be made.
    pub next_number: u64,
    /// What any other number reads as.
    forgotten: Thing,
}

fn nonexistent(id: Rc<str>) -> Thing {
    let definition = Definition { flags: Flags::VANISHING, ..Definition::default() };
    Thing::new(id, Origin::Missing, Rc::new(definition), &Kinds::default())
}

impl Things {
    pub(super) fn new(definitions: Vec<(Rc<str>, Definition)>, kinds: &Kinds) -> Self {
        let define = |(id, definition)| Thing::new(id, Origin::Files, Rc::new(definition), kinds);
        let mut defined: Vec<Thing> = definitions.into_iter().map(define).collect();
        let mut by_id = HashMap::with_capacity(defined.len());
        for index in 0..defined.len() {
            let (thing, own) = (ThingId::from_index(index), &mut defined[index]);
            by_id.insert(Rc::clone(&own.id), thing);
            own.location = own.defined.location;
            if let Some(holder) = own.location {
                defined[holder.index()].contents.push(thing);
            }
        }
        Self {
            next_number: defined.len() as u64,
            defined,
            others: FxHashMap::default(),
            by_id,
            missing: BTreeMap::new(),
            copies: FxHashMap::default(),
            starting_copies: FxHashMap::default(),
            forgotten: nonexistent("(destroyed)".into()),
        }
    }

    #[inline]
    pub(super) fn get(&self, thing: ThingId) -> &Thing {
        match self.defined.get(thing.index()) {
            Some(own) => own,
            None => self.others.get(&thing).map_or(&self.forgotten, Box::as_ref),
        }
    }

    /// `None` if it is forgotten or missing, and so cannot be changed.
    pub(super) fn get_mut(&mut self, thing: ThingId) -> Option<&mut Thing> {
        self.holder_mut(thing).filter(|own| own.origin != Origin::Missing)
    }

    /// The stand-in for a missing thing can hold what waits for it.
    fn holder_mut(&mut self, thing: ThingId) -> Option<&mut Thing> {
        match self.defined.get_mut(thing.index()) {
            Some(own) => Some(own),
            None => self.others.get_mut(&thing).map(Box::as_mut),
        }
    }

    pub(super) fn contains(&self, thing: ThingId) -> bool {
        self.get(thing).origin != Origin::Missing
    }

    pub(super) fn find(&self, id: &str) -> Option<ThingId> {
        self.by_id.get(id).copied()
    }

    /// A forgotten thing, if one could have had this number in its id.
    pub(super) fn forgotten_by(&self, number: u64) -> Option<ThingId> {
        if number >= self.next_number {
            return None;
        }
        // Growing files may have given its number to another, but no thing ever has this one.
        let never_used = ThingId(FIRST_MISSING - 1);
        Some(if self.contains(ThingId(number)) { never_used } else { ThingId(number) })
    }

    pub(super) fn defined(&self) -> impl Iterator<Item = ThingId> + use<> {
        (0..self.defined.len()).map(ThingId::from_index)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = ThingId> + use<> {
        let mut made: Vec<ThingId> =
            self.others.keys().copied().filter(|thing| thing.0 < FIRST_MISSING).collect();
        made.sort_unstable();
        self.defined().chain(made)
    }

    pub(super) fn copies(&self, original: ThingId) -> impl Iterator<Item = ThingId> {
        self.copies.get(&original).into_iter().flatten().copied()
    }

    pub(super) fn starting_copy(&self, character: ThingId, original: ThingId) -> Option<ThingId> {
        self.starting_copies.get(&(character, original)).copied()
    }

    /// With the character itself.
    pub(super) fn starting_copies_of(&self, character: ThingId) -> impl Iterator<Item = ThingId> {
        let own = self.starting_copies.iter().filter(|((owner, _), _)| *owner == character);
        own.map(|(_, &copy)| copy).collect::<BTreeSet<_>>().into_iter()
    }

    pub(super) fn take_number(&mut self) -> ThingId {
        self.next_number += 1;
        ThingId(self.next_number - 1)
    }

    /// Adds a thing that is not from the files. It must be nowhere.
    pub(super) fn insert(&mut self, thing: ThingId, own: Box<Thing>) {
        self.by_id.insert(Rc::clone(&own.id), thing);
        if let Some(original) = own.origin.original() {
            self.copies.entry(original).or_default().insert(thing);
        }
        if let Origin::Starting { original, character } = own.origin {
            self.starting_copies.insert((character, original), thing);
        }
        self.others.insert(thing, own);
    }

    /// The reverse of [`insert`](Self::insert).
    pub(super) fn remove(&mut self, thing: ThingId) -> Option<Box<Thing>> {
        let own = self.others.remove(&thing)?;
        self.by_id.remove(&own.id);
        if let Some(original) = own.origin.original()
            && let Some(copies) = self.copies.get_mut(&original)
        {
            copies.remove(&thing);
        }
        if let Origin::Starting { original, character } = own.origin {
            self.starting_copies.remove(&(character, original));
        }
        Some(own)
    }

    /// Leaves only the things of the files, which must hold no others.
    pub(super) fn remove_others(&mut self) {
        self.by_id.retain(|_, thing| thing.index() < self.defined.len());
        self.others.clear();
        self.missing.clear();
        self.copies.clear();
        self.starting_copies.clear();
        self.next_number = self.defined.len() as u64;
    }

    /// The stand-in for the missing thing with this id.
    pub(super) fn stand_in(&mut self, id: &str) -> ThingId {
        if let Some(&known) = self.missing.get(id) {
            return known;
        }
        let thing = ThingId(FIRST_MISSING + self.missing.len() as u64);
        self.missing.insert(id.into(), thing);
        self.others.insert(thing, Box::new(nonexistent(id.into())));
        thing
    }

    pub(super) fn is_missing(&self, thing: ThingId) -> bool {
        thing.0 >= FIRST_MISSING
    }

    /// The stand-ins, in the order of their ids.
    pub(super) fn missing(&self) -> impl Iterator<Item = ThingId> {
        self.missing.values().copied()
    }

    /// Puts a thing somewhere, with no checks and no journal.
    pub(super) fn place(&mut self, thing: ThingId, holder: Option<ThingId>) {
        let Some(own) = self.get_mut(thing) else { return };
        let (before, is_away) = (std::mem::replace(&mut own.location, holder), own.is_away);
        if let Some(before) = before
            && let Some(before) = self.holder_mut(before)
            && let Ok(index) = before.contents.binary_search(&thing)
        {
            before.contents.remove(index);
        }
        if !is_away
            && let Some(holder) = holder
            && let Some(holder) = self.holder_mut(holder)
        {
            let index = holder.contents.partition_point(|&other| other < thing);
            holder.contents.insert(index, thing);
        }
    }
}
