//! Choosing among candidates: rank for a singular, listing order for plurals and ordinals.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Binder;
use super::candidates::{Candidate, CandidateRank, Candidates, ListItem, counted, keep_best_tier};
use super::phrase::{Group, Head, Join, NounPhrase};
use crate::command::tokens::{Ordinal, Quantity, Reason, TokenFailure};
use crate::command::{Fate, Filter, Flags, World, holders};

/// An answer to "which do you mean?". It names kinds of look-alike rather than things, so that
/// `again` can take another gold coin.
#[derive(Clone, Debug)]
pub(crate) struct Pin<Id> {
    /// A byte of the group's words.
    pub at: usize,
    pub likenesses: Vec<u64>,
    pub pinned: Pinned<Id>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pinned<Id> {
    /// Choose among these as before.
    Among,
    OneOfEach,
    All,
    /// Just these, for as long as any of them is among the best.
    These(Vec<Id>),
    /// Just this, which a repair has named.
    Only(Id),
}

/// Candidates that suit a singular equally.
#[derive(Clone, Debug)]
pub(crate) struct Tie<Id> {
    /// The byte at which the group starts.
    pub at: usize,
    pub rivals: Vec<Id>,
    /// Whether words can tell any of them apart.
    pub unlike: bool,
    /// Whether only one may be chosen.
    pub single: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Binding<Id> {
    pub things: SmallVec<[Id; 4]>,
    pub plural: bool,
    /// The verb can apply to at least one of them.
    pub fits: bool,
    /// The last item was named by its noun, not by an adjective alone.
    pub by_noun: bool,
    /// It is `all` before the singular of something that holds things. In `get all chest`, that is
    /// likelier to be two objects than one.
    pub all_of_a_holder: bool,
    tie: Option<Tie<Id>>,
    /// There was only ever one candidate.
    certain: bool,
}

impl<Id> Pin<Id> {
    pub(crate) fn only(at: usize, thing: Id) -> Self {
        Self { at, likenesses: Vec::new(), pinned: Pinned::Only(thing) }
    }
}

impl<Id: Copy> Binding<Id> {
    pub(crate) fn question(&self) -> Option<&Tie<Id>> {
        self.tie.as_ref().filter(|tie| tie.unlike)
    }

    pub(crate) fn sole(&self) -> Option<Id> {
        self.things.first().copied().filter(|_| self.things.len() == 1 && self.question().is_none())
    }
}

/// What one item asks for, once its noun's number is known.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Selection {
    Best { ask: bool },
    Every,
    Both,
    Some { ordinal: Option<Ordinal>, count: usize },
}

impl<W: World, A> Binder<'_, W, A> {
    /// Binds both objects of a sentence, each in the light of the other.
    pub(crate) fn bind_pair(
        &self,
        phrase: &NounPhrase<W::Id>,
        second: &Self,
        second_phrase: &NounPhrase<W::Id>,
    ) -> Result<(Binding<W::Id>, Binding<W::Id>), TokenFailure<W::Id>> {
        if self.slot.inside_other {
            let mut holder = second.bind(second_phrase, None)?;
            // Of several boxes, `take coin from box` means one that has a coin in it.
            if let Some(tie) = &holder.tie {
                let holds = |&rival: &W::Id| {
                    self.scene.spend()
                        && self.scene.untraced(|| self.bind(phrase, Some(rival)).is_ok())
                };
                let rivals: Vec<W::Id> = tie.rivals.iter().copied().filter(holds).collect();
                if let Some(&first) = rivals.first() {
                    (holder.things[0], holder.tie) = (first, second.tie(tie.at, rivals));
                }
            }
            return Ok((self.bind(phrase, Some(holder.things[0]))?, holder));
        }
        let likely = self.scene.untraced(|| self.bind(phrase, None))?;
        let indirect = second.bind(second_phrase, likely.sole())?;
        let settled = likely.certain && !self.scene.is_tracing();
        Ok((if settled { likely } else { self.bind(phrase, indirect.sole())? }, indirect))
    }

