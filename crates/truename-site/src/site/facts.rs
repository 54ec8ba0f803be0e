//! The short facts about an entry that an index or a preview may show.
//!
//! Most have labels: `**Level** wizard 3`. Some books put them in front matter, in tags such as
//! `trait/fire`, in the heading, or in a line under it: *Level 3 Evocation (Sorcerer, Wizard)*.
//! They are taken in the order front matter, labels, heading, line, and the first of a label wins.
//!
//! ```text
//! # Gust {.spell}               Range: 30 feet
//! *Level 3 Evocation (Air)*     Level: 3
//!                               Type: Evocation
//! **Range** 30 feet             Traits: Air
//! ```

use indexmap::IndexMap;
use truename::internal::{capitalise, collapse_spaces, key};
use truename::rules::{EntryId, Query, Resolution, Role};
use truename_books::Book;
use truename_books::document::{Document, Field, Paragraph, Purpose, Style};

use super::summary::is_sentence;

/// What books sort their entries by, the most telling first. No other front matter is published,
/// since it may be the author's private notes.
pub const SORTING_LABELS: [&str; 15] = [
    "level",
    "rank",
    "tier",
    "circle",
    "cr",
    "challenge",
    "class",
    "school",
    "tradition",
    "type",
    "category",
    "trait",
    "rarity",
    "size",
    "slot",
];

// In bytes. What is longer than these is prose that only looks like a fact.
const LONGEST_VALUE: usize = 240;
const LONGEST_LABEL: usize = 24;
const LONGEST_CATEGORY_LINE: usize = 100;

/// A value of fewer words may begin with a capital and end in `ft.`, and still be no sentence.
const FEWEST_WORDS_IN_SENTENCE: usize = 5;

pub struct Fact {
    pub label: String,
    /// The label folded, and in the singular.
    pub key: String,
    pub text: String,
}

/// Of those with one label, the first to be added is kept.
#[derive(Default)]
struct Facts(Vec<Fact>);

/// A label folded, and in the singular. A word as short as `gas` is left as it is.
pub fn label_key(label: &str) -> String {
    let mut folded = key(label);
    if folded.ends_with("sses") {
        folded.truncate(folded.len() - 2);
    } else if folded.len() > 3 && folded.ends_with('s') && !folded.ends_with("ss") {
        folded.pop();
    }
    folded
}

impl Facts {
    fn add(&mut self, label: &str, text: &str) {
        if text.is_empty() || text.len() > LONGEST_VALUE || label.len() > LONGEST_LABEL {
            return;
        }
        let key = label_key(label);
        // Prerequisites have a column and a line of their own.
        let is_requirement = key.starts_with("prereq") || key.starts_with("require");
        if !key.is_empty() && !is_requirement && self.0.iter().all(|fact| fact.key != key) {
            self.0.push(Fact { label: capitalise(label), key, text: text.to_owned() });
        }
    }

    /// Adds one fact for each label, with all of its values.
    fn add_lists(&mut self, pairs: &[(&str, String)]) {
        let mut lists: IndexMap<&str, Vec<&str>> = IndexMap::new();
        for (label, value) in pairs {
            lists.entry(label).or_default().push(value);
        }
        for (label, values) in lists {
            self.add(label, &values.join(", "));
        }
    }
}

pub fn of(book: &Book, entry: EntryId) -> Vec<Fact> {
    let Some(place) = book.place(entry) else { return Vec::new() };
    let chapter = &book.chapters()[place.chapter];
    let (document, mut facts) = (chapter.document(), Facts::default());
    let paragraphs: Vec<&Paragraph> =
        chapter.paragraphs_of(entry, place.section).map(|(_, paragraph)| paragraph).collect();
    if place.section == 0 {
        facts.add_lists(&document.front_matter.iter().filter_map(public_field).collect::<Vec<_>>());
    }
    for field in paragraphs.iter().flat_map(|paragraph| document.fields(paragraph)) {
        if !is_sentence(&field.value) || field.value.split(' ').count() < FEWEST_WORDS_IN_SENTENCE {
            facts.add(&field.label, &field.value);
        }
    }
    if let Some(first) = paragraphs.first()
        && let Some(level) = level_in_heading(document, first)
    {
        facts.add("Level", level);
    }
    if let Some(first) = paragraphs.iter().find(|paragraph| paragraph.purpose != Purpose::Heading)
        && let Some(line) = category_line(document, first)
    {
        facts.add_lists(&categories(book, entry, &line));
    }
    facts.0
}

