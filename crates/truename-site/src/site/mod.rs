//! A static site that opens from disk: a page for each entry, indexes, search and previews.

mod entry;
mod frame;
mod images;
mod indexes;
mod inline;
mod publish;
mod scripts;
mod text;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use truename::rules::{EntryId, Rulebook, key};

pub use self::publish::{Published, SiteError};
use self::text::{Body, ChapterText};
use crate::addresses::Addresses;
use crate::diagram::Neighbourhoods;
use truename::names::Diagnostic;
use truename_books::{Book, Linked, Page};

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

/// All that the pages are made from.
struct Maker<'a> {
    book: &'a Book,
    rules: &'a Rulebook,
    addresses: Addresses<'a>,
    neighbourhoods: Neighbourhoods<'a>,
    /// The entries and stubs that have pages, by name.
    entries: Vec<EntryId>,
    bodies: FxHashMap<EntryId, Body>,
    /// The text of each chapter that belongs to no entry.
    chapters: Vec<ChapterText>,
    children: FxHashMap<EntryId, Vec<EntryId>>,
    mentioned_by: FxHashMap<EntryId, Vec<EntryId>>,
    namesakes: FxHashMap<String, Vec<EntryId>>,
}

impl Site {
    /// Makes every page of a linked book.
    pub fn build(linked: &Linked, options: SiteOptions) -> Self {
        let (book, rules) = (linked.book(), linked.book().rules());
        let addresses = Addresses::new(book);
        let images = images::Images::default();
        let mut chapters = text::render(linked, &addresses, &images, options.first_only);
        let mut entries: Vec<EntryId> = rules
            .entries()
            .filter(|&entry| book.is_own(entry) && !book.is_title(entry) && book.is_public(entry))
            .collect();
        let mut children: FxHashMap<EntryId, Vec<EntryId>> = FxHashMap::default();
        for (parent, entry) in
            entries.iter().filter_map(|&entry| Some((rules.entry(entry).parent?, entry)))
        {
            children.entry(parent).or_default().push(entry);
        }
        entries.sort_by_cached_key(|&entry| (key(&rules.entry(entry).name), entry));
        let mut namesakes: FxHashMap<String, Vec<EntryId>> = FxHashMap::default();
        for &entry in &entries {
            namesakes.entry(key(&rules.entry(entry).name)).or_default().push(entry);
        }
        let mut mentioned_by = linked.mentioned_by();
        mentioned_by.values_mut().for_each(|citing| citing.retain(|&one| book.is_public(one)));
        let warnings = chapters.iter_mut().flat_map(|chapter| chapter.warnings.drain(..)).collect();
        let site = Maker {
            book,
            rules,
            addresses,
            neighbourhoods: Neighbourhoods::new(book),
            entries,
            bodies: chapters.iter_mut().flat_map(|chapter| chapter.bodies.drain(..)).collect(),
            chapters,
            children,
            mentioned_by,
            namesakes,
        };
        let step = stepper(options.progress, site.entries.len());
        let pages =
            site.entries.par_iter().map(|&entry| site.entry_page(entry)).inspect(|_| step());
        let mut pages: Vec<Page> = pages.collect();
        pages.extend(site.indexes());
        pages.extend(site.scripts());
        pages.extend(images.into_pages());
        pages.sort_by(|one, other| one.name.cmp(&other.name));
        pages.dedup_by(|one, other| one.name == other.name);
        Self { pages, warnings }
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
        publish::publish(&self.pages, folder, &stepper(progress, self.pages.len()))
    }
}

/// What to call after each of so many steps.
fn stepper(progress: Option<Progress>, total: usize) -> impl Fn() + Sync {
    let done = AtomicUsize::new(0);
    move || {
        if let Some(progress) = progress {
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
        }
    }
}
