//! What each column holds, by its name in the header.
//!
//! The settings are asked first, and then the usual names. With no column called `name`, the first
//! that is called after a kind holds the names.
//!
//! ```text
//! Spell name | Prereqs | Range  ->  the names, of the kind spell | prerequisites | a plain field
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;

use truename::internal::{capitalise, collapse_spaces, key};
use truename::names::plurals::singular;

use super::Worksheet;
use super::cells::{Row, SheetCell};
use crate::read::fields::Fact;

/// The header is looked for no further down than this. Above it there are only titles and notes.
pub const MOST_ROWS_ABOVE: usize = 50;

/// A column's name is repeated in every entry, so it is cut to this many letters.
const LONGEST_TITLE: usize = 100;

pub struct Column {
    /// Its name, as the label of its cells.
    pub label: String,
    /// What it holds, unless that is a plain field.
    pub field: Option<Fact>,
}

pub struct Columns {
    pub header: Row,
    /// Those that have a name, by their number.
    pub named: BTreeMap<u32, Column>,
    /// The number of the one that holds the names of the entries.
    pub names: u32,
    /// The kind of a row that names none.
    pub kind: Option<String>,
}

impl Columns {
    /// The columns if this row is the header, which it cannot be with no column of names.
    pub fn named_by(header: &Row, sheet: &Worksheet) -> Option<Self> {
        let mut named = BTreeMap::new();
        for cell in &header.cells {
            let title: String = cell.plain().chars().take(LONGEST_TITLE).collect();
            let label = capitalise(&collapse_spaces(title.trim_end_matches(':')));
            named.insert(cell.column, Column { label, field: field_called(&title, sheet) });
        }
        let mut kind = sheet.kind.clone();
        let names = match first_holding(&named, Fact::Name) {
            Some(names) => names,
            None => {
                let (names, named_kind) = name_by_kind(&mut named, sheet)?;
                kind.get_or_insert(named_kind);
                names
            }
        };
        Some(Self { header: header.clone(), named, names, kind })
    }

    /// The better of two headers has the lower rank. It has more columns that are known, or is more
    /// than one cell, as a title is not, or comes first.
    pub fn rank(&self) -> (Reverse<(usize, bool)>, u32) {
        let known = self.named.values().filter(|column| column.field.is_some()).count();
        (Reverse((known, self.named.len() > 1)), self.header.line)
    }

    /// The first column that holds a field.
    pub fn holding(&self, field: Fact) -> Option<u32> {
        first_holding(&self.named, field)
    }

    /// What a cell holds, by its column.
    pub fn field_of(&self, cell: &SheetCell) -> Option<Fact> {
        self.named.get(&cell.column)?.field
    }

    /// The cell that names a row's entry, if it has any words.
    pub fn name_in<'r>(&self, row: &'r Row) -> Option<&'r SheetCell> {
        row.cell(self.names).filter(|name| name.has_words())
    }

    /// Decides whether a `type` column holds kinds, or sorts of one kind such as `Combat`.
    pub fn settle_type(&mut self, rows: &[Row], sheet: &Worksheet) {
        let Some(number) = self.holding(Fact::Type) else { return };
        if self.holding(Fact::Kind).is_some() || sheet.rule.kind.is_some() {
            return;
        }
        let mut cells = rows.iter().filter_map(|row| row.cell(number));
        let are_kinds = cells.all(|cell| sheet.context.kinds.find(&cell.plain()).is_some());
        if are_kinds || self.kind.is_none() {
            self.named.entry(number).and_modify(|column| column.field = Some(Fact::Kind));
        }
    }
}

fn first_holding(columns: &BTreeMap<u32, Column>, field: Fact) -> Option<u32> {
    let (&number, _) = columns.iter().find(|(_, column)| column.field == Some(field))?;
    Some(number)
}

/// Makes the first column that is called after a kind the one of names. It gives that and the kind.
fn name_by_kind(columns: &mut BTreeMap<u32, Column>, sheet: &Worksheet) -> Option<(u32, String)> {
    for (&number, column) in columns {
        if let Some(kind) = kind_named_by(&column.label, sheet) {
            column.field = Some(Fact::Name);
            return Some((number, kind));
        }
    }
    None
}

/// What a column with this title holds. A field that the settings give to one column is in no
/// other.
fn field_called(title: &str, sheet: &Worksheet) -> Option<Fact> {
    let (given, title) = (&sheet.rule.columns, key(title));
    if let Some((_, field)) = given.iter().find(|(own, _)| key(own) == title) {
        return Fact::called(field);
    }
    if sheet.context.settings.prerequisites.labels.contains(&title) {
        return Some(Fact::Prerequisites);
    }
    let field = Fact::called(&title)?;
    let is_given_elsewhere = given.values().any(|own| Fact::called(own) == Some(field));
    if is_given_elsewhere { None } else { Some(field) }
}

/// `Feat` or `Feat name` heads the names of feats.
fn kind_named_by(title: &str, sheet: &Worksheet) -> Option<String> {
    let title = key(title);
    let kind = title.strip_suffix(" name").unwrap_or(&title);
    let is_kind = sheet.context.kinds.find(kind).is_some()
        || sheet.kind.as_ref().is_some_and(|own| key(own) == kind)
        || (kind != title && !kind.contains(' '));
    if is_kind { Some(singular(kind).unwrap_or(kind.to_owned())) } else { None }
}
