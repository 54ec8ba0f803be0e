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
    /// Those kinds and their ancestors.
    pub lineages: SmallVec<[KindId; 4]>,
}

#[derive(Debug)]
pub(super) struct Lexicon {
    /// Each word of any name: its number, and its node if a name begins with it.
    words: FxHashMap<SmallVec<[u8; 16]>, (u32, Option<u32>)>,
    /// From a node and a word to the next node.
    edges: FxHashMap<(u32, u32), u32>,
    terms: Vec<Option<Box<Term>>>,
}

impl Lexicon {
    pub fn new() -> Self {
        Self { words: FxHashMap::default(), edges: FxHashMap::default(), terms: vec![None] }
    }

    pub fn insert(&mut self, written: &str, key: &str, lineage: &[KindId]) {
        let runs = [Run::plain(written)];
        let tokens = Tokens::of(Passage { text: written, runs: &runs });
        let mut node = 0;
        for at in 0..tokens.len() {
            let next_word = self.words.len() as u32;
            let word = self.words.entry(tokens.word_at(at).as_bytes().into());
            let (word, first) = word.or_insert((next_word, None));
            let new_node = || {
                self.terms.push(None);
                self.terms.len() as u32 - 1
            };
            node = match at {
                0 => *first.get_or_insert_with(new_node),
                _ => *self.edges.entry((node, *word)).or_insert_with(new_node),
            };
        }
        let term = self.terms[node as usize]
            .get_or_insert_with(|| Box::new(Term { key: key.to_owned(), ..Term::default() }));
        if !term.kinds.contains(&lineage[0]) {
            term.kinds.push(lineage[0]);
            term.lineages.extend_from_slice(lineage);
            term.lineages.sort();
            term.lineages.dedup();
        }
    }

    /// A quick test that rules out most tokens, ahead of [`Self::matches`].
    #[inline]
    pub fn may_match(&self, tokens: &Tokens, at: usize) -> bool {
        self.words.get(tokens.word_at(at).as_bytes()).is_some_and(|&(_, first)| {
            first.is_some_and(|node| {
                let next = || self.words.get(tokens.word_at(at + 1).as_bytes());
                self.terms[node as usize].is_some()
                    || next().is_some_and(|&(word, _)| self.edges.contains_key(&(node, word)))
            })
        })
    }

    /// The names that begin at a token, each with the place after its end, longest first.
    pub fn matches(&self, tokens: &Tokens, start: usize) -> SmallVec<[(usize, &Term); 4]> {
        let mut found = SmallVec::new();
        let (mut node, mut has_comma) = (0, false);
        for at in start..tokens.len() {
            let next = self.words.get(tokens.word_at(at).as_bytes()).and_then(|&(word, first)| {
                if at == start { first } else { self.edges.get(&(node, word)).copied() }
            });
            match next {
                Some(next) if tokens[at].stretch == tokens[start].stretch => node = next,
                _ => break,
            }
            has_comma |= tokens[at].class == Class::Mark(',');
            let Some(term) = &self.terms[node as usize] else { continue };
            let word_after = tokens.get(at + 1).filter(|token| !token.is_mark());
            // In `dispel magic, greater teleport` the comma parts two names.
            let is_cut_short = word_after.is_some_and(|after| {
                (has_comma && after.stretch == tokens[at].stretch && !tokens.joins_items(at + 1))
                    || (after.joint == Joint::Apostrophe && is_contraction(tokens.word_at(at + 1)))
            });
            if !is_cut_short {
                found.push((at + 1, &**term));
            }
        }
        found.reverse();
        found
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().filter_map(Option::as_deref)
    }
}

fn is_contraction(ending: &str) -> bool {
    ending != "s" && ending.len() <= 2 && !crate::names::english::ends_head(ending)
}
