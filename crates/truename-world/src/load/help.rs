//! Help topics: the Markdown files in a world's `help` folder, made into plain text.
//!
//! Each heading and each block becomes a passage. Lists, tables and code are indented, and a link to the web
//! is followed by its address. Of HTML, only the text is kept. A tag that is never closed is kept as well,
//! since in help it is a placeholder far more often than not.
//!
//! ```text
//! # Casting spells                      title:    Casting spells
//! Type `cast` <spell>, <b>slowly</b>.   passage:  Type cast <spell>, slowly.
//! ```

use std::collections::HashSet;
use std::path::Path;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use truename::internal::{capitalise, collapse_spaces};
use truename::names::Name;

use crate::engine::{HelpTopic, Passage};
use crate::sources::{HELP_FOLDER, Sources};

/// Lists that are nested more deeply are indented no further, since their lines would have no room left.
const DEEPEST_INDENT: usize = 10;

/// Elements that are never closed, and have no text.
const EMPTY_ELEMENTS: [&str; 2] = ["hr", "img"];

/// Elements that are no placeholders even if they are never closed.
const TEXT_ELEMENTS: [&str; 4] = ["div", "li", "p", "span"];

pub(super) fn read(sources: &Sources) -> Vec<HelpTopic> {
    let files = sources.with_extension("md").into_iter();
    files.filter(|(name, _)| is_help(name)).map(|(name, text)| topic(name, text)).collect()
}

fn is_help(file: &str) -> bool {
    file.split_once('/').is_some_and(|(folder, _)| folder.eq_ignore_ascii_case(HELP_FOLDER))
}

/// A topic answers to its file's name, and to the title that the file starts with.
fn topic(file: &str, markdown: &str) -> HelpTopic {
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.replace(['-', '_'], " ");
    let markdown = markdown.replace("\r\n", "\n").replace('\r', "\n");
    let mut writer = Writer { closed: closed_elements(&markdown), ..Writer::default() };
    for event in Parser::new_ext(without_front_matter(&markdown), Options::ENABLE_TABLES) {
        writer.write(event);
    }
    let title = writer.title.unwrap_or_else(|| capitalise(&stem));
    let mut passages = writer.passages;
    if let Some(last) = passages.last_mut() {
        last.text.truncate(last.text.trim_end().len());
    }
    HelpTopic { name: Name::builder(title).alias(stem).build(), passages }
}

/// The parser would take the text between any two `---` for front matter, and not only at the start.
fn without_front_matter(markdown: &str) -> &str {
    let parser = Parser::new_ext(markdown, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS);
    match parser.into_offset_iter().next() {
        Some((Event::Start(Tag::MetadataBlock(_)), bytes)) => &markdown[bytes.end..],
        _ => markdown,
    }
}

