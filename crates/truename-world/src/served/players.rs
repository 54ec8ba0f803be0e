//! Players coming, going and being kept out.

use std::net::IpAddr;

use truename::command::{Flags, World};
use truename::internal::holders;
use truename::names::fold;

use super::company::Connection;
use super::{NameFault, Served, names};
use crate::engine::{LineOutcome, Reply, Trigger};
use crate::state::ThingId;
use crate::store::{Edit, StoreError};

impl Served {
    /// Checks the name for a new character, and returns it as it will be shown.
    pub fn vet_name(&self, name: &str) -> Result<String, NameFault> {
        names::vet(self.game.state(), name)
    }

    /// Makes a character, who is away until they [connect](Self::connect).
    pub fn create_character(&mut self, name: &str) -> Result<ThingId, NameFault> {
        let shown = self.vet_name(name)?;
        Ok(self.game.state_mut().make_character(&shown, &fold(name)))
    }

    /// Brings a character into the world, or shows one who is there already where they are. `None`
    /// if there is none of this folded name.
    pub fn connect(&mut self, folded: &str, is_new: bool) -> Option<Reply> {
        let character = self.game.state().character(folded)?;
        self.game.address(character);
        self.game.end_session(character);
        self.company.borrow_mut().connections.insert(folded.to_owned(), Connection::default());
        if is_new {
            self.game.tell_intro(character);
        }
        if self.game.state_mut().present.insert(folded.to_owned(), character).is_none() {
            self.free_if_stranded(character);
            self.game.state_mut().set_away(character, false);
            self.game.run_event(character, |turn| turn.tell_others("connect"));
            self.game.run_hooks(character, &Trigger::Connect);
        }
        if is_new {
            self.game.look_around_for_the_first_time(character);
        } else {
            self.game.show_surroundings(character);
        }
        Some(Reply { outcome: LineOutcome::Opening, ..self.game.finish_reply() })
    }

    /// Takes a character out of the world, with all that they hold, until they next connect.
    pub fn disconnect(&mut self, folded: &str) -> Reply {
        self.company.borrow_mut().connections.remove(folded);
        let game = &mut self.game;
        if let Some(character) = game.state_mut().present.remove(folded) {
            game.address(character);
            game.run_hooks(character, &Trigger::Disconnect);
            game.run_event(character, |turn| turn.tell_others("disconnect"));
            game.state_mut().set_away(character, true);
            game.end_session(character);
        }
        game.finish_reply()
    }

    /// While they were away, what they were in may have been picked up, locked or destroyed.
    fn free_if_stranded(&mut self, character: ThingId) {
        let state = self.game.state_mut();
        let room = state.room_of(character).filter(|&room| state.exists(room));
        let is_trapped = holders(state, character)
            .any(|holder| state.flags(holder).intersects(Flags::PERSON | Flags::LOCKED));
        if room.is_none() || is_trapped {
            // A character can always be put in a room that exists, and the start is never destroyed.
            let _ = state.move_to(character, room.or(state.start()));
        }
    }

    /// Deletes the account of a character who is away, and the character. What they carried is left in
    /// their room, but for what they started with. Commit before the name is used again.
    pub fn delete(&mut self, character: ThingId) {
        let state = self.game.state_mut();
        let Some(account) = state.account(character).map(str::to_owned) else { return };
        if !state.is_away(character) {
            return;
        }
        state.delete_character(character);
        let mut company = self.company.borrow_mut();
        for connection in company.connections.values_mut() {
            connection.last_teller.take_if(|teller| *teller == account);
        }
        company.community.edit(Edit::Delete { account });
    }

    /// What to tell someone with this folded name at this address, if either is banned. No ban applies
    /// to staff, so that they cannot lock themselves out.
    pub fn ban_notice(&self, folded: &str, address: IpAddr) -> Option<String> {
        if self.game.state().character(folded).is_some_and(|one| self.game.is_staff(one)) {
            return None;
        }
        let company = self.company.borrow();
        let ban = company.community.ban_of(folded, address.to_canonical())?;
        Some(format!("You are banned from this game{}.", ban.terms()))
    }

    /// Where an account last connected from.
    pub fn last_address(&self, folded: &str) -> Option<IpAddr> {
        self.company.borrow().community.last_address(folded)
    }

    /// Notes where an account has connected from.
    pub fn set_last_address(&mut self, folded: &str, address: IpAddr) {
        if self.last_address(folded) != Some(address) {
            let seen = Edit::Seen { account: folded.to_owned(), address };
            self.company.borrow_mut().community.edit(seen);
        }
    }

    /// Reads who is staff and who is banned. Call it when the accounts'
    /// [edition](crate::Accounts::edition) changes.
    pub fn read_accounts(&mut self) -> Result<(), StoreError> {
        for account in self.accounts().all()? {
            if let Some(character) = self.game.state().character(&account.name) {
                self.game.set_staff(character, account.is_staff);
            }
        }
        let community = &mut self.company.borrow_mut().community;
        *community = self.database.community(&community.unsaved)?;
        Ok(())
    }
}
