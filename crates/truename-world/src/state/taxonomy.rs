//! Kinds, and what things inherit from them.
//!
//! A thing takes from each of its kinds in turn, the nearest first. If `bun` has a description, and
//! is a `food` that is edible and has another, then a bun is edible and has the first description.

use std::collections::BTreeMap;

use truename::names::Kinds;

use super::{Definition, Value, lookup};

#[derive(Clone, Debug, Default)]
pub(crate) struct Taxonomy {
    pub kinds: Kinds,
    /// What each kind sets, by its name.
    pub settings: BTreeMap<String, Definition>,
    /// By each name that a kind used to have, folded, its name now.
    pub former: BTreeMap<String, String>,
}

impl Taxonomy {
    /// Gives a thing what its kinds set. Flags, aliases, adjectives, replies, topics and lent sets
    /// add up; for anything else the nearest wins.
    pub(crate) fn inherit(&self, thing: &mut Definition) {
        let Some(own) = lookup(&thing.properties, "kind").cloned() else { return };
        let lineage = own.texts().flat_map(|kind| self.kinds.lineage(kind));
        for settings in lineage.filter_map(|kind| self.settings.get(&kind.name)) {
            thing.flags |= settings.flags;
            if thing.sheet.is_none() {
                thing.sheet.clone_from(&settings.sheet);
            }
            for (set, when) in &settings.lends {
                if thing.lends.iter().all(|(own, _)| own != set) {
                    thing.lends.push((set.clone(), *when));
                }
            }
            for (key, inherited) in &settings.properties {
                match thing.properties.iter_mut().find(|(own, _)| own == key) {
                    Some((_, own)) => add_inherited(key, own, inherited),
                    None => thing.properties.push((key.clone(), inherited.clone())),
                }
            }
        }
    }
}

/// Adds to a thing's own value, if it is of one of the properties that add up.
fn add_inherited(key: &str, own: &mut Value, inherited: &Value) {
    match key {
        "aliases" | "adjectives" => {
            let more = inherited.items().iter().filter(|item| !own.items().contains(item));
            *own = own.items().iter().chain(more).cloned().collect();
        }
        "replies" | "topics" => {
            let more = inherited.entries().iter().filter(|(name, _)| own.get(name).is_none());
            *own = Value::Table(own.entries().iter().chain(more).cloned().collect());
        }
        _ => {}
    }
}
