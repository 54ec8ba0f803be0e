//! XML as trees that borrow from their text.
//!
//! A tree is a flat list in which each element is followed by all that it holds. [`visit`] makes
//! one small tree at a time in the same list, so a long document costs almost no allocation.
//!
//! ```text
//! <w:p><w:r><w:t>Row</w:t></w:r><w:r/></w:p>  ->  p of size 4, r of size 2, t "Row" of 1, r of 1
//! ```

use std::borrow::Cow;
use std::ops::Range;
use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::OfficeError;
use super::package::LARGEST_UNZIPPED;

/// The readers call themselves for each level, so this bounds their stack. A table takes three.
pub const DEEPEST_ELEMENT: usize = 64;

/// A tree may take no more memory than an archive may.
const MOST_NODES: usize = LARGEST_UNZIPPED as usize / size_of::<XmlNode>();

#[derive(Default)]
struct XmlNode<'a> {
    name: &'a str,
    /// As written, since few are ever asked for.
    attributes: &'a str,
    text: Cow<'a, str>,
    /// The byte at which its first tag begins.
    offset: u32,
    /// The byte after its last tag.
    end: u32,
    /// How many nodes it is, with all that it holds. It is 0 until the element ends.
    size: u32,
}

/// A whole part.
pub struct Tree<'a>(Vec<XmlNode<'a>>);

/// Names have no prefix, since Office's strict and usual forms differ only in their namespaces.
#[derive(Clone, Copy)]
pub struct Element<'a>(&'a [XmlNode<'a>]);

impl<'a> Tree<'a> {
    pub fn parse(text: &'a str) -> Result<Self, OfficeError> {
        let mut nodes = Vec::new();
        read_trees(text, 0, |tree| {
            nodes = std::mem::take(tree);
            Ok(())
        })?;
        if nodes.is_empty() {
            nodes.push(XmlNode { size: 1, ..XmlNode::default() });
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
        let (node, bytes) = (&self.0[0], self.bytes());
        let tag_length =
            self.prefix(part).len() + node.name.len() + node.attributes.len() + "<>".len();
        let start = bytes.start + tag_length;
        let end = bytes.start + part[bytes].rfind('<')?;
        if start <= end { Some(start..end) } else { None }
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

    /// The same, as a number.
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
    mut visit: impl FnMut(Element) -> Result<(), OfficeError>,
) -> Result<(), OfficeError> {
    read_trees(text, depth, |tree| visit(Element(tree)))
}

/// Gives `take` the nodes of each element that lies `depth` below the root.
fn read_trees<'a>(
    text: &'a str,
    depth: usize,
    mut take: impl FnMut(&mut Vec<XmlNode<'a>>) -> Result<(), OfficeError>,
) -> Result<(), OfficeError> {
    if text.is_empty() {
        return Ok(());
    }
    // The reader would skip a byte order mark without counting it.
    let unmarked = text.trim_start_matches('\u{feff}');
    let position =
        |reader: &Reader<&[u8]>| text.len() - unmarked.len() + reader.buffer_position() as usize;
    let mut reader = Reader::from_str(unmarked);
    let mut tree = OpenTree { depth, nodes: Vec::new(), open: Vec::new() };
    loop {
        let start = position(&reader);
        let event = reader.read_event()?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            tree.begin(tag, text, start)?;
        }
        match event {
            Event::End(_) | Event::Empty(_) => {
                tree.end(position(&reader));
                if tree.is_whole() {
                    take(&mut tree.nodes)?;
                    tree.nodes.clear();
                }
                if tree.open.is_empty() {
                    return Ok(());
                }
            }
            Event::Text(more) => tree.add_text(more.into_inner()),
            Event::CData(more) => tree.add_text(more.into_inner()),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", name.into_inner());
                let sign = unescape(&entity).map_err(quick_xml::Error::from)?;
                tree.add_text(sign.into_owned().into());
            }
            Event::Eof => return Err(OfficeError::Damaged("its text is cut short".to_owned())),
            _ => {}
        }
    }
}

/// A tree that is being read.
struct OpenTree<'a> {
    /// How many elements lie round it. Those have no nodes.
    depth: usize,
    nodes: Vec<XmlNode<'a>>,
    /// For each open element, its place among the nodes.
    open: Vec<usize>,
}

impl<'a> OpenTree<'a> {
    fn begin(&mut self, tag: &BytesStart, text: &'a str, start: usize) -> Result<(), OfficeError> {
        if self.open.len() == DEEPEST_ELEMENT {
            return Err(OfficeError::TooDeep);
        }
        if self.nodes.len() == MOST_NODES {
            return Err(OfficeError::TooBig);
        }
        self.open.push(self.nodes.len());
        if self.open.len() > self.depth {
            self.nodes.push(XmlNode::opened(tag, text, start));
        }
        Ok(())
    }

    /// Text is kept only until its element's first child.
    fn add_text(&mut self, text: Cow<'a, str>) {
        if let Some(node) = self.nodes.last_mut()
            && node.size == 0
        {
            node.text += text;
        }
    }

    fn end(&mut self, end: usize) {
        let place = self.open.pop().unwrap_or_default();
        let size = self.nodes.len() - place;
        if let Some(node) = self.nodes.get_mut(place) {
            node.size = size as u32;
            node.end = end as u32;
        }
    }

    fn is_whole(&self) -> bool {
        self.open.len() == self.depth && !self.nodes.is_empty()
    }
}

impl<'a> XmlNode<'a> {
    /// The tag borrows from the reader's event, so the same bytes are taken from the text instead.
    fn opened(tag: &BytesStart, text: &'a str, offset: usize) -> Self {
        let inside = text.get(offset + 1..offset + 1 + tag.len()).unwrap_or_default();
        let (name, attributes) =
            inside.split_at_checked(tag.name().into_inner().len()).unwrap_or_default();
        Self { name: without_prefix(name), attributes, offset: offset as u32, ..Self::default() }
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
