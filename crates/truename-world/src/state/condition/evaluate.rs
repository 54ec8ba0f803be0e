//! Testing a compiled condition.

use truename::command::{Flags, World};
use truename::rules::Tree;

use super::compile::{Condition, Relation, Side, Subject, Term};
use super::syntax::Comparison;
use crate::state::{State, ThingId, Value};

/// Tests conditions of one thing, as one actor finds it.
pub(super) struct Evaluator<'b> {
    pub state: &'b State,
    /// The thing that it is written on.
    pub subject: ThingId,
    pub actor: ThingId,
    /// The subject's flags. In a slot, they include those that the parser has worked out.
    pub facts: Flags,
}

impl Evaluator<'_> {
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
            Term::Served(subject) => match self.property(*subject, "served") {
                Some(value) => value.is_true(),
                None => self.state.is_served,
            },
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
            Relation::Here => self.is_here(thing),
            Relation::Exists => state.exists(thing),
            Relation::Lit => state.has_light(thing),
        }
    }

    /// A door or a backdrop has one place, but is in several rooms.
    fn is_here(&self, thing: ThingId) -> bool {
        let Some(room) = self.state.room_of(self.actor) else { return false };
        self.state.room_of(thing) == Some(room)
            || self.state.exits(room).any(|exit| exit.door == Some(thing))
            || self.state.is_in_a_backdrop(thing, room)
    }

    fn value(&self, side: &Side) -> Value {
        match side {
            Side::Value(value) => value.clone(),
            Side::Property(subject, key, on_sheet) => {
                if let Some(value) = self.property(*subject, key) {
                    value.clone()
                } else if let Some(key) = on_sheet
                    && let Some(number) = self.state.number(self.character(*subject), key)
                {
                    Value::Number(number)
                } else {
                    Value::Nil
                }
            }
            Side::Thing(subject) => Value::Thing(self.thing(*subject)),
        }
    }
}

/// A property that is absent counts as 0 beside a number, and as false beside a truth.
fn compare(left: &Value, comparison: Comparison, right: &Value) -> bool {
    let number = |value: &Value| if *value == Value::Nil { Some(0.0) } else { value.number() };
    if let (Some(left), Some(right)) = (number(left), number(right)) {
        return match comparison {
            Comparison::Equal => left == right,
            Comparison::Unequal => left != right,
            Comparison::AtMost => left <= right,
            Comparison::AtLeast => left >= right,
            Comparison::Less => left < right,
            Comparison::Greater => left > right,
        };
    }
    let is_equal = match (left, right) {
        (Value::Nil, Value::Bool(truth)) | (Value::Bool(truth), Value::Nil) => !truth,
        _ => left == right,
    };
    match comparison {
        Comparison::Equal => is_equal,
        Comparison::Unequal => !is_equal,
        // Only numbers have an order.
        _ => false,
    }
}
