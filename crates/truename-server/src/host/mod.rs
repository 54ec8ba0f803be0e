//! The thread that owns the world. It runs what is waiting, commits, and only then sends.

use std::mem;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};
use tokio::sync::mpsc::UnboundedSender;
use tracing::{error, info, warn};
use truename::names::fold;
use truename_world::{
    Account, HostRequest, LineOutcome, Reply, Served, Status, StoreError, ThingId,
};

use crate::post::{ConnectionId, Entrant, Input, Mailbox, Output};

/// Commits are at least this far apart, so that under load many commands share each.
const BETWEEN_COMMITS: Duration = Duration::from_millis(3);
/// With no input, timers are run no more often than this, since waking costs more than most of them.
const BETWEEN_TIMERS: Duration = Duration::from_millis(50);
/// No more input joins a batch after this long, so that those in it are not kept waiting.
const LONGEST_BATCH: Duration = Duration::from_millis(10);
/// A player whose line took longer than this waits several times as long before their next.
const COSTLY_LINE: Duration = Duration::from_millis(5);
/// How often to look for an operator's changes, and to retry timers after the disk has failed.
const IDLE_TICK: Duration = Duration::from_secs(1);

const NOT_SAVED: &str =
    "The server could not write to its disk, so that was undone. Try again later.";

pub type Mail = Vec<(Mailbox, Output)>;

struct Player {
    /// Folded.
    name: String,
    character: ThingId,
    /// The hash of the password that they entered with.
    hash: String,
    mailbox: Mailbox,
    /// What their client was last told, if it shows a status.
    status: Option<Status>,
}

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
    /// Whose status may have changed.
    stirred: FxHashSet<ConnectionId>,
    clock: Instant,
    last_commit: Instant,
    timers_resume: Instant,
    edition: Option<i64>,
}

