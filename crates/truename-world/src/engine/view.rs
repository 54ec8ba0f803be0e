//! One listener's view of an event: what things are called, and which form a verb takes.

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

/// What a verb agrees with.
#[derive(Clone, Copy)]
pub(super) struct Subject<'s> {
    pub objects: &'s [Object<ThingId>],
    /// Whether it was named by a pronoun: Ann takes, but they take.
    pub is_a_pronoun: bool,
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
    pub(super) fn verb(&self, forms: &str, subject: Subject<'_>) -> String {
        let is_past = self.state.voice.is_past;
        let (present, past) = forms.split_once('/').unzip();
        let forms = past.filter(|_| is_past).or(present).unwrap_or(forms);
        let Some((plural, singular)) = forms.split_once('|') else { return forms.to_owned() };
        let is_plural = match subject.is_a_pronoun {
            true => matches!(self.pronouns(subject.objects).subject, "you" | "I" | "they"),
            false => self.is_plural(subject.objects),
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
        let last_word = form.rsplit(' ').next().unwrap_or_default();
        match BE.iter().find(|(present, _)| is_past && *present == last_word) {
            Some((present, past)) => form[..form.len() - present.len()].to_owned() + past,
            None => form.to_owned(),
        }
    }

    pub(super) fn name(
        &self,
        objects: &[Object<ThingId>],
        article: Article,
        is_object: bool,
        is_direct: bool,
    ) -> String {
        match *objects {
            [Object::Thing(thing)] if thing == self.actor && is_object => {
                self.pronouns(objects).reflexive.to_owned()
            }
            [Object::Thing(thing)] if self.is_addressed(thing) => {
                let pronouns = self.pronouns(objects);
                if is_object { pronouns.object } else { pronouns.subject }.to_owned()
            }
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
                let others = if is_direct { self.others_in_sight(objects) } else { Vec::new() };
                let item = |thing| {
                    // "You take a gold coin", when there are more.
                    let name = self.state.name(thing);
                    let is_one_of_several = is_direct && others.binary_search(&name.text()).is_ok();
                    (name, if is_one_of_several { Article::Indefinite } else { article }, "")
                };
                let list = list_names(seen.map(item));
                if list.is_empty() { "something".to_owned() } else { list }
            }
        }
    }

    /// Those of these things' names that something else in the observer's sight has too, in order.
    fn others_in_sight(&self, objects: &[Object<ThingId>]) -> Vec<&str> {
        let text_of = |thing| self.state.name(thing).text();
        let mut named: Vec<ThingId> = objects.iter().filter_map(Object::thing).collect();
        named.sort_unstable();
        let mut texts: Vec<&str> = named.iter().map(|&thing| text_of(thing)).collect();
        texts.sort_unstable();
        let is_alike = |text: &str| match texts[..] {
            [only] => only == text,
            _ => texts.binary_search(&text).is_ok(),
        };
        // Everyone has a coat, but each takes off "the coat".
        let player_with =
            |thing| self.state.bearer(self.actor, thing).filter(|&one| self.state.is_played(one));
        let owner = || objects.iter().find_map(Object::thing).and_then(player_with);
        let is_another_players = |thing| player_with(thing).is_some_and(|one| Some(one) != owner());
        let mut others = self.state.perceived(self.observer);
        others.retain(|&thing| {
            is_alike(text_of(thing))
                && named.binary_search(&thing).is_err()
                && !is_another_players(thing)
        });
        let mut texts: Vec<&str> = others.into_iter().map(text_of).collect();
        texts.sort_unstable();
        texts.dedup();
        texts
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