    pub(crate) fn bind(
        &self,
        phrase: &NounPhrase<W::Id>,
        other: Option<W::Id>,
    ) -> Result<Binding<W::Id>, TokenFailure<W::Id>> {
        let split =
            phrase.iter().position(|(join, _)| *join == Join::Except).unwrap_or(phrase.len());
        let (listed, exceptions) = phrase.split_at(split);
        let (counted_out, named_out): (SmallVec<[_; 1]>, SmallVec<[_; 1]>) =
            items(exceptions).partition(|item| counts_from_the_rest(&item[0].1));
        let mut excepted = FxHashSet::default();
        for item in &named_out {
            excepted.extend(self.exception(item, other)?);
        }

        let is_list = items(listed).nth(1).is_some();
        let mut binding = Binding {
            things: SmallVec::new(),
            plural: is_list,
            fits: false,
            by_noun: false,
            all_of_a_holder: false,
            tie: None,
            certain: !is_list,
        };
        let context = PhraseContext {
            other,
            excepted: &excepted,
            has_exceptions: split < phrase.len(),
            is_list,
        };
        let mut taken = FxHashSet::default();
        for item in items(listed) {
            let chosen = self.choose(item, &context, &taken, &mut binding)?;
            binding
                .things
                .extend(chosen.into_iter().filter(|&thing| !is_list || taken.insert(thing)));
        }
        for item in counted_out {
            self.count_out(item, other, &mut binding.things)?;
        }

        let words = phrase.iter().map(|(_, group)| &group.span);
        let span = words.clone().map(|span| span.start).min().unwrap_or(0)
            ..words.map(|span| span.end).max().unwrap_or(0);
        match binding.things.len() {
            0 => Err(TokenFailure {
                parsed: true,
                ..TokenFailure::new(Reason::NothingToActOn, span)
            }),
            2.. if self.single => {
                Err(TokenFailure { parsed: true, ..TokenFailure::new(Reason::OnlyOne, span) })
            }
            _ => Ok(binding),
        }
    }

