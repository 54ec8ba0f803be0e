//! Making a reading of one division.
//!
//! 1. Each object's words are parsed for its slot.
//! 2. The noun phrases among them are bound, each in the light of the other.
//! 3. The reading is ranked.
//! 4. Its meaning is the first thing left to ask, going from left to right, or else a plan.
//!
//! ```text
//! give (key) to ()    with two keys    "which key?", and once that is answered, "to whom?"
//! ```
//!
//! Here `first` and `second` are the objects in the order of the form. `direct` and `indirect` are
//! the command's, which `give Ann the key` has the other way round.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::divisions::Division;
use super::{Gap, Meaning, Plan, Reading, ReadingRank, Tier, objects, ways};
use crate::command::bind::{Binder, Binding, Matcher, NounPhrase, PhraseReader, Pin, Pool, Tie};
use crate::command::grammar::{Shape, Takes};
use crate::command::scene::Scene;
use crate::command::sets::Form;
use crate::command::tokens::{Break, Reason, TokenFailure, Tokens};
use crate::command::{Object, Slot, Wants, World};
use crate::names::fold;

/// What all the attempts at one sentence share.
pub(super) struct Parser<'s, W: World, A> {
    pub scene: &'s Scene<'s, W, A>,
    pub tokens: &'s Tokens<'s>,
    pub matcher: Matcher<'s, W, A>,
    pub forms: &'s [Form],
    pub pins: &'s [Pin<W::Id>],
}

