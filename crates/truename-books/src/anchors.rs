//! What a link calls each heading of a file.

use rustc_hash::FxHashMap;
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

/// For each heading, its own `#id`, or else what GitHub makes of it. GitHub shows a heading's
/// braces, so they are in its anchor too, and it numbers the repeats.
pub(crate) fn github_anchors(document: &Document) -> Vec<String> {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    let anchors = document.headings.iter().map(|heading| {
        let is_markdown = matches!(heading.origin, RunOrigin::Bytes { .. });
        let words = &document.text[document.span(&document.paragraphs[heading.paragraph])];
        // A Word file or a spreadsheet is written out with no braces.
        let braces = if is_markdown { heading.braces.as_str() } else { "" };
        let slug =
            github_slug(&format!("{}{braces}", if is_markdown { words } else { words.trim() }));
        let mut anchor = slug.clone();
        while counts.contains_key(&anchor) {
            let count = counts.entry(slug.clone()).or_default();
            *count += 1;
            anchor = format!("{slug}-{count}");
        }
        counts.insert(anchor.clone(), 0);
        heading.attributes.id.clone().filter(|_| is_markdown).unwrap_or(anchor)
    });
    anchors.collect()
}

pub(crate) fn github_slug(title: &str) -> String {
    let is_kept = |letter: char| {
        letter.is_alphanumeric() || " -_".contains(letter) || is_combining_mark(letter)
    };
    title.to_lowercase().replace(|letter| !is_kept(letter), "").replace(' ', "-")
}

/// For each heading, what Obsidian calls it: its Markdown, and for a repeat those above it too.
pub(crate) fn wiki_anchors(document: &Document, source: &str) -> Vec<String> {
    let written = |heading: &Heading| {
        let markup = &document.paragraphs[heading.paragraph].markup;
        let own = source.get(markup.start as usize..markup.end as usize);
        let shown = || &document.text[document.span(&document.paragraphs[heading.paragraph])];
        wiki_anchor(own.filter(|own| !own.is_empty()).unwrap_or_else(shown))
    };
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    let mut open: Vec<(usize, String)> = Vec::new();
    let anchors = document.headings.iter().map(|heading| {
        let own = written(heading);
        open.retain(|(level, _)| *level < heading.level);
        open.push((heading.level, own.clone()));
        let count = counts.entry(own.to_lowercase()).or_default();
        *count += 1;
        match count {
            1 => own,
            _ => open.iter().map(|(_, anchor)| anchor.as_str()).collect::<Vec<_>>().join("#"),
        }
    });
    anchors.collect()
}

/// Obsidian takes these marks for spaces when it compares headings, and a link cannot hold them.
pub(crate) fn wiki_anchor(title: &str) -> String {
    let marks = ['#', '|', '^', ':', '%', '[', ']', '\\', '<', '>', '`', '*', '$', '~', '"'];
    collapse_spaces(&title.replace(marks, " "))
}
