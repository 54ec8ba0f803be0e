//! A command set, and how it asks to be merged.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Command;
use crate::command::{Filter, Rule};
use crate::names::fold;

/// What a set does to a set beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Merge {
    /// Keeps both, with the upper's command where two share a name.
    #[default]
    Union,
    /// Keeps only the upper's commands that share a name with one of the lower's.
    Intersect,
    /// Keeps only the upper's commands.
    Replace,
    /// Keeps the lower's commands that share no name with one of the upper's.
    Remove,
}

/// The commands of one game state, written without regard to any other state.
///
/// ```
/// use truename::command::{Command, CommandSet, Merge};
///
/// let gagged: CommandSet =
///     CommandSet::new("gagged").merge(Merge::Remove).with(Command::new("say"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CommandSet<A = ()> {
    name: String,
    pub(super) priority: i32,
    merge: Merge,
    /// The sets that it treats differently, the latest declared first.
    exceptions: Vec<(String, Merge)>,
    pub(super) duplicates: Option<bool>,
    pub(super) no_exits: Option<bool>,
    pub(super) no_objs: Option<bool>,
    commands: Vec<Command<A>>,
    /// Each name's command. No two commands in a set share one.
    by_name: FxHashMap<String, usize>,
    /// Every lock in the set, once, so that a merge asks about few.
    pub(super) locks: Vec<String>,
    pub(super) rules: Vec<Rule>,
    pub(super) adverbs: Vec<String>,
    pub(super) states: Vec<(String, Filter)>,
}

impl<A> CommandSet<A> {
    /// The priority of a [menu](Self::menu).
    pub const MENU_PRIORITY: i32 = 1000;

    /// An empty Union set of priority 0.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            priority: 0,
            merge: Merge::Union,
            exceptions: Vec::new(),
            duplicates: None,
            no_exits: None,
            no_objs: None,
            commands: Vec::new(),
            by_name: FxHashMap::default(),
            locks: Vec::new(),
            rules: Vec::new(),
            adverbs: Vec::new(),
            states: Vec::new(),
        }
    }

    /// An empty set that replaces all others, exits and lent sets included, while it is in force.
    pub fn menu(name: impl Into<String>) -> Self {
        Self::new(name).priority(Self::MENU_PRIORITY).merge(Merge::Replace).no_objs(true)
    }

    /// Sets its priority. Higher sets are merged on top.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Sets what it does to the sets beneath it.
    pub fn merge(self, merge: Merge) -> Self {
        Self { merge, ..self }
    }

    /// Makes it treat one named set differently from the others.
    pub fn merge_with(mut self, set: impl Into<String>, merge: Merge) -> Self {
        self.exceptions.insert(0, (set.into(), merge));
        self
    }

    /// Whether a Union at equal priority keeps both commands of a name. Unless this is set, lent
    /// sets do and the actor's own do not.
    pub fn duplicates(self, duplicates: bool) -> Self {
        Self { duplicates: Some(duplicates), ..self }
    }

    /// Whether exits are dropped. The topmost set that says either way decides.
    pub fn no_exits(self, no_exits: bool) -> Self {
        Self { no_exits: Some(no_exits), ..self }
    }

    /// Whether all but the actor's own sets are dropped. The topmost of theirs that says either way
    /// decides.
    pub fn no_objs(self, no_objs: bool) -> Self {
        Self { no_objs: Some(no_objs), ..self }
    }

    /// Adds a command, in place of any earlier ones that share a name with it.
    pub fn with(mut self, command: Command<A>) -> Self {
        if !self.clashing(&command).is_empty() {
            self =
                self.filter_map(
                    |earlier| if earlier.clashes_with(&command) { None } else { Some(earlier) },
                );
        }
        let names = command.names().iter().map(|name| (name.clone(), self.commands.len()));
        self.by_name.extend(names);
        for lock in command.locks() {
            if !self.locks.iter().any(|known| known == lock) {
                self.locks.push(lock.to_owned());
            }
        }
        self.commands.push(command);
        self
    }

    /// Changes or drops each command: the way to give the stock verbs their actions, or to keep
    /// only some.
    pub fn filter_map(mut self, change: impl FnMut(Command<A>) -> Option<Command<A>>) -> Self {
        self.by_name.clear();
        self.locks.clear();
        std::mem::take(&mut self.commands).into_iter().filter_map(change).fold(self, Self::with)
    }

    /// Adds a verb-modifier rule. It applies whichever sets the two commands come from.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rules.push(rule);
        self
    }

    /// Adds an adverb to those of ordinary English.
    pub fn adverb(mut self, adverb: &str) -> Self {
        self.adverbs.push(fold(adverb));
        self
    }

    /// Adds an adjective that fits any thing in a state: `wet`, `open`.
    pub fn state(mut self, adjective: &str, filter: Filter) -> Self {
        self.states.push((fold(adjective), filter));
        self
    }

    /// Shares the finished set. A [`Stack`](super::Stack) takes it in this form.
    pub fn shared(self) -> Arc<Self> {
        Arc::new(self)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its priority, and what it does by default to the sets beneath it.
    #[doc(hidden)]
    pub fn merging(&self) -> (i32, Merge) {
        (self.priority, self.merge)
    }

    /// Its commands, in the order added.
    pub fn commands(&self) -> &[Command<A>] {
        &self.commands
    }

    /// The command with this folded key or alias.
    pub fn get(&self, name: &str) -> Option<&Command<A>> {
        self.by_name.get(name).map(|&index| &self.commands[index])
    }

    /// What it does to the named set, or by default.
    pub(super) fn merge_for(&self, lower: Option<&str>) -> Merge {
        let exception = self.exceptions.iter().find(|(set, _)| Some(set.as_str()) == lower);
        match exception {
            Some(&(_, merge)) => merge,
            None => self.merge,
        }
    }

    /// The indexes of its commands that share a name with `command`, by key first.
    pub(super) fn clashing(&self, command: &Command<A>) -> SmallVec<[usize; 2]> {
        let mut found = SmallVec::new();
        for index in command.names().iter().filter_map(|name| self.by_name.get(name)) {
            if !found.contains(index) {
                found.push(*index);
            }
        }
        found
    }
}
