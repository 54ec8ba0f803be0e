//! Kinds, and what things inherit from them.

use std::collections::HashMap;

use truename::names::{Kind, Kinds};

use super::fields::{Fields, Sort};
use crate::state::{Definition, Value, lookup};

#[derive(Clone, Debug, Default)]
pub(crate) struct Taxonomy {
    pub kinds: Kinds,
    /// What each kind sets, by its name.
    settings: HashMap<String, Definition>,
}

impl Taxonomy {
    pub(super) fn read(fields: &Fields<'_, '_>) -> Self {
        let mut taxonomy = Self::default();
        for entry in fields.outline.kinds.values() {
            let mut definition = fields.read(*entry, Sort::Kind);
            let texts = |key| {
                lookup(&definition.properties, key)
                    .into_iter()
                    .flat_map(Value::texts)
                    .map(str::to_owned)
            };
            taxonomy.kinds.insert(Kind {
                name: entry.key.to_owned(),
                plural: texts("plural").next(),
                parents: texts("is").collect(),
            });
            definition.properties.retain(|(key, _)| !matches!(&**key, "is" | "plural"));
            taxonomy.settings.insert(entry.key.to_owned(), definition);
        }
        for entry in fields.outline.kinds.values() {
            let lineage = taxonomy.kinds.lineage(entry.key);
            if let Some(child) =
                lineage.iter().find(|kind| kind.parents.iter().any(|parent| parent == entry.key))
            {
                let diagnostic =
                    entry.at_key("kind-cycle", format!("`{}` is its own ancestor", entry.key));
                fields.reader.report(
                    diagnostic.help(format!("`{}` says that it is a `{}`", child.name, entry.key)),
                );
            }
        }
        taxonomy
    }

    /// Gives a thing what its kinds set. Flags, aliases, adjectives and replies add up; for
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
                    (Some((_, own)), "replies") => {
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
