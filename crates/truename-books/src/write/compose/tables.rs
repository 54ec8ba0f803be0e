//! A table as a pipe table, with one line for each row.
//!
//! Markdown has no merged cells, so the places that one covers are left empty. Nor can a cell hold
//! blocks, so its paragraphs, items and inner rows become lines.
//!
//! A head that is two columns wide, over a cell with a list in it and a plain one:
//!
//! ```text
//! | Weapons |  |
//! | --- | --- |
//! | • Axe<br>• Bow | 2 gp |
//! ```

use rustc_hash::FxHashMap;

use super::inline::{InlineComposer, Placement};
use crate::document::numerals::numeral;
use crate::document::{Alignment, Cell, Container, Node, Numbering};

/// No cell covers more columns than this, so that a false width costs little.
const WIDEST_CELL: usize = 256;

/// Splits the nodes after an `Open` into those in its container and those after its `Close`.
pub fn split_container(nodes: &[Node]) -> (&[Node], &[Node]) {
    let mut depth = 0;
    for (at, node) in nodes.iter().enumerate() {
        match node {
            Node::Open(_) => depth += 1,
            Node::Close if depth == 0 => return (&nodes[..at], &nodes[at + 1..]),
            Node::Close => depth -= 1,
            Node::Paragraph(_) | Node::Rule => {}
        }
    }
    (nodes, &[])
}

/// The outermost containers among some nodes, each with the nodes that it holds.
fn containers(mut nodes: &[Node]) -> impl Iterator<Item = (&Container, &[Node])> {
    std::iter::from_fn(move || {
        while let [node, rest @ ..] = nodes {
            nodes = rest;
            if let Node::Open(container) = node {
                let inside;
                (inside, nodes) = split_container(nodes);
                return Some((container, inside));
            }
        }
        None
    })
}

/// The lines of a table, from the nodes that it holds. A table with nothing in it has none.
pub fn compose(table: &[Node], inline: &InlineComposer) -> String {
    let mut grid = TextGrid::default();
    for (_, cells) in containers(table) {
        let mut row = Vec::new();
        for (container, nodes) in containers(cells) {
            if let Container::Cell(cell) = container {
                grid.add_cell(&mut row, cell, cell_text(nodes, inline));
            }
        }
        grid.rows.push(row);
    }
    grid.into_markdown()
}

/// The rows so far, with an empty string in each place that a merged cell covers.
#[derive(Default)]
struct TextGrid {
    rows: Vec<Vec<String>>,
    /// The line under the first row, which says how each column is aligned.
    rules: Vec<String>,
    /// For each column that a tall cell is in, the first row below that cell.
    covered_until: FxHashMap<usize, usize>,
}

impl TextGrid {
    /// `row` is the one that will come next.
    fn add_cell(&mut self, row: &mut Vec<String>, cell: &Cell, text: String) {
        let row_number = self.rows.len();
        while self.covered_until.get(&row.len()).is_some_and(|&end| row_number < end) {
            row.push(String::new());
        }
        let end = row.len() + usize::from(cell.columns).clamp(1, WIDEST_CELL);
        if cell.rows > 1 {
            for column in row.len()..end {
                self.covered_until.insert(column, row_number + usize::from(cell.rows));
            }
        }
        row.push(text);
        row.resize(end, String::new());
        if row_number == 0 {
            self.rules.resize(end, rule(cell.alignment).to_owned());
        }
    }

    fn into_markdown(self) -> String {
        let Self { mut rows, mut rules, .. } = self;
        if rows.iter().flatten().all(String::is_empty) {
            return String::new();
        }
        // Cells past the end of the first row would not be shown.
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        rows[0].resize(width, String::new());
        rules.resize(width, rule(Alignment::Left).to_owned());
        rows.insert(1, rules);
        rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect()
    }
}

fn rule(alignment: Alignment) -> &'static str {
    match alignment {
        Alignment::Left => "---",
        Alignment::Centre => ":-:",
        Alignment::Right => "--:",
    }
}

fn cell_text(nodes: &[Node], inline: &InlineComposer) -> String {
    let mut text = String::new();
    let mut open: Vec<&Container> = Vec::new();
    // What goes before the next paragraph: the end of an inner cell or row, and an item's marker.
    let mut separator = None;
    let mut marker = String::new();
    for node in nodes {
        match node {
            Node::Open(container) => {
                if let Container::Item(number) = container {
                    marker += &item_marker(*number, open.last().copied());
                }
                open.push(container);
            }
            Node::Close => match open.pop() {
                Some(Container::Cell(_)) if separator.is_none() => separator = Some(" \\| "),
                Some(Container::Row) => separator = Some("<br>"),
                _ => {}
            },
            Node::Paragraph(place) => {
                if !text.is_empty() {
                    text += separator.unwrap_or("<br>");
                }
                separator = None;
                text += &std::mem::take(&mut marker);
                text += &inline.paragraph(&inline.document.paragraphs[*place], Placement::Table);
            }
            Node::Rule => {}
        }
    }
    text
}

fn item_marker(number: Option<u32>, list: Option<&Container>) -> String {
    match (number, list) {
        (Some(number), Some(Container::List(Numbering::Numbers(first)))) => {
            format!("{}. ", numeral(number, *first))
        }
        _ => "• ".to_owned(),
    }
}
