//! Markdown, as GitHub, Obsidian and the site generators read it.
//!
//! The parser's events become the document's containers and runs. Its text goes through the
//! [`dialect`], which finds the comments, tags and fields that the parser does not know, and its
//! HTML goes through the [HTML reader](super::html).

mod boxes;
mod dialect;
mod fences;
mod front;
mod in_html;
mod statblock;
mod text;

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use self::boxes::Boxes;
use self::dialect::{Dialect, Effect};
use self::fences::Fence;
use super::DEEPEST_NESTING;
use super::html::Html;
use crate::attachments::is_picture;
use crate::document::{
    Alignment, Attributes, Builder, Cell, Container, Document, Link, Mistake, Numbering, Picture,
    Purpose, RunOrigin, Style,
};

pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_WIKILINKS)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_MATH);

/// Something whose events are gathered until it ends.
enum Gathered {
    Picture(Picture, Range<usize>),
    /// The lines of a block of HTML.
    Html(Vec<Range<usize>>),
    Fence(Fence, String),
}

/// The state of the walk through a file's events.
struct Reader<'a, 'b> {
    source: &'a str,
    builder: &'b mut Builder,
    is_vault: bool,
    /// The origin of all the text, if it is not the file's own.
    stand_in: Option<RunOrigin>,
    dialect: Dialect<'a>,
    html: Html<'a>,
    boxes: Boxes,
    styles: Vec<Style>,
    link: Option<u32>,
    /// For each of Markdown's open containers, how many of the builder's were open before it, and
    /// the HTML's floor then.
    depths: Vec<(usize, usize)>,
    /// For each open list, the number of its next item.
    numbers: Vec<Option<u32>>,
    alignments: Vec<Alignment>,
    /// In a row of a table: whether it is the head, and how many cells it has had.
    row: (bool, usize),
    gathered: Option<Gathered>,
    /// All the text of the last heading to begin.
    heading_words: String,
    is_in_code: bool,
    is_in_html_block: bool,
    is_at_line_start: bool,
    line_has_title: bool,
    is_too_deep: bool,
}

/// Reads a whole file.
pub fn read(source: &str, is_vault: bool) -> Document {
    let source = &*mended(source);
    let mut builder = Builder::with_capacity(source.len());
    let start = front::read(source, &mut builder);
    let mut reader = Reader::new(source, &mut builder, is_vault, None);
    if start == 0 {
        reader.dialect.add(0..bare_keys_length(source), Effect::Fixed);
    }
    reader.run(start);
    builder.finish()
}

/// The byte after a file's front matter, which is 0 if it has none.
pub fn front_matter_end(source: &str) -> usize {
    front::find(source).map_or(0, |(.., end)| end)
}

/// The same text without its comments and hidden blocks, but for those in HTML, which any program hides.
pub fn without_concealed(source: &str, is_vault: bool) -> String {
    let (text, mut builder) = (mended(source), Builder::with_capacity(source.len()));
    let mut reader = Reader::new(&text, &mut builder, is_vault, None);
    reader.run(front_matter_end(&text));
    let mut concealed = reader.dialect.concealed;
    concealed.sort_by_key(|span| span.start);
    let (mut kept, mut copied) = (String::with_capacity(source.len()), 0);
    for span in concealed {
        kept += &source[copied..span.start.max(copied)];
        copied = copied.max(span.end);
    }
    kept + &source[copied..]
}

/// Reads one line as the words of a paragraph, however it begins. The origins of its runs are in the
/// text that is returned with it.
pub fn read_line(line: &str) -> (Document, String) {
    let source = format!("\u{a0}{line}");
    // It can have no front matter, so a program that reads only lines is linked without YAML.
    let (text, mut builder) = (mended(&source), Builder::with_capacity(source.len()));
    Reader::new(&text, &mut builder, false, None).run(0);
    (builder.finish(), source)
}