    /// The things that one item adds. `taken` holds those of earlier items.
    fn choose(
        &self,
        item: &ListItem<W::Id>,
        context: &PhraseContext<'_, W::Id>,
        taken: &FxHashSet<W::Id>,
        binding: &mut Binding<W::Id>,
    ) -> Result<SmallVec<[W::Id; 4]>, TokenFailure<W::Id>> {
        let group = &item[0].1;
        self.scene.spend();
        let mut left =
            self.candidates(item, self.slot.scope(context.other.is_some()), context.other)?;
        let all = if self.scene.is_tracing() { left.to_vec() } else { Vec::new() };
        binding.certain &= left.len() == 1 && matches!(group.head, Head::Words(_));
        let wanted = self.wanted(group, context, &mut left);
        let is_bare = matches!(group.head, Head::Anything)
            && matches!(wanted, Selection::Every | Selection::Both);

        if is_bare {
            self.keep_for_all(&mut left, item.len() > 1 || group.determiners.owner.is_some());
        } else if !matches!(wanted, Selection::Best { .. })
            && !matches!(group.head, Head::Pronoun(_))
        {
            keep_best_tier(&mut left);
            let first_part = left.iter().map(|candidate| candidate.part).min();
            left.retain(|candidate| Some(candidate.part) == first_part);
        }
        left.retain(|candidate| !context.excepted.contains(&candidate.thing));

        let mut rivals = Vec::new();
        match wanted {
            Selection::Best { ask } => {
                keep_best(&mut left, |candidate| {
                    // In `key and key`, the second is another key, whichever the verb prefers.
                    let fresh = !taken.contains(&candidate.thing);
                    (
                        CandidateRank { preferred: 0, whole_name: false, ..candidate.rank },
                        fresh,
                        (candidate.rank.preferred, candidate.rank.whole_name),
                    )
                });
                let (world, actor) = (self.scene.world, self.scene.actor);
                keep_best(&mut left, |candidate| world.likelihood(actor, candidate.thing));
                // Of two coats that are alike, another person's is the less likely to be meant.
                left.sort_by_key(|candidate| {
                    (candidate.part, candidate.facts.contains(Flags::BORNE))
                });
                if ask && left.len() > 1 {
                    rivals = left.iter().map(|candidate| candidate.thing).collect();
                }
                self.keep_pinned(group, &mut left, &mut rivals);
            }
            Selection::Every => {
                keep_best(&mut left, |candidate| !candidate.facts.contains(Flags::IS_OTHER))
            }
            Selection::Both if left.len() > 2 => {
                return Err(self.failure(group, Reason::NotTwo(left.len())));
            }
            Selection::Both if left.len() < 2 => {
                return Err(self.failure(group, Reason::TooFew(left.len())));
            }
            Selection::Both => {}
            Selection::Some { ordinal, count } => {
                if ordinal.is_none() {
                    left.retain(|candidate| !taken.contains(&candidate.thing));
                    left.sort_by_key(|candidate| {
                        Reverse((candidate.rank.fits, candidate.rank.preferred))
                    });
                }
                let range = counted(left.len(), ordinal.unwrap_or(Ordinal::Nth(1)), count);
                left = left[range.map_err(|reason| self.failure(group, reason))?].into();
            }
        }

        binding.plural |= left.len() > 1 || (wanted == Selection::Every && !left.is_empty());
        binding.fits |= left.iter().any(|candidate| candidate.rank.fits);
        let holds_things = |candidate: &Candidate<W::Id>| {
            !candidate.quality.plural
                && candidate.facts.intersects(Flags::CONTAINER | Flags::SUPPORTER)
        };
        binding.all_of_a_holder = wanted == Selection::Every
            && matches!(group.head, Head::Words(_))
            && !self.tokens.list[group.span.start].dotted
            && self.tokens.word(group.span.start) == "all"
            && left.iter().all(holds_things);
        binding.by_noun = left.iter().any(|one| one.rank.head || one.quality.ends_name);
        let tie = self.tie(self.tokens.list[group.span.start].span.start, rivals);
        self.scene.record(|stages| {
            let fates = all
                .iter()
                .map(|candidate| (candidate.thing, fate(candidate, &left, tie.as_ref(), context)));
            stages.add_candidates(self.tokens.typed(group.span.clone()), fates.collect());
        });
        if binding.question().is_none() {
            binding.tie = tie;
        }
        Ok(left.iter().map(|candidate| candidate.thing).collect())
    }

    /// Works out the item's number. If its noun is plural, `candidates` keeps only those that it is
    /// the plural of.
    fn wanted(
        &self,
        group: &Group<W::Id>,
        context: &PhraseContext<'_, W::Id>,
        candidates: &mut Candidates<W::Id>,
    ) -> Selection {
        let best = candidates.iter().map(Candidate::tier).max();
        let mut tier = candidates
            .iter()
            .filter(|candidate| Some(candidate.tier()) == best)
            .map(|candidate| candidate.quality);
        let countable = tier.clone().any(|quality| quality.countable);
        let plural_noun = match context.has_exceptions {
            true => tier.any(|quality| quality.plural),
            false => tier.all(|quality| quality.plural),
        };
        if plural_noun {
            candidates.retain(|candidate| candidate.quality.plural);
        }
        let plural = (plural_noun || group.plural) && !self.single;
        let some = |ordinal, count| Selection::Some { ordinal, count };
        match (group.determiners.quantity, group.determiners.ordinal) {
            (Quantity::Count(count), ordinal) => some(ordinal, count),
            (Quantity::Digits(count), ordinal) if plural || countable || ordinal.is_some() => {
                some(ordinal, count)
            }
            (Quantity::Digits(place), _) => some(Some(Ordinal::Nth(place)), 1),
            (_, Some(ordinal)) => some(Some(ordinal), 1),
            (Quantity::All, _) => Selection::Every,
            // `both the lamp and the key`
            (Quantity::Both, _) if plural || !context.is_list => Selection::Both,
            (Quantity::Any, _) if !plural || countable => Selection::Best { ask: false },
            _ if plural => Selection::Every,
            _ => Selection::Best { ask: true },
        }
    }

