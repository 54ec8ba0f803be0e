//! The things that one item of a phrase could mean, within a slot's scope.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::phrase::{Group, Head, Join};
use super::quality::Quality;
use super::{Pin, Pinned};
use crate::command::scene::{Related, Scene};
use crate::command::tokens::{Ordinal, Owner, Quantity, Reason, TokenFailure, Tokens};
use crate::command::{Filter, Flags, Placement, Searched, Slot, World, holders};
use crate::names::Pronoun;

/// A group, then the groups that say where it is: `button`, in `jar`, on `shelf`.
pub(super) type ListItem<Id> = [(Join, Group<Id>)];

/// How well a candidate suits the words and the verb. Earlier fields count for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CandidateRank {
    pub prefixes: Reverse<u8>,
    pub whole_title: bool,
    /// The last word is its noun. A colour, or a word before `one`, points at a thing as surely.
    pub plainly_named: bool,
    pub fits: bool,
    pub head: bool,
    /// It is what `this key` points at.
    pub pointed_at: bool,
    pub by_name: bool,
    pub not_by_state: bool,
    pub in_order: bool,
    pub preferred: u32,
    pub whole_name: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate<Id> {
    pub thing: Id,
    pub quality: Quality,
    pub facts: Flags,
    /// Which part of the scope it is in.
    pub part: usize,
    pub rank: CandidateRank,
}

impl<Id> Candidate<Id> {
    /// How well the words alone fit. Plurals and ordinals cover only the best tier.
    pub(super) fn tier(&self) -> (Reverse<u8>, bool) {
        (self.rank.prefixes, self.rank.head)
    }
}

pub(super) type Candidates<Id> = SmallVec<[Candidate<Id>; 4]>;

/// Binds the phrases of one slot.
pub(crate) struct Binder<'b, W: World, A> {
    pub scene: &'b Scene<'b, W, A>,
    pub tokens: &'b Tokens<'b>,
    pub pool: &'b [W::Id],
    pub slot: &'b Slot,
    /// That of the command.
    pub key: &'b str,
    pub lender: Option<W::Id>,
    pub pins: &'b [Pin<W::Id>],
    /// Whether the slot holds just one thing.
    pub single: bool,
}

