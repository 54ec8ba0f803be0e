//! `rulebook.toml`, and the presets that share its format.
//!
//! A book's settings are layers: the defaults, the presets, the books that it uses and then itself.
//! A later layer replaces what is optional, and adds to the other lists and tables.
//!
//! ```text
//! preset   mentions = { italics = ["spell"], never = ["light"] }
//! book     mentions = { italics = ["rite"], never = ["run"] }
//! merged   mentions = { italics = ["rite"], never = ["light", "run"] }
//! ```

use std::ops::Range;

use indexmap::IndexMap;
use serde::Deserialize;
use toml::de::{DeTable, DeValue};
use truename::internal::{Ranks, Scores, key};
use truename::names::Diagnostic;
use truename::rules::{Conventions, Kind, Pattern, PrerequisiteForms};

use super::file::File;
use super::patterns::FileRule;
use crate::overrule::Rulings;

const DEFAULTS: &str = include_str!("../../data/defaults.toml");
const PRESETS: [(&str, &str); 3] = [
    ("dnd5e", include_str!("../../data/dnd5e.toml")),
    ("pathfinder", include_str!("../../data/pathfinder.toml")),
    ("pathfinder2e", include_str!("../../data/pathfinder2e.toml")),
];

/// What one `rulebook.toml` says, or several layers of them. The manual explains each key.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub title: Option<String>,
    pub preset: Option<String>,
    pub publisher: Option<String>,
    pub source: Option<String>,
    pub prefer: Vec<String>,
    pub sources: Vec<String>,
    pub uses: Vec<String>,
    pub url: Option<String>,
    pub titles: IndexMap<String, String>,
    pub encoding: Option<String>,
    /// Whether to guess the entries that nothing marks.
    pub guess: Option<bool>,
    pub files: IndexMap<String, FileRule>,
    pub styles: IndexMap<String, String>,
    pub kinds: IndexMap<String, KindSettings>,
    pub prerequisites: Prerequisites,
    pub mentions: Mentions,
    pub overrule: Rulings,
    /// The file could not be parsed, so these say nothing of what it meant.
    #[serde(skip)]
    pub is_broken: bool,
}

/// `[kinds.NAME]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KindSettings {
    is: Option<String>,
    aka: Vec<String>,
    hints: Vec<String>,
    plurals: Option<bool>,
}

/// `[prerequisites]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Prerequisites {
    pub labels: Vec<String>,
    kinds: Option<Vec<String>>,
    pub patterns: IndexMap<String, Vec<String>>,
    ranks: Option<Vec<String>>,
    scores: IndexMap<String, Vec<String>>,
    not_scores: Option<Vec<String>>,
}

/// `[mentions]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mentions {
    italics: Option<Vec<String>>,
    within_italics: Option<Vec<String>>,
    capitals: Option<Vec<String>>,
    phrases: Option<Vec<String>>,
    always: Option<Vec<String>>,
    states: Option<Vec<String>>,
    fused_superscripts: Option<bool>,
    everyday: Vec<String>,
    never: Vec<String>,
    labels: IndexMap<String, Vec<String>>,
    pub cues: IndexMap<String, Vec<String>>,
    pub force: IndexMap<String, String>,
}

impl Settings {
    pub fn parse(file: &File) -> Result<Self, Box<Diagnostic>> {
        let settings: Self = toml::from_str(&file.text).map_err(|cause| {
            let error = file.error("settings", cause.message());
            Diagnostic { span: cause.span(), ..error }.blame_pasting(&file.text)
        })?;
        if let Some(name) = &settings.preset
            && preset(name).is_none()
        {
            let message = format!("there is no preset `{name}`");
            let known = PRESETS.map(|(name, _)| format!("`{name}`")).join(", ");
            let error = quoting(file, &["preset"], name, "unknown-preset", message);
            return Err(error.help(format!("the presets are: {known}")).into());
        }
        // It becomes the start of links, where `javascript:` would run.
        if let Some(url) = &settings.url
            && !url.starts_with("https://")
            && !url.starts_with("http://")
        {
            let message = "a site's address begins with https://".to_owned();
            return Err(quoting(file, &["url"], url, "url", message).into());
        }
        Ok(settings)
    }

