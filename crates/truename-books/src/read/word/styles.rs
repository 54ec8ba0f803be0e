//! What a document's styles mean. Text carries a style's id, but only its name says anything.

use rustc_hash::FxHashMap;
use truename::rules::{key, slug};

use super::xml::Element;
use crate::read::fields::Field;
use crate::read::files::Context;

/// No style is followed through more bases than this, since they may form a loop.
const MOST_BASES: usize = 16;

/// Words that may follow a kind in the name of the style that heads its entries.
const HEADING_WORDS: [&str; 5] = [" name", " title", " heading", " header", " head"];

/// What a style may be named after in a book that declares no kinds.
const COMMON_KINDS: [&str; 6] = ["feat", "spell", "skill", "class", "race", "class feature"];

pub struct Styles<'a> {
    context: &'a Context,
    by_id: FxHashMap<String, Style>,
    /// The kinds that its reference styles name.
    cited: Vec<String>,
}

struct Style {
    /// Its name as a [`key`].
    name: String,
    /// The same, with `refClassFeature` as three words.
    words: String,
    definition: Element,
}

/// What a paragraph is, by its style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    Entry(String),
    Prerequisites,
    /// A line of a table of contents or an index, which only repeats the book.
    Generated,
}

impl<'a> Styles<'a> {
    pub fn new(context: &'a Context, definitions: Vec<Element>) -> Self {
        let styles = definitions.into_iter().filter_map(|definition| {
            let id = definition.attribute("styleId")?.to_owned();
            let name = definition.value(&["name"]).unwrap_or(&id);
            Some((id.clone(), Style { name: key(name), words: words(name), definition }))
        });
        let by_id: FxHashMap<String, Style> = styles.collect();
        let cited = by_id.values().filter_map(|style| style.words.strip_prefix("ref "));
        Self { context, cited: cited.map(str::to_owned).collect(), by_id }
    }

    fn lineage(&self, id: Option<&str>) -> impl Iterator<Item = &Style> {
        let first = id.and_then(|id| self.by_id.get(id));
        let base = |style: &&Style| self.by_id.get(style.definition.value(&["basedOn"])?);
        std::iter::successors(first, base).take(MOST_BASES)
    }

    /// The nearest answer that a style or its bases give.
    pub fn inherited<'s, T>(
        &'s self,
        id: Option<&str>,
        read: impl Fn(&'s Element) -> Option<T>,
    ) -> Option<T> {
        self.lineage(id).find_map(|style| read(&style.definition))
    }

    /// The level of heading that a paragraph style is.
    pub fn level(&self, id: Option<&str>) -> Option<usize> {
        let level = self.lineage(id).find_map(|style| {
            outline_level(&style.definition)
                .or_else(|| style.name.strip_prefix("heading ")?.parse().ok())
        });
        // Some programs use the usual styles without defining them.
        level.or_else(|| id?.strip_prefix("Heading")?.parse().ok())
    }

    pub fn purpose(&self, id: Option<&str>) -> Option<Purpose> {
        let Style { name, words, .. } = self.lineage(id).next()?;
        let labels = &self.context.settings.prerequisites.labels;
        let given = self.context.settings.styles.get(name).map(|kind| key(kind));
        let meaning = given.as_ref().unwrap_or(words);
        let is_label = |word: &str| {
            labels.iter().any(|label| label == word)
                || Field::called(word) == Some(Field::Prerequisites)
        };
        if is_label(meaning) || meaning.split(' ').any(is_label) {
            return Some(Purpose::Prerequisites);
        }
        if let Some(kind) = given {
            return (!kind.is_empty()).then(|| Purpose::Entry(slug(&kind)));
        }
        let numbered = name.trim_end_matches(|digit: char| digit.is_ascii_digit());
        if matches!(numbered, "toc " | "contents " | "index " | "toc heading" | "contents heading")
        {
            return Some(Purpose::Generated);
        }
        let kind = HEADING_WORDS.iter().find_map(|word| words.strip_suffix(word)).unwrap_or(words);
        self.is_kind(kind).then(|| Purpose::Entry(slug(kind)))
    }

    /// The kind that a character style hints at, which is empty for a reference to anything.
    pub fn reference(&self, id: Option<&str>) -> Option<String> {
        let undefined = id.filter(|id| !self.by_id.contains_key(*id)).map(words);
        let names = self.lineage(id).map(|style| (&style.name, &style.words));
        names.chain(undefined.iter().map(|words| (words, words))).find_map(|(name, words)| {
            let given = self.context.settings.styles.get(name).map(String::as_str);
            let named = words.strip_prefix("ref ").or((words == "ref").then_some(""));
            given.or(named).or(self.is_kind(words).then_some(words)).map(slug)
        })
    }

    fn is_kind(&self, name: &str) -> bool {
        let kinds = &self.context.kinds;
        match kinds.kinds().next() {
            Some(_) => kinds.find(name).is_some(),
            None => COMMON_KINDS.contains(&name) || self.cited.iter().any(|kind| kind == name),
        }
    }
}

/// From 1. Word counts from 0, and gives body text the level after the last.
pub fn outline_level(paragraph: &Element) -> Option<usize> {
    paragraph.value(&["pPr", "outlineLvl"])?.parse::<u8>().ok().map(|level| usize::from(level) + 1)
}

fn words(name: &str) -> String {
    let mut spaced = String::new();
    for letter in name.chars() {
        spaced
            .extend((letter.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(letter);
    }
    key(&spaced)
}
