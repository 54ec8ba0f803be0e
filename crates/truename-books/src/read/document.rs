//! One Markdown file: its front matter, headings and passages.

use std::mem;
use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use truename::names::{Diagnostic, collapse_spaces};
use truename::rules::{Role, Run, key};

use super::attributes::Attributes;
use super::file::File;
use super::front::FrontMatter;
use super::inline;

const DEEPEST_NESTING: usize = 64;

/// Tags that only style a heading. Any other is taken for part of its name.
const STYLING_TAGS: [&str; 16] = [
    "a", "abbr", "b", "br", "code", "em", "font", "i", "img", "mark", "small", "span", "strong",
    "sub", "sup", "u",
];

/// Markdown as truename reads it, with the bytes of each event.
pub fn events(text: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_WIKILINKS;
    // The parser would take the text between any two rules for front matter.
    let (front, body) = text.split_at(front_matter_length(text));
    let body = Parser::new_ext(body, options).into_offset_iter();
    Parser::new_ext(front, options | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS)
        .into_offset_iter()
        .chain(body.map(|(event, span)| (event, span.start + front.len()..span.end + front.len())))
}

fn front_matter_length(text: &str) -> usize {
    let lines = text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((line.trim_end(), *end))
    });
    let mut lines = lines.skip_while(|(line, _)| line.is_empty());
    let opening = lines.next().filter(|(line, _)| *line == "---");
    let closing = opening.and_then(|_| lines.find(|(line, _)| matches!(*line, "---" | "...")));
    closing.map_or(0, |(_, end)| end)
}

#[derive(Debug)]
pub struct Heading {
    /// 0 for the name of a file that is one entry, which stands nowhere in its text.
    pub level: usize,
    pub span: Range<usize>,
    /// Its visible text, braces and all.
    pub text: String,
    pub name: String,
    pub attributes: Attributes,
}

#[derive(Debug)]
pub struct Block {
    /// The place of the heading that it comes under.
    pub heading: Option<usize>,
    pub runs: Vec<Run>,
    /// Its bytes, if it is a prerequisite line.
    pub prerequisite: Option<Range<usize>>,
    pub in_table: bool,
}

impl Block {
    pub fn span(&self) -> Range<usize> {
        self.runs[0].span.start..self.runs[self.runs.len() - 1].span.end
    }
}

/// A link that the author wrote.
#[derive(Debug)]
pub struct Reference {
    pub span: Range<usize>,
    pub address: String,
    pub is_wiki: bool,
}

#[derive(Debug, Default)]
pub struct Document {
    pub front: FrontMatter,
    pub headings: Vec<Heading>,
    pub blocks: Vec<Block>,
    pub references: Vec<Reference>,
    /// The brackets and braces of marked spans, which Markdown takes for text.
    pub markup: Vec<Range<usize>>,
    pub faults: Vec<Diagnostic>,
}

/// The state of the walk through a file's events.
#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    labels: &'a [String],
    document: Document,
    runs: Vec<Run>,
    /// Where the last inline event ended.
    end: usize,
    /// The text so far of a heading or of the front matter.
    collected: Option<String>,
    italic: usize,
    linked: usize,
    opaque: usize,
    in_html_link: bool,
    in_html_code: bool,
    in_label: bool,
    in_table: bool,
    after_markup: bool,
    /// How many lists it is in.
    lists: usize,
    pending: Option<Pending>,
}

/// A prerequisite label whose requirements are still to come.
#[derive(Clone, Copy, PartialEq)]
enum Pending {
    /// The label had nothing after it, so a list may follow, this many lists deep.
    List(usize),
    /// The label was a heading, so a list or a paragraph may follow.
    Heading,
}

impl Document {
    /// `labels` are the keys of those that begin a prerequisite line.
    pub(crate) fn parse(file: &File, labels: &[String]) -> Self {
        let mut reader = Reader { text: file.readable(), labels, ..Reader::default() };
        let mut depth = 0;
        for (event, span) in events(file.readable()) {
            match event {
                Event::Start(_) if depth == DEEPEST_NESTING => {
                    let message =
                        format!("this is nested over the limit of {DEEPEST_NESTING} deep");
                    reader
                        .document
                        .faults
                        .push(file.error("too-deep", message).at(span.start..span.start));
                    break;
                }
                Event::Start(tag) => {
                    depth += 1;
                    reader.start(&tag, span);
                }
                Event::End(tag) => {
                    depth -= 1;
                    reader.finish(tag, span, file);
                }
                event => reader.leaf(&event, span),
            }
        }
        reader.document.markup.sort_by_key(|span| span.start);
        reader.document
    }
}

