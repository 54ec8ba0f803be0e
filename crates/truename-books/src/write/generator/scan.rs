//! One pass through a page's Markdown, for its addresses and for what must be taken out of it.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use truename::rules::Taxonomy;

use super::headings::without_own_attributes;
use super::hidden::HiddenText;
use crate::read::DEEPEST_NESTING;
use crate::read::html::StyleSheets;
use crate::read::markdown::{Fence, OPTIONS};
use crate::write::splice::Splice;

/// Neither generator knows these, and either would hide an address or a tag from the scan.
const UNKNOWN_TO_GENERATORS: Options = Options::ENABLE_WIKILINKS.union(Options::ENABLE_MATH);

/// The elements that authors put round Markdown, and always close.
const BLOCKS: [&str; 9] =
    ["div", "section", "article", "aside", "details", "figure", "center", "blockquote", "table"];

/// Markdown has no comments, so authors define links that they never use: `[//]: # (a note)`.
const COMMENT_LABELS: [&str; 2] = ["[//]:", "[comment]:"];

/// A closing brace is looked for no further on than this, so that a long line is not searched
/// again for each opening one.
const LONGEST_BRACES: usize = 600;

/// A place where a page refers to something by its address.
pub struct Reference {
    pub address: String,
    /// The address's bytes, unless it is elsewhere or is spelt otherwise here.
    pub address_bytes: Option<Range<usize>>,
    /// The bytes of the whole link, picture, definition or attribute.
    pub markup: Range<usize>,
    pub kind: ReferenceKind,
}

pub enum ReferenceKind {
    Link {
        /// The byte after its words, which begin after its first.
        words_end: usize,
        /// Whether it is within a block of HTML, where MkDocs would show it as it is.
        is_in_html: bool,
    },
    Picture,
    /// `[1]: feats.md`
    Definition,
    /// An attribute of a tag, which MkDocs does not rewrite.
    Attribute,
}

struct Scanner<'a> {
    text: &'a str,
    kinds: &'a Taxonomy,
    hidden: HiddenText<'a>,
    references: Vec<Reference>,
    removals: Vec<Splice>,
    /// The address of the link that is open.
    open_link: Option<String>,
    /// The byte after the last thing that was read.
    last_end: usize,
    /// The brackets in this paragraph that are not yet closed.
    open_brackets: Vec<usize>,
    /// How many of the [`BLOCKS`] are open.
    open_blocks: usize,
    is_in_code: bool,
    /// The block of code that is open, if it may be the text of a box.
    open_fence: Option<Fence>,
    /// How many boxes the text that is being read lies in.
    depth: usize,
}

/// The references in a text from byte `start` on, and the splices that take out truename's marks
/// and what is hidden.
pub fn scan(text: &str, start: usize, kinds: &Taxonomy) -> (Vec<Reference>, Vec<Splice>) {
    let sheets = StyleSheets::new(text);
    let mut scanner = Scanner {
        text,
        kinds,
        hidden: HiddenText::new(text, &sheets),
        references: Vec::new(),
        removals: Vec::new(),
        open_link: None,
        last_end: start,
        open_brackets: Vec::new(),
        open_blocks: 0,
        is_in_code: false,
        open_fence: None,
        depth: 0,
    };
    scanner.read_markdown(&text[start..], &|at| start + at);
    scanner.finish()
}

