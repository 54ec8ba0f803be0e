//! Kinds, and what things inherit from them.

use std::collections::BTreeMap;

use truename::internal::Kinds;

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
                match (thing.properties.iter_mut().find(|(own, _)| own == key), &**key) {
                    (None, _) => thing.properties.push((key.clone(), inherited.clone())),
                    (Some((_, own)), "aliases" | "adjectives") => {
                        let fresh =
                            inherited.items().iter().filter(|item| !own.items().contains(item));
                        *own = own.items().iter().chain(fresh).cloned().collect();
                    }
                    (Some((_, own)), "replies" | "topics") => {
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
