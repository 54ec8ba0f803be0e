//! A message, and how it reads to each person who is told it.
//!
//! `{Actor} {take|takes} {direct}.` is "You take the lamp." to the actor and "Ann takes the lamp."
//! to anyone else. `{a|b}` agrees with whatever was mentioned last: `a` for you and plurals. A form for
//! a story in the past tense follows a slash: `{take|takes/took}`.

use std::borrow::Cow;

use truename::command::{Object, Wording};
use truename::internal::{Article, capitalise};

use super::Passage;
use super::placeholders::is_a_verb;
use super::view::{Subject, View};
use crate::state::{Style, ThingId};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Template {
    Id(Cow<'static, str>),
    Written(String),
    /// Verbatim, unless an author wrote it with markup.
    Prose(String),
    Verbatim(String),
    /// Markup that has been worked out. It `may_join` a like message if it came from the wording.
    Composed {
        pieces: Vec<Piece>,
        may_join: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Piece {
    Text(String),
    Placeholder(String),
    Open(Style),
    Close,
    Pause,
    /// Where an alternative was empty, or a pause came. It leaves no stray space.
    Gap,
}

/// Something to say. Unless told otherwise, it is about the objects of the call that says it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Message {
    pub(super) template: Template,
    /// Whose text it is, and so whose properties it can show.
    pub(super) owner: Option<ThingId>,
    pub(super) direct: Option<Vec<Object<ThingId>>>,
    pub(super) indirect: Option<Box<[Object<ThingId>]>>,
    values: Vec<(Cow<'static, str>, String)>,
    pub(super) is_heading: bool,
    pub(super) is_speech: bool,
}

impl Message {
    fn of(template: Template) -> Self {
        Self {
            template,
            owner: None,
            direct: None,
            indirect: None,
            values: Vec::new(),
            is_heading: false,
            is_speech: false,
        }
    }

    /// The message with this id in the game's wording.
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self::of(Template::Id(id.into()))
    }

    /// A template that is not in the wording, with the same placeholders.
    pub fn template(template: impl Into<String>) -> Self {
        Self::of(Template::Written(template.into()))
    }

    /// Text to be shown exactly as it is.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self::of(Template::Verbatim(text.into()))
    }

    /// Text that is shown as it is, unless it stands whole in the world's files and has markup.
    pub(crate) fn prose(text: impl Into<String>) -> Self {
        Self::of(Template::Prose(text.into()))
    }

    /// Says whose text it is.
    pub(crate) fn owned_by(self, owner: ThingId) -> Self {
        Self { owner: Some(owner), ..self }
    }

    pub(super) fn with_template(self, template: Template) -> Self {
        Self { template, ..self }
    }

    pub(super) fn has_value(&self, name: &str) -> bool {
        self.values.iter().any(|(own, _)| *own == name.to_lowercase())
    }

    /// Sets the things that `{direct}` stands for.
    pub fn direct(self, things: impl IntoIterator<Item = ThingId>) -> Self {
        Self { direct: Some(things.into_iter().map(Object::Thing).collect()), ..self }
    }

    /// Sets the thing that `{indirect}` stands for.
    pub fn indirect(self, thing: ThingId) -> Self {
        Self { indirect: Some([Object::Thing(thing)].into()), ..self }
    }

    /// Gives a placeholder of its own a value, which is shown as it is.
    pub fn value(mut self, name: impl Into<Cow<'static, str>>, value: impl Into<String>) -> Self {
        self.values.push((name.into(), value.into()));
        self
    }

    /// Makes it a title.
    pub fn heading(self) -> Self {
        Self { is_heading: true, ..self }
    }

    /// Marks it as holding words that some other player wrote.
    pub(crate) fn speech(self) -> Self {
        Self { is_speech: true, ..self }
    }

    /// Whether it names its first objects, so that more could be added to the list.
    pub(super) fn lists_things(&self, wording: &Wording) -> bool {
        let is_direct = |piece: &Piece| matches!(piece, Piece::Placeholder(name) if name.eq_ignore_ascii_case("direct"));
        matches!(self.direct.as_deref(), Some([Object::Thing(_), ..]))
            && match &self.template {
                Template::Id(id) => wording
                    .get(id)
                    .is_some_and(|text| text.contains("{direct}") || text.contains("{Direct}")),
                Template::Composed { pieces, may_join } => {
                    *may_join && pieces.iter().any(is_direct)
                }
                _ => false,
            }
    }

    pub(super) fn differs_only_in_direct(&self, other: &Self) -> bool {
        (&self.template, &self.indirect, &self.values)
            == (&other.template, &other.indirect, &other.values)
    }

    pub(super) fn things(&self) -> impl Iterator<Item = ThingId> {
        let objects = self.direct.iter().flatten().chain(self.indirect.iter().flatten());
        objects.filter_map(Object::thing)
    }

    pub(super) fn render(&self, wording: &Wording, view: &View<'_>) -> Passage {
        let actor = [Object::Thing(view.actor)];
        let mut subject = Subject { objects: &actor, is_a_pronoun: false };
        let mut fill = |name: &str| self.fill(name, view, &actor, &mut subject);
        let passage = match &self.template {
            Template::Id(id) => {
                Passage::plain(&Wording::expand(wording.get(id).unwrap_or(id), fill))
            }
            Template::Written(template) => Passage::plain(&Wording::expand(template, fill)),
            Template::Prose(text) | Template::Verbatim(text) => Passage::plain(text),
            Template::Composed { pieces, .. } => assemble(pieces, &mut fill),
        };
        Passage { is_heading: self.is_heading, is_speech: self.is_speech, ..passage }
    }

    /// The text for one placeholder. If that names something, it becomes the `subject`.
    fn fill<'m>(
        &'m self,
        name: &str,
        view: &View<'_>,
        actor: &'m [Object<ThingId>],
        subject: &mut Subject<'m>,
    ) -> Option<String> {
        if is_a_verb(name) {
            let own = name.strip_prefix("actor: ");
            if own.is_some() {
                *subject = Subject { objects: actor, is_a_pronoun: false };
            }
            let name = own.unwrap_or(name);
            return Some(view.verb(name, *subject));
        }
        let is_lower = !name.contains(char::is_uppercase);
        let lower = if is_lower { Cow::Borrowed(name) } else { Cow::Owned(name.to_lowercase()) };
        let (article, role) = lower
            .strip_prefix("a ")
            .map_or((Article::Definite, &*lower), |role| (Article::Indefinite, role));
        let value = self.values.iter().find(|(own, _)| *own == lower).map(|(_, value)| value);
        let text = match (role, value) {
            ("actor" | "direct" | "indirect", _) => {
                let objects = match role {
                    "actor" => actor,
                    "direct" => self.direct.as_deref().unwrap_or_default(),
                    _ => self.indirect.as_deref().unwrap_or_default(),
                };
                *subject = Subject { objects, is_a_pronoun: false };
                view.name(
                    objects,
                    article,
                    role != "actor" && is_lower,
                    role == "direct" && is_lower,
                )
            }
            ("their", _) => view.pronouns(actor).possessive.to_owned(),
            ("it", _) => view.pronouns(subject.objects).object.to_owned(),
            (_, Some(value)) => value.clone(),
            ("they", _) => {
                *subject = Subject { objects: actor, is_a_pronoun: true };
                view.pronouns(actor).subject.to_owned()
            }
            ("them", _) => view.pronouns(actor).object.to_owned(),
            ("themselves", _) => view.pronouns(actor).reflexive.to_owned(),
            _ => return None,
        };
        Some(if is_lower { text } else { capitalise(&text) })
    }
}

