//! Laying a form over the tokens: which words are the first object, the second and the modifiers.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

use super::Tier;
use crate::command::Flags;
use crate::command::grammar::{Shape, Takes};
use crate::command::sets::{Form, Merged, slots};
use crate::command::tokens::{Break, Tokens};

/// One way to share the tokens among a form's objects.
#[derive(Clone, Debug)]
pub(super) struct Division<'f> {
    pub form: &'f Form,
    /// In the order of the form. An empty span is an object that the player left out.
    pub first: Range<usize>,
    pub second: Range<usize>,
    /// Exceptions that trail the sentence, and belong to the first object.
    pub tail: Option<Range<usize>>,
    pub places: bool,
    pub link_typed: bool,
}

impl Division<'_> {
    /// Whether the command's second object is typed first.
    pub(super) fn is_swapped(&self) -> bool {
        matches!(self.form.shape, Shape::Two { swapped: true, .. })
    }
}

pub(super) type Divisions<'f> = SmallVec<[Division<'f>; 4]>;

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
        let mut plausible = SmallVec::new();
        for form in self.forms {
            if self.tokens.initials.include(form.initials) && form.particles.iter().all(is_typed) {
                plausible.push(form);
            }
        }
        plausible
    }

    pub(super) fn divisions(&self, forms: &[&'a Form], tier: Tier) -> Divisions<'a> {
        let mut divisions = Divisions::new();
        for form in forms.iter().filter(|form| tier.suits(&form.shape)) {
            match &form.shape {
                _ if self.tokens.fronted > 0 => self.add_fronted(form, tier, &mut divisions),
                Shape::Alone | Shape::One => self.add_single(form, tier, &mut divisions),
                Shape::Two { link, .. } => {
                    self.add_double(form, link.as_deref(), tier, &mut divisions)
                }
            }
        }
        if divisions.len() < 2 {
            return divisions;
        }
        let particles = |division: &Division<'_>| Reverse(division.form.particles.len());
        match tier {
            Tier::Linked | Tier::Adjacent => {
                divisions.sort_by_key(|division| Reverse(division.first.end))
            }
            Tier::Whole | Tier::Placed => {
                divisions.sort_by_key(|division| (division.link_typed, particles(division)))
            }
            // A question is about the verb that was typed, if it can be.
            _ => divisions.sort_by_key(|division| {
                let by_rule = division.form.by_rule;
                (division.link_typed, particles(division), division.is_swapped(), by_rule)
            }),
        }
        if matches!(tier, Tier::WholeUnfinished | Tier::PlacedUnfinished) {
            // Without their second objects, one command's forms are all the same.
            divisions.dedup_by_key(|division| {
                (division.form.entry, division.is_swapped(), division.first.clone())
            });
        }
        divisions
    }

    fn body(&self) -> Range<usize> {
        self.tokens.fronted..self.end.token
    }

    fn division(&self, form: &'a Form, first: Range<usize>, second: Range<usize>) -> Division<'a> {
        Division { form, first, second, tail: None, places: true, link_typed: false }
    }

    /// A division of the first object alone.
    fn single(&self, form: &'a Form, first: Range<usize>) -> Division<'a> {
        self.division(form, first, self.end.token..self.end.token)
    }

    fn add_single(&self, form: &'a Form, tier: Tier, divisions: &mut Divisions<'a>) {
        let takes_text = || {
            let (direct, _) = slots(self.merged, form.entry);
            direct.is_some_and(|slot| matches!(slot.takes, Takes::Text | Takes::Line))
        };
        let wants_words = match (&form.shape, tier) {
            (Shape::Alone, Tier::Whole) | (Shape::One, Tier::Empty) => false,
            // Free text would swallow any preposition, so it waits for the linked divisions.
            (Shape::One, Tier::Whole) if !takes_text() => true,
            (Shape::One, Tier::Placed) => true,
            _ => return,
        };
        let division = Division { places: tier == Tier::Placed, ..self.single(form, self.body()) };
        self.place_particles(division.clone(), 0, wants_words, divisions);
        // `pick all up except the key`
        if let Some((before, tail)) =
            self.split_tail(self.body()).filter(|_| !form.particles.is_empty())
        {
            self.place_particles(
                Division { first: before, tail: Some(tail), ..division },
                0,
                wants_words,
                divisions,
            );
        }
    }

    fn add_double(
        &self,
        form: &'a Form,
        link: Option<&str>,
        tier: Tier,
        divisions: &mut Divisions<'a>,
    ) {
        let body = self.body();
        match (tier, link) {
            (Tier::Whole | Tier::Empty, Some(link)) => {
                if let Some(before) = self.tokens.before_modifier(body.clone(), link) {
                    let dangling =
                        Division { link_typed: true, ..self.single(form, body.start..before) };
                    self.place_particles(dangling, 0, tier == Tier::Whole, divisions);
                }
            }
            // Free text would fit as a whole, though the second object is in it.
            (Tier::WholeUnfinished, _) if self.starts_with_text(form) => {}
            (Tier::WholeUnfinished | Tier::PlacedUnfinished, _)
                if form.needs_second && self.may_stand_alone(form) =>
            {
                let places = tier == Tier::PlacedUnfinished;
                self.place_particles(
                    Division { places, ..self.single(form, body.clone()) },
                    0,
                    true,
                    divisions,
                );
            }
            (Tier::Adjacent, None) => {
                for split in (body.start + 1..body.end).filter(|&at| self.may_split_at(at)) {
                    let division = self.division(form, body.start..split, split..body.end);
                    self.place_particles(division, 0, true, divisions);
                }
            }
            (Tier::Adjacent, Some(link)) => {
                // `put in the box the coin`
                let Some(after) = self.tokens.after_modifier(body.clone(), link) else { return };
                for split in after + 1..body.end {
                    let division = self.division(form, split..body.end, after..split);
                    self.place_particles(
                        Division { link_typed: true, ..division },
                        0,
                        true,
                        divisions,
                    );
                }
            }
            _ => {}
        }
        let is_swapped = matches!(form.shape, Shape::Two { swapped: true, .. });
        if tier == Tier::Empty && form.needs_second && !is_swapped {
            self.place_particles(self.single(form, body), 0, false, divisions);
        }
        if let (Tier::Linked | Tier::Empty, Some(link)) = (tier, link) {
            self.add_linked(form, link, tier == Tier::Linked, divisions);
        }
    }

    fn add_linked(
        &self,
        form: &'a Form,
        link: &str,
        wants_words: bool,
        divisions: &mut Divisions<'a>,
    ) {
        let body = self.body();
        let last_start = if wants_words { body.end } else { body.start + 2 };
        let links = self.tokens.modifiers(body.clone(), link);
        for Range { start: at, end: after } in
            links.filter(|link| link.start <= last_start && link.end < body.end)
        {
            let division = Division {
                link_typed: true,
                ..self.division(form, body.start..at, after..body.end)
            };
            self.place_particles(division.clone(), 0, wants_words, divisions);
            if let Some((second, tail)) = self.split_tail(after..body.end) {
                self.place_particles(
                    Division { second, tail: Some(tail), ..division },
                    0,
                    wants_words,
                    divisions,
                );
            }
        }
    }

    /// No object ends in `the`.
    fn may_split_at(&self, at: usize) -> bool {
        self.tokens.word(at - 1) != "the"
    }

    /// `in the bowl put the quill`
    fn add_fronted(&self, form: &'a Form, tier: Tier, divisions: &mut Divisions<'a>) {
        let (Shape::Two { link: Some(link), .. }, Tier::Linked | Tier::Empty) = (&form.shape, tier)
        else {
            return;
        };
        let front = 0..self.tokens.fronted;
        if let Some(after) =
            self.tokens.after_modifier(front.clone(), link).filter(|&after| after < front.end)
        {
            let division =
                Division { link_typed: true, ..self.division(form, self.body(), after..front.end) };
            self.place_particles(division, 0, tier == Tier::Linked, divisions);
        }
    }

    /// Whether the object that is typed first says anything by itself. A second object does only if it
    /// is someone, as in `feed the troll`.
    fn may_stand_alone(&self, form: &Form) -> bool {
        let second = || slots(self.merged, form.entry).1;
        matches!(form.shape, Shape::Two { swapped: false, .. })
            || second().is_some_and(|slot| slot.fits.requires(Flags::PERSON))
    }

    fn starts_with_text(&self, form: &Form) -> bool {
        let first = || slots(self.merged, form.entry).0;
        form.needs_second
            && first().is_some_and(|slot| matches!(slot.takes, Takes::Text | Takes::Line))
    }

    /// Splits `span` at its first `except`, into what comes before and the exceptions.
    fn split_tail(&self, span: Range<usize>) -> Option<(Range<usize>, Range<usize>)> {
        (span.start + 1..span.end).find_map(|at| {
            let after = self.tokens.after_except(at..span.end).filter(|&after| after < span.end)?;
            Some((span.start..at, after..span.end))
        })
    }

    /// Adds a division for each way to find the form's particles, from the `placed`th on, at the
    /// edges of the objects. `wants_words` says whether a first object should be left.
    fn place_particles(
        &self,
        mut division: Division<'a>,
        placed: usize,
        wants_words: bool,
        divisions: &mut Divisions<'a>,
    ) {
        let tokens = self.tokens;
        division.first = tokens.without_commas(division.first);
        division.second = tokens.without_commas(division.second);
        let Some(particle) = division.form.particles.get(placed) else {
            if division.first.is_empty() != wants_words {
                divisions.push(division);
            }
            return;
        };
        let (first, second) = (division.first.clone(), division.second.clone());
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
                Division { first, second, ..division.clone() },
                placed + 1,
                wants_words,
                divisions,
            );
        }
    }
}
