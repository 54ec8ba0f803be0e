//! Loading: from files to a book.
//!
//! 1. [`housekeeping`] sets aside the files that are no part of the game.
//! 2. [`outline`] plans which sections are entries, by what is [`stated`] and then by [`guess`].
//! 3. [`kinds`] gathers the kinds of those plans, and [`entries`] adds them to the index.
//! 4. The author's [`links`] and the [`prerequisites`] are resolved against the index.
//!
//! With no settings, a chapter `feats.md` that holds `# Feats` and `## Dodge` is planned as a list
//! with one feat, and gives the entry `feat.dodge:local!feats`.
//!
//! An untidy file gives warnings, and whatever else it holds is still loaded.

mod entries;
mod guess;
mod housekeeping;
mod kinds;
mod links;
mod names;
mod outline;
mod plan;
mod prerequisites;
mod settings;
mod stated;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use truename::names::{Diagnostic, Diagnostics};
use truename::rules::{Preferences, Rulebook, Taxonomy};

use self::entries::Entries;
use self::settings::settings_errors;
use crate::book::{Book, Place};
use crate::chapter::Chapter;
use crate::read::file::{File, Format};
use crate::read::files::{Files, Folder};
use crate::read::settings::Settings;

impl Book {
    /// Makes a book of its files. That fails only if its settings are at fault, or if none of its
    /// files can be read. All else that is wrong is in its [advice](Self::advice).
    pub fn load(files: &Files) -> Result<Self, Diagnostics> {
        let settings = Settings::merged(files.folders.iter().map(|folder| &folder.settings));
        let declared = kinds::declared(files, &settings)?;
        let mut advice = [&files.unread[..], &files.advice].concat();
        let (mut chapters, rules, places) = index(files, &settings, declared, &mut advice);
        let errors: Vec<_> =
            files.folders.iter().flat_map(|one| settings_errors(one, &rules)).collect();
        if !errors.is_empty() {
            let warnings = advice.into_iter().map(Diagnostic::as_warning).collect();
            return Err([errors, warnings].concat().into());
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

/// A book's chapters, its entries, and the place of each entry.
fn index(
    files: &Files,
    settings: &Settings,
    declared: Taxonomy,
    advice: &mut Vec<Diagnostic>,
) -> (Vec<Chapter>, Rulebook, Vec<Place>) {
    let (mut chapters, mut outlines, mut folders) = (Vec::new(), Vec::new(), Vec::new());
    for (place, folder) in files.folders.iter().enumerate() {
        let own = chapters_of(folder, place == 0);
        outlines.extend(outline::outlines(&own, folder, &declared, advice));
        advice.extend(stated::unused_titles(folder));
        advice.extend(folder.pages.iter().flat_map(|file| reading_warnings(file)));
        folders.extend(std::iter::repeat_n(folder, own.len()));
        chapters.extend(own);
    }
    names::add_bare_names(&mut outlines);
    let mut entries = Entries::new(kinds::all(declared, &outlines, files), advice);
    for ((chapter, outline), folder) in chapters.iter_mut().zip(outlines).zip(folders) {
        entries.read(chapter, outline, &folder.settings);
    }
    let (builder, places) = entries.finish(&mut chapters);
    let preferences =
        Preferences { prefer: settings.prefer.clone(), sources: settings.sources.clone() };
    (chapters, builder.finish(preferences), places)
}

fn chapters_of(folder: &Folder, is_own: bool) -> Vec<Chapter> {
    let roles = housekeeping::roles(&folder.pages).into_iter();
    let roles = roles.zip(housekeeping::drafts(&folder.pages));
    let chapters = folder.pages.iter().zip(roles).map(|(file, (role, is_draft))| Chapter {
        file: Arc::clone(file),
        role,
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

/// What a file's reader passed over.
fn reading_warnings(file: &File) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for mistake in &file.document.mistakes {
        let warning = file.warning(mistake.id, &mistake.message, mistake.origin);
        warnings.push(Diagnostic { help: mistake.help.clone(), ..warning });
    }
    if file.exact_bytes.is_some() {
        let message =
            "its encoding would not give back the same bytes, so no link is written in it";
        let help = "save it again with the encoding set to UTF-8";
        warnings.push(file.error("encoding", message).help(help));
    }
    if file.format == Format::Word && file.document.headings.is_empty() {
        let message = "this file has no headings, and so no entries";
        let help = "give its headings Word's heading styles, or name their styles in `[styles]`";
        warnings.push(file.error("no-headings", message).help(help));
    }
    // Markdown is written back as it was, so it loses nothing here.
    if file.format != Format::Markdown {
        for omission in &file.document.omissions {
            let message = format!("{} is left out", omission.what);
            warnings.push(file.warning("left-out", message, omission.origin));
        }
    }
    warnings
}

/// What the settings call a book, or else the name of its only file, or else that of its folder.
fn title(folder: &Folder) -> String {
    if let Some(title) = &folder.settings.title {
        return title.clone();
    }
    if let [only] = &folder.pages[..] {
        return only.stem();
    }
    if let Ok(path) = folder.main.path.with_file_name(".").canonicalize()
        && let Some(name) = path.file_name()
    {
        return name.to_string_lossy().into_owned();
    }
    "Rules".to_owned()
}
