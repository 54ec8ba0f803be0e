//! How large a spreadsheet may be.
//!
//! A cell of two bytes becomes a paragraph of some hundreds, and a row becomes an entry. So the
//! size of a file says little of the memory that it needs. One of short cells, at both limits,
//! needs under 1 GB.

const MOST_CELLS: usize = 1_000_000;
const MOST_ROWS: usize = 250_000;

/// How much has been read from one file. What is empty does not count.
#[derive(Default)]
pub struct SheetSize {
    pub cells: usize,
    pub rows: usize,
}

impl SheetSize {
    /// The error names the limit that has been passed: `250000 rows`.
    pub fn check(&self) -> Result<(), String> {
        if self.cells > MOST_CELLS {
            Err(format!("{MOST_CELLS} cells"))
        } else if self.rows > MOST_ROWS {
            Err(format!("{MOST_ROWS} rows"))
        } else {
            Ok(())
        }
    }
}