    /// Keeps what a bare `all` covers. What is inside something else that it covers goes with that.
    fn keep_for_all(&self, candidates: &mut Candidates<W::Id>, anywhere: bool) {
        let in_all = self.slot.in_all;
        candidates.retain(|candidate| {
            (anywhere || candidate.part == 0)
                && candidate.rank.fits
                && in_all.passes(candidate.facts)
        });
        if self.slot.list.is_none() {
            let covered: FxHashSet<W::Id> =
                candidates.iter().map(|candidate| candidate.thing).collect();
            candidates.retain(|candidate| {
                !holders(self.scene.world, candidate.thing).any(|holder| covered.contains(&holder))
            });
        }
    }

    /// Reduces the best candidates for a singular to the first, or to what an answer asked for.
    fn keep_pinned(
        &self,
        group: &Group<W::Id>,
        best: &mut Candidates<W::Id>,
        rivals: &mut Vec<W::Id>,
    ) {
        match self.pin_for(group).map_or(&Pinned::Among, |pin| &pin.pinned) {
            Pinned::These(things)
                if best.iter().any(|candidate| things.contains(&candidate.thing)) =>
            {
                best.retain(|candidate| things.contains(&candidate.thing));
            }
            Pinned::Among | Pinned::These(_) | Pinned::Only(_) => return best.truncate(1),
            Pinned::OneOfEach => {
                let mut seen = FxHashSet::default();
                best.retain(|candidate| {
                    seen.insert(self.scene.world.name(candidate.thing).likeness())
                });
            }
            Pinned::All => {}
        }
        rivals.clear();
    }

    fn tie(&self, at: usize, rivals: Vec<W::Id>) -> Option<Tie<W::Id>> {
        let (&first, rest) = rivals.split_first()?;
        let world = self.scene.world;
        let unlike = rest.iter().any(|&rival| !world.name(rival).is_like(world.name(first)));
        Some(Tie { at, rivals, unlike, single: self.single })
    }

    /// All that a named exception covers. It may name something outside the slot's scope, as long
    /// as the actor perceives it.
    fn exception(
        &self,
        item: &ListItem<W::Id>,
        other: Option<W::Id>,
    ) -> Result<Vec<W::Id>, TokenFailure<W::Id>> {
        let group = &item[0].1;
        let in_scope = self.candidates(item, self.slot.scope(other.is_some()), other);
        let mut found = in_scope.or_else(|_| self.candidates(item, &[Filter::ANYTHING], None))?;
        keep_best_tier(&mut found);
        let ordinal = match group.determiners.quantity {
            Quantity::Digits(place) => Some(Ordinal::Nth(place)),
            _ => group.determiners.ordinal,
        };
        if let Some(ordinal) = ordinal {
            let first_part = found.iter().map(|candidate| candidate.part).min();
            found.retain(|candidate| Some(candidate.part) == first_part);
            found = found
                [counted(found.len(), ordinal, 1).map_err(|reason| self.failure(group, reason))?]
            .into();
        }
        Ok(found.iter().map(|candidate| candidate.thing).collect())
    }

