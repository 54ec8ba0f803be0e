//! The text of one paragraph as Markdown: its links, pictures, note marks and lines.

use std::ops::Range;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use rustc_hash::FxHashMap;

use super::emphasis::{Fragment, emphasise, split_outer_spaces};
use super::{LinkWriter, escape};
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
pub enum Placement {
    Text,
    Heading,
    Table,
}

pub struct InlineComposer<'a> {
    pub document: &'a Document,
    /// The bytes of the document's text that are to be linked, in order.
    pub links: &'a [Range<usize>],
    pub write_link: LinkWriter<'a>,
    pub picture_folder: &'a str,
    /// The anchor that each `#name` leads to, by the name in lower case.
    pub destinations: FxHashMap<String, &'a str>,
}

/// The link that some text is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Enclosure {
    None,
    /// One of the document's own.
    OwnLink(u32),
    /// One of those that are being added.
    NewLink(usize),
}

impl InlineComposer<'_> {
    pub fn paragraph(&self, paragraph: &Paragraph, placement: Placement) -> String {
        let is_break = |look: &Look| look.content == Content::LineBreak;
        let (mut lines, mut start) = (Vec::new(), paragraph.runs.start);
        for looks in self.document.looks[paragraph.runs.clone()].split(is_break) {
            let line = self.line(start..start + looks.len(), placement);
            start += looks.len() + 1;
            match line.trim() {
                "" => {}
                line if placement == Placement::Text => lines.push(as_text(line)),
                line => lines.push(line.to_owned()),
            }
        }
        lines.join(match placement {
            Placement::Text => "\\\n",
            Placement::Heading => " ",
            Placement::Table => "<br>",
        })
    }

    /// Where a picture that the document holds is to be put.
    pub fn path_of(&self, picture: &Picture) -> String {
        format!("{}/{}", self.picture_folder, picture.address)
    }

    fn line(&self, runs: Range<usize>, placement: Placement) -> String {
        let mut parts = Vec::new();
        for run in runs {
            self.add_run(run, &mut parts);
        }
        let mut fragments = Vec::new();
        for group in parts.chunk_by_mut(|one, next| one.0 == next.0) {
            let enclosure = group[0].0;
            let inner: Vec<_> = group.iter_mut().map(|(_, one)| std::mem::take(one)).collect();
            match enclosure {
                Enclosure::None => fragments.extend(inner),
                Enclosure::NewLink(place) => {
                    let is_in_table = placement == Placement::Table;
                    let write = |words: &str| (self.write_link)(words, place, is_in_table);
                    fragments.push(as_link(inner, write));
                }
                Enclosure::OwnLink(place) => match self.address(place) {
                    Some(address) => {
                        fragments.push(as_link(inner, |words| format!("[{words}]({address})")));
                    }
                    None => fragments.extend(inner),
                },
            }
        }
        emphasise(&fragments)
    }

    /// Adds a run's Markdown, in one part for each link that it lies in.
    fn add_run(&self, run: usize, parts: &mut Vec<(Enclosure, Fragment)>) {
        let look = &self.document.looks[run];
        let enclosure = look.link.map_or(Enclosure::None, Enclosure::OwnLink);
        let mut add = |enclosure, markdown: String| {
            if !markdown.is_empty() {
                parts.push((enclosure, Fragment { markdown, style: look.style }));
            }
        };
        match look.content {
            Content::Picture(place) => {
                add(enclosure, self.picture(&self.document.pictures[place as usize]));
            }
            Content::NoteMark(place) => {
                add(Enclosure::None, format!("[^{}]", self.document.note_marks[place as usize]));
            }
            Content::Text | Content::LineBreak => {
                self.cut_at_links(self.document.runs[run].span.clone(), enclosure, add);
            }
        }
    }

    /// Gives `add` some bytes of the text, cut wherever a new link begins or ends.
    fn cut_at_links(
        &self,
        span: Range<usize>,
        outer: Enclosure,
        mut add: impl FnMut(Enclosure, String),
    ) {
        let markdown = |bytes: Range<usize>| escape_on_one_line(&self.document.text[bytes]);
        let mut start = span.start;
        let first = self.links.partition_point(|link| link.end <= span.start);
        for (place, link) in self.links.iter().enumerate().skip(first) {
            if link.start >= span.end {
                break;
            }
            let inside = link.start.max(start)..link.end.min(span.end);
            add(outer, markdown(start..inside.start));
            start = inside.end;
            add(Enclosure::NewLink(place), markdown(inside));
        }
        add(outer, markdown(start..span.end));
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
        format!("![{}]({address})", escape_on_one_line(&picture.description))
    }
}

fn escape_on_one_line(text: &str) -> String {
    let escaped = escape(text);
    if escaped.contains(['\n', '\r']) { escaped.replace(['\n', '\r'], " ") } else { escaped }
}

/// Some fragments as one link. The style that they share, and their outer spaces, stay outside.
fn as_link(mut inner: Vec<Fragment>, write: impl Fn(&str) -> String) -> Fragment {
    let style = inner.iter().fold(Style::all(), |shared, fragment| shared & fragment.style);
    for fragment in &mut inner {
        fragment.style -= style;
    }
    let words = emphasise(&inner);
    let (before, core, after) = split_outer_spaces(&words);
    if core.is_empty() {
        return Fragment { markdown: words, style };
    }
    Fragment { markdown: [before, &write(core), after].concat(), style }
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
