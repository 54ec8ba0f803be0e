//! Tables: their grid, their merged cells, and the rows that are only a frame round a section.
//!
//! A row that holds a heading or a prerequisite line is there for the layout, as round a stat
//! block, so its cells are read as if they stood in the body. The rows between stay a table.

use std::mem;

use rustc_hash::FxHashMap;

use super::format::Format;
use super::meanings::Meaning;
use super::table_styles::Design;
use super::{Reader, chosen_alternative, is_deleted};
use crate::document::{Alignment, Cell, Container};
use crate::read::office::xml::Element;

/// Word allows no wider table.
const MOST_COLUMNS: u16 = 63;

struct Row<'e> {
    element: Element<'e>,
    /// How many columns are empty before its first cell.
    skipped: u16,
    cells: Vec<GridCell<'e>>,
    is_head: bool,
    is_layout: bool,
}

struct GridCell<'e> {
    element: Element<'e>,
    column: usize,
    shape: Cell,
    format: Format,
    /// Whether it is the lower part of the cell above it.
    is_covered: bool,
}

impl Reader<'_> {
    pub fn table(&mut self, table: Element) {
        self.interrupt();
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
            self.interrupt();
        }
    }

    /// The rows that can be seen.
    fn rows<'e>(&self, table: Element<'e>) -> Vec<Row<'e>> {
        let style = self.styles.get("table", table.value(&["tblPr", "tblStyle"]));
        let design = Design::new(table, style);
        let mut elements = parts_of(table, "tr");
        elements.retain(|row| row.at(&["trPr", "del"]).is_none());
        let mut rows = Vec::new();
        for (at, &element) in elements.iter().enumerate() {
            let is_head = element.is_on(&["trPr", "tblHeader"]) || (at == 0 && design.has_head());
            let skipped = element.number(&["trPr", "gridBefore"]).unwrap_or(0).min(MOST_COLUMNS);
            let mut row = Row { element, skipped, cells: Vec::new(), is_head, is_layout: false };
            let mut cells = parts_of(element, "tc");
            cells.retain(|cell| cell.at(&["tcPr", "cellDel"]).is_none());
            let mut column = usize::from(skipped);
            for (place, &cell) in cells.iter().enumerate() {
                let format = design.format((at, elements.len()), (place, cells.len()));
                let (shape, format) = (shape_of(cell), format.over_style(self.flow.format));
                row.cells.push(GridCell {
                    element: cell,
                    column,
                    shape,
                    format,
                    is_covered: false,
                });
                column += usize::from(shape.columns);
            }
            if !element.is_on(&["trPr", "hidden"])
                && !row.cells.iter().all(|cell| self.is_hidden(cell))
            {
                rows.push(row);
            }
        }
        rows
    }

    /// Whether all of a cell is hidden, down to the marks that end its paragraphs.
    fn is_hidden(&self, cell: &GridCell) -> bool {
        cell.element.descendants("p").all(|paragraph| {
            let properties = self.properties(paragraph, cell.format);
            let is_hidden = |run| self.styles.of_run(run, properties.format).0.is_hidden();
            properties.is_mark_hidden && paragraph.descendants("r").all(is_hidden)
        })
    }

    fn find_layout(&self, rows: &mut [Row]) {
        let properties = |paragraph| self.properties(paragraph, Format::default());
        for row in rows.iter_mut() {
            row.is_layout = row.element.descendants("p").any(|paragraph| {
                let own = properties(paragraph);
                let is_marked = own.is_heading() || *own.meaning == Meaning::Prerequisites;
                is_marked && paragraph.descendants("t").next().is_some()
            });
        }
        // Some authors set the heads of columns in a heading's style.
        if let [first, rest @ ..] = rows
            && first.is_layout
            && first.cells.len() > 1
            && !rest.is_empty()
            && !rest.iter().any(|row| row.is_layout)
            && first.element.descendants("p").all(|paragraph| {
                let own = properties(paragraph);
                let is_empty = paragraph.descendants("t").next().is_none();
                is_empty || (own.is_heading() && *own.meaning == Meaning::Plain)
            })
        {
            (first.is_layout, first.is_head) = (false, true);
        }
        if rows.iter().any(|row| row.is_layout) {
            for row in rows.iter_mut().filter(|row| row.cells.len() == 1) {
                row.is_layout = true;
            }
        }
    }

    fn write_layout(&mut self, rows: &[Row]) {
        for cell in rows.iter().flat_map(|row| &row.cells) {
            let outer = mem::replace(&mut self.flow.format, cell.format);
            self.block(cell.element);
            self.interrupt();
            self.flow.format = outer;
        }
    }

    fn write_grid(&mut self, rows: &[Row]) {
        self.builder.open(Container::Table);
        for row in rows {
            self.builder.open(Container::Row);
            let is_head = row.is_head;
            if row.skipped > 0 {
                self.builder.open(Container::Cell(Cell {
                    is_head,
                    columns: row.skipped,
                    ..Cell::default()
                }));
                self.builder.close();
            }
            for cell in row.cells.iter().filter(|cell| !cell.is_covered) {
                self.contain(
                    Container::Cell(Cell { is_head, ..cell.shape }),
                    cell.element,
                    cell.format,
                );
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
            parts.extend(chosen_alternative(child).into_iter().flat_map(|one| parts_of(one, name)));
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

/// Word writes a tall cell once in each row. This gives its height to the first, and covers the rest.
fn merge_downwards(rows: &mut [Row]) {
    // For each column, the row and the place in it of the cell that may go on downwards.
    let mut tops: FxHashMap<usize, (usize, usize)> = FxHashMap::default();
    for at in 0..rows.len() {
        let (above, [row, ..]) = rows.split_at_mut(at) else { break };
        for (place, cell) in row.cells.iter_mut().enumerate() {
            let merge = cell.element.at(&["tcPr", "vMerge"]);
            let Some(merge) = merge else { continue };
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
