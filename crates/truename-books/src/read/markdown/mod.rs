//! Markdown, as GitHub, Obsidian and the site generators read it.
//!
//! 1. What the parser would misread is [mended](mend), with every byte left where it was.
//! 2. The [`front_matter`] is read, and the rest is parsed as [`events`].
//! 3. The events of [`blocks`] open and close the document's containers, and [`inline`] ones add
//!    runs.
//! 4. Text goes through the [`dialect`], which finds the comments, tags and fields that the parser
//!    does not know. HTML goes through the [HTML reader](super::html).
//!
//! ```text
//! > Use *glimmer*%%or not%% #now  ->  a quotation of one paragraph, whose runs are "Use ",
//!                                     "glimmer" in italics, " " and "#now", which is never linked
//! ```

mod blocks;
mod boxes;
mod dialect;
mod events;
mod fences;
pub mod front_matter;
mod in_html;
mod inline;
mod mend;
mod statblock;

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Tag, TagEnd};

use self::blocks::Blocks;
use self::boxes::Boxes;
use self::dialect::{Dialect, Effect};
use self::events::each_event;
pub(crate) use self::fences::Fence;
use self::mend::mended;
use super::html::{Html, StyleSheets};
use crate::attachments::is_picture;
use crate::document::{Builder, Document, Picture, RunOrigin, Style};

/// The parser's extensions. Whatever parses a book's Markdown must use these, to agree with this.
pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_WIKILINKS)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_MATH);

/// Something whose events are gathered until it ends.
enum Gathered {
    /// With its bytes.
    Picture(Picture, Range<usize>),
    /// The lines of a block of HTML.
    Html(Vec<Range<usize>>),
    Fence(Fence),
}

/// The state of the walk through a file's events.
struct MarkdownReader<'a> {
    source: &'a str,
    builder: &'a mut Builder,
    sheets: &'a StyleSheets<'a>,
    is_vault: bool,
    /// The origin of all the text, if it is taken from a fence and its bytes are not the file's.
    fence_origin: Option<RunOrigin>,
    dialect: Dialect<'a>,
    html: Html<'a>,
    blocks: Blocks,
    boxes: Boxes,
    /// The style within each open emphasis, outermost first.
    styles: Vec<Style>,
    /// The place of the open link among the document's.
    link: Option<u32>,
    gathered: Option<Gathered>,
    /// All the text of the last heading to begin.
    heading_words: String,
    is_in_code: bool,
    is_in_html_block: bool,
    is_at_line_start: bool,
    /// Whether the line holds the title of a box, and so must end in a break.
    line_has_title: bool,
}

/// Reads a whole file.
pub fn read(source: &str, is_vault: bool) -> Document {
    let source = mended(source);
    let sheets = StyleSheets::new(&source);
    let mut builder = Builder::with_capacity(source.len());
    let start = front_matter::read(&source, &mut builder);
    let mut reader = MarkdownReader::new(&source, &mut builder, &sheets, is_vault);
    if start == 0 {
        reader.dialect.add(0..front_matter::bare_keys_end(&source), Effect::Fixed);
    }
    reader.read_from(start);
    builder.finish()
}

/// The byte after a file's front matter, which is 0 if it has none.
pub fn front_matter_end(source: &str) -> usize {
    front_matter::find(source).map_or(0, |found| found.end)
}

/// The same text without its comments and hidden blocks, but for those in HTML, which any program
/// hides.
pub fn without_concealed(source: &str, is_vault: bool) -> String {
    let text = mended(source);
    let sheets = StyleSheets::new(&text);
    let mut builder = Builder::with_capacity(text.len());
    let mut reader = MarkdownReader::new(&text, &mut builder, &sheets, is_vault);
    reader.read_from(front_matter_end(&text));

    let mut concealed = reader.dialect.concealed;
    concealed.sort_by_key(|span| span.start);
    let mut kept = String::with_capacity(source.len());
    let mut copied = 0;
    for span in concealed {
        if span.start > copied {
            kept += &source[copied..span.start];
        }
        copied = copied.max(span.end);
    }
    kept + &source[copied..]
}

/// Reads one line as the words of a paragraph, however it begins. The origins of its runs are in
/// the text that is returned with it.
pub fn read_line(line: &str) -> (Document, String) {
    // After a space that does not break, `#` and `-` begin no block.
    let source = format!("\u{a0}{line}");
    let text = mended(&source);
    let sheets = StyleSheets::new(&text);
    let mut builder = Builder::with_capacity(text.len());
    // It can have no front matter, so a program that reads only lines is linked without YAML.
    MarkdownReader::new(&text, &mut builder, &sheets, false).read_from(0);
    (builder.finish(), source)
}

