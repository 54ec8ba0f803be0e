//! Resolving a name in running text, and remembering the answer.
//!
//! A name means the same throughout a source, except in the entry that has it and in that entry's
//! family. So the work of settling a clash is done once for each name, kind and source.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::Linker;
use super::conventions::Traits;
use crate::rules::lexicon::TermId;
use crate::rules::words::{Key, Word};
use crate::rules::{KindId, Origin, Resolution};

/// The answers are spread over so many locks, so that threads seldom wait for one another.
const SHELVES: usize = 32;

/// Which of a name's entries are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Wanted {
    Kind(KindId),
    /// A bit for each of the name's own kinds.
    Among(u64),
}

/// Resolutions, by the name, what was wanted and where.
#[derive(Debug, Default)]
pub(super) struct Memory([Mutex<FxHashMap<(TermId, Wanted, Key), Resolution>>; SHELVES]);

impl Linker<'_> {
    /// Resolves a name as one kind, or a sort of it.
    pub(super) fn resolve_as(&self, term: TermId, kind: KindId, from: Origin) -> Resolution {
        if !self.book.lexicon.may_be(term, kind) {
            return Resolution::None;
        }
        self.resolve(term, Wanted::Kind(kind), from)
    }

    /// Resolves a name among the entries whose own kind passes a test.
    pub(super) fn resolve_among(
        &self,
        term: TermId,
        is_wanted: impl Fn(KindId) -> bool,
        from: Origin,
    ) -> Resolution {
        let kinds = self.book.lexicon.term(term).kinds.iter().zip(0..u64::BITS);
        let bits = kinds.filter(|(kind, _)| is_wanted(**kind)).map(|(_, place)| 1 << place).sum();
        if bits == 0 { Resolution::None } else { self.resolve(term, Wanted::Among(bits), from) }
    }

    fn resolve(&self, id: TermId, wanted: Wanted, from: Origin) -> Resolution {
        let term = self.book.lexicon.term(id);
        // Where a topic is matters even if it has no rival.
        let is_topic = self.signs.has(id, Traits::TOPIC);
        let is_citing = from.entry.is_some_and(|own| self.book.lexicon.is_name_of(id, own));
        if is_topic || is_citing {
            return self.work_out(id, wanted, from);
        }
        if let [only] = term.entries[..] {
            return Resolution::Found(only);
        }
        if self.book.is_family_name(term.key, from) {
            return self.work_out(id, wanted, from);
        }
        match self.recall(id, wanted, Origin { entry: None, file: "", ..from }) {
            Resolution::Ambiguous(_) => self.recall(id, wanted, Origin { entry: None, ..from }),
            settled => settled,
        }
    }

    fn recall(&self, term: TermId, wanted: Wanted, from: Origin) -> Resolution {
        let place = Key::default().extended([from.publisher, from.source, from.file].map(Word::of));
        let shelf = &self.memory.0[term.index() % SHELVES];
        let mut shelf = shelf.lock().unwrap_or_else(PoisonError::into_inner);
        shelf
            .entry((term, wanted, place))
            .or_insert_with(|| self.work_out(term, wanted, from))
            .clone()
    }

    fn work_out(&self, term: TermId, wanted: Wanted, from: Origin) -> Resolution {
        let term = self.book.lexicon.term(term);
        match wanted {
            Wanted::Kind(kind) if self.book.taxonomy().get(kind).is_topic => {
                self.book.resolve_among(term.key, |own| own == kind, from)
            }
            Wanted::Kind(kind) => self.book.resolve_as(term.key, kind, from),
            Wanted::Among(bits) => {
                let is_wanted = |kind| {
                    let mut kinds = term.kinds.iter().zip(0..u64::BITS);
                    kinds.any(|(&own, place)| own == kind && bits >> place & 1 == 1)
                };
                self.book.resolve_among(term.key, is_wanted, from)
            }
        }
    }
}
