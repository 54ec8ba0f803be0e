//! Writing a sheet's rows: each as a heading and its paragraphs, or else as a row of a plain table.

use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::{collapse_spaces, key, slug};
use truename::rules::Role;

use super::Sheet;
use super::cells::{Cell, Row, with_emphasis};
use super::columns::Columns;
use crate::document::{
    self, Attributes, Builder, Container, Mistake, Pen, Purpose, RunOrigin, Style,
};
use crate::read::fields::{Field, says_nothing};
use crate::read::html;
use crate::read::titles::PLAIN_KIND;

/// What a row of sums has in place of a name.
const TOTALS: [&str; 5] = ["total", "totals", "grand total", "subtotal", "sum"];

/// No entry's name is longer, in bytes. A longer one is not copied for each of its children.
const LONGEST_NAME: usize = 500;

const IGNORE_HELP: &str = "or, if this file holds no rules, put `ignore = true` there";

pub struct Writer<'a> {
    pub sheet: &'a Sheet<'a>,
    pub builder: &'a mut Builder,
}

/// The name of each row, by the value in its `id` column.
type Ids = FxHashMap<String, String>;

impl Writer<'_> {
    pub fn rows(&mut self, all: &[Row]) {
        let Some(first) = all.iter().find(|row| row.cells.iter().any(has_words)) else { return };
        for row in all.iter().filter(|row| row.has_open_quote) {
            let help = "close it, and write a quote within a cell twice";
            self.mistake(row, "quote", "a quote in this row is never closed", help);
        }
        let Some(mut columns) = self.sheet.header(all) else {
            let help = format!(
                "rename a column, or say in rulebook.toml which one it is:\n[files.{:?}]\ncolumns = {{ \"Its heading\" = \"name\" }}\n{IGNORE_HELP}",
                self.sheet.file
            );
            self.mistake(
                first,
                "no-header",
                "no row of this sheet has a column called `name`",
                &help,
            );
            return self.table(&all.iter().collect::<Vec<_>>());
        };
        let header = columns.header;
        let below = all.iter().filter(|row| row.line > header.line && !row.repeats(header));
        let mut rows: Vec<&Row> = below.collect();
        let totals = rows.pop_if(|row| is_totals(row, &columns));
        columns.settle_type(&rows, self.sheet);
        self.settle_kind(&mut columns);
        let ids = ids(&rows, &columns);
        let mut others = vec![header];
        for row in rows {
            match row.cell(columns.names) {
                Some(name) if has_words(name) => self.entry(row, name, &columns, &ids),
                _ => {
                    self.mistake(row, "no-name", "this row has no name", "name it, or delete it");
                    others.push(row);
                }
            }
        }
        others.extend(totals);
        if let [_, first, ..] = others[..] {
            self.title("Other rows", self.sheet.origin(first.line, 0));
            self.table(&others);
        }
    }

    /// Writes a heading that is no entry.
    pub fn title(&mut self, title: &str, origin: RunOrigin) {
        self.builder.text(title, &Pen::default(), origin);
        let attributes = Attributes { classes: vec!["nolink".to_owned()], ..Attributes::default() };
        self.builder.end_plain_heading(1, attributes, origin);
    }

    fn mistake(&mut self, row: &Row, id: &'static str, message: &str, help: &str) {
        let (message, help) = (message.to_owned(), Some(help.to_owned()));
        self.builder.mistake(Mistake { id, message, help, origin: self.sheet.origin(row.line, 0) });
    }

    /// Gives the plain kind to a sheet that has none. That is a mistake if the book lists its kinds.
    fn settle_kind(&mut self, columns: &mut Columns) {
        if columns.kind.is_some() {
            return;
        }
        if !self.sheet.context.kinds.is_empty() {
            if columns.holding(Field::Kind).is_some() {
                return;
            }
            let help = format!(
                "add a column called `kind`, or say it in rulebook.toml:\n[files.{:?}]\nkind = \"feat\"\n{IGNORE_HELP}",
                self.sheet.file
            );
            self.mistake(
                columns.header,
                "no-kind",
                "nothing says what kind of entry these rows are",
                &help,
            );
        }
        columns.kind = Some(PLAIN_KIND.to_owned());
    }

    fn entry(&mut self, row: &Row, name: &Cell, columns: &Columns, ids: &Ids) {
        let mut attributes = attributes(row, columns, ids);
        if attributes.classes.is_empty() {
            self.mistake(row, "no-kind", "this row has no kind", "fill in its column of kinds");
            attributes.classes.push(PLAIN_KIND.to_owned());
        }
        let last_column = |row: &Row| row.cells.last().map(|cell| cell.column);
        if last_column(row) > last_column(columns.header) {
            let help = "put quotes round a cell that holds a comma, and name every column";
            self.mistake(row, "cells", "this row has more cells than the header", help);
        }
        self.heading(name, attributes, self.sheet.origin(row.line, name.column));
        for cell in row.cells.iter().filter(|cell| cell.column != name.column) {
            let origin = self.sheet.origin(row.line, cell.column);
            let column = columns.named.get(&cell.column);
            match column.and_then(|column| column.field) {
                Some(Field::Kind | Field::Key(_)) => {}
                Some(Field::Prerequisites) => self.prerequisites(cell, origin),
                Some(Field::Text) => self.text(cell, true, origin),
                _ => {
                    if let Some(column) = column.filter(|column| !column.label.is_empty()) {
                        self.label(&column.label, origin);
                    }
                    self.text(cell, false, origin);
                }
            }
        }
    }

    fn heading(&mut self, cell: &Cell, attributes: Attributes, origin: RunOrigin) {
        if cell.styles.is_empty() || html::is_html(&cell.text) {
            self.builder.text(&collapse_spaces(&cell.plain()), &Pen::default(), origin);
            return self.builder.end_plain_heading(2, attributes, origin);
        }
        let mut name = String::new();
        for (text, style) in cell.lines().join(&(" ", Style::empty())) {
            self.span(text, style, origin);
            if !style.intersects(Style::RAISED | Style::STRUCK) {
                name.push_str(text);
            }
        }
        self.builder.end_plain_heading(2, attributes, origin);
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
    fn text(&mut self, cell: &Cell, has_emphasis: bool, origin: RunOrigin) {
        if html::is_html(&cell.text) {
            html::read_cell(self.builder, &cell.text, origin);
            return self.builder.end_paragraph(Purpose::Text);
        }
        for line in cell.lines() {
            for span in line {
                let spans = if has_emphasis { with_emphasis(span) } else { vec![span] };
                spans.into_iter().for_each(|(text, style)| self.span(text, style, origin));
            }
            self.builder.end_paragraph(Purpose::Text);
        }
    }

    /// Each line of a cell is a requirement of its own, unless it only carries on the last.
    fn prerequisites(&mut self, cell: &Cell, origin: RunOrigin) {
        let plain = Cell { text: cell.plain().into_owned(), ..Cell::default() };
        let mut lines = if html::is_html(&cell.text) { plain.lines() } else { cell.lines() };
        let labels = &self.sheet.context.settings.prerequisites.labels;
        let mut value = plain.text.as_str();
        if let Some((first, _)) = lines.first_mut().and_then(|line| line.first_mut())
            && let Some((label, rest)) = first.split_once(':')
            && labels.contains(&key(label))
        {
            *first = rest.trim_start();
            value = value.split_once(':').map_or(value, |(_, rest)| rest);
        }
        if says_nothing(value) {
            return;
        }
        self.label("Prerequisites", origin);
        let mut separator = "";
        for line in lines {
            self.span(separator, Style::empty(), origin);
            for (text, style) in line.into_iter().filter(|(text, _)| !text.is_empty()) {
                self.span(text, style, origin);
                let carries_on = [",", ";", " or", " and"].iter().any(|end| text.ends_with(end));
                separator = if carries_on { " " } else { "; " };
            }
        }
        self.builder.end_paragraph(Purpose::Prerequisites);
    }

    /// Writes rows as they stand, with the first as the head.
    fn table(&mut self, rows: &[&Row]) {
        let mut used: Vec<u32> =
            rows.iter().flat_map(|row| &row.cells).map(|cell| cell.column).collect();
        used.sort_unstable();
        used.dedup();
        self.builder.open(Container::Table);
        for (at, row) in rows.iter().enumerate() {
            let shape = document::Cell { is_head: at == 0, ..document::Cell::default() };
            let mut next = 0;
            self.builder.open(Container::Row);
            for cell in &row.cells {
                // Columns that no row uses are left out, so that a hidden one leaves no trace.
                let place = used.partition_point(|&column| column < cell.column);
                if place > next {
                    let columns = u16::try_from(place - next).unwrap_or(u16::MAX);
                    self.builder.open(Container::Cell(document::Cell { columns, ..shape }));
                    self.builder.close();
                }
                next = place + 1;
                self.builder.open(Container::Cell(shape));
                self.text(cell, false, self.sheet.origin(row.line, cell.column));
                self.builder.close();
            }
            self.builder.close();
        }
        self.builder.close();
    }
}

