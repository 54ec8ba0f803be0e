//! Kinds, and what things inherit from them.

use std::collections::BTreeMap;

use truename::names::Kinds;

use super::{Definition, Value, lookup};

#[derive(Clone, Debug, Default)]
pub(crate) struct Taxonomy {
    pub kinds: Kinds,
    /// What each kind sets, by its name.
    pub settings: BTreeMap<String, Definition>,
}

impl Taxonomy {
    /// Gives a thing what its kinds set. Flags, aliases, adjectives, replies and topics add up; for
    /// anything else the nearest wins.
    pub(crate) fn inherit(&self, thing: &mut Definition) {
        let Some(own) = lookup(&thing.properties, "kind").cloned() else { return };
        let lineage = own.texts().flat_map(|kind| self.kinds.lineage(kind));
        for settings in lineage.filter_map(|kind| self.settings.get(&kind.name)) {
            thing.flags |= settings.flags;
            for (key, inherited) in &settings.properties {
                match (thing.properties.iter_mut().find(|(own, _)| own == key), &**key) {
                    (None, _) => thing.properties.push((key.clone(), inherited.clone())),
                    (Some((_, own)), "aliases" | "adjectives") => {
                        let fresh =
                            inherited.items().iter().filter(|item| !own.items().contains(item));
                        *own = own.items().iter().chain(fresh).cloned().collect();
                    }
                    (Some((_, own)), "replies" | "topics" | "lends") => {
                        let fresh =
                            inherited.entries().iter().filter(|(verb, _)| own.get(verb).is_none());
                        *own = Value::Table(own.entries().iter().chain(fresh).cloned().collect());
                    }
                    (Some(_), _) => {}
                }
            }
        }
    }
}
