//! A verb's forms as help shows them: `drop THING in THING`.

use super::{Form, InForce, Merged};
use crate::command::grammar::{Shape, Takes};
use crate::command::{Slot, Syntax};

impl<Id: Copy, A> InForce<'_, Id, A> {
    /// The sentences that start with `name`, for help: `drop THING in THING`. Each comes with the
    /// key of the command that it calls.
    pub fn usage(self, name: &str) -> Vec<(String, String)> {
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
        let merged = &self.commands.merged;
        let mut usage = Vec::new();
        for form in merged.forms(self.entry, name) {
            let called = merged.command(form.entry);
            if !called.has_secret_key() && !is_shorthand(merged, form) {
                usage.push((describe(merged, form, name), called.key().to_owned()));
            }
        }
        // The command's own sentences come before those that lead elsewhere.
        usage.sort_by_key(|(_, called)| *called != key);
        usage
    }
}

/// Whether a form is only another one without its preposition: `put coin purse`.
fn is_shorthand<A>(merged: &Merged<A>, form: &Form) -> bool {
    form.shape == Shape::Two { link: None, swapped: false }
        && merged.command(form.entry).sentence().is_some_and(|own| !own.links.is_empty())
}

fn describe<A>(merged: &Merged<A>, form: &Form, verb: &str) -> String {
    let (direct, indirect) = merged.slots(form.entry);
    let (direct, indirect) = (direct.map(placeholder), indirect.map(placeholder));
    let objects = match &form.shape {
        Shape::Alone => [None; 3],
        Shape::One => [direct, None, None],
        Shape::Two { link, swapped: false } => [direct, link.as_deref(), indirect],
        Shape::Two { link, swapped: true } => [indirect, link.as_deref(), direct],
    };
    let mut words = vec![verb];
    words.extend(form.particles.iter().map(String::as_str));
    words.extend(objects.into_iter().flatten());
    words.join(" ")
}

fn placeholder(slot: &Slot) -> &'static str {
    match slot.takes {
        Takes::Things if slot.wants_person() => "PERSON",
        Takes::Things => "THING",
        Takes::Direction => "DIRECTION",
        Takes::Number => "NUMBER",
        Takes::Text | Takes::Line => "WORDS",
    }
}
