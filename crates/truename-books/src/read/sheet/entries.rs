//! Writing a sheet's rows: each as a heading and its paragraphs, or else as a row of a plain table.

use truename::internal::{collapse_spaces, key};
use truename::rules::Role;

use super::Worksheet;
use super::attributes::{NamesById, attributes_of, names_by_id};
use super::cells::{Row, SheetCell, with_emphasis};
use super::columns::Columns;
use crate::document::{
    Attributes, Builder, Cell, Container, Mistake, Pen, Purpose, RunOrigin, Style,
};
use crate::read::fields::{Fact, says_nothing};
use crate::read::html;
use crate::read::titles::PLAIN_KIND;

/// What a row of sums has in place of a name.
const TOTALS: [&str; 5] = ["total", "totals", "grand total", "subtotal", "sum"];

/// A line of a cell of prerequisites that ends so is carried on by the next.
const UNFINISHED_ENDS: [&str; 4] = [",", ";", " or", " and"];

/// The level of an entry's heading. A sheet's title has the one above.
const ENTRY_LEVEL: usize = 2;

const IGNORE_HELP: &str = "or, if this file holds no rules, put `ignore = true` there";

pub struct SheetWriter<'a> {
    pub sheet: &'a Worksheet<'a>,
    pub builder: &'a mut Builder,
}

