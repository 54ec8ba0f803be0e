//! Bringing a folder of output up to date, without touching any file that truename did not write.
//!
//! Sites and copies of every format go through here. A list in the folder gives each of our files
//! with its fingerprint. A file is ours only while it matches, so one that has been edited is not.
//!
//! 1. [`OutputFolder::plan`] compares each page with what is there, and fails if that is not ours.
//! 2. [`Update::write`] lists the old and the new fingerprints together, so that a run that is cut
//!    short can be finished by the next.
//! 3. It writes the pages that differ, removes ours that are no longer wanted, and lists the rest.
//!
//! ```text
//! in the folder        still wanted    no longer wanted
//! nothing              written
//! the same bytes       left alone, and it stays whoever's it was
//! ours                 replaced        removed
//! ours, but edited     the run fails   kept, with a warning
//! never ours           the run fails   left alone
//! ```

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::{fmt, fs};

use rustc_hash::FxHashSet;

use super::Page;
use crate::read::files::{COPY_LIST, SITE_LIST};
use crate::threads::*;

const LIST_HEADER: &str = "# The files that truename wrote here, and so may replace or remove.\n";

/// FNV-1a, which the site's script can work out too. Carriage returns are left out, since version
/// control adds and removes them.
pub fn fingerprint(bytes: &[u8]) -> u32 {
    let bytes = bytes.iter().filter(|&&byte| byte != b'\r');
    bytes.fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// What was done to a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Published {
    /// How many files the output has.
    pub files: usize,
    /// How many of an earlier run's were removed.
    pub removed: usize,
    /// An earlier run's files that are no longer wanted, which were kept since someone has edited
    /// them.
    pub left_behind: Vec<PathBuf>,
}

/// Why a folder was not brought up to date.
#[derive(Debug)]
#[non_exhaustive]
pub enum OutputError {
    /// Someone else's file is where a page would go. Nothing was written.
    InTheWay(PathBuf),
    /// The same, in a folder that truename wrote without listing its files.
    Unlisted(PathBuf),
    /// One of the book's own files is where a page would go. Nothing was written.
    Source(PathBuf),
    /// A file could not be read or written. Another run will finish the work.
    Io(PathBuf, io::Error),
}

impl fmt::Display for OutputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InTheWay(path) => write!(
                out,
                "{} is there already, and truename did not write it or it has been edited since, so nothing was written; move it, or choose another folder",
                path.display()
            ),
            Self::Unlisted(path) => write!(
                out,
                "{} may have been edited, so nothing was written: truename 0.1 did not list what it wrote in a copy; take out what you want to keep, delete the copy, and run this again",
                path.display()
            ),
            Self::Source(path) => {
                write!(
                    out,
                    "{} is a source of this rulebook, so nothing was written",
                    path.display()
                )
            }
            Self::Io(path, error) => write!(out, "{}: {error}", path.display()),
        }
    }
}

impl std::error::Error for OutputError {}

fn error_at(path: &Path) -> impl Fn(io::Error) -> OutputError {
    move |error| OutputError::Io(path.to_owned(), error)
}

/// A folder that truename writes to.
pub struct OutputFolder<'a> {
    path: &'a Path,
    list_name: &'static str,
    /// The real paths of the book's own files, which are never ours whatever a list says.
    sources: FxHashSet<PathBuf>,
    may_overwrite: bool,
    is_shared: bool,
}

/// The changes that would bring a folder up to date.
pub struct Update<'a> {
    /// Only the pages that are new or would differ, since the others should keep their dates.
    pub changed: Vec<&'a Page>,
    /// The names of our files that are no longer wanted.
    pub stale: Vec<String>,
    /// The same, for those that have been edited.
    left_behind: Vec<PathBuf>,
    folder: &'a Path,
    list_path: PathBuf,
    old_list: FileList,
    new_list: FileList,
    page_count: usize,
}

impl<'a> OutputFolder<'a> {
    /// The folder of a site.
    pub fn for_site(path: &'a Path) -> Self {
        let sources = FxHashSet::default();
        Self { path, list_name: SITE_LIST, sources, may_overwrite: false, is_shared: false }
    }

