//! Parsing some bytes of a document as a prerequisite line.
//!
//! The parser is given the text as a reader would read it, and each leaf is then given its words as
//! its author wrote them. `Str ~~13~~15, *wish*` needs a Strength of 15, and its last leaf's text
//! is `*wish*`.

use std::ops::Range;

use truename::internal::collapse_spaces;
use truename::rules::{Origin, Passage, PrerequisiteParser, Role, Run, TooBig, Tree};

use crate::document::{Content, Document, Paragraph, RunOrigin, Style};
use crate::read::file::File;

const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const LOWERED_DIGITS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];

/// `source` is the text that the document was read from.
pub fn parse_span(
    parser: &PrerequisiteParser,
    document: &Document,
    source: &str,
    paragraph: &Paragraph,
    span: Range<usize>,
    from: Origin,
) -> Result<Option<Tree>, TooBig> {
    let runs = runs_as_read(document, &span);
    let passage = Passage { text: &document.text, runs: &runs };
    let mut tree = parser.parse(passage, from)?;
    for leaf in tree.iter_mut().flat_map(Tree::leaves_mut) {
        leaf.text = match as_written(document, source, paragraph, &leaf.span) {
            Some(written) => collapse_spaces(written),
            None => passage.visible(leaf.span.clone()),
        };
        if let Some(means) = &mut leaf.means {
            means.clone_from(&leaf.wording);
        }
    }
    Ok(tree)
}

/// What a reader would read in some bytes, on one line.
pub fn as_read(document: &Document, span: Range<usize>) -> String {
    Passage { text: &document.text, runs: &runs_as_read(document, &span) }.visible(span)
}

/// The runs of some bytes, made to read the same without their styles: what is struck out is a
/// space, and a footnote's `1` is `¹`, so that neither joins the number beside it.
fn runs_as_read(document: &Document, span: &Range<usize>) -> Vec<Run> {
    let mut runs = Vec::new();
    for at in document.runs_within(span) {
        let (own, look) = (&document.runs[at], &document.looks[at]);
        let run = Run {
            span: own.span.start.max(span.start)..own.span.end.min(span.end),
            after_markup: own.after_markup && own.span.start >= span.start,
            ..own.clone()
        };
        if look.style.contains(Style::STRUCK) || look.content == Content::LineBreak {
            runs.push(Run { role: Role::Prose, reads_as: Some(' '), ..run });
        } else if look.style.intersects(Style::RAISED | Style::LOWERED) {
            let digits =
                if look.style.contains(Style::RAISED) { RAISED_DIGITS } else { LOWERED_DIGITS };
            for (offset, letter) in document.text[run.span.clone()].char_indices() {
                let start = run.span.start + offset;
                let reads_as = letter.to_digit(10).map(|digit| digits[digit as usize]);
                runs.push(Run { span: start..start + letter.len_utf8(), reads_as, ..run.clone() });
            }
        } else {
            runs.push(run);
        }
    }
    runs
}

/// Some words with their Markdown, unless a link is in them, which is no part of the words.
fn as_written<'a>(
    document: &Document,
    source: &'a str,
    paragraph: &Paragraph,
    span: &Range<usize>,
) -> Option<&'a str> {
    let bytes = |span: Range<usize>| match document.origin_of(&span)? {
        RunOrigin::Bytes { start, end } if start < end => Some(start as usize..end as usize),
        _ => None,
    };
    if document.looks[document.runs_within(span)].iter().any(|look| look.link.is_some()) {
        return None;
    }
    // The markup lies between the characters on either side.
    let (own, whole) = (bytes(span.clone())?, document.span(paragraph));
    let mut outer = paragraph.markup.start as usize..paragraph.markup.end as usize;
    if span.start > whole.start {
        outer.start = bytes(span.start - 1..span.start)?.end;
    }
    if span.end < whole.end {
        outer.end = bytes(span.end..span.end + 1)?.start;
    }
    [outer, own].into_iter().filter_map(|bytes| source.get(bytes)).find(|written| is_whole(written))
}

/// Whether some Markdown stands alone. Markup that closes elsewhere is not its own, and nor is
/// anything that was hidden.
fn is_whole(written: &str) -> bool {
    if written.contains("hidden") {
        return false;
    }
    if !written.contains(['*', '_', '~', '<', '[', ']', '%', '=']) {
        return true;
    }
    let count = |mark| written.matches(mark).count();
    (count("*") - count("\\*")) % 2 == 0
        && (count("_") - count("\\_")) % 2 == 0
        && ["**", "__", "~~"].into_iter().all(|pair| count(pair) % 2 == 0)
        && count("<") == 2 * count("</")
        && count("[") == count("]")
        && !["%%", "{%", "=\""].iter().any(|mark| written.contains(mark))
}

/// Whether anything was left out of a line of Markdown, after this byte of the document's text.
pub fn has_omission(file: &File, at: usize) -> bool {
    let start_of = |origin| match origin {
        RunOrigin::Bytes { start, .. } => Some(start as usize),
        _ => None,
    };
    let omissions = &file.document.omissions;
    let Some(start) = file.document.origin_of(&(at..at + 1)).and_then(start_of) else {
        return false;
    };
    let next = omissions.partition_point(|one| start_of(one.origin) < Some(start));
    let Some(end) = omissions.get(next).and_then(|next| start_of(next.origin)) else {
        return false;
    };
    file.text.get(start..end).is_some_and(|between| !between.contains('\n'))
}
