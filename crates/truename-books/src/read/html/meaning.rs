//! What each HTML element does to the text in it.

use super::tokens::Tag;
use crate::document::{Alignment, Cell, Container, Numbering, Purpose, Style};

/// Browsers allow no cell to be wider or taller than about this.
const LARGEST_SPAN: u16 = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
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

pub fn meaning(name: &str) -> Meaning {
    match name {
        "td" | "th" | "tr" | "table" | "ul" | "ol" | "li" | "blockquote" | "aside" | "details" => {
            Meaning::Container
        }
        "i" | "em" | "cite" | "dfn" | "var" => Meaning::Inline(Style::ITALIC),
        "b" | "strong" => Meaning::Inline(Style::BOLD),
        "s" | "del" | "strike" => Meaning::Inline(Style::STRUCK),
        "u" | "ins" => Meaning::Inline(Style::UNDERLINED),
        "sup" => Meaning::Inline(Style::RAISED),
        "sub" => Meaning::Inline(Style::LOWERED),
        "code" | "kbd" | "samp" | "tt" => Meaning::Inline(Style::CODE),
        "mark" => Meaning::Inline(Style::HIGHLIGHTED),
        "small" => Meaning::Inline(Style::SMALL),
        "a" | "span" | "font" | "abbr" | "big" | "q" | "time" | "label" | "button" | "nobr"
        | "ruby" | "rb" | "bdi" | "bdo" | "picture" => Meaning::Inline(Style::empty()),
        "p" | "div" | "section" | "article" | "main" | "header" | "footer" | "nav" | "center"
        | "figure" | "dl" | "dd" | "thead" | "tbody" | "tfoot" | "colgroup" | "body" | "html"
        | "form" | "address" => Meaning::Block(Purpose::Text),
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "caption" | "figcaption" | "summary" | "dt" => {
            Meaning::Block(Purpose::Title)
        }
        "pre" => Meaning::Block(Purpose::Code),
        "br" | "hr" | "img" | "wbr" | "col" | "input" | "meta" | "link" | "source" | "embed" => {
            Meaning::Void
        }
        "script" | "style" | "template" | "noscript" | "head" | "title" | "rt" | "rp" => {
            Meaning::Unseen
        }
        "iframe" | "svg" | "video" | "audio" | "object" | "canvas" | "math" | "select"
        | "textarea" => Meaning::Foreign,
        _ => Meaning::Unknown,
    }
}

/// The container that a tag begins. `number` is that of the next item, in a numbered list.
pub fn container(tag: &Tag, number: Option<u32>) -> Container {
    let span = |name| {
        let stated = tag.attribute(name).and_then(|value| value.trim().parse::<u16>().ok());
        stated.unwrap_or(1).clamp(1, LARGEST_SPAN)
    };
    match tag.name.as_str() {
        "table" => Container::Table,
        "tr" => Container::Row,
        "td" | "th" => Container::Cell(Cell {
            is_head: tag.name == "th",
            columns: span("colspan"),
            rows: span("rowspan"),
            alignment: alignment(tag),
        }),
        "ul" => Container::List(Numbering::Bullets),
        "ol" if tag.attribute("reversed").is_some() && tag.attribute("start").is_none() => {
            Container::List(Numbering::Bullets)
        }
        "ol" => {
            let first = tag.attribute("type").and_then(|first| first.chars().next());
            Container::List(Numbering::Numbers(
                first.filter(|&one| "aAiI".contains(one)).unwrap_or('1'),
            ))
        }
        "li" => Container::Item(number),
        "details" => Container::Details,
        _ => Container::Quote,
    }
}

fn alignment(tag: &Tag) -> Alignment {
    let styled = declared(tag.attribute("style").unwrap_or_default(), "text-align");
    match styled.as_deref().or(tag.attribute("align")) {
        Some("center") => Alignment::Centre,
        Some("right") => Alignment::Right,
        _ => Alignment::Left,
    }
}

/// The value that some CSS gives a property, in lower case.
fn declared(css: &str, property: &str) -> Option<String> {
    let mut declarations = css.split(';').filter_map(|one| one.split_once(':'));
    let (_, value) = declarations.rfind(|(name, _)| name.trim().eq_ignore_ascii_case(property))?;
    Some(value.split('!').next()?.trim().to_ascii_lowercase())
}

/// Whether some CSS keeps its text from being seen.
pub fn hides(css: &str) -> bool {
    let is = |property, values: &[&str]| {
        declared(css, property).is_some_and(|value| values.contains(&value.as_str()))
    };
    is("display", &["none"])
        || is("visibility", &["hidden", "collapse"])
        || is("opacity", &["0", "0.0", "0%"])
        || is("font-size", &["0", "0px", "0pt", "0em"])
        || is("color", &["transparent"])
}

/// The styles that some CSS gives its text.
pub fn styles(css: &str) -> Style {
    let has = |property, part| declared(css, property).is_some_and(|value| value.contains(part));
    let mut style = Style::empty();
    style.set(Style::ITALIC, has("font-style", "italic"));
    style.set(Style::BOLD, has("font-weight", "bold") || has("font-weight", "700"));
    style.set(Style::STRUCK, has("text-decoration", "line-through"));
    style.set(Style::RAISED, has("vertical-align", "super"));
    style.set(Style::LOWERED, has("vertical-align", "sub"));
    style
}
