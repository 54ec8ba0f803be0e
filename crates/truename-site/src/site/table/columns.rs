//! Choosing an index's columns from the facts that its entries have.

use std::borrow::Cow;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use truename::internal::capitalise;
use truename::rules::EntryId;

use super::filter::Filter;
use crate::site::Pages;
use crate::site::facts::{SORTING_LABELS, label_key};
use crate::site::summary::shortened;

const MOST_FACT_COLUMNS: usize = 6;
/// With more columns than this there is no room to say what each entry does.
const MOST_BESIDE_SUMMARY: usize = 4;
const LONGEST_SUMMARY: usize = 120;
/// A fact has a column if one entry in so many has it, and its values are this short on average.
const RAREST_FACT: usize = 4;
const RAREST_SORTING_FACT: usize = 10;
const LONGEST_USUAL_VALUE: usize = 32;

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
        (filled * RAREST_SORTING_FACT >= cells.len()).then(|| Self {
            title: title.to_owned(),
            cells,
            filter: None,
        })
    }

    /// One to filter by, unless all of it would be the same.
    fn sorting(
        title: &str,
        entries: &[EntryId],
        cell: impl Fn(EntryId) -> Option<Cow<'a, str>>,
    ) -> Option<Self> {
        let column = Self { filter: Some(Filter::Whole), ..Self::new(title, entries, cell)? };
        column.cells.iter().any(|cell| *cell != column.cells[0]).then_some(column)
    }

    pub fn values(&self, row: usize) -> Option<String> {
        self.filter.as_ref()?.values(&self.cells[row])
    }
}

/// How a label is used among an index's entries.
struct Usage<'a> {
    label: &'a str,
    count: usize,
    length: usize,
}

impl Pages<'_> {
    pub(super) fn columns(&self, entries: &[EntryId]) -> Vec<Column<'_>> {
        let own = |entry| self.rules.entry(entry);
        let parent = |entry| own(entry).parent.filter(|&parent| self.book.is_public(parent));
        let first = [
            Column::sorting("Kind", entries, |entry| {
                Some(capitalise(self.rules.kind_name(entry)).into())
            }),
            Column::sorting("Part of", entries, |entry| {
                Some(own(parent(entry)?).name.as_str().into())
            }),
            Column::sorting("Modifies", entries, |entry| {
                Some(capitalise(own(entry).modifies.as_ref()?).into())
            }),
            Column::sorting("For", entries, |entry| {
                Some(capitalise(own(entry).alternate.as_ref()?).into())
            }),
        ];
        let last = [
            Column::sorting("Section", entries, |entry| Some(self.group(entry)?.1.into())),
            Column::sorting("Source", entries, |entry| {
                self.has_source(entry).then(|| self.book.source_title(&own(entry).source).into())
            }),
        ];
        let taken = first.iter().chain(&last).flatten().map(|column| label_key(&column.title));
        let taken: FxHashSet<String> = taken.chain(["name".to_owned()]).collect();
        let mut columns: Vec<Column> = first.into_iter().flatten().collect();
        columns.extend(self.fact_columns(entries, &taken));
        let needs = |entry| Some(self.book.prerequisites(entry)?.wording().into());
        columns.extend(Column::new("Prerequisites", entries, needs));
        if columns.len() <= MOST_BESIDE_SUMMARY {
            let summary = |entry| Some(shortened(self.summary(entry), LONGEST_SUMMARY).into());
            columns.extend(Column::new("In brief", entries, summary));
        }
        columns.extend(last.into_iter().flatten());
        columns
    }

    /// The facts that books sort by come first, and then the commonest.
    fn fact_columns(&self, entries: &[EntryId], taken: &FxHashSet<String>) -> Vec<Column<'_>> {
        let mut usages: IndexMap<&str, Usage> = IndexMap::new();
        for fact in entries.iter().flat_map(|&entry| self.facts(entry)) {
            let usage = usages.entry(&fact.key).or_insert(Usage {
                label: &fact.label,
                count: 0,
                length: 0,
            });
            usage.count += 1;
            usage.length += fact.text.len();
        }
        let sorting_place = |key: &str| SORTING_LABELS.iter().position(|own| *own == key);
        usages.retain(|key, usage| {
            let is_fit = match sorting_place(key) {
                Some(_) => usage.count * RAREST_SORTING_FACT >= entries.len(),
                None => {
                    usage.count * RAREST_FACT >= entries.len()
                        && usage.count >= entries.len().min(2)
                        && usage.length <= usage.count * LONGEST_USUAL_VALUE
                }
            };
            is_fit && !taken.contains(*key)
        });
        // Facts that are about as common stay in the author's order.
        usages.sort_by_cached_key(|key, usage| {
            (
                sorting_place(key).unwrap_or(usize::MAX),
                (entries.len() - usage.count) * 5 / entries.len(),
            )
        });
        let columns = usages.into_iter().take(MOST_FACT_COLUMNS).map(|(key, usage)| {
            let cell = |&entry| {
                self.facts(entry).iter().find(|fact| fact.key == key).map_or("", |fact| &fact.text)
            };
            let cells: Vec<Cow<str>> = entries.iter().map(cell).map(Cow::from).collect();
            let filter = Filter::of(usage.label, &cells, sorting_place(key).is_some(), self.rules);
            Column { title: usage.label.to_owned(), cells, filter }
        });
        columns.collect()
    }
}
