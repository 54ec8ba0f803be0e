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

use std::ops::Range;

use truename::internal::key;
use truename::names::numbers::spell;
use truename::rules::Role;

use crate::document::{Content, Document, FieldSpan, Paragraph, Purpose, Style};

/// No label is longer than this many bytes.
const LONGEST_LABEL: usize = 40;

/// A category line is one of the first few paragraphs under its heading, and is short.
const CATEGORY_PLACES: usize = 2;
const LONGEST_CATEGORY: usize = 80;

/// Words that a sentence has, and a list of requirements lacks.
const SENTENCE_WORDS: [&str; 9] =
    ["you", "your", "must", "is", "are", "will", "should", "following", "need"];

/// A line that names nothing known, and has more words than this, is taken for a sentence.
const LONGEST_PHRASE: usize = 6;

const DASHES: [char; 3] = ['-', '–', '—'];

/// Whether some bytes of a paragraph read as requirements that the book knows.
type IsKnown<'a> = &'a dyn Fn(&Paragraph, Range<usize>) -> bool;

/// How a line stands to those around it.
#[derive(Clone, Copy, PartialEq)]
pub enum Joint {
    /// It is required.
    Apart,
    /// It is the first option of a choice of so many.
    Choice(usize),
    /// It is a further option of that choice.
    Option,
}

/// Some bytes of a document's text that are a prerequisite line.
pub struct Found {
    pub paragraph: usize,
    /// The requirements.
    pub span: Range<usize>,
    /// The same, with their label.
    pub whole: Range<usize>,
    pub joint: Joint,
}

impl Found {
    fn unlabelled(paragraph: usize, span: Range<usize>) -> Self {
        Self { paragraph, whole: span.clone(), span, joint: Joint::Apart }
    }
}

/// What the paragraphs that come next may be.
#[derive(Clone, Copy, PartialEq)]
enum Awaited {
    Nothing,
    /// The items of a list that is so deep.
    List(u8),
    /// Anything under a heading. This is whether nothing has come yet.
    Section(bool),
}

/// The keys of the labels that begin a prerequisite line.
struct Labels<'a>(&'a [String]);

impl Labels<'_> {
    /// Most text is ruled out by its first two letters, with no need to fold it.
    fn may_begin(&self, text: &str) -> bool {
        let Some(start) = text.trim_start().get(..2).filter(|start| start.is_ascii()) else {
            return true;
        };
        self.0.iter().any(|label| label.get(..2).is_none_or(|own| own.eq_ignore_ascii_case(start)))
    }

    fn has(&self, text: &str) -> bool {
        text.len() <= LONGEST_LABEL && self.may_begin(text) && is_label(self.0, text)
    }
}

/// Whether some text is one of the labels that have these keys. `Pre-requisites` may have its hyphen.
pub fn is_label(labels: &[String], text: &str) -> bool {
    let own = key(text);
    labels.contains(&own) || labels.contains(&own.replace("pre req", "prereq"))
}

