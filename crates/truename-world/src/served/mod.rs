//! A game on a server: players come and go, their characters stay, and all of it is in a database.
//!
//! Its host goes round this loop, so that whatever a player has seen has been stored:
//!
//! 1. It runs the lines that are waiting, and lets time pass. Each gives a reply, which it holds back.
//! 2. It [commits](Served::commit), which turns the journal into one transaction.
//! 3. It sends the replies. If the commit failed, the changes have been taken back instead.
//!
//! ```text
//! play(ann, "take lamp")    "You take the lamp.", and for Bob, "Ann takes the lamp."
//! commit(None)              Ok(true): the lamp's place is on the disk, and both may now be told
//! ```

mod commands;
mod company;
mod completion;
mod lines;
mod names;
mod players;
mod starting;
mod tidy;

pub use names::NameFault;

use crate::engine::Game;
use crate::store::{Account, Accounts, Database, StoreError};
use company::SharedCompany;

/// What nobody has seen is stored after this many seconds of play. The longer it waits, the more
/// changes share each page that is written, and the more of them have been overtaken by others.
const LONGEST_UNSEEN: f64 = 5.0;
/// Or after this many changes, which bounds both the journal and the pause to store it.
const MOST_UNSEEN: usize = 50_000;
/// With nothing else to store, the clock is stored this often, so that a crash sets timers back little.
const LONGEST_IDLE: f64 = 60.0;

/// A [`Game`] as a server has it. Its host must [`commit`](Self::commit) before it shows anyone a
/// reply, so that whatever a player has seen is saved.
#[derive(Debug)]
pub struct Served {
    game: Game,
    database: Database,
    company: SharedCompany,
    /// The world's clock at the last commit.
    committed_at: f64,
}

impl Served {
    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, to be changed between lines, or to have time [pass](Game::advance).
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// The database's accounts.
    pub fn accounts(&self) -> &Accounts {
        self.database.accounts()
    }

    /// Stores and syncs all that has changed since the last commit, with a new account if one is
    /// given. False if there was nothing to store.
    ///
    /// # Errors
    /// If the disk fails. The changes are then taken back, so that the game is as the file has it.
    pub fn commit(&mut self, account: Option<&Account>) -> Result<bool, StoreError> {
        self.game.settle();
        let has_changed = self.game.state().uncommitted() > 0
            || !self.company.borrow().community.unsaved.is_empty();
        if !has_changed && account.is_none() && !self.is_commit_due() {
            return Ok(false);
        }
        self.write(account)?;
        Ok(true)
    }

    /// Whether to commit even though nobody is waiting for a reply. Until then, what timers change
    /// out of everyone's sight can be left in memory.
    pub fn is_commit_due(&self) -> bool {
        let state = self.game.state();
        let waited = state.clock() - self.committed_at;
        match state.uncommitted() {
            0 => waited >= LONGEST_IDLE,
            changes => waited >= LONGEST_UNSEEN || changes >= MOST_UNSEEN,
        }
    }

    /// Commits, and stores how long the game has run, so that its timers go on from there.
    pub fn close(mut self) -> Result<(), StoreError> {
        self.game.settle();
        self.write(None)
    }

    fn write(&mut self, account: Option<&Account>) -> Result<(), StoreError> {
        self.committed_at = self.game.state().clock();
        let edits = std::mem::take(&mut self.company.borrow_mut().community.unsaved);
        let written = self.database.write(self.game.state(), &edits, account);
        if written.is_ok() {
            self.game.state_mut().commit_all();
        } else {
            self.game.roll_back_uncommitted();
            // If it cannot even be read, the edits hold until the server stops.
            self.read_accounts().ok();
        }
        written
    }
}
