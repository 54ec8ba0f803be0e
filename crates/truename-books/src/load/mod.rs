//! Loading: from files to a book.
//!
//! Each file is parsed, its unmarked entries are marked, the entries are indexed, and then the
//! author's links and the prerequisite lines are resolved against them.

mod entries;
mod guess;
mod lines;
mod links;
mod outline;
mod settings;

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use truename::names::Diagnostic;
use truename::rules::{Kind, Preferences, Role, Taxonomy, key};

use self::entries::Entries;
use self::settings::{settings_faults, taxonomy_fault};
use crate::book::{Book, Chapter};
use crate::read::document::Document;
use crate::read::files::{Files, Folder};
use crate::read::settings::Settings;

impl Book {
    /// Makes a book of its files, or returns every error in them.
    pub fn load(files: &Files) -> Result<Self, Vec<Diagnostic>> {
        let (mut faults, mut advice) = (files.faults.clone(), files.advice.clone());
        let settings = Settings::merged(files.folders.iter().map(|folder| &folder.settings));
        let declared = Taxonomy::new(settings.kinds()).map_err(|errors| {
            faults.extend(errors.iter().map(|error| taxonomy_fault(files, error)))
        });
        let is_readable =
            !files.folders.is_empty() && files.folders.iter().all(|one| !one.settings.is_broken);
        let Some(declared) = declared.ok().filter(|_| is_readable) else { return Err(faults) };
        let (mut chapters, mut is_open) = (Vec::new(), settings.kinds.is_empty());
        for (place, folder) in files.folders.iter().enumerate() {
            let mut own = parse(folder, &settings, place == 0);
            let guessed = outline::mark_entries(&mut own, folder, &declared);
            is_open |= guessed.is_some();
            advice.extend(guessed);
            chapters.extend(own.into_iter().map(|chapter| (folder, chapter)));
        }
        let (folders, mut chapters): (Vec<&Folder>, Vec<Chapter>) = chapters.into_iter().unzip();
        let taxonomy = if is_open { with_named_kinds(declared, &mut chapters) } else { declared };
        let mut entries = Entries::new(taxonomy, &mut faults);
        chapters
            .iter_mut()
            .zip(folders)
            .for_each(|(chapter, folder)| entries.read(chapter, folder));
        let (builder, places) = entries.finish(&mut chapters);
        let preferences =
            Preferences { prefer: settings.prefer.clone(), sources: settings.sources.clone() };
        let rules = builder.finish(preferences);
        faults.extend(files.folders.iter().flat_map(|folder| settings_faults(folder, &rules)));
        links::resolve(&mut chapters, &rules);
        let mut book = Self {
            rules,
            forms: settings.forms(),
            settings,
            title: title(&files.folders[0]),
            chapters,
            places,
            lines: Vec::new(),
            trees: FxHashMap::default(),
            advice: advice.into_iter().map(Diagnostic::as_warning).collect(),
            habits: Default::default(),
        };
        book.parse_lines(&mut faults);
        if faults.is_empty() { Ok(book) } else { Err(faults) }
    }
}

fn parse(folder: &Folder, settings: &Settings, is_own: bool) -> Vec<Chapter> {
    let chapters = folder.pages.par_iter().map(|file| Chapter {
        document: Document::parse(file, &settings.prerequisites.labels),
        file: Arc::clone(file),
        is_own,
        url: folder.settings.url.clone(),
        sections: Vec::new(),
        links: Vec::new(),
    });
    chapters.collect()
}

fn title(folder: &Folder) -> String {
    let folder_name = || {
        let real = folder.main.path.with_file_name(".").canonicalize().ok()?;
        Some(real.file_name()?.to_string_lossy().into_owned())
    };
    let lone_file = if let [file] = &folder.pages[..] { Some(file.stem()) } else { None };
    folder.settings.title.clone().or(lone_file).or_else(folder_name).unwrap_or("Rules".to_owned())
}

/// A book that declares no kinds, or whose entries are guessed, has those that its entries name.
fn with_named_kinds(declared: Taxonomy, chapters: &mut [Chapter]) -> Taxonomy {
    let mut kinds: Vec<Kind> = declared.kinds().map(|kind| declared.get(kind).clone()).collect();
    let headings = chapters.iter().flat_map(|chapter| &chapter.document.headings);
    let named = headings.filter_map(|heading| heading.attributes.classes.first());
    let named: indexmap::IndexSet<String> = named.map(|class| key(class)).collect();
    let new = named.into_iter().filter(|name| !name.is_empty() && declared.find(name).is_none());
    kinds.extend(new.map(|name| Kind { plurals: true, ..Kind::new(name) }));
    let taxonomy = Taxonomy::new(kinds).unwrap_or(declared);
    // A reference to a feat still holds where no heading was known for one.
    let blocks = chapters.iter_mut().flat_map(|chapter| &mut chapter.document.blocks);
    for run in blocks.flat_map(|block| &mut block.runs) {
        if let Role::Marked(marking) = &mut run.role {
            marking.kind.take_if(|kind| taxonomy.find(kind).is_none());
        }
    }
    taxonomy
}
