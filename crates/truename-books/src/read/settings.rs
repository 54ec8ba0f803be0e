//! `rulebook.toml`, and the presets that share its format.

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

type Names = Vec<String>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub title: Option<String>,
    pub preset: Option<String>,
    pub publisher: Option<String>,
    pub source: Option<String>,
    pub prefer: Names,
    pub sources: Names,
    pub uses: Names,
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

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KindSettings {
    is: Option<String>,
    aka: Names,
    hints: Names,
    plurals: Option<bool>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Prerequisites {
    pub labels: Names,
    kinds: Option<Names>,
    pub patterns: IndexMap<String, Names>,
    ranks: Option<Names>,
    scores: IndexMap<String, Names>,
    not_scores: Option<Names>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mentions {
    italics: Option<Names>,
    within_italics: Option<Names>,
    capitals: Option<Names>,
    phrases: Option<Names>,
    always: Option<Names>,
    states: Option<Names>,
    fused_superscripts: Option<bool>,
    everyday: Names,
    never: Names,
    labels: IndexMap<String, Names>,
    pub cues: IndexMap<String, Names>,
    pub force: IndexMap<String, String>,
}

impl Settings {
    pub(crate) fn parse(file: &File) -> Result<Self, Box<Diagnostic>> {
        let settings: Self = toml::from_str(&file.text).map_err(|error| {
            let fault = file.error("settings", error.message());
            Diagnostic { span: error.span(), ..fault }.blame_pasting(&file.text)
        })?;
        if let Some(name) = settings.preset.as_ref().filter(|name| preset(name).is_none()) {
            let known = PRESETS.map(|(name, _)| format!("`{name}`")).join(", ");
            let fault = quoting(
                file,
                &["preset"],
                name,
                "unknown-preset",
                format!("there is no preset `{name}`"),
            );
            return Err(fault.help(format!("the presets are: {known}")).into());
        }
        let is_web = |url: &&String| url.starts_with("https://") || url.starts_with("http://");
        if let Some(url) = settings.url.as_ref().filter(|url| !is_web(url)) {
            return Err(quoting(
                file,
                &["url"],
                url,
                "url",
                "a site's address begins with https://".into(),
            )
            .into());
        }
        Ok(settings)
    }

    /// The defaults, under the books' presets, under the books' own settings. The first book has
    /// the last word.
    pub fn merged<'a>(books: impl DoubleEndedIterator<Item = &'a Self> + Clone) -> Self {
        let presets = books.clone().rev().filter_map(|book| preset(book.preset.as_ref()?));
        let shipped = [DEFAULTS].into_iter().chain(presets);
        let shipped =
            shipped.map(|text| toml::from_str(text).expect("the shipped settings are tested"));
        shipped.chain(books.rev().cloned()).fold(Self::default(), Self::under)
    }

    fn under(mut self, over: Self) -> Self {
        self.prefer.splice(..0, over.prefer);
        self.sources.extend(over.sources);
        self.titles.extend(over.titles);
        self.styles.extend(over.styles.into_iter().map(|(style, kind)| (key(&style), kind)));
        for (name, kind) in over.kinds {
            let own = self.kinds.entry(name.to_lowercase().replace('-', " ")).or_default();
            own.is = kind.is.or(own.is.take());
            own.plurals = kind.plurals.or(own.plurals);
            own.aka.extend(kind.aka);
            own.hints.extend(kind.hints);
        }
        let (own, new) = (&mut self.prerequisites, over.prerequisites);
        own.labels.extend(new.labels.iter().map(|label| key(label)));
        own.kinds = new.kinds.or(own.kinds.take());
        own.patterns.extend(new.patterns);
        own.ranks = new.ranks.or(own.ranks.take());
        for (score, others) in new.scores {
            own.scores.entry(score).or_default().extend(others);
        }
        own.not_scores = new.not_scores.or(own.not_scores.take());
        let (own, new) = (&mut self.mentions, over.mentions);
        own.italics = new.italics.or(own.italics.take());
        own.within_italics = new.within_italics.or(own.within_italics.take());
        own.capitals = new.capitals.or(own.capitals.take());
        own.phrases = new.phrases.or(own.phrases.take());
        own.always = new.always.or(own.always.take());
        own.states = new.states.or(own.states.take());
        own.fused_superscripts = new.fused_superscripts.or(own.fused_superscripts);
        own.everyday.extend(new.everyday);
        own.never.extend(new.never);
        own.labels.extend(new.labels);
        own.cues.extend(new.cues);
        own.force.extend(new.force);
        self.overrule.extend(over.overrule);
        self
    }

    pub fn kinds(&self) -> Vec<Kind> {
        let kinds = self.kinds.clone().into_iter().map(
            |(name, KindSettings { is, aka, hints, plurals })| Kind {
                name,
                is,
                aka,
                hints,
                plurals: plurals.unwrap_or_default(),
                is_topic: false,
            },
        );
        kinds.collect()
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

    pub fn forms(&self) -> PrerequisiteForms {
        let patterns = self.prerequisites.patterns.iter();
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
            patterns: patterns
                .filter_map(|(form, kinds)| Some((form.parse::<Pattern>().ok()?, kinds.clone())))
                .collect(),
        }
    }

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

fn preset(name: &str) -> Option<&'static str> {
    PRESETS.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, text)| *text)
}

/// An error that points at a key or a value of a settings file, somewhere under the keys of `path`.
pub(crate) fn quoting(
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
