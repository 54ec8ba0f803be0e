//! CSV and TSV: finding the delimiter, and splitting the text into rows and cells.
//!
//! Quotes count only round a whole cell, as a spreadsheet writes them. Any other quote is text, so
//! one that is never closed spoils its own cell and does not swallow the rows after it.
//!
//! ```text
//! Oar;"Long; ""ash""";9" wide  ->  the cells `Oar`, `Long; "ash"` and `9" wide`
//! ```

use std::cmp::Reverse;

use super::Worksheet;
use super::cells::{Row, SheetCell};
use super::columns::MOST_ROWS_ABOVE;
use super::limits::SheetSize;
use crate::read::unreadable::Unreadable;

const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The rows of a text that are not empty. It stops once they are over the limit.
struct RowSplitter<'a> {
    rest: &'a str,
    line: u32,
    delimiter: char,
    /// Whether quotes round a cell are dropped even if it had no need of them. Most programs write
    /// TSV with no quoting at all, so there they are more likely the author's.
    quotes_freely: bool,
    size: SheetSize,
}

/// The rows of a text whose lines all end in `\n`.
pub fn read(text: &str, sheet: &Worksheet) -> Result<Vec<Row>, Unreadable> {
    let mut splitter = RowSplitter::new(text, delimiter(text, sheet));
    let rows = splitter.by_ref().collect();
    splitter.size.check().map_err(|limit| Unreadable {
        id: "too-big",
        message: format!("this file has over the limit of {limit}"),
        help: "split it into several files".to_owned(),
    })?;
    Ok(rows)
}

/// The delimiter that gives the best header, or failing any the most cells.
fn delimiter(text: &str, sheet: &Worksheet) -> char {
    let rank = |delimiter: &char| {
        let rows: Vec<Row> = RowSplitter::new(text, *delimiter).take(MOST_ROWS_ABOVE).collect();
        let header = sheet.header(&rows).map(|columns| columns.rank());
        let width = rows.iter().take(2).map(|row| row.cells.len()).min();
        // In a list of names alone, a comma in a TSV file is part of a name.
        let is_usual = (*delimiter == '\t') == sheet.file.to_lowercase().ends_with(".tsv");
        (header.is_none(), header, Reverse(width), !is_usual)
    };
    DELIMITERS.into_iter().min_by_key(rank).unwrap_or(',')
}

impl<'a> RowSplitter<'a> {
    fn new(text: &'a str, delimiter: char) -> Self {
        let quotes_freely = delimiter != '\t' || text.starts_with('"');
        Self { rest: text, line: 1, delimiter, quotes_freely, size: SheetSize::default() }
    }

    fn row(&mut self) -> Row {
        let mut row = Row { line: self.line, ..Row::default() };
        for column in 0.. {
            self.rest = self.rest.trim_start_matches(' ');
            let text = match self.quoted_cell() {
                Some(text) => text,
                None => {
                    let text = self.bare_cell();
                    row.has_open_quote |= self.quotes_freely && text.rfind('"') == Some(0);
                    text.trim().to_owned()
                }
            };
            if !text.is_empty() {
                row.cells.push(SheetCell { column, ..SheetCell::of_text(text) });
                self.size.cells += 1;
            }
            match self.rest.strip_prefix(self.delimiter) {
                Some(rest) if self.size.check().is_ok() => self.rest = rest,
                _ => break,
            }
        }
        self.rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
        self.line += 1;
        row
    }

    /// Takes the next cell as it stands.
    fn bare_cell(&mut self) -> &'a str {
        let end = self.rest.find([self.delimiter, '\n']).unwrap_or(self.rest.len());
        let (text, rest) = self.rest.split_at(end);
        self.rest = rest;
        text
    }

    /// Takes the next cell, if it is plainly in quotes.
    fn quoted_cell(&mut self) -> Option<String> {
        let text = self.rest.strip_prefix('"')?;
        let mut end = text.find('"')?;
        // A quote within the cell is written twice.
        while text[end + 1..].starts_with('"') {
            end += 2 + text[end + 2..].find('"')?;
        }
        let (inside, after) = (&text[..end], text[end + 1..].trim_start_matches(' '));
        if !after.is_empty() && !after.starts_with([self.delimiter, '\n']) {
            return None;
        }
        // In TSV, a cell with both tabs and lines is two rows that each have a stray quote.
        let needs_quotes = inside.contains(['"', ',', '\n', '\t']);
        let spans_rows = inside.contains('\t') && inside.contains('\n');
        if !self.quotes_freely && (!needs_quotes || spans_rows) {
            return None;
        }
        self.line += inside.matches('\n').count() as u32;
        self.rest = after;
        Some(inside.trim().replace("\"\"", "\""))
    }
}

impl Iterator for RowSplitter<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        while !self.rest.is_empty() && self.size.check().is_ok() {
            let row = self.row();
            if !row.cells.is_empty() {
                self.size.rows += 1;
                return Some(row);
            }
        }
        None
    }
}
