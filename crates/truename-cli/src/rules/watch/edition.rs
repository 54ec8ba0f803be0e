//! One reading of a book. It lives on a thread of its own, since its pages borrow from its files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use tokio::sync::{oneshot, watch};
use truename::names::Diagnostic;
use truename_books::internal::MAIN_FILE;
use truename_books::{Book, Files, Linked};
use truename_site::internal::Pages;
use truename_site::{Site, SiteOptions};

use super::{Status, WatchOptions, server};
use crate::failure::{Failure, show, warn};
use crate::rules::{report_left_behind, show_some};

/// The reloaded page comes first, and the slower work waits this long for it.
const HEAD_START: Duration = Duration::from_millis(400);
/// A page shows so many messages, and the terminal has the rest.
const MOST_ON_PAGE: usize = 5;

/// A file's name, and where to send its bytes if the site has it.
type FileRequest = (String, oneshot::Sender<Option<Vec<u8>>>);

pub struct LoadResult {
    /// The folders of the book and of those that it uses.
    pub folders: Vec<PathBuf>,
    /// The edition, or else what to show of its errors.
    pub edition: Result<Edition, String>,
}

/// A warning's file and message, without its place, which any edit above it would change.
type WarningKey = (String, String);

/// Its thread ends when the last of these is dropped.
#[derive(Clone)]
pub struct Edition {
    pub number: u128,
    requests: mpsc::Sender<FileRequest>,
}

impl Edition {
    /// The site's file of this name.
    pub async fn get(&self, name: String) -> Option<Vec<u8>> {
        let (reply, answer) = oneshot::channel();
        self.requests.send((name, reply)).ok()?;
        answer.await.ok()?
    }
}

/// Loads each edition, and holds what they share.
pub struct Loader {
    options: WatchOptions,
    status: watch::Sender<Status>,
    /// One thread for the slower work, so that it never holds up the next save.
    background: rayon::ThreadPool,
    /// The last edition's warnings. It is locked for the whole of that work.
    known_warnings: Mutex<Option<HashSet<WarningKey>>>,
}

impl Loader {
    pub fn new(options: WatchOptions, status: watch::Sender<Status>) -> Result<Self, Failure> {
        let background = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        let background = background.map_err(|error| Failure::Message(error.to_string()))?;
        Ok(Self { options, status, background, known_warnings: Mutex::default() })
    }

    /// Starts an edition's thread, and waits until it has loaded the book or failed to.
    pub fn load(self: &Arc<Self>, number: u128) -> LoadResult {
        let loader = Arc::clone(self);
        let (report, result) = mpsc::channel();
        thread::spawn(move || loader.load_and_serve(number, &report));
        result.recv().unwrap_or_else(|_| {
            let message = "truename failed while reading the book; see its terminal";
            LoadResult { folders: Vec::new(), edition: Err(message.to_owned()) }
        })
    }

    fn load_and_serve(&self, number: u128, report: &mpsc::Sender<LoadResult>) {
        let files = match &self.options.out {
            Some(out) => Files::read_for_site(&self.options.book, out),
            None => Files::read(&self.options.book),
        };
        let send = |edition| report.send(LoadResult { folders: folders_of(&files), edition }).ok();
        let refuse = |errors: &[Diagnostic]| {
            show(errors, |error| files.render(error, true));
            send(Err(for_page(errors, &files)));
        };
        let book = match Book::load(&files) {
            Ok(book) => book,
            Err(errors) => return refuse(&errors),
        };
        let linked = book.link();
        let script = server::script_address(number);
        let pages = Pages::new(&linked, self.options.first_only).with_script(script);
        if self.options.is_strict {
            let warnings = [linked.warnings(), pages.warnings()].concat();
            if !warnings.is_empty() {
                return refuse(&warnings);
            }
        }
        let (requests, incoming) = mpsc::channel();
        send(Ok(Edition { number, requests }));
        thread::scope(|scope| {
            scope.spawn(|| self.do_slower_work(number, &files, &linked, &pages));
            for (name, reply) in incoming {
                reply.send(pages.get(&name)).ok();
            }
        });
    }

    /// Reports the warnings that are new and writes the site's copy, unless a later save has come.
    fn do_slower_work(&self, number: u128, files: &Files, linked: &Linked, pages: &Pages) {
        thread::sleep(HEAD_START);
        let mut known = self.known_warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if self.status.borrow().edition_number() > number {
            return;
        }
        let site_warnings = self.background.install(|| pages.warnings());
        let mut warnings = [linked.book().advice(), &site_warnings].concat();
        // Those that the book began with would only cover the page, so they go to the terminal alone.
        if let Some(earlier) = known.replace(warnings.iter().map(key_of).collect()) {
            warnings.retain(|warning| !earlier.contains(&key_of(warning)));
            self.show_on_page(number, &warnings, files);
        }
        show_some(&warnings, files);
        if let Some(out) = &self.options.out {
            self.write_site(linked, out);
        }
    }

    fn show_on_page(&self, number: u128, warnings: &[Diagnostic], files: &Files) {
        self.status.send_modify(|status| {
            if status.edition_number() <= number {
                status.warnings = for_page(warnings, files);
            }
        });
    }

    fn write_site(&self, linked: &Linked, out: &Path) {
        let options = SiteOptions { first_only: self.options.first_only, progress: None };
        match self.background.install(|| Site::build(linked, options).publish(out, None)) {
            Ok(published) => {
                report_left_behind(&published);
                warn(&format!("{} is up to date.", out.display()));
            }
            Err(error) => warn(&format!("error: {error}")),
        }
    }
}

fn folders_of(files: &Files) -> Vec<PathBuf> {
    let settings_files = files.paths().filter(|path| path.ends_with(MAIN_FILE));
    settings_files.map(|path| path.with_file_name(".")).collect()
}

fn key_of(warning: &Diagnostic) -> WarningKey {
    (warning.file.clone(), warning.message.clone())
}

fn for_page(diagnostics: &[Diagnostic], files: &Files) -> String {
    let shown = diagnostics.iter().take(MOST_ON_PAGE);
    let mut messages: Vec<String> = shown.map(|one| files.render(one, false)).collect();
    if diagnostics.len() > MOST_ON_PAGE {
        messages.push(format!("There are {} more.", diagnostics.len() - MOST_ON_PAGE));
    }
    messages.join("\n\n")
}