    /// The folder of a copy of the book whose files are `sources`.
    pub fn for_copy<'s>(path: &'a Path, sources: impl Iterator<Item = &'s Path>) -> Self {
        let sources = sources.filter_map(|source| source.canonicalize().ok()).collect();
        Self { path, list_name: COPY_LIST, sources, may_overwrite: false, is_shared: false }
    }

    /// Sets whether a page may replace someone else's file. A source is still never replaced.
    #[must_use]
    pub fn overwriting(self, may_overwrite: bool) -> Self {
        Self { may_overwrite, ..self }
    }

    /// Sets whether the folder may hold other books' pages, so that none is removed.
    #[must_use]
    pub fn shared(self, is_shared: bool) -> Self {
        Self { is_shared, ..self }
    }

    /// Works out how to make the folder hold these pages. It changes nothing.
    pub fn plan(&self, pages: &'a [Page]) -> Result<Update<'a>, OutputError> {
        let list_path = self.path.join(self.list_name);
        let old_list = FileList::read(&list_path)?;
        let verdicts: Vec<_> =
            pages.par_iter().map(|page| self.needs_writing(page, &old_list)).collect();
        let may_adopt = self.may_overwrite || self.is_unlisted(&old_list);
        let (mut changed, mut ours) = (Vec::new(), Vec::new());
        for (page, needs_writing) in pages.iter().zip(verdicts) {
            let needs_writing = needs_writing?;
            if needs_writing {
                changed.push(page);
            }
            if needs_writing || may_adopt || old_list.has(&page.name) {
                ours.push(page);
            }
        }
        let mut update = Update {
            changed,
            stale: Vec::new(),
            left_behind: Vec::new(),
            folder: self.path,
            list_path,
            old_list,
            new_list: FileList::of(&ours),
            page_count: pages.len(),
        };
        self.sort_out_unwanted(&mut update);
        Ok(update)
    }

    fn needs_writing(&self, page: &Page, list: &FileList) -> Result<bool, OutputError> {
        let path = self.path.join(&page.name);
        let Some(bytes) = read_plain_file(&path)? else { return Ok(true) };
        if self.is_source(&path) {
            Err(OutputError::Source(path))
        } else if bytes == page.bytes {
            Ok(false)
        } else if self.may_overwrite || list.vouches_for(&page.name, &bytes) {
            Ok(true)
        } else if self.is_unlisted(list) {
            Err(OutputError::Unlisted(path))
        } else {
            Err(OutputError::InTheWay(path))
        }
    }

    /// Whether truename wrote the folder without listing its files, as 0.1 did a copy.
    fn is_unlisted(&self, list: &FileList) -> bool {
        list.0.is_empty() && self.path.join(self.list_name).exists()
    }

    /// Finds the listed files that are no longer wanted, and which of them have been edited.
    fn sort_out_unwanted(&self, update: &mut Update) {
        let mut names: Vec<&str> = update.old_list.0.iter().map(|(name, _)| &**name).collect();
        names.dedup();
        names.retain(|name| !update.new_list.has(name));
        for name in names {
            let path = self.path.join(name);
            let Ok(Some(bytes)) = read_plain_file(&path) else { continue };
            if self.is_source(&path) || !self.really_holds(name) {
                continue;
            }
            if !self.is_shared && update.old_list.vouches_for(name, &bytes) {
                update.stale.push(name.to_owned());
                continue;
            }
            // What is kept stays in the list, for a later run to replace or to mention again.
            let items = update.old_list.fingerprints(name).map(|old| (name.to_owned(), old));
            update.new_list.0.extend(items);
            if !self.is_shared {
                update.left_behind.push(path);
            }
        }
    }

    fn is_source(&self, path: &Path) -> bool {
        !self.sources.is_empty()
            && path.canonicalize().is_ok_and(|real| self.sources.contains(&real))
    }

    /// Whether no symbolic link on the way to a file leads out of the folder.
    fn really_holds(&self, name: &str) -> bool {
        match (self.path.canonicalize(), self.path.join(name).canonicalize()) {
            (Ok(folder), Ok(file)) => file == folder.join(name),
            _ => false,
        }
    }
}

