//! The text of a page: its own pieces, with its children whole among them.

use maud::{Markup, PreEscaped, html};
use rustc_hash::FxHashSet;
use truename::rules::EntryId;

use super::Piece;
use crate::site::Pages;

/// A page's text, as far as it has been written.
struct Whole<'a> {
    pages: &'a Pages<'a>,
    /// The chapter whose headings have ids. Those of another might have the same.
    home: Option<usize>,
    html: String,
}

impl Pages<'_> {
    pub(in crate::site) fn chapter_text(&self, chapter: usize) -> Markup {
        let mut whole = Whole { pages: self, home: Some(chapter), html: String::new() };
        whole.pieces(chapter, None, 0);
        PreEscaped(whole.html)
    }

    /// An entry's text, or for a stub that of each of its members.
    pub(in crate::site) fn entry_text(&self, entry: EntryId) -> Markup {
        let home = self.book.place(entry).map(|place| place.chapter);
        let mut whole = Whole { pages: self, home, html: String::new() };
        whole.entry(entry, 0);
        for member in self.members(entry) {
            whole.part(member, 0, &self.about(member));
        }
        PreEscaped(whole.html)
    }
}

impl Whole<'_> {
    fn entry(&mut self, entry: EntryId, depth: usize) {
        let Some(place) = self.pages.book.place(entry) else { return };
        let placed = self.pieces(place.chapter, Some(entry), depth);
        // These name their parent, and are written somewhere else.
        for &child in
            self.pages.catalogue.children(entry).iter().filter(|own| !placed.contains(own))
        {
            self.part(child, depth, self.pages.rules.kind_name(child));
        }
    }

    /// Returns the children that had places among them.
    fn pieces(
        &mut self,
        chapter: usize,
        owner: Option<EntryId>,
        outer: usize,
    ) -> FxHashSet<EntryId> {
        let (pages, mut placed) = (self.pages, FxHashSet::default());
        for piece in pages.text(chapter).pieces.get(&owner).into_iter().flatten() {
            match piece {
                Piece::Html(html) => self.html.push_str(html),
                Piece::Heading { depth, section, html } => {
                    self.heading(outer + depth, Some((chapter, *section)), html);
                }
                Piece::Child { depth, entry } => {
                    placed.insert(*entry);
                    self.part(*entry, outer + depth, pages.rules.kind_name(*entry));
                }
                Piece::Listed(entries) => {
                    let list = html! { ul .columns { @for &entry in entries { li { (pages.link(entry)) } } } };
                    self.html.push_str(&list.into_string());
                }
            }
        }
        placed
    }

    /// Another entry, under a heading that leads to its own page.
    fn part(&mut self, entry: EntryId, depth: usize, about: &str) {
        let place = self.pages.book.place(entry).filter(|place| place.section > 0);
        let words = html! { (self.pages.link(entry)) " " small { (about) } };
        self.html.push_str("<section class=\"part\">");
        self.heading(
            depth,
            place.map(|place| (place.chapter, place.section)),
            &words.into_string(),
        );
        self.entry(entry, depth + 1);
        self.html.push_str("</section>");
    }

    fn heading(&mut self, depth: usize, place: Option<(usize, usize)>, html: &str) {
        let level = (depth + 2).min(6);
        let id = match place.filter(|(chapter, _)| Some(*chapter) == self.home) {
            Some((chapter, section)) => {
                format!(" id=\"{}\"", self.pages.addresses.heading_id(chapter, section))
            }
            None => String::new(),
        };
        self.html.push_str(&format!("<h{level}{id}>{html}</h{level}>"));
    }
}
