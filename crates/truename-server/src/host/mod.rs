//! The thread that owns the world. It works in batches:
//!
//! 1. Wait for input, or until a timer or some postponed work is due.
//! 2. Run the timers, the postponed work and the input, holding back all that they say.
//! 3. Commit what they changed, in one transaction.
//! 4. Send what was held back or, if the commit failed, tell those who acted that it was undone.
//!
//! So if Ann types `take lamp` and Bob `drop key` at the same moment, the disk is synced once, and Ann
//! reads "You take the lamp." only when no crash could put the lamp back.

mod lines;
mod output;
mod players;
mod volume;

use std::collections::BTreeMap;
use std::mem;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use tokio::sync::mpsc::UnboundedSender;
use tracing::info;
use truename_world::internal::Served;
use truename_world::{StoreError, ThingId};

use self::lines::Work;
use self::players::Player;
use self::volume::Volume;
use crate::messages::{ConnectionId, Input, Mail, Mailbox};

/// Commits are at least this far apart, so that under load many commands share each.
const BETWEEN_COMMITS: Duration = Duration::from_millis(3);
/// With no input, timers are run no more often than this, since waking costs more than most of them.
const BETWEEN_TIMERS: Duration = Duration::from_millis(50);
/// No more input joins a batch after this long, so that those in it are not kept waiting.
const LONGEST_BATCH: Duration = Duration::from_millis(10);
/// How often to look for an operator's changes, and to retry timers after the disk has failed.
const IDLE_TICK: Duration = Duration::from_secs(1);

const NOT_SAVED: &str =
    "The server could not write to its disk, so that was undone. Try again later.";

pub struct Host {
    world: Served,
    inputs: Receiver<Input>,
    network: UnboundedSender<Mail>,
    players: FxHashMap<ConnectionId, Player>,
    by_character: FxHashMap<ThingId, ConnectionId>,
    /// Output that depends on changes which are not yet committed.
    held: Mail,
    /// Output that is true whether or not the commit succeeds. It goes after the rest.
    unconditional: Mail,
    /// Who would have to be told if the commit failed.
    actors: Vec<Mailbox>,
    /// Whose status may have changed, and by which other player's doing.
    stale_statuses: FxHashMap<ConnectionId, Option<ConnectionId>>,
    /// Whose status has yet to be checked in this round of the sweep.
    unswept: Vec<ConnectionId>,
    /// Unless the limits have been lifted.
    volume: Option<Volume>,
    /// Work that has been put off, by when it is due, and then by when it began to wait.
    waiting: BTreeMap<(Instant, Instant, ConnectionId), Work>,
    last_tidied: Instant,
    /// When the world was last told that time had passed.
    clock: Instant,
    last_commit: Instant,
    /// No timer runs before this.
    timers_resume: Instant,
    /// It changes when another process, such as `truename admin`, writes to the database.
    edition: Option<i64>,
}

impl Host {
    pub fn new(
        world: Served,
        inputs: Receiver<Input>,
        network: UnboundedSender<Mail>,
        throttles: bool,
    ) -> Self {
        let now = Instant::now();
        Self {
            world,
            inputs,
            network,
            players: FxHashMap::default(),
            by_character: FxHashMap::default(),
            held: Vec::new(),
            unconditional: Vec::new(),
            actors: Vec::new(),
            stale_statuses: FxHashMap::default(),
            unswept: Vec::new(),
            volume: throttles.then(Volume::default),
            waiting: BTreeMap::new(),
            last_tidied: now,
            clock: now,
            last_commit: now,
            timers_resume: now,
            edition: None,
        }
    }

    pub fn run(mut self) -> Result<(), StoreError> {
        while self.run_batch() {}
        info!("stopping");
        self.commit(None);
        for id in self.players.keys().copied().collect::<Vec<_>>() {
            self.disconnect(id, "The server is stopping. All that you did is saved.", true);
            // Nobody needs to watch everyone else leave.
            self.held.clear();
        }
        self.commit(None);
        self.world.close()
    }

    /// How long nothing will need doing, unless there is input.
    fn time_to_spare(&self) -> Duration {
        let now = Instant::now();
        let until_timers = match self.world.game().next_timer() {
            None => IDLE_TICK,
            Some(Duration::ZERO) => Duration::ZERO,
            Some(due) => due.max(BETWEEN_TIMERS).saturating_sub(self.clock.elapsed()),
        };
        let until_timers = until_timers.max(self.timers_resume.saturating_duration_since(now));
        let until_work = match self.waiting.first_key_value() {
            Some(((due, ..), _)) => due.saturating_duration_since(now),
            None => IDLE_TICK,
        };
        until_timers.min(until_work).min(IDLE_TICK)
    }

    /// False once it is time to stop.
    fn run_batch(&mut self) -> bool {
        let mut next = match self.inputs.recv_timeout(self.time_to_spare()) {
            Err(RecvTimeoutError::Disconnected) => return false,
            received => received.ok(),
        };
        std::thread::sleep(BETWEEN_COMMITS.saturating_sub(self.last_commit.elapsed()));
        self.apply_account_changes();
        self.run_timers();
        let began = Instant::now();
        while began.elapsed() < LONGEST_BATCH && self.run_one_waiting(began) {}
        let began = Instant::now();
        while let Some(input) = next {
            if !self.handle(input) {
                return false;
            }
            if began.elapsed() >= LONGEST_BATCH {
                break;
            }
            next = self.inputs.try_recv().ok();
        }
        if self.last_tidied.elapsed() >= IDLE_TICK {
            self.last_tidied = Instant::now();
            if let Some(volume) = &mut self.volume {
                volume.tidy(Instant::now());
            }
            self.sweep_statuses();
        }
        // What timers change out of everyone's sight waits, and shares a later commit.
        let is_anyone_waiting = !(self.held.is_empty()
            && self.unconditional.is_empty()
            && self.stale_statuses.is_empty());
        if is_anyone_waiting || self.world.is_commit_due() {
            self.commit(None);
        }
        true
    }

    fn run_timers(&mut self) {
        let began = Instant::now();
        if began < self.timers_resume {
            return;
        }
        let elapsed = began - mem::replace(&mut self.clock, began);
        let reply = self.world.game_mut().advance(elapsed);
        self.hold_reply(reply, None);
        // A world's timers never take more than half of its time.
        self.timers_resume = Instant::now() + began.elapsed();
    }

    /// False if it is the order to stop. An answer that nobody is waiting for any more is dropped.
    fn handle(&mut self, input: Input) -> bool {
        match input {
            Input::LookUp { name, answer } => drop(answer.send(self.look_up(&name))),
            Input::CheckName { name, address, answer } => {
                drop(answer.send(self.check_name(&name, address)))
            }
            Input::Enter { login, answer } => drop(answer.send(self.enter(login))),
            Input::Line { id, text, wants_status } => self.take_line(id, text, wants_status),
            Input::Complete { id, text } => self.complete(id, &text),
            Input::SetPassword { id, hash, answer } => {
                drop(answer.send(self.set_password(id, hash)))
            }
            Input::Leave { id } => drop(self.leave(id)),
            Input::Stop => return false,
        }
        true
    }
}
