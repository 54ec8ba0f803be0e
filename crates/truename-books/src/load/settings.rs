//! The mistakes in `rulebook.toml` that show only beside the kinds and entries.

use truename::internal::{nearest, slug};
use truename::names::Diagnostic;
use truename::rules::{Pattern, Rulebook, Taxonomy, TaxonomyError};

use crate::read::fields::Field;
use crate::read::files::{Files, Folder};
use crate::read::settings::quoting;

pub fn kind_help(taxonomy: &Taxonomy, name: &str) -> String {
    let name = truename::internal::key(name);
    match nearest(&name, taxonomy.kinds().map(|kind| taxonomy.get(kind).name.as_str())) {
        Some(near) => format!("did you mean `{}`?", slug(near)),
        None => format!("declare it in rulebook.toml, with `[kinds.\"{name}\"]`"),
    }
}

pub fn taxonomy_fault(files: &Files, error: &TaxonomyError) -> Diagnostic {
    let name = error.name();
    let folder = files.folders.iter().find(|folder| folder.main.text.contains(name));
    quoting(&folder.unwrap_or(&files.folders[0]).main, &["kinds"], name, "kinds", error.to_string())
}

/// What a book's own settings name that does not exist.
pub fn settings_faults(
    Folder { main, settings, .. }: &Folder,
    rules: &Rulebook,
) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    let of_styles = settings
        .styles
        .values()
        .filter(|kind| !kind.is_empty() && Field::called(kind) != Some(Field::Prerequisites));
    let mut cited = settings.kinds_cited();
    cited.extend(of_styles.map(|kind| (&["styles"][..], kind)));
    for (path, kind) in cited.into_iter().filter(|(_, kind)| rules.taxonomy().find(kind).is_none())
    {
        let fault = quoting(main, path, kind, "unknown-kind", format!("there is no kind `{kind}`"));
        faults.push(fault.help(kind_help(rules.taxonomy(), kind)));
    }
    for form in settings.prerequisites.patterns.keys() {
        faults.extend(form.parse::<Pattern>().err().map(|error| {
            quoting(main, &["prerequisites", "patterns"], form, "pattern", error.to_string())
        }));
    }
    for cue in settings.mentions.cues.values().flatten().filter(|cue| !cue.contains('_')) {
        faults.push(quoting(
            main,
            &["mentions", "cues"],
            cue,
            "cue",
            "a cue needs a `_` for the name".to_owned(),
        ));
    }
    let forced = settings.mentions.force.values().map(|id| (&["mentions", "force"][..], id));
    let cited = forced.chain(settings.overrule.ids().map(|id| (&["overrule"][..], id)));
    for (path, id) in cited.filter(|(_, id)| rules.with_id(id).is_none()) {
        let fault = quoting(main, path, id, "unknown-id", format!("no entry has the id `{id}`"));
        faults.push(fault.help("`truename rules find` shows an entry's id"));
    }
    faults
}
