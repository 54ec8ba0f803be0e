//! A static site that opens from disk: a page for each entry, indexes, search and previews.

pub mod addresses;
mod entry;
mod frame;
mod images;
mod indexes;
mod publish;
mod scripts;
mod text;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use truename::rules::{EntryId, Rulebook, key};

use self::addresses::Addresses;
pub use self::publish::{Published, SiteError};
use self::text::{Body, ChapterText};
use crate::diagram::Neighbourhoods;
use crate::{Book, Linked, Page};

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

struct Site<'a> {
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

impl Linked<'_> {
    /// The files of the book's site.
    pub fn site(&self, first_only: bool) -> Vec<Page> {
        Site::build(self, first_only, &|| {})
    }

    /// Writes the site to a folder, and removes the pages that an earlier run wrote there and this
    /// one does not. It changes no other file, and writes nothing if one is in its way.
    pub fn publish(&self, folder: &Path, options: SiteOptions) -> Result<Published, SiteError> {
        // Each entry is made and then written, and the other pages are too few to count.
        let (done, total) = (AtomicUsize::new(0), 2 * self.book.entries().count());
        let step = || {
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            options.progress.inspect(|progress| progress(done.min(total), total));
        };
        publish::publish(&Site::build(self, options.first_only, &step), folder, &step)
    }
}

impl Site<'_> {
    fn build(linked: &Linked, first_only: bool, step: &(dyn Fn() + Sync)) -> Vec<Page> {
        let (book, rules) = (linked.book, linked.book.rules());
        let addresses = Addresses::new(book);
        let images = images::Images::default();
        let mut chapters = text::render(linked, &addresses, &images, first_only);
        let mut entries: Vec<EntryId> =
            rules.entries().filter(|&entry| book.is_own(entry)).collect();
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
        let site = Site {
            book,
            rules,
            addresses,
            neighbourhoods: Neighbourhoods::new(book),
            entries,
            bodies: chapters.iter_mut().flat_map(|chapter| chapter.bodies.drain(..)).collect(),
            chapters,
            children,
            mentioned_by: linked.mentioned_by(),
            namesakes,
        };
        let pages =
            site.entries.par_iter().map(|&entry| site.entry_page(entry)).inspect(|_| step());
        let mut pages: Vec<Page> = pages.collect();
        pages.extend(site.indexes());
        pages.extend(site.scripts());
        pages.extend(images.into_pages());
        pages.sort_by(|one, other| one.name.cmp(&other.name));
        pages.dedup_by(|one, other| one.name == other.name);
        pages
    }
}