impl Scanner<'_> {
    /// `in_text` says where a byte of the Markdown is in the page's text.
    fn read_markdown(&mut self, markdown: &str, in_text: &dyn Fn(usize) -> usize) {
        let options = OPTIONS.difference(UNKNOWN_TO_GENERATORS);
        let events = Parser::new_ext(markdown, options).into_offset_iter();
        let in_text_span = |span: &Range<usize>| in_text(span.start)..in_text(span.end);
        for (_, definition) in events.reference_definitions().iter() {
            self.add(&definition.dest, in_text_span(&definition.span), ReferenceKind::Definition);
        }
        // What no event covers is definitions, and the parser lists only the first of each label.
        let mut covered_to = 0;
        for (event, span) in events {
            if span.start > covered_to {
                self.hide_comment_definitions(in_text_span(&(covered_to..span.start)));
            }
            covered_to = covered_to.max(span.end);
            self.read(&event, in_text_span(&span));
            match (event, &mut self.open_fence) {
                (Event::Start(Tag::CodeBlock(kind)), _) if self.depth < DEEPEST_NESTING => {
                    self.open_fence = Fence::of(&kind, &markdown[..span.start]);
                }
                (Event::Text(text), Some(fence)) => fence.push(&text, span),
                (Event::End(TagEnd::CodeBlock), _) => self.read_box(in_text),
                _ => {}
            }
        }
        if covered_to < markdown.len() {
            self.hide_comment_definitions(in_text_span(&(covered_to..markdown.len())));
        }
    }

    fn hide_comment_definitions(&mut self, span: Range<usize>) {
        let mut start = span.start;
        for line in self.text[span].split_inclusive('\n') {
            if COMMENT_LABELS.iter().any(|label| line.trim_start().starts_with(label)) {
                self.hidden.hide(start..start + line.trim_end().len());
            }
            start += line.len();
        }
    }

    /// Reads the block of code that has just ended, if it is the text of a box.
    fn read_box(&mut self, in_text: &dyn Fn(usize) -> usize) {
        let Some(fence) = self.open_fence.take() else { return };
        let Some(markdown) = fence.markdown() else { return };
        self.depth += 1;
        self.read_markdown(markdown, &|at| in_text(fence.in_source(at)));
        self.depth -= 1;
    }

    fn read(&mut self, event: &Event, span: Range<usize>) {
        let is_link_start = matches!(event, Event::Start(Tag::Link { .. }));
        match event {
            Event::Start(tag) => self.start(tag, span.clone()),
            Event::End(TagEnd::Link) => self.end_link(span.clone()),
            Event::End(TagEnd::CodeBlock) => self.is_in_code = false,
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::TableCell) => {
                self.open_brackets.clear();
            }
            Event::InlineHtml(_) => self.read_html(span.clone()),
            Event::Text(_) if !self.is_in_code => {
                self.hidden.read_text(span.clone());
                self.read_brackets(span.clone());
            }
            _ => {}
        }
        self.last_end = if is_link_start { span.start + "[".len() } else { span.end };
    }

    fn start(&mut self, tag: &Tag, span: Range<usize>) {
        match tag {
            Tag::Link { dest_url, .. } => {
                self.open_link = Some(dest_url.to_string());
                self.hide_if_marked(span);
            }
            Tag::Image { dest_url, .. } => {
                self.add(dest_url, span.clone(), ReferenceKind::Picture);
                self.hide_if_marked(span);
            }
            Tag::Emphasis | Tag::Strong | Tag::Strikethrough => self.hide_if_marked(span),
            Tag::HtmlBlock => self.read_html(span),
            Tag::CodeBlock(_) => self.is_in_code = true,
            Tag::TableCell => {}
            _ => self.hidden.read_block(span),
        }
    }

    fn end_link(&mut self, markup: Range<usize>) {
        let Some(address) = self.open_link.take() else { return };
        let kind =
            ReferenceKind::Link { words_end: self.last_end, is_in_html: self.open_blocks > 0 };
        self.add(&address, markup, kind);
    }

    fn add(&mut self, address: &str, markup: Range<usize>, kind: ReferenceKind) {
        let address_bytes = find_address(self.text, &markup, address);
        self.references.push(Reference {
            address: address.to_owned(),
            address_bytes,
            markup,
            kind,
        });
    }

    fn read_html(&mut self, span: Range<usize>) {
        let html = &self.text[span.clone()];
        self.open_blocks = blocks_open_after(html, self.open_blocks);
        for opening in [" href=\"", " src=\""] {
            for (offset, _) in html.match_indices(opening) {
                let Some((address, _)) = html[offset + opening.len()..].split_once('"') else {
                    continue;
                };
                let start = span.start + offset + opening.len();
                let end = start + address.len();
                self.references.push(Reference {
                    address: address.to_owned(),
                    address_bytes: Some(start..end),
                    markup: span.start + offset..end + "\"".len(),
                    kind: ReferenceKind::Attribute,
                });
            }
        }
        self.hidden.read_html(span);
    }

    /// Finds each `[words]{.spell}` that ends within some plain text.
    fn read_brackets(&mut self, span: Range<usize>) {
        let text = self.text;
        for (offset, bracket) in text[span.clone()].match_indices(['[', ']']) {
            let at = span.start + offset;
            if text[..at].ends_with('\\') {
                continue;
            }
            if bracket == "[" {
                self.open_brackets.push(at);
            } else if let Some(opening) = self.open_brackets.pop() {
                self.read_marked_words(opening, at);
            }
        }
    }

    fn read_marked_words(&mut self, opening: usize, closing: usize) {
        let Some(braces) = braces_at(self.text, closing + 1) else { return };
        let end = closing + 1 + braces.len();
        if self.hidden.is_hiding(braces) {
            self.hidden.hide(opening..end);
        } else if without_own_attributes(braces, self.kinds).is_empty() {
            self.removals.extend([opening..opening + 1, closing..end].map(Splice::removal));
        }
    }

    /// Hides some emphasis, a link or a picture, if the braces that follow it say so.
    fn hide_if_marked(&mut self, span: Range<usize>) {
        if let Some(braces) = braces_at(self.text, span.end)
            && self.hidden.is_hiding(braces)
        {
            self.hidden.hide(span.start..span.end + braces.len());
        }
    }

    fn finish(mut self) -> (Vec<Reference>, Vec<Splice>) {
        let hidden = self.hidden.finish();
        self.references.retain(|reference| {
            let start = reference.markup.start;
            let next = hidden.partition_point(|span| span.end <= start);
            !hidden.get(next).is_some_and(|span| span.contains(&start))
        });
        self.removals.extend(hidden.into_iter().map(Splice::removal));
        (self.references, self.removals)
    }
}

/// The braces that begin at a byte and end on its line.
fn braces_at(text: &str, start: usize) -> Option<&str> {
    let rest = &text[start..];
    if !rest.starts_with('{') {
        return None;
    }
    let near = &rest[..rest.floor_char_boundary(LONGEST_BRACES)];
    let braces = &near[..=near.find(['}', '\n'])?];
    braces.ends_with('}').then_some(braces)
}

/// The bytes of an address within the markup of its link or its definition.
fn find_address(text: &str, markup: &Range<usize>, address: &str) -> Option<Range<usize>> {
    let written = &text[markup.clone()];
    let after_words = written.rfind("](").or_else(|| written.find("]:"))?;
    let start = markup.start + after_words + written[after_words..].find(address)?;
    Some(start..start + address.len())
}

fn blocks_open_after(html: &str, open_before: usize) -> usize {
    let mut open = open_before;
    for tag in html.split('<').skip(1) {
        let mut words = tag.trim_start_matches('/').split(|one: char| !one.is_ascii_alphabetic());
        let name = words.next().unwrap_or_default();
        if BLOCKS.iter().any(|block| name.eq_ignore_ascii_case(block)) {
            open = if tag.starts_with('/') { open.saturating_sub(1) } else { open + 1 };
        }
    }
    open
}
