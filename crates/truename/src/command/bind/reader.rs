//! Dividing a noun phrase into groups, joined by `and`, `except`, places and possessives.
//!
//! At each token the reader tries the longest group that names something in scope. It backs off if
//! the rest will not parse, and remembers dead ends, so the work is linear in the number of groups.
//!
//! ```text
//! mortar and pestle and Ann's hat    where there is a mortar and pestle
//!
//! (mortar and pestle)  And (hat)  Place (Ann)
//! ```

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::matcher::{Matcher, Pool};
use super::phrase::{Group, Join, NounPhrase};
use crate::command::scene::{Related, Scene};
use crate::command::tokens::{Determiners, Reason, TokenFailure, Tokens};
use crate::command::{Placement, Searched, Slot, Staff, World};
use crate::names::Pronoun;
use crate::names::english::{Function, PLACES};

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

/// The ways to read a group that starts at one token, the likeliest first.
pub(super) type PossibleGroups<Id> = SmallVec<[Group<Id>; 3]>;

/// Where the reader is, and what it has learned.
struct Progress<Id> {
    span: Range<usize>,
    groups: NounPhrase<Id>,
    /// For each token, the [bits](Situation::bit) of the situations in which nothing parses from
    /// there.
    dead_ends: SmallVec<[u8; 16]>,
    failure: Option<TokenFailure<Id>>,
}

/// What the words so far make of the next group.
#[derive(Clone, Copy)]
pub(super) struct Situation {
    join: Join,
    pub in_exception: bool,
    pub in_place: bool,
}

impl Situation {
    /// That of a group which is tied on by `join`.
    fn then_joined_by(self, join: Join) -> Self {
        let in_exception = self.in_exception || join == Join::Except;
        let in_place = join.qualifies() || (join == Join::Owned && self.in_place);
        Self { join, in_exception, in_place }
    }

    /// One bit for each of the four situations that read words differently. The join itself does
    /// not.
    fn bit(self) -> u8 {
        1 << (u8::from(self.in_exception) + 2 * u8::from(self.in_place))
    }
}

impl<W: World, A> PhraseReader<'_, '_, W, A> {
    /// Parses `span`, and then `tail`, which holds exceptions that were typed later in the
    /// sentence.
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
        if self.places || self.pool != Pool::PERCEIVED {
            return None;
        }
        let tokens = self.tokens;
        let at = (span.start + 1..span.end)
            .find(|&at| tokens.function(at) == Some(Function::Preposition))?;
        // `apart from` opens an exception, and `that is in` is a place in any reading.
        let follows_a_noun = tokens.list[at - 1].is_content_word()
            && tokens.after_except(at - 1..span.end).is_none();
        let is_stray = follows_a_noun
            && PLACES.contains(&tokens.word(at))
            && self.matcher.named_length(self.pool, at..at + 1) == 0;
        if is_stray { Some(at) } else { None }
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

    /// Adds groups from `at` to the end of the phrase. False, with none added, if that cannot be
    /// done.
    fn read_from(
        &mut self,
        at: usize,
        situation: Situation,
        progress: &mut Progress<W::Id>,
    ) -> bool {
        let index = at - progress.span.start;
        if progress.dead_ends[index] & situation.bit() != 0 || !self.scene.work.spend() {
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
            if let Some((after, join)) = self.join_at(next..end, situation)
                && after < end
            {
                if self.read_from(after, situation.then_joined_by(join), progress) {
                    return true;
                }
            } else if !self.tokens.list[next].is_content_word() {
                // A content word is better reported below, as part of a name that nothing has.
                TokenFailure::new(Reason::Leftover, next..end).keep_best(&mut progress.failure);
            }
            progress.groups.pop();
        }
        self.failure_at(at..end, noun, situation).keep_best(&mut progress.failure);
        progress.dead_ends[index] |= situation.bit();
        false
    }

    /// The words that tie the next group on: where they end, and what they make of it.
    fn join_at(&self, span: Range<usize>, before: Situation) -> Option<(usize, Join)> {
        let tokens = self.tokens;
        if tokens.function(span.start) == Some(Function::Apostrophe) {
            return Some((span.start + 1, Join::Owned));
        }
        let start = tokens.without_commas(span.clone()).start;
        if let Some(after) = tokens.after_except(start..span.end) {
            let is_allowed = self.exceptions && !before.in_exception;
            return if is_allowed { Some((after, Join::Except)) } else { None };
        }
        let connectors =
            tokens.list[span.clone()].iter().take_while(|token| token.is_connector()).count();
        if connectors > 0 {
            return Some((span.start + connectors, Join::And));
        }
        match self.after_relative(span.clone()) {
            // `that is in` can only be a place, so it is one in any reading.
            Some(after) => self.after_qualifier(after..span.end),
            None if self.places => self.after_qualifier(span),
            None => None,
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
                    PLACES.iter().find_map(|place| tokens.after_modifier(span.clone(), place))?;
                Some((after, Join::Place))
            }
        }
    }

    /// Where `that is`, `which are` or `that's` ends, if more follows.
    pub(super) fn after_relative(&self, span: Range<usize>) -> Option<usize> {
        let is_relative = span.len() > 2
            && self.is_which(span.start)
            && matches!(
                self.tokens.function(span.start + 1),
                Some(Function::Is | Function::Apostrophe)
            );
        if is_relative { Some(span.start + 2) } else { None }
    }

    /// Whether a token is `which`, `who` or `that`.
    pub(super) fn is_which(&self, at: usize) -> bool {
        matches!(self.tokens.function(at), Some(Function::Which | Function::Pointer(Pronoun::It)))
    }

    /// Every group that opens `span`, and where the determiners end. Those with fewer determiners
    /// come first, so that `first aid kit` is a name before it is the first of the aid kits.
    fn groups_at(
        &mut self,
        span: Range<usize>,
        situation: Situation,
    ) -> (PossibleGroups<W::Id>, usize) {
        let mut groups = PossibleGroups::new();
        let mut determiners = Determiners::default();
        let mut noun = span.start;
        loop {
            let blank = Group::of_determiners(span.start..noun, determiners);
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

    /// A place is something perceived, even where the slot looks in one of the host's lists.
    pub(super) fn pool_for(&self, situation: Situation) -> Pool {
        if situation.in_place { Pool::PERCEIVED } else { self.pool }
    }

    /// Whether the slot might bind a thing. The other object is not yet known, so this may be
    /// wrongly true.
    pub(super) fn could_be_in_scope(&self, thing: W::Id) -> bool {
        if self.slot.inside_other {
            return true;
        }
        let facts = self.scene.facts(thing, Related { other: None, lender: self.lender });
        self.slot.has_in_scope(facts, false) || self.scene.world.heeds(thing, self.key)
    }

    /// Blames the first word from `noun` on that goes in no name with those before it.
    fn failure_at(
        &mut self,
        span: Range<usize>,
        noun: usize,
        situation: Situation,
    ) -> TokenFailure<W::Id> {
        let matched = self.matcher.named_length(self.pool_for(situation), noun..span.end);
        let unmatched = self.tokens.list[noun + matched..span.end]
            .iter()
            .take_while(|token| token.is_content_word());
        let words = noun..noun + matched + unmatched.count();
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
        TokenFailure { at, ..TokenFailure::new(Reason::NotFound(searched), words) }
    }
}

/// Rewrites `Ann's hat` as `hat` on `Ann`, and `Ann's hat's feather` as `feather` on `hat` on
/// `Ann`.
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