    /// Applies an exception such as `but two` or `but the last` to what has been bound.
    fn count_out(
        &self,
        item: &ListItem<W::Id>,
        other: Option<W::Id>,
        things: &mut SmallVec<[W::Id; 4]>,
    ) -> Result<(), TokenFailure<W::Id>> {
        let group = &item[0].1;
        let mut named = self.candidates(item, &[Filter::ANYTHING], other)?;
        keep_best_tier(&mut named);
        let named: FxHashSet<W::Id> = named.iter().map(|candidate| candidate.thing).collect();
        let among: Vec<W::Id> =
            things.iter().copied().filter(|thing| named.contains(thing)).collect();
        let count = match group.determiners.quantity {
            Quantity::Count(count) | Quantity::Digits(count) => count,
            Quantity::All => among.len().max(1),
            Quantity::Both => 2,
            Quantity::Any | Quantity::Unstated => 1,
        };
        let range =
            counted(among.len(), group.determiners.ordinal.unwrap_or(Ordinal::Nth(1)), count);
        let spared: FxHashSet<&W::Id> =
            among[range.map_err(|reason| self.failure(group, reason))?].iter().collect();
        things.retain(|thing| !spared.contains(thing));
        Ok(())
    }
}

/// What the items of one phrase have in common.
struct PhraseContext<'c, Id> {
    other: Option<Id>,
    excepted: &'c FxHashSet<Id>,
    has_exceptions: bool,
    is_list: bool,
}

fn items<Id>(groups: &ListItem<Id>) -> impl Iterator<Item = &ListItem<Id>> {
    groups.chunk_by(|_, (join, _)| join.qualifies())
}

/// Whether an exception picks some of what was bound, rather than naming things outright.
fn counts_from_the_rest<Id: Copy>(group: &Group<Id>) -> bool {
    match (&group.head, group.determiners.quantity) {
        (Head::Anything, _) => {
            group.determiners.picks() && group.determiners.quantity != Quantity::All
        }
        (Head::Words(hits), Quantity::Digits(_)) => {
            hits.iter().any(|hit| hit.quality.plural || hit.quality.countable)
        }
        (Head::Words(hits), Quantity::Any) => !hits.iter().any(|hit| hit.quality.plural),
        (_, quantity) => matches!(quantity, Quantity::Count(_)),
    }
}

fn keep_best<Id, K: Ord>(candidates: &mut Candidates<Id>, merit: impl Fn(&Candidate<Id>) -> K) {
    if candidates.len() > 1 {
        let Some(best) = candidates.iter().map(&merit).max() else { return };
        candidates.retain(|candidate| merit(candidate) == best);
    }
}

fn fate<Id: Copy + Eq + std::hash::Hash>(
    candidate: &Candidate<Id>,
    chosen: &[Candidate<Id>],
    tie: Option<&Tie<Id>>,
    context: &PhraseContext<'_, Id>,
) -> Fate {
    let own = candidate.rank;
    if tie.is_some_and(|tie| tie.unlike && tie.rivals.contains(&candidate.thing)) {
        return Fate::Tied;
    }
    if chosen.iter().any(|winner| winner.thing == candidate.thing) {
        return Fate::Chosen;
    }
    match chosen.first() {
        _ if context.excepted.contains(&candidate.thing) => Fate::Excepted,
        Some(winner) if own.prefixes < winner.rank.prefixes => Fate::Prefix,
        Some(winner) if !own.whole_title && winner.rank.whole_title => Fate::PartOfName,
        Some(winner) if !own.plainly_named && winner.rank.plainly_named => Fate::Modifier,
        _ if !own.fits => Fate::Unfit,
        Some(winner) if !own.head && winner.rank.head => Fate::Modifier,
        Some(winner)
            if candidate.part > winner.part && (chosen.len() > 1 || own >= winner.rank) =>
        {
            Fate::LaterPart
        }
        Some(winner)
            if (own.by_name, own.not_by_state)
                < (winner.rank.by_name, winner.rank.not_by_state) =>
        {
            Fate::Indirectly
        }
        Some(winner) if !own.in_order && winner.rank.in_order => Fate::Order,
        Some(winner) if own.preferred < winner.rank.preferred => Fate::NotPreferred,
        Some(winner) if !own.whole_name && winner.rank.whole_name => Fate::PartOfName,
        _ => Fate::Passed,
    }
}
