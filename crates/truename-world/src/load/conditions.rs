//! Checking the conditions in a world's files.

use truename::names::Diagnostic;

use super::fields::Fields;
use crate::rulebook::Catalogue;
use crate::state::{Condition, all_flag_names, flag_named};

/// What is wrong with text that can be a condition only as a prerequisite line.
pub(crate) fn line_faults(
    catalogue: Option<&Catalogue>,
    line: &str,
    place: &Diagnostic,
) -> Vec<Diagnostic> {
    let saying = |message: String| Diagnostic { message, ..place.clone() };
    let Some(catalogue) = catalogue else {
        let help = "write terms such as `open` or `not lamp.on`, joined by `and` or `or`";
        return vec![saying(format!("`{line}` is not a condition")).help(help)];
    };
    let help = "a condition is either terms such as `not lamp.on`, or a prerequisite line that names entries, and numbers from some `sheet`";
    catalogue.faults_in(line).into_iter().map(|fault| saying(fault).help(help)).collect()
}

impl Fields<'_, '_> {
    /// `place` says where the condition is written.
    pub(super) fn condition(&self, text: &str, place: Diagnostic) {
        self.conditions.borrow_mut().push((text.to_owned(), place));
    }

    pub(super) fn check_conditions(&self) {
        for (text, place) in self.conditions.take() {
            let Some(condition) = Condition::parse(&text) else {
                let faults = line_faults(self.catalogue, &text, &place);
                faults.into_iter().for_each(|fault| self.reader.report(fault));
                continue;
            };
            for term in condition.terms() {
                term.subject.into_iter().for_each(|id| self.check_subject(id, &place));
                self.check_word(term.word, &place);
            }
        }
    }

    fn check_subject(&self, id: &str, place: &Diagnostic) {
        if id != "actor" && !self.outline.ids.contains_key(id) {
            let message = format!("there is no room or thing with the id `{id}`");
            let known = self.outline.declared.iter().map(|declared| declared.id);
            self.reader.report_unknown(Diagnostic { message, ..place.clone() }, id, known);
        }
    }

    fn check_word(&self, word: &str, place: &Diagnostic) {
        let keys = self.keys.borrow();
        let is_known = flag_named(word).is_some()
            || Condition::RELATIONS.contains(&word)
            || word == Condition::SERVED
            || keys.contains(word)
            || self.catalogue.is_some_and(|catalogue| catalogue.faults_in(word).is_empty());
        if is_known {
            return;
        }
        let message = format!("`{word}` is neither a flag nor a property of anything");
        let diagnostic = Diagnostic { message, ..place.clone() }
            .help(format!("declare it: `properties = {{ {word} = false }}`"));
        let mut known: Vec<&str> = keys.iter().map(AsRef::as_ref).collect();
        known.sort_unstable();
        all_flag_names().chain(Condition::RELATIONS).for_each(|word| known.push(word));
        self.reader.report_unknown(diagnostic, word, known);
    }
}