/// `labels` are the keys of those that begin a prerequisite line.
pub fn find(document: &Document, labels: &[String], is_known: IsKnown) -> Vec<Found> {
    let (mut found, mut awaited) = (Vec::new(), Awaited::Nothing);
    let labels = Labels(labels);
    let is_line = |paragraph: &Paragraph| {
        let whole = document.span(paragraph);
        let text = &document.text[whole.clone()];
        !text.contains(':') && !is_prose(text) && is_known(paragraph, whole)
    };
    let mut resume = 0;
    for (place, paragraph) in document.paragraphs.iter().enumerate() {
        if place < resume {
            continue;
        }
        let whole = document.span(paragraph);
        match paragraph.purpose {
            Purpose::Heading => {
                let name = &document.text[whole];
                let is_section =
                    labels.has(name) || name.trim().eq_ignore_ascii_case("requirements");
                awaited = if is_section { Awaited::Section(true) } else { Awaited::Nothing };
                continue;
            }
            Purpose::Title | Purpose::Code => continue,
            Purpose::Text | Purpose::Prerequisites => {}
        }
        let is_awaited = match awaited {
            Awaited::Nothing => false,
            Awaited::List(depth) => paragraph.list_depth >= depth,
            Awaited::Section(_) => true,
        };
        let mut field = labelled(document, place, &labels);
        if field.is_none() && !is_awaited {
            field = weakly_labelled(document, paragraph, &labels, is_known);
        }
        let follows_label = found.last().is_some_and(|last: &Found| last.span.is_empty());
        let mut own = Vec::new();
        match (field, awaited) {
            (Some(FieldSpan { label, value }), _) => {
                let lines = with_later_lines(document, paragraph, value, is_known);
                own.extend(lines.into_iter().map(|span| Found::unlabelled(place, span)));
                own[0].whole = label.start..own[0].span.end.max(label.end);
                awaited = match own.iter().all(|line| line.span.is_empty()) {
                    true => Awaited::List(paragraph.list_depth.saturating_add(1)),
                    false => Awaited::Nothing,
                };
            }
            (None, Awaited::List(depth)) if paragraph.list_depth == depth => {
                own.push(Found::unlabelled(place, whole));
            }
            (None, Awaited::List(depth)) if paragraph.list_depth > depth => {}
            (None, Awaited::List(_)) if follows_label && is_line(paragraph) => {
                own.push(Found::unlabelled(place, whole));
                awaited = Awaited::Nothing;
            }
            (None, Awaited::Section(is_first)) if paragraph.cell.is_none() => {
                let spans = in_section(document, paragraph, is_first || is_line(paragraph));
                own.extend(spans.into_iter().map(|span| Found::unlabelled(place, span)));
                awaited = Awaited::Section(false);
            }
            _ => awaited = Awaited::Nothing,
        }
        add_options(document, &mut own);
        resume = own.last().map_or(0, |last| last.paragraph + 1);
        found.append(&mut own);
    }
    join_at_ors(document, &mut found);
    found
}

/// If one of a paragraph's lines ends in words such as `one of:`, makes a choice of the lines after
/// it, or else of the list under it.
fn add_options(document: &Document, lines: &mut Vec<Found>) {
    let opening = lines
        .iter()
        .enumerate()
        .find_map(|(at, line)| Some((at, opening_of_list(&document.text[line.span.clone()])?)));
    let Some((at, (length, count))) = opening else { return };
    if at + 1 == lines.len() {
        let place = lines[at].paragraph;
        let depth = document.paragraphs[place].list_depth;
        let later = document.paragraphs.iter().enumerate().skip(place + 1);
        let items = later
            .take_while(|(_, item)| item.list_depth > depth && item.purpose != Purpose::Heading)
            .filter(|(_, item)| item.list_depth - 1 == depth);
        lines.extend(items.map(|(place, item)| Found::unlabelled(place, document.span(item))));
    }
    let [line, first, others @ ..] = &mut lines[at..] else { return };
    line.span.end = line.span.start + length;
    if let Some(count) = count {
        first.joint = Joint::Choice(count);
        others.iter_mut().for_each(|other| other.joint = Joint::Option);
    }
}

/// For `Dodge and any two of the following:`, the length of `Dodge` and the count. `all of` has none.
fn opening_of_list(text: &str) -> Option<(usize, Option<usize>)> {
    let mut rest = text.trim_end_matches([':', ' ']);
    let mut take = |word: &str| without_last(rest, word).map(|before| rest = before).is_some();
    for word in ["feats", "these", "following", "the"] {
        take(word);
    }
    let has_of = take("of");
    let count = (1..10)
        .find(|&count| has_of && (take(&spell(count).to_string()) || take(&count.to_string())));
    let count = match count {
        _ if take("any") || take("either") => Some(count.unwrap_or(1)),
        None if has_of && (take("all") || take("both")) => None,
        count => Some(count?),
    };
    for word in ["least", "at"] {
        take(word);
    }
    // Other words before it may change its sense: `no more than one of`.
    let is_apart = take("and") || take("plus") || rest.is_empty() || rest.ends_with([',', ';']);
    is_apart.then_some((rest.len(), count))
}

