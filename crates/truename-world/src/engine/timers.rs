//! Starting timers, and running those that fall due.
//!
//! When a timer falls due:
//!
//! 1. It is set aside if no script declares it, or if its subject is missing from the files.
//! 2. It stops if its declaration no longer covers its subject.
//! 3. Its handler runs. The timer stays in the state meanwhile, so if the handler starts it again
//!    or stops it, that stands.
//! 4. Otherwise it starts again if it repeats, and stops if it does not.
//!
//! A handler that fails is taken back, and costs only that one firing. A bell that starts itself
//! again every 10 seconds, and fails at 20, rings at 10 and at 30.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use super::{Effect, Game, Reply, Target, Trigger, Turn};
use crate::state::{State, ThingId, Timer, TimerNumber, Unit};

/// A host that was away for long gets this many timers at once, and the rest on its next call, so
/// that catching up cannot keep it from its players.
const MOST_AT_ONCE: usize = 10_000;

/// How long until a timer runs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Delay {
    /// After this many more of the player's commands that take time.
    Turns(u32),
    /// After this much play, as the host [reports](Game::advance) it.
    Time(Duration),
}

/// A [`Delay`] in the state's terms.
type Amount = (Unit, f64);

impl Delay {
    fn amount(self) -> Amount {
        match self {
            Self::Turns(turns) => (Unit::Turns, turns.into()),
            Self::Time(time) => (Unit::Seconds, time.as_secs_f64()),
        }
    }
}

pub(crate) struct DeclaredTimer {
    effect: Effect,
    /// If it repeats.
    pub period: Option<Delay>,
    /// The things for which it starts by itself.
    on: Vec<Target>,
    /// How often its handler has failed since the files were read.
    pub failures: Cell<u64>,
}

impl DeclaredTimer {
    pub(super) fn new(effect: Effect, period: Option<Delay>, on: Vec<Target>) -> Self {
        Self { effect, period, on, failures: Cell::new(0) }
    }

    /// One that is declared to be on certain things runs only for them.
    pub(crate) fn can_be_on(&self, state: &State, subject: Option<ThingId>) -> bool {
        self.on.is_empty() || subject.is_some_and(|thing| self.is_on(state, thing))
    }

    fn is_on(&self, state: &State, thing: ThingId) -> bool {
        self.on.iter().any(|target| target.covers(state, thing))
    }
}

/// A timer whose handler is running.
#[derive(Debug)]
pub(super) struct Firing {
    pub timer: Timer,
    /// The delay with which the handler has started it again. This outlasts the handler's failure.
    restarted: Option<Amount>,
}

impl Turn<'_> {
    /// Starts a [declared](Game::declare_timer) timer, in place of any with the same name and
    /// subject. When it runs, the subject is its first object.
    pub fn start_timer(&mut self, name: &str, delay: Delay, subject: Option<ThingId>) {
        // Or a timer that starts itself again would outlive its subject for ever.
        if subject.is_some_and(|subject| !self.contains(subject)) {
            return;
        }
        let (actor, (unit, amount)) = (self.player(), delay.amount());
        let mut timer = self.game.timer_due_in((unit, amount), name.into(), subject, actor);
        // The command that starts a timer is not one of its turns.
        if unit == Unit::Turns && self.game.progress.takes_time {
            timer.due += 1.0;
        }
        if let Some(firing) = self.own_firing(name, subject) {
            firing.restarted = Some((unit, amount));
            timer.own_delay = Some(amount);
        }
        self.game.state.start_timer(timer);
    }

    /// Whether the timer that [`stop_timer`](Self::stop_timer) would stop is running.
    pub fn has_timer(&self, name: &str, subject: Option<ThingId>) -> bool {
        self.find_timer(&name.into(), subject, self.player()).is_some()
    }

    /// Stops the timer with this name and subject. With no subject, it is the player's own.
    pub fn stop_timer(&mut self, name: &str, subject: Option<ThingId>) {
        let (shared_name, actor) = (name.into(), self.player());
        while let Some(number) = self.find_timer(&shared_name, subject, actor) {
            self.game.state.stop_timer(number);
        }
    }

    /// The firing of this very timer, if it is its handler that is running.
    fn own_firing(&mut self, name: &str, subject: Option<ThingId>) -> Option<&mut Firing> {
        let firing = self.game.progress.firing.as_mut();
        firing.filter(|firing| *firing.timer.name == *name && firing.timer.subject == subject)
    }
}

impl Game {
    /// How long until the next timer in seconds is due.
    pub fn next_timer(&self) -> Option<Duration> {
        let (_, due) = self.state.next_timer(None)?;
        Duration::try_from_secs_f64((due - self.state.clock).max(0.0)).ok()
    }

    /// Lets real time pass, and runs the timers that fall due. What the [player](Self::player) is
    /// told is in the reply's passages.
    pub fn advance(&mut self, elapsed: Duration) -> Reply {
        let until = self.state.clock + elapsed.as_secs_f64();
        let deadline = self.deadline_in(self.policy.longest_advance);
        for _ in 0..MOST_AT_ONCE {
            let Some((number, due)) = self.state.next_timer(None) else { break };
            if due > until {
                break;
            }
            self.state.clock = self.state.clock.max(due);
            self.run_timer(number);
            if self.is_past(deadline) {
                break;
            }
        }
        self.state.clock = until;
        self.finish_reply()
    }

