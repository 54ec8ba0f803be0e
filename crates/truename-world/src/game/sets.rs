//! Gathering the command sets that apply to an actor.
//!
//! Which sets are in force is state like any other: an actor's `sets` property lists theirs, and a
//! thing's `lends` says when it lends which.

use std::collections::HashMap;
use std::sync::Arc;

use truename::command::{
    Command, CommandSet, Commands, Flags, Holder, Merger, Stack, When, World, holders, stock,
};

use super::Effect;
use crate::state::{State, ThingId, Value};
use crate::verbs;

/// It has a `lends` property. Looking for a flag is far quicker than looking for a property.
const LENDS: Flags = Flags::custom(3);

const WHENS: [(&str, When); 4] = [
    ("held", When::Held),
    ("worn", When::Worn),
    ("nearby", When::Nearby),
    ("inside", When::Inside),
];

type Shared = Arc<CommandSet<Effect>>;

#[derive(Debug)]
pub(super) struct Sets {
    verbs: Shared,
    movement: Shared,
    declared: HashMap<String, Shared>,
    /// For each list of exits that are not on the compass, their commands.
    exits: HashMap<Vec<String>, Shared>,
    merger: Merger<Effect>,
}

impl Sets {
    pub(super) fn new() -> Self {
        Self {
            verbs: verbs::with_effects(stock::verbs()).shared(),
            movement: verbs::with_effects(stock::movement()).shared(),
            declared: HashMap::new(),
            exits: HashMap::new(),
            merger: Merger::new(),
        }
    }

    pub(super) fn declare(&mut self, set: CommandSet<Effect>) {
        self.declared.insert(set.name().to_owned(), set.shared());
    }

    pub(super) fn in_force(&mut self, state: &State, actor: ThingId) -> Commands<ThingId, Effect> {
        let exits = self.exit_set(state, actor);
        let mut stack = Stack::new();
        stack.push(&self.verbs, Holder::Actor);
        stack.push(&self.movement, Holder::Exit);
        exits.iter().for_each(|set| stack.push(set, Holder::Exit));
        if !self.declared.is_empty() {
            let own = [ThingId::WORLD, actor]
                .into_iter()
                .filter_map(|holder| state.property(holder, "sets"));
            own.flat_map(Value::texts)
                .filter_map(|name| self.declared.get(name))
                .for_each(|set| stack.push(set, Holder::Actor));
            // Of like lenders the first listed should run, and the last pushed is on top.
            for lender in lenders(state, actor).into_iter().rev() {
                for (name, when) in state.lent_by(lender) {
                    let set =
                        self.declared.get(name).filter(|_| when.applies(state, actor, lender));
                    set.into_iter().for_each(|set| stack.push(set, Holder::Lender(lender)));
                }
            }
        }
        self.merger.merge(&stack, |lock| state.holds(lock, actor, actor))
    }

    fn exit_set(&mut self, state: &State, actor: ThingId) -> Option<Shared> {
        let exits = state.exits(state.room_of(actor)?);
        let exits = exits.filter(|exit| {
            stock::compass(exit.direction).is_none()
                && exit.door.is_none_or(|door| !state.is(door, Flags::HIDDEN))
        });
        let words: Vec<String> = exits.map(|exit| exit.direction.to_owned()).collect();
        let set = |words: &Vec<String>| {
            let set = CommandSet::new("exits").priority(stock::PRIORITY);
            words.iter().map(|word| Command::exit(word)).fold(set, CommandSet::with).shared()
        };
        (!words.is_empty()).then(|| Arc::clone(self.exits.entry(words).or_insert_with_key(set)))
    }
}

/// The things that might lend to an actor, in listing order, and then the room.
fn lenders(state: &State, actor: ThingId) -> Vec<ThingId> {
    let mut lenders = state.perceived(actor);
    lenders.retain(|&thing| state.is(thing, LENDS));
    for holder in holders(state, actor).filter(|&holder| state.is(holder, LENDS)) {
        if !lenders.contains(&holder) {
            lenders.push(holder);
        }
    }
    lenders
}

impl State {
    /// The names of the sets that an actor has been given, oldest first.
    pub fn sets(&self, actor: ThingId) -> impl Iterator<Item = &str> {
        self.property(actor, "sets").into_iter().flat_map(Value::texts)
    }

    /// Puts a [declared](super::Game::declare) set in force for an actor, or for everyone if given
    /// [`ThingId::WORLD`]. If it was already, it moves to the top.
    pub fn add_set(&mut self, actor: ThingId, name: &str) {
        let sets = self.sets(actor).filter(|own| *own != name).chain([name]);
        self.set_property(actor, "sets", sets.map(Value::from).collect::<Value>());
    }

    /// Takes a set away from an actor.
    pub fn remove_set(&mut self, actor: ThingId, name: &str) {
        let sets = self.sets(actor).filter(|own| *own != name);
        self.set_property(actor, "sets", sets.map(Value::from).collect::<Value>());
    }

    /// Has a thing or room lend a [declared](super::Game::declare) set or, with `None`, stop.
    pub fn lend(&mut self, lender: ThingId, name: &str, when: Option<When>) {
        let word = WHENS
            .iter()
            .find(|(_, own)| Some(*own) == when)
            .map_or(Value::Nil, |(word, _)| Value::from(*word));
        let lends = self.property(lender, "lends").unwrap_or(&Value::Nil).with(name, word);
        self.set_flags(lender, LENDS, !lends.entries().is_empty());
        self.set_property(lender, "lends", lends);
    }

    /// The sets that a thing lends, and when.
    pub fn lent_by(&self, lender: ThingId) -> impl Iterator<Item = (&str, When)> {
        let entries = self.property(lender, "lends").map_or(&[][..], Value::entries);
        entries.iter().filter_map(|(name, word)| {
            Some((&**name, WHENS.iter().find(|(own, _)| Some(*own) == word.text())?.1))
        })
    }
}
