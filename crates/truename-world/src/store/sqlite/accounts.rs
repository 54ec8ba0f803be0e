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
    path: PathBuf,
    pub(super) connection: Connection,
}

impl Accounts {
    /// Opens a server's database, whether or not the server is running.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        // While a server holds the lock, the log is the database's own.
        if wal::has_content(path)
            && let Ok(_lock) = Lock::take(path)
        {
            wal::set_aside_if_stale(path).map_err(|cause| cause.in_file(path))?;
        }
        Self::connect(path).map_err(|cause| cause.in_file(path))
    }

    /// Any log beside the file must be known to be its own.
    pub(super) fn connect(path: &Path) -> Result<Self, StoreFault> {
        let connection = file::open_to_write(path)?;
        if !file::has_accounts(&connection)? {
            return Err(StoreFault::OfOnePlayer);
        }
        Ok(Self { path: path.to_owned(), connection })
    }

    pub(super) fn error(&self, cause: rusqlite::Error) -> StoreError {
        StoreFault::from(cause).in_file(&self.path)
    }

    /// Does some work on the database, and names the file in any error.
    fn with_connection<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        work(&self.connection).map_err(|error| self.error(error))
    }

    /// The account with this folded name.
    pub fn get(&self, name: &str) -> Result<Option<Account>, StoreError> {
        let query = "SELECT name, password, staff FROM accounts WHERE name = ?";
        self.with_connection(|database| {
            database.prepare_cached(query)?.query_row([name], account).optional()
        })
    }

    /// Every account, by name.
    pub fn all(&self) -> Result<Vec<Account>, StoreError> {
        let query = "SELECT name, password, staff FROM accounts ORDER BY name";
        self.with_connection(|database| database.prepare(query)?.query_map([], account)?.collect())
    }

    /// Grants or withdraws the staff commands. False if there is no such account.
    pub fn set_staff(&self, name: &str, is_staff: bool) -> Result<bool, StoreError> {
        let update = "UPDATE accounts SET staff = ? WHERE name = ?";
        let rows =
            self.with_connection(|database| database.execute(update, params![is_staff, name]))?;
        Ok(rows > 0)
    }

    /// Replaces the hash of a password or, with `old`, only that hash. False if nothing was
    /// replaced.
    pub fn set_password(
        &self,
        name: &str,
        old: Option<&str>,
        new: &str,
    ) -> Result<bool, StoreError> {
        let update =
            "UPDATE accounts SET password = ? WHERE name = ? AND password = coalesce(?, password)";
        let rows =
            self.with_connection(|database| database.execute(update, params![new, name, old]))?;
        Ok(rows > 0)
    }

    /// Keeps out an account, an address or a range of addresses. `terms` are a time, a reason, both
    /// or neither, as in `7d spamming`. Returns them as players are shown them, unless they start
    /// with a number that is no time.
    pub fn ban(&self, whom: &str, terms: &str) -> Result<Option<String>, StoreError> {
        let Some(ban) = Sanction::new(Penalty::Ban, Whom::named(whom), terms) else {
            return Ok(None);
        };
        let shown = ban.terms();
        self.edit(&Edit::Impose(ban))?;
        Ok(Some(shown))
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
        self.with_connection(|database| database.execute_batch(community_tables::SCHEMA))?;
        self.with_connection(work)
    }

    /// A number that changes when some other program has written to the database.
    pub fn edition(&self) -> Result<i64, StoreError> {
        let query = "PRAGMA data_version";
        self.with_connection(|database| {
            database.prepare_cached(query)?.query_row([], |row| row.get(0))
        })
    }

    /// Copies the whole database, as it is at one moment, to a file that is not there yet.
    pub fn back_up(&self, path: &Path) -> Result<(), StoreError> {
        let draft =
            file::copy_beside(&self.connection, path).map_err(|cause| cause.in_file(path))?;
        file::put_new(draft, path).map_err(|cause| cause.in_file(path))
    }
}
