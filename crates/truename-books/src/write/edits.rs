//! Putting links into a Markdown file, and changing nothing else.
//!
//! A link is only an insertion on either side of some words. For each paragraph:
//!
//! 1. Each link's words are found in the file. It is left out if they hold markup, or stand against
//!    a mark that would make its brackets mean something else.
//! 2. It takes the syntax that can stand there.
//! 3. If any link touches a mark of emphasis that has text on its far side, the paragraph is parsed
//!    with and without the links, and those that change its emphasis are left out.
//!
//! ```text
//! Cast *fireball* twice.    Cast *[fireball](#fireball-spell)* twice.
//! Two *fireball*s           unchanged, since a `*` between `)` and `s` closes nothing
//! ```

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::splice::{Splice, spliced_span};
use super::targets::{CitingPage, LinkSyntax, Targets};
use crate::anchors::LinkStyle;
use crate::chapter::Chapter;
use crate::document::{Document, Paragraph, RunOrigin, Syntax};
use crate::linked::NewLink;
use crate::read::markdown::OPTIONS;

const EMPHASIS_MARKS: [char; 3] = ['*', '_', '~'];

/// Words with one of these in their bytes have markup within them, which a link could cut in two.
const MARKUP_WITHIN: [char; 11] = ['[', ']', '`', '<', '*', '_', '%', '{', '=', '$', '|'];

/// After one of these a bracket is a picture's, a reference's or a footnote's, or is escaped.
const MARKS_BEFORE: [char; 6] = ['!', '\\', ']', '^', '&', '<'];

/// Trying a link alone parses its paragraph again, so one with more doubtful links loses them all.
const MOST_TRIED_ALONE: usize = 32;

/// How many bytes from a link a table's bar is looked for. A line may be as long as its file.
const FARTHEST_BAR: usize = 400;

/// What to change in a chapter's Markdown to give it its new links, in order.
pub(super) fn link_splices(chapter: &Chapter, links: &[NewLink], targets: &Targets) -> Vec<Splice> {
    let (source, document) = (chapter.file.text.as_str(), chapter.document());
    let from = CitingPage { name: chapter.name(), is_public: chapter.is_public() };
    let mut all = Vec::new();
    for links in links.chunk_by(|one, next| one.paragraph == next.paragraph) {
        let paragraph = &document.paragraphs[links[0].paragraph];
        let mut splices = Vec::new();
        for link in links {
            let Some((bytes, around)) = locate(source, document, &link.span) else { continue };
            let syntax = syntax_for(source, &bytes, around, paragraph, targets.style);
            if let Some(text) = targets.link(&source[bytes.clone()], link.target, from, syntax) {
                splices.push(Splice { bytes, text });
            }
        }
        all.extend(keeping_emphasis(source, paragraph, splices));
    }
    all
}

/// Of some spans of one paragraph's text, the bytes of `source` that can safely be made Markdown links.
pub(crate) fn linkable(
    source: &str,
    document: &Document,
    paragraph: &Paragraph,
    spans: impl Iterator<Item = Range<usize>>,
) -> Vec<Range<usize>> {
    let mut splices = Vec::new();
    for (bytes, around) in spans.filter_map(|span| locate(source, document, &span)) {
        if around != Syntax::Html {
            splices.push(Splice { text: format!("[{}](#)", &source[bytes.clone()]), bytes });
        }
    }
    keeping_emphasis(source, paragraph, splices).into_iter().map(|splice| splice.bytes).collect()
}

/// The bytes of `source` that hold some of its document's text, and the syntax that they are in,
/// unless a link there would be broken by them or by the marks beside them.
fn locate(
    source: &str,
    document: &Document,
    span: &Range<usize>,
) -> Option<(Range<usize>, Syntax)> {
    let looks = &document.looks[document.runs_within(span)];
    let syntax = looks.first()?.syntax;
    let RunOrigin::Bytes { start, end } = document.origin_of(span)? else { return None };
    let bytes = start as usize..end as usize;
    let words = source.get(bytes.clone())?;
    if words.contains(MARKUP_WITHIN) || looks.iter().any(|look| look.syntax != syntax) {
        return None;
    }
    let is_against_a_mark =
        source[..bytes.start].ends_with(MARKS_BEFORE) || source[bytes.end..].starts_with('{');
    match syntax {
        Syntax::Fixed => None,
        Syntax::Markdown | Syntax::Mixed if is_against_a_mark => None,
        _ => Some((bytes, syntax)),
    }
}

