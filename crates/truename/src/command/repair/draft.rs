//! A draft: a line with some edits made, and what they cost.

use std::ops::Range;

use smallvec::SmallVec;

use super::cost::Cost;
use crate::command::interpret::{Edit, Input};

#[derive(Clone, Debug)]
pub(super) struct Draft<Id> {
    pub input: Input<Id>,
    pub cost: Cost,
    /// The bytes that edits put there. They are not edited again, and may not be read as speech.
    pub changed: SmallVec<[Range<usize>; 2]>,
    /// Whether words were moved or taken out of the sentence. If so, it must come out whole and
    /// suit its verb, or else it was probably some other sentence.
    pub is_reshaped: bool,
    /// Whether a slip was mended to someone's own name.
    pub guesses_a_name: bool,
}

impl<Id: Clone> Draft<Id> {
    pub(super) fn new(input: Input<Id>) -> Self {
        Self {
            input,
            cost: Cost::default(),
            changed: SmallVec::new(),
            is_reshaped: false,
            guesses_a_name: false,
        }
    }

    /// The same draft with one more edit.
    pub(super) fn edited(&self, edit: &Edit, cost: Cost) -> Self {
        let mut changed = SmallVec::new();
        for span in self.changed.iter().filter(|span| !overlap(span, &edit.span)) {
            if let Some(start) = edit.moved(span.start) {
                changed.push(start..start + span.len());
            }
        }
        changed.push(edit.span.start..edit.span.start + edit.words.len());
        let (input, cost) = (self.input.edited(edit), self.cost + cost);
        Self { input, cost, changed, ..*self }
    }

    /// Marks it as [reshaped](Self::is_reshaped).
    pub(super) fn reshape(&mut self) {
        self.is_reshaped = true;
    }

    /// Whether it is enough of a guess that its reading must be faultless.
    pub(super) fn is_a_guess(&self) -> bool {
        !self.cost.is_sure() || self.is_reshaped
    }

    /// Says that the last `length` bytes of the latest edit are the player's own words, which were
    /// only moved, and so may yet be mended.
    pub(super) fn keep_as_typed(&mut self, length: usize) -> &mut Self {
        if let Some(changed) = self.changed.last_mut() {
            changed.end -= length;
        }
        self
    }

    pub(super) fn has_changed(&self, span: &Range<usize>) -> bool {
        self.changed.iter().any(|changed| overlap(changed, span))
    }
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

/// A command as it is shown back to the player: without a trailing comma, or a capital that only
/// opens the sentence.
pub(crate) fn as_read(command: &str) -> String {
    let command = command.trim().trim_end_matches([' ', ',']);
    let mut text = command.to_owned();
    let is_sentence_case = command.chars().nth(1).is_none_or(|second| !second.is_uppercase());
    if is_sentence_case && let Some(initial) = text.get_mut(..1) {
        initial.make_ascii_lowercase();
    }
    text
}
