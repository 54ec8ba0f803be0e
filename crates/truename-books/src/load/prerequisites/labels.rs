//! Finding a prerequisite label in a paragraph, and the end of what follows it.
//!
//! A label is sure if it has a colon or a style of its own. Without either it is *weak*, and counts
//! only if what follows reads as requirements. In `**Cost:** 3 | **Requires:** Dodge | **Action:**
//! Free`, the label is `Requires:` and its value is `Dodge`.

use std::ops::Range;

use truename::internal::key;
use truename::rules::Role;

use super::prose::{IsKnown, begins_with, is_list, is_prose};
use crate::document::{Content, Document, FieldSpan, Paragraph, Style};

/// No label is longer than this many bytes, so a colon is looked for no further.
const LONGEST_LABEL: usize = 40;

/// A category line is one of the first so many paragraphs under its heading. A picture or a line of
/// flavour may come before it.
const CATEGORY_PLACES: usize = 2;

/// More bytes than this before a bracket are a sentence, and no category.
const LONGEST_CATEGORY: usize = 80;

/// Each weak label takes a reading of the rest of its paragraph, so only so many are tried in one.
const MOST_WEAK_LABELS: usize = 16;

/// It begins prerequisites in some games, and in others the recipe for an item or the conditions of
/// an action. So it is only ever a weak label, unless the settings list it.
const REQUIREMENTS: &str = "requirements";

const DASHES: [char; 3] = ['-', '–', '—'];

/// The labels that begin a prerequisite line.
pub struct Labels<'a> {
    keys: &'a [String],
    /// The first two letters of each, or nothing if any is too short to have them.
    openings: Option<Vec<[u8; 2]>>,
}

/// Whether some text is one of the labels that have these keys. `Pre-requisites` may have its
/// hyphen.
pub fn is_label(keys: &[String], text: &str) -> bool {
    let own = key(text);
    keys.contains(&own)
        || (own.contains("pre req") && keys.contains(&own.replace("pre req", "prereq")))
}

impl<'a> Labels<'a> {
    pub fn new(keys: &'a [String]) -> Self {
        let all = keys.iter().map(String::as_str).chain([REQUIREMENTS]);
        let mut openings: Option<Vec<[u8; 2]>> =
            all.map(|key| key.get(..2)?.as_bytes().try_into().ok()).collect();
        if let Some(openings) = &mut openings {
            openings.sort_unstable();
            openings.dedup();
        }
        Self { keys, openings }
    }

    /// Most text is ruled out by its first two letters, with no need to fold it.
    #[inline]
    fn may_begin(&self, text: &str) -> bool {
        match (text.as_bytes().trim_ascii_start().first_chunk::<2>(), &self.openings) {
            (Some(start), Some(openings)) if start.is_ascii() => {
                openings.contains(&start.map(|byte| byte.to_ascii_lowercase()))
            }
            _ => true,
        }
    }

    pub fn has(&self, text: &str) -> bool {
        text.len() <= LONGEST_LABEL && self.may_begin(text) && is_label(self.keys, text)
    }

    /// The sure label in the paragraph at a place, and what follows it.
    pub fn field_in(&self, document: &Document, place: usize) -> Option<FieldSpan> {
        let paragraph = &document.paragraphs[place];
        let whole = document.span(paragraph);
        if let Some(cell) = paragraph.cell {
            if let Some(head) = cell.row_head
                && self.has(&document.text[document.span(&document.paragraphs[head as usize])])
            {
                return Some(FieldSpan { label: whole.start..whole.start, value: whole });
            }
            // In a table's first row, a label with no colon only heads its column.
            if cell.column_head.is_none() && !document.text[whole.clone()].contains(':') {
                return None;
            }
        }
        let has_lines = has_lines(&document.text[whole]);
        for run in paragraph.runs.clone() {
            if let Some(label) = self.label_in_run(document, paragraph, run, has_lines) {
                let value = value_after(document, paragraph, label.clone());
                return Some(FieldSpan { label, value });
            }
        }
        self.in_category_line(document, place)
    }

