//! Letting players in, and sending them away.

use std::mem;
use std::net::IpAddr;
use std::time::Duration;

use tracing::{error, info};
use truename::names::fold;
use truename_world::internal::Account;
use truename_world::{Status, StoreError, ThingId};

use super::{Host, NOT_SAVED};
use crate::messages::RefusalCause::{Banned, Busy, Elsewhere, Mismatch, Name};
use crate::messages::{CheckedLogin, ConnectionId, KnownAccount, Mailbox, Output, Refusal};

pub struct Player {
    /// Folded.
    pub name: String,
    pub character: ThingId,
    pub address: IpAddr,
    /// The hash of the password that they entered with.
    hash: String,
    /// What their client calls itself, if anything.
    tab: String,
    pub mailbox: Mailbox,
    /// What their client was last told, if it shows a status.
    pub status: Option<Status>,
    pub is_on_the_web: bool,
}

impl Host {
    pub(super) fn look_up(&self, name: &str) -> Result<Option<KnownAccount>, String> {
        let account = self.world.accounts().get(&fold(name)).map_err(unavailable)?;
        Ok(account.map(|Account { name, password, .. }| KnownAccount {
            hash: password,
            last_address: self.world.last_address(&name),
        }))
    }

    pub(super) fn check_name(&self, name: &str, address: IpAddr) -> Result<(), Refusal> {
        self.world.vet_name(name).map_err(|fault| Name.because(fault.to_string()))?;
        match self.world.ban_notice(&fold(name), address) {
            Some(notice) => Err(Banned.because(notice)),
            None => Ok(()),
        }
    }

    pub(super) fn enter(&mut self, login: CheckedLogin) -> Result<(), Refusal> {
        let CheckedLogin {
            id,
            name,
            address,
            hash,
            is_new,
            client,
            wants_status,
            is_on_the_web,
            mailbox,
        } = login;
        let folded = fold(&name);
        if let Some(notice) = self.world.ban_notice(&folded, address) {
            info!(name, %address, "kept out by a ban");
            return Err(Banned.because(notice));
        }
        if is_new {
            self.create_account(&name, &hash, address)?;
        }
        let account = self.world.accounts().get(&folded).map_err(unavailable)?;
        if account.is_none_or(|account| account.password != hash) {
            return Err(Mismatch.because("That password has just been changed."));
        }
        let character = self.world.game().state().character(&folded);
        let character = character.ok_or(Name.because("That character is not in this world."))?;
        let present = self.by_character.get(&character).and_then(|id| self.players.get(id));
        if client.polite && present.is_some_and(|present| present.tab != client.tab) {
            return Err(Elsewhere.because("You are now playing from somewhere else."));
        }
        if let Some(former) =
            self.by_character.insert(character, id).and_then(|id| self.players.remove(&id))
        {
            let reason = "You have connected from somewhere else, so this session is over.";
            self.close(&former, reason, false);
        }
        self.world.set_last_address(&folded, address);
        let reply = self.world.connect(&folded, is_new).unwrap_or_default();
        let player = Player {
            name: folded,
            character,
            address,
            hash,
            tab: client.tab,
            mailbox: mailbox.clone(),
            status: wants_status.then(Status::default),
            is_on_the_web,
        };
        self.players.insert(id, player);
        let ready = Output::Ready { prompt: self.prompt(id, &reply), rest: Duration::ZERO };
        self.actors.push(mailbox.clone());
        self.unconditional.push((mailbox, ready));
        self.hold_reply(reply, Some(id));
        Ok(())
    }

    /// An account has a commit to itself, so that it fails for no one else's sake.
    fn create_account(&mut self, name: &str, hash: &str, address: IpAddr) -> Result<(), Refusal> {
        self.commit(None);
        let character =
            self.world.create_character(name).map_err(|fault| Name.because(fault.to_string()))?;
        // One who was deleted may have had the name, and have been staff.
        self.world.game_mut().set_staff(character, false);
        let account = Account { name: fold(name), password: hash.to_owned(), is_staff: false };
        self.world.set_last_address(&account.name, address);
        if self.commit(Some(&account)) { Ok(()) } else { Err(Busy.because(NOT_SAVED)) }
    }

    pub(super) fn set_password(&mut self, id: ConnectionId, hash: String) -> Result<(), String> {
        let player = self.players.get_mut(&id).ok_or("You are no longer connected.")?;
        let accounts = self.world.accounts();
        let is_set =
            accounts.set_password(&player.name, Some(&player.hash), &hash).map_err(unavailable)?;
        if !is_set {
            return Err("Your password has just been reset.".to_owned());
        }
        player.hash = hash;
        Ok(())
    }

    /// An operator's changes to accounts reach those who are connected.
    pub(super) fn apply_account_changes(&mut self) {
        let edition = self.world.accounts().edition().ok();
        if mem::replace(&mut self.edition, edition) == edition {
            return;
        }
        if let Err(error) = self.world.read_accounts() {
            error!(%error, "could not read the accounts");
        }
        let is_reset = |player: &Player| {
            let account = self.world.accounts().get(&player.name);
            account.is_ok_and(|account| account.is_none_or(|own| own.password != player.hash))
        };
        let reset = self.players.iter().filter(|(_, player)| is_reset(player));
        for id in reset.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.disconnect(id, "Your password has been reset.", false);
        }
        self.disconnect_the_banned();
    }

    pub(super) fn disconnect_the_banned(&mut self) {
        let banned = self.players.iter().filter_map(|(&id, player)| {
            Some((id, self.world.ban_notice(&player.name, player.address)?))
        });
        for (id, notice) in banned.collect::<Vec<_>>() {
            self.disconnect(id, &notice, false);
        }
    }

    pub(super) fn leave(&mut self, id: ConnectionId) -> Option<Player> {
        let reply = self.world.disconnect(&self.players.get(&id)?.name);
        self.hold_reply(reply, Some(id));
        let player = self.players.remove(&id)?;
        self.by_character.remove(&player.character);
        info!(name = player.name, "left");
        Some(player)
    }

    pub(super) fn disconnect(&mut self, id: ConnectionId, reason: &str, may_return: bool) {
        if let Some(player) = self.leave(id) {
            self.close(&player, reason, may_return);
        }
    }

    pub(super) fn disconnect_character(&mut self, character: ThingId, reason: &str) {
        if let Some(&id) = self.by_character.get(&character) {
            self.disconnect(id, reason, false);
        }
    }

    fn close(&mut self, player: &Player, reason: &str, may_return: bool) {
        let close = Output::Close { reason: reason.to_owned(), may_return };
        self.unconditional.push((player.mailbox.clone(), close));
    }
}

fn unavailable(error: StoreError) -> String {
    error!(%error, "could not use the accounts");
    "The server could not use its database. Try again later.".to_owned()
}
