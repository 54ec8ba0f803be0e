//! A draft: a line with some edits made, and what they cost.

use std::ops::{Add, Range};

use smallvec::SmallVec;

use crate::command::interpret::{Edit, Input};

/// Any doubt costs more than any effort.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    /// How many of the edits a player might dispute.
    pub doubts: usize,
    /// How far the edits stray from what was typed. A slip of one key is 2.
    pub effort: usize,
}

impl Cost {
    pub(super) const fn sure(effort: usize) -> Self {
        Self { doubts: 0, effort }
    }

    pub(super) const fn doubtful(effort: usize) -> Self {
        Self { doubts: 1, effort }
    }

    /// Whether `other` has no doubt, and this strays no farther from what was typed.
    pub(super) fn is_as_near_as_sure(self, other: Self) -> bool {
        other.doubts == 0 && self.effort <= other.effort
    }

    /// Cutting one more phrase is no new doubt, so only whether there is any counts in the order.
    pub(super) fn order(self) -> (bool, usize) {
        (self.doubts > 0, self.effort + self.doubts)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { doubts: self.doubts + other.doubts, effort: self.effort + other.effort }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Draft<Id> {
    pub input: Input<Id>,
    pub cost: Cost,
    /// The bytes that edits put there. They are not edited again, and may not be read as speech.
    pub changed: SmallVec<[Range<usize>; 2]>,
    /// Whether words were moved or taken out of the sentence. If so, it must come out whole and suit
    /// its verb, or else it was probably some other sentence.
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

    pub(super) fn edited(&self, edit: &Edit, cost: Cost) -> Self {
        let moved = |span: &Range<usize>| {
            let start = edit.moved(span.start)?;
            Some(start..start + span.len()).filter(|_| !overlap(span, &edit.span))
        };
        let mut changed: SmallVec<_> = self.changed.iter().filter_map(moved).collect();
        changed.push(edit.span.start..edit.span.start + edit.words.len());
        let (input, cost) = (self.input.edited(edit), self.cost + cost);
        Self { input, cost, changed, ..*self }
    }

    /// Says that the last `length` bytes of the latest edit are the player's own words, which were only
    /// moved, and so may yet be mended.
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

/// A command as it is shown back to the player: without its closing marks or its opening capital.
pub(crate) fn as_read(command: &str) -> String {
    let command = command.trim().trim_end_matches([' ', ',']);
    let mut text = command.to_owned();
    let is_sentence_case = command.chars().nth(1).is_none_or(|second| !second.is_uppercase());
    if let Some(initial) = text.get_mut(..1).filter(|_| is_sentence_case) {
        initial.make_ascii_lowercase();
    }
    text
}
