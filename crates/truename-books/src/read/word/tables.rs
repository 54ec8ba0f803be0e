//! Tables: their grid, their merged cells, and the rows that are only a frame round a section.
//!
//! A row that holds a heading or a prerequisite line is there for the layout, as round a stat
//! block, so its cells are read as if they stood in the body. The rows between stay a table.
//!
//! ```text
//! | Winds, as Heading 1 |      the heading "Winds",
//! | Gale     | 9        |  ->  and then a table of one row
//! ```

use std::mem;

use rustc_hash::FxHashMap;

use super::format::RunFormat;
use super::meanings::Meaning;
use super::paragraphs::Properties;
use super::table_styles::TableDesign;
use super::{WordReader, chosen_alternative, is_deleted};
use crate::document::{Alignment, Cell, Container};
use crate::read::office::xml::Element;

/// Word allows no wider table.
const MOST_COLUMNS: u16 = 63;

struct TableRow<'e> {
    element: Element<'e>,
    /// How many columns are empty before its first cell.
    skipped: u16,
    cells: Vec<GridCell<'e>>,
    is_head: bool,
    /// Whether it is only a frame.
    is_layout: bool,
}

struct GridCell<'e> {
    element: Element<'e>,
    column: usize,
    shape: Cell,
    format: RunFormat,
    /// Whether it is the lower part of the cell above it.
    is_covered: bool,
}

impl WordReader<'_> {
    pub fn table(&mut self, table: Element) {
        self.end_open_blocks();
        let mut rows = self.rows(table);
        if !self.flow.is_contained {
            self.find_layout(&mut rows);
        }
        for rows in rows.chunk_by_mut(|one, next| one.is_layout == next.is_layout) {
            if rows[0].is_layout {
                self.write_layout(rows);
            } else {
                merge_downwards(rows);
                self.write_grid(rows);
            }
            self.end_open_blocks();
        }
    }

    /// The rows that can be seen.
    fn rows<'e>(&self, table: Element<'e>) -> Vec<TableRow<'e>> {
        let style = self.styles.get("table", table.value(&["tblPr", "tblStyle"]));
        let design = TableDesign::new(table, style);
        let mut elements = parts_of(table, "tr");
        elements.retain(|row| row.at(&["trPr", "del"]).is_none());
        let mut rows = Vec::new();
        for (place, &element) in elements.iter().enumerate() {
            let row = self.row(element, &design, (place, elements.len()));
            let is_hidden = element.is_on(&["trPr", "hidden"])
                || row.cells.iter().all(|cell| self.is_hidden(cell));
            if !is_hidden {
                rows.push(row);
            }
        }
        rows
    }

    /// A row, given its place among so many.
    fn row<'e>(
        &self,
        element: Element<'e>,
        design: &TableDesign,
        (place, rows): (usize, usize),
    ) -> TableRow<'e> {
        let is_head = element.is_on(&["trPr", "tblHeader"]) || (place == 0 && design.has_head());
        let skipped = element.number(&["trPr", "gridBefore"]).unwrap_or(0).min(MOST_COLUMNS);
        let mut elements = parts_of(element, "tc");
        elements.retain(|cell| cell.at(&["tcPr", "cellDel"]).is_none());
        let mut cells = Vec::new();
        let mut column = usize::from(skipped);
        for (at, &element) in elements.iter().enumerate() {
            let shape = shape_of(element);
            let format =
                design.format((place, rows), (at, elements.len())).over_style(self.flow.format);
            cells.push(GridCell { element, column, shape, format, is_covered: false });
            column += usize::from(shape.columns);
        }
        TableRow { element, skipped, cells, is_head, is_layout: false }
    }

    /// Whether all of a cell is hidden, down to the marks that end its paragraphs.
    fn is_hidden(&self, cell: &GridCell) -> bool {
        cell.element.descendants("p").all(|paragraph| self.is_all_hidden(paragraph, cell.format))
    }

    fn is_all_hidden(&self, paragraph: Element, around: RunFormat) -> bool {
        let properties = self.properties(paragraph, around);
        let is_hidden = |run| self.styles.run_format(run, properties.format).is_hidden();
        properties.is_mark_hidden && paragraph.descendants("r").all(is_hidden)
    }

    /// Marks the rows that are only a frame.
    fn find_layout(&self, rows: &mut [TableRow]) {
        for row in rows.iter_mut() {
            row.is_layout = self.paragraphs_with_text(row.element).any(|paragraph| {
                paragraph.is_heading() || *paragraph.meaning == Meaning::Prerequisites
            });
        }
        // Some authors set the heads of columns in a heading's style.
        if let [first, rest @ ..] = rows
            && first.is_layout
            && first.cells.len() > 1
            && !rest.is_empty()
            && !rest.iter().any(|row| row.is_layout)
            && self.has_only_plain_headings(first)
        {
            first.is_layout = false;
            first.is_head = true;
        }
        // In a frame, a row of one cell is a paragraph of the section.
        if rows.iter().any(|row| row.is_layout) {
            for row in rows.iter_mut().filter(|row| row.cells.len() == 1) {
                row.is_layout = true;
            }
        }
    }

    fn has_only_plain_headings(&self, row: &TableRow) -> bool {
        let mut paragraphs = self.paragraphs_with_text(row.element);
        paragraphs.all(|paragraph| paragraph.is_heading() && *paragraph.meaning == Meaning::Plain)
    }

    fn paragraphs_with_text(&self, row: Element) -> impl Iterator<Item = Properties<'_>> {
        let has_text = |paragraph: &Element| paragraph.descendants("t").next().is_some();
        let paragraphs = row.descendants("p").filter(has_text);
        paragraphs.map(|paragraph| self.properties(paragraph, RunFormat::default()))
    }

    fn write_layout(&mut self, rows: &[TableRow]) {
        for cell in rows.iter().flat_map(|row| &row.cells) {
            let outer = mem::replace(&mut self.flow.format, cell.format);
            self.block(cell.element);
            self.end_open_blocks();
            self.flow.format = outer;
        }
    }

    fn write_grid(&mut self, rows: &[TableRow]) {
        self.builder.open(Container::Table);
        for row in rows {
            self.builder.open(Container::Row);
            let is_head = row.is_head;
            if row.skipped > 0 {
                let empty = Cell { is_head, columns: row.skipped, ..Cell::default() };
                self.builder.open(Container::Cell(empty));
                self.builder.close();
            }
            for cell in row.cells.iter().filter(|cell| !cell.is_covered) {
                let container = Container::Cell(Cell { is_head, ..cell.shape });
                self.read_container(container, cell.element, cell.format);
            }
            self.builder.close();
        }
        self.builder.close();
    }
}

