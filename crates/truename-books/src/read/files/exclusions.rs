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

use std::path::Path;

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

/// One generator's list, whose patterns start from the folder of its pages.
#[derive(Default)]
struct List {
    exclusions: Vec<Exclusion>,
    /// The path from the book's folder down to that of the pages, with its closing `/`.
    prefix: String,
}

#[derive(Default)]
pub struct Exclusions(Vec<List>);

impl Exclusions {
    /// Reads the generators' settings that govern a book's folder.
    pub fn read(folder: &Path) -> Self {
        let Ok(folder) = folder.join(".").canonicalize() else { return Self::default() };
        let mut lists = vec![jekyll(&folder)];
        // The book is either a whole MkDocs project or its folder of pages.
        lists.extend(folder.ancestors().take(2).filter_map(|project| mkdocs(project, &folder)));
        Self(lists)
    }

    /// `name` is a file's name within the book's folder.
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|list| list.has(name))
    }
}

impl List {
    fn add(&mut self, pattern: &mut GlobBuilder, is_exception: bool) {
        // The generator reports its own bad patterns.
        if let Ok(glob) = pattern.build() {
            self.exclusions.push(Exclusion { glob: glob.compile_matcher(), is_exception });
        }
    }

    /// The last pattern that fits has the last word.
    fn has(&self, name: &str) -> bool {
        let Some(name) = name.strip_prefix(&self.prefix) else { return false };
        let last = self.exclusions.iter().rfind(|exclusion| fits(&exclusion.glob, name));
        last.is_some_and(|exclusion| !exclusion.is_exception)
    }
}

/// Jekyll's patterns start from the top, and their `*` crosses folders.
fn jekyll(folder: &Path) -> List {
    let mut list = List::default();
    for (key, pattern) in settings_in(folder, "_config") {
        if key == "exclude" {
            list.add(
                &mut GlobBuilder::new(pattern.trim_start_matches("./").trim_matches('/')),
                false,
            );
        }
    }
    list
}

/// MkDocs's patterns are those of a `.gitignore`.
fn mkdocs(project: &Path, book: &Path) -> Option<List> {
    let settings = settings_in(project, "mkdocs");
    let pages = match settings.iter().find(|(key, _)| key == "docs_dir") {
        Some((_, folder)) => project.join(folder),
        None => project.join("docs"),
    };
    let mut prefix = with_slashes(pages.canonicalize().ok()?.strip_prefix(book).ok()?);
    if !prefix.is_empty() {
        prefix.push('/');
    }
    let mut list = List { prefix, ..List::default() };
    let texts = settings.iter().filter(|(key, _)| key == "exclude_docs" || key == "draft_docs");
    for line in texts.flat_map(|(_, text)| text.lines()) {
        let line = line.split('#').next().unwrap_or(line).trim();
        let pattern = line.trim_start_matches('!').trim_end_matches('/');
        if pattern.is_empty() {
            continue;
        }
        let anywhere = if pattern.contains('/') { "" } else { "**/" };
        let pattern = format!("{anywhere}{}", pattern.trim_start_matches('/'));
        list.add(GlobBuilder::new(&pattern).literal_separator(true), line.starts_with('!'));
    }
    Some(list)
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
