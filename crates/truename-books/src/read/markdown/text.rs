//! The text within a Markdown paragraph: its styles, its HTML and its [zones](super::dialect).

use std::ops::Range;

use truename::rules::Role;

use super::Reader;
use super::dialect::Effect;
use crate::document::{Link, Pen, Style, Syntax};
use crate::read::html::{Token, each_piece, each_token};

impl Reader<'_, '_> {
    /// How text that begins at a byte is written, or nothing if it is not shown.
    pub(super) fn pen_at(&mut self, at: usize) -> Option<Pen> {
        self.dialect.zones.retain(|zone| zone.span.end > at);
        if self.html.is_hidden() {
            return None;
        }
        let syntax = match self.html.is_inline() {
            _ if self.stand_in.is_some() => Syntax::Fixed,
            _ if self.is_in_html_block => Syntax::Html,
            true => Syntax::Mixed,
            false => Syntax::Markdown,
        };
        let style = self.styles.last().copied().unwrap_or_default();
        let mut pen = Pen { style, link: self.link, role: Role::Prose, syntax };
        self.html.apply(&mut pen);
        for zone in self.dialect.zones.iter_mut().filter(|zone| zone.span.start <= at) {
            match &zone.effect {
                Effect::Hidden | Effect::Template => return None,
                Effect::Opaque => pen.role = Role::Opaque,
                Effect::Title => {
                    (pen.role, pen.style) = (Role::Opaque, pen.style | Style::BOLD);
                    self.line_has_title = true;
                }
                Effect::Fixed => pen.syntax = Syntax::Fixed,
                Effect::Styled(style) => pen.style |= *style,
                Effect::Linked(link) => pen.link = pen.link.or(Some(*link)),
                Effect::Addressed(span) => {
                    let address = self.source[span.clone()].to_owned();
                    let link = self.builder.link(Link { address, is_wiki: false });
                    (zone.effect, pen.link) = (Effect::Linked(link), pen.link.or(Some(link)));
                }
                Effect::Role(role) => pen.role = role.clone(),
            }
        }
        Some(pen)
    }

    /// Whether all of these bytes are in a comment or a template's tag.
    pub(super) fn is_hidden(&self, span: &Range<usize>) -> bool {
        self.dialect.zones.iter().any(|zone| {
            matches!(zone.effect, Effect::Hidden | Effect::Template)
                && zone.span.start <= span.start
                && span.start < zone.span.end
                && self.source[zone.span.end.min(span.end)..span.end].trim().is_empty()
        })
    }

    /// Looks for syntax at a byte, unless it is within other syntax that is not shown.
    pub(super) fn scan(&mut self, at: usize, is_line: bool) {
        if self.is_in_code || self.is_hidden(&(at..at)) {
            return;
        }
        let known = self.dialect.zones.len();
        if is_line {
            self.dialect.scan_line(at);
        } else {
            self.dialect.scan(at);
        }
        if self.dialect.zones[known..].iter().any(|zone| zone.effect == Effect::Template) {
            self.builder.omit("a template's tag", self.origin(at..at + 1));
        }
    }

    /// Notes that an event within a paragraph has come.
    pub(super) fn meet(&mut self, span: &Range<usize>) {
        if self.stand_in.is_none() {
            self.builder.cover(span);
        }
        if std::mem::take(&mut self.is_at_line_start) {
            self.box_edge(span.start);
            self.scan(span.start, true);
        }
    }

    /// Adds `text`, which is what these bytes of the file read as.
    pub(super) fn text(&mut self, text: &str, span: Range<usize>) {
        if text.len() != span.len() {
            return self.whole(text, span, Style::empty());
        }
        let mut at = span.start;
        let mut opener = self.dialect.next_opener(span.clone());
        while at < span.end {
            let mut end = self.next_edge(at, span.end);
            // Most openers open nothing, so the text goes on to the first that does.
            while let Some(mark) = opener.filter(|&mark| mark < end) {
                self.scan(mark, false);
                opener = self.dialect.next_opener(mark + 1..span.end);
                end = self.next_edge(at, span.end);
            }
            let piece = text.get(at - span.start..end - span.start).unwrap_or_default();
            self.whole(piece, at..end, Style::empty());
            at = end;
        }
    }

    /// The next place after `at` where a zone begins or ends, or else `limit`.
    fn next_edge(&self, at: usize, limit: usize) -> usize {
        let edges = self.dialect.zones.iter().flat_map(|zone| [zone.span.start, zone.span.end]);
        edges.filter(|&edge| edge > at).fold(limit, usize::min)
    }

    /// Adds text that cannot be divided.
    pub(super) fn whole(&mut self, text: &str, span: Range<usize>, style: Style) {
        if let Some(mut pen) = self.pen_at(span.start) {
            pen.style |= style;
            self.builder.text(text, &pen, self.origin(span));
        }
    }

    /// Adds bytes of the file as they are, and links nothing in them.
    pub(super) fn verbatim(&mut self, span: Range<usize>) {
        self.dialect.add(span.clone(), Effect::Opaque);
        let text = &self.source[span.clone()];
        if self.dialect.is_in_heading && !self.html.is_hidden() {
            self.heading_words.push_str(text);
        }
        self.whole(text, span, Style::empty());
    }

    /// What lies between two dollar signs may be prose after all, with something hidden in it.
    pub(super) fn maths(&mut self, span: Range<usize>) {
        self.dialect.add(span.clone(), Effect::Opaque);
        let text = &self.source[span.clone()];
        if text.contains("</") {
            self.read_html(text, span.start);
        } else if text.contains("%%") || text.contains("<!--") {
            self.text(text, span);
        } else {
            self.verbatim(span);
        }
    }

    pub(super) fn end_line(&mut self, span: Range<usize>, is_hard: bool) {
        self.is_at_line_start = true;
        if self.dialect.is_in_heading {
            self.heading_words.push(' ');
        }
        // Obsidian ends a line wherever its author did.
        let is_break = std::mem::take(&mut self.line_has_title) || is_hard || self.is_vault;
        if self.pen_at(span.start).is_none() {
            return;
        }
        if is_break {
            self.builder.line_break(self.origin(span));
        } else {
            self.whole("\n", span, Style::empty());
        }
    }

    /// Reads HTML that begins at byte `start` of the file.
    pub(super) fn read_html(&mut self, html: &str, start: usize) {
        each_token(html, |token, own| {
            let span = start + own.start..start + own.end;
            let is_in_zone = self.is_hidden(&(span.start..span.start));
            match token {
                Token::Text => {
                    self.markdown_in_html(&html[own.clone()], span.start);
                    each_piece(&html[own], |text, piece| {
                        self.text(&text, span.start + piece.start..span.start + piece.end);
                    });
                }
                _ if is_in_zone => {}
                Token::Start(tag) if self.html.is_words(tag) => self.verbatim(span),
                Token::Start(tag) => {
                    let (pen, origin) = (self.pen_at(span.start), self.origin(span));
                    self.html.start(tag, &pen.unwrap_or_default(), self.builder, origin);
                }
                Token::End(name) if self.html.is_part_of_name(name) => self.verbatim(span),
                Token::End(name) => self.html.end(name, self.builder),
                // An empty line ends a block of HTML, and not a comment in it.
                Token::Comment => self.scan(span.start, false),
            }
        });
    }
}
