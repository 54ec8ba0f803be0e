//! What a link calls each heading of a file.
//!
//! GitHub and Obsidian each have a rule for a heading's words, and another for its repeats:
//!
//! ```text
//! heading            GitHub        Obsidian
//! # Pilot            pilot         Pilot
//! ## Notes           notes         Notes
//! # Rower {.class}   rower-class   Rower {.class}
//! ## Notes           notes-1       Rower {.class}#Notes
//! ```

use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::collapse_spaces;
use unicode_normalization::char::is_combining_mark;

use crate::document::{Document, Heading, RunOrigin};

/// How a link is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkStyle {
    /// `[Dodge](feats.md#dodge)`
    Markdown,
    /// `[[./feats#Dodge|Dodge]]`, as Obsidian reads it.
    Wiki,
}

/// For each heading, its own `#id`, or else what GitHub makes of it.
pub(crate) fn github_anchors(document: &Document) -> Vec<String> {
    let mut repeats = FxHashMap::default();
    let mut anchors = Vec::with_capacity(document.headings.len());
    for heading in &document.headings {
        let words = shown_words(document, heading);
        if matches!(heading.origin, RunOrigin::Bytes { .. }) {
            // GitHub shows a heading's braces, so they are in its anchor too.
            let slug = github_slug(&format!("{words}{}", heading.braces));
            let anchor = number_if_repeated(&slug, &mut repeats);
            anchors.push(heading.attributes.id.clone().unwrap_or(anchor));
        } else {
            // A Word file or a spreadsheet is written out with no braces.
            anchors.push(number_if_repeated(&github_slug(words.trim()), &mut repeats));
        }
    }
    anchors
}

/// `repeats` has each anchor that is taken, with the last number that was put after it.
fn number_if_repeated(slug: &str, repeats: &mut FxHashMap<String, usize>) -> String {
    let mut anchor = slug.to_owned();
    while repeats.contains_key(&anchor) {
        let count = repeats.entry(slug.to_owned()).or_default();
        *count += 1;
        anchor = format!("{slug}-{count}");
    }
    repeats.insert(anchor.clone(), 0);
    anchor
}

pub(crate) fn github_slug(title: &str) -> String {
    let is_kept = |letter: char| {
        letter.is_alphanumeric() || " -_".contains(letter) || is_combining_mark(letter)
    };
    title.to_lowercase().replace(|letter| !is_kept(letter), "").replace(' ', "-")
}

/// For each heading, what Obsidian calls it: its Markdown, and for a repeat those above it too.
/// `source` is empty if the document was not read from Markdown.
pub(crate) fn wiki_anchors(document: &Document, source: &str) -> Vec<String> {
    let mut seen = FxHashSet::default();
    let mut trail: Vec<(usize, String)> = Vec::new();
    let mut anchors = Vec::with_capacity(document.headings.len());
    for heading in &document.headings {
        let markup = &document.paragraphs[heading.paragraph].markup;
        let anchor = match source.get(markup.start as usize..markup.end as usize) {
            None | Some("") => wiki_anchor(shown_words(document, heading)),
            Some(written) => wiki_anchor(written),
        };
        trail.retain(|(level, _)| *level < heading.level);
        trail.push((heading.level, anchor.clone()));
        if seen.insert(anchor.to_lowercase()) {
            anchors.push(anchor);
        } else {
            let parts: Vec<&str> = trail.iter().map(|(_, part)| part.as_str()).collect();
            anchors.push(parts.join("#"));
        }
    }
    anchors
}

/// Obsidian takes these marks for spaces when it compares headings, and a link cannot hold them.
pub(crate) fn wiki_anchor(title: &str) -> String {
    let marks = ['#', '|', '^', ':', '%', '[', ']', '\\', '<', '>', '`', '*', '$', '~', '"'];
    collapse_spaces(&title.replace(marks, " "))
}

fn shown_words<'a>(document: &'a Document, heading: &Heading) -> &'a str {
    &document.text[document.span(&document.paragraphs[heading.paragraph])]
}
