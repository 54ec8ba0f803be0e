//! A server's database: a save that is kept up to date, commit by commit, and has accounts.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use rusqlite::{TransactionBehavior, params};

use super::accounts::{self, Account, Accounts};
use super::{
    StoreError, StoreFault, Stored, fill, read_stored, real_path, write_beside, write_records,
};
use crate::Game;

/// The database of a running server. No other server can open it meanwhile.
#[derive(Debug)]
pub struct Database {
    accounts: Accounts,
    /// Whether its ids are those of earlier files of the world's, so that changes alone cannot be
    /// laid over it.
    is_outdated: bool,
    _lock: File,
}

impl Database {
    /// Opens or makes a database, and takes the game up from it as a server's. Returns what the
    /// author should know: the ids that the world no longer has, and what `on_start` printed.
    ///
    /// # Errors
    /// If another server has the file, or it is no sound database of this world. It is untouched.
    pub fn open(path: &Path, game: &mut Game) -> Result<(Self, Vec<String>), StoreError> {
        let at = |cause| StoreError { path: path.to_owned(), cause };
        let lock = lock(path).map_err(at)?;
        let mut notes = Vec::new();
        if !path.exists() {
            game.begin_serving();
            notes = game.start_serving().notes;
            create(path, &game.stored(game.state().snapshot())).map_err(at)?;
        }
        let accounts = Accounts::open(path)?;
        let mut stored = read_stored(&accounts.connection, game.world_id()).map_err(at)?;
        let journal = accounts.connection.pragma_update(None, "journal_mode", "WAL");
        journal.map_err(|error| accounts.fault(error))?;
        let before = stored.snapshot.clone();
        stored.snapshot.drop_debris();
        let gone = game.take_up(&stored);
        game.begin_serving();
        notes.extend(
            gone.iter().map(|id| {
                format!("the world no longer has \"{id}\"; what was stored of it is kept")
            }),
        );
        let is_outdated = game.state().snapshot() != before;
        Ok((Self { accounts, is_outdated, _lock: lock }, notes))
    }

    /// Its accounts.
    pub fn accounts(&self) -> &Accounts {
        &self.accounts
    }

    /// Stores and syncs all that has changed since the last commit, with a new account if one is
    /// given. False if there was nothing to store.
    ///
    /// # Errors
    /// If the disk fails. The changes are then taken back, so that the game is as the file has it.
    pub fn commit(
        &mut self,
        game: &mut Game,
        account: Option<&Account>,
    ) -> Result<bool, StoreError> {
        let changes = game.state().changes();
        if changes.records.is_empty() && account.is_none() {
            return Ok(false);
        }
        let stored = game.stored(if self.is_outdated { game.state().snapshot() } else { changes });
        self.write(&stored, account).inspect_err(|_| game.take_back_all())?;
        let mark = game.state().mark();
        game.state_mut().commit(mark);
        Ok(true)
    }

    /// Reads the world's files again, as [`Game::reload`] does. Commit first.
    pub fn reload(&mut self, game: &mut Game) -> Result<(Vec<String>, Vec<String>), Vec<String>> {
        let reloaded = game.reload()?;
        self.is_outdated = true;
        // If this fails the file still holds the same game, and the next commit tries again.
        self.write(&game.stored(game.state().snapshot()), None).ok();
        Ok(reloaded)
    }

    /// Stores how long the game has run, so that its timers go on from there. Commit first.
    pub fn close(mut self, game: &Game) -> Result<(), StoreError> {
        let all = self.is_outdated.then(|| game.state().snapshot());
        self.write(&game.stored(all.unwrap_or_default()), None)
    }

    fn write(&mut self, stored: &Stored, account: Option<&Account>) -> Result<(), StoreError> {
        let (connection, is_whole) = (&mut self.accounts.connection, self.is_outdated);
        let mut write = || {
            let batch = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            if is_whole {
                batch.execute_batch(
                    "DELETE FROM things; DELETE FROM flags; DELETE FROM properties",
                )?;
            }
            batch
                .prepare_cached("UPDATE game SET world = ?, clock = ?")?
                .execute(params![stored.world, stored.clock])?;
            write_records(&batch, &stored.snapshot)?;
            if let Some(Account { name, password, is_staff }) = account {
                batch.execute(
                    "INSERT INTO accounts VALUES (?, ?, ?)",
                    params![name, password, is_staff],
                )?;
            }
            batch.commit()
        };
        write().map_err(|error| self.accounts.fault(error))?;
        self.is_outdated = false;
        Ok(())
    }
}

/// The system lets go of the lock when its holder ends, however that happens.
fn lock(path: &Path) -> Result<File, StoreFault> {
    let mut name = real_path(path)?;
    if name.is_dir() {
        return Err(StoreFault::NotASave);
    }
    name.parent().map(fs::create_dir_all).transpose()?;
    name.as_mut_os_string().push("-lock");
    let file = File::options().create(true).append(true).open(name)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StoreFault::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

fn create(path: &Path, stored: &Stored) -> Result<(), StoreFault> {
    let path = real_path(path)?;
    let draft = write_beside(&path, |draft| fill(draft, stored, accounts::SCHEMA))?;
    draft.persist_noclobber(&path).map_err(|failed| failed.error)?;
    super::sync_name(&path);
    Ok(())
}
