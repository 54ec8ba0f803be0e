//! XML as trees that borrow from their text.
//!
//! A tree is a flat list in which each element is followed by all that it holds. [`visit`] makes
//! one small tree at a time in the same list, so a long document costs almost no allocation.

use std::borrow::Cow;
use std::ops::Range;
use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::Fault;
use super::package::LARGEST_UNZIPPED;

pub const DEEPEST_ELEMENT: usize = 64;

/// A tree may take no more memory than an archive may.
const MOST_NODES: usize = LARGEST_UNZIPPED as usize / size_of::<Node>();

struct Node<'a> {
    name: &'a str,
    /// As written, since few are ever asked for.
    attributes: &'a str,
    text: Cow<'a, str>,
    offset: u32,
    /// The byte after its last tag.
    end: u32,
    /// How many nodes it is, with all that it holds.
    size: u32,
}

/// A whole part.
pub struct Tree<'a>(Vec<Node<'a>>);

/// Names have no prefix, since Office's strict and usual forms differ only in their namespaces.
#[derive(Clone, Copy)]
pub struct Element<'a>(&'a [Node<'a>]);

impl<'a> Tree<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        let mut nodes = Vec::new();
        read_trees(text, 0, |tree| {
            nodes = std::mem::take(tree);
            Ok(())
        })?;
        if nodes.is_empty() {
            nodes.push(Node {
                name: "",
                attributes: "",
                text: "".into(),
                offset: 0,
                end: 0,
                size: 1,
            });
        }
        Ok(Self(nodes))
    }

    /// Its outermost element, which has no name if the text was empty.
    pub fn root(&self) -> Element<'_> {
        Element(&self.0)
    }
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.0[0].name
    }

    /// The text that it holds, if it holds no elements.
    pub fn text(self) -> &'a str {
        &self.0[0].text
    }

    /// The byte of its part at which it begins.
    pub fn offset(self) -> u32 {
        self.0[0].offset
    }

    /// Its bytes in its part, with its tags.
    pub fn bytes(self) -> Range<usize> {
        self.0[0].offset as usize..self.0[0].end as usize
    }

    /// What stands before its name in the text of its part, with the colon.
    pub fn prefix(self, part: &str) -> &str {
        let tag = &part[self.bytes().start + 1..];
        let end = tag.find([':', '>', '/', ' ', '\t', '\r', '\n']).unwrap_or_default();
        if tag[end..].starts_with(':') { &tag[..=end] } else { "" }
    }

    /// The bytes between its tags in the text of its part, unless it has only one tag.
    pub fn content(self, part: &str) -> Option<Range<usize>> {
        let (own, bytes) = (&self.0[0], self.bytes());
        let tag = self.prefix(part).len() + own.name.len() + own.attributes.len() + "<>".len();
        let end = bytes.start + part[bytes.clone()].rfind('<')?;
        (end >= bytes.start + tag).then_some(bytes.start + tag..end)
    }

    /// An attribute as written, which serves for ids, numbers and keywords.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let mut rest = self.0[0].attributes;
        loop {
            let (key, after) = rest.split_once('=')?;
            let mut letters = after.trim_ascii_start().chars();
            let quote = letters.next()?;
            let (value, after) = letters.as_str().split_once(quote)?;
            if without_prefix(key.trim_ascii()) == name {
                return Some(value);
            }
            rest = after;
        }
    }

    /// An attribute with its entities replaced.
    pub fn attribute_text(self, name: &str) -> Option<Cow<'a, str>> {
        let written = self.attribute(name)?;
        Some(unescape(written).unwrap_or(written.into()))
    }

    /// Whether it has an attribute that says yes.
    pub fn has_flag(self, name: &str) -> bool {
        matches!(self.attribute(name), Some("1" | "true" | "on"))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let mut rest = &self.0[1..];
        std::iter::from_fn(move || {
            let (child, after) = rest.split_at(rest.first()?.size as usize);
            rest = after;
            Some(Self(child))
        })
    }

    /// Its children of one name.
    pub fn all(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    /// The elements of one name that it holds, at any depth.
    pub fn descendants(self, name: &'static str) -> impl Iterator<Item = Self> {
        let places = (1..self.0.len()).filter(move |&at| self.0[at].name == name);
        places.map(move |at| Self(&self.0[at..at + self.0[at].size as usize]))
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name() == name)
    }

    /// The first child called `path[0]`, its first called `path[1]`, and so on.
    pub fn at(self, path: &[&str]) -> Option<Self> {
        path.iter().try_fold(self, |element, name| element.child(name))
    }

    /// The `val` attribute of the element at a path.
    pub fn value(self, path: &[&str]) -> Option<&'a str> {
        self.at(path)?.attribute("val")
    }

    pub fn number<T: FromStr>(self, path: &[&str]) -> Option<T> {
        self.value(path)?.parse().ok()
    }

    /// Whether the property at a path is there, with no value that turns it off.
    pub fn is_on(self, path: &[&str]) -> bool {
        let Some(property) = self.at(path) else { return false };
        !matches!(property.attribute("val"), Some("0" | "false" | "off" | "none"))
    }
}

