//! The thread that owns the world. It runs what is waiting, commits, and only then sends.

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
use crate::post::{ConnectionId, Input, Mailbox, Output};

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

pub type Mail = Vec<(Mailbox, Output)>;

pub struct Host {
    world: Served,
    inputs: Receiver<Input>,
    network: UnboundedSender<Mail>,
    players: FxHashMap<ConnectionId, Player>,
    by_character: FxHashMap<ThingId, ConnectionId>,
    /// Output that depends on changes which are not yet committed.
    held: Mail,
    /// Output that is true whether or not the commit succeeds. It goes after the rest.
    certain: Mail,
    /// Who would have to be told if the commit failed.
    actors: Vec<Mailbox>,
    /// Whose status may have changed, and by which other player's doing.
    stirred: FxHashMap<ConnectionId, Option<ConnectionId>>,
    /// Whose status has yet to be checked in this round of the sweep.
    unswept: Vec<ConnectionId>,
    /// Unless the limits have been lifted.
    volume: Option<Volume>,
    /// Work that has been put off, by when it is due, and then by when it began to wait.
    waiting: BTreeMap<(Instant, Instant, ConnectionId), Work>,
    last_tidied: Instant,
    clock: Instant,
    last_commit: Instant,
    timers_resume: Instant,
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
            certain: Vec::new(),
            actors: Vec::new(),
            stirred: FxHashMap::default(),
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
            self.dismiss(id, "The server is stopping. All that you did is saved.", true);
            // Nobody needs to watch everyone else leave.
            self.held.clear();
        }
        self.commit(None);
        self.world.close()
    }

    /// How long nothing will need doing, unless there is input.
    fn time_to_spare(&self) -> Duration {
        let now = Instant::now();
        let timer = self.world.game().next_timer().map_or(IDLE_TICK, |due| {
            if due.is_zero() {
                due
            } else {
                due.max(BETWEEN_TIMERS).saturating_sub(self.clock.elapsed())
            }
        });
        let timer = timer.max(self.timers_resume.saturating_duration_since(now));
        let work =
            self.waiting.first_key_value().map(|((due, ..), _)| due.saturating_duration_since(now));
        timer.min(work.unwrap_or(IDLE_TICK)).min(IDLE_TICK)
    }

    /// False once it is time to stop.
    fn run_batch(&mut self) -> bool {
        let mut next = match self.inputs.recv_timeout(self.time_to_spare()) {
            Err(RecvTimeoutError::Disconnected) => return false,
            received => received.ok(),
        };
        std::thread::sleep(BETWEEN_COMMITS.saturating_sub(self.last_commit.elapsed()));
        self.follow_the_operator();
        let began = Instant::now();
        if began >= self.timers_resume {
            let reply = self.world.game_mut().advance(began - mem::replace(&mut self.clock, began));
            self.spread(reply, None);
            // A world's timers never take more than half of its time.
            self.timers_resume = Instant::now() + began.elapsed();
        }
        let began = Instant::now();
        while began.elapsed() < LONGEST_BATCH && self.run_one_waiting(began) {}
        let began = Instant::now();
        while let Some(input) = next {
            if !self.handle(input) {
                return false;
            }
            next = (began.elapsed() < LONGEST_BATCH).then(|| self.inputs.try_recv().ok()).flatten();
        }
        if self.last_tidied.elapsed() >= IDLE_TICK {
            self.last_tidied = Instant::now();
            self.volume.iter_mut().for_each(|volume| volume.tidy(Instant::now()));
            self.sweep_statuses();
        }
        // What timers change out of everyone's sight waits, and shares a later commit.
        let is_anyone_waiting =
            !(self.held.is_empty() && self.certain.is_empty() && self.stirred.is_empty());
        if is_anyone_waiting || self.world.is_commit_due() {
            self.commit(None);
        }
        true
    }

    fn handle(&mut self, input: Input) -> bool {
        match input {
            Input::LookUp { name, answer } => drop(answer.send(self.look_up(&name))),
            Input::Vet { name, address, answer } => drop(answer.send(self.vet(&name, address))),
            Input::Enter { entrant, answer } => drop(answer.send(self.enter(entrant))),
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
