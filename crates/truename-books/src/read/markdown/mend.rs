//! Changes to a text that make the parser read it as its author's programs do.
//!
//! No byte moves, so that a place in the mended text is the same place in the file.
//!
//! ```text
//! | Gale | 9 |         | Gale | 9
//! }}              ->
//!                      }}
//! ```

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::events::each_event;

pub fn mended(source: &str) -> Cow<'_, str> {
    let mut text = Cow::from(source);
    // The parser takes no lone carriage return for the end of a line.
    if !source.contains('\n') && source.contains('\r') {
        text = source.replace('\r', "\n").into();
    }
    space_table_rules(&mut text);
    end_tables_in_boxes(&mut text);
    text
}

/// The parser takes no tab for a space in the rule under a table's head.
fn space_table_rules(text: &mut Cow<str>) {
    if !text.contains('\t') {
        return;
    }
    let mut tabs = Vec::new();
    let mut line_end = 0;
    for line in text.split_inclusive('\n') {
        line_end += line.len();
        let rule = line.trim_start();
        if rule.bytes().all(|byte| b"|-: \t\r\n>".contains(&byte)) && rule.contains('|') {
            tabs.extend(rule.match_indices('\t').map(|(at, _)| line_end - rule.len() + at));
        }
    }
    if tabs.is_empty() {
        return;
    }
    let code = spans_of(text, |tag| matches!(tag, Tag::CodeBlock(_)));
    for tab in tabs.into_iter().filter(|&tab| !is_within(&code, tab)) {
        text.to_mut().replace_range(tab..=tab, " ");
    }
}

/// Ends each table that is the last thing in one of Homebrewery's boxes, or all that follows would
/// be its rows. The last bar of a row may be left out, so it makes room for an empty line.
fn end_tables_in_boxes(text: &mut Cow<str>) {
    if !text.contains("\n}}") {
        return;
    }
    let mut bars = Vec::new();
    for (box_end, _) in text.match_indices("\n}}") {
        let row = text[..box_end].trim_end_matches('\r');
        if row.ends_with('|') && !row.ends_with("\\|") {
            bars.push(row.len() - 1);
        }
    }
    if bars.is_empty() {
        return;
    }
    let tables = spans_of(text, |tag| matches!(tag, Tag::Table(_)));
    for bar in bars.into_iter().filter(|&bar| is_within(&tables, bar)) {
        text.to_mut().replace_range(bar..=bar, "\n");
    }
}

/// The bytes of each block of some sort that cannot hold another, in order.
fn spans_of(text: &str, is_wanted: fn(&Tag) -> bool) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    each_event(text, 0, |event, span| {
        if matches!(event, Event::Start(tag) if is_wanted(tag)) {
            spans.push(span);
        }
    });
    spans
}

fn is_within(spans: &[Range<usize>], at: usize) -> bool {
    let place = spans.partition_point(|span| span.end <= at);
    spans.get(place).is_some_and(|span| span.contains(&at))
}