/// The text as its author's programs read it, with every byte where it was. The parser takes no
/// lone carriage return for the end of a line, and no tab for a space under a table's head.
fn mended(source: &str) -> Cow<'_, str> {
    let mut text = Cow::from(source);
    if !source.contains('\n') && source.contains('\r') {
        text = source.replace('\r', "\n").into();
    }
    if text.contains('\t') {
        let lines = text.split_inclusive('\n').map(|line| {
            let is_rule =
                line.contains('|') && line.bytes().all(|byte| b"|-: \t\r\n>".contains(&byte));
            let indent = line.len() - line.trim_start().len();
            match is_rule {
                true => [&line[..indent], &line[indent..].replace('\t', " ")].concat().into(),
                false => Cow::from(line),
            }
        });
        text = lines.collect::<String>().into();
    }
    boxes::end_tables(text)
}

/// Some site generators take `key: value` lines at the top of a file for front matter.
fn bare_keys_length(source: &str) -> usize {
    let rest =
        source.trim_start_matches(|letter: char| letter.is_ascii_lowercase() || letter == '_');
    if rest.len() == source.len() || !rest.starts_with(':') {
        return 0;
    }
    source.split_inclusive('\n').take_while(|line| !line.trim().is_empty()).map(str::len).sum()
}

impl<'a, 'b> Reader<'a, 'b> {
    fn new(
        source: &'a str,
        builder: &'b mut Builder,
        is_vault: bool,
        stand_in: Option<RunOrigin>,
    ) -> Self {
        Self {
            source,
            is_vault,
            stand_in,
            dialect: Dialect::new(source, is_vault),
            html: Html::new(source, builder.containers().len()),
            builder,
            boxes: Boxes::default(),
            styles: Vec::new(),
            link: None,
            depths: Vec::new(),
            numbers: Vec::new(),
            alignments: Vec::new(),
            row: (false, 0),
            gathered: None,
            heading_words: String::new(),
            is_in_code: false,
            is_in_html_block: false,
            is_at_line_start: false,
            line_has_title: false,
            is_too_deep: false,
        }
    }

    fn origin(&self, span: Range<usize>) -> RunOrigin {
        self.stand_in.unwrap_or(RunOrigin::bytes(span))
    }

    fn run(&mut self, start: usize) {
        for (event, span) in Parser::new_ext(&self.source[start..], OPTIONS).into_offset_iter() {
            let span = start + span.start..start + span.end;
            if let Event::Text(text) | Event::Code(text) = &event
                && self.dialect.is_in_heading
                && !self.html.is_hidden()
            {
                self.heading_words.push_str(text);
            }
            match event {
                event if self.gathered.is_some() => self.gather(event, span),
                Event::Start(tag) => self.start(tag, span),
                Event::End(tag) => self.end(tag, span),
                Event::Rule if !self.is_hidden(&span) && !self.html.is_hidden() => {
                    self.builder.rule()
                }
                event => self.leaf(event, span),
            }
        }
    }

    fn leaf(&mut self, event: Event, span: Range<usize>) {
        self.meet(&span);
        match event {
            Event::Text(text) => self.text(&text, span),
            Event::Code(text) => self.whole(&text, span, Style::CODE),
            Event::InlineMath(_) | Event::DisplayMath(_) => self.maths(span),
            Event::InlineHtml(_) => self.read_html(&self.source[span.clone()], span.start),
            Event::SoftBreak => self.end_line(span, false),
            Event::HardBreak => self.end_line(span, true),
            Event::FootnoteReference(label) if self.pen_at(span.start).is_some() => {
                self.builder.note_mark(&label, self.origin(span));
            }
            Event::TaskListMarker(is_done) => {
                self.dialect.add(span.clone(), Effect::Opaque);
                self.whole(if is_done { "☑ " } else { "☐ " }, span, Style::empty());
            }
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag, span: Range<usize>) {
        match tag {
            Tag::Emphasis => self.begin_style(Style::ITALIC, &span),
            Tag::Strong => self.begin_style(Style::BOLD, &span),
            Tag::Strikethrough => self.begin_style(Style::STRUCK, &span),
            Tag::Image { link_type: LinkType::WikiLink { .. }, dest_url, .. }
                if !is_picture(dest_url.as_ref().as_ref()) =>
            {
                // Obsidian shows another note as it would a picture.
                self.begin_link(&dest_url, true, &span);
            }
            Tag::Image { dest_url, .. } => {
                self.meet(&span);
                let picture = Picture {
                    address: dest_url.to_string(),
                    description: String::new(),
                    bytes: None,
                };
                self.gathered = Some(Gathered::Picture(picture, span));
            }
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
                self.begin_link(&format!("mailto:{dest_url}"), false, &span);
            }
            Tag::Link { link_type, dest_url, .. } => {
                self.begin_link(&dest_url, matches!(link_type, LinkType::WikiLink { .. }), &span);
            }
            block => self.start_block(block, span),
        }
    }

