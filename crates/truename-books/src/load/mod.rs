//! Loading: from files to a book.
//!
//! Each file's sections are planned as entries, the entries are indexed, and then the author's
//! links and the prerequisite lines are resolved against them. An untidy file gives warnings, and
//! whatever else it holds is still loaded.

mod entries;
mod guess;
mod housekeeping;
mod imprint;
mod lines;
mod links;
mod names;
mod outline;
mod plan;
mod requirements;
mod settings;

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use truename::internal::key;
use truename::names::{Diagnostic, Diagnostics};
use truename::rules::{Kind, Preferences, Taxonomy};

use self::entries::Entries;
pub(crate) use self::entries::section_origin;
pub(crate) use self::imprint::Imprint;
use self::plan::{Basis, Outline, TITLE_KIND};
use self::settings::{settings_faults, taxonomy_fault};
use crate::book::Book;
use crate::chapter::Chapter;
use crate::read::file::{File, Format};
use crate::read::files::{Files, Folder};
use crate::read::settings::Settings;
use crate::read::titles::{PLAIN_KIND, known_kind};

impl Book {
    /// Makes a book of its files. That fails only if its settings are at fault, or if none of its
    /// files can be read. All else that is wrong is in its [advice](Self::advice).
    pub fn load(files: &Files) -> Result<Self, Diagnostics> {
        let settings = Settings::merged(files.folders.iter().map(|folder| &folder.settings));
        let declared = declared_kinds(files, &settings)?;
        let mut advice = [&files.unread[..], &files.advice].concat();
        let (mut chapters, mut outlines, mut folders) = (Vec::new(), Vec::new(), Vec::new());
        for (place, folder) in files.folders.iter().enumerate() {
            let own = chapters_of(folder, place == 0);
            let (planned, guessed) = outline::outlines(&own, folder, &declared);
            advice.extend(guessed);
            advice.extend(outline::idle_titles(folder));
            advice.extend(folder.pages.iter().flat_map(|file| mistakes(file)));
            folders.extend(own.iter().map(|_| folder));
            chapters.extend(own);
            outlines.extend(planned);
        }
        names::add_bare_names(&mut outlines);
        let mut entries = Entries::new(all_kinds(declared, &outlines, files), &mut advice);
        for ((chapter, outline), folder) in chapters.iter_mut().zip(outlines).zip(folders) {
            entries.read(chapter, outline, folder);
        }
        let (builder, places) = entries.finish(&mut chapters);
        let preferences =
            Preferences { prefer: settings.prefer.clone(), sources: settings.sources.clone() };
        let rules = builder.finish(preferences);
        let faults: Vec<_> =
            files.folders.iter().flat_map(|one| settings_faults(one, &rules)).collect();
        if !faults.is_empty() {
            let warnings = advice.into_iter().map(Diagnostic::as_warning).collect();
            return Err([faults, warnings].concat().into());
        }
        links::resolve(&mut chapters, &rules);
        let mut book = Self {
            rules,
            forms: settings.forms(),
            settings_path: files.folders[0].main.path.display().to_string(),
            has_settings: files.folders[0].has_settings,
            is_one_file: files.is_one_file,
            settings,
            title: title(&files.folders[0]),
            licences: files.folders[0].licences.clone(),
            chapters,
            places,
            trees: FxHashMap::default(),
            advice: Vec::new(),
            habits: Default::default(),
            guessed_by_name: Default::default(),
        };
        book.parse_lines(&mut advice);
        book.advice = advice.into_iter().map(Diagnostic::as_warning).collect();
        Ok(book)
    }
}

/// The kinds that the settings declare, or else whatever keeps the book from being loaded.
fn declared_kinds(files: &Files, settings: &Settings) -> Result<Taxonomy, Vec<Diagnostic>> {
    let mut faults = files.faults.clone();
    if files.folders.first().is_some_and(|own| own.pages.is_empty()) {
        faults.extend_from_slice(&files.unread);
    }
    match Taxonomy::with_every_error(settings.kinds()) {
        Ok(declared) if faults.is_empty() && !files.folders.is_empty() => return Ok(declared),
        Ok(_) => {}
        Err(errors) => faults.extend(errors.iter().map(|error| taxonomy_fault(files, error))),
    }
    Err(faults)
}

