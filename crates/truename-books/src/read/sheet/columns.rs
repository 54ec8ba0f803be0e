//! What each column holds, by its name in the header.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use truename::internal::{capitalise, collapse_spaces, key};
use truename::names::plurals::singular;

use super::Sheet;
use super::cells::Row;
use crate::read::fields::Field;

/// The header is looked for no further down than this.
pub const MOST_ROWS_ABOVE: usize = 50;

/// A column's name is repeated in every entry, so it is cut to this many letters.
const LONGEST_TITLE: usize = 100;

pub struct Column {
    /// Its name, as the label of its cells.
    pub label: String,
    pub field: Option<Field>,
}

pub struct Columns<'a> {
    pub header: &'a Row,
    /// Those that have a name, by their number.
    pub named: BTreeMap<u32, Column>,
    /// The number of the one that holds the names of the entries.
    pub names: u32,
    /// The kind of a row that names none.
    pub kind: Option<String>,
}

impl<'a> Columns<'a> {
    /// The columns if this row is the header, which it cannot be with no column of names.
    pub fn named_by(header: &'a Row, sheet: &Sheet) -> Option<Self> {
        let mut named = BTreeMap::new();
        for cell in &header.cells {
            let title: String = cell.plain().chars().take(LONGEST_TITLE).collect();
            let label = capitalise(&collapse_spaces(title.trim_end_matches(':')));
            named.insert(cell.column, Column { label, field: field_called(&title, sheet) });
        }
        let mut columns = Self { header, named, names: 0, kind: sheet.kind.clone() };
        if let Some(names) = columns.holding(Field::Name) {
            return Some(Self { names, ..columns });
        }
        for (number, column) in &mut columns.named {
            if let Some(kind) = kind_named_by(&column.label, sheet) {
                column.field = Some(Field::Name);
                columns.names = *number;
                columns.kind.get_or_insert(kind);
                return Some(columns);
            }
        }
        None
    }

    /// The better of two headers has the lower rank.
    pub fn rank(&self) -> (Reverse<(usize, bool)>, u32) {
        let known = self.named.values().filter(|column| column.field.is_some()).count();
        (Reverse((known, self.named.len() > 1)), self.header.line)
    }

    /// The first column that holds a field.
    pub fn holding(&self, field: Field) -> Option<u32> {
        let found = self.named.iter().find(|(_, column)| column.field == Some(field));
        found.map(|(number, _)| *number)
    }

    /// Decides whether a `type` column holds kinds, or sorts of one kind such as `Combat`.
    pub fn settle_type(&mut self, rows: &[&Row], sheet: &Sheet) {
        let Some(number) = self.holding(Field::Type) else { return };
        if self.holding(Field::Kind).is_some() || sheet.rule.kind.is_some() {
            return;
        }
        let mut cells = rows.iter().filter_map(|row| row.cell(number));
        let are_kinds = cells.all(|cell| sheet.context.kinds.find(&cell.plain()).is_some());
        if are_kinds || self.kind.is_none() {
            self.named.entry(number).and_modify(|column| column.field = Some(Field::Kind));
        }
    }
}

fn field_called(title: &str, sheet: &Sheet) -> Option<Field> {
    let (given, title) = (&sheet.rule.columns, key(title));
    if let Some((_, field)) = given.iter().find(|(own, _)| key(own) == title) {
        return Field::called(field);
    }
    if sheet.context.settings.prerequisites.labels.contains(&title) {
        return Some(Field::Prerequisites);
    }
    let field = Field::called(&title)?;
    let is_given_elsewhere = given.values().any(|own| Field::called(own) == Some(field));
    if is_given_elsewhere { None } else { Some(field) }
}

/// `Feat` or `Feat name` heads the names of feats.
fn kind_named_by(title: &str, sheet: &Sheet) -> Option<String> {
    let title = key(title);
    let kind = title.strip_suffix(" name").unwrap_or(&title);
    let is_kind = sheet.context.kinds.find(kind).is_some()
        || sheet.kind.as_ref().is_some_and(|own| key(own) == kind)
        || (kind != title && !kind.contains(' '));
    if is_kind { Some(singular(kind).unwrap_or(kind.to_owned())) } else { None }
}
