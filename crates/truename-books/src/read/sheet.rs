//! CSV and TSV: a row becomes an entry, and its columns are found by name.

use std::cmp::Reverse;

use truename::names::plurals::singular;
use truename::names::{Diagnostic, capitalise, collapse_spaces};
use truename::rules::{key, slug};

use super::attributes::Attributes;
use super::compose::{Composed, escape};
use super::fields::{Field, says_nothing};
use super::file::File;
use super::files::Context;
use super::titles::{PLAIN_KIND, kind_in_title};

/// The header is looked for no further down than this.
const MOST_ROWS_ABOVE: usize = 50;

/// Added after the last row. Unless it is read back as a row, some quote has swallowed it.
const LAST_ROW: &str = "\0";

struct Row {
    line: usize,
    cells: Vec<String>,
}

struct Sheet<'a> {
    file: &'a File,
    context: &'a Context,
    header: Row,
    fields: Vec<Option<Field>>,
    /// The kind of a row that names none.
    kind: Option<String>,
}

pub fn convert(file: &File, context: &Context) -> Result<Composed, Vec<Diagnostic>> {
    let mut markdown = Composed::default();
    if slug(&file.text).is_empty() {
        return Ok(markdown);
    }
    let text = format!("{}\n{LAST_ROW}", file.text.replace("\r\n", "\n").replace('\r', "\n"));
    let Some((delimiter, mut sheet)) = Sheet::find(file, context, &text) else {
        let fault = file.error("no-header", "no row of this file has a column called `name`");
        return Err(vec![fault.help(format!(
            "rename a column, or say in rulebook.toml which one it is:\n[files.{:?}]\ncolumns = {{ \"Its heading\" = \"name\" }}\nor, if this file holds no rules, put `ignore = true` there",
            file.name
        ))]);
    };
    let mut rows: Vec<Row> =
        rows(&text, delimiter).filter(|row| row.line > sheet.header.line).collect();
    if rows.pop_if(|row| row.cells == [LAST_ROW]).is_none() {
        let row = rows.last().unwrap_or(&sheet.header);
        return Err(vec![sheet.fault(row, "quote", "a quote in this row is never closed")]);
    }
    rows.retain(|row| row.cells != sheet.header.cells);
    sheet.settle_kind(&rows)?;
    let faults: Vec<_> =
        rows.iter().filter_map(|row| sheet.write(row, &mut markdown).err()).collect();
    if faults.is_empty() { Ok(markdown) } else { Err(faults) }
}

/// The rows that are not empty, without their empty cells at the end.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    // Text in memory has no other way to fail than by uneven rows, which are allowed.
    let records = reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    records.filter_map(|record| {
        let start = record.position()?;
        let skipped = text[start.byte() as usize..].bytes().take_while(|&byte| byte == b'\n');
        let mut cells: Vec<String> = record.iter().map(|cell| cell.trim().to_owned()).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Row { line: start.line() as usize + skipped.count(), cells })
    })
}

impl<'a> Sheet<'a> {
    /// The delimiter and the row that together give the most columns that are known by name.
    fn find(file: &'a File, context: &'a Context, text: &str) -> Option<(u8, Self)> {
        let candidates = b",;\t".iter().flat_map(|&delimiter| {
            rows(text, delimiter).take(MOST_ROWS_ABOVE).map(move |header| {
                let mut sheet = Self { file, context, header, fields: Vec::new(), kind: None };
                sheet.name_columns();
                (delimiter, sheet)
            })
        });
        candidates.filter(|(_, sheet)| sheet.fields.contains(&Some(Field::Name))).min_by_key(
            |(_, sheet)| {
                let known = sheet.fields.iter().flatten().count();
                (Reverse((known, sheet.fields.len() > 1)), sheet.header.line)
            },
        )
    }

    fn name_columns(&mut self) {
        let (columns, labels) =
            (&self.file.rule.columns, &self.context.settings.prerequisites.labels);
        let given = |title: &str| columns.iter().find(|(own, _)| key(own) == key(title));
        let is_given = |field| columns.values().any(|own| Field::called(own) == Some(field));
        let field = |title: &String| match given(title) {
            Some((_, field)) => Field::called(field),
            None if labels.contains(&key(title)) => Some(Field::Prerequisites),
            None => Field::called(title).filter(|&field| !is_given(field)),
        };
        self.fields = self.header.cells.iter().map(field).collect();
        let named_by_file = kind_in_title(&self.file.stem(), &self.context.kinds);
        self.kind = self.file.rule.kind.clone().or(named_by_file);
        // `Feat` or `Feat name` heads the names of feats.
        let kind_of = |title: &String| {
            let title = key(title);
            let kind = title.strip_suffix(" name").unwrap_or(&title);
            let is_kind = self.context.kinds.find(kind).is_some()
                || self.kind.as_ref().is_some_and(|own| key(own) == kind)
                || (kind != title && !kind.contains(' '));
            is_kind.then(|| singular(kind).unwrap_or(kind.to_owned()))
        };
        if !self.fields.contains(&Some(Field::Name))
            && let Some((column, kind)) = self
                .header
                .cells
                .iter()
                .enumerate()
                .find_map(|(at, title)| Some((at, kind_of(title)?)))
        {
            self.fields[column] = Some(Field::Name);
            self.kind.get_or_insert(kind);
        }
    }

