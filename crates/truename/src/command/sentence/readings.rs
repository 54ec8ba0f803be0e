//! Laying a form over the tokens: which words are the first object, the second and the modifiers.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

use super::tokens::Break;
use super::{Form, Shape, Takes, Tokens, slots};
use crate::command::sets::Merged;

/// The kinds of reading, in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    /// One object with no place in it, so that a whole name comes before any split.
    Whole,
    /// The same, where the verb needs a second object as well.
    WholeUnfinished,
    /// Two objects with a preposition between, the longest first object first.
    Linked,
    /// No first object.
    Empty,
    /// Two objects with nothing between.
    Adjacent,
    /// One object, with places.
    Placed,
    /// The same, where the verb needs a second object as well.
    PlacedUnfinished,
}

impl Tier {
    pub(super) const ALL: [Self; 7] = [
        Self::Whole,
        Self::WholeUnfinished,
        Self::Linked,
        Self::Empty,
        Self::Adjacent,
        Self::Placed,
        Self::PlacedUnfinished,
    ];
}

#[derive(Clone, Debug)]
pub(super) struct Reading<'f> {
    pub form: &'f Form,
    /// In the order of the form. An empty span is an object that the player left out.
    pub first: Range<usize>,
    pub second: Range<usize>,
    /// Exceptions that trail the sentence, and belong to the first object.
    pub tail: Option<Range<usize>>,
    pub places: bool,
    pub link_typed: bool,
    /// Nothing marks where one object ends, so both must be plainly named and suit the verb.
    pub adjacent: bool,
}

pub(super) type Readings<'f> = SmallVec<[Reading<'f>; 4]>;

pub(super) struct Layout<'a, A> {
    pub merged: &'a Merged<A>,
    pub tokens: &'a Tokens<'a>,
    pub forms: &'a [Form],
    pub end: Break,
}

impl<'a, A> Layout<'a, A> {
    /// The forms whose modifiers were typed, give or take a missing second object.
    pub(super) fn plausible_forms(&self) -> SmallVec<[&'a Form; 16]> {
        let is_typed = |particle: &String| {
            self.tokens.modifiers(self.body(), particle).next().is_some()
                || self.tokens.has_adverb(particle, self.end.end)
        };
        let alike = self.forms.chunk_by(|one, next| one.particles == next.particles);
        alike.filter(|forms| forms[0].particles.iter().all(is_typed)).flatten().collect()
    }

