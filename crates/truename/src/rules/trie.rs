//! A trie of names, word by word, for finding them in text.
//!
//! It has no nodes. The words and marks that a name begins with are hashed to one [`Key`], and a
//! filter says whether any name begins so. To find the names at a token:
//!
//! 1. Add the next token to the key, for as long as the filter knows the result.
//! 2. At each step, look the key up among the whole names.
//!
//! With the entries *Dispel* and *Dispel Magic, Greater*, the text `dispel magic twice` takes two
//! steps and has one match. `dispel magic` begins a name, but is none.

use std::num::NonZeroU32;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::entry::EntryId;
use super::strings::Spelling;
use super::taxonomy::{KindId, Taxonomy};
use super::tokens::{Class, Joint, TextTokens, each_token, fold_word, without_superscript};
use super::words::{Key, KeyFilter, WordCode};

/// What may follow an apostrophe and leave the word before it a name: `Ranger's`, `Will-o'-wisp`.
const POSSESSIVES: [WordCode; 2] = WordCode::all(["s", "of"]);

/// No name is looked for over more tokens than this. Otherwise one very long name could be followed
/// from every word of a text that repeats it.
const MOST_TOKENS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TermId(NonZeroU32);

impl TermId {
    fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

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
}

/// What a key leads to.
#[derive(Clone, Copy, Debug)]
struct Ending {
    term: TermId,
    /// Whether text may spell the name so. `+1 Shield` is also filed as `1 shield`, but only for
    /// finding its term: running text must have the sign.
    is_spelling: bool,
}

#[derive(Debug, Default)]
pub(super) struct NameTrie {
    endings: FxHashMap<Key, Ending>,
    /// The names of one token.
    single_words: KeyFilter,
    /// The first two tokens of each longer name, its first three, and so on.
    beginnings: KeyFilter,
    terms: Vec<Term>,
    /// For each term, the [bits](KindId::bit) of its kinds and their ancestors.
    kind_bits: Vec<u64>,
    /// Each entry's terms, in order.
    by_entry: Vec<(EntryId, TermId)>,
    /// For each entry, the place of its first in `by_entry`.
    firsts: Vec<u32>,
    /// The words of names that only look as if they had a superscript: `CyberdeckX`.
    pub unfused: FxHashSet<WordCode>,
}

impl NameTrie {
    /// Makes room for about so many names.
    pub fn reserve(&mut self, names: usize) {
        self.endings.reserve(names);
        self.terms.reserve(names);
        self.kind_bits.reserve(names);
        self.by_entry.reserve(names);
    }

    /// Adds one name of an entry. Entries must come in order.
    pub fn insert(&mut self, spelling: &Spelling, entry: EntryId, lineage: &[KindId]) {
        let key = spelling.key();
        let path = if is_plain(&spelling.written) {
            self.add_path(&spelling.words)
        } else {
            let tokens = self.tokens_of(&spelling.written);
            self.add_path(&tokens)
        };
        let ending = self.endings.entry(key).or_insert_with(|| {
            self.terms.push(Term { key, ..Term::default() });
            self.kind_bits.push(0);
            Ending { term: TermId::at(self.terms.len() - 1), is_spelling: false }
        });
        let id = ending.term;
        if path == key {
            ending.is_spelling = true;
        } else {
            self.endings.insert(path, Ending { term: id, is_spelling: true });
        }

        let term = &mut self.terms[id.index()];
        if term.entries.last() != Some(&entry) {
            term.entries.push(entry);
            self.firsts.resize(entry.index() + 1, self.by_entry.len() as u32);
            self.by_entry.push((entry, id));
        }
        if !term.kinds.contains(&lineage[0]) {
            term.kinds.push(lineage[0]);
            for kind in lineage {
                self.kind_bits[id.index()] |= kind.bit();
            }
        }
    }

    /// The words and marks of a name. Notes any word that looks as if it had a superscript.
    fn tokens_of(&mut self, name: &str) -> SmallVec<[WordCode; 8]> {
        let mut tokens = SmallVec::new();
        each_token(name, |text, mark| {
            let token = match mark {
                Some(mark) => WordCode::of_mark(mark),
                None => fold_word(text),
            };
            if without_superscript(text).is_some() {
                self.unfused.insert(token);
            }
            tokens.push(token);
        });
        tokens
    }