impl SheetWriter<'_> {
    pub fn write(&mut self, mut rows: Vec<Row>) {
        let Some(first) = rows.iter().find(|row| row.cells.iter().any(SheetCell::has_words)) else {
            return;
        };
        for row in rows.iter().filter(|row| row.has_open_quote) {
            let help = "close it, and write a quote within a cell twice";
            self.mistake(row, "quote", "a quote in this row is never closed", help);
        }
        let Some(columns) = self.sheet.header(&rows) else {
            let message = "no row of this sheet has a column called `name`";
            let advice = "rename a column, or say in rulebook.toml which one it is";
            let help = self.settings_help(advice, r#"columns = { "Its heading" = "name" }"#);
            self.mistake(first, "no-header", message, &help);
            return self.table(&rows);
        };
        rows.retain(|row| row.line > columns.header.line && !row.repeats(&columns.header));
        self.entries(rows, columns);
    }

    /// Writes the rows below a header.
    fn entries(&mut self, mut rows: Vec<Row>, mut columns: Columns) {
        let totals = rows.pop_if(|row| is_totals(row, &columns));
        // A row under a merged name is more of the same entry, and not another.
        for row in rows.iter_mut().filter(|row| !row.from_above.is_empty()) {
            if columns.name_in(row).is_some() {
                row.adopt_merged_cells();
            }
        }
        columns.settle_type(&rows, self.sheet);
        self.settle_kind(&mut columns);
        let names = names_by_id(&rows, &columns);
        let mut others = Vec::new();
        for row in rows {
            if let Some(name) = columns.name_in(&row) {
                self.entry(&row, name, &columns, &names);
            } else {
                self.mistake(&row, "no-name", "this row has no name", "name it, or delete it");
                others.push(row);
            }
        }
        others.extend(totals);
        if let Some(first) = others.first() {
            self.title("Other rows", self.sheet.origin(first.line, 0));
            others.insert(0, columns.header);
            self.table(&others);
        }
    }

    /// Writes a heading that is no entry.
    pub fn title(&mut self, title: &str, origin: RunOrigin) {
        self.builder.text(title, &Pen::default(), origin);
        let attributes = Attributes { classes: vec!["nolink".to_owned()], ..Attributes::default() };
        self.builder.end_plain_heading(ENTRY_LEVEL - 1, attributes, origin);
    }

    fn mistake(&mut self, row: &Row, id: &'static str, message: &str, help: &str) {
        let (message, help) = (message.to_owned(), Some(help.to_owned()));
        self.builder.mistake(Mistake { id, message, help, origin: self.sheet.origin(row.line, 0) });
    }

    /// Some advice, and then the line of the settings that would follow it.
    fn settings_help(&self, advice: &str, setting: &str) -> String {
        format!("{advice}:\n[files.{:?}]\n{setting}\n{IGNORE_HELP}", self.sheet.file)
    }

    /// Gives the plain kind to a sheet that has none. That is a mistake if the book lists its
    /// kinds.
    fn settle_kind(&mut self, columns: &mut Columns) {
        if columns.kind.is_some() {
            return;
        }
        if !self.sheet.context.kinds.is_empty() {
            if columns.holding(Fact::Kind).is_some() {
                return;
            }
            let message = "nothing says what kind of entry these rows are";
            let advice = "add a column called `kind`, or say it in rulebook.toml";
            let help = self.settings_help(advice, r#"kind = "feat""#);
            self.mistake(&columns.header, "no-kind", message, &help);
        }
        columns.kind = Some(PLAIN_KIND.to_owned());
    }

    fn entry(&mut self, row: &Row, name: &SheetCell, columns: &Columns, names: &NamesById) {
        let mut attributes = attributes_of(row, columns, names);
        if attributes.classes.is_empty() {
            self.mistake(row, "no-kind", "this row has no kind", "fill in its column of kinds");
            attributes.classes.push(PLAIN_KIND.to_owned());
        }
        let last_column = |row: &Row| row.cells.last().map(|cell| cell.column);
        if last_column(row) > last_column(&columns.header) {
            let help = "put quotes round a cell that holds a comma, and name every column";
            self.mistake(row, "cells", "this row has more cells than the header", help);
        }
        self.heading(name, attributes, self.sheet.origin(row.line, name.column));
        for cell in row.cells.iter().filter(|cell| cell.column != name.column) {
            let origin = self.sheet.origin(row.line, cell.column);
            match columns.field_of(cell) {
                Some(Fact::Kind | Fact::Key(_)) => {}
                Some(Fact::Prerequisites) => self.prerequisites(cell, origin),
                Some(Fact::Text) => self.text(cell, true, origin),
                _ => {
                    if let Some(column) = columns.named.get(&cell.column)
                        && !column.label.is_empty()
                    {
                        self.label(&column.label, origin);
                    }
                    self.text(cell, false, origin);
                }
            }
        }
    }

    fn heading(&mut self, cell: &SheetCell, attributes: Attributes, origin: RunOrigin) {
        let may_have_styles = !cell.styles.is_empty() || cell.text.contains('*');
        if !may_have_styles || html::is_html(&cell.text) {
            self.builder.text(&collapse_spaces(&cell.plain()), &Pen::default(), origin);
            return self.builder.end_plain_heading(ENTRY_LEVEL, attributes, origin);
        }
        let mut name = String::new();
        let one_line = cell.lines().join(&(" ", Style::empty()));
        for (text, style) in one_line.into_iter().flat_map(with_emphasis) {
            self.span(text, style, origin);
            // The one cites a note or a source, and the other is a name that has been given up.
            if !style.intersects(Style::RAISED | Style::STRUCK) {
                name.push_str(text);
            }
        }
        self.builder.end_plain_heading(ENTRY_LEVEL, attributes, origin);
        self.builder.rename_heading(collapse_spaces(&name));
    }

    fn span(&mut self, text: &str, style: Style, origin: RunOrigin) {
        self.builder.text(text, &Pen { style, ..Pen::default() }, origin);
    }

    fn label(&mut self, label: &str, origin: RunOrigin) {
        let pen = Pen { style: Style::BOLD, role: Role::Label, ..Pen::default() };
        self.builder.text(&format!("{label}:"), &pen, origin);
        self.span(" ", Style::empty(), origin);
    }

    /// Writes each line of a cell as a paragraph.
    fn text(&mut self, cell: &SheetCell, has_emphasis: bool, origin: RunOrigin) {
        if html::is_html(&cell.text) {
            html::read_cell(self.builder, &cell.text, origin);
            return self.builder.end_paragraph(Purpose::Text);
        }
        for mut line in cell.lines() {
            if has_emphasis {
                line = line.into_iter().flat_map(with_emphasis).collect();
            }
            for (text, style) in line {
                self.span(text, style, origin);
            }
            self.builder.end_paragraph(Purpose::Text);
        }
    }

    /// Each line of a cell is a requirement of its own, unless it only carries on the last.
    fn prerequisites(&mut self, cell: &SheetCell, origin: RunOrigin) {
        let plain = SheetCell::of_text(cell.plain().into_owned());
        let mut lines = if html::is_html(&cell.text) { plain.lines() } else { cell.lines() };
        if says_nothing(self.without_label(&plain.text)) {
            return;
        }
        if let Some((first, _)) = lines.first_mut().and_then(|line| line.first_mut()) {
            *first = self.without_label(first);
        }
        self.label("Prerequisites", origin);
        let mut separator = "";
        for line in lines {
            self.span(separator, Style::empty(), origin);
            for (text, style) in line.into_iter().filter(|(text, _)| !text.is_empty()) {
                self.span(text, style, origin);
                let carries_on = UNFINISHED_ENDS.iter().any(|end| text.ends_with(end));
                separator = if carries_on { " " } else { "; " };
            }
        }
        self.builder.end_paragraph(Purpose::Prerequisites);
    }

    /// A cell of prerequisites may repeat its column's name.
    fn without_label<'t>(&self, text: &'t str) -> &'t str {
        let labels = &self.sheet.context.settings.prerequisites.labels;
        match text.split_once(':') {
            Some((label, rest)) if labels.contains(&key(label)) => rest.trim_start(),
            _ => text,
        }
    }

    /// Writes rows as they stand, with the first as the head.
    fn table(&mut self, rows: &[Row]) {
        // Columns that no row uses are left out, so that a hidden one leaves no trace.
        let mut used: Vec<u32> =
            rows.iter().flat_map(|row| &row.cells).map(|cell| cell.column).collect();
        used.sort_unstable();
        used.dedup();
        self.builder.open(Container::Table);
        for (place, row) in rows.iter().enumerate() {
            self.table_row(row, &used, Cell { is_head: place == 0, ..Cell::default() });
        }
        self.builder.close();
    }

    fn table_row(&mut self, row: &Row, used_columns: &[u32], shape: Cell) {
        self.builder.open(Container::Row);
        let mut next = 0;
        for cell in &row.cells {
            let place = used_columns.partition_point(|&column| column < cell.column);
            if place > next {
                // One empty cell stands for all that are skipped.
                let columns = u16::try_from(place - next).unwrap_or(u16::MAX);
                self.builder.open(Container::Cell(Cell { columns, ..shape }));
                self.builder.close();
            }
            next = place + 1;
            self.builder.open(Container::Cell(shape));
            self.text(cell, false, self.sheet.origin(row.line, cell.column));
            self.builder.close();
        }
        self.builder.close();
    }
}

/// An entry may be called Sum too, but it has some text of its own.
fn is_totals(row: &Row, columns: &Columns) -> bool {
    let Some(label) = row.cell(columns.names).or(row.cells.first()) else { return false };
    let is_own_text = |cell: &SheetCell| {
        matches!(columns.field_of(cell), Some(Fact::Text | Fact::Prerequisites | Fact::Kind))
            && cell.column != label.column
            && cell.text.contains(char::is_alphabetic)
    };
    TOTALS.contains(&key(&label.plain()).as_str()) && !row.cells.iter().any(is_own_text)
}
