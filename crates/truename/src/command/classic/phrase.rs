//! A classic phrase, and the tests of one name against it.

use smallvec::SmallVec;

use crate::names::english::ARTICLES;
use crate::names::{Name, Probe, numbers};

pub(super) struct Phrase<'a> {
    pub ordinal: Option<usize>,
    adjectives: SmallVec<[&'a str; 6]>,
    noun: &'a str,
    /// For the noun and the adjective before it.
    probes: [Probe; 2],
}

impl<'a> Phrase<'a> {
    /// `None` if no noun is left once the article and ordinal are gone.
    pub(super) fn parse(input: &'a str) -> Option<Self> {
        let mut words = strip_articles(input.trim()).split_whitespace().peekable();
        let ordinal = parse_ordinal(words.peek()?);
        let mut adjectives: SmallVec<[&str; 6]> =
            words.skip(usize::from(ordinal.is_some())).collect();
        let noun = adjectives.pop()?;
        let probes = [noun, adjectives.last().unwrap_or(&noun)].map(Probe::of);
        Some(Self { ordinal, adjectives, noun, probes })
    }

    #[inline]
    pub(super) fn matches(&self, name: &Name) -> bool {
        self.probes.iter().all(|&probe| name.might_match(probe))
            && name_match(name, self.noun)
            && adj_match(&self.adjectives, name)
    }
}

/// Whether `token` begins a word of the name other than an article, or begins an alias. MOO's
/// `noun` is one more alias.
pub fn name_match(name: &Name, token: &str) -> bool {
    let words = name.text().split_whitespace().filter(|word| !is_article(word));
    let aliases = name.aliases().iter().map(String::as_str);
    !token.is_empty() && words.chain(aliases).any(|word| begins(word, token))
}

/// Whether the adjectives begin words of the name, in order; or else begin its
/// [unshown adjectives](Name::adjectives), in order. The two are never mixed.
pub fn adj_match(adjectives: &[&str], name: &Name) -> bool {
    fn in_order<'a>(adjectives: &[&str], mut words: impl Iterator<Item = &'a str>) -> bool {
        adjectives.iter().all(|adjective| words.any(|word| begins(word, adjective)))
    }
    in_order(adjectives, name.text().split_whitespace())
        || in_order(adjectives, name.adjectives().iter().map(String::as_str))
}

/// The index, from 0, that `first` to `twentieth`, `2nd` or a bare `2` names.
pub fn parse_ordinal(word: &str) -> Option<usize> {
    const LONGEST_WORD: usize = "seventeenth".len();
    let word = word.trim();
    if word.starts_with(|first: char| first.is_ascii_digit()) {
        let place = numbers::digits(word).or_else(|| numbers::ordinal(&word.to_ascii_lowercase()));
        return place?.checked_sub(1);
    }
    let mut buffer = [0; LONGEST_WORD];
    let lower = buffer.get_mut(..word.len())?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    numbers::ordinal(str::from_utf8(lower).ok()?).filter(|&place| place <= 20)?.checked_sub(1)
}

/// `text` without one leading `the`, `a`, `an` or `some`.
pub fn strip_articles(text: &str) -> &str {
    match text.split_once(char::is_whitespace) {
        Some((first, rest)) if is_article(first) => rest.trim_start(),
        _ => text,
    }
}

/// Whether `query` begins `target` and has at least `minlen` characters.
pub fn smatch(target: &str, query: &str, minlen: usize) -> bool {
    query.chars().count() >= minlen && begins(target, query)
}

fn is_article(word: &str) -> bool {
    ARTICLES.iter().any(|article| article.eq_ignore_ascii_case(word))
}

fn begins(word: &str, prefix: &str) -> bool {
    if word.is_ascii() && prefix.is_ascii() {
        return word.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    }
    let mut letters = word.chars().flat_map(char::to_lowercase);
    prefix.chars().flat_map(char::to_lowercase).all(|wanted| letters.next() == Some(wanted))
}
