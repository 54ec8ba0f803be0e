//! Footnotes and endnotes. Each is written after the block that first cites it, so that it belongs
//! to the same entry. One that no visible text cites is never read.

use std::collections::VecDeque;
use std::mem;

use rustc_hash::FxHashMap;

use super::format::RunFormat;
use super::{TextPart, WordReader};
use crate::document::{Container, WordPart};
use crate::read::office::xml::Element;
use crate::read::office::{OfficeError, Package, Relations};

#[derive(Clone, Copy)]
struct Note<'a> {
    part: &'a TextPart,
    element: Element<'a>,
}

pub struct Notes<'a> {
    /// By label, such as `f2` or `e1`. A note is taken out when it is first cited.
    by_label: FxHashMap<String, Option<Note<'a>>>,
    /// Those that have been cited and not yet written.
    waiting: VecDeque<(String, Note<'a>)>,
}

/// The footnotes or the endnotes of a document, and their XML.
pub fn open(
    package: &mut Package,
    body: &TextPart,
    which: WordPart,
) -> Result<(TextPart, String), OfficeError> {
    let sort = if which == WordPart::Footnotes { "footnotes" } else { "endnotes" };
    let Some(name) = body.relations.part_of_sort(sort) else {
        return Ok((TextPart { which, relations: Relations::default() }, String::new()));
    };
    Ok((TextPart { which, relations: package.relations(&name)? }, package.text(&name)?))
}

impl<'a> Notes<'a> {
    pub fn new(parts: [(&'a TextPart, Element<'a>); 2]) -> Self {
        let mut by_label = FxHashMap::default();
        for (part, root) in parts {
            for element in root.children() {
                if let Some(label) = label(part.which, element) {
                    by_label.insert(label, Some(Note { part, element }));
                }
            }
        }
        Self { by_label, waiting: VecDeque::new() }
    }

    /// The label of the note that a mark cites, if there is such a note.
    pub fn cite(&mut self, part: WordPart, mark: Element) -> Option<String> {
        let label = label(part, mark)?;
        if let Some(note) = self.by_label.get_mut(&label)?.take() {
            self.waiting.push_back((label.clone(), note));
        }
        Some(label)
    }
}

fn label(part: WordPart, element: Element) -> Option<String> {
    let id: i64 = element.attribute("id")?.parse().ok()?;
    Some(format!("{}{id}", if part == WordPart::Footnotes { 'f' } else { 'e' }))
}

impl WordReader<'_> {
    /// Writes the notes that have been cited, and any that those cite.
    pub fn write_notes(&mut self) {
        while let Some((label, note)) = self.notes.waiting.pop_front() {
            let outer = mem::replace(&mut self.part, note.part);
            self.read_container(Container::Note(label.into()), note.element, RunFormat::default());
            self.part = outer;
        }
    }
}
