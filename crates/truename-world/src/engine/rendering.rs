//! Turning a message into the text that one listener reads.
//!
//! Placeholders are filled from left to right. A name becomes the *antecedent*, with which any
//! later verb or `{it}` agrees. At first that is the actor.
//!
//! ```text
//! {Actor} {shake|shakes} {direct}, but {indirect} {are|is} stuck.
//! You shake the box, but the coins are stuck.
//! ```

use truename::command::{Object, Wording};
use truename::internal::{Article, capitalise};

use super::message::{Piece, Template};
use super::placeholders::is_a_verb;
use super::view::{Antecedent, Role, View};
use super::{Message, Passage};
use crate::state::ThingId;

/// Once a message's placeholders have given this many bytes, the rest are left as they are written.
/// A short template could otherwise repeat one large value until memory ran out.
const MOST_FILLED_BYTES: usize = 16 << 20;

impl Message {
    pub(super) fn render(&self, wording: &Wording, view: &View<'_>) -> Passage {
        let actor = &[Object::Thing(view.actor)];
        let antecedent = Antecedent { objects: actor, is_a_pronoun: false };
        let mut filler = Filler { message: self, view, actor, antecedent, filled_bytes: 0 };
        let mut expand =
            |template| Passage::plain(&Wording::expand(template, |name| filler.fill(name)));
        let passage = match &self.template {
            Template::Id(id) => expand(wording.get(id).unwrap_or(id)),
            Template::Written(template) => expand(template),
            Template::Prose(text) | Template::Verbatim(text) => Passage::plain(text),
            Template::Composed { pieces, .. } => assemble(pieces, &mut filler),
        };
        Passage { is_heading: self.is_heading, is_speech: self.is_speech, ..passage }
    }
}

/// Fills the placeholders of one message, in order.
struct Filler<'f> {
    message: &'f Message,
    view: &'f View<'f>,
    actor: &'f [Object<ThingId>],
    antecedent: Antecedent<'f>,
    filled_bytes: usize,
}

impl<'f> Filler<'f> {
    /// `None` if the placeholder should be left as it is written.
    fn fill(&mut self, name: &str) -> Option<String> {
        if self.filled_bytes > MOST_FILLED_BYTES {
            return None;
        }
        let text = if is_a_verb(name) {
            self.verb(name)
        } else if name.contains(char::is_uppercase) {
            capitalise(&self.words_for(&name.to_lowercase(), true)?)
        } else {
            self.words_for(name, false)?
        };
        self.filled_bytes += text.len();
        Some(text)
    }

    fn verb(&mut self, name: &str) -> String {
        let Some(forms) = name.strip_prefix("actor: ") else {
            return self.view.verb(name, self.antecedent);
        };
        self.antecedent = Antecedent { objects: self.actor, is_a_pronoun: false };
        self.view.verb(forms, self.antecedent)
    }

    /// A name, a pronoun or a value. A value may stand in for `they`, `them` and `themselves`.
    fn words_for(&mut self, name: &str, starts_a_sentence: bool) -> Option<String> {
        let (message, view, actor) = (self.message, self.view, self.actor);
        let (article, word) = match name.strip_prefix("a ") {
            Some(word) => (Article::Indefinite, word),
            None => (Article::Definite, name),
        };
        if let Some((objects, role)) = self.objects_called(word) {
            self.antecedent = Antecedent { objects, is_a_pronoun: false };
            let role = if starts_a_sentence { Role::Subject } else { role };
            return Some(view.name(objects, article, role));
        }
        let text = match (word, message.value_of(name)) {
            ("their", _) => view.pronouns(actor).possessive,
            ("it", _) => view.pronouns(self.antecedent.objects).object,
            (_, Some(value)) => value,
            ("they", _) => {
                self.antecedent = Antecedent { objects: actor, is_a_pronoun: true };
                view.pronouns(actor).subject
            }
            ("them", _) => view.pronouns(actor).object,
            ("themselves", _) => view.pronouns(actor).reflexive,
            _ => return None,
        };
        Some(text.to_owned())
    }

    fn objects_called(&self, word: &str) -> Option<(&'f [Object<ThingId>], Role)> {
        match word {
            "actor" => Some((self.actor, Role::Subject)),
            "direct" => Some((self.message.direct.as_deref().unwrap_or_default(), Role::Direct)),
            "indirect" => {
                Some((self.message.indirect.as_deref().unwrap_or_default(), Role::Indirect))
            }
            _ => None,
        }
    }
}

/// Joins the pieces of markup that has been worked out, and notes where each style lies.
fn assemble(pieces: &[Piece], filler: &mut Filler<'_>) -> Passage {
    let mut passage = Passage::default();
    let mut open_styles = Vec::new();
    let mut is_after_a_gap = false;
    for piece in pieces {
        let at = passage.text.len();
        match piece {
            Piece::Text(text) => append(&mut passage.text, text, &mut is_after_a_gap),
            Piece::Placeholder(name) => {
                let text = filler.fill(name).unwrap_or_else(|| format!("{{{name}}}"));
                append(&mut passage.text, &text, &mut is_after_a_gap);
            }
            Piece::Open(style) => {
                open_styles.push(passage.styles.len());
                passage.styles.push((at..usize::MAX, *style));
            }
            Piece::Close => {
                if let Some(index) = open_styles.pop() {
                    passage.styles[index].0.end = at;
                }
            }
            Piece::Pause => (passage.pauses, is_after_a_gap) = (true, true),
            Piece::Gap => is_after_a_gap = true,
        }
    }
    if is_after_a_gap {
        passage.text.truncate(passage.text.trim_end_matches(' ').len());
    }
    for (span, _) in &mut passage.styles {
        span.end = span.end.min(passage.text.len());
    }
    passage.styles.retain(|(span, _)| !span.is_empty());
    passage
}

/// Adds some text, without the space that a gap before it would leave doubled or at a line's start.
fn append(whole: &mut String, mut text: &str, is_after_a_gap: &mut bool) {
    if *is_after_a_gap && (whole.is_empty() || whole.ends_with([' ', '\n'])) {
        text = text.strip_prefix(' ').unwrap_or(text);
    }
    *is_after_a_gap = false;
    whole.push_str(&Passage::plain(text).text);
}
