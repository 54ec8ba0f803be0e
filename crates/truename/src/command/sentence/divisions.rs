//! Laying a form over the tokens: which words are the first object, the second and the modifiers.
//!
//! 1. The words are cut in two at each place where the form's preposition is spelled, or anywhere
//!    if it has none.
//! 2. Each of its particles is then found at an edge of an object, in every way that it can be.
//!
//! Nothing here knows what the words name.
//!
//! ```text
//! put the key down in the box in the bag    as `put down _ in _`
//!
//! (the key) in (the box in the bag)         `down` closes the first object
//! ```
//!
//! The cut at the second `in` gives nothing, since `down` would then be inside an object.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

use super::Tier;
use crate::command::Slot;
use crate::command::grammar::Shape;
use crate::command::sets::{Form, Merged};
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
    /// Whether an object may say where it is: `the coin in the jar`.
    pub places: bool,
    /// Whether the form's preposition is among the words.
    pub link_typed: bool,
}

pub(super) type Divisions<'f> = SmallVec<[Division<'f>; 4]>;

/// Whether a division should leave any words for its first object.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FirstObject {
    Typed,
    Empty,
}

/// The tokens up to one break, and the forms to lay over them.
pub(super) struct Layout<'a, A> {
    pub merged: &'a Merged<A>,
    pub tokens: &'a Tokens<'a>,
    pub forms: &'a [Form],
    pub end: Break,
}

impl<'a, A> Layout<'a, A> {
    /// The forms whose particles were all typed.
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

