//! `truename rules link --format html`

use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use truename_books::{Files, Linked};
use truename_site::{Site, SiteOptions};

use super::{report_left_behind, show_some};
use crate::failure::{Failure, warn};

pub struct SiteDestination<'a> {
    pub folder: &'a Path,
    /// Whether a warning keeps the site from being written.
    pub is_strict: bool,
}

pub fn write(
    linked: &Linked,
    files: &Files,
    to: &SiteDestination,
    first_only: bool,
) -> Result<(), Failure> {
    let bar = progress_bar();
    let progress = |done: usize, total: usize| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    };
    bar.set_message("Building");
    let site = Site::build(linked, SiteOptions { first_only, progress: Some(&progress) });
    bar.suspend(|| show_some(site.warnings(), files));
    if to.is_strict && !site.warnings().is_empty() {
        bar.finish_and_clear();
        return Err(Failure::Reported);
    }
    bar.set_message("Writing");
    let published = site.publish(to.folder, Some(&progress));
    bar.finish_and_clear();
    let published = published?;
    report_left_behind(&published);
    let removed = match published.removed {
        0 => String::new(),
        count => format!(", and removed {count}"),
    };
    let front_page = to.folder.join("index.html");
    warn(&format!("Wrote {} files{removed}. Open {}", published.files, front_page.display()));
    Ok(())
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} the site {wide_bar} {percent:>3}%");
    ProgressBar::new(1).with_style(style.expect("the template is well formed"))
}
