//! Rows between bars that Markdown's parser took for a paragraph, since they have no head or one
//! that does not fit them. Other programs draw them as a table, and their author meant one.

use std::ops::Range;

use truename_books::document::{Document, Paragraph};

/// The bytes of each cell of each row, if a paragraph is such a table.
pub fn rows(document: &Document, paragraph: &Paragraph) -> Option<Vec<Vec<Range<usize>>>> {
    let span = document.span(paragraph);
    let text = &document.text[span.clone()];
    let is_row = |line: &str| line.trim_start().starts_with('|') && line.trim_end().ends_with('|');
    if !text.starts_with('|') || !text.contains('\n') || !text.lines().all(is_row) {
        return None;
    }
    let (mut rows, mut start) = (Vec::new(), span.start);
    for line in text.split_inclusive('\n') {
        let bars: Vec<usize> = line.match_indices('|').map(|(at, _)| start + at).collect();
        let is_rule = line.chars().all(|mark| "|-:".contains(mark) || mark.is_whitespace());
        if !is_rule {
            rows.push(bars.windows(2).map(|pair| pair[0] + 1..pair[1]).collect());
        }
        start += line.len();
    }
    Some(rows)
}