fn chapters_of(folder: &Folder, is_own: bool) -> Vec<Chapter> {
    let standings = housekeeping::standings(&folder.pages).into_iter();
    let standings = standings.zip(housekeeping::drafts(&folder.pages));
    let chapters = folder.pages.iter().zip(standings).map(|(file, (standing, is_draft))| Chapter {
        file: Arc::clone(file),
        standing,
        is_own,
        is_draft,
        is_guessed: false,
        url: folder.settings.url.clone(),
        imprints: Vec::new(),
        sections: Vec::new(),
        link_targets: Vec::new(),
        destinations: Vec::new(),
        lines: Vec::new(),
    });
    chapters.collect()
}

/// What a file's reader passed over. Markdown is written back as it was, so it loses nothing here.
fn mistakes(file: &File) -> impl Iterator<Item = Diagnostic> {
    let mistakes = file.document.mistakes.iter().map(|mistake| Diagnostic {
        help: mistake.help.clone(),
        ..file.warning(mistake.id, &mistake.message, mistake.origin)
    });
    let omissions = file.document.omissions.iter().filter(|_| file.format != Format::Markdown);
    let lossy = file.exact_bytes.as_ref().map(|_| {
        let message =
            "its encoding would not give back the same bytes, so no link is written in it";
        file.error("encoding", message).help("save it again with the encoding set to UTF-8")
    });
    let has_no_headings = file.format == Format::Word && file.document.headings.is_empty();
    let unheaded = has_no_headings.then(|| {
        let help = "give its headings Word's heading styles, or name their styles in `[styles]`";
        file.error("no-headings", "this file has no headings, and so no entries").help(help)
    });
    mistakes.chain(lossy).chain(unheaded).chain(omissions.map(|omission| {
        file.warning("left-out", format!("{} is left out", omission.what), omission.origin)
    }))
}

fn title(folder: &Folder) -> String {
    let folder_name = || {
        let real = folder.main.path.with_file_name(".").canonicalize().ok()?;
        Some(real.file_name()?.to_string_lossy().into_owned())
    };
    let lone_file = if let [file] = &folder.pages[..] { Some(file.stem()) } else { None };
    folder.settings.title.clone().or(lone_file).or_else(folder_name).unwrap_or("Rules".to_owned())
}

/// The declared kinds, with those that were guessed. A book that declares none, or that is guessed
/// at, also has those that its entries and its patterns name.
fn all_kinds(declared: Taxonomy, outlines: &[Outline], files: &Files) -> Taxonomy {
    let has_own_kinds = files.folders.iter().any(|folder| !folder.settings.kinds.is_empty());
    let is_open =
        declared.is_empty() || (!has_own_kinds && outlines.iter().any(|one| one.is_guessed));
    let mut new: IndexMap<&str, Kind> = IndexMap::new();
    let mut has_plain_topics = false;
    for plan in outlines.iter().flat_map(|outline| outline.plans.iter().flatten()) {
        if is_open || plan.basis != Basis::Stated || plan.kind == PLAIN_KIND {
            let kind = new.entry(&plan.kind).or_insert_with(|| Kind {
                is: plan.sort_of.clone(),
                // A hireling called Lockpick is not what `lockpicks` means.
                plurals: plan.basis != Basis::Rule || known_kind(&plan.kind, &declared).is_some(),
                is_topic: true,
                ..Kind::new(key(&plan.kind))
            });
            kind.is_topic &= matches!(plan.basis, Basis::Topic | Basis::Title);
            has_plain_topics |= plan.basis == Basis::Topic && plan.kind == PLAIN_KIND;
        }
    }
    let rules = files.folders.iter().flat_map(|folder| folder.settings.files.values());
    for name in rules.flat_map(|rule| rule.kinds()).filter(|_| is_open) {
        new.entry(name).or_insert_with(|| Kind { plurals: true, ..Kind::new(key(name)) });
    }
    let mut kinds: IndexMap<String, Kind> = declared
        .kinds()
        .map(|kind| (key(&declared.get(kind).name), declared.get(kind).clone()))
        .collect();
    for mut kind in new.into_values() {
        kind.is_topic |= kind.name == PLAIN_KIND && has_plain_topics;
        kind.plurals &= kind.name != TITLE_KIND;
        if !kind.name.is_empty() && declared.find(&kind.name).is_none() {
            let is_topic = kind.is_topic;
            kinds.entry(kind.name.clone()).or_insert(kind).is_topic &= is_topic;
        }
    }
    Taxonomy::new(kinds.into_values().collect()).unwrap_or(declared)
}