fn syntax_for(
    source: &str,
    words: &Range<usize>,
    around: Syntax,
    paragraph: &Paragraph,
    style: LinkStyle,
) -> LinkSyntax {
    let (before, after) = (&source[..words.start], &source[words.end..]);
    let is_in_cell = paragraph.cell.is_some();
    // Obsidian reads no Markdown within an element.
    let needs_html = around == Syntax::Mixed && style == LinkStyle::Wiki && !is_in_cell;
    if around == Syntax::Html || needs_html {
        LinkSyntax::Html
    } else if before.ends_with('[') || after.starts_with(']') {
        LinkSyntax::Markdown
    } else if is_in_cell {
        LinkSyntax::InTable
    } else if looks_like_row(before, after) {
        // Some program may take the line for a table's, and a wiki link's bar for a cell's end.
        LinkSyntax::Markdown
    } else {
        LinkSyntax::Usual
    }
}

/// Whether the line that some words are in has a bar at its start, or standing alone.
fn looks_like_row(before: &str, after: &str) -> bool {
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(FARTHEST_BAR))..];
    let before = before.rsplit('\n').next().unwrap_or(before);
    let after = after[..after.floor_char_boundary(FARTHEST_BAR)].lines().next().unwrap_or_default();
    before.trim_start_matches(['>', ' ']).starts_with('|')
        || before.contains(" | ")
        || after.contains(" | ")
}

/// Those of a paragraph's links that do not change its emphasis.
fn keeping_emphasis(source: &str, paragraph: &Paragraph, links: Vec<Splice>) -> Vec<Splice> {
    let span = paragraph.markup.start as usize..paragraph.markup.end as usize;
    let doubtful_count = links.iter().filter(|link| may_change_emphasis(source, link)).count();
    if doubtful_count == 0 || span.is_empty() {
        return links;
    }
    let original = emphasis_outline(&source[span.clone()]);
    let is_harmless = |is_kept: &[bool]| {
        let kept = (0..links.len()).filter(|&place| is_kept[place]).map(|place| &links[place]);
        emphasis_outline(&spliced_span(source, span.clone(), kept)) == original
    };
    if is_harmless(&vec![true; links.len()]) {
        return links;
    }
    let mut is_kept: Vec<_> = links.iter().map(|link| !may_change_emphasis(source, link)).collect();
    if doubtful_count <= MOST_TRIED_ALONE {
        keep_all_that_can_be(&mut is_kept, is_harmless);
    }
    links.into_iter().zip(is_kept).filter(|(_, is_kept)| *is_kept).map(|(link, _)| link).collect()
}

/// Tries each link that is not yet kept, over and over. One link may make another safe, and linking
/// a second time must find no more.
fn keep_all_that_can_be(is_kept: &mut [bool], is_harmless: impl Fn(&[bool]) -> bool) {
    let mut has_grown = true;
    while has_grown {
        has_grown = false;
        for place in 0..is_kept.len() {
            if is_kept[place] {
                continue;
            }
            is_kept[place] = true;
            if is_harmless(is_kept) {
                has_grown = true;
            } else {
                is_kept[place] = false;
            }
        }
    }
}

/// A mark with a space on its far side can only open, or only close, whatever is on its near side.
fn may_change_emphasis(source: &str, link: &Splice) -> bool {
    let (before, after) = (&source[..link.bytes.start], &source[link.bytes.end..]);
    let is_text = |letter: char| !letter.is_whitespace();
    (before.ends_with(EMPHASIS_MARKS) && before.trim_end_matches(EMPHASIS_MARKS).ends_with(is_text))
        || (after.starts_with(EMPHASIS_MARKS)
            && after.trim_start_matches(EMPHASIS_MARKS).starts_with(is_text))
}

/// A paragraph's text, with a control character wherever emphasis begins or ends.
fn emphasis_outline(markdown: &str) -> String {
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
