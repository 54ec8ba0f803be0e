//! Which things each run of words could name. Every reading of a sentence shares the answers.
//!
//! 1. For the token that a run starts at, one pass over the pool keeps the things whose sieves pass
//!    it, and notes how many more tokens in a row each passes.
//! 2. For one length of run, only those that got so far have their words compared.
//!
//! ```text
//! red sword    among a red sword, a red lamp and a rope
//!
//! likely from `red`    the sword for 2 tokens, the lamp for 1
//! hits for 2 tokens    the sword
//! ```

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::quality::{Quality, quality};
use crate::command::scene::{Related, Scene};
use crate::command::tokens::{Token, Tokens};
use crate::command::{Slot, Staff, World};
use crate::names::Probe;

/// A thing that some words name, and how well.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit<Id> {
    pub thing: Id,
    pub quality: Quality,
}

/// The things that one run of words names.
#[derive(Clone, Debug)]
pub(crate) struct Hits<Id> {
    /// With those whose names the words only begin, as `jack in` does.
    all: Rc<[Hit<Id>]>,
    /// Whether the last word only begins a word of any of them.
    pub has_prefix: bool,
    /// Whether the words are the noun of some, in full, and only modify others.
    pub has_noun_and_modifier: bool,
}

impl<Id: Copy> Hits<Id> {
    fn new(all: &[Hit<Id>]) -> Self {
        let (mut has_prefix, mut has_noun, mut has_modifier) = (false, false, false);
        for Hit { quality, .. } in all.iter().filter(|hit| hit.quality.finished) {
            has_prefix |= quality.ends_in_prefix;
            has_noun |= quality.head && quality.prefixes == 0;
            has_modifier |= !quality.head;
        }
        Self { all: all.into(), has_prefix, has_noun_and_modifier: has_noun && has_modifier }
    }

    /// These things as if some words named them, unless there are none.
    pub(super) fn of(things: Vec<Id>) -> Option<Self> {
        let hit = |thing| Hit { thing, quality: Quality::plain() };
        let hits: Vec<Hit<Id>> = things.into_iter().map(hit).collect();
        if hits.is_empty() { None } else { Some(Self::new(&hits)) }
    }

    pub(super) fn only(&self, is_kept: impl Fn(&Hit<Id>) -> bool) -> Self {
        Self::new(&self.all.iter().copied().filter(is_kept).collect::<Vec<_>>())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Hit<Id>> {
        self.all.iter().filter(|hit| hit.quality.finished)
    }
}

/// What is known of the runs of words that start at one token.
struct Runs<Id> {
    /// Each thing whose sieve passes the first word, and how many words in a row it passes.
    likely: Vec<(Id, usize)>,
    longest: usize,
    /// The lengths that have been matched in earnest.
    matched: SmallVec<[(usize, Hits<Id>); 1]>,
}

/// A list of things to look in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pool(usize);

impl Pool {
    pub(crate) const PERCEIVED: Self = Self(0);
}

/// Where the things of a pool come from.
#[derive(PartialEq, Eq)]
enum PoolSource<'s> {
    Perceived,
    /// Includes what is being destroyed.
    PerceivedByStaff,
    Listed(&'s str),
    /// A question's choices.
    Given,
}

struct PoolCache<'s, Id: Clone> {
    source: PoolSource<'s>,
    /// `None` for what is perceived, which the scene lists only if it is asked.
    things: Option<Cow<'s, [Id]>>,
    /// By first token.
    runs: Vec<Option<Runs<Id>>>,
}

pub(crate) struct Matcher<'s, W: World, A> {
    scene: &'s Scene<'s, W, A>,
    tokens: &'s Tokens<'s>,
    pools: SmallVec<[PoolCache<'s, W::Id>; 1]>,
}

impl<'s, W: World, A> Matcher<'s, W, A> {
    pub(crate) fn new(scene: &'s Scene<'s, W, A>, tokens: &'s Tokens<'s>) -> Self {
        let mut matcher = Self { scene, tokens, pools: SmallVec::new() };
        matcher.add(PoolSource::Perceived, None);
        matcher
    }

    /// The pool that a slot looks in.
    pub(crate) fn pool(&mut self, slot: &'s Slot, staff: Option<Staff>) -> Pool {
        let scene = self.scene;
        let source = match (&slot.list, staff) {
            (Some(list), _) => PoolSource::Listed(list),
            (None, Some(_)) => PoolSource::PerceivedByStaff,
            (None, None) => return Pool::PERCEIVED,
        };
        if let Some(known) = self.pools.iter().position(|pool| pool.source == source) {
            return Pool(known);
        }
        let things = match source {
            PoolSource::Listed(list) => scene.listed(list),
            _ => scene.world.perceived(scene.actor),
        };
        self.add(source, Some(things.into()))
    }

