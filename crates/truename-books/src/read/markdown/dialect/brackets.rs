//! Brackets, and the braces that give attributes to what comes before them.

use std::ops::Range;

use truename::rules::{Marking, Role};

use super::{Dialect, Effect, LONGEST_BRACKET};
use crate::document::attributes::{Attributes, is_exemption};
use crate::read::html::hides;

impl Dialect<'_> {
    /// A marked span, a field, or brackets that would make a link's own into something else.
    pub(super) fn brackets(&mut self, at: usize) {
        let mut depth = 0;
        let near = &self.source.as_bytes()[at..self.source.len().min(at + LONGEST_BRACKET)];
        let closing = near.iter().enumerate().position(|(offset, &byte)| {
            let is_escaped = offset > 0 && near[offset - 1] == b'\\';
            depth +=
                i32::from(byte == b'[' && !is_escaped) - i32::from(byte == b']' && !is_escaped);
            depth == 0
        });
        let Some(closing) = closing.map(|offset| at + offset) else { return };
        if self.source[at..closing].contains("\n\n") {
            return;
        }
        match self.braces_at(closing + 1) {
            Some((end, _)) if self.is_hiding(&self.source[closing + 2..end - 1]) => {
                self.add(at..end, Effect::Hidden);
            }
            Some((end, attributes)) => {
                self.add(at..at + 1, Effect::Hidden);
                self.add(at + 1..closing, Effect::Role(role(&attributes)));
                self.add(closing..end, Effect::Hidden);
            }
            None => {
                self.inline_field(at, "]");
                // What follows may be meant as an address, though the parser finds it ill formed.
                let end = match self.source.as_bytes().get(closing + 1) {
                    Some(b'(') => self.after_in_line(")", closing).unwrap_or(closing),
                    Some(b':') if self.follows_space(at) => self.line_end(closing),
                    _ => closing,
                };
                self.add(at..end, Effect::Fixed);
                if self.source[closing..end].starts_with("](") {
                    self.refused_link(at..closing, closing + 2..end - 1);
                }
            }
        }
    }

    /// A link that the parser refuses, for a space in its address or another link in its words.
    fn refused_link(&mut self, words: Range<usize>, address: Range<usize>) {
        let path = self.source[address.clone()].split('#').next().unwrap_or_default();
        let is_path = path.starts_with('/') || path.ends_with(".md");
        let is_plain = !self.source[..words.start].ends_with(['\\', '!']);
        if is_path && is_plain {
            self.add(words.start..words.start + 1, Effect::Hidden);
            self.add(words.end..address.end + 1, Effect::Hidden);
            self.add(words, Effect::Addressed(address));
        }
    }

    /// The end of the braces that begin at a byte, and the attributes in them.
    fn braces_at(&mut self, at: usize) -> Option<(usize, Attributes)> {
        self.source[at..].strip_prefix('{')?;
        let end = self.after_near("}", at)?;
        Some((end, Attributes::parse(&self.source[at + 1..end - 1]).ok()?))
    }

    /// `{: .wide }`, `{.wide width=50%}`, a picture's `{top:0}`, or Kramdown's `{::comment}`.
    pub(super) fn attribute_list(&mut self, at: usize) {
        if self.source[at..].starts_with("{::comment}") {
            let closed = self.after("{:/", at + 2).and_then(|name| self.after("}", name));
            self.conceal(at..closed.unwrap_or(self.source.len()));
        } else if let Some(end) = self.after_near("}", at) {
            let inside = &self.source[at + 1..end - 1];
            let is_number = inside
                .trim_start_matches(['.', '#', ':'])
                .starts_with(|one: char| one.is_numeric());
            let is_style =
                inside.starts_with(':') || (inside.contains(':') && !inside.contains(' '));
            let is_list = is_style || (!inside.is_empty() && Attributes::parse(inside).is_ok());
            if is_list && !is_number && !inside.contains(['{', '[', '<', '\n']) {
                self.add(at..end, Effect::Hidden);
            }
        }
    }

    /// Whether what stands in some braces gives a class or a style that hides.
    pub(super) fn is_hiding(&self, inside: &str) -> bool {
        Attributes::parse(inside.trim_start_matches(':')).is_ok_and(|attributes| {
            attributes.classes.iter().any(|class| self.sheets.hides_class(class))
                || attributes.last("style").is_some_and(|style| hides(&style))
        })
    }

    /// Kramdown's `{: .hidden}` hides the block whose first or last line it is.
    pub fn scan_block(&mut self, span: &Range<usize>) {
        let block = self.source[span.clone()].trim_end();
        let first = block.starts_with("{:").then(|| block.lines().next()).flatten();
        let last = block.ends_with('}').then(|| block.rsplit_once('\n')).flatten();
        let mut lines = first.into_iter().chain(last.map(|(_, line)| line));
        let inside = |line| str::strip_prefix(line, "{:")?.trim_end().strip_suffix('}');
        if lines.any(|line| inside(line).is_some_and(|inside| self.is_hiding(inside))) {
            self.add(span.clone(), Effect::Hidden);
        }
    }

    /// The same hides the emphasis or the link that it follows.
    pub fn scan_span(&mut self, span: &Range<usize>) {
        let Some(rest) = self.source[span.end..].strip_prefix("{:") else { return };
        let near = &rest[..rest.floor_char_boundary(LONGEST_BRACKET)];
        if near.split_once('}').is_some_and(|(inside, _)| self.is_hiding(inside)) {
            self.add(span.clone(), Effect::Hidden);
        }
    }
}

fn role(attributes: &Attributes) -> Role {
    if attributes.classes.iter().any(|class| is_exemption(class)) {
        return Role::Opaque;
    }
    let marking = Marking {
        kind: attributes.classes.first().cloned(),
        hints: attributes.all("hint"),
        id: attributes.last("target"),
    };
    Role::Marked(Box::new(marking))
}