    /// The defaults, under the books' presets, under the books' own settings. The first book has
    /// the last word.
    pub fn merged<'a>(books: impl DoubleEndedIterator<Item = &'a Self> + Clone) -> Self {
        let presets = books.clone().rev().filter_map(|book| preset(book.preset.as_ref()?));
        let mut merged = Self::default();
        for text in [DEFAULTS].into_iter().chain(presets) {
            merged.overlay(toml::from_str(text).expect("the shipped settings are tested"));
        }
        for book in books.rev() {
            merged.overlay(book.clone());
        }
        merged
    }

    /// Adds a later layer. What belongs to one book alone, such as its title, is not merged.
    fn overlay(&mut self, later: Self) {
        self.prefer.splice(..0, later.prefer);
        self.sources.extend(later.sources);
        self.titles.extend(later.titles);
        self.styles.extend(later.styles.into_iter().map(|(style, kind)| (key(&style), kind)));
        for (name, kind) in later.kinds {
            self.kinds.entry(name.to_lowercase().replace('-', " ")).or_default().overlay(kind);
        }
        self.prerequisites.overlay(later.prerequisites);
        self.mentions.overlay(later.mentions);
        self.overrule.extend(later.overrule);
    }

    /// The kinds that are declared.
    pub fn kinds(&self) -> Vec<Kind> {
        let mut kinds = Vec::new();
        for (name, KindSettings { is, aka, hints, plurals }) in self.kinds.clone() {
            let plurals = plurals.unwrap_or_default();
            kinds.push(Kind { name, is, aka, hints, plurals, is_topic: false });
        }
        kinds
    }

    /// Every kind that the settings mention outside `[kinds]`, each with the table that it is in.
    pub fn kinds_cited(&self) -> Vec<(&'static [&'static str], &String)> {
        let Mentions { italics, within_italics, capitals, phrases, always, states, .. } =
            &self.mentions;
        let Mentions { labels, cues, .. } = &self.mentions;
        let Prerequisites { kinds, patterns, .. } = &self.prerequisites;
        let mut cited: Vec<(&[&str], &String)> = Vec::new();
        let lists = [italics, within_italics, capitals, phrases, always, states];
        let listed = lists.into_iter().flatten().chain(labels.values()).flatten();
        cited.extend(listed.map(|kind| (&["mentions"][..], kind)));
        cited.extend(cues.keys().map(|kind| (&["mentions", "cues"][..], kind)));
        let required = kinds.iter().chain(patterns.values()).flatten();
        cited.extend(required.map(|kind| (&["prerequisites"][..], kind)));
        let held = self.files.values().flat_map(FileRule::kinds);
        cited.extend(held.map(|kind| (&["files"][..], kind)));
        cited
    }

    /// How prerequisite lines are to be read. A bad pattern is reported when the book is loaded.
    pub fn forms(&self) -> PrerequisiteForms {
        let mut patterns = Vec::new();
        for (form, kinds) in &self.prerequisites.patterns {
            if let Ok(pattern) = form.parse::<Pattern>() {
                patterns.push((pattern, kinds.clone()));
            }
        }
        let mut scores = Scores::default();
        for (score, others) in &self.prerequisites.scores {
            scores.add(score, others);
        }
        PrerequisiteForms {
            ranks: Ranks::new(self.prerequisites.ranks.as_deref().unwrap_or_default()),
            scores,
            not_scores: self.prerequisites.not_scores.clone().unwrap_or_default(),
            kinds: self.prerequisites.kinds.clone().unwrap_or_default(),
            italics: self.mentions.italics.clone().unwrap_or_default(),
            fused_superscripts: self.mentions.fused_superscripts.unwrap_or_default(),
            patterns,
        }
    }

    /// How names are to be found in running text.
    pub fn conventions(&self) -> Conventions {
        let mentions = self.mentions.clone();
        let mut conventions = Conventions {
            italics: mentions.italics,
            within_italics: mentions.within_italics.unwrap_or_default(),
            capitals: mentions.capitals,
            phrases: mentions.phrases,
            always: mentions.always.unwrap_or_default(),
            states: mentions.states.unwrap_or_default(),
            fused_superscripts: mentions.fused_superscripts.unwrap_or_default(),
            labels: mentions.labels.into_iter().collect(),
            cues: mentions.cues.into_iter().collect(),
            everyday: mentions.everyday,
            never: mentions.never,
            force: mentions.force.into_iter().collect(),
        };
        self.overrule.add_to(&mut conventions);
        conventions
    }
}