/// One object's words, parsed but not yet bound.
#[expect(
    clippy::large_enum_variant,
    reason = "the large variant is the usual one, and is never stored"
)]
enum ObjectWords<'s, Id> {
    /// The form has no such object.
    Absent,
    /// The player left it out.
    Missing(&'s Slot),
    Things(&'s Slot, Pool, NounPhrase<Id>),
    /// A direction or a number.
    Value(Object<Id>),
    /// A direction, which the words only describe.
    Way(String),
    /// The bytes of some free text.
    Text(Range<usize>),
}

/// What the objects that are things have been bound to.
struct Bindings<Id> {
    direct: Option<Binding<Id>>,
    indirect: Option<Binding<Id>>,
}

impl<Id: Copy> Bindings<Id> {
    fn iter(&self) -> impl DoubleEndedIterator<Item = &Binding<Id>> {
        self.direct.iter().chain(&self.indirect)
    }
}

impl<'s, W: World, A> Parser<'s, W, A> {
    pub(super) fn attempt(
        &mut self,
        division: &Division<'s>,
        tier: Tier,
        end: Break,
    ) -> Result<Reading<W::Id>, TokenFailure<W::Id>> {
        let form = division.form;
        let swapped = form.shape.is_swapped();
        let (direct_slot, indirect_slot) = self.scene.commands.merged.slots(form.entry);
        let (first_slot, second_slot) = match form.shape {
            Shape::Alone => (None, None),
            Shape::One => (direct_slot, None),
            Shape::Two { swapped: false, .. } => (direct_slot, indirect_slot),
            Shape::Two { swapped: true, .. } => (indirect_slot, direct_slot),
        };
        let first =
            self.parse_object(first_slot, division.first.clone(), !swapped, division, end)?;
        let second =
            self.parse_object(second_slot, division.second.clone(), swapped, division, end)?;
        let (direct, indirect) = if swapped { (&second, &first) } else { (&first, &second) };
        let bound = self.bind(form.entry, direct, indirect)?;

        let rank = rank(tier, [&first, &second], &bound);
        if tier == Tier::Adjacent
            && (rank.is_unfit || !is_plainly_two(division, indirect_slot, &bound))
        {
            return Err(TokenFailure::new(Reason::Leftover, division.second.clone()));
        }
        let free_text = match (&first, &second) {
            (_, ObjectWords::Text(bytes)) | (ObjectWords::Text(bytes), _) => Some(bytes.clone()),
            _ => None,
        };
        let takes_line =
            [first_slot, second_slot].iter().flatten().any(|slot| slot.takes == Takes::Line);
        let line_end = self.tokens.text.len();
        let (stop, next) = if takes_line && free_text.is_some() {
            (line_end, line_end)
        } else {
            (end.end, end.next)
        };

        let meaning = if let ObjectWords::Missing(slot) = first {
            Meaning::Missing(self.gap_for_first(division, slot, &bound))
        } else if let Some(tie) = first_question(direct_slot, &bound) {
            Meaning::Which(tie.clone())
        } else {
            let plan = Plan {
                plural: bound.direct.as_ref().is_some_and(|binding| binding.plural),
                direct: self.objects_of(direct, bound.direct),
                indirect: self.objects_of(indirect, bound.indirect).pop(),
                free_text,
                ..Plan::bare(form.entry)
            };
            match second {
                ObjectWords::Missing(slot) => {
                    Meaning::Missing(self.gap_for_second(division, slot, plan, end))
                }
                _ => Meaning::Plan(self.with_modifiers(plan, division, stop)),
            }
        };
        let is_unfinished =
            matches!(first, ObjectWords::Missing(_)) || matches!(second, ObjectWords::Missing(_));
        Ok(Reading { meaning, rank, is_unfinished, end: stop, next })
    }

    fn parse_object(
        &mut self,
        slot: Option<&'s Slot>,
        span: Range<usize>,
        is_direct: bool,
        division: &Division<'_>,
        end: Break,
    ) -> Result<ObjectWords<'s, W::Id>, TokenFailure<W::Id>> {
        let (scene, tokens) = (self.scene, self.tokens);
        // Only things can have exceptions.
        let has_things = slot.is_some_and(Slot::takes_things) && !span.is_empty();
        if is_direct
            && !has_things
            && let Some(tail) = &division.tail
        {
            return Err(TokenFailure::new(Reason::Leftover, tail.start - 1..tail.end));
        }
        let Some(slot) = slot else { return Ok(ObjectWords::Absent) };
        if span.is_empty() {
            return Ok(ObjectWords::Missing(slot));
        }
        match slot.takes {
            Takes::Things => self.parse_phrase(slot, span, is_direct, division),
            Takes::Direction => {
                if let Some(direction) = objects::direction(scene.commands, tokens, span.clone()) {
                    return Ok(ObjectWords::Value(Object::Direction(direction)));
                }
                match ways::described(scene, tokens, span.clone()) {
                    Some(direction) => Ok(ObjectWords::Way(direction)),
                    None => Err(TokenFailure::new(Reason::NotADirection, span)),
                }
            }
            Takes::Number => match objects::number(tokens, span.clone()) {
                Some(number) => Ok(ObjectWords::Value(Object::Number(number))),
                None => Err(TokenFailure::new(Reason::NotANumber, span)),
            },
            Takes::Text | Takes::Line => {
                let mut bytes = objects::text_span(tokens, span.clone(), end.end);
                if slot.takes == Takes::Line && span.end == end.token {
                    bytes.end = tokens.text.len();
                }
                Ok(ObjectWords::Text(bytes))
            }
        }
    }

    fn parse_phrase(
        &mut self,
        slot: &'s Slot,
        span: Range<usize>,
        is_direct: bool,
        division: &Division<'_>,
    ) -> Result<ObjectWords<'s, W::Id>, TokenFailure<W::Id>> {
        let (scene, entry) = (self.scene, division.form.entry);
        let command = scene.command(entry);
        let staff = command.staff_permission();
        let pool = self.matcher.pool(slot, staff);
        let tail = if is_direct { division.tail.clone() } else { None };
        // In `get folder cab`, what is taken shows whether the cabinet was meant.
        let (direct_slot, _) = scene.commands.merged.slots(entry);
        let is_source = !is_direct && direct_slot.is_some_and(|slot| slot.inside_other);
        let mut reader = PhraseReader {
            scene,
            tokens: self.tokens,
            matcher: &mut self.matcher,
            slot,
            key: command.key(),
            pool,
            lender: scene.commands.at(entry).lender(),
            staff,
            places: division.places,
            exceptions: is_direct && tail.is_none(),
            nounless: false,
            is_at_stake: !command.is_passive() && !is_source,
        };
        Ok(ObjectWords::Things(slot, pool, reader.read(span, tail)?))
    }

    fn bind(
        &self,
        entry: usize,
        direct: &ObjectWords<'_, W::Id>,
        indirect: &ObjectWords<'_, W::Id>,
    ) -> Result<Bindings<W::Id>, TokenFailure<W::Id>> {
        let binder = |slot, pool: &Pool, single| Binder {
            scene: self.scene,
            tokens: self.tokens,
            pool: self.matcher.things(*pool),
            slot,
            key: self.scene.command(entry).key(),
            lender: self.scene.commands.at(entry).lender(),
            pins: self.pins,
            single,
        };
        let (direct, indirect) = match (direct, indirect) {
            (
                ObjectWords::Things(slot, pool, phrase),
                ObjectWords::Things(other_slot, other_pool, other_phrase),
            ) => {
                let other = binder(other_slot, other_pool, true);
                let (direct, indirect) =
                    binder(slot, pool, slot.single).bind_pair(phrase, &other, other_phrase)?;
                (Some(direct), Some(indirect))
            }
            (ObjectWords::Things(slot, pool, phrase), _) => {
                (Some(binder(slot, pool, slot.single).bind(phrase, None)?), None)
            }
            (_, ObjectWords::Things(slot, pool, phrase)) => {
                (None, Some(binder(slot, pool, true).bind(phrase, None)?))
            }
            _ => (None, None),
        };
        Ok(Bindings { direct, indirect })
    }

    fn objects_of(
        &self,
        words: &ObjectWords<'_, W::Id>,
        bound: Option<Binding<W::Id>>,
    ) -> SmallVec<[Object<W::Id>; 1]> {
        if let Some(binding) = bound {
            return binding.things.into_iter().map(Object::Thing).collect();
        }
        match words {
            ObjectWords::Value(value) => smallvec![value.clone()],
            ObjectWords::Way(direction) => smallvec![Object::Direction(direction.clone())],
            ObjectWords::Text(bytes) => {
                let text = objects::unquote(&self.tokens.text[bytes.clone()]);
                smallvec![Object::Text(text.to_owned())]
            }
            ObjectWords::Absent | ObjectWords::Missing(_) | ObjectWords::Things(..) => {
                SmallVec::new()
            }
        }
    }

    /// Finishes a plan with how it was typed. The command stops at the byte `end`.
    fn with_modifiers(
        &self,
        mut plan: Plan<W::Id>,
        division: &Division<'_>,
        end: usize,
    ) -> Plan<W::Id> {
        let form = division.form;
        plan.objects =
            [&division.first, &division.second].map(|span| self.tokens.bytes(span.clone()));
        if form.shape.is_swapped() {
            plan.objects.reverse();
        }
        plan.modifiers.clone_from(&form.particles);
        plan.modifiers.extend(form.shape.link().map(str::to_owned));
        for span in self.tokens.adverbs.iter().filter(|span| span.end <= end) {
            let is_in_text = plan.free_text.as_ref().is_some_and(|text| text.contains(&span.start));
            let adverb = fold(&self.tokens.text[span.clone()]);
            if !is_in_text && !form.particles.contains(&adverb) {
                plan.adverbs.push(adverb);
            }
        }
        plan
    }

    fn gap_for_first(
        &self,
        division: &Division<'_>,
        slot: &Slot,
        bound: &Bindings<W::Id>,
    ) -> Gap<W::Id> {
        let form = division.form;
        let mut gap =
            gap(division, slot, !form.shape.is_swapped(), self.byte_before(division.first.start));
        gap.other = bound.iter().rev().find_map(Binding::sole);
        // A person is introduced by the verb's particle: `Whom do you want to talk to?`
        if form.particles.is_empty()
            && slot.wants_person()
            && let Some(sentence) = self.scene.command(form.entry).sentence()
            && let Some(particle) = sentence.particles.first()
            && matches!(particle.as_str(), "to" | "at" | "with")
        {
            gap.links.push(particle.clone());
        }
        gap
    }

    /// `plan` has the object that was typed.
    fn gap_for_second(
        &self,
        division: &Division<'_>,
        slot: &Slot,
        plan: Plan<W::Id>,
        end: Break,
    ) -> Gap<W::Id> {
        // It belongs before any `please` or `where it was`, unless that is part of some free text.
        let at = if plan.free_text.is_some() { end.end } else { self.byte_before(end.token) };
        let before: Vec<_> = plan.direct.into_iter().chain(plan.indirect).collect();
        let other = before.last().and_then(Object::thing);
        Gap {
            before,
            other,
            links: self.links(division),
            ..gap(division, slot, division.form.shape.is_swapped(), at)
        }
    }

    /// The prepositions that could introduce the missing second object, the verb's own first.
    fn links(&self, division: &Division<'_>) -> Vec<String> {
        let own = division.form;
        let forms = if division.link_typed { std::slice::from_ref(own) } else { self.forms };
        let is_alike = |form: &&Form| {
            form.particles == own.particles && form.shape.is_swapped() == own.shape.is_swapped()
        };
        let mut alike: Vec<&Form> = forms.iter().filter(is_alike).collect();
        alike.sort_by_key(|form| form.by_rule);
        alike.into_iter().filter_map(|form| form.shape.link()).map(str::to_owned).collect()
    }

    /// Where the word before a token ends, even if that is the verb.
    fn byte_before(&self, token: usize) -> usize {
        match self.tokens.list[self.tokens.fronted..token].last() {
            Some(before) => before.span.end,
            None => self.tokens.rest,
        }
    }
}