impl Reader<'_> {
    fn start(&mut self, tag: &Tag, span: Range<usize>) {
        match tag {
            Tag::Emphasis => self.italic += 1,
            Tag::Strong => self.in_label = self.is_label(span),
            Tag::Strikethrough => {}
            Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. }
            | Tag::Image { .. } => {
                // Obsidian shows another note as it would a picture.
                if let Tag::Image { link_type: LinkType::WikiLink { .. }, dest_url, .. } = tag {
                    let (span, address) = (span.clone(), dest_url.to_string());
                    self.document.references.push(Reference { span, address, is_wiki: true });
                }
                self.push(span, Role::Opaque);
                self.opaque += 1;
                self.linked += usize::from(matches!(tag, Tag::Link { .. }));
            }
            Tag::Link { link_type, dest_url, .. } => {
                let is_wiki = matches!(link_type, LinkType::WikiLink { .. });
                let address = dest_url.to_string();
                self.document.references.push(Reference { span, address, is_wiki });
                return self.linked += 1;
            }
            _ => {
                self.flush();
                match tag {
                    Tag::Heading { .. } | Tag::MetadataBlock(_) => {
                        self.collected = Some(String::new())
                    }
                    Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::TableHead => self.opaque += 1,
                    Tag::Table(_) => self.in_table = true,
                    Tag::List(_) => {
                        self.lists += 1;
                        if self.pending == Some(Pending::Heading) {
                            self.pending = Some(Pending::List(self.lists));
                        }
                    }
                    _ => {}
                }
            }
        }
        self.after_markup = true;
    }

    fn finish(&mut self, tag: TagEnd, span: Range<usize>, file: &File) {
        match tag {
            TagEnd::Emphasis => self.italic -= 1,
            TagEnd::Strong => self.in_label = false,
            TagEnd::Strikethrough => {}
            TagEnd::Image => self.opaque -= 1,
            TagEnd::Link => {
                self.linked -= 1;
                self.opaque -= usize::from(self.text[span.clone()].starts_with('<'));
                return self.end = span.end;
            }
            TagEnd::Heading(level) => return self.heading(level as usize, span, file),
            TagEnd::MetadataBlock(_) => return self.front_matter(span, file),
            TagEnd::CodeBlock | TagEnd::HtmlBlock | TagEnd::TableHead => return self.opaque -= 1,
            TagEnd::Table => return self.in_table = false,
            TagEnd::List(_) => {
                self.pending.take_if(|pending| *pending == Pending::List(self.lists));
                return self.lists -= 1;
            }
            _ => return self.flush(),
        }
        (self.after_markup, self.end) = (true, span.end);
    }

    /// Bold is a label at the start of a line or a field, or with a colon. Elsewhere it is stress.
    fn is_label(&self, span: Range<usize>) -> bool {
        let before = self.runs.last().map_or("", |run| &self.text[run.span.clone()]);
        self.runs.is_empty()
            || before.trim_end_matches([' ', '\u{a0}']).ends_with([';', '.', '\n', '\r'])
            || self.text[span.clone()].trim_end_matches(['*', '_']).ends_with(':')
            || self.text[span.end..].starts_with(':')
    }

    fn leaf(&mut self, event: &Event, span: Range<usize>) {
        if let Some(collected) = &mut self.collected {
            match event {
                Event::Text(text) | Event::Code(text) => collected.push_str(text),
                Event::InlineHtml(tag) if !only_styles(tag) => collected.push_str(tag),
                Event::SoftBreak => collected.push(' '),
                _ => {}
            }
            return;
        }
        let role = if self.in_label { Role::Label } else { Role::Prose };
        match event {
            Event::Text(_) if self.in_html_code => self.push(span, Role::Opaque),
            Event::Text(text) if **text != self.text[span.clone()] => {
                let reads_as = text.chars().next();
                self.push_run(Run { span, role, reads_as, ..Run::default() });
            }
            Event::Text(_) | Event::SoftBreak => self.push(span, role),
            Event::InlineHtml(html) => self.html(&html.to_ascii_lowercase(), span),
            _ => self.push(span, Role::Opaque),
        }
    }

    fn html(&mut self, tag: &str, span: Range<usize>) {
        let opens = !tag.starts_with("</");
        match tag_name(tag) {
            Some("a") => self.in_html_link = opens && tag.contains("href"),
            Some("code" | "kbd" | "sup" | "sub" | "script" | "style") => self.in_html_code = opens,
            Some("br") => self.push(span.clone(), Role::Opaque),
            _ => {}
        }
        (self.after_markup, self.end) = (true, span.end);
    }

    fn push(&mut self, span: Range<usize>, role: Role) {
        self.push_run(Run { span, role, ..Run::default() });
    }

    fn push_run(&mut self, run: Run) {
        if self.opaque > 0
            || self.collected.is_some()
            || self.runs.last().is_some_and(|last| last.span.end > run.span.start)
        {
            return;
        }
        self.end = run.span.end;
        let run = Run {
            italic: self.italic > 0,
            linked: self.linked > 0 || self.in_html_link,
            after_markup: mem::take(&mut self.after_markup),
            ..run
        };
        let continues = |last: &&mut Run| {
            last.span.end == run.span.start
                && (&last.role, last.linked, last.reads_as, None)
                    == (&run.role, run.linked, None, run.reads_as)
                && run.role != Role::Opaque
                && !inline::ends_line(self.text, last)
        };
        match self.runs.last_mut().filter(continues) {
            Some(last) => last.span.end = run.span.end,
            None => self.runs.push(run),
        }
    }

    fn flush(&mut self) {
        (self.in_html_link, self.in_html_code) = (false, false);
        if self.runs.is_empty() {
            return;
        }
        let runs =
            inline::mark_spans(self.text, self.runs.drain(..).collect(), &mut self.document.markup);
        let heading = self.document.headings.len().checked_sub(1);
        let mut parts = inline::split_prerequisites(self.text, runs, self.end, self.labels);
        let is_awaited = match self.pending {
            Some(Pending::List(depth)) => self.lists == depth,
            pending => pending.is_some(),
        };
        self.pending
            .take_if(|pending| !matches!(*pending, Pending::List(depth) if self.lists >= depth));
        match &mut parts[..] {
            [(runs, line)] if is_awaited && !self.in_table => {
                let before = &self.text[..runs.first().map_or(self.end, |run| run.span.start)];
                *line = Some(before.trim_end_matches(['*', '_', '[']).len()..self.end);
            }
            [_, (line, _), (rest, _)] if line.is_empty() && rest.is_empty() => {
                self.pending = Some(Pending::List(self.lists + 1));
            }
            _ => {}
        }
        for (runs, prerequisite) in parts {
            if !runs.is_empty() {
                self.document.blocks.push(Block {
                    heading,
                    runs,
                    prerequisite,
                    in_table: self.in_table,
                });
            }
        }
    }

    fn heading(&mut self, level: usize, span: Range<usize>, file: &File) {
        let text = self.collected.take().unwrap_or_default().trim().to_owned();
        let span = span.start..span.start + self.text[span].trim_end().len();
        let braces = text
            .rsplit_once('{')
            .filter(|(name, inside)| !name.ends_with(']') && Attributes::are_meant(inside));
        let (name, attributes) =
            braces.map_or((&*text, Ok(Attributes::default())), |(name, inside)| {
                let inside = inside
                    .strip_suffix('}')
                    .ok_or("the braces must close at the end of the heading".to_owned());
                (name, inside.and_then(Attributes::parse))
            });
        let attributes = attributes.unwrap_or_else(|cause| {
            self.document.faults.push(file.error("heading", cause).at(span.clone()));
            Attributes::default()
        });
        let name = collapse_spaces(name);
        self.pending = self.labels.contains(&key(&name)).then_some(Pending::Heading);
        self.document.headings.push(Heading { level, span, text, name, attributes });
    }

    fn front_matter(&mut self, span: Range<usize>, file: &File) {
        let yaml = self.collected.take().unwrap_or_default().replace('\u{a0}', " ");
        match FrontMatter::parse(&yaml, span.start) {
            Ok(front) => self.document.front = front,
            Err(cause) => {
                let fault =
                    file.error("front-matter", format!("the front matter is not valid: {cause}"));
                self.document.faults.push(fault.at(span.start..span.start + 3));
            }
        }
    }
}

fn tag_name(tag: &str) -> Option<&str> {
    tag.split(|letter: char| !letter.is_ascii_alphanumeric()).find(|word| !word.is_empty())
}

fn only_styles(tag: &str) -> bool {
    let tag = tag.to_ascii_lowercase();
    tag.starts_with("<!") || tag_name(&tag).is_some_and(|name| STYLING_TAGS.contains(&name))
}
