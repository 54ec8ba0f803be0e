//! RowSplitter and cells, and the lines of text that a cell shows.
//!
//! A cell is text and not Markdown. Only `*italics*` and `**bold**` round whole words count, and
//! only where the caller asks for them.
//!
//! ```text
//! Row *fast*, for 2*3*4 yards  ->  "Row ", "fast" in italics, ", for 2*3*4 yards"
//! ```

use std::borrow::Cow;

use crate::document::Style;
use crate::read::html;

/// A row that is not empty.
#[derive(Clone, Default)]
pub struct Row {
    /// Its number, or in a text file the line on which it begins, from 1.
    pub line: u32,
    /// Those that are not empty, in order.
    pub cells: Vec<SheetCell>,
    /// Copies of the merged cells that begin in a row above, and reach this one.
    pub from_above: Vec<SheetCell>,
    /// Whether one of its cells begins with a quote that is never closed.
    pub has_open_quote: bool,
}

#[derive(Clone, Default)]
pub struct SheetCell {
    /// From 0.
    pub column: u32,
    pub text: String,
    /// In a workbook, each style that its text has, with the byte at which that begins.
    pub styles: Vec<(usize, Style)>,
}

/// Some text in one style.
pub type Span<'a> = (&'a str, Style);

impl Row {
    pub fn cell(&self, column: u32) -> Option<&SheetCell> {
        let place = self.cells.binary_search_by_key(&column, |cell| cell.column).ok()?;
        Some(&self.cells[place])
    }

    /// Makes the merged cells that reach it its own.
    pub fn adopt_merged_cells(&mut self) {
        self.cells.append(&mut self.from_above);
        self.cells.sort_by_key(|cell| cell.column);
    }

    /// Whether it has the same cells as another, as a header that is printed on each page does.
    pub fn repeats(&self, other: &Self) -> bool {
        let is_same =
            |(one, two): (&SheetCell, &SheetCell)| one.column == two.column && one.text == two.text;
        self.cells.len() == other.cells.len() && self.cells.iter().zip(&other.cells).all(is_same)
    }
}

impl SheetCell {
    pub fn of_text(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    /// The memory that its text and styles take.
    pub fn weight(&self) -> usize {
        self.text.len() + size_of_val(&self.styles[..])
    }

    pub fn has_words(&self) -> bool {
        self.plain().contains(char::is_alphanumeric)
    }

    /// Its text, without the tags if it is HTML.
    pub fn plain(&self) -> Cow<'_, str> {
        if html::is_html(&self.text) {
            return html::plain_text(&self.text).into();
        }
        self.text.trim().into()
    }

    /// Its lines that are not empty, in the styles that its workbook gives them.
    pub fn lines(&self) -> Vec<Vec<Span<'_>>> {
        let (mut lines, mut line) = (Vec::new(), Vec::new());
        for (text, style) in self.spans() {
            for (place, part) in text.split('\n').enumerate() {
                if place > 0 {
                    end_line(&mut line, &mut lines);
                }
                let part = if line.is_empty() { part.trim_start() } else { part };
                if !part.is_empty() {
                    line.push((part, style));
                }
            }
        }
        end_line(&mut line, &mut lines);
        lines
    }

    /// Its text, cut wherever its style changes.
    fn spans(&self) -> Vec<Span<'_>> {
        let mut spans = Vec::new();
        let (mut start, mut style) = (0, Style::empty());
        for &(end, next_style) in &self.styles {
            spans.push((&self.text[start..end], style));
            (start, style) = (end, next_style);
        }
        spans.push((&self.text[start..], style));
        spans
    }
}

fn end_line<'a>(line: &mut Vec<Span<'a>>, lines: &mut Vec<Vec<Span<'a>>>) {
    if let Some((last, _)) = line.last_mut() {
        *last = last.trim_end();
        lines.push(std::mem::take(line));
    }
}

/// What one, two and three stars stand for.
const STAR_STYLES: [Style; 3] = [Style::ITALIC, Style::BOLD, Style::ITALIC.union(Style::BOLD)];

/// Some stars that begin or end emphasis.
struct Stars {
    at: usize,
    count: usize,
    opens: bool,
}

/// The parts of a span, with the stars round whole words read as italics and bold.
pub fn with_emphasis((text, style): Span) -> Vec<Span> {
    let mut spans = Vec::new();
    let (mut start, mut emphasis) = (0, Style::empty());
    for stars in paired_stars(text) {
        spans.push((&text[start..stars.at], style | emphasis));
        emphasis.set(STAR_STYLES[stars.count - 1], stars.opens);
        start = stars.at + stars.count;
    }
    spans.push((&text[start..], style));
    spans
}

/// The stars that have as many others at the far end of some words, in order.
fn paired_stars(text: &str) -> Vec<Stars> {
    let mut paired = Vec::new();
    // For each count, where the stars are that wait to be closed.
    let mut waiting = [None; STAR_STYLES.len()];
    let mut end = 0;
    while let Some(offset) = text[end..].find('*') {
        let at = end + offset;
        let count = text[at..].bytes().take_while(|&byte| byte == b'*').count();
        end = at + count;
        let Some(opener) = waiting.get_mut(count - 1) else { continue };
        let before = text[..at].chars().next_back().unwrap_or(' ');
        let after = text[end..].chars().next().unwrap_or(' ');
        let may_open =
            (before.is_whitespace() || "([\"'“‘—–/".contains(before)) && !after.is_whitespace();
        // In `2*(3+4)` it is a sign.
        let may_close = !before.is_whitespace() && !after.is_alphanumeric() && after != '(';
        if may_close && let Some(opened) = opener.take() {
            paired.push(Stars { at: opened, count, opens: true });
            paired.push(Stars { at, count, opens: false });
        } else if may_open {
            *opener = Some(at);
        }
    }
    paired.sort_unstable_by_key(|stars| stars.at);
    paired
}
