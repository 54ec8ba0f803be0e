//! The record of changes, by which they are taken back.
//!
//! Each change is noted with what it replaced, and a [`Mark`] is a count of changes. To roll back
//! is to reverse the changes since a mark, the latest first. To commit is to forget those before
//! one. `take hat. wear it` adds:
//!
//! ```text
//! Location { thing: hat, was: hall }
//! Flags    { thing: hat, were: wearable }
//! ```
//!
//! A refused command, `undo` and a server's failed commit are all a roll back.

use std::collections::VecDeque;
use std::rc::Rc;

use truename::command::Flags;

use super::items::{Item, PositionedItem};
use super::thing::{Thing, Written};
use super::timers::TimerChange;
use super::{State, ThingId, Value};

/// One change, with what it replaced. `written` is what play had written before, as against what
/// the files say. Large changes are boxed, since `undo` keeps very many.
#[derive(Clone, Debug)]
pub(super) enum Change {
    Location { thing: ThingId, was: Option<ThingId>, written: bool },
    Flags { thing: ThingId, were: Flags, written: Flags },
    Property { thing: ThingId, key: Rc<str>, written: Option<Value> },
    Item { thing: ThingId, item: Box<Item>, written: Option<Box<PositionedItem>> },
    CameFrom { actor: ThingId, was: Option<ThingId> },
    TurnPassed { actor: ThingId },
    Made { thing: ThingId },
    Reset { thing: ThingId, flags: Flags, written: Box<Written> },
    Forgotten { thing: ThingId, was: Box<Thing> },
    Timer(TimerChange),
    Random { was: Option<u64> },
    StartTimers { were: Option<Vec<String>> },
}

/// A moment that the state can be taken back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mark(u64);

#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    changes: VecDeque<Change>,
    /// How many changes have been dropped from the start.
    committed: u64,
}

impl Journal {
    pub(super) fn push(&mut self, change: Change) {
        self.changes.push_back(change);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter()
    }

    pub(super) fn since(&self, mark: Mark) -> impl Iterator<Item = &Change> {
        self.changes.range(self.index_of(mark)..)
    }

    /// Where the first change after a mark is, or else the nearest end.
    fn index_of(&self, mark: Mark) -> usize {
        mark.0.saturating_sub(self.committed).min(self.changes.len() as u64) as usize
    }
}

impl State {
    pub(crate) fn mark(&self) -> Mark {
        Mark(self.journal.committed + self.journal.changes.len() as u64)
    }

    /// How many changes can still be taken back.
    pub(crate) fn uncommitted(&self) -> usize {
        self.journal.changes.len()
    }

    /// Forgets the journal up to `mark`, so that what was done before can no longer be taken back.
    pub(crate) fn commit(&mut self, mark: Mark) {
        let count = self.journal.index_of(mark);
        self.journal.changes.drain(..count);
        self.journal.committed += count as u64;
    }

    pub(crate) fn commit_all(&mut self) {
        self.commit(self.mark());
    }

    /// Takes back every change since `mark`.
    pub(crate) fn roll_back(&mut self, mark: Mark) {
        let changes = self.journal.changes.split_off(self.journal.index_of(mark));
        for change in changes.into_iter().rev() {
            self.reverse(change);
        }
    }

    /// Takes back every change that has not been committed.
    pub(crate) fn roll_back_all(&mut self) {
        self.roll_back(Mark(0));
    }

    /// Later changes have been reversed already, so the thing is always there, and this is `Some`.
    fn reverse(&mut self, change: Change) -> Option<()> {
        let kinds = &self.taxonomy.kinds;
        match change {
            Change::Location { thing, was, written } => {
                self.things.place(thing, was);
                self.things.get_mut(thing)?.written.location = written;
            }
            Change::Flags { thing, were, written } => {
                let own = self.things.get_mut(thing)?;
                (own.flags, own.written.flags) = (were, written);
            }
            Change::Property { thing, key, written } => {
                self.things.get_mut(thing)?.write(key, written, kinds);
            }
            Change::Item { thing, item, written } => {
                let items = &mut self.things.get_mut(thing)?.written.items;
                match written {
                    Some(written) => items.put(*written),
                    None => items.remove(&item),
                };
            }
            Change::CameFrom { actor, was } => self.things.get_mut(actor)?.written.came_from = was,
            Change::TurnPassed { actor } => self.things.get_mut(actor)?.written.turns -= 1,
            Change::Made { thing } => {
                self.things.remove(thing);
                self.things.next_number = thing.number();
            }
            Change::Reset { thing, flags, written } => {
                self.things.get_mut(thing)?.rewrite(*written, flags, kinds);
            }
            Change::Forgotten { thing, was } => self.things.insert(thing, was),
            Change::Timer(change) => self.timers.reverse(change),
            Change::Random { was } => self.random = was,
            Change::StartTimers { were } => self.start_timers = were,
        }
        Some(())
    }
}
