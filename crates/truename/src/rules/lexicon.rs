//! A trie of names, word by word, for finding them in text.

use std::num::NonZeroU32;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::entry::EntryId;
use super::strings::Spelling;
use super::taxonomy::KindId;
use super::tokens::{Class, Joint, Tokens, each_token, fold_word, without_superscript};
use super::words::{Key, Word};

/// What may follow an apostrophe and leave the word before it a name: `Ranger's`, `Will-o'-wisp`.
const POSSESSIVES: [Word; 2] = Word::all(["s", "of"]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TermId(NonZeroU32);

impl TermId {
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A name that one or more entries answer to.
#[derive(Debug, Default)]
pub(super) struct Term {
    pub key: Key,
    /// Those entries, in order.
    pub entries: SmallVec<[EntryId; 4]>,
    /// Their kinds.
    pub kinds: SmallVec<[KindId; 4]>,
    /// Those kinds and their ancestors.
    pub lineages: SmallVec<[KindId; 4]>,
}

impl Term {
    /// Whether any of its entries is of a kind, or of a sort of it.
    #[inline]
    pub fn may_be(&self, kind: KindId) -> bool {
        self.lineages.contains(&kind)
    }
}

/// Where some words and marks lead.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    term: Option<TermId>,
    /// Whether a longer name begins with them.
    goes_on: bool,
}

/// A bit for each of some keys, small enough to stay in the processor's cache. Most words begin no
/// name, and most names have no more words, and it says so far sooner than the trie can.
#[derive(Debug)]
struct Filter(Box<[u64]>);

impl Filter {
    const BITS: u32 = 18;

    fn insert(&mut self, key: Key) {
        let bucket = key.bucket(Self::BITS);
        self.0[bucket / 64] |= 1 << (bucket % 64);
    }

    #[inline]
    fn may_hold(&self, key: Key) -> bool {
        let bucket = key.bucket(Self::BITS);
        self.0[bucket / 64] >> (bucket % 64) & 1 == 1
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self(vec![0; (1 << Self::BITS) / 64].into())
    }
}

#[derive(Debug, Default)]
pub(super) struct Lexicon {
    /// By the words and marks that a name begins with.
    nodes: FxHashMap<Key, Node>,
    /// The keys of the nodes.
    paths: Filter,
    /// Those of the nodes that are whole names.
    names: Filter,
    terms: Vec<Term>,
    /// For each term, a bit for each of its kinds and their ancestors. Kinds may share a bit.
    kind_bits: Vec<u64>,
    by_key: FxHashMap<Key, TermId>,
    /// Each entry's terms, in order.
    by_entry: Vec<(EntryId, TermId)>,
    /// For each entry, the place of its first in `by_entry`.
    firsts: Vec<u32>,
    /// The words of names that only look as if they had a superscript: `CyberdeckX`.
    pub unfused: FxHashSet<Word>,
}

impl Lexicon {
    /// Makes room for about so many names.
    pub fn reserve(&mut self, names: usize) {
        self.nodes.reserve(names);
        self.terms.reserve(names);
        self.by_key.reserve(names);
    }

    /// Entries must come in order.
    pub fn insert(&mut self, spelling: &Spelling, entry: EntryId, lineage: &[KindId]) {
        let key = spelling.key();
        let id = *self.by_key.entry(key).or_insert_with(|| {
            self.terms.push(Term { key, ..Term::default() });
            self.kind_bits.push(0);
            TermId(NonZeroU32::new(self.terms.len() as u32).unwrap_or(NonZeroU32::MIN))
        });
        let mut path: Option<Key> = None;
        each_token(&spelling.written, |text, mark| {
            if let Some(path) = path {
                self.nodes.entry(path).or_default().goes_on = true;
            }
            let word = mark.map_or_else(|| fold_word(text), |mark| Word::short(mark.into()));
            if without_superscript(text).is_some() {
                self.unfused.insert(word);
            }
            let longer = path.unwrap_or_default().then(word);
            self.paths.insert(longer);
            path = Some(longer);
        });
        self.names.insert(path.unwrap_or_default());
        self.nodes.entry(path.unwrap_or_default()).or_default().term = Some(id);
        let term = &mut self.terms[id.index()];
        if term.entries.last() != Some(&entry) {
            term.entries.push(entry);
            self.firsts.resize(entry.index() + 1, self.by_entry.len() as u32);
            self.by_entry.push((entry, id));
        }
        if !term.kinds.contains(&lineage[0]) {
            term.kinds.push(lineage[0]);
            term.lineages.extend_from_slice(lineage);
            term.lineages.sort();
            term.lineages.dedup();
            for kind in lineage {
                self.kind_bits[id.index()] |= 1 << (kind.index() % 64);
            }
        }
    }

    /// A quick test of two words, which rules out most places where no name begins.
    #[inline]
    pub fn may_begin(&self, word: Word, next: Word) -> bool {
        let first = Key::default().then(word);
        self.names.may_hold(first) | self.paths.may_hold(first.then(next))
    }

    /// The names that begin at a token, each with the place after its end, longest first.
    #[inline]
    pub fn matches(&self, tokens: &Tokens, start: usize) -> SmallVec<[(usize, TermId); 4]> {
        let mut found = SmallVec::new();
        let (mut path, mut has_comma) = (Key::default(), false);
        for at in start..tokens.len() {
            path = path.then(tokens[at].word);
            if !self.paths.may_hold(path) || tokens[at].stretch != tokens[start].stretch {
                break;
            }
            let Some(node) = self.nodes.get(&path) else { break };
            has_comma |= tokens[at].class == Class::Mark(',');
            if let Some(term) = node.term
                && !is_cut_short(tokens, at, has_comma)
            {
                found.push((at + 1, term));
            }
            if !node.goes_on {
                break;
            }
        }
        found.reverse();
        found
    }

    /// Whether any entry of a name is of a kind, or of a sort of it.
    #[inline]
    pub fn may_be(&self, id: TermId, kind: KindId) -> bool {
        self.kind_bits[id.index()] >> (kind.index() % 64) & 1 == 1 && self.term(id).may_be(kind)
    }

    /// Whether an entry answers to a name.
    #[inline]
    pub fn is_name_of(&self, id: TermId, entry: EntryId) -> bool {
        let first =
            self.firsts.get(entry.index()).map_or(self.by_entry.len(), |&first| first as usize);
        let mut own = self.by_entry[first..].iter().take_while(|(own, _)| *own == entry);
        own.any(|(_, term)| *term == id)
    }

    pub fn term(&self, id: TermId) -> &Term {
        &self.terms[id.index()]
    }

    pub fn find(&self, key: Key) -> Option<TermId> {
        self.by_key.get(&key).copied()
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }
}

/// Whether the word after a name's last shows that the name does not end there.
fn is_cut_short(tokens: &Tokens, last: usize, has_comma: bool) -> bool {
    let Some(after) = tokens.get(last + 1).filter(|token| !token.is_mark()) else { return false };
    // In `dispel magic, greater teleport` the comma parts two names.
    let begins_another =
        has_comma && after.stretch == tokens[last].stretch && !tokens.joins_items(last + 1);
    // In `won't` there is no `won`.
    let is_contraction = after.joint == Joint::Apostrophe
        && after.span.len() <= 2
        && !POSSESSIVES.contains(&after.word);
    begins_another || is_contraction
}
