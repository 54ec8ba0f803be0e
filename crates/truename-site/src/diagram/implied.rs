//! Dropping the edges that other edges imply.
//!
//! An edge is implied if its end needs its start, or a greater number of the same thing, by some
//! other way that has no options in it. Each edge is tested by a search back from its end. They go
//! one at a time, so that of two edges in a cycle that imply each other, one stays.
//!
//! ```text
//! Wits 15 -> Ash -> Birch
//! Wits 13 --------> Birch    dropped, since Birch needs Wits 15 anyway
//! ```

use super::Edge;

/// A least number, such as `Brawn 3`, which implies every lesser one of its sort.
pub struct Minimum {
    /// What is measured.
    pub name: String,
    /// The choice made for it, as in `Knack (Rowing) 3`.
    pub choice: Option<String>,
    pub least: f64,
}

struct Requirements<'a> {
    /// For each node, those that it must have.
    musts: Vec<Vec<usize>>,
    minimums: &'a [Option<Minimum>],
}

/// `minimums` has an item for each node.
pub fn drop_implied(edges: &mut Vec<Edge>, minimums: &[Option<Minimum>]) {
    let mut requirements = Requirements { musts: vec![Vec::new(); minimums.len()], minimums };
    for edge in edges.iter().filter(|edge| !edge.is_optional) {
        requirements.musts[edge.to].push(edge.from);
    }
    edges.retain(|edge| {
        let is_implied = requirements.imply(edge);
        if is_implied {
            requirements.musts[edge.to].retain(|&node| node != edge.from);
        }
        !is_implied
    });
}

impl Requirements<'_> {
    fn imply(&self, edge: &Edge) -> bool {
        let mut waiting = self.musts[edge.to].clone();
        waiting.retain(|&node| node != edge.from);
        let mut is_seen = vec![false; self.musts.len()];
        is_seen[edge.to] = true;
        while let Some(node) = waiting.pop() {
            if self.satisfies(node, edge.from) {
                return true;
            }
            if !is_seen[node] {
                is_seen[node] = true;
                waiting.extend(&self.musts[node]);
            }
        }
        false
    }

    /// Whether having one node is as good as having another.
    fn satisfies(&self, had: usize, wanted: usize) -> bool {
        match (&self.minimums[had], &self.minimums[wanted]) {
            (Some(had), Some(wanted)) => {
                had.name == wanted.name && had.choice == wanted.choice && had.least >= wanted.least
            }
            _ => had == wanted,
        }
    }
}
