//! Noun phrases: groups of words joined by `and`, `except`, places and possessives.
//!
//! At each token the reader tries the longest group that names something in scope, so that
//! `mortar and pestle` is one thing before it is two. It backs off if the rest will not parse, and
//! remembers dead ends, so the work is linear in the number of groups.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::matcher::{Hit, Hits, Matcher, Pool};
use crate::command::scene::{Related, Scene};
use crate::command::tokens::{Determiners, Ordinal, Quantity, Reason, TokenFailure, Tokens};
use crate::command::{Filter, Flags, Placement, Searched, Slot, Staff, World};
use crate::names::english::{self, Function, Having, PLACES};
use crate::names::{Pronoun, numbers, plurals};

#[derive(Clone, Debug)]
pub(crate) enum Head<Id> {
    Words(Hits<Id>),
    /// No noun: `all`, `the one`.
    Anything,
    Pronoun(Pronoun),
    /// `me`, `here`, or a staff reference.
    Thing(Id),
}

/// Determiners, adjectives and a noun.
#[derive(Clone, Debug)]
pub(crate) struct Group<Id> {
    pub span: Range<usize>,
    /// The token after the determiners.
    pub noun: usize,
    pub determiners: Determiners,
    pub head: Head<Id>,
    /// Ends in `ones`.
    pub plural: bool,
    /// Its last word points at a thing as surely as a noun does: a colour, or a word before `one`.
    pub may_be_modifier: bool,
}

/// How a group is tied to the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Join {
    And,
    Except,
    /// It holds the group before.
    Place,
    /// The group before is under it, or behind it.
    Beside(Placement),
    /// The two go together, or either holds the other: `the key of the safe`, `the jar of pickles`.
    Of,
    /// The group before goes with it: `the key to the safe`.
    For,
    /// The group before holds it. Gone by the time a phrase is finished.
    Owned,
}

impl Join {
    /// Whether the group only says which thing the one before it means.
    pub(super) fn qualifies(self) -> bool {
        matches!(self, Self::Place | Self::Beside(_) | Self::Of | Self::For)
    }
}

pub(crate) type NounPhrase<Id> = SmallVec<[(Join, Group<Id>); 2]>;

pub(crate) struct PhraseReader<'r, 's, W: World, A> {
    pub scene: &'s Scene<'s, W, A>,
    pub tokens: &'s Tokens<'s>,
    pub matcher: &'r mut Matcher<'s, W, A>,
    pub slot: &'r Slot,
    /// That of the command.
    pub key: &'r str,
    pub pool: Pool,
    pub lender: Option<W::Id>,
    pub staff: Option<Staff>,
    /// Whether `in the box` may qualify a group.
    pub places: bool,
    /// Whether `except` may appear.
    pub exceptions: bool,
    /// Whether `second` or `two` means something with no noun, as in an answer.
    pub nounless: bool,
    /// Whether the command may change the things that these words name.
    pub is_at_stake: bool,
}

/// Where the reader is, and what it has learned.
struct Progress<Id> {
    span: Range<usize>,
    groups: NounPhrase<Id>,
    /// For each token, the situations in which nothing parses from there.
    dead_ends: SmallVec<[u8; 16]>,
    failure: Option<TokenFailure<Id>>,
}

#[derive(Clone, Copy)]
pub(super) struct Situation {
    join: Join,
    pub in_exception: bool,
    pub in_place: bool,
}

impl<W: World, A> PhraseReader<'_, '_, W, A> {
    /// Parses `span`, and then `tail`, which holds exceptions that were typed later in the sentence.
    pub(crate) fn read(
        &mut self,
        span: Range<usize>,
        tail: Option<Range<usize>>,
    ) -> Result<NounPhrase<W::Id>, TokenFailure<W::Id>> {
        if let Some(at) = self.stray_preposition(span.clone()) {
            // The words before it have not been looked at, so this counts as no progress.
            return Err(TokenFailure {
                at: span.start,
                ..TokenFailure::new(Reason::Leftover, at..span.end)
            });
        }
        let mut groups = self.read_part(span, Join::And)?;
        if let Some(tail) = tail {
            self.places = true;
            groups.extend(self.read_part(tail, Join::Except)?);
        }
        turn_possessives_into_places(&mut groups);
        Ok(groups)
    }

