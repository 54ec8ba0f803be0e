//! What each HTML element does to the text in it.

use super::css::declared;
use super::tokens::Tag;
use crate::document::{Alignment, Cell, Container, Numbering, Purpose, Style};

/// Browsers allow no cell to be wider or taller than about this.
const LARGEST_SPAN: u16 = 1000;

/// The sorts of element that a reader of text must tell apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Category {
    /// It sets its text in a style, which may be the plain one.
    Inline(Style),
    /// Its text is a paragraph of its own.
    Block(Purpose),
    /// It is a list, a table or a part of one.
    Container,
    /// It holds nothing.
    Void,
    /// What it holds is never shown.
    Unseen,
    /// It shows something that a document cannot.
    Foreign,
    /// It is no element of HTML.
    Unknown,
}

pub fn category(name: &str) -> Category {
    match name {
        "td" | "th" | "tr" | "table" | "ul" | "ol" | "li" | "blockquote" | "aside" | "details" => {
            Category::Container
        }
        "i" | "em" | "cite" | "dfn" | "var" => Category::Inline(Style::ITALIC),
        "b" | "strong" => Category::Inline(Style::BOLD),
        "s" | "del" | "strike" => Category::Inline(Style::STRUCK),
        "u" | "ins" => Category::Inline(Style::UNDERLINED),
        "sup" => Category::Inline(Style::RAISED),
        "sub" => Category::Inline(Style::LOWERED),
        "code" | "kbd" | "samp" | "tt" => Category::Inline(Style::CODE),
        "mark" => Category::Inline(Style::HIGHLIGHTED),
        "small" => Category::Inline(Style::SMALL),
        "a" | "span" | "font" | "abbr" | "big" | "q" | "time" | "label" | "button" | "nobr"
        | "ruby" | "rb" | "bdi" | "bdo" | "picture" => Category::Inline(Style::empty()),
        "p" | "div" | "section" | "article" | "main" | "header" | "footer" | "nav" | "center"
        | "figure" | "dl" | "dd" | "thead" | "tbody" | "tfoot" | "colgroup" | "body" | "html"
        | "form" | "address" => Category::Block(Purpose::Text),
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "caption" | "figcaption" | "summary" | "dt" => {
            Category::Block(Purpose::Title)
        }
        "pre" => Category::Block(Purpose::Code),
        "br" | "hr" | "img" | "wbr" | "col" | "input" | "meta" | "link" | "source" | "embed" => {
            Category::Void
        }
        "script" | "style" | "template" | "noscript" | "head" | "title" | "rt" | "rp" => {
            Category::Unseen
        }
        "iframe" | "svg" | "video" | "audio" | "object" | "canvas" | "math" | "select"
        | "textarea" => Category::Foreign,
        _ => Category::Unknown,
    }
}

/// The container that a tag begins. `number` is an item's, in a numbered list.
pub fn container(tag: &Tag, number: Option<u32>) -> Container {
    match tag.name.as_str() {
        "table" => Container::Table,
        "tr" => Container::Row,
        "td" | "th" => Container::Cell(Cell {
            is_head: tag.name == "th",
            columns: tag.number("colspan").unwrap_or(1).clamp(1, LARGEST_SPAN),
            rows: tag.number("rowspan").unwrap_or(1).clamp(1, LARGEST_SPAN),
            alignment: alignment(tag),
        }),
        "ul" => Container::List(Numbering::Bullets),
        "ol" => Container::List(numbering(tag)),
        "li" => Container::Item(number),
        "details" => Container::Details,
        _ => Container::Quote,
    }
}

/// The first number of an `<ol>`. One that counts down from its length has none that is known yet.
pub fn first_number(list: &Tag) -> Option<u32> {
    match list.number("start") {
        None if !list.has("reversed") => Some(1),
        stated => stated,
    }
}

fn numbering(list: &Tag) -> Numbering {
    if first_number(list).is_none() {
        return Numbering::Bullets;
    }
    match list.attribute("type").unwrap_or_default().chars().next() {
        Some(one @ ('a' | 'A' | 'i' | 'I')) => Numbering::Numbers(one),
        _ => Numbering::Numbers('1'),
    }
}

fn alignment(cell: &Tag) -> Alignment {
    let styled = declared(cell.attribute("style").unwrap_or_default(), "text-align");
    let stated = if styled.is_empty() { cell.attribute("align") } else { Some(styled.as_str()) };
    match stated {
        Some("center") => Alignment::Centre,
        Some("right") => Alignment::Right,
        _ => Alignment::Left,
    }
}
