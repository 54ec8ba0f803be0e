//! The text of one paragraph as Markdown: its links, pictures, note marks and lines.

use std::ops::Range;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use rustc_hash::FxHashMap;

use super::emphasis::{Piece, emphasise};
use super::{LinkForm, escape};
use crate::document::{Content, Document, Look, Paragraph, Picture, Style};

const UNSAFE_IN_LINK: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'(')
    .add(b')')
    .add(b'<')
    .add(b'>')
    .add(b'\\')
    .add(b'|')
    .add(b'"')
    .add(b'`');

/// In the name of a file these have no special meaning either.
const UNSAFE_IN_PATH: &AsciiSet = &UNSAFE_IN_LINK.add(b'%').add(b'#').add(b'?').add(b'&').add(b':');

/// Where a paragraph stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Text,
    Heading,
    Table,
}

pub struct Inline<'a> {
    pub document: &'a Document,
    pub links: &'a [Range<usize>],
    pub form: LinkForm<'a>,
    pub picture_folder: &'a str,
    /// The anchor that each `#name` leads to, by the name in lower case.
    pub destinations: FxHashMap<String, &'a str>,
}

/// The link that some text is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Nothing,
    /// One of the document's own.
    Authors(u32),
    /// One of those that are being added.
    Added(usize),
}

impl Inline<'_> {
    pub fn paragraph(&self, paragraph: &Paragraph, place: Place) -> String {
        let is_break = |look: &Look| look.content == Content::LineBreak;
        let (mut lines, mut start) = (Vec::new(), paragraph.runs.start);
        for looks in self.document.looks[paragraph.runs.clone()].split(is_break) {
            let line = self.line(start..start + looks.len(), place);
            start += looks.len() + 1;
            match line.trim() {
                "" => {}
                line if place == Place::Text => lines.push(as_text(line)),
                line => lines.push(line.to_owned()),
            }
        }
        lines.join(match place {
            Place::Text => "\\\n",
            Place::Heading => " ",
            Place::Table => "<br>",
        })
    }

    /// Where a picture that the document holds is to be put.
    pub fn path_of(&self, picture: &Picture) -> String {
        format!("{}/{}", self.picture_folder, picture.address)
    }

    fn line(&self, runs: Range<usize>, place: Place) -> String {
        let mut parts = Vec::new();
        for at in runs {
            self.add_run(at, &mut parts);
        }
        let mut pieces = Vec::new();
        for group in parts.chunk_by_mut(|one, next| one.0 == next.0) {
            let within = group[0].0;
            let inner = group.iter_mut().map(|(_, piece)| std::mem::take(piece));
            match within {
                Within::Nothing => pieces.extend(inner),
                Within::Added(at) => link(inner.collect(), &mut pieces, |words| {
                    (self.form)(words, at, place == Place::Table)
                }),
                Within::Authors(at) => match self.address(at) {
                    Some(address) => {
                        link(inner.collect(), &mut pieces, |words| format!("[{words}]({address})"))
                    }
                    None => pieces.extend(inner),
                },
            }
        }
        emphasise(&pieces)
    }

    /// Adds a run, cut wherever a new link begins or ends.
    fn add_run(&self, at: usize, parts: &mut Vec<(Within, Piece)>) {
        let (span, look) = (&self.document.runs[at].span, &self.document.looks[at]);
        let own = look.link.map_or(Within::Nothing, Within::Authors);
        let mut add = |within, markdown: String| {
            if !markdown.is_empty() {
                parts.push((within, Piece { markdown, style: look.style }));
            }
        };
        match look.content {
            Content::Picture(place) => {
                add(own, self.picture(&self.document.pictures[place as usize]))
            }
            Content::NoteMark(place) => {
                add(Within::Nothing, format!("[^{}]", self.document.note_marks[place as usize]));
            }
            Content::Text | Content::LineBreak => {
                let text = |bytes: Range<usize>| {
                    let escaped = escape(&self.document.text[bytes]);
                    if escaped.contains(['\n', '\r']) {
                        escaped.replace(['\n', '\r'], " ")
                    } else {
                        escaped
                    }
                };
                let mut start = span.start;
                let first = self.links.partition_point(|bytes| bytes.end <= span.start);
                for (place, bytes) in self.links.iter().enumerate().skip(first) {
                    if bytes.start >= span.end {
                        break;
                    }
                    let inside = bytes.start.max(start)..bytes.end.min(span.end);
                    add(own, text(start..inside.start));
                    start = inside.end;
                    add(Within::Added(place), text(inside));
                }
                add(own, text(start..span.end));
            }
        }
    }

    /// Where one of the author's links leads, unless that is a bookmark that is not there.
    fn address(&self, place: u32) -> Option<String> {
        let address = &self.document.links[place as usize].address;
        match address.strip_prefix('#') {
            Some(name) => Some(format!("#{}", self.destinations.get(&name.to_lowercase())?)),
            None => Some(utf8_percent_encode(address, UNSAFE_IN_LINK).to_string()),
        }
    }

    fn picture(&self, picture: &Picture) -> String {
        let address = match picture.bytes {
            Some(_) => utf8_percent_encode(&self.path_of(picture), UNSAFE_IN_PATH).to_string(),
            None => utf8_percent_encode(&picture.address, UNSAFE_IN_LINK).to_string(),
        };
        format!("![{}]({address})", escape(&picture.description).replace(['\n', '\r'], " "))
    }
}

/// Adds some pieces as one link. The style that they share, and their outer spaces, stay outside.
fn link(mut inner: Vec<Piece>, pieces: &mut Vec<Piece>, form: impl Fn(&str) -> String) {
    let style = inner.iter().fold(Style::all(), |shared, piece| shared & piece.style);
    inner.iter_mut().for_each(|piece| piece.style -= style);
    let words = emphasise(&inner);
    let (before, rest) = words.split_at(words.len() - words.trim_start().len());
    let (core, after) = rest.split_at(rest.trim_end().len());
    let markdown =
        if core.is_empty() { words.clone() } else { [before, &form(core), after].concat() };
    pieces.push(Piece { markdown, style });
}

/// A line of escaped text that will not begin a list, or make a heading or a table of the last line.
pub fn as_text(line: &str) -> String {
    let (digits, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let mut marks = rest.chars();
    let is_block = match marks.next() {
        Some('.' | ')') if !digits.is_empty() => marks.next().is_none_or(char::is_whitespace),
        Some('-' | '+' | '=' | ':') if digits.is_empty() => {
            !marks.next().is_some_and(char::is_alphanumeric)
        }
        _ => false,
    };
    if is_block { format!("{digits}\\{rest}") } else { line.to_owned() }
}
