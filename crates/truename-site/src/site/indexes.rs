//! The front page, the indexes by kind and by source, and the pages of chapters.

use std::collections::BTreeMap;

use maud::{Markup, PreEscaped, html};
use truename::names::capitalise;
use truename::rules::{EntryId, KindId, key, slug};

use super::Maker;
use super::frame::up_to;
use crate::addresses::{chapter_page, is_page_title, stem};
use truename_books::Page;
use truename_books::encoded;

/// A shorter index is one list, with no letters to jump to.
const FEWEST_LETTERED: usize = 40;

/// A page that the front page lists, with how many entries it has.
type Listed = (String, Option<usize>, Page);

impl Maker<'_> {
    pub(super) fn indexes(&self) -> Vec<Page> {
        let mut by_kind: BTreeMap<(String, KindId), Vec<EntryId>> = BTreeMap::new();
        let mut by_source: BTreeMap<String, Vec<EntryId>> = BTreeMap::new();
        for &entry in self.entries.iter().filter(|&&entry| self.rules.members(entry).is_empty()) {
            let kind = self.rules.entry(entry).kind;
            by_kind.entry((self.book.kind_title(kind), kind)).or_default().push(entry);
            by_source.entry(self.source_page(entry)).or_default().push(entry);
        }
        let count: usize = by_kind.values().map(Vec::len).sum();
        let kinds = by_kind
            .into_iter()
            .map(|((title, kind), entries)| self.kind_index(title, kind, &entries));
        let mut sources: Vec<_> = by_source.into_iter().collect();
        let order = self.book.sources();
        sources.sort_by_key(|(_, entries)| {
            let own = &self.rules.entry(entries[0]).source;
            order.iter().position(|source| slug(source) == *own).unwrap_or(order.len())
        });
        let sources = sources.into_iter().map(|(name, entries)| self.source_index(name, &entries));
        let lists: [(&str, Vec<Listed>); 3] = [
            ("By kind", kinds.collect()),
            ("By source", sources.collect()),
            ("Chapters", self.chapter_pages()),
        ];
        let content = html! {
            header .cover {
                h1 { (self.book.title()) }
                p .aside { (counted(count)) }
            }
            @for (heading, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
                h2 .rule { (heading) }
                ul .cards {
                    @for (title, count, page) in list {
                        li { a href=(encoded(&page.name)) { (title) " " @if let Some(count) = count { small { (count) } } } }
                    }
                }
            }
        };
        let front = self.page("index.html".to_owned(), self.book.title(), "", content);
        lists.into_iter().flat_map(|(_, list)| list).map(|(.., page)| page).chain([front]).collect()
    }

    fn kind_index(&self, title: String, kind: KindId, entries: &[EntryId]) -> Listed {
        let initial = |&entry: &EntryId| {
            let first = key(&self.rules.entry(entry).name).chars().next();
            first
                .filter(|letter| letter.is_alphabetic())
                .map_or("#".to_owned(), |letter| letter.to_uppercase().collect())
        };
        let groups: Vec<(String, &[EntryId])> = match entries.len() {
            ..FEWEST_LETTERED => vec![(String::new(), entries)],
            _ => entries
                .chunk_by(|one, next| initial(one) == initial(next))
                .map(|group| (initial(&group[0]), group))
                .collect(),
        };
        let whose = |site: &Self, entry| {
            let own = site.rules.entry(entry);
            own.parent.map_or_else(
                || site.book.source_title(&own.source),
                |parent| site.rules.entry(parent).name.clone(),
            )
        };
        let content = self.index(&title, &counted(entries.len()), &groups, whose);
        let page = self.page(self.kind_page(kind), &title, "", content);
        (title, Some(entries.len()), page)
    }

    fn source_index(&self, name: String, entries: &[EntryId]) -> Listed {
        let first = self.rules.entry(entries[0]);
        let title = self.book.source_title(&first.source);
        let mut by_kind: BTreeMap<KindId, Vec<EntryId>> = BTreeMap::new();
        entries.iter().for_each(|&entry| {
            by_kind.entry(self.rules.entry(entry).kind).or_default().push(entry)
        });
        let mut groups: Vec<_> =
            by_kind.iter().map(|(&kind, group)| (self.book.kind_title(kind), &group[..])).collect();
        groups.sort();
        let mut about = counted(entries.len());
        about.extend(
            (first.publisher != "local")
                .then(|| format!(" from {}", self.book.source_title(&first.publisher))),
        );
        let parent = |site: &Self, entry| {
            let parent = site.rules.entry(entry).parent;
            parent.map(|parent| site.rules.entry(parent).name.clone()).unwrap_or_default()
        };
        let page = self.page(name, &title, "", self.index(&title, &about, &groups, parent));
        (title, Some(entries.len()), page)
    }

    fn index(
        &self,
        title: &str,
        about: &str,
        groups: &[(String, &[EntryId])],
        details: fn(&Self, EntryId) -> String,
    ) -> Markup {
        html! {
            header .cover { h1 { (title) } p .aside { (about) } }
            @if groups.len() > 1 {
                nav .jump aria-label="Parts of this index" {
                    @for (at, (heading, _)) in groups.iter().enumerate() { a href={ "#part-" (at) } { (heading) } " " }
                }
            }
            @for (at, (heading, entries)) in groups.iter().enumerate() {
                @if !heading.is_empty() { h2 .rule id={ "part-" (at) } { (heading) } }
                ul .columns { @for &entry in *entries { li { (self.distinct_link(entry, details)) } } }
            }
        }
    }

    /// Text that is in no entry would otherwise be lost.
    fn chapter_pages(&self) -> Vec<Listed> {
        let chapters = self.book.chapters().iter().zip(&self.chapters);
        let pages = chapters.filter_map(|(chapter, text)| {
            let first = chapter.document().headings.first().filter(|_| is_page_title(chapter, 0));
            let title = first.map_or_else(|| capitalise(&stem(chapter).replace(['-', '_'], " ")), |one| one.name.clone());
            let content = html! {
                article .chapter {
                    header { nav .trail { a href=(up_to("index.html")) { "Contents" } } h1 { (title) } }
                    .text { (PreEscaped(text.html.as_ref()?)) }
                }
            };
            let page = self.page(chapter_page(chapter), &title, "", content);
            Some((title, None, page))
        });
        pages.collect()
    }
}

fn counted(entries: usize) -> String {
    format!("{entries} {}", if entries == 1 { "entry" } else { "entries" })
}
