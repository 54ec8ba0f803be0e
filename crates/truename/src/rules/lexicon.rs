//! A trie of names, word by word, for finding them in text.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::passage::{Passage, Run};
use super::taxonomy::KindId;
use super::tokens::{Class, Joint, Tokens};

/// A name that one or more entries answer to.
#[derive(Debug, Default)]
pub(super) struct Term {
    pub key: String,
    /// The kinds of those entries.
    pub kinds: SmallVec<[KindId; 2]>,
}

#[derive(Debug)]
pub(super) struct Lexicon {
    words: FxHashMap<Box<str>, u32>,
    /// From a node and a word to the next node. The root is node 0.
    edges: FxHashMap<(u32, u32), u32>,
    terms: Vec<Option<Term>>,
}

impl Lexicon {
    pub fn new() -> Self {
        Self { words: FxHashMap::default(), edges: FxHashMap::default(), terms: vec![None] }
    }

    pub fn insert(&mut self, written: &str, key: &str, kind: KindId) {
        let runs = [Run::plain(written)];
        let tokens = Tokens::of(Passage { text: written, runs: &runs });
        let mut node = 0;
        for at in 0..tokens.len() {
            let next_word = self.words.len() as u32;
            let word = *self.words.entry(tokens.word_at(at).into()).or_insert(next_word);
            node = *self.edges.entry((node, word)).or_insert_with(|| {
                self.terms.push(None);
                self.terms.len() as u32 - 1
            });
        }
        let term = self.terms[node as usize]
            .get_or_insert_with(|| Term { key: key.to_owned(), ..Term::default() });
        if !term.kinds.contains(&kind) {
            term.kinds.push(kind);
        }
    }

    /// The names that begin at a token, each with the place after its end, longest first.
    pub fn matches(&self, tokens: &Tokens, start: usize) -> SmallVec<[(usize, &Term); 4]> {
        let mut found = SmallVec::new();
        let (mut node, mut has_comma) = (0, false);
        for at in start..tokens.len() {
            let next =
                self.words.get(tokens.word_at(at)).and_then(|&word| self.edges.get(&(node, word)));
            match next {
                Some(&next) if tokens[at].stretch == tokens[start].stretch => node = next,
                _ => break,
            }
            has_comma |= tokens[at].class == Class::Mark(',');
            let word_after = tokens.get(at + 1).filter(|token| !token.is_mark());
            // In `dispel magic, greater teleport` the comma parts two names.
            let is_cut_short = word_after.is_some_and(|after| {
                (has_comma && after.stretch == tokens[at].stretch && !tokens.joins_items(at + 1))
                    || (after.joint == Joint::Apostrophe && is_contraction(tokens.word_at(at + 1)))
            });
            if let Some(term) = self.terms[node as usize].as_ref().filter(|_| !is_cut_short) {
                found.insert(0, (at + 1, term));
            }
        }
        found
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().flatten()
    }
}

fn is_contraction(ending: &str) -> bool {
    ending != "s" && ending.len() <= 2 && !crate::names::english::ends_head(ending)
}
