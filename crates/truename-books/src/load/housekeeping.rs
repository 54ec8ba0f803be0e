//! The files in a book's folder that are about the book, and no part of the game.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use truename::internal::key;

use crate::chapter::Standing;
use crate::read::file::File;

/// Files that go with a repository or a site, by the first words of their names.
const PAPERS: [&str; 13] = [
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

/// The standing of each of a book's files.
pub fn standings(files: &[Arc<File>]) -> Vec<Standing> {
    // In some games a template is a sort of monster, so the folder's name alone is not enough.
    let mut placeholder_votes: FxHashMap<&str, isize> = FxHashMap::default();
    for (file, folder) in files.iter().filter_map(|file| Some((file, template_folder(file)?))) {
        *placeholder_votes.entry(folder).or_default() += if has_placeholder(file) { 1 } else { -1 };
    }
    let standing = |file: &Arc<File>| {
        let stem = key(&file.stem());
        let is_paper = |paper: &&str| {
            stem.strip_prefix(paper).is_some_and(|rest| rest.is_empty() || rest == " information")
        };
        let folder = template_folder(file);
        let is_called_template = folder.is_some()
            || stem.split(' ').any(|word| word == "template")
            || file.name.ends_with("archetypes/default.md");
        let is_template = folder.is_some_and(|folder| placeholder_votes[folder] >= 0)
            || (is_called_template && has_placeholder(file));
        if stem.ends_with(" excalidraw") || has_key(file, "excalidraw-plugin") {
            Standing::Machinery
        } else if files.len() == 1 || has_stated_entries(file) {
            Standing::Content
        } else if is_template || SITE_PARTS.iter().any(|folder| is_in(file, folder)) {
            Standing::Machinery
        } else if PAPERS.iter().any(is_paper) {
            Standing::Paper
        } else if stem == "readme" && !file.name.contains('/') {
            Standing::Preface
        } else {
            Standing::Content
        }
    };
    let mut standings: Vec<Standing> = files.iter().map(standing).collect();
    // A README with more text than all the rest is the book itself.
    let length = |wanted: Standing| -> usize {
        let own = files.iter().zip(&standings).filter(|(_, standing)| **standing == wanted);
        own.map(|(file, _)| file.document.text.len()).sum()
    };
    if length(Standing::Preface) > length(Standing::Content) {
        let prefaces = standings.iter_mut().filter(|standing| **standing == Standing::Preface);
        prefaces.for_each(|standing| *standing = Standing::Content);
    }
    standings
}

fn has_stated_entries(file: &File) -> bool {
    let mut headings = file.document.headings.iter();
    file.rule.kinds().next().is_some()
        || headings.any(|one| !one.name.is_empty() && !one.attributes.classes.is_empty())
}

/// For each file, whether it is kept off its author's site, as Jekyll, Hugo and Obsidian let it be.
pub fn drafts(files: &[Arc<File>]) -> Vec<bool> {
    let cascades = files.iter().filter(|file| answer(file, "cascade.draft") == Some(true));
    let folders = cascades.filter_map(|file| file.name.strip_suffix("_index.md"));
    let folders: Vec<&str> = folders.collect();
    let is_draft = |file: &Arc<File>| {
        DRAFT_KEYS.iter().any(|&(label, hiding)| answer(file, label) == Some(hiding))
            || is_in(file, "_drafts/")
            || folders.iter().any(|folder| file.name.starts_with(folder))
    };
    files.iter().map(is_draft).collect()
}

/// What the front matter says to a key, if that is yes or no.
fn answer(file: &File, label: &str) -> Option<bool> {
    let mut fields = file.document.front_matter.iter();
    let field = fields.find(|field| field.label.eq_ignore_ascii_case(label));
    let value = field.map(|field| field.value.as_str()).or_else(|| mistyped_value(file, label))?;
    match value.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// A key's value in front matter that has a slip in it, such as `draft:true` or no closing line. No
/// slip may publish a draft.
fn mistyped_value<'f>(file: &'f File, label: &str) -> Option<&'f str> {
    let lines = file.text.trim_start().strip_prefix("---")?.lines().skip(1);
    let mut pairs = lines.map_while(|line| {
        line.split_once(':').or(line.starts_with([' ', '\t']).then_some(("", "")))
    });
    pairs.find(|(key, _)| key.trim_end().eq_ignore_ascii_case(label)).map(|(_, value)| value.trim())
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
