//! Conditions: the small language in which world files say "if".
//!
//! A condition is terms joined by `and` or `or`, where `and` binds tighter. A term is a word, such
//! as `open`, perhaps after `not`, and perhaps about another thing: `not lamp.on`.
//! In a world with a rulebook, a word may name an entry, and the whole may be a prerequisite line.

use std::rc::Rc;

use truename::command::World;

use super::{State, ThingId, Value, flag_named};

/// One test in a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term<'t> {
    negated: bool,
    /// The id of the thing that it is about, `actor`, or `None` for the condition's own thing.
    pub subject: Option<&'t str>,
    pub word: &'t str,
}

#[derive(Clone, Debug)]
pub(crate) struct Condition<'t> {
    alternatives: Vec<Vec<Term<'t>>>,
}

impl<'t> Condition<'t> {
    /// Words that are neither flags nor properties.
    pub(crate) const RELATIONS: [&'static str; 6] =
        ["held", "carried", "entered", "here", "exists", "lit"];

    /// Holds on a server, unless the world has a property of this name.
    pub(crate) const SERVED: &'static str = "served";

    /// `None` if the text is not a condition.
    pub(crate) fn parse(text: &'t str) -> Option<Self> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let term = |words: &[&'t str]| {
            let (negated, word) = match *words {
                [word] => (false, word),
                ["not", word] => (true, word),
                _ => return None,
            };
            let (subject, word) =
                word.rsplit_once('.').map_or((None, word), |(subject, word)| (Some(subject), word));
            Some(Term { negated, subject, word })
        };
        let alternative =
            |words: &[&'t str]| words.split(|word| *word == "and").map(term).collect();
        Some(Self {
            alternatives: words
                .split(|word| *word == "or")
                .map(alternative)
                .collect::<Option<_>>()?,
        })
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = &Term<'t>> {
        self.alternatives.iter().flatten()
    }
}

impl State {
    /// Whether a condition such as `open and not lamp.on` holds of `subject`, as `actor` finds it.
    /// Other text is a prerequisite line for the actor to meet, and with no rulebook never holds.
    pub fn holds(&self, condition: &str, subject: ThingId, actor: ThingId) -> bool {
        let passes = |term: &Term<'_>| {
            let subject = match term.subject {
                None => Some(subject),
                Some("actor") => Some(actor),
                Some(id) => self.find(id).map(|thing| self.own_copy(thing, actor)),
            };
            let is_so = |subject| {
                let bearer = if term.subject.is_some() { subject } else { actor };
                self.is_so(term.word, subject, actor)
                    .unwrap_or_else(|| self.meets(bearer, term.word))
            };
            subject.is_some_and(is_so) != term.negated
        };
        match Condition::parse(condition) {
            Some(parsed) => parsed.alternatives.iter().any(|terms| terms.iter().all(passes)),
            None => self.meets(actor, condition),
        }
    }

    /// `None` if the word is no flag, relation or property of the subject's.
    fn is_so(&self, word: &str, subject: ThingId, actor: ThingId) -> Option<bool> {
        Some(match (word, flag_named(word)) {
            (_, Some(flag)) => self.is(subject, flag),
            ("held", _) => self.location(subject) == Some(actor),
            ("carried", _) => self.is_within(subject, actor),
            ("entered", _) => self.is_within(actor, subject),
            ("here", _) => {
                self.room_of(subject).is_some_and(|room| self.room_of(actor) == Some(room))
            }
            ("exists", _) => self.exists(subject),
            ("lit", _) => self.has_light(subject),
            (Condition::SERVED, _) if self.property(subject, word).is_none() => self.is_served,
            _ => self.property(subject, word)?.is_true(),
        })
    }

    /// Text that may vary: either plain text, or a table from conditions to text, in which the
    /// first that holds is used or else `otherwise`.
    pub(crate) fn varying<'v>(
        &self,
        text: &'v Value,
        subject: ThingId,
        actor: ThingId,
    ) -> Option<&'v str> {
        let is_last_resort = |(condition, _): &&(Rc<str>, Value)| **condition == *"otherwise";
        let mut cases = text.entries().iter().filter(|case| !is_last_resort(case));
        let case = cases.find(|(condition, _)| self.holds(condition, subject, actor));
        let case = case.or_else(|| text.entries().iter().find(is_last_resort));
        case.map_or(text, |(_, text)| text).text()
    }

    /// A thing's text of this name, such as its `description`, which may vary with conditions.
    pub fn text(&self, thing: ThingId, key: &str, actor: ThingId) -> Option<&str> {
        self.varying(self.property(thing, key)?, thing, actor).filter(|text| !text.is_empty())
    }
}