    /// A quick end to most whole-name readings: a place's preposition that is in no name.
    fn stray_preposition(&mut self, span: Range<usize>) -> Option<usize> {
        let tokens = self.tokens;
        let follows_a_noun = |at: usize| {
            tokens.list[at - 1].is_content_word() && tokens.after_except(at - 1..span.end).is_none()
        };
        let at = (span.start + 1..span.end)
            .find(|&at| tokens.function(at) == Some(Function::Preposition))?;
        let is_stray = !self.places
            && self.pool == Pool::PERCEIVED
            && follows_a_noun(at)
            && PLACES.contains(&tokens.word(at));
        (is_stray && self.matcher.named_length(self.pool, at..at + 1) == 0).then_some(at)
    }

    fn read_part(
        &mut self,
        span: Range<usize>,
        join: Join,
    ) -> Result<NounPhrase<W::Id>, TokenFailure<W::Id>> {
        let dead_ends = smallvec![0; span.len() + 1];
        let mut progress =
            Progress { span: span.clone(), groups: SmallVec::new(), dead_ends, failure: None };
        let situation = Situation { join, in_exception: join == Join::Except, in_place: false };
        if self.read_from(span.start, situation, &mut progress) {
            return Ok(progress.groups);
        }
        Err(progress.failure.unwrap_or(TokenFailure::new(Reason::Leftover, span)))
    }

    fn read_from(
        &mut self,
        at: usize,
        situation: Situation,
        progress: &mut Progress<W::Id>,
    ) -> bool {
        let mark = 1 << (u8::from(situation.in_exception) + 2 * u8::from(situation.in_place));
        let index = at - progress.span.start;
        if progress.dead_ends[index] & mark != 0 || !self.scene.spend() {
            return false;
        }
        let end = progress.span.end;
        let (groups, noun) = self.groups_at(at..end, situation);
        for group in groups {
            let next = group.span.end;
            progress.groups.push((situation.join, group));
            if next == end {
                return true;
            }
            match self.join_at(next..end, situation) {
                Some((after, situation)) if self.read_from(after, situation, progress) => {
                    return true;
                }
                Some(_) => {}
                None if self.tokens.list[next].is_content_word() => {}
                None => {
                    TokenFailure::new(Reason::Leftover, next..end).keep_best(&mut progress.failure)
                }
            }
            progress.groups.pop();
        }
        self.failure_at(at..end, noun, situation).keep_best(&mut progress.failure);
        progress.dead_ends[index] |= mark;
        false
    }

    /// The words that tie the next group on: where they end, and what they make of it.
    fn join_at(&self, span: Range<usize>, before: Situation) -> Option<(usize, Situation)> {
        let tokens = self.tokens;
        let end = span.end;
        let joined = |after: usize, join: Join| {
            let in_exception = before.in_exception || join == Join::Except;
            let in_place = join.qualifies() || (join == Join::Owned && before.in_place);
            (after < end).then_some((after, Situation { join, in_exception, in_place }))
        };
        if tokens.function(span.start) == Some(Function::Apostrophe) {
            return joined(span.start + 1, Join::Owned);
        }
        let start = tokens.without_commas(span.clone()).start;
        if let Some(after) = tokens.after_except(start..end) {
            return joined(after, Join::Except).filter(|_| self.exceptions && !before.in_exception);
        }
        let connectors = tokens.list[span.clone()].iter().take_while(|token| token.is_connector());
        match connectors.count() {
            0 => {
                // `that is in` can only be a place, so it is one in any reading.
                let relative = self.after_relative(span.clone());
                if relative.is_none() && !self.places {
                    return None;
                }
                let (after, join) = self.after_qualifier(relative.unwrap_or(span.start)..end)?;
                joined(after, join)
            }
            count => joined(span.start + count, Join::And),
        }
    }

    /// Where `in`, `of` or the like ends, and how it ties the next group on.
    pub(super) fn after_qualifier(&self, span: Range<usize>) -> Option<(usize, Join)> {
        let tokens = self.tokens;
        for (word, placement) in [("under", Placement::Under), ("behind", Placement::Behind)] {
            if let Some(after) = tokens.after_modifier(span.clone(), word) {
                return Some((after, Join::Beside(placement)));
            }
        }
        match tokens.opening(span.clone())[0] {
            "of" => Some((span.start + 1, Join::Of)),
            "for" | "to" => Some((span.start + 1, Join::For)),
            _ => {
                let after =
                    PLACES.iter().find_map(|place| tokens.after_modifier(span.clone(), place));
                Some((after?, Join::Place))
            }
        }
    }

