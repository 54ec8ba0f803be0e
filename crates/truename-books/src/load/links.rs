//! Following the links that an author wrote, to the entries that they lead to.

use std::cell::OnceCell;
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use truename::names::fold;
use truename::rules::{EntryId, Query, Rulebook, key};

use crate::anchors::{LinkStyle, anchor, anchors};
use crate::book::Chapter;
use crate::read::document::Reference;

struct Library<'a> {
    chapters: &'a [Chapter],
    rules: &'a Rulebook,
    /// By each file's folded name, without its folders or `.md`.
    by_name: FxHashMap<String, Vec<usize>>,
    /// Each chapter's headings, by all that a link may call them.
    headings: Vec<OnceCell<FxHashMap<String, usize>>>,
}

pub fn resolve(chapters: &mut [Chapter], rules: &Rulebook) {
    let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (at, chapter) in chapters.iter().enumerate() {
        let name = bare(&chapter.file.name);
        by_name.entry(name.rsplit('/').next().unwrap_or_default().to_owned()).or_default().push(at);
    }
    let headings = chapters.iter().map(|_| OnceCell::new()).collect();
    let library = Library { chapters, rules, by_name, headings };
    let links = chapters.iter().enumerate().map(|(at, chapter)| {
        let references = chapter.document.references.iter();
        references.filter_map(|one| Some((one.span.clone(), library.follow(at, one)?))).collect()
    });
    for (links, chapter) in links.collect::<Vec<_>>().into_iter().zip(chapters) {
        chapter.links = links;
    }
}

fn bare(path: &str) -> String {
    let path = fold(path.trim());
    path.strip_suffix(".md").unwrap_or(&path).to_owned()
}

/// A path without its `.` and `..`, as far as its spelling shows.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => drop(tidy.pop()),
            part => tidy.push(part),
        }
    }
    tidy
}

impl Library<'_> {
    fn follow(
        &self,
        from: usize,
        Reference { address, is_wiki, span }: &Reference,
    ) -> Option<EntryId> {
        let address = match is_wiki {
            // In a table, the bar before a link's words has a backslash.
            true => address.trim_end_matches('\\').into(),
            false if address.contains("://") => return None,
            false => percent_decode_str(address).decode_utf8_lossy(),
        };
        let (path, anchor) = address.split_once('#').unwrap_or((&address, ""));
        let Some(to) = self.chapter(from, path) else {
            let citing = &self.chapters[from];
            let before =
                citing.document.headings.partition_point(|one| one.span.start <= span.start);
            let from = citing.origin_under(before.checked_sub(1));
            let search = (*is_wiki && anchor.is_empty())
                .then(|| self.rules.search(&Query { from, ..Query::new(path) }));
            return search?.resolution.found();
        };
        let chapter = &self.chapters[to];
        if anchor.is_empty() || anchor.starts_with('^') {
            // A file is an entry if it is a note, or holds just the one at its top.
            let first = chapter.sections.get(1)?.entry?;
            let is_within = |entry| self.rules.ancestry(entry).any(|own| own == first);
            return chapter
                .sections
                .iter()
                .filter_map(|one| one.entry)
                .all(is_within)
                .then_some(first);
        }
        let headings = self.headings[to].get_or_init(|| headings_by_anchor(chapter));
        let last = anchor.rsplit('#').next().unwrap_or(anchor);
        let heading = [anchor.to_owned(), fold(anchor), key(last)]
            .iter()
            .find_map(|name| headings.get(name))?;
        chapter.origin_under(Some(*heading)).entry
    }

    /// The file that a path leads to from the citing one or, as in Obsidian, the one that ends so.
    fn chapter(&self, from: usize, path: &str) -> Option<usize> {
        let path = bare(path);
        if path.is_empty() {
            return Some(from);
        }
        let named = self.by_name.get(path.rsplit('/').next()?)?;
        let whole =
            |at: usize| tidy(Path::new(&bare(&self.chapters[at].file.path.to_string_lossy())));
        let beside = tidy(&whole(from).with_file_name(&path));
        let is_exact = |&&at: &&usize| bare(&self.chapters[at].file.name) == path;
        let ending: Vec<_> = named.iter().filter(|&&at| whole(at).ends_with(&path)).collect();
        let only = ending.first().copied().filter(|_| ending.len() == 1);
        named
            .iter()
            .find(|&&at| whole(at) == beside)
            .or(named.iter().find(is_exact))
            .or(only)
            .copied()
    }
}

fn headings_by_anchor(chapter: &Chapter) -> FxHashMap<String, usize> {
    let headings = &chapter.document.headings;
    let mut by_anchor = FxHashMap::default();
    let spellings = [
        anchors(headings, LinkStyle::Markdown),
        anchors(headings, LinkStyle::Wiki).iter().map(|anchor| fold(anchor)).collect(),
        headings.iter().map(|heading| anchor(&heading.name, LinkStyle::Markdown)).collect(),
        headings.iter().map(|heading| key(&heading.name)).collect(),
    ];
    for (at, anchor) in spellings.into_iter().flat_map(|anchors| anchors.into_iter().enumerate()) {
        by_anchor.entry(anchor).or_insert(at);
    }
    by_anchor
}
