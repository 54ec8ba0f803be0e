//! Spreadsheets: a row becomes an entry, and its columns are found by name.
//!
//! 1. [`delimited`] or [`workbook`] gives the rows of cells that can be seen.
//! 2. [`columns`] finds the header among them, and what each column holds.
//! 3. [`entries`] writes each row below it. One that cannot be an entry is kept in a plain table.
//!
//! ```text
//! Feat;Requires;Cost       ## Rigger {.feat}
//! Rigger;Sea Legs;5    ->  **Prerequisites:** Sea Legs
//!                          **Cost:** 5
//! ```

mod attributes;
mod cells;
mod columns;
mod delimited;
mod entries;
mod limits;
mod numbers;
mod ranges;
mod rich_text;
mod workbook;

use std::path::Path;

use self::cells::Row;
use self::columns::Columns;
use self::entries::SheetWriter;
use super::files::Context;
use super::office::Program;
use super::patterns::FileRule;
use super::titles::kind_in_title;
use super::unreadable::Unreadable;
use crate::document::{Builder, Document, RunOrigin};

/// One sheet, and all that is known of it besides its cells.
struct Worksheet<'a> {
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
    let sheet = Worksheet::new(0, None, name, rule, context);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let rows = delimited::read(&text, &sheet)?;
    let mut builder = Builder::with_capacity(text.len());
    SheetWriter { sheet: &sheet, builder: &mut builder }.write(rows);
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
    let sheets =
        workbook::read(bytes, &mut builder).map_err(|error| error.explain(Program::Excel))?;
    let has_several = sheets.len() > 1;
    for visible in sheets {
        let sheet = Worksheet::new(visible.place, Some(&visible.name), name, rule, context);
        let mut writer = SheetWriter { sheet: &sheet, builder: &mut builder };
        // The title keeps one sheet's table from being taken for text of the last sheet's entry.
        if has_several {
            writer.title(&visible.name, sheet.origin(1, 0));
        }
        writer.write(visible.rows);
    }
    Ok(builder.finish())
}

impl<'a> Worksheet<'a> {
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
    fn header(&self, rows: &[Row]) -> Option<Columns> {
        let candidates = rows.iter().take(columns::MOST_ROWS_ABOVE);
        let named = candidates.filter_map(|row| Columns::named_by(row, self));
        named.min_by_key(Columns::rank)
    }
}
