//! Putting links into a Markdown file, and changing nothing else.
//!
//! A link is only an insertion on either side of some words. It is left out wherever it would
//! change what the marks beside it mean: the brackets in `*(*[name](…)*)*` would end the emphasis
//! early. So a paragraph with a link against such a mark is parsed again, and compared.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::targets::{Form, Targets};
use crate::anchors::LinkStyle;
use crate::document::{Document, Paragraph, RunOrigin, Syntax};
use crate::linked::NewLink;
use crate::read::file::File;
use crate::read::markdown::OPTIONS;

const EMPHASIS_MARKS: [char; 3] = ['*', '_', '~'];

/// A paragraph that loses its emphasis is tried again for each of no more than so many links.
const MOST_TRIED_ALONE: usize = 32;

struct Edit {
    bytes: Range<usize>,
    link: String,
}

/// A file's text with its new links, unless it has none.
pub fn linked_text(
    file: &File,
    links: &[NewLink],
    targets: &Targets,
    style: LinkStyle,
) -> Option<String> {
    let mut edits = Vec::new();
    for links in links.chunk_by(|one, next| one.paragraph == next.paragraph) {
        let paragraph = &file.document.paragraphs[links[0].paragraph];
        let mut own: Vec<Edit> =
            links.iter().filter_map(|link| edit(file, paragraph, link, targets, style)).collect();
        keep_emphasis(&file.text, paragraph, &mut own);
        edits.append(&mut own);
    }
    (!edits.is_empty()).then(|| apply(&file.text, 0..file.text.len(), &edits))
}

fn apply<'a>(
    source: &str,
    span: Range<usize>,
    edits: impl IntoIterator<Item = &'a Edit>,
) -> String {
    let (mut text, mut copied) = (String::with_capacity(span.len() * 5 / 4), span.start);
    for Edit { bytes, link } in edits {
        if copied <= bytes.start && bytes.end <= span.end {
            text.extend([&source[copied..bytes.start], link]);
            copied = bytes.end;
        }
    }
    text + &source[copied..span.end]
}

fn edit(
    file: &File,
    paragraph: &Paragraph,
    link: &NewLink,
    targets: &Targets,
    style: LinkStyle,
) -> Option<Edit> {
    let (bytes, syntax) = place(&file.text, &file.document, &link.span)?;
    let (before, words, after) =
        (&file.text[..bytes.start], &file.text[bytes.clone()], &file.text[bytes.end..]);
    let form = match syntax {
        Syntax::Html => Form::Html,
        // Obsidian reads no Markdown within an element.
        Syntax::Mixed if style == LinkStyle::Wiki && paragraph.cell.is_none() => Form::Html,
        _ if before.ends_with('[') || after.starts_with(']') => Form::Markdown,
        _ if paragraph.cell.is_some() => Form::InTable,
        // Some program may take the line for a row of a table.
        _ if is_like_row(before, after) => Form::Markdown,
        _ => Form::Usual,
    };
    let link = targets.link(words, link.target, &file.name, form)?;
    Some(Edit { bytes, link })
}

/// The bytes of `source` that hold some of its document's text, unless a link there would be broken
/// by them or by the marks beside them.
fn place(source: &str, document: &Document, span: &Range<usize>) -> Option<(Range<usize>, Syntax)> {
    let looks = &document.looks[document.runs_within(span)];
    let syntax = looks.first()?.syntax;
    let RunOrigin::Bytes { start, end } = document.origin_of(span)? else { return None };
    let bytes = start as usize..end as usize;
    let (before, words, after) =
        (source.get(..bytes.start)?, source.get(bytes.clone())?, source.get(bytes.end..)?);
    let has_markup = words.contains(['[', ']', '`', '<', '*', '_', '%', '{', '=', '$', '|']);
    let is_against_a_mark =
        before.ends_with(['!', '\\', ']', '^', '&', '<']) || after.starts_with('{');
    let is_safe = match syntax {
        Syntax::Fixed => false,
        Syntax::Html => true,
        _ => !is_against_a_mark,
    };
    (is_safe && !has_markup && looks.iter().all(|look| look.syntax == syntax))
        .then_some((bytes, syntax))
}

