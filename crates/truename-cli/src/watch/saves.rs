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

use crate::failure::{Failure, warn};

const QUIET: Duration = Duration::from_millis(40);
/// Files that never stop changing are read this often.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

const LOOK_FOR_LOST: Duration = Duration::from_millis(250);

pub struct Saves {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// Real paths.
    folders: Vec<PathBuf>,
    /// Those that have been removed or moved. A new folder of the same name is not watched by itself.
    lost: Vec<PathBuf>,
    /// How the first is watched.
    mode: RecursiveMode,
    out: Option<PathBuf>,
}

fn cannot_watch(folder: &Path, error: &notify::Error) -> String {
    format!("cannot watch {} for changes: {error}", folder.display())
}

impl Saves {
    /// Changes in `out` are our own, and do not count.
    pub fn new(book: &Path, out: Option<&Path>) -> Result<Self, Failure> {
        let folder = Files::folder_of(book).join(".");
        let folder = folder.canonicalize().map_err(|error| Failure::at(book, &error))?;
        let failure = |error| Failure::Message(cannot_watch(&folder, &error));
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender).map_err(failure)?;
        // A book of one file may lie in a folder that holds everything else as well.
        let is_one_file = book.is_file() && !book.ends_with(truename_books::internal::MAIN_FILE);
        let mode = if is_one_file { RecursiveMode::NonRecursive } else { RecursiveMode::Recursive };
        watcher.watch(&folder, mode).map_err(failure)?;
        Ok(Self {
            watcher,
            events,
            folders: vec![folder],
            lost: Vec::new(),
            mode,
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

    pub fn wait(&mut self) -> Result<(), Failure> {
        while !self.watch_again() {
            let is_change = match self.events.recv_timeout(LOOK_FOR_LOST) {
                Ok(event) => self.note(event),
                Err(RecvTimeoutError::Timeout) => false,
                Err(RecvTimeoutError::Disconnected) => {
                    let message = "the system has stopped reporting changes";
                    return Err(Failure::Message(message.to_owned()));
                }
            };
            if is_change {
                break;
            }
        }
        let (first, mut last) = (Instant::now(), Instant::now());
        while first.elapsed() < LONGEST_WAIT
            && let Some(rest) = QUIET.checked_sub(last.elapsed())
            && let Ok(event) = self.events.recv_timeout(rest)
        {
            if self.note(event) {
                last = Instant::now();
            }
        }
        Ok(())
    }

    /// Whether any lost folder has come back.
    fn watch_again(&mut self) -> bool {
        let Self { watcher, lost, folders, mode, .. } = self;
        let count = lost.len();
        lost.retain(|folder| {
            watcher.unwatch(folder).ok();
            let mode = if *folder == folders[0] { *mode } else { RecursiveMode::Recursive };
            watcher.watch(folder, mode).is_err()
        });
        lost.len() < count
    }

    /// Whether it is a change to the book.
    fn note(&mut self, event: notify::Result<Event>) -> bool {
        if let Ok(Event {
            kind: EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)),
            paths,
            ..
        }) = &event
        {
            self.lost.extend(paths.iter().filter(|path| self.folders.contains(path)).cloned());
        }
        self.counts(event)
    }

    fn counts(&self, event: notify::Result<Event>) -> bool {
        // If some changes were lost, any of them may have mattered.
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else { return true };
        let may_be_folder = |path: &Path| match event.kind {
            EventKind::Create(CreateKind::Folder) | EventKind::Remove(RemoveKind::Folder) => true,
            EventKind::Modify(ModifyKind::Name(_)) | EventKind::Remove(RemoveKind::Any) => {
                !path.is_file()
            }
            _ => false,
        };
        let matters = |path: &PathBuf| {
            (Files::could_include(path) || may_be_folder(path)) && self.is_in_book(path)
        };
        !event.kind.is_access() && event.paths.iter().any(matters)
    }

    fn is_in_book(&self, path: &Path) -> bool {
        let is_hidden = |part: &std::ffi::OsStr| part.to_string_lossy().starts_with(['.', '~']);
        let mut within = self.folders.iter().filter_map(|folder| path.strip_prefix(folder).ok());
        let out = self.out.as_ref().and_then(|out| out.canonicalize().ok());
        // The site's folder may also hold the book's.
        let out = out.filter(|out| !self.folders[0].starts_with(out));
        within.any(|rest| !rest.iter().any(is_hidden))
            && out.is_none_or(|out| !path.starts_with(out))
    }
}