fn assemble(pieces: &[Piece], fill: &mut impl FnMut(&str) -> Option<String>) -> Passage {
    let (mut passage, mut open) = (Passage::default(), Vec::new());
    let mut is_after_a_gap = false;
    for piece in pieces {
        let at = passage.text.len();
        let text = match piece {
            Piece::Text(text) => Cow::Borrowed(text.as_str()),
            Piece::Placeholder(name) => fill(name).unwrap_or_else(|| format!("{{{name}}}")).into(),
            Piece::Open(style) => {
                open.push(passage.styles.len());
                passage.styles.push((at..usize::MAX, *style));
                continue;
            }
            Piece::Close => {
                open.pop().into_iter().for_each(|index| passage.styles[index].0.end = at);
                continue;
            }
            Piece::Pause => {
                (passage.pauses, is_after_a_gap) = (true, true);
                continue;
            }
            Piece::Gap => {
                is_after_a_gap = true;
                continue;
            }
        };
        let is_stray =
            std::mem::take(&mut is_after_a_gap) && (at == 0 || passage.text.ends_with([' ', '\n']));
        let text = if is_stray { text.strip_prefix(' ').unwrap_or(&text) } else { &text };
        passage.text += &Passage::plain(text).text;
    }
    if is_after_a_gap {
        passage.text.truncate(passage.text.trim_end_matches(' ').len());
    }
    let end = passage.text.len();
    passage.styles.iter_mut().for_each(|(span, _)| span.end = span.end.min(end));
    passage.styles.retain(|(span, _)| !span.is_empty());
    passage
}

impl From<&'static str> for Message {
    fn from(id: &'static str) -> Self {
        Self::new(id)
    }
}
