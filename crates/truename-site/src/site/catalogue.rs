//! The entries that have pages, and the lists that they are in.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;
use truename::internal::{key, slug};
use truename::rules::{EntryId, KindId, Query, Resolution, Rulebook};
use truename_books::internal::encoded;
use truename_books::{Book, Linked};

use crate::addresses::{Addresses, is_on_site, licence_page, title_from_file_name};

/// For each entry, those that stand in some relation to it.
type EntryLists = FxHashMap<EntryId, Vec<EntryId>>;

/// A source that the author has named.
pub struct Source {
    pub page: String,
    pub title: String,
    /// By name.
    pub entries: Vec<EntryId>,
}

/// A licence, in plain text or as a chapter.
pub struct LicenceLink {
    /// Its file's name in the book.
    file: String,
    pub title: String,
    /// From the site's top folder.
    pub address: String,
}

pub struct Catalogue {
    /// The entries and stubs that have pages, by name.
    pub entries: Vec<EntryId>,
    /// The entries of each kind and of its special sorts, by name.
    pub kinds: BTreeMap<KindId, Vec<EntryId>>,
    pub sources: Vec<Source>,
    pub licences: Vec<LicenceLink>,
    /// In the order written.
    children: EntryLists,
    mentioned_by: EntryLists,
    modified_by: EntryLists,
    /// For each entry that has a page, the range of `entries` that has its name.
    namesakes: Vec<Range<usize>>,
}

impl Catalogue {
    pub fn new(linked: &Linked, addresses: &Addresses) -> Self {
        let book = linked.book();
        let mut with_pages: Vec<EntryId> = book.rules().entries().collect();
        with_pages.retain(|&one| book.is_own(one) && !book.is_title(one) && book.is_public(one));
        let (entries, namesakes) = sorted_by_name(book.rules(), &with_pages);
        let mut mentioned_by = linked.mentioned_by();
        for citing in mentioned_by.values_mut() {
            citing.retain(|&entry| book.is_public(entry));
        }
        let mut catalogue = Self {
            kinds: by_kind(book.rules(), &entries),
            sources: sources(book, addresses, &entries),
            licences: licences(book, addresses),
            children: by_parent(book.rules(), &with_pages),
            entries,
            mentioned_by,
            modified_by: EntryLists::default(),
            namesakes,
        };
        catalogue.modified_by = catalogue.modifiers(book);
        catalogue
    }

    fn modifiers(&self, book: &Book) -> EntryLists {
        let mut modified_by = EntryLists::default();
        for &entry in &self.entries {
            if let Some(name) = &book.rules().entry(entry).modifies
                && let Some(modified) = self.meant_by(book, entry, name)
            {
                modified_by.entry(modified).or_default().push(entry);
            }
        }
        modified_by
    }

    /// What an entry means by the name that it modifies or is for. That is a class or a race, so
    /// of several it is the one with the most parts.
    pub fn meant_by(&self, book: &Book, entry: EntryId, name: &str) -> Option<EntryId> {
        let from = book.rules().origin(entry);
        match book.rules().search(&Query { from, ..Query::new(name) }).resolution {
            Resolution::Ambiguous(mut candidates) => {
                let most = candidates.iter().map(|&one| self.children(one).len()).max()?;
                candidates.retain(|&one| self.children(one).len() == most);
                if let [only] = candidates[..] { Some(only) } else { None }
            }
            resolution => resolution.found(),
        }
    }

    pub fn children(&self, entry: EntryId) -> &[EntryId] {
        self.children.get(&entry).map_or(&[], Vec::as_slice)
    }

    pub fn mentioned_by(&self, entry: EntryId) -> &[EntryId] {
        self.mentioned_by.get(&entry).map_or(&[], Vec::as_slice)
    }

    pub fn modified_by(&self, entry: EntryId) -> &[EntryId] {
        self.modified_by.get(&entry).map_or(&[], Vec::as_slice)
    }

    /// All that have an entry's name, with itself.
    pub fn namesakes(&self, entry: EntryId) -> &[EntryId] {
        &self.entries[self.namesakes[entry.index()].clone()]
    }
}

/// Some entries by name, and for each of the book's the range of those that share its name.
fn sorted_by_name(rules: &Rulebook, entries: &[EntryId]) -> (Vec<EntryId>, Vec<Range<usize>>) {
    let mut named: Vec<(String, EntryId)> =
        entries.iter().map(|&entry| (key(&rules.entry(entry).name), entry)).collect();
    named.sort_unstable();
    let mut namesakes = vec![0..0; rules.entries().len()];
    let mut start = 0;
    for alike in named.chunk_by(|one, next| one.0 == next.0) {
        for (_, entry) in alike {
            namesakes[entry.index()] = start..start + alike.len();
        }
        start += alike.len();
    }
    (named.into_iter().map(|(_, entry)| entry).collect(), namesakes)
}

fn by_parent(rules: &Rulebook, entries: &[EntryId]) -> EntryLists {
    let mut children = EntryLists::default();
    for &entry in entries {
        if let Some(parent) = rules.entry(entry).parent {
            children.entry(parent).or_default().push(entry);
        }
    }
    children
}

/// A stub is in no index, since its members are.
fn by_kind(rules: &Rulebook, entries: &[EntryId]) -> BTreeMap<KindId, Vec<EntryId>> {
    let mut kinds: BTreeMap<KindId, Vec<EntryId>> = BTreeMap::new();
    for &entry in entries.iter().filter(|&&entry| rules.members(entry).is_empty()) {
        for &kind in rules.taxonomy().lineage(rules.entry(entry).kind) {
            kinds.entry(kind).or_default().push(entry);
        }
    }
    kinds
}

/// Those that the settings list come first, in that order.
fn sources(book: &Book, addresses: &Addresses, entries: &[EntryId]) -> Vec<Source> {
    let mut by_page: BTreeMap<String, Vec<EntryId>> = BTreeMap::new();
    for &entry in entries {
        if let Some(page) = addresses.source_page(entry) {
            by_page.entry(page).or_default().push(entry);
        }
    }
    let listed: Vec<String> = book.sources().iter().map(|source| slug(source)).collect();
    let mut ranked = Vec::new();
    for (page, entries) in by_page {
        let code = &book.rules().entry(entries[0]).source;
        let rank = listed.iter().position(|source| source == code).unwrap_or(listed.len());
        ranked.push((rank, Source { page, title: book.source_title(code), entries }));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, source)| source).collect()
}

/// Those nearest the top of the book come first, since they speak for most of it.
fn licences(book: &Book, addresses: &Addresses) -> Vec<LicenceLink> {
    let mut links = Vec::new();
    for licence in book.licences() {
        links.push(LicenceLink {
            file: licence.name.clone(),
            title: licence.name.clone(),
            address: encoded(&licence_page(&licence.name)),
        });
    }
    for (place, chapter) in book.chapters().iter().enumerate() {
        if chapter.is_licence() && is_on_site(chapter) {
            links.push(LicenceLink {
                file: chapter.name().to_owned(),
                title: title_from_file_name(chapter),
                address: addresses.of_section(place, 0),
            });
        }
    }
    links.sort_by_key(|link| link.file.matches('/').count());
    links
}
