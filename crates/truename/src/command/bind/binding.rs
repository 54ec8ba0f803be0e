//! Binding a whole phrase, and the two phrases of a sentence.
//!
//! 1. Exceptions that name things are bound first, so that no item chooses one of those.
//! 2. Each item of the list chooses in turn, and knows what the earlier ones took.
//! 3. Exceptions that only count, such as `but two`, are taken from the result.
//!
//! ```text
//! drop gems except a ruby and the diamonds    holding two rubies and two diamonds
//!
//! 1. both diamonds are excepted    2. `gems` is the two rubies    3. the first ruby is spared
//! ```

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Binder;
use super::choose::PhraseContext;
use super::phrase::{Group, Head, Join, ListItem, NounPhrase, items};
use super::rank::{RankedThing, keep_best, keep_countable};
use crate::command::tokens::{Ordinal, Quantity, Reason, TokenFailure};
use crate::command::{Filter, World};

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

/// What a phrase means.
#[derive(Clone, Debug)]
pub(crate) struct Binding<Id> {
    /// Never empty. Of a tie it has the first.
    pub things: SmallVec<[Id; 4]>,
    pub plural: bool,
    /// The verb can apply to at least one of them.
    pub fits: bool,
    /// The last item was named by its noun, not by an adjective alone.
    pub by_noun: bool,
    /// It is `all` before the singular of something that holds things. In `get all chest`, that is
    /// likelier to be two objects than one.
    pub all_of_a_holder: bool,
    pub(super) tie: Option<Tie<Id>>,
    /// There was only ever one candidate.
    pub(super) certain: bool,
}

impl<Id: Copy> Binding<Id> {
    /// The tie that the player must settle. One among look-alikes is not worth asking about.
    pub(crate) fn question(&self) -> Option<&Tie<Id>> {
        self.tie.as_ref().filter(|tie| tie.unlike)
    }

    /// The thing, if there is just one and no question about it.
    pub(crate) fn sole(&self) -> Option<Id> {
        match self.things[..] {
            [thing] if self.question().is_none() => Some(thing),
            _ => None,
        }
    }
}

type Bound<T, Id> = Result<T, TokenFailure<Id>>;

