//! Markdown's blocks: headings, code, and the lists, quotations and tables that become containers.
//!
//! HTML and boxes open containers too, and a hidden block opens none. So each block notes how many
//! were open when it began, and its end closes all those that have opened since.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Tag, TagEnd};

use super::dialect::Effect;
use super::fences::Fence;
use super::{Gathered, MarkdownReader};
use crate::document::{
    Alignment, Attributes, Cell, Container, Mistake, Numbering, Purpose, RunOrigin, Style,
};
use crate::read::DEEPEST_NESTING;

/// Markdown's own containers that are open.
#[derive(Default)]
pub struct Blocks {
    /// Outermost first.
    open: Vec<OpenBlock>,
    /// For each open list, the number of its next item, if it has numbers.
    next_numbers: Vec<Option<u32>>,
    /// The alignment of each column of the open table.
    alignments: Vec<Alignment>,
    is_in_table_head: bool,
    next_column: usize,
    has_warned_of_depth: bool,
}

/// What to go back to when a block ends.
struct OpenBlock {
    /// How many of the builder's containers were open.
    depth: usize,
    html_floor: usize,
}

impl Blocks {
    pub fn are_all_closed(&self) -> bool {
        self.open.is_empty()
    }

    /// The container that a tag begins, if it begins one.
    fn container(&mut self, tag: &Tag) -> Option<Container> {
        let container = match tag {
            Tag::BlockQuote(_) => Container::Quote,
            Tag::FootnoteDefinition(label) => Container::Note(label.as_ref().into()),
            Tag::List(None) => {
                self.next_numbers.push(None);
                Container::List(Numbering::Bullets)
            }
            Tag::List(Some(first)) => {
                // It has no more than nine digits.
                self.next_numbers.push(Some(*first as u32));
                Container::List(Numbering::Numbers('1'))
            }
            Tag::Item => Container::Item(self.count_item()),
            Tag::Table(alignments) => {
                self.alignments = alignments.iter().copied().map(alignment).collect();
                Container::Table
            }
            Tag::TableHead | Tag::TableRow => {
                self.is_in_table_head = matches!(tag, Tag::TableHead);
                self.next_column = 0;
                Container::Row
            }
            Tag::TableCell => Container::Cell(self.next_cell()),
            _ => return None,
        };
        Some(container)
    }

    fn count_item(&mut self) -> Option<u32> {
        let next = self.next_numbers.last_mut()?.as_mut()?;
        let number = *next;
        *next = number.saturating_add(1);
        Some(number)
    }

    fn next_cell(&mut self) -> Cell {
        let alignment = self.alignments.get(self.next_column).copied().unwrap_or(Alignment::Left);
        self.next_column += 1;
        Cell { is_head: self.is_in_table_head, alignment, ..Cell::default() }
    }
}

