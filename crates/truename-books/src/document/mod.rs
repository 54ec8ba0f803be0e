//! The one form that every file takes once it is read, whatever its format.
//!
//! A [`Document`] holds only what a reader of the file would see: comments and hidden text never
//! enter it. Its text is cut into runs, each of which has one [`Look`] and knows its [`RunOrigin`].
//! Runs make up paragraphs, and [`Node`]s put the paragraphs in their lists, tables and quotes.
//!
//! ```text
//! Markdown     - **Level** wizard 3
//! nodes        Open(List), Open(Item), Paragraph(0), Close, Close
//! paragraph 0  "Level"      a label, in bold, from bytes 4 to 9
//!              " wizard 3"  prose, from bytes 11 to 20
//! ```

pub(crate) mod attributes;
mod builder;
mod fields;
mod grid;
mod labels;
pub(crate) mod numerals;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use truename::rules::{Passage, Run};

pub(crate) use self::attributes::Attributes;
pub(crate) use self::builder::{Builder, Pen};
pub use self::fields::Field;
pub(crate) use self::fields::FieldSpan;

/// What a reader sees of one file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Document {
    /// The text of every run, with a line break after each paragraph.
    pub text: String,
    /// The runs, in order, as the linker sees them.
    pub runs: Vec<Run>,
    /// For each run, how it looks and where it is from.
    pub looks: Vec<Look>,
    /// The paragraphs, in order. Headings and table cells are made of them too.
    pub paragraphs: Vec<Paragraph>,
    /// The headings, in order.
    pub headings: Vec<Heading>,
    /// Its structure. Every `Open` has a `Close`.
    pub nodes: Vec<Node>,
    /// The links that its author wrote.
    pub links: Vec<Link>,
    /// The pictures that it shows.
    pub pictures: Vec<Picture>,
    /// The labels of its footnotes, for each mark that cites one.
    pub note_marks: Vec<String>,
    /// Its front matter. A list gives its field once for each item.
    pub front_matter: Vec<Field>,
    /// The places, besides headings, that a link may name.
    pub bookmarks: Vec<Bookmark>,
    /// What the file shows and this cannot.
    pub omissions: Vec<Omission>,
    /// Mistakes that were passed over.
    #[serde(skip)]
    pub(crate) mistakes: Vec<Mistake>,
}

/// Where a run is in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunOrigin {
    /// In a Markdown file.
    Bytes {
        /// The first byte, in the file's decoded text.
        start: u32,
        /// The byte after the last.
        end: u32,
    },
    /// In a spreadsheet.
    Cell {
        /// The place of the sheet in its workbook, from 0.
        sheet: u16,
        /// The row, or in a text file the line on which it begins, from 1.
        row: u32,
        /// The column, from 0.
        column: u32,
    },
    /// In a Word file.
    Xml {
        /// The part of the package.
        part: WordPart,
        /// The byte of that part at which the run's element begins.
        offset: u32,
    },
}

/// A part of a Word file that holds text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WordPart {
    /// The main text.
    Body,
    /// The footnotes.
    Footnotes,
    /// The endnotes.
    Endnotes,
}

bitflags::bitflags! {
    /// How a run is set.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Style: u16 {
        /// In bold.
        const BOLD = 1;
        /// In italics.
        const ITALIC = 1 << 1;
        /// Struck through.
        const STRUCK = 1 << 2;
        /// Underlined.
        const UNDERLINED = 1 << 3;
        /// A superscript.
        const RAISED = 1 << 4;
        /// A subscript.
        const LOWERED = 1 << 5;
        /// As code.
        const CODE = 1 << 6;
        /// Highlighted.
        const HIGHLIGHTED = 1 << 7;
        /// In small print.
        const SMALL = 1 << 8;
    }
}

/// What a run shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Content {
    /// Its text.
    Text,
    /// The end of a line. Its text is a line break.
    LineBreak,
    /// One of the document's pictures. It has no text.
    Picture(u32),
    /// One of the document's note marks. It has no text.
    NoteMark(u32),
}

/// The syntax in which a link can be put round a run, in the run's own file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Syntax {
    /// None can: the run is in a field, between brackets, or not in Markdown at all.
    #[default]
    Fixed,
    /// Markdown.
    Markdown,
    /// Markdown within an HTML element, where only some programs read it.
    Mixed,
    /// HTML.
    Html,
}

/// All that is known of a run besides what the linker needs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Look {
    /// How it is set.
    pub style: Style,
    /// What it shows.
    pub content: Content,
    /// The place of the author's link that it is in.
    pub link: Option<u32>,
    /// How a link can be put round it.
    pub syntax: Syntax,
    /// Where it is in its file.
    pub origin: RunOrigin,
}

/// What a paragraph is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    /// Running text, or the text of a cell or a list item.
    Text,
    /// The words of a [`Heading`].
    Heading,
    /// A caption, or the title of a box. It is never linked.
    Title,
    /// A prerequisite line, by its style or its column. It begins with a label.
    Prerequisites,
    /// Text whose spaces and lines are kept. It is never linked.
    Code,
}

/// Some runs that are set as one block. It has at least one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Paragraph {
    /// The places of its runs.
    pub runs: Range<usize>,
    /// What it is.
    pub purpose: Purpose,
    /// The place of the heading that it comes under, or is.
    pub heading: Option<usize>,
    /// How many lists it is in.
    pub list_depth: u8,
    /// Where it is in its table.
    pub cell: Option<CellPlace>,
    /// In a Markdown file, its bytes with their markup.
    pub(crate) markup: Range<u32>,
}

