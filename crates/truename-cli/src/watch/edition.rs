//! One reading of a book. It lives on a thread of its own, since its pages borrow from its files.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use tokio::sync::{oneshot, watch};
use truename::names::Diagnostic;
use truename_books::internal::MAIN_FILE;
use truename_books::{Book, Files, Linked};
use truename_site::internal::Pages;
use truename_site::{Site, SiteOptions};

use super::{Settings, Status, server};
use crate::failure::{Failure, show, warn};
use crate::rules::{report_left_behind, show_some};

/// The reloaded page comes first, and the slower work waits this long for it.
const HEAD_START: Duration = Duration::from_millis(400);
/// A page shows so many messages, and the terminal has the rest.
const MOST_ON_PAGE: usize = 5;

type Request = (String, oneshot::Sender<Option<Vec<u8>>>);

/// The folders that were read, and the edition or else what is wrong.
type Loaded = (Vec<PathBuf>, Result<Edition, String>);

/// A warning without its place, which any edit above it would change.
type Gist = (String, String);

/// Its thread ends when the last of these is dropped.
#[derive(Clone)]
pub struct Edition {
    pub number: u128,
    requests: mpsc::Sender<Request>,
}

impl Edition {
    /// The site's file of this name.
    pub async fn get(&self, name: String) -> Option<Vec<u8>> {
        let (reply, answer) = oneshot::channel();
        self.requests.send((name, reply)).ok()?;
        answer.await.ok()?
    }
}

/// What all editions share.
pub struct Workshop {
    settings: Settings,
    status: watch::Sender<Status>,
    /// One thread for the slower work, so that it never holds up the next save.
    background: rayon::ThreadPool,
    /// The last edition's warnings. It is locked for the whole of that work.
    known: Mutex<Option<HashSet<Gist>>>,
}

fn for_page(diagnostics: &[Diagnostic], files: &Files) -> String {
    let shown = diagnostics.iter().take(MOST_ON_PAGE).map(|one| files.render(one, false));
    let rest = diagnostics.len().saturating_sub(MOST_ON_PAGE);
    let rest = (rest > 0).then(|| format!("There are {rest} more."));
    shown.chain(rest).collect::<Vec<_>>().join("\n\n")
}

impl Workshop {
    pub fn new(settings: Settings, status: watch::Sender<Status>) -> Result<Self, Failure> {
        let background = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        let background = background.map_err(|error| Failure::Message(error.to_string()))?;
        Ok(Self { settings, status, background, known: Mutex::default() })
    }

    pub fn load(self: &Arc<Self>, number: u128) -> Loaded {
        let (workshop, (report, loaded)) = (Arc::clone(self), mpsc::channel());
        thread::spawn(move || workshop.live(number, &report));
        let crashed = "truename failed while reading the book; see its terminal";
        loaded.recv().unwrap_or_else(|_| (Vec::new(), Err(crashed.to_owned())))
    }

    fn live(&self, number: u128, report: &mpsc::Sender<Loaded>) {
        let Settings { book, out, first_only, is_strict, .. } = &self.settings;
        let files =
            out.as_ref().map_or_else(|| Files::read(book), |out| Files::read_for_site(book, out));
        let settings = files.paths().filter(|path| path.ends_with(MAIN_FILE));
        let folders: Vec<PathBuf> = settings.map(|path| path.with_file_name(".")).collect();
        let refuse = |faults: &[Diagnostic]| {
            show(faults, |fault| files.render(fault, true));
            report.send((folders.clone(), Err(for_page(faults, &files)))).ok();
        };
        let book = match Book::load(&files) {
            Ok(book) => book,
            Err(errors) => return refuse(&errors),
        };
        let linked = book.link();
        let pages = Pages::new(&linked, *first_only).with_script(server::script_address(number));
        let faults =
            if *is_strict { [linked.warnings(), pages.warnings()].concat() } else { Vec::new() };
        if !faults.is_empty() {
            return refuse(&faults);
        }
        let (requests, asked) = mpsc::channel();
        report.send((folders, Ok(Edition { number, requests }))).ok();
        thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(HEAD_START);
                self.follow_up(number, &files, &linked, &pages);
            });
            for (name, reply) in asked {
                reply.send(pages.get(&name)).ok();
            }
        });
    }

    /// Reports the warnings that are new and writes the site's copy, unless a later save has come.
    fn follow_up(&self, number: u128, files: &Files, linked: &Linked, pages: &Pages) {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let is_latest =
            |status: &Status| status.edition.as_ref().is_none_or(|own| own.number <= number);
        if !is_latest(&self.status.borrow()) {
            return;
        }
        let mut warnings =
            [linked.book().advice(), &self.background.install(|| pages.warnings())].concat();
        let gist = |warning: &Diagnostic| (warning.file.clone(), warning.message.clone());
        let earlier = known.replace(warnings.iter().map(gist).collect());
        warnings.retain(|one| earlier.as_ref().is_none_or(|earlier| !earlier.contains(&gist(one))));
        show_some(&warnings, files);
        // Those that the book began with would only cover the page.
        if earlier.is_some() && !warnings.is_empty() {
            self.status.send_modify(|status| {
                if is_latest(status) {
                    status.news = for_page(&warnings, files);
                }
            });
        }
        let Some(out) = &self.settings.out else { return };
        let options = SiteOptions { first_only: self.settings.first_only, progress: None };
        match self.background.install(|| Site::build(linked, options).publish(out, None)) {
            Ok(published) => {
                report_left_behind(&published);
                warn(&format!("{} is up to date.", out.display()));
            }
            Err(error) => warn(&format!("error: {error}")),
        }
    }
}
