//! Laying a snapshot over the world's files, which may have been edited since.
//!
//! 1. Everything is put back as the files have it.
//! 2. The things that were made in play are made again, so that every id has its meaning.
//! 3. Each record is matched with a thing, by its id or by one that the thing `was`. A record with
//!    no thing is kept as an orphan, and is stored again as it is.
//! 4. Fields are restored, then places, then timers. An id that means nothing gets a stand-in.
//! 5. A player who is left with no room goes to the start.
//!
//! If `chest` has become `coffer`, with `was = "chest"`, then the record of `chest` locks the
//! coffer, and a gem whose place is `chest` is put in it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use serde_json::Value as Json;
use truename::command::World;
use truename::names::fold;

use super::values::{decode, decode_item, number_in};
use super::{Record, Snapshot, StoredItem};
use crate::state::flags::stored_flags;
use crate::state::items::Item;
use crate::state::thing::{Origin, Thing, Written};
use crate::state::timers::Timers;
use crate::state::{PLAYED, State, ThingId, Timer, Unit, Value};

impl State {
    /// Puts everything back as the world's files have it.
    pub(crate) fn clear(&mut self) {
        for thing in self.all() {
            if self.has_moved(thing) {
                let own = self.thing(thing);
                let home = if own.origin == Origin::Files { own.defined.location } else { None };
                self.things.place(thing, home);
            }
        }
        self.things.remove_others();
        for thing in self.things.defined() {
            let Some(own) = self.things.get_mut(thing) else { continue };
            own.rewrite(Written::default(), own.defined.flags, &self.taxonomy.kinds);
        }
        self.timers = Timers::default();
        (self.clock, self.random, self.start_timers) = (0.0, None, None);
        self.once_played = BTreeSet::from([ThingId::PLAYER]);
        self.orphans.clear();
        self.fresh.clear();
        self.destroyed.clear();
        self.conditions.forget_those_from_play();
        self.commit_all();
    }

    /// Replaces all that play has changed. Returns the ids and kinds in the snapshot that the
    /// world's files no longer have. What was stored of them is kept, for the day that they come
    /// back.
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) -> Vec<String> {
        self.clear();
        let overall = &snapshot.overall;
        (self.clock, self.random) = (overall.clock, overall.random);
        self.start_timers.clone_from(&overall.start_timers);

        let former = self.things_by_former_id();
        let mut restorer = Restorer {
            state: self,
            snapshot,
            former,
            first_unused: 0,
            renumbered_dead: HashMap::new(),
            gone: BTreeSet::new(),
        };
        restorer.remake_things();
        let known = restorer.match_records();
        for &(thing, record) in &known {
            restorer.restore_fields(thing, record);
        }
        restorer.restore_places(&known);
        restorer.restore_timers();
        let mut gone = restorer.gone;

        // Of these, only the made things that no longer exist will be freed.
        self.destroyed = known.into_iter().map(|(thing, _)| thing).collect();
        self.settle_characters();
        self.forget_destroyed();
        self.commit_all();
        let awaited = self.waiting().filter_map(|thing| self.location(thing));
        gone.extend(awaited.map(|holder| self.id(holder).to_owned()));
        gone.into_iter().collect()
    }

    /// The things that name each id as `was`.
    fn things_by_former_id(&self) -> HashMap<String, ThingId> {
        let mut former = HashMap::new();
        for thing in self.things.defined() {
            former.extend(self.former_ids(thing).map(|id| (id.to_owned(), thing)));
        }
        former
    }

    /// On a server, only the connected are in the world. Those who are cannot wait for a missing
    /// room, as their things can, so they go to the start.
    fn settle_characters(&mut self) {
        if self.is_served {
            for name in std::mem::take(&mut self.present).into_keys() {
                if let Some(character) = self.character(&name) {
                    self.present.insert(name, character);
                }
            }
            for character in self.characters().collect::<Vec<_>>() {
                self.set_away(character, true);
            }
        }
        // The character that a lone player had become may be missing from the files.
        if !self.is_played(self.lone_player()) {
            self.set_flags(ThingId::PLAYER, PLAYED, true);
        }
        for player in self.players() {
            self.set_away(player, false);
            if !self.room_of(player).is_some_and(|room| self.exists(room)) {
                self.evict(player, self.start());
            }
        }
    }
}

