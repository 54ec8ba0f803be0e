//! What a table's style says of each cell: it may set the first row apart, or hide a column.

use super::format::RunFormat;
use super::styles::{NamedStyle, REGIONS};
use crate::read::office::xml::Element;

/// The options that Word gives a new table: a first row, a first column, and no banded columns.
const USUAL_OPTIONS: u16 = 0x4a0;

/// A table's style, and which of its regions the table uses.
pub struct TableDesign<'a> {
    style: &'a NamedStyle<'a>,
    first_row: bool,
    last_row: bool,
    first_column: bool,
    last_column: bool,
    banded_rows: bool,
    banded_columns: bool,
}

impl<'a> TableDesign<'a> {
    pub fn new(table: Element, style: &'a NamedStyle<'a>) -> Self {
        let look = table.at(&["tblPr", "tblLook"]);
        // Older files have only a number, with a bit for each option.
        let bits = look.and_then(|look| u16::from_str_radix(look.attribute("val")?, 16).ok());
        let has = |name: &str, bit: u16| match look {
            Some(look) if look.attribute(name).is_some() => look.has_flag(name),
            _ => bits.unwrap_or(USUAL_OPTIONS) & bit != 0,
        };
        Self {
            style,
            first_row: has("firstRow", 0x20),
            last_row: has("lastRow", 0x40),
            first_column: has("firstColumn", 0x80),
            last_column: has("lastColumn", 0x100),
            banded_rows: !has("noHBand", 0x200),
            banded_columns: !has("noVBand", 0x400),
        }
    }

    /// Whether the first row is made to look like a head. Word turns the option on for any table.
    pub fn has_head(&self) -> bool {
        let mut regions = REGIONS.iter().zip(&self.style.regions);
        self.first_row && regions.any(|(name, format)| *name == "firstRow" && format.is_some())
    }

    /// The format of a cell, from the place of its row among so many, and its own place in that.
    pub fn format(&self, (row, rows): (usize, usize), (cell, cells): (usize, usize)) -> RunFormat {
        let (top, bottom) = (self.first_row && row == 0, self.last_row && row + 1 == rows);
        let (left, right) = (self.first_column && cell == 0, self.last_column && cell + 1 == cells);
        let in_row_band = self.banded_rows && !top && !bottom;
        let in_column_band = self.banded_columns && !left && !right;
        // The bands are counted from the first row or column that is not set apart.
        let is_first_row_band = row % 2 == usize::from(self.first_row);
        let is_first_column_band = cell % 2 == usize::from(self.first_column);
        let mut format = self.style.format;
        for (name, own) in REGIONS.iter().zip(&self.style.regions) {
            let Some(own) = own else { continue };
            let applies = match *name {
                "band1Vert" => in_column_band && is_first_column_band,
                "band2Vert" => in_column_band && !is_first_column_band,
                "band1Horz" => in_row_band && is_first_row_band,
                "band2Horz" => in_row_band && !is_first_row_band,
                "firstCol" => left,
                "lastCol" => right,
                "firstRow" => top,
                "lastRow" => bottom,
                "nwCell" => top && left,
                "neCell" => top && right,
                "swCell" => bottom && left,
                "seCell" => bottom && right,
                _ => true,
            };
            if applies {
                format = own.over(format);
            }
        }
        format
    }
}
