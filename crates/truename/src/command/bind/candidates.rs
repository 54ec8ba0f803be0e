//! The things that one item of a phrase could mean, within a slot's scope.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Pin;
use super::phrase::{Group, Head, Join};
use super::quality::Quality;
use crate::command::scene::{Bearings, Scene};
use crate::command::tokens::{Miss, Ordinal, Owner, Quantity, Reason, Tokens};
use crate::command::{Filter, Flags, Searched, Slot, World, holders};
use crate::names::Pronoun;

/// A group, then the groups that say where it is: `button`, in `jar`, on `shelf`.
pub(super) type Item<Id> = [(Join, Group<Id>)];

/// How well a candidate suits the words and the verb. Earlier fields count for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub prefixes: Reverse<u8>,
    pub whole_name: bool,
    pub fits: bool,
    pub head: bool,
    pub by_name: bool,
    pub not_by_state: bool,
    pub in_order: bool,
    pub preferred: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate<Id> {
    pub thing: Id,
    pub quality: Quality,
    pub facts: Flags,
    /// Which part of the scope it is in.
    pub part: usize,
    pub rank: Rank,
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
    pub lender: Option<W::Id>,
    pub pins: &'b [Pin<W::Id>],
    /// Whether the slot holds just one thing.
    pub single: bool,
}

impl<W: World, A> Binder<'_, W, A> {
    /// What `item` could mean within `parts`, in listing order. Never empty.
    pub(super) fn candidates(
        &self,
        item: &Item<W::Id>,
        parts: &[Filter],
        other: Option<W::Id>,
    ) -> Result<Candidates<W::Id>, Miss<W::Id>> {
        // Places are bound from the outermost inwards.
        let mut within: Option<Vec<W::Id>> = None;
        for (_, place) in item[1..].iter().rev() {
            let mut found = self.in_scope(
                place,
                self.scene.perceived(),
                &[Filter::ANYTHING],
                None,
                within.as_deref(),
            )?;
            keep_best_tier(&mut found);
            let ordinal = match place.determiners.quantity {
                Quantity::Digits(place) => Some(Ordinal::Nth(place)),
                _ => place.determiners.ordinal,
            };
            let range =
                ordinal.map_or(Ok(0..found.len()), |ordinal| counted(found.len(), ordinal, 1));
            let range = range.map_err(|reason| self.miss(place, reason))?;
            within = Some(found[range].iter().map(|candidate| candidate.thing).collect());
        }
        self.in_scope(&item[0].1, self.pool, parts, other, within.as_deref())
    }

    fn in_scope(
        &self,
        group: &Group<W::Id>,
        pool: &[W::Id],
        parts: &[Filter],
        other: Option<W::Id>,
        within: Option<&[W::Id]>,
    ) -> Result<Candidates<W::Id>, Miss<W::Id>> {
        let scene = self.scene;
        let determiners = &group.determiners;
        let bearings = Bearings { other, lender: self.lender };
        let mut found = Candidates::new();
        let mut consider = |thing: W::Id, quality: Quality| {
            let facts = scene.facts(thing, bearings);
            let described = determiners.state.is_none_or(|state| state.passes(facts))
                && (determiners.owner != Some(Owner::Actor) || facts.contains(Flags::CARRIED))
                && !(determiners.other && scene.pronouns.last() == Some(thing));
            if let Some(part) =
                parts.iter().position(|part| part.passes(facts)).filter(|_| described)
            {
                found.push(Candidate {
                    thing,
                    quality,
                    facts,
                    part,
                    rank: self.rank(thing, quality, facts),
                });
            }
        };
        let plain = Quality { head: true, named: true, ..Quality::default() };
        match &group.head {
            Head::Words(hits) => hits.iter().for_each(|hit| consider(hit.thing, hit.quality)),
            Head::Anything => pool.iter().for_each(|&thing| consider(thing, plain)),
            Head::Thing(thing) if self.slot.list.is_none() || pool.contains(thing) => {
                consider(*thing, plain)
            }
            Head::Thing(_) => {}
            Head::Pronoun(pronoun) => {
                let plural = *pronoun == Pronoun::They;
                for thing in self.referents(group, *pronoun, pool)? {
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
        if let Some(places) = within {
            self.keep_within(&mut found, places);
            searched = Searched::Inside(places[0]);
        }
        if let Some(pin) = self.pin_for(group) {
            found.retain(|candidate| {
                pin.likenesses.contains(&scene.world.name(candidate.thing).likeness())
            });
        }
        if !found.is_empty() {
            return Ok(found);
        }
        Err(self.miss(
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

    /// What a pronoun stands for, of the things in `pool`.
    fn referents(
        &self,
        group: &Group<W::Id>,
        pronoun: Pronoun,
        pool: &[W::Id],
    ) -> Result<Vec<W::Id>, Miss<W::Id>> {
        let mut things = self.scene.pronouns.referents(pronoun);
        if things.is_empty() {
            let word =
                if matches!(group.head, Head::Pronoun(_)) { group.noun } else { group.span.start };
            return Err(Miss { parsed: true, ..Miss::new(Reason::PronounUnset, word..word + 1) });
        }
        let pool: FxHashSet<&W::Id> = pool.iter().collect();
        things.retain(|thing| pool.contains(thing));
        if things.is_empty() { Err(self.miss(group, Reason::OutOfScope)) } else { Ok(things) }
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

    fn rank(&self, thing: W::Id, quality: Quality, facts: Flags) -> Rank {
        let passes = |test| self.scene.passes(test, thing, facts);
        let preferences = self.slot.preferences.iter().take(32);
        Rank {
            prefixes: Reverse(quality.prefixes),
            whole_name: self.slot.whole_names && quality.covers(self.scene.world.name(thing)),
            fits: passes(self.slot.fits) && !facts.contains(Flags::IS_OTHER),
            head: quality.head,
            by_name: !quality.by_kind,
            not_by_state: !quality.by_state,
            in_order: !quality.out_of_order,
            preferred: preferences.fold(0, |score, &test| score << 1 | u32::from(passes(test))),
        }
    }

    pub(super) fn pin_for(&self, group: &Group<W::Id>) -> Option<&Pin<W::Id>> {
        self.pins.iter().rev().find(|pin| pin.at == self.tokens.list[group.span.start].span.start)
    }

    pub(super) fn miss(&self, group: &Group<W::Id>, reason: Reason<W::Id>) -> Miss<W::Id> {
        let words = match reason {
            Reason::NotFound(_) if group.noun < group.span.end => group.noun..group.span.end,
            _ => group.span.clone(),
        };
        let at = if matches!(reason, Reason::NotFound(_)) { words.end - 1 } else { words.start };
        Miss { reason, words, at, parsed: true }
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
