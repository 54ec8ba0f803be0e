//! Where some words are, as their author would look for them.

use std::ops::Range;

use serde::Serialize;
use truename::internal::collapse_spaces;
use truename::rules::Rulebook;

use crate::chapter::Chapter;
use crate::document::{Document, Paragraph, RunOrigin};

/// About so many bytes are shown on each side of the words, which is enough to judge their sense.
const CONTEXT: usize = 60;

/// No more cells than this could be seen in that room.
const MOST_CELLS: usize = CONTEXT / 2;

/// Some words in their place.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Spot {
    /// The name of their file.
    pub file: String,
    /// Their line, or in a spreadsheet their row. A Word file has neither.
    pub line: Option<usize>,
    /// The heading that they come under.
    pub heading: Option<String>,
    /// The id of the entry whose text they are in.
    pub entry: Option<String>,
    /// The text of their paragraph or row just before them. It begins with `…` if there is more.
    pub before: String,
    /// The words.
    pub words: String,
    /// The text just after them.
    pub after: String,
}

pub struct SpotFinder<'a> {
    rules: &'a Rulebook,
    chapter: &'a Chapter,
    /// The bytes of the file's line feeds.
    line_ends: Vec<usize>,
}

impl<'a> SpotFinder<'a> {
    pub fn new(rules: &'a Rulebook, chapter: &'a Chapter) -> Self {
        let line_ends = chapter.file.text.match_indices('\n').map(|(at, _)| at);
        Self { rules, chapter, line_ends: line_ends.collect() }
    }

    /// Some bytes of the document's text, in the paragraph at a place.
    pub fn spot(&self, paragraph: usize, span: &Range<usize>) -> Spot {
        let document = self.chapter.document();
        let whole = surroundings(document, paragraph);
        let paragraph = &document.paragraphs[paragraph];
        let line_break = if paragraph.cell.is_some() { " | " } else { " " };
        let text = |bytes: Range<usize>| document.text.get(bytes).unwrap_or_default();
        Spot {
            file: self.chapter.name().to_owned(),
            line: document.origin_of(span).and_then(|origin| self.line_of(origin)),
            heading: paragraph.heading.map(|heading| document.headings[heading].name.clone()),
            entry: self.entry_in(self.chapter.section_of(paragraph)),
            before: on_one_line(&ending_of(text(whole.start..span.start)), line_break),
            words: collapse_spaces(text(span.clone())),
            after: on_one_line(&beginning_of(text(span.end..whole.end)), line_break),
        }
    }

    /// The top of the file, with no words.
    pub fn in_front_matter(&self) -> Spot {
        let (file, (before, words, after)) = (self.chapter.name().to_owned(), Default::default());
        Spot {
            file,
            line: self.line_of_section(0),
            heading: None,
            entry: self.entry_in(0),
            before,
            words,
            after,
        }
    }

    pub fn line_of_section(&self, section: usize) -> Option<usize> {
        self.line_of(self.chapter.section_origin(section))
    }

    fn entry_in(&self, section: usize) -> Option<String> {
        self.chapter.entry_in(section).map(|entry| self.rules.id(entry).to_owned())
    }

    fn line_of(&self, origin: RunOrigin) -> Option<usize> {
        match origin {
            RunOrigin::Bytes { start, .. } => {
                Some(self.line_ends.partition_point(|&end| end < start as usize) + 1)
            }
            RunOrigin::Cell { row, .. } => Some(row as usize),
            RunOrigin::Xml { .. } => None,
        }
    }
}

/// The bytes of a paragraph's text or, in a table, of its row's.
fn surroundings(document: &Document, place: usize) -> Range<usize> {
    let (earlier, later) = document.paragraphs.split_at(place);
    let own = &later[0];
    let Some(cell) = own.cell else { return document.span(own) };
    let is_in_row = |one: &&Paragraph| one.cell.is_some_and(|other| other.row == cell.row);
    let first = earlier.iter().rev().take(MOST_CELLS).take_while(is_in_row).last().unwrap_or(own);
    let last = later.iter().take(MOST_CELLS).take_while(is_in_row).last().unwrap_or(own);
    document.span(first).start..document.span(last).end
}

/// The last whole words of some text.
fn ending_of(text: &str) -> String {
    if text.len() <= CONTEXT {
        return text.to_owned();
    }
    let near = &text[text.ceil_char_boundary(text.len() - CONTEXT)..];
    format!("…{}", near.split_once(char::is_whitespace).map_or(near, |(_, whole)| whole))
}

/// The first whole words of some text.
fn beginning_of(text: &str) -> String {
    if text.len() <= CONTEXT {
        return text.to_owned();
    }
    let near = &text[..text.floor_char_boundary(CONTEXT)];
    format!("{}…", near.rsplit_once(char::is_whitespace).map_or(near, |(whole, _)| whole))
}

/// Text with single spaces, which unlike `collapse_spaces` keeps one at either end.
fn on_one_line(text: &str, line_break: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for letter in text.replace('\n', line_break).chars() {
        if !letter.is_whitespace() {
            line.push(letter);
        } else if !line.ends_with(' ') {
            line.push(' ');
        }
    }
    line
}
