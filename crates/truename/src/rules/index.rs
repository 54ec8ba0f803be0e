//! The index: every entry under each of its search strings, less their kinds.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::entry::{Entry, EntryId, slug};
use super::lexicon::Lexicon;
use super::strings::{Offset, Stem, each_stem, spellings};
use super::taxonomy::{KindId, Taxonomy};
use super::tokens::key;
use crate::names::near_misses;

/// How to choose among entries from books other than the citing one.
#[derive(Clone, Debug, Default)]
pub struct Preferences {
    /// Publishers to fall back on, best first.
    pub prefer: Vec<String>,
    /// Sources, earliest first. Among reprints the earliest wins.
    pub sources: Vec<String>,
}

/// An entry that a string may mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// The entry.
    pub entry: EntryId,
    /// How loosely the string fits it.
    pub offset: Offset,
}

#[derive(Debug)]
pub(super) struct Record {
    pub entry: Entry,
    pub key: String,
    /// Its ancestors' names and its own, as in its id.
    path: String,
    id: String,
    /// The first entry with its kind and name.
    pub group: EntryId,
    pub stub: Option<EntryId>,
    /// What a stub stands for.
    pub members: Vec<EntryId>,
}

/// Collects the entries of a [`Rulebook`].
#[derive(Debug)]
pub struct RulebookBuilder {
    book: Rulebook,
    groups: FxHashMap<(KindId, String), Vec<EntryId>>,
}

/// Entries, and the means to find them by name.
#[derive(Debug)]
pub struct Rulebook {
    pub(super) taxonomy: Taxonomy,
    pub(super) preferences: Preferences,
    pub(super) lexicon: Lexicon,
    records: Vec<Record>,
    by_id: FxHashMap<String, EntryId>,
    /// Filing each stem once, and not once for every kind above it, keeps the index small.
    by_stem: FxHashMap<Box<str>, SmallVec<[(EntryId, Stem); 2]>>,
    kinds_in_use: FxHashSet<KindId>,
}

impl RulebookBuilder {
    /// The kinds that entries may have.
    pub fn taxonomy(&self) -> &Taxonomy {
        &self.book.taxonomy
    }

    /// Adds an entry, after its parent. The error is the entry that already has its id.
    pub fn add(&mut self, mut entry: Entry) -> Result<EntryId, EntryId> {
        let book = &mut self.book;
        (entry.publisher, entry.source) = (slug(&entry.publisher), slug(&entry.source));
        let name = slug(&entry.name);
        let path = match entry.parent {
            Some(parent) => format!("{}.{name}", book.record(parent).path),
            None => name.clone(),
        };
        let kind = slug(&book.taxonomy.get(entry.kind).name);
        let id = format!("{kind}.{path}:{}!{}", entry.publisher, entry.source);
        if let Some(&first) = book.by_id.get(&id) {
            return Err(first);
        }
        let group = self.groups.entry((entry.kind, name)).or_default();
        group.push(EntryId(book.records.len() as u32));
        Ok(book.push(entry, path, id, group[0]))
    }

    /// Makes the stubs and the index.
    pub fn finish(self, preferences: Preferences) -> Rulebook {
        let mut book = self.book;
        let slugs = |codes: Vec<String>| codes.iter().map(|code| slug(code)).collect();
        book.preferences =
            Preferences { prefer: slugs(preferences.prefer), sources: slugs(preferences.sources) };
        let mut groups: Vec<_> = self.groups.into_iter().filter(|(_, all)| all.len() > 1).collect();
        groups.sort();
        for ((kind, name), members) in groups {
            if members.iter().all(|&member| book.entry(member).parent.is_some()) {
                book.add_stub(kind, name, members);
            }
        }
        book.by_stem.reserve(book.records.len() * 2);
        book.entries().for_each(|entry| book.file(entry));
        book
    }
}

impl Rulebook {
    /// Begins a rulebook whose entries are of these kinds.
    pub fn builder(taxonomy: Taxonomy) -> RulebookBuilder {
        let book = Self {
            taxonomy,
            preferences: Preferences::default(),
            lexicon: Lexicon::new(),
            records: Vec::new(),
            by_id: FxHashMap::default(),
            by_stem: FxHashMap::default(),
            kinds_in_use: FxHashSet::default(),
        };
        RulebookBuilder { book, groups: FxHashMap::default() }
    }

    fn push(&mut self, entry: Entry, path: String, id: String, group: EntryId) -> EntryId {
        let place = EntryId(self.records.len() as u32);
        self.by_id.insert(id.clone(), place);
        self.kinds_in_use.insert(entry.kind);
        let key = key(&entry.name);
        self.records.push(Record { entry, key, path, id, group, stub: None, members: Vec::new() });
        place
    }

    fn add_stub(&mut self, kind: KindId, name: String, mut members: Vec<EntryId>) {
        let group = members[0];
        members.sort_by_key(|&member| self.id(member));
        let mut entry = Entry::new(&self.entry(members[0]).name, kind, "", "");
        for &member in &members {
            entry.aliases.extend_from_slice(&self.entry(member).aliases);
        }
        let id = format!("{}.{name}:stub", slug(&self.taxonomy.get(kind).name));
        let stub = self.push(entry, name, id, group);
        members.iter().for_each(|member| self.records[member.index()].stub = Some(stub));
        self.records[stub.index()].members = members;
    }

