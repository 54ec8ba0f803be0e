//! Leading each address to where a generator will put its page and its heading.

use std::collections::BTreeSet;
use std::ops::Range;

use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::key;

use super::draft::{Address, Draft};
use super::{Generator, split_name};
use crate::write::targets::relative;
use crate::write::{Page, encoded};

/// Keeps our anchors apart from the generator's and its theme's.
const ANCHOR_PREFIX: &str = "tn";

/// All the pages, and what their addresses have been found to lead to.
pub struct Library<'a> {
    generator: Generator,
    drafts: &'a [Draft],
    /// The names of the book's pages that are not published. A link to one becomes its words.
    withheld: &'a FxHashSet<String>,
    by_name: FxHashMap<&'a str, usize>,
    /// For each page, the place and new anchor of each heading, by its old anchor.
    anchors: Vec<FxHashMap<&'a str, (usize, String)>>,
    /// For each page, its changes.
    edits: Vec<Vec<(Range<usize>, String)>>,
    /// The page and the place of each heading that has been given its anchor.
    anchored: FxHashSet<(usize, usize)>,
    /// The names of the files that are referred to and are no pages.
    wanted: BTreeSet<String>,
}

impl<'a> Library<'a> {
    pub fn new(generator: Generator, drafts: &'a [Draft], withheld: &'a FxHashSet<String>) -> Self {
        Self {
            generator,
            drafts,
            withheld,
            by_name: drafts.iter().enumerate().map(|(at, one)| (one.name.as_str(), at)).collect(),
            anchors: drafts.iter().map(new_anchors).collect(),
            edits: drafts.iter().map(|draft| draft.tidying.clone()).collect(),
            anchored: FxHashSet::default(),
            wanted: BTreeSet::new(),
        }
    }

    /// The finished pages, and the names of the other files that they refer to.
    pub fn finish(mut self) -> (Vec<Page>, BTreeSet<String>) {
        for (from, draft) in self.drafts.iter().enumerate() {
            for address in &draft.addresses {
                let edit = self.edit(from, address);
                self.edits[from].extend(edit);
            }
        }
        let pages = self.drafts.iter().zip(self.edits).map(|(draft, edits)| Page {
            name: draft.name.clone(),
            bytes: apply(&draft.text, edits).into_bytes(),
        });
        (pages.collect(), self.wanted)
    }

    fn edit(&mut self, from: usize, address: &Address) -> Option<(Range<usize>, String)> {
        let text = &self.drafts[from].text;
        let written = &text[address.bytes.clone()];
        if let Some(link) = address.link.clone()
            && let Some(words) =
                text[link.start + 1..link.end].strip_suffix(&format!("]({written})"))
        {
            let path = written.split('#').next().unwrap_or(written);
            if resolve(path, &self.drafts[from].name)
                .is_some_and(|name| self.withheld.contains(&name))
            {
                return Some((link, words.to_owned()));
            }
            if address.is_in_html && self.generator == Generator::MkDocs && !written.contains('"') {
                let new = self.lead(from, written, true)?;
                return Some((link, format!("<a href=\"{new}\">{words}</a>")));
            }
        }
        Some((address.bytes.clone(), self.lead(from, written, address.is_html)?))
    }

    /// What an address should be, if it leads to one of the book's files.
    fn lead(&mut self, from: usize, written: &str, is_html: bool) -> Option<String> {
        let own = &self.drafts[from];
        let (path, fragment) = written.split_once('#').unwrap_or((written, ""));
        let name = if path.is_empty() { own.name.clone() } else { resolve(path, &own.name)? };
        // A Word file's or a spreadsheet's page has a second ending.
        let page = |name: &str| self.by_name.get(name).copied();
        let to = page(&name).or_else(|| page(&format!("{name}.md")));
        let mut new = match to {
            Some(to) if to == from && !fragment.is_empty() => String::new(),
            Some(_) if written.len() <= "#".len() => return None,
            Some(to) => self.way(&self.drafts[to].name, &own.name, is_html),
            None => {
                let way = relative(&name, &mkdocs_folder(&own.name));
                if own.shown.contains(written) {
                    self.wanted.insert(name);
                }
                let is_moved = self.generator == Generator::MkDocs && is_html;
                return is_moved.then(|| encoded(&way)).filter(|_| fragment.is_empty());
            }
        };
        if !fragment.is_empty() {
            let anchor = self.anchor(to?, &percent_decode_str(fragment).decode_utf8_lossy());
            new.extend(["#", anchor.as_deref().unwrap_or(fragment)]);
        }
        Some(new)
    }

    /// The address of one page from another.
    fn way(&self, to: &str, from: &str, is_html: bool) -> String {
        let way = match self.generator {
            Generator::MkDocs if is_html => relative(&mkdocs_folder(to), &mkdocs_folder(from)),
            Generator::MkDocs => relative(to, from),
            // It renames a README, and not the links to one. It follows only links that end in `.md`.
            Generator::MdBook => match without_ending(to) {
                (folder, stem) if stem.eq_ignore_ascii_case("README") => {
                    relative(&format!("{folder}index.md"), from)
                }
                (folder, stem) => relative(&format!("{folder}{stem}.md"), from),
            },
        };
        if way.is_empty() { "./".to_owned() } else { encoded(&way) }
    }

    /// The new anchor of the heading that had an old one. It is written into its page.
    fn anchor(&mut self, page: usize, old: &str) -> Option<String> {
        let (heading, anchor) = self.anchors[page].get(old)?;
        if self.anchored.insert((page, *heading)) {
            let start = self.drafts[page].headings[*heading].start;
            self.edits[page].push((start..start, format!("<span id=\"{anchor}\"></span>")));
        }
        Some(anchor.clone())
    }
}

/// They are in ASCII, since MkDocs takes a link to any other for a broken one.
fn new_anchors(draft: &Draft) -> FxHashMap<&str, (usize, String)> {
    let (mut anchors, mut counts) = (FxHashMap::default(), FxHashMap::default());
    for (place, heading) in draft.headings.iter().enumerate() {
        let mut stem = format!("{ANCHOR_PREFIX}-{}", key(&heading.name).replace(' ', "-"));
        stem.retain(|letter| letter.is_ascii_alphanumeric() || letter == '-');
        let count = counts.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
        let anchor = if *count == 1 { stem } else { format!("{stem}_{count}") };
        anchors.entry(heading.old_anchor.as_str()).or_insert((place, anchor));
    }
    anchors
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
            ".." => drop(steps.pop()?),
            _ => steps.push(step),
        }
    }
    // Anything else is an address in the finished site, such as `../feats/`.
    steps.last()?.contains('.').then(|| steps.join("/"))
}

fn without_ending(name: &str) -> (&str, &str) {
    let (folder, own) = split_name(name);
    (folder, own.rsplit_once('.').map_or(own, |(stem, _)| stem))
}

/// The folder of the site in which MkDocs puts a page, with its last slash.
fn mkdocs_folder(name: &str) -> String {
    match without_ending(name) {
        (folder, "index" | "README") => folder.to_owned(),
        (folder, stem) => format!("{folder}{stem}/"),
    }
}

fn apply(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
    for (bytes, new) in &edits {
        if bytes.start >= copied {
            edited.extend([&text[copied..bytes.start], new]);
            copied = bytes.end;
        }
    }
    edited + &text[copied..]
}