impl<W: World, A> Binder<'_, W, A> {
    /// What `item` could mean within `parts`, in listing order. Never empty.
    pub(super) fn candidates(
        &self,
        item: &ListItem<W::Id>,
        parts: &[Filter],
        other: Option<W::Id>,
    ) -> Result<Candidates<W::Id>, TokenFailure<W::Id>> {
        // Places are bound from the outermost inwards.
        let mut within: Option<(Join, Vec<W::Id>)> = None;
        for (join, place) in item[1..].iter().rev() {
            let mut found = self.in_scope(
                place,
                self.scene.perceived(),
                &[Filter::ANYTHING],
                None,
                within.as_ref(),
            )?;
            keep_best_tier(&mut found);
            let ordinal = match place.determiners.quantity {
                Quantity::Digits(place) => Some(Ordinal::Nth(place)),
                _ => place.determiners.ordinal,
            };
            let range =
                ordinal.map_or(Ok(0..found.len()), |ordinal| counted(found.len(), ordinal, 1));
            let range = range.map_err(|reason| self.failure(place, reason))?;
            within = Some((*join, found[range].iter().map(|candidate| candidate.thing).collect()));
        }
        let group = &item[0].1;
        self.in_scope(group, self.pool, parts, other, within.as_ref())
            .or_else(|failure| self.heeding(group, other, within.as_ref()).ok_or(failure))
    }

    /// The things outside the slot's scope that a group names, and that want this command anyway.
    fn heeding(
        &self,
        group: &Group<W::Id>,
        other: Option<W::Id>,
        within: Option<&(Join, Vec<W::Id>)>,
    ) -> Option<Candidates<W::Id>> {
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
        let mut found = self.in_scope(group, self.pool, &[Filter::ANYTHING], other, within).ok()?;
        found.retain(|candidate| heeds(candidate.thing));
        Some(found).filter(|found| !found.is_empty())
    }

    fn in_scope(
        &self,
        group: &Group<W::Id>,
        pool: &[W::Id],
        parts: &[Filter],
        other: Option<W::Id>,
        within: Option<&(Join, Vec<W::Id>)>,
    ) -> Result<Candidates<W::Id>, TokenFailure<W::Id>> {
        let scene = self.scene;
        let determiners = &group.determiners;
        let related = Related { other, lender: self.lender };
        let mut found = Candidates::new();
        let mut consider = |thing: W::Id, quality: Quality| {
            let facts = scene.facts(thing, related);
            let described = determiners.state.is_none_or(|state| state.passes(facts))
                && (determiners.owner != Some(Owner::Actor) || facts.contains(Flags::CARRIED))
                && !(determiners.other && scene.pronouns.latest().contains(&thing));
            if let Some(part) =
                parts.iter().position(|part| part.passes(facts)).filter(|_| described)
            {
                found.push(Candidate {
                    thing,
                    quality,
                    facts,
                    part,
                    rank: self.rank(group, thing, quality, facts),
                });
            }
        };
        let plain = Quality::plain();
        match &group.head {
            Head::Words(hits) => hits.iter().for_each(|hit| consider(hit.thing, hit.quality)),
            Head::Anything => pool.iter().for_each(|&thing| consider(thing, plain)),
            Head::Thing(thing) if self.slot.list.is_none() || pool.contains(thing) => {
                consider(*thing, plain)
            }
            Head::Thing(_) => {}
            Head::Pronoun(pronoun) => {
                let plural = *pronoun == Pronoun::They;
                let mut referents = self.referents(group, *pronoun, pool)?;
                if *pronoun == Pronoun::It && self.can_never_apply(referents[0], related) {
                    // `put the wig in the trunk and close it`
                    let beside = scene.pronouns.beside_it().filter(|thing| pool.contains(thing));
                    referents.splice(1..1, beside);
                }
                for thing in referents {
                    consider(thing, Quality { plural, ..plain });
                }
                // `it` may be either of two things; the later, unless the verb cannot apply to it.
                if let Some(fitting) =
                    found.iter().position(|candidate| candidate.rank.fits).filter(|_| !plural)
                {
                    found.swap(0, fitting);
                }
                found.truncate(if plural { found.len() } else { 1 });
            }
        }

        let mut searched = self.searched(group, parts, other);
        if let Some(Owner::Pronoun(owner)) = determiners.owner {
            let owners = self.referents(group, owner, scene.perceived())?;
            self.keep_within(&mut found, &owners);
            searched = owners.first().map_or(searched, |&owner| Searched::Inside(owner));
        }
        match within {
            Some((Join::Place, places)) => {
                self.keep_within(&mut found, places);
                searched = Searched::Inside(places[0]);
            }
            Some((Join::Beside(placement), places)) => {
                found.retain(|one| {
                    places.iter().any(|&place| self.is_at(one.thing, *placement, place))
                });
                searched = Searched::Beside(*placement, places[0]);
            }
            Some((join, wholes)) if !found.is_empty() => {
                let goes_with = |thing, &whole| self.goes_with(thing, *join, whole);
                found.retain(|one| wholes.iter().any(|whole| goes_with(one.thing, whole)));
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
                _ => pin.likenesses.contains(&scene.world.name(candidate.thing).likeness()),
            });
        }
        if !found.is_empty() {
            return Ok(found);
        }
        Err(self.failure(
            group,
            match group.head {
                Head::Anything => Reason::NothingToActOn,
                Head::Pronoun(_) | Head::Thing(_) if searched == Searched::Carried => {
                    Reason::NotCarried
                }
                Head::Pronoun(_) | Head::Thing(_) => Reason::OutOfScope,
                _ => Reason::NotFound(searched),
            },
        ))
    }

    /// Whether the verb is not for a thing of this sort, wherever it may be.
    fn can_never_apply(&self, thing: W::Id, related: Related<W::Id>) -> bool {
        let facts = self.scene.facts(thing, related);
        let is_immovable = facts.intersects(Flags::FIXED | Flags::SCENERY | Flags::DOOR);
        !self.scene.passes(self.slot.fits, thing, facts)
            || (is_immovable && self.slot.is_carried_only())
    }

    /// Whether a thing, or something that holds it, is placed so by `place`.
    fn is_at(&self, thing: W::Id, placement: Placement, place: W::Id) -> bool {
        let world = self.scene.world;
        let mut outwards = std::iter::once(thing).chain(holders(world, thing));
        outwards.any(|one| world.location(one) == Some(place) && world.placement(one) == placement)
    }

    fn goes_with(&self, thing: W::Id, join: Join, whole: W::Id) -> bool {
        let world = self.scene.world;
        let is_in = |inner, outer| holders(world, inner).any(|holder| holder == outer);
        world.goes_with(thing, whole)
            || (join == Join::Of && (is_in(thing, whole) || is_in(whole, thing)))
    }

    /// What a pronoun stands for, of the things in `pool`.
    fn referents(
        &self,
        group: &Group<W::Id>,
        pronoun: Pronoun,
        pool: &[W::Id],
    ) -> Result<Vec<W::Id>, TokenFailure<W::Id>> {
        let mut things = self.scene.pronouns.referents(pronoun);
        if things.is_empty() {
            let word =
                if matches!(group.head, Head::Pronoun(_)) { group.noun } else { group.span.start };
            return Err(TokenFailure {
                parsed: true,
                ..TokenFailure::new(Reason::PronounUnset, word..word + 1)
            });
        }
        let pool: FxHashSet<&W::Id> = pool.iter().collect();
        things.retain(|thing| pool.contains(thing));
        if things.is_empty() { Err(self.failure(group, Reason::OutOfScope)) } else { Ok(things) }
    }

    /// Keeps what is directly in one of `places` or, if that leaves no good match, deeper in one.
    fn keep_within(&self, found: &mut Candidates<W::Id>, places: &[W::Id]) {
        let world = self.scene.world;
        let places: FxHashSet<W::Id> = places.iter().copied().collect();
        found.retain(|candidate| {
            holders(world, candidate.thing).any(|holder| places.contains(&holder))
        });
        let best = found.iter().map(Candidate::tier).max();
        let direct = |candidate: &Candidate<W::Id>| {
            world.location(candidate.thing).is_some_and(|holder| places.contains(&holder))
                && !matches!(world.placement(candidate.thing), Placement::Under | Placement::Behind)
        };
        if found.iter().any(|candidate| direct(candidate) && Some(candidate.tier()) == best) {
            found.retain(|candidate| direct(candidate));
        }
    }

    fn searched(
        &self,
        group: &Group<W::Id>,
        parts: &[Filter],
        other: Option<W::Id>,
    ) -> Searched<W::Id> {
        let all_require = |flags| parts.iter().all(|part| part.requires(flags));
        match other {
            Some(other) if all_require(Flags::IN_OTHER | Flags::WITHIN_OTHER) => {
                Searched::Inside(other)
            }
            _ if self.slot.list.is_some() => Searched::Listed,
            _ if all_require(Flags::HELD | Flags::CARRIED) => Searched::Carried,
            _ if group.determiners.owner == Some(Owner::Actor) => Searched::Carried,
            _ => Searched::Nearby,
        }
    }

    fn rank(
        &self,
        group: &Group<W::Id>,
        thing: W::Id,
        quality: Quality,
        facts: Flags,
    ) -> CandidateRank {
        let passes = |test| self.scene.passes(test, thing, facts);
        let preferences = self.slot.preferences.iter().take(32);
        let pronouns = self.scene.pronouns;
        CandidateRank {
            prefixes: Reverse(quality.prefixes),
            whole_title: self.slot.whole_names && quality.covers(self.scene.world.name(thing)),
            plainly_named: quality.head || group.may_be_modifier,
            pointed_at: group.determiners.points && pronouns.latest().contains(&thing),
            whole_name: quality.is_all_that_shows,
            fits: passes(self.slot.fits) && !facts.contains(Flags::IS_OTHER),
            head: quality.head,
            by_name: !quality.by_kind,
            not_by_state: !quality.by_state,
            in_order: !quality.out_of_order,
            preferred: preferences.fold(0, |score, &test| score << 1 | u32::from(passes(test))),
        }
    }

    pub(super) fn pin_for(&self, group: &Group<W::Id>) -> Option<&Pin<W::Id>> {
        let (first, last) =
            (&self.tokens.list[group.span.start], &self.tokens.list[group.span.end - 1]);
        self.pins.iter().rev().find(|pin| (first.span.start..last.span.end).contains(&pin.at))
    }

    pub(super) fn failure(
        &self,
        group: &Group<W::Id>,
        reason: Reason<W::Id>,
    ) -> TokenFailure<W::Id> {
        let words = match reason {
            Reason::NotFound(_) if group.noun < group.span.end => group.noun..group.span.end,
            _ => group.span.clone(),
        };
        let at = if matches!(reason, Reason::NotFound(_)) { words.end - 1 } else { words.start };
        TokenFailure { reason, words, at, parsed: true }
    }
}

pub(super) fn keep_best_tier<Id>(candidates: &mut Candidates<Id>) {
    let best = candidates.iter().map(Candidate::tier).max();
    candidates.retain(|candidate| Some(candidate.tier()) == best);
}

/// The `count` places that `ordinal` starts, or ends if it is `last`, among `available`.
pub(super) fn counted<Id>(
    available: usize,
    ordinal: Ordinal,
    count: usize,
) -> Result<std::ops::Range<usize>, Reason<Id>> {
    let skipped = match ordinal {
        Ordinal::Nth(place) => place.checked_sub(1).ok_or(Reason::Zero)?.saturating_mul(count),
        Ordinal::Last => available.saturating_sub(count),
    };
    match skipped.saturating_add(count) {
        _ if count == 0 => Err(Reason::Zero),
        end if end > available => Err(Reason::TooFew(available)),
        end => Ok(skipped..end),
    }
}