    /// Tells the filters of a name's tokens, and returns their key.
    fn add_path(&mut self, tokens: &[WordCode]) -> Key {
        let mut path = Key::of_words(&tokens[..1]);
        if tokens.len() == 1 {
            self.single_words.insert(path);
        }
        for &token in &tokens[1..] {
            path = path.followed_by(token);
            self.beginnings.insert(path);
        }
        path
    }

    /// A quick test of two words, which rules out most places where no name begins.
    #[inline]
    pub fn may_begin(&self, word: WordCode, next: WordCode) -> bool {
        let first = Key::default().followed_by(word);
        // One branch that is hard to predict costs less than two.
        self.single_words.may_hold(first) | self.beginnings.may_hold(first.followed_by(next))
    }

    /// Calls `found` with each name that begins at a token and the place after its end, shortest
    /// first.
    #[inline]
    pub fn each_match(
        &self,
        tokens: &TextTokens,
        start: usize,
        mut found: impl FnMut(usize, TermId),
    ) {
        let Some(first) = tokens.get(start) else { return };
        let mut path = Key::default().followed_by(first.word);
        if self.single_words.may_hold(path)
            && let Some(term) = self.spelt(path)
            && !is_cut_short(tokens, start, false)
        {
            found(start + 1, term);
        }
        let mut has_comma = first.class == Class::Mark(',');
        for at in start + 1..tokens.len().min(start + MOST_TOKENS) {
            let token = &tokens[at];
            path = path.followed_by(token.word);
            if !self.beginnings.may_hold(path) || token.stretch != first.stretch {
                break;
            }
            has_comma |= token.class == Class::Mark(',');
            if let Some(term) = self.spelt(path)
                && !is_cut_short(tokens, at, has_comma)
            {
                found(at + 1, term);
            }
        }
    }

    #[inline]
    fn spelt(&self, path: Key) -> Option<TermId> {
        let ending = self.endings.get(&path)?;
        if ending.is_spelling { Some(ending.term) } else { None }
    }

    /// The place after the longest name that begins at a token.
    pub fn end_of_name(&self, tokens: &TextTokens, start: usize) -> Option<usize> {
        let mut longest = None;
        self.each_match(tokens, start, |end, _| longest = Some(end));
        longest
    }

    /// Whether any entry of a name is of a kind, or of a sort of it.
    #[inline]
    pub fn may_be(&self, id: TermId, kind: KindId, taxonomy: &Taxonomy) -> bool {
        if self.kind_bits[id.index()] & kind.bit() == 0 {
            return false;
        }
        taxonomy.has_bit_for_each_kind()
            || self.term(id).kinds.iter().any(|&own| taxonomy.is_a(own, kind))
    }

    /// Whether an entry answers to a name.
    #[inline]
    pub fn is_name_of(&self, id: TermId, entry: EntryId) -> bool {
        let Some(&first) = self.firsts.get(entry.index()) else { return false };
        let mut own = self.by_entry[first as usize..].iter().take_while(|(own, _)| *own == entry);
        own.any(|(_, term)| *term == id)
    }

    pub fn term(&self, id: TermId) -> &Term {
        &self.terms[id.index()]
    }

    pub fn find(&self, key: Key) -> Option<TermId> {
        Some(self.endings.get(&key)?.term)
    }

    pub fn terms(&self) -> impl ExactSizeIterator<Item = (TermId, &Term)> {
        self.terms.iter().enumerate().map(|(index, term)| (TermId::at(index), term))
    }
}

/// Whether a name has no marks and nothing like a superscript, so that its tokens are its words.
fn is_plain(name: &str) -> bool {
    let mut previous = b' ';
    name.bytes().all(|byte| {
        let begins_word = std::mem::replace(&mut previous, byte) == b' ';
        byte.is_ascii_lowercase() || byte == b' ' || (begins_word && byte.is_ascii_uppercase())
    })
}

/// Whether the word after a name's last shows that the name does not end there.
#[inline]
fn is_cut_short(tokens: &TextTokens, last: usize, has_comma: bool) -> bool {
    let Some(after) = tokens.get(last + 1) else { return false };
    // In `dispel magic, greater teleport` the comma parts two names.
    let begins_another =
        has_comma && after.stretch == tokens[last].stretch && !tokens.joins_items(last + 1);
    // In `won't` there is no `won`. No contraction adds more than two letters.
    let is_contraction = after.joint == Joint::Apostrophe
        && after.span.len() <= 2
        && !POSSESSIVES.contains(&after.word);
    (begins_another || is_contraction) && !after.is_mark()
}
