//! The index of a kind: a table that the site's script can sort and filter.

mod columns;
mod filter;

use maud::{Markup, html};
use truename::internal::slug;
use truename::rules::{EntryId, KindId};

use self::columns::Column;
use self::filter::Filter;
use super::Pages;
use super::frame::count_of_entries;
use crate::addresses::up_to;

/// The least room for a column, as the square root of a number of letters.
const NARROWEST: f64 = 3.0;

/// Names count so many times their length, since their type is larger and they should not wrap.
const NAME_WEIGHT: usize = 2;

/// What `table.js` keeps in a page's address besides its menus' choices.
const RESERVED_KEYS: [&str; 2] = ["q", "sort"];

impl Pages<'_> {
    pub(super) fn kind_page(&self, kind: KindId) -> Markup {
        let (title, entries) = (self.book.kind_title(kind), &self.catalogue.kinds[&kind]);
        let columns = self.columns(entries);
        let taxonomy = self.rules.taxonomy();
        let is_sort = |other: &&KindId| taxonomy.lineage(**other).get(1) == Some(&kind);
        let sorts: Vec<&KindId> = self.catalogue.kinds.keys().filter(is_sort).collect();
        let content = html! {
            header .cover {
                h1 { (title) }
                p .aside #count aria-live="polite" { (count_of_entries(entries.len())) }
                @if !sorts.is_empty() {
                    nav .jump aria-label="Special sorts" {
                        @for &sort in sorts { a href=(up_to(&self.addresses.kind_page(sort))) { (self.book.kind_title(sort)) } " " }
                    }
                }
            }
            table .index {
                colgroup { @for width in self.widths(entries, &columns) { col width={ (width) "%" }; } }
                thead { tr {
                    th scope="col" data-key="name" { "Name" }
                    @for column in &columns { (head(column)) }
                } }
                tbody {
                    @for (row, &entry) in entries.iter().enumerate() {
                        tr {
                            th scope="row" { (self.link(entry)) }
                            @for column in &columns { td data-values=[column.values(row)] { (column.cells[row]) } }
                        }
                    }
                }
            }
        };
        self.page(&title, "", content)
    }

    /// Each column's percentage of the width. A browser would go by its longest cell, and not its
    /// usual one. It still widens a column that is too narrow for one of its words.
    fn widths(&self, entries: &[EntryId], columns: &[Column]) -> Vec<usize> {
        let name_length: usize = entries.iter().map(|&one| self.rules.entry(one).name.len()).sum();
        let length = |column: &Column| column.cells.iter().map(|cell| cell.len()).sum::<usize>();
        // Longer cells take more room, and also more lines.
        let usual = |length: usize| ((length / entries.len()) as f64).sqrt().max(NARROWEST);
        let others = columns.iter().map(|column| usual(length(column)));
        let widths: Vec<f64> =
            [usual(name_length * NAME_WEIGHT)].into_iter().chain(others).collect();
        let total: f64 = widths.iter().sum();
        widths.iter().map(|width| (width / total * 100.0).round() as usize).collect()
    }
}

fn head(column: &Column) -> Markup {
    let owners = match &column.filter {
        Some(Filter::Graded { owners }) => Some(owners),
        _ => None,
    };
    let mut key = slug(&column.title);
    if RESERVED_KEYS.contains(&key.as_str()) {
        key += "-column";
    }
    html! {
        th scope="col" data-key=(key) data-filter[column.filter.is_some()] data-owners=[owners] {
            (column.title)
        }
    }
}