impl<'a> MarkdownReader<'a> {
    fn new(
        source: &'a str,
        builder: &'a mut Builder,
        sheets: &'a StyleSheets<'a>,
        is_vault: bool,
    ) -> Self {
        Self {
            source,
            sheets,
            is_vault,
            fence_origin: None,
            dialect: Dialect::new(source, sheets, is_vault),
            html: Html::new(source, sheets, builder.containers().len()),
            builder,
            blocks: Blocks::default(),
            boxes: Boxes::default(),
            styles: Vec::new(),
            link: None,
            gathered: None,
            heading_words: String::new(),
            is_in_code: false,
            is_in_html_block: false,
            is_at_line_start: false,
            line_has_title: false,
        }
    }

    fn origin(&self, span: Range<usize>) -> RunOrigin {
        self.fence_origin.unwrap_or(RunOrigin::bytes(span))
    }

    /// Reads the source from a byte to its end.
    fn read_from(&mut self, start: usize) {
        each_event(self.source, start, |event, span| self.event(event, span));
    }

    fn event(&mut self, event: &Event, span: Range<usize>) {
        if let Event::Text(text) | Event::Code(text) = event {
            self.note_heading_words(text);
        }
        match event {
            _ if self.gathered.is_some() => self.gather(event, span),
            Event::Start(tag) => self.start(tag, span),
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough) => {
                self.styles.pop();
            }
            Event::End(TagEnd::Link | TagEnd::Image) => self.link = None,
            Event::End(block) => self.end_block(*block, span),
            Event::Rule if self.is_shown(&span) => self.builder.rule(),
            _ => self.leaf(event, span),
        }
    }

    fn start(&mut self, tag: &Tag, span: Range<usize>) {
        match tag {
            Tag::Emphasis => self.begin_style(Style::ITALIC, &span),
            Tag::Strong => self.begin_style(Style::BOLD, &span),
            Tag::Strikethrough => self.begin_style(Style::STRUCK, &span),
            Tag::Image { link_type: LinkType::WikiLink { .. }, dest_url, .. }
                if !is_picture(dest_url.as_ref().as_ref()) =>
            {
                // Obsidian shows another note as it would a picture.
                self.begin_link(dest_url, true, &span);
            }
            Tag::Image { dest_url, .. } => {
                self.begin_inline(&span);
                let address = dest_url.to_string();
                let picture = Picture { address, description: String::new(), bytes: None };
                self.gathered = Some(Gathered::Picture(picture, span));
            }
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
                self.begin_link(&format!("mailto:{dest_url}"), false, &span);
            }
            Tag::Link { link_type, dest_url, .. } => {
                self.begin_link(dest_url, matches!(link_type, LinkType::WikiLink { .. }), &span);
            }
            block => self.start_block(block, span),
        }
    }

    fn gather(&mut self, event: &Event, span: Range<usize>) {
        match (&mut self.gathered, event) {
            (Some(Gathered::Picture(picture, _)), Event::Text(text)) => picture.description += text,
            (Some(Gathered::Html(lines)), Event::Html(_)) => lines.push(span),
            (Some(Gathered::Fence(fence)), Event::Text(text)) => fence.push(text, span),
            // A picture's words may hold emphasis, or another picture.
            (Some(Gathered::Picture(_, own)), Event::End(tag))
                if *tag != TagEnd::Image || *own != span => {}
            (_, Event::End(_)) => match self.gathered.take() {
                Some(Gathered::Picture(picture, _)) => self.picture(picture, span),
                Some(Gathered::Html(lines)) => self.html_block(&lines),
                Some(Gathered::Fence(fence)) => self.fence(&fence, span),
                None => {}
            },
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::without_concealed;

    #[test]
    fn what_another_program_would_show_and_its_author_hid_is_taken_out() {
        for (text, kept) in [
            ("a %%b%% c", "a  c"),
            ("a [b]{.hidden} c", "a  c"),
            ("a *b*{: .hidden} c", "a  c"),
            ("a\n\nb\n{: .hidden}\n\nc", "a\n\n\n\nc"),
            ("```ad-note\né %%b%% c\n```", "```ad-note\né  c\n```"),
            ("```ad-note\na %% b\n```\nc", "```ad-note\na \n```\nc"),
            (
                "> ```ad-note\r\n> a\r\n> %%b\r\n> b%% c\r\n> ```",
                "> ```ad-note\r\n> a\r\n>  c\r\n> ```",
            ),
            ("````ad-note\n```ad-tip\n%%b%%c\n```\n````", "````ad-note\n```ad-tip\nc\n```\n````"),
            ("```lua\na %%b%% c\n```", "```lua\na %%b%% c\n```"),
        ] {
            assert_eq!(without_concealed(text, true), kept);
        }
    }
}
