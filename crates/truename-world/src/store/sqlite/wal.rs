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

/// Whether there is a log with anything in it.
pub(super) fn has_content(path: &Path) -> bool {
    file::beside(path, "-wal").and_then(fs::metadata).is_ok_and(|log| log.len() > 0)
}

/// Gives the database a new stamp.
///
/// A backup has the stamp of the run in which it was taken. But SQLite gives a copy a schema version
/// of its own, so a stamp ends with the original's, which is made a large, random number.
pub(super) fn stamp(database: &mut Connection) -> rusqlite::Result<()> {
    // So that if this is cut short, the log holds the new stamp and nothing that anyone would miss.
    if empty(database)? {
        let [one, other] = [0, 1].map(|_| RandomState::new().hash_one(()));
        let version = (1 << 29) + (other % (1 << 29)) as u32;
        let batch = database.transaction()?;
        batch.pragma_update(None, "schema_version", version)?;
        batch.execute(SET_STAMP, [format!("{STAMP_PREFIX}{one:016x} {version}")])?;
        batch.commit()?;
        if empty(database)? {
            return Ok(());
        }
    }
    database.execute(SET_STAMP, [ANY_FILE]).map(drop)
}

/// Moves all that is in the log into the file. False if another program's reading prevents that.
fn empty(database: &Connection) -> rusqlite::Result<bool> {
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
    let mut header = [0; 100];
    match File::open(path).and_then(|mut file| file.read_exact(&mut header)) {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::UnexpectedEof) =>
        {
            return Ok(false);
        }
        read => read?,
    }
    let number_at = |at: usize| u32::from_be_bytes([0, 1, 2, 3].map(|offset| header[at + offset]));
    let (keeps_a_log, schema_version, format) = (header[18] == 2, number_at(40), number_at(60));
    if !keeps_a_log {
        return Ok(false);
    }
    let log = fs::read(file::beside(path, "-wal")?)?;
    let is_logged = |text: &str| memchr::memmem::find(&log, text.as_bytes()).is_some();
    // Format 1 had no stamps, and neither has what an operator does to the accounts.
    if !is_logged(STAMP_PREFIX) || is_logged(ANY_FILE) {
        return Ok(true);
    }
    if format == 1 {
        return Ok(false);
    }
    Ok(match stamp_in_file(path) {
        Ok(stamp) => stamp.is_some_and(|own| is_logged(&own) && is_original(&own, schema_version)),
        // A crash while the log was being moved into the file leaves the file unreadable without it.
        Err(_) => true,
    })
}

/// Whether a file with this schema version is the one that was stamped, and not a copy of it. An
/// operator adds one to the version with each index or view that they make.
fn is_original(stamp: &str, schema_version: u32) -> bool {
    let stamped: Option<u32> = stamp.rsplit(' ').next().and_then(|version| version.parse().ok());
    stamped.is_none_or(|stamped| schema_version.wrapping_sub(stamped) < 100_000)
}

/// The stamp in the database file alone, whatever its log says.
fn stamp_in_file(path: &Path) -> Result<Option<String>, StoreFault> {
    let path = file::real_path(path)?;
    let escaped = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let database = Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?;
    Ok(database.query_row("SELECT stamp FROM game", [], |row| row.get(0))?)
}
