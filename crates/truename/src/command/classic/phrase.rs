//! A classic phrase, and the tests of one name against it.

use caseless::Caseless;
use smallvec::SmallVec;

use crate::names::english::is_article;
use crate::names::{Name, Probe, numbers};

/// A phrase taken apart. A host that cannot keep a [`Name`] with each thing, since it is not told
/// of changes, tests the parts on its own strings with [`any_word_begins`] and [`begin_in_order`].
#[derive(Clone, Debug)]
pub struct Phrase<'a> {
    /// The ordinal that was typed, from 0.
    pub ordinal: Option<usize>,
    adjectives: SmallVec<[&'a str; 6]>,
    noun: &'a str,
    /// For the noun and the adjective before it.
    probes: [Probe; 2],
}

impl<'a> Phrase<'a> {
    /// `None` if no noun is left once the article and ordinal are gone.
    pub fn parse(input: &'a str) -> Option<Self> {
        let mut words = strip_articles(input.trim()).split_whitespace().peekable();
        let ordinal = parse_ordinal(words.peek()?);
        let mut adjectives: SmallVec<[&str; 6]> =
            words.skip(usize::from(ordinal.is_some())).collect();
        let noun = adjectives.pop()?;
        let probes = [noun, adjectives.last().unwrap_or(&noun)].map(Probe::of);
        Some(Self { ordinal, adjectives, noun, probes })
    }

    /// Its last word.
    pub fn noun(&self) -> &'a str {
        self.noun
    }

    /// The words between the ordinal and the noun.
    pub fn adjectives(&self) -> &[&'a str] {
        &self.adjectives
    }

    /// False only if its noun is not one of the name's. It reads no word, and so is very quick.
    #[inline]
    pub fn might_have_noun(&self, name: &Name) -> bool {
        name.might_match(self.probes[0])
    }

    /// Whether its noun and its adjectives fit a name.
    #[inline]
    pub fn matches(&self, name: &Name) -> bool {
        self.probes.iter().all(|&probe| name.might_match(probe))
            && name_match(name, self.noun)
            && adj_match(&self.adjectives, name)
    }
}

/// Whether `token` begins a word of the name other than an article, or begins an alias. MOO's
/// `noun` is one more alias.
pub fn name_match(name: &Name, token: &str) -> bool {
    let begins_an_alias = || name.aliases().iter().any(|alias| begins(alias, token));
    !token.is_empty() && (any_word_begins(name.text(), token) || begins_an_alias())
}

/// Whether `token` begins a word of `text` other than an article.
#[inline]
pub fn any_word_begins(text: &str, token: &str) -> bool {
    text.split_whitespace().any(|word| begins(word, token) && !is_article(word))
}

/// Whether each adjective begins a later one of `words` than the adjective before it.
pub fn begin_in_order<'a>(adjectives: &[&str], mut words: impl Iterator<Item = &'a str>) -> bool {
    adjectives.iter().all(|adjective| words.any(|word| begins(word, adjective)))
}

/// Whether the adjectives begin words of the name, in order; or else begin its
/// [unshown adjectives](Name::adjectives), in order. The two are never mixed.
pub fn adj_match(adjectives: &[&str], name: &Name) -> bool {
    begin_in_order(adjectives, name.text().split_whitespace())
        || begin_in_order(adjectives, name.adjectives().iter().map(String::as_str))
}

/// The index, from 0, that `first` to `twentieth`, `2nd` or a bare `2` names.
pub fn parse_ordinal(word: &str) -> Option<usize> {
    const LONGEST_WORD: usize = "seventeenth".len();
    let word = word.trim();
    if word.starts_with(|first: char| first.is_ascii_digit()) {
        let place = numbers::digits(word).or_else(|| numbers::ordinal(&word.to_ascii_lowercase()));
        return place?.checked_sub(1);
    }
    // This is asked of every phrase, so the word is put in lower case without allocating.
    let mut buffer = [0; LONGEST_WORD];
    let lower = buffer.get_mut(..word.len())?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    match numbers::ordinal(str::from_utf8(lower).ok()?)? {
        // MegaMOO knows no more of the words, so `thirtieth` is an adjective there.
        place @ 1..=20 => Some(place - 1),
        _ => None,
    }
}

/// `text` without one leading `the`, `a`, `an` or `some`.
pub fn strip_articles(text: &str) -> &str {
    match text.split_once(char::is_whitespace) {
        Some((first, rest)) if is_article(first) => rest,
        _ => text,
    }
}

/// Whether `query` begins `target` and has at least `minlen` characters.
pub fn smatch(target: &str, query: &str, minlen: usize) -> bool {
    query.chars().count() >= minlen && begins(target, query)
}

/// Whether `prefix` begins `word`, whatever their case.
#[inline]
pub fn begins(word: &str, prefix: &str) -> bool {
    if word.is_ascii() && prefix.is_ascii() {
        return word.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    }
    let mut letters = word.chars().default_case_fold();
    prefix.chars().default_case_fold().all(|wanted| letters.next() == Some(wanted))
}

/// What follows `my`, if the trimmed `input` starts with that word.
pub fn after_my(input: &str) -> Option<&str> {
    let (first, rest) = input.split_once(char::is_whitespace)?;
    if first.eq_ignore_ascii_case("my") { Some(rest) } else { None }
}
