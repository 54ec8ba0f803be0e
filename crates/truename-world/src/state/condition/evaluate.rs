//! Testing a compiled condition.

use truename::command::{Flags, World};
use truename::rules::Tree;

use super::compile::{Condition, Relation, Side, Subject, Term};
use super::syntax::Comparison;
use crate::state::{State, ThingId, Value};

/// Where a condition is being tested.
pub(super) struct Bearings<'b> {
    pub state: &'b State,
    /// The thing that it is written on.
    pub subject: ThingId,
    pub actor: ThingId,
    /// The subject's flags. In a slot, they include those that the parser has worked out.
    pub facts: Flags,
}

impl Bearings<'_> {
    pub(super) fn holds(&self, condition: &Condition) -> bool {
        condition.holds(&|term| self.is_so(term))
    }

    fn thing(&self, subject: Subject) -> ThingId {
        match subject {
            Subject::Unstated => self.subject,
            Subject::Actor => self.actor,
            Subject::Thing(thing) => self.state.own_copy(thing, self.actor),
        }
    }

    fn property(&self, subject: Subject, key: &str) -> Option<&Value> {
        self.state.property(self.thing(subject), key)
    }

    /// Whose sheet is meant.
    fn character(&self, subject: Subject) -> ThingId {
        if subject == Subject::Unstated { self.actor } else { self.thing(subject) }
    }

    fn meets(&self, subject: Subject, requirement: &Tree) -> bool {
        self.state.meets_requirement(self.character(subject), requirement)
    }

    fn is_so(&self, term: &Term) -> bool {
        match term {
            Term::Flag(Subject::Unstated, flag) => self.facts.contains(*flag),
            Term::Flag(subject, flag) => self.state.is(self.thing(*subject), *flag),
            Term::Relation(subject, relation) => self.is_related(self.thing(*subject), *relation),
            Term::Lender => self.facts.contains(Flags::LENDER),
            Term::Served(subject) => {
                self.property(*subject, "served").map_or(self.state.is_served, Value::is_true)
            }
            Term::Visited(subject) => {
                let room = self.state.room_of(self.thing(*subject));
                room.is_some_and(|room| self.state.has_visited(self.actor, room))
            }
            Term::Property(subject, key, entry) => match self.property(*subject, key) {
                Some(value) => value.is_true(),
                None => entry.as_ref().is_some_and(|entry| self.meets(*subject, entry)),
            },
            Term::Comparison(left, comparison, right) => {
                compare(&self.value(left), *comparison, &self.value(right))
            }
            Term::Requirement(subject, requirement) => self.meets(*subject, requirement),
        }
    }

    fn is_related(&self, thing: ThingId, relation: Relation) -> bool {
        let (state, actor) = (self.state, self.actor);
        match relation {
            Relation::Held => state.location(thing) == Some(actor),
            Relation::Carried => state.is_within(thing, actor),
            Relation::Entered => state.is_within(actor, thing),
            // A door has one place, but is in every room that has it in an exit.
            Relation::Here => state.room_of(actor).is_some_and(|room| {
                state.room_of(thing) == Some(room)
                    || state.exits(room).any(|exit| exit.door == Some(thing))
                    || state.is_in_a_backdrop(thing, room)
            }),
            Relation::Exists => state.exists(thing),
            Relation::Lit => state.has_light(thing),
        }
    }

    fn value(&self, side: &Side) -> Value {
        match side {
            Side::Value(value) => value.clone(),
            Side::Property(subject, key, on_sheet) => {
                let number = || self.state.number(self.character(*subject), on_sheet.as_ref()?);
                let own = self.property(*subject, key).cloned();
                own.or_else(|| number().map(Value::Number)).unwrap_or_default()
            }
            Side::Thing(subject) => Value::Thing(self.thing(*subject)),
        }
    }
}

/// A property that is absent counts as 0 beside a number, and as false beside a truth.
fn compare(left: &Value, comparison: Comparison, right: &Value) -> bool {
    let number = |value: &Value| if *value == Value::Nil { Some(0.0) } else { value.number() };
    let numbers = number(left).zip(number(right));
    let is_equal = || match (left, right) {
        (Value::Nil, Value::Bool(truth)) | (Value::Bool(truth), Value::Nil) => !truth,
        _ => numbers.map_or(left == right, |(left, right)| left == right),
    };
    match comparison {
        Comparison::Equal => is_equal(),
        Comparison::Unequal => !is_equal(),
        Comparison::AtMost => numbers.is_some_and(|(left, right)| left <= right),
        Comparison::AtLeast => numbers.is_some_and(|(left, right)| left >= right),
        Comparison::Less => numbers.is_some_and(|(left, right)| left < right),
        Comparison::Greater => numbers.is_some_and(|(left, right)| left > right),
    }
}
