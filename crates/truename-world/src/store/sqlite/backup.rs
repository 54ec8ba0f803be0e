//! Going back to a backup.
//!
//! 1. The backup is checked, and copied to a draft beside the database.
//! 2. The database is kept under another name: `world.db-before-restore`.
//! 3. The draft is renamed over it.

use std::fs;
use std::path::{Path, PathBuf};

use super::file::{self, Lock};
use super::{Accounts, wal};
use crate::store::{StoreError, StoreFault};

/// Makes the server's database at `path` a copy of `backup`. If a file was there, it is kept under
/// another name, which is returned.
///
/// # Errors
/// If a server is using the database, or the backup is not a sound database of the same world.
/// Nothing has then changed.
pub fn restore_backup(backup: &Path, path: &Path) -> Result<Option<PathBuf>, StoreError> {
    let in_backup = |cause: StoreFault| cause.in_file(backup);
    let in_database = |cause: StoreFault| cause.in_file(path);
    let _lock = Lock::take(path).map_err(in_database)?;
    let source = Accounts::open(backup)?.connection;
    let stored = file::read(&source).map_err(in_backup)?;
    let draft = file::copy_beside(&source, path).map_err(in_database)?;
    drop(source);

    wal::set_aside_if_stale(path).map_err(in_database)?;
    let kept = match open_and_check(path) {
        Ok((old, world)) => {
            stored.of_world(&world).map_err(in_backup)?;
            Some(keep_copy(old, path).map_err(in_database)?)
        }
        Err(StoreFault::Io(_)) if !path.exists() => None,
        // A damaged database is the likeliest reason to want a backup.
        Err(StoreFault::Damaged(_) | StoreFault::NotASave) => {
            Some(keep_bytes(path).map_err(in_database)?)
        }
        Err(other) => return Err(in_database(other)),
    };
    file::put_over(draft, path).map_err(in_database)?;
    Ok(kept)
}

/// A sound database, and the id of its world.
fn open_and_check(path: &Path) -> Result<(Accounts, String), StoreFault> {
    let accounts = Accounts::connect(path)?;
    let world = file::read(&accounts.connection)?.overall.world;
    Ok((accounts, world))
}

const KEPT: &str = "-before-restore";

/// The database stays in place meanwhile, so that a crash cannot leave a server to start afresh.
fn keep_copy(old: Accounts, path: &Path) -> Result<PathBuf, StoreFault> {
    let name = file::free_name_beside(path, KEPT)?;
    file::put_new(file::copy_beside(&old.connection, &name)?, &name)?;
    Ok(name)
}

/// For a file that SQLite cannot copy. Its log goes with it.
fn keep_bytes(path: &Path) -> Result<PathBuf, StoreFault> {
    let name = file::free_name_beside(path, KEPT)?;
    fs::copy(path, &name)?;
    wal::move_log(path, &file::beside(&name, "-wal")?)?;
    Ok(name)
}
