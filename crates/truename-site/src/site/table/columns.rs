//! Choosing an index's columns from the facts that its entries have.
//!
//! 1. What the book knows of every entry, such as its parent, has a column unless all are the same.
//! 2. A fact has one if enough entries have it and its values are short. Those that books sort by
//!    come first, and then the commonest.
//! 3. The prerequisites follow, and a summary if there is room.
//!
//! A spreadsheet of spells with the columns `name`, `range`, `level` and `text` gives:
//!
//! ```text
//! Name    Level    Range     In brief
//! Gust    1        30 ft.    It blows a gale.
//! ```

use std::borrow::Cow;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use truename::internal::capitalise;
use truename::rules::EntryId;

use super::filter::Filter;
use crate::site::Pages;
use crate::site::facts::{SORTING_LABELS, label_key};
use crate::site::summary::shortened;

/// More would not fit a laptop's screen beside the other columns.
const MOST_FACT_COLUMNS: usize = 6;
/// With more columns than this there is no room to say what each entry does.
const MOST_BESIDE_SUMMARY: usize = 4;
/// In bytes: about two lines of its column.
const LONGEST_SUMMARY: usize = 120;
/// A column is worth its room if one entry in so many fills it.
const RAREST_FILLED: usize = 10;
/// More is asked of a fact that books are not known to sort by, since its label may be a mere
/// lead-in. One entry in so many must have it, and its values must be this short on average.
const RAREST_PLAIN_FACT: usize = 4;
const LONGEST_USUAL_VALUE: usize = 32;
/// Facts are ranked in so many bands of commonness, and within one keep the author's order.
const COMMONNESS_BANDS: usize = 5;

pub struct Column<'a> {
    pub title: String,
    /// For each entry.
    pub cells: Vec<Cow<'a, str>>,
    pub filter: Option<Filter>,
}

impl<'a> Column<'a> {
    /// A column with no filter, unless nearly all of it would be empty.
    fn new(
        title: &str,
        entries: &[EntryId],
        cell: impl Fn(EntryId) -> Option<Cow<'a, str>>,
    ) -> Option<Self> {
        let cells: Vec<Cow<str>> =
            entries.iter().map(|&entry| cell(entry).unwrap_or_default()).collect();
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        if filled * RAREST_FILLED < cells.len() {
            return None;
        }
        Some(Self { title: title.to_owned(), cells, filter: None })
    }

    /// One to filter by, unless all of it would be the same.
    fn filtered(
        title: &str,
        entries: &[EntryId],
        cell: impl Fn(EntryId) -> Option<Cow<'a, str>>,
    ) -> Option<Self> {
        let column = Self { filter: Some(Filter::Whole), ..Self::new(title, entries, cell)? };
        column.cells.iter().any(|cell| *cell != column.cells[0]).then_some(column)
    }

    /// A cell's [values](Filter::values).
    pub fn values(&self, row: usize) -> Option<String> {
        self.filter.as_ref()?.values(&self.cells[row])
    }
}

/// How a label is used among an index's entries.
struct FactUsage<'a> {
    /// As the first entry spells it.
    label: &'a str,
    /// Its place among the [`SORTING_LABELS`].
    sorting_place: Option<usize>,
    count: usize,
    /// Of all its values together.
    length: usize,
}

impl FactUsage<'_> {
    fn deserves_column(&self, entry_count: usize) -> bool {
        if self.sorting_place.is_some() {
            return self.count * RAREST_FILLED >= entry_count;
        }
        let is_shared = self.count > 1 || entry_count == 1;
        is_shared
            && self.count * RAREST_PLAIN_FACT >= entry_count
            && self.length <= self.count * LONGEST_USUAL_VALUE
    }

    /// The lowest is the first column.
    fn rank(&self, entry_count: usize) -> (usize, usize) {
        let rarity = (entry_count - self.count) * COMMONNESS_BANDS / entry_count;
        (self.sorting_place.unwrap_or(usize::MAX), rarity)
    }
}