    fn file(&mut self, entry: EntryId) {
        let own = &self.records[entry.index()].entry;
        let spellings = spellings(own, &self.taxonomy);
        for spelling in &spellings {
            self.lexicon.insert(&spelling.written, &spelling.key, self.taxonomy.lineage(own.kind));
        }
        let parent = own.parent.map(|parent| self.records[parent.index()].key.as_str());
        each_stem(own, &spellings, parent, |string, stem| {
            self.by_stem.entry(string.into()).or_default().push((entry, stem));
        });
    }

    pub(super) fn record(&self, entry: EntryId) -> &Record {
        &self.records[entry.index()]
    }

    fn stems(&self, stem: &str) -> impl Iterator<Item = (EntryId, Stem)> {
        self.by_stem.get(stem).into_iter().flatten().copied()
    }

    /// The entries that have this bare name. Here and below, an entry may come more than once.
    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = Candidate> {
        self.stems(name)
            .filter_map(|(entry, stem)| Some(Candidate { entry, offset: stem.alone()? }))
    }

    /// The entries for which a stem and then a kind make a search string.
    pub(super) fn with_kind(&self, stem: &str, kind: &str) -> impl Iterator<Item = Candidate> {
        self.stems(stem).filter_map(move |(entry, stem)| {
            let mut lineage = self.taxonomy.lineage(self.entry(entry).kind).iter().enumerate();
            lineage.find_map(|(steps, &own)| {
                let place = self.taxonomy.keys(own).iter().position(|name| name == kind)?;
                Some(Candidate { entry, offset: stem.with_kind(steps, place > 0) })
            })
        })
    }

    /// Whether any entry is of this very kind. None is, of a kind such as `ability`.
    pub(super) fn has_entries_of(&self, kind: KindId) -> bool {
        self.kinds_in_use.contains(&kind)
    }

    /// Its kinds.
    pub fn taxonomy(&self) -> &Taxonomy {
        &self.taxonomy
    }

    /// Every entry, and then every stub.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = EntryId> + use<> {
        (0..self.records.len() as u32).map(EntryId)
    }

    /// An entry as it was added.
    pub fn entry(&self, entry: EntryId) -> &Entry {
        &self.record(entry).entry
    }

    /// The name of an entry's kind.
    pub fn kind_name(&self, entry: EntryId) -> &str {
        &self.taxonomy.get(self.entry(entry).kind).name
    }

    /// An entry's id: `KIND.NAME:PUBLISHER!SOURCE`, with its ancestors' names before its own.
    pub fn id(&self, entry: EntryId) -> &str {
        &self.record(entry).id
    }

    /// The entry with this id.
    pub fn with_id(&self, id: &str) -> Option<EntryId> {
        self.by_id.get(id).copied()
    }

    /// The entries that a stub stands for. Any other entry has none.
    pub fn members(&self, stub: EntryId) -> &[EntryId] {
        &self.record(stub).members
    }

    /// The stub that stands for an entry, if it has one.
    pub fn stub(&self, entry: EntryId) -> Option<EntryId> {
        self.record(entry).stub
    }

    /// Whether two entries have one kind and name, as reprints do, and a stub and its members.
    pub fn are_alike(&self, one: EntryId, other: EntryId) -> bool {
        self.record(one).group == self.record(other).group
    }

    /// An entry, its parent, and so on up.
    pub fn ancestry(&self, entry: EntryId) -> impl Iterator<Item = EntryId> {
        std::iter::successors(Some(entry), |&child| self.entry(child).parent)
    }

    /// The strings that find an entry, closest first.
    pub fn strings(&self, entry: EntryId) -> Vec<(String, Offset)> {
        let own = self.entry(entry);
        let parent = own.parent.map(|parent| self.record(parent).key.as_str());
        let mut strings = Vec::new();
        each_stem(own, &spellings(own, &self.taxonomy), parent, |words, stem| {
            for (steps, &kind) in self.taxonomy.lineage(own.kind).iter().enumerate() {
                let names = self.taxonomy.keys(kind).iter().enumerate();
                strings.extend(names.map(|(place, name)| {
                    (format!("{words} {name}"), stem.with_kind(steps, place > 0))
                }));
            }
            strings.extend(stem.alone().map(|offset| (words, offset)));
        });
        strings.iter_mut().for_each(|(string, _)| *string = string.replace(" s ", "'s "));
        strings.sort_by_key(|(_, offset)| *offset);
        let mut seen = FxHashSet::default();
        strings.retain(|(string, _)| seen.insert(string.clone()));
        strings
    }

    /// An entry whose name is a slip or two from `name`.
    pub fn nearest(&self, name: &str) -> Option<EntryId> {
        let name = key(name);
        let distance = |near: &str| strsim::osa_distance(&name, near);
        let near = near_misses(&name, self.lexicon.terms().map(|term| term.key.as_str()));
        let near = near.into_iter().min_by_key(|&near| (distance(near), near));
        // A short name is two slips from too many others.
        let near = near.filter(|near| distance(near) == 1 || name.len() >= 12)?;
        self.named(near).map(|candidate| candidate.entry).min_by_key(|&entry| self.id(entry))
    }
}