/// A paragraph's row, and the paragraphs that head its row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CellPlace {
    /// The same for all in one row, and for no others in the document.
    pub row: u32,
    /// The first paragraph of its row, if that is another.
    pub row_head: Option<u32>,
    /// The paragraph above it in the table's first row.
    pub column_head: Option<u32>,
}

/// A heading.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Heading {
    /// From 1.
    pub level: usize,
    /// The place of the paragraph that holds its words.
    pub paragraph: usize,
    /// Its words, without the braces that may follow them.
    pub name: String,
    /// Its words with those that are not shown, such as a picture's, if it has any. A marked
    /// entry's id is made of these.
    pub(crate) written: Option<String>,
    /// Its braces as they are written, with the spaces before them.
    pub(crate) braces: String,
    /// What its braces, its style or its row say of it.
    pub(crate) attributes: Attributes,
    /// Whether its braces could not be read.
    pub(crate) is_faulty: bool,
    pub(crate) origin: RunOrigin,
}

/// One step through a document's structure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Node {
    /// A container begins.
    Open(Container),
    /// The last container to begin ends.
    Close,
    /// The paragraph at this place.
    Paragraph(usize),
    /// A line across the page.
    Rule,
}

/// What holds paragraphs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Container {
    /// A quotation, or a box beside the text.
    Quote,
    /// What is folded away under its first title.
    Details,
    /// A list, which holds only items.
    List(Numbering),
    /// An item, with its number if its list has them.
    Item(Option<u32>),
    /// A table, which holds only rows.
    Table,
    /// A row, which holds only cells.
    Row,
    /// A cell.
    Cell(Cell),
    /// The text of the footnote with this label.
    Note(Box<str>),
}

/// What stands before each item of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Numbering {
    /// A bullet.
    Bullets,
    /// Its number, written as 1 is: `1`, `a`, `A`, `i` or `I`.
    Numbers(char),
}

/// The shape of a table's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    /// Whether it heads its column or row.
    pub is_head: bool,
    /// How many columns it takes.
    pub columns: u16,
    /// How many rows it takes. The later ones have no cell in its place.
    pub rows: u16,
    /// Where its text stands.
    pub alignment: Alignment,
}

impl Default for Cell {
    fn default() -> Self {
        Self { is_head: false, columns: 1, rows: 1, alignment: Alignment::Left }
    }
}

/// Where text stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Alignment {
    /// At the left.
    Left,
    /// In the middle.
    Centre,
    /// At the right.
    Right,
}

/// A link that the author wrote.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// Where it leads, as written. `#name` is a heading or a bookmark of the same file.
    pub address: String,
    /// Whether it is a `[[wiki link]]`.
    pub is_wiki: bool,
}

/// A picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    /// Where it is, as written, or its name within the file that holds it.
    pub address: String,
    /// The words that stand for it.
    pub description: String,
    /// Its bytes, if the file holds them.
    #[serde(skip)]
    pub bytes: Option<Vec<u8>>,
}

/// A named place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    /// What a link calls it.
    pub name: String,
    /// The place of the paragraph that it is in, or just before.
    pub paragraph: usize,
}

/// Something that a file shows, and that was left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Omission {
    /// What it is, with its article: `a chart`.
    #[serde(skip)]
    pub what: &'static str,
    /// Where it is.
    pub origin: RunOrigin,
}

/// A mistake in a file, which becomes a warning.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    /// The id of the warning.
    pub id: &'static str,
    pub message: String,
    pub help: Option<String>,
    pub origin: RunOrigin,
}

impl Document {
    /// A paragraph, for the linker.
    pub fn passage(&self, paragraph: &Paragraph) -> Passage<'_> {
        Passage { text: &self.text, runs: &self.runs[paragraph.runs.clone()] }
    }

    /// A paragraph's bytes in the document's text.
    pub fn span(&self, paragraph: &Paragraph) -> Range<usize> {
        self.runs[paragraph.runs.start].span.start..self.runs[paragraph.runs.end - 1].span.end
    }

    /// The places of the runs that hold any of these bytes of the text.
    pub fn runs_within(&self, span: &Range<usize>) -> Range<usize> {
        let first = self.runs.partition_point(|run| run.span.end <= span.start);
        let count = self.runs[first..].iter().take_while(|run| run.span.start < span.end).count();
        first..first + count
    }

    /// Where some bytes of the text are in the file.
    pub fn origin_of(&self, span: &Range<usize>) -> Option<RunOrigin> {
        let runs = self.runs_within(span);
        if runs.is_empty() {
            return None;
        }
        let (first, last) = (runs.start, runs.end - 1);
        let (RunOrigin::Bytes { mut start, .. }, RunOrigin::Bytes { mut end, .. }) =
            (self.looks[first].origin, self.looks[last].origin)
        else {
            return Some(self.looks[first].origin);
        };
        let (first_span, last_span) = (&self.runs[first].span, &self.runs[last].span);
        if self.looks[first].origin.is_verbatim(first_span.len()) {
            start += span.start.saturating_sub(first_span.start) as u32;
        }
        if self.looks[last].origin.is_verbatim(last_span.len()) {
            end -= last_span.end.saturating_sub(span.end) as u32;
        }
        Some(RunOrigin::Bytes { start, end })
    }
}

impl RunOrigin {
    /// No file is so long that its bytes do not fit.
    pub(crate) fn bytes(span: Range<usize>) -> Self {
        Self::Bytes { start: span.start as u32, end: span.end as u32 }
    }

    /// Whether a run of so many bytes is as long in its Markdown file, so that any part of it can
    /// be found there. One such as `&amp;` is not, and cannot be divided.
    fn is_verbatim(self, length: usize) -> bool {
        matches!(self, Self::Bytes { start, end } if (end - start) as usize == length)
    }
}
