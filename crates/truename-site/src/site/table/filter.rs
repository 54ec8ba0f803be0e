//! Whether a column is worth filtering by, and the values in its cells.
//!
//! `evocation [fire]` has the one value `evocation`. `sorcerer/wizard 3, bard 2` is *graded*: it has
//! three values, each an owner and a grade, and a reader may choose either or both.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::capitalise;
use truename::rules::{Query, Rulebook};

/// A menu of more values than this is no help.
const MOST_VALUES: usize = 30;
/// Unless books are known to sort by its column: a reader looks up one trait among hundreds.
const MOST_SORTING_VALUES: usize = 600;

/// A column is graded if so many of its items in a hundred are. A few may be `see text`.
const LEAST_PERCENT_GRADED: usize = 80;

pub enum Filter {
    /// Each cell is one value.
    Whole,
    /// Each cell is a list of values.
    Listed,
    /// With what to call the owners: `Class`.
    Graded { owners: String },
}

/// The items of a list, without what they have in brackets.
fn items(cell: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut found) = (0_u32, Vec::new());
    // Where the item that is being read began. A bracket ends it, and a separator begins the next.
    let mut start = Some(0);
    for (at, letter) in cell.char_indices() {
        let is_separator = matches!(letter, ',' | ';') && cell[at + 1..].starts_with(' ');
        match letter {
            '(' | '[' => {
                found.extend(start.take().map(|start| &cell[start..at]));
                depth += 1;
            }
            ')' | ']' => depth = depth.saturating_sub(1),
            _ if is_separator && depth == 0 => {
                found.extend(start.replace(at + 1).map(|start| &cell[start..at]));
            }
            _ => {}
        }
    }
    found.extend(start.map(|start| &cell[start..]));
    found.into_iter().map(str::trim).filter(|item| !item.is_empty())
}

/// The owners and the grade of `sorcerer/wizard 3`.
fn graded(item: &str) -> Option<(impl Iterator<Item = &str>, &str)> {
    let (owners, grade) = item.rsplit_once(' ')?;
    let is_graded = grade.parse::<u8>().is_ok() && !owners.contains(|one: char| one.is_numeric());
    is_graded.then(|| (owners.split('/').map(str::trim), grade))
}

impl Filter {
    /// The filter for a column of labelled facts.
    pub fn of(title: &str, cells: &[Cow<str>], is_sorting: bool, rules: &Rulebook) -> Option<Self> {
        let all: Vec<&str> = cells.iter().flat_map(|cell| items(cell)).collect();
        if is_sorting && let Some(owners) = owners_of_grades(&all) {
            let owners = kind_of_most(&owners, rules).unwrap_or_else(|| format!("{title} for"));
            return Some(Self::Graded { owners });
        }
        let distinct = all.iter().collect::<FxHashSet<_>>().len();
        let is_useful = if is_sorting {
            distinct <= MOST_SORTING_VALUES
        } else {
            // If no value is repeated, a menu would find only what the search does.
            distinct <= MOST_VALUES && distinct < all.len()
        };
        (distinct > 1 && is_useful).then_some(Self::Listed)
    }

    /// A cell's values for the script, a line for each, unless the cell itself is the only one. A
    /// tab follows an owner.
    pub fn values(&self, cell: &str) -> Option<String> {
        let mut values = Vec::new();
        for item in items(cell) {
            match (self, graded(item)) {
                (Self::Whole, _) => return None,
                (Self::Graded { .. }, Some((owners, grade))) => {
                    values.extend(owners.map(|owner| format!("{owner}\t{grade}")));
                }
                _ => values.push(item.to_owned()),
            }
        }
        let lines = values.join("\n");
        if lines == cell { None } else { Some(lines) }
    }
}

/// The owners in a column's items, if nearly all are graded and they have more than one.
fn owners_of_grades<'a>(items: &[&'a str]) -> Option<FxHashSet<&'a str>> {
    let (mut all_owners, mut graded_count) = (FxHashSet::default(), 0);
    for (owners, _) in items.iter().filter_map(|item| graded(item)) {
        all_owners.extend(owners);
        graded_count += 1;
    }
    let is_graded =
        graded_count * 100 >= items.len() * LEAST_PERCENT_GRADED && all_owners.len() > 1;
    is_graded.then_some(all_owners)
}

/// The kind of entry that over half of these names are.
fn kind_of_most(names: &FxHashSet<&str>, rules: &Rulebook) -> Option<String> {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for name in names {
        if let Some(entry) = rules.search(&Query::new(name)).resolution.found() {
            *counts.entry(rules.kind_name(entry)).or_default() += 1;
        }
    }
    let (kind, _) = counts.into_iter().find(|(_, count)| count * 2 > names.len())?;
    Some(capitalise(kind))
}
