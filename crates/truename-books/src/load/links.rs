//! Following the links that an author wrote, to the sections and entries that they lead to.
//!
//! 1. The path gives a file: the one beside the citing file, or else the one at that path in the
//!    book, or else the only one whose path ends so. A wiki link that gives none may name an entry.
//! 2. The anchor gives a section, by GitHub's anchors, by bookmarks or by the heading's words.
//! 3. The section gives the entry whose text it is.
//!
//! So `[x](../feats.md#sea-legs)` and `[[Feats#Sea Legs]]` lead to the same entry.

use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use truename::internal::key;
use truename::names::fold;
use truename::rules::{EntryId, Query, Rulebook};

use crate::anchors::{github_anchors, github_slug};
use crate::chapter::{Chapter, Destination};
use crate::document::Link;
use crate::threads::*;

struct LinkFollower<'a> {
    chapters: &'a [Chapter],
    rules: &'a Rulebook,
    /// Each file's whole path, folded and without `.md`.
    paths: Vec<String>,
    /// By each file's folded name, without its folders or `.md`.
    by_name: FxHashMap<String, Vec<usize>>,
    /// Each chapter's sections, by all that a link may call them.
    sections: Vec<OnceLock<FxHashMap<String, usize>>>,
}

pub fn resolve(chapters: &mut [Chapter], rules: &Rulebook) {
    if chapters.iter().all(|chapter| chapter.file.document.links.is_empty()) {
        return;
    }
    let paths =
        chapters.iter().map(|chapter| normalised(&bare_path(&chapter.file.path.to_string_lossy())));
    let paths: Vec<String> = paths.collect();
    let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (at, path) in paths.iter().enumerate() {
        by_name.entry(last_part(path).to_owned()).or_default().push(at);
    }
    let sections = chapters.iter().map(|_| OnceLock::new()).collect();
    let follower = LinkFollower { chapters, rules, paths, by_name, sections };
    let followed: Vec<_> =
        chapters.par_iter().enumerate().map(|(at, _)| follower.follow_all(at)).collect();
    for (chapter, followed) in chapters.iter_mut().zip(followed) {
        (chapter.destinations, chapter.link_targets) = followed;
    }
}

/// A path, folded and without the ending that a link may leave off or change.
fn bare_path(path: &str) -> String {
    let mut path = fold(path.trim().trim_end_matches('/'));
    let ending = [".md", ".markdown", ".html"].into_iter().find(|ending| path.ends_with(ending));
    path.truncate(path.len() - ending.map_or(0, str::len));
    path
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A path without its `.` and `..`, as far as its spelling shows.
fn normalised(path: &str) -> String {
    let mut normalised = PathBuf::new();
    for part in Path::new(path).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normalised.file_name().is_some() => drop(normalised.pop()),
            part => normalised.push(part),
        }
    }
    normalised.to_string_lossy().replace('\\', "/")
}

impl LinkFollower<'_> {
    /// Where each link of the chapter at a place leads, and to which entry.
    fn follow_all(&self, from: usize) -> (Vec<Option<Destination>>, Vec<Option<EntryId>>) {
        let links = &self.chapters[from].document().links;
        let destinations: Vec<_> = links.iter().map(|link| self.follow(from, link)).collect();
        let entries = destinations.iter().map(|&destination| self.entry_at(destination?)).collect();
        (destinations, entries)
    }

    fn follow(&self, from: usize, Link { address, is_wiki }: &Link) -> Option<Destination> {
        let address = if *is_wiki {
            address.into()
        } else if address.contains("://") {
            return None;
        } else {
            percent_decode_str(address).decode_utf8_lossy()
        };
        let (path, anchor) = address.split_once('#').unwrap_or((&address, ""));
        let Some(to) = self.chapter(from, path) else {
            // A wiki link may give an alias.
            if !is_wiki || !anchor.is_empty() {
                return None;
            }
            let from = self.chapters[from].origin_in(0);
            let search = self.rules.search(&Query { from, ..Query::new(path) });
            return search.resolution.found().map(Destination::Entry);
        };
        // Obsidian's `^` names a block, of which nothing is known here.
        if anchor.is_empty() || anchor.starts_with('^') {
            return Some(Destination::Section(to, 0));
        }
        let by_anchor = self.sections[to].get_or_init(|| sections_by_anchor(&self.chapters[to]));
        let last = anchor.rsplit('#').next().unwrap_or(anchor);
        Some(match by_anchor.get(anchor).or_else(|| by_anchor.get(&key(last))) {
            Some(&section) => Destination::Section(to, section),
            None => Destination::MissingHeading(to),
        })
    }

    fn entry_at(&self, destination: Destination) -> Option<EntryId> {
        let (sections, section) = match destination {
            Destination::Section(chapter, section) => (&self.chapters[chapter].sections, section),
            Destination::MissingHeading(_) => return None,
            Destination::Entry(entry) => return Some(entry),
        };
        if section > 0 {
            return sections[section].entry.or(sections[section].target).or(sections[0].target);
        }
        // A file is an entry if it is a note, or holds just the one at its top.
        let is_all_within = |first: &EntryId| {
            let mut entries = sections.iter().filter_map(|section| section.entry);
            entries.all(|entry| self.rules.ancestry(entry).any(|own| own == *first))
        };
        let first = || sections.get(1)?.entry.filter(is_all_within);
        sections[0].entry.or_else(first).or(sections[0].target)
    }

    /// The file that a path leads to from the citing one or, as in Obsidian, the one that ends so.
    fn chapter(&self, from: usize, path: &str) -> Option<usize> {
        let path = bare_path(path);
        if path.is_empty() {
            return Some(from);
        }
        let named = self.by_name.get(last_part(&path))?;
        let ending = path.trim_start_matches('/');
        let ends_so = |at: &&usize| {
            let rest = self.paths[**at].strip_suffix(ending);
            rest.is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
        };
        if let [only] = &named[..]
            && ends_so(&only)
        {
            return Some(*only);
        }
        let folder =
            &self.paths[from][..self.paths[from].len() - last_part(&self.paths[from]).len()];
        let beside = normalised(&format!("{folder}{path}"));
        let is_exact = |at: &&usize| bare_path(&self.chapters[**at].file.name) == ending;
        if let Some(&at) = named.iter().find(|&&at| self.paths[at] == beside) {
            return Some(at);
        }
        if let Some(&at) = named.iter().find(is_exact) {
            return Some(at);
        }
        let mut ending_so = named.iter().filter(ends_so);
        match (ending_so.next(), ending_so.next()) {
            (Some(&only), None) => Some(only),
            _ => None,
        }
    }
}

fn sections_by_anchor(chapter: &Chapter) -> FxHashMap<String, usize> {
    let document = &chapter.file.document;
    let mut by_anchor = FxHashMap::default();
    for (section, anchor) in (1..).zip(github_anchors(document)) {
        by_anchor.entry(anchor).or_insert(section);
    }
    for bookmark in &document.bookmarks {
        let paragraph = document.paragraphs.get(bookmark.paragraph);
        let section = paragraph.map_or(0, |one| chapter.section_of(one));
        by_anchor.entry(bookmark.name.clone()).or_insert(section);
    }
    for (section, heading) in (1..).zip(&document.headings) {
        let with_braces = key(&format!("{}{}", heading.name, heading.braces));
        for anchor in [github_slug(&heading.name), key(&heading.name), with_braces] {
            by_anchor.entry(anchor).or_insert(section);
        }
    }
    by_anchor
}
