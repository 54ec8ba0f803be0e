//! A chapter's document as HTML, cut into the text of each entry.

use indexmap::IndexMap;
use maud::html;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use truename::names::{Diagnostic, collapse_spaces};
use truename::rules::{EntryId, key};
use truename_books::document::{
    Alignment, Container, Node, Numbering, Paragraph, Purpose, RunOrigin,
};
use truename_books::{Book, Chapter, Linked};

use super::images::Images;
use super::inline::Inline;
use crate::addresses::{Addresses, heading_id, is_page_title};

/// A preview is cut at about this many bytes.
const LONGEST_SUMMARY: usize = 260;

#[derive(Default)]
pub struct Body {
    pub html: String,
    /// Its first words, without its prerequisites.
    pub summary: String,
}

#[derive(Default)]
pub struct ChapterText {
    pub bodies: Vec<(EntryId, Body)>,
    /// Its text outside entries, with links to them in their places. It has none if that is all.
    pub html: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

/// Whose text is being written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Owner {
    Chapter,
    Entry(EntryId),
    Note(String),
}

#[derive(Default)]
struct Text {
    html: String,
    /// The labels of the footnotes that it cites, in order.
    notes: Vec<String>,
}

/// How a container ends.
enum Closer {
    Tags(&'static str),
    /// A footnote, after which this owner's text goes on.
    Note(Owner),
}

struct Renderer<'a> {
    book: &'a Book,
    chapter: &'a Chapter,
    inline: Inline<'a>,
    anchors: Vec<String>,
    owner: Owner,
    /// The level of the heading that the owner's own headings come under.
    level: usize,
    texts: IndexMap<Owner, Text>,
    closers: Vec<Closer>,
    has_own_text: bool,
}

pub fn render(
    linked: &Linked,
    addresses: &Addresses,
    images: &Images,
    first_only: bool,
) -> Vec<ChapterText> {
    let book = linked.book();
    let texts = book.chapters().par_iter().enumerate().map(|(place, chapter)| {
        if !chapter.is_own() || !chapter.is_public() {
            return ChapterText::default();
        }
        let links = linked.new_links(place, first_only);
        let renderer = Renderer {
            book,
            chapter,
            inline: Inline { chapter, addresses, images, links: &links, missing: Vec::new() },
            anchors: chapter.anchors(),
            owner: chapter.entry_in(0).map_or(Owner::Chapter, Owner::Entry),
            level: 1,
            texts: IndexMap::new(),
            closers: Vec::new(),
            has_own_text: addresses.has_titles(place),
        };
        renderer.run()
    });
    texts.collect()
}

