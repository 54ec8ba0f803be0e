//! Choosing an index's columns from the facts that its entries have.

use std::borrow::Cow;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use truename::names::capitalise;
use truename::rules::EntryId;

use super::filter::Filter;
use crate::site::Pages;
use crate::site::facts::{SORTING_LABELS, label_key};
use crate::site::summary::shortened;

const MOST_FACT_COLUMNS: usize = 6;
/// With more columns than this there is no room to say what each entry does.
const MOST_BESIDE_SUMMARY: usize = 5;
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

impl Column<'_> {
    pub fn values(&self, row: usize) -> Option<String> {
        self.filter.as_ref()?.values(&self.cells[row])
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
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
        let cells = |cell: &dyn Fn(EntryId) -> Option<String>| {
            entries.iter().map(|&entry| cell(entry).unwrap_or_default().into()).collect()
        };
        let name = |entry| self.rules.entry(entry).name.clone();
        let sorter = |title: &str, cell: &dyn Fn(EntryId) -> Option<String>| {
            let column =
                Column { title: title.to_owned(), cells: cells(cell), filter: Some(Filter::Whole) };
            column.cells.iter().any(|cell| *cell != column.cells[0]).then_some(column)
        };
        let parent = |entry| self.rules.entry(entry).parent.filter(|&own| self.book.is_public(own));
        let source = |entry| {
            self.has_source(entry).then(|| self.book.source_title(&self.rules.entry(entry).source))
        };
        let before = [
            sorter("Kind", &|entry| Some(capitalise(self.rules.kind_name(entry)))),
            sorter("Part of", &|entry| parent(entry).map(name)),
            sorter("Section", &|entry| self.group(entry).map(|(_, title)| title.to_owned()))
                .filter(|column| column.filled() * RAREST_FACT >= entries.len()),
            sorter("Modifies", &|entry| {
                self.rules.entry(entry).modifies.as_deref().map(capitalise)
            }),
            sorter("For", &|entry| self.rules.entry(entry).alternate.as_deref().map(capitalise)),
        ];
        let (mut columns, source): (Vec<Column>, _) =
            (before.into_iter().flatten().collect(), sorter("Source", &source));
        let taken = columns.iter().chain(&source).map(|column| label_key(&column.title));
        let taken: FxHashSet<String> = taken.chain(["name".to_owned()]).collect();
        columns.extend(self.fact_columns(entries, &taken));
        let needs = cells(&|entry| self.book.prerequisites(entry).map(|tree| tree.wording()));
        let needs = Column { title: "Prerequisites".to_owned(), cells: needs, filter: None };
        columns.extend((needs.filled() * RAREST_FACT >= entries.len()).then_some(needs));
        if columns.len() <= MOST_BESIDE_SUMMARY {
            let cells = cells(&|entry| Some(shortened(self.summary(entry), LONGEST_SUMMARY)));
            let summaries = Column { title: "In brief".to_owned(), cells, filter: None };
            columns.extend((summaries.filled() > 0).then_some(summaries));
        }
        columns.extend(source);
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
