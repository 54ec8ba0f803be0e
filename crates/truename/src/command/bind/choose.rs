//! Choosing among one item's candidates: by rank for a singular, and in listing order for the rest.
//!
//! 1. The determiners and the noun's own number say what is asked for.
//! 2. A singular keeps the best by rank, and then by the host's likelihood. If several are left,
//!    that is a tie. Anything else keeps the candidates that can be counted, and counts.
//!
//! ```text
//! three gold coins, and then a copper one, on the floor
//!
//! take coin      a tie, between gold and copper        take 2 coins   the first two
//! take a coin    the first                             take 2 coin    the second
//! ```

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::phrase::{Group, Head, ListItem};
use super::rank::{CandidateRank, Candidates, RankedThing, keep_best, keep_countable};
use super::{Binder, Binding, Pinned, Tie};
use crate::command::tokens::{Ordinal, Quantity, Reason, TokenFailure};
use crate::command::{Fate, Flags, World, holders};

/// What the items of one phrase have in common.
pub(super) struct PhraseContext<Id> {
    /// The command's other object.
    pub other: Option<Id>,
    /// What its exceptions name.
    pub excepted: FxHashSet<Id>,
    /// What earlier items of its list have chosen.
    pub taken: FxHashSet<Id>,
    pub has_exceptions: bool,
    pub is_list: bool,
}

/// What one item asks for, once its noun's number is known.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Selection {
    /// One thing. `the coin` may `ask` which, but `a coin` does not.
    Best {
        ask: bool,
    },
    Every,
    Both,
    Counted {
        ordinal: Option<Ordinal>,
        count: usize,
    },
}

