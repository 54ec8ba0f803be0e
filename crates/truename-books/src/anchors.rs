//! What a link calls each heading of a file.

use rustc_hash::FxHashMap;
use truename::names::collapse_spaces;

use crate::read::document::Heading;

/// How a link is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkStyle {
    /// `[Dodge](feats.md#dodge)`
    Markdown,
    /// `[[feats#Dodge {.feat}|Dodge]]`, as Obsidian reads it.
    Wiki,
}

/// Markdown tools number the repeats of a heading. Obsidian tells them apart by those above them.
/// A file that is one entry needs no anchor.
pub(crate) fn anchors(headings: &[Heading], style: LinkStyle) -> Vec<String> {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    let mut open: Vec<(usize, String)> = Vec::new();
    let anchors = headings.iter().map(|heading| {
        if heading.level == 0 {
            return String::new();
        }
        let own =
            anchor(if style == LinkStyle::Wiki { &heading.text } else { &heading.name }, style);
        open.retain(|(level, _)| *level < heading.level);
        open.push((heading.level, own.clone()));
        if let Some(id) = heading.attributes.id.clone().filter(|_| style == LinkStyle::Markdown) {
            return id;
        }
        match (*counts.entry(own.clone()).and_modify(|count| *count += 1).or_default(), style) {
            (0, _) => own,
            (repeat, LinkStyle::Markdown) => format!("{own}-{repeat}"),
            (_, LinkStyle::Wiki) => {
                open.iter().map(|(_, anchor)| anchor.as_str()).collect::<Vec<_>>().join("#")
            }
        }
    });
    anchors.collect()
}

pub(crate) fn anchor(title: &str, style: LinkStyle) -> String {
    match style {
        LinkStyle::Markdown => {
            let is_dropped =
                |letter: char| !letter.is_alphanumeric() && !matches!(letter, ' ' | '-' | '_');
            title.to_lowercase().replace(is_dropped, "").replace(' ', "-")
        }
        LinkStyle::Wiki => {
            let kept =
                title.replace(['#', '|', '^', ':', '%', '[', ']', '\\', '<', '>', '`', '*'], " ");
            collapse_spaces(&kept)
        }
    }
}