impl MarkdownReader<'_> {
    pub(super) fn start_block(&mut self, tag: &Tag, span: Range<usize>) {
        self.end_paragraph();
        self.dialect.scan_block(&span);
        // What would be syntax at the start of a line is only words in these.
        if matches!(tag, Tag::Heading { .. } | Tag::TableCell) {
            self.is_at_line_start = false;
        }
        match tag {
            Tag::Heading { .. } => {
                self.heading_words.clear();
                self.set_in_heading(true);
            }
            Tag::HtmlBlock => self.gathered = Some(Gathered::Html(Vec::new())),
            Tag::CodeBlock(kind) => self.start_code(kind, span),
            _ => {
                if let Some(container) = self.blocks.container(tag) {
                    self.open_container(container, &span);
                }
            }
        }
    }

    pub(super) fn end_block(&mut self, tag: TagEnd, span: Range<usize>) {
        match tag {
            TagEnd::Paragraph => self.end_paragraph(),
            TagEnd::Heading(level) => self.end_heading(level as usize, span),
            TagEnd::CodeBlock => {
                self.builder.end_paragraph(Purpose::Code);
                self.styles.pop();
                self.is_in_code = false;
            }
            TagEnd::List(_) => {
                self.blocks.next_numbers.pop();
                self.close_container();
            }
            _ => self.close_container(),
        }
    }

    fn end_paragraph(&mut self) {
        self.html.end_paragraph(self.builder);
        self.html.end_inline();
        self.is_at_line_start = true;
        self.line_has_title = false;
    }

    fn set_in_heading(&mut self, is_in_heading: bool) {
        self.dialect.is_in_heading = is_in_heading;
        self.html.is_in_heading = is_in_heading;
    }

    fn end_heading(&mut self, level: usize, span: Range<usize>) {
        self.set_in_heading(false);
        if self.fence_origin.is_some() {
            // No link could lead to a heading that is not in the file's own Markdown.
            self.builder.end_paragraph(Purpose::Title);
        } else {
            let end = span.start + self.source[span.clone()].trim_end().len();
            let origin = RunOrigin::bytes(span.start..end);
            self.builder.end_heading(level, Attributes::default(), origin);
            self.builder.set_written_words(&self.heading_words, origin);
        }
        self.end_paragraph();
    }

    fn start_code(&mut self, kind: &CodeBlockKind, span: Range<usize>) {
        // A fence may hold another, and each is read by a further call.
        if let Some(fence) = Fence::of(kind, &self.source[..span.start])
            && self.builder.containers().len() < DEEPEST_NESTING
        {
            self.gathered = Some(Gathered::Fence(fence));
            return;
        }
        if self.is_homebrewery_header(&span) {
            self.dialect.add(span, Effect::Hidden);
        }
        self.is_in_code = true;
        self.styles.push(Style::CODE);
    }

    /// Homebrewery's exports begin with a fence of settings, and one of styles.
    fn is_homebrewery_header(&self, fence: &Range<usize>) -> bool {
        let is_export = self.source.starts_with("```metadata") || self.source.starts_with("```css");
        is_export && (fence.start == 0 || self.source[fence.start..].starts_with("```css"))
    }

    fn open_container(&mut self, container: Container, span: &Range<usize>) {
        let depth = self.builder.containers().len();
        self.blocks.open.push(OpenBlock { depth, html_floor: self.html.floor });
        if depth >= DEEPEST_NESTING {
            self.warn_of_depth(span.start);
        } else if self.is_shown(span) {
            self.builder.open(container);
            self.html.floor = depth + 1;
        }
    }

    fn warn_of_depth(&mut self, at: usize) {
        if self.blocks.has_warned_of_depth {
            return;
        }
        self.blocks.has_warned_of_depth = true;
        let message = format!("this is nested over {DEEPEST_NESTING} deep, and was read as less");
        self.builder.mistake(Mistake {
            id: "too-deep",
            message,
            help: None,
            origin: self.origin(at..at),
        });
    }

    fn close_container(&mut self) {
        self.end_paragraph();
        if let Some(block) = self.blocks.open.pop() {
            self.builder.close_to(block.depth);
            self.html.floor = block.html_floor;
        }
        self.close_ended_boxes();
    }

    pub(super) fn html_block(&mut self, lines: &[Range<usize>]) {
        let Some(first) = lines.first() else { return };
        // In a quotation or a list, the marks before each line are no part of the HTML. Spaces take
        // their place, so that no byte moves.
        let mut html = String::new();
        for line in lines {
            let gap = (line.start - first.start).saturating_sub(html.len());
            html.extend(std::iter::repeat_n(' ', gap));
            html.push_str(&self.source[line.clone()]);
        }
        self.is_in_html_block = true;
        self.read_html(&html, first.start);
        self.is_in_html_block = false;
        self.html.end_block();
        self.end_paragraph();
    }
}

fn alignment(alignment: pulldown_cmark::Alignment) -> Alignment {
    match alignment {
        pulldown_cmark::Alignment::Center => Alignment::Centre,
        pulldown_cmark::Alignment::Right => Alignment::Right,
        _ => Alignment::Left,
    }
}
