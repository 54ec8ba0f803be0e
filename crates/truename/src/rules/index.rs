//! The index: every entry under each of its search strings, less their kinds.
//!
//! 1. [`RulebookBuilder::add`] gives each entry its id, and groups those of one kind and name.
//! 2. [`RulebookBuilder::finish`] makes a stub for each group of child entries.
//! 3. It then files each entry under its [stems](super::strings), and its names in the trie.
//!
//! If the Rogue and the Assassin each have the feature *Sneak Attack*, the stem `sneak attack`
//! leads to both and to the stub `feature.sneak-attack:stub`. The stem `rogue sneak attack` leads
//! to one.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::entry::{Entry, EntryId, make_slug, push_slug, slug};
use super::strings::{Offset, Stem, each_stem, spellings};
use super::table::KeyTable;
use super::taxonomy::{KindId, Taxonomy};
use super::tokens::{key, key_of, words_of};
use super::trie::{NameTrie, TermId};
use super::words::{Key, WordCode, WordList};
use crate::names::near_misses;

/// A shorter name is two typing errors from too many others, so it is allowed only one.
const SHORTEST_WITH_TWO_TYPOS: usize = 12;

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
struct Record {
    entry: Entry,
    id: String,
    /// The bytes of its id that hold its ancestors' names and its own.
    path: Range<usize>,
    /// What a stub stands for.
    members: Vec<EntryId>,
}

impl Record {
    /// What stands for the entry itself in its id.
    fn last_of_path(&self) -> &str {
        let path = &self.id[self.path.clone()];
        let dot = path.bytes().rposition(|byte| byte == b'.');
        &path[dot.map_or(0, |at| at + 1)..]
    }
}

/// What settling a clash asks of every candidate, kept small so that it is quick to reach.
#[derive(Clone, Copy, Debug)]
pub(super) struct Summary {
    pub key: Key,
    pub publisher: WordCode,
    pub source: WordCode,
    /// The key of what it modifies.
    pub modifies: Option<Key>,
    pub kind: KindId,
    pub parent: Option<EntryId>,
    /// The first entry with its kind and name.
    pub group: EntryId,
    pub stub: Option<EntryId>,
    pub is_stub: bool,
}

/// Collects the entries of a [`Rulebook`].
#[derive(Debug)]
pub struct RulebookBuilder {
    book: Rulebook,
    /// The entries of each kind and name.
    groups: FxHashMap<(KindId, WordCode), SmallVec<[EntryId; 4]>>,
    /// Each kind's name, as it stands in an id.
    kind_slugs: Vec<String>,
    /// How many entries have been given each id that needed a number.
    repeats: FxHashMap<WordCode, usize>,
}

/// Entries, and the means to find them by name.
#[derive(Debug)]
pub struct Rulebook {
    pub(super) taxonomy: Taxonomy,
    pub(super) preferences: Preferences,
    pub(super) trie: NameTrie,
    records: Vec<Record>,
    summaries: Vec<Summary>,
    by_id: FxHashMap<WordCode, EntryId>,
    /// Filing each stem once, and not once for every kind above it, keeps the index small.
    by_stem: KeyTable<(EntryId, Stem)>,
    kinds_in_use: FxHashSet<KindId>,
    /// Each name of a child entry, with its parent's.
    pub(super) parts: FxHashSet<(Key, Key)>,
    /// The key of every name, for finding near misses.
    written_keys: OnceLock<Vec<String>>,
}

/// An entry was not added, because another has its id.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DuplicateId {
    /// The id that both would have.
    pub id: String,
    /// The entry that has it.
    pub first: EntryId,
}

impl fmt::Display for DuplicateId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "another entry has the id `{}`", self.id)
    }
}

impl std::error::Error for DuplicateId {}

impl RulebookBuilder {
    /// The kinds that entries may have.
    pub fn taxonomy(&self) -> &Taxonomy {
        &self.book.taxonomy
    }

    /// Makes room for so many more entries, which are large and so slow to move.
    #[doc(hidden)]
    pub fn reserve(&mut self, entries: usize) {
        // Each stub stands for two entries or more.
        let with_stubs = entries + entries / 2;
        self.book.records.reserve(with_stubs);
        self.book.summaries.reserve(with_stubs);
        self.book.by_id.reserve(entries);
        self.groups.reserve(entries);
    }

