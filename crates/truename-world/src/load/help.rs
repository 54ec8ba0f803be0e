//! Help topics: the Markdown files in a world's `help` folder, made into plain text.

use std::path::Path;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use truename::internal::{capitalise, collapse_spaces};
use truename::names::Name;

use crate::engine::{HelpTopic, Passage};
use crate::sources::{HELP_FOLDER, Sources};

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
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut writer = Writer::default();
    Parser::new_ext(markdown, options).for_each(|event| writer.write(event));
    let title = writer.title.unwrap_or_else(|| capitalise(&stem));
    let mut passages = writer.passages;
    if let Some(last) = passages.last_mut() {
        last.text.truncate(last.text.trim_end().len());
    }
    HelpTopic { name: Name::builder(title).alias(stem).build(), passages }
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
    is_in_code: bool,
    is_in_front_matter: bool,
}

impl Writer {
    fn write(&mut self, event: Event<'_>) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(_) if self.is_in_front_matter => {}
            Event::Text(text) if self.is_in_code => {
                self.text.extend(text.split_inclusive('\n').flat_map(|line| ["    ", line]));
            }
            Event::Text(text) | Event::Code(text) => self.text += &text,
            // In help, `give <thing>` is a placeholder far more often than a tag.
            Event::InlineHtml(text) if text.starts_with("<br") => self.text.push('\n'),
            Event::InlineHtml(text) if !text.starts_with("<!--") => self.text += &text,
            Event::SoftBreak => self.text.push(' '),
            Event::HardBreak => self.text.push('\n'),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::MetadataBlock(_) => self.is_in_front_matter = true,
            Tag::CodeBlock(_) => {
                self.end_line();
                self.is_in_code = true;
            }
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                self.end_line();
                self.text += &"  ".repeat(self.lists.len());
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
            TagEnd::MetadataBlock(_) => self.is_in_front_matter = false,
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
                if address.contains("://") && !self.text.ends_with(&address) {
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