    /// A label that begins in a run, at the start of a line or of some bold.
    fn label_in_run(
        &self,
        document: &Document,
        paragraph: &Paragraph,
        run: usize,
        has_lines: bool,
    ) -> Option<Range<usize>> {
        let (own, text) = (&document.runs[run], &document.text);
        if matches!(own.role, Role::Opaque) {
            return None;
        }
        let is_label = |run: usize| matches!(document.runs[run].role, Role::Label);
        let may_begin_here = run == paragraph.runs.start
            || (has_lines && text[..own.span.start].ends_with('\n'))
            || (is_label(run)
                && !is_label(run - 1)
                && document.looks[run].style.contains(Style::BOLD));
        let end = document.span(paragraph).end;
        if may_begin_here && self.may_begin(&text[own.span.start..]) {
            if let Some(label) = self.up_to_colon(text, own.span.start..end) {
                return Some(label);
            }
            if (is_label(run) || own.italic) && self.has(&text[own.span.clone()]) {
                return Some(own.span.clone());
            }
        }
        if !has_lines {
            return None;
        }
        // Markdown may have several lines in one run.
        let mut breaks = text[own.span.clone()].match_indices('\n');
        breaks.find_map(|(at, _)| self.up_to_colon(text, own.span.start + at + 1..end))
    }

    /// The label that some bytes begin with, if a colon ends it.
    fn up_to_colon(&self, text: &str, span: Range<usize>) -> Option<Range<usize>> {
        let colon = text[span.clone()].bytes().take(LONGEST_LABEL).position(|byte| byte == b':')?;
        let label = span.start..span.start + colon + 1;
        if self.has(&text[label.clone()]) { Some(label) } else { None }
    }

    /// `General Feat (Prerequisite: Level 4+)`
    fn in_category_line(&self, document: &Document, place: usize) -> Option<FieldSpan> {
        let paragraph = &document.paragraphs[place];
        let heading = paragraph.heading.map_or(0, |heading| document.headings[heading].paragraph);
        if place > heading + CATEGORY_PLACES {
            return None;
        }
        let whole = document.span(paragraph);
        let text = &document.text[whole.clone()];
        let open = text[..text.floor_char_boundary(LONGEST_CATEGORY + 1)].find('(')?;
        let line = text.lines().next()?.trim_end().trim_end_matches('.');
        let inside = line.strip_suffix(')')?.get(open + 1..)?;
        let (label, value) = inside.split_once(':')?;
        if !self.has(label) {
            return None;
        }
        let end = whole.start + open + 1 + inside.len();
        let start = end - value.trim_start().len();
        Some(FieldSpan { label: start..start, value: start..end })
    }

    /// A line whose first word may be a label or may begin a sentence, so that the rest must
    /// decide.
    pub fn weak_field_in(
        &self,
        document: &Document,
        paragraph: &Paragraph,
        is_known: IsKnown,
    ) -> Option<FieldSpan> {
        let whole = document.span(paragraph);
        let text = &document.text[whole.clone()];
        if !self.may_begin(text) && !has_lines(text) {
            return None;
        }
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
        let labels = starts.filter_map(|start| {
            let length = self.weak_label(&text[start..])?.len();
            Some(whole.start + start..whole.start + start + length)
        });
        for label in labels.take(MOST_WEAK_LABELS) {
            let value = value_after(document, paragraph, label.clone());
            let field = FieldSpan { label, value };
            if holds_requirements(document, paragraph, &field, is_known) {
                return Some(field);
            }
        }
        None
    }

    /// The first word of a line, if it may be a label.
    fn weak_label<'t>(&self, line: &'t str) -> Option<&'t str> {
        let word = line.split([' ', '\t', '\n', ':', '–', '—']).next()?;
        let is_label = word.eq_ignore_ascii_case(REQUIREMENTS) || self.has(word);
        if is_label && !word.starts_with(char::is_lowercase) { Some(word) } else { None }
    }
}

/// Whether some text has a line break. Few paragraphs do, and with no early exit this is
/// vectorised.
fn has_lines(text: &str) -> bool {
    text.bytes().fold(false, |found, byte| found | (byte == b'\n'))
}

