//! Holding output until its commit, keeping clients' statuses fresh, and counting who caused what.

use std::mem;
use std::time::Instant;

use rustc_hash::FxHashMap;
use tracing::{error, warn};
use truename_world::internal::Account;
use truename_world::{Passage, Reply, Status};

use super::players::Player;
use super::volume::size_of_text;
use super::{Host, IDLE_TICK, NOT_SAVED};
use crate::messages::{ConnectionId, Mail, Output};

/// A status is sent whole, and anyone can give a player things.
const MOST_ITEMS: usize = 150;
/// How many statuses are checked each second for changes that scripts made in silence.
const MOST_SWEPT: usize = 500;

/// For each player who caused some output, how many bytes each other player is sent.
type Tally = FxHashMap<ConnectionId, FxHashMap<ConnectionId, usize>>;

impl Host {
    /// Holds a reply's text for its reader and for those who overhear.
    pub(super) fn hold_reply(&mut self, reply: Reply, reader: Option<ConnectionId>) {
        for note in &reply.notes {
            warn!(note, "from a script");
        }
        if let Some(reader) = reader {
            for passage in reply.passages {
                self.hold(reader, passage, None);
            }
        }
        let mut tally = Tally::default();
        for ((listener, text), cause) in reply.heard.into_iter().zip(reply.causes) {
            let Some(&listener) = self.by_character.get(&listener) else { continue };
            // Who is charged for it. Nobody is, for what they make themselves read.
            let sender = match self.by_character.get(&cause.player) {
                Some(&sender) if sender != listener && self.volume.is_some() => Some(sender),
                _ => None,
            };
            if let Some(sender) = sender {
                *tally.entry(sender).or_default().entry(listener).or_default() +=
                    size_of_text(&text);
            }
            let mut passage = Passage::default();
            (passage.text, passage.is_speech, passage.styles) =
                (text, cause.is_speech, cause.styles);
            self.hold(listener, passage, sender);
        }
        self.charge(tally);
    }

    fn hold(&mut self, id: ConnectionId, passage: Passage, sender: Option<ConnectionId>) {
        let Some(player) = self.players.get(&id) else { return };
        if player.status.is_some() {
            self.stale_statuses.entry(id).or_insert(sender);
        }
        self.held.push((player.mailbox.clone(), Output::Text(passage)));
    }

    fn charge(&mut self, tally: Tally) {
        for (sender, sizes) in tally {
            if let (Some(volume), Some(player)) = (&mut self.volume, self.players.get(&sender)) {
                let sizes: Vec<usize> = sizes.into_values().collect();
                volume.charge(&player.name, player.address, &sizes, Instant::now());
            }
        }
    }

    /// Stores what has changed and sends what was held back or, if that fails, says so instead.
    pub(super) fn commit(&mut self, account: Option<&Account>) -> bool {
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
        self.add_statuses(&mut mail);
        mail.append(&mut self.unconditional);
        if !mail.is_empty() {
            self.network.send(mail).ok();
        }
        committed.is_ok()
    }

    fn add_statuses(&mut self, mail: &mut Mail) {
        let mut tally = Tally::default();
        for (id, sender) in mem::take(&mut self.stale_statuses) {
            let Some(status) = self.players.get(&id).and_then(|own| self.new_status(own)) else {
                continue;
            };
            let Some(player) = self.players.get_mut(&id) else { continue };
            if let Some(sender) = sender {
                let size = status.inventory.iter().map(|name| size_of_text(name)).sum();
                tally.entry(sender).or_default().insert(id, size);
            }
            player.status = Some(status.clone());
            let mut counted = Vec::new();
            if player.is_on_the_web {
                counted = self.world.game().counted_inventory(player.character);
                counted.truncate(MOST_ITEMS);
            }
            mail.push((
                player.mailbox.clone(),
                Output::Status { status: Box::new(status), counted },
            ));
        }
        self.charge(tally);
    }

    /// Unless their client has it already, or shows none.
    fn new_status(&self, player: &Player) -> Option<Status> {
        let told = player.status.as_ref()?;
        let mut status = self.world.game().status(player.character);
        status.inventory.truncate(MOST_ITEMS);
        status.inventory_numbers.truncate(MOST_ITEMS);
        (status != *told).then_some(status)
    }

    /// Marks those of the next few players whose status is stale.
    pub(super) fn sweep_statuses(&mut self) {
        if self.unswept.is_empty() {
            let showing = self.players.iter().filter(|(_, player)| player.status.is_some());
            self.unswept = showing.map(|(&id, _)| id).collect();
        }
        for id in self.unswept.split_off(self.unswept.len().saturating_sub(MOST_SWEPT)) {
            if self.players.get(&id).and_then(|player| self.new_status(player)).is_some() {
                self.stale_statuses.entry(id).or_insert(None);
            }
        }
    }
}
