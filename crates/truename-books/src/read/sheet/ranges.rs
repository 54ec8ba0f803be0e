//! Places and ranges in a workbook, such as `C7` and `A1:B2`, and what merging a range does.
//!
//! A merged range shows only its first cell's value, though the others may keep theirs in the file.
//! It shows that value beside every row that it reaches.
//!
//! ```text
//! A2 Rigger   B2 Sea Legs
//! A3 Lookout  B3 left over   with B2:B3 merged  ->  row 3 has Lookout, and Sea Legs from above
//! ```

use std::collections::BTreeMap;

use super::cells::{Row, SheetCell};
use crate::read::office::OfficeError;

/// A cell's row from 1, and its column from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellAddress {
    row: u32,
    pub column: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellRange {
    first: CellAddress,
    last: CellAddress,
}

impl CellAddress {
    pub fn parse(name: &str) -> Option<Self> {
        let (letters, digits) =
            name.split_at(name.bytes().take_while(u8::is_ascii_uppercase).count());
        // Excel's last column is XFD.
        if !(1..=3).contains(&letters.len()) {
            return None;
        }
        let column = letters.bytes().fold(0, |sum, letter| sum * 26 + u32::from(letter - b'A') + 1);
        Some(Self { row: digits.parse().ok()?, column: column - 1 })
    }
}

impl CellRange {
    pub fn parse(name: &str) -> Option<Self> {
        let (first, last) = name.split_once(':')?;
        Some(Self { first: CellAddress::parse(first)?, last: CellAddress::parse(last)? })
    }
}

/// The merged ranges that have begun, by their first columns. Ranges never overlap, so one that
/// begins replaces those that began in its columns.
#[derive(Default)]
struct BegunRanges(BTreeMap<u32, CellRange>);

impl BegunRanges {
    fn begin(&mut self, range: CellRange) {
        let columns = range.first.column..=range.last.column.max(range.first.column);
        while let Some((&column, _)) = self.0.range(columns.clone()).next() {
            self.0.remove(&column);
        }
        self.0.insert(range.first.column, range);
    }

    fn holding(&self, cell: CellAddress) -> Option<CellRange> {
        let (_, &range) = self.0.range(..=cell.column).next_back()?;
        if cell.row <= range.last.row && cell.column <= range.last.column {
            Some(range)
        } else {
            None
        }
    }
}

/// Drops the cells that merged ranges cover, and gives each row those that reach it from above.
/// `charge` is told of each copy, and may refuse it.
pub fn apply_merges(
    rows: &mut Vec<Row>,
    mut merges: Vec<CellRange>,
    mut charge: impl FnMut(&SheetCell) -> Result<(), OfficeError>,
) -> Result<(), OfficeError> {
    merges.sort_unstable();
    let mut merges = merges.into_iter().peekable();
    let mut begun = BegunRanges::default();
    // The first cell of each range that goes on downwards, with its last row.
    let mut tall: Vec<(SheetCell, u32)> = Vec::new();
    for row in rows.iter_mut() {
        while let Some(range) = merges.next_if(|range| range.first.row <= row.line) {
            begun.begin(range);
        }
        tall.retain(|(_, last_row)| row.line <= *last_row);
        for (cell, _) in &tall {
            charge(cell)?;
            row.from_above.push(cell.clone());
        }
        row.cells.retain(|cell| {
            let address = CellAddress { row: row.line, column: cell.column };
            let Some(range) = begun.holding(address) else { return true };
            if range.first == address && range.last.row > row.line {
                tall.push((cell.clone(), range.last.row));
            }
            range.first == address
        });
    }
    rows.retain(|row| !row.cells.is_empty());
    Ok(())
}
