//! The mistakes in `rulebook.toml` that show only beside the kinds and entries.

use truename::internal::{key, nearest, slug};
use truename::names::Diagnostic;
use truename::rules::{Pattern, Rulebook, Taxonomy, TaxonomyError};

use crate::read::fields::Fact;
use crate::read::files::{Files, Folder};
use crate::read::settings::quoting;

/// What to do about a kind that the book does not have.
pub fn kind_help(taxonomy: &Taxonomy, name: &str) -> String {
    let name = key(name);
    match nearest(&name, taxonomy.kinds().map(|kind| taxonomy.get(kind).name.as_str())) {
        Some(near) => format!("did you mean `{}`?", slug(near)),
        None => format!("declare it in rulebook.toml, with `[kinds.\"{name}\"]`"),
    }
}

pub fn taxonomy_error(files: &Files, error: &TaxonomyError) -> Diagnostic {
    let name = error.name();
    let folder = files.folders.iter().find(|folder| folder.main.text.contains(name));
    quoting(&folder.unwrap_or(&files.folders[0]).main, &["kinds"], name, "kinds", error.to_string())
}

/// What a book's own settings name that does not exist.
pub fn settings_errors(folder: &Folder, rules: &Rulebook) -> Vec<Diagnostic> {
    let Folder { main, settings, .. } = folder;
    let mut errors = unknown_kinds(folder, rules.taxonomy());
    for form in settings.prerequisites.patterns.keys() {
        if let Err(error) = form.parse::<Pattern>() {
            errors.push(quoting(
                main,
                &["prerequisites", "patterns"],
                form,
                "pattern",
                error.to_string(),
            ));
        }
    }
    for cue in settings.mentions.cues.values().flatten().filter(|cue| !cue.contains('_')) {
        let message = "a cue needs a `_` for the name".to_owned();
        errors.push(quoting(main, &["mentions", "cues"], cue, "cue", message));
    }
    let forced = settings.mentions.force.values().map(|id| (&["mentions", "force"][..], id));
    let overruled = settings.overrule.ids().map(|id| (&["overrule"][..], id));
    for (path, id) in forced.chain(overruled) {
        if rules.with_id(id).is_none() {
            let error =
                quoting(main, path, id, "unknown-id", format!("no entry has the id `{id}`"));
            errors.push(error.help("`truename rules find` shows an entry's id"));
        }
    }
    errors
}

fn unknown_kinds(Folder { main, settings, .. }: &Folder, taxonomy: &Taxonomy) -> Vec<Diagnostic> {
    let mut cited = settings.kinds_cited();
    for meaning in settings.styles.values() {
        if !meaning.is_empty() && Fact::called(meaning) != Some(Fact::Prerequisites) {
            cited.push((&["styles"], meaning));
        }
    }
    let mut errors = Vec::new();
    for (path, kind) in cited {
        if taxonomy.find(kind).is_none() {
            let error =
                quoting(main, path, kind, "unknown-kind", format!("there is no kind `{kind}`"));
            errors.push(error.help(kind_help(taxonomy, kind)));
        }
    }
    errors
}
