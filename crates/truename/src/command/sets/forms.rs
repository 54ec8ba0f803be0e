//! Forms: every sentence that can follow a verb, once its rules are applied.
//!
//! Parsing, completion and help all read these.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::index::NameIndex;
use super::{InForce, Merged};
use crate::command::grammar::{ORDER, Shape, Takes};
use crate::command::{Flags, Rule, Slot, Syntax};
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
        let (direct, indirect) = slots(merged, entry);
        let has_lists = direct.into_iter().chain(indirect).any(|slot| slot.list.is_some());
        let mut initials = Initials::default();
        particles.iter().for_each(|particle| initials.add(particle));
        Self { entry, particles, initials, shape, by_rule: true, needs_second: false, has_lists }
    }
}

/// The slots of an entry's first and second objects.
pub(crate) fn slots<A>(merged: &Merged<A>, entry: usize) -> (Option<&Slot>, Option<&Slot>) {
    /// A lent command with no object of its own may still name its lender: `cast sea rod`.
    static LENDER: LazyLock<Slot> = LazyLock::new(|| Slot::lender().optional().single());
    let Some(sentence) = merged.command(entry).sentence() else { return (None, None) };
    let lender = merged.is_lent(entry).then(|| &*LENDER);
    (sentence.direct.as_ref().or(lender), sentence.direct.as_ref().and(sentence.indirect.as_ref()))
}

impl<A> Merged<A> {
    /// The host's lists that the slots of these forms look in.
    pub(crate) fn lists_of<'f>(&self, forms: impl IntoIterator<Item = &'f Form>) -> Vec<&str> {
        let mut lists = Vec::new();
        for form in forms.into_iter().filter(|form| form.has_lists) {
            let (direct, indirect) = slots(self, form.entry);
            for list in [direct, indirect].into_iter().filter_map(|slot| slot?.list.as_deref()) {
                if !lists.contains(&list) {
                    lists.push(list);
                }
            }
        }
        lists
    }
}

/// The command that gives a character an order. A game may have an `order` that means something
/// else, as at a bar, and then it is the one that the game's covers.
pub(crate) fn order_entry<A>(merged: &Merged<A>) -> Option<usize> {
    let top = merged.index().entries_named(ORDER).first().copied();
    let mut covering = std::iter::successors(top, |&entry| merged.entries[entry].covers);
    covering.find(|&entry| match slots(merged, entry) {
        (Some(who), Some(what)) => {
            who.takes == Takes::Things && matches!(what.takes, Takes::Text | Takes::Line)
        }
        _ => false,
    })
}

/// The forms that follow one name of a command. Those of higher sets come first, and within a set
/// rules come before the command's own.
pub(crate) fn forms_of_command<A>(merged: &Merged<A>, entry: usize, name: &str) -> Vec<Form> {
    let key = merged.command(entry).key();
    let mut forms = ruled_forms(merged, name);
    if key != name {
        forms.extend(ruled_forms(merged, key));
    }
    let height = merged.height(entry);
    forms.extend(
        own_forms(merged, entry, &[])
            .into_iter()
            .map(|form| (height, Form { by_rule: false, ..form })),
    );
    ordered(forms)
}

pub(crate) fn forms_of_rule_only_verb<A>(merged: &Merged<A>, verb: &str) -> Vec<Form> {
    ordered(ruled_forms(merged, verb))
}

