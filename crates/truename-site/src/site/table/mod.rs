//! The index of a kind: a table that the site's script can sort and filter.

mod columns;
mod filter;

use maud::{Markup, html};
use truename::rules::{KindId, slug};

use self::columns::Column;
use self::filter::Filter;
use super::Pages;
use super::frame::counted;
use crate::addresses::up_to;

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
                p .aside #count aria-live="polite" { (counted(entries.len())) }
                @if !sorts.is_empty() {
                    nav .jump aria-label="Special sorts" {
                        @for &sort in sorts { a href=(up_to(&self.addresses.kind_page(sort))) { (self.book.kind_title(sort)) } " " }
                    }
                }
            }
            table .index {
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
}

fn head(column: &Column) -> Markup {
    let owners = match &column.filter {
        Some(Filter::Graded { owners }) => Some(owners),
        _ => None,
    };
    html! {
        th scope="col" data-key=(slug(&column.title)) data-filter[column.filter.is_some()] data-owners=[owners] {
            (column.title)
        }
    }
}
