//! A book's kinds: those that its settings declare, and those that only its entries show.
//!
//! With no settings, `Spells/Gust.md` and a heading called `Movement` give the kinds `spell` and
//! `entry`. The second is a topic, since nothing of that kind is taken for a rule.

use indexmap::IndexMap;
use truename::internal::key;
use truename::names::Diagnostic;
use truename::rules::{Kind, Taxonomy};

use super::plan::{Basis, Outline, TITLE_KIND};
use super::settings::taxonomy_error;
use crate::read::files::Files;
use crate::read::settings::Settings;
use crate::read::titles::{PLAIN_KIND, known_kind};

/// The kinds that the settings declare, or else whatever keeps the book from being loaded.
pub fn declared(files: &Files, settings: &Settings) -> Result<Taxonomy, Vec<Diagnostic>> {
    let mut errors = files.errors.clone();
    if files.folders.first().is_some_and(|own| own.pages.is_empty()) {
        errors.extend_from_slice(&files.unread);
    }
    match Taxonomy::with_every_error(settings.kinds()) {
        Ok(declared) if errors.is_empty() && !files.folders.is_empty() => return Ok(declared),
        Ok(_) => {}
        Err(found) => errors.extend(found.iter().map(|error| taxonomy_error(files, error))),
    }
    Err(errors)
}

/// The declared kinds, with those that were guessed. A book that declares none, or that is guessed
/// at, also has those that its entries and its patterns name.
pub fn all(declared: Taxonomy, outlines: &[Outline], files: &Files) -> Taxonomy {
    let has_own_kinds = files.folders.iter().any(|folder| !folder.settings.kinds.is_empty());
    let is_open =
        declared.is_empty() || (!has_own_kinds && outlines.iter().any(|one| one.is_guessed));
    let mut used = kinds_of_plans(outlines, &declared, is_open);
    if is_open {
        let rules = files.folders.iter().flat_map(|folder| folder.settings.files.values());
        for name in rules.flat_map(|rule| rule.kinds()) {
            used.entry(name).or_insert_with(|| Kind { plurals: true, ..Kind::new(key(name)) });
        }
    }
    let mut kinds: IndexMap<String, Kind> = IndexMap::new();
    for kind in declared.kinds().map(|kind| declared.get(kind)) {
        kinds.insert(key(&kind.name), kind.clone());
    }
    for mut kind in used.into_values() {
        kind.plurals &= kind.name != TITLE_KIND;
        if !kind.name.is_empty() && declared.find(&kind.name).is_none() {
            // One kind may be spelt in two ways, and is a topic only if it is so in both.
            let is_topic = kind.is_topic;
            kinds.entry(kind.name.clone()).or_insert(kind).is_topic &= is_topic;
        }
    }
    Taxonomy::new(kinds.into_values().collect()).unwrap_or(declared)
}

/// The kinds that plans have, by their spellings. Unless `is_open`, a kind that the author has
/// stated is left out, so that a misspelt one gets a warning.
fn kinds_of_plans<'a>(
    outlines: &'a [Outline],
    declared: &Taxonomy,
    is_open: bool,
) -> IndexMap<&'a str, Kind> {
    let mut kinds: IndexMap<&str, Kind> = IndexMap::new();
    let mut has_plain_topics = false;
    for plan in outlines.iter().flat_map(|outline| outline.plans.iter().flatten()) {
        if !is_open && plan.basis == Basis::Stated && plan.kind != PLAIN_KIND {
            continue;
        }
        let kind = kinds.entry(&plan.kind).or_insert_with(|| Kind {
            is: plan.sort_of.clone(),
            // A hireling called Lockpick is not what `lockpicks` means.
            plurals: plan.basis != Basis::Rule || known_kind(&plan.kind, declared).is_some(),
            is_topic: true,
            ..Kind::new(key(&plan.kind))
        });
        kind.is_topic &= plan.basis.is_topic();
        has_plain_topics |= plan.basis == Basis::Topic && plan.kind == PLAIN_KIND;
    }
    // A few rules of no known kind must not make a rule of every heading.
    for kind in kinds.values_mut() {
        kind.is_topic |= has_plain_topics && kind.name == PLAIN_KIND;
    }
    kinds
}
