//! The names in force, arranged for looking up the start of a line.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::forms::{Form, forms_of_command, forms_of_rule_only_verb, rule_only_verbs};
use super::{Command, Follow, Merged};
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
    /// Worked out when it is first typed, since most names never are.
    forms: OnceLock<Vec<Form>>,
}

/// What parsing needs to know of a merge. Players who share the merge share this too.
#[derive(Debug, Default)]
pub(crate) struct NameIndex {
    /// In merged order.
    names: Vec<CommandName>,
    /// Names by their first word, without sigils.
    by_first_word: FxHashMap<String, SmallVec<[usize; 2]>>,
    /// Names that need no break after them, so that no first word finds them.
    unbroken: Vec<usize>,
    /// The entries of the system commands, which have no names here since they cannot be typed.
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
            index.add_command(entry, merged.command(entry));
        }
        for (adjective, filter) in merged.states() {
            index.states.entry(adjective.to_owned()).or_insert(filter);
        }
        index.adverbs = merged.sets().flat_map(|set| set.adverbs.iter().cloned()).collect();
        let verbs = rule_only_verbs(merged, &index);
        index.rule_only = verbs.into_iter().map(|verb| (verb, OnceLock::new())).collect();
        index
    }

    fn add_command<A>(&mut self, entry: usize, command: &Command<A>) {
        if command.is_system() {
            self.system.push(entry);
            return;
        }
        if let Some(sentence) = command.sentence() {
            self.has_lists |= sentence.slots().iter().flatten().any(|slot| slot.list.is_some());
        }
        for name in command.names().iter().filter(|name| !name.is_empty()) {
            let (follow, position) = (command.follow_for(name), self.names.len());
            self.by_first_word.entry(first_word(name).to_owned()).or_default().push(position);
            if follow == Follow::Anything {
                self.unbroken.push(position);
            }
            self.names.push(CommandName {
                entry,
                name: name.clone(),
                follow,
                position,
                is_secret: command.is_secret(name),
                forms: OnceLock::new(),
            });
        }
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

    pub(crate) fn has_adverb(&self, word: &str) -> bool {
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

    fn name_of(&self, entry: usize, name: &str) -> Option<&CommandName> {
        self.sharing_first_word(name).find(|named| named.entry == entry && named.name == name)
    }

    /// The commands in force with just this folded name, in merged order.
    pub(crate) fn entries_named(&self, name: &str) -> SmallVec<[usize; 2]> {
        let named = self.sharing_first_word(name).filter(|named| named.name == name);
        named.map(|named| named.entry).collect()
    }
}

impl<A> Merged<A> {
    /// The sentences that can follow one name of an entry. A name that it lacks counts as its key.
    pub(crate) fn forms(&self, entry: usize, name: &str) -> &[Form] {
        let index = self.index();
        let Some(named) =
            index.name_of(entry, name).or_else(|| index.name_of(entry, self.command(entry).key()))
        else {
            return &[];
        };
        named.forms.get_or_init(|| forms_of_command(self, entry, &named.name))
    }

    /// The sentences that can follow a verb that is no command's name, if there are any.
    pub(crate) fn rule_only_forms(&self, verb: &str) -> Option<&[Form]> {
        let forms = self.index().rule_only.get(verb)?;
        // A state that takes `go` away must not leave it to be found through `go in _`.
        if self.withholds(verb) {
            return None;
        }
        let forms = forms.get_or_init(|| forms_of_rule_only_verb(self, verb));
        if forms.is_empty() { None } else { Some(forms) }
    }
}

/// The word by which a name or a line is looked up: `dig` of `@dig/quiet north`.
pub(super) fn first_word(text: &str) -> &str {
    let text = text.trim_start_matches(SIGILS);
    text.split(|mark: char| mark == '/' || mark.is_whitespace()).next().unwrap_or(text)
}
