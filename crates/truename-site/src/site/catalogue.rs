//! The entries that have pages, and the lists that they are in.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use truename::internal::{capitalise, key, slug};
use truename::rules::{EntryId, KindId, Query, Resolution};
use truename_books::internal::encoded;
use truename_books::{Book, Linked};

use crate::addresses::{Addresses, licence_page, stem};

type Lists = FxHashMap<EntryId, Vec<EntryId>>;

/// A source that the author has named.
pub struct Source {
    pub page: String,
    pub title: String,
    /// By name.
    pub entries: Vec<EntryId>,
}

/// A licence, in plain text or as a chapter.
pub struct Notice {
    /// Its file's name in the book.
    pub file: String,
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
    pub notices: Vec<Notice>,
    /// In the order written.
    children: Lists,
    mentioned_by: Lists,
    modified_by: Lists,
    /// Those of one name, as a range of `entries`, for each that is among them.
    namesakes: Vec<std::ops::Range<usize>>,
}

impl Catalogue {
    pub fn new(linked: &Linked, addresses: &Addresses) -> Self {
        let (book, rules) = (linked.book(), linked.book().rules());
        let has_page =
            |&entry: &EntryId| book.is_own(entry) && !book.is_title(entry) && book.is_public(entry);
        let mut children = Lists::default();
        let mut named = Vec::new();
        for entry in rules.entries().filter(has_page) {
            named.push((key(&rules.entry(entry).name), entry));
            if let Some(parent) = rules.entry(entry).parent {
                children.entry(parent).or_default().push(entry);
            }
        }
        named.sort_unstable();
        let (mut namesakes, mut start) = (vec![0..0; rules.entries().len()], 0);
        for alike in named.chunk_by(|one, next| one.0 == next.0) {
            alike
                .iter()
                .for_each(|(_, entry)| namesakes[entry.index()] = start..start + alike.len());
            start += alike.len();
        }
        let entries: Vec<EntryId> = named.into_iter().map(|(_, entry)| entry).collect();
        let mut kinds: BTreeMap<KindId, Vec<EntryId>> = BTreeMap::new();
        for &entry in entries.iter().filter(|&&entry| rules.members(entry).is_empty()) {
            for &kind in rules.taxonomy().lineage(rules.entry(entry).kind) {
                kinds.entry(kind).or_default().push(entry);
            }
        }
        let mut mentioned_by = linked.mentioned_by();
        mentioned_by.values_mut().for_each(|citing| citing.retain(|&one| book.is_public(one)));
        let mut catalogue = Self {
            sources: sources(book, addresses, &entries),
            notices: notices(book, addresses),
            entries,
            kinds,
            children,
            mentioned_by,
            modified_by: Lists::default(),
            namesakes,
        };
        catalogue.modified_by = catalogue.modifiers(book);
        catalogue
    }

    fn modifiers(&self, book: &Book) -> Lists {
        let mut modified_by = Lists::default();
        for &entry in &self.entries {
            let name = book.rules().entry(entry).modifies.as_deref();
            if let Some(modified) = name.and_then(|name| self.meant_by(book, entry, name)) {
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
            Resolution::Ambiguous(candidates) => {
                let parts = |&one: &EntryId| self.children(one).len();
                let most = candidates.iter().map(parts).max()?;
                let mut fullest = candidates.into_iter().filter(|one| parts(one) == most);
                fullest.next().filter(|_| fullest.next().is_none())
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

fn sources(book: &Book, addresses: &Addresses, entries: &[EntryId]) -> Vec<Source> {
    let mut by_page: IndexMap<String, Vec<EntryId>> = IndexMap::new();
    for &entry in entries {
        if let Some(page) = addresses.source_page(entry) {
            by_page.entry(page).or_default().push(entry);
        }
    }
    let code = |entries: &[EntryId]| &book.rules().entry(entries[0]).source;
    by_page.sort_by_cached_key(|page, entries| {
        let order = book.sources().iter().position(|source| slug(source) == *code(entries));
        (order.unwrap_or(usize::MAX), page.clone())
    });
    let source = |(page, entries): (String, Vec<EntryId>)| Source {
        page,
        title: book.source_title(code(&entries)),
        entries,
    };
    by_page.into_iter().map(source).collect()
}

fn notices(book: &Book, addresses: &Addresses) -> Vec<Notice> {
    let plain = book.licences().iter().map(|licence| Notice {
        file: licence.name.clone(),
        title: licence.name.clone(),
        address: encoded(&licence_page(&licence.name)),
    });
    let chapters = book.chapters().iter().enumerate();
    let chapters = chapters.filter(|(_, own)| own.is_licence() && own.is_own() && own.is_public());
    let chapters = chapters.map(|(place, own)| Notice {
        file: own.name().to_owned(),
        title: capitalise(&stem(own).replace(['-', '_'], " ")),
        address: addresses.of_section(place, 0),
    });
    let mut notices: Vec<Notice> = plain.chain(chapters).collect();
    notices.sort_by_key(|notice| notice.file.matches('/').count());
    notices
}
