//! `truename rules link --watch`: a book's site on this machine, kept up with its files.
//!
//! 1. [`saves`] waits until the book's files have changed and are quiet again.
//! 2. The book is loaded as a new [`edition`], which draws only the pages that a browser asks for.
//!    If it does not load, the last edition goes on answering.
//! 3. Each open page is waiting on the [`server`] for a change of status, and reloads.
//!
//! ```text
//! feats.md is saved                 edition 2 replaces edition 1, and the page reloads
//! rulebook.toml is saved, broken    edition 2 stays, and the page shows the error over it
//! ```

mod edition;
mod saves;
mod server;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use tokio::sync::watch;

use self::edition::{Edition, Loader};
use self::saves::SaveWatcher;
use crate::failure::{Failure, warn};

pub struct WatchOptions {
    pub book: PathBuf,
    /// A folder to keep a copy of the site in.
    pub out: Option<PathBuf>,
    pub port: Option<u16>,
    pub first_only: bool,
    /// Whether a warning is an error.
    pub is_strict: bool,
}

/// What the server serves, and what it tells the open pages.
#[derive(Clone, Default)]
struct Status {
    /// The last that loaded.
    edition: Option<Edition>,
    /// Why the latest save did not load.
    errors: String,
    /// The warnings that came with this edition.
    warnings: String,
}

impl Status {
    /// The number of the edition that is being served, or 0 before any has loaded.
    fn edition_number(&self) -> u128 {
        self.edition.as_ref().map_or(0, |edition| edition.number)
    }
}

pub fn run(options: WatchOptions) -> Result<(), Failure> {
    std::fs::metadata(&options.book).map_err(|error| Failure::at(&options.book, &error))?;
    let listener = server::listen(options.port)?;
    let address = listener.local_addr()?;
    let mut saves = SaveWatcher::new(&options.book, options.out.as_deref())?;
    let status = watch::Sender::new(Status::default());
    server::start(listener, status.subscribe())?;
    let loader = Arc::new(Loader::new(options, status.clone())?);
    // Numbers differ from run to run, so that a page left open reloads.
    let first = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    for number in first.. {
        let start = Instant::now();
        let loaded = loader.load(number);
        saves.watch_too(&loaded.folders);
        let took = start.elapsed().as_millis();
        let is_loaded = loaded.edition.is_ok();
        status.send_modify(|status| match loaded.edition {
            Ok(edition) => *status = Status { edition: Some(edition), ..Status::default() },
            Err(errors) => status.errors = errors,
        });
        if number == first {
            warn(&format!(
                "Watching for changes. Open http://{address}/ and press Ctrl+C to stop."
            ));
        } else if is_loaded {
            warn(&format!("Ready in {took} ms."));
        } else {
            warn("The site stays as it was.");
        }
        saves.wait()?;
    }
    Ok(())
}
