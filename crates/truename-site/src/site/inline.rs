//! A paragraph's runs as HTML. Every character of the book's is escaped, and every tag is our own.

use std::fmt::Write;
use std::ops::Range;

use maud::{Escaper, html};
use truename_books::document::{Content, Look, Paragraph, Style};
use truename_books::{Chapter, NewLink, encoded};

use super::images::Images;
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
    pub chapter: &'a Chapter,
    pub addresses: &'a Addresses<'a>,
    pub images: &'a Images,
    pub links: &'a [NewLink],
    /// The runs that show a picture which could not be found.
    pub missing: Vec<usize>,
}

/// The elements that are open. A link is always innermost.
struct Open<'a> {
    html: &'a mut String,
    style: Style,
    address: Option<String>,
}

impl Open<'_> {
    fn set(&mut self, style: Style, address: Option<String>) {
        if (style, &address) == (self.style, &self.address) {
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
        if let Some(address) = &address {
            self.html.push_str("<a href=\"");
            escape(address, self.html);
            self.html.push_str("\">");
        }
        (self.style, self.address) = (style, address);
    }
}

pub fn escape(text: &str, html: &mut String) {
    Escaper::new(html).write_str(text).expect("a string takes any text");
}

impl Inline<'_> {
    /// Adds a paragraph's runs to `html`, and the labels of the footnotes that it cites to `notes`.
    pub fn write(&mut self, paragraph: &Paragraph, html: &mut String, notes: &mut Vec<String>) {
        let document = self.chapter.document();
        let mut open = Open { html, style: Style::empty(), address: None };
        for run in paragraph.runs.clone() {
            let look = &document.looks[run];
            match look.content {
                Content::Text => self.text(document.runs[run].span.clone(), look, &mut open),
                Content::LineBreak => {
                    open.set(Style::empty(), None);
                    open.html.push_str("<br>");
                }
                Content::Picture(picture) => self.picture(run, picture as usize, &mut open),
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

    /// Where a link of the author's leads on the site, if anywhere.
    fn written_address(&self, look: &Look) -> Option<String> {
        let link = look.link?;
        let address = &self.chapter.document().links[link as usize].address;
        match is_web(address) {
            true => Some(address.clone()),
            false => self.addresses.link(self.chapter.link_target(link)?),
        }
    }

    fn text(&self, span: Range<usize>, look: &Look, open: &mut Open) {
        let text = &self.chapter.document().text;
        let mut at = span.start;
        let later = &self.links[self.links.partition_point(|link| link.span.end <= at)..];
        for link in later.iter().take_while(|link| link.span.start < span.end) {
            let own = link.span.start.max(at)..link.span.end.min(span.end);
            if own.start > at {
                open.set(look.style, self.written_address(look));
                escape(&text[at..own.start], open.html);
            }
            open.set(look.style, self.addresses.link(link.target));
            escape(&text[own.clone()], open.html);
            at = own.end;
        }
        if at < span.end {
            open.set(look.style, self.written_address(look));
            escape(&text[at..span.end], open.html);
        }
    }

    /// A picture of the book's is copied. Any other is a link, or only its words.
    fn picture(&mut self, run: usize, picture: usize, open: &mut Open) {
        let document = self.chapter.document();
        let (look, picture) = (&document.looks[run], &document.pictures[picture]);
        if let Some(name) = self.images.show(self.chapter, picture) {
            open.set(look.style, self.written_address(look));
            let image = html! { img src={ "../" (encoded(&name)) } alt=(picture.description); };
            open.html.push_str(&image.into_string());
        } else if is_web(&picture.address) {
            open.set(look.style, self.written_address(look).or(Some(picture.address.clone())));
            let is_described = !picture.description.trim().is_empty();
            escape(if is_described { &picture.description } else { "picture" }, open.html);
        } else {
            self.missing.push(run);
            open.set(look.style, self.written_address(look));
            escape(&picture.description, open.html);
        }
    }
}

fn is_web(address: &str) -> bool {
    ["https://", "http://", "mailto:"].iter().any(|scheme| address.starts_with(scheme))
}
