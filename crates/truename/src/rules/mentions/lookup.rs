//! Resolving a name in running text, and remembering the answer.
//!
//! A name means the same throughout a source, except in the entry that has it and in that entry's
//! family. So the work of settling a clash is done once for each name, kind and source. Only if
//! that leaves it ambiguous is it done again for each file.
//!
//! If two books each have the feat *Dodge*, the first `Dodge` in one of them is resolved in full,
//! and the rest in that book are looked up. In the text of *Dodge* itself it is resolved each time.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::Linker;
use super::conventions::Traits;
use crate::rules::trie::TermId;
use crate::rules::words::{Key, WordCode};
use crate::rules::{KindId, Origin, Resolution};

/// The answers are spread over so many locks, so that threads seldom wait for one another.
const SHARDS: usize = 32;

/// Which of a name's entries are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum WantedKinds {
    Kind(KindId),
    /// A bit for each of the name's own kinds.
    Among(u64),
}

/// Resolutions, by the name, what was wanted and where.
#[derive(Debug, Default)]
pub(super) struct ResolutionCache(
    [Mutex<FxHashMap<(TermId, WantedKinds, Key), Resolution>>; SHARDS],
);

impl Linker<'_> {
    /// Resolves a name as one kind, or a sort of it.
    #[inline]
    pub(super) fn resolve_as(&self, term: TermId, kind: KindId, from: Origin) -> Resolution {
        if !self.book.may_be(term, kind) {
            return Resolution::None;
        }
        self.resolve(term, WantedKinds::Kind(kind), from)
    }

    /// Resolves a name among the entries whose own kind passes a test.
    pub(super) fn resolve_among(
        &self,
        term: TermId,
        is_wanted: impl Fn(KindId) -> bool,
        from: Origin,
    ) -> Resolution {
        let own = self.book.trie.term(term);
        if own.kinds.len() > u64::BITS as usize {
            return self.book.resolve_among(own.key, is_wanted, from);
        }
        let mut bits = 0;
        for (place, &kind) in own.kinds.iter().enumerate() {
            bits |= u64::from(is_wanted(kind)) << place;
        }
        if bits == 0 {
            return Resolution::None;
        }
        self.resolve(term, WantedKinds::Among(bits), from)
    }

    fn resolve(&self, id: TermId, wanted: WantedKinds, from: Origin) -> Resolution {
        let term = self.book.trie.term(id);
        // Where a topic is matters even if it has no rival.
        let is_topic = self.signs.has(id, Traits::TOPIC);
        let is_citing = from.entry.is_some_and(|own| self.book.trie.is_name_of(id, own));
        if is_topic || is_citing {
            return self.resolve_afresh(id, wanted, from);
        }
        if let [only] = term.entries[..] {
            return Resolution::Found(only);
        }
        if self.book.is_family_name(term.key, from) {
            return self.resolve_afresh(id, wanted, from);
        }
        match self.resolve_cached(id, wanted, Origin { entry: None, file: "", ..from }) {
            Resolution::Ambiguous(_) => {
                self.resolve_cached(id, wanted, Origin { entry: None, ..from })
            }
            settled => settled,
        }
    }

    fn resolve_cached(&self, term: TermId, wanted: WantedKinds, from: Origin) -> Resolution {
        let place =
            Key::default().extended([from.publisher, from.source, from.file].map(WordCode::of));
        let shard = &self.cache.0[term.index() % SHARDS];
        let mut shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
        shard
            .entry((term, wanted, place))
            .or_insert_with(|| self.resolve_afresh(term, wanted, from))
            .clone()
    }

    fn resolve_afresh(&self, term: TermId, wanted: WantedKinds, from: Origin) -> Resolution {
        let term = self.book.trie.term(term);
        match wanted {
            WantedKinds::Kind(kind) if self.book.taxonomy.is_topic(kind) => {
                self.book.resolve_among(term.key, |own| own == kind, from)
            }
            WantedKinds::Kind(kind) => self.book.resolve_as(term.key, kind, &[], from),
            WantedKinds::Among(bits) => {
                let is_wanted = |kind| {
                    let place = term.kinds.iter().position(|&own| own == kind);
                    place.is_some_and(|place| bits >> place & 1 == 1)
                };
                self.book.resolve_among(term.key, is_wanted, from)
            }
        }
    }
}
