//! What is within a Markdown paragraph: its text, styles, links, pictures and HTML.
//!
//! 1. Text is searched for the bytes that may open some [syntax](super::dialect), which adds zones.
//! 2. It is cut wherever a zone begins or ends.
//! 3. Each piece is written with a pen that sums up the emphasis, HTML and zones round it.
//!
//! ```text
//! a ==b== c  ->  the pieces "a ", "==", "b", "==" and " c"
//!            ->  the runs "a ", "b" highlighted, " c"
//! ```

use std::ops::Range;

use pulldown_cmark::Event;
use truename::rules::Role;

use super::MarkdownReader;
use super::dialect::{Dialect, Effect};
use crate::document::{Link, Pen, Picture, Style, Syntax};
use crate::read::html::{Token, each_piece, each_token};

impl<'a> MarkdownReader<'a> {
    /// Takes an event that holds no others.
    pub(super) fn leaf(&mut self, event: &Event, span: Range<usize>) {
        self.begin_inline(&span);
        match event {
            Event::Text(text) => self.text(text, span),
            Event::Code(text) => self.add_piece(text, span, Style::CODE),
            Event::InlineMath(_) | Event::DisplayMath(_) => self.maths(span),
            Event::InlineHtml(_) => self.read_html(&self.source[span.clone()], span.start),
            Event::SoftBreak => self.end_line(span, false),
            Event::HardBreak => self.end_line(span, true),
            Event::FootnoteReference(label) if self.pen_at(span.start).is_some() => {
                self.builder.note_mark(label, self.origin(span));
            }
            Event::TaskListMarker(is_done) => {
                self.dialect.add(span.clone(), Effect::Opaque);
                self.add_piece(if *is_done { "☑ " } else { "☐ " }, span, Style::empty());
            }
            _ => {}
        }
    }

    pub(super) fn begin_style(&mut self, style: Style, span: &Range<usize>) {
        self.dialect.scan_span(span);
        self.begin_inline(span);
        self.styles.push(self.styles.last().copied().unwrap_or_default() | style);
    }

    pub(super) fn begin_link(&mut self, address: &str, is_wiki: bool, span: &Range<usize>) {
        self.dialect.scan_span(span);
        self.begin_inline(span);
        // In a table, the bar before a wiki link's words has a backslash.
        let address = if is_wiki { address.trim_end_matches('\\') } else { address };
        self.link = Some(self.builder.link(Link { address: address.to_owned(), is_wiki }));
    }

    pub(super) fn picture(&mut self, mut picture: Picture, span: Range<usize>) {
        // In `![[map.png|200]]` it is a width.
        if picture.description.bytes().all(|byte| byte.is_ascii_digit() || byte == b'x') {
            picture.description.clear();
        }
        if let Some(pen) = self.pen_at(span.start) {
            self.builder.picture(picture, &pen, self.origin(span));
        }
    }

    pub(super) fn note_heading_words(&mut self, words: &str) {
        if self.dialect.is_in_heading && !self.html.is_hidden() {
            self.heading_words.push_str(words);
        }
    }

    /// How text that begins at a byte is written, or nothing if it is not shown.
    pub(super) fn pen_at(&mut self, at: usize) -> Option<Pen> {
        self.dialect.zones.retain(|zone| zone.span.end > at);
        if self.html.is_hidden() {
            return None;
        }
        let style = self.styles.last().copied().unwrap_or_default();
        let mut pen = Pen { style, link: self.link, role: Role::Prose, syntax: self.syntax() };
        self.html.apply(&mut pen);
        for zone in self.dialect.zones.iter_mut().filter(|zone| zone.span.start <= at) {
            match &zone.effect {
                Effect::Hidden | Effect::Template => return None,
                Effect::Opaque => pen.role = Role::Opaque,
                Effect::Title => {
                    pen.role = Role::Opaque;
                    pen.style |= Style::BOLD;
                    self.line_has_title = true;
                }
                Effect::Fixed => pen.syntax = Syntax::Fixed,
                Effect::Styled(style) => pen.style |= *style,
                Effect::Linked(link) => pen.link = pen.link.or(Some(*link)),
                Effect::Addressed(span) => {
                    let address = self.source[span.clone()].to_owned();
                    let link = self.builder.link(Link { address, is_wiki: false });
                    zone.effect = Effect::Linked(link);
                    pen.link = pen.link.or(Some(link));
                }
                Effect::Role(role) => pen.role = role.clone(),
            }
        }
        Some(pen)
    }

