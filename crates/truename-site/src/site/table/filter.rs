//! Whether a column is worth filtering by, and the values in its cells.
//!
//! `evocation [fire]` has the one value `evocation`. `sorcerer/wizard 3, bard 2` is *graded*: it has
//! three values, each an owner and a grade, and a reader may choose either or both.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::capitalise;
use truename::rules::{Query, Rulebook};

/// A menu of more values than this is no help, unless books are known to sort by its column.
const MOST_VALUES: usize = 30;
const MOST_SORTING_VALUES: usize = 600;

pub enum Filter {
    /// Each cell is one value.
    Whole,
    Listed,
    /// With what to call the owners: `Class`.
    Graded {
        owners: String,
    },
}

/// The items of a list, without what they have in brackets.
fn items(cell: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut start, mut found) = (0_u32, Some(0), Vec::new());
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
        let grades: Vec<_> = all.iter().filter_map(|item| graded(item)).collect();
        if is_sorting && grades.len() * 5 >= all.len() * 4 {
            let owners: FxHashSet<&str> =
                grades.into_iter().flat_map(|(owners, _)| owners).collect();
            if owners.len() > 1 {
                let owners = kind_of_most(&owners, rules).unwrap_or_else(|| format!("{title} for"));
                return Some(Self::Graded { owners });
            }
        }
        let distinct = all.iter().collect::<FxHashSet<_>>().len();
        let is_useful = match is_sorting {
            true => distinct <= MOST_SORTING_VALUES,
            false => distinct <= MOST_VALUES && distinct < all.len(),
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
        Some(values.join("\n")).filter(|values| values != cell)
    }
}

/// The kind of entry that most of these names are.
fn kind_of_most(names: &FxHashSet<&str>, rules: &Rulebook) -> Option<String> {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for entry in names.iter().filter_map(|name| rules.search(&Query::new(name)).resolution.found())
    {
        *counts.entry(rules.kind_name(entry)).or_default() += 1;
    }
    counts.into_iter().find(|(_, count)| count * 2 > names.len()).map(|(kind, _)| capitalise(kind))
}