/// Whether what follows a weak label is requirements.
fn holds_requirements(
    document: &Document,
    paragraph: &Paragraph,
    FieldSpan { label, value }: &FieldSpan,
    is_known: IsKnown,
) -> bool {
    let text = &document.text;
    let (word, own) = (&text[label.clone()], &text[value.clone()]);
    let role = &document.runs[document.runs_within(label).start].role;
    // What has a cost after its requirements is a recipe for an item.
    let is_recipe = word.eq_ignore_ascii_case(REQUIREMENTS)
        && own.ends_with(';')
        && begins_with(&key(&text[value.end..document.span(paragraph).end]), "cost");
    if is_recipe || *role == Role::Opaque {
        return false;
    }
    let has_sign = *role == Role::Label || text[label.end..value.start].contains(|one| one != ' ');
    // A tab in Word reads as a space, and then only a capital shows that a value begins.
    let has_capital = own.starts_with(char::is_uppercase) && key(word).starts_with("pre");
    if has_sign || has_capital {
        is_list(document, paragraph, value.clone(), is_known)
    } else {
        !is_prose(own) && is_known(paragraph, value.clone())
    }
}

/// The text from a label's end up to the next label, or the end of its line.
fn value_after(document: &Document, paragraph: &Paragraph, label: Range<usize>) -> Range<usize> {
    let ends_value = |&run: &usize| {
        let own = &document.runs[run];
        own.span.start > label.end
            && (own.role == Role::Label || document.looks[run].content == Content::LineBreak)
    };
    let end = match paragraph.runs.clone().find(ends_value) {
        Some(run) => document.runs[run].span.start,
        None => document.span(paragraph).end,
    };
    let style_end = end_of_style(document, label.start..end).checked_sub(label.end);
    let value = without_separator(before_next_field(&document.text[label.end..end], style_end));
    let end = label.end + value.len();
    end - without_opening_marks(value).len()..end
}

/// Where the bold or italics end in which some bytes begin.
fn end_of_style(document: &Document, span: Range<usize>) -> usize {
    let runs = document.runs_within(&span);
    let style = document.looks[runs.start].style & (Style::BOLD | Style::ITALIC);
    let styled = runs.take_while(|&run| document.looks[run].style.intersects(style));
    styled.last().map_or(span.start, |run| document.runs[run].span.end)
}

/// A value up to the first line break or bar after which something else begins. `style_end` is the
/// byte of it at which its label's style ends.
fn before_next_field(value: &str, style_end: Option<usize>) -> &str {
    for (at, _) in value.match_indices(['\n', '|']) {
        let rest = value[at + 1..].trim_start_matches(' ');
        // A line that begins `Benefit:` is the next field, though it has no bold.
        let begins_field = rest.starts_with(char::is_uppercase)
            && rest.trim_start_matches(char::is_alphabetic).starts_with(':');
        // Homebrewery's spacer, a line that holds only `:`, leaves an empty line.
        let is_set_apart = rest.starts_with('\n') || style_end == Some(at);
        if begins_field || (is_set_apart && value[..at].contains(char::is_alphanumeric)) {
            return &value[..at];
        }
    }
    value
}

/// A value without any mark that stands between it and the next field.
fn without_separator(value: &str) -> &str {
    let value = value.trim_end();
    match value.rsplit_once(' ') {
        Some((before, "|" | "•" | "·" | "/" | "-" | "–" | "—"))
            if !before.trim_matches([' ', ':']).is_empty() =>
        {
            before.trim_end()
        }
        _ => value,
    }
}

/// A value without the colon or dash after its label. A dash before a digit is a minus sign.
fn without_opening_marks(value: &str) -> &str {
    let value = value.trim_start().trim_start_matches(':').trim_start();
    match value.strip_prefix(DASHES) {
        Some(rest)
            if rest.starts_with(|first: char| first.is_whitespace() || first.is_alphabetic()) =>
        {
            rest.trim_start()
        }
        _ => value,
    }
}
