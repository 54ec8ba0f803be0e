//! A server's database: a save that is kept up to date, commit by commit, and has accounts.

use std::path::Path;

use rusqlite::{Connection, TransactionBehavior, params};

use super::accounts::{self, Account, Accounts};
use super::file::{self, Lock};
use super::{Community, Edit, community_tables, format_1, tables, wal};
use crate::state::{Snapshot, State};
use crate::store::{FORMAT, StoreError, StoreFault};

/// The database of a running server. No other server can open it meanwhile.
#[derive(Debug)]
pub(crate) struct Database {
    accounts: Accounts,
    /// Whether it has ids and numbers that the state no longer uses, so that changes alone cannot
    /// be laid over it.
    pub is_outdated: bool,
    _lock: Lock,
}

impl Database {
    /// Opens a database of the same world as `state`, or makes one that holds `state`. Returns what
    /// is stored in it, and adds to `notes` what the operator should know.
    pub(crate) fn open(
        path: &Path,
        state: &State,
        notes: &mut Vec<String>,
    ) -> Result<(Self, Snapshot), StoreFault> {
        let lock = Lock::take(path)?;
        if let Some(aside) = wal::set_aside_if_stale(path)? {
            let aside = aside.display();
            notes.push(format!(
                "the log of some other database was not replayed; it is now {aside}"
            ));
        }
        if !path.exists() {
            file::put_new(file::write_beside(path, &state.snapshot(), accounts::SCHEMA)?, path)?;
        }
        let mut accounts = Accounts::connect(path)?;
        let connection = &mut accounts.connection;
        let stored = file::read(connection)?.of_world(state.world_id())?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        if file::format(connection)? < FORMAT {
            let copy = file::keep_old_format(connection, path)?;
            migrate(connection, &stored)?;
            let copy = copy.display();
            notes.push(format!(
                "the database is now in format {FORMAT}; the old one is kept as {copy}"
            ));
        }
        connection.execute_batch(community_tables::SCHEMA)?;
        wal::stamp(connection)?;
        Ok((Self { accounts, is_outdated: false, _lock: lock }, stored))
    }

    pub(crate) fn accounts(&self) -> &Accounts {
        &self.accounts
    }

    /// What is stored, with the edits that have yet to be laid over it.
    pub(crate) fn community(&self, unsaved: &[Edit]) -> Result<Community, StoreError> {
        let stored = community_tables::read(&self.accounts.connection);
        let mut community = stored.map_err(|error| self.accounts.error(error))?;
        for edit in unsaved {
            community.edit(edit.clone());
        }
        Ok(community)
    }

    /// Stores and syncs all that is in the state's journal, with some edits, and a new account if
    /// one is given.
    pub(crate) fn write(
        &mut self,
        state: &State,
        edits: &[Edit],
        account: Option<&Account>,
    ) -> Result<(), StoreError> {
        let written = self.write_in_one_transaction(state, edits, account);
        written.map_err(|error| self.accounts.error(error))?;
        self.is_outdated = false;
        Ok(())
    }

    fn write_in_one_transaction(
        &mut self,
        state: &State,
        edits: &[Edit],
        account: Option<&Account>,
    ) -> rusqlite::Result<()> {
        let connection = &mut self.accounts.connection;
        let batch = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if self.is_outdated {
            tables::erase_all(&batch)?;
            tables::write(&batch, &state.snapshot())?;
        } else {
            tables::write_changes(&batch, &state.changes())?;
        }
        for edit in edits {
            community_tables::write(&batch, edit)?;
        }
        if let Some(Account { name, password, is_staff }) = account {
            let row = params![name, password, is_staff];
            batch.execute("INSERT INTO accounts VALUES (?, ?, ?)", row)?;
        }
        batch.commit()
    }
}

/// It is one transaction, so a server that is killed during it leaves the old format whole.
fn migrate(connection: &mut Connection, stored: &Snapshot) -> rusqlite::Result<()> {
    let batch = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    batch.execute_batch(format_1::DROP_TABLES)?;
    tables::create(&batch)?;
    tables::write(&batch, stored)?;
    batch.commit()
}
