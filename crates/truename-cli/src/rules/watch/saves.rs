//! Waiting for a book's files to change.
//!
//! Editors save by replacing a file, often in several steps. So whole folders are watched, and a
//! change counts once they have been quiet for a moment.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use notify::event::{CreateKind, ModifyKind, RemoveKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use truename_books::Files;
use truename_books::internal::MAIN_FILE;

use crate::failure::{Failure, warn};

/// Longer than the gaps within one save, and too short for the author to notice.
const QUIET: Duration = Duration::from_millis(40);
/// Files that never stop changing are read this often.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// No event says that a lost folder has come back, so it is looked for this often.
const LOOK_FOR_LOST: Duration = Duration::from_millis(250);

pub struct SaveWatcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// Real paths. The first is the book's own.
    folders: Vec<PathBuf>,
    /// Those that have been removed or moved. A new folder of the same name is not watched by itself.
    lost: Vec<PathBuf>,
    /// How the first is watched.
    own_mode: RecursiveMode,
    out: Option<PathBuf>,
}

fn cannot_watch(folder: &Path, error: &notify::Error) -> String {
    format!("cannot watch {} for changes: {error}", folder.display())
}

impl SaveWatcher {
    /// Changes in `out` are our own, and do not count.
    pub fn new(book: &Path, out: Option<&Path>) -> Result<Self, Failure> {
        let folder = Files::folder_of(book).join(".");
        let folder = folder.canonicalize().map_err(|error| Failure::at(book, &error))?;
        let failure = |error| Failure::Message(cannot_watch(&folder, &error));
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender).map_err(failure)?;
        // A book of one file may lie in a folder that holds everything else as well.
        let is_one_file = book.is_file() && !book.ends_with(MAIN_FILE);
        let mode = if is_one_file { RecursiveMode::NonRecursive } else { RecursiveMode::Recursive };
        watcher.watch(&folder, mode).map_err(failure)?;
        Ok(Self {
            watcher,
            events,
            folders: vec![folder],
            lost: Vec::new(),
            own_mode: mode,
            out: out.map(Path::to_owned),
        })
    }

    /// Adds the folders of the books that this one uses.
    pub fn watch_too(&mut self, folders: &[PathBuf]) {
        for folder in folders.iter().filter_map(|folder| folder.join(".").canonicalize().ok()) {
            if self.folders.contains(&folder) {
                continue;
            }
            if let Err(error) = self.watcher.watch(&folder, RecursiveMode::Recursive) {
                warn(&format!("warning: {}", cannot_watch(&folder, &error)));
            }
            self.folders.push(folder);
        }
    }

    /// Returns once the book has changed, and its files are quiet again.
    pub fn wait(&mut self) -> Result<(), Failure> {
        self.wait_for_change()?;
        self.wait_for_quiet();
        Ok(())
    }

    fn wait_for_change(&mut self) -> Result<(), Failure> {
        while !self.recover_lost_folders() {
            match self.events.recv_timeout(LOOK_FOR_LOST) {
                Ok(event) => {
                    if self.take_event(event) {
                        break;
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let message = "the system has stopped reporting changes";
                    return Err(Failure::Message(message.to_owned()));
                }
            }
        }
        Ok(())
    }

    fn wait_for_quiet(&mut self) {
        let start = Instant::now();
        let mut last_change = start;
        while start.elapsed() < LONGEST_WAIT
            && let Some(rest) = QUIET.checked_sub(last_change.elapsed())
            && let Ok(event) = self.events.recv_timeout(rest)
        {
            if self.take_event(event) {
                last_change = Instant::now();
            }
        }
    }

    /// Watches the lost folders that have come back, and says whether any has.
    fn recover_lost_folders(&mut self) -> bool {
        let mut has_recovered = false;
        for folder in std::mem::take(&mut self.lost) {
            self.watcher.unwatch(&folder).ok();
            let is_own = folder == self.folders[0];
            let mode = if is_own { self.own_mode } else { RecursiveMode::Recursive };
            match self.watcher.watch(&folder, mode) {
                Ok(()) => has_recovered = true,
                Err(_) => self.lost.push(folder),
            }
        }
        has_recovered
    }

    /// Notes any folder that an event takes away, and says whether it changes the book.
    fn take_event(&mut self, event: notify::Result<Event>) -> bool {
        // If some changes were lost, any of them may have mattered.
        let Ok(event) = event else { return true };
        if matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))) {
            let gone = event.paths.iter().filter(|path| self.folders.contains(path));
            self.lost.extend(gone.cloned());
        }
        event.need_rescan() || event.paths.iter().any(|path| self.matters(event.kind, path))
    }

    fn matters(&self, kind: EventKind, path: &Path) -> bool {
        let may_be_folder = match kind {
            EventKind::Access(_) => return false,
            EventKind::Create(CreateKind::Folder) | EventKind::Remove(RemoveKind::Folder) => true,
            EventKind::Modify(ModifyKind::Name(_)) | EventKind::Remove(RemoveKind::Any) => {
                !path.is_file()
            }
            _ => false,
        };
        (may_be_folder || Files::could_include(path))
            && self.is_in_book(path)
            && !self.is_output(path)
    }

    fn is_in_book(&self, path: &Path) -> bool {
        let mut from_folders = self.folders.iter().filter_map(|one| path.strip_prefix(one).ok());
        from_folders.any(|rest| !is_hidden(rest))
    }

    fn is_output(&self, path: &Path) -> bool {
        let Some(Ok(out)) = self.out.as_deref().map(Path::canonicalize) else { return false };
        // The site's folder may also hold the book's.
        path.starts_with(&out) && !self.folders[0].starts_with(&out)
    }
}

fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part.to_string_lossy().starts_with(['.', '~']))
}
