//! The walk through a chapter's document, which gives each paragraph to its owner.

use std::ops::Range;

use rustc_hash::FxHashMap;
use truename::internal::key;
use truename::names::Diagnostic;
use truename::rules::EntryId;
use truename_books::document::{Container, Node, Paragraph, Purpose, RunOrigin};
use truename_books::internal::Chapter;

use super::inline::Inline;
use super::written::Written;
use super::{ChapterText, Piece, containers, loose_table};
use crate::site::Pages;
use crate::site::summary::is_statistics;

/// Whose text is being written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Owner {
    /// An entry, or the chapter itself.
    Page(Option<EntryId>),
    Note(String),
}

#[derive(Default)]
struct Text {
    pieces: Vec<Piece>,
    /// What follows the last piece.
    html: String,
    /// The labels of the footnotes that it cites, in order.
    notes: Vec<String>,
}

impl Text {
    fn end_html(&mut self) {
        if !self.html.is_empty() {
            self.pieces.push(Piece::Html(std::mem::take(&mut self.html)));
        }
    }

    fn add(&mut self, piece: Piece) {
        self.end_html();
        match (self.pieces.last_mut(), piece) {
            (Some(Piece::Listed(entries)), Piece::Listed(more)) => entries.extend(more),
            (_, piece) => self.pieces.push(piece),
        }
    }
}

/// How a container ends.
enum Closer {
    Tags(&'static str),
    /// A footnote, after which this owner's text goes on.
    Note(Owner),
}

struct Renderer<'a> {
    pages: &'a Pages<'a>,
    /// The place of the chapter in its book.
    place: usize,
    chapter: &'a Chapter,
    inline: Inline<'a>,
    owner: Owner,
    texts: FxHashMap<Owner, Text>,
    closers: Vec<Closer>,
}

/// The text of the chapter at a place. A draft, or a chapter of another book, has none.
pub fn render(pages: &Pages, place: usize) -> ChapterText {
    let chapter = &pages.book.chapters()[place];
    if !chapter.is_own() || !chapter.is_public() {
        return ChapterText::default();
    }
    let (document, links) = (chapter.document(), pages.linked.new_links(place, pages.first_only));
    let written = Written::new(pages, chapter);
    let mut renderer = Renderer {
        pages,
        place,
        chapter,
        inline: Inline { document, addresses: &pages.addresses, links: &links, written },
        owner: Owner::Page(chapter.entry_in(0)),
        texts: FxHashMap::default(),
        closers: Vec::new(),
    };
    let mut previous = None;
    for node in &document.nodes {
        match node {
            Node::Open(container) => renderer.open(container),
            Node::Close => renderer.close(),
            Node::Rule => renderer.push("<hr>"),
            Node::Paragraph(at) => renderer.paragraph(&document.paragraphs[*at], previous),
        }
        previous = Some(node);
    }
    renderer.finish()
}

