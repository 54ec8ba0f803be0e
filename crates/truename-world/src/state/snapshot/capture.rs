//! Making a snapshot of all that play has changed, or of what it has changed since the last commit.
//!
//! For the second, the journal says only which fields were touched, and their values are read from
//! the state. So a lamp that was switched on and off a hundred times is one flag to store.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Changes, Overall, Record, Snapshot, StoredTimer};
use crate::state::flags::stored_flags;
use crate::state::items::Item;
use crate::state::journal::Change;
use crate::state::thing::{Origin, Written};
use crate::state::timers::TimerChange;
use crate::state::{State, ThingId, Timer, TimerNumber, Unit};

/// Which of a thing's fields have changed, besides those that every record has.
#[derive(Default)]
struct Touched<'j> {
    everything: bool,
    flags: bool,
    properties: BTreeSet<&'j str>,
    items: Vec<&'j Item>,
}

/// What the journal mentions.
#[derive(Default)]
struct JournalSummary<'j> {
    touched: FxHashMap<ThingId, Touched<'j>>,
    made: FxHashSet<ThingId>,
    /// The ids of the things whose stored records no longer hold.
    erased: BTreeSet<String>,
    started_timers: BTreeSet<TimerNumber>,
    stopped_timers: BTreeSet<TimerNumber>,
}

impl<'j> JournalSummary<'j> {
    fn touch(&mut self, thing: ThingId) -> &mut Touched<'j> {
        self.touched.entry(thing).or_default()
    }

    fn add(&mut self, state: &State, change: &'j Change) {
        match change {
            Change::Location { thing, .. }
            | Change::CameFrom { actor: thing, .. }
            | Change::TurnPassed { actor: thing } => {
                self.touch(*thing);
            }
            Change::Flags { thing, .. } => self.touch(*thing).flags = true,
            Change::Property { thing, key, .. } => {
                self.touch(*thing).properties.insert(key);
            }
            Change::Item { thing, item, .. } => self.touch(*thing).items.push(item),
            Change::Made { thing } => {
                self.made.insert(*thing);
                self.touch(*thing).everything = true;
            }
            Change::Reset { thing, .. } => {
                self.erased.insert(state.stored_id(*thing));
                self.touch(*thing).everything = true;
            }
            // What came and went since the last commit was never stored.
            Change::Forgotten { thing, .. } if self.made.contains(thing) => {}
            Change::Forgotten { was, .. } => {
                self.erased.insert(was.id.to_string());
            }
            Change::Timer(TimerChange::Started { number }) => {
                self.started_timers.insert(*number);
            }
            Change::Timer(TimerChange::Stopped { number, .. }) => self.stop_timer(*number),
            Change::Timer(TimerChange::Restarted { number, old_number, .. }) => {
                self.stop_timer(*old_number);
                self.started_timers.insert(*number);
            }
            // These are stored with every commit.
            Change::Random { .. } | Change::StartTimers { .. } => {}
        }
    }

    fn stop_timer(&mut self, number: TimerNumber) {
        let was_never_stored = self.started_timers.remove(&number);
        if !was_never_stored {
            self.stopped_timers.insert(number);
        }
    }
}

impl State {
    /// All that play has changed.
    pub fn snapshot(&self) -> Snapshot {
        let mut records = self.orphans.clone();
        let everything = Touched { everything: true, ..Touched::default() };
        for thing in self.all() {
            records.extend(self.record(thing, &everything));
        }
        let timers = self.timers().map(|(number, timer)| (number, self.stored_timer(timer)));
        Snapshot { overall: self.overall(), records, timers: timers.collect() }
    }

    /// Only what has changed since the last commit. The work is in proportion to that.
    pub(crate) fn changes(&self) -> Changes {
        let mut summary = JournalSummary::default();
        for change in self.journal.iter() {
            summary.add(self, change);
        }
        let mut changes = Changes {
            erased: summary.erased,
            unwritten_properties: Vec::new(),
            unwritten_items: Vec::new(),
            stopped_timers: summary.stopped_timers,
            written: Snapshot { overall: self.overall(), ..Snapshot::default() },
        };
        for number in summary.started_timers {
            if let Some(timer) = self.timer(number) {
                changes.written.timers.insert(number, self.stored_timer(timer));
            }
        }
        for (thing, fields) in summary.touched {
            if self.contains(thing) {
                self.add_changes_to(thing, &fields, &mut changes);
            }
        }
        changes
    }

    fn add_changes_to(&self, thing: ThingId, fields: &Touched<'_>, changes: &mut Changes) {
        let Some((id, record)) = self.record(thing, fields) else {
            changes.erased.insert(self.stored_id(thing));
            return;
        };
        let written = &self.thing(thing).written;
        for &key in fields.properties.iter().filter(|&&key| !written.properties.contains_key(key)) {
            changes.unwritten_properties.push((id.clone(), key.to_owned()));
        }
        for &item in fields.items.iter().filter(|item| written.items.get(item).is_none()) {
            changes.unwritten_items.push((id.clone(), self.encode_item(&(0, item.clone()))));
        }
        changes.written.records.insert(id, record);
    }

    fn overall(&self) -> Overall {
        Overall {
            world: self.world_id().to_owned(),
            clock: self.clock,
            random: self.random,
            next_number: self.things.next_number,
            start_timers: self.start_timers.clone(),
        }
    }

    /// A thing's id and record, unless there is nothing to store of it.
    fn record(&self, thing: ThingId, fields: &Touched<'_>) -> Option<(String, Record)> {
        let (own, written) = (self.thing(thing), &self.thing(thing).written);
        let is_made = own.origin != Origin::Files;
        if !self.contains(thing) || (!is_made && *written == Written::default()) {
            return None;
        }
        let id_of = |thing| self.stored_id(thing);
        let mut record = Record {
            original: own.origin.original().map(id_of),
            moved: written.location,
            came_from: written.came_from.map(id_of),
            turns: written.turns,
            ..Record::default()
        };
        if is_made {
            record.made = Some(thing.number());
        }
        if written.location {
            record.place = own.location.map(id_of);
        }
        if let Origin::Starting { character, .. } = own.origin {
            record.character = Some(id_of(character));
        }
        if (fields.everything || fields.flags) && !written.flags.is_empty() {
            let flags = stored_flags().filter(|(_, flag)| written.flags.contains(*flag));
            record.flags =
                flags.map(|(name, flag)| (name.to_owned(), own.flags.contains(flag))).collect();
        }
        record.properties = self.stored_properties(written, fields);
        for positioned @ (_, item) in written.items.positioned() {
            if fields.everything || fields.items.iter().any(|touched| touched.has_key_of(item)) {
                record.items.push(self.encode_item(positioned));
            }
        }
        Some((own.id.to_string(), record))
    }

    fn stored_properties(
        &self,
        written: &Written,
        fields: &Touched<'_>,
    ) -> BTreeMap<String, serde_json::Value> {
        let stored = |(key, value): (&Rc<str>, _)| (key.to_string(), self.encode(value));
        if fields.everything {
            return written.properties.iter().map(stored).collect();
        }
        let changed = fields.properties.iter();
        changed.filter_map(|&key| written.properties.get_key_value(key)).map(stored).collect()
    }

    fn stored_timer(&self, timer: &Timer) -> StoredTimer {
        StoredTimer {
            name: timer.name.to_string(),
            subject: timer.subject.map(|subject| self.stored_id(subject)),
            actor: self.stored_id(timer.actor),
            counts_turns: timer.unit == Unit::Turns,
            due: timer.due,
            own_delay: timer.own_delay,
        }
    }
}
