//! The accounts in a server's database. An operator can reach them while the server runs.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::file::{self, Lock};
use super::{Edit, Note, Penalty, Sanction, Whom, community_tables, wal};
use crate::store::{StoreError, StoreFault};

pub(super) const SCHEMA: &str = "
    CREATE TABLE accounts (name TEXT PRIMARY KEY, password TEXT NOT NULL, staff INTEGER NOT NULL) STRICT, WITHOUT ROWID;";

/// One player's right to one character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    /// The character's name, folded.
    pub name: String,
    /// A hash of the password.
    pub password: String,
    /// Whether they may use the staff commands.
    pub is_staff: bool,
}

fn account(row: &Row<'_>) -> rusqlite::Result<Account> {
    Ok(Account { name: row.get(0)?, password: row.get(1)?, is_staff: row.get(2)? })
}

/// The accounts of one database.
#[derive(Debug)]
pub struct Accounts {
    pub(super) path: PathBuf,
    pub(super) connection: Connection,
}

impl Accounts {
    /// Opens a server's database, whether or not the server is running.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let connect = || {
            // While a server holds the lock, the log is the database's own.
            if wal::has_content(path)
                && let Ok(_lock) = Lock::take(path)
            {
                wal::set_aside_if_stale(path)?;
            }
            Self::connect(path)
        };
        connect().map_err(|cause| StoreError { path: path.to_owned(), cause })
    }

    /// Any log beside the file must be known to be its own.
    pub(super) fn connect(path: &Path) -> Result<Self, StoreFault> {
        let connection = file::open_to_write(path)?;
        if !file::has_accounts(&connection)? {
            return Err(StoreFault::OfOnePlayer);
        }
        Ok(Self { path: path.to_owned(), connection })
    }

    pub(super) fn fault(&self, cause: impl Into<StoreFault>) -> StoreError {
        StoreError { path: self.path.clone(), cause: cause.into() }
    }

    /// The account with this folded name.
    pub fn get(&self, name: &str) -> Result<Option<Account>, StoreError> {
        let query = self
            .connection
            .prepare_cached("SELECT name, password, staff FROM accounts WHERE name = ?");
        query
            .and_then(|mut query| query.query_row([name], account).optional())
            .map_err(|error| self.fault(error))
    }

    /// Every account, by name.
    pub fn all(&self) -> Result<Vec<Account>, StoreError> {
        let query =
            self.connection.prepare("SELECT name, password, staff FROM accounts ORDER BY name");
        query
            .and_then(|mut query| query.query_map([], account)?.collect())
            .map_err(|error| self.fault(error))
    }

    /// Grants or withdraws the staff commands. False if there is no such account.
    pub fn set_staff(&self, name: &str, is_staff: bool) -> Result<bool, StoreError> {
        let changed = self
            .connection
            .execute("UPDATE accounts SET staff = ? WHERE name = ?", params![is_staff, name]);
        changed.map(|rows| rows > 0).map_err(|error| self.fault(error))
    }

    /// Replaces the hash of a password or, with `old`, only that hash. False if nothing was replaced.
    pub fn set_password(
        &self,
        name: &str,
        old: Option<&str>,
        new: &str,
    ) -> Result<bool, StoreError> {
        let update =
            "UPDATE accounts SET password = ? WHERE name = ? AND password = coalesce(?, password)";
        self.connection
            .execute(update, params![new, name, old])
            .map(|rows| rows > 0)
            .map_err(|error| self.fault(error))
    }

    /// Keeps out an account, an address or a range of addresses. `terms` are a time, a reason, both or
    /// neither, as in `7d spamming`. Returns them as players are shown them, unless they start with a
    /// number that is no time.
    pub fn ban(&self, whom: &str, terms: &str) -> Result<Option<String>, StoreError> {
        let Some(ban) = Sanction::new(Penalty::Ban, Whom::named(whom), terms) else {
            return Ok(None);
        };
        let shown = ban.terms();
        self.edit(&Edit::Impose(ban)).map(|()| Some(shown))
    }

    /// Lifts a ban. False if there was none.
    pub fn unban(&self, whom: &str) -> Result<bool, StoreError> {
        self.edit(&Edit::Lift(Penalty::Ban, Whom::named(whom)))?;
        Ok(self.connection.changes() > 0)
    }

    /// Adds what an operator did to the staff log.
    pub fn log(&self, action: &str) -> Result<(), StoreError> {
        self.edit(&Edit::Log(Note::new("(operator)", action)))
    }

    /// All that staff and the operator have done, oldest first.
    pub fn staff_log(&self) -> Result<Vec<Note>, StoreError> {
        self.with_community_tables(community_tables::whole_staff_log)
    }

    fn edit(&self, edit: &Edit) -> Result<(), StoreError> {
        self.with_community_tables(|connection| community_tables::write(connection, edit))
    }

    /// No server of this release may have opened the database yet.
    fn with_community_tables<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let made = self.connection.execute_batch(community_tables::SCHEMA);
        made.and_then(|()| work(&self.connection)).map_err(|error| self.fault(error))
    }

    /// A number that changes when some other program has written to the database.
    pub fn edition(&self) -> Result<i64, StoreError> {
        let query = self.connection.prepare_cached("PRAGMA data_version");
        query
            .and_then(|mut query| query.query_row([], |row| row.get(0)))
            .map_err(|error| self.fault(error))
    }

    /// Copies the whole database, as it is at one moment, to a file that is not there yet.
    pub fn back_up(&self, path: &Path) -> Result<(), StoreError> {
        let copy = || file::put_new(file::copy_beside(&self.connection, path)?, path);
        copy().map_err(|cause| StoreError { path: path.to_owned(), cause })
    }
}
