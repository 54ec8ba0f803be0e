//! HTML, within Markdown or in a spreadsheet's cell.
//!
//! 1. A start tag pushes an element on a stack, with the style, link and hiding of those under it.
//! 2. Text takes its look from the top of the stack, and is dropped if that is hidden.
//! 3. An end tag pops down to its element, and closes the containers that those opened.
//!
//! Tags are then forgotten. So nothing that an author wrote in one can reach a page, and a hidden
//! element's text is never in the document at all.
//!
//! ```text
//! <ul><li><i>Row</i> <b hidden>or sink</b><li>Rest</ul>
//!   ->  a list of "Row", in italics, and "Rest"
//! ```

mod cell;
mod css;
mod elements;
mod tokens;

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use truename::rules::Role;

pub use self::cell::{is_html, plain_text, read_cell};
pub use self::css::{StyleSheets, hides};
use self::elements::{Category, category, container, first_number};
use self::tokens::Tag;
pub use self::tokens::{Token, each_piece, each_token};
use super::DEEPEST_NESTING;
use crate::document::{Builder, Link, Pen, Picture, Purpose, RunOrigin, Style};

/// An element that has begun. What it says of its text includes what those round it say.
#[derive(Clone, Default)]
struct OpenElement {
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
    counts_down: bool,
}

/// The state of the HTML in one file or cell.
pub struct Html<'a> {
    source: &'a str,
    open: Vec<OpenElement>,
    /// The names of the end tags in the source.
    closed_names: OnceCell<FxHashSet<String>>,
    sheets: &'a StyleSheets<'a>,
    /// How many of the builder's containers are not the HTML's to close.
    pub floor: usize,
    /// Whether the text is a heading's, which no tag may end.
    pub is_in_heading: bool,
}

impl<'a> Html<'a> {
    pub fn new(source: &'a str, sheets: &'a StyleSheets<'a>, floor: usize) -> Self {
        let (open, closed_names) = (Vec::new(), OnceCell::new());
        Self { source, open, closed_names, sheets, floor, is_in_heading: false }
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

    /// Ends the builder's paragraph, as what the open elements make it.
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
        self.closed_names.get_or_init(|| end_tag_names(self.source)).contains(name)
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
        let is_out_of_place = match category(&tag.name) {
            Category::Block(_) | Category::Container => self.is_in_heading,
            // The parts of a ruby need no end tags.
            Category::Unseen => !matches!(tag.name.as_str(), "rt" | "rp"),
            Category::Unknown | Category::Foreign => true,
            Category::Inline(_) | Category::Void => false,
        };
        is_out_of_place
            && !tag.closes_itself
            && !self.is_marked_hidden(tag)
            && !self.is_closed(&tag.name)
    }

    fn is_marked_hidden(&self, tag: &Tag) -> bool {
        let mut classes = tag.attribute("class").unwrap_or_default().split_whitespace();
        tag.has("hidden")
            || tag.attribute("style").is_some_and(hides)
            || classes.any(|class| self.sheets.hides_class(class))
            || tag.attribute("id").is_some_and(|id| self.sheets.hides_id(id))
    }

    /// Takes a start tag. `pen` is for a picture, which may be in one of Markdown's links.
    pub fn start(&mut self, tag: &Tag, pen: &Pen, builder: &mut Builder, origin: RunOrigin) {
        let category = category(&tag.name);
        self.end_implied(&tag.name, builder);
        let is_marked_hidden = self.is_marked_hidden(tag);
        let is_hidden = self.is_hidden() || is_marked_hidden;
        if let Some(name) = tag.attribute("id").or(tag.attribute("name")) {
            builder.bookmark(name);
        }
        if category == Category::Void {
            if !is_hidden {
                self.add_void(tag, pen, builder, origin);
            }
            return;
        }
        if category == Category::Foreign && !is_hidden {
            builder.omit("an embedded object", origin);
        }
        // A browser takes no notice of the slash in `<div hidden/>`.
        if tag.closes_itself && !(is_marked_hidden && self.is_closed(&tag.name)) {
            return;
        }
        let mut element = self.new_element(tag, category);
        element.is_hidden |= is_hidden;
        match category {
            _ if element.is_hidden => {}
            Category::Inline(style) => element.style |= style,
            Category::Block(Purpose::Text) => self.end_paragraph(builder),
            Category::Block(purpose) => {
                self.end_paragraph(builder);
                element.purpose = Some(purpose);
            }
            Category::Container if !self.is_in_heading => {
                self.open_container(tag, &mut element, builder, origin);
            }
            _ => {}
        }
        if tag.name == "a"
            && let Some(address) = tag.attribute("href")
        {
            element.link = Some(builder.link(Link { address: address.to_owned(), is_wiki: false }));
        }
        self.open.push(element);
    }

    /// An element with what its own CSS and the element round it say of its text.
    fn new_element(&self, tag: &Tag, category: Category) -> OpenElement {
        let mut element = OpenElement {
            name: tag.name.clone(),
            is_hidden: matches!(category, Category::Unseen | Category::Foreign),
            is_inline: matches!(category, Category::Inline(_) | Category::Unknown),
            ..OpenElement::default()
        };
        if let Some(around) = self.open.last() {
            element.style = around.style;
            element.link = around.link;
            element.purpose = around.purpose;
        }
        if let Some(declarations) = tag.attribute("style") {
            element.style |= css::style_of(declarations);
        }
        element
    }

    fn add_void(&self, tag: &Tag, pen: &Pen, builder: &mut Builder, origin: RunOrigin) {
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
        element: &mut OpenElement,
        builder: &mut Builder,
        origin: RunOrigin,
    ) {
        self.end_paragraph(builder);
        let number = if tag.name == "li" { self.count_item(tag) } else { None };
        if tag.name == "ol" {
            element.counts_down = tag.has("reversed");
            element.next_number = first_number(tag);
            if element.next_number.is_none() {
                builder.omit("the numbering of a reversed list", origin);
            }
        }
        if builder.containers().len() < DEEPEST_NESTING {
            element.depth = Some(builder.containers().len());
            builder.open(container(tag, number));
        }
    }

    /// The number of an item, if the list that it is in has them.
    fn count_item(&mut self, item: &Tag) -> Option<u32> {
        let list = self.open.last_mut()?;
        let next = list.next_number?;
        let number = item.number("value").unwrap_or(next);
        let step = if list.counts_down { -1 } else { 1 };
        list.next_number = Some(number.saturating_add_signed(step));
        Some(number)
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

    /// The place of the innermost open element that is wanted. The search is short, or a file of
    /// tags that never end would take time by the square of its length.
    fn nearest(&self, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
        let start = self.open.len().saturating_sub(DEEPEST_NESTING);
        (start..self.open.len()).rfind(|&place| is_wanted(&self.open[place].name))
    }

    /// Takes an end tag.
    pub fn end(&mut self, name: &str, builder: &mut Builder) {
        if let Some(place) = self.nearest(|own| own == name) {
            self.close_from(place, builder);
        }
    }

    /// Ends the open element at a place, and all within it.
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

fn end_tag_names(source: &str) -> FxHashSet<String> {
    let mut names = FxHashSet::default();
    for rest in source.split("</").skip(1) {
        if let Some((name, _)) = rest.split_once(|sign: char| sign == '>' || sign.is_whitespace()) {
            names.insert(name.to_ascii_lowercase());
        }
    }
    names
}
