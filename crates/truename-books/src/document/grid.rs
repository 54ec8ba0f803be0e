//! Which column each cell of a table is in, and so which paragraphs head it.
//!
//! A cell takes the first column of its row that no tall cell from above has taken.
//!
//! ```text
//! | Ship | Size  |
//! | Cog  | small |     `Cog` is two rows tall. So `large` is the first cell of its row,
//! |      | large |     and yet its column's head is `Size`.
//! ```

use std::ops::Range;

use super::{Cell, CellPlace};

/// Columns past this have no head, so that a false width costs no memory.
const MOST_HEADS: usize = 256;

/// How far a table has been read.
#[derive(Default)]
pub struct Grid {
    /// How many of its rows have begun.
    rows: usize,
    /// The number of the open row, among all those of the document.
    row_id: u32,
    /// The first column of the open cell, and the column after it.
    columns: Range<usize>,
    /// Whether the open cell heads its column or row.
    pub is_in_head: bool,
    row_head: Option<u32>,
    /// For each column, its paragraph in the first row.
    column_heads: Vec<Option<u32>>,
    /// For each column, the last row that a tall cell from above reaches.
    taken_until: Vec<usize>,
}

impl Grid {
    pub fn begin_row(&mut self, id: u32) {
        self.rows += 1;
        self.row_id = id;
        self.columns = 0..0;
        self.row_head = None;
    }

    pub fn begin_cell(&mut self, cell: &Cell) {
        let mut start = self.columns.end;
        while self.taken_until.get(start).is_some_and(|&row| row >= self.rows) {
            start += 1;
        }
        self.columns = start..start + usize::from(cell.columns);
        self.is_in_head = cell.is_head;
        if cell.rows > 1 && self.columns.end <= MOST_HEADS {
            self.taken_until.resize(self.taken_until.len().max(self.columns.end), 0);
            self.taken_until[self.columns.clone()].fill(self.rows + usize::from(cell.rows) - 1);
        }
    }

    /// Puts a paragraph in the open cell, and says where that is.
    pub fn add_paragraph(&mut self, paragraph: u32) -> CellPlace {
        let column = self.columns.start;
        let column_head = self.column_heads.get(column).copied().flatten();
        if self.rows == 1 && column_head.is_none() && self.columns.end <= MOST_HEADS {
            self.column_heads.resize(self.columns.end, None);
            self.column_heads[self.columns.clone()].fill(Some(paragraph));
        }
        if column == 0 {
            self.row_head.get_or_insert(paragraph);
        }
        CellPlace {
            row: self.row_id,
            row_head: if column == 0 { None } else { self.row_head },
            column_head: if self.rows == 1 { None } else { column_head },
        }
    }
}
