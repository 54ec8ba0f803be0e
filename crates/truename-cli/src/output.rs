//! Writing files so that a failure leaves none half written.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::Failure;

/// Writes every file beside its place before any takes it. `sources` are never replaced.
pub fn write_together<'a>(
    outputs: &[(PathBuf, Vec<u8>)],
    sources: impl Iterator<Item = &'a Path>,
) -> Result<(), Failure> {
    let sources: HashSet<PathBuf> = sources.filter_map(|path| path.canonicalize().ok()).collect();
    let mut staged = Vec::new();
    for (path, bytes) in outputs {
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        if sources.contains(&real) {
            return Err(Failure::Message(format!(
                "{} is a source of this rulebook, so nothing was written",
                path.display()
            )));
        }
        staged.push((
            stage(&real, bytes).map_err(|error| Failure::at(path, &error))?.into_temp_path(),
            real,
        ));
    }
    staged.into_iter().try_for_each(|(file, path)| {
        file.persist(&path).map_err(|error| Failure::at(&path, &error.error))
    })
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().filter(|_| !path.is_dir()).ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    // Opened as any new file is, so that it is not private to its owner.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    Ok(file)
}
