//! The text of a page: its own pieces, with its children whole among them.

use maud::{Markup, PreEscaped, html};
use rustc_hash::FxHashSet;
use truename::rules::EntryId;

use super::Piece;
use crate::site::Pages;

/// The title of a page is its `h1`, and HTML has nothing under `h6`.
const TOP_LEVEL: usize = 2;
const LOWEST_LEVEL: usize = 6;

/// A page holds so many generations of its entry's family, and links to the next. `parent=` can
/// chain any number of entries, and each page would otherwise hold all the rest.
const MOST_GENERATIONS: usize = 12;

/// A section of the chapter at a place.
#[derive(Clone, Copy)]
struct SectionPlace {
    chapter: usize,
    section: usize,
}

/// A page's text, as far as it has been written.
struct Assembler<'a> {
    pages: &'a Pages<'a>,
    /// The chapter whose headings have ids. Those of another might have the same.
    home: Option<usize>,
    /// How many entries the text that is being added lies within.
    generation: usize,
    html: String,
}

impl Pages<'_> {
    pub(in crate::site) fn chapter_text(&self, chapter: usize) -> Markup {
        let mut assembler = Assembler::new(self, Some(chapter));
        assembler.add_pieces(self.text(chapter).pieces_of(None), chapter, 0);
        PreEscaped(assembler.html)
    }

    /// A chapter's [opening](super::ChapterText::opening), for a page in the site's top folder.
    pub(in crate::site) fn opening_text(&self, chapter: usize) -> Markup {
        let mut assembler = Assembler::new(self, None);
        assembler.add_pieces(self.text(chapter).opening(), chapter, 0);
        // It was drawn for a page that is a folder down. The book's own quotes are all escaped, so
        // these can only be the starts of our addresses.
        PreEscaped(assembler.html.replace("href=\"../", "href=\"").replace("src=\"../", "src=\""))
    }

    /// An entry's text, or for a stub that of each of its members.
    pub(in crate::site) fn entry_text(&self, entry: EntryId) -> Markup {
        let mut assembler = Assembler::new(self, self.book.place(entry).map(|place| place.chapter));
        assembler.add_entry(entry, 0);
        for member in self.members(entry) {
            assembler.add_part(member, 0, &self.about(member));
        }
        PreEscaped(assembler.html)
    }
}

impl<'a> Assembler<'a> {
    fn new(pages: &'a Pages<'a>, home: Option<usize>) -> Self {
        Self { pages, home, generation: 0, html: String::new() }
    }

    fn add_entry(&mut self, entry: EntryId, depth: usize) {
        let pages = self.pages;
        let Some(place) = pages.book.place(entry) else { return };
        let pieces = pages.text(place.chapter).pieces_of(Some(entry));
        let placed = self.add_pieces(pieces, place.chapter, depth);
        // The others name their parent, and are written somewhere else.
        for &child in pages.catalogue.children(entry) {
            if !placed.contains(&child) {
                self.add_part(child, depth, pages.rules.kind_name(child));
            }
        }
    }

    /// Returns the children that had places among them.
    fn add_pieces(&mut self, pieces: &[Piece], chapter: usize, outer: usize) -> FxHashSet<EntryId> {
        let pages = self.pages;
        let mut placed = FxHashSet::default();
        for piece in pieces {
            match piece {
                Piece::Html(html) => self.html.push_str(html),
                Piece::Heading { depth, section, html } => {
                    let place = SectionPlace { chapter, section: *section };
                    self.add_heading(outer + depth, Some(place), html);
                }
                Piece::Child { depth, entry } => {
                    placed.insert(*entry);
                    self.add_part(*entry, outer + depth, pages.rules.kind_name(*entry));
                }
                Piece::Listed(entries) => {
                    let list = html! {
                        ul .columns { @for &entry in entries { li { (pages.link(entry)) } } }
                    };
                    self.html.push_str(&list.into_string());
                }
            }
        }
        placed
    }

    /// Another entry, under a heading that leads to its own page.
    fn add_part(&mut self, entry: EntryId, depth: usize, about: &str) {
        let heading = match self.pages.book.place(entry) {
            Some(place) if place.section > 0 => {
                Some(SectionPlace { chapter: place.chapter, section: place.section })
            }
            _ => None,
        };
        let words = html! { (self.pages.link(entry)) " " small { (about) } };
        self.html.push_str("<section class=\"part\">");
        self.add_heading(depth, heading, &words.into_string());
        if self.generation < MOST_GENERATIONS {
            self.generation += 1;
            self.add_entry(entry, depth + 1);
            self.generation -= 1;
        }
        self.html.push_str("</section>");
    }

    fn add_heading(&mut self, depth: usize, place: Option<SectionPlace>, html: &str) {
        let level = (TOP_LEVEL + depth).min(LOWEST_LEVEL);
        let id = match place {
            Some(SectionPlace { chapter, section }) if Some(chapter) == self.home => {
                format!(" id=\"{}\"", self.pages.addresses.heading_id(chapter, section))
            }
            _ => String::new(),
        };
        self.html.push_str(&format!("<h{level}{id}>{html}</h{level}>"));
    }
}
