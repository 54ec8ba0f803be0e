//! Working out an author's markup at the moment that it is told.
//!
//! Properties are read, alternatives chosen and functions run just once, here. What is left, such as
//! `{Actor}`, is filled in later for each listener.

use std::rc::Rc;

use super::message::{Piece, Template};
use super::placeholders::{is_a_verb, is_about_the_action, names_a_subject};
use super::{Game, Message, Turn};
use crate::state::{Choosing, Node, PAUSE, ThingId};

/// A property's text, or a function's, may have markup of its own, but not without end.
const DEEPEST: usize = 4;
/// Nor may one message have more fields than this worked out.
const MOST_FIELDS: usize = 1000;

/// It is given the thing whose text it is in.
pub(super) type Function = Rc<dyn Fn(&mut Turn<'_>, ThingId) -> String>;

impl Game {
    /// Has a function give the text for `{name}` in the world's own texts.
    pub(crate) fn declare_function_field(
        &mut self,
        name: &str,
        function: impl Fn(&mut Turn<'_>, ThingId) -> String + 'static,
    ) {
        self.declarations.functions.insert(name.to_owned(), Rc::new(function));
    }

    /// Looks, once the wording is settled, at whether any message of it has markup to be worked out.
    pub(crate) fn note_markup_in_wording(&mut self) {
        let mut templates = self.wording.iter();
        let has_markup = templates.any(|(_, template)| self.state.markup(template).is_some());
        self.declarations.has_markup_in_wording = has_markup;
    }

    /// The text of a message, if an author wrote it with markup.
    pub(super) fn marked_up<'m>(&'m self, message: &'m Message) -> Option<&'m str> {
        let text = match &message.template {
            Template::Id(id) if self.declarations.has_markup_in_wording => self.wording.get(id)?,
            Template::Written(text) | Template::Prose(text) => text,
            _ => return None,
        };
        (text.contains('{') && self.state.markup(text).is_some()).then_some(text)
    }
}

impl Turn<'_> {
    /// The message, or several if it has pauses. `reader` is whose memory of alternatives is used.
    pub(super) fn compose(&mut self, message: Message, reader: ThingId) -> Vec<Message> {
        let Some(markup) =
            self.game.marked_up(&message).and_then(|text| self.markup(text)).cloned()
        else {
            return vec![message];
        };
        let is_prose = matches!(message.template, Template::Prose(_));
        let owner = message.owner.or(self.direct()).or(self.room_of(self.actor()));
        let mut composer = Composer {
            turn: self,
            message: &message,
            reader,
            pieces: Vec::new(),
            is_prose,
            has_subject: !is_prose,
            is_computed: !is_prose,
            fields: 0,
        };
        composer.add(&markup.nodes, owner.unwrap_or(ThingId::WORLD), 0);
        if !composer.is_computed {
            return vec![message];
        }
        let may_join = matches!(message.template, Template::Id(_));
        let parts = composer.pieces.split_inclusive(|piece| *piece == Piece::Pause);
        let composed = |pieces: &[Piece]| Template::Composed { pieces: pieces.to_vec(), may_join };
        parts.map(|pieces| message.clone().with_template(composed(pieces))).collect()
    }
}

struct Composer<'c, 't> {
    turn: &'c mut Turn<'t>,
    message: &'c Message,
    reader: ThingId,
    pieces: Vec<Piece>,
    is_prose: bool,
    /// Whether anything has been named that a verb or a pronoun could agree with.
    has_subject: bool,
    /// Whether any of its braces meant something. If none did, prose is shown just as it was written.
    is_computed: bool,
    fields: usize,
}

impl Composer<'_, '_> {
    fn add(&mut self, nodes: &[Node], owner: ThingId, depth: usize) {
        for node in nodes {
            match node {
                Node::Text(text) => self.pieces.push(Piece::Text(text.clone())),
                Node::Field(name) => {
                    self.fields += 1;
                    if self.fields <= MOST_FIELDS && self.add_field(name, owner, depth) {
                        self.is_computed = true;
                    } else {
                        self.pieces.push(Piece::Text(format!("{{{name}}}")));
                    }
                }
                Node::Escaped(name) => {
                    self.is_computed |= names_a_subject(name)
                        || self.turn.is_markup(name, owner, self.turn.actor());
                    self.pieces.push(Piece::Text(format!("{{{name}}}")));
                }
                Node::Styled(style, inside) => {
                    self.is_computed = true;
                    self.pieces.push(Piece::Open(*style));
                    self.add(inside, owner, depth);
                    self.pieces.push(Piece::Close);
                }
                Node::Choice(choosing, hash, options) => {
                    self.is_computed = true;
                    let chosen = self.choose(*choosing, *hash, options.len() as u32, owner);
                    self.add(&options[chosen as usize], owner, depth);
                    self.pieces.extend(options[chosen as usize].is_empty().then_some(Piece::Gap));
                }
            }
        }
    }

    /// False if the name means nothing.
    fn add_field(&mut self, name: &str, owner: ThingId, depth: usize) -> bool {
        let actor = self.turn.actor();
        self.has_subject |= names_a_subject(name);
        let agrees = self.has_subject && (is_a_verb(name) || is_about_the_action(name));
        if agrees || self.message.has_value(name) {
            self.pieces.push(Piece::Placeholder(name.to_owned()));
        } else if let Some((thing, key)) = self.turn.property_in_field(name, owner, actor) {
            let text = self.turn.show_property(thing, key, actor);
            self.add_text(text, thing, depth);
        } else if let Some(function) = self.turn.game.declarations.functions.get(name).cloned() {
            let text = function(self.turn, owner);
            self.add_text(text, owner, depth);
        } else if name == PAUSE {
            self.pieces.extend([Piece::Pause, Piece::Gap]);
        } else if !self.is_prose
            && self.message.owner.is_some()
            && !name.contains('.')
            && self.turn.may_be_a_field(name)
        {
            self.pieces.push(Piece::Text(self.turn.show_property(owner, name, actor)));
        } else {
            return false;
        }
        true
    }

    fn add_text(&mut self, text: String, owner: ThingId, depth: usize) {
        match self.turn.markup(&text).filter(|_| depth < DEEPEST).cloned() {
            Some(markup) => self.add(&markup.nodes, owner, depth + 1),
            None if text.is_empty() => self.pieces.push(Piece::Gap),
            None => self.pieces.push(Piece::Text(text)),
        }
    }

    /// An index below `count`. The reader remembers how far they have got or, at random, one past the last.
    fn choose(&mut self, choosing: Choosing, hash: u32, count: u32, owner: ThingId) -> u32 {
        // All the copies of a thing are one to the reader.
        let (topic, thing) = (format!("{hash:x}"), self.turn.original(owner).unwrap_or(owner));
        let met = self.turn.times_met(self.reader, &topic, thing);
        let chosen = match choosing {
            Choosing::First => met.min(count - 1),
            Choosing::Cycle => met % count,
            // Never the same twice running, unless that would make two take turns.
            Choosing::Random if met > 0 && count > 2 => {
                (met + self.turn.random_below(u64::from(count - 1)) as u32) % count
            }
            Choosing::Random => self.turn.random_below(u64::from(count)) as u32,
        };
        let next =
            if choosing == Choosing::First { (chosen + 1).min(count - 1) } else { chosen + 1 };
        if next != met {
            self.turn.set_times_met(self.reader, &topic, thing, next);
        }
        chosen
    }
}
