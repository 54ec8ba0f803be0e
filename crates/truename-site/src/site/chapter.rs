//! The page of a chapter or a licence, and the titles that the author grouped entries under.

use maud::{Markup, html};
use truename::internal::{key, slug};
use truename::rules::EntryId;
use truename_books::internal::Licence;

use super::Pages;
use crate::addresses::{title_from_file_name, up_to};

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

    pub(super) fn chapter_title(&self, place: usize) -> String {
        let chapter = &self.book.chapters()[place];
        if self.addresses.is_page_title(place, 1) {
            return chapter.document().headings[0].name.clone();
        }
        title_from_file_name(chapter)
    }

    /// What a chapter's folder is called, if it is in one.
    pub(super) fn folder_title(&self, chapter: usize) -> Option<String> {
        let (path, _) = self.book.chapters()[chapter].name().rsplit_once('/')?;
        // A folder is often named for its source, which may have a title.
        let titles = path.split('/').map(|folder| self.book.source_title(&slug(folder)));
        Some(titles.collect::<Vec<_>>().join(" › "))
    }

    /// The section and title that an entry is listed under, such as *General feats*.
    pub(super) fn group(&self, id: EntryId) -> Option<(usize, &str)> {
        let (entry, place) = (self.rules.entry(id), self.book.place(id)?);
        let chapter = &self.book.chapters()[place.chapter];
        // A title above its parent groups the parent, and not it.
        let top = match entry.parent.and_then(|parent| self.book.place(parent)) {
            Some(parent) if parent.chapter == place.chapter => parent.section,
            _ => 0,
        };
        for section in chapter.sections_around(place.section).take_while(|&around| around > top) {
            let title = &chapter.document().headings[section - 1].name;
            if !is_alphabetical(title) && key(title) != key(&entry.name) {
                return Some((section, title));
            }
        }
        None
    }
}

/// Whether a title only parts a list by its letters: `B`, `Spells (A-C)`.
fn is_alphabetical(title: &str) -> bool {
    const DASHES: [char; 2] = ['-', '–'];
    let last_word = title.rsplit(' ').next().unwrap_or(title);
    let letters = last_word.trim_matches(['(', ')']);
    // A bare letter after other words may be a part of the title, as in `Appendix B`.
    let is_set_apart = last_word == title || last_word.starts_with('(') || letters.contains(DASHES);
    is_set_apart && letters.split(DASHES).all(is_one_letter)
}

fn is_one_letter(text: &str) -> bool {
    text.chars().count() == 1 && text.starts_with(char::is_alphabetic)
}