struct Restorer<'r> {
    state: &'r mut State,
    snapshot: &'r Snapshot,
    former: HashMap<String, ThingId>,
    /// No thing had this number, or any after it, when the snapshot was made.
    first_unused: u64,
    /// New numbers for the forgotten things whose old ones are now in use.
    renumbered_dead: HashMap<u64, ThingId>,
    /// The ids and kinds to report.
    gone: BTreeSet<String>,
}

impl<'r> Restorer<'r> {
    /// The thing that has this id, or had it.
    fn find(&self, id: &str) -> Option<ThingId> {
        self.state.find(id).or_else(|| self.former.get(id).copied())
    }

    /// What a stored id means now: a thing, a forgotten thing, or the stand-in for a missing one.
    fn resolve(&mut self, id: &str) -> ThingId {
        if let Some(thing) = self.find(id) {
            return thing;
        }
        let number = match number_in(id) {
            // A made thing has a record for as long as it is not forgotten.
            Some(number) if !self.snapshot.records.contains_key(id) => number,
            _ => return self.state.things.stand_in(id),
        };
        let things = &mut self.state.things;
        if number < self.first_unused && !things.contains(ThingId(number)) {
            return ThingId(number);
        }
        *self.renumbered_dead.entry(number).or_insert_with(|| things.take_number())
    }

    /// Makes each made thing again. It keeps its number, unless the files have grown into that.
    fn remake_things(&mut self) {
        let mut unmade = self.number_made_things();
        // A copy needs its character, who may have been renumbered past it while it was missing.
        loop {
            let before = unmade.len();
            unmade.retain(|&(thing, id, record)| {
                let Some(own) = self.remade(thing, id, record) else { return true };
                self.state.things.insert(thing, Box::new(own));
                false
            });
            if unmade.len() == before {
                return;
            }
        }
    }

    /// Gives each made thing's id and record a number, in the order in which they were made.
    fn number_made_things(&mut self) -> Vec<(ThingId, &'r str, &'r Record)> {
        let records = self.snapshot.records.iter();
        let mut made: Vec<(u64, &str, &Record)> =
            records.filter_map(|(id, record)| Some((record.made?, id.as_str(), record))).collect();
        made.sort_by_key(|(number, ..)| *number);
        let things = &mut self.state.things;
        let mut first_unused = self.snapshot.overall.next_number;
        let mut numbered = Vec::new();
        for (number, id, record) in made {
            things.next_number = things.next_number.max(number);
            numbered.push((things.take_number(), id, record));
            // A new thing's id has its number in it, and must not be an old one's.
            if let Some(used) = number_in(id) {
                first_unused = first_unused.max(used + 1);
            }
        }
        things.next_number = things.next_number.max(first_unused);
        self.first_unused = things.next_number;
        numbered
    }

    /// `None` for a copy whose original is missing.
    fn remade(&mut self, thing: ThingId, id: &str, record: &Record) -> Option<Thing> {
        if self.state.find(id).is_some() {
            return None;
        }
        let (origin, definition) = match &record.original {
            Some(original) => {
                let original = self.find(original)?;
                let origin = match &record.character {
                    Some(own) if own == id => Origin::Starting { original, character: thing },
                    Some(other) => Origin::Starting { original, character: self.find(other)? },
                    None => Origin::Spawned { original },
                };
                (origin, Rc::clone(&self.state.thing(original).defined))
            }
            None => {
                let kinds = record.properties.get("kind").map(|kinds| self.kinds_now(kinds));
                (Origin::Made, self.state.definition_of_kinds(&kinds.unwrap_or_default()))
            }
        };
        Some(Thing::new(id.into(), origin, definition, &self.state.taxonomy.kinds))
    }

    /// A made thing's kinds, under their present names. One that has gone keeps its old name.
    fn kinds_now(&mut self, stored: &Json) -> Value {
        let mut kinds = Vec::new();
        for name in stored.as_array().into_iter().flatten().filter_map(Json::as_str) {
            let renamed = self.state.taxonomy.former.get(&fold(name)).map(String::as_str);
            let now = self.state.kind(name).or(renamed);
            if now.is_none() {
                self.gone.insert(name.to_owned());
            }
            kinds.push(Value::from(now.unwrap_or(name)));
        }
        kinds.into_iter().collect()
    }