    /// A pool of just these things, such as a question's choices.
    pub(crate) fn pool_of(&mut self, things: &'s [W::Id]) -> Pool {
        self.add(PoolSource::Given, Some(things.into()))
    }

    fn add(&mut self, source: PoolSource<'s>, things: Option<Cow<'s, [W::Id]>>) -> Pool {
        self.pools.push(PoolCache { source, things, runs: Vec::new() });
        Pool(self.pools.len() - 1)
    }

    pub(crate) fn things(&self, pool: Pool) -> &[W::Id] {
        self.pools[pool.0].things.as_deref().unwrap_or_else(|| self.scene.perceived())
    }

    /// No longer run of words from `start` names anything.
    pub(crate) fn longest(&mut self, pool: Pool, start: usize) -> usize {
        self.runs(pool, start).longest
    }

    /// The things that the words in `span` name, or begin to.
    pub(crate) fn hits(&mut self, pool: Pool, span: Range<usize>) -> Hits<W::Id> {
        let (scene, tokens) = (self.scene, self.tokens);
        let runs = self.runs(pool, span.start);
        if let Some((_, known)) = runs.matched.iter().find(|(length, _)| *length == span.len()) {
            return known.clone();
        }
        let mut found = SmallVec::<[Hit<W::Id>; 8]>::new();
        for &(thing, _) in runs.likely.iter().filter(|(_, length)| *length >= span.len()) {
            let facts = || scene.facts(thing, Related::NONE);
            if let Some(quality) = quality(scene.world.name(thing), tokens, span.clone(), facts) {
                found.push(Hit { thing, quality });
            }
        }
        let hits = Hits::new(&found);
        runs.matched.push((span.len(), hits.clone()));
        hits
    }

    /// How many of the words in `span` go together in some name.
    pub(crate) fn named_length(&mut self, pool: Pool, span: Range<usize>) -> usize {
        let longest =
            if span.is_empty() { 0 } else { self.longest(pool, span.start).min(span.len()) };
        (1..=longest)
            .take_while(|length| !self.hits(pool, span.start..span.start + length).all.is_empty())
            .count()
    }

    fn runs(&mut self, pool: Pool, start: usize) -> &mut Runs<W::Id> {
        let (scene, tokens) = (self.scene, self.tokens);
        let PoolCache { things, runs, .. } = &mut self.pools[pool.0];
        runs.resize_with(tokens.list.len(), || None);
        runs[start].get_or_insert_with(|| {
            find_likely(
                scene,
                tokens,
                things.as_deref().unwrap_or_else(|| scene.perceived()),
                start,
            )
        })
    }
}

fn find_likely<W: World, A>(
    scene: &Scene<'_, W, A>,
    tokens: &Tokens<'_>,
    things: &[W::Id],
    start: usize,
) -> Runs<W::Id> {
    /// Room for the states and articles that a phrase may have beyond the words of a name.
    const EXTRA_WORDS: usize = 4;
    /// Room for the things that usually share an adjective, so that the list is allocated once.
    const USUAL_LIKELY: usize = 16;
    // No name runs on past the verb.
    let end = if start < tokens.fronted { tokens.fronted } else { tokens.list.len() };
    let first = &tokens.list[start];
    // A state or an article need not be in the name, so the sieve cannot speak for it.
    let wanted = if first.state.is_some() { Probe::default() } else { first.probe };
    let mut runs = Runs { likely: Vec::new(), longest: 0, matched: SmallVec::new() };
    // Nearly all things are turned away, so that test has a loop to itself.
    let mut rest = things.iter();
    while let Some(&thing) = rest.find(|&&thing| scene.world.name(thing).might_match(wanted)) {
        let name = scene.world.name(thing);
        let passes = |token: &&Token| {
            token.state.is_some() || token.is_article() || name.might_match(token.probe)
        };
        let length = 1 + tokens.list[start + 1..end]
            .iter()
            .take(name.word_count() + EXTRA_WORDS)
            .take_while(passes)
            .count();
        if runs.likely.is_empty() {
            runs.likely.reserve(USUAL_LIKELY);
        }
        runs.likely.push((thing, length));
        runs.longest = runs.longest.max(length);
    }
    runs
}
