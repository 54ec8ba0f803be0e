//! Opening our files, and putting new ones in place so that a crash leaves the old or the new.
//!
//! 1. A *draft* is filled under a temporary name, in the folder where it is to go, and synced.
//! 2. It is renamed into its place, which is one step for the file system.
//! 3. The folder is synced, so that the name is on the disk too.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, ErrorCode, OpenFlags};
use tempfile::NamedTempFile;

use super::{format_1, tables};
use crate::state::Snapshot;
use crate::store::{FORMAT, StoreFault};

/// "TRNM", by which `file` and we tell a save from any other database.
const APPLICATION_ID: i32 = 0x5452_4e4d;

impl From<rusqlite::Error> for StoreFault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotASave,
            Some(
                ErrorCode::CannotOpen
                | ErrorCode::DiskFull
                | ErrorCode::SystemIoFailure
                | ErrorCode::ReadOnly
                | ErrorCode::DatabaseBusy,
            ) => Self::Io(io::Error::other(error)),
            _ => Self::Damaged(error.to_string()),
        }
    }
}

/// Opens a file that is there, and is in a format that this release reads.
fn open(path: &Path, flags: OpenFlags) -> Result<Connection, StoreFault> {
    if !fs::metadata(path)?.is_file() {
        return Err(StoreFault::NotASave);
    }
    let database = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    // A save may come from a stranger.
    database.pragma_update(None, "trusted_schema", false)?;
    let application: i32 = database.pragma_query_value(None, "application_id", |row| row.get(0))?;
    if application != APPLICATION_ID {
        return Err(StoreFault::NotASave);
    }
    match format(&database)? {
        1..=FORMAT => Ok(database),
        newer if newer > FORMAT => Err(StoreFault::Newer(newer)),
        other => Err(StoreFault::Damaged(format!("there is no format {other}"))),
    }
}

