//! HTML, within Markdown or in a spreadsheet's cell.
//!
//! Tags become styles and containers, and are then forgotten. So nothing that an author wrote in a
//! tag can reach a page, and a hidden element's text is never in the document at all.

mod meaning;
mod sheets;
mod tokens;

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use truename::rules::Role;

pub use self::meaning::hides;
use self::meaning::{Meaning, container, meaning, styles};
pub use self::sheets::Sheets;
use self::tokens::Tag;
pub use self::tokens::{Token, each_piece, each_token};
use super::DEEPEST_NESTING;
use crate::document::{Builder, Link, Pen, Picture, Purpose, RunOrigin, Style};

/// An element that has begun. What it says of its text includes what those round it say.
#[derive(Clone, Default)]
struct Element {
    name: String,
    style: Style,
    link: Option<u32>,
    is_hidden: bool,
    /// Whether it is within a line, and so ends with its paragraph.
    is_inline: bool,
    /// What its paragraphs are, if not text.
    purpose: Option<Purpose>,
    /// How many containers were open before its own, if it has one.
    depth: Option<usize>,
    /// In a numbered list, the number of the next item.
    next_number: Option<u32>,
    is_reversed: bool,
}

/// The state of the HTML in one file or cell.
pub struct Html<'a> {
    source: &'a str,
    open: Vec<Element>,
    /// The names of the end tags in the source.
    closed_names: OnceCell<FxHashSet<String>>,
    pub sheets: Sheets<'a>,
    /// How many of the builder's containers are not the HTML's to close.
    pub floor: usize,
    /// Whether the text is a heading's, which no tag may end.
    pub is_in_heading: bool,
}

impl<'a> Html<'a> {
    pub fn new(source: &'a str, floor: usize) -> Self {
        let (closed_names, sheets) = (OnceCell::new(), Sheets::new(source));
        Self { source, open: Vec::new(), closed_names, sheets, floor, is_in_heading: false }
    }

    pub fn is_hidden(&self) -> bool {
        self.open.last().is_some_and(|element| element.is_hidden)
    }

    /// Whether the text is to be shown just as it was typed.
    pub fn is_code(&self) -> bool {
        self.open.last().is_some_and(|element| {
            element.style.contains(Style::CODE) || element.purpose == Some(Purpose::Code)
        })
    }

    /// Whether the text is in an element that began within its paragraph.
    pub fn is_inline(&self) -> bool {
        self.open.last().is_some_and(|element| element.is_inline)
    }

    /// Adds what the open elements say of their text.
    pub fn apply(&self, pen: &mut Pen) {
        if let Some(element) = self.open.last() {
            pen.style |= element.style;
            pen.link = pen.link.or(element.link);
            if element.purpose.is_some() {
                pen.role = Role::Opaque;
            }
        }
    }

    pub fn end_paragraph(&self, builder: &mut Builder) {
        if !self.is_in_heading {
            let purpose = self.open.last().and_then(|element| element.purpose);
            builder.end_paragraph(purpose.unwrap_or(Purpose::Text));
        }
    }

    /// Forgets the elements that a paragraph left open, unless they hide what follows.
    pub fn end_inline(&mut self) {
        while self.open.pop_if(|element| element.is_inline && !element.is_hidden).is_some() {}
    }

    /// A link or code that a block of HTML leaves open goes on over the paragraphs in it.
    pub fn end_block(&mut self) {
        let Some(last) = self.open.last() else { return };
        if (last.link.is_some() || last.style.contains(Style::CODE)) && self.is_closed(&last.name) {
            let place = self.open.len() - 1;
            self.open[place].is_inline = false;
        }
    }

    /// Whether the source has any end tag of this name.
    fn is_closed(&self, name: &str) -> bool {
        let closed_names = self.closed_names.get_or_init(|| {
            let names = self.source.split("</").skip(1).map(|rest| {
                let length = rest.find(|one: char| one == '>' || one.is_whitespace());
                rest[..length.unwrap_or(0)].to_ascii_lowercase()
            });
            names.collect()
        });
        closed_names.contains(name)
    }

