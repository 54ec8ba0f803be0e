//! The walk through a chapter's document, which gives each paragraph to its owner.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use truename::internal::key;
use truename::names::Diagnostic;
use truename::rules::EntryId;
use truename_books::document::{Container, Node, Paragraph, Purpose, RunOrigin};
use truename_books::internal::Chapter;

use super::destinations::Destinations;
use super::inline::InlineRenderer;
use super::{ChapterText, Piece, containers, loose_table};
use crate::addresses::is_on_site;
use crate::site::Pages;
use crate::site::summary::is_statistics;

/// A chapter's opening takes no further paragraph once it has so many bytes, about a third of a screen.
const LONGEST_OPENING: usize = 800;

/// Whose text is being written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Owner {
    /// An entry, or the chapter itself.
    Page(Option<EntryId>),
    Note(String),
}

#[derive(Default)]
struct OwnerText {
    pieces: Vec<Piece>,
    /// What follows the last piece.
    html: String,
    /// The labels of the footnotes that it cites, in order.
    notes: IndexSet<String>,
}

impl OwnerText {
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
    inline: InlineRenderer<'a>,
    owner: Owner,
    texts: FxHashMap<Owner, OwnerText>,
    /// For each container that is open.
    closers: Vec<Closer>,
    opening_length: Option<usize>,
}