impl Renderer<'_> {
    fn text_of(&mut self, owner: Owner) -> &mut Text {
        self.texts.entry(owner).or_default()
    }

    fn push(&mut self, html: &str) {
        self.text_of(self.owner.clone()).html.push_str(html);
    }

    fn open(&mut self, container: &Container) {
        if let Container::Note(label) = container {
            let around = std::mem::replace(&mut self.owner, Owner::Note(label.to_lowercase()));
            return self.closers.push(Closer::Note(around));
        }
        let (opening, closing) = containers::tags(container);
        self.push(&opening);
        self.closers.push(Closer::Tags(closing));
    }

    fn close(&mut self) {
        match self.closers.pop() {
            Some(Closer::Tags(tags)) => self.push(tags),
            Some(Closer::Note(around)) => self.owner = around,
            None => {}
        }
    }

    fn paragraph(&mut self, paragraph: &Paragraph, previous: Option<&Node>) {
        let document = self.chapter.document();
        if paragraph.purpose == Purpose::Heading && !matches!(self.owner, Owner::Note(_)) {
            return self.heading(self.chapter.section_of(paragraph), paragraph);
        }
        if paragraph.purpose == Purpose::Text
            && let Some(rows) = loose_table::rows(document, paragraph)
        {
            return self.loose_table(paragraph, rows);
        }
        let first_in =
            if let Some(Node::Open(container)) = previous { Some(container) } else { None };
        let (opening, closing) = match (paragraph.purpose, first_in) {
            (Purpose::Code, _) => ("<pre>", "</pre>"),
            (Purpose::Title, Some(Container::Table)) => ("<caption>", "</caption>"),
            (Purpose::Title, Some(Container::Details)) => ("<summary>", "</summary>"),
            (Purpose::Title | Purpose::Heading, _) => ("<p class=\"title\">", "</p>"),
            (_, Some(Container::Item(_) | Container::Cell(_) | Container::Note(_))) => ("", ""),
            _ if is_statistics(document, paragraph) => ("<p class=\"stats\">", "</p>"),
            _ => ("<p>", "</p>"),
        };
        self.write(opening, paragraph, &document.span(paragraph), closing);
    }

    fn loose_table(&mut self, paragraph: &Paragraph, rows: Vec<Vec<Range<usize>>>) {
        self.push(containers::TABLE.0);
        for cells in rows {
            self.push("<tr>");
            cells.iter().for_each(|cell| self.write("<td>", paragraph, cell, "</td>"));
            self.push("</tr>");
        }
        self.push(containers::TABLE.1);
    }

    fn write(&mut self, opening: &str, paragraph: &Paragraph, span: &Range<usize>, closing: &str) {
        let Text { html, notes, .. } = self.texts.entry(self.owner.clone()).or_default();
        html.push_str(opening);
        self.inline.write(paragraph, span, html, notes);
        html.push_str(closing);
    }

    /// Moves to another's text. A quotation or a list that goes on past the heading ends here.
    fn hand_over(&mut self, owner: Owner) {
        if owner == self.owner {
            return;
        }
        for place in (0..self.closers.len()).rev() {
            if let Closer::Tags(tags) =
                std::mem::replace(&mut self.closers[place], Closer::Tags(""))
            {
                self.push(tags);
            }
        }
        self.owner = owner;
    }

    fn heading(&mut self, section: usize, paragraph: &Paragraph) {
        let (document, owner) = (self.chapter.document(), self.chapter.entry_in(section));
        self.hand_over(Owner::Page(owner));
        let begins_here = |&entry: &EntryId| self.start_of(Some(entry)) == Some(section);
        let new_entry = owner.filter(begins_here);
        if let Some(entry) = new_entry {
            self.keep_place(entry, section);
        }
        if new_entry.is_none() && !self.pages.addresses.is_page_title(self.place, section) {
            let (depth, mut html) = (self.depth(section, owner), String::new());
            let text = self.texts.entry(Owner::Page(owner)).or_default();
            self.inline.write(paragraph, &document.span(paragraph), &mut html, &mut text.notes);
            return text.add(Piece::Heading { depth, section, html });
        }
        // The page has the name for its title, and the heading may say more.
        let name = &document.headings[section - 1].name;
        let says_more =
            owner.is_some_and(|own| key(name) != key(&self.pages.rules.entry(own).name));
        if says_more {
            self.write("<p class=\"aside\">", paragraph, &document.span(paragraph), "</p>");
        }
    }

    /// The section at which an owner's text begins, if that is in this chapter.
    fn start_of(&self, owner: Option<EntryId>) -> Option<usize> {
        let Some(entry) = owner else { return Some(0) };
        let place = self.pages.book.place(entry).filter(|place| place.chapter == self.place);
        place.map(|place| place.section)
    }

    /// How many headings lie between a section and the title of its owner's page.
    fn depth(&self, section: usize, owner: Option<EntryId>) -> usize {
        let top = self.start_of(owner).unwrap_or_default();
        let between = self.chapter.sections_around(section).take_while(|&around| around > top);
        between.filter(|&around| !self.pages.addresses.is_page_title(self.place, around)).count()
    }

    /// Puts an entry in its parent's text if it is written there, and else lists it where it is.
    fn keep_place(&mut self, entry: EntryId, section: usize) {
        let parent = self.pages.rules.entry(entry).parent;
        let start = self.start_of(parent).filter(|_| parent.is_some());
        if self.chapter.sections_around(section).any(|around| Some(around) == start) {
            let depth = self.depth(section, parent);
            return self.text_of(Owner::Page(parent)).add(Piece::Child { depth, entry });
        }
        let around = self.chapter.sections_around(section).next().unwrap_or_default();
        self.text_of(Owner::Page(self.chapter.entry_in(around))).add(Piece::Listed(vec![entry]));
    }

    fn finish(self) -> ChapterText {
        let (mut notes, mut texts) = (FxHashMap::default(), Vec::new());
        for (owner, text) in self.texts {
            match owner {
                Owner::Note(label) => drop(notes.insert(label, text.html)),
                Owner::Page(owner) => texts.push((owner, text)),
            }
        }
        let pieces = texts.into_iter().map(|(owner, mut text)| {
            for (number, label) in (1..).zip(&text.notes) {
                let note = notes.get(&label.to_lowercase()).map_or("", String::as_str);
                text.html += &format!("<div class=\"note\"><sup>{number}</sup> {note}</div>");
            }
            text.end_html();
            (owner, text.pieces)
        });
        let warnings = omissions(self.chapter).chain(self.inline.written.warnings).collect();
        ChapterText { pieces: pieces.collect(), warnings }
    }
}

/// What a file shows and its pages do not. The book itself warns of what a Word file loses.
fn omissions(chapter: &Chapter) -> impl Iterator<Item = Diagnostic> {
    let omitted = chapter.document().omissions.iter();
    omitted.filter(|one| matches!(one.origin, RunOrigin::Bytes { .. })).map(|one| {
        chapter.warning("left-out", format!("{} is left out of the site", one.what), one.origin)
    })
}
