//! The timers that are running. What each one does is the engine's business.
//!
//! A timer holds the moment at which it is due, so time passes without touching it. All are in one
//! ordered queue: first those that count seconds, and then those that count each player's turns. So
//! starting one, stopping one and finding the next each take logarithmic time.
//!
//! A timer of 5 seconds that starts when the clock reads 12 is due at 17, in the state and in a
//! save.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::journal::Change;
use super::{State, ThingId};

/// A timer gets a new number each time that it starts. Of two that are due together, the lower runs
/// first.
pub(crate) type TimerNumber = u64;

/// What a timer counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// Its actor's turns.
    Turns,
    Seconds,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Timer {
    pub name: Rc<str>,
    pub subject: Option<ThingId>,
    /// The player who started it.
    pub actor: ThingId,
    pub unit: Unit,
    /// By the world's clock, or by the actor's count of turns. It is never negative once it is
    /// running.
    pub due: f64,
    /// If its own handler started it, the delay that the handler gave.
    pub own_delay: Option<f64>,
}

/// What makes two timers the same one: their name, their subject, and any player whom they belong
/// to.
type Identity = (Rc<str>, Option<ThingId>, Option<ThingId>);

/// Whose turns a timer counts, if anyone's; when it is due; and its number. The bits of numbers
/// that are not negative sort as the numbers do.
type QueuePlace = (Option<ThingId>, u64, TimerNumber);

impl Timer {
    fn identity(&self) -> Identity {
        let is_personal = self.unit == Unit::Turns || self.subject.is_none();
        let owner = if is_personal { Some(self.actor) } else { None };
        (Rc::clone(&self.name), self.subject, owner)
    }

    fn queue_place(&self, number: TimerNumber) -> QueuePlace {
        let player = match self.unit {
            Unit::Turns => Some(self.actor),
            Unit::Seconds => None,
        };
        // -0 would sort last, by its sign bit.
        (player, self.due.abs().to_bits(), number)
    }
}

