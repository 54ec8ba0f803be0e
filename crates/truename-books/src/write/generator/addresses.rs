//! Leading each address to where a generator will put its page and its heading.
//!
//! A generator rewrites most addresses itself. MkDocs leaves those in HTML alone, though it moves
//! `more/b.md` to `more/b/`, and mdBook renames a README but not the links to it. From `more/b.md`:
//!
//! ```text
//!                     ../README.md#dodge-feat
//! MkDocs              ../README.md#tn-dodge
//! MkDocs, in HTML     ../../#tn-dodge
//! mdBook              ../index.md#tn-dodge
//! ```

use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Generator;
use super::page::SourcePage;
use super::scan::{Reference, ReferenceKind};
use crate::write::splice::{Splice, spliced};
use crate::write::targets::relative;
use crate::write::{Page, encoded, split_name};

struct Rewriter<'a> {
    generator: Generator,
    pages: &'a [SourcePage],
    places: FxHashMap<&'a str, usize>,
    /// The names of the book's pages that are not published.
    withheld: &'a FxHashSet<&'a str>,
    /// For each page, its anchors that some address leads to.
    used_anchors: Vec<FxHashSet<&'a str>>,
}

/// The finished pages. A link to a page that is `withheld` becomes its words.
pub fn finish(generator: Generator, pages: &[SourcePage], withheld: &FxHashSet<&str>) -> Vec<Page> {
    let mut rewriter = Rewriter {
        generator,
        pages,
        places: pages.iter().enumerate().map(|(place, page)| (page.name.as_str(), place)).collect(),
        withheld,
        used_anchors: vec![FxHashSet::default(); pages.len()],
    };
    // No page's anchors are known to be unused until every page's addresses have been followed.
    let rewrites: Vec<Vec<Splice>> = pages.iter().map(|page| rewriter.rewrite(page)).collect();
    let mut finished = Vec::with_capacity(pages.len());
    for (place, mut splices) in rewrites.into_iter().enumerate() {
        let page = &pages[place];
        splices.extend(page.anchors.removals(&page.text, &rewriter.used_anchors[place]));
        splices.extend_from_slice(&page.removals);
        let bytes = spliced(&page.text, splices).into_bytes();
        finished.push(Page { name: page.name.clone(), bytes });
    }
    finished
}

impl Rewriter<'_> {
    fn rewrite(&mut self, page: &SourcePage) -> Vec<Splice> {
        let mut splices = Vec::new();
        for reference in &page.references {
            let (path, _) = split_anchor(&reference.address);
            if resolve(path, &page.name).is_some_and(|name| self.withheld.contains(&*name)) {
                splices.extend(without_address(reference));
            } else {
                splices.extend(self.with_new_address(reference, page));
            }
        }
        splices
    }

    fn with_new_address(&mut self, reference: &Reference, page: &SourcePage) -> Vec<Splice> {
        let Reference { address, address_bytes, markup, kind } = reference;
        if let ReferenceKind::Link { words_end, is_in_html: true } = *kind
            && self.generator == Generator::MkDocs
            && !address.contains('"')
        {
            let Some(new) = self.new_address(address, page, true) else { return Vec::new() };
            return vec![
                Splice {
                    bytes: markup.start..markup.start + 1,
                    text: format!("<a href=\"{new}\">"),
                },
                Splice { bytes: words_end..markup.end, text: "</a>".to_owned() },
            ];
        }
        let is_html = matches!(kind, ReferenceKind::Attribute);
        if let Some(bytes) = address_bytes
            && let Some(text) = self.new_address(address, page, is_html)
        {
            return vec![Splice { bytes: bytes.clone(), text }];
        }
        Vec::new()
    }

    /// What an address should be, unless it can stay as it is.
    fn new_address(&mut self, address: &str, from: &SourcePage, is_html: bool) -> Option<String> {
        let (path, anchor) = split_anchor(address);
        let name = match (path, anchor) {
            ("", "") => return None,
            ("", _) => from.name.clone(),
            _ => resolve(path, &from.name)?,
        };
        let Some(to) = self.place_of(&name) else {
            // A picture or a handout stays where it is, while the page moves a folder down.
            if self.generator != Generator::MkDocs || !is_html {
                return None;
            }
            let way = encoded(&relative(&name, &mkdocs_folder(&from.name)));
            return Some(way + &address[path.len()..]);
        };
        let to_name = &self.pages[to].name;
        if anchor.is_empty() {
            return Some(self.way(to_name, &from.name, is_html));
        }
        let way = if *to_name == from.name {
            String::new()
        } else {
            self.way(to_name, &from.name, is_html)
        };
        Some(format!("{way}#{}", self.use_anchor(to, anchor)))
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        // A Word file's or a spreadsheet's page has a second ending.
        self.places.get(name).or_else(|| self.places.get(&*format!("{name}.md"))).copied()
    }

    /// The address of one page from another.
    fn way(&self, to: &str, from: &str, is_html: bool) -> String {
        let way = match self.generator {
            Generator::MkDocs if is_html => relative(&mkdocs_folder(to), &mkdocs_folder(from)),
            Generator::MkDocs => relative(to, from),
            Generator::MdBook => relative(&mdbook_name(to), from),
        };
        if way.is_empty() { "./".to_owned() } else { encoded(&way) }
    }

    /// The new anchor of the heading that had an old one. Any other anchor stays as it is.
    fn use_anchor(&mut self, page: usize, old: &str) -> String {
        let decoded = percent_decode_str(old).decode_utf8_lossy();
        let Some(new) = self.pages[page].anchors.replacing(&decoded) else { return old.to_owned() };
        self.used_anchors[page].insert(new);
        new.to_owned()
    }
}

/// The splices that leave only a reference's words, if it has any.
fn without_address(Reference { markup, kind, .. }: &Reference) -> Vec<Splice> {
    match *kind {
        ReferenceKind::Link { words_end, .. } => vec![
            Splice::removal(markup.start..markup.start + 1),
            Splice::removal(words_end..markup.end),
        ],
        _ => vec![Splice::removal(markup.clone())],
    }
}

fn split_anchor(address: &str) -> (&str, &str) {
    address.split_once('#').unwrap_or((address, ""))
}

/// The name within the book that a path leads to from a page, unless it leads out of the book.
pub fn resolve(path: &str, from: &str) -> Option<String> {
    if path.starts_with('/') || path.contains([':', '?']) {
        return None;
    }
    let path = percent_decode_str(path).decode_utf8_lossy();
    let mut steps = Vec::new();
    for step in split_name(from).0.split('/').chain(path.split('/')) {
        match step {
            "" | "." => {}
            ".." => {
                steps.pop()?;
            }
            _ => steps.push(step),
        }
    }
    // Anything else is an address in the finished site, such as `../feats/`.
    let is_file = steps.last()?.contains('.');
    is_file.then(|| steps.join("/"))
}

fn folder_and_stem(name: &str) -> (&str, &str) {
    let (folder, file_name) = split_name(name);
    (folder, file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem))
}

/// The folder of the site in which MkDocs puts a page, with its last slash.
fn mkdocs_folder(name: &str) -> String {
    match folder_and_stem(name) {
        (folder, "index" | "README") => folder.to_owned(),
        (folder, stem) => format!("{folder}{stem}/"),
    }
}

/// What a link must call a page in mdBook, which follows only links that end in `.md`.
fn mdbook_name(name: &str) -> String {
    let (folder, stem) = folder_and_stem(name);
    let stem = if stem.eq_ignore_ascii_case("README") { "index" } else { stem };
    format!("{folder}{stem}.md")
}
