//! What an entry does, in the first of its own sentences that say so.
//!
//! A spell begins with its statistics and a feat with some colour, and a reader who points at either
//! wants its effect. So each paragraph is given a [`Worth`]. The summary begins at the first of the
//! best, and goes on through later ones that may finish its thought, as a list does.
//!
//! ```text
//! You are a child of the wind.        Prose
//! **Range** 30 feet                   Statistics
//! **Benefit:** You fly a long way.    Effect: the summary is `You fly a long way.`
//! ```

use truename::internal::{collapse_spaces, join_list, key};
use truename::rules::{EntryId, Role};
use truename_books::document::{Container, Document, Node, Paragraph, Purpose, Style};
use truename_books::internal::Place;

use super::Pages;

/// A summary is cut at about this many bytes, which is a few lines of a preview.
const LONGEST_SUMMARY: usize = 360;

/// The labels of a paragraph that says what its entry does.
const EFFECT_LABELS: [&str; 5] = ["benefit", "benefits", "effect", "effects", "description"];

/// What a paragraph has to say, from the most useful to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    /// It has one of the [`EFFECT_LABELS`].
    Effect,
    Prose,
    /// Sentences with any other label, such as `Special`.
    LabelledProse,
    /// What is no sentence, or is all in italics as colour is.
    Fragment,
    Statistics,
    Cell,
}

pub fn of(pages: &Pages, entry: EntryId) -> String {
    let Some(place) = pages.book.place(entry) else { return of_stub(pages, entry) };
    let rated = rated_paragraphs(pages, entry, place);
    let Some(best) = rated.iter().map(|(worth, _)| *worth).min() else {
        return of_children(pages, entry);
    };
    let least_worth = best.max(Worth::Fragment);
    let mut summary = String::new();
    for (worth, text) in rated.iter().skip_while(|(worth, _)| *worth != best) {
        if summary.len() > LONGEST_SUMMARY {
            break;
        }
        if *worth <= least_worth {
            summary.extend([" ", text]);
        }
    }
    shortened(&collapse_spaces(&summary), LONGEST_SUMMARY)
}

/// The worth and the text of each of an entry's paragraphs that has any words.
fn rated_paragraphs(pages: &Pages, entry: EntryId, place: Place) -> Vec<(Worth, String)> {
    let chapter = &pages.book.chapters()[place.chapter];
    let document = chapter.document();
    let mut rated = Vec::new();
    for (at, paragraph) in chapter.paragraphs_of(entry, place.section) {
        if paragraph.purpose != Purpose::Text || pages.is_in_a_note(place.chapter, at) {
            continue;
        }
        let mut text = chapter.text_without_prerequisites(at);
        if !text.contains(char::is_alphanumeric) {
            continue;
        }
        let worth = worth_of(document, paragraph, text.trim());
        if worth == Worth::Effect
            && let Some(effect) = text.strip_prefix(first_run(document, paragraph))
        {
            text = effect.trim_start_matches([':', '.']).to_owned();
        }
        rated.push((worth, text));
    }
    rated
}

/// An entry with no text of its own is summed up by the names of its parts.
fn of_children(pages: &Pages, entry: EntryId) -> String {
    let children = pages.catalogue.children(entry).iter();
    let names: Vec<String> = children.map(|&child| pages.rules.entry(child).name.clone()).collect();
    shortened(&join_list(&names, "and"), LONGEST_SUMMARY)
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
    match pages.parent_name(first) {
        Some(parent) => format!("{parent}: {}", pages.summary(first)),
        None => pages.summary(first).to_owned(),
    }
}

fn worth_of(document: &Document, paragraph: &Paragraph, text: &str) -> Worth {
    if paragraph.cell.is_some() || text.starts_with('|') {
        return Worth::Cell;
    }
    if document.runs[paragraph.runs.start].role != Role::Label {
        let looks = &document.looks[paragraph.runs.clone()];
        let is_in_italics = looks.iter().all(|look| look.style.contains(Style::ITALIC));
        return if is_sentence(text) && !is_in_italics { Worth::Prose } else { Worth::Fragment };
    }
    if is_statistics(document, paragraph) {
        Worth::Statistics
    } else if EFFECT_LABELS.contains(&key(first_run(document, paragraph)).as_str()) {
        Worth::Effect
    } else {
        Worth::LabelledProse
    }
}

fn first_run<'a>(document: &'a Document, paragraph: &Paragraph) -> &'a str {
    &document.text[document.runs[paragraph.runs.start].span.clone()]
}

/// Whether a paragraph is labels and their values, and not a sentence with a label.
pub fn is_statistics(document: &Document, paragraph: &Paragraph) -> bool {
    let runs = &document.runs[paragraph.runs.clone()];
    let Some(last_label) = runs.iter().rfind(|run| run.role == Role::Label) else { return false };
    let value = &document.text[last_label.span.end..document.span(paragraph).end];
    let value = value.trim_start_matches([':', '.', ')', ' ', '\n']).trim_end();
    runs[0].role == Role::Label && !value.is_empty() && !is_sentence(value)
}

/// Whether some text begins and ends as a sentence does, and has at least three words.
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
    // A stop before a small letter ends an abbreviation, and one in the first half leaves too little.
    for (stop, _) in start.rmatch_indices(". ") {
        if stop > longest / 2 && text[stop + ". ".len()..].starts_with(char::is_uppercase) {
            return start[..=stop].to_owned();
        }
    }
    format!("{}…", &start[..start.rfind(' ').unwrap_or(start.len())])
}
