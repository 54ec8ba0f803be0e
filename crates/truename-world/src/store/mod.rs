//! The SQLite format that holds a game: what play has changed, by id, for any number of characters.

mod accounts;
mod database;

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use rusqlite::{Connection, ErrorCode, OpenFlags, params};

pub use self::accounts::{Account, Accounts};
pub use self::database::Database;
use crate::state::{Record, Snapshot};

/// "TRNM", by which `file` and we tell a save from any other database.
const APPLICATION_ID: i32 = 0x5452_4e4d;
const VERSION: i32 = 1;

const SCHEMA: &str = "
    CREATE TABLE game (world TEXT NOT NULL, clock REAL NOT NULL) STRICT;
    CREATE TABLE things (id TEXT PRIMARY KEY, made INTEGER, moved INTEGER NOT NULL, place TEXT) STRICT, WITHOUT ROWID;
    CREATE TABLE flags (thing TEXT NOT NULL, flag TEXT NOT NULL, value INTEGER NOT NULL, PRIMARY KEY (thing, flag)) STRICT, WITHOUT ROWID;
    CREATE TABLE properties (thing TEXT NOT NULL, key TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (thing, key)) STRICT, WITHOUT ROWID;";

/// What a file holds.
pub(crate) struct Stored {
    /// The id of the world that it belongs to.
    pub world: String,
    /// Seconds of play, against which timers are set.
    pub clock: f64,
    pub snapshot: Snapshot,
}

/// Why a save could not be read or written. The file is as it was.
#[derive(Debug)]
pub struct StoreError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong.
    pub cause: StoreFault,
}

/// What is wrong with a save.
#[derive(Debug)]
#[non_exhaustive]
pub enum StoreFault {
    /// The system would not read or write it.
    Io(io::Error),
    /// It is some other sort of file.
    NotASave,
    /// It is a save, but not all of it is there or in order.
    Damaged(String),
    /// A later release wrote it, in this version of the format.
    Newer(i32),
    /// It belongs to the world with this id.
    OtherWorld(String),
    /// It is a server's database, where a lone player's save was wanted.
    OfAServer,
    /// It is a lone player's save, where a server's database was wanted.
    OfOnePlayer,
    /// Another server has it open.
    InUse,
}

impl fmt::Display for StoreError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.path.display(), self.cause)
    }
}

impl fmt::Display for StoreFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            StoreFault::Io(error) => error.fmt(formatter),
            StoreFault::NotASave => formatter.write_str("it is not a truename save"),
            StoreFault::OfAServer => formatter.write_str("it is a server's database"),
            StoreFault::OfOnePlayer => {
                formatter.write_str("it is one player's save, and not a server's database")
            }
            StoreFault::InUse => formatter.write_str("another truename server is using it"),
            StoreFault::Damaged(detail) => {
                write!(formatter, "it is damaged or cut short ({detail})")
            }
            StoreFault::Newer(version) => {
                write!(
                    formatter,
                    "a newer truename wrote it (format {version}; this one reads up to {VERSION})"
                )
            }
            StoreFault::OtherWorld(world) => {
                write!(
                    formatter,
                    "it is a save of another world, \"{world}\"; if that is this one's old title, make it the world's `id`"
                )
            }
        }
    }
}

impl std::error::Error for StoreError {}

impl From<io::Error> for StoreFault {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<rusqlite::Error> for StoreFault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotASave,
            Some(
                ErrorCode::CannotOpen
                | ErrorCode::DiskFull
                | ErrorCode::SystemIoFailure
                | ErrorCode::DatabaseBusy,
            ) => Self::Io(io::Error::other(error)),
            _ => Self::Damaged(error.to_string()),
        }
    }
}

/// Reads a save of `world`, without writing to it or beside it.
pub(crate) fn read(path: &Path, world: &str) -> Result<Stored, StoreError> {
    read_file(path, world).map_err(|cause| StoreError { path: path.to_owned(), cause })
}

/// Writes a save beside `path`, and puts it in place only once it is whole. A file that is already
/// there must be a save of the same world that this release can read.
pub(crate) fn write(path: &Path, stored: &Stored) -> Result<(), StoreError> {
    if path.exists() {
        read(path, &stored.world)?;
    }
    write_file(path, stored).map_err(|cause| StoreError { path: path.to_owned(), cause })
}

