//! A thing's name: how it is written, and every word that it answers to.

use std::fmt;
use std::sync::Arc;

use super::english;
use super::sieve::Sieve;
use super::usage::{Vocabulary, is_plural, pluralise};
use super::{Kind, Probe, Pronoun, Usage, WordRole};

/// What a thing is called, folded and ready to match. Make it when the thing is named and keep it;
/// clones share their text.
///
/// ```
/// use truename::names::{Kind, Name};
///
/// let drink = Kind::new("drink");
/// let name = Name::builder("a bottle of rum").adjective("dusty").kind(&drink).build();
/// assert_eq!(name.definite(), "the bottle of rum");
/// assert_eq!(name.plural(), "bottles of rum");
/// assert!(name.answers_to("drinks"));
/// ```
#[derive(Clone)]
pub struct Name {
    /// Inline, so that turning a name away follows no pointer.
    sieve: Sieve,
    shared: Arc<Shared>,
}

struct Shared {
    written: NameBuilder,
    vocabulary: Vocabulary,
    /// A hash that two names share when no word tells them apart.
    likeness: u64,
    /// The [bits](Usage::bit) of the words that it shows.
    shown_words: u64,
    is_plural: bool,
}

/// Collects the parts of a [`Name`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct NameBuilder {
    text: String,
    plural: Option<String>,
    aliases: Vec<String>,
    adjectives: Vec<String>,
    kinds: Vec<Kind>,
    pronoun: Pronoun,
}

impl NameBuilder {
    /// Adds another noun for the thing, of one word or more.
    pub fn alias(mut self, alias: impl Into<String>) -> Self {
        self.aliases.push(alias.into());
        self
    }

    /// Adds an adjective that the name does not show.
    pub fn adjective(mut self, adjective: impl Into<String>) -> Self {
        self.adjectives.push(adjective.into());
        self
    }

    /// Makes the thing answer to a kind. Its parents are not followed, so call this for each of
    /// them too.
    pub fn kind(mut self, kind: &Kind) -> Self {
        self.kinds.push(Kind { parents: Vec::new(), ..kind.clone() });
        self
    }

    /// Sets the plural of the whole name, without an article, if English would get it wrong.
    pub fn plural(self, plural: impl Into<String>) -> Self {
        Self { plural: Some(plural.into()), ..self }
    }

    /// Sets the pronoun.
    pub fn pronoun(self, pronoun: Pronoun) -> Self {
        Self { pronoun, ..self }
    }

    /// Folds the name.
    pub fn build(mut self) -> Name {
        // The order is that in which the words would be said, which breaks ties when matching.
        let mut vocabulary = Vocabulary::default();
        for adjective in &self.adjectives {
            vocabulary.add_adjective(adjective);
        }
        vocabulary.add_noun(&self.text, self.plural.as_deref());
        let shown_words = vocabulary.last_section();
        for alias in &self.aliases {
            vocabulary.add_noun(alias, None);
        }
        for kind in &self.kinds {
            vocabulary.add_kind(kind);
        }

        // The classic matcher splits at spaces only, so its words begin in other places.
        let mut sieve = vocabulary.sieve();
        let others = self.aliases.iter().chain(&self.adjectives).map(String::as_str);
        for word in self.text.split_whitespace().chain(others) {
            sieve.add(word);
        }

        vocabulary.shrink_to_fit();
        self.kinds.shrink_to_fit();
        self.aliases.shrink_to_fit();
        self.adjectives.shrink_to_fit();
        let likeness = vocabulary.likeness();
        let is_plural = is_plural(&self.text);
        let shared = Shared { written: self, vocabulary, likeness, shown_words, is_plural };
        Name { sieve, shared: Arc::new(shared) }
    }
}

impl Name {
    /// A name as it appears in a list, with its article if it has one: `a red key`, `Ann`.
    pub fn new(text: impl Into<String>) -> Self {
        Self::builder(text).build()
    }

    /// Starts a name that has aliases, adjectives, kinds or a pronoun.
    pub fn builder(text: impl Into<String>) -> NameBuilder {
        NameBuilder { text: text.into(), ..NameBuilder::default() }
    }

    /// The name as it was written.
    pub fn text(&self) -> &str {
        &self.shared.written.text
    }

    /// Its other nouns.
    pub fn aliases(&self) -> &[String] {
        &self.shared.written.aliases
    }

    /// The adjectives that the name does not show.
    pub fn adjectives(&self) -> &[String] {
        &self.shared.written.adjectives
    }

