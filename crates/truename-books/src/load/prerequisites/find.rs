//! Finding the prerequisite lines in a document.
//!
//! | Form | Example |
//! | --- | --- |
//! | After a label | `**Prerequisites:** Str 13`, or with no bold at the start of a line |
//! | After a weaker sign, unless it is a sentence | `Prerequisites - Dodge`, `**Requirements** Dodge` |
//! | On the lines after either, up to a label or a sentence | `Dodge<br>Cleave` |
//! | In a category line | `*General Feat (Prerequisite: Level 4+)*` |
//! | In a list under a label that has nothing after it | `- Str 13` |
//! | In a list of options | `one of:` before it, or `- Dodge, or` in it |
//! | Under a heading | `### Requirements`, and then a list, or lines such as `**Feats:** Dodge` |
//!
//! The paragraphs are taken in order. A heading or an empty label says what is [`Awaited`], and the
//! first paragraph that is not such ends the wait.

use std::ops::Range;

use truename::rules::Role;

use super::choices::{add_options, join_at_ors};
use super::found::FoundLine;
use super::labels::Labels;
use super::prose::{IsKnown, begins_with, is_list, is_prose, without_last};
use crate::document::{Document, FieldSpan, Paragraph, Purpose};

/// What the paragraphs that come next may be.
#[derive(Clone, Copy, PartialEq)]
enum Awaited {
    Nothing,
    /// The items of a list that is so deep.
    List(u8),
    /// Anything under a heading.
    Section {
        is_first: bool,
    },
}

struct LineFinder<'a> {
    document: &'a Document,
    labels: Labels<'a>,
    is_known: IsKnown<'a>,
    awaited: Awaited,
    found: Vec<FoundLine>,
}

/// `labels` are the keys of those that begin a prerequisite line.
pub fn find(document: &Document, labels: &[String], is_known: IsKnown) -> Vec<FoundLine> {
    let (labels, awaited) = (Labels::new(labels), Awaited::Nothing);
    let mut finder = LineFinder { document, labels, is_known, awaited, found: Vec::new() };
    let mut place = 0;
    while let Some(paragraph) = document.paragraphs.get(place) {
        match paragraph.purpose {
            Purpose::Heading => finder.take_heading(paragraph),
            Purpose::Title | Purpose::Code => {}
            Purpose::Text | Purpose::Prerequisites => {
                let mut lines = finder.lines_in(place);
                add_options(document, &mut lines);
                // Options may have come from the paragraphs after it.
                place = lines.last().map_or(place, |last| last.paragraph);
                finder.found.append(&mut lines);
            }
        }
        place += 1;
    }
    let mut found = finder.found;
    note_sublists(document, &mut found);
    join_at_ors(document, &mut found);
    found
}

