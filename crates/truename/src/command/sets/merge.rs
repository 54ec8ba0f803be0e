//! The merge itself.
//!
//! Every command of every set gets an *entry*, and merging only marks entries alive or dead. From
//! the bottom up, each set meets each set beneath it, the nearest first. An entry remembers the
//! first one that it replaced, which is how a state can wrap a command.
//!
//! ```text
//! top   Intersect {b, c}    b is alive and covers base's b; c has no match, and is dead
//! base  Union     {a, b}    both are dead
//! ```
//!
//! A system command is outside these rules. It is alive unless one with its key is above it.

use std::sync::{Arc, OnceLock};

use super::index::NameIndex;
use super::{Command, CommandSet, Merge};
use crate::command::{Filter, Rule};
use crate::names::fold;

/// A [`Holder`](super::Holder) without the lender's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HolderKind {
    Actor,
    Lent,
    Exit,
}

/// One gathered set.
#[derive(Debug)]
pub(super) struct Layer<A> {
    pub set: Arc<CommandSet<A>>,
    pub holder: HolderKind,
    /// Those of the set's locks that the actor does not pass.
    pub failed_locks: Vec<String>,
}

impl<A> Layer<A> {
    pub(super) fn permits(&self, command: &Command<A>) -> bool {
        !self.failed_locks.iter().any(|failed| command.locks().any(|lock| lock == failed))
    }
}

/// One command of one layer.
#[derive(Clone, Copy, Debug)]
pub(super) struct LayerCommand {
    pub layer: usize,
    /// Its index in its set.
    position: usize,
    pub alive: bool,
    /// The entry that it replaced.
    pub covers: Option<usize>,
}

/// The result of a merge. It does not know who the lenders are, so many players can share it.
#[derive(Debug)]
pub(crate) struct Merged<A> {
    /// In gathering order.
    pub(super) layers: Vec<Layer<A>>,
    /// The layers that were not dropped, the lowest first.
    pub(super) order: Vec<usize>,
    /// Every command of those layers, in that order.
    pub(super) entries: Vec<LayerCommand>,
    /// The entries that survive, the upper sets' first.
    pub(super) in_force: Vec<usize>,
    index: OnceLock<NameIndex>,
}

impl<A> Merged<A> {
    pub(super) fn new(layers: Vec<Layer<A>>) -> Self {
        let order = surviving_order(&layers);
        let entries =
            Vec::with_capacity(layers.iter().map(|layer| layer.set.commands().len()).sum());
        let mut merged =
            Self { layers, order, entries, in_force: Vec::new(), index: OnceLock::new() };
        let mut starts = Vec::with_capacity(merged.order.len() + 1);
        for height in 0..merged.order.len() {
            starts.push(merged.entries.len());
            merged.add_layer(height, &starts);
        }
        starts.push(merged.entries.len());
        let top_first = starts.windows(2).rev().flat_map(|range| range[0]..range[1]);
        merged.in_force = top_first.filter(|&entry| merged.entries[entry].alive).collect();
        merged
    }

    /// `starts` holds the first entry of each height up to this one.
    fn add_layer(&mut self, height: usize, starts: &[usize]) {
        let layer = self.order[height];
        let upper = &self.layers[layer];
        let at_bottom = height == 0 && contributes(upper.set.merge_for(None));
        for (position, command) in upper.set.commands().iter().enumerate() {
            // Any other comes alive only when its set meets one that lets it in.
            let alive = upper.permits(command) && (at_bottom || command.is_system());
            self.entries.push(LayerCommand { layer, position, alive, covers: None });
        }
        for lower in (0..height).rev() {
            self.meet(height, lower, starts);
        }
    }

    /// Merges one set with what is left of one set beneath it.
    fn meet(&mut self, height: usize, lower_height: usize, starts: &[usize]) {
        let upper = &self.layers[self.order[height]];
        let lower = &self.layers[self.order[lower_height]].set;
        let (upper_start, lower_start) = (starts[height], starts[lower_height]);
        let merge = upper.set.merge_for(Some(lower.name()));
        // Two rods that each lend `cast` must both keep it, so that the player can choose.
        let keeps_both = merge == Merge::Union
            && upper.set.priority == lower.priority
            && upper.set.duplicates.unwrap_or(upper.holder != HolderKind::Actor);

        let mut beaten = Vec::new();
        for (position, command) in upper.set.commands().iter().enumerate() {
            if !upper.permits(command) {
                continue;
            }
            let mut clashes = lower.clashing(command);
            clashes.retain(|index| {
                self.entries[lower_start + *index].alive
                    && lower.commands()[*index].is_system() == command.is_system()
            });
            let entry = &mut self.entries[upper_start + position];
            entry.alive |= contributes(merge) || (merge == Merge::Intersect && !clashes.is_empty());
            if command.is_system() || !keeps_both {
                if entry.covers.is_none() {
                    entry.covers = clashes.first().map(|index| lower_start + index);
                }
                beaten.extend(clashes);
            }
        }
        if matches!(merge, Merge::Intersect | Merge::Replace) {
            let commands = lower.commands().iter().enumerate();
            beaten.extend(commands.filter(|(_, command)| !command.is_system()).map(|(at, _)| at));
        }
        for index in beaten {
            self.entries[lower_start + index].alive = false;
        }
    }

