//! Markup: what braces can say in an author's text.
//!
//! `{first: A {b}new{/b} wand.|A wand.} It has {charges} left.` is a choice with a style in it, and
//! a field. `syntax` reads it as the world loads, and the engine composes it each time that it is
//! told.
//!
//! Only a text that stands whole in the world's files or scripts is ever read so. One that is put
//! together in play may hold a player's words, and its braces are only braces.

mod syntax;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use truename::command::World;
use truename::internal::{MOST_LINE_BYTES, clean, join_list};

pub use syntax::Style;
pub(crate) use syntax::{CHOOSINGS, Choosing, Node, STYLES, walk};

use super::{State, ThingId, Value};

pub(crate) const PAUSE: &str = "pause";

/// Looking for the end of each brace that has none would take too long in a longer text.
pub(crate) const LONGEST_MARKUP: usize = 64 << 10;

/// Once the fields of one text have given this many bytes, the rest are shown as they are written.
/// A short text could otherwise repeat one large property until memory ran out.
pub(crate) const MOST_SHOWN_BYTES: usize = 1 << 20;

/// The files' own keys. Alone in braces, as in a form's `Dear {name}`, they are only text.
const KEYS: [&str; 18] = [
    "adjectives",
    "aliases",
    "description",
    "id",
    "intro",
    "key",
    "kind",
    "listing",
    "name",
    "obeys",
    "plural",
    "pronoun",
    "replies",
    "start",
    "text",
    "title",
    "topics",
    "was",
];

#[derive(Debug)]
pub(crate) struct Markup {
    pub nodes: Vec<Node>,
    /// The words of all its alternatives, for the parser to know a thing by.
    words: String,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Markups {
    by_text: FxHashMap<Box<str>, Rc<Markup>>,
    /// The fields that scripts' functions fill.
    functions: BTreeSet<String>,
}

impl State {
    /// Reads a text that an author wrote. `None` if it has no markup.
    pub(crate) fn load_markup(&mut self, text: &str) -> Option<Rc<Markup>> {
        if let Some(known) = self.markup(text) {
            return Some(Rc::clone(known));
        }
        if text.len() > LONGEST_MARKUP {
            return None;
        }
        let nodes = syntax::parse(text);
        if nodes.iter().all(|node| matches!(node, Node::Text(_))) {
            return None;
        }
        let mut words = String::new();
        walk(&nodes, &mut |node| {
            if let Node::Text(text) = node {
                words.extend([text, " "]);
            }
        });
        let markup = Rc::new(Markup { nodes, words });
        self.markups.by_text.insert(text.into(), Rc::clone(&markup));
        Some(markup)
    }

    pub(crate) fn markup(&self, text: &str) -> Option<&Rc<Markup>> {
        self.markups.by_text.get(text)
    }

