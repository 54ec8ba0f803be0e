//! A document as Markdown, for the files that have none of their own: Word files and spreadsheets.
//!
//! It is written to show on GitHub as the original does.
//!
//! 1. This module walks the nodes, and begins each line with the marks of the containers it is in.
//! 2. [`tables`] lays out a table, and [`inline`] escapes a paragraph's text and adds its links.
//! 3. [`emphasis`] sets that text in its styles.
//!
//! A quotation that holds a numbered list, whose one item is `2*3` with a bold `Cost:` before it:
//!
//! ```text
//! > 1. **Cost:** 2\*3
//! ```

mod emphasis;
mod inline;
mod tables;
#[cfg(test)]
mod tests;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use self::inline::{InlineComposer, Placement};
use crate::anchors::github_anchors;
use crate::document::numerals::numeral;
use crate::document::{Container, Document, Node, Numbering, Paragraph, Purpose};
use crate::write::Page;

/// Markdown has no deeper heading.
const DEEPEST_HEADING: usize = 6;

/// What is in more containers than this is indented no further, so that the marks before the lines
/// cannot outgrow the text.
const DEEPEST_INDENT: usize = 40;

/// Markdown takes no longer number for that of an item.
const LARGEST_NUMBER: u32 = 999_999_999;

/// A block that shows nothing.
const NOTHING: &str = "<!-- -->";

/// Writes a link, from its escaped words, its place among the links, and whether it is in a table.
pub type LinkWriter<'a> = &'a dyn Fn(&str, usize, bool) -> String;

pub struct Composed {
    pub text: String,
    /// The pictures that the text shows, each with its path from the text's own folder.
    pub pictures: Vec<Page>,
}

/// A container that is open.
struct OpenContainer<'a> {
    container: &'a Container,
    /// What begins its first line, until that is written.
    marker: Option<String>,
    /// What begins its other lines.
    indent: String,
}

struct Composer<'a> {
    document: &'a Document,
    inline: InlineComposer<'a>,
    text: String,
    open: Vec<OpenContainer<'a>>,
    /// Whether the next block needs an empty line before it.
    needs_gap: bool,
}

/// Writes a document, with `write_link` round each of `links`. Those are sorted and disjoint bytes of its
/// text. The pictures that it holds go in `picture_folder`.
pub(crate) fn compose(
    document: &Document,
    links: &[Range<usize>],
    write_link: LinkWriter,
    picture_folder: &str,
) -> Composed {
    let anchors = github_anchors(document);
    let destinations = destinations(document, &anchors);
    let mut composer = Composer {
        document,
        inline: InlineComposer { document, links, write_link, picture_folder, destinations },
        text: String::with_capacity(document.text.len() * 5 / 4),
        open: Vec::new(),
        needs_gap: false,
    };
    composer.write_nodes();
    let (mut pictures, mut seen) = (Vec::new(), FxHashSet::default());
    for picture in &document.pictures {
        if let Some(bytes) = &picture.bytes
            && seen.insert(&picture.address)
        {
            pictures.push(Page { name: composer.inline.path_of(picture), bytes: bytes.clone() });
        }
    }
    Composed { text: composer.text, pictures }
}

/// Text that Markdown will show as it is, within a line.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        // Obsidian reads pairs of these as comments, highlights and fields.
        let is_pair = "%=:".contains(letter) && escaped.ends_with(letter);
        if is_pair || "\\`*_[]<>&|#~{}$".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

/// The anchor that each `#name` leads to, by the name in lower case, since Word ignores its case.
fn destinations<'a>(document: &Document, anchors: &'a [String]) -> FxHashMap<String, &'a str> {
    let mut found: FxHashMap<_, _> =
        anchors.iter().map(|anchor| (anchor.clone(), anchor.as_str())).collect();
    // Backwards, so that the first of two bookmarks with one name wins.
    for bookmark in document.bookmarks.iter().rev() {
        let headings_above =
            document.headings.partition_point(|heading| heading.paragraph <= bookmark.paragraph);
        if headings_above > 0 {
            found.insert(bookmark.name.to_lowercase(), &anchors[headings_above - 1]);
        }
    }
    found
}