    /// Adds an entry, after its parent.
    ///
    /// # Errors
    /// If another entry has the same id: the same kind, name, parent, publisher and source.
    pub fn add(&mut self, entry: Entry) -> Result<EntryId, DuplicateId> {
        let record = self.record(entry);
        match self.book.with_id(&record.id) {
            Some(first) => Err(DuplicateId { id: record.id, first }),
            None => Ok(self.push(record)),
        }
    }

    /// Adds an entry whatever its id. If another has that, it is returned too, and the new one's
    /// id ends in its file's name and, if need be, a number: `feat.grit:us!core.rogue-grit`.
    #[doc(hidden)]
    pub fn add_distinct(&mut self, entry: Entry) -> (EntryId, Option<EntryId>) {
        let mut record = self.record(entry);
        let first = self.book.with_id(&record.id);
        if first.is_some() {
            let file = &record.entry.file;
            let (path, _) = file.rsplit_once('.').unwrap_or((file, ""));
            let file = slug(path);
            record.id = format!("{}.{file}", record.id);
            let count = self.repeats.entry(WordCode::of(&record.id)).or_default();
            *count += 1;
            if *count > 1 {
                record.id = format!("{}.{count}", record.id);
            }
        }
        (self.push(record), first)
    }

    fn record(&self, mut entry: Entry) -> Record {
        make_slug(&mut entry.publisher);
        make_slug(&mut entry.source);
        let mut id = String::with_capacity(64);
        id.extend([&self.kind_slugs[entry.kind.index()], "."]);
        let start = id.len();
        if let Some(parent) = entry.parent {
            let parent = &self.book.records[parent.index()];
            id.extend([&parent.id[parent.path.clone()], "."]);
        }
        push_slug(entry.id_name.as_ref().unwrap_or(&entry.name), &mut id);
        let path = start..id.len();
        id.extend([":", &entry.publisher, "!", &entry.source]);
        Record { entry, id, path, members: Vec::new() }
    }

    fn push(&mut self, record: Record) -> EntryId {
        let name = match record.entry.id_name {
            Some(_) => WordCode::of(&slug(&record.entry.name)),
            None => WordCode::of(record.last_of_path()),
        };
        let group = self.groups.entry((record.entry.kind, name)).or_default();
        group.push(EntryId(self.book.records.len() as u32));
        self.book.push(record, group[0])
    }

    /// Makes the stubs and the index.
    pub fn finish(self, preferences: Preferences) -> Rulebook {
        let mut book = self.book;
        let slugs = |codes: Vec<String>| codes.iter().map(|code| slug(code)).collect();
        book.preferences =
            Preferences { prefer: slugs(preferences.prefer), sources: slugs(preferences.sources) };
        let mut groups: Vec<_> =
            self.groups.into_values().filter(|group| book.needs_stub(group)).collect();
        groups.sort_by_cached_key(|members| {
            let first = book.entry(members[0]);
            (first.kind, slug(&first.name))
        });
        for members in groups {
            book.add_stub(members.into_vec());
        }
        // Plurals and qualifiers give most entries more than one name, and more stems still.
        let mut stems = Vec::with_capacity(book.records.len() * 4);
        book.trie.reserve(book.records.len() * 3 / 2);
        for entry in book.entries() {
            book.file(entry, &mut stems);
        }
        book.by_stem = KeyTable::new(&stems);
        book
    }
}

impl Rulebook {
    /// Begins a rulebook whose entries are of these kinds.
    pub fn builder(taxonomy: Taxonomy) -> RulebookBuilder {
        let kind_slugs = taxonomy.kinds().map(|kind| slug(&taxonomy.get(kind).name)).collect();
        let book = Self {
            taxonomy,
            preferences: Preferences::default(),
            trie: NameTrie::default(),
            records: Vec::new(),
            summaries: Vec::new(),
            by_id: FxHashMap::default(),
            by_stem: KeyTable::new(&[]),
            kinds_in_use: FxHashSet::default(),
            parts: FxHashSet::default(),
            written_keys: OnceLock::new(),
        };
        let (groups, repeats) = Default::default();
        RulebookBuilder { book, groups, kind_slugs, repeats }
    }

