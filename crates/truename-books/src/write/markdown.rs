//! The book's own files with links put in, and nothing else changed.

use std::ops::Range;
use std::path::{self, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use truename::names::collapse_spaces;
use truename::rules::EntryId;

use super::INDEX_FILE;
use crate::book::Chapter;
use crate::read::files::with_slashes;
use crate::{Book, Linked};

const UNSAFE_IN_ADDRESS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// How a link is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkStyle {
    /// `[Dodge](feats.md#dodge)`
    Markdown,
    /// `[[feats#Dodge {.feat}|Dodge]]`, as Obsidian reads it.
    Wiki,
}

/// How to write a book as Markdown.
#[derive(Clone, Copy, Debug)]
pub struct MarkdownOptions<'a> {
    /// How a link is written.
    pub style: LinkStyle,
    /// Whether to link only the first mention of each target in an entry.
    pub first_only: bool,
    /// Where the pages will be put. Links to the books that this one uses start from there.
    pub folder: &'a Path,
}

/// A file to write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// Its name within the output folder.
    pub name: String,
    /// Its contents, in the encoding of its source.
    pub bytes: Vec<u8>,
}

struct Link {
    span: Range<usize>,
    target: EntryId,
    in_table: bool,
}

/// Where each entry is, for a link to it.
pub(super) struct Addresses<'a> {
    book: &'a Book,
    style: LinkStyle,
    /// Each chapter's path from the output folder.
    paths: Vec<String>,
    /// Each chapter's headings' anchors.
    anchors: Vec<Vec<String>>,
}

impl Linked<'_> {
    /// The book's own files with their links, and an index.
    pub fn pages(&self, options: &MarkdownOptions) -> Vec<Page> {
        let addresses = Addresses::new(self.book, options);
        let chapters = self.book.chapters.par_iter().zip(self.links_by_chapter(options.first_only));
        let pages = chapters.filter(|(chapter, _)| chapter.is_own).map(|(chapter, links)| {
            let file = &chapter.file;
            let (mut text, mut copied) = (String::new(), 0);
            for Link { span, target, in_table } in links {
                if span.start >= copied && is_safe_to_link(&file.text, &span) {
                    text.push_str(&file.text[copied..span.start]);
                    // A wiki link cannot follow a bracket.
                    let is_plain = text.ends_with('[') || file.text[span.end..].starts_with(']');
                    let link =
                        addresses.link(&file.text[span.clone()], target, &file.name, is_plain);
                    text.push_str(&if in_table && link.starts_with("[[") {
                        link.replace('|', "\\|")
                    } else {
                        link
                    });
                    copied = span.end;
                }
            }
            text.push_str(&file.text[copied..]);
            Page { name: file.name.clone(), bytes: file.encode(text) }
        });
        let mut pages: Vec<Page> = pages.collect();
        pages
            .push(Page { name: INDEX_FILE.to_owned(), bytes: self.index(&addresses).into_bytes() });
        pages
    }

    fn links_by_chapter(&self, first_only: bool) -> Vec<Vec<Link>> {
        let chapters = &self.book.chapters;
        let mut links: Vec<Vec<Link>> = chapters.iter().map(|_| Vec::new()).collect();
        let mut add = |chapter: usize, block: usize, span, target| {
            links[chapter].push(Link {
                span,
                target,
                in_table: chapters[chapter].document.blocks[block].in_table,
            });
        };
        for (chapter, block, tree) in &self.book.lines {
            for leaf in tree.leaves() {
                if let Some((span, target)) = leaf.name_span.clone().zip(leaf.target.found()) {
                    add(*chapter, *block, span, target);
                }
            }
        }
        let mut seen = FxHashSet::default();
        for placed in &self.mentions {
            let Some(target) = placed.mention.resolution.found() else { continue };
            let is_wanted = !first_only || seen.insert((placed.chapter, placed.citing, target));
            if is_wanted && !placed.mention.linked {
                add(placed.chapter, placed.block, placed.mention.span.clone(), target);
            }
        }
        links.iter_mut().for_each(|links| links.sort_by_key(|link| link.span.start));
        links
    }
}

