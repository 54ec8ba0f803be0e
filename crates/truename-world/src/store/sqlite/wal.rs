//! Keeping the log of one database out of another.
//!
//! After a crash, the newest commits are in the `-wal` file, and SQLite replays that into whichever
//! file has the database's name. If an operator has put a backup there, that brings back what they
//! meant to be rid of, or damages the backup.
//!
//! So each run of a server writes a new stamp into the database file itself, in a row that every
//! commit changes. A log belongs to a file only if the file's stamp is in it.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::{Connection, OpenFlags};

use super::file;
use crate::store::StoreFault;

/// How every stamp begins. No player can type it, since lines lose their control characters.
const STAMP_PREFIX: &str = "\u{1}truename run ";
/// The stamp of a run that could not stamp the file itself. Its log is always replayed.
const ANY_FILE: &str = "\u{1}truename run unstamped";
const SET_STAMP: &str = "UPDATE game SET stamp = ?";

/// A stamped schema version is from this up to twice this: far above any that SQLite would count
/// to, and still a positive `i32`.
const LOWEST_STAMPED_VERSION: u32 = 1 << 29;
/// An operator adds one to the schema version with each index or view that they make. A version
/// that is less than this far past the stamped one is taken to have come about so.
const MOST_SCHEMA_CHANGES: u32 = 100_000;

/// Whether there is a log with anything in it.
pub(super) fn has_content(path: &Path) -> bool {
    file::beside(path, "-wal").and_then(fs::metadata).is_ok_and(|log| log.len() > 0)
}

/// Gives the database a new stamp.
///
/// A backup has the stamp of the run in which it was taken. But SQLite gives a copy a schema
/// version of its own, so a stamp ends with the original's, which is made a large, random number.
pub(super) fn stamp(database: &mut Connection) -> rusqlite::Result<()> {
    // The log is emptied first, so that if this is cut short it holds nothing that anyone would
    // miss.
    if checkpoint(database)? {
        let run = random_number();
        let version = LOWEST_STAMPED_VERSION + random_number() as u32 % LOWEST_STAMPED_VERSION;
        let batch = database.transaction()?;
        batch.pragma_update(None, "schema_version", version)?;
        batch.execute(SET_STAMP, [format!("{STAMP_PREFIX}{run:016x} {version}")])?;
        batch.commit()?;
        if checkpoint(database)? {
            return Ok(());
        }
    }
    database.execute(SET_STAMP, [ANY_FILE]).map(drop)
}

/// The standard library's hashers have random keys, and a stamp need not be secret.
fn random_number() -> u64 {
    RandomState::new().hash_one(())
}

/// Moves all that is in the log into the file. False if another program's reading prevents that.
fn checkpoint(database: &Connection) -> rusqlite::Result<bool> {
    database.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| Ok(!row.get::<_, bool>(0)?))
}

/// Moves a log that is not the file's own out of SQLite's way, and returns where it now is. The
/// caller must hold the lock, and must not have the database open.
pub(super) fn set_aside_if_stale(path: &Path) -> Result<Option<PathBuf>, StoreFault> {
    if !has_content(path) || is_own(path)? {
        return Ok(None);
    }
    let aside = file::free_name_beside(path, "-stale-wal")?;
    move_log(path, &aside)?;
    Ok(Some(aside))
}

/// Renames the log, if there is one, and removes SQLite's index of it.
pub(super) fn move_log(path: &Path, to: &Path) -> io::Result<()> {
    let (log, index) = (file::beside(path, "-wal")?, file::beside(path, "-shm")?);
    if index.exists() {
        fs::remove_file(index)?;
    }
    if log.exists() {
        fs::rename(log, to)?;
        file::sync_name(to);
    }
    Ok(())
}

/// Where there is doubt the log is taken to be the file's own, since it holds acknowledged play.
fn is_own(path: &Path) -> io::Result<bool> {
    let Some(header) = FileHeader::read(path)? else { return Ok(false) };
    if !header.keeps_a_log {
        return Ok(false);
    }
    let log = fs::read(file::beside(path, "-wal")?)?;
    let is_logged = |text: &str| memchr::memmem::find(&log, text.as_bytes()).is_some();
    // Format 1 had no stamps, and neither has what an operator does to the accounts.
    if !is_logged(STAMP_PREFIX) || is_logged(ANY_FILE) {
        return Ok(true);
    }
    if header.format == 1 {
        return Ok(false);
    }
    Ok(match stamp_in_file(path) {
        Ok(Some(stamp)) => is_logged(&stamp) && is_original(&stamp, header.schema_version),
        Ok(None) => false,
        // A crash while the log was being moved into the file leaves the file unreadable without
        // it.
        Err(_) => true,
    })
}

/// Some of a database's first bytes. They are read by hand, since SQLite would first replay the
/// log.
struct FileHeader {
    keeps_a_log: bool,
    schema_version: u32,
    format: u32,
}

impl FileHeader {
    /// `None` if there is no file, or it is too short to be a database.
    fn read(path: &Path) -> io::Result<Option<Self>> {
        let mut bytes = [0; 100];
        if let Err(error) = File::open(path).and_then(|mut file| file.read_exact(&mut bytes)) {
            return match error.kind() {
                io::ErrorKind::NotFound | io::ErrorKind::UnexpectedEof => Ok(None),
                _ => Err(error),
            };
        }
        // The offsets are those of SQLite's file format.
        let number_at = |at: usize| {
            u32::from_be_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
        };
        Ok(Some(Self {
            keeps_a_log: bytes[18] == 2,
            schema_version: number_at(40),
            format: number_at(60),
        }))
    }
}

/// Whether a file with this schema version is the one that was stamped, and not a copy of it.
fn is_original(stamp: &str, schema_version: u32) -> bool {
    let last_word = stamp.rsplit(' ').next().unwrap_or_default();
    let Ok(stamped) = last_word.parse() else { return true };
    schema_version.wrapping_sub(stamped) < MOST_SCHEMA_CHANGES
}

/// The stamp in the database file alone, whatever its log says.
fn stamp_in_file(path: &Path) -> Result<Option<String>, StoreFault> {
    let path = file::real_path(path)?;
    let escaped = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let database = Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?;
    Ok(database.query_row("SELECT stamp FROM game", [], |row| row.get(0))?)
}
