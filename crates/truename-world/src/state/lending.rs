//! Which command sets an actor has been given, and which a thing lends. Sets are known here only by
//! their names.

use std::rc::Rc;

use truename::command::{When, World};
use truename::internal::holders;

use super::items::{Item, overlay};
use super::{Definition, State, ThingId};

pub(crate) const WHENS: [(&str, When); 4] = [
    ("held", When::Held),
    ("worn", When::Worn),
    ("nearby", When::Nearby),
    ("inside", When::Inside),
];

pub(crate) fn when_named(word: &str) -> Option<When> {
    WHENS.iter().find(|(own, _)| *own == word).map(|(_, when)| *when)
}

pub(crate) fn word_for(when: When) -> &'static str {
    WHENS.iter().find(|(_, own)| *own == when).map_or("", |(word, _)| word)
}

impl State {
    /// The names of the sets that an actor has been given, oldest first.
    pub fn sets(&self, actor: ThingId) -> impl Iterator<Item = &str> {
        self.thing(actor).written.items.iter().filter_map(|item| match item {
            Item::Set { name, is_given: true } => Some(&**name),
            _ => None,
        })
    }

    /// Puts a [declared](crate::Game::declare) set in force for an actor, or for everyone if given
    /// [`ThingId::WORLD`]. If it was already, it moves to the top.
    pub fn add_set(&mut self, actor: ThingId, name: &str) {
        self.write_item(actor, Item::Set { name: name.into(), is_given: true });
    }

    /// Takes a set away from an actor.
    pub fn remove_set(&mut self, actor: ThingId, name: &str) {
        if self.sets(actor).any(|own| own == name) {
            self.write_item(actor, Item::Set { name: name.into(), is_given: false });
        }
    }

    /// Has a thing or room lend a [declared](crate::Game::declare) set or, with `None`, stop.
    pub fn lend(&mut self, lender: ThingId, name: &str, when: Option<When>) {
        self.write_item(lender, Item::Lending { set: name.into(), when });
    }

    /// Makes lending part of how a thing starts out, as if the world's files said so.
    pub(crate) fn define_lending(&mut self, lender: ThingId, name: &str, when: When) {
        if let Some(own) = self.things.get_mut(lender) {
            add_lending(Rc::make_mut(&mut own.defined), name, when);
        }
        self.note_lender(lender);
    }

    /// The same for every thing of a kind, made or yet to be.
    pub(crate) fn define_lending_of_kind(&mut self, kind: &str, name: &str, when: When) {
        if let Some(settings) = self.taxonomy.settings.get_mut(kind) {
            add_lending(settings, name, when);
            // A thing of this kind may be made later.
            self.may_have_lenders = true;
        }
        for thing in self.all() {
            if self.is_of_kind(thing, kind) {
                self.define_lending(thing, name, when);
            }
        }
    }

    /// It is never unsaid, so that `undo` and `reset` need not think of it.
    pub(super) fn note_lender(&mut self, lender: ThingId) {
        if let Some(own) = self.things.get_mut(lender) {
            own.may_lend = true;
            self.may_have_lenders = true;
        }
    }

    /// The sets that a thing lends, and when.
    pub fn lent_by(&self, lender: ThingId) -> impl Iterator<Item = (&str, When)> {
        let own = self.thing(lender);
        let written = own.written.items.iter().filter_map(|item| match item {
            Item::Lending { set, when } => Some((set, *when)),
            _ => None,
        });
        let defined = own.defined.lends.iter().map(|(set, when)| (set, *when));
        overlay(defined, written).map(|(set, when)| (&**set, when))
    }

    /// The things that might lend to an actor, in listing order, and then the room.
    pub(crate) fn lenders(&self, actor: ThingId) -> Vec<ThingId> {
        if !self.may_have_lenders {
            return Vec::new();
        }
        let mut lenders = self.perceived(actor);
        lenders.retain(|&thing| self.thing(thing).may_lend);
        for holder in holders(self, actor).filter(|&holder| self.thing(holder).may_lend) {
            if !lenders.contains(&holder) {
                lenders.push(holder);
            }
        }
        lenders
    }
}

fn add_lending(definition: &mut Definition, name: &str, when: When) {
    match definition.lends.iter_mut().find(|(own, _)| **own == *name) {
        Some((_, own)) => *own = when,
        None => definition.lends.push((name.into(), when)),
    }
}
