//! Forms: every sentence that can follow a verb, once its rules are applied.
//!
//! 1. Each rule for the verb gives forms of the command that it leads to. So does each two-word
//!    name that starts with the verb, such as `switch on`.
//! 2. The command's own sentence gives one form for each shape, alone and with each particle.
//! 3. Those of higher sets come first, and within a set the rules do. Repeats are dropped.
//!
//! ```text
//! drop  ->  drop _ in _      insert      by a rule
//!           drop _ on _      put         by a rule, as are `under` and `behind`
//!           drop _           drop
//!           drop down _      drop        with a particle, as `here` is too
//! ```
//!
//! Parsing, completion and help all read these. They are worked out when a verb is first typed.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::Merged;
use super::index::NameIndex;
use crate::command::grammar::{ORDER, Shape, Takes};
use crate::command::{Rule, Sentence, Slot};
use crate::names::Initials;
use crate::names::english::{self, Function};

/// One shape of sentence, and the command that it calls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub entry: usize,
    pub particles: Vec<String>,
    /// Of its particles, most of which any one sentence lacks.
    pub initials: Initials,
    pub shape: Shape,
    /// False if it is from the sentence of the verb's own command.
    pub by_rule: bool,
    /// Whether it has two objects, and the verb has no form with its particles and only one.
    pub needs_second: bool,
    /// Whether either of its slots looks in one of the host's lists. Few do.
    has_lists: bool,
}

impl Form {
    pub(crate) fn new<A>(
        merged: &Merged<A>,
        entry: usize,
        particles: Vec<String>,
        shape: Shape,
    ) -> Self {
        let (direct, indirect) = merged.slots(entry);
        let has_lists = direct.into_iter().chain(indirect).any(|slot| slot.list.is_some());
        let mut initials = Initials::default();
        for particle in &particles {
            initials.add(particle);
        }
        Self { entry, particles, initials, shape, by_rule: true, needs_second: false, has_lists }
    }

    /// Whether this is its preposition or one of its particles.
    pub(crate) fn has_modifier(&self, modifier: &str) -> bool {
        self.shape.link() == Some(modifier) || self.particles.iter().any(|own| own == modifier)
    }

    fn repeats(&self, other: &Self) -> bool {
        self.entry == other.entry && self.particles == other.particles && self.shape == other.shape
    }
}

/// A form, with how far up the merge the set stands that gave it.
type FormAtHeight = (usize, Form);

impl<A> Merged<A> {
    /// The slots of an entry's first and second objects.
    pub(crate) fn slots(&self, entry: usize) -> (Option<&Slot>, Option<&Slot>) {
        /// A lent command with no object of its own may still name its lender: `cast sea rod`.
        static LENDER: LazyLock<Slot> = LazyLock::new(|| Slot::lender().optional().single());
        match self.command(entry).sentence() {
            Some(Sentence { direct: Some(direct), indirect, .. }) => {
                (Some(direct), indirect.as_ref())
            }
            Some(_) if self.is_lent(entry) => (Some(&LENDER), None),
            _ => (None, None),
        }
    }

    /// The host's lists that the slots of these forms look in.
    pub(crate) fn lists_of<'f>(&self, forms: impl IntoIterator<Item = &'f Form>) -> Vec<&str> {
        let mut lists = Vec::new();
        for form in forms.into_iter().filter(|form| form.has_lists) {
            let (direct, indirect) = self.slots(form.entry);
            for list in [direct, indirect].into_iter().filter_map(|slot| slot?.list.as_deref()) {
                if !lists.contains(&list) {
                    lists.push(list);
                }
            }
        }
        lists
    }

    /// The command that gives a character an order. A game may have an `order` that means something
    /// else, as at a bar, and then it is the one that the game's covers.
    pub(crate) fn order_entry(&self) -> Option<usize> {
        let mut entry = *self.index().entries_named(ORDER).first()?;
        loop {
            if let (Some(who), Some(what)) = self.slots(entry)
                && who.takes_things()
                && what.takes_text()
            {
                return Some(entry);
            }
            entry = self.entries[entry].covers?;
        }
    }
}

/// The forms that follow one name of a command.
pub(super) fn forms_of_command<A>(merged: &Merged<A>, entry: usize, name: &str) -> Vec<Form> {
    let key = merged.command(entry).key();
    let mut forms = ruled_forms(merged, name);
    if key != name {
        forms.extend(ruled_forms(merged, key));
    }
    let height = merged.height(entry);
    for form in own_forms(merged, entry, &[]) {
        forms.push((height, Form { by_rule: false, ..form }));
    }
    finish(forms)
}

pub(super) fn forms_of_rule_only_verb<A>(merged: &Merged<A>, verb: &str) -> Vec<Form> {
    finish(ruled_forms(merged, verb))
}

/// Verbs that start a rule or a two-word name, but are no command's name.
pub(super) fn rule_only_verbs<A>(merged: &Merged<A>, index: &NameIndex) -> Vec<String> {
    let ruled = merged.rules().map(|(_, rule)| rule.verb.as_str());
    let phrasal = index.names().iter().filter_map(|named| Some(split_phrasal(&named.name)?.0));
    ruled
        .chain(phrasal)
        .filter(|verb| index.entries_named(verb).is_empty())
        .map(Into::into)
        .collect()
}