    fn push(&mut self, record: Record, group: EntryId) -> EntryId {
        let (place, entry) = (EntryId(self.records.len() as u32), &record.entry);
        self.by_id.insert(WordCode::of(&record.id), place);
        self.kinds_in_use.insert(entry.kind);
        self.summaries.push(Summary {
            key: key_of(&entry.name),
            publisher: WordCode::of(&entry.publisher),
            source: WordCode::of(&entry.source),
            modifies: entry.modifies.as_deref().map(key_of),
            kind: entry.kind,
            parent: entry.parent,
            group,
            stub: None,
            is_stub: !record.members.is_empty(),
        });
        self.records.push(record);
        place
    }

    /// Whether some entries of one kind and name are parts of others, as a feature of several
    /// classes is.
    fn needs_stub(&self, group: &[EntryId]) -> bool {
        group.len() > 1
            && !self.is_topic(group[0])
            && group.iter().all(|&member| self.summary(member).parent.is_some())
    }

    fn add_stub(&mut self, mut members: Vec<EntryId>) {
        let (group, stub) = (members[0], EntryId(self.records.len() as u32));
        members.sort_by_key(|&member| self.id(member));
        let first = self.entry(members[0]);
        let mut entry = Entry::new(&first.name, first.kind, "", "");
        let id = format!("{}.{}:stub", slug(self.kind_name(group)), slug(&first.name));
        for &member in &members {
            entry.aliases.extend_from_slice(&self.entry(member).aliases);
            self.summaries[member.index()].stub = Some(stub);
        }
        self.push(Record { entry, id, path: 0..0, members }, group);
    }

    /// The names of an entry's parent, of whom it is for and of what it modifies.
    fn qualifiers(&self, entry: EntryId) -> impl Iterator<Item = &String> {
        let own = self.entry(entry);
        let parent = own.parent.map(|parent| &self.entry(parent).name);
        parent.into_iter().chain(&own.alternate).chain(&own.modifies)
    }

    /// Puts an entry's names in the trie, and adds its stems to `stems`.
    fn file(&mut self, entry: EntryId, stems: &mut Vec<(Key, (EntryId, Stem))>) {
        let qualifiers: SmallVec<[WordList; 3]> =
            self.qualifiers(entry).map(|name| words_of(name)).collect();
        let own = &self.records[entry.index()].entry;
        let mut names: SmallVec<[(WordList, bool); 4]> = SmallVec::new();
        for spelling in spellings(own, &self.taxonomy) {
            self.trie.insert(&spelling, entry, self.taxonomy.lineage(own.kind));
            if let Some(parent) = own.parent {
                self.parts.insert((spelling.key(), self.summaries[parent.index()].key));
            }
            names.push((spelling.words, spelling.is_alias));
        }
        each_stem(&names, &qualifiers, own.parent.is_some(), |parts, stem| {
            let key = Key::default().extended(parts.iter().flat_map(|words| words.iter().copied()));
            stems.push((key, (entry, stem)));
        });
    }

    #[inline]
    pub(super) fn summary(&self, entry: EntryId) -> &Summary {
        &self.summaries[entry.index()]
    }

    pub(super) fn is_topic(&self, entry: EntryId) -> bool {
        self.taxonomy.is_topic(self.summary(entry).kind)
    }

    /// Whether any entry of a name is of a kind, or of a sort of it.
    #[inline]
    pub(super) fn may_be(&self, term: TermId, kind: KindId) -> bool {
        self.trie.may_be(term, kind, &self.taxonomy)
    }

    /// Whether any entry is filed under these words.
    pub(super) fn has_stem(&self, stem: Key) -> bool {
        self.by_stem.get(stem).next().is_some()
    }

    /// The entries that have this bare name, in order. Here and below, an entry may come more than
    /// once.
    pub(super) fn named(&self, name: Key) -> impl Iterator<Item = Candidate> {
        self.by_stem
            .get(name)
            .filter_map(|(entry, stem)| Some(Candidate { entry, offset: stem.alone()? }))
    }

