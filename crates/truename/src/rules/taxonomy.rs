//! The kinds of entry, and which is a sort of which.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use super::strings::plurals_of;
use super::tokens::{key, key_of, words_of};
use super::words::{Key, Word};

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
}

/// A kind's place in its [`Taxonomy`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(u32);

impl KindId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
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
struct Node {
    kind: Kind,
    /// The keys of its name, and then of its aliases.
    keys: Vec<Key>,
    lineage: Vec<KindId>,
}

/// A forest of [`Kind`]s.
#[derive(Clone, Debug, Default)]
pub struct Taxonomy {
    nodes: Vec<Node>,
    by_key: FxHashMap<Key, KindId>,
    first_words: FxHashSet<Word>,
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
            let keys = [&kind.name].into_iter().chain(&kind.aka).map(|name| key_of(name)).collect();
            taxonomy.nodes.push(Node { kind, keys, lineage: Vec::new() });
        }
        // One kind's own name beats another's alias or plural.
        for (place, node) in taxonomy.nodes.iter().enumerate() {
            let id = KindId(place as u32);
            for name in [&node.kind.name].into_iter().chain(&node.kind.aka).map(|name| key(name)) {
                for form in plurals_of(&name).iter().chain([&name]) {
                    taxonomy.by_key.entry(Key::of(form)).or_insert(id);
                    taxonomy.first_words.extend(words_of(form).first());
                }
            }
            taxonomy.by_key.insert(node.keys[0], id);
        }
        let (mut errors, mut reported) = (Vec::new(), FxHashSet::default());
        for place in 0..taxonomy.nodes.len() {
            match taxonomy.trace_lineage(KindId(place as u32)) {
                Ok(lineage) => taxonomy.nodes[place].lineage = lineage,
                Err(error @ TaxonomyError::Endless(_)) => {
                    // Every kind below it would say the same.
                    errors.push(error);
                    break;
                }
                Err(error) => errors.extend(reported.insert(error.clone()).then_some(error)),
            }
        }
        if errors.is_empty() { Ok(taxonomy) } else { Err(errors) }
    }

    fn trace_lineage(&self, start: KindId) -> Result<Vec<KindId>, TaxonomyError> {
        let mut lineage = vec![start];
        let mut kind = self.get(start);
        while let Some(parent) = &kind.is {
            let unknown =
                || TaxonomyError::UnknownParent { kind: kind.name.clone(), parent: parent.clone() };
            let parent = self.find(parent).ok_or_else(unknown)?;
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

    pub(super) fn has_name_beginning(&self, word: Word) -> bool {
        self.first_words.contains(&word)
    }

    /// Those of `names` that are kinds.
    pub(super) fn find_all(&self, names: &[String]) -> Vec<KindId> {
        names.iter().filter_map(|name| self.find(name)).collect()
    }

    /// Whether it has no kinds.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// A kind as it was declared.
    pub fn get(&self, kind: KindId) -> &Kind {
        &self.nodes[kind.index()].kind
    }

    /// Every kind.
    pub fn kinds(&self) -> impl Iterator<Item = KindId> + use<> {
        (0..self.nodes.len() as u32).map(KindId)
    }

    /// A kind, and then its ancestors up to the root.
    pub fn lineage(&self, kind: KindId) -> &[KindId] {
        &self.nodes[kind.index()].lineage
    }

    /// Whether `kind` is `ancestor` or a sort of it.
    pub fn is_a(&self, kind: KindId, ancestor: KindId) -> bool {
        self.lineage(kind).contains(&ancestor)
    }

    pub(super) fn keys(&self, kind: KindId) -> &[Key] {
        &self.nodes[kind.index()].keys
    }
}
