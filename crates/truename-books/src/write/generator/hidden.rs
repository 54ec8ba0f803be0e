//! Finding the text that HTML or a list of attributes hides.
//!
//! A browser would not show it, but a generator puts it in the page's source and in the search. So
//! it is taken out. An element keeps its tags, so that a table keeps its cells:
//!
//! ```text
//! A <span hidden>secret</span> word.    A <span hidden></span> word.
//! A <!-- secret --> word.               A <!----> word.
//! A *secret*{: .hidden} word.           A  word.
//! ```
//!
//! Which elements are hidden, and where one ends, is left to the reader's own [`Html`].

use std::ops::Range;

use crate::document::{Attributes, Builder, Pen, RunOrigin};
use crate::read::html::{Html, StyleSheets, Token, each_token, hides};

/// The reader passes over what these hold, and yet a browser shows it or needs it.
const KEPT_ELEMENTS: [&str; 16] = [
    "script", "style", "noscript", "head", "title", "rt", "rp", "iframe", "svg", "video", "audio",
    "object", "canvas", "math", "select", "textarea",
];

/// The comments that say nothing, or are instructions to a generator's plugins.
const KEPT_COMMENTS: [&str; 4] = ["", "more", "toc", "material/tags"];

const COMMENT_START: &str = "<!--";
const COMMENT_END: &str = "-->";

pub struct HiddenText<'a> {
    text: &'a str,
    sheets: &'a StyleSheets<'a>,
    html: Html<'a>,
    /// What `html` writes to. Nothing reads it.
    scratch: Builder,
    /// Where the content of the hidden element that is open begins.
    content_start: Option<usize>,
    /// The byte after the last comment. An empty line ends a block of HTML, and not a comment in it.
    comment_end: usize,
    /// Where the text's last `-->` is, so that no comment that never ends is searched to the end.
    last_comment_end: usize,
    spans: Vec<Range<usize>>,
}

impl<'a> HiddenText<'a> {
    pub fn new(text: &'a str, sheets: &'a StyleSheets<'a>) -> Self {
        Self {
            text,
            sheets,
            html: Html::new(text, sheets, 0),
            scratch: Builder::default(),
            content_start: None,
            comment_end: 0,
            last_comment_end: text.rfind(COMMENT_END).unwrap_or(0),
            spans: Vec::new(),
        }
    }

    pub fn hide(&mut self, span: Range<usize>) {
        self.spans.push(span);
    }

    /// Follows a tag, or a whole block of HTML.
    pub fn read_html(&mut self, html: Range<usize>) {
        let text = self.text;
        each_token(&text[html.clone()], |token, span| {
            self.read_token(token, html.start + span.start..html.start + span.end);
        });
    }

    fn read_token(&mut self, token: Token, span: Range<usize>) {
        if span.start < self.comment_end {
            return;
        }
        let was_hidden = self.html.is_hidden();
        match token {
            Token::Start(tag) if !self.html.is_words(tag) => {
                let origin = RunOrigin::bytes(span.clone());
                self.html.start(tag, &Pen::default(), &mut self.scratch, origin);
                if !was_hidden && self.html.is_hidden() && !KEPT_ELEMENTS.contains(&&*tag.name) {
                    self.content_start = Some(span.end);
                }
            }
            Token::End(name) => self.html.end(name, &mut self.scratch),
            Token::Comment => self.read_comment(span.start),
            _ => {}
        }
        if !self.html.is_hidden()
            && let Some(start) = self.content_start.take()
        {
            self.hide(start..span.start);
        }
    }

    /// Looks in some plain text for a comment that goes on past its paragraph.
    pub fn read_text(&mut self, span: Range<usize>) {
        let text = self.text;
        for (offset, _) in text[span.clone()].match_indices('<') {
            let start = span.start + offset;
            if start >= self.comment_end && !text[..start].ends_with('\\') {
                self.read_comment(start);
            }
        }
    }

    fn read_comment(&mut self, start: usize) {
        let content = start + COMMENT_START.len();
        if !self.text[start..].starts_with(COMMENT_START) || content > self.last_comment_end {
            return;
        }
        // `<!-->` is a whole comment.
        let Some(offset) = self.text[content - 2..].find(COMMENT_END) else { return };
        let end = content - 2 + offset;
        self.comment_end = end + COMMENT_END.len();
        if end > content && !KEPT_COMMENTS.contains(&self.text[content..end].trim()) {
            self.hide(content..end);
        }
    }

    /// Hides a block whose first or last line is `{: .hidden}`, as Kramdown and MkDocs do.
    pub fn read_block(&mut self, span: Range<usize>) {
        let block = self.text[span.clone()].trim_end();
        let first_line = block.lines().next().unwrap_or_default();
        let last_line = block.lines().next_back().unwrap_or_default();
        let is_hiding_line =
            |line: &str| line.starts_with("{:") && line.ends_with('}') && self.is_hiding(line);
        if is_hiding_line(first_line.trim()) || is_hiding_line(last_line.trim()) {
            self.hide(span.start..span.start + block.len());
        }
    }

    /// Whether some braces give a class or a style that hides.
    pub fn is_hiding(&self, braces: &str) -> bool {
        let inside = braces.trim_start_matches(['{', ':']).trim_end_matches('}');
        let Ok(attributes) = Attributes::parse(inside) else { return false };
        attributes.classes.iter().any(|class| self.sheets.hides_class(class))
            || attributes.last("style").is_some_and(|style| hides(&style))
    }

    /// The hidden bytes, in order and apart. An element that never ends hides all that follows.
    pub fn finish(mut self) -> Vec<Range<usize>> {
        if let Some(start) = self.content_start {
            self.hide(start..self.text.len());
        }
        self.spans.sort_by_key(|span| span.start);
        let mut merged: Vec<Range<usize>> = Vec::new();
        for span in self.spans {
            match merged.last_mut() {
                Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
                _ => merged.push(span),
            }
        }
        merged
    }
}
