//! What an entry does, in the first of its own sentences that say so.
//!
//! A spell begins with its statistics and a feat with some colour, and a reader who points at either
//! wants its effect.

use truename::internal::{collapse_spaces, join_list, key};
use truename::rules::{EntryId, Role};
use truename_books::document::{Container, Document, Node, Paragraph, Purpose, Style};

use super::Pages;

/// A summary is cut at about this many bytes.
const LONGEST_SUMMARY: usize = 360;

/// The labels of a paragraph that says what its entry does.
const EFFECT_LABELS: [&str; 5] = ["benefit", "benefits", "effect", "effects", "description"];

/// What a paragraph has to say, from the most useful to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Effect,
    Prose,
    LabelledProse,
    Fragment,
    Statistics,
    Cell,
}

pub fn of(pages: &Pages, entry: EntryId) -> String {
    let Some(place) = pages.book.place(entry) else { return of_stub(pages, entry) };
    let chapter = &pages.book.chapters()[place.chapter];
    let paragraphs = chapter.paragraphs_of(entry, place.section);
    let paragraphs = paragraphs.filter(|(at, paragraph)| {
        paragraph.purpose == Purpose::Text && !pages.is_in_a_note(place.chapter, *at)
    });
    let mut rated: Vec<(Worth, String)> = Vec::new();
    for (at, paragraph) in paragraphs {
        let text = chapter.text_without_prerequisites(at);
        if text.contains(char::is_alphanumeric) {
            let worth = worth(chapter.document(), paragraph, text.trim());
            let label = &chapter.document().text
                [chapter.document().runs[paragraph.runs.start].span.clone()];
            let effect = text.strip_prefix(label).filter(|_| worth == Worth::Effect);
            rated.push((
                worth,
                effect.map_or(&*text, |own| own.trim_start_matches([':', '.'])).to_owned(),
            ));
        }
    }
    let Some(best) = rated.iter().map(|(worth, _)| *worth).min() else {
        let parts = pages.catalogue.children(entry).iter();
        let names: Vec<String> = parts.map(|&part| pages.rules.entry(part).name.clone()).collect();
        return shortened(&join_list(&names, "and"), LONGEST_SUMMARY);
    };
    let mut summary = String::new();
    // What follows the best may finish its thought, as a list does.
    let from_best = rated.iter().skip_while(|(worth, _)| *worth != best);
    for (_, text) in from_best.filter(|(worth, _)| *worth <= best.max(Worth::Fragment)) {
        if summary.len() > LONGEST_SUMMARY {
            break;
        }
        summary.extend([" ", text]);
    }
    shortened(&collapse_spaces(&summary), LONGEST_SUMMARY)
}

/// In order. A footnote may be written under any entry, and says nothing of that one.
pub fn paragraphs_in_notes(document: &Document) -> Vec<usize> {
    let (mut paragraphs, mut depth) = (Vec::new(), 0);
    for node in &document.nodes {
        match node {
            Node::Open(Container::Note(_)) => depth += 1,
            Node::Open(_) if depth > 0 => depth += 1,
            Node::Close if depth > 0 => depth -= 1,
            Node::Paragraph(at) if depth > 0 => paragraphs.push(*at),
            _ => {}
        }
    }
    paragraphs
}

/// A stub has no text, so its first member speaks for it.
fn of_stub(pages: &Pages, stub: EntryId) -> String {
    let mut members = pages.members(stub).into_iter().filter(|&one| pages.book.is_own(one));
    let Some(first) = members.find(|&member| !pages.summary(member).is_empty()) else {
        return String::new();
    };
    match pages.rules.entry(first).parent.filter(|&parent| pages.book.is_public(parent)) {
        Some(parent) => format!("{}: {}", pages.rules.entry(parent).name, pages.summary(first)),
        None => pages.summary(first).to_owned(),
    }
}

fn worth(document: &Document, paragraph: &Paragraph, text: &str) -> Worth {
    let runs = &document.runs[paragraph.runs.clone()];
    let is_italic = |look: &_| Style::contains(look, Style::ITALIC);
    let mut styles = document.looks[paragraph.runs.clone()].iter().map(|look| &look.style);
    if paragraph.cell.is_some() || text.starts_with('|') {
        return Worth::Cell;
    }
    if runs[0].role != Role::Label {
        let is_prose = is_sentence(text) && !styles.all(is_italic);
        return if is_prose { Worth::Prose } else { Worth::Fragment };
    }
    if is_statistics(document, paragraph) {
        return Worth::Statistics;
    }
    match EFFECT_LABELS.contains(&key(&document.text[runs[0].span.clone()]).as_str()) {
        true => Worth::Effect,
        false => Worth::LabelledProse,
    }
}

/// Whether a paragraph is labels and their values, and not a sentence with a label.
pub fn is_statistics(document: &Document, paragraph: &Paragraph) -> bool {
    let runs = &document.runs[paragraph.runs.clone()];
    let Some(last_label) = runs.iter().rfind(|run| run.role == Role::Label) else { return false };
    let value = &document.text[last_label.span.end..document.span(paragraph).end];
    let value = value.trim_start_matches([':', '.', ')', ' ', '\n']).trim_end();
    runs[0].role == Role::Label && !value.is_empty() && !is_sentence(value)
}

pub fn is_sentence(text: &str) -> bool {
    let unquoted = text.trim_end_matches([')', '"', '”', '’', '*']);
    unquoted.ends_with(['.', '!', '?', ':', '。'])
        && !text.starts_with(|first: char| first.is_lowercase() || first.is_ascii_digit())
        && text.split_whitespace().nth(2).is_some()
}

/// Some text cut to about so many bytes, after a sentence if one ends near enough.
pub fn shortened(text: &str, longest: usize) -> String {
    if text.len() <= longest {
        return text.to_owned();
    }
    let start = &text[..text.floor_char_boundary(longest)];
    let ends_sentence = |&at: &usize| text[at + 2..].starts_with(char::is_uppercase);
    let mut stops = start.rmatch_indices(". ").map(|(at, _)| at);
    match stops.find(ends_sentence).filter(|&at| at > longest / 2) {
        Some(stop) => start[..=stop].to_owned(),
        None => format!("{}…", &start[..start.rfind(' ').unwrap_or(start.len())]),
    }
}