    /// GitHub shows these tags as text, and in a heading they are more likely a name than code.
    pub fn is_part_of_name(&self, name: &str) -> bool {
        self.is_in_heading && matches!(name, "script" | "style" | "title")
    }

    /// Whether a tag is only words in angle brackets, such as `<Combat>` or `get <object>`.
    pub fn is_words(&self, tag: &Tag) -> bool {
        if self.is_part_of_name(&tag.name) {
            return true;
        }
        let is_out_of_place = match meaning(&tag.name) {
            Meaning::Block(_) | Meaning::Container => self.is_in_heading,
            // The parts of a ruby need no end tags.
            Meaning::Unseen => !matches!(tag.name.as_str(), "rt" | "rp"),
            Meaning::Unknown | Meaning::Foreign => true,
            Meaning::Inline(_) | Meaning::Void => false,
        };
        is_out_of_place
            && !tag.closes_itself
            && !self.is_marked_hidden(tag)
            && !self.is_closed(&tag.name)
    }

    fn is_marked_hidden(&self, tag: &Tag) -> bool {
        let mut classes = tag.attribute("class").unwrap_or_default().split_whitespace();
        tag.attribute("hidden").is_some()
            || tag.attribute("style").is_some_and(hides)
            || classes.any(|class| self.sheets.hides_class(class))
            || tag.attribute("id").is_some_and(|id| self.sheets.hides_id(id))
    }

    pub fn start(&mut self, tag: &Tag, pen: &Pen, builder: &mut Builder, origin: RunOrigin) {
        let meaning = meaning(&tag.name);
        self.end_implied(&tag.name, builder);
        let is_marked_hidden = self.is_marked_hidden(tag);
        let is_hidden = self.is_hidden() || is_marked_hidden;
        if let Some(name) = tag.attribute("id").or(tag.attribute("name")) {
            builder.bookmark(name);
        }
        if meaning == Meaning::Foreign && !is_hidden {
            builder.omit("an embedded object", origin);
        }
        if meaning == Meaning::Void && !is_hidden {
            self.void(tag, pen, builder, origin);
        }
        // A browser takes no notice of the slash in `<div hidden/>`.
        let is_open = is_marked_hidden && self.is_closed(&tag.name);
        if meaning == Meaning::Void || (tag.closes_itself && !is_open) {
            return;
        }
        let around = self.open.last();
        let mut element = Element {
            name: tag.name.clone(),
            style: around.map_or(Style::empty(), |around| around.style),
            link: around.and_then(|around| around.link),
            purpose: around.and_then(|around| around.purpose),
            is_hidden: is_hidden || matches!(meaning, Meaning::Unseen | Meaning::Foreign),
            is_inline: matches!(meaning, Meaning::Inline(_) | Meaning::Unknown),
            ..Element::default()
        };
        element.style |= tag.attribute("style").map_or(Style::empty(), styles);
        match meaning {
            _ if element.is_hidden => {}
            Meaning::Inline(style) => element.style |= style,
            Meaning::Block(purpose) => {
                self.end_paragraph(builder);
                element.purpose =
                    Some(purpose).filter(|&own| own != Purpose::Text).or(element.purpose);
            }
            Meaning::Container if !self.is_in_heading => {
                self.open_container(tag, &mut element, builder, origin)
            }
            _ => {}
        }
        if let Some(address) = tag.attribute("href").filter(|_| tag.name == "a") {
            element.link = Some(builder.link(Link { address: address.to_owned(), is_wiki: false }));
        }
        self.open.push(element);
    }

    fn void(&self, tag: &Tag, pen: &Pen, builder: &mut Builder, origin: RunOrigin) {
        let text = |name| tag.attribute(name).unwrap_or_default().to_owned();
        match tag.name.as_str() {
            "br" => builder.line_break(origin),
            "hr" if !self.is_in_heading => builder.rule(),
            "img" => {
                let picture =
                    Picture { address: text("src"), description: text("alt"), bytes: None };
                builder.picture(picture, pen, origin);
            }
            _ => {}
        }
    }