/// The rank of a division of this tier, now that its objects are known.
fn rank<Id: Copy>(
    mut tier: Tier,
    objects: [&ObjectWords<'_, Id>; 2],
    bound: &Bindings<Id>,
) -> ReadingRank {
    if tier < Tier::Linked && bound.iter().any(|binding| binding.all_of_a_holder) {
        tier = Tier::Unlikely;
    }
    // `climb the ladder` is about the ladder, if the game has one.
    if objects.iter().any(|words| matches!(words, ObjectWords::Way(_))) {
        tier = tier.max(Tier::Unlikely);
    }
    ReadingRank { tier, is_unfit: bound.iter().any(|binding| !binding.fits) }
}

/// Whether two objects with nothing between them are surely two. The one that is typed first must
/// end in its noun, or `take red box` would take something red from the box. So must one that need
/// not be there.
fn is_plainly_two<Id>(
    division: &Division<'_>,
    indirect_slot: Option<&Slot>,
    bound: &Bindings<Id>,
) -> bool {
    let has_noun =
        |object: &Option<Binding<Id>>| object.as_ref().is_none_or(|binding| binding.by_noun);
    let is_indirect_first =
        (division.first.start > division.second.start) != division.form.shape.is_swapped();
    let leading = if is_indirect_first { &bound.indirect } else { &bound.direct };
    let is_optional = indirect_slot.is_some_and(|slot| slot.optional);
    has_noun(leading) && (!is_optional || has_noun(&bound.indirect))
}

/// What is inside the second object depends on which that is, so then it is asked about first.
fn first_question<'b, Id: Copy>(
    direct_slot: Option<&Slot>,
    bound: &'b Bindings<Id>,
) -> Option<&'b Tie<Id>> {
    let mut ties = bound.iter().filter_map(Binding::question);
    if direct_slot.is_some_and(|slot| slot.inside_other) { ties.next_back() } else { ties.next() }
}

/// A gap with nothing known about the other object.
fn gap<Id>(division: &Division<'_>, slot: &Slot, is_direct: bool, at: usize) -> Gap<Id> {
    let wants = match slot.takes {
        Takes::Things if slot.wants_person() => Wants::Person,
        Takes::Things => Wants::Thing,
        Takes::Direction => Wants::Direction,
        Takes::Number => Wants::Number,
        Takes::Text | Takes::Line => Wants::Text,
    };
    Gap {
        at,
        entry: division.form.entry,
        is_direct,
        other: None,
        wants,
        particles: division.form.particles.clone(),
        before: Vec::new(),
        links: Vec::new(),
        link_typed: division.link_typed,
    }
}
