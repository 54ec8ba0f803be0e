//! A message: something to say, before it is known who will read it.

use std::borrow::Cow;
use std::sync::Arc;

use truename::command::{Object, Wording};

use crate::state::{Style, ThingId};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Template {
    /// Of a template in the wording.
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

/// One part of markup that has been worked out.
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

impl Piece {
    fn names_direct(&self) -> bool {
        matches!(self, Self::Placeholder(name) if name.eq_ignore_ascii_case("direct"))
    }
}

/// Something to say. Unless told otherwise, it is about the objects of the call that says it.
///
/// `{Actor} {take|takes} {direct}.` is "You take the lamp." to the actor and "Ann takes the lamp."
/// to anyone else. `{a|b}` agrees with whatever was mentioned last: `a` for you and plurals. A form
/// for a story in the past tense follows a slash: `{take|takes/took}`.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Message {
    pub(super) template: Template,
    /// Whose text it is, and so whose properties it can show.
    pub(super) owner: Option<ThingId>,
    pub(super) direct: Option<Vec<Object<ThingId>>>,
    pub(super) indirect: Option<Box<[Object<ThingId>]>>,
    /// Shared, since a message is copied for each pause in it.
    values: Vec<(Cow<'static, str>, Arc<str>)>,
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

    /// The same message in other words.
    pub(super) fn with_template(&self, template: Template) -> Self {
        let (direct, indirect) = (self.direct.clone(), self.indirect.clone());
        Self { template, direct, indirect, values: self.values.clone(), ..*self }
    }

    /// `name` must be in lower case.
    pub(super) fn value_of(&self, name: &str) -> Option<&str> {
        let (_, value) = self.values.iter().find(|(own, _)| own == name)?;
        Some(value)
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
        self.values.push((name.into(), Arc::from(value.into())));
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
        if !matches!(self.direct.as_deref(), Some([Object::Thing(_), ..])) {
            return false;
        }
        match &self.template {
            Template::Id(id) => {
                let text = wording.get(id).unwrap_or_default();
                text.contains("{direct}") || text.contains("{Direct}")
            }
            Template::Composed { pieces, may_join } => {
                *may_join && pieces.iter().any(Piece::names_direct)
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
}

impl From<&'static str> for Message {
    fn from(id: &'static str) -> Self {
        Self::new(id)
    }
}