impl<'a> Composer<'a> {
    fn write_nodes(&mut self) {
        let document = self.document;
        let mut rest = &document.nodes[..];
        // The numbering of the list that has just ended, if one has.
        let mut ended_list = None;
        while let [node, after @ ..] = rest {
            rest = after;
            let last_list = ended_list.take();
            match node {
                Node::Open(Container::Table) => {
                    let table;
                    (table, rest) = tables::split_container(rest);
                    self.block(&tables::compose(table, &self.inline));
                }
                Node::Open(container) => {
                    // Markdown would join two lists of one sort.
                    if let Container::List(numbering) = container
                        && last_list.map(has_digits) == Some(has_digits(*numbering))
                    {
                        self.block(NOTHING);
                    }
                    self.open(container, rest.first());
                }
                Node::Close => ended_list = self.close(rest.first()),
                Node::Paragraph(place) => self.paragraph(&document.paragraphs[*place]),
                Node::Rule => self.block("***"),
            }
        }
    }

    fn open(&mut self, container: &'a Container, next: Option<&Node>) {
        let outer = self.open.last().map(|open| open.container);
        if let (Container::List(numbering), Some(Container::Item(_))) = (container, outer) {
            // Only bullets, or numbers that start at 1, can follow a line of text with no gap.
            let starts_at_one = next == Some(&Node::Open(Container::Item(Some(1))));
            if !has_digits(*numbering) || starts_at_one {
                self.needs_gap = false;
            }
        }
        let (marker, indent) = marker_and_indent(container, outer);
        self.open.push(OpenContainer { container, marker: Some(marker), indent });
        // An empty item still takes its number, and an empty note is still cited.
        if matches!(container, Container::Item(_) | Container::Note(_))
            && next == Some(&Node::Close)
        {
            self.block(NOTHING);
        }
    }

    /// Ends the innermost container, and returns its numbering if it is a list.
    fn close(&mut self, next: Option<&Node>) -> Option<Numbering> {
        match self.open.pop()?.container {
            Container::List(numbering) => {
                self.needs_gap = true;
                return Some(*numbering);
            }
            // One item follows another with no gap.
            Container::Item(_) if next != Some(&Node::Close) => self.needs_gap = false,
            _ => {}
        }
        None
    }

    fn paragraph(&mut self, paragraph: &Paragraph) {
        match (paragraph.purpose, paragraph.heading) {
            (Purpose::Heading, Some(place)) => self.heading(paragraph, place),
            (Purpose::Code, _) => {
                let code = &self.document.text[self.document.span(paragraph)];
                // The fence must be longer than any run of backticks within it.
                let longest = code.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
                let fence = "`".repeat(longest.max(2) + 1);
                self.block(&format!("{fence}\n{}\n{fence}", code.trim_end()));
            }
            _ => self.block(&self.inline.paragraph(paragraph, Placement::Text)),
        }
    }

    fn heading(&mut self, paragraph: &Paragraph, place: usize) {
        let heading = &self.document.headings[place];
        let marks = "#".repeat(heading.level.clamp(1, DEEPEST_HEADING));
        self.block(&format!("{marks} {}", self.inline.paragraph(paragraph, Placement::Heading)));
    }

    /// Adds some lines, within the containers that are open.
    fn block(&mut self, lines: &str) {
        if lines.is_empty() {
            return;
        }
        let depth = self.open.len().min(DEEPEST_INDENT);
        if self.needs_gap {
            let begun = self.open[..depth].iter().filter(|open| open.marker.is_none());
            let indent: String = begun.map(|open| open.indent.as_str()).collect();
            self.text.extend([indent.trim_end(), "\n"]);
        }
        for line in lines.lines() {
            for open in &mut self.open[..depth] {
                self.text.push_str(open.marker.take().as_ref().unwrap_or(&open.indent));
            }
            self.text.extend([line, "\n"]);
        }
        self.needs_gap = true;
    }
}

/// What begins a container's first line, and what begins its others.
fn marker_and_indent(container: &Container, outer: Option<&Container>) -> (String, String) {
    match (container, outer) {
        (Container::Quote, _) => ("> ".to_owned(), "> ".to_owned()),
        (Container::Note(label), _) => (format!("[^{label}]: "), " ".repeat(4)),
        (Container::Item(Some(number)), Some(Container::List(Numbering::Numbers(first)))) => {
            let marker = format!("{}. ", numeral(*number, *first));
            if *first == '1' && *number <= LARGEST_NUMBER {
                let indent = " ".repeat(marker.len());
                (marker, indent)
            } else {
                // Markdown has no list of letters, so the letter is the start of the text.
                (format!("- {}", inline::as_text(&marker)), "  ".to_owned())
            }
        }
        (Container::Item(_), _) => ("- ".to_owned(), "  ".to_owned()),
        _ => (String::new(), String::new()),
    }
}

/// Whether a list is one that Markdown numbers for itself.
fn has_digits(numbering: Numbering) -> bool {
    numbering == Numbering::Numbers('1')
}