/// The `b` of `<B class="x">` or of `</b>`.
fn element_name(tag: &str) -> String {
    let name = tag.trim_start().trim_start_matches(['<', '/']).chars();
    name.take_while(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase()
}

fn closed_elements(markdown: &str) -> HashSet<String> {
    markdown.split("</").skip(1).map(element_name).collect()
}

/// Whether a browser would hide what an opening tag holds. It may then be an author's secret.
fn hides(tag: &str) -> bool {
    let tag = tag.to_ascii_lowercase();
    // Every other piece is a quoted value, as in `alt="a hidden door"`.
    let unquoted = tag.split(['"', '\'']).step_by(2);
    let mut words = unquoted.flat_map(|piece| piece.split([' ', '\t', '\n', '=', '/', '>']));
    let without_spaces: String = tag.split_whitespace().collect();
    matches!(element_name(&tag).as_str(), "script" | "style" | "template")
        || words.any(|word| word == "hidden")
        || without_spaces.contains("display:none")
        || without_spaces.contains("visibility:hidden")
}

/// An element whose content is being left out.
struct HiddenElement {
    name: String,
    /// How many elements of that name are open, with it.
    depth: usize,
}

#[derive(Default)]
struct Writer {
    title: Option<String>,
    passages: Vec<Passage>,
    /// The block in progress.
    text: String,
    /// For each list that is open, the number of its next item, if it has numbers.
    lists: Vec<Option<u64>>,
    /// For each link that is open, where it leads.
    links: Vec<String>,
    /// The block of HTML in progress.
    html: String,
    /// The elements that have a closing tag somewhere in the file.
    closed: HashSet<String>,
    hidden: Option<HiddenElement>,
    is_in_code: bool,
}

impl Writer {
    fn write(&mut self, event: Event<'_>) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Html(line) => self.html += &line,
            Event::InlineHtml(tag) if self.hidden.is_some() => self.pass_over_tag(&tag),
            _ if self.hidden.is_some() => {}

            Event::Text(text) if self.is_in_code => {
                self.text.extend(text.split_inclusive('\n').flat_map(|line| ["    ", line]));
            }
            Event::Text(text) | Event::Code(text) => self.text += &text,
            Event::InlineHtml(tag) => self.write_tag(&tag),
            Event::SoftBreak => self.text.push(' '),
            Event::HardBreak => self.text.push('\n'),
            _ => {}
        }
    }

    fn write_tag(&mut self, tag: &str) {
        let name = element_name(tag);
        let has_content = self.closed.contains(&name) || TEXT_ELEMENTS.contains(&name.as_str());
        if has_content && !name.is_empty() && !tag.starts_with("</") && hides(tag) {
            self.hidden = Some(HiddenElement { name, depth: 1 });
            return;
        }
        match name.as_str() {
            // A comment, or some other note to a browser.
            "" => {}
            "br" => self.text.push('\n'),
            "div" | "li" | "p" | "summary" | "tr" if self.closed.contains(&name) => self.end_line(),
            "td" | "th" if self.closed.contains(&name) => self.text.push(' '),
            _ if self.closed.contains(&name) || EMPTY_ELEMENTS.contains(&name.as_str()) => {}
            _ => self.text += tag,
        }
    }

    /// Follows a tag within a hidden element, to find where that ends.
    fn pass_over_tag(&mut self, tag: &str) {
        let Some(hidden) = &mut self.hidden else { return };
        if element_name(tag) != hidden.name {
            return;
        }
        hidden.depth = if tag.starts_with("</") { hidden.depth - 1 } else { hidden.depth + 1 };
        if hidden.depth == 0 {
            self.hidden = None;
        }
    }

    /// Writes a block of HTML as though it were a paragraph that has tags in it.
    fn write_html(&mut self, html: &str) {
        let has_an_open_comment = html.rfind("<!--") > html.rfind("-->");
        if has_an_open_comment {
            return;
        }
        // In HTML these are only signs.
        let html = &html.replace('*', "&#42;").replace('`', "&#96;");
        let line_break = if element_name(html) == "pre" { "<br>" } else { " " };
        // On one line, and after a tag that shows nothing, it can start no other block.
        let paragraph = format!("<img> {}", html.trim().replace('\n', line_break));
        let before = std::mem::take(&mut self.text);
        for event in Parser::new(&paragraph) {
            if !matches!(event, Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph)) {
                self.write(event);
            }
        }
        let lines: Vec<&str> =
            self.text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        self.text = before + &lines.join("\n");
        self.end_block();
    }

    fn start(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::CodeBlock(_) => {
                self.end_line();
                self.is_in_code = true;
            }
            Tag::List(first) => self.lists.push(first),
            Tag::Item | Tag::TableCell if self.hidden.is_some() => {}
            Tag::Item => {
                self.end_line();
                self.text += &"  ".repeat(self.lists.len().min(DEEPEST_INDENT));
                match self.lists.last_mut() {
                    Some(Some(number)) => {
                        self.text += &format!("{number}. ");
                        *number += 1;
                    }
                    _ => self.text += "- ",
                }
            }
            Tag::TableCell => self.text += "  ",
            Tag::Link { dest_url, .. } => self.links.push(dest_url.into_string()),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::HtmlBlock => {
                let html = std::mem::take(&mut self.html);
                self.write_html(&html);
            }
            TagEnd::Heading(_) if self.hidden.is_some() && self.text.is_empty() => {}
            TagEnd::Heading(level) => {
                let text = collapse_spaces(&std::mem::take(&mut self.text)).trim().to_owned();
                let is_first = self.title.is_none() && self.passages.is_empty();
                if is_first && level == HeadingLevel::H1 && !text.is_empty() {
                    self.title = Some(Passage::plain(&text).text);
                } else {
                    self.passages.push(Passage::heading(&text));
                }
            }
            TagEnd::Link => {
                let address = self.links.pop().unwrap_or_default();
                let is_shown = self.hidden.is_none() && address.contains("://");
                if is_shown && !self.text.ends_with(&address) {
                    self.text += &format!(" ({address})");
                }
            }
            TagEnd::TableHead | TagEnd::TableRow => self.end_line(),
            TagEnd::List(_) => {
                self.lists.pop();
                self.end_block();
            }
            TagEnd::CodeBlock => {
                self.is_in_code = false;
                self.end_block();
            }
            TagEnd::Paragraph | TagEnd::Table => self.end_block(),
            _ => {}
        }
    }

    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    /// A whole list is one block. A blank line follows each.
    fn end_block(&mut self) {
        self.end_line();
        if self.lists.is_empty() && !self.text.is_empty() {
            self.passages.push(Passage::plain(&std::mem::take(&mut self.text)));
        }
    }
}