    pub(super) fn readings(&self, forms: &[&'a Form], tier: Tier) -> Readings<'a> {
        let mut readings = Readings::new();
        for form in forms {
            match &form.shape {
                _ if self.tokens.fronted > 0 => self.add_fronted(form, tier, &mut readings),
                Shape::Alone | Shape::One => self.add_single(form, tier, &mut readings),
                Shape::Two { link, .. } => {
                    self.add_double(form, link.as_deref(), tier, &mut readings)
                }
            }
        }
        let particles = |reading: &Reading<'_>| Reverse(reading.form.particles.len());
        match tier {
            Tier::Linked | Tier::Adjacent => {
                readings.sort_by_key(|reading| Reverse(reading.first.end))
            }
            Tier::Whole | Tier::Placed => {
                readings.sort_by_key(|reading| (reading.link_typed, particles(reading)))
            }
            // A question is about the verb that was typed, if it can be.
            _ => readings.sort_by_key(|reading| {
                (reading.link_typed, particles(reading), reading.form.by_rule)
            }),
        }
        if matches!(tier, Tier::WholeUnfinished | Tier::PlacedUnfinished) {
            // Without their second objects, one command's forms are all the same.
            readings.dedup_by_key(|reading| (reading.form.entry, reading.first.clone()));
        }
        readings
    }

    fn body(&self) -> Range<usize> {
        self.tokens.fronted..self.end.token
    }

    fn reading(&self, form: &'a Form, first: Range<usize>, second: Range<usize>) -> Reading<'a> {
        Reading {
            form,
            first,
            second,
            tail: None,
            places: true,
            link_typed: false,
            adjacent: false,
        }
    }

    /// A reading of the first object alone.
    fn single(&self, form: &'a Form, first: Range<usize>) -> Reading<'a> {
        self.reading(form, first, self.end.token..self.end.token)
    }

    fn add_single(&self, form: &'a Form, tier: Tier, readings: &mut Readings<'a>) {
        let takes_text = || {
            let (direct, _) = slots(self.merged, form.entry);
            direct.is_some_and(|slot| matches!(slot.takes, Takes::Text | Takes::Line))
        };
        let wants_words = match (&form.shape, tier) {
            (Shape::Alone, Tier::Whole) | (Shape::One, Tier::Empty) => false,
            // Free text would swallow any preposition, so it waits for the linked readings.
            (Shape::One, Tier::Whole) if !takes_text() => true,
            (Shape::One, Tier::Placed) => true,
            _ => return,
        };
        let reading = Reading { places: tier == Tier::Placed, ..self.single(form, self.body()) };
        self.place_particles(reading.clone(), 0, wants_words, readings);
        // `pick all up except the key`
        if let Some((before, tail)) =
            self.split_tail(self.body()).filter(|_| !form.particles.is_empty())
        {
            self.place_particles(
                Reading { first: before, tail: Some(tail), ..reading },
                0,
                wants_words,
                readings,
            );
        }
    }

    fn add_double(
        &self,
        form: &'a Form,
        link: Option<&str>,
        tier: Tier,
        readings: &mut Readings<'a>,
    ) {
        let body = self.body();
        match (tier, link) {
            (Tier::Whole | Tier::Empty, Some(link)) => {
                if let Some(before) = self.tokens.before_modifier(body.clone(), link) {
                    let dangling =
                        Reading { link_typed: true, ..self.single(form, body.start..before) };
                    self.place_particles(dangling, 0, tier == Tier::Whole, readings);
                }
            }
            (Tier::WholeUnfinished | Tier::PlacedUnfinished, _) if self.needs_second(form) => {
                let places = tier == Tier::PlacedUnfinished;
                self.place_particles(
                    Reading { places, ..self.single(form, body.clone()) },
                    0,
                    true,
                    readings,
                );
            }
            (Tier::Adjacent, None) => {
                for split in body.start + 1..body.end {
                    let reading = Reading {
                        adjacent: true,
                        ..self.reading(form, body.start..split, split..body.end)
                    };
                    self.place_particles(reading, 0, true, readings);
                }
            }
            (Tier::Adjacent, Some(link)) => {
                // `put in the box the coin`
                let Some(after) = self.tokens.after_modifier(body.clone(), link) else { return };
                for split in after + 1..body.end {
                    let reading = self.reading(form, split..body.end, after..split);
                    self.place_particles(
                        Reading { link_typed: true, adjacent: true, ..reading },
                        0,
                        true,
                        readings,
                    );
                }
            }
            _ => {}
        }
        if tier == Tier::Empty && self.needs_second(form) {
            self.place_particles(self.single(form, body), 0, false, readings);
        }
        if let (Tier::Linked | Tier::Empty, Some(link)) = (tier, link) {
            self.add_linked(form, link, tier == Tier::Linked, readings);
        }
    }

    fn add_linked(
        &self,
        form: &'a Form,
        link: &str,
        wants_words: bool,
        readings: &mut Readings<'a>,
    ) {
        let body = self.body();
        let last_start = if wants_words { body.end } else { body.start + 2 };
        let links = self.tokens.modifiers(body.clone(), link);
        for Range { start: at, end: after } in
            links.filter(|link| link.start <= last_start && link.end < body.end)
        {
            let reading =
                Reading { link_typed: true, ..self.reading(form, body.start..at, after..body.end) };
            self.place_particles(reading.clone(), 0, wants_words, readings);
            if let Some((second, tail)) = self.split_tail(after..body.end) {
                self.place_particles(
                    Reading { second, tail: Some(tail), ..reading },
                    0,
                    wants_words,
                    readings,
                );
            }
        }
    }

    /// `in the bowl put the quill`
    fn add_fronted(&self, form: &'a Form, tier: Tier, readings: &mut Readings<'a>) {
        let (Shape::Two { link: Some(link), .. }, Tier::Linked | Tier::Empty) = (&form.shape, tier)
        else {
            return;
        };
        let front = 0..self.tokens.fronted;
        if let Some(after) =
            self.tokens.after_modifier(front.clone(), link).filter(|&after| after < front.end)
        {
            let reading =
                Reading { link_typed: true, ..self.reading(form, self.body(), after..front.end) };
            self.place_particles(reading, 0, tier == Tier::Linked, readings);
        }
    }

    /// Whether the verb, with this form's particles, has no sentence with just one object.
    fn needs_second(&self, form: &Form) -> bool {
        matches!(form.shape, Shape::Two { swapped: false, .. })
            && !self
                .forms
                .iter()
                .any(|other| other.shape == Shape::One && other.particles == form.particles)
    }

    /// Splits `span` at its first `except`, into what comes before and the exceptions.
    fn split_tail(&self, span: Range<usize>) -> Option<(Range<usize>, Range<usize>)> {
        (span.start + 1..span.end).find_map(|at| {
            let after = self.tokens.after_except(at..span.end).filter(|&after| after < span.end)?;
            Some((span.start..at, after..span.end))
        })
    }

    /// Adds a reading for each way to find the form's particles, from the `placed`th on, at the
    /// edges of the objects. `wants_words` says whether a first object should be left.
    fn place_particles(
        &self,
        mut reading: Reading<'a>,
        placed: usize,
        wants_words: bool,
        readings: &mut Readings<'a>,
    ) {
        let tokens = self.tokens;
        reading.first = tokens.without_commas(reading.first);
        reading.second = tokens.without_commas(reading.second);
        let Some(particle) = reading.form.particles.get(placed) else {
            if reading.first.is_empty() != wants_words {
                readings.push(reading);
            }
            return;
        };
        let (first, second) = (reading.first.clone(), reading.second.clone());
        let front = tokens.after_modifier(first.clone(), particle);
        let back =
            tokens.before_modifier(first.clone(), particle).filter(|_| front != Some(first.end));
        let last = tokens.before_modifier(second.clone(), particle).filter(|&at| at > second.start);
        let places = [
            front.map(|after| (after..first.end, second.clone())),
            back.map(|before| (first.start..before, second.clone())),
            last.map(|before| (first.clone(), second.start..before)),
            tokens.has_adverb(particle, self.end.end).then_some((first, second)),
        ];
        for (first, second) in places.into_iter().flatten() {
            self.place_particles(
                Reading { first, second, ..reading.clone() },
                placed + 1,
                wants_words,
                readings,
            );
        }
    }
}
