//! The things that one item of a phrase could mean, within a slot's scope.
//!
//! 1. The item's places are bound from the outermost inwards, each within the one before.
//! 2. Its own words, or its pronoun, give some things. Those outside the scope are dropped.
//! 3. So are those that its owner, its place or an earlier answer rules out.
//!
//! A place stays ambiguous, so that the thing can settle it:
//!
//! ```text
//! the coin in the box    two boxes, and a coin in the second  ->  that coin, and no question
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::phrase::{Group, Head, Join, ListItem};
use super::quality::Quality;
use super::rank::{CandidateRank, Candidates, RankedThing, keep_best};
use super::{Pin, Pinned};
use crate::command::scene::{Related, Scene};
use crate::command::tokens::{Ordinal, Owner, Reason, TokenFailure, Tokens};
use crate::command::{Filter, Flags, Placement, Searched, Slot, World, holders};
use crate::names::Pronoun;

/// Binds the phrases of one slot.
pub(crate) struct Binder<'b, W: World, A> {
    pub scene: &'b Scene<'b, W, A>,
    pub tokens: &'b Tokens<'b>,
    /// The things that the slot looks among.
    pub pool: &'b [W::Id],
    pub slot: &'b Slot,
    /// That of the command.
    pub key: &'b str,
    pub lender: Option<W::Id>,
    pub pins: &'b [Pin<W::Id>],
    /// Whether the slot holds just one thing.
    pub single: bool,
}

/// Where one group is looked for.
#[derive(Clone, Copy)]
struct Scope<'s, Id> {
    pool: &'s [Id],
    parts: &'s [Filter],
    /// The command's other object.
    other: Option<Id>,
    /// The things that the next group could mean, and how this one is tied to them. Never empty.
    places: Option<(Join, &'s [Id])>,
}

type Found<Id> = Result<Candidates<Id>, TokenFailure<Id>>;