impl LineFinder<'_> {
    fn take_heading(&mut self, heading: &Paragraph) {
        let name = &self.document.text[self.document.span(heading)];
        let is_section = self.labels.has(name) || name.trim().eq_ignore_ascii_case("requirements");
        self.awaited =
            if is_section { Awaited::Section { is_first: true } } else { Awaited::Nothing };
    }

    /// The lines in the paragraph at a place.
    fn lines_in(&mut self, place: usize) -> Vec<FoundLine> {
        let (document, paragraph) = (self.document, &self.document.paragraphs[place]);
        let is_awaited = match self.awaited {
            Awaited::Nothing => false,
            Awaited::List(depth) => paragraph.list_depth >= depth,
            Awaited::Section { .. } => true,
        };
        let mut field = self.labels.field_in(document, place);
        if field.is_none() && !is_awaited {
            field = self.labels.weak_field_in(document, paragraph, self.is_known);
        }
        match field {
            Some(field) => self.lines_of_field(place, field),
            None => {
                let spans = self.awaited_spans(paragraph).into_iter();
                spans.map(|span| FoundLine::unlabelled(place, span)).collect()
            }
        }
    }

    fn lines_of_field(
        &mut self,
        place: usize,
        FieldSpan { label, value }: FieldSpan,
    ) -> Vec<FoundLine> {
        let paragraph = &self.document.paragraphs[place];
        let spans = self.with_later_lines(paragraph, value).into_iter();
        let mut lines: Vec<_> = spans.map(|span| FoundLine::unlabelled(place, span)).collect();
        lines[0].whole = label.start..lines[0].span.end.max(label.end);
        self.awaited = if lines.iter().all(|line| line.span.is_empty()) {
            Awaited::List(paragraph.list_depth.saturating_add(1))
        } else {
            Awaited::Nothing
        };
        lines
    }

    /// The requirements in a paragraph that has no label, if it is what was awaited.
    fn awaited_spans(&mut self, paragraph: &Paragraph) -> Vec<Range<usize>> {
        let whole = self.document.span(paragraph);
        match self.awaited {
            Awaited::List(depth) if paragraph.list_depth == depth => vec![whole],
            // It is noted with the item that it comes under.
            Awaited::List(depth) if paragraph.list_depth > depth => Vec::new(),
            Awaited::List(_) if self.follows_empty_label() && self.is_line(paragraph) => {
                self.awaited = Awaited::Nothing;
                vec![whole]
            }
            Awaited::Section { is_first } if paragraph.cell.is_none() => {
                self.awaited = Awaited::Section { is_first: false };
                in_section(self.document, paragraph, is_first || self.is_line(paragraph))
            }
            _ => {
                self.awaited = Awaited::Nothing;
                Vec::new()
            }
        }
    }

    fn follows_empty_label(&self) -> bool {
        self.found.last().is_some_and(|last| last.span.is_empty())
    }

    /// Whether a whole paragraph reads as requirements that the book knows.
    fn is_line(&self, paragraph: &Paragraph) -> bool {
        let whole = self.document.span(paragraph);
        let text = &self.document.text[whole.clone()];
        !text.contains(':') && !is_prose(text) && (self.is_known)(paragraph, whole)
    }

    /// A label's value, and each line after it in its paragraph that has more requirements.
    fn with_later_lines(&self, paragraph: &Paragraph, value: Range<usize>) -> Vec<Range<usize>> {
        let (document, text) = (self.document, &self.document.text);
        let mut later = text[value.end..document.span(paragraph).end].split('\n');
        let rest_of_line = later.next().unwrap_or_default();
        if !rest_of_line.trim().is_empty() {
            return vec![value];
        }
        let mut start = value.end + rest_of_line.len() + 1;
        let (mut lines, mut last) = (Vec::new(), value);
        for line in later {
            let span = start + line.len() - line.trim_start().len()..start + line.trim_end().len();
            start += line.len() + 1;
            let before = &text[last.clone()];
            if span.is_empty() || before.ends_with('.') || !may_hold_requirements(document, &span) {
                break;
            }
            let is_joined = |word| without_last(before, word).is_some() || begins_with(line, word);
            if before.ends_with(',') || is_joined("or") || is_joined("and") {
                last.end = span.end;
            } else if is_list(document, paragraph, span.clone(), self.is_known) {
                lines.push(std::mem::replace(&mut last, span));
            } else {
                break;
            }
        }
        lines.push(last);
        lines
    }
}

/// Whether a line is neither another field, nor code, nor a sentence.
fn may_hold_requirements(document: &Document, span: &Range<usize>) -> bool {
    let (text, runs) = (&document.text[span.clone()], &document.runs[document.runs_within(span)]);
    let has_label = runs.iter().any(|run| run.role == Role::Label) || text.contains(':');
    !has_label && runs[0].role != Role::Opaque && !is_prose(text)
}

/// The requirements in one paragraph under a heading such as `Prerequisites`.
fn in_section(document: &Document, paragraph: &Paragraph, may_be_line: bool) -> Vec<Range<usize>> {
    let fields = document.field_spans(paragraph);
    if fields.is_empty() {
        let whole = document.span(paragraph);
        let is_line =
            paragraph.list_depth == 1 || (may_be_line && !is_prose(&document.text[whole.clone()]));
        return if is_line { vec![whole] } else { Vec::new() };
    }
    let mut spans = Vec::new();
    for FieldSpan { label, value } in fields.into_iter().filter(|field| !field.value.is_empty()) {
        // In `**Base Attack Bonus:** +6`, the label is what is required.
        let is_number = has_only_numbers(&document.text[value.clone()]);
        spans.push(if is_number { label.start..value.end } else { value });
    }
    spans
}

fn has_only_numbers(text: &str) -> bool {
    let mut words = text.split(|one: char| !one.is_alphanumeric()).filter(|word| !word.is_empty());
    words.all(|word| word.starts_with(|one: char| one.is_ascii_digit()))
}

/// Gives each line that is an item of a list the deeper items after it that are no lines
/// themselves.
fn note_sublists(document: &Document, found: &mut [FoundLine]) {
    for at in 0..found.len() {
        let end = found.get(at + 1).map_or(document.paragraphs.len(), |next| next.paragraph);
        let line = &mut found[at];
        let item = &document.paragraphs[line.paragraph];
        if item.list_depth == 0 || line.span.start != document.span(item).start {
            continue;
        }
        let is_within = |&place: &usize| {
            let later = &document.paragraphs[place];
            later.list_depth > item.list_depth && later.purpose == Purpose::Text
        };
        let count = (line.paragraph + 1..end).take_while(is_within).count();
        line.sublist = line.paragraph + 1..line.paragraph + 1 + count;
    }
}
