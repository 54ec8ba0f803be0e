//! A paragraph's runs as HTML. Every character of the book's is escaped, and every tag is our own.

use std::fmt::Write;
use std::ops::Range;

use maud::{Escaper, html};
use truename::rules::Role;
use truename_books::document::{Content, Document, Look, Paragraph, Style};
use truename_books::internal::NewLink;

use super::written::{Written, on_web};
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

pub struct Inline<'a> {
    pub document: &'a Document,
    pub addresses: &'a Addresses<'a>,
    pub links: &'a [NewLink],
    pub written: Written<'a>,
}

/// The elements that are open. A link is always innermost.
struct Open<'a> {
    html: &'a mut String,
    style: Style,
    address: Option<String>,
}

impl Open<'_> {
    fn line_break(&mut self) {
        self.set(Style::empty(), None);
        self.html.push_str("<br>");
    }

    fn set(&mut self, style: Style, address: Option<&str>) {
        if (style, address) == (self.style, self.address.as_deref()) {
            return;
        }
        if self.address.is_some() {
            self.html.push_str("</a>");
        }
        let differs = |(own, _): &(Style, &str)| style.contains(*own) != self.style.contains(*own);
        let changed = &ELEMENTS[ELEMENTS.iter().position(differs).unwrap_or(ELEMENTS.len())..];
        for (_, name) in changed.iter().rev().filter(|(own, _)| self.style.contains(*own)) {
            self.html.extend(["</", name, ">"]);
        }
        for (_, name) in changed.iter().filter(|(own, _)| style.contains(*own)) {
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
        html.push_str(if at > 0 { "<br>•" } else { "" });
        Escaper::new(html).write_str(line).expect("a string takes any text");
    }
}

impl Inline<'_> {
    /// Adds these bytes of a paragraph to `html`, and the labels of the footnotes that they cite to
    /// `notes`.
    pub fn write(
        &mut self,
        paragraph: &Paragraph,
        span: &Range<usize>,
        html: &mut String,
        notes: &mut Vec<String>,
    ) {
        let document = self.document;
        let mut open = Open { html, style: Style::empty(), address: None };
        let runs = &document.runs[paragraph.runs.clone()];
        let first = paragraph.runs.start + runs.partition_point(|run| run.span.end < span.start);
        for run in
            (first..paragraph.runs.end).take_while(|&run| document.runs[run].span.start <= span.end)
        {
            let (look, own) = (&document.looks[run], &document.runs[run].span);
            match look.content {
                Content::Text => {
                    if self.begins_field(paragraph, run) {
                        open.line_break();
                    }
                    self.text(own.start.max(span.start)..own.end.min(span.end), look, &mut open);
                }
                Content::LineBreak => open.line_break(),
                Content::Picture(picture) => self.picture(look, picture as usize, &mut open),
                Content::NoteMark(mark) => {
                    let label = &document.note_marks[mark as usize];
                    let place = notes.iter().position(|own| own == label).unwrap_or(notes.len());
                    if place == notes.len() {
                        notes.push(label.clone());
                    }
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

    fn text(&mut self, span: Range<usize>, look: &Look, open: &mut Open) {
        let (text, written) = (&self.document.text, self.written.link(look));
        let mut at = span.start;
        let later = &self.links[self.links.partition_point(|link| link.span.end <= at)..];
        for link in later.iter().take_while(|link| link.span.start < span.end) {
            let own = link.span.start.max(at)..link.span.end.min(span.end);
            if own.start > at {
                open.set(look.style, written.as_deref());
                escape(&text[at..own.start], open.html);
            }
            open.set(look.style, self.addresses.link(link.target));
            escape(&text[own.clone()], open.html);
            at = own.end;
        }
        if at < span.end {
            open.set(look.style, written.as_deref());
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
    fn picture(&mut self, look: &Look, picture: usize, open: &mut Open) {
        let (picture, written) = (&self.document.pictures[picture], self.written.link(look));
        if let Some(copy) = self.written.picture(picture, look) {
            open.set(look.style, written.as_deref());
            open.html.push_str(&html! { img src=(copy) alt=(picture.description); }.into_string());
        } else if let Some(address) = on_web(&picture.address) {
            open.set(look.style, written.as_deref().or(Some(&address)));
            let is_described = !picture.description.trim().is_empty();
            escape(if is_described { &picture.description } else { "picture" }, open.html);
        } else {
            open.set(look.style, written.as_deref());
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