impl<W: World, A> Binder<'_, W, A> {
    /// What `item` could mean within `parts`, in listing order. Never empty.
    pub(super) fn candidates(
        &self,
        item: &ListItem<W::Id>,
        parts: &[Filter],
        other: Option<W::Id>,
    ) -> Found<W::Id> {
        let mut join = None;
        let mut places = Vec::new();
        for (own_join, group) in item[1..].iter().rev() {
            places = self.places(group, join.map(|join| (join, &places[..])))?;
            join = Some(*own_join);
        }
        let group = &item[0].1;
        let scope =
            Scope { pool: self.pool, parts, other, places: join.map(|join| (join, &places[..])) };
        match self.in_scope(group, scope) {
            Ok(found) => Ok(found),
            Err(failure) => self.heeding(group, scope).ok_or(failure),
        }
    }

    /// The things that a group could mean as a place. It may be anything perceived, whatever the
    /// slot.
    fn places(
        &self,
        group: &Group<W::Id>,
        places: Option<(Join, &[W::Id])>,
    ) -> Result<Vec<W::Id>, TokenFailure<W::Id>> {
        let scope =
            Scope { pool: self.scene.perceived(), parts: &[Filter::ANYTHING], other: None, places };
        let mut found = self.in_scope(group, scope)?;
        keep_best(&mut found, RankedThing::word_fit);
        let range = match group.determiners.as_ordinal() {
            Some(ordinal) => self.counted(group, found.len(), ordinal, 1)?,
            None => 0..found.len(),
        };
        Ok(found[range].iter().map(|candidate| candidate.thing).collect())
    }

    /// The things outside the slot's scope that a group names, and that want this command anyway.
    fn heeding(&self, group: &Group<W::Id>, scope: Scope<'_, W::Id>) -> Option<Candidates<W::Id>> {
        let heeds = |thing| self.scene.world.heeds(thing, self.key);
        let is_named = match &group.head {
            Head::Words(hits) => hits.iter().any(|hit| heeds(hit.thing)),
            Head::Pronoun(pronoun) => {
                self.scene.pronouns.referents(*pronoun).into_iter().any(heeds)
            }
            Head::Anything | Head::Thing(_) => false,
        };
        if !is_named {
            return None;
        }
        let mut found = self.in_scope(group, Scope { parts: &[Filter::ANYTHING], ..scope }).ok()?;
        found.retain(|candidate| heeds(candidate.thing));
        if found.is_empty() { None } else { Some(found) }
    }

    fn in_scope(&self, group: &Group<W::Id>, scope: Scope<'_, W::Id>) -> Found<W::Id> {
        let mut found = self.by_head(group, scope)?;
        let mut searched = self.searched(group, scope);
        if let Some(Owner::Pronoun(owner)) = group.determiners.owner {
            let owners = self.referents(group, owner, self.scene.perceived())?;
            self.keep_within(&mut found, &owners);
            searched = Searched::Inside(owners[0]);
        }
        match scope.places {
            Some((Join::Place, places)) => {
                self.keep_within(&mut found, places);
                searched = Searched::Inside(places[0]);
            }
            Some((Join::Beside(placement), places)) => {
                found.retain(|one| self.is_beside(one.thing, placement, places));
                searched = Searched::Beside(placement, places[0]);
            }
            Some((join, wholes)) if !found.is_empty() => {
                found.retain(|one| self.goes_with(one.thing, join, wholes));
                // The thing is here, so it is the `of` or `for` that made no sense.
                if found.is_empty() {
                    return Err(TokenFailure::new(
                        Reason::Leftover,
                        group.span.end..self.tokens.list.len(),
                    ));
                }
            }
            _ => {}
        }
        if let Some(pin) = self.pin_for(group) {
            found.retain(|candidate| match pin.pinned {
                Pinned::Only(thing) => candidate.thing == thing,
                _ => pin.likenesses.contains(&self.scene.world.name(candidate.thing).likeness()),
            });
        }
        if !found.is_empty() {
            return Ok(found);
        }
        let reason = match group.head {
            Head::Words(_) => Reason::NotFound(searched),
            Head::Anything => Reason::NothingToActOn,
            Head::Pronoun(_) | Head::Thing(_) if searched == Searched::Carried => {
                Reason::NotCarried
            }
            Head::Pronoun(_) | Head::Thing(_) => Reason::OutOfScope,
        };
        Err(self.failure(group, reason))
    }

    /// What the group's noun or pronoun could mean, wherever that is in the scope.
    fn by_head(&self, group: &Group<W::Id>, scope: Scope<'_, W::Id>) -> Found<W::Id> {
        let mut found = Candidates::new();
        match &group.head {
            Head::Words(hits) => {
                for hit in hits.iter() {
                    self.consider(group, scope, hit.thing, hit.quality, &mut found);
                }
            }
            Head::Anything => {
                for &thing in scope.pool {
                    self.consider(group, scope, thing, Quality::plain(), &mut found);
                }
            }
            // `me` and `here` are not among the things perceived, but a host's list must have them.
            Head::Thing(thing) if self.slot.list.is_none() || scope.pool.contains(thing) => {
                self.consider(group, scope, *thing, Quality::plain(), &mut found);
            }
            Head::Thing(_) => {}
            Head::Pronoun(pronoun) => return self.by_pronoun(group, scope, *pronoun),
        }
        Ok(found)
    }

    fn by_pronoun(
        &self,
        group: &Group<W::Id>,
        scope: Scope<'_, W::Id>,
        pronoun: Pronoun,
    ) -> Found<W::Id> {
        let mut referents = self.referents(group, pronoun, scope.pool)?;
        // `put the wig in the trunk and close it`
        if pronoun == Pronoun::It
            && self.can_never_apply(referents[0], scope.other)
            && let Some(beside) = self.scene.pronouns.beside_it()
            && scope.pool.contains(&beside)
        {
            referents.insert(1, beside);
        }
        let plural = pronoun == Pronoun::They;
        let mut found = Candidates::new();
        for thing in referents {
            self.consider(group, scope, thing, Quality { plural, ..Quality::plain() }, &mut found);
        }
        if !plural {
            // `it` may be either of two things; the later, unless the verb cannot apply to it.
            keep_best(&mut found, |candidate| candidate.rank.fits);
            found.truncate(1);
        }
        Ok(found)
    }

    /// Adds a thing to `found`, if it is in scope and the group's determiners allow it.
    fn consider(
        &self,
        group: &Group<W::Id>,
        scope: Scope<'_, W::Id>,
        thing: W::Id,
        quality: Quality,
        found: &mut Candidates<W::Id>,
    ) {
        let determiners = &group.determiners;
        let facts = self.scene.facts(thing, Related { other: scope.other, lender: self.lender });
        let is_ruled_out = determiners.state.is_some_and(|state| !state.passes(facts))
            || (determiners.owner == Some(Owner::Actor) && !facts.contains(Flags::CARRIED))
            || (determiners.other && self.scene.pronouns.latest().contains(&thing));
        if !is_ruled_out && let Some(part) = scope.parts.iter().position(|part| part.passes(facts))
        {
            let rank = self.rank(group, thing, quality, facts);
            found.push(RankedThing { thing, quality, facts, part, rank });
        }
    }

    fn rank(
        &self,
        group: &Group<W::Id>,
        thing: W::Id,
        quality: Quality,
        facts: Flags,
    ) -> CandidateRank {
        let scene = self.scene;
        let mut preferred = 0;
        for &test in self.slot.preferences.iter().take(u32::BITS as usize) {
            preferred = preferred << 1 | u32::from(scene.passes(test, thing, facts));
        }
        CandidateRank {
            prefixes: Reverse(quality.prefixes),
            whole_title: self.slot.whole_names && quality.covers(scene.world.name(thing)),
            plainly_named: quality.head || group.may_be_modifier,
            fits: scene.passes(self.slot.fits, thing, facts) && !facts.contains(Flags::IS_OTHER),
            head: quality.head,
            pointed_at: group.determiners.points && scene.pronouns.latest().contains(&thing),
            by_name: !quality.by_kind,
            not_by_state: !quality.by_state,
            in_order: !quality.out_of_order,
            preferred,
            whole_name: quality.is_all_that_shows,
        }
    }

    /// Whether the verb is not for a thing of this sort, wherever it may be.
    fn can_never_apply(&self, thing: W::Id, other: Option<W::Id>) -> bool {
        let facts = self.scene.facts(thing, Related { other, lender: self.lender });
        let is_immovable = facts.intersects(Flags::FIXED | Flags::SCENERY | Flags::DOOR);
        !self.scene.passes(self.slot.fits, thing, facts)
            || (is_immovable && self.slot.is_carried_only())
    }

    /// Whether a thing, or something that holds it, is under or behind one of `places`.
    fn is_beside(&self, thing: W::Id, placement: Placement, places: &[W::Id]) -> bool {
        let world = self.scene.world;
        for inner in std::iter::once(thing).chain(holders(world, thing)) {
            if let Some(holder) = world.location(inner)
                && places.contains(&holder)
                && world.placement(inner) == placement
            {
                return true;
            }
        }
        false
    }

    /// Whether a thing is `of` or `for` one of `wholes`.
    fn goes_with(&self, thing: W::Id, join: Join, wholes: &[W::Id]) -> bool {
        let world = self.scene.world;
        let is_in = |inner, outer| holders(world, inner).any(|holder| holder == outer);
        wholes.iter().any(|&whole| {
            world.goes_with(thing, whole)
                || (join == Join::Of && (is_in(thing, whole) || is_in(whole, thing)))
        })
    }

    /// What a pronoun stands for, of the things in `pool`. Never empty.
    fn referents(
        &self,
        group: &Group<W::Id>,
        pronoun: Pronoun,
        pool: &[W::Id],
    ) -> Result<Vec<W::Id>, TokenFailure<W::Id>> {
        let mut things = self.scene.pronouns.referents(pronoun);
        if things.is_empty() {
            // It is either the group's noun or a `her` that opens it.
            let word =
                if matches!(group.head, Head::Pronoun(_)) { group.noun } else { group.span.start };
            return Err(TokenFailure::in_binding(Reason::PronounUnset, word..word + 1));
        }
        if let [thing] = things[..]
            && pool.contains(&thing)
        {
            return Ok(things);
        }
        // `them` may be thousands, as may the pool.
        let pool: FxHashSet<&W::Id> = pool.iter().collect();
        things.retain(|thing| pool.contains(thing));
        if things.is_empty() { Err(self.failure(group, Reason::OutOfScope)) } else { Ok(things) }
    }

    /// Keeps what is directly in one of `places` or, if that leaves no good match, deeper in one.
    fn keep_within(&self, found: &mut Candidates<W::Id>, places: &[W::Id]) {
        let world = self.scene.world;
        let places: FxHashSet<W::Id> = places.iter().copied().collect();
        let is_inside = |thing| holders(world, thing).any(|holder| places.contains(&holder));
        let is_directly_inside = |thing| {
            world.location(thing).is_some_and(|holder| places.contains(&holder))
                && !matches!(world.placement(thing), Placement::Under | Placement::Behind)
        };
        found.retain(|one| is_inside(one.thing));
        let best = found.iter().map(RankedThing::word_fit).max();
        if found.iter().any(|one| is_directly_inside(one.thing) && Some(one.word_fit()) == best) {
            found.retain(|one| is_directly_inside(one.thing));
        }
    }

    /// How to tell the player where a group was looked for.
    fn searched(&self, group: &Group<W::Id>, scope: Scope<'_, W::Id>) -> Searched<W::Id> {
        let all_require = |flags| scope.parts.iter().all(|part| part.requires(flags));
        if let Some(other) = scope.other
            && all_require(Flags::IN_OTHER | Flags::WITHIN_OTHER)
        {
            Searched::Inside(other)
        } else if self.slot.list.is_some() {
            Searched::Listed
        } else if all_require(Flags::HELD | Flags::CARRIED)
            || group.determiners.owner == Some(Owner::Actor)
        {
            Searched::Carried
        } else {
            Searched::Nearby
        }
    }

    /// The latest answer about a group's words.
    pub(super) fn pin_for(&self, group: &Group<W::Id>) -> Option<&Pin<W::Id>> {
        let bytes = self.tokens.bytes(group.span.clone());
        self.pins.iter().rev().find(|pin| bytes.contains(&pin.at))
    }

    /// The `count` things that `ordinal` names, among `available`. `The second two` are the third
    /// and fourth.
    pub(super) fn counted(
        &self,
        group: &Group<W::Id>,
        available: usize,
        ordinal: Ordinal,
        count: usize,
    ) -> Result<Range<usize>, TokenFailure<W::Id>> {
        if count == 0 || ordinal == Ordinal::Nth(0) {
            return Err(self.failure(group, Reason::Zero));
        }
        let skipped = match ordinal {
            Ordinal::Nth(place) => (place - 1).saturating_mul(count),
            Ordinal::Last => available.saturating_sub(count),
        };
        let end = skipped.saturating_add(count);
        if end > available {
            return Err(self.failure(group, Reason::TooFew(available)));
        }
        Ok(skipped..end)
    }

    pub(super) fn failure(
        &self,
        group: &Group<W::Id>,
        reason: Reason<W::Id>,
    ) -> TokenFailure<W::Id> {
        if !matches!(reason, Reason::NotFound(_)) {
            return TokenFailure::in_binding(reason, group.span.clone());
        }
        // The reply is `You see no "red key"`, without the article, and `oops` replaces the noun.
        let start = if group.noun < group.span.end { group.noun } else { group.span.start };
        TokenFailure {
            at: group.span.end - 1,
            ..TokenFailure::in_binding(reason, start..group.span.end)
        }
    }
}