impl<W: World, A> Binder<'_, W, A> {
    /// The things that one item means. It notes in `binding` how they were named, and any tie.
    pub(super) fn choose(
        &self,
        item: &ListItem<W::Id>,
        context: &PhraseContext<W::Id>,
        binding: &mut Binding<W::Id>,
    ) -> Result<Candidates<W::Id>, TokenFailure<W::Id>> {
        let group = &item[0].1;
        self.scene.work.spend();
        let mut chosen =
            self.candidates(item, self.slot.scope(context.other.is_some()), context.other)?;
        let for_explain = if self.scene.trace.is_on() { chosen.to_vec() } else { Vec::new() };
        binding.certain &= chosen.len() == 1 && matches!(group.head, Head::Words(_));

        let selection = self.selection(group, context, &mut chosen);
        match (&group.head, selection) {
            (Head::Anything, Selection::Every | Selection::Both) => {
                let says_where = item.len() > 1 || group.determiners.owner.is_some();
                self.keep_for_all(&mut chosen, says_where);
            }
            (Head::Pronoun(_), _) | (_, Selection::Best { .. }) => {}
            _ => keep_countable(&mut chosen),
        }
        chosen.retain(|candidate| !context.excepted.contains(&candidate.thing));
        let rivals = self.select(group, selection, context, &mut chosen)?;

        binding.plural |= chosen.len() > 1 || (selection == Selection::Every && !chosen.is_empty());
        binding.fits |= chosen.iter().any(|one| one.rank.fits);
        binding.by_noun = chosen
            .iter()
            .any(|one| one.rank.head || one.quality.ends_name || self.is_named_person(one.thing));
        binding.all_of_a_holder =
            selection == Selection::Every && self.is_all_of_a_holder(group, &chosen);
        let tie = self.tie(self.tokens.list[group.span.start].span.start, rivals);
        self.scene.trace.record(|stages| {
            let fates = fates(&for_explain, &chosen, tie.as_ref(), &context.excepted);
            stages.add_candidates(self.tokens.typed(group.span.clone()), fates);
        });
        // Questions are asked one at a time, from the left.
        if binding.question().is_none() {
            binding.tie = tie;
        }
        Ok(chosen)
    }

    /// Any word of such a name is as good as a noun: `give mary the coin`, for Mary Smith.
    fn is_named_person(&self, thing: W::Id) -> bool {
        let world = self.scene.world;
        world.name(thing).is_proper() && world.flags(thing).contains(Flags::PERSON)
    }

    /// Works out the item's number. If its noun is plural, `candidates` keeps only those that it is
    /// the plural of.
    fn selection(
        &self,
        group: &Group<W::Id>,
        context: &PhraseContext<W::Id>,
        candidates: &mut Candidates<W::Id>,
    ) -> Selection {
        let best_fit = candidates.iter().map(RankedThing::word_fit).max();
        let mut best = candidates.iter().filter(|one| Some(one.word_fit()) == best_fit);
        let countable = best.clone().any(|one| one.quality.countable);
        // A prefix such as `t` may begin both `treasure` and `torch`. It is then a singular, which
        // moves less, unless an exception shows that several things were meant.
        let plural_noun = if context.has_exceptions {
            best.any(|one| one.quality.plural)
        } else {
            best.all(|one| one.quality.plural)
        };
        if plural_noun {
            candidates.retain(|candidate| candidate.quality.plural);
        }
        let plural = (plural_noun || group.plural) && !self.single;
        let counted = |ordinal, count| Selection::Counted { ordinal, count };
        match (group.determiners.quantity, group.determiners.ordinal) {
            (Quantity::Count(count), ordinal) => counted(ordinal, count),
            (Quantity::Digits(count), ordinal) if plural || countable || ordinal.is_some() => {
                counted(ordinal, count)
            }
            (Quantity::Digits(place), _) => counted(Some(Ordinal::Nth(place)), 1),
            (_, Some(ordinal)) => counted(Some(ordinal), 1),
            (Quantity::All, _) => Selection::Every,
            // In `both the lamp and the key`, the `both` is about the list.
            (Quantity::Both, _) if plural || !context.is_list => Selection::Both,
            (Quantity::Any, _) if !plural || countable => Selection::Best { ask: false },
            _ if plural => Selection::Every,
            _ => Selection::Best { ask: true },
        }
    }

    /// Keeps what a bare `all` covers: the first part of the scope, unless it `says_where` to look.
    fn keep_for_all(&self, candidates: &mut Candidates<W::Id>, says_where: bool) {
        candidates.retain(|one| {
            (says_where || one.part == 0) && one.rank.fits && self.slot.in_all.passes(one.facts)
        });
        if self.slot.list.is_none() {
            // `take all` takes the jar with the coin in it, and not the coin out of the jar.
            let covered: FxHashSet<W::Id> = candidates.iter().map(|one| one.thing).collect();
            let goes_along =
                |thing| holders(self.scene.world, thing).any(|holder| covered.contains(&holder));
            candidates.retain(|one| !goes_along(one.thing));
        }
    }

    /// Reduces `candidates` to what was asked for. Returns the rivals, if that is in doubt.
    fn select(
        &self,
        group: &Group<W::Id>,
        selection: Selection,
        context: &PhraseContext<W::Id>,
        candidates: &mut Candidates<W::Id>,
    ) -> Result<Vec<W::Id>, TokenFailure<W::Id>> {
        match selection {
            Selection::Best { ask } => {
                self.keep_likeliest(candidates, &context.taken);
                if !self.keep_pinned(group, candidates) {
                    let mut rivals = Vec::new();
                    if ask && candidates.len() > 1 {
                        rivals.extend(candidates.iter().map(|candidate| candidate.thing));
                    }
                    candidates.truncate(1);
                    return Ok(rivals);
                }
            }
            // `put bags in the red bag` leaves out the red one, unless it is the only bag.
            Selection::Every => keep_best(candidates, |one| !one.facts.contains(Flags::IS_OTHER)),
            Selection::Both => match candidates.len() {
                2 => {}
                count @ 3.. => return Err(self.failure(group, Reason::NotTwo(count))),
                count => return Err(self.failure(group, Reason::TooFew(count))),
            },
            Selection::Counted { ordinal, count } => {
                // An ordinal goes by the list that the player sees, but `two coins` may be any two.
                if ordinal.is_none() {
                    candidates.retain(|one| !context.taken.contains(&one.thing));
                    candidates.sort_by_key(|one| Reverse((one.rank.fits, one.rank.preferred)));
                }
                let ordinal = ordinal.unwrap_or(Ordinal::Nth(1));
                *candidates =
                    candidates[self.counted(group, candidates.len(), ordinal, count)?].into();
            }
        }
        Ok(Vec::new())
    }

    /// Keeps the candidates that suit a singular best, with the one to use first.
    fn keep_likeliest(&self, candidates: &mut Candidates<W::Id>, taken: &FxHashSet<W::Id>) {
        keep_best(candidates, |candidate| {
            // In `key and key`, the second is another key, whichever the verb prefers.
            let is_fresh = !taken.contains(&candidate.thing);
            let rank = candidate.rank;
            (
                CandidateRank { preferred: 0, whole_name: false, ..rank },
                is_fresh,
                rank.preferred,
                rank.whole_name,
            )
        });
        let (world, actor) = (self.scene.world, self.scene.actor);
        keep_best(candidates, |candidate| world.likelihood(actor, candidate.thing));
        // Of two coats that are alike, another person's is the less likely to be meant.
        candidates
            .sort_by_key(|candidate| (candidate.part, candidate.facts.contains(Flags::BORNE)));
    }

    /// Keeps just what an answer asked for, of the best candidates for a singular. False if no
    /// answer settles it.
    fn keep_pinned(&self, group: &Group<W::Id>, best: &mut Candidates<W::Id>) -> bool {
        let Some(pin) = self.pin_for(group) else { return false };
        match &pin.pinned {
            Pinned::These(things) if best.iter().any(|one| things.contains(&one.thing)) => {
                best.retain(|one| things.contains(&one.thing));
            }
            Pinned::Among | Pinned::These(_) | Pinned::Only(_) => return false,
            Pinned::OneOfEach => {
                let mut seen = FxHashSet::default();
                best.retain(|one| seen.insert(self.scene.world.name(one.thing).likeness()));
            }
            Pinned::All => {}
        }
        true
    }

    /// Whether the group is like `all chest`. Diku's `all.chest` does mean every chest.
    fn is_all_of_a_holder(&self, group: &Group<W::Id>, chosen: &[RankedThing<W::Id>]) -> bool {
        let holds_things = |one: &RankedThing<W::Id>| {
            !one.quality.plural && one.facts.intersects(Flags::CONTAINER | Flags::SUPPORTER)
        };
        matches!(group.head, Head::Words(_))
            && !self.tokens.list[group.span.start].dotted
            && self.tokens.word(group.span.start) == "all"
            && chosen.iter().all(holds_things)
    }
}

/// What became of each of `all` the candidates.
fn fates<Id: Copy + Eq + std::hash::Hash>(
    all: &[RankedThing<Id>],
    chosen: &[RankedThing<Id>],
    tie: Option<&Tie<Id>>,
    excepted: &FxHashSet<Id>,
) -> Vec<(Id, Fate)> {
    let winners: FxHashSet<Id> = chosen.iter().map(|winner| winner.thing).collect();
    let tied: FxHashSet<Id> = match tie {
        Some(tie) if tie.unlike => tie.rivals.iter().copied().collect(),
        _ => FxHashSet::default(),
    };
    let fate = |candidate: &RankedThing<Id>| match &candidate.thing {
        thing if tied.contains(thing) => Fate::Tied,
        thing if winners.contains(thing) => Fate::Chosen,
        thing if excepted.contains(thing) => Fate::Excepted,
        _ => candidate.why_not(chosen),
    };
    all.iter().map(|candidate| (candidate.thing, fate(candidate))).collect()
}