    /// Lets one of an actor's turns pass.
    pub(super) fn pass_turn(&mut self, actor: ThingId) {
        self.state.count_turn(actor);
        for _ in 0..MOST_AT_ONCE {
            match self.state.next_timer(Some(actor)) {
                Some((number, due)) if due <= self.state.turns(actor) => self.run_timer(number),
                _ => break,
            }
        }
        self.run_hooks(actor, &Trigger::Turn);
    }

    fn timer_due_in(
        &self,
        (unit, amount): Amount,
        name: Rc<str>,
        subject: Option<ThingId>,
        actor: ThingId,
    ) -> Timer {
        // Sharing the declaration's name spares a copy of it for each of thousands of timers.
        let name = match self.declarations.timers.get_key_value(&name) {
            Some((known, _)) => Rc::clone(known),
            None => name,
        };
        let now = if unit == Unit::Turns { self.state.turns(actor) } else { self.state.clock };
        Timer { name, subject, actor, unit, due: now + amount, own_delay: None }
    }

    /// Starts each timer that is declared to be on any of these things, unless it is running. Their
    /// first firings are spread over one period, so that a thousand creatures do not move in step.
    pub(super) fn start_timers_on(&mut self, things: &[ThingId]) {
        if things.is_empty() {
            return;
        }
        let (state, player) = (&self.state, self.player());
        let mut timers = Vec::new();
        for (name, declared) in &self.declarations.timers {
            let Some(Delay::Time(period)) = declared.period else { continue };
            let mut subjects = things.to_vec();
            subjects.retain(|&thing| {
                declared.is_on(state, thing)
                    && state.exists(thing)
                    && !self.is_counting_seconds(name, thing)
            });
            for (&subject, place) in subjects.iter().zip(1_u32..) {
                let seconds = period.as_secs_f64() * f64::from(place) / subjects.len() as f64;
                let delay = (Unit::Seconds, seconds);
                timers.push(self.timer_due_in(delay, Rc::clone(name), Some(subject), player));
            }
        }
        for timer in timers {
            self.state.start_timer(timer);
        }
    }

    /// A timer that an earlier declaration had counting turns is not, and so is replaced.
    fn is_counting_seconds(&self, name: &Rc<str>, subject: ThingId) -> bool {
        let Some(number) = self.state.find_timer(name, Some(subject), self.player()) else {
            return false;
        };
        self.state.timer(number).is_some_and(|timer| timer.unit == Unit::Seconds)
    }

    fn run_timer(&mut self, number: TimerNumber) {
        let Some(timer) = self.state.timer(number).cloned() else { return };
        let Some(declared) = self.declarations.timers.get(&timer.name).cloned() else {
            let name = &timer.name;
            self.add_note_once(format!(
                "the timer \"{name}\" is waiting for a script to declare it"
            ));
            return self.state.set_timer_aside(number);
        };
        if timer.subject.is_some_and(|subject| self.state.is_missing_or_waiting(subject)) {
            return self.state.set_timer_aside(number);
        }
        // A creature whose file no longer calls it a wanderer stops wandering.
        let has_ended = !declared.can_be_on(&self.state, timer.subject)
            || (declared.period.is_some() && self.has_lost_its_subject(&timer));
        if has_ended {
            return self.state.stop_timer(number);
        }

        let next_delay = self.run_handler(&declared, &timer);
        // A handler that starts or stops its own timer leaves this number unused.
        let is_untouched = self.state.timer(number).is_some();
        match next_delay {
            Some((unit, amount)) if is_untouched && !self.has_lost_its_subject(&timer) => {
                let mut next =
                    self.timer_due_in((unit, amount), timer.name, timer.subject, timer.actor);
                if declared.period.is_none() {
                    next.own_delay = Some(amount);
                }
                self.state.start_timer(next);
            }
            _ => self.state.stop_timer(number),
        }
        self.settle();
    }

    /// Returns the delay with which the timer should be started again, if the handler has not seen
    /// to that.
    fn run_handler(&mut self, declared: &DeclaredTimer, timer: &Timer) -> Option<Amount> {
        let period = declared.period.map(Delay::amount);
        // The original that rats are spawned from is a rat too, but has no room to wander from.
        let is_off_stage = timer.subject.is_some_and(|subject| !self.state.is_in_play(subject));
        if is_off_stage && !declared.on.is_empty() {
            return period;
        }
        self.progress.firing = Some(Firing { timer: timer.clone(), restarted: None });
        let ran = self.try_event(timer.actor, timer.subject, |turn| declared.effect.run(turn));
        let restarted = self.progress.firing.take().and_then(|firing| firing.restarted);
        let Err(report) = ran else { return period };
        self.report_timer_failure(declared, timer, report);
        let last_time = timer.own_delay.map(|amount| (timer.unit, amount));
        period.or(restarted).or(last_time)
    }

    /// A timer with no subject counts as having one.
    fn has_lost_its_subject(&self, timer: &Timer) -> bool {
        timer.subject.is_some_and(|subject| !self.state.exists(subject))
    }

    /// Reports the first failure of a timer, the tenth, the hundredth and so on, since one broken
    /// handler may be run by thousands of creatures.
    fn report_timer_failure(&mut self, declared: &DeclaredTimer, timer: &Timer, report: String) {
        let count = declared.failures.get() + 1;
        declared.failures.set(count);
        match count {
            1 => self.report_script_failure(timer.actor, report),
            _ if count == 10_u64.pow(count.ilog10()) => {
                let name = &timer.name;
                let report = format!("the timer \"{name}\" has now failed {count} times: {report}");
                self.report_script_failure(timer.actor, report);
            }
            _ => self.reply.script_failed = true,
        }
    }
}
