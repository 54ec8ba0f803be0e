//! A table as a pipe table, with one line for each row.
//!
//! Markdown has no merged cells, so the places that one covers are left empty. Nor can a cell hold
//! blocks, so its paragraphs, items and inner rows become lines.

use rustc_hash::FxHashMap;

use super::inline::{Inline, Place};
use crate::document::numerals::numeral;
use crate::document::{Alignment, Container, Node, Numbering};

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
pub fn compose(table: &[Node], inline: &Inline) -> String {
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut rules = Vec::new();
    // For each column that a tall cell is in, the first row below that cell.
    let mut covered_until: FxHashMap<usize, usize> = FxHashMap::default();
    for (at, (_, nodes)) in containers(table).enumerate() {
        let mut row = Vec::new();
        for (container, nodes) in containers(nodes) {
            let Container::Cell(cell) = container else { continue };
            while covered_until.get(&row.len()).is_some_and(|&end| at < end) {
                row.push(String::new());
            }
            let columns = row.len()..row.len() + usize::from(cell.columns).clamp(1, WIDEST_CELL);
            if cell.rows > 1 {
                covered_until
                    .extend(columns.clone().map(|column| (column, at + usize::from(cell.rows))));
            }
            row.push(cell_text(nodes, inline));
            row.resize(columns.end, String::new());
            if at == 0 {
                rules.resize(columns.end, rule(cell.alignment).to_owned());
            }
        }
        rows.push(row);
    }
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

fn rule(alignment: Alignment) -> &'static str {
    match alignment {
        Alignment::Left => "---",
        Alignment::Centre => ":-:",
        Alignment::Right => "--:",
    }
}

fn cell_text(nodes: &[Node], inline: &Inline) -> String {
    let mut text = String::new();
    let mut open: Vec<&Container> = Vec::new();
    // What goes before the next paragraph.
    let (mut separator, mut marker) = ("<br>", String::new());
    for node in nodes {
        match node {
            Node::Open(container) => {
                match (container, open.last()) {
                    (
                        Container::Item(Some(number)),
                        Some(Container::List(Numbering::Numbers(one))),
                    ) => {
                        marker += &format!("{}. ", numeral(*number, *one));
                    }
                    (Container::Item(_), _) => marker += "• ",
                    _ => {}
                }
                open.push(container);
            }
            Node::Close => match open.pop() {
                Some(Container::Cell(_)) if separator.is_empty() => separator = " \\| ",
                Some(Container::Row) => separator = "<br>",
                _ => {}
            },
            Node::Paragraph(place) => {
                if !text.is_empty() {
                    text += if separator.is_empty() { "<br>" } else { separator };
                }
                text += &std::mem::take(&mut marker);
                text += &inline.paragraph(&inline.document.paragraphs[*place], Place::Table);
                separator = "";
            }
            Node::Rule => {}
        }
    }
    text
}
