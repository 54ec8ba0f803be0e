//! Dropping the edges that other edges imply.

use super::Edge;

/// A least number, such as `Brawn 3`, which implies every lesser one of its sort.
#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    /// What is measured, and the choice made for it.
    pub of: (String, Option<String>),
    pub least: f64,
}

/// An edge is implied if its end needs its start by some other way that has no options in it.
/// They go one at a time, so that of two edges in a cycle that imply each other, one stays.
pub fn drop_implied(edges: &mut Vec<Edge>, measures: &[Option<Measure>]) {
    let mut needs: Vec<Vec<usize>> = vec![Vec::new(); measures.len()];
    for edge in edges.iter().filter(|edge| !edge.is_optional) {
        needs[edge.to].push(edge.from);
    }
    let implies = |one: usize, other: usize| match (&measures[one], &measures[other]) {
        (Some(one), Some(other)) => one.of == other.of && one.least >= other.least,
        _ => one == other,
    };
    edges.retain(|&Edge { from, to, .. }| {
        let mut waiting: Vec<usize> =
            needs[to].iter().copied().filter(|&node| node != from).collect();
        let mut is_seen = vec![false; measures.len()];
        is_seen[to] = true;
        while let Some(node) = waiting.pop() {
            if implies(node, from) {
                needs[to].retain(|&node| node != from);
                return false;
            }
            if !std::mem::replace(&mut is_seen[node], true) {
                waiting.extend(&needs[node]);
            }
        }
        true
    });
}
