//! What a word could mean here, whatever the verb. All words are folded.

use rustc_hash::FxHashMap;

use super::Scene;
use crate::command::World;
use crate::names::{Name, Probe, Sieve, WordRole, english, has_word};

impl<'a, W: World, A> Scene<'a, W, A> {
    /// The names of the [nameable](Self::nameable) things that may have a word which begins so.
    pub(crate) fn names_that_may_have(
        &self,
        lists: &[&str],
        word: &str,
    ) -> impl Iterator<Item = &'a Name> {
        let (world, probe) = (self.world, Probe::of(word));
        // A repair asks about many words that nothing has, and one test turns most of those away.
        let perceived = if self.sieve().passes(probe) { self.perceived() } else { &[] };
        let listed = lists.iter().flat_map(|list| self.listed(list));
        let things = perceived.iter().copied().chain(listed);
        things.map(move |thing| world.name(thing)).filter(move |name| name.might_match(probe))
    }

    fn sieve(&self) -> &Sieve {
        self.sieve.get_or_init(|| {
            let mut all = Sieve::default();
            for &thing in self.perceived() {
                all.add_all(self.world.name(thing).sieve());
            }
            all
        })
    }

    /// Whether anything perceived has this word or, unless `whole`, one that begins with it.
    pub(crate) fn is_name_word(&self, word: &str, whole: bool) -> bool {
        self.names_that_may_have(&[], word).any(|name| name.has_word(word, whole))
    }

    /// Whether a word says what something perceived is.
    pub(crate) fn is_noun(&self, word: &str) -> bool {
        self.names_that_may_have(&[], word).any(|name| name.has_noun(word))
    }

    /// Whether a word is the plural of something perceived.
    pub(crate) fn is_plural(&self, word: &str) -> bool {
        self.names_that_may_have(&[], word).any(|name| name.has_plural(word))
    }

    /// Whether one name has both words, the first perhaps cut short. So may the second be, unless
    /// `whole`.
    pub(crate) fn are_in_one_name(
        &self,
        lists: &[&str],
        [first, second]: [&str; 2],
        whole: bool,
    ) -> bool {
        self.names_that_may_have(lists, first)
            .any(|name| name.has_word(first, false) && name.has_word(second, whole))
    }

    /// Whether the second word follows the first in the name of anything nameable, where the first
    /// has `role`.
    pub(crate) fn are_adjacent_in_a_name(
        &self,
        lists: &[&str],
        words: [&str; 2],
        role: WordRole,
    ) -> bool {
        self.names_that_may_have(lists, words[0]).any(|name| name.has_adjacent(words, role))
    }

    /// The words that name things in scope, in listing order, with repeats. A plural is among them
    /// only if there are several of the thing.
    pub(crate) fn vocabulary(&self, lists: &[&str]) -> Vec<&'a str> {
        let mut first_with_plural = FxHashMap::default();
        let mut words = Vec::new();
        for thing in self.nameable(lists) {
            for (word, usage) in self.world.name(thing).usages() {
                if usage.role.contains(WordRole::VARIANT) {
                    continue;
                }
                if usage.is_only_plural()
                    && *first_with_plural.entry(word).or_insert(thing) == thing
                {
                    continue;
                }
                words.push(word);
            }
        }
        words
    }

    /// Whether the description of the room has a word, in the singular or the plural.
    pub(crate) fn room_mentions(&self, word: &str) -> bool {
        let Some(room) = self.seen_room() else { return false };
        self.world.descriptions(self.actor, room).any(|text| has_word(text, word))
    }

    /// Whether a word is an adverb of English, or one that a set in force declares.
    pub(crate) fn is_adverb(&self, word: &str) -> bool {
        english::is_adverb(word) || self.commands.merged.index().has_adverb(word)
    }
}