    /// Decides whether a `type` column holds kinds.
    fn settle_kind(&mut self, rows: &[Row]) -> Result<(), Vec<Diagnostic>> {
        let kinds = &self.context.kinds;
        let is_open = kinds.is_empty();
        let column = self.fields.iter().position(|&field| field == Some(Field::Type));
        if let Some(column) = column.filter(|_| !self.fields.contains(&Some(Field::Kind))) {
            let mut values = rows.iter().filter_map(|row| row.cells.get(column));
            let are_kinds = values.all(|value| value.is_empty() || kinds.find(value).is_some());
            if self.file.rule.kind.is_none() && (are_kinds || self.kind.is_none()) {
                self.fields[column] = Some(Field::Kind);
            }
        }
        if is_open {
            self.kind.get_or_insert(PLAIN_KIND.to_owned());
        }
        if self.kind.is_some() || self.fields.contains(&Some(Field::Kind)) {
            return Ok(());
        }
        let fault = self.file.error("no-kind", "nothing says what kind of entry these rows are");
        Err(vec![fault.help(format!(
            "add a column called `kind`, or say it in rulebook.toml:\n[files.{:?}]\nkind = \"feat\"\nor, if this file holds no rules, put `ignore = true` there",
            self.file.name
        ))])
    }

    fn fault(&self, row: &Row, id: &'static str, message: &str) -> Diagnostic {
        Diagnostic::error(id, format!("{}:{}", self.file.path.display(), row.line), message)
    }

    fn write(&self, row: &Row, markdown: &mut Composed) -> Result<(), Diagnostic> {
        if row.cells.len() > self.fields.len() {
            let fault = self.fault(row, "cells", "this row has more cells than the header");
            return Err(
                fault.help("put quotes round a cell that holds a comma, and name every column")
            );
        }
        let (mut name, mut kind) = (None, self.kind.as_deref());
        let (mut attributes, mut blocks) = (Attributes::default(), Vec::new());
        let columns = row.cells.iter().zip(&self.header.cells).zip(&self.fields);
        for ((cell, title), field) in columns.filter(|((cell, _), _)| !cell.is_empty()) {
            match field {
                Some(Field::Name) if name.is_none() => name = Some(cell),
                Some(Field::Kind) => kind = Some(cell),
                Some(Field::Key(_) | Field::Prerequisites) if says_nothing(cell) => {}
                Some(Field::Key(key @ ("aka" | "plural" | "hint"))) => {
                    let items = cell.split([',', ';', '|', '\n']).map(str::trim);
                    let items = items.filter(|item| !item.is_empty());
                    attributes.pairs.extend(items.map(|item| (key.to_string(), item.to_owned())));
                }
                Some(Field::Key(key)) => attributes.pairs.push((key.to_string(), cell.clone())),
                Some(Field::Prerequisites) => blocks.push(self.prerequisites(cell)),
                Some(Field::Text) => blocks.push(paragraphs(cell)),
                _ if title.is_empty() => blocks.push(paragraphs(cell)),
                _ => {
                    let title = escape(&capitalise(&collapse_spaces(title.trim_end_matches(':'))));
                    blocks.push(format!("**{title}:** {}", paragraphs(cell)));
                }
            }
        }
        let name = name.ok_or_else(|| self.fault(row, "no-name", "this row has no name"))?;
        let kind = kind.map(slug).filter(|kind| !kind.is_empty());
        attributes
            .classes
            .push(kind.ok_or_else(|| self.fault(row, "no-kind", "this row has no kind"))?);
        markdown.landmark(format!(":{}", row.line));
        markdown.heading(2, name, &attributes);
        blocks.iter().for_each(|block| markdown.block(block));
        Ok(())
    }

    /// Each line of a cell is a requirement of its own, unless it only carries on the last.
    fn prerequisites(&self, cell: &str) -> String {
        let labels = &self.context.settings.prerequisites.labels;
        let unlabelled = cell.split_once(':').filter(|(label, _)| labels.contains(&key(label)));
        let mut line = "**Prerequisites:**".to_owned();
        for part in
            unlabelled.map_or(cell, |(_, rest)| rest).lines().filter(|part| !part.trim().is_empty())
        {
            let carries_on = [":**", ",", ";", " or", " and"].iter().any(|end| line.ends_with(end));
            line.extend([if carries_on { " " } else { "; " }, part.trim()]);
        }
        line
    }
}

/// A cell is Markdown, but nothing in it may begin another entry or swallow the next row.
fn paragraphs(cell: &str) -> String {
    // In `1d4*2` a star is no emphasis.
    let is_times = |at: usize| {
        let is_digit = |letter: char| letter.is_ascii_digit();
        cell[..at].ends_with(char::is_alphanumeric) && cell[at + 1..].starts_with(is_digit)
    };
    let letters = cell.char_indices().flat_map(|(at, letter)| {
        (letter == '*' && is_times(at)).then_some('\\').into_iter().chain([letter])
    });
    let cell: String = letters.collect();
    let lines = cell.lines().map(str::trim).filter(|line| !line.is_empty());
    let paragraphs = lines.map(|line| {
        let inner =
            line.trim_start_matches(|mark: char| mark.is_ascii_digit() || " .)*+->".contains(mark));
        let (opening, _) = line.split_at(line.len() - inner.len());
        match inner.chars().next() {
            Some('#' | '~') => format!("{opening}\\{inner}"),
            Some('`') if inner.starts_with("```") => format!("{opening}\\{inner}"),
            Some('<') => format!("{opening}<span></span>{inner}"),
            None if line.starts_with(['-', '*', '+']) => format!("\\{line}"),
            _ => line.to_owned(),
        }
    });
    paragraphs.collect::<Vec<_>>().join("\n\n")
}
