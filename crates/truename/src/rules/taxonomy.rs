//! The kinds of entry, and which is a sort of which.
//!
//! If a `mythic feat` is a `feat`, and a `feat` is an `ability`, then those three in that order are
//! the *lineage* of `mythic feat`. It is traced once, since every search asks for it.

use std::fmt;
use std::num::NonZeroU32;

use rustc_hash::{FxHashMap, FxHashSet};

use super::plurals::plurals_of;
use super::tokens::{key, key_of, words_of};
use super::words::{Key, WordCode};

/// No game has kinds so deep, so a longer lineage is taken for a loop.
const DEEPEST_KIND: usize = 64;

/// A kind of entry, such as `feat`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Kind {
    /// Its name, in the singular.
    pub name: String,
    /// The kind that it is a sort of.
    pub is: Option<String>,
    /// Its other names.
    pub aka: Vec<String>,
    /// Hints that fit every entry of this kind and of the kinds below it.
    pub hints: Vec<String>,
    /// Whether its entries are found by their plurals too.
    pub plurals: bool,
    /// Whether its entries are only titles, such as *Movement*, whose words are often meant in
    /// their everyday sense. They need more evidence, give way to other kinds, and have no stubs.
    pub is_topic: bool,
}

impl Kind {
    /// A kind with no parent.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Its name, and then its aliases.
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        [&self.name].into_iter().chain(&self.aka)
    }
}

/// A kind's place in its [`Taxonomy`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(NonZeroU32);

impl KindId {
    /// It is never 0, so that an `Option` of it is no bigger.
    fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// One bit of 64, which it shares with other kinds if there are more than that.
    pub(super) fn bit(self) -> u64 {
        1 << (self.index() % 64)
    }
}

/// Why some kinds make no [`Taxonomy`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TaxonomyError {
    /// A kind is a sort of one that does not exist.
    UnknownParent {
        /// The kind at fault.
        kind: String,
        /// What it says that it is.
        parent: String,
    },
    /// This kind is a sort of itself, or lies more than 64 deep.
    Endless(String),
}

impl TaxonomyError {
    /// The name that must be mended.
    pub fn name(&self) -> &str {
        match self {
            Self::UnknownParent { parent: name, .. } | Self::Endless(name) => name,
        }
    }
}

impl fmt::Display for TaxonomyError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::UnknownParent { kind, parent } => {
                write!(out, "`{kind}` is a `{parent}`, but there is no such kind")
            }
            Self::Endless(kind) => {
                write!(out, "`{kind}` is a sort of itself, or over {DEEPEST_KIND} kinds deep")
            }
        }
    }
}

impl std::error::Error for TaxonomyError {}

#[derive(Clone, Debug)]
struct KindRecord {
    kind: Kind,
    /// The keys of its name, and then of its aliases.
    keys: Vec<Key>,
    lineage: Vec<KindId>,
}

/// A forest of [`Kind`]s.
#[derive(Clone, Debug, Default)]
pub struct Taxonomy {
    records: Vec<KindRecord>,
    by_key: FxHashMap<Key, KindId>,
    first_words: FxHashSet<WordCode>,
}

impl Taxonomy {
    /// Arranges kinds, given in any order.
    ///
    /// # Errors
    /// The first kind whose parent does not exist, or that is a sort of itself.
    pub fn new(kinds: Vec<Kind>) -> Result<Self, TaxonomyError> {
        Self::with_every_error(kinds).map_err(|mut errors| errors.remove(0))
    }

    /// The same as [`new`](Self::new), but it goes on after the first error.
    #[doc(hidden)]
    pub fn with_every_error(kinds: Vec<Kind>) -> Result<Self, Vec<TaxonomyError>> {
        let mut taxonomy = Self::default();
        for kind in kinds {
            taxonomy.add(kind);
        }
        let (mut errors, mut reported) = (Vec::new(), FxHashSet::default());
        for kind in taxonomy.kinds() {
            match taxonomy.trace_lineage(kind) {
                Ok(lineage) => taxonomy.records[kind.index()].lineage = lineage,
                Err(error @ TaxonomyError::Endless(_)) => {
                    // Every kind below it would say the same.
                    errors.push(error);
                    break;
                }
                Err(error) => {
                    if reported.insert(error.clone()) {
                        errors.push(error);
                    }
                }
            }
        }
        if errors.is_empty() { Ok(taxonomy) } else { Err(errors) }
    }

    fn add(&mut self, kind: Kind) {
        let id = KindId::at(self.records.len());
        for name in kind.names().map(|name| key(name)) {
            for form in plurals_of(&name).iter().chain([&name]) {
                self.by_key.entry(Key::of(form)).or_insert(id);
                self.first_words.extend(words_of(form).first());
            }
        }
        // One kind's own name beats another's alias or plural.
        self.by_key.insert(key_of(&kind.name), id);
        let keys = kind.names().map(|name| key_of(name)).collect();
        self.records.push(KindRecord { kind, keys, lineage: Vec::new() });
    }

    fn trace_lineage(&self, start: KindId) -> Result<Vec<KindId>, TaxonomyError> {
        let mut lineage = vec![start];
        let mut kind = self.get(start);
        while let Some(parent) = &kind.is {
            let Some(parent) = self.find(parent) else {
                let (kind, parent) = (kind.name.clone(), parent.clone());
                return Err(TaxonomyError::UnknownParent { kind, parent });
            };
            if lineage.len() == DEEPEST_KIND {
                return Err(TaxonomyError::Endless(self.get(start).name.clone()));
            }
            lineage.push(parent);
            kind = self.get(parent);
        }
        Ok(lineage)
    }

    /// The kind with this name, alias or plural. `class-feature` is `Class Feature`.
    pub fn find(&self, name: &str) -> Option<KindId> {
        self.find_key(key_of(name))
    }

    pub(super) fn find_key(&self, key: Key) -> Option<KindId> {
        self.by_key.get(&key).copied()
    }

    pub(super) fn has_name_beginning(&self, word: WordCode) -> bool {
        self.first_words.contains(&word)
    }

    /// Those of `names` that are kinds.
    pub(super) fn find_all(&self, names: &[String]) -> Vec<KindId> {
        names.iter().filter_map(|name| self.find(name)).collect()
    }

    /// Whether it has no kinds.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// A kind as it was declared.
    pub fn get(&self, kind: KindId) -> &Kind {
        &self.records[kind.index()].kind
    }

    /// Every kind.
    pub fn kinds(&self) -> impl Iterator<Item = KindId> + use<> {
        (0..self.records.len()).map(KindId::at)
    }

    /// Whether no two kinds share a [bit](KindId::bit).
    pub(super) fn has_bit_for_each_kind(&self) -> bool {
        self.records.len() <= 64
    }

    pub(super) fn is_topic(&self, kind: KindId) -> bool {
        self.get(kind).is_topic
    }

    /// A kind, and then its ancestors up to the root.
    pub fn lineage(&self, kind: KindId) -> &[KindId] {
        &self.records[kind.index()].lineage
    }

    /// Whether `kind` is `ancestor` or a sort of it.
    pub fn is_a(&self, kind: KindId, ancestor: KindId) -> bool {
        self.lineage(kind).contains(&ancestor)
    }

    pub(super) fn keys(&self, kind: KindId) -> &[Key] {
        &self.records[kind.index()].keys
    }
}
