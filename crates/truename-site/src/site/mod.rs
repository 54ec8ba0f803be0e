//! A static site that opens from disk: a page for each entry, indexes, search and previews.
//!
//! 1. The [`catalogue`] lists the entries, kinds and sources that have pages, and [`pages`] names them.
//! 2. [`text`] draws each chapter once, and cuts it into the text of its entries.
//! 3. [`entry`], [`chapter`], [`table`], [`sources`] and [`front`] each draw a sort of page, within
//!    the one [`frame`].
//! 4. [`data`] adds what the search and the previews load, and [`assets`] the script that does so.
//!
//! A book whose one file is `# Dodge {.feat}` has these, and one file of previews:
//!
//! ```text
//! index.html                           assets/site.css    assets/names.js
//! indexes/kind_feat.html               assets/site.js     assets/versions.js
//! entries/feat_dodge_local_book.html
//! ```

mod assets;
mod attachments;
mod catalogue;
mod chapter;
mod data;
mod entry;
mod facts;
mod frame;
mod front;
mod pages;
mod search;
mod sources;
mod summary;
mod table;
mod text;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use truename::names::Diagnostic;
use truename_books::internal::OutputFolder;
use truename_books::{Linked, Page};

pub use self::pages::Pages;
use crate::{Published, SiteError};

/// Is told how many steps are done, and of how many. It is called from several threads.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// How to write a book as a site.
#[derive(Clone, Copy, Default)]
pub struct SiteOptions<'a> {
    /// Whether to link only the first mention of each target in an entry.
    pub first_only: bool,
    /// Who is told how the work is going.
    pub progress: Option<Progress<'a>>,
}

/// The files of a book's site.
#[derive(Debug)]
pub struct Site {
    pages: Vec<Page>,
    warnings: Vec<Diagnostic>,
}

impl Site {
    /// Makes every page of a linked book.
    pub fn build(linked: &Linked, options: SiteOptions) -> Self {
        let pages = Pages::new(linked, options.first_only);
        let all = pages.all(&step_counter(options.progress, pages.count()));
        Self { pages: all, warnings: pages.warnings() }
    }

    /// Its files.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// What the book shows and the site cannot, such as a picture that was not found.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Writes it to a folder, and removes the pages that an earlier run wrote there and this one
    /// does not. It changes no other file, and writes nothing if one is in its way.
    pub fn publish(
        &self,
        folder: &Path,
        progress: Option<Progress>,
    ) -> Result<Published, SiteError> {
        let update = OutputFolder::for_site(folder).plan(&self.pages)?;
        let step = step_counter(progress, update.changed.len());
        update.write(&step)
    }
}

/// What to call after each of so many steps.
fn step_counter(progress: Option<Progress>, total: usize) -> impl Fn() + Sync {
    let done = AtomicUsize::new(0);
    move || {
        if let Some(progress) = progress {
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
        }
    }
}
