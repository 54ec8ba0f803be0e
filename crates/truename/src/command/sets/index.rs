//! The names in force, arranged for looking up the start of a line.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::forms::{Form, forms_of_command, forms_of_rule_only_verb, rule_only_verbs};
use super::{Follow, Merged};
use crate::command::Filter;

/// Marks that set builders' commands apart, and that a player may leave off.
pub(super) const SIGILS: [char; 4] = ['@', '&', '/', '+'];

/// One name of one command in force.
#[derive(Debug)]
pub(crate) struct CommandName {
    pub entry: usize,
    pub name: String,
    pub follow: Follow,
    /// Where it stands in merged order.
    pub position: usize,
    pub is_secret: bool,
    forms: OnceLock<Vec<Form>>,
}

#[derive(Debug, Default)]
pub(crate) struct NameIndex {
    /// In merged order.
    names: Vec<CommandName>,
    /// Names by their first word, without sigils.
    by_first_word: FxHashMap<String, SmallVec<[usize; 2]>>,
    /// Names that need no break after them, so that no first word finds them.
    unbroken: Vec<usize>,
    system: Vec<usize>,
    /// Verbs that only rules and two-word names know: `wind` for `wind up`.
    rule_only: FxHashMap<String, OnceLock<Vec<Form>>>,
    /// The state adjectives. Of two with one word, it is the upper set's.
    states: FxHashMap<String, Filter>,
    adverbs: Vec<String>,
    /// Whether any command looks in one of the host's lists.
    pub has_lists: bool,
}

impl NameIndex {
    pub(super) fn new<A>(merged: &Merged<A>) -> Self {
        let mut index = Self::default();
        for &entry in &merged.in_force {
            let command = merged.command(entry);
            if command.is_system() {
                index.system.push(entry);
                continue;
            }
            let slots = command.sentence().into_iter().flat_map(|sentence| sentence.slots());
            index.has_lists |= slots.flatten().any(|slot| slot.list.is_some());
            for name in command.names().iter().filter(|name| !name.is_empty()) {
                let follow = command.follow_for(name);
                let at = index.names.len();
                index.by_first_word.entry(first_word(name).to_owned()).or_default().push(at);
                if follow == Follow::Anything {
                    index.unbroken.push(at);
                }
                index.names.push(CommandName {
                    entry,
                    name: name.clone(),
                    follow,
                    position: at,
                    is_secret: command.is_secret(name),
                    forms: OnceLock::new(),
                });
            }
        }
        for (adjective, filter) in merged.states() {
            index.states.entry(adjective.to_owned()).or_insert(filter);
        }
        index.adverbs = merged.sets().flat_map(|set| set.adverbs.iter().cloned()).collect();
        let verbs = rule_only_verbs(merged, &index);
        index.rule_only = verbs.into_iter().map(|verb| (verb, OnceLock::new())).collect();
        index
    }

    pub(super) fn names(&self) -> &[CommandName] {
        &self.names
    }

    /// The names that may be guessed at, or shown to a player who has not typed them.
    pub(crate) fn public_names(&self) -> impl Iterator<Item = &CommandName> + Clone {
        self.names.iter().filter(|named| !named.is_secret)
    }

    pub(crate) fn state(&self, adjective: &str) -> Option<Filter> {
        self.states.get(adjective).copied()
    }

    pub(super) fn has_adverb(&self, word: &str) -> bool {
        self.adverbs.iter().any(|adverb| adverb == word)
    }

    pub(super) fn system(&self) -> &[usize] {
        &self.system
    }

    /// The names that share a first word with `folded`.
    pub(crate) fn sharing_first_word(
        &self,
        folded: &str,
    ) -> impl Iterator<Item = &CommandName> + use<'_> {
        self.with_first_word(first_word(folded))
    }

    pub(super) fn with_first_word(
        &self,
        word: &str,
    ) -> impl Iterator<Item = &CommandName> + use<'_> {
        self.by_first_word.get(word).into_iter().flatten().map(|&at| &self.names[at])
    }

    pub(super) fn unbroken(&self) -> impl Iterator<Item = &CommandName> {
        self.unbroken.iter().map(|&at| &self.names[at])
    }

    pub(crate) fn entries_named(&self, name: &str) -> SmallVec<[usize; 2]> {
        let named = self.sharing_first_word(name).filter(|named| named.name == name);
        named.map(|named| named.entry).collect()
    }

    /// The sentences that can follow one name of an entry. A name that it lacks counts as its key.
    pub(crate) fn forms<'a, A>(
        &'a self,
        merged: &Merged<A>,
        entry: usize,
        name: &str,
    ) -> &'a [Form] {
        let find = |name: &str| {
            self.sharing_first_word(name).find(|named| named.entry == entry && named.name == name)
        };
        find(name).or_else(|| find(merged.command(entry).key())).map_or(&[], |named| {
            named.forms.get_or_init(|| forms_of_command(merged, entry, &named.name))
        })
    }

    /// The sentences that can follow a verb that is no command's name.
    pub(crate) fn rule_only_forms<A>(&self, merged: &Merged<A>, verb: &str) -> Option<&[Form]> {
        let forms = self.rule_only.get(verb).filter(|_| !merged.withholds(verb))?;
        Some(&forms.get_or_init(|| forms_of_rule_only_verb(merged, verb))[..])
            .filter(|all| !all.is_empty())
    }
}

pub(super) fn first_word(text: &str) -> &str {
    let text = text.trim_start_matches(SIGILS);
    text.split(|mark: char| mark == '/' || mark.is_whitespace()).next().unwrap_or(text)
}