fn read_file(path: &Path, world: &str) -> Result<Stored, StoreFault> {
    let database = open(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    if has_accounts(&database)? {
        return Err(StoreFault::OfAServer);
    }
    let page: u32 = database.pragma_query_value(None, "page_size", |row| row.get(0))?;
    if fs::metadata(path)?.len().checked_rem(page.into()) != Some(0) {
        return Err(StoreFault::Damaged("its last page is incomplete".to_owned()));
    }
    read_stored(&database, world)
}

/// Opens a file that is there, and is in a format that this release reads.
fn open(path: &Path, flags: OpenFlags) -> Result<Connection, StoreFault> {
    if !fs::metadata(path)?.is_file() {
        return Err(StoreFault::NotASave);
    }
    let database = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    let pragma = |name| database.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    database.pragma_update(None, "trusted_schema", false)?;
    if pragma("application_id")? != APPLICATION_ID {
        return Err(StoreFault::NotASave);
    }
    match pragma("user_version")? {
        VERSION => Ok(database),
        newer if newer > VERSION => Err(StoreFault::Newer(newer)),
        other => Err(StoreFault::Damaged(format!("there is no format {other}"))),
    }
}

fn has_accounts(database: &Connection) -> rusqlite::Result<bool> {
    database.table_exists(None, "accounts")
}

fn read_stored(database: &Connection, world: &str) -> Result<Stored, StoreFault> {
    let verdict: String = database.pragma_query_value(None, "integrity_check", |row| row.get(0))?;
    if verdict != "ok" {
        return Err(StoreFault::Damaged(verdict.lines().last().unwrap_or_default().to_owned()));
    }
    let (own, clock): (String, f64) =
        database.query_row("SELECT world, clock FROM game", [], |row| row.try_into())?;
    if own != world {
        return Err(StoreFault::OtherWorld(own));
    }
    Ok(Stored { world: own, clock, snapshot: read_snapshot(database)? })
}

fn read_snapshot(database: &Connection) -> Result<Snapshot, StoreFault> {
    let mut records = std::collections::BTreeMap::<String, Record>::new();
    for row in database
        .prepare("SELECT id, made, moved, place FROM things")?
        .query_map([], |row| row.try_into())?
    {
        let (id, made, moved, place) = row?;
        records.insert(id, Record { made, moved, place, ..Record::default() });
    }
    let unlisted =
        |id: &str| StoreFault::Damaged(format!("\"{id}\" has fields but is not among its things"));
    for row in database
        .prepare("SELECT thing, flag, value FROM flags")?
        .query_map([], |row| row.try_into())?
    {
        let (id, flag, value): (String, _, _) = row?;
        records.get_mut(&id).ok_or_else(|| unlisted(&id))?.flags.insert(flag, value);
    }
    for row in database
        .prepare("SELECT thing, key, json FROM properties")?
        .query_map([], |row| row.try_into())?
    {
        let (id, key, json): (String, String, String) = row?;
        let value = serde_json::from_str(&json)
            .map_err(|error| StoreFault::Damaged(format!("{id}.{key}: {error}")))?;
        records.get_mut(&id).ok_or_else(|| unlisted(&id))?.properties.insert(key, value);
    }
    Ok(Snapshot { records })
}

/// Makes a whole, synced file beside `path`, which only its owner can read.
fn write_beside(
    path: &Path,
    fill: impl FnOnce(&Path) -> Result<(), StoreFault>,
) -> Result<tempfile::NamedTempFile, StoreFault> {
    let folder = path.parent().ok_or(StoreFault::NotASave)?;
    fs::create_dir_all(folder)?;
    let draft = tempfile::Builder::new().prefix(".saving").tempfile_in(folder)?;
    fill(draft.path())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Writes a whole database, with any `more` tables, into an empty file.
fn fill(path: &Path, stored: &Stored, more: &str) -> Result<(), StoreFault> {
    let mut database = Connection::open(path)?;
    database.execute_batch(&format!(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; {SCHEMA} {more}"
    ))?;
    let batch = database.transaction()?;
    batch.execute("INSERT INTO game VALUES (?, ?)", params![stored.world, stored.clock])?;
    write_records(&batch, &stored.snapshot)?;
    batch.commit()?;
    Ok(database.close().map_err(|(_, error)| error)?)
}

fn write_records(database: &Connection, snapshot: &Snapshot) -> rusqlite::Result<()> {
    let mut things = database.prepare_cached("REPLACE INTO things VALUES (?, ?, ?, ?)")?;
    let mut flags = database.prepare_cached("REPLACE INTO flags VALUES (?, ?, ?)")?;
    let mut properties = database.prepare_cached("REPLACE INTO properties VALUES (?, ?, ?)")?;
    for (id, record) in &snapshot.records {
        things.execute(params![id, record.made, record.moved, record.place])?;
        for (flag, value) in &record.flags {
            flags.execute(params![id, flag, value])?;
        }
        for (key, json) in &record.properties {
            properties.execute(params![id, key, json.to_string()])?;
        }
    }
    Ok(())
}

/// Through a link, the file that it points to is the one that is meant.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

fn write_file(path: &Path, stored: &Stored) -> Result<(), StoreFault> {
    let path = real_path(path)?;
    let draft = write_beside(&path, |draft| fill(draft, stored, ""))?;
    draft.persist(&path).map_err(|failed| failed.error)?;
    sync_name(&path);
    Ok(())
}

/// Makes a new name outlast a power cut, on those systems that can.
fn sync_name(path: &Path) {
    path.parent().map(|folder| fs::File::open(folder).and_then(|folder| folder.sync_all()));
}