    /// The names of its kinds.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.shared.written.kinds.iter().map(|kind| kind.name.as_str())
    }

    /// Its pronoun.
    pub fn pronoun(&self) -> Pronoun {
        self.shared.written.pronoun
    }

    /// The article that the name was written with.
    pub fn article(&self) -> Option<&str> {
        let (first, _) = self.text().split_once(' ')?;
        if english::is_article(first) { Some(first) } else { None }
    }

    /// The name without its article.
    pub fn bare(&self) -> &str {
        let article = self.article().unwrap_or_default();
        self.text()[article.len()..].trim_start()
    }

    /// Whether it is a proper name: one with a capital and no article.
    pub fn is_proper(&self) -> bool {
        self.article().is_none() && self.text().starts_with(char::is_uppercase)
    }

    /// The name with `the`, unless it is a proper name.
    pub fn definite(&self) -> String {
        if self.is_proper() { self.text().to_owned() } else { ["the ", self.bare()].concat() }
    }

    /// The plural, without an article.
    pub fn plural(&self) -> String {
        let written = &self.shared.written;
        match &written.plural {
            Some(plural) => plural.clone(),
            // `some boots` is plural already. The ending alone would mistake `a lens`.
            None if self.article() == Some("some") && self.is_plural() => self.bare().to_owned(),
            None => pluralise(self.bare(), &written.kinds),
        }
    }

    /// Whether a folded word is one of the thing's words, in full.
    #[doc(hidden)]
    pub fn answers_to(&self, folded: &str) -> bool {
        self.has_word(folded, true)
    }

    /// Its folded words in the singular, each with whether it says what the thing is.
    #[doc(hidden)]
    pub fn words(&self) -> impl Iterator<Item = (&str, bool)> {
        self.usages()
            .filter(|(_, usage)| !usage.role.contains(WordRole::VARIANT) && !usage.is_only_plural())
            .map(|(word, usage)| (word, usage.role.contains(WordRole::HEAD)))
    }

    /// Whether no word tells the two apart.
    #[doc(hidden)]
    pub fn is_like(&self, other: &Self) -> bool {
        self.likeness() == other.likeness()
    }

    /// Whether `them` suits it.
    pub(crate) fn is_plural(&self) -> bool {
        self.shared.is_plural
    }

    /// The [bits](Usage::bit) of the words that its text shows, as against those of its aliases.
    pub(crate) fn shown_words(&self) -> u64 {
        self.shared.shown_words
    }

    /// Whether a folded word, in full, says what the thing is.
    pub(crate) fn has_noun(&self, folded: &str) -> bool {
        self.usages_begun_by(folded)
            .any(|(usage, whole)| whole && usage.role.contains(WordRole::HEAD))
    }

    /// The same, or whether the word is its last, as `wagon` is of `Inside the Wagon`.
    pub(crate) fn has_noun_or_ends_in(&self, folded: &str) -> bool {
        let mut usages = self.usages_begun_by(folded);
        usages.any(|(usage, whole)| whole && usage.role.intersects(WordRole::HEAD | WordRole::LAST))
    }

    /// Whether it answers to the noun that `other` shows.
    pub(crate) fn has_noun_of(&self, other: &Self) -> bool {
        let nouns = other.usages().filter(|(_, usage)| {
            usage.role & (WordRole::HEAD | WordRole::PLURAL) == WordRole::HEAD
                && usage.bit() & other.shown_words() != 0
        });
        // Of `pair of boots` it is the last, since gloves are no other boots.
        nouns.last().is_some_and(|(noun, _)| self.has_noun(noun))
    }

    /// Whether a folded word is the plural of one of its nouns.
    pub(crate) fn has_plural(&self, folded: &str) -> bool {
        let mut usages = self.usages_begun_by(folded);
        usages.any(|(usage, whole)| whole && usage.role.contains(WordRole::PLURAL))
    }

    /// Whether one of its words begins with a folded word or, if `whole`, is that word.
    pub(crate) fn has_word(&self, folded: &str, whole: bool) -> bool {
        self.usages_begun_by(folded).any(|(_, in_full)| in_full || !whole)
    }

    /// Whether `second` comes straight after `first`, where that has `role`.
    pub(crate) fn has_adjacent(&self, [first, second]: [&str; 2], role: WordRole) -> bool {
        for (word, before) in self.usages() {
            if word == first
                && before.role.contains(role)
                && self.usages().any(|(word, after)| word == second && after.is_next_after(before))
            {
                return true;
            }
        }
        false
    }

    /// How many different words it has, not counting plurals and variants.
    pub(crate) fn word_count(&self) -> usize {
        self.shared.vocabulary.positions.into()
    }

    /// A hash that two names share when no word tells them apart.
    pub(crate) fn likeness(&self) -> u64 {
        self.shared.likeness
    }

    /// False only if no word of this name begins with the typed word.
    #[inline]
    pub(crate) fn might_match(&self, typed: Probe) -> bool {
        self.sieve.passes(typed)
    }

    /// The usages of its words that begin with `typed`, and whether each is that word in full.
    #[inline]
    pub(crate) fn usages_begun_by(&self, typed: &str) -> impl Iterator<Item = (&Usage, bool)> {
        self.shared.vocabulary.begun_by(typed)
    }

    pub(crate) fn sieve(&self) -> &Sieve {
        &self.sieve
    }

    pub(crate) fn usages(&self) -> impl Iterator<Item = (&str, &Usage)> {
        self.shared.vocabulary.iter()
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.text())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Name").field(&self.text()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_inflect_the_head_and_keep_the_spelling() {
        for (name, plural) in [
            ("a potion of healing", "potions of healing"),
            ("an Elven Knife", "Elven Knives"),
            ("a crème brûlée", "crème brûlées"),
            ("a yo-yo", "yo-yos"),
            ("some old boots", "old boots"),
            ("a pair of boots", "pairs of boots"),
            ("a lens", "lenses"),
            ("", ""),
        ] {
            assert_eq!(Name::new(name).plural(), plural);
        }
        let cow = Kind::new("cow").plural("kine");
        assert_eq!(Name::builder("a red cow").kind(&cow).build().plural(), "red kine");
    }

    #[test]
    fn likeness_is_about_words_not_spelling() {
        assert!(Name::new("a Gold coin").is_like(&Name::new("the gold coin")));
        assert!(!Name::new("a pot plant").is_like(&Name::new("a plant pot")));
        assert!(!Name::new("a drape").is_like(&Name::builder("a drape").adjective("red").build()));
    }
}
