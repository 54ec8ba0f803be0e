//! Running players' lines, each when its player has waited long enough.

use std::mem;
use std::time::{Duration, Instant};

use tracing::info;
use truename_world::internal::{HostRequest, Prompt};
use truename_world::{LineOutcome, Reply, Status};

use super::Host;
use crate::messages::{ConnectionId, Mailbox, Output};

/// A player whose line took longer than this must rest before their next.
const COSTLY_LINE: Duration = Duration::from_millis(5);
/// They rest for this many times as long, so that they get at most a fifth of the world's time.
const REST_FACTOR: u32 = 4;

/// A connection has at most one of these waiting.
pub enum Work {
    Line(String),
    RestOfLine,
}

fn rest_after(took: Duration) -> Duration {
    if took > COSTLY_LINE { took * REST_FACTOR } else { Duration::ZERO }
}

/// Even if the line pauses or fails before it gets that far.
fn may_hold_a_password(line: &str) -> bool {
    let line = line.to_lowercase();
    ["@pa", "passw"]
        .into_iter()
        .filter_map(|start| line.find(start))
        .any(|at| line[at..].contains(' '))
}

impl Host {
    pub(super) fn take_line(&mut self, id: ConnectionId, line: String, wants_status: bool) {
        let Some(player) = self.players.get_mut(&id) else { return };
        if wants_status != player.status.is_some() {
            player.status = wants_status.then(Status::default);
        }
        if let Some(volume) = &mut self.volume {
            volume.add_noise(&player.name, line.len(), Instant::now());
        }
        self.run_or_put_off(id, Work::Line(line), Instant::now());
    }

    /// Runs the work that was put off until `now`. False if there was none.
    pub(super) fn run_one_waiting(&mut self, now: Instant) -> bool {
        let Some(first) = self.waiting.first_entry().filter(|first| first.key().0 <= now) else {
            return false;
        };
        let ((_, since, id), work) = first.remove_entry();
        self.run_or_put_off(id, work, since);
        true
    }

    fn run_or_put_off(&mut self, id: ConnectionId, work: Work, since: Instant) {
        let Some(player) = self.players.get(&id) else { return };
        let began = Instant::now();
        let wait = match &self.volume {
            Some(volume) => volume.wait(&player.name, player.address, began),
            None => Duration::ZERO,
        };
        if !wait.is_zero() {
            self.waiting.insert((began + wait, since, id), work);
            return;
        }
        let mailbox = player.mailbox.clone();
        let mut reply = match &work {
            Work::Line(line) => self.world.play(player.character, line),
            Work::RestOfLine => self.world.resume(player.character),
        };
        let is_secret = matches!(reply.request, Some(HostRequest::ChangePassword { .. }));
        // A browser shows a line only when it is sent back.
        if let Work::Line(line) = work
            && player.is_on_the_web
            && !is_secret
            && !may_hold_a_password(&line)
        {
            self.held.push((mailbox.clone(), Output::Typed(line)));
        }
        for action in mem::take(&mut reply.staff_actions) {
            info!(name = player.name, action, "staff");
            // It may have changed anyone's room or belongings, with no word to them.
            self.stale_statuses.extend(self.players.keys().map(|&id| (id, None)));
        }
        self.answer(id, mailbox, reply, began);
    }

    fn answer(&mut self, id: ConnectionId, mailbox: Mailbox, mut reply: Reply, began: Instant) {
        let prompt = self.prompt(id, &reply);
        let (request, quits) = (reply.request.take(), reply.quit);
        self.hold_reply(reply, Some(id));
        self.actors.push(mailbox.clone());
        let rest = rest_after(began.elapsed());
        if quits {
            return self.disconnect(id, "", false);
        }
        match request {
            Some(HostRequest::ChangePassword { arguments }) => {
                return self.unconditional.push((mailbox, Output::ChangePassword { arguments }));
            }
            Some(HostRequest::Resume) => {
                let now = Instant::now();
                self.waiting.insert((now + rest, now, id), Work::RestOfLine);
                return;
            }
            Some(HostRequest::Boot(character)) => {
                self.disconnect_character(character, "The staff have disconnected you.");
            }
            Some(HostRequest::Delete(character)) => {
                self.disconnect_character(character, "The staff have deleted your account.");
                self.world.delete(character);
                self.commit(None);
            }
            // These two act on what is stored, so they wait for a commit, and are dropped if it fails.
            Some(HostRequest::ReviewPlayers) if self.commit(None) => self.disconnect_the_banned(),
            Some(HostRequest::Reload) if self.commit(None) => self.reload(&mailbox),
            _ => {}
        }
        self.unconditional.push((mailbox, Output::Ready { prompt, rest }));
    }

    /// What a player may pick after a reply, if their client has buttons.
    pub(super) fn prompt(&self, id: ConnectionId, reply: &Reply) -> Option<Box<Prompt>> {
        let player = self.players.get(&id).filter(|player| player.is_on_the_web)?;
        Some(Box::new(self.world.game().prompt(player.character, reply)))
    }

    pub(super) fn complete(&mut self, id: ConnectionId, line: &str) {
        let Some(player) = self.players.get(&id) else { return };
        let began = Instant::now();
        let completion = self.world.complete(player.character, line);
        let stem = line[..completion.start].to_owned();
        let ready = Output::Ready { prompt: None, rest: rest_after(began.elapsed()) };
        let completion = Output::Completion { stem, words: completion.words };
        self.held.push((player.mailbox.clone(), completion));
        self.unconditional.push((player.mailbox.clone(), ready));
    }

    fn reload(&mut self, staff: &Mailbox) {
        let reply = self.world.reload();
        if reply.outcome == LineOutcome::Done {
            info!("reloaded the world's files");
        }
        let lines = reply.passages.iter().map(|passage| &passage.text).chain(&reply.notes);
        self.unconditional.extend(lines.map(|line| (staff.clone(), Output::text(line))));
        self.by_character.clear();
        for (&id, player) in &mut self.players {
            player.character =
                self.world.game().state().character(&player.name).unwrap_or(player.character);
            self.by_character.insert(player.character, id);
            self.stale_statuses.insert(id, None);
        }
        self.hold_reply(reply, None);
    }
}
