//! One listener's view of an event: what things are called, and which form a verb takes.
//!
//! When Ann takes a coin, `{Actor} {take|takes} {direct}.` reads:
//!
//! ```text
//! You take the coin.     to Ann
//! You take a coin.       to Ann, if she can see another
//! Ann takes the coin.    to Bob
//! Ann takes something.   to Bob, if he could not see the coin
//! ```

use truename::command::{Object, World};
use truename::internal::{Article, list_names};
use truename::names::Pronoun;

use crate::state::{Person, State, ThingId};

/// The forms of `be`, which need no past to be given, and which alone have a first person.
const BE: [(&str, &str); 4] =
    [("are", "were"), ("is", "was"), ("aren't", "weren't"), ("isn't", "wasn't")];

pub(super) struct Pronouns {
    pub subject: &'static str,
    pub object: &'static str,
    pub possessive: &'static str,
    pub reflexive: &'static str,
}

/// What was named last, which a verb or `{it}` agrees with.
#[derive(Clone, Copy)]
pub(super) struct Antecedent<'s> {
    pub objects: &'s [Object<ThingId>],
    /// Whether it was named by a pronoun: Ann takes, but they take.
    pub is_a_pronoun: bool,
}

/// The part that a name plays in its sentence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// `{actor}`, or any name that starts the sentence.
    Subject,
    Direct,
    Indirect,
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
    /// Whether a thing is "you" or "I" to this listener.
    fn is_addressed(&self, thing: ThingId) -> bool {
        thing == self.observer && self.state.voice.person != Person::Third
    }

    /// Whether it was made to be played, unlike a cat that the player has become.
    fn is_a_players_own(&self, thing: ThingId) -> bool {
        thing == ThingId::PLAYER
            || (self.state.is_played(thing) && thing != self.state.lone_player())
    }

    /// The form of a verb such as `take|takes/took`, `can't/couldn't` or `are|is`.
    pub(super) fn verb(&self, forms: &str, subject: Antecedent<'_>) -> String {
        let is_past = self.state.voice.is_past;
        let forms = match forms.split_once('/') {
            Some((_, past)) if is_past => past,
            Some((present, _)) => present,
            None => forms,
        };
        let Some((plural, singular)) = forms.split_once('|') else { return forms.to_owned() };
        let is_plural = if subject.is_a_pronoun {
            matches!(self.pronouns(subject.objects).subject, "you" | "I" | "they")
        } else {
            self.is_plural(subject.objects)
        };
        let mut form = if is_plural { plural } else { singular };
        if self.state.voice.person == Person::First
            && subject.objects == [Object::Thing(self.observer)]
        {
            form = match (form, is_past) {
                ("are", false) => "am",
                ("aren't", false) => "am not",
                ("are" | "aren't", true) | ("were" | "weren't", _) => singular,
                _ => form,
            };
        }
        if is_past { with_be_in_the_past(form) } else { form.to_owned() }
    }

    pub(super) fn name(&self, objects: &[Object<ThingId>], article: Article, role: Role) -> String {
        match *objects {
            [Object::Thing(thing)] if thing == self.actor && role != Role::Subject => {
                self.pronouns(objects).reflexive.to_owned()
            }
            [Object::Thing(thing)] if self.is_addressed(thing) => {
                let Pronouns { subject, object, .. } = self.pronouns(objects);
                String::from(if role == Role::Subject { subject } else { object })
            }
            [Object::Thing(thing)] if self.state.is_room(thing) => "the ground".to_owned(),
            [Object::Thing(thing)] if thing == self.actor && self.unseen.contains(&thing) => {
                "someone".to_owned()
            }
            [Object::Direction(ref text) | Object::Text(ref text)] => text.clone(),
            [Object::Number(number)] => number.to_string(),
            _ => self.list(objects, article, role),
        }
    }

    /// The names of those things that the observer could perceive.
    fn list(&self, objects: &[Object<ThingId>], article: Article, role: Role) -> String {
        // "You take a gold coin", when there are more.
        let shared = if role == Role::Direct { self.shared_names(objects) } else { Vec::new() };
        let things = objects.iter().filter_map(Object::thing);
        let items = things.filter(|thing| !self.unseen.contains(thing)).map(|thing| {
            let name = self.state.name(thing);
            let is_one_of_several = shared.binary_search(&name.text()).is_ok();
            (name, if is_one_of_several { Article::Indefinite } else { article }, "")
        });
        let list = list_names(items);
        if list.is_empty() { "something".to_owned() } else { list }
    }

    /// Those of these things' names that something else in the observer's sight has too, in order.
    fn shared_names(&self, objects: &[Object<ThingId>]) -> Vec<&str> {
        let Some(first) = objects.iter().find_map(Object::thing) else { return Vec::new() };
        // Most messages are about one thing, whose name is its own.
        if objects.len() == 1 && !self.state.may_perceive_a_namesake(self.observer, first) {
            return Vec::new();
        }
        let text_of = |thing| self.state.name(thing).text();
        let mut named: Vec<ThingId> = objects.iter().filter_map(Object::thing).collect();
        named.sort_unstable();
        let mut texts: Vec<&str> = named.iter().map(|&thing| text_of(thing)).collect();
        texts.sort_unstable();

        let owner = self.other_player_with(first);
        let mut shared = Vec::new();
        for thing in self.state.perceived(self.observer) {
            let is_alike = match texts[..] {
                // Unlike a search, this can turn a name away by its length.
                [only] => only == text_of(thing),
                _ => texts.binary_search(&text_of(thing)).is_ok(),
            };
            if !is_alike || named.binary_search(&thing).is_ok() {
                continue;
            }
            // Everyone has a coat, but each takes off "the coat".
            if self.other_player_with(thing).is_none_or(|player| Some(player) == owner) {
                shared.push(text_of(thing));
            }
        }
        shared.sort_unstable();
        shared.dedup();
        shared
    }

    /// The player other than the actor who has a thing.
    fn other_player_with(&self, thing: ThingId) -> Option<ThingId> {
        self.state.bearer(self.actor, thing).filter(|&bearer| self.state.is_played(bearer))
    }

    /// Whether a verb after these takes the form that goes with "you" and "they".
    fn is_plural(&self, objects: &[Object<ThingId>]) -> bool {
        match *objects {
            [Object::Thing(thing)] if self.is_addressed(thing) => true,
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

    pub(super) fn pronouns(&self, objects: &[Object<ThingId>]) -> Pronouns {
        let pronoun = match *objects {
            [Object::Thing(thing)] if self.is_addressed(thing) => None,
            [Object::Thing(thing)] => match self.state.name(thing).pronoun() {
                Pronoun::It if self.is_a_players_own(thing) => Some(Pronoun::They),
                own => Some(own),
            },
            [_] => Some(Pronoun::It),
            _ => Some(Pronoun::They),
        };
        let [subject, object, possessive, reflexive] = match pronoun {
            None if self.state.voice.person == Person::First => ["I", "me", "my", "myself"],
            None => ["you", "you", "your", "yourself"],
            Some(Pronoun::It) => ["it", "it", "its", "itself"],
            Some(Pronoun::He) => ["he", "him", "his", "himself"],
            Some(Pronoun::She) => ["she", "her", "her", "herself"],
            Some(Pronoun::They) => ["they", "them", "their", "themselves"],
        };
        Pronouns { subject, object, possessive, reflexive }
    }
}

/// `is` becomes `was`. A form that does not end in one of [`BE`] is unchanged.
fn with_be_in_the_past(form: &str) -> String {
    let last_word = form.rsplit(' ').next().unwrap_or_default();
    match BE.iter().find(|(present, _)| *present == last_word) {
        Some((present, past)) => form[..form.len() - present.len()].to_owned() + past,
        None => form.to_owned(),
    }
}
