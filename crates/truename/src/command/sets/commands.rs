//! The commands in force for one actor.

use std::fmt;
use std::sync::Arc;

use super::{Command, CommandSet, Merge, Merged, SystemCommand};

/// The commands in force for an actor: the result of merging a [`Stack`](super::Stack). Cloning it
/// is cheap.
#[derive(Debug)]
pub struct Commands<Id, A = ()> {
    pub(crate) merged: Arc<Merged<A>>,
    /// Who lent each gathered set.
    pub(super) lenders: Arc<[Option<Id>]>,
    /// Whether its system commands stand in for the session's own replies.
    pub(super) has_stand_ins: bool,
}

// A derived `Clone` would ask that `Id` and `A` be `Clone` too.
impl<Id, A> Clone for Commands<Id, A> {
    fn clone(&self) -> Self {
        Self { merged: Arc::clone(&self.merged), lenders: Arc::clone(&self.lenders), ..*self }
    }
}

/// What became of one set in a merge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetReport<Id> {
    /// The set's name.
    pub name: String,
    /// Its priority.
    pub priority: i32,
    /// What it does to the sets beneath it.
    pub merge: Merge,
    /// The thing that lent it.
    pub lender: Option<Id>,
    /// Whether `no_objs` or `no_exits` dropped it whole.
    pub dropped: bool,
    /// How many of its commands are in force.
    pub in_force: usize,
}

impl<Id: Copy, A> Commands<Id, A> {
    /// Every command in force, the upper sets' first.
    pub fn iter(&self) -> impl Iterator<Item = InForce<'_, Id, A>> {
        self.merged.in_force.iter().map(|&entry| self.at(entry))
    }

    /// The first command in force with this folded key or alias.
    pub fn get(&self, name: &str) -> Option<InForce<'_, Id, A>> {
        let entry = *self.merged.index().entries_named(name).first()?;
        Some(self.at(entry))
    }

    /// The sets that were gathered, from the top down. A set whose commands are all locked is left
    /// out, since it does not exist for the actor.
    #[doc(hidden)]
    pub fn sets(&self) -> Vec<SetReport<Id>> {
        let merged = &self.merged;
        let mut reports = Vec::new();
        for (index, layer) in merged.layers.iter().enumerate().rev() {
            let commands = layer.set.commands();
            if !commands.is_empty() && !commands.iter().any(|command| layer.permits(command)) {
                continue;
            }
            let own = merged.in_force.iter().filter(|&&entry| merged.entries[entry].layer == index);
            reports.push(SetReport {
                name: layer.set.name().to_owned(),
                priority: layer.set.priority,
                merge: layer.set.merge_for(None),
                lender: self.lenders[index],
                dropped: !merged.order.contains(&index),
                in_force: own.count(),
            });
        }
        reports.sort_by_key(|report| std::cmp::Reverse(report.priority));
        reports
    }

    /// The same commands, under which a session gives its own replies to an empty line, an unknown
    /// verb and a tie, whichever [`SystemCommand`]s are in force.
    #[must_use]
    #[doc(hidden)]
    pub fn without_stand_ins(&self) -> Self {
        Self { has_stand_ins: false, ..self.clone() }
    }

    pub(crate) fn system(&self, which: SystemCommand) -> Option<InForce<'_, Id, A>> {
        if !self.has_stand_ins {
            return None;
        }
        self.get_system(which.key())
    }

    /// The system command with this key, which begins with `__`. No line names one, and
    /// [`get`](Self::get) does not find it.
    #[doc(hidden)]
    pub fn get_system(&self, key: &str) -> Option<InForce<'_, Id, A>> {
        let mut system = self.merged.index().system().iter().map(|&entry| self.at(entry));
        system.find(|found| found.command().key() == key)
    }

    /// The command at an *entry*, which is its index among all those of the merge, covered or not.
    pub(crate) fn at(&self, entry: usize) -> InForce<'_, Id, A> {
        InForce { commands: self, entry }
    }
}

/// One command of a merge, with where it came from.
pub struct InForce<'a, Id, A = ()> {
    pub(crate) commands: &'a Commands<Id, A>,
    pub(crate) entry: usize,
}

impl<'a, Id: Copy, A> InForce<'a, Id, A> {
    /// The command.
    pub fn command(self) -> &'a Command<A> {
        self.commands.merged.command(self.entry)
    }

    /// The set that it came from.
    pub fn set(self) -> &'a CommandSet<A> {
        &self.commands.merged.layers[self.layer()].set
    }

    /// The thing that lent that set.
    pub fn lender(self) -> Option<Id> {
        self.commands.lenders[self.layer()]
    }

    /// The command that this one replaced.
    pub fn covered(self) -> Option<Self> {
        let entry = self.commands.merged.entries[self.entry].covers?;
        Some(self.commands.at(entry))
    }

    fn layer(self) -> usize {
        self.commands.merged.entries[self.entry].layer
    }
}

impl<Id, A> Clone for InForce<'_, Id, A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Id, A> Copy for InForce<'_, Id, A> {}

impl<Id, A> fmt::Debug for InForce<'_, Id, A> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("InForce")
            .field(&self.commands.merged.command(self.entry).key())
            .finish()
    }
}