/// What comes before a word, if the text ends in it.
fn without_last<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (before, last) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
    last.eq_ignore_ascii_case(word).then(|| before.trim_end())
}

fn begins_with(text: &str, word: &str) -> bool {
    text.split_whitespace().next().is_some_and(|first| first.eq_ignore_ascii_case(word))
}

/// Makes a choice of the items of a list that have `or` between them.
fn join_at_ors(document: &Document, found: &mut [Found]) {
    let text = |line: &Found| document.text[line.span.clone()].trim();
    let are_neighbours = |one: &Found, next: &Found| {
        let depth = |line: &Found| document.paragraphs[line.paragraph].list_depth;
        one.paragraph + 1 == next.paragraph && depth(one) == depth(next) && depth(one) > 0
    };
    let has_number = |line: &Found| text(line).contains(|one: char| one.is_ascii_digit());
    for at in (1..found.len()).rev() {
        let [one, next, later @ ..] = &mut found[at - 1..] else { continue };
        let has_or = without_last(text(one), "or").is_some() || begins_with(text(next), "or");
        // `- Dodge,` before `- Run, or` is in the same choice, where `- Str 13,` is not.
        let is_in_series = text(one).ends_with(',')
            && has_number(one) == has_number(next)
            && next.joint == Joint::Choice(1)
            && !later.is_empty();
        if one.joint == Joint::Apart && are_neighbours(one, next) && (has_or || is_in_series) {
            (one.joint, next.joint) = (Joint::Choice(1), Joint::Option);
        }
    }
}

/// A paragraph's prerequisite label and what follows it.
fn labelled(document: &Document, place: usize, labels: &Labels) -> Option<FieldSpan> {
    let paragraph = &document.paragraphs[place];
    let (whole, text) = (document.span(paragraph), &document.text);
    if let Some(head) = paragraph.cell.and_then(|cell| cell.row_head)
        && labels.has(&text[document.span(&document.paragraphs[head as usize])])
    {
        return Some(FieldSpan { label: whole.start..whole.start, value: whole });
    }
    if paragraph
        .cell
        .is_some_and(|cell| cell.column_head.is_none() && !text[whole.clone()].contains(':'))
    {
        return None;
    }
    for run in paragraph.runs.clone() {
        let own = &document.runs[run];
        let is_styled = own.role == Role::Label
            && document.looks[run].style.contains(Style::BOLD)
            && (run == paragraph.runs.start || document.runs[run - 1].role != Role::Label);
        let begins_line = run == paragraph.runs.start || text[..own.span.start].ends_with('\n');
        if own.role == Role::Opaque {
            continue;
        }
        // Markdown may have several lines in one run.
        let later_lines =
            text[own.span.clone()].match_indices('\n').map(|(at, _)| own.span.start + at + 1);
        let first_line = Some(own.span.start).filter(|_| is_styled || begins_line);
        for start in
            first_line.into_iter().chain(later_lines).filter(|&at| labels.may_begin(&text[at..]))
        {
            let mut bytes = text[start..whole.end].bytes().take(LONGEST_LABEL);
            let colon = bytes.position(|byte| byte == b':').map(|at| start + at + 1);
            let styled_end = Some(own.span.end)
                .filter(|_| start == own.span.start && (own.role == Role::Label || own.italic));
            if let Some(end) =
                colon.into_iter().chain(styled_end).find(|&end| labels.has(&text[start..end]))
            {
                return Some(FieldSpan {
                    label: start..end,
                    value: value_after(document, paragraph, start..end),
                });
            }
        }
    }
    in_category_line(document, place, labels)
}