    /// The syntax in which a link could be written here.
    fn syntax(&self) -> Syntax {
        if self.fence_origin.is_some() {
            Syntax::Fixed
        } else if self.is_in_html_block {
            Syntax::Html
        } else if self.html.is_inline() {
            Syntax::Mixed
        } else {
            Syntax::Markdown
        }
    }

    /// Whether any of a block can be seen.
    pub(super) fn is_shown(&self, span: &Range<usize>) -> bool {
        !self.dialect.hides_all(span) && !self.html.is_hidden()
    }

    /// Looks for syntax that begins at a byte.
    pub(super) fn scan(&mut self, at: usize) {
        self.scan_with(at, Dialect::scan);
    }

    /// There is none to look for in code, or within other syntax that is not shown.
    fn scan_with(&mut self, at: usize, scan: impl FnOnce(&mut Dialect<'a>, usize)) {
        if self.is_in_code || self.dialect.hides_byte(at) {
            return;
        }
        let known = self.dialect.zones.len();
        scan(&mut self.dialect, at);
        if self.dialect.zones[known..].iter().any(|zone| zone.effect == Effect::Template) {
            self.builder.omit("a template's tag", self.origin(at..at + 1));
        }
    }

    /// Notes that something within a paragraph begins, and with it perhaps a line.
    pub(super) fn begin_inline(&mut self, span: &Range<usize>) {
        if self.fence_origin.is_none() {
            self.builder.cover(span);
        }
        if std::mem::take(&mut self.is_at_line_start) {
            self.box_edge(span.start);
            self.scan_with(span.start, Dialect::scan_line);
        }
    }

    /// Adds `text`, which is what these bytes of the file read as.
    fn text(&mut self, text: &str, span: Range<usize>) {
        // An entity or an escape has no syntax in it, and its bytes are not those of its text.
        if text.len() != span.len() {
            return self.add_piece(text, span, Style::empty());
        }
        let mut at = span.start;
        let mut opener = self.dialect.next_opener(span.clone());
        while at < span.end {
            let mut end = self.dialect.next_edge(at, span.end);
            // Most openers open nothing, so the text goes on to the first that does.
            while let Some(mark) = opener
                && mark < end
            {
                self.scan(mark);
                opener = self.dialect.next_opener(mark + 1..span.end);
                end = self.dialect.next_edge(at, span.end);
            }
            let piece = text.get(at - span.start..end - span.start).unwrap_or_default();
            self.add_piece(piece, at..end, Style::empty());
            at = end;
        }
    }

    /// Adds text that cannot be divided.
    fn add_piece(&mut self, text: &str, span: Range<usize>, style: Style) {
        if let Some(mut pen) = self.pen_at(span.start) {
            pen.style |= style;
            self.builder.text(text, &pen, self.origin(span));
        }
    }

    /// Adds bytes of the file as they are, and links nothing in them.
    fn verbatim(&mut self, span: Range<usize>) {
        self.dialect.add(span.clone(), Effect::Opaque);
        let text = &self.source[span.clone()];
        self.note_heading_words(text);
        self.add_piece(text, span, Style::empty());
    }

    /// What lies between two dollar signs may be prose after all, with something hidden in it.
    fn maths(&mut self, span: Range<usize>) {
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

    fn end_line(&mut self, span: Range<usize>, is_hard: bool) {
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
            self.add_piece("\n", span, Style::empty());
        }
    }

    /// Reads HTML that begins at byte `start` of the file.
    pub(super) fn read_html(&mut self, html: &str, start: usize) {
        each_token(html, |token, own| {
            let span = start + own.start..start + own.end;
            let is_in_zone = self.dialect.hides_byte(span.start);
            match token {
                Token::Text => {
                    self.markdown_in_html(&html[own.clone()], span.start);
                    each_piece(&html[own], |text, piece| {
                        self.text(text, span.start + piece.start..span.start + piece.end);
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
                Token::Comment => self.scan(span.start),
            }
        });
    }
}