fn has_words(cell: &Cell) -> bool {
    cell.plain().contains(char::is_alphanumeric)
}

/// An entry may be called Sum too, but it has some text of its own.
fn is_totals(row: &Row, columns: &Columns) -> bool {
    let label = row.cell(columns.names).or(row.cells.first());
    let has_text = row.cells.iter().any(|cell| {
        let field = columns.named.get(&cell.column).and_then(|column| column.field);
        matches!(field, Some(Field::Text | Field::Prerequisites | Field::Kind))
            && Some(cell.column) != label.map(|label| label.column)
            && cell.text.contains(char::is_alphabetic)
    });
    !has_text && label.is_some_and(|label| TOTALS.contains(&key(&label.plain()).as_str()))
}

fn ids(rows: &[&Row], columns: &Columns) -> Ids {
    let mut ids = Ids::default();
    let found = columns.named.iter().find(|(_, column)| key(&column.label) == "id");
    let Some((&number, _)) = found else { return ids };
    let mut names = FxHashSet::default();
    for row in rows {
        let Some(name) = row.cell(columns.names).map(Cell::plain) else { continue };
        if let Some(id) = row.cell(number)
            && name.len() <= LONGEST_NAME
        {
            ids.entry(id.plain().into_owned()).or_insert_with(|| collapse_spaces(&name));
        }
        names.insert(name);
    }
    // A value that is a name means that name.
    ids.retain(|id, _| !names.contains(id.as_str()));
    ids
}

/// What a row's cells say that a heading's braces would.
fn attributes(row: &Row, columns: &Columns, ids: &Ids) -> Attributes {
    let mut attributes = Attributes::default();
    let mut kind = columns.kind.as_deref().map(slug).unwrap_or_default();
    for cell in &row.cells {
        let field = columns.named.get(&cell.column).and_then(|column| column.field);
        let Some(field @ (Field::Kind | Field::Key(_))) = field else { continue };
        let value = cell.plain();
        if says_nothing(&value) {
            continue;
        }
        let mut add = |key: &str, value: &str| {
            attributes.pairs.push((key.to_owned(), collapse_spaces(value)))
        };
        match field {
            Field::Key(key @ ("aka" | "plural" | "hint")) => {
                let items = value.split([',', ';', '|', '\n']);
                items.filter(|item| !item.trim().is_empty()).for_each(|item| add(key, item));
            }
            Field::Key("parent") => add("parent", ids.get(&*value).map_or(&value, String::as_str)),
            Field::Key(key) => add(key, &value),
            _ => kind = slug(&value),
        }
    }
    if !kind.is_empty() {
        attributes.classes.push(kind);
    }
    attributes
}