    /// Where `that is`, `which are` or `that's` ends.
    pub(super) fn after_relative(&self, span: Range<usize>) -> Option<usize> {
        let function = |offset: usize| self.tokens.function(span.start + offset);
        (span.len() > 2
            && matches!(function(0), Some(Function::Which | Function::Pointer(Pronoun::It)))
            && matches!(function(1), Some(Function::Is | Function::Apostrophe)))
        .then_some(span.start + 2)
    }

    /// Every group that opens `span`, the likeliest first, and where the determiners end.
    fn groups_at(
        &mut self,
        span: Range<usize>,
        situation: Situation,
    ) -> (SmallVec<[Group<W::Id>; 3]>, usize) {
        let mut groups = SmallVec::new();
        let mut determiners = Determiners::default();
        let mut noun = span.start;
        loop {
            let blank = Group {
                span: span.start..noun,
                noun,
                determiners,
                head: Head::Anything,
                plural: false,
                may_be_modifier: false,
            };
            if noun < span.end {
                self.add_named(&blank, span.end, situation, &mut groups);
                groups.extend(self.unnamed(&blank, span.end, situation, !groups.is_empty()));
            }
            groups.extend(self.nounless_group(&blank, situation));
            match determiners.take(self.tokens, noun..span.end) {
                Some(after) => noun = after,
                None => return (groups, noun),
            }
        }
    }

    /// Adds the groups whose words name things.
    fn add_named(
        &mut self,
        blank: &Group<W::Id>,
        end: usize,
        situation: Situation,
        groups: &mut SmallVec<[Group<W::Id>; 3]>,
    ) {
        if self.tokens.function(blank.noun) == Some(Function::The) {
            return;
        }
        let pool = self.pool_for(situation);
        let longest = self.matcher.longest(pool, blank.noun).min(end - blank.noun);
        let mut headless = SmallVec::<[Group<W::Id>; 1]>::new();
        for length in (1..=longest).rev() {
            let span = blank.span.start..blank.noun + length;
            let mut group = Group { span, head: Head::Anything, ..*blank };
            let has_stand_in = self.take_suffixes(&mut group, end);
            let next = group.span.end;
            if next < end
                && self.tokens.list[next].is_content_word()
                && self.tokens.after_except(next..end).is_none()
            {
                continue;
            }
            let mut hits = self.matcher.hits(pool, blank.noun..blank.noun + length);
            let last = self.tokens.word(blank.noun + length - 1);
            let needs_no_noun = has_stand_in || self.nounless;
            group.may_be_modifier = has_stand_in || english::is_colour(last);
            let may_be_states = needs_no_noun || group.determiners.quantity == Quantity::All;
            let anywhere = situation.in_place
                || situation.in_exception
                || self.tokens.function(group.span.end) == Some(Function::Apostrophe);
            // In `the desk one`, and in an answer, a word need not be the noun.
            if !needs_no_noun && !situation.in_exception && self.slot.list.is_none() {
                hits = self.without_longer_words(hits, last);
                if !anywhere && !group.may_be_modifier {
                    hits = self.without_modified(hits);
                }
            }
            let usable = |hit: &&Hit<W::Id>| hit.quality.named || may_be_states;
            if !hits.iter().filter(usable).any(|hit| anywhere || self.could_be_in_scope(hit.thing))
            {
                continue;
            }
            // `salt and pepper` is two things before it is part of a shaker's name.
            let words = &self.tokens.list[blank.noun..blank.noun + length];
            let splittable = words.iter().any(|token| token.function == Some(Function::And))
                && !hits.iter().any(|hit| hit.quality.head);
            group.head = Head::Words(hits);
            if splittable { headless.push(group) } else { groups.push(group) }
        }
        groups.extend(headless);
    }

    /// `eat pot` is about a pot, even where there is only a potato. But a grape is one of `some grapes`.
    fn without_longer_words(&self, hits: Hits<W::Id>, last: &str) -> Hits<W::Id> {
        let is_meant_in_full = hits.has_prefix
            && english::is_everyday_noun(last)
            && (self.is_at_stake || self.scene.room_mentions(last));
        if !is_meant_in_full {
            return hits;
        }
        let plurals = plurals::of(last);
        hits.only(|hit| {
            let name = self.scene.world.name(hit.thing);
            !hit.quality.ends_in_prefix || plurals.iter().any(|plural| name.answers_to(plural))
        })
    }

