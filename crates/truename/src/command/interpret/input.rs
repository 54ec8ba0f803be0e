//! The text of a command, with what has been settled about it, and changes to that text.

use std::ops::Range;

use crate::command::bind::Pin;

/// Text that starts with a command, and the answers given so far about that command.
#[derive(Clone, Debug)]
pub(crate) struct Input<Id> {
    pub text: String,
    pub pins: Vec<Pin<Id>>,
    /// The labels of the commands that were chosen, where a word named several.
    pub picks: Vec<String>,
    /// Bytes whose words may not be read as prefixes.
    pub whole_words: Range<usize>,
    /// What the player is to be told that the command was read as, once it runs.
    pub read_as: Option<String>,
    /// Whether the player has agreed to just these words, so that they may not be repaired.
    pub is_settled: bool,
}

/// Words that take the place of some bytes of an [`Input`]. An answer, an `oops` and a repair are
/// all edits, so that each leaves a command that the player could have typed.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub span: Range<usize>,
    pub words: String,
}

impl Edit {
    pub(crate) fn new(span: Range<usize>, words: impl Into<String>) -> Self {
        Self { span, words: words.into() }
    }

    /// Where the byte `at` stands once the edit is made, unless it is replaced.
    pub(crate) fn moved(&self, at: usize) -> Option<usize> {
        if at >= self.span.end {
            Some(at - self.span.len() + self.words.len())
        } else if at < self.span.start {
            Some(at)
        } else {
            None
        }
    }
}

impl<Id: Clone> Input<Id> {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            pins: Vec::new(),
            picks: Vec::new(),
            whole_words: 0..0,
            read_as: None,
            is_settled: false,
        }
    }

    /// Whether the player has answered that they mean the command with this label.
    pub(crate) fn has_picked(&self, label: &str) -> bool {
        self.picks.iter().any(|pick| pick == label)
    }

    /// The same input after an edit. An answer about words that it replaces no longer applies.
    pub(crate) fn edited(&self, edit: &Edit) -> Self {
        let text =
            [&self.text[..edit.span.start], &edit.words, &self.text[edit.span.end..]].concat();
        let moved = |pin: &Pin<Id>| Some(Pin { at: edit.moved(pin.at)?, ..pin.clone() });
        let pins = self.pins.iter().filter_map(moved).collect();
        Self { pins, picks: self.picks.clone(), ..Self::new(text) }
    }
}
