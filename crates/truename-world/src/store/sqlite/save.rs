//! A lone player's saves, as files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::file;
use crate::state::Snapshot;
use crate::store::json::JSON_START;
use crate::store::saves::{EXTENSION, TRANSCRIPT, plain_name};
use crate::store::{FORMAT, Saves, StoreFault};

/// Saves in a folder.
#[derive(Clone, Debug)]
pub struct SaveFolder {
    /// The folder for saves that are given only a name.
    pub folder: PathBuf,
    /// Whether the player may give a path of their own instead.
    pub anywhere: bool,
}

impl SaveFolder {
    /// A name with a slash in it is a path.
    fn path(&self, name: &str) -> PathBuf {
        if !name.contains(['/', '\\']) {
            return self.folder.join(name);
        }
        if let Some(rest) = name.strip_prefix("~/")
            && let Some(home) = std::env::home_dir()
        {
            return home.join(rest);
        }
        name.into()
    }
}

impl Saves for SaveFolder {
    /// Anything with a slash or our extension is a path.
    fn locate(&self, typed: &str) -> Option<String> {
        let bare = typed.trim_matches(['"', '\'']);
        let path = if bare.contains(['/', '\\']) {
            bare.to_owned()
        } else if bare.ends_with(EXTENSION) {
            format!("./{bare}")
        } else {
            return plain_name(typed);
        };
        if self.anywhere { Some(path) } else { None }
    }

    /// A player who is confined to the folder never sees a path.
    fn show(&self, name: &str) -> String {
        if self.anywhere { self.path(name).display().to_string() } else { name.to_owned() }
    }

    fn read(&self, name: &str) -> Result<Option<Snapshot>, StoreFault> {
        match Snapshot::read_file(&self.path(name)) {
            Err(StoreFault::Io(error)) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    fn write(&mut self, name: &str, snapshot: &Snapshot) -> Result<(), StoreFault> {
        snapshot.write_file(&self.path(name))
    }

    fn names(&self) -> Vec<String> {
        let Ok(entries) = fs::read_dir(&self.folder) else { return Vec::new() };
        let mut names: Vec<String> = entries
            .flatten()
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .collect();
        names.retain(|name| name.ends_with(EXTENSION));
        names.sort();
        names
    }

    fn add_to_transcript(&mut self, text: &str) -> Result<String, StoreFault> {
        fs::create_dir_all(&self.folder)?;
        let mut file = File::options().create(true).append(true).open(self.path(TRANSCRIPT))?;
        file.write_all(text.as_bytes())?;
        Ok(self.show(TRANSCRIPT))
    }
}

impl Snapshot {
    /// Reads a save in any format, without writing to it or beside it.
    pub(crate) fn read_file(path: &Path) -> Result<Self, StoreFault> {
        if is_from_a_page(path) {
            return Self::from_json(&String::from_utf8_lossy(&fs::read(path)?));
        }
        let database = file::open_to_read(path)?;
        if file::has_accounts(&database)? {
            return Err(StoreFault::OfAServer);
        }
        file::read(&database)
    }

    /// Puts a save in place only once it is whole. A file that is already there must be a save of
    /// the same world that this release can read. If it is in an older format, a copy of it is
    /// kept.
    pub(crate) fn write_file(&self, path: &Path) -> Result<(), StoreFault> {
        if path.exists() {
            Self::read_file(path)?.of_world(&self.overall.world)?;
            if is_from_a_page(path) {
                return Err(StoreFault::OfAPage);
            }
            let old = file::open_to_read(path)?;
            if file::format(&old)? < FORMAT {
                file::keep_old_format(&old, path)?;
            }
        }
        file::put_over(file::write_beside(path, self, "")?, path)
    }
}

/// Whether it is a save that was downloaded from a published game, and so is JSON.
fn is_from_a_page(path: &Path) -> bool {
    let mut start = [0; JSON_START.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == JSON_START.as_bytes()
}