    /// A line as it should reach the world. If it holds one of the world's own texts, a script
    /// might say or store just that, and it would pass for the author's. So its braces are then
    /// made wide ones.
    pub(crate) fn without_markup<'l>(&self, line: &'l str) -> Cow<'l, str> {
        // A longer line is refused by the parser.
        if line.contains('{') && line.len() <= MOST_LINE_BYTES && self.copies_markup(line) {
            return line.replace('{', "｛").replace('}', "｝").into();
        }
        line.into()
    }

    fn copies_markup(&self, line: &str) -> bool {
        // A script may change its case or its spacing.
        let plain = |text: &str| text.to_lowercase().replace(char::is_whitespace, "");
        let typed = plain(&clean(line));
        for (text, markup) in &self.markups.by_text {
            // This spares long texts from being folded, while allowing for a space after every
            // letter.
            let could_fit = text.len() <= 2 * line.len();
            if could_fit
                && markup.nodes.iter().any(|node| self.may_be_computed(node))
                && typed.contains(&plain(text))
            {
                return true;
            }
        }
        false
    }

    /// Whether a node could be more than text, in some thing's text or other.
    fn may_be_computed(&self, node: &Node) -> bool {
        match node {
            Node::Text(_) | Node::Escaped(_) => false,
            Node::Field(name) => {
                name == PAUSE
                    || self.may_be_a_field(name)
                    || self.is_markup(name, ThingId::WORLD, ThingId::PLAYER)
            }
            Node::Styled(..) | Node::Choice(..) => true,
        }
    }

    /// A text without its markup, for the parser to find names in.
    pub(super) fn words_of<'s>(&'s self, text: &'s str) -> &'s str {
        match self.markup(text) {
            Some(markup) => &markup.words,
            None => text,
        }
    }

    pub(crate) fn declare_function_fields(&mut self, names: BTreeSet<String>) {
        self.markups.functions = names;
    }

    pub(crate) fn function_fields(&self) -> &BTreeSet<String> {
        &self.markups.functions
    }

    /// Whether a name alone in braces could be a property.
    pub(crate) fn may_be_a_field(&self, name: &str) -> bool {
        !KEYS.contains(&name) && self.is_a_declared_property(name)
    }

    /// Whether a name in braces would mean something in a thing's text, as against being only text.
    pub(crate) fn is_markup(&self, name: &str, owner: ThingId, actor: ThingId) -> bool {
        name == PAUSE
            || STYLES.iter().any(|(tag, _)| name.strip_prefix('/') == Some(tag))
            || CHOOSINGS.iter().any(|(word, _)| name.starts_with(word))
            || self.markups.functions.contains(name)
            || self.property_in_field(name, owner, actor).is_some()
    }

    /// The thing and the property that a field such as `charges` or `lamp.fuel` names, if it names
    /// one.
    pub(crate) fn property_in_field<'n>(
        &self,
        name: &'n str,
        owner: ThingId,
        actor: ThingId,
    ) -> Option<(ThingId, &'n str)> {
        let Some((id, key)) = name.rsplit_once('.') else {
            let is_own = !KEYS.contains(&name) && self.property(owner, name).is_some();
            return if is_own { Some((owner, name)) } else { None };
        };
        let thing = if id == "actor" { actor } else { self.own_copy(self.find(id)?, actor) };
        let is_known = self.property(thing, key).is_some() || self.is_a_declared_property(key);
        if is_known { Some((thing, key)) } else { None }
    }

    /// A property as a sentence would have it. One that is absent counts as 0, as in a condition.
    pub(crate) fn show_property(&self, thing: ThingId, key: &str, actor: ThingId) -> String {
        self.show_value(self.property(thing, key).unwrap_or(&Value::Nil), thing, actor)
    }

    fn show_value(&self, value: &Value, owner: ThingId, actor: ThingId) -> String {
        match value {
            Value::Nil => "0".to_owned(),
            Value::Bool(truth) => truth.to_string(),
            Value::Number(number) => show_number(*number),
            Value::Text(text) => text.to_string(),
            Value::Thing(thing) => self.name(*thing).definite(),
            Value::List(items) if items.is_empty() => "nothing".to_owned(),
            Value::List(items) => {
                let shown = items.iter().map(|item| self.show_value(item, owner, actor));
                join_list(&shown.collect::<Vec<_>>(), "and")
            }
            Value::Table(_) => self.varying(value, owner, actor).unwrap_or_default().to_owned(),
        }
    }

    /// A text with its properties filled in, and no styles. It changes nothing, so it makes no
    /// choices.
    pub(crate) fn with_properties(&self, text: &str, owner: ThingId, actor: ThingId) -> String {
        let Some(markup) = self.markup(text) else { return text.to_owned() };
        let mut filled = String::new();
        walk(&markup.nodes, &mut |node| match node {
            Node::Text(text) => filled += text,
            Node::Escaped(name) => filled.extend(["{", name, "}"]),
            Node::Field(name) if filled.len() > MOST_SHOWN_BYTES => filled.extend(["{", name, "}"]),
            Node::Field(name) => match self.property_in_field(name, owner, actor) {
                Some((thing, key)) => filled += &self.show_property(thing, key, actor),
                None if self.may_be_a_field(name) => filled += "0",
                None => filled.extend(["{", name, "}"]),
            },
            Node::Styled(..) | Node::Choice(..) => {}
        });
        filled
    }
}

/// To six places, since sums of tenths would otherwise show a long tail of digits.
fn show_number(number: f64) -> String {
    // Scaling a large whole number up and down again would change it.
    let rounded = if number.fract() == 0.0 { number } else { (number * 1e6).round() / 1e6 };
    // Adding zero takes the sign from -0.
    (rounded + 0.0).to_string()
}