    /// The entries for which a stem and then a kind's name make a search string.
    pub(super) fn with_kind(&self, stem: Key, kind: Key) -> impl Iterator<Item = Candidate> {
        self.by_stem.get(stem).filter_map(move |(entry, stem)| {
            let lineage = self.taxonomy.lineage(self.summary(entry).kind);
            for (steps, &own) in lineage.iter().enumerate() {
                let names = self.taxonomy.keys(own);
                if let Some(place) = names.iter().position(|&name| name == kind) {
                    return Some(Candidate { entry, offset: stem.with_kind(steps, place > 0) });
                }
            }
            None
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
        &self.records[entry.index()].entry
    }

    /// The name of an entry's kind.
    pub fn kind_name(&self, entry: EntryId) -> &str {
        &self.taxonomy.get(self.entry(entry).kind).name
    }

    /// An entry's id: `KIND.NAME:PUBLISHER!SOURCE`, with its ancestors' names before its own.
    pub fn id(&self, entry: EntryId) -> &str {
        &self.records[entry.index()].id
    }

    /// The entry with this id.
    pub fn with_id(&self, id: &str) -> Option<EntryId> {
        self.by_id.get(&WordCode::of(id)).copied()
    }

    /// The entries that a stub stands for. Any other entry has none.
    pub fn members(&self, stub: EntryId) -> &[EntryId] {
        &self.records[stub.index()].members
    }

    /// The stub that stands for an entry, if it has one.
    pub fn stub(&self, entry: EntryId) -> Option<EntryId> {
        self.summary(entry).stub
    }

    /// Whether two entries have one kind and name, as reprints do, and a stub and its members.
    #[doc(hidden)]
    pub fn are_alike(&self, one: EntryId, other: EntryId) -> bool {
        self.summary(one).group == self.summary(other).group
    }

    /// An entry, its parent, and so on up.
    pub fn ancestry(&self, entry: EntryId) -> impl Iterator<Item = EntryId> {
        std::iter::successors(Some(entry), |&child| self.summary(child).parent)
    }

    /// The strings that find an entry, closest first.
    #[doc(hidden)]
    pub fn strings(&self, entry: EntryId) -> Vec<(String, Offset)> {
        let own = self.entry(entry);
        let qualifiers: Vec<String> = self.qualifiers(entry).map(|name| key(name)).collect();
        let names = spellings(own, &self.taxonomy).into_iter();
        let names: Vec<_> = names.map(|name| (key(&name.written), name.is_alias)).collect();
        let mut strings = Vec::new();
        each_stem(&names, &qualifiers, own.parent.is_some(), |parts, stem| {
            let words = parts.iter().map(|part| part.as_str()).collect::<Vec<_>>().join(" ");
            for (steps, &kind) in self.taxonomy.lineage(own.kind).iter().enumerate() {
                for (place, name) in self.taxonomy.get(kind).names().enumerate() {
                    let offset = stem.with_kind(steps, place > 0);
                    strings.push((format!("{words} {}", key(name)), offset));
                }
            }
            strings.extend(stem.alone().map(|offset| (words, offset)));
        });
        // A key has lost its apostrophes.
        for (string, _) in &mut strings {
            *string = string.replace(" s ", "'s ");
        }
        strings.sort_by_key(|(_, offset)| *offset);
        let mut seen = FxHashSet::default();
        strings.retain(|(string, _)| seen.insert(string.clone()));
        strings
    }

    /// An entry whose name is a typing error or two from `name`.
    pub fn nearest(&self, name: &str) -> Option<EntryId> {
        let name = key(name);
        let near = near_misses(&name, self.written_keys().iter().map(String::as_str));
        let (typos, near) =
            near.into_iter().map(|near| (strsim::osa_distance(&name, near), near)).min()?;
        if typos > 1 && name.len() < SHORTEST_WITH_TWO_TYPOS {
            return None;
        }
        let entries = self.named(Key::of(near)).map(|candidate| candidate.entry);
        entries.min_by_key(|&entry| self.id(entry))
    }

    fn written_keys(&self) -> &[String] {
        self.written_keys.get_or_init(|| {
            let mut keys = FxHashSet::default();
            for record in &self.records {
                for spelling in spellings(&record.entry, &self.taxonomy) {
                    keys.insert(key(&spelling.written));
                }
            }
            keys.into_iter().collect()
        })
    }
}
