//! XML, a small tree at a time, so that a long document is never one big tree.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::package::Fault;

pub const DEEPEST_ELEMENT: usize = 64;

/// Names have no prefix, since Word's strict and usual forms differ only in their namespaces.
#[derive(Clone, Debug, Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    fn opened(tag: &BytesStart) -> Result<Self, quick_xml::Error> {
        let mut element =
            Self { name: tag.local_name().into_inner().to_owned(), ..Self::default() };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned();
            element.attributes.push((attribute.key.local_name().into_inner().to_owned(), value));
        }
        Ok(element)
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The first child called `path[0]`, its first called `path[1]`, and so on.
    pub fn at(&self, path: &[&str]) -> Option<&Self> {
        path.iter().try_fold(self, |element, name| {
            element.children.iter().find(|child| child.name == *name)
        })
    }

    pub fn value(&self, path: &[&str]) -> Option<&str> {
        self.at(path)?.attribute("val")
    }

    /// A property that is on by being there, unless its value says otherwise.
    pub fn switch(&self, path: &[&str]) -> Option<bool> {
        Some(!matches!(self.at(path)?.attribute("val"), Some("0" | "false" | "off")))
    }
}

/// Gives `visit` each element that lies `depth` below the root.
pub fn visit(text: &str, depth: usize, mut visit: impl FnMut(Element)) -> Result<(), Fault> {
    let damaged = |error: quick_xml::Error| Fault::Damaged(error.to_string());
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        let text = match reader.read_event().map_err(damaged)? {
            Event::Start(_) if open.len() == DEEPEST_ELEMENT => return Err(Fault::TooDeep),
            Event::Start(tag) => {
                open.push(Element::opened(&tag).map_err(damaged)?);
                continue;
            }
            Event::End(_) => {
                let (element, level) = (open.pop().unwrap_or_default(), open.len());
                match open.last_mut() {
                    None => return Ok(()),
                    Some(parent) if level > depth => parent.children.push(element),
                    Some(_) if level == depth => visit(element),
                    Some(_) => {}
                }
                continue;
            }
            Event::Text(text) => text.into_inner(),
            Event::CData(text) => text.into_inner(),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", name.into_inner());
                unescape(&entity).map_err(|error| damaged(error.into()))?.into_owned().into()
            }
            Event::Eof => return Err(Fault::Damaged("its text is cut short".to_owned())),
            _ => continue,
        };
        if let Some(element) = open.last_mut() {
            element.text.push_str(&text);
        }
    }
}
