//! The graph that prerequisites make of a rulebook.
//!
//! If Spring Attack needs Mobility, and Mobility needs Dodge, then Spring Attack *needs* both, and
//! Dodge *leads to* both.

use petgraph::Direction;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashSet;

use super::Tree;
use crate::rules::{EntryId, Rulebook};

/// Which entries name which among their prerequisites, whether as a must or as one option.
#[derive(Debug)]
pub struct Graph {
    needs: DiGraph<EntryId, ()>,
}

impl Graph {
    /// The graph of some entries' trees. What is forbidden is not needed.
    pub fn new<'a>(book: &Rulebook, trees: impl IntoIterator<Item = (EntryId, &'a Tree)>) -> Self {
        let mut needs = DiGraph::new();
        for entry in book.entries() {
            needs.add_node(entry);
        }
        for (entry, tree) in trees {
            let leaves = tree.leaves().into_iter().filter(|leaf| !leaf.negated);
            for target in leaves.filter_map(|leaf| leaf.target.found()) {
                needs.update_edge(node(entry), node(target), ());
            }
        }
        Self { needs }
    }

    /// What an entry needs, and what those need in turn, nearest first.
    pub fn needs(&self, entry: EntryId) -> Vec<EntryId> {
        self.reach(entry, Direction::Outgoing)
    }

    /// What needs an entry, and what needs those in turn, nearest first.
    pub fn leads_to(&self, entry: EntryId) -> Vec<EntryId> {
        self.reach(entry, Direction::Incoming)
    }

    fn reach(&self, start: EntryId, direction: Direction) -> Vec<EntryId> {
        let mut reached = vec![start];
        let mut seen = FxHashSet::from_iter([start]);
        let mut next = 0;
        while let Some(&entry) = reached.get(next) {
            let neighbours = self.needs.neighbors_directed(node(entry), direction);
            let mut new: Vec<_> =
                neighbours.map(|one| self.needs[one]).filter(|&one| seen.insert(one)).collect();
            new.sort();
            reached.extend(new);
            next += 1;
        }
        reached.split_off(1)
    }

    /// Each set of entries that need one another.
    pub fn cycles(&self) -> Vec<Vec<EntryId>> {
        let mut cycles = Vec::new();
        for set in kosaraju_scc(&self.needs).into_iter().filter(|set| set.len() > 1) {
            let mut cycle: Vec<EntryId> = set.into_iter().map(|one| self.needs[one]).collect();
            cycle.sort();
            cycles.push(cycle);
        }
        cycles.sort();
        cycles
    }
}

fn node(entry: EntryId) -> NodeIndex {
    NodeIndex::new(entry.index())
}
