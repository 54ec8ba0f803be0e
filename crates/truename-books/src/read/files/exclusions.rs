//! The files that a book's own site generator is told to leave out.
//!
//! An author who keeps a page off their Jekyll or MkDocs site does not want it on ours, so it counts
//! as a draft.
//!
//! ```text
//! _config.yml   exclude: [gm, "*.wip.md"]     gm/plot.md and spells/ice.wip.md
//! mkdocs.yml    exclude_docs: |               docs/gm/plot.md, but not docs/gm/map.md
//!                 gm/
//!                 !gm/map.md
//! ```

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};

use super::with_slashes;
use crate::read::file::read_bytes;
use crate::read::markdown::front_matter::read_yaml;
use crate::read::patterns::fits;

struct Exclusion {
    glob: GlobMatcher,
    /// A line that begins with `!` takes files back in.
    is_exception: bool,
}

/// One of a generator's lists.
struct List {
    /// The real path of the folder that its patterns start from.
    root: PathBuf,
    exclusions: Vec<Exclusion>,
}

#[derive(Default)]
pub struct Exclusions {
    /// The real path of the book's folder.
    book: PathBuf,
    lists: Vec<List>,
}

impl Exclusions {
    /// Reads the generators' settings in a book's folder and above it, since a book may be only a
    /// part of a site.
    pub fn read(folder: &Path) -> Self {
        let Ok(book) = folder.join(".").canonicalize() else { return Self::default() };
        let mut lists = Vec::new();
        for project in book.ancestors() {
            lists.push(jekyll(project));
            lists.extend(mkdocs(project));
        }
        for list in &mut lists {
            // An author who names a folder as the book means to publish it.
            if let Some(name) = list.name_of(&book).filter(|name| !name.is_empty()) {
                list.exclusions.retain(|one| one.is_exception || !fits(&one.glob, &name));
            }
        }
        lists.retain(|list| !list.exclusions.is_empty());
        Self { book, lists }
    }

    /// `name` is a file's name within the book's folder.
    pub fn has(&self, name: &str) -> bool {
        self.lists.iter().any(|list| list.has(&self.book.join(name)))
    }
}

impl List {
    fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), exclusions: Vec::new() }
    }

    fn add(&mut self, pattern: &mut GlobBuilder, is_exception: bool) {
        // The generator reports its own bad patterns.
        if let Ok(glob) = pattern.build() {
            self.exclusions.push(Exclusion { glob: glob.compile_matcher(), is_exception });
        }
    }

    fn name_of(&self, path: &Path) -> Option<String> {
        path.strip_prefix(&self.root).ok().map(with_slashes)
    }

    /// The last pattern that fits has the last word.
    fn has(&self, path: &Path) -> bool {
        let Some(name) = self.name_of(path) else { return false };
        let last = self.exclusions.iter().rfind(|exclusion| fits(&exclusion.glob, &name));
        last.is_some_and(|exclusion| !exclusion.is_exception)
    }
}

/// Jekyll's patterns start from the top, and their `*` crosses folders. One with no `*` need only
/// begin a name: `secret` is `secret-plans.md` too.
fn jekyll(project: &Path) -> List {
    let mut list = List::new(project);
    for (key, pattern) in settings_in(project, "_config") {
        let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
        if key != "exclude" || pattern.is_empty() {
            continue;
        }
        list.add(&mut GlobBuilder::new(pattern.trim_end_matches('/')), false);
        if !pattern.contains('*') && !pattern.ends_with('/') {
            list.add(&mut GlobBuilder::new(&format!("{pattern}*")), false);
        }
    }
    list
}

/// MkDocs has two lists, and an exception in one does not hold for the other.
fn mkdocs(project: &Path) -> Vec<List> {
    let settings = settings_in(project, "mkdocs");
    let pages = match settings.iter().find(|(key, _)| key == "docs_dir") {
        Some((_, folder)) => project.join(folder),
        None => project.join("docs"),
    };
    let Ok(pages) = pages.canonicalize() else { return Vec::new() };
    let texts = settings.iter().filter(|(key, _)| key == "exclude_docs" || key == "draft_docs");
    texts.map(|(_, text)| gitignore(&pages, text)).collect()
}

/// Patterns in the form of a `.gitignore`.
fn gitignore(root: &Path, text: &str) -> List {
    let mut list = List::new(root);
    for line in text.lines() {
        let line = line.split('#').next().unwrap_or(line).trim();
        let pattern = line.trim_start_matches('!').trim_end_matches('/');
        if pattern.is_empty() {
            continue;
        }
        let anywhere = if pattern.contains('/') { "" } else { "**/" };
        let pattern = format!("{anywhere}{}", pattern.trim_start_matches('/'));
        list.add(GlobBuilder::new(&pattern).literal_separator(true), line.starts_with('!'));
    }
    list
}

/// The keys and values of `STEM.yml` or `STEM.yaml`, as far as it can be read.
fn settings_in(folder: &Path, stem: &str) -> Vec<(String, String)> {
    let mut pairs = Vec::new();
    for ending in ["yml", "yaml"] {
        if let Ok(bytes) = read_bytes(&folder.join(format!("{stem}.{ending}"))) {
            let mut own = Vec::new();
            read_yaml(&encoding_rs::UTF_8.decode(&bytes).0, &mut own).ok();
            pairs.append(&mut own);
        }
    }
    pairs
}