impl<W: World, A> Binder<'_, W, A> {
    /// Binds both objects of a sentence, each in the light of the other.
    pub(crate) fn bind_pair(
        &self,
        phrase: &NounPhrase<W::Id>,
        second: &Self,
        second_phrase: &NounPhrase<W::Id>,
    ) -> Bound<(Binding<W::Id>, Binding<W::Id>), W::Id> {
        if self.slot.inside_other {
            let mut holder = second.bind(second_phrase, None)?;
            self.prefer_holders_of(phrase, second, &mut holder);
            return Ok((self.bind(phrase, Some(holder.things[0]))?, holder));
        }
        // `put box in box` is about two boxes. So the second object avoids the likeliest first, and
        // the first is bound again if the second could change it, or if `explain` is to show it.
        let likely = self.scene.untraced(|| self.bind(phrase, None))?;
        let indirect = second.bind(second_phrase, likely.sole())?;
        if likely.certain && !self.scene.trace.is_on() {
            return Ok((likely, indirect));
        }
        Ok((self.bind(phrase, indirect.sole())?, indirect))
    }

    /// Of several boxes, `take coin from box` means one that has a coin in it.
    fn prefer_holders_of(
        &self,
        phrase: &NounPhrase<W::Id>,
        second: &Self,
        holder: &mut Binding<W::Id>,
    ) {
        let Some(tie) = &holder.tie else { return };
        let mut rivals = Vec::new();
        for &rival in &tie.rivals {
            if self.scene.work.spend()
                && self.scene.untraced(|| self.bind(phrase, Some(rival))).is_ok()
            {
                rivals.push(rival);
            }
        }
        if let Some(&first) = rivals.first() {
            holder.things[0] = first;
            holder.tie = second.tie(tie.at, rivals);
        }
    }

    /// Binds one phrase. `other` is the command's other object, if that is known.
    pub(crate) fn bind(
        &self,
        phrase: &NounPhrase<W::Id>,
        other: Option<W::Id>,
    ) -> Bound<Binding<W::Id>, W::Id> {
        let split =
            phrase.iter().position(|(join, _)| *join == Join::Except).unwrap_or(phrase.len());
        let (listed, exceptions) = phrase.split_at(split);
        let mut excepted = FxHashSet::default();
        for item in items(exceptions).filter(|item| !only_counts(&item[0].1)) {
            excepted.extend(self.named_exception(item, other)?);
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
        let has_exceptions = !exceptions.is_empty();
        let mut context =
            PhraseContext { other, excepted, taken: FxHashSet::default(), has_exceptions, is_list };
        for item in items(listed) {
            for candidate in self.choose(item, &context, &mut binding)? {
                // `coins and gold coins` has each coin once.
                if !is_list || context.taken.insert(candidate.thing) {
                    binding.things.push(candidate.thing);
                }
            }
        }
        for item in items(exceptions).filter(|item| only_counts(&item[0].1)) {
            self.count_out(item, other, &mut binding.things)?;
        }

        let reason = match binding.things.len() {
            0 => Reason::NothingToActOn,
            2.. if self.single => Reason::OnlyOne,
            _ => return Ok(binding),
        };
        // A possessive has had its groups turned round, so the first is not always the earliest.
        let start = phrase.iter().map(|(_, group)| group.span.start).min().unwrap_or(0);
        let end = phrase.iter().map(|(_, group)| group.span.end).max().unwrap_or(0);
        Err(TokenFailure::in_binding(reason, start..end))
    }

    pub(super) fn tie(&self, at: usize, rivals: Vec<W::Id>) -> Option<Tie<W::Id>> {
        let (&first, rest) = rivals.split_first()?;
        let world = self.scene.world;
        let unlike = rest.iter().any(|&rival| !world.name(rival).is_like(world.name(first)));
        Some(Tie { at, rivals, unlike, single: self.single })
    }

    /// All that a named exception covers. It never asks which, since to spare too much does no
    /// harm. It may name something outside the slot's scope, as long as the actor perceives it.
    fn named_exception(
        &self,
        item: &ListItem<W::Id>,
        other: Option<W::Id>,
    ) -> Bound<Vec<W::Id>, W::Id> {
        let group = &item[0].1;
        let mut found = match self.candidates(item, self.slot.scope(other.is_some()), other) {
            Ok(found) => found,
            Err(_) => self.candidates(item, &[Filter::ANYTHING], None)?,
        };
        match group.determiners.as_ordinal() {
            Some(ordinal) => {
                keep_countable(&mut found);
                found = found[self.counted(group, found.len(), ordinal, 1)?].into();
            }
            None => keep_best(&mut found, RankedThing::word_fit),
        }
        Ok(found.iter().map(|candidate| candidate.thing).collect())
    }

    /// Applies an exception such as `but two` or `but the last` to what has been bound.
    fn count_out(
        &self,
        item: &ListItem<W::Id>,
        other: Option<W::Id>,
        things: &mut SmallVec<[W::Id; 4]>,
    ) -> Bound<(), W::Id> {
        let group = &item[0].1;
        let mut named = self.candidates(item, &[Filter::ANYTHING], other)?;
        keep_best(&mut named, RankedThing::word_fit);
        let named: FxHashSet<W::Id> = named.iter().map(|candidate| candidate.thing).collect();
        let among: Vec<W::Id> =
            things.iter().copied().filter(|thing| named.contains(thing)).collect();
        let count = match group.determiners.quantity {
            Quantity::Count(count) | Quantity::Digits(count) => count,
            Quantity::All => among.len().max(1),
            Quantity::Both => 2,
            Quantity::Any | Quantity::Unstated => 1,
        };
        let ordinal = group.determiners.ordinal.unwrap_or(Ordinal::Nth(1));
        let spared: FxHashSet<&W::Id> =
            among[self.counted(group, among.len(), ordinal, count)?].iter().collect();
        things.retain(|thing| !spared.contains(thing));
        Ok(())
    }
}

/// Whether an exception picks some of what was bound, rather than naming things outright.
fn only_counts<Id: Copy>(group: &Group<Id>) -> bool {
    match (&group.head, group.determiners.quantity) {
        // `but two`, `but the last`
        (Head::Anything, quantity) => group.determiners.picks() && quantity != Quantity::All,
        // `but 2 rubies`, as against `but 2 ruby`
        (Head::Words(hits), Quantity::Digits(_)) => {
            hits.iter().any(|hit| hit.quality.plural || hit.quality.countable)
        }
        // `but a ruby`, as against `but any rubies`
        (Head::Words(hits), Quantity::Any) => !hits.iter().any(|hit| hit.quality.plural),
        (_, quantity) => matches!(quantity, Quantity::Count(_)),
    }
}