/// A line whose first word may be a label or may begin a sentence, so that the rest must decide.
fn weakly_labelled(
    document: &Document,
    paragraph: &Paragraph,
    labels: &Labels,
    is_known: IsKnown,
) -> Option<FieldSpan> {
    let whole = document.span(paragraph);
    let text = &document.text[whole.clone()];
    let mut starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
    starts.find_map(|start| {
        let line = &text[start..];
        let word = line.split([' ', '\t', '\n', ':', '–', '—']).next()?;
        let is_requirements = word.eq_ignore_ascii_case("requirements");
        if !(is_requirements || labels.has(word)) || word.starts_with(char::is_lowercase) {
            return None;
        }
        let label = whole.start + start..whole.start + start + word.len();
        let run = &document.runs[document.runs_within(&label).start];
        let value = value_after(document, paragraph, label.clone());
        let own = &document.text[value.clone()];
        let has_sign = run.role == Role::Label
            || document.text[label.end..value.start].contains(|one| one != ' ');
        // A tab in Word reads as a space, and then only a capital shows that a value begins.
        let has_capital = own.starts_with(char::is_uppercase) && key(word).starts_with("pre");
        let is_line = match has_sign || has_capital {
            true => is_list(document, paragraph, value.clone(), is_known),
            false => !is_prose(own) && is_known(paragraph, value.clone()),
        };
        // What has a cost after its requirements is a recipe for an item.
        let is_recipe = is_requirements
            && begins_with(&key(&document.text[value.end..whole.end]), "cost")
            && own.ends_with(';');
        (is_line && !is_recipe && run.role != Role::Opaque).then_some(FieldSpan { label, value })
    })
}

/// The text from a label's end up to the next label, or the end of its line.
fn value_after(document: &Document, paragraph: &Paragraph, label: Range<usize>) -> Range<usize> {
    let start = label.end;
    let ends_value = |&run: &usize| {
        let own = &document.runs[run];
        own.span.start > start
            && (own.role == Role::Label || document.looks[run].content == Content::LineBreak)
    };
    let next = paragraph.runs.clone().find(ends_value);
    let end = next.map_or(document.span(paragraph).end, |run| document.runs[run].span.start);
    let mut value = &document.text[start..end];
    // A line that begins `Benefit:` is the next field, though it has no bold.
    let begins_field = |rest: &str| {
        rest.starts_with(char::is_uppercase)
            && rest.trim_start_matches(char::is_alphabetic).starts_with(':')
    };
    let style_end = end_of_style(document, label.start..end);
    let ends_line = |at: &usize| {
        let rest = value[at + 1..].trim_start_matches(' ');
        // Homebrewery's spacer, a line that holds only `:`, leaves an empty line.
        let is_set_apart = rest.starts_with('\n') || start + at == style_end;
        begins_field(rest) || (is_set_apart && value[..*at].contains(char::is_alphanumeric))
    };
    if let Some(line_end) = value.match_indices(['\n', '|']).map(|(at, _)| at).find(ends_line) {
        value = &value[..line_end];
    }
    value = value.trim_end();
    // A mark that stands between this field and the next.
    if let Some((before, "|" | "•" | "·" | "/" | "-" | "–" | "—")) = value.rsplit_once(' ')
        && !before.trim_matches([' ', ':']).is_empty()
    {
        value = before.trim_end();
    }
    let end = start + value.len();
    value = value.trim_start().trim_start_matches(':').trim_start();
    if let Some(rest) = value.strip_prefix(DASHES)
        && rest.starts_with(|first: char| first.is_whitespace() || first.is_alphabetic())
    {
        value = rest.trim_start();
    }
    end - value.len()..end
}

/// Where the bold or italics end in which some bytes begin.
fn end_of_style(document: &Document, span: Range<usize>) -> usize {
    let runs = document.runs_within(&span);
    let style = document.looks[runs.start].style & (Style::BOLD | Style::ITALIC);
    let styled = runs.take_while(|&run| document.looks[run].style.intersects(style));
    styled.last().map_or(span.start, |run| document.runs[run].span.end)
}

