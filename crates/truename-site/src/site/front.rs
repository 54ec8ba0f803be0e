//! The front page: the kinds, the sources and the chapters.

use std::cmp::Reverse;

use indexmap::IndexMap;
use maud::{Markup, html};
use truename::rules::KindId;
use truename_books::internal::encoded;

use super::Pages;
use super::frame::counted;

/// So many of the largest kinds stand out from the rest.
const MOST_CARDS: usize = 12;

impl Pages<'_> {
    pub(super) fn front_page(&self) -> Markup {
        let entries = self.catalogue.entries.iter().filter(|&&own| self.book.place(own).is_some());
        let (main_kinds, other_kinds) = self.kinds_by_size();
        let kinds = |kinds: &[KindId]| {
            html! {
                @for kind in kinds {
                    li { a href=(encoded(&self.addresses.kind_page(*kind))) {
                        (self.book.kind_title(*kind)) " " small { (self.catalogue.kinds[kind].len()) }
                    } }
                }
            }
        };
        let content = html! {
            header .cover {
                h1 { (self.book.title()) }
                p .aside { (counted(entries.count())) }
            }
            @if !main_kinds.is_empty() {
                h2 .rule { "By kind" }
                ul .cards { (kinds(&main_kinds)) }
            }
            @if !other_kinds.is_empty() { ul .columns { (kinds(&other_kinds)) } }
            @if !self.catalogue.sources.is_empty() {
                h2 .rule { "By source" }
                ul .columns {
                    @for source in &self.catalogue.sources {
                        li { a href=(encoded(&source.page)) { (source.title) " " small { (source.entries.len()) } } }
                    }
                }
            }
            (self.contents())
        };
        self.page_under("", self.book.title(), "", content)
    }

    /// The kinds that a player is likeliest to want and the rest, each by name. Those are the ones
    /// with most entries of their own, or with most parts to those entries, as classes have.
    fn kinds_by_size(&self) -> (Vec<KindId>, Vec<KindId>) {
        let mut kinds: Vec<KindId> = self.catalogue.kinds.keys().copied().collect();
        kinds.sort_by_cached_key(|kind| {
            let own = self.catalogue.kinds[kind].iter().filter(|&&entry| {
                let own = self.rules.entry(entry);
                own.kind == *kind && own.parent.is_none()
            });
            let size: usize = own.map(|&entry| 1 + self.catalogue.children(entry).len()).sum();
            (self.rules.taxonomy().get(*kind).is_topic, Reverse(size))
        });
        let mut others = kinds.split_off(kinds.len().min(MOST_CARDS));
        kinds.sort_by_cached_key(|&kind| self.book.kind_title(kind));
        others.sort_by_cached_key(|&kind| self.book.kind_title(kind));
        (kinds, others)
    }

    /// The chapters, in their folders.
    fn contents(&self) -> Markup {
        let mut folders: IndexMap<Option<String>, Vec<usize>> =
            IndexMap::from([(None, Vec::new())]);
        for chapter in (0..self.book.chapters().len()).filter(|&own| self.addresses.has_page(own)) {
            folders.entry(self.folder_title(chapter)).or_default().push(chapter);
        }
        folders.retain(|_, chapters| !chapters.is_empty());
        html! {
            @if !folders.is_empty() { h2 .rule { "Chapters" } }
            @for (folder, chapters) in &folders {
                @if let Some(folder) = folder { h3 .folder { (folder) } }
                ul .columns {
                    @for &chapter in chapters {
                        li { a href=(self.addresses.of_section(chapter, 0)) { (self.chapter_title(chapter)) } }
                    }
                }
            }
        }
    }
}