/// Of some spans of one paragraph's text, the bytes of `source` that can safely be made Markdown links.
pub(crate) fn linkable(
    source: &str,
    document: &Document,
    paragraph: &Paragraph,
    spans: impl Iterator<Item = Range<usize>>,
) -> Vec<Range<usize>> {
    let places = spans.filter_map(|span| place(source, document, &span));
    let mut edits: Vec<Edit> = places
        .filter(|(_, syntax)| *syntax != Syntax::Html)
        .map(|(bytes, _)| Edit { link: format!("[{}](#)", &source[bytes.clone()]), bytes })
        .collect();
    keep_emphasis(source, paragraph, &mut edits);
    edits.into_iter().map(|edit| edit.bytes).collect()
}

/// Whether the line that some words are in has a bar at its start, or standing alone.
fn is_like_row(before: &str, after: &str) -> bool {
    // A line may be as long as its file.
    const NEAR: usize = 400;
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(NEAR))..];
    let before = before.rsplit('\n').next().unwrap_or(before);
    let after = after[..after.floor_char_boundary(NEAR)].lines().next().unwrap_or_default();
    before.trim_start_matches(['>', ' ']).starts_with('|')
        || before.contains(" | ")
        || after.contains(" | ")
}

/// Drops the links that would change a paragraph's emphasis.
fn keep_emphasis(source: &str, paragraph: &Paragraph, edits: &mut Vec<Edit>) {
    let is_risky = |edit: &Edit| {
        let (before, after) = (&source[..edit.bytes.start], &source[edit.bytes.end..]);
        let (outer_before, outer_after) =
            (before.trim_end_matches(EMPHASIS_MARKS), after.trim_start_matches(EMPHASIS_MARKS));
        // A mark with a space on its far side can only open, or only close, whatever is beside it.
        let is_text = |letter: char| !letter.is_whitespace();
        (outer_before.len() < before.len() && outer_before.ends_with(is_text))
            || (outer_after.len() < after.len() && outer_after.starts_with(is_text))
    };
    let span = paragraph.markup.start as usize..paragraph.markup.end as usize;
    let risky = edits.iter().filter(|edit| is_risky(edit)).count();
    if risky == 0 || span.is_empty() {
        return;
    }
    let original = emphasis(&source[span.clone()]);
    let is_same = |is_kept: &[bool]| {
        let kept = edits.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept).map(|(edit, _)| edit);
        emphasis(&apply(source, span.clone(), kept)) == original
    };
    if is_same(&vec![true; edits.len()]) {
        return;
    }
    let mut is_kept: Vec<bool> = edits.iter().map(|edit| !is_risky(edit)).collect();
    // One link may make another safe, and linking a second time must find no more.
    let mut has_grown = risky <= MOST_TRIED_ALONE;
    while std::mem::take(&mut has_grown) {
        for place in 0..edits.len() {
            if !is_kept[place] {
                is_kept[place] = true;
                is_kept[place] = is_same(&is_kept);
                has_grown |= is_kept[place];
            }
        }
    }
    let mut is_kept = is_kept.into_iter();
    edits.retain(|_| is_kept.next() == Some(true));
}

/// A paragraph's text, with a control character wherever emphasis begins or ends.
fn emphasis(markdown: &str) -> String {
    let mut outline = String::with_capacity(markdown.len());
    for event in Parser::new_ext(markdown, OPTIONS) {
        match event {
            Event::Text(text) => outline.push_str(&text),
            Event::Start(Tag::Emphasis) => outline.push('\u{1}'),
            Event::Start(Tag::Strong) => outline.push('\u{2}'),
            Event::Start(Tag::Strikethrough) => outline.push('\u{3}'),
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough) => {
                outline.push('\u{4}')
            }
            _ => {}
        }
    }
    outline
}
