//! The files in a book's folder that are about the book, and no part of the game.
//!
//! They are known by their names and folders, but a file with a marked entry is content whatever it
//! is called.
//!
//! ```text
//! README.md             a readme: linked, but with no entries
//! CHANGELOG.md          paperwork: published as it is
//! Templates/Feat.md     unpublished, if it holds `{{title}}` or the like
//! ```

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::key;

use crate::attachments::has_licence_name;
use crate::chapter::FileRole;
use crate::read::file::File;

/// Files that go with a repository or a site, by the keys of their names.
const PAPERWORK: [&str; 13] = [
    "changelog",
    "change log",
    "changes",
    "release notes",
    "contributing",
    "contributors",
    "code of conduct",
    "license",
    "licence",
    "legal",
    "ogl",
    "open game license",
    "todo",
];

/// Folders that hold the parts of a site, and none of its pages.
const SITE_PARTS: [&str; 3] = ["_includes/", "_layouts/", "vendor/bundle/"];

/// Keys of front matter that keep a page off its author's site, each with the answer that does.
const DRAFT_KEYS: [(&str, bool); 5] = [
    ("draft", true),
    ("private", true),
    ("published", false),
    ("publish", false),
    ("dg-publish", false),
];

/// The role of each of a book's files.
pub fn roles(files: &[Arc<File>]) -> Vec<FileRole> {
    let template_folders = template_folders(files);
    let mut roles: Vec<FileRole> =
        files.iter().map(|file| role_of(file, files.len() == 1, &template_folders)).collect();
    // A README with more text than all the rest is the book itself.
    let length = |wanted: FileRole| -> usize {
        let own = files.iter().zip(&roles).filter(|(_, role)| **role == wanted);
        own.map(|(file, _)| file.document.text.len()).sum()
    };
    if length(FileRole::Readme) > length(FileRole::Content) {
        for role in roles.iter_mut().filter(|role| **role == FileRole::Readme) {
            *role = FileRole::Content;
        }
    }
    roles
}

fn role_of(file: &File, is_alone: bool, template_folders: &FxHashSet<&str>) -> FileRole {
    let stem = key(&file.stem());
    if stem.ends_with(" excalidraw") || has_key(file, "excalidraw-plugin") {
        FileRole::Unpublished
    } else if is_alone || has_stated_entries(file) {
        FileRole::Content
    } else if is_template(file, &stem, template_folders)
        || SITE_PARTS.iter().any(|folder| is_in(file, folder))
    {
        FileRole::Unpublished
    } else if PAPERWORK.contains(&stem.strip_suffix(" information").unwrap_or(&stem)) {
        FileRole::Paperwork
    } else if stem == "readme" && !file.name.contains('/') {
        FileRole::Readme
    } else {
        FileRole::Content
    }
}

/// The folders that are named for templates, and in which half the files have placeholders. In some
/// games a template is a sort of monster, so the name alone is not enough.
fn template_folders(files: &[Arc<File>]) -> FxHashSet<&str> {
    let mut votes: FxHashMap<&str, isize> = FxHashMap::default();
    for file in files {
        if let Some(folder) = template_folder(file) {
            *votes.entry(folder).or_default() += if has_placeholder(file) { 1 } else { -1 };
        }
    }
    votes.retain(|_, votes| *votes >= 0);
    votes.into_keys().collect()
}

/// `stem` is the key of the file's name.
fn is_template(file: &File, stem: &str, template_folders: &FxHashSet<&str>) -> bool {
    let folder = template_folder(file);
    let is_called_template = folder.is_some()
        || stem.split(' ').any(|word| word == "template")
        || file.name.ends_with("archetypes/default.md");
    folder.is_some_and(|folder| template_folders.contains(folder))
        || (is_called_template && has_placeholder(file))
}

fn has_stated_entries(file: &File) -> bool {
    let mut headings = file.document.headings.iter();
    file.rule.kinds().next().is_some()
        || headings.any(|one| !one.name.is_empty() && !one.attributes.classes.is_empty())
}

/// For each file, whether it is kept off its author's site, as Jekyll, Hugo, MkDocs and Obsidian let
/// it be.
pub fn drafts(files: &[Arc<File>]) -> Vec<bool> {
    let cascades = files.iter().filter(|file| yes_or_no(file, "cascade.draft") == Some(true));
    let folders = cascades.filter_map(|file| file.name.strip_suffix("_index.md"));
    let folders: Vec<&str> = folders.collect();
    let is_draft = |file: &Arc<File>| {
        DRAFT_KEYS.iter().any(|&(label, hiding)| yes_or_no(file, label) == Some(hiding))
            || is_in(file, "_drafts/")
            // Jekyll's users exclude their licence as a matter of course, but a copy must carry it.
            || (file.is_excluded && !has_licence_name(&file.path))
            || folders.iter().any(|folder| file.name.starts_with(folder))
    };
    files.iter().map(is_draft).collect()
}

/// What the front matter says to a key, if that is yes or no.
fn yes_or_no(file: &File, label: &str) -> Option<bool> {
    let mut fields = file.document.front_matter.iter();
    let field = fields.find(|field| field.label.eq_ignore_ascii_case(label));
    let value = field.map(|field| field.value.as_str()).or_else(|| mistyped_value(file, label))?;
    match value.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// A key's value in front matter that has a mistake in it, such as `draft:true` or no closing line.
/// No mistake may publish a draft.
fn mistyped_value<'f>(file: &'f File, label: &str) -> Option<&'f str> {
    for line in file.text.trim_start().strip_prefix("---")?.lines().skip(1) {
        match line.split_once(':') {
            Some((key, value)) if key.trim_end().eq_ignore_ascii_case(label) => {
                return Some(value.trim());
            }
            None if !line.starts_with([' ', '\t']) => break,
            _ => {}
        }
    }
    None
}

fn has_key(file: &File, label: &str) -> bool {
    file.document.front_matter.iter().any(|field| field.label.eq_ignore_ascii_case(label))
}

/// Whether a file is in a folder of this name, at any depth.
fn is_in(file: &File, folder: &str) -> bool {
    let before = file.name.split_once(folder).map(|(before, _)| before);
    before.is_some_and(|before| before.is_empty() || before.ends_with('/'))
}

/// The path of the folder of templates that a file may be in.
fn template_folder(file: &File) -> Option<&str> {
    let mut folders = file.name.match_indices('/').map(|(at, _)| &file.name[..at]);
    folders.find(|path| {
        let name = path.rsplit('/').next().unwrap_or(path);
        ["emplate", "EMPLATE"].iter().any(|word| name.contains(word))
    })
}

fn has_placeholder(file: &File) -> bool {
    ["{{title", "{{date", "{{name", "{{ ", "{{value", "{{VALUE", "<%"]
        .iter()
        .any(|mark| file.text.contains(mark))
}
