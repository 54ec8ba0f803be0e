//! What the server's commands share, and who may hear whom.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::engine::Game;
use crate::state::ThingId;
use crate::store::{Community, Sanction};

/// No borrow of it may be held while another command runs.
pub(super) type SharedCompany = Rc<RefCell<Company>>;

#[derive(Debug, Default)]
pub(super) struct Company {
    pub community: Community,
    /// By account.
    pub connections: HashMap<String, Connection>,
}

/// What is remembered only while a player is connected.
#[derive(Debug, Default)]
pub(super) struct Connection {
    /// The line that `yes` would run, if a command has asked whether they are sure.
    pub awaiting_yes: Option<String>,
    /// The account that `reply` goes to.
    pub last_teller: Option<String>,
    /// When that last changed from one account to another, by the world's clock.
    pub teller_changed_at: Option<f64>,
}

impl Company {
    /// What keeps others from hearing a character, if anything does. Staff are never muted.
    pub(super) fn mute_of(&self, game: &Game, character: ThingId) -> Option<&Sanction> {
        if game.is_staff(character) {
            return None;
        }
        self.community.mute_of(game.state().account(character)?)
    }

    /// Nobody hears a player who is muted, and nobody can ignore staff.
    pub(super) fn can_hear(&self, game: &Game, listener: ThingId, speaker: ThingId) -> bool {
        let state = game.state();
        let (Some(listening), Some(speaking)) = (state.account(listener), state.account(speaker))
        else {
            return true;
        };
        listener == speaker
            || game.is_staff(speaker)
            || (self.community.mute_of(speaking).is_none()
                && !self.community.ignores(listening, speaking))
    }
}
