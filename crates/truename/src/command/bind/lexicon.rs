//! Which things each run of words could name. Every reading of a sentence shares the answers.

use std::borrow::Cow;
use std::rc::Rc;

use smallvec::SmallVec;

use super::quality::{Quality, quality};
use crate::command::scene::{Bearings, Scene};
use crate::command::sentence::Tokens;
use crate::command::{Slot, Staff, World};
use crate::names::english::Function;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit<Id> {
    pub thing: Id,
    pub quality: Quality,
}

/// For the words from one token on: what the first names, what the first two name, and so on.
#[derive(Debug)]
pub(crate) struct Runs<Id> {
    hits: Vec<Hit<Id>>,
    /// Where each length's hits end.
    ends: SmallVec<[usize; 4]>,
}

impl<Id> Runs<Id> {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    fn of_length(&self, length: usize) -> std::ops::Range<usize> {
        length.checked_sub(2).map_or(0, |shorter| self.ends[shorter])..self.ends[length - 1]
    }
}

/// The things that one run of words names.
#[derive(Clone, Debug)]
pub(crate) struct Hits<Id> {
    runs: Rc<Runs<Id>>,
    length: usize,
}

impl<Id> Hits<Id> {
    pub(crate) fn new(runs: &Rc<Runs<Id>>, length: usize) -> Self {
        Self { runs: Rc::clone(runs), length }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Hit<Id>> {
        self.runs.hits[self.runs.of_length(self.length)].iter().filter(|hit| hit.quality.finished)
    }
}

/// A list of things to look in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pool(usize);

impl Pool {
    pub(crate) const PERCEIVED: Self = Self(0);
}

#[derive(PartialEq, Eq)]
enum Source<'s> {
    Perceived,
    /// Includes what is being destroyed.
    PerceivedByStaff,
    Listed(&'s str),
    Given,
}

struct Shelf<'s, Id: Clone> {
    source: Source<'s>,
    /// `None` until needed: `north` never asks what is in the room.
    things: Option<Cow<'s, [Id]>>,
    /// By first token. The outer `None` is "not yet looked".
    #[expect(clippy::option_option, reason = "a remembered miss differs from no memory")]
    runs: SmallVec<[Option<Option<Rc<Runs<Id>>>>; 12]>,
}

pub(crate) struct Lexicon<'s, W: World, A> {
    scene: &'s Scene<'s, W, A>,
    tokens: &'s Tokens<'s>,
    shelves: SmallVec<[Shelf<'s, W::Id>; 1]>,
}

impl<'s, W: World, A> Lexicon<'s, W, A> {
    pub(crate) fn new(scene: &'s Scene<'s, W, A>, tokens: &'s Tokens<'s>) -> Self {
        let mut lexicon = Self { scene, tokens, shelves: SmallVec::new() };
        lexicon.add(Source::Perceived, None);
        lexicon
    }

    /// The pool that a slot looks in.
    pub(crate) fn pool(&mut self, slot: &'s Slot, staff: Option<Staff>) -> Pool {
        let scene = self.scene;
        let source = match (&slot.list, staff) {
            (Some(list), _) => Source::Listed(list),
            (None, Some(_)) => Source::PerceivedByStaff,
            (None, None) => return Pool::PERCEIVED,
        };
        if let Some(known) = self.shelves.iter().position(|shelf| shelf.source == source) {
            return Pool(known);
        }
        let things = match source {
            Source::Listed(list) => scene.listed(list),
            _ => scene.world.perceived(scene.actor),
        };
        self.add(source, Some(things.into()))
    }

    /// A pool of just these things, such as a question's choices.
    pub(crate) fn pool_of(&mut self, things: &'s [W::Id]) -> Pool {
        self.add(Source::Given, Some(things.into()))
    }

    fn add(&mut self, source: Source<'s>, things: Option<Cow<'s, [W::Id]>>) -> Pool {
        let runs = std::iter::repeat_n(None, self.tokens.list.len()).collect();
        self.shelves.push(Shelf { source, things, runs });
        Pool(self.shelves.len() - 1)
    }

    pub(crate) fn things(&self, pool: Pool) -> &[W::Id] {
        self.shelves[pool.0].things.as_deref().unwrap_or_else(|| self.scene.perceived())
    }

    /// `None` if the word at `at` names nothing.
    pub(crate) fn runs(&mut self, pool: Pool, at: usize) -> Option<Rc<Runs<W::Id>>> {
        if let Some(known) = &self.shelves[pool.0].runs[at] {
            return known.clone();
        }
        let found = self.look_up(self.things(pool), at).map(Rc::new);
        self.shelves[pool.0].runs[at].insert(found).clone()
    }

    fn look_up(&self, things: &[W::Id], start: usize) -> Option<Runs<W::Id>> {
        let (scene, tokens) = (self.scene, self.tokens);
        let first = &tokens.list[start];
        if first.is_comma || first.function == Some(Function::The) {
            return None;
        }
        let hit = |thing: W::Id, end: usize| {
            let (name, last) = (scene.world.name(thing), &tokens.list[end - 1]);
            // An article or a state need not be in the name, so the sieve cannot speak for it.
            let sifted = last.state.is_none() && (end == start + 1 || last.is_open());
            if sifted && !name.might_match(&last.sieve) {
                return None;
            }
            let facts = || scene.facts(thing, Bearings::NONE);
            Some(Hit { thing, quality: quality(name, tokens, start..end, facts)? })
        };
        let hits = things.iter().filter_map(|&thing| hit(thing, start + 1)).collect();
        let mut runs = Runs { hits, ends: SmallVec::new() };
        let limit = if start < tokens.fronted { tokens.fronted } else { tokens.list.len() };
        for end in start + 2.. {
            if runs.hits.len() == runs.ends.last().copied().unwrap_or(0) {
                break;
            }
            runs.ends.push(runs.hits.len());
            for shorter in runs.of_length(runs.len()).filter(|_| end <= limit) {
                let longer = hit(runs.hits[shorter].thing, end);
                runs.hits.extend(longer);
            }
        }
        (!runs.ends.is_empty()).then_some(runs)
    }
}
