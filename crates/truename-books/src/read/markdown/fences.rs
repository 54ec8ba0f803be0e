//! The fences that Obsidian's plugins draw, and that are code everywhere else.
//!
//! They are shown as their plugins would show them, and no link is written in them.

use std::ops::Range;

use truename::internal::collapse_spaces;
use truename::rules::Role;

use super::dialect::Effect;
use super::{Reader, statblock};
use crate::document::{Container, RunOrigin};
use crate::read::html::Sheets;

/// The keys that may begin a block of the Admonition plugin, besides `title`.
const ADMONITION_KEYS: [&str; 3] = ["collapse:", "icon:", "color:"];

/// Fences that ask a plugin for something that only it can make.
const QUERIES: [&str; 10] = [
    "dataview",
    "dataviewjs",
    "query",
    "tasks",
    "base",
    "leaflet",
    "button",
    "encounter",
    "encounter-table",
    "table-of-contents",
];

#[derive(Clone, Copy)]
pub enum Fence {
    Admonition,
    Statblock,
    Query,
}

impl Fence {
    pub fn of(language: &str) -> Option<Self> {
        match language.trim() {
            "statblock" => Some(Self::Statblock),
            language if language.starts_with("ad-") => Some(Self::Admonition),
            language => QUERIES.contains(&language).then_some(Self::Query),
        }
    }
}

impl Reader<'_, '_> {
    pub(super) fn fence(&mut self, fence: Fence, text: &str, span: Range<usize>) {
        if self.pen_at(span.start).is_none() {
            return;
        }
        let (origin, depth) =
            (self.origin(span.start..span.start), self.builder.containers().len());
        match fence {
            Fence::Admonition => self.admonition(text, origin),
            Fence::Statblock => self.statblock(text, origin),
            Fence::Query => self.builder.omit("a plugin's query", origin),
        }
        self.builder.close_to(depth);
    }

    /// A reader for some text in a fence, which the file's style sheets still apply to.
    fn within<'t>(&'t mut self, text: &'t str, origin: RunOrigin) -> Reader<'t, 't> {
        let sheets = self.dialect.sheets.source;
        let mut reader = Reader::new(text, self.builder, self.is_vault, Some(origin));
        (reader.dialect.sheets, reader.html.sheets) = (Sheets::new(sheets), Sheets::new(sheets));
        reader
    }

    fn admonition(&mut self, text: &str, origin: RunOrigin) {
        self.builder.open(Container::Quote);
        let mut reader = self.within(text, origin);
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            let end = start + line.trim_end().len();
            if line.starts_with("title:") {
                reader.dialect.add(start..start + "title:".len(), Effect::Hidden);
                reader.dialect.add(start..end, Effect::Title);
            } else if ADMONITION_KEYS.iter().any(|key| line.starts_with(key)) {
                reader.dialect.add(start..start + line.len(), Effect::Hidden);
            } else {
                break;
            }
            start += line.len();
        }
        reader.run(0);
    }

    /// Its words are data, so only its author's own links are links.
    fn statblock(&mut self, yaml: &str, origin: RunOrigin) {
        let Some(lines) = statblock::lines(yaml) else {
            return self.builder.omit("a stat block with no statistics of its own", origin);
        };
        self.builder.open(Container::Quote);
        for statblock::Line { label, text } in lines {
            let label = collapse_spaces(&label.replace('*', ""));
            let text = text.strip_prefix(&format!("{label} ")).unwrap_or(&text);
            let line = format!("**{label}** {text}");
            let label_end = line.len() - text.len() - 1;
            let mut reader = self.within(&line, origin);
            reader.dialect.add(0..label_end, Effect::Role(Role::Label));
            reader.dialect.add(label_end..line.len(), Effect::Opaque);
            reader.run(0);
        }
    }
}