impl Renderer<'_> {
    fn run(mut self) -> ChapterText {
        let document = self.chapter.document();
        let mut previous = None;
        for node in &document.nodes {
            match node {
                Node::Open(container) => self.open(container),
                Node::Close => self.close(),
                Node::Rule => self.push("<hr>"),
                Node::Paragraph(place) => self.paragraph(&document.paragraphs[*place], previous),
            }
            previous = Some(node);
        }
        self.finish()
    }

    fn push(&mut self, html: &str) {
        self.texts.entry(self.owner.clone()).or_default().html.push_str(html);
    }

    fn open(&mut self, container: &Container) {
        let (opening, closing): (String, _) = match container {
            Container::Note(label) => {
                let around = std::mem::replace(&mut self.owner, Owner::Note(label.to_lowercase()));
                return self.closers.push(Closer::Note(around));
            }
            Container::Quote => ("<blockquote>".into(), "</blockquote>"),
            Container::Details => ("<details>".into(), "</details>"),
            Container::List(Numbering::Bullets) => ("<ul>".into(), "</ul>"),
            Container::List(Numbering::Numbers(first @ ('a' | 'A' | 'i' | 'I'))) => {
                (format!("<ol type=\"{first}\">"), "</ol>")
            }
            Container::List(Numbering::Numbers(_)) => ("<ol>".into(), "</ol>"),
            Container::Item(Some(number)) => (format!("<li value=\"{number}\">"), "</li>"),
            Container::Item(None) => ("<li>".into(), "</li>"),
            // A wide table scrolls by itself on a phone.
            Container::Table => ("<div class=\"table\"><table>".into(), "</table></div>"),
            Container::Row => ("<tr>".into(), "</tr>"),
            Container::Cell(cell) => {
                let mut tag = String::from(if cell.is_head { "<th" } else { "<td" });
                for (name, count) in [("colspan", cell.columns), ("rowspan", cell.rows)] {
                    if count > 1 {
                        tag += &format!(" {name}=\"{count}\"");
                    }
                }
                tag += match cell.alignment {
                    Alignment::Left => ">",
                    Alignment::Centre => " class=\"centre\">",
                    Alignment::Right => " class=\"right\">",
                };
                (tag, if cell.is_head { "</th>" } else { "</td>" })
            }
        };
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
        if let (Purpose::Heading, Some(heading)) = (paragraph.purpose, paragraph.heading) {
            return self.heading(heading, paragraph);
        }
        let first_in =
            if let Some(Node::Open(container)) = previous { Some(container) } else { None };
        let (opening, closing) = match (paragraph.purpose, first_in) {
            (Purpose::Code, _) => ("<pre>", "</pre>"),
            (Purpose::Title, Some(Container::Table)) => ("<caption>", "</caption>"),
            (Purpose::Title, Some(Container::Details)) => ("<summary>", "</summary>"),
            (Purpose::Title, _) => ("<p class=\"title\">", "</p>"),
            (_, Some(Container::Item(_) | Container::Cell(_) | Container::Note(_))) => ("", ""),
            _ => ("<p>", "</p>"),
        };
        self.has_own_text |= self.owner == Owner::Chapter;
        self.write(opening, paragraph, closing);
    }

    fn write(&mut self, opening: &str, paragraph: &Paragraph, closing: &str) {
        let Text { html, notes } = self.texts.entry(self.owner.clone()).or_default();
        html.push_str(opening);
        self.inline.write(paragraph, html, notes);
        html.push_str(closing);
    }

    /// Moves to another's text. A quotation or a list that goes on past the heading ends here.
    fn hand_over(&mut self, owner: Owner) {
        if owner == self.owner || matches!(self.owner, Owner::Note(_)) {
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

    fn heading(&mut self, at: usize, paragraph: &Paragraph) {
        let (rules, headings) = (self.book.rules(), &self.chapter.document().headings);
        let (heading, entry) = (&headings[at], self.chapter.entry_in(at + 1));
        self.hand_over(entry.map_or(Owner::Chapter, Owner::Entry));
        let section = entry.and_then(|entry| self.book.place(entry)).map(|place| place.section);
        self.level =
            section.and_then(|own| own.checked_sub(1)).map_or(1, |own| headings[own].level);
        let name = entry.map(|entry| key(&rules.entry(entry).name)).unwrap_or_default();
        let titles_note = section == Some(0) && at == 0 && key(&heading.name).starts_with(&name);
        if let Some(entry) = entry.filter(|_| section == Some(at + 1) || titles_note) {
            // The page has the name for its title, and the heading may say more.
            if key(&heading.name) != name {
                self.write("<p class=\"aside\">", paragraph, "</p>");
            }
            if rules.entry(entry).parent.is_none() && !titles_note {
                let address = self.inline.addresses.link(entry);
                let line = html! { p .contents { a href=[address] { (rules.entry(entry).name) } } };
                self.texts.entry(Owner::Chapter).or_default().html.push_str(&line.into_string());
            }
        } else if entry.is_some() || !is_page_title(self.chapter, at) {
            let level = (heading.level + 1).saturating_sub(self.level).clamp(2, 6);
            let opening = format!("<h{level} id=\"{}\">", heading_id(&self.anchors[at]));
            self.write(&opening, paragraph, &format!("</h{level}>"));
        }
    }

    fn finish(self) -> ChapterText {
        let mut summaries = summaries(self.chapter);
        let html = |owner: &Owner| {
            let Some(Text { html, notes }) = self.texts.get(owner) else { return String::new() };
            let mut html = html.clone();
            for (number, label) in (1..).zip(notes) {
                let note = self.texts.get(&Owner::Note(label.to_lowercase()));
                let note = note.map_or("", |note| &note.html);
                html += &format!("<div class=\"note\"><sup>{number}</sup> {note}</div>");
            }
            html
        };
        let bodies = self.texts.keys().filter_map(|owner| {
            let Owner::Entry(entry) = owner else { return None };
            let summary = summaries.remove(entry).unwrap_or_default();
            Some((*entry, Body { html: html(owner), summary }))
        });
        let (bodies, html) = (bodies.collect(), self.has_own_text.then(|| html(&Owner::Chapter)));
        ChapterText { bodies, html, warnings: self.warnings() }
    }

    /// What the file shows and its pages do not. The book itself warns of what a Word file loses.
    fn warnings(&self) -> Vec<Diagnostic> {
        let (chapter, document) = (self.chapter, self.chapter.document());
        let omitted =
            document.omissions.iter().filter(|one| matches!(one.origin, RunOrigin::Bytes { .. }));
        let omitted = omitted.map(|one| {
            chapter.warning("left-out", format!("{} is left out of the site", one.what), one.origin)
        });
        let missing = self.inline.missing.iter().map(|&run| {
            let message = "this picture is left out of the site".to_owned();
            let help = "it must be a PNG, JPEG, GIF, WebP or AVIF file in the book's folder";
            chapter.warning("no-picture", message, document.looks[run].origin).help(help)
        });
        omitted.chain(missing).collect()
    }
}

fn summaries(chapter: &Chapter) -> FxHashMap<EntryId, String> {
    let mut summaries: FxHashMap<EntryId, String> = FxHashMap::default();
    for (place, paragraph) in chapter.document().paragraphs.iter().enumerate() {
        let Some(entry) = chapter.entry_in(chapter.section_of(paragraph)) else { continue };
        let summary = summaries.entry(entry).or_default();
        if paragraph.purpose != Purpose::Text || paragraph.cell.is_some() || summary.ends_with('…')
        {
            continue;
        }
        *summary =
            collapse_spaces(&format!("{summary} {}", chapter.text_without_prerequisites(place)));
        if summary.len() > LONGEST_SUMMARY {
            let cut = summary.floor_char_boundary(LONGEST_SUMMARY);
            summary.truncate(summary[..cut].rfind(' ').unwrap_or(cut));
            summary.push('…');
        }
    }
    summaries
}