    /// `drop bell` is about the bell on the floor, and not the bell rope in hand.
    fn without_modified(&self, hits: Hits<W::Id>) -> Hits<W::Id> {
        let by_noun = || hits.iter().filter(|hit| hit.quality.head && hit.quality.prefixes == 0);
        let is_out_of_scope =
            hits.has_noun_and_modifier && !by_noun().any(|hit| self.could_be_in_scope(hit.thing));
        if is_out_of_scope { hits.only(|hit| hit.quality.head) } else { hits }
    }

    fn pool_for(&self, situation: Situation) -> Pool {
        if situation.in_place { Pool::PERCEIVED } else { self.pool }
    }

    pub(super) fn could_be_in_scope(&self, thing: W::Id) -> bool {
        let facts = self.scene.facts(thing, Related { other: None, lender: self.lender });
        self.slot.inside_other
            || self.slot.parts.iter().any(|part| part.passes(facts))
            || self.scene.world.heeds(thing, self.key)
    }

    /// Extends a group over `one`, `-2`, `that is open` or `I'm wearing`. True if it took `one` or `ones`.
    pub(super) fn take_suffixes(&self, group: &mut Group<W::Id>, end: usize) -> bool {
        let tokens = self.tokens;
        let Some(next) = tokens.list[..end].get(group.span.end) else { return false };
        let stand_in = matches!(next.function, Some(Function::One | Function::Ones));
        let index = numbers::digits(tokens.word(group.span.end)).filter(|_| next.hyphenated);
        if stand_in {
            group.plural = next.function == Some(Function::Ones);
            group.span.end += 1;
        } else if let Some(place) = index.filter(|_| !group.determiners.picks()) {
            group.determiners.ordinal = Some(Ordinal::Nth(place));
            group.span.end += 1;
        }
        if let Some(after) = self.after_relative(group.span.end..end)
            && let Some(state) = tokens.list[after].state
        {
            group.determiners.state = Some(state);
            group.span.end = after + 1;
        } else if let Some((state, after)) = self.own_state(group.span.end..end) {
            group.determiners.state = Some(state);
            group.span.end = after;
        }
        stand_in
    }

    /// The state that `I'm wearing` or `that I have` speaks of, and where those words end.
    fn own_state(&self, mut span: Range<usize>) -> Option<(Filter, usize)> {
        if span.len() < 2 || self.tokens.list[span.start].is_connector() {
            return None;
        }
        let opening = self.tokens.function(span.start);
        if matches!(opening, Some(Function::Which | Function::Pointer(Pronoun::It))) {
            span.start += 1;
        }
        let (having, length) = english::having(self.tokens.opening(span.clone()))?;
        let state = match having {
            Having::Wearing => Filter::is(Flags::WORN | Flags::HELD),
            Having::Carrying => Filter::is(Flags::CARRIED),
        };
        Some((state, span.start + length))
    }

    /// Blames the first word from `noun` on that goes in no name with those before it.
    fn failure_at(
        &mut self,
        span: Range<usize>,
        noun: usize,
        situation: Situation,
    ) -> TokenFailure<W::Id> {
        let matched = self.matcher.named_length(self.pool_for(situation), noun..span.end);
        let list = &self.tokens.list;
        let open =
            list[noun + matched..span.end].iter().take_while(|token| token.is_content_word());
        let words = noun..noun + matched + open.count();
        if words.is_empty() {
            return TokenFailure::new(Reason::Leftover, span);
        }
        let searched = match self.slot {
            _ if situation.in_place || situation.in_exception => Searched::Nearby,
            slot if slot.list.is_some() => Searched::Listed,
            slot if slot.is_carried_only() => Searched::Carried,
            _ => Searched::Nearby,
        };
        let at = (noun + matched).min(words.end - 1);
        TokenFailure { reason: Reason::NotFound(searched), words, at, parsed: false }
    }
}

/// Rewrites `Ann's hat` as `hat` on `Ann`.
fn turn_possessives_into_places<Id>(groups: &mut NounPhrase<Id>) {
    let mut first_owner = 0;
    for at in 0..groups.len() {
        if groups[at].0 != Join::Owned {
            first_owner = at;
            continue;
        }
        groups[at].0 = std::mem::replace(&mut groups[first_owner].0, Join::Place);
        groups[first_owner..=at].rotate_right(1);
    }
}
