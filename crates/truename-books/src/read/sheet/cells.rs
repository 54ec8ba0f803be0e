//! Rows and cells, and the lines of text that a cell shows.
//!
//! A cell is text and not Markdown. Only `*italics*` and `**bold**` round whole words count, and
//! only where the caller asks for them.

use std::borrow::Cow;

use crate::document::Style;
use crate::read::html;

/// A row that is not empty.
pub struct Row {
    /// Its number, or in a text file the line on which it begins, from 1.
    pub line: u32,
    /// Those that are not empty, in order.
    pub cells: Vec<Cell>,
    pub has_open_quote: bool,
}

#[derive(Clone, Default)]
pub struct Cell {
    pub column: u32,
    pub text: String,
    /// In a workbook, each style that its text has, with the byte at which that begins.
    pub styles: Vec<(usize, Style)>,
}

/// Some text in one style.
pub type Span<'a> = (&'a str, Style);

impl Row {
    pub fn cell(&self, column: u32) -> Option<&Cell> {
        let place = self.cells.binary_search_by_key(&column, |cell| cell.column).ok()?;
        Some(&self.cells[place])
    }

    pub fn repeats(&self, other: &Self) -> bool {
        let is_same = |(one, two): (&Cell, &Cell)| one.column == two.column && one.text == two.text;
        self.cells.len() == other.cells.len() && self.cells.iter().zip(&other.cells).all(is_same)
    }
}

impl Cell {
    /// Its text, without the tags if it is HTML.
    pub fn plain(&self) -> Cow<'_, str> {
        if html::is_html(&self.text) {
            return html::plain_text(&self.text).trim().to_owned().into();
        }
        self.text.trim().into()
    }

    /// Its lines that are not empty, in the styles that its workbook gives them.
    pub fn lines(&self) -> Vec<Vec<Span<'_>>> {
        let mut lines = vec![Vec::new()];
        let (mut start, mut style) = (0, Style::empty());
        for &(end, next) in self.styles.iter().chain([&(self.text.len(), Style::empty())]) {
            for (at, part) in self.text[start..end].split('\n').enumerate() {
                if at > 0 {
                    lines.push(Vec::new());
                }
                if let Some(line) = lines.last_mut() {
                    let part = if line.is_empty() { part.trim_start() } else { part };
                    if !part.is_empty() {
                        line.push((part, style));
                    }
                }
            }
            (start, style) = (end, next);
        }
        lines.retain(|line| !line.is_empty());
        for (last, _) in lines.iter_mut().filter_map(|line| line.last_mut()) {
            *last = last.trim_end();
        }
        lines
    }
}

/// The parts of a span, with the stars round whole words read as italics and bold.
pub fn with_emphasis((text, style): Span) -> Vec<Span> {
    const STYLES: [Style; 3] = [Style::ITALIC, Style::BOLD, Style::ITALIC.union(Style::BOLD)];
    // Where each mark is, how many stars it has, and whether it opens.
    let mut marks: Vec<(usize, usize, bool)> = Vec::new();
    let mut waiting = [None; STYLES.len()];
    let mut end = 0;
    while let Some(found) = text[end..].find('*') {
        let start = end + found;
        let stars = text[start..].bytes().take_while(|&byte| byte == b'*').count();
        end = start + stars;
        let (before, after) = (text[..start].chars().next_back(), text[end..].chars().next());
        let Some(opener) = waiting.get_mut(stars - 1) else { continue };
        let may_open = before
            .is_none_or(|sign| sign.is_whitespace() || "([\"'“‘—–/".contains(sign))
            && after.is_some_and(|sign| !sign.is_whitespace());
        let may_close = before.is_some_and(|sign| !sign.is_whitespace())
            && after.is_none_or(|sign| !sign.is_alphanumeric() && sign != '(');
        if may_close && let Some(opened) = opener.take() {
            marks.extend([(opened, stars, true), (start, stars, false)]);
        } else if may_open {
            *opener = Some(start);
        }
    }
    marks.sort_unstable();
    let (mut spans, mut start, mut emphasis) = (Vec::new(), 0, Style::empty());
    for (at, stars, opens) in marks {
        spans.push((&text[start..at], style | emphasis));
        emphasis.set(STYLES[stars - 1], opens);
        start = at + stars;
    }
    spans.push((&text[start..], style));
    spans
}