/// A key of front matter or a nested tag, if it is one that entries are sorted by.
fn public_field(field: &Field) -> Option<(&str, String)> {
    let is_sorting = |label: &str| SORTING_LABELS.contains(&label_key(label).as_str());
    if label_key(&field.label) == "tag" {
        let mut parts = field.value.split('/').skip_while(|part| !is_sorting(part));
        return Some((parts.next()?, parts.next()?.replace('-', " ")));
    }
    if !is_sorting(&field.label) {
        return None;
    }
    // The value may be a wiki link: `[[classes/wizard|Wizard]]`.
    let words = field.value.trim_matches(['[', ']']).rsplit('|').next()?;
    Some((&field.label, words.to_owned()))
}

/// The number in `Fireball *Spell 3*`.
fn level_in_heading<'a>(document: &'a Document, heading: &Paragraph) -> Option<&'a str> {
    let last = heading.runs.end - 1;
    let ends_in_italics =
        heading.runs.len() > 1 && document.looks[last].style.contains(Style::ITALIC);
    if heading.purpose != Purpose::Heading || !ends_in_italics {
        return None;
    }
    let (_, number) = document.text[document.runs[last].span.clone()].trim().rsplit_once(' ')?;
    number.parse::<i32>().is_ok().then_some(number)
}

/// A paragraph's text, if it is a short line of its own that is no sentence and has no label.
fn category_line(document: &Document, paragraph: &Paragraph) -> Option<String> {
    let text = document.text[document.span(paragraph)].trim();
    let mut runs = document.runs[paragraph.runs.clone()].iter();
    let is_category = paragraph.purpose == Purpose::Text
        && (paragraph.cell, paragraph.list_depth) == (None, 0)
        && runs.all(|run| run.role != Role::Label)
        && text.len() <= LONGEST_CATEGORY_LINE
        && text.starts_with(|first: char| first.is_uppercase() || first.is_ascii_digit())
        && !text.ends_with(['.', '!', '?', ':']);
    is_category.then(|| collapse_spaces(text))
}

/// The parts of a category line, each with a label. The first is its type, and in `4 HP, 8 STR`
/// each has its own.
fn categories<'a>(book: &'a Book, entry: EntryId, line: &'a str) -> Vec<(&'a str, String)> {
    let (mut found, mut has_type) = (Vec::new(), false);
    let parts = line.split([',', ';', '(', ')', '[', ']']).map(str::trim);
    // What follows a colon is a field, such as a prerequisite.
    let parts = parts.take_while(|part| !part.contains(':'));
    let scores: Vec<_> = parts.clone().filter_map(score).collect();
    if scores.len() > 1 {
        return scores;
    }
    for part in parts {
        let (level, rest) = split_level(part);
        found.extend(level.map(|level| ("Level", level)));
        if rest.is_empty() {
            continue;
        }
        let label =
            if has_type { sorting_kind(book, entry, &rest).unwrap_or("Traits") } else { "Type" };
        has_type = true;
        found.push((label, capitalise(&rest)));
    }
    found
}

/// The label and the number of `8 STR`.
fn score(part: &str) -> Option<(&str, String)> {
    let (number, label) = part.split_once(' ')?;
    let is_score = number.parse::<i32>().is_ok() && label.chars().all(char::is_alphabetic);
    is_score.then(|| (label, number.to_owned()))
}

/// The kind of an entry that has this name, if it is one that books sort by: `class`.
fn sorting_kind<'a>(book: &'a Book, citing: EntryId, name: &str) -> Option<&'a str> {
    let rules = book.rules();
    let named =
        match rules.search(&Query { from: rules.origin(citing), ..Query::new(name) }).resolution {
            Resolution::Ambiguous(candidates) => candidates,
            resolution => resolution.found().into_iter().collect(),
        };
    named.into_iter().map(|entry| rules.kind_name(entry)).find(|kind| SORTING_LABELS.contains(kind))
}

/// The level in `Level 3 Evocation`, `3rd-level evocation` or `Evocation Cantrip`, and the rest.
fn split_level(part: &str) -> (Option<String>, String) {
    let mut words: Vec<&str> = part.split_whitespace().collect();
    let digits = |word: &str| word.chars().take_while(char::is_ascii_digit).collect::<String>();
    for at in 0..words.len() {
        let word = words[at].to_lowercase();
        let next = words.get(at + 1).copied().unwrap_or_default();
        let (level, word_count) = match word.as_str() {
            "cantrip" => ("0".to_owned(), 1),
            "level" => (digits(next), 2),
            _ if word.ends_with("-level") => (digits(&word), 1),
            _ if next.eq_ignore_ascii_case("level") => (digits(&word), 2),
            _ => continue,
        };
        if !level.is_empty() {
            words.drain(at..at + word_count);
            return (Some(level), words.join(" "));
        }
    }
    (None, part.to_owned())
}
