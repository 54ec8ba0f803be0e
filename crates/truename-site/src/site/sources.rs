//! The index of a source: its entries, kind by kind.

use std::collections::BTreeMap;

use maud::{Markup, html};
use truename::rules::{EntryId, KindId};

use super::Pages;
use super::catalogue::Source;
use super::frame::count_of_entries;

impl Pages<'_> {
    pub(super) fn source_page(&self, Source { title, entries, .. }: &Source) -> Markup {
        let mut by_kind: BTreeMap<KindId, Vec<EntryId>> = BTreeMap::new();
        for &entry in entries {
            by_kind.entry(self.rules.entry(entry).kind).or_default().push(entry);
        }
        let mut groups: Vec<_> =
            by_kind.into_iter().map(|(kind, group)| (self.book.kind_title(kind), group)).collect();
        groups.sort();
        let publisher = &self.rules.entry(entries[0]).publisher;
        let parent = |pages: &Self, entry| pages.parent_name(entry).unwrap_or_default().to_owned();
        let content = html! {
            header .cover {
                h1 { (title) }
                p .aside {
                    (count_of_entries(entries.len()))
                    @if publisher != "local" { " from " (self.book.source_title(publisher)) }
                }
                @if groups.len() > 1 {
                    nav .jump aria-label="Parts of this index" {
                        @for (at, (heading, _)) in groups.iter().enumerate() { a href={ "#part-" (at) } { (heading) } " " }
                    }
                }
            }
            @for (at, (heading, entries)) in groups.iter().enumerate() {
                h2 .rule id={ "part-" (at) } { (heading) }
                ul .columns { @for &entry in entries { li { (self.distinct_link(entry, parent)) } } }
            }
        };
        self.page(title, "", content)
    }
}
