//! Finding a book's names in text that is no part of the book.

use std::collections::BTreeMap;
use std::mem;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Deserialize;
use truename::rules::{Conventions, Linker, Mention, Origin, Passage, Role, Rulebook, Run};

const DEFAULTS: &str = include_str!("../../../truename-books/data/defaults.toml");
const PATHFINDER: &str = include_str!("../../../truename-books/data/pathfinder.toml");

type Names = Vec<String>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    preset: Option<String>,
    mentions: Mentions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Mentions {
    italics: Option<Names>,
    within_italics: Option<Names>,
    capitals: Option<Names>,
    phrases: Option<Names>,
    always: Option<Names>,
    everyday: Names,
    never: Names,
    labels: BTreeMap<String, Names>,
    cues: BTreeMap<String, Names>,
    force: BTreeMap<String, String>,
}

pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// The conventions in a book's settings files, of which the first has the last word.
pub fn conventions(files: &[String]) -> PyResult<Conventions> {
    let parse = |text: &str| {
        toml::from_str::<Settings>(text).map_err(|error| PyValueError::new_err(error.to_string()))
    };
    let own: Vec<Settings> = files.iter().rev().map(|text| parse(text)).collect::<PyResult<_>>()?;
    let mut presets = own.iter().filter_map(|settings| settings.preset.as_ref());
    let preset = presets.any(|name| name.eq_ignore_ascii_case("pathfinder")).then_some(PATHFINDER);
    let shipped: Vec<Settings> =
        [DEFAULTS].into_iter().chain(preset).map(parse).collect::<PyResult<_>>()?;

    let mut all = Conventions::default();
    let (mut labels, mut cues, mut force) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    for Settings { mentions: over, .. } in shipped.into_iter().chain(own) {
        all.italics = over.italics.or(all.italics);
        all.capitals = over.capitals.or(all.capitals);
        all.phrases = over.phrases.or(all.phrases);
        all.within_italics = over.within_italics.unwrap_or(all.within_italics);
        all.always = over.always.unwrap_or(all.always);
        all.everyday.extend(over.everyday);
        all.never.extend(over.never);
        labels.extend(over.labels);
        cues.extend(over.cues);
        force.extend(over.force);
    }
    all.labels.extend(labels);
    all.cues.extend(cues);
    all.force.extend(force);
    Ok(all)
}

/// The mentions in some Markdown, in order.
pub fn mentions(
    rules: &Rulebook,
    conventions: &Conventions,
    text: &str,
    from: Origin,
) -> Vec<Mention> {
    let blocks = blocks(text);
    let passages = || blocks.iter().map(|runs| Passage { text, runs });
    let mut linker = Linker::new(rules, conventions);
    linker.study(conventions, passages());
    passages().flat_map(|passage| linker.mentions(passage, from)).collect()
}

/// The runs of each paragraph, heading, item and cell.
fn blocks(text: &str) -> Vec<Vec<Run>> {
    let (mut blocks, mut runs) = (Vec::new(), Vec::new());
    let (mut italic, mut linked, mut in_code, mut after_markup) = (0_usize, 0_usize, false, false);
    let options = Options::ENABLE_TABLES | Options::ENABLE_WIKILINKS;
    for (event, span) in Parser::new_ext(text, options).into_offset_iter() {
        let is_plain = matches!(event, Event::Text(_) | Event::SoftBreak);
        let run = |role| {
            let (italic, linked) = (italic > 0, linked > 0);
            Run { span, role, italic, linked, after_markup, reads_as: None }
        };
        match event {
            Event::Text(_) | Event::SoftBreak if !in_code => runs.push(run(Role::Prose)),
            Event::Code(_) | Event::InlineHtml(_) => runs.push(run(Role::Opaque)),
            Event::Start(Tag::Emphasis) => italic += 1,
            Event::End(TagEnd::Emphasis) => italic -= 1,
            Event::Start(Tag::Link { .. } | Tag::Image { .. }) => linked += 1,
            Event::End(TagEnd::Link | TagEnd::Image) => linked -= 1,
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) | Event::Text(_) => {}
            _ => {
                in_code = matches!(event, Event::Start(Tag::CodeBlock(_)));
                blocks.extend((!runs.is_empty()).then(|| mem::take(&mut runs)));
            }
        }
        after_markup = !is_plain;
    }
    blocks
}
