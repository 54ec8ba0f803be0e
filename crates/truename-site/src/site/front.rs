//! The front page: the opening of the book's README, and the kinds, the sources and the chapters.

use std::cmp::Reverse;

use indexmap::IndexMap;
use maud::{Markup, html};
use truename::rules::KindId;
use truename_books::internal::encoded;

use super::Pages;
use super::frame::count_of_entries;

/// So many of the largest kinds stand out from the rest. It fills rows of two, three or four.
const MOST_CARDS: usize = 12;

/// The files that introduce a book. Site generators prefer the first.
const INTRODUCTIONS: [&str; 2] = ["index.md", "README.md"];

impl Pages<'_> {
    pub(super) fn front_page(&self) -> Markup {
        let entries = self.catalogue.entries.iter().filter(|&&one| self.book.place(one).is_some());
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
                p .aside { (count_of_entries(entries.count())) }
            }
            @if let Some(chapter) = self.introduction() { (self.opening(chapter)) }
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

    /// The place of the chapter that introduces the book.
    fn introduction(&self) -> Option<usize> {
        for name in INTRODUCTIONS {
            for place in self.addresses.chapters_with_pages() {
                if self.book.chapters()[place].name().eq_ignore_ascii_case(name) {
                    return Some(place);
                }
            }
        }
        None
    }

    /// Only the start of a chapter, since all of it could push the contents out of sight.
    fn opening(&self, chapter: usize) -> Markup {
        let text = self.text(chapter);
        html! {
            @if text.has_opening() {
                .text {
                    (self.opening_text(chapter))
                    @if text.goes_on_after_opening() {
                        p { a href=(self.addresses.of_section(chapter, 0)) { "Read on" } }
                    }
                }
            }
        }
    }

    /// The kinds that a player is likeliest to want and the rest, each by name. Those are the ones
    /// with most entries of their own, or with most parts to those entries, as classes have.
    fn kinds_by_size(&self) -> (Vec<KindId>, Vec<KindId>) {
        let mut kinds: Vec<KindId> = self.catalogue.kinds.keys().copied().collect();
        kinds.sort_by_cached_key(|&kind| {
            (self.rules.taxonomy().get(kind).is_topic, Reverse(self.size_of(kind)))
        });
        let mut others = kinds.split_off(kinds.len().min(MOST_CARDS));
        kinds.sort_by_cached_key(|&kind| self.book.kind_title(kind));
        others.sort_by_cached_key(|&kind| self.book.kind_title(kind));
        (kinds, others)
    }

    /// How many entries are of just this kind and have no parent, counting their children too.
    fn size_of(&self, kind: KindId) -> usize {
        let mut size = 0;
        for &id in &self.catalogue.kinds[&kind] {
            let entry = self.rules.entry(id);
            if entry.kind == kind && entry.parent.is_none() {
                size += 1 + self.catalogue.children(id).len();
            }
        }
        size
    }

    /// The chapters, in their folders.
    fn contents(&self) -> Markup {
        // Those in no folder come first.
        let mut folders: IndexMap<Option<String>, Vec<usize>> =
            IndexMap::from([(None, Vec::new())]);
        for chapter in self.addresses.chapters_with_pages() {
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
