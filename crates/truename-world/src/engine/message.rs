//! A message, and how it reads to each person who is told it.
//!
//! `{Actor} {take|takes} {direct}.` is "You take the lamp." to the actor and "Ann takes the lamp."
//! to anyone else. `{a|b}` agrees with whatever was mentioned last: `a` for you and plurals.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use truename::command::{Object, Wording, World};
use truename::names::{Article, Pronoun, capitalise, list_names};

use crate::state::{State, ThingId};

#[derive(Clone, Debug, PartialEq)]
enum Template {
    Id(Cow<'static, str>),
    Written(String),
    Verbatim(String),
}

/// Something to say. Unless told otherwise, it is about the objects of the call that says it.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    template: Template,
    pub(super) direct: Option<Vec<Object<ThingId>>>,
    pub(super) indirect: Option<Vec<Object<ThingId>>>,
    values: Vec<(Cow<'static, str>, String)>,
    pub(super) is_heading: bool,
    pub(super) is_speech: bool,
}

impl Message {
    fn of(template: Template) -> Self {
        Self {
            template,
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

    /// Sets the things that `{direct}` stands for.
    pub fn direct(self, things: impl IntoIterator<Item = ThingId>) -> Self {
        Self { direct: Some(things.into_iter().map(Object::Thing).collect()), ..self }
    }

    /// Sets the thing that `{indirect}` stands for.
    pub fn indirect(self, thing: ThingId) -> Self {
        Self { indirect: Some(vec![Object::Thing(thing)]), ..self }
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
        let Template::Id(id) = &self.template else { return false };
        matches!(self.direct.as_deref(), Some([Object::Thing(_), ..]))
            && wording
                .get(id)
                .is_some_and(|text| text.contains("{direct}") || text.contains("{Direct}"))
    }

    pub(super) fn differs_only_in_direct(&self, other: &Self) -> bool {
        (&self.template, &self.indirect, &self.values)
            == (&other.template, &other.indirect, &other.values)
    }

    pub(super) fn things(&self) -> impl Iterator<Item = ThingId> {
        self.direct.iter().chain(&self.indirect).flatten().filter_map(Object::thing)
    }

    pub(super) fn render(&self, wording: &Wording, view: &View<'_>) -> String {
        let template = match &self.template {
            Template::Id(id) => wording.get(id).unwrap_or(id),
            Template::Written(template) => template,
            Template::Verbatim(text) => return text.clone(),
        };
        let actor = [Object::Thing(view.actor)];
        let mut subject: &[Object<ThingId>] = &actor;
        Wording::expand(template, |name| {
            if let Some((plural, singular)) = name.split_once('|') {
                return Some(if view.is_plural(subject) { plural } else { singular }.to_owned());
            }
            let lower = name.to_lowercase();
            let (article, role) = lower
                .strip_prefix("a ")
                .map_or((Article::Definite, &*lower), |role| (Article::Indefinite, role));
            let text = match role {
                "actor" | "direct" | "indirect" => {
                    subject = match role {
                        "actor" => &actor,
                        "direct" => self.direct.as_deref().unwrap_or_default(),
                        _ => self.indirect.as_deref().unwrap_or_default(),
                    };
                    view.name(
                        subject,
                        article,
                        role != "actor" && name == lower,
                        role == "direct" && name == lower,
                    )
                }
                "their" => view.pronouns(&actor)[1].to_owned(),
                "it" => view.pronouns(subject)[0].to_owned(),
                _ => self.values.iter().find(|(own, _)| *own == lower)?.1.clone(),
            };
            Some(if name == lower { text } else { capitalise(&text) })
        })
    }
}

impl From<&'static str> for Message {
    fn from(id: &'static str) -> Self {
        Self::new(id)
    }
}

/// One person's view of an event.
pub(super) struct View<'v> {
    pub state: &'v State,
    pub actor: ThingId,
    pub observer: ThingId,
    /// Things in the event that the observer could not perceive.
    pub unseen: &'v [ThingId],
}

impl View<'_> {
    fn name(
        &self,
        objects: &[Object<ThingId>],
        article: Article,
        is_object: bool,
        is_direct: bool,
    ) -> String {
        match *objects {
            [Object::Thing(thing)] if thing == self.actor && is_object => {
                self.pronouns(objects)[2].to_owned()
            }
            [Object::Thing(thing)] if thing == self.observer => "you".to_owned(),
            [Object::Thing(thing)] if self.state.is_room(thing) => "the ground".to_owned(),
            [Object::Thing(thing)] if thing == self.actor && self.unseen.contains(&thing) => {
                "someone".to_owned()
            }
            [Object::Direction(ref text) | Object::Text(ref text)] => text.clone(),
            [Object::Number(number)] => number.to_string(),
            _ => {
                let seen = objects
                    .iter()
                    .filter_map(Object::thing)
                    .filter(|thing| !self.unseen.contains(thing));
                let others =
                    if is_direct { self.others_in_sight(objects) } else { FxHashSet::default() };
                let item = |thing| {
                    // "You take a gold coin", when there are more.
                    let name = self.state.name(thing);
                    let is_one_of_several = is_direct && others.contains(name.text());
                    (name, if is_one_of_several { Article::Indefinite } else { article }, "")
                };
                let list = list_names(seen.map(item));
                if list.is_empty() { "something".to_owned() } else { list }
            }
        }
    }

