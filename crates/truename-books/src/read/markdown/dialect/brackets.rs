//! Brackets, and the braces that give attributes to what comes before them.

use std::ops::Range;

use truename::rules::{Marking, Role};

use super::lookahead::LONGEST_BRACKET;
use super::{Dialect, Effect};
use crate::document::attributes::{Attributes, is_exemption};
use crate::read::html::hides;

impl Dialect<'_> {
    /// A marked span, a field, or brackets that would make a link's own into something else.
    pub(super) fn brackets(&mut self, at: usize) {
        let Some(closing) = self.closing_bracket(at) else { return };
        let Some((end, attributes)) = self.braces_at(closing + 1) else {
            return self.bare_brackets(at, closing);
        };
        if self.is_hiding(&self.source[closing + 2..end - 1]) {
            self.conceal(at..end);
        } else {
            self.add_between_marks(at..end, at + 1..closing, Effect::Role(role(&attributes)));
        }
    }

    /// The bracket that closes the one at a byte, if it is near and in the same paragraph.
    fn closing_bracket(&self, at: usize) -> Option<usize> {
        let mut depth = 0;
        let mut previous = 0;
        for (offset, byte) in self.source[at..].bytes().take(LONGEST_BRACKET).enumerate() {
            match (previous, byte) {
                (b'\n', b'\n') => return None,
                (b'\\', _) => {}
                (_, b'[') => depth += 1,
                (_, b']') => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                return Some(at + offset);
            }
            previous = byte;
        }
        None
    }

    /// Brackets with no attributes after them.
    fn bare_brackets(&mut self, at: usize, closing: usize) {
        self.inline_field(at, "]");
        // What follows may be meant as an address, though the parser finds it ill formed.
        let end = match self.source.as_bytes().get(closing + 1) {
            Some(b'(') => self.ahead.after_in_line(")", closing).unwrap_or(closing),
            Some(b':') if self.follows_space(at) => self.ahead.line_end(closing),
            _ => closing,
        };
        self.add(at..end, Effect::Fixed);
        if self.source[closing..end].starts_with("](") {
            self.refused_link(at..closing, closing + 2..end - 1);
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
        if !self.source[at..].starts_with('{') {
            return None;
        }
        let end = self.ahead.after_near("}", at)?;
        Some((end, Attributes::parse(&self.source[at + 1..end - 1]).ok()?))
    }

    /// `{: .wide }`, `{.wide width=50%}`, a picture's `{top:0}`, or Kramdown's `{::comment}`.
    pub(super) fn attribute_list(&mut self, at: usize) {
        if self.source[at..].starts_with("{::comment}") {
            let closed =
                self.ahead.after("{:/", at + 2).and_then(|name| self.ahead.after("}", name));
            self.conceal(at..closed.unwrap_or(self.source.len()));
        } else if let Some(end) = self.ahead.after_near("}", at)
            && is_attribute_list(&self.source[at + 1..end - 1])
        {
            self.add(at..end, Effect::Hidden);
        }
    }

    /// Whether what stands in some braces gives a class or a style that hides.
    pub(super) fn is_hiding(&self, inside: &str) -> bool {
        let Ok(attributes) = Attributes::parse(inside.trim_start_matches(':')) else {
            return false;
        };
        attributes.classes.iter().any(|class| self.sheets.hides_class(class))
            || attributes.last("style").is_some_and(|style| hides(&style))
    }

    /// Kramdown's `{: .hidden}` hides the block whose first or last line it is.
    pub fn scan_block(&mut self, span: &Range<usize>) {
        let block = self.source[span.clone()].trim_end();
        // The cheap tests come first, since this is asked of every block.
        let is_hidden_above = block.starts_with("{:")
            && block.lines().next().is_some_and(|line| self.is_hiding_line(line));
        let is_hidden_below = block.ends_with('}')
            && block.rsplit_once('\n').is_some_and(|(_, line)| self.is_hiding_line(line));
        if is_hidden_above || is_hidden_below {
            self.concealed.push(span.start..span.start + block.len());
            self.add(span.clone(), Effect::Hidden);
        }
    }

    fn is_hiding_line(&self, line: &str) -> bool {
        let Some(rest) = line.trim_end().strip_prefix("{:") else { return false };
        rest.strip_suffix('}').is_some_and(|inside| self.is_hiding(inside))
    }

    /// The same hides the emphasis or the link that it follows.
    pub fn scan_span(&mut self, span: &Range<usize>) {
        let Some(rest) = self.source[span.end..].strip_prefix("{:") else { return };
        let near = &rest[..rest.floor_char_boundary(LONGEST_BRACKET)];
        if let Some((inside, _)) = near.split_once('}')
            && self.is_hiding(inside)
        {
            self.concealed.push(span.start..span.end + "{:}".len() + inside.len());
            self.add(span.clone(), Effect::Hidden);
        }
    }
}

/// Whether what stands in some braces is attributes or CSS, and not such words as `{#3}` or
/// `{a b}`.
fn is_attribute_list(inside: &str) -> bool {
    let is_number = inside.trim_start_matches(['.', '#', ':']).starts_with(char::is_numeric);
    if inside.is_empty() || is_number || inside.contains(['{', '[', '<', '\n']) {
        return false;
    }
    let is_css = inside.contains(':') && !inside.contains(' ');
    inside.starts_with(':') || is_css || Attributes::parse(inside).is_ok()
}

/// What the attributes of a marked span make of its words.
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
