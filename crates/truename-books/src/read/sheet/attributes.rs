//! What a row's cells say that a heading's braces would: its kind, its aliases, its parent.
//!
//! ```text
//! id,name,kind,aliases,parent
//! 7,Pilot,class,,
//! 8,Weather Eye,class feature,Nose; Knack,7  ->  {.class-feature aka=Nose aka=Knack parent=Pilot}
//! ```

use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::{collapse_spaces, key, slug};

use super::cells::{Row, SheetCell};
use super::columns::Columns;
use crate::document::Attributes;
use crate::read::fields::{Fact, says_nothing};

/// No entry's name is longer, in bytes. A longer one is not copied for each of its children.
const LONGEST_NAME: usize = 500;

/// The name of each row, by the value in its `id` column.
pub type NamesById = FxHashMap<String, String>;

pub fn names_by_id(rows: &[Row], columns: &Columns) -> NamesById {
    let mut by_id = NamesById::default();
    let found = columns.named.iter().find(|(_, column)| key(&column.label) == "id");
    let Some((&id_column, _)) = found else { return by_id };
    let mut names = FxHashSet::default();
    for row in rows {
        let Some(name) = row.cell(columns.names).map(SheetCell::plain) else { continue };
        if let Some(id) = row.cell(id_column)
            && name.len() <= LONGEST_NAME
        {
            by_id.entry(id.plain().into_owned()).or_insert_with(|| collapse_spaces(&name));
        }
        names.insert(name);
    }
    // A value that is a name means that name.
    by_id.retain(|id, _| !names.contains(id.as_str()));
    by_id
}

pub fn attributes_of(row: &Row, columns: &Columns, names: &NamesById) -> Attributes {
    let mut attributes = Attributes::default();
    let mut kind = slug(columns.kind.as_deref().unwrap_or_default());
    for cell in &row.cells {
        let Some(field @ (Fact::Kind | Fact::Key(_))) = columns.field_of(cell) else { continue };
        let text = cell.plain();
        if says_nothing(&text) {
            continue;
        }
        if let Fact::Key(key) = field {
            for value in values_of(key, &text, names) {
                attributes.pairs.push((key.to_owned(), collapse_spaces(value)));
            }
        } else {
            kind = slug(&text);
        }
    }
    if !kind.is_empty() {
        attributes.classes.push(kind);
    }
    attributes
}

/// The values that a cell's text gives to a key.
fn values_of<'a>(key: &str, text: &'a str, names: &'a NamesById) -> Vec<&'a str> {
    match key {
        "aka" | "plural" | "hint" => {
            text.split([',', ';', '|', '\n']).filter(|item| !item.trim().is_empty()).collect()
        }
        "parent" => vec![names.get(text).map_or(text, String::as_str)],
        _ => vec![text],
    }
}