/// A label's value, and each line after it in its paragraph that has more requirements.
fn with_later_lines(
    document: &Document,
    paragraph: &Paragraph,
    value: Range<usize>,
    is_known: IsKnown,
) -> Vec<Range<usize>> {
    let (text, mut lines) = (&document.text, vec![value.clone()]);
    let mut later = text[value.end..document.span(paragraph).end].split('\n');
    let rest = later.next().unwrap_or_default();
    let mut start = value.end + rest.len() + 1;
    for line in later.take_while(|_| rest.trim().is_empty()) {
        let span = start + line.len() - line.trim_start().len()..start + line.trim_end().len();
        start += line.len() + 1;
        let Some(last) = lines.last_mut().filter(|_| span.start < span.end) else { break };
        let (before, runs) = (&text[last.clone()], &document.runs[document.runs_within(&span)]);
        let has_label = runs.iter().any(|run| run.role == Role::Label) || line.contains(':');
        if has_label || runs[0].role == Role::Opaque || before.ends_with('.') || is_prose(line) {
            break;
        }
        let is_joined = |word| without_last(before, word).is_some() || begins_with(line, word);
        if before.ends_with(',') || is_joined("or") || is_joined("and") {
            last.end = span.end;
        } else if is_list(document, paragraph, span.clone(), is_known) {
            lines.push(span);
        } else {
            break;
        }
    }
    lines
}

/// Whether some bytes that no label vouches for are requirements, and not a sentence.
fn is_list(
    document: &Document,
    paragraph: &Paragraph,
    span: Range<usize>,
    is_known: IsKnown,
) -> bool {
    let text = &document.text[span.clone()];
    let is_phrase = (1..=LONGEST_PHRASE).contains(&text.split_whitespace().count())
        && !text.ends_with(['.', '!', '?', '"', '”'])
        && !begins_with(text, "the");
    !is_prose(text) && (is_phrase || is_known(paragraph, span))
}

fn in_category_line(document: &Document, place: usize, labels: &Labels) -> Option<FieldSpan> {
    let paragraph = &document.paragraphs[place];
    let heading = paragraph.heading.map_or(0, |heading| document.headings[heading].paragraph);
    if place > heading + CATEGORY_PLACES {
        return None;
    }
    let whole = document.span(paragraph);
    let line = document.text[whole.clone()].lines().next()?.trim_end().trim_end_matches('.');
    let (category, inside) = line.strip_suffix(')')?.split_once('(')?;
    let (label, _) = inside.split_once(':')?;
    let start = whole.start + category.len() + 1;
    let (label_end, end) = (start + label.len() + 1, start + inside.len());
    let value = end - document.text[label_end..end].trim_start().len()..end;
    (category.len() <= LONGEST_CATEGORY && labels.has(label))
        .then_some(FieldSpan { label: value.start..value.start, value })
}

/// The requirements in one paragraph under a heading such as `Prerequisites`.
fn in_section(document: &Document, paragraph: &Paragraph, may_be_line: bool) -> Vec<Range<usize>> {
    let fields = document.field_spans(paragraph);
    if fields.is_empty() {
        let whole = document.span(paragraph);
        let is_line =
            paragraph.list_depth == 1 || (may_be_line && !is_prose(&document.text[whole.clone()]));
        return Vec::from_iter(is_line.then_some(whole));
    }
    let fields = fields.into_iter().filter(|field| !field.value.is_empty());
    let spans = fields.map(|FieldSpan { label, value }| {
        // In `**Base Attack Bonus:** +6`, the label is what is required.
        let words = document.text[value.clone()].split(|one: char| !one.is_alphanumeric());
        let is_number = words
            .filter(|word| !word.is_empty())
            .all(|word| word.starts_with(|one: char| one.is_ascii_digit()));
        if is_number { label.start..value.end } else { value }
    });
    spans.collect()
}

fn is_prose(text: &str) -> bool {
    let has_sentences = text.split(". ").skip(1).any(|later| later.starts_with(char::is_uppercase));
    let words = key(text);
    has_sentences || words.split(' ').any(|word| SENTENCE_WORDS.contains(&word))
}
