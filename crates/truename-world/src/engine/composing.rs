//! Working out an author's markup at the moment that it is told.
//!
//! Properties are read, alternatives chosen and functions run just once, here. What is left, such
//! as `{Actor}`, is filled in later for each listener. Each pause ends a message. On a wand with
//! three charges, the first time:
//!
//! ```text
//! {Actor} {first: find|recall} {b}{charges}{/b}.
//! Placeholder("Actor") Text(" ") Text("find") Text(" ") Open(Bold) Text("3") Close Text(".")
//! ```

use std::rc::Rc;

use super::message::{Piece, Template};
use super::placeholders::{is_a_verb, is_about_the_action, names_a_subject};
use super::{Game, Message, Turn};
use crate::state::{Choosing, MOST_SHOWN_BYTES, Markup, Node, PAUSE, ThingId};

/// A property's text, or a function's, may have markup of its own, which may name it again.
const DEEPEST: usize = 4;
/// The most fields that are worked out in one message. Depth alone would not bound the work, since
/// each text may have thousands.
const MOST_FIELDS: usize = 1000;

/// It is given the thing whose text it is in.
pub(super) type FieldFunction = Rc<dyn Fn(&mut Turn<'_>, ThingId) -> String>;

impl Game {
    /// Has a function give the text for `{name}` in the world's own texts.
    pub(crate) fn declare_function_field(
        &mut self,
        name: &str,
        function: impl Fn(&mut Turn<'_>, ThingId) -> String + 'static,
    ) {
        self.declarations.functions.insert(name.to_owned(), Rc::new(function));
    }

    /// Looks, once the wording is settled, at whether any message of it has markup to be worked
    /// out.
    pub(crate) fn note_markup_in_wording(&mut self) {
        let mut templates = self.wording.iter();
        let has_markup = templates.any(|(_, template)| self.state.markup(template).is_some());
        self.declarations.has_markup_in_wording = has_markup;
    }

    /// A message's markup, if an author wrote it with any.
    pub(super) fn markup_of(&self, message: &Message) -> Option<&Rc<Markup>> {
        let text = match &message.template {
            Template::Id(id) if self.declarations.has_markup_in_wording => self.wording.get(id)?,
            Template::Written(text) | Template::Prose(text) => text,
            _ => return None,
        };
        // This spares most texts from being hashed.
        if !text.contains('{') {
            return None;
        }
        self.state.markup(text)
    }
}

impl Turn<'_> {
    /// A message for each part between pauses, or `None` if there is nothing to work out. `reader`
    /// is whose memory of alternatives is used.
    pub(super) fn compose(&mut self, message: &Message, reader: ThingId) -> Option<Vec<Message>> {
        let markup = Rc::clone(self.game.markup_of(message)?);
        let is_prose = matches!(message.template, Template::Prose(_));
        let owner = message.owner.or(self.direct()).or(self.room_of(self.actor()));
        let mut composer = Composer {
            turn: self,
            message,
            reader,
            pieces: Vec::new(),
            is_prose,
            has_subject: !is_prose,
            is_computed: !is_prose,
            fields: 0,
            shown_bytes: 0,
            is_cut_short: false,
        };
        composer.add(&markup.nodes, owner.unwrap_or(ThingId::WORLD), 0);
        let Composer { pieces, is_computed, is_cut_short, .. } = composer;
        if !is_computed {
            return None;
        }
        if is_cut_short {
            self.game.add_note_once(format!(
"some fields of a text were shown as they are written: one text may have {MOST_FIELDS} fields, which may give {} MiB", MOST_SHOWN_BYTES >> 20
));
        }
        let may_join = matches!(message.template, Template::Id(_));
        let parts = split_at_pauses(pieces).into_iter();
        Some(
            parts
                .map(|pieces| message.with_template(Template::Composed { pieces, may_join }))
                .collect(),
        )
    }
}

/// A style that is open at a pause is opened again after it.
fn split_at_pauses(pieces: Vec<Piece>) -> Vec<Vec<Piece>> {
    let (mut parts, mut part, mut open_styles) = (Vec::new(), Vec::new(), Vec::new());
    for piece in pieces {
        match piece {
            Piece::Open(style) => open_styles.push(style),
            Piece::Close => {
                open_styles.pop();
            }
            Piece::Pause => {
                part.push(piece);
                parts.push(part);
                part = open_styles.iter().copied().map(Piece::Open).collect();
                continue;
            }
            Piece::Text(_) | Piece::Placeholder(_) | Piece::Gap => {}
        }
        part.push(piece);
    }
    parts.push(part);
    parts
}

struct Composer<'c, 't> {
    turn: &'c mut Turn<'t>,
    message: &'c Message,
    reader: ThingId,
    pieces: Vec<Piece>,
    is_prose: bool,
    /// Whether anything has been named that a verb or a pronoun could agree with.
    has_subject: bool,
    /// Whether any of its braces meant something. If none did, prose is shown just as it was
    /// written.
    is_computed: bool,
    /// How many fields have been met, and how much text they have given.
    fields: usize,
    shown_bytes: usize,
    /// Whether a field has been left as it is written because of those.
    is_cut_short: bool,
}

impl Composer<'_, '_> {
    fn add(&mut self, nodes: &[Node], owner: ThingId, depth: usize) {
        for node in nodes {
            match node {
                Node::Text(text) => self.pieces.push(Piece::Text(text.clone())),
                Node::Field(name) => {
                    self.fields += 1;
                    self.is_cut_short =
                        self.fields > MOST_FIELDS || self.shown_bytes > MOST_SHOWN_BYTES;
                    if !self.is_cut_short && self.add_field(name, owner, depth) {
                        self.is_computed = true;
                    } else {
                        self.add_in_braces(name);
                    }
                }
                Node::Escaped(name) => {
                    let actor = self.turn.actor();
                    self.is_computed |=
                        names_a_subject(name) || self.turn.is_markup(name, owner, actor);
                    self.add_in_braces(name);
                }
                Node::Styled(style, inside) => {
                    self.is_computed = true;
                    self.pieces.push(Piece::Open(*style));
                    self.add(inside, owner, depth);
                    self.pieces.push(Piece::Close);
                }
                Node::Choice(choosing, hash, options) => {
                    self.is_computed = true;
                    let index = self.choose(*choosing, *hash, options.len() as u32, owner);
                    match options[index as usize].as_slice() {
                        [] => self.pieces.push(Piece::Gap),
                        chosen => self.add(chosen, owner, depth),
                    }
                }
            }
        }
    }

    fn add_in_braces(&mut self, name: &str) {
        self.pieces.push(Piece::Text(format!("{{{name}}}")));
    }

    /// False if the name means nothing.
    fn add_field(&mut self, name: &str, owner: ThingId, depth: usize) -> bool {
        let actor = self.turn.actor();
        self.has_subject |= names_a_subject(name);
        let agrees = self.has_subject && (is_a_verb(name) || is_about_the_action(name));
        if agrees || self.message.value_of(&name.to_lowercase()).is_some() {
            self.pieces.push(Piece::Placeholder(name.to_owned()));
        } else if let Some((thing, key)) = self.turn.property_in_field(name, owner, actor) {
            let text = self.turn.show_property(thing, key, actor);
            self.add_text(text, thing, depth);
        } else if let Some(function) = self.turn.game.declarations.functions.get(name).cloned() {
            let text = function(self.turn, owner);
            self.add_text(text, owner, depth);
        } else if name == PAUSE {
            self.pieces.extend([Piece::Pause, Piece::Gap]);
        } else if self.may_be_an_unset_property(name) {
            self.pieces.push(Piece::Text(self.turn.show_property(owner, name, actor)));
        } else {
            return false;
        }
        true
    }

    /// A reply may show a property that its thing has yet to be given. In prose, that is only text.
    fn may_be_an_unset_property(&self, name: &str) -> bool {
        !self.is_prose
            && self.message.owner.is_some()
            && !name.contains('.')
            && self.turn.may_be_a_field(name)
    }

    /// Adds what a field gave.
    fn add_text(&mut self, text: String, owner: ThingId, depth: usize) {
        self.shown_bytes += text.len();
        match self.turn.markup(&text).cloned() {
            Some(markup) if depth < DEEPEST => self.add(&markup.nodes, owner, depth + 1),
            _ if text.is_empty() => self.pieces.push(Piece::Gap),
            _ => self.pieces.push(Piece::Text(text)),
        }
    }

    /// An index below `count`. The reader remembers how far they have got or, at random, one past
    /// the last.
    fn choose(&mut self, choosing: Choosing, hash: u32, count: u32, owner: ThingId) -> u32 {
        // All the copies of a thing are one to the reader.
        let (topic, thing) = (format!("{hash:x}"), self.turn.original(owner).unwrap_or(owner));
        let met = self.turn.remembered_count(self.reader, &topic, thing);
        let chosen = match choosing {
            Choosing::First => met.min(count - 1),
            Choosing::Cycle => met % count,
            // Never the same twice running, unless that would make two take turns.
            Choosing::Random if met > 0 && count > 2 => {
                (met % count + self.turn.random_below(u64::from(count - 1)) as u32) % count
            }
            Choosing::Random => self.turn.random_below(u64::from(count)) as u32,
        };
        let next =
            if choosing == Choosing::First { (chosen + 1).min(count - 1) } else { chosen + 1 };
        if next != met {
            self.turn.set_remembered_count(self.reader, &topic, thing, next);
        }
        chosen
    }
}
