//! Timers, in turns and in seconds.
//!
//! A running timer is a table in a `timers` property: on a player if it counts their turns, and on
//! the world if it counts seconds. So timers are undone, saved and restored like anything else.

use std::time::Duration;

use truename::command::Object;

use super::{Game, Reply, Trigger, Turn};
use crate::state::{State, ThingId, Value};

/// How long until a timer runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delay {
    /// After this many more of the player's commands that take time.
    Turns(u32),
    /// After this much play, as the host [reports](Game::advance) it.
    Time(Duration),
}

fn timers(state: &State, owner: ThingId) -> &[Value] {
    state.property(owner, "timers").map_or(&[], Value::items)
}

fn field(timer: &Value, key: &str) -> f64 {
    timer.get(key).and_then(Value::number).unwrap_or(0.0)
}

impl Turn<'_> {
    /// Starts a [declared](Game::declare_timer) timer, in place of any with the same name and
    /// subject. When it runs, the subject is its first object.
    pub fn start_timer(&mut self, name: &str, delay: Delay, subject: Option<ThingId>) {
        self.stop_timer(name, subject);
        let actor = self.player();
        let (owner, key, count) = match delay {
            // The command that starts a timer is not one of its turns.
            Delay::Turns(turns) => {
                (actor, "turns", f64::from(turns) + f64::from(u8::from(self.game.line.takes_time)))
            }
            Delay::Time(time) => (ThingId::WORLD, "due", self.game.clock + time.as_secs_f64()),
        };
        let timer = Value::Nil
            .with("name", name.into())
            .with("actor", actor.into())
            .with(key, count.into());
        let timer = timer.with("subject", subject.map_or(Value::Nil, Value::Thing));
        let all: Value = timers(self, owner).iter().cloned().chain([timer]).collect();
        self.set_property(owner, "timers", all);
    }

    /// Stops the timer with this name and subject. With no subject, it is the player's own.
    pub fn stop_timer(&mut self, name: &str, subject: Option<ThingId>) {
        let actor = self.player();
        let thing = |timer: &Value, key| timer.get(key).and_then(Value::thing);
        let is_meant = |timer: &&Value| {
            timer.get("name").and_then(Value::text) == Some(name)
                && thing(timer, "subject") == subject
                && (subject.is_some() || thing(timer, "actor") == Some(actor))
        };
        for owner in [actor, ThingId::WORLD] {
            let (stopped, kept): (Vec<_>, Vec<_>) = timers(self, owner).iter().partition(is_meant);
            if !stopped.is_empty() {
                let kept: Value = kept.into_iter().cloned().collect();
                self.set_property(owner, "timers", kept);
            }
        }
    }
}

impl Game {
    /// A host that was away for long gets this many timers at once, and the rest on its next call.
    const MOST_AT_ONCE: usize = 1000;

    /// How long until the next timer in seconds is due.
    pub fn next_timer(&self) -> Option<Duration> {
        let due = timers(&self.state, ThingId::WORLD)
            .iter()
            .map(|timer| field(timer, "due"))
            .min_by(f64::total_cmp)?;
        Duration::try_from_secs_f64((due - self.clock).max(0.0)).ok()
    }

    /// Lets real time pass, and runs the timers that fall due. What the [player](Self::player) is
    /// told is in the reply's passages.
    pub fn advance(&mut self, elapsed: Duration) -> Reply {
        let until = self.clock + elapsed.as_secs_f64();
        for _ in 0..Self::MOST_AT_ONCE {
            let all = timers(&self.state, ThingId::WORLD)
                .iter()
                .map(|timer| field(timer, "due"))
                .enumerate();
            let Some((index, due)) =
                all.min_by(|one, other| one.1.total_cmp(&other.1)).filter(|(_, due)| *due <= until)
            else {
                break;
            };
            self.clock = self.clock.max(due);
            self.run_timer(ThingId::WORLD, index);
        }
        self.clock = until;
        self.finish_reply()
    }

    /// Lets one of an actor's turns pass.
    pub(super) fn pass_turn(&mut self, actor: ThingId) {
        if !timers(&self.state, actor).is_empty() {
            let nearer = |timer: &Value| timer.with("turns", (field(timer, "turns") - 1.0).into());
            self.state.set_property(
                actor,
                "timers",
                timers(&self.state, actor).iter().map(nearer).collect::<Value>(),
            );
        }
        for _ in 0..Self::MOST_AT_ONCE {
            let Some(index) =
                timers(&self.state, actor).iter().position(|timer| field(timer, "turns") <= 0.0)
            else {
                break;
            };
            self.run_timer(actor, index);
        }
        if self.rules.hooks.has(&Trigger::Turn) {
            self.happen(actor, None, |turn| turn.fire(&Trigger::Turn));
        }
    }

    /// The timer is removed outside the transaction, so one that fails does not fail for ever.
    fn run_timer(&mut self, owner: ThingId, index: usize) {
        let mut rest = timers(&self.state, owner).to_vec();
        let timer = rest.remove(index);
        self.state.set_property(owner, "timers", rest.into_iter().collect::<Value>());
        let name = timer.get("name").and_then(Value::text).unwrap_or_default();
        let thing = |key| timer.get(key).and_then(Value::thing);
        match (self.rules.timers.get(name).cloned(), thing("actor")) {
            (Some(effect), Some(actor)) => {
                self.happen(actor, thing("subject").map(Object::Thing), |turn| effect.0(turn));
            }
            _ => self
                .reply
                .notes
                .push(format!("the timer \"{name}\" fell due, but no script declares it any more")),
        }
    }
}