    pub(crate) fn command(&self, entry: usize) -> &Command<A> {
        let LayerCommand { layer, position, .. } = self.entries[entry];
        &self.layers[layer].set.commands()[position]
    }

    pub(crate) fn is_lent(&self, entry: usize) -> bool {
        self.layers[self.entries[entry].layer].holder == HolderKind::Lent
    }

    /// How far up the merge an entry's set stands.
    pub(crate) fn height(&self, entry: usize) -> usize {
        self.order.iter().position(|&layer| layer == self.entries[entry].layer).unwrap_or(0)
    }

    /// Every rule with the height of its set, the topmost set's first.
    pub(crate) fn rules(&self) -> impl Iterator<Item = (usize, &Rule)> {
        let top_first = self.order.iter().enumerate().rev();
        top_first.flat_map(|(height, &layer)| {
            self.layers[layer].set.rules.iter().map(move |rule| (height, rule))
        })
    }

    /// The sets that were not dropped, the topmost first.
    pub(super) fn sets(&self) -> impl Iterator<Item = &CommandSet<A>> {
        self.order.iter().rev().map(|&layer| &*self.layers[layer].set)
    }

    /// Every state adjective with its test, the topmost set's first.
    pub(crate) fn states(&self) -> impl Iterator<Item = (&str, Filter)> {
        self.sets().flat_map(|set| &set.states).map(|(word, filter)| (word.as_str(), *filter))
    }

    /// Whether a state has taken away a command that the actor could otherwise use.
    pub(crate) fn withholds(&self, name: &str) -> bool {
        if !self.index().entries_named(name).is_empty() {
            return false;
        }
        // A Remove set lists commands only to take them away.
        for layer in self.layers.iter().filter(|layer| layer.set.merge_for(None) != Merge::Remove) {
            if let Some(command) = layer.set.get(name)
                && layer.permits(command)
                && !command.is_system()
            {
                return true;
            }
        }
        false
    }

    /// The word that starts a line, if it is the name of a staff command that is not in force. It
    /// must not lose its sigil and be taken for another, or a player's `@dig` would dig.
    pub(crate) fn forbidden_name<'l>(&self, line: &'l str) -> Option<&'l str> {
        if !line.starts_with('@') {
            return None;
        }
        let word = line.split([' ', '/']).next()?;
        let name = fold(word);
        let is_for_staff = |layer: &Layer<A>| layer.set.get(&name).is_some_and(Command::is_staff);
        let is_in_force = !self.index().entries_named(&name).is_empty();
        if !is_in_force && self.layers.iter().any(is_for_staff) { Some(word) } else { None }
    }

    /// Built on first use, since many merges are only ever listed.
    pub(crate) fn index(&self) -> &NameIndex {
        self.index.get_or_init(|| NameIndex::new(self))
    }
}

/// Whether a set that merges so brings in all its own commands.
fn contributes(merge: Merge) -> bool {
    matches!(merge, Merge::Union | Merge::Replace)
}

/// The layers from lowest to highest, without those that `no_objs` and `no_exits` drop.
fn surviving_order<A>(layers: &[Layer<A>]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..layers.len()).collect();
    order.sort_by_key(|&layer| layers[layer].set.priority);
    let own = |layer: &usize| layers[*layer].holder == HolderKind::Actor;
    // Only the actor's own sets have a say, or a thing could silence every other.
    let no_objs =
        order.iter().rev().filter(|layer| own(layer)).find_map(|&at| layers[at].set.no_objs);
    if no_objs == Some(true) {
        order.retain(own);
    }
    if order.iter().rev().find_map(|&layer| layers[layer].set.no_exits) == Some(true) {
        order.retain(|&layer| layers[layer].holder != HolderKind::Exit);
    }
    order
}
