//! Which command sets are in force is state like any other: an actor's `sets` property lists
//! theirs, and a thing's `lends` says when it lends which.

use truename::command::{When, World, holders};

use super::thing::Properties;
use super::{State, ThingId, Value, lookup};
use crate::Target;

pub(crate) const WHENS: [(&str, When); 4] = [
    ("held", When::Held),
    ("worn", When::Worn),
    ("nearby", When::Nearby),
    ("inside", When::Inside),
];

impl State {
    /// The names of the sets that an actor has been given, oldest first.
    pub fn sets(&self, actor: ThingId) -> impl Iterator<Item = &str> {
        self.property(actor, "sets").into_iter().flat_map(Value::texts)
    }

    /// Puts a [declared](crate::Game::declare) set in force for an actor, or for everyone if given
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

    /// Has a thing or room lend a [declared](crate::Game::declare) set or, with `None`, stop.
    pub fn lend(&mut self, lender: ThingId, name: &str, when: Option<When>) {
        let lends =
            self.property(lender, "lends").unwrap_or(&Value::Nil).with(name, word_for(when));
        self.set_property(lender, "lends", lends);
    }

    /// Makes lending part of how things start out, as if the world's files said so.
    pub(crate) fn define_lending(&mut self, lenders: &Target, name: &str, when: When) {
        let define = |properties: &mut Properties| {
            let lends =
                lookup(properties, "lends").unwrap_or(&Value::Nil).with(name, word_for(Some(when)));
            properties.retain(|(key, _)| &**key != "lends");
            properties.push(("lends".into(), lends));
        };
        let things: Vec<ThingId> = match lenders {
            Target::Anything => Vec::new(),
            Target::Thing(thing) => vec![*thing],
            Target::Kind(kind) => {
                self.taxonomy
                    .settings
                    .get_mut(kind)
                    .into_iter()
                    .for_each(|kind| define(&mut kind.properties));
                self.all()
                    .filter(|&thing| self.name(thing).kinds().any(|own| own == kind))
                    .collect()
            }
        };
        for thing in things {
            define(&mut self.things[thing.number()].defined.properties);
            self.things[thing.number()].refresh("lends", &self.taxonomy.kinds);
        }
    }

    /// The sets that a thing lends, and when.
    pub fn lent_by(&self, lender: ThingId) -> impl Iterator<Item = (&str, When)> {
        let entries = self.property(lender, "lends").map_or(&[][..], Value::entries);
        entries.iter().filter_map(|(name, word)| {
            Some((&**name, WHENS.iter().find(|(own, _)| Some(*own) == word.text())?.1))
        })
    }

    /// The things that might lend to an actor, in listing order, and then the room.
    pub(crate) fn lenders(&self, actor: ThingId) -> Vec<ThingId> {
        let mut lenders = self.perceived(actor);
        lenders.retain(|&thing| self.thing(thing).lends);
        for holder in holders(self, actor).filter(|&holder| self.thing(holder).lends) {
            if !lenders.contains(&holder) {
                lenders.push(holder);
            }
        }
        lenders
    }
}

fn word_for(when: Option<When>) -> Value {
    WHENS
        .iter()
        .find(|(_, own)| Some(*own) == when)
        .map_or(Value::Nil, |(word, _)| Value::from(*word))
}
