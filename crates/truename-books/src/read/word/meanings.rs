//! What the name of a style means: `Feat Name` begins an entry, and `refFeat` cites one.

use rustc_hash::FxHashSet;
use truename::internal::{key, slug};

use crate::read::fields::Fact;
use crate::read::files::Context;

/// Words that may follow a kind in the name of the style that heads its entries.
const HEADING_WORDS: [&str; 5] = [" name", " title", " heading", " header", " head"];

/// Words in the name of a style that is based on an entry's only for its looks: `Feat Text`.
const BODY_WORDS: [&str; 12] = [
    "text",
    "body",
    "description",
    "benefit",
    "flavor",
    "flavour",
    "summary",
    "note",
    "caption",
    "subtitle",
    "list",
    "table",
];

/// The styles of a table of contents or an index, without the number of their level.
const GENERATED_STYLES: [&str; 5] =
    ["toc ", "contents ", "index ", "toc heading", "contents heading"];

/// What a style may be named after in a book that declares no kinds.
const COMMON_KINDS: [&str; 6] = ["feat", "spell", "skill", "class", "race", "class feature"];

/// What a paragraph is, by its style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Text, or a heading if it has a level.
    Plain,
    /// The name of an entry of this kind.
    Entry(String),
    Prerequisites,
    /// A line of a table of contents or an index, which only repeats the book.
    Generated,
}

pub struct Meanings<'a> {
    context: &'a Context,
    /// The kinds that the document's reference styles name.
    cited: FxHashSet<String>,
}

impl<'a> Meanings<'a> {
    pub fn new(context: &'a Context, names: impl Iterator<Item = String>) -> Self {
        let cited = names.filter_map(|name| Some(words(&name).strip_prefix("ref ")?.to_owned()));
        Self { context, cited: cited.collect() }
    }

    /// What a paragraph style's name says. If it says nothing, the style's base decides.
    pub fn of_paragraph(&self, name: &str) -> Option<Meaning> {
        let (name, words) = (key(name), words(name));
        if let Some(given) = self.context.settings.styles.get(&name) {
            return Some(self.given_meaning(&key(given)));
        }
        if self.names_prerequisites(&words) {
            return Some(Meaning::Prerequisites);
        }
        let stem = name.trim_end_matches(|digit: char| digit.is_ascii_digit());
        if GENERATED_STYLES.contains(&stem) {
            return Some(Meaning::Generated);
        }
        let kind = HEADING_WORDS.iter().find_map(|word| words.strip_suffix(word)).unwrap_or(&words);
        if self.is_kind(kind) {
            return Some(Meaning::Entry(slug(kind)));
        }
        if stem == "heading " || words.split(' ').any(|word| BODY_WORDS.contains(&word)) {
            return Some(Meaning::Plain);
        }
        None
    }

    /// What a value in the `[styles]` of the settings means.
    fn given_meaning(&self, value: &str) -> Meaning {
        if self.names_prerequisites(value) {
            Meaning::Prerequisites
        } else if value.is_empty() {
            Meaning::Plain
        } else {
            Meaning::Entry(slug(value))
        }
    }

    /// Whether some words, or any one of them, are a label for prerequisites.
    fn names_prerequisites(&self, words: &str) -> bool {
        let labels = &self.context.settings.prerequisites.labels;
        let is_label = |word: &str| {
            labels.iter().any(|label| label == word)
                || Fact::called(word) == Some(Fact::Prerequisites)
        };
        is_label(words) || words.split(' ').any(is_label)
    }

    /// The kind that a character style cites, which is empty for a reference to anything.
    pub fn of_reference(&self, name: &str) -> Option<String> {
        if let Some(kind) = self.context.settings.styles.get(&key(name)) {
            return Some(slug(kind));
        }
        let words = words(name);
        match words.strip_prefix("ref ") {
            Some(kind) => Some(slug(kind)),
            None if words == "ref" => Some(String::new()),
            None if self.is_kind(&words) => Some(slug(&words)),
            None => None,
        }
    }

    fn is_kind(&self, name: &str) -> bool {
        if self.context.kinds.kinds().next().is_some() {
            self.context.kinds.find(name).is_some()
        } else {
            COMMON_KINDS.contains(&name) || self.cited.contains(name)
        }
    }
}

/// A name as a [`key`], with `refClassFeature` as three words.
fn words(name: &str) -> String {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    key(&spaced)
}