pub(super) fn open_to_read(path: &Path) -> Result<Connection, StoreFault> {
    let database = open(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // SQLite would read the missing end of a last page as zeros.
    let page: u32 = database.pragma_query_value(None, "page_size", |row| row.get(0))?;
    if fs::metadata(path)?.len().checked_rem(page.into()) != Some(0) {
        return Err(StoreFault::Damaged("its last page is incomplete".to_owned()));
    }
    Ok(database)
}

/// Each commit on this connection is on the disk by the time that it returns.
pub(super) fn open_to_write(path: &Path) -> Result<Connection, StoreFault> {
    let database = open(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    database.pragma_update(None, "synchronous", "FULL")?;
    // Without this, macOS reports a write as synced while it is only in the drive's cache.
    database.pragma_update(None, "fullfsync", true)?;
    // A server uses more statements than are kept by default.
    database.set_prepared_statement_cache_capacity(32);
    Ok(database)
}

pub(super) fn format(database: &Connection) -> rusqlite::Result<i32> {
    database.pragma_query_value(None, "user_version", |row| row.get(0))
}

pub(super) fn has_accounts(database: &Connection) -> rusqlite::Result<bool> {
    database.table_exists(None, "accounts")
}

/// Checks the whole file, and reads it in whichever format it is.
pub(super) fn read(database: &Connection) -> Result<Snapshot, StoreFault> {
    let verdict: String = database.pragma_query_value(None, "integrity_check", |row| row.get(0))?;
    if verdict != "ok" {
        return Err(StoreFault::Damaged(verdict.lines().last().unwrap_or_default().to_owned()));
    }
    match format(database)? {
        1 => format_1::read(database)?.checked(),
        _ => tables::read(database)?.checked(),
    }
}

/// Through a link, the file that it points to is the one that is meant.
pub(super) fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

/// The name of a file that belongs with the one at `path`: `world.db-lock`.
pub(super) fn beside(path: &Path, suffix: &str) -> io::Result<PathBuf> {
    let mut name = real_path(path)?;
    name.as_mut_os_string().push(suffix);
    Ok(name)
}

/// The same, with a number added if it would otherwise be some other file's.
pub(super) fn free_name_beside(path: &Path, suffix: &str) -> io::Result<PathBuf> {
    let (mut name, mut number) = (beside(path, suffix)?, 1);
    while name.exists() {
        number += 1;
        name = beside(path, &format!("{suffix}-{number}"))?;
    }
    Ok(name)
}

/// Makes a whole, synced file in the folder of `path`, which only its owner can read.
fn draft_beside(
    path: &Path,
    fill: impl FnOnce(&Path) -> Result<(), StoreFault>,
) -> Result<NamedTempFile, StoreFault> {
    let path = real_path(path)?;
    let folder = path.parent().ok_or(StoreFault::NotASave)?;
    fs::create_dir_all(folder)?;
    let draft = tempfile::Builder::new().prefix(".saving").tempfile_in(folder)?;
    fill(draft.path())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// A draft that holds a snapshot, and any `more` tables.
pub(super) fn write_beside(
    path: &Path,
    snapshot: &Snapshot,
    more: &str,
) -> Result<NamedTempFile, StoreFault> {
    draft_beside(path, |draft| {
        let mut database = Connection::open(draft)?;
        // A draft that is cut short is thrown away, and a whole one is synced once.
        database.execute_batch(&format!(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA application_id = {APPLICATION_ID};"
        ))?;
        let batch = database.transaction()?;
        tables::create(&batch)?;
        batch.execute_batch(more)?;
        tables::write(&batch, snapshot)?;
        batch.commit()?;
        Ok(database.close().map_err(|(_, error)| error)?)
    })
}

/// A draft that is a copy of a database as it is at one moment.
pub(super) fn copy_beside(database: &Connection, path: &Path) -> Result<NamedTempFile, StoreFault> {
    draft_beside(path, |draft| {
        let name = draft.to_str().ok_or_else(|| io::Error::other("its path is not in UTF-8"))?;
        database.execute("VACUUM INTO ?", [name])?;
        Ok(())
    })
}

/// Copies a database that is about to be rewritten in a newer format. Returns where the copy is.
pub(super) fn keep_old_format(database: &Connection, path: &Path) -> Result<PathBuf, StoreFault> {
    let copy = free_name_beside(path, &format!("-format-{}", format(database)?))?;
    put_new(copy_beside(database, &copy)?, &copy)?;
    Ok(copy)
}

/// Puts a draft in place, unless some file is there.
pub(super) fn put_new(draft: NamedTempFile, path: &Path) -> Result<(), StoreFault> {
    let path = real_path(path)?;
    draft.persist_noclobber(&path).map_err(|failed| failed.error)?;
    sync_name(&path);
    Ok(())
}

/// Puts a draft in place of whatever file is there.
pub(super) fn put_over(draft: NamedTempFile, path: &Path) -> Result<(), StoreFault> {
    let path = real_path(path)?;
    draft.persist(&path).map_err(|failed| failed.error)?;
    sync_name(&path);
    Ok(())
}

/// Makes a new name outlast a power cut, on those systems that can.
pub(super) fn sync_name(path: &Path) {
    if let Some(folder) = path.parent()
        && let Ok(folder) = File::open(folder)
    {
        // The file is in place whether or not this works, so a failure is no reason to say
        // otherwise.
        let _ = folder.sync_all();
    }
}

/// The right to serve or replace a database. The system lets go of it when its holder ends, however
/// that happens.
#[derive(Debug)]
pub(super) struct Lock {
    _file: File,
}

impl Lock {
    pub(super) fn take(path: &Path) -> Result<Self, StoreFault> {
        if path.is_dir() {
            return Err(StoreFault::NotASave);
        }
        let name = beside(path, "-lock")?;
        if let Some(folder) = name.parent() {
            fs::create_dir_all(folder)?;
        }
        // Windows will not lock a file that is open only to append.
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(name)?;
        match file.try_lock() {
            Ok(()) => Ok(Self { _file: file }),
            Err(TryLockError::WouldBlock) => Err(StoreFault::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn the_lock_is_on_a_file_that_is_open_to_read_as_windows_needs() {
        let folder = tempfile::tempdir().unwrap();
        let mut lock = Lock::take(&folder.path().join("a.db")).unwrap();
        assert_eq!(lock._file.read(&mut [0]).unwrap(), 0);
    }

    #[test]
    fn commits_are_synced_as_macos_needs() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.db");
        put_new(write_beside(&path, &Snapshot::default(), "").unwrap(), &path).unwrap();
        let database = open_to_write(&path).unwrap();
        let setting = |name| database.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        assert_eq!([setting("fullfsync"), setting("synchronous")], [Ok(1), Ok(2)]);
    }
}
