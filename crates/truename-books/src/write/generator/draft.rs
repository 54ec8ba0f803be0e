//! One linked page, read again for what a generator needs changed.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use rustc_hash::FxHashSet;
use truename::rules::Taxonomy;

use super::Generator;
use crate::anchors::github_anchors;
use crate::document::attributes::is_exemption;
use crate::document::{self, Attributes, Document, RunOrigin};
use crate::read::markdown::{self, OPTIONS, front_matter_end};

/// The keys in braces that only truename reads.
const OWN_KEYS: [&str; 9] =
    ["aka", "plural", "hint", "parent", "modifies", "alternate", "publisher", "source", "target"];

/// The elements that authors put round Markdown, and always close.
const BLOCKS: [&str; 9] =
    ["div", "section", "article", "aside", "details", "figure", "center", "blockquote", "table"];

pub struct Draft {
    pub name: String,
    pub text: String,
    pub headings: Vec<Heading>,
    pub addresses: Vec<Address>,
    /// The addresses of the links and pictures that a reader is meant to see.
    pub shown: FxHashSet<String>,
    /// Bytes of the text that would show as they are, each with what takes their place.
    pub tidying: Vec<(Range<usize>, String)>,
}

pub struct Heading {
    pub name: String,
    pub level: usize,
    /// The anchor by which the linked Markdown knows it.
    pub old_anchor: String,
    /// The byte at which its words begin.
    pub start: usize,
}

/// Where a link or a picture leads.
pub struct Address {
    pub bytes: Range<usize>,
    /// Whether it is an attribute of a tag, which MkDocs does not rewrite.
    pub is_html: bool,
    /// The bytes of its whole link, if that is in Markdown.
    pub link: Option<Range<usize>>,
    /// Whether that link is within a block of HTML, where MkDocs would show it as it is.
    pub is_in_html: bool,
}

impl Draft {
    pub fn read(name: String, text: String, generator: Generator, kinds: &Taxonomy) -> Self {
        let (document, start) = (markdown::read(&text, false), front_matter_end(&text));
        let (headings, addresses, tidying) = Default::default();
        let pictures = document.pictures.iter().map(|picture| picture.address.clone());
        let shown =
            pictures.chain(document.links.iter().map(|link| link.address.clone())).collect();
        let mut draft = Self { name, text, headings, addresses, shown, tidying };
        // MkDocs reads front matter in YAML, and mdBook none at all.
        if generator == Generator::MdBook || !draft.text.starts_with("---") {
            draft.tidying.push((0..start, String::new()));
        }
        draft.read_headings(&document, kinds);
        draft.read_text(start, kinds);
        draft
    }

    fn read_headings(&mut self, document: &Document, kinds: &Taxonomy) {
        for (heading, old_anchor) in document.headings.iter().zip(github_anchors(document)) {
            let RunOrigin::Bytes { start, end } = heading.origin else { continue };
            let (start, end) = (start as usize, end as usize);
            let markup = self.text[start..end].trim_start();
            let words = markup.trim_start_matches('#');
            // A heading that is underlined may begin with a `#` of its own.
            let words = if words.starts_with([' ', '\t']) { words.trim_start() } else { markup };
            let document::Heading { name, level, braces, .. } = heading;
            let own =
                Heading { name: name.clone(), level: *level, old_anchor, start: end - words.len() };
            self.headings.push(own);
            if let Some(at) = markup.rfind(braces.as_str()).filter(|_| !braces.is_empty()) {
                let at = end - markup.len() + at;
                self.tidying.push((at..at + braces.len(), others_attributes(braces, kinds)));
            }
        }
    }

