//! Going back to a backup.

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
    let at = |path: &Path| {
        let path = path.to_owned();
        move |cause| StoreError { path, cause }
    };
    let _lock = Lock::take(path).map_err(at(path))?;
    let source = Accounts::open(backup)?.connection;
    let stored = file::read(&source).map_err(at(backup))?;
    let draft = file::copy_beside(&source, path).map_err(at(path))?;
    drop(source);

    wal::set_aside_if_stale(path).map_err(at(path))?;
    let kept = match Accounts::connect(path).and_then(|old| Ok((file::read(&old.connection)?, old)))
    {
        Ok((present, old)) => {
            stored.of_world(&present.overall.world).map_err(at(backup))?;
            Some(keep_copy(old, path))
        }
        Err(StoreFault::Io(_)) if !path.exists() => None,
        // A damaged database is the likeliest reason to want a backup.
        Err(StoreFault::Damaged(_) | StoreFault::NotASave) => Some(keep_bytes(path)),
        Err(other) => return Err(at(path)(other)),
    };
    let kept = kept.transpose().map_err(at(path))?;
    file::put_over(draft, path).map_err(at(path))?;
    Ok(kept)
}

const KEPT: &str = "-before-restore";

/// The database stays in place meanwhile, so that a crash cannot leave a server to start afresh.
fn keep_copy(old: Accounts, path: &Path) -> Result<PathBuf, StoreFault> {
    let name = file::free_name_beside(path, KEPT)?;
    file::put_new(file::copy_beside(&old.connection, &name)?, &name)?;
    Ok(name)
}

fn keep_bytes(path: &Path) -> Result<PathBuf, StoreFault> {
    let name = file::free_name_beside(path, KEPT)?;
    fs::copy(path, &name)?;
    wal::move_log(path, &file::beside(&name, "-wal")?)?;
    Ok(name)
}