    fn open_container(
        &mut self,
        tag: &Tag,
        element: &mut Element,
        builder: &mut Builder,
        origin: RunOrigin,
    ) {
        self.end_paragraph(builder);
        let number = |name| tag.attribute(name).and_then(|value| value.trim().parse::<u32>().ok());
        let mut own_number = None;
        if tag.name == "li"
            && let Some(Element { next_number: Some(next), is_reversed, .. }) = self.open.last_mut()
        {
            own_number = Some(number("value").unwrap_or(*next));
            *next = own_number.unwrap_or_default().saturating_add_signed(if *is_reversed {
                -1
            } else {
                1
            });
        }
        if tag.name == "ol" {
            element.is_reversed = tag.attribute("reversed").is_some();
            element.next_number = number("start").or((!element.is_reversed).then_some(1));
            if element.next_number.is_none() {
                builder.omit("the numbering of a reversed list", origin);
            }
        }
        if builder.containers().len() < DEEPEST_NESTING {
            element.depth = Some(builder.containers().len());
            builder.open(container(tag, own_number));
        }
    }

    /// A cell, a row, an item, a link or a paragraph is ended by the next, if it has no end tag.
    fn end_implied(&mut self, name: &str, builder: &mut Builder) {
        let (ended, holders): (&[&str], &[&str]) = match name {
            "td" | "th" => (&["td", "th"], &["tr", "table"]),
            "tr" => (&["tr"], &["table"]),
            "a" => (&["a"], &["td", "th"]),
            "li" => (&["li"], &["ul", "ol"]),
            "p" => (&["p"], &["div", "td", "li", "blockquote"]),
            _ => return,
        };
        let is_either = |own: &str| ended.contains(&own) || holders.contains(&own);
        if let Some(place) = self.nearest(is_either)
            && ended.contains(&self.open[place].name.as_str())
        {
            self.close_from(place, builder);
        }
    }

    fn nearest(&self, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
        let mut near = self.open.iter().enumerate().rev().take(DEEPEST_NESTING);
        near.find(|(_, element)| is_wanted(&element.name)).map(|(place, _)| place)
    }

    pub fn end(&mut self, name: &str, builder: &mut Builder) {
        if let Some(place) = self.nearest(|own| own == name) {
            self.close_from(place, builder);
        }
    }

    fn close_from(&mut self, place: usize, builder: &mut Builder) {
        while self.open.len() > place {
            let element = &self.open[self.open.len() - 1];
            if !element.is_inline && !element.is_hidden {
                self.end_paragraph(builder);
            }
            if let Some(depth) = element.depth {
                builder.close_to(depth.max(self.floor));
            }
            self.open.pop();
        }
    }
}

/// Whether a cell is HTML, and not text that has angle brackets or ampersands in it.
pub fn is_html(cell: &str) -> bool {
    if !cell.contains(['<', '&']) {
        return false;
    }
    let mut is_html = false;
    each_token(cell, |token, span| match token {
        Token::Start(tag) => is_html |= meaning(&tag.name) == Meaning::Void,
        Token::End(name) => is_html |= meaning(name) != Meaning::Unknown,
        Token::Comment => is_html |= cell[span].starts_with("<!--"),
        Token::Text => each_piece(&cell[span], |text, own| is_html |= text.len() != own.len()),
    });
    is_html
}

/// Adds a cell's HTML to the paragraph that is being written, and leaves its last paragraph open.
pub fn read_cell(builder: &mut Builder, cell: &str, origin: RunOrigin) {
    let floor = builder.containers().len();
    let mut html = Html::new(cell, floor);
    each_token(cell, |token, span| {
        let mut pen = Pen::default();
        html.apply(&mut pen);
        match token {
            Token::Start(tag) if !html.is_words(tag) => html.start(tag, &pen, builder, origin),
            Token::End(name) => html.end(name, builder),
            Token::Start(_) | Token::Text if !html.is_hidden() => {
                each_piece(&cell[span], |text, _| builder.text(&text, &pen, origin));
            }
            _ => {}
        }
    });
    builder.close_to(floor);
}

/// What a reader sees of a cell's HTML, with a line for each paragraph.
pub fn plain_text(cell: &str) -> String {
    let mut builder = Builder::default();
    read_cell(&mut builder, cell, RunOrigin::bytes(0..0));
    builder.finish().text.trim().to_owned()
}