    fn begin_style(&mut self, style: Style, span: &Range<usize>) {
        self.dialect.scan_span(span);
        self.meet(span);
        self.styles.push(self.styles.last().copied().unwrap_or_default() | style);
    }

    fn begin_link(&mut self, address: &str, is_wiki: bool, span: &Range<usize>) {
        self.dialect.scan_span(span);
        self.meet(span);
        // In a table, the bar before a wiki link's words has a backslash.
        let address = if is_wiki { address.trim_end_matches('\\') } else { address };
        self.link = Some(self.builder.link(Link { address: address.to_owned(), is_wiki }));
    }

    fn start_block(&mut self, tag: Tag, span: Range<usize>) {
        self.end_paragraph();
        self.dialect.scan_block(&span);
        match tag {
            Tag::Heading { .. } => {
                self.heading_words.clear();
                self.is_at_line_start = false;
                (self.dialect.is_in_heading, self.html.is_in_heading) = (true, true);
            }
            Tag::HtmlBlock => self.gathered = Some(Gathered::Html(Vec::new())),
            Tag::CodeBlock(kind) => self.start_code(&kind, span),
            Tag::BlockQuote(_) => self.open(Container::Quote, &span),
            Tag::FootnoteDefinition(label) => {
                self.open(Container::Note(label.as_ref().into()), &span)
            }
            Tag::List(first) => {
                self.numbers.push(first.map(|first| first as u32));
                let numbering = first.map_or(Numbering::Bullets, |_| Numbering::Numbers('1'));
                self.open(Container::List(numbering), &span);
            }
            Tag::Item => {
                let next = self.numbers.last_mut().and_then(Option::as_mut);
                let number = next.map(|next| std::mem::replace(next, next.saturating_add(1)));
                self.open(Container::Item(number), &span);
            }
            Tag::Table(alignments) => {
                self.alignments = alignments.into_iter().map(alignment).collect();
                self.open(Container::Table, &span);
            }
            Tag::TableHead | Tag::TableRow => {
                self.row = (tag == Tag::TableHead, 0);
                self.open(Container::Row, &span);
            }
            Tag::TableCell => {
                let (is_head, column) = self.row;
                let alignment = self.alignments.get(column).copied().unwrap_or(Alignment::Left);
                (self.row.1, self.is_at_line_start) = (column + 1, false);
                self.open(Container::Cell(Cell { is_head, alignment, ..Cell::default() }), &span);
            }
            _ => {}
        }
    }

    fn start_code(&mut self, kind: &CodeBlockKind, span: Range<usize>) {
        if let CodeBlockKind::Fenced(language) = kind
            && let Some(fence) = Fence::of(language)
            && self.builder.containers().len() < DEEPEST_NESTING
        {
            self.gathered = Some(Gathered::Fence(fence, String::new()));
            return;
        }
        if self.is_brew_header(&span) {
            self.dialect.add(span, Effect::Hidden);
        }
        self.is_in_code = true;
        self.styles.push(Style::CODE);
    }

    /// Homebrewery's exports begin with a fence of settings, and one of styles.
    fn is_brew_header(&self, span: &Range<usize>) -> bool {
        let begins = |at: usize, fence| self.source[at..].starts_with(fence);
        (begins(0, "```metadata") || begins(0, "```css"))
            && (span.start == 0 || begins(span.start, "```css"))
    }