/// The text of the chapter at a place. A draft, or a chapter of another book, has none.
pub fn render(pages: &Pages, place: usize) -> ChapterText {
    let chapter = &pages.book.chapters()[place];
    if !is_on_site(chapter) {
        return ChapterText::default();
    }
    let (document, links) = (chapter.document(), pages.linked.new_links(place, pages.first_only));
    let destinations = Destinations::new(pages, chapter);
    let mut renderer = Renderer {
        pages,
        place,
        chapter,
        inline: InlineRenderer {
            document,
            addresses: &pages.addresses,
            links: &links,
            destinations,
        },
        owner: Owner::Page(chapter.entry_in(0)),
        texts: FxHashMap::default(),
        closers: Vec::new(),
        opening_length: None,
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
    fn text_of(&mut self, owner: Owner) -> &mut OwnerText {
        self.texts.entry(owner).or_default()
    }

    fn push(&mut self, html: &str) {
        self.text_of(self.owner.clone()).html.push_str(html);
    }

    fn open(&mut self, container: &Container) {
        if let Container::Note(label) = container {
            let around = std::mem::replace(&mut self.owner, Owner::Note(label.to_lowercase()));
            self.closers.push(Closer::Note(around));
            return;
        }
        // A list or a table may be of any length, and in a README is often the contents again.
        if matches!(container, Container::List(_) | Container::Table) {
            self.end_opening_after(0);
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
        self.end_opening_after(LONGEST_OPENING);
        if paragraph.purpose == Purpose::Text
            && let Some(rows) = loose_table::rows(document, paragraph)
        {
            return self.loose_table(paragraph, rows);
        }
        // The container that it is the first thing in.
        let first_in = match previous {
            Some(Node::Open(container)) => Some(container),
            _ => None,
        };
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
        self.push(containers::TABLE_START);
        for cells in rows {
            self.push("<tr>");
            for cell in &cells {
                self.write("<td>", paragraph, cell, "</td>");
            }
            self.push("</tr>");
        }
        self.push(containers::TABLE_END);
    }

    fn write(&mut self, opening: &str, paragraph: &Paragraph, span: &Range<usize>, closing: &str) {
        let OwnerText { html, notes, .. } = self.texts.entry(self.owner.clone()).or_default();
        html.push_str(opening);
        self.inline.write(paragraph, span, html, notes);
        html.push_str(closing);
    }

    /// Moves to another's text. A quotation or a list that goes on past the heading ends here.
    fn change_owner(&mut self, owner: Owner) {
        if owner == self.owner {
            return;
        }
        for place in (0..self.closers.len()).rev() {
            // It stays in the list with nothing left to write, since its `Close` is still to come.
            let closer = std::mem::replace(&mut self.closers[place], Closer::Tags(""));
            if let Closer::Tags(tags) = closer {
                self.push(tags);
            }
        }
        self.owner = owner;
    }

    fn heading(&mut self, section: usize, paragraph: &Paragraph) {
        let owner = self.chapter.entry_in(section);
        let is_page_title = self.pages.addresses.is_page_title(self.place, section);
        if !is_page_title {
            self.end_opening_after(0);
        }
        self.change_owner(Owner::Page(owner));
        match owner {
            Some(entry) if self.start_of(owner) == Some(section) => {
                self.place_entry(entry, section);
                self.subtitle(entry, section, paragraph);
            }
            Some(entry) if is_page_title => self.subtitle(entry, section, paragraph),
            None if is_page_title => {}
            _ => self.plain_heading(owner, section, paragraph),
        }
    }

    /// Ends the chapter's opening here, if it has more than so many bytes and this is in no container.
    fn end_opening_after(&mut self, length: usize) {
        if self.opening_length.is_some() || !self.closers.is_empty() {
            return;
        }
        if let Some(text) = self.texts.get_mut(&Owner::Page(None))
            && text.html.len() > length
        {
            text.end_html();
            self.opening_length = Some(text.pieces.len());
        }
    }

    fn plain_heading(&mut self, owner: Option<EntryId>, section: usize, paragraph: &Paragraph) {
        let (depth, span) = (self.depth(section, owner), self.chapter.document().span(paragraph));
        let text = self.texts.entry(Owner::Page(owner)).or_default();
        let mut html = String::new();
        self.inline.write(paragraph, &span, &mut html, &mut text.notes);
        text.add(Piece::Heading { depth, section, html });
    }

    /// An entry's page has its name for a title, so its heading is shown only if it says more.
    fn subtitle(&mut self, entry: EntryId, section: usize, paragraph: &Paragraph) {
        let document = self.chapter.document();
        if key(&document.headings[section - 1].name) != key(&self.pages.rules.entry(entry).name) {
            self.write("<p class=\"aside\">", paragraph, &document.span(paragraph), "</p>");
        }
    }

    /// The section at which an owner's text begins, if that is in this chapter.
    fn start_of(&self, owner: Option<EntryId>) -> Option<usize> {
        let Some(entry) = owner else { return Some(0) };
        let place = self.pages.book.place(entry)?;
        (place.chapter == self.place).then_some(place.section)
    }

    /// How many headings lie between a section and the title of its owner's page.
    fn depth(&self, section: usize, owner: Option<EntryId>) -> usize {
        let top = self.start_of(owner).unwrap_or_default();
        let between = self.chapter.sections_around(section).take_while(|&around| around > top);
        between.filter(|&around| !self.pages.addresses.is_page_title(self.place, around)).count()
    }

    /// Puts an entry in its parent's text if it is written there, and else lists it where it is.
    fn place_entry(&mut self, entry: EntryId, section: usize) {
        let parent = self.pages.rules.entry(entry).parent;
        if parent.is_some()
            && let Some(start) = self.start_of(parent)
            && self.chapter.sections_around(section).any(|around| around == start)
        {
            let depth = self.depth(section, parent);
            return self.text_of(Owner::Page(parent)).add(Piece::Child { depth, entry });
        }
        let around = self.chapter.sections_around(section).next().unwrap_or_default();
        self.text_of(Owner::Page(self.chapter.entry_in(around))).add(Piece::Listed(vec![entry]));
    }

    /// Puts each footnote under every text that cites it.
    fn finish(self) -> ChapterText {
        let (mut notes, mut texts) = (FxHashMap::default(), Vec::new());
        for (owner, text) in self.texts {
            match owner {
                Owner::Note(label) => {
                    notes.insert(label, text.html);
                }
                Owner::Page(owner) => texts.push((owner, text)),
            }
        }
        let mut pieces = FxHashMap::default();
        for (owner, mut text) in texts {
            for (number, label) in (1..).zip(&text.notes) {
                let note = notes.get(&label.to_lowercase()).map_or("", String::as_str);
                text.html += &format!("<div class=\"note\"><sup>{number}</sup> {note}</div>");
            }
            text.end_html();
            pieces.insert(owner, text.pieces);
        }
        let mut warnings = omissions(self.chapter);
        warnings.extend(self.inline.destinations.warnings);
        ChapterText { pieces, opening_length: self.opening_length, warnings }
    }
}

/// What a file shows and its pages do not. The book itself warns of what a Word file loses.
fn omissions(chapter: &Chapter) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for omission in &chapter.document().omissions {
        if matches!(omission.origin, RunOrigin::Bytes { .. }) {
            let message = format!("{} is left out of the site", omission.what);
            warnings.push(chapter.warning("left-out", message, omission.origin));
        }
    }
    warnings
}
