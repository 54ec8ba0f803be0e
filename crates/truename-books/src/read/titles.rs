//! What a title says of the entries under it.
//!
//! `Chapter 3: Combat Feats (A–M)` loses its number and its brackets, and its last word is the
//! plural of `feat`.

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

/// No kind's name is looked for over more words than this.
const LONGEST_KIND: usize = 3;

#[derive(Deserialize)]
struct Vocabulary {
    known: FxHashSet<String>,
    not_kinds: FxHashSet<String>,
    titles: FxHashMap<String, String>,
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
    (declared.is_empty() || declared.find(&named.kind).is_some()).then_some(named.kind)
}

/// The kind that these very words are, in the singular or the plural, if it is a known one.
pub fn known_kind(words: &str, declared: &Taxonomy) -> Option<String> {
    if let Some(kind) = declared.find(words) {
        return Some(declared.get(kind).name.clone());
    }
    let (start, last) = words.split_at(words.rfind(' ').map_or(0, |at| at + 1));
    let in_singular = singular(last).map(|noun| format!("{start}{noun}"));
    in_singular.into_iter().chain([words.to_owned()]).find(|kind| VOCABULARY.known.contains(kind))
}

/// What the headings within an entry of some kind are, if they are entries too.
pub fn kind_of_parts(kind: &str) -> Option<&'static str> {
    VOCABULARY.parts.get(kind).map(String::as_str)
}

pub fn read_title(title: &str, declared: &Taxonomy) -> Option<Named> {
    let title = title.split(['(', '[']).next().unwrap_or(title);
    let title = key(title.rsplit_once(": ").map_or(title, |(_, subject)| subject));
    let words: Vec<&str> = title.split(' ').collect();
    let (words, is_list) = subject(&words);
    let (&last, earlier) = words.split_last()?;
    if let Some(kind) = VOCABULARY.titles.get(last) {
        return Some(Named { kind: kind.clone(), is_known: true, qualifier: earlier.join(" ") });
    }
    let noun = singular(last);
    let is_whole_kind = || declared.find(&words.join(" ")).is_some();
    if noun.is_none() && !is_list && !is_whole_kind() {
        return None;
    }
    let mut starts = words.len().saturating_sub(LONGEST_KIND)..words.len();
    let known =
        starts.find_map(|start| Some((start, known_kind(&words[start..].join(" "), declared)?)));
    let is_known = known.is_some();
    let unknown = || noun.filter(|noun| !VOCABULARY.not_kinds.contains(noun));
    let (start, kind) = known.or_else(|| Some((earlier.len(), unknown()?)))?;
    // `Casting Spells` is about them, where `Fighting Style Feats` lists some.
    if start == 1 && is_activity(words[0]) {
        return None;
    }
    Some(Named { kind, is_known, qualifier: words[..start].join(" ") })
}

/// Whether a word is such as `casting`.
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