impl Update<'_> {
    /// Makes the changes, and calls `step` for each page that it writes.
    pub fn write(self, step: &(dyn Fn() + Sync)) -> Result<Published, OutputError> {
        self.create_folders()?;
        let both_lists = FileList(&self.old_list.0 | &self.new_list.0);
        if both_lists != self.old_list {
            both_lists.write(&self.list_path)?;
        }
        self.changed.par_iter().try_for_each(|page| {
            step();
            write_page(&self.folder.join(&page.name), &page.bytes)
        })?;
        for name in &self.stale {
            self.remove(name)?;
        }
        if self.new_list != both_lists {
            self.new_list.write(&self.list_path)?;
        }
        let removed = self.stale.len();
        Ok(Published { files: self.page_count, removed, left_behind: self.left_behind })
    }

    fn create_folders(&self) -> Result<(), OutputError> {
        let names = self.changed.iter().map(|page| Path::new(&page.name));
        for name in names.filter_map(Path::parent).collect::<BTreeSet<_>>() {
            let path = self.folder.join(name);
            fs::create_dir_all(&path).map_err(error_at(&path))?;
        }
        Ok(())
    }

    /// Removes a file, and the folders that this leaves empty.
    fn remove(&self, name: &str) -> Result<(), OutputError> {
        let path = self.folder.join(name);
        fs::remove_file(&path).map_err(error_at(&path))?;
        for parent in Path::new(name).ancestors().skip(1) {
            // The system refuses to remove a folder that holds anything.
            if parent.as_os_str().is_empty() || fs::remove_dir(self.folder.join(parent)).is_err() {
                break;
            }
        }
        Ok(())
    }
}

fn write_page(path: &Path, bytes: &[u8]) -> Result<(), OutputError> {
    let mut file = fs::File::create(path).map_err(error_at(path))?;
    if let Err(error) = file.write_all(bytes) {
        // Half a page would look like someone else's file to the next run.
        fs::remove_file(path).ok();
        return Err(error_at(path)(error));
    }
    Ok(())
}

/// A plain file's bytes, if anything is there. A link or a folder is never ours.
fn read_plain_file(path: &Path) -> Result<Option<Vec<u8>>, OutputError> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(metadata) if !metadata.is_file() => Err(OutputError::InTheWay(path.to_owned())),
        _ => fs::read(path).map(Some).map_err(error_at(path)),
    }
}

/// Our files' names and fingerprints. While a run is under way, a name may have two.
#[derive(PartialEq)]
struct FileList(BTreeSet<(String, u32)>);

impl FileList {
    fn of(pages: &[&Page]) -> Self {
        let items = pages.par_iter().map(|page| (page.name.clone(), fingerprint(&page.bytes)));
        Self(items.collect())
    }

    /// Passes over any line that is no item, or that names a file outside the folder.
    fn read(path: &Path) -> Result<Self, OutputError> {
        let bytes = read_plain_file(path)?.unwrap_or_default();
        let mut items = BTreeSet::new();
        for line in String::from_utf8_lossy(&bytes).lines() {
            if let Some((digits, name)) = line.split_once(' ')
                && let Ok(fingerprint) = u32::from_str_radix(digits, 16)
                && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
            {
                items.insert((name.to_owned(), fingerprint));
            }
        }
        Ok(Self(items))
    }

    /// Replaces the list in one step, since half a list would disown the other half of the files.
    fn write(&self, path: &Path) -> Result<(), OutputError> {
        let mut text = LIST_HEADER.to_owned();
        // A name with a line break in it would be read back as two items.
        for (name, fingerprint) in self.0.iter().filter(|(name, _)| !name.contains(['\n', '\r'])) {
            text += &format!("{fingerprint:08x} {name}\n");
        }
        let staged = path.with_extension("new");
        // One may be left from a run that was stopped.
        fs::remove_file(&staged).ok();
        let mut file = fs::File::create_new(&staged).map_err(error_at(path))?;
        file.write_all(text.as_bytes()).map_err(error_at(path))?;
        drop(file);
        fs::rename(&staged, path).map_err(error_at(path))
    }

    fn has(&self, name: &str) -> bool {
        self.fingerprints(name).next().is_some()
    }

    fn fingerprints(&self, name: &str) -> impl Iterator<Item = u32> {
        let items = self.0.range((name.to_owned(), 0)..=(name.to_owned(), u32::MAX));
        items.map(|(_, fingerprint)| *fingerprint)
    }

    /// Whether a file with these bytes is as truename left it. A stopped run may leave one empty.
    fn vouches_for(&self, name: &str, bytes: &[u8]) -> bool {
        self.fingerprints(name).any(|listed| bytes.is_empty() || listed == fingerprint(bytes))
    }
}