#[derive(Clone, Debug)]
pub(super) enum TimerChange {
    Started {
        number: TimerNumber,
    },
    Stopped {
        number: TimerNumber,
        was: Box<Timer>,
    },
    /// The commonest change, which is small so that `undo` can keep many.
    Restarted {
        number: TimerNumber,
        old_number: TimerNumber,
        due: f64,
        own_delay: Option<f64>,
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Timers {
    running: FxHashMap<TimerNumber, Timer>,
    by_identity: HashMap<Identity, TimerNumber>,
    /// All but those that are set aside.
    queue: BTreeSet<QueuePlace>,
    next_number: TimerNumber,
}

impl Timers {
    /// It must not be running.
    fn insert(&mut self, number: TimerNumber, timer: Timer) {
        self.by_identity.insert(timer.identity(), number);
        self.queue.insert(timer.queue_place(number));
        self.running.insert(number, timer);
        self.next_number = self.next_number.max(number + 1);
    }

    /// Adds a stored timer, in place of any that is the same one.
    pub(super) fn put(&mut self, number: TimerNumber, timer: Timer) {
        if let Some(&other) = self.by_identity.get(&timer.identity()) {
            self.remove(other);
        }
        self.insert(number, timer);
    }

    fn remove(&mut self, number: TimerNumber) -> Option<Timer> {
        let timer = self.running.remove(&number)?;
        self.by_identity.remove(&timer.identity());
        self.queue.remove(&timer.queue_place(number));
        Some(timer)
    }

    pub(super) fn reverse(&mut self, change: TimerChange) {
        match change {
            TimerChange::Started { number } => {
                self.remove(number);
            }
            TimerChange::Stopped { number, was } => self.insert(number, *was),
            TimerChange::Restarted { number, old_number, due, own_delay } => {
                if let Some(timer) = self.remove(number) {
                    self.insert(old_number, Timer { due, own_delay, ..timer });
                }
            }
        }
    }

    /// The queued timers that count this player's turns or, with `None`, seconds. Soonest first.
    fn queued(&self, player: Option<ThingId>) -> impl Iterator<Item = (TimerNumber, &Timer)> {
        let places = self.queue.range((player, 0, 0)..=(player, u64::MAX, u64::MAX));
        places.map(|&(_, _, number)| (number, &self.running[&number]))
    }
}

impl State {
    pub(crate) fn timer(&self, number: TimerNumber) -> Option<&Timer> {
        self.timers.running.get(&number)
    }

    /// Every timer, in no order.
    pub(crate) fn timers(&self) -> impl Iterator<Item = (TimerNumber, &Timer)> {
        self.timers.running.iter().map(|(&number, timer)| (number, timer))
    }

    /// Copies of some timers, in the order in which they were started.
    pub(crate) fn timers_where(
        &self,
        is_wanted: impl Fn(&Timer) -> bool,
    ) -> Vec<(TimerNumber, Timer)> {
        let wanted = self.timers().filter(|(_, timer)| is_wanted(timer));
        let mut timers: Vec<_> = wanted.map(|(number, timer)| (number, timer.clone())).collect();
        timers.sort_unstable_by_key(|(number, _)| *number);
        timers
    }

    /// The timer that `actor` would mean by a name and a subject. Another player's is not theirs to
    /// mean, unless it counts seconds and has a subject.
    pub(crate) fn find_timer(
        &self,
        name: &Rc<str>,
        subject: Option<ThingId>,
        actor: ThingId,
    ) -> Option<TimerNumber> {
        let owned_by = |owner| self.timers.by_identity.get(&(Rc::clone(name), subject, owner));
        owned_by(None).or_else(|| owned_by(Some(actor))).copied()
    }

    /// The first timer that counts this player's turns or, with `None`, seconds, and when it is
    /// due.
    pub(crate) fn next_timer(&self, player: Option<ThingId>) -> Option<(TimerNumber, f64)> {
        self.timers.queued(player).next().map(|(number, timer)| (number, timer.due))
    }

    pub(super) fn turn_timers(&self, player: ThingId) -> Vec<Timer> {
        self.timers.queued(Some(player)).map(|(_, timer)| timer.clone()).collect()
    }

    /// Starts a timer, in place of any that its actor would mean by its name and subject.
    pub(crate) fn start_timer(&mut self, mut timer: Timer) {
        // An overdue timer may be set against a lower count, and a save with a negative time is
        // refused.
        timer.due = timer.due.max(0.0);
        let number = self.timers.next_number;
        while let Some(old_number) = self.find_timer(&timer.name, timer.subject, timer.actor) {
            let Some(old) = self.timers.remove(old_number) else { break };
            if (old.actor, old.unit) == (timer.actor, timer.unit) {
                let Timer { due, own_delay, .. } = old;
                let change = TimerChange::Restarted { number, old_number, due, own_delay };
                self.journal.push(Change::Timer(change));
                return self.timers.insert(number, timer);
            }
            let change = TimerChange::Stopped { number: old_number, was: Box::new(old) };
            self.journal.push(Change::Timer(change));
        }
        self.journal.push(Change::Timer(TimerChange::Started { number }));
        self.timers.insert(number, timer);
    }

    pub(crate) fn stop_timer(&mut self, number: TimerNumber) {
        if let Some(was) = self.timers.remove(number) {
            self.journal.push(Change::Timer(TimerChange::Stopped { number, was: Box::new(was) }));
        }
    }

    /// Keeps a timer that cannot run yet from falling due. This is not stored, so it falls due
    /// again when the world's files have next been read.
    pub(crate) fn set_timer_aside(&mut self, number: TimerNumber) {
        if let Some(timer) = self.timers.running.get(&number) {
            self.timers.queue.remove(&timer.queue_place(number));
        }
    }

    /// Lets the timers that were set aside fall due again.
    pub(crate) fn requeue_timers(&mut self) {
        let Timers { running, queue, .. } = &mut self.timers;
        if queue.len() < running.len() {
            queue.extend(running.iter().map(|(&number, timer)| timer.queue_place(number)));
        }
    }

    /// The count against which this player's timers are set.
    pub(crate) fn turns(&self, player: ThingId) -> f64 {
        self.thing(player).written.turns as f64
    }

    /// Counts one of a player's turns. With no timer to count it for, nothing changes, so `look` is
    /// neither a step for `undo` nor a write for a server.
    pub(crate) fn count_turn(&mut self, player: ThingId) {
        if self.next_timer(Some(player)).is_some()
            && let Some(own) = self.things.get_mut(player)
        {
            own.written.turns += 1;
            self.journal.push(Change::TurnPassed { actor: player });
        }
    }

    /// On a server, once `on_start` has run: the names of the timers that it is known to start.
    pub(crate) fn timers_of_on_start(&self) -> Option<&[String]> {
        self.start_timers.as_deref()
    }

    pub(crate) fn set_timers_of_on_start(&mut self, names: Vec<String>) {
        self.journal.push(Change::StartTimers { were: self.start_timers.replace(names) });
    }
}
