//! CSV and TSV: finding the delimiter, and splitting the text into rows and cells.
//!
//! Quotes count only round a whole cell, as a spreadsheet writes them. Any other quote is text, so
//! one that is never closed spoils its own cell and does not swallow the rows after it.

use std::cmp::Reverse;

use super::Sheet;
use super::cells::{Cell, Row};
use super::columns::MOST_ROWS_ABOVE;
use crate::read::unreadable::Unreadable;

const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// A file of tiny cells takes far more memory than its own size.
const MOST_CELLS: usize = 4_000_000;

struct Rows<'a> {
    rest: &'a str,
    line: u32,
    delimiter: char,
    /// Whether quotes round a cell are dropped even if it had no need of them.
    quotes_freely: bool,
    cells_read: usize,
}

/// The rows of a text whose lines all end in `\n`.
pub fn read(text: &str, sheet: &Sheet) -> Result<Vec<Row>, Unreadable> {
    let mut reader = Rows::new(text, delimiter(text, sheet));
    let rows = reader.by_ref().collect();
    if reader.cells_read > MOST_CELLS {
        let message = format!("this file has over the limit of {MOST_CELLS} cells");
        return Err(Unreadable {
            id: "too-big",
            message,
            help: "split it into several files".into(),
        });
    }
    Ok(rows)
}

/// The delimiter that gives the best header, or failing any the most cells.
fn delimiter(text: &str, sheet: &Sheet) -> char {
    let rank = |delimiter: &char| {
        let rows: Vec<Row> = Rows::new(text, *delimiter).take(MOST_ROWS_ABOVE).collect();
        let header = sheet.header(&rows).map(|columns| columns.rank());
        let width = rows.iter().take(2).map(|row| row.cells.len()).min();
        // In a list of names alone, a comma in a TSV file is part of a name.
        let is_usual = (*delimiter == '\t') == sheet.file.to_lowercase().ends_with(".tsv");
        (header.is_none(), header, Reverse(width), !is_usual)
    };
    DELIMITERS.into_iter().min_by_key(rank).unwrap_or(',')
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, delimiter: char) -> Self {
        let quotes_freely = delimiter != '\t' || text.starts_with('"');
        Self { rest: text, line: 1, delimiter, quotes_freely, cells_read: 0 }
    }

    fn row(&mut self) -> Row {
        let mut row = Row { line: self.line, cells: Vec::new(), has_open_quote: false };
        for column in 0.. {
            self.rest = self.rest.trim_start_matches(' ');
            let text = self.quoted_cell().unwrap_or_else(|| {
                let end = self.rest.find([self.delimiter, '\n']).unwrap_or(self.rest.len());
                let (text, rest) = self.rest.split_at(end);
                let is_open = text.strip_prefix('"').is_some_and(|inside| !inside.contains('"'));
                row.has_open_quote |= is_open && self.quotes_freely;
                self.rest = rest;
                text.trim().to_owned()
            });
            if !text.is_empty() {
                row.cells.push(Cell { column, text, styles: Vec::new() });
                self.cells_read += 1;
            }
            match self.rest.strip_prefix(self.delimiter) {
                Some(rest) if self.cells_read <= MOST_CELLS => self.rest = rest,
                _ => break,
            }
        }
        self.rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
        self.line += 1;
        row
    }

    /// Takes the next cell, if it is plainly in quotes.
    fn quoted_cell(&mut self) -> Option<String> {
        let text = self.rest.strip_prefix('"')?;
        let mut end = text.find('"')?;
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

impl Iterator for Rows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        while !self.rest.is_empty() && self.cells_read <= MOST_CELLS {
            let row = self.row();
            if !row.cells.is_empty() {
                return Some(row);
            }
        }
        None
    }
}