/// Verbs that start a rule or a two-word name, but are no command's name.
pub(crate) fn rule_only_verbs<A>(merged: &Merged<A>, index: &NameIndex) -> Vec<String> {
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

fn ordered(mut forms: Vec<(usize, Form)>) -> Vec<Form> {
    forms.sort_by_key(|(height, _)| Reverse(*height));
    let mut distinct: Vec<Form> = Vec::new();
    for (_, form) in forms {
        let is_same = |known: &Form| {
            (known.entry, &known.particles, &known.shape)
                == (form.entry, &form.particles, &form.shape)
        };
        if !distinct.iter().any(is_same) {
            distinct.push(form);
        }
    }
    let single = distinct.iter().filter(|form| form.shape == Shape::One);
    let single: Vec<Vec<String>> = single.map(|form| form.particles.clone()).collect();
    for form in &mut distinct {
        // `put the coin` may have left out `in` or `on`, but never these.
        let is_unusual = |link: &str| form.by_rule && matches!(link, "under" | "behind");
        form.needs_second = !single.contains(&form.particles)
            && matches!(&form.shape, Shape::Two { link, .. } if !link.as_deref().is_some_and(is_unusual));
    }
    distinct
}

fn ruled_forms<A>(merged: &Merged<A>, verb: &str) -> Vec<(usize, Form)> {
    let mut forms = Vec::new();
    for (height, rule) in merged.rules().filter(|(_, rule)| rule.verb == verb) {
        let entries = match rule.command.as_str() {
            ORDER => order_entry(merged).into_iter().collect(),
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
        if let Some((_, particle)) = split_phrasal(&named.name).filter(|(first, _)| *first == verb)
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
        let linked = matches!(rule.shape, Shape::Two { link: Some(_), .. });
        if rule.verb == key && rule.particles.is_empty() && linked {
            let entries = merged.index().entries_named(&rule.command);
            forms.extend(
                entries.into_iter().filter_map(|to| exact_form(merged, to, rule, particles)),
            );
        }
    }
    forms.extend(own_forms(merged, entry, particles));
    forms
}

/// The form that a rule spells out, if the command has the slots for it.
fn exact_form<A>(merged: &Merged<A>, entry: usize, rule: &Rule, more: &[String]) -> Option<Form> {
    merged.command(entry).sentence()?;
    let suits = match (&rule.shape, slots(merged, entry)) {
        (Shape::Two { .. }, (_, indirect)) => indirect.is_some(),
        (_, (direct, _)) => direct.is_none_or(|slot| slot.optional),
    };
    let particles = [&rule.particles, more].concat();
    suits.then(|| Form::new(merged, entry, particles, rule.shape.clone()))
}

fn own_forms<A>(merged: &Merged<A>, entry: usize, given: &[String]) -> Vec<Form> {
    let Some(sentence) = merged.command(entry).sentence() else { return Vec::new() };
    let (direct, indirect) = slots(merged, entry);
    let mut shapes = Vec::new();
    if direct.is_none_or(|slot| slot.optional) {
        shapes.push(Shape::Alone);
    }
    if direct.is_some() && indirect.is_none_or(|slot| slot.optional) {
        shapes.push(Shape::One);
    }
    if let (Some(direct), Some(indirect)) = (direct, indirect) {
        let links = sentence.links.iter().cloned().map(Some);
        // With nothing between them, only a thing can show where the first object ends.
        let bare = (direct.takes == Takes::Things
            && (matches!(indirect.takes, Takes::Things | Takes::Direction)
                || sentence.links.is_empty()))
        .then_some(None);
        shapes.extend(links.chain(bare).map(|link| Shape::Two { link, swapped: false }));
    }
    let own_particles = sentence.particles.iter().filter(|_| given.is_empty());
    let variants =
        std::iter::once(given.to_vec()).chain(own_particles.map(|word| vec![word.clone()]));
    let forms = variants.flat_map(|particles| {
        shapes.iter().map(move |shape| Form::new(merged, entry, particles.clone(), shape.clone()))
    });
    forms.collect()
}

impl<Id: Copy, A> InForce<'_, Id, A> {
    /// The sentences that start with `name`, for help: `drop THING in THING`. Each comes with the
    /// key of the command that it calls.
    pub fn usage(self, name: &str) -> Vec<(String, String)> {
        let merged = &self.commands.merged;
        let key = self.command().key().to_owned();
        match self.command().reads() {
            Syntax::Sentence(_) => {}
            Syntax::Mux(mux) => {
                let switches: String =
                    mux.options().iter().map(|word| format!("[/{word}]")).collect();
                return vec![(format!("{name}{switches} …"), key)];
            }
            _ => return vec![(format!("{name} …"), key)],
        }
        let forms = merged.index().forms(merged, self.entry, name).iter();
        let forms = forms.filter(|form| !form.is_secret(merged));
        // The form with no preposition is a shorthand for the others, unless it is all there is.
        let shown = forms.filter(|form| match &form.shape {
            Shape::Two { link: None, swapped: false } => {
                merged.command(form.entry).sentence().is_some_and(|own| own.links.is_empty())
            }
            _ => true,
        });
        let mut usage: Vec<_> = shown
            .map(|form| (form.describe(merged, name), merged.command(form.entry).key().to_owned()))
            .collect();
        usage.sort_by_key(|(_, called)| *called != key);
        usage
    }
}

impl Form {
    /// Whether it leads to a secret command.
    pub(crate) fn is_secret<A>(&self, merged: &Merged<A>) -> bool {
        let command = merged.command(self.entry);
        command.is_secret(command.key())
    }

    fn describe<A>(&self, merged: &Merged<A>, verb: &str) -> String {
        let (direct, indirect) = slots(merged, self.entry);
        let (direct, indirect) = (direct.map(placeholder), indirect.map(placeholder));
        let objects = match &self.shape {
            Shape::Alone => [None; 3],
            Shape::One => [direct, None, None],
            Shape::Two { link, swapped: false } => [direct, link.as_deref(), indirect],
            Shape::Two { link, swapped: true } => [indirect, link.as_deref(), direct],
        };
        let particles = self.particles.iter().map(String::as_str);
        let words = std::iter::once(verb).chain(particles).chain(objects.into_iter().flatten());
        words.collect::<Vec<_>>().join(" ")
    }
}

fn placeholder(slot: &Slot) -> &'static str {
    match slot.takes {
        Takes::Things if slot.fits.requires(Flags::PERSON) => "PERSON",
        Takes::Things => "THING",
        Takes::Direction => "DIRECTION",
        Takes::Number => "NUMBER",
        Takes::Text | Takes::Line => "WORDS",
    }
}
