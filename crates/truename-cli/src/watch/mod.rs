//! `truename rules link --watch`: a book's site on this machine, kept up with its files.
//!
//! Each save loads the book again as a new [`edition`], which draws only the pages that a browser
//! asks for. If the book does not load, the last edition goes on answering.

mod edition;
mod saves;
mod server;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use tokio::sync::watch;

use self::edition::{Edition, Workshop};
use self::saves::Saves;
use crate::failure::{Failure, warn};

pub struct Settings {
    pub book: PathBuf,
    /// A folder to keep a copy of the site in.
    pub out: Option<PathBuf>,
    pub port: Option<u16>,
    pub first_only: bool,
    /// Whether a warning is a mistake.
    pub is_strict: bool,
}

/// What the server serves, and what it tells the open pages.
#[derive(Clone, Default)]
struct Status {
    /// The last that loaded.
    edition: Option<Edition>,
    /// Why the latest save did not load.
    mistake: String,
    /// The warnings that came with this edition.
    news: String,
}

pub fn run(settings: Settings) -> Result<(), Failure> {
    std::fs::metadata(&settings.book).map_err(|error| Failure::at(&settings.book, &error))?;
    let listener = server::listen(settings.port)?;
    let address = listener.local_addr()?;
    let mut saves = Saves::new(&settings.book, settings.out.as_deref())?;
    let status = watch::Sender::new(Status::default());
    server::start(listener, status.subscribe())?;
    let workshop = Arc::new(Workshop::new(settings, status.clone())?);
    // Numbers differ from run to run, so that a page left open reloads.
    let first = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    for number in first.. {
        let start = Instant::now();
        let (folders, loaded) = workshop.load(number);
        saves.watch_too(&folders);
        let took = start.elapsed().as_millis();
        let is_loaded = loaded.is_ok();
        match loaded {
            Ok(edition) => {
                drop(status.send_replace(Status { edition: Some(edition), ..Status::default() }))
            }
            Err(mistake) => status.send_modify(|status| status.mistake = mistake),
        }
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
