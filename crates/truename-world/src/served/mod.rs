//! A game on a server: players come and go, their characters stay, and all of it is in a database.

mod commands;
mod names;
mod starting;

use truename::command::{Flags, Object, World, clean, holders, limits};
use truename::names::fold;

pub use names::NameFault;

use crate::engine::{Game, LineOutcome, Reply, Trigger};
use crate::state::ThingId;
use crate::store::{Account, Accounts, Database, StoreError};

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
        if is_new {
            self.game.tell_intro(character);
        }
        if self.game.state_mut().present.insert(folded.to_owned(), character).is_none() {
            self.find_footing(character);
            self.game.state_mut().set_away(character, false);
            self.game.run_event(character, |turn| turn.tell_others("connect"));
            self.game.run_hooks(character, &Trigger::Connect);
        }
        self.game.look_around(character);
        Some(Reply { outcome: LineOutcome::Opening, ..self.game.finish_reply() })
    }

    /// Takes a character out of the world, with all that they hold, until they next connect.
    pub fn disconnect(&mut self, folded: &str) -> Reply {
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
    fn find_footing(&mut self, character: ThingId) {
        let state = self.game.state_mut();
        let room = state.room_of(character).filter(|&room| state.exists(room));
        let is_trapped = holders(state, character)
            .any(|holder| state.flags(holder).intersects(Flags::PERSON | Flags::LOCKED));
        if room.is_none() || is_trapped {
            state.move_to(character, room.or(state.start()));
        }
    }

    /// Runs a line as a character's player typed it.
    pub fn play(&mut self, character: ThingId, line: &str) -> Reply {
        match self.as_page(character, line) {
            Some(words) => self.game.submit(character, "page", Some(Object::Text(words)), None),
            None => self.game.play(character, line),
        }
    }

    /// `tell ann hello` is a message, where `tell marrin about the light` is the stock verb.
    fn as_page(&mut self, actor: ThingId, line: &str) -> Option<String> {
        if line.len() > limits::LINE_BYTES {
            return None;
        }
        let line = clean(line);
        let (_, rest) =
            line.split_once(' ').filter(|(verb, _)| verb.eq_ignore_ascii_case("tell"))?;
        self.game.state().character(&fold(commands::addressed(rest).0))?;
        self.game.commands(actor).get("page").map(|_| rest.to_owned())
    }

    /// Stores and syncs all that has changed since the last commit, with a new account if one is
    /// given. False if there was nothing to store.
    ///
    /// # Errors
    /// If the disk fails. The changes are then taken back, so that the game is as the file has it.
    pub fn commit(&mut self, account: Option<&Account>) -> Result<bool, StoreError> {
        self.game.settle();
        if self.game.state().uncommitted() == 0 && account.is_none() && !self.is_commit_due() {
            return Ok(false);
        }
        self.write(account).map(|()| true)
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
        let written = self.database.write(self.game.state(), account);
        match written {
            Ok(()) => self.game.state_mut().commit_all(),
            Err(_) => self.game.take_back_all(),
        }
        written
    }
}