    /// The divisions of one tier, in the order to try them.
    pub(super) fn divisions(&self, forms: &[&'a Form], tier: Tier) -> Divisions<'a> {
        let mut divisions = Divisions::new();
        for form in forms.iter().filter(|form| tier.suits(&form.shape)) {
            match form.shape {
                _ if self.tokens.fronted > 0 => self.add_fronted(form, tier, &mut divisions),
                Shape::Alone | Shape::One => self.add_single(form, tier, &mut divisions),
                Shape::Two { .. } => self.add_double(form, tier, &mut divisions),
            }
        }
        if divisions.len() > 1 {
            put_in_order(&mut divisions, tier);
        }
        divisions
    }

    /// The tokens after the verb.
    fn body(&self) -> Range<usize> {
        self.tokens.fronted..self.end.token
    }

    /// A division of the first object alone.
    fn single(&self, form: &'a Form, first: Range<usize>) -> Division<'a> {
        Division::new(form, first, self.end.token..self.end.token)
    }

    fn add_single(&self, form: &'a Form, tier: Tier, divisions: &mut Divisions<'a>) {
        let first = match (&form.shape, tier) {
            (Shape::Alone, Tier::Whole) | (Shape::One, Tier::Empty) => FirstObject::Empty,
            // Free text would swallow any preposition, so it waits for the linked divisions.
            (Shape::One, Tier::Whole) if !self.starts_with_text(form) => FirstObject::Typed,
            (Shape::One, Tier::Placed) => FirstObject::Typed,
            _ => return,
        };
        let division = Division { places: tier == Tier::Placed, ..self.single(form, self.body()) };
        self.add(division.clone(), first, divisions);
        // `pick all up except the key`
        if !form.particles.is_empty()
            && let Some((before, tail)) = self.split_tail(self.body())
        {
            self.add(Division { first: before, tail: Some(tail), ..division }, first, divisions);
        }
    }

    fn add_double(&self, form: &'a Form, tier: Tier, divisions: &mut Divisions<'a>) {
        match tier {
            Tier::Whole => self.add_dangling(form, FirstObject::Typed, divisions),
            // Free text would fit as a whole, though the second object is in it.
            Tier::WholeUnfinished if self.starts_with_text(form) => {}
            Tier::WholeUnfinished | Tier::PlacedUnfinished => {
                if form.needs_second && self.may_stand_alone(form) {
                    let places = tier == Tier::PlacedUnfinished;
                    let division = Division { places, ..self.single(form, self.body()) };
                    self.add(division, FirstObject::Typed, divisions);
                }
            }
            Tier::Linked => self.add_linked(form, FirstObject::Typed, divisions),
            // `put in`, `put`, and `put in the box`
            Tier::Empty => {
                self.add_dangling(form, FirstObject::Empty, divisions);
                if form.needs_second && !form.shape.is_swapped() {
                    self.add(self.single(form, self.body()), FirstObject::Empty, divisions);
                }
                self.add_linked(form, FirstObject::Empty, divisions);
            }
            Tier::Adjacent => self.add_adjacent(form, divisions),
            Tier::Unlikely | Tier::Placed => {}
        }
    }

    /// `put the coin in`
    fn add_dangling(&self, form: &'a Form, first: FirstObject, divisions: &mut Divisions<'a>) {
        let body = self.body();
        if let Some(link) = form.shape.link()
            && let Some(before) = self.tokens.before_modifier(body.clone(), link)
        {
            self.add(self.single(form, body.start..before).with_link(), first, divisions);
        }
    }

    /// `put the coin in the box`
    fn add_linked(&self, form: &'a Form, first: FirstObject, divisions: &mut Divisions<'a>) {
        let Some(link) = form.shape.link() else { return };
        let body = self.body();
        let last_start = match first {
            FirstObject::Typed => body.end,
            // Only the form's particles can then come before the preposition, and it has at most
            // two.
            FirstObject::Empty => body.start + 2,
        };
        for link in self.tokens.modifiers(body.clone(), link) {
            if link.start > last_start || link.end == body.end {
                continue;
            }
            let division =
                Division::new(form, body.start..link.start, link.end..body.end).with_link();
            self.add(division.clone(), first, divisions);
            // `put all in the box except the key`
            if let Some((second, tail)) = self.split_tail(link.end..body.end) {
                self.add(Division { second, tail: Some(tail), ..division }, first, divisions);
            }
        }
    }

    /// `put coin box`, and `put in the box the coin`
    fn add_adjacent(&self, form: &'a Form, divisions: &mut Divisions<'a>) {
        let body = self.body();
        let Some(link) = form.shape.link() else {
            // No object ends in `the`.
            for split in (body.start + 1..body.end).filter(|&at| self.tokens.word(at - 1) != "the")
            {
                let division = Division::new(form, body.start..split, split..body.end);
                self.add(division, FirstObject::Typed, divisions);
            }
            return;
        };
        let Some(after) = self.tokens.after_modifier(body.clone(), link) else { return };
        for split in after + 1..body.end {
            let division = Division::new(form, split..body.end, after..split).with_link();
            self.add(division, FirstObject::Typed, divisions);
        }
    }

    /// `in the bowl put the quill`
    fn add_fronted(&self, form: &'a Form, tier: Tier, divisions: &mut Divisions<'a>) {
        let first = match tier {
            Tier::Linked => FirstObject::Typed,
            Tier::Empty => FirstObject::Empty,
            _ => return,
        };
        let front = 0..self.tokens.fronted;
        if let Some(link) = form.shape.link()
            && let Some(after) = self.tokens.after_modifier(front.clone(), link)
            && after < front.end
        {
            self.add(
                Division::new(form, self.body(), after..front.end).with_link(),
                first,
                divisions,
            );
        }
    }

    /// Whether the object that is typed first says anything by itself. A second object does only if
    /// it is someone, as in `feed the troll`.
    fn may_stand_alone(&self, form: &Form) -> bool {
        let (_, indirect) = self.merged.slots(form.entry);
        !form.shape.is_swapped() || indirect.is_some_and(Slot::wants_person)
    }

    fn starts_with_text(&self, form: &Form) -> bool {
        let (direct, _) = self.merged.slots(form.entry);
        direct.is_some_and(Slot::takes_text)
    }

    /// Splits `span` at its first `except`, into what comes before and the exceptions.
    fn split_tail(&self, span: Range<usize>) -> Option<(Range<usize>, Range<usize>)> {
        for at in span.start + 1..span.end {
            if let Some(after) = self.tokens.after_except(at..span.end)
                && after < span.end
            {
                return Some((span.start..at, after..span.end));
            }
        }
        None
    }

    /// Adds a division for each way to find the form's particles at the edges of the objects.
    fn add(&self, division: Division<'a>, first: FirstObject, divisions: &mut Divisions<'a>) {
        let particles = &division.form.particles;
        self.place_particles(division, particles, first, divisions);
    }

    fn place_particles(
        &self,
        mut division: Division<'a>,
        particles: &[String],
        wanted: FirstObject,
        divisions: &mut Divisions<'a>,
    ) {
        let tokens = self.tokens;
        division.first = tokens.without_commas(division.first);
        division.second = tokens.without_commas(division.second);
        let Some((particle, others)) = particles.split_first() else {
            if division.first.is_empty() == (wanted == FirstObject::Empty) {
                divisions.push(division);
            }
            return;
        };
        let (first, second) = (division.first.clone(), division.second.clone());
        let mut place_others = |first, second| {
            self.place_particles(
                Division { first, second, ..division.clone() },
                others,
                wanted,
                divisions,
            );
        };
        // `pick up the key`
        let front = tokens.after_modifier(first.clone(), particle);
        if let Some(after) = front {
            place_others(after..first.end, second.clone());
        }
        // `pick the key up`. A particle that is all there is has been placed already.
        if front != Some(first.end)
            && let Some(before) = tokens.before_modifier(first.clone(), particle)
        {
            place_others(first.start..before, second.clone());
        }
        // `pick the key from the table up`
        if let Some(before) = tokens.before_modifier(second.clone(), particle)
            && before > second.start
        {
            place_others(first.clone(), second.start..before);
        }
        // `walk north quietly`, where a rule has that adverb
        if tokens.has_adverb(particle, self.end.end) {
            place_others(first, second);
        }
    }
}

impl<'f> Division<'f> {
    fn new(form: &'f Form, first: Range<usize>, second: Range<usize>) -> Self {
        Self { form, first, second, tail: None, places: true, link_typed: false }
    }

    fn with_link(self) -> Self {
        Self { link_typed: true, ..self }
    }
}

/// Sorts the divisions of one tier. Equals stay in the order of their forms.
fn put_in_order(divisions: &mut Divisions<'_>, tier: Tier) {
    // More particles explain more of the words. And `put cap on` wears it, before it asks "on
    // what?".
    let by_modifiers =
        |division: &Division<'_>| (division.link_typed, Reverse(division.form.particles.len()));
    match tier {
        Tier::Linked | Tier::Adjacent => {
            divisions.sort_by_key(|division| Reverse(division.first.end))
        }
        Tier::Whole | Tier::Placed => divisions.sort_by_key(by_modifiers),
        // A question is about the verb that was typed, if it can be.
        _ => divisions.sort_by_key(|division| {
            (by_modifiers(division), division.form.shape.is_swapped(), division.form.by_rule)
        }),
    }
    if matches!(tier, Tier::WholeUnfinished | Tier::PlacedUnfinished) {
        // Without their second objects, one command's forms are all the same.
        divisions.dedup_by_key(|division| {
            (division.form.entry, division.form.shape.is_swapped(), division.first.clone())
        });
    }
}
