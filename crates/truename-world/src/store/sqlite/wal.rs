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

/// Whether there is a log with anything in it.
pub(super) fn has_content(path: &Path) -> bool {
    file::beside(path, "-wal").and_then(fs::metadata).is_ok_and(|log| log.len() > 0)
}

/// Gives the database a new stamp, and leaves its log empty.
pub(super) fn stamp(database: &Connection) -> Result<(), StoreFault> {
    // If this is cut short, the log holds the new stamp and nothing that anyone would miss.
    empty(database)?;
    let random = [0, 1].map(|_| RandomState::new().hash_one(()));
    let stamp = format!("{STAMP_PREFIX}{:016x}{:016x}", random[0], random[1]);
    database.execute("UPDATE game SET stamp = ?", [stamp])?;
    empty(database)
}

/// Moves all that is in the log into the database file.
fn empty(database: &Connection) -> Result<(), StoreFault> {
    let is_blocked: bool =
        database.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    if is_blocked {
        return Err(io::Error::other("another program is reading it; try again").into());
    }
    Ok(())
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
    // A backup has the stamp of the run that it was taken in, but its header tells it apart. Ours
    // says that it keeps no log. One by `sqlite3 .backup` says that its tables were made in one step.
    let number_at = |at: usize| u32::from_be_bytes([0, 1, 2, 3].map(|offset| header[at + offset]));
    let (keeps_a_log, schema_version, format) = (header[18] == 2, number_at(40), number_at(60));
    if !keeps_a_log || schema_version == 1 {
        return Ok(false);
    }
    let log = fs::read(file::beside(path, "-wal")?)?;
    let is_logged = |text: &str| memchr::memmem::find(&log, text.as_bytes()).is_some();
    // Format 1 had no stamps, and neither has what an operator does to the accounts.
    if !is_logged(STAMP_PREFIX) {
        return Ok(true);
    }
    if format == 1 {
        return Ok(false);
    }
    Ok(match stamp_in_file(path) {
        Ok(stamp) => stamp.is_some_and(|stamp| is_logged(&stamp)),
        // A crash while the log was being moved into the file leaves the file unreadable without it.
        Err(_) => true,
    })
}

/// The stamp in the database file alone, whatever its log says.
fn stamp_in_file(path: &Path) -> Result<Option<String>, StoreFault> {
    let path = file::real_path(path)?;
    let escaped = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let database = Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?;
    Ok(database.query_row("SELECT stamp FROM game", [], |row| row.get(0))?)
}