    /// Each record with its thing. Those that have none are kept as orphans.
    fn match_records(&mut self) -> Vec<(ThingId, &'r Record)> {
        let (mut renamed, mut current) = (Vec::new(), Vec::new());
        for (id, record) in &self.snapshot.records {
            match (self.state.find(id), self.find(id)) {
                (Some(thing), _) => current.push((thing, record)),
                (None, Some(thing)) => renamed.push((thing, record)),
                (None, None) => {
                    self.state.orphans.insert(id.clone(), record.clone());
                    // A hundred copies are missing for the want of one original.
                    let original = record.original.as_ref().filter(|one| self.find(one).is_none());
                    self.gone.insert(original.unwrap_or(id).clone());
                }
            }
        }
        // If `was` came late, a thing has a record under each id. The newer is laid over the older.
        renamed.into_iter().chain(current).collect()
    }

    fn restore_fields(&mut self, thing: ThingId, record: &Record) {
        for (name, flag) in stored_flags() {
            if let Some(&on) = record.flags.get(name) {
                self.state.set_flags(thing, flag, on);
            }
        }
        if self.state.is_played(thing) {
            self.state.once_played.insert(thing);
        }
        for (key, json) in &record.properties {
            let value = match key.as_str() {
                "kind" => self.kinds_now(json),
                _ => decode(json, &mut |id| self.resolve(id)),
            };
            self.state.set_property(thing, key, value);
        }
        for stored in &record.items {
            self.restore_item(thing, stored);
        }
        let came_from = record.came_from.as_deref().map(|id| self.resolve(id));
        if let Some(own) = self.state.things.get_mut(thing) {
            (own.written.came_from, own.written.turns) = (came_from, record.turns);
        }
        if let Some(lists) = &record.whole_lists {
            self.state.itemise(thing, lists);
        }
        // Nothing here can be taken back, and a large world's journal would be as large.
        self.state.commit_all();
    }

    fn restore_item(&mut self, thing: ThingId, stored: &StoredItem) {
        let (position, item) = decode_item(stored, |id| self.resolve(id));
        if matches!(item, Item::Lending { .. }) {
            self.state.note_lender(thing);
        }
        if let Some(own) = self.state.things.get_mut(thing) {
            own.written.items.put((position, item));
        }
    }

    fn restore_places(&mut self, known: &[(ThingId, &Record)]) {
        let mut places: BTreeMap<ThingId, Option<ThingId>> = BTreeMap::new();
        for &(thing, record) in known {
            if record.moved && !self.state.is_room(thing) && thing != ThingId::WORLD {
                places.insert(thing, record.place.as_deref().map(|id| self.resolve(id)));
            }
        }
        let state = &mut *self.state;
        // All are lifted first, since two things may have swapped which holds which.
        for &thing in places.keys() {
            state.relocate(thing, None, true);
        }
        let mut homeless = Vec::new();
        for (thing, holder) in places {
            let Some(holder) = holder else { continue };
            let is_there = state.contains(holder) || state.is_missing(holder);
            if is_there && state.fits_within(thing, holder) {
                state.things.place(thing, Some(holder));
            } else {
                homeless.push(thing);
            }
        }
        // Its holder was forgotten in its absence, or the files have put its holder inside it.
        for thing in homeless {
            let start = state.start().filter(|&start| state.fits_within(thing, start));
            state.things.place(thing, start);
        }
    }

    fn restore_timers(&mut self) {
        for (&number, stored) in &self.snapshot.timers {
            let timer = Timer {
                name: stored.name.as_str().into(),
                subject: stored.subject.as_deref().map(|id| self.resolve(id)),
                actor: self.resolve(&stored.actor),
                unit: if stored.counts_turns { Unit::Turns } else { Unit::Seconds },
                due: stored.due,
                own_delay: stored.own_delay,
            };
            self.state.timers.put(number, timer);
        }
    }
}
