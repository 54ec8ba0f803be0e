//! Spreadsheets: a row becomes an entry, and its columns are found by name.
//!
//! [`delimited`] and [`workbook`] each give rows of cells. [`columns`] finds the header among
//! them, and [`entries`] writes the rest. A row that cannot be an entry is kept in a plain table.

mod cells;
mod columns;
mod delimited;
mod entries;
mod numbers;
mod ranges;
mod rich_text;
mod workbook;

use std::path::Path;

use self::cells::Row;
use self::columns::Columns;
use self::entries::Writer;
use super::files::Context;
use super::office::Program;
use super::patterns::FileRule;
use super::titles::kind_in_title;
use super::unreadable::Unreadable;
use crate::document::{Builder, Document, RunOrigin};

/// One sheet, and all that is known of it besides its cells.
struct Sheet<'a> {
    /// Its place in its workbook.
    place: u16,
    /// The name of its file within the book.
    file: &'a str,
    /// The kind that the settings, its own name or its file's name give to its rows.
    kind: Option<String>,
    rule: &'a FileRule,
    context: &'a Context,
}

/// Reads a CSV or TSV file. `name` is its name within the book, with its ending.
pub fn read_text(
    text: &str,
    name: &str,
    rule: &FileRule,
    context: &Context,
) -> Result<Document, Unreadable> {
    let sheet = Sheet::new(0, None, name, rule, context);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let rows = delimited::read(&text, &sheet)?;
    let mut builder = Builder::with_capacity(text.len());
    Writer { sheet: &sheet, builder: &mut builder }.rows(&rows);
    Ok(builder.finish())
}

/// Reads the visible sheets of an Excel file.
pub fn read_workbook(
    bytes: &[u8],
    name: &str,
    rule: &FileRule,
    context: &Context,
) -> Result<Document, Unreadable> {
    let mut builder = Builder::default();
    let tabs =
        workbook::read(bytes, &mut builder).map_err(|fault| fault.explain(Program::Excel))?;
    for tab in &tabs {
        let sheet = Sheet::new(tab.place, Some(&tab.name), name, rule, context);
        let mut writer = Writer { sheet: &sheet, builder: &mut builder };
        // The title keeps one sheet's table from being taken for text of the last sheet's entry.
        if tabs.len() > 1 {
            writer.title(&tab.name, sheet.origin(1, 0));
        }
        writer.rows(&tab.rows);
    }
    Ok(builder.finish())
}

impl<'a> Sheet<'a> {
    fn new(
        place: u16,
        title: Option<&str>,
        file: &'a str,
        rule: &'a FileRule,
        context: &'a Context,
    ) -> Self {
        let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
        let mut titles = title.into_iter().chain([&*stem]);
        let named = titles.find_map(|title| kind_in_title(title, &context.kinds));
        Self { place, file, kind: rule.kind.clone().or(named), rule, context }
    }

    fn origin(&self, row: u32, column: u32) -> RunOrigin {
        RunOrigin::Cell { sheet: self.place, row, column }
    }

    /// The row, among the first, that has the most columns that are known by name.
    fn header<'r>(&self, rows: &'r [Row]) -> Option<Columns<'r>> {
        let candidates = rows.iter().take(columns::MOST_ROWS_ABOVE);
        let named = candidates.filter_map(|row| Columns::named_by(row, self));
        named.min_by_key(Columns::rank)
    }
}
