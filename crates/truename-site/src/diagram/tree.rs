//! The layout of a diagram that is two trees: one into its entry, and one out of it.
//!
//! Most diagrams are. No edges can cross, so each branch is simply given a band of its own, in a
//! small part of the time that the general layout takes. On each side:
//!
//! 1. The nodes are put in columns, by their distance from the entry.
//! 2. From the outside in, each gets a band as tall as its box, or as all its branches' bands.
//! 3. From the inside out, a node's branches are stacked, and the stack is centred on it.
//!
//! ```text
//! Ash
//!         Cedar           Elm's band is one row, and Cedar's is two
//! Birch           Fir
//!         Elm
//! ```

use super::Edge;
use super::layout::{COLUMN_GAP, NodeBox, ROW_GAP};

/// The branches on one side of the entry.
struct Side {
    /// For each node, those one step further out.
    branches: Vec<Vec<usize>>,
    /// The nodes at each distance, from the entry itself.
    columns: Vec<Vec<usize>>,
}

/// Gives each box its centre, or returns `false` if the diagram is not of this shape.
pub fn place(boxes: &mut [NodeBox], edges: &[Edge]) -> bool {
    if edges.len() + 1 != boxes.len() {
        return false;
    }
    let mut is_reached = vec![false; boxes.len()];
    is_reached[0] = true;
    let earlier = Side::new(edges.iter().map(|edge| (edge.to, edge.from)), &mut is_reached);
    let later = Side::new(edges.iter().map(|edge| (edge.from, edge.to)), &mut is_reached);
    if is_reached.contains(&false) {
        return false;
    }
    earlier.place(boxes, -1.0);
    later.place(boxes, 1.0);
    true
}

impl Side {
    /// Each of `steps` is from a nearer node to a farther one.
    fn new(steps: impl Iterator<Item = (usize, usize)> + Clone, is_reached: &mut [bool]) -> Self {
        let (mut branches, mut columns) = (vec![Vec::new(); is_reached.len()], Vec::new());
        let mut column = vec![0];
        while !column.is_empty() {
            let mut next = Vec::new();
            for (near, far) in steps.clone().filter(|(near, _)| column.contains(near)) {
                if !is_reached[far] {
                    is_reached[far] = true;
                    branches[near].push(far);
                    next.push(far);
                }
            }
            columns.push(std::mem::replace(&mut column, next));
        }
        Self { branches, columns }
    }

    /// `direction` is -1 for the left and 1 for the right. The entry is at the origin.
    fn place(&self, boxes: &mut [NodeBox], direction: f64) {
        let mut bands = vec![0.0; boxes.len()];
        let stack_height = |node: usize, bands: &[f64]| {
            self.branches[node].iter().map(|&far| bands[far]).sum::<f64>()
        };
        for &node in self.columns.iter().rev().flatten() {
            bands[node] = stack_height(node, &bands).max(boxes[node].height + ROW_GAP);
        }
        let mut reach = -boxes[0].width / 2.0;
        for column in &self.columns {
            let width = column.iter().map(|&node| boxes[node].width).fold(0.0, f64::max);
            for &node in column {
                boxes[node].centre.0 = direction * (reach + width / 2.0);
                let mut top = boxes[node].centre.1 - stack_height(node, &bands) / 2.0;
                for &far in &self.branches[node] {
                    boxes[far].centre.1 = top + bands[far] / 2.0;
                    top += bands[far];
                }
            }
            reach += width + COLUMN_GAP;
        }
    }
}
