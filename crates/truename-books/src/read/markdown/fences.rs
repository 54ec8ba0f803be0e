//! The fences that Obsidian's plugins draw, and the indented text of MkDocs's boxes. Both are code
//! everywhere else.
//!
//! They are shown as their plugins would show them, by reading their text as Markdown of its own.
//! No link is written in them. One whose language is `ad-note` is read so:
//!
//! ```text
//! title: Aloft
//! collapse: open    ->  a quotation, with the title "Aloft" and then "Hold on." on a new line
//! Hold on.
//! ```

use std::ops::Range;

use pulldown_cmark::CodeBlockKind;
use truename::internal::collapse_spaces;
use truename::rules::Role;

use super::dialect::Effect;
use super::mend::mended;
use super::{MarkdownReader, statblock};
use crate::document::{Container, RunOrigin};

/// The keys that may begin a block of the Admonition plugin, besides `title`.
const ADMONITION_KEYS: [&str; 3] = ["collapse:", "icon:", "color:"];

/// What begins a box or a tab whose text is indented under it.
const INDENTED_BOX_MARKS: [&str; 4] = ["!!! ", "??? ", "???+ ", "=== \""];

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
enum Plugin {
    Admonition,
    Statblock,
    Query,
}

/// A fence that is for a plugin, and its text so far.
pub struct Fence {
    plugin: Plugin,
    text: String,
    /// For each piece of the text, the byte at which it begins there, and its bytes in the source.
    /// In a list or a quotation, the marks before each line are in no piece.
    pieces: Vec<(usize, Range<usize>)>,
}

impl Fence {
    /// `None` if a block is really code. `before` is all the source before it.
    pub fn of(kind: &CodeBlockKind, before: &str) -> Option<Self> {
        let plugin = match kind {
            CodeBlockKind::Indented if ends_in_box(before) => Plugin::Admonition,
            CodeBlockKind::Indented => return None,
            CodeBlockKind::Fenced(language) => match language.trim() {
                "statblock" => Plugin::Statblock,
                language if language.starts_with("ad-") => Plugin::Admonition,
                language if QUERIES.contains(&language) => Plugin::Query,
                _ => return None,
            },
        };
        Some(Self { plugin, text: String::new(), pieces: Vec::new() })
    }

    /// Its text, if that is Markdown.
    pub fn markdown(&self) -> Option<&str> {
        matches!(self.plugin, Plugin::Admonition).then_some(&self.text)
    }

    pub fn push(&mut self, text: &str, span: Range<usize>) {
        self.pieces.push((self.text.len(), span));
        self.text.push_str(text);
    }

    /// Where a byte of its text is in the source.
    pub fn in_source(&self, at: usize) -> usize {
        // The first piece begins at 0.
        let place = self.pieces.partition_point(|(start, _)| *start <= at) - 1;
        let (start, span) = &self.pieces[place];
        span.end.min(span.start + (at - start))
    }
}

/// Whether the indent at the end of some text puts what follows under a line such as `!!! note`.
fn ends_in_box(text: &str) -> bool {
    let mut lines = text.rsplit('\n');
    let indent = lines.next().unwrap_or_default().len();
    let is_outside = |line: &&str| {
        let words = line.trim_start();
        !words.is_empty() && line.len() - words.len() < indent
    };
    let Some(line) = lines.find(is_outside) else { return false };
    INDENTED_BOX_MARKS.iter().any(|mark| line.trim_start().starts_with(mark))
}

impl MarkdownReader<'_> {
    pub(super) fn fence(&mut self, fence: &Fence, span: Range<usize>) {
        if self.pen_at(span.start).is_none() {
            return;
        }
        let origin = self.origin(span.start..span.start);
        let depth = self.builder.containers().len();
        match fence.plugin {
            Plugin::Admonition => self.admonition(fence, origin),
            Plugin::Statblock => self.statblock(&fence.text, origin),
            Plugin::Query => self.builder.omit("a plugin's query", origin),
        }
        self.builder.close_to(depth);
    }

    /// A reader for some text in a fence, which the file's style sheets still apply to.
    fn inner_reader<'t>(&'t mut self, text: &'t str, origin: RunOrigin) -> MarkdownReader<'t> {
        let reader = MarkdownReader::new(text, self.builder, self.sheets, self.is_vault);
        MarkdownReader { fence_origin: Some(origin), ..reader }
    }

    fn admonition(&mut self, fence: &Fence, origin: RunOrigin) {
        self.builder.open(Container::Quote);
        let text = mended(&fence.text);
        let mut reader = self.inner_reader(&text, origin);
        reader.mark_admonition_keys();
        reader.read_from(0);
        // The last line's end must stay, or the closing fence would no longer begin a line.
        let last_word_end = text.trim_end().len();
        for span in reader.dialect.concealed {
            let (start, end) = (span.start, span.end.min(last_word_end));
            if start < end {
                self.dialect.concealed.push(fence.in_source(start)..fence.in_source(end));
            }
        }
    }

    /// Of the keys at the top of an admonition, only the title's value is shown.
    fn mark_admonition_keys(&mut self) {
        let mut start = 0;
        // Each key is given once, so any further lines that look like them are text.
        for line in self.source.split_inclusive('\n').take(1 + ADMONITION_KEYS.len()) {
            if line.starts_with("title:") {
                self.dialect.add(start..start + "title:".len(), Effect::Hidden);
                self.dialect.add(start..start + line.trim_end().len(), Effect::Title);
            } else if ADMONITION_KEYS.iter().any(|key| line.starts_with(key)) {
                self.dialect.add(start..start + line.len(), Effect::Hidden);
            } else {
                break;
            }
            start += line.len();
        }
    }

    /// Its words are data, so only its author's own links are links.
    fn statblock(&mut self, yaml: &str, origin: RunOrigin) {
        let Some(statistics) = statblock::statistics(yaml) else {
            return self.builder.omit("a stat block with no statistics of its own", origin);
        };
        self.builder.open(Container::Quote);
        for statblock::Statistic { label, text } in statistics {
            let label = collapse_spaces(&label.replace('*', ""));
            // Some blocks repeat the label in the value.
            let text = text.strip_prefix(&format!("{label} ")).unwrap_or(&text);
            let line = format!("**{label}** {text}");
            let label_end = line.len() - text.len() - 1;
            let mut reader = self.inner_reader(&line, origin);
            reader.dialect.add(0..label_end, Effect::Role(Role::Label));
            reader.dialect.add(label_end..line.len(), Effect::Opaque);
            reader.read_from(0);
        }
    }
}
