//! The page of a chapter or a licence, and the titles that the author grouped entries under.

use maud::{Markup, html};
use truename::internal::{capitalise, key, slug};
use truename::rules::EntryId;
use truename_books::internal::Licence;

use super::Pages;
use crate::addresses::{stem, up_to};

impl Pages<'_> {
    pub(super) fn chapter_page(&self, chapter: usize) -> Markup {
        self.plain_page(&self.chapter_title(chapter), self.chapter_text(chapter))
    }

    pub(super) fn licence_page(&self, licence: &Licence) -> Markup {
        self.plain_page(&licence.name, html! { .licence { (licence.text) } })
    }

    fn plain_page(&self, title: &str, text: Markup) -> Markup {
        let content = html! {
            article .chapter {
                header { nav .trail { a href=(up_to("index.html")) { "Contents" } } h1 { (title) } }
                .text { (text) }
            }
        };
        self.page(title, "", content)
    }

    pub(super) fn chapter_title(&self, chapter: usize) -> String {
        let own = &self.book.chapters()[chapter];
        match self.addresses.is_page_title(chapter, 1) {
            true => own.document().headings[0].name.clone(),
            false => capitalise(&stem(own).replace(['-', '_'], " ")),
        }
    }

    /// What a chapter's folder is called, if it is in one.
    pub(super) fn folder_title(&self, chapter: usize) -> Option<String> {
        let (path, _) = self.book.chapters()[chapter].name().rsplit_once('/')?;
        // A folder is often named for its source, which may have a title.
        let titles = path.split('/').map(|folder| self.book.source_title(&slug(folder)));
        Some(titles.collect::<Vec<_>>().join(" › "))
    }

    /// The section and title that an entry is listed under, such as *General feats*.
    pub(super) fn group(&self, entry: EntryId) -> Option<(usize, &str)> {
        let (own, place) = (self.rules.entry(entry), self.book.place(entry)?);
        let chapter = &self.book.chapters()[place.chapter];
        let parent = own.parent.and_then(|parent| self.book.place(parent));
        let top =
            parent.filter(|parent| parent.chapter == place.chapter).map_or(0, |own| own.section);
        let around = chapter.sections_around(place.section).take_while(|&section| section > top);
        let mut titles =
            around.map(|section| (section, &*chapter.document().headings[section - 1].name));
        titles.find(|(_, title)| !is_alphabetical(title) && key(title) != key(&own.name))
    }
}

/// Whether a title only parts a list by its letters: `B`, `Spells (A-C)`.
fn is_alphabetical(title: &str) -> bool {
    let last = title.rsplit(' ').next().unwrap_or(title);
    let letters = last.trim_matches(['(', ')']);
    let is_set_apart = last == title || last.starts_with('(') || letters.contains(['-', '–']);
    is_set_apart
        && letters
            .split(['-', '–'])
            .all(|part| part.chars().count() == 1 && part.starts_with(char::is_alphabetic))
}
