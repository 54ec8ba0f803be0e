//! Kinds: nouns that a whole class of things answers to.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fold;

/// A class of things, such as `gem`. Its name and plural are nouns for every member.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    /// Its name, in the singular.
    pub name: String,
    /// Its plural, if the rules of English would get it wrong. A plural that is the name itself
    /// (`treasure`) makes the name mean every member.
    pub plural: Option<String>,
    /// The kinds that it is a sort of.
    pub parents: Vec<String>,
}

impl Kind {
    /// A kind with a regular plural and no parent.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), plural: None, parents: Vec::new() }
    }

    /// Sets the plural.
    pub fn plural(self, plural: impl Into<String>) -> Self {
        Self { plural: Some(plural.into()), ..self }
    }

    /// Adds a parent.
    pub fn is(mut self, parent: impl Into<String>) -> Self {
        self.parents.push(parent.into());
        self
    }
}

/// A taxonomy of [`Kind`]s, found by their folded names.
#[derive(Clone, Debug, Default)]
pub struct Kinds {
    by_name: FxHashMap<String, Kind>,
}

impl Kinds {
    /// Adds a kind, in place of any with the same name.
    pub fn insert(&mut self, kind: Kind) {
        self.by_name.insert(fold(&kind.name), kind);
    }

    /// The kind with this name.
    pub fn get(&self, name: &str) -> Option<&Kind> {
        self.by_name.get(&fold(name))
    }

    /// A kind and all its ancestors, nearest first and each once, even if they form a cycle.
    pub fn lineage(&self, name: &str) -> Vec<&Kind> {
        let mut lineage: Vec<&Kind> = self.get(name).into_iter().collect();
        let mut seen: FxHashSet<&str> = lineage.iter().map(|kind| kind.name.as_str()).collect();
        let mut next = 0;
        while let Some(&kind) = lineage.get(next) {
            for parent in kind.parents.iter().filter_map(|parent| self.get(parent)) {
                if seen.insert(&parent.name) {
                    lineage.push(parent);
                }
            }
            next += 1;
        }
        lineage
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        Self { by_name: kinds.into_iter().map(|kind| (fold(&kind.name), kind)).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lineage_survives_diamonds_and_cycles() {
        let kinds = Kinds::from_iter([
            Kind::new("ring").is("gem").is("clothing"),
            Kind::new("gem").is("thing"),
            Kind::new("clothing").is("thing"),
            Kind::new("thing").is("ring"),
        ]);
        let names: Vec<_> = kinds.lineage("Ring").iter().map(|kind| &kind.name).collect();
        assert_eq!(names, ["ring", "gem", "clothing", "thing"]);
    }
}