/// The rows of a table or the cells of a row, which content controls may wrap.
fn parts_of<'e>(parent: Element<'e>, name: &str) -> Vec<Element<'e>> {
    let mut parts = Vec::new();
    for child in parent.children() {
        if child.name() == name {
            parts.push(child);
        } else if child.name() == "AlternateContent" {
            if let Some(chosen) = chosen_alternative(child) {
                parts.extend(parts_of(chosen, name));
            }
        } else if !is_deleted(child) {
            parts.extend(parts_of(child, name));
        }
    }
    parts
}

fn shape_of(cell: Element) -> Cell {
    let columns = cell.number(&["tcPr", "gridSpan"]).unwrap_or(1).clamp(1, MOST_COLUMNS);
    let alignment = match cell.value(&["p", "pPr", "jc"]) {
        Some("center") => Alignment::Centre,
        Some("right" | "end") => Alignment::Right,
        _ => Alignment::Left,
    };
    Cell { columns, alignment, ..Cell::default() }
}

/// Word writes a tall cell once in each row. This gives its height to the first, and covers the
/// rest.
fn merge_downwards(rows: &mut [TableRow]) {
    // For each column, the row and the place in it of the cell that may go on downwards.
    let mut tops: FxHashMap<usize, (usize, usize)> = FxHashMap::default();
    for at in 0..rows.len() {
        let (above, [row, ..]) = rows.split_at_mut(at) else { break };
        for (place, cell) in row.cells.iter_mut().enumerate() {
            let Some(merge) = cell.element.at(&["tcPr", "vMerge"]) else { continue };
            if merge.attribute("val") != Some("restart")
                && let Some(&(top_row, top_place)) = tops.get(&cell.column)
                && let top = &mut above[top_row].cells[top_place].shape
                && top_row + usize::from(top.rows) == at
                && top.columns == cell.shape.columns
                && top.rows < u16::MAX
            {
                top.rows += 1;
                cell.is_covered = true;
            } else {
                tops.insert(cell.column, (at, place));
            }
        }
    }
}