/// Whether brackets round some words would leave the markup beside them meaning what it did.
fn is_safe_to_link(text: &str, span: &Range<usize>) -> bool {
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let (outer_before, outer_after) =
        (before.trim_end_matches(['*', '_', '~']), after.trim_start_matches(['*', '_', '~']));
    let is_in_word =
        |letter: char| letter.is_alphanumeric() || ('\u{300}'..='\u{36f}').contains(&letter);
    let breaks_emphasis = (outer_before.len() < before.len() && outer_before.ends_with(is_in_word))
        || (outer_after.len() < after.len() && outer_after.starts_with(is_in_word));
    !breaks_emphasis
        && !before.ends_with(['!', '\\', ']', '^', '&', '<'])
        && !text[span.clone()].contains(['[', ']', '`'])
}

impl<'a> Addresses<'a> {
    fn new(book: &'a Book, options: &MarkdownOptions) -> Self {
        let real = |path: &Path| path.canonicalize().or_else(|_| path::absolute(path)).ok();
        let folder = real(options.folder);
        let path = |chapter: &Chapter| {
            let from_folder = |folder| pathdiff::diff_paths(real(&chapter.file.path)?, folder);
            let used = folder.as_ref().filter(|_| !chapter.is_own).and_then(from_folder);
            used.map_or_else(|| chapter.file.name.clone(), |path| with_slashes(&path))
        };
        Self {
            book,
            style: options.style,
            paths: book.chapters.iter().map(path).collect(),
            anchors: book.chapters.iter().map(|chapter| anchors(chapter, options.style)).collect(),
        }
    }

    /// A link from the page called `from`. `words` are Markdown already.
    pub fn link(&self, words: &str, target: EntryId, from: &str, is_plain: bool) -> String {
        let (path, anchor) = match self.book.places.get(target.index()) {
            Some(&(chapter, heading)) => {
                (self.paths[chapter].as_str(), self.anchors[chapter][heading].clone())
            }
            None => (
                INDEX_FILE,
                anchor(&super::index::stub_title(self.book.rules(), target), self.style),
            ),
        };
        let folder = Path::new(from).parent().unwrap_or(Path::new(""));
        let relative =
            pathdiff::diff_paths(path, folder).filter(|_| path != from).unwrap_or_default();
        let relative = with_slashes(&relative);
        let fits_wiki = !relative.contains(['#', '|', '[', ']', '^'])
            && !words.contains(['\n', '\r', '\\', '|']);
        if self.style == LinkStyle::Wiki && fits_wiki && !is_plain {
            return format!(
                "[[{}#{anchor}|{words}]]",
                relative.strip_suffix(".md").unwrap_or(&relative)
            );
        }
        let encode = |text| utf8_percent_encode(text, UNSAFE_IN_ADDRESS).to_string();
        let parts: Vec<String> = anchor.split('#').map(encode).collect();
        format!("[{words}]({}#{})", encode(&relative), parts.join("#"))
    }
}

/// Markdown tools number the repeats of a heading. Obsidian tells them apart by those above them.
fn anchors(chapter: &Chapter, style: LinkStyle) -> Vec<String> {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    let mut open: Vec<(usize, String)> = Vec::new();
    let headings = chapter.document.headings.iter().map(|heading| {
        let own =
            anchor(if style == LinkStyle::Wiki { &heading.text } else { &heading.name }, style);
        open.retain(|(level, _)| *level < heading.level);
        open.push((heading.level, own.clone()));
        if let Some(id) = heading.attributes.id.clone().filter(|_| style == LinkStyle::Markdown) {
            return id;
        }
        match (*counts.entry(own.clone()).and_modify(|count| *count += 1).or_default(), style) {
            (0, _) => own,
            (repeat, LinkStyle::Markdown) => format!("{own}-{repeat}"),
            (_, LinkStyle::Wiki) => {
                open.iter().map(|(_, anchor)| anchor.as_str()).collect::<Vec<_>>().join("#")
            }
        }
    });
    headings.collect()
}

fn anchor(title: &str, style: LinkStyle) -> String {
    match style {
        LinkStyle::Markdown => {
            let is_dropped =
                |letter: char| !letter.is_alphanumeric() && !matches!(letter, ' ' | '-' | '_');
            title.to_lowercase().replace(is_dropped, "").replace(' ', "-")
        }
        LinkStyle::Wiki => {
            let kept =
                title.replace(['#', '|', '^', ':', '%', '[', ']', '\\', '<', '>', '`', '*'], " ");
            collapse_spaces(&kept)
        }
    }
}