impl KindSettings {
    fn overlay(&mut self, later: Self) {
        replace_if_given(&mut self.is, later.is);
        replace_if_given(&mut self.plurals, later.plurals);
        self.aka.extend(later.aka);
        self.hints.extend(later.hints);
    }
}

impl Prerequisites {
    fn overlay(&mut self, later: Self) {
        replace_if_given(&mut self.kinds, later.kinds);
        replace_if_given(&mut self.ranks, later.ranks);
        replace_if_given(&mut self.not_scores, later.not_scores);
        self.labels.extend(later.labels.iter().map(|label| key(label)));
        self.patterns.extend(later.patterns);
        for (score, others) in later.scores {
            self.scores.entry(score).or_default().extend(others);
        }
    }
}

impl Mentions {
    fn overlay(&mut self, later: Self) {
        replace_if_given(&mut self.italics, later.italics);
        replace_if_given(&mut self.within_italics, later.within_italics);
        replace_if_given(&mut self.capitals, later.capitals);
        replace_if_given(&mut self.phrases, later.phrases);
        replace_if_given(&mut self.always, later.always);
        replace_if_given(&mut self.states, later.states);
        replace_if_given(&mut self.fused_superscripts, later.fused_superscripts);
        self.everyday.extend(later.everyday);
        self.never.extend(later.never);
        self.labels.extend(later.labels);
        self.cues.extend(later.cues);
        self.force.extend(later.force);
    }
}

pub(super) fn replace_if_given<T>(setting: &mut Option<T>, later: Option<T>) {
    if later.is_some() {
        *setting = later;
    }
}

fn preset(name: &str) -> Option<&'static str> {
    PRESETS.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, text)| *text)
}

/// An error that points at a key or a value of a settings file, somewhere under the keys of `path`.
pub fn quoting(
    file: &File,
    path: &[&str],
    value: &str,
    id: &'static str,
    message: String,
) -> Diagnostic {
    let table = DeTable::parse(&file.text).ok();
    let span = table.and_then(|table| find_in_table(table.get_ref(), path, value));
    Diagnostic { span, ..file.error(id, message) }
}

/// The bytes of the first key or text that is `wanted`, at any depth under the keys of `path`.
fn find_in_table(table: &DeTable, path: &[&str], wanted: &str) -> Option<Range<usize>> {
    table.iter().find_map(|(name, value)| match path {
        [] if name.get_ref() == wanted => Some(name.span()),
        [] => find_in_value(value, path, wanted),
        [first, rest @ ..] if name.get_ref() == first => find_in_value(value, rest, wanted),
        _ => None,
    })
}

fn find_in_value(
    value: &toml::Spanned<DeValue>,
    path: &[&str],
    wanted: &str,
) -> Option<Range<usize>> {
    match value.get_ref() {
        DeValue::String(text) if text == wanted => Some(value.span()),
        DeValue::Array(items) => items.iter().find_map(|item| find_in_value(item, path, wanted)),
        DeValue::Table(table) => find_in_table(table, path, wanted),
        _ => None,
    }
}