    fn read_text(&mut self, start: usize, kinds: &Taxonomy) {
        let options = OPTIONS.difference(Options::ENABLE_WIKILINKS | Options::ENABLE_MATH);
        let (text, addresses) = (&self.text, &mut self.addresses);
        let events = Parser::new_ext(&text[start..], options).into_offset_iter();
        let shifted = |span: &Range<usize>| span.start + start..span.end + start;
        for (_, definition) in events.reference_definitions().iter() {
            addresses.extend(destination(text, shifted(&definition.span), &definition.dest));
        }
        let (mut brackets, mut is_in_code) = (Vec::new(), false);
        let mut open_blocks = 0;
        for (event, span) in events {
            let span = shifted(&span);
            match event {
                Event::Start(Tag::Link { dest_url, .. }) => {
                    let address = destination(text, span.clone(), &dest_url);
                    addresses.extend(address.map(|own| Address {
                        link: Some(span),
                        is_in_html: open_blocks > 0,
                        ..own
                    }));
                }
                Event::Start(Tag::Image { dest_url, .. }) => {
                    addresses.extend(destination(text, span, &dest_url));
                }
                Event::Html(html) | Event::InlineHtml(html) => {
                    open_blocks = blocks_open_after(&html, open_blocks);
                    addresses.extend(attributes(text, span));
                }
                Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
                Event::End(TagEnd::CodeBlock) => is_in_code = false,
                Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::TableCell) => {
                    brackets.clear()
                }
                Event::Text(_) if !is_in_code => {
                    let marks = marks(text, span, &mut brackets, kinds);
                    self.tidying.extend(marks.into_iter().map(|bytes| (bytes, String::new())));
                }
                _ => {}
            }
        }
    }
}

/// The address in the bytes of a link, unless it is spelt otherwise there.
fn destination(text: &str, span: Range<usize>, address: &str) -> Option<Address> {
    let markup = &text[span.clone()];
    let after_words = markup.rfind("](").or_else(|| markup.find("]:"))?;
    let start = span.start + after_words + markup[after_words..].find(address)?;
    Some(Address {
        bytes: start..start + address.len(),
        is_html: false,
        link: None,
        is_in_html: false,
    })
}

fn blocks_open_after(html: &str, open_before: usize) -> usize {
    html.split('<').skip(1).fold(open_before, |open, tag| {
        let name = tag.trim_start_matches('/').split(|one: char| !one.is_ascii_alphabetic()).next();
        let is_block =
            BLOCKS.iter().any(|own| name.is_some_and(|one| one.eq_ignore_ascii_case(own)));
        match (is_block, tag.starts_with('/')) {
            (false, _) => open,
            (true, false) => open + 1,
            (true, true) => open.saturating_sub(1),
        }
    })
}

fn attributes(text: &str, span: Range<usize>) -> impl Iterator<Item = Address> {
    let html = &text[span.clone()];
    let keys = [" href=\"", " src=\""].into_iter().flat_map(|key| html.match_indices(key));
    keys.filter_map(move |(at, key)| {
        let (start, length) = (span.start + at + key.len(), html[at + key.len()..].find('"')?);
        Some(Address { bytes: start..start + length, is_html: true, link: None, is_in_html: false })
    })
}

/// The brackets and braces of each `[words]{.spell}` that ends within some plain text. `open` holds
/// the brackets that are not yet closed.
fn marks(
    text: &str,
    span: Range<usize>,
    open: &mut Vec<usize>,
    kinds: &Taxonomy,
) -> Vec<Range<usize>> {
    let mut marks = Vec::new();
    for (at, bracket) in text[span.clone()].match_indices(['[', ']']) {
        let at = span.start + at;
        if text[..at].ends_with('\\') {
            continue;
        }
        if bracket == "[" {
            open.push(at);
        } else if let Some(opening) = open.pop()
            && let Some(rest) = text[at + 1..].strip_prefix('{')
            && let Some(length) = rest.find(['}', '\n']).filter(|&end| rest[end..].starts_with('}'))
            && others_attributes(&text[at + 1..at + length + 3], kinds).is_empty()
        {
            marks.extend([opening..opening + 1, at..at + length + 3]);
        }
    }
    marks
}

/// Some braces without the attributes that are truename's, or nothing if that is all of them.
fn others_attributes(braces: &str, kinds: &Taxonomy) -> String {
    let inside = braces.trim().trim_start_matches('{').trim_end_matches('}');
    let Ok(Attributes { mut classes, id, mut pairs }) = Attributes::parse(inside) else {
        return braces.to_owned();
    };
    let count = classes.len() + pairs.len();
    classes.retain(|class| !is_exemption(class) && kinds.find(class).is_none());
    pairs.retain(|(key, _)| !OWN_KEYS.contains(&key.as_str()));
    if classes.len() + pairs.len() == count {
        return braces.to_owned();
    }
    let mut others = Vec::from_iter(id.map(|id| format!("#{id}")));
    others.extend(classes.iter().map(|class| format!(".{class}")));
    others.extend(pairs.iter().map(|(key, value)| match value.contains(char::is_whitespace) {
        true => format!("{key}=\"{value}\""),
        false => format!("{key}={value}"),
    }));
    if others.is_empty() { String::new() } else { format!(" {{{}}}", others.join(" ")) }
}