    /// Those of these things' names that something else in the observer's sight has too.
    fn others_in_sight(&self, objects: &[Object<ThingId>]) -> FxHashSet<&str> {
        let named: FxHashSet<ThingId> = objects.iter().filter_map(Object::thing).collect();
        let texts: FxHashSet<&str> =
            named.iter().map(|&thing| self.state.name(thing).text()).collect();
        let others = self
            .state
            .perceived(self.observer)
            .into_iter()
            .map(|thing| (thing, self.state.name(thing).text()));
        // Everyone has a coat, but each takes off "the coat".
        let player_with =
            |thing| self.state.bearer(self.actor, thing).filter(|&one| self.state.is_played(one));
        let owner = objects.iter().find_map(Object::thing).and_then(player_with);
        let is_another_players = |thing| player_with(thing).is_some_and(|one| Some(one) != owner);
        let others = others.filter(|(thing, text)| {
            texts.contains(text) && !named.contains(thing) && !is_another_players(*thing)
        });
        others.map(|(_, text)| text).collect()
    }

    /// Whether a verb after these takes the form that goes with "you" and "they".
    fn is_plural(&self, objects: &[Object<ThingId>]) -> bool {
        match *objects {
            [Object::Thing(thing)] if thing == self.observer => true,
            [Object::Thing(thing)] if self.unseen.contains(&thing) => false,
            [Object::Thing(thing)] => {
                // "Ann takes" and "a pair of boots is", whatever their pronouns.
                let name = self.state.name(thing);
                name.pronoun() == Pronoun::They
                    && !name.is_proper()
                    && !matches!(name.article(), Some("a" | "an"))
            }
            _ => objects.len() > 1,
        }
    }

    /// The object, possessive and reflexive pronouns.
    fn pronouns(&self, objects: &[Object<ThingId>]) -> [&'static str; 3] {
        let pronoun = match *objects {
            [Object::Thing(thing)] if thing == self.observer => return ["you", "your", "yourself"],
            [Object::Thing(thing)] => match self.state.name(thing).pronoun() {
                Pronoun::It if self.state.is_played(thing) => Pronoun::They,
                own => own,
            },
            [_] => Pronoun::It,
            _ => Pronoun::They,
        };
        match pronoun {
            Pronoun::It => ["it", "its", "itself"],
            Pronoun::He => ["him", "his", "himself"],
            Pronoun::She => ["her", "her", "herself"],
            Pronoun::They => ["them", "their", "themselves"],
        }
    }
}
