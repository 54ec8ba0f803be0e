//! What a session remembers from one line to the next, besides its pronouns.

use std::ops::Range;

use super::answer::OpenQuestion;
use super::submit::Submission;
use crate::command::interpret::Input;
use crate::command::problem::Blame;

#[derive(Clone, Debug)]
pub(super) struct Conversation<Id> {
    pub pending: Pending<Id>,
    pub last: Option<LastCommand<Id>>,
    /// What `again` repeats, if the host has submitted a command since the last was typed.
    pub submitted: Option<Box<Submission<Id>>>,
}

/// What only the very next line can reply to. Both are rare, and boxed to keep a session small.
#[derive(Clone, Debug)]
pub(super) struct Pending<Id> {
    pub question: Option<Box<OpenQuestion<Id>>>,
    pub failed: Option<Box<FailedCommand<Id>>>,
}

/// A command that failed, which the next line may mend.
#[derive(Clone, Debug)]
pub(super) struct FailedCommand<Id> {
    pub input: Input<Id>,
    pub blame: Option<Blame>,
    /// What `yes` would run.
    pub offer: Option<Input<Id>>,
}

/// The last command, for `again` to repeat and a correction to change.
#[derive(Clone, Debug)]
pub(super) struct LastCommand<Id> {
    pub input: Input<Id>,
    /// The bytes of its objects' words, if it was understood.
    pub objects: [Range<usize>; 2],
}

impl<Id> Conversation<Id> {
    pub(super) fn new() -> Self {
        Self { pending: Pending::none(), last: None, submitted: None }
    }

    pub(super) fn set_last(&mut self, last: LastCommand<Id>) {
        (self.last, self.submitted) = (Some(last), None);
    }
}

impl<Id> Pending<Id> {
    pub(super) fn none() -> Self {
        Self { question: None, failed: None }
    }

    pub(super) fn take(&mut self) -> Self {
        std::mem::replace(self, Self::none())
    }

    /// What `yes` would run.
    pub(super) fn offer(&self) -> Option<&Input<Id>> {
        self.failed.as_ref()?.offer.as_ref()
    }

    /// Where the command that failed went wrong.
    pub(super) fn blame(&self) -> Option<&Blame> {
        self.failed.as_ref()?.blame.as_ref()
    }
}

impl<Id> LastCommand<Id> {
    /// When it is run again it is the player's own command, to be repaired and not announced.
    pub(super) fn new(input: Input<Id>) -> Self {
        Self { input: Input { read_as: None, is_settled: false, ..input }, objects: [0..0, 0..0] }
    }
}
