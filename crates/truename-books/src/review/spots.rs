//! Where some words are, as their author would look for them.

use std::ops::Range;

use serde::Serialize;
use truename::names::collapse_spaces;

use crate::chapter::Chapter;
use crate::document::RunOrigin;
use crate::load::section_origin;

/// About so many bytes are shown on each side of the words.
const CONTEXT: usize = 60;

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
    /// The text of their paragraph just before them. It begins with `…` if there is more.
    pub before: String,
    /// The words.
    pub words: String,
    /// The text just after them.
    pub after: String,
}

pub struct Finder<'a> {
    chapter: &'a Chapter,
    /// The bytes of the file's line feeds.
    line_ends: Vec<usize>,
}

impl<'a> Finder<'a> {
    pub fn new(chapter: &'a Chapter) -> Self {
        let line_ends = chapter.file.text.match_indices('\n').map(|(at, _)| at);
        Self { chapter, line_ends: line_ends.collect() }
    }

    /// Some bytes of the document's text, in the paragraph at a place.
    pub fn spot(&self, paragraph: usize, span: &Range<usize>) -> Spot {
        let document = self.chapter.document();
        let paragraph = &document.paragraphs[paragraph];
        let whole = document.span(paragraph);
        let text = |bytes: Range<usize>| document.text.get(bytes).unwrap_or_default();
        Spot {
            file: self.chapter.name().to_owned(),
            line: document.origin_of(span).and_then(|origin| self.line_of(origin)),
            heading: paragraph.heading.map(|heading| document.headings[heading].name.clone()),
            before: ending_of(text(whole.start..span.start)),
            words: collapse_spaces(text(span.clone())),
            after: beginning_of(text(span.end..whole.end)),
        }
    }

    /// The top of the file, with no words.
    pub fn in_front_matter(&self) -> Spot {
        let (file, (before, words, after)) = (self.chapter.name().to_owned(), Default::default());
        Spot { file, line: self.line_of_section(0), heading: None, before, words, after }
    }

    pub fn line_of_section(&self, section: usize) -> Option<usize> {
        self.line_of(section_origin(&self.chapter.file, section))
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

/// The last whole words of some text, on one line.
fn ending_of(text: &str) -> String {
    if text.len() <= CONTEXT {
        return text.replace(char::is_whitespace, " ");
    }
    let near =
        text[text.ceil_char_boundary(text.len() - CONTEXT)..].replace(char::is_whitespace, " ");
    format!("…{}", near.split_once(' ').map_or(near.as_str(), |(_, whole)| whole))
}

fn beginning_of(text: &str) -> String {
    if text.len() <= CONTEXT {
        return text.replace(char::is_whitespace, " ");
    }
    let near = text[..text.floor_char_boundary(CONTEXT)].replace(char::is_whitespace, " ");
    format!("{}…", near.rsplit_once(' ').map_or(near.as_str(), |(whole, _)| whole))
}
