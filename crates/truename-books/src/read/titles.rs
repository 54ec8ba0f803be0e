//! What a title says of the entries under it.
//!
//! 1. Its brackets go, with all before a colon, and the words that only number or introduce it.
//! 2. What is left must end in a plural, unless a word such as `list` followed it.
//! 3. The longest known kind at its end is the kind. Failing any, its last noun is.
//!
//! ```text
//! Chapter 3: Combat Feats (A–M)  ->  combat feats  ->  the kind feat, narrowed by combat
//! ```

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use truename::internal::key;
use truename::names::plurals::singular;
use truename::rules::Taxonomy;

/// The kind of an entry about which nothing more is known.
pub const PLAIN_KIND: &str = "entry";

/// Words after a kind that say a list of them follows: `Spell Descriptions`.
const LIST_WORDS: [&str; 9] = [
    "description",
    "descriptions",
    "list",
    "lists",
    "compendium",
    "catalog",
    "catalogue",
    "index",
    "reference",
];

/// Words before a kind that add nothing to it: `List of the Spells`.
const OPENING_WORDS: [&str; 10] =
    ["the", "all", "list", "index", "of", "chapter", "part", "appendix", "new", "sample"];

/// Words at which a title stops naming its subject: `Spells by Level`.
const PREPOSITIONS: [&str; 9] = ["of", "for", "from", "in", "with", "as", "by", "to", "on"];

/// No kind's name is looked for over more words than this. The words before those narrow it.
const LONGEST_KIND: usize = 3;

/// What `kinds.toml` says.
#[derive(Deserialize)]
struct Vocabulary {
    /// The kinds that most games have.
    known: FxHashSet<String>,
    /// Nouns whose plurals head chapters that are no lists.
    not_kinds: FxHashSet<String>,
    /// Titles that name a kind without being its plural.
    titles: FxHashMap<String, String>,
    /// For a kind, the kind of the entries within one.
    parts: FxHashMap<String, String>,
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../data/kinds.toml")).expect("the shipped kinds are tested")
});

/// The kind that a title names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named {
    pub kind: String,
    /// Whether the book declares it, or most games have it.
    pub is_known: bool,
    /// The words that narrow it: `epic`, in `Epic Skills`.
    pub qualifier: String,
}

/// The kind that a title such as `Combat Feats` names, for a file, a folder or a heading. A book
/// that declares kinds has no others.
pub fn kind_in_title(title: &str, declared: &Taxonomy) -> Option<String> {
    let named = read_title(title, declared)?;
    if declared.is_empty() || declared.find(&named.kind).is_some() {
        Some(named.kind)
    } else {
        None
    }
}

/// The kind that these very words are, in the singular or the plural, if it is a known one.
pub fn known_kind(words: &str, declared: &Taxonomy) -> Option<String> {
    if let Some(kind) = declared.find(words) {
        return Some(declared.get(kind).name.clone());
    }
    let (start, last) = words.split_at(words.rfind(' ').map_or(0, |at| at + 1));
    if let Some(noun) = singular(last) {
        let kind = format!("{start}{noun}");
        if VOCABULARY.known.contains(&kind) {
            return Some(kind);
        }
    }
    VOCABULARY.known.get(words).cloned()
}

/// What the headings within an entry of some kind are, if they are entries too.
pub fn kind_of_parts(kind: &str) -> Option<&'static str> {
    VOCABULARY.parts.get(kind).map(String::as_str)
}

/// The kind that a title names, whether or not the book declares it.
pub fn read_title(title: &str, declared: &Taxonomy) -> Option<Named> {
    let title = title.split(['(', '[']).next().unwrap_or(title);
    let title = key(title.rsplit(": ").next().unwrap_or(title));
    let words: Vec<&str> = title.split(' ').collect();
    let (words, is_list) = subject(&words);
    let (&last, earlier) = words.split_last()?;
    if let Some(kind) = VOCABULARY.titles.get(last) {
        return Some(Named { kind: kind.clone(), is_known: true, qualifier: earlier.join(" ") });
    }
    let noun = singular(last);
    if noun.is_none() && !is_list && declared.find(&words.join(" ")).is_none() {
        return None;
    }
    let (qualifier, kind, is_known) = match (known_ending(words, declared), noun) {
        (Some((start, kind)), _) => (&words[..start], kind, true),
        (None, Some(noun)) if !VOCABULARY.not_kinds.contains(&noun) => (earlier, noun, false),
        (None, _) => return None,
    };
    // `Casting Spells` is about them, where `Fighting Style Feats` lists some.
    if matches!(qualifier, [word] if is_activity(word)) {
        return None;
    }
    Some(Named { kind, is_known, qualifier: qualifier.join(" ") })
}

/// The longest known kind with which some words end, and the place of its first word.
fn known_ending(words: &[&str], declared: &Taxonomy) -> Option<(usize, String)> {
    for start in words.len().saturating_sub(LONGEST_KIND)..words.len() {
        if let Some(kind) = known_kind(&words[start..].join(" "), declared) {
            return Some((start, kind));
        }
    }
    None
}

/// Whether a word is such as `casting`. One as short as `ring` or `king` is not.
pub fn is_activity(word: &str) -> bool {
    word.ends_with("ing") && word.len() > 4
}

/// The words of a title that say what it is about, and whether others say that it is a list.
fn subject<'a>(mut words: &'a [&'a str]) -> (&'a [&'a str], bool) {
    let mut is_list = false;
    while let [first, rest @ ..] = words
        && !rest.is_empty()
        && (OPENING_WORDS.contains(first) || is_numbering(first))
    {
        words = rest;
    }
    if let Some(end) = words.iter().position(|word| PREPOSITIONS.contains(word)) {
        words = &words[..end];
    }
    while let [rest @ .., last] = words
        && !rest.is_empty()
        && (LIST_WORDS.contains(last) || is_numbering(last))
    {
        is_list |= LIST_WORDS.contains(last);
        words = rest;
    }
    (words, is_list)
}

/// Whether a word only says which part this is: `3`, `iv`, or either end of `a–z` or `dr–dw`.
fn is_numbering(word: &str) -> bool {
    word.chars().count() <= 2
        || word.bytes().all(|byte| byte.is_ascii_digit())
        || word.bytes().all(|byte| b"ivx".contains(&byte))
}