/// Gives `visit` each element that lies `depth` below the root. An empty text has none.
pub fn visit(
    text: &str,
    depth: usize,
    mut visit: impl FnMut(Element) -> Result<(), Fault>,
) -> Result<(), Fault> {
    read_trees(text, depth, |tree| visit(Element(tree)))
}

fn read_trees<'a>(
    whole: &'a str,
    depth: usize,
    mut take: impl FnMut(&mut Vec<Node<'a>>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    if whole.is_empty() {
        return Ok(());
    }
    let text = whole.trim_start_matches('\u{feff}');
    let mut reader = Reader::from_str(text);
    let mut nodes: Vec<Node> = Vec::new();
    // For each open element, its place among the nodes. Those above `depth` have no node.
    let mut open: Vec<usize> = Vec::new();
    loop {
        let offset = whole.len() - text.len() + reader.buffer_position() as usize;
        let event = reader.read_event()?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            if open.len() == DEEPEST_ELEMENT {
                return Err(Fault::TooDeep);
            }
            if nodes.len() == MOST_NODES {
                return Err(Fault::TooBig);
            }
            open.push(nodes.len());
            if open.len() > depth {
                nodes.push(Node::opened(tag, whole, offset));
            }
        }
        let more = match event {
            Event::End(_) | Event::Empty(_) => {
                let place = open.pop().unwrap_or_default();
                let size = (nodes.len() - place) as u32;
                if let Some(node) = nodes.get_mut(place) {
                    node.size = size;
                    node.end = (whole.len() - text.len()) as u32 + reader.buffer_position() as u32;
                }
                if open.len() == depth && size > 0 {
                    take(&mut nodes)?;
                    nodes.clear();
                }
                if open.is_empty() {
                    return Ok(());
                }
                continue;
            }
            Event::Text(text) => text.into_inner(),
            Event::CData(text) => text.into_inner(),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", name.into_inner());
                unescape(&entity).map_err(quick_xml::Error::from)?.into_owned().into()
            }
            Event::Eof => return Err(Fault::Damaged("its text is cut short".to_owned())),
            _ => continue,
        };
        // An element has no size until it ends.
        if let Some(node) = nodes.last_mut()
            && node.size == 0
        {
            node.text += more;
        }
    }
}

impl<'a> Node<'a> {
    /// The tag borrows from the reader's event, so the same bytes are taken from the text instead.
    fn opened(tag: &BytesStart, text: &'a str, offset: usize) -> Self {
        let inside = text.get(offset + 1..offset + 1 + tag.len()).unwrap_or_default();
        let (name, attributes) =
            inside.split_at_checked(tag.name().into_inner().len()).unwrap_or_default();
        let (name, offset) = (without_prefix(name), offset as u32);
        Self { name, attributes, text: "".into(), offset, end: 0, size: 0 }
    }
}

fn without_prefix(name: &str) -> &str {
    match name.bytes().position(|byte| byte == b':') {
        Some(colon) => &name[colon + 1..],
        None => name,
    }
}

#[cfg(test)]
mod tests {
    use super::Tree;

    #[test]
    fn an_element_knows_the_byte_at_which_it_begins() {
        let text =
            "\u{feff}<?xml version='1.0'?>\n<w:p>é <w:r a='>'/>&amp;<!-- x --><w:r>b</w:r></w:p>";
        let Ok(tree) = Tree::parse(text) else { panic!("it is well formed") };
        let offsets: Vec<_> = tree.root().all("r").map(|run| run.offset() as usize).collect();
        assert_eq!(offsets, text.match_indices("<w:r").map(|(at, _)| at).collect::<Vec<_>>());
    }
}