impl Host {
    pub fn new(world: Served, inputs: Receiver<Input>, network: UnboundedSender<Mail>) -> Self {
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
            stirred: FxHashSet::default(),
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

    /// False once it is time to stop.
    fn run_batch(&mut self) -> bool {
        let due = self.world.game().next_timer().map_or(IDLE_TICK, |due| {
            if due.is_zero() {
                due
            } else {
                due.max(BETWEEN_TIMERS).saturating_sub(self.clock.elapsed())
            }
        });
        let paused = self.timers_resume.saturating_duration_since(Instant::now());
        let mut next = match self.inputs.recv_timeout(due.max(paused).min(IDLE_TICK)) {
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
        while let Some(input) = next {
            if !self.handle(input) {
                return false;
            }
            next = (began.elapsed() < LONGEST_BATCH).then(|| self.inputs.try_recv().ok()).flatten();
        }
        // What timers change out of everyone's sight waits, and shares a later commit.
        let is_anyone_waiting = !(self.held.is_empty() && self.certain.is_empty());
        if is_anyone_waiting || self.world.is_commit_due() {
            self.commit(None);
        }
        true
    }

    fn handle(&mut self, input: Input) -> bool {
        match input {
            Input::LookUp { name, answer } => {
                let account = self.world.accounts().get(&fold(&name)).map_err(unavailable);
                answer.send(account.map(|account| account.map(|account| account.password))).ok();
            }
            Input::Vet { name, answer } => {
                answer
                    .send(self.world.vet_name(&name).map(drop).map_err(|fault| fault.to_string()))
                    .ok();
            }
            Input::Enter { entrant, answer } => drop(answer.send(self.enter(entrant))),
            Input::Line { id, text, wants_status } => self.play(id, &text, wants_status),
            Input::Complete { id, text } => self.complete(id, &text),
            Input::SetPassword { id, hash, answer } => {
                drop(answer.send(self.set_password(id, hash)))
            }
            Input::Leave { id } => drop(self.leave(id)),
            Input::Stop => return false,
        }
        true
    }

    /// Stores what has changed and sends what was held back or, if that fails, says so instead.
    fn commit(&mut self, account: Option<&Account>) -> bool {
        let (mut mail, actors) = (mem::take(&mut self.held), mem::take(&mut self.actors));
        let committed = self.world.commit(account);
        match &committed {
            Ok(true) => self.last_commit = Instant::now(),
            Ok(false) => {}
            Err(error) => {
                error!(%error, "could not commit, so the last changes were undone");
                mail =
                    actors.into_iter().map(|mailbox| (mailbox, Output::text(NOT_SAVED))).collect();
                self.timers_resume = Instant::now() + IDLE_TICK;
            }
        }
        for id in self.stirred.drain() {
            let Some(Player { status: Some(told), character, mailbox, .. }) =
                self.players.get_mut(&id)
            else {
                continue;
            };
            let status = self.world.game().status(*character);
            if mem::replace(told, status.clone()) != status {
                mail.push((mailbox.clone(), Output::Status(status)));
            }
        }
        mail.append(&mut self.certain);
        if !mail.is_empty() {
            self.network.send(mail).ok();
        }
        committed.is_ok()
    }

    /// Holds a reply's text for its reader and for those who overhear.
    fn spread(&mut self, reply: Reply, reader: Option<ConnectionId>) {
        reply.notes.iter().for_each(|note| warn!(note, "from a script"));
        let own = reply.passages.into_iter().map(|passage| (reader, Output::Text(passage)));
        let heard = reply.heard.into_iter();
        let heard = heard.map(|(character, text)| {
            (self.by_character.get(&character).copied(), Output::text(&text))
        });
        for (id, output) in own.chain(heard) {
            if let Some((id, player)) = id.and_then(|id| self.players.get_key_value(&id)) {
                self.stirred.extend(player.status.is_some().then_some(*id));
                self.held.push((player.mailbox.clone(), output));
            }
        }
    }

    fn enter(
        &mut self,
        Entrant { id, name, hash, is_new, wants_status, mailbox }: Entrant,
    ) -> Result<(), String> {
        let folded = fold(&name);
        if is_new {
            // An account has a commit to itself, so that it fails for no one else's sake.
            self.commit(None);
            self.world.create_character(&name).map_err(|fault| fault.to_string())?;
            let account = Account { name: folded.clone(), password: hash.clone(), is_staff: false };
            self.commit(Some(&account)).then_some(()).ok_or(NOT_SAVED)?;
        }
        let account = self.world.accounts().get(&folded).map_err(unavailable)?;
        let account = account
            .filter(|account| account.password == hash)
            .ok_or("That password has just been changed.")?;
        let character = self
            .world
            .game()
            .state()
            .character(&folded)
            .ok_or("That character is not in this world.")?;
        if let Some(former) =
            self.by_character.insert(character, id).and_then(|id| self.players.remove(&id))
        {
            self.close(
                &former,
                "You have connected from somewhere else, so this session is over.",
                false,
            );
        }
        self.world.game_mut().set_staff(character, account.is_staff);
        let mut reply = self.world.connect(&folded, is_new).unwrap_or_default();
        let status = wants_status.then(Status::default);
        self.players
            .insert(id, Player { name: folded, character, hash, mailbox: mailbox.clone(), status });
        self.finish(mailbox, mem::take(&mut reply.choices), Duration::ZERO);
        self.spread(reply, Some(id));
        Ok(())
    }

    fn finish(&mut self, mailbox: Mailbox, choices: Vec<String>, took: Duration) {
        let rest = if took > COSTLY_LINE { took * 4 } else { Duration::ZERO };
        self.actors.push(mailbox.clone());
        self.certain.push((mailbox, Output::Ready { choices, rest }));
    }

    fn play(&mut self, id: ConnectionId, line: &str, wants_status: bool) {
        let Some(player) = self.players.get_mut(&id) else { return };
        if wants_status != player.status.is_some() {
            player.status = wants_status.then(Status::default);
        }
        let (mailbox, began) = (player.mailbox.clone(), Instant::now());
        let mut reply = self.world.play(player.character, line);
        let (choices, request, quits) = (mem::take(&mut reply.choices), reply.request, reply.quit);
        self.spread(reply, Some(id));
        if quits {
            self.actors.push(mailbox);
            return self.dismiss(id, "", false);
        }
        match request {
            Some(HostRequest::ChangePassword) => {
                self.actors.push(mailbox.clone());
                return self.certain.push((mailbox, crate::login::ASK_OLD_PASSWORD));
            }
            Some(HostRequest::Boot(character)) => {
                let target = self.by_character.get(&character).copied();
                target.into_iter().for_each(|target| {
                    self.dismiss(target, "The staff have disconnected you.", false)
                });
            }
            Some(HostRequest::Reload) => {
                self.actors.push(mailbox.clone());
                if self.commit(None) {
                    self.reload(&mailbox);
                }
            }
            None => {}
        }
        self.finish(
            mailbox,
            choices,
            if request.is_some() { Duration::ZERO } else { began.elapsed() },
        );
    }

    fn complete(&mut self, id: ConnectionId, line: &str) {
        let Some(Player { character, mailbox, .. }) = self.players.get(&id) else { return };
        let began = Instant::now();
        let completion = self.world.game_mut().complete(*character, line);
        let stem = line[..completion.start].to_owned();
        self.held.push((mailbox.clone(), Output::Completion { stem, words: completion.words }));
        self.finish(mailbox.clone(), Vec::new(), began.elapsed());
    }

    fn reload(&mut self, staff: &Mailbox) {
        let reply = self.world.reload();
        if reply.outcome == LineOutcome::Done {
            info!("reloaded the world's files");
        }
        let lines = reply.passages.iter().map(|passage| &passage.text).chain(&reply.notes);
        self.certain.extend(lines.map(|line| (staff.clone(), Output::text(line))));
        self.by_character.clear();
        for (&id, player) in &mut self.players {
            player.character =
                self.world.game().state().character(&player.name).unwrap_or(player.character);
            self.by_character.insert(player.character, id);
            self.stirred.insert(id);
        }
        self.spread(reply, None);
    }

    fn set_password(&mut self, id: ConnectionId, hash: String) -> Result<(), String> {
        let player = self.players.get_mut(&id).ok_or("You are no longer connected.")?;
        let accounts = self.world.accounts();
        let is_set =
            accounts.set_password(&player.name, Some(&player.hash), &hash).map_err(unavailable)?;
        is_set.then(|| player.hash = hash).ok_or("Your password has just been reset.".to_owned())
    }

    /// An operator's changes to accounts reach those who are connected.
    fn follow_the_operator(&mut self) {
        let edition = self.world.accounts().edition().ok();
        if mem::replace(&mut self.edition, edition) == edition {
            return;
        }
        let mut reset = Vec::new();
        for (&id, player) in &self.players {
            if let Ok(account) = self.world.accounts().get(&player.name) {
                self.world
                    .game_mut()
                    .set_staff(player.character, account.as_ref().is_some_and(|own| own.is_staff));
                reset.extend(account.is_none_or(|own| own.password != player.hash).then_some(id));
            }
        }
        reset.into_iter().for_each(|id| self.dismiss(id, "Your password has been reset.", false));
    }

    fn leave(&mut self, id: ConnectionId) -> Option<Player> {
        let reply = self.world.disconnect(&self.players.get(&id)?.name);
        self.spread(reply, Some(id));
        let player = self.players.remove(&id)?;
        self.by_character.remove(&player.character);
        info!(name = player.name, "left");
        Some(player)
    }

    fn dismiss(&mut self, id: ConnectionId, reason: &str, may_return: bool) {
        self.leave(id).iter().for_each(|player| self.close(player, reason, may_return));
    }

    fn close(&mut self, player: &Player, reason: &str, may_return: bool) {
        let outputs = (!reason.is_empty()).then(|| Output::text(reason)).into_iter();
        let outputs = outputs.chain([Output::Close { may_return }]);
        self.certain.extend(outputs.map(|output| (player.mailbox.clone(), output)));
    }
}

fn unavailable(error: StoreError) -> String {
    error!(%error, "could not use the accounts");
    "The server could not use its database. Try again later.".to_owned()
}