impl Pages<'_> {
    /// Every column but that of the names.
    pub(super) fn columns(&self, entries: &[EntryId]) -> Vec<Column<'_>> {
        let mut columns = self.family_columns(entries);
        let last_columns = self.location_columns(entries);
        let titles = columns.iter().chain(&last_columns).map(|column| label_key(&column.title));
        let taken: FxHashSet<String> = titles.chain(["name".to_owned()]).collect();
        columns.extend(self.fact_columns(entries, &taken));
        let needs = |entry| Some(self.book.prerequisites(entry)?.wording().into());
        columns.extend(Column::new("Prerequisites", entries, needs));
        if columns.len() <= MOST_BESIDE_SUMMARY {
            let summary = |entry| Some(shortened(self.summary(entry), LONGEST_SUMMARY).into());
            columns.extend(Column::new("In brief", entries, summary));
        }
        columns.extend(last_columns);
        columns
    }

    /// What each entry is, and what it belongs with.
    fn family_columns(&self, entries: &[EntryId]) -> Vec<Column<'_>> {
        let rules = self.rules;
        let kind = |entry| Some(capitalise(rules.kind_name(entry)).into());
        let parent = |entry| Some(self.parent_name(entry)?.into());
        let modified = |entry| Some(capitalise(rules.entry(entry).modifies.as_ref()?).into());
        let alternate = |entry| Some(capitalise(rules.entry(entry).alternate.as_ref()?).into());
        let columns = [
            Column::filtered("Kind", entries, kind),
            Column::filtered("Part of", entries, parent),
            Column::filtered("Modifies", entries, modified),
            Column::filtered("For", entries, alternate),
        ];
        columns.into_iter().flatten().collect()
    }

    /// Where each entry is written.
    fn location_columns(&self, entries: &[EntryId]) -> Vec<Column<'_>> {
        let section = |entry| Some(self.group(entry)?.1.into());
        let source = |entry| {
            if !self.addresses.has_source(entry) {
                return None;
            }
            Some(self.book.source_title(&self.rules.entry(entry).source).into())
        };
        let columns = [
            Column::filtered("Section", entries, section),
            Column::filtered("Source", entries, source),
        ];
        columns.into_iter().flatten().collect()
    }

    /// `taken` has the keys of the other columns' titles.
    fn fact_columns(&self, entries: &[EntryId], taken: &FxHashSet<String>) -> Vec<Column<'_>> {
        let mut usages = self.fact_usages(entries);
        usages.retain(|key, usage| usage.deserves_column(entries.len()) && !taken.contains(*key));
        usages.sort_by_cached_key(|_, usage| usage.rank(entries.len()));
        let mut columns = Vec::new();
        for (key, usage) in usages.into_iter().take(MOST_FACT_COLUMNS) {
            let cells: Vec<Cow<str>> =
                entries.iter().map(|&entry| self.fact_text(entry, key).into()).collect();
            let filter = Filter::of(usage.label, &cells, usage.sorting_place.is_some(), self.rules);
            columns.push(Column { title: usage.label.to_owned(), cells, filter });
        }
        columns
    }

    /// By each fact's key, in the order in which they are first met.
    fn fact_usages(&self, entries: &[EntryId]) -> IndexMap<&str, FactUsage<'_>> {
        let mut usages = IndexMap::new();
        for fact in entries.iter().flat_map(|&entry| self.facts(entry)) {
            let usage = usages.entry(fact.key.as_str()).or_insert_with(|| FactUsage {
                label: &fact.label,
                sorting_place: SORTING_LABELS.iter().position(|label| *label == fact.key),
                count: 0,
                length: 0,
            });
            usage.count += 1;
            usage.length += fact.text.len();
        }
        usages
    }

    fn fact_text(&self, entry: EntryId, key: &str) -> &str {
        let fact = self.facts(entry).iter().find(|fact| fact.key == key);
        fact.map_or("", |fact| &fact.text)
    }
}