    fn open(&mut self, container: Container, span: &Range<usize>) {
        let depth = self.builder.containers().len();
        self.depths.push((depth, self.html.floor));
        if depth >= DEEPEST_NESTING && !std::mem::replace(&mut self.is_too_deep, true) {
            let message =
                format!("this is nested over {DEEPEST_NESTING} deep, and was read as less");
            let origin = self.origin(span.start..span.start);
            self.builder.mistake(Mistake { id: "too-deep", message, help: None, origin });
        }
        if depth < DEEPEST_NESTING && !self.is_hidden(span) && !self.html.is_hidden() {
            self.builder.open(container);
            self.html.floor = depth + 1;
        }
    }

    fn end_paragraph(&mut self) {
        self.html.end_paragraph(self.builder);
        self.html.end_inline();
        (self.is_at_line_start, self.line_has_title) = (true, false);
    }

    fn end(&mut self, tag: TagEnd, span: Range<usize>) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough => drop(self.styles.pop()),
            TagEnd::Link | TagEnd::Image => self.link = None,
            TagEnd::Paragraph => self.end_paragraph(),
            TagEnd::Heading(level) => {
                (self.dialect.is_in_heading, self.html.is_in_heading) = (false, false);
                let end = span.start + self.source[span.clone()].trim_end().len();
                match self.stand_in {
                    // No link could lead to a heading that is not in the file's own Markdown.
                    Some(_) => self.builder.end_paragraph(Purpose::Title),
                    None => {
                        let origin = RunOrigin::bytes(span.start..end);
                        self.builder.end_heading(level as usize, Attributes::default(), origin);
                        self.builder.spell_heading(&self.heading_words, origin);
                    }
                }
                self.end_paragraph();
            }
            TagEnd::CodeBlock => {
                self.builder.end_paragraph(Purpose::Code);
                self.styles.pop();
                self.is_in_code = false;
            }
            container => {
                self.end_paragraph();
                if let TagEnd::List(_) = container {
                    self.numbers.pop();
                }
                let (depth, floor) = self.depths.pop().unwrap_or_default();
                self.builder.close_to(depth);
                self.html.floor = floor;
                self.close_ended_boxes();
            }
        }
    }

    fn gather(&mut self, event: Event, span: Range<usize>) {
        match (self.gathered.take(), event) {
            (Some(Gathered::Picture(mut picture, own)), Event::End(TagEnd::Image))
                if own == span =>
            {
                // In `![[map.png|200]]` it is a width.
                if picture.description.bytes().all(|byte| byte.is_ascii_digit() || byte == b'x') {
                    picture.description.clear();
                }
                if let Some(pen) = self.pen_at(span.start) {
                    self.builder.picture(picture, &pen, self.origin(span));
                }
            }
            (Some(Gathered::Html(lines)), Event::End(_)) => self.html_block(&lines),
            (Some(Gathered::Fence(fence, text)), Event::End(_)) => self.fence(fence, &text, span),
            (mut gathered, event) => {
                match (&mut gathered, event) {
                    (Some(Gathered::Picture(picture, _)), Event::Text(text)) => {
                        picture.description.push_str(&text);
                    }
                    (Some(Gathered::Html(lines)), Event::Html(_)) => lines.push(span),
                    (Some(Gathered::Fence(_, all)), Event::Text(text)) => all.push_str(&text),
                    _ => {}
                }
                self.gathered = gathered;
            }
        }
    }

    fn html_block(&mut self, lines: &[Range<usize>]) {
        let Some(first) = lines.first() else { return };
        // In a quotation or a list, the marks before each line are no part of the HTML.
        let mut html = String::new();
        for line in lines {
            let gap = (line.start - first.start).saturating_sub(html.len());
            html.extend(std::iter::repeat_n(' ', gap));
            html.push_str(&self.source[line.clone()]);
        }
        self.is_in_html_block = true;
        self.read_html(&html, first.start);
        self.is_in_html_block = false;
        self.html.end_block();
        self.end_paragraph();
    }
}

fn alignment(alignment: pulldown_cmark::Alignment) -> Alignment {
    match alignment {
        pulldown_cmark::Alignment::Center => Alignment::Centre,
        pulldown_cmark::Alignment::Right => Alignment::Right,
        _ => Alignment::Left,
    }
}