/// `wind up` as its verb and its particle.
fn split_phrasal(name: &str) -> Option<(&str, &str)> {
    name.split_once(' ').filter(|(_, last)| english::function(last) == Some(Function::Preposition))
}

/// Puts the forms in order, drops repeats, and marks those whose second object may be asked for.
fn finish(mut found: Vec<FormAtHeight>) -> Vec<Form> {
    found.sort_by_key(|(height, _)| Reverse(*height));
    let mut forms: Vec<Form> = Vec::new();
    for (_, form) in found {
        if !forms.iter().any(|earlier| form.repeats(earlier)) {
            forms.push(form);
        }
    }
    for at in 0..forms.len() {
        forms[at].needs_second = needs_second(&forms[at], &forms);
    }
    forms
}

fn needs_second(form: &Form, all: &[Form]) -> bool {
    // `put the coin` may have left out `in` or `on`, but never these.
    let is_unusual = form.by_rule && matches!(form.shape.link(), Some("under" | "behind"));
    let does_with_one =
        |other: &Form| other.shape == Shape::One && other.particles == form.particles;
    matches!(form.shape, Shape::Two { .. }) && !is_unusual && !all.iter().any(does_with_one)
}

/// The forms that rules and two-word names give a verb.
fn ruled_forms<A>(merged: &Merged<A>, verb: &str) -> Vec<FormAtHeight> {
    let mut forms = Vec::new();
    for (height, rule) in merged.rules().filter(|(_, rule)| rule.verb == verb) {
        let entries = match rule.command.as_str() {
            ORDER => merged.order_entry().into_iter().collect(),
            command => merged.index().entries_named(command),
        };
        for entry in entries {
            let found = match rule.shape {
                Shape::One => forms_through_particles(merged, entry, &rule.particles),
                _ => exact_form(merged, entry, rule, &[]).into_iter().collect(),
            };
            forms.extend(found.into_iter().map(|form| (height, form)));
        }
    }
    for named in merged.index().sharing_first_word(verb) {
        if let Some((first, particle)) = split_phrasal(&named.name)
            && first == verb
        {
            let found = forms_through_particles(merged, named.entry, &[particle.to_owned()]);
            forms.extend(found.into_iter().map(|form| (merged.height(named.entry), form)));
        }
    }
    forms
}

/// Particles turn the verb into another, whose own prepositions then apply in turn:
/// `put down` is `drop`, and `drop` with `on` is `put`.
fn forms_through_particles<A>(merged: &Merged<A>, entry: usize, particles: &[String]) -> Vec<Form> {
    let key = merged.command(entry).key();
    let mut forms = Vec::new();
    for (_, rule) in merged.rules() {
        if rule.verb == key && rule.particles.is_empty() && rule.shape.link().is_some() {
            for called in merged.index().entries_named(&rule.command) {
                forms.extend(exact_form(merged, called, rule, particles));
            }
        }
    }
    forms.extend(own_forms(merged, entry, particles));
    forms
}

/// The form that a rule spells out, with `more` particles, if the command has the slots for it.
fn exact_form<A>(merged: &Merged<A>, entry: usize, rule: &Rule, more: &[String]) -> Option<Form> {
    merged.command(entry).sentence()?;
    let (direct, indirect) = merged.slots(entry);
    let has_slots = match rule.shape {
        Shape::Two { .. } => indirect.is_some(),
        Shape::Alone | Shape::One => direct.is_none_or(|slot| slot.optional),
    };
    if !has_slots {
        return None;
    }
    Some(Form::new(merged, entry, [&rule.particles, more].concat(), rule.shape.clone()))
}

/// The forms of a command's own sentence. Any particles that a rule has `given` take the place of
/// its own.
fn own_forms<A>(merged: &Merged<A>, entry: usize, given: &[String]) -> Vec<Form> {
    let Some(sentence) = merged.command(entry).sentence() else { return Vec::new() };
    let mut particle_sets = vec![given.to_vec()];
    if given.is_empty() {
        particle_sets.extend(sentence.particles.iter().map(|particle| vec![particle.clone()]));
    }
    let shapes = own_shapes(merged.slots(entry), &sentence.links);
    let mut forms = Vec::new();
    for particles in &particle_sets {
        for shape in &shapes {
            forms.push(Form::new(merged, entry, particles.clone(), shape.clone()));
        }
    }
    forms
}

fn own_shapes((direct, indirect): (Option<&Slot>, Option<&Slot>), links: &[String]) -> Vec<Shape> {
    let mut shapes = Vec::new();
    if direct.is_none_or(|slot| slot.optional) {
        shapes.push(Shape::Alone);
    }
    let Some(direct) = direct else { return shapes };
    if indirect.is_none_or(|slot| slot.optional) {
        shapes.push(Shape::One);
    }
    let Some(indirect) = indirect else { return shapes };
    for link in links {
        shapes.push(Shape::Two { link: Some(link.clone()), swapped: false });
    }
    // With nothing between them, only a thing can show where the first object ends.
    let is_name = matches!(indirect.takes, Takes::Things | Takes::Direction);
    if direct.takes_things() && (is_name || links.is_empty()) {
        shapes.push(Shape::Two { link: None, swapped: false });
    }
    shapes
}
