//! Places and ranges in a workbook, such as `C7` and `A1:B2`, and the cells that a merge covers.

use std::collections::BTreeMap;

use super::cells::Row;

/// The row of `C7` from 1, and its column from 0.
pub fn place_of(name: &str) -> Option<(u32, u32)> {
    let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_uppercase).count());
    if !(1..=3).contains(&letters.len()) {
        return None;
    }
    let column = letters.bytes().fold(0, |sum, letter| sum * 26 + u32::from(letter - b'A') + 1);
    Some((digits.parse().ok()?, column - 1))
}

/// The first and the last cell of a range, each as a row and a column.
pub type Corners = ((u32, u32), (u32, u32));

pub fn corners(range: &str) -> Option<Corners> {
    let (first, last) = range.split_once(':')?;
    Some((place_of(first)?, place_of(last)?))
}

/// Merged cells show only the first one's value, though the others may keep theirs.
pub fn drop_covered(rows: &mut Vec<Row>, mut merges: Vec<Corners>) {
    merges.sort_unstable();
    let mut merges = merges.into_iter().peekable();
    // The last range to begin at each column. Ranges never overlap.
    let mut begun: BTreeMap<u32, Corners> = BTreeMap::new();
    for row in rows.iter_mut() {
        while let Some((first, last)) = merges.next_if(|(first, _)| first.0 <= row.line) {
            while let Some((&column, _)) = begun.range(first.1..=last.1.max(first.1)).next() {
                begun.remove(&column);
            }
            begun.insert(first.1, (first, last));
        }
        row.cells.retain(|cell| match begun.range(..=cell.column).next_back() {
            Some((_, (first, last))) => {
                *first == (row.line, cell.column) || row.line > last.0 || cell.column > last.1
            }
            None => true,
        });
    }
    rows.retain(|row| !row.cells.is_empty());
}
