//! A noun phrase, as it is parsed: groups of words, each tied to the one before.

use std::ops::Range;

use smallvec::SmallVec;

use super::matcher::Hits;
use crate::command::Placement;
use crate::command::tokens::Determiners;
use crate::names::Pronoun;

/// What a group's noun stands for.
#[derive(Clone, Debug)]
pub(crate) enum Head<Id> {
    Words(Hits<Id>),
    /// No noun: `all`, `the one`.
    Anything,
    Pronoun(Pronoun),
    /// `me`, `here`, or a staff reference.
    Thing(Id),
}

/// Determiners, adjectives and a noun.
#[derive(Clone, Debug)]
pub(crate) struct Group<Id> {
    pub span: Range<usize>,
    /// The token after the determiners.
    pub noun: usize,
    pub determiners: Determiners,
    pub head: Head<Id>,
    /// Ends in `ones`.
    pub plural: bool,
    /// Its last word points at a thing as surely as a noun does: a colour, or a word before `one`.
    pub may_be_modifier: bool,
}

impl<Id> Group<Id> {
    /// A group that so far is only the determiners in `span`, if there are any.
    pub(super) fn of_determiners(span: Range<usize>, determiners: Determiners) -> Self {
        Self {
            noun: span.end,
            span,
            determiners,
            head: Head::Anything,
            plural: false,
            may_be_modifier: false,
        }
    }

    /// The same determiners, and then this many words whose meaning has yet to be found.
    pub(super) fn with_words(&self, count: usize) -> Self {
        Self { span: self.span.start..self.noun + count, head: Head::Anything, ..*self }
    }
}

/// How a group is tied to the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Join {
    And,
    Except,
    /// It holds the group before.
    Place,
    /// The group before is under it, or behind it.
    Beside(Placement),
    /// The two go together, or either holds the other: `the key of the safe`, `the jar of pickles`.
    Of,
    /// The group before goes with it: `the key to the safe`.
    For,
    /// The group before holds it. Gone by the time a phrase is finished.
    Owned,
}

impl Join {
    /// Whether the group only says which thing the one before it means.
    pub(super) fn qualifies(self) -> bool {
        matches!(self, Self::Place | Self::Beside(_) | Self::Of | Self::For)
    }
}

pub(crate) type NounPhrase<Id> = SmallVec<[(Join, Group<Id>); 2]>;

/// A group, then the groups that say where it is: `button`, in `jar`, on `shelf`.
pub(super) type ListItem<Id> = [(Join, Group<Id>)];

pub(super) fn items<Id>(groups: &[(Join, Group<Id>)]) -> impl Iterator<Item = &ListItem<Id>> {
    groups.chunk_by(|_, (join, _)| join.qualifies())
}
