//! A paragraph's runs as HTML. Every character of the book's is escaped, and every tag is our own.

use std::fmt::Write;
use std::ops::Range;

use indexmap::IndexSet;
use maud::{Escaper, html};
use truename::rules::Role;
use truename_books::document::{Content, Document, Look, Paragraph, Style};
use truename_books::internal::NewLink;

use super::destinations::{Destinations, on_web};
use crate::addresses::Addresses;

/// Each style's element, outermost first.
const ELEMENTS: [(Style, &str); 9] = [
    (Style::BOLD, "strong"),
    (Style::ITALIC, "em"),
    (Style::STRUCK, "del"),
    (Style::UNDERLINED, "u"),
    (Style::HIGHLIGHTED, "mark"),
    (Style::SMALL, "small"),
    (Style::RAISED, "sup"),
    (Style::LOWERED, "sub"),
    (Style::CODE, "code"),
];

pub struct InlineRenderer<'a> {
    pub document: &'a Document,
    pub addresses: &'a Addresses<'a>,
    pub links: &'a [NewLink],
    pub destinations: Destinations<'a>,
}

/// The elements that are open. A link is always innermost.
struct OpenElements<'a> {
    html: &'a mut String,
    style: Style,
    address: Option<String>,
}

impl OpenElements<'_> {
    fn line_break(&mut self) {
        self.set(Style::empty(), None);
        self.html.push_str("<br>");
    }

    /// Closes and opens as few elements as will give the text that follows this style and link.
    fn set(&mut self, style: Style, address: Option<&str>) {
        if (style, address) == (self.style, self.address.as_deref()) {
            return;
        }
        if self.address.is_some() {
            self.html.push_str("</a>");
        }
        let differs = |(one, _): &(Style, &str)| style.contains(*one) != self.style.contains(*one);
        let outermost_change = ELEMENTS.iter().position(differs).unwrap_or(ELEMENTS.len());
        let changed = &ELEMENTS[outermost_change..];
        for (_, name) in changed.iter().rev().filter(|(one, _)| self.style.contains(*one)) {
            self.html.extend(["</", name, ">"]);
        }
        for (_, name) in changed.iter().filter(|(one, _)| style.contains(*one)) {
            self.html.extend(["<", name, ">"]);
        }
        if let Some(address) = address {
            self.html.push_str("<a href=\"");
            escape(address, self.html);
            self.html.push_str("\">");
        }
        (self.style, self.address) = (style, address.map(str::to_owned));
    }
}

fn escape(text: &str, html: &mut String) {
    // A bullet that was typed at the start of a line begins a line here too.
    for (at, line) in text.split("\n•").enumerate() {
        if at > 0 {
            html.push_str("<br>•");
        }
        Escaper::new(html).write_str(line).expect("a string takes any text");
    }
}

impl InlineRenderer<'_> {
    /// Adds these bytes of a paragraph to `html`, and the labels of the footnotes that they cite to
    /// `notes`.
    pub fn write(
        &mut self,
        paragraph: &Paragraph,
        span: &Range<usize>,
        html: &mut String,
        notes: &mut IndexSet<String>,
    ) {
        let document = self.document;
        let mut open = OpenElements { html, style: Style::empty(), address: None };
        let runs = &document.runs[paragraph.runs.clone()];
        let first = paragraph.runs.start + runs.partition_point(|run| run.span.end < span.start);
        for run in first..paragraph.runs.end {
            let (look, bytes) = (&document.looks[run], &document.runs[run].span);
            if bytes.start > span.end {
                break;
            }
            match look.content {
                Content::Text => {
                    if self.begins_field(paragraph, run) {
                        open.line_break();
                    }
                    self.text(
                        bytes.start.max(span.start)..bytes.end.min(span.end),
                        look,
                        &mut open,
                    );
                }
                Content::LineBreak => open.line_break(),
                Content::Picture(picture) => self.picture(look, picture as usize, &mut open),
                Content::NoteMark(mark) => {
                    let (place, _) = notes.insert_full(document.note_marks[mark as usize].clone());
                    open.set(Style::RAISED, None);
                    open.html.push_str(&(place + 1).to_string());
                }
            }
        }
        open.set(Style::empty(), None);
    }

    /// Whether a run is a label that begins a line of a stat block. Markdown would run such lines
    /// together.
    fn begins_field(&self, paragraph: &Paragraph, run: usize) -> bool {
        let Document { text, runs, looks, .. } = self.document;
        let is_label = |run: usize| runs[run].role == Role::Label;
        run > paragraph.runs.start
            && is_label(run)
            && is_label(paragraph.runs.start)
            && looks[run - 1].content == Content::Text
            && text[runs[run - 1].span.clone()].ends_with('\n')
            && !text[..runs[run].span.start].ends_with("\n\n")
    }

    fn text(&mut self, span: Range<usize>, look: &Look, open: &mut OpenElements) {
        let (text, own_address) = (&self.document.text, self.destinations.link(look));
        let mut at = span.start;
        let later = &self.links[self.links.partition_point(|link| link.span.end <= at)..];
        for link in later.iter().take_while(|link| link.span.start < span.end) {
            let linked = link.span.start.max(at)..link.span.end.min(span.end);
            if linked.start > at {
                open.set(look.style, own_address.as_deref());
                escape(&text[at..linked.start], open.html);
            }
            open.set(look.style, self.addresses.link(link.target));
            escape(&text[linked.clone()], open.html);
            at = linked.end;
        }
        if at < span.end {
            open.set(look.style, own_address.as_deref());
            let words = &text[at..span.end];
            match look.link.map(|link| &self.document.links[link as usize]) {
                Some(link) if link.is_wiki && link.address == words => {
                    escape(&wiki_words(words), open.html)
                }
                _ => escape(words, open.html),
            }
        }
    }

    /// A picture of the book's is copied. Any other is a link, or only its words.
    fn picture(&mut self, look: &Look, picture: usize, open: &mut OpenElements) {
        let (picture, own_address) =
            (&self.document.pictures[picture], self.destinations.link(look));
        if let Some(copy) = self.destinations.picture(picture, look) {
            open.set(look.style, own_address.as_deref());
            open.html.push_str(&html! { img src=(copy) alt=(picture.description); }.into_string());
        } else if let Some(address) = on_web(&picture.address) {
            open.set(look.style, own_address.as_deref().or(Some(&address)));
            let is_described = !picture.description.trim().is_empty();
            escape(if is_described { &picture.description } else { "picture" }, open.html);
        } else {
            open.set(look.style, own_address.as_deref());
            escape(&picture.description, open.html);
        }
    }
}

/// What `[[Rules/Combat.md#Cover]]` shows: `Combat › Cover`.
fn wiki_words(address: &str) -> String {
    let (path, anchors) = address.split_once('#').unwrap_or((address, ""));
    let name = path.rsplit('/').next().unwrap_or(path).trim_end_matches(".md");
    let parts = [name].into_iter().chain(anchors.split('#'));
    let parts: Vec<&str> =
        parts.filter(|part| !part.is_empty() && !part.starts_with('^')).collect();
    if parts.is_empty() { "here".to_owned() } else { parts.join(" › ") }
}
