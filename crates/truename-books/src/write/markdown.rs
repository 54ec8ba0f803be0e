//! The book's own files with links put in, and nothing else changed.

use std::ops::Range;
use std::path::{self, Path};

use rayon::prelude::*;
use truename::rules::EntryId;

use super::Page;
use crate::anchors::{LinkStyle, anchor, anchors};
use crate::book::Chapter;
use crate::linked::Link;
use crate::read::file::File;
use crate::read::files::{INDEX_FILE, with_slashes};
use crate::site::addresses::encoded;
use crate::{Book, Linked};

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

/// Where each entry is, for a link to it.
pub(super) struct Targets<'a> {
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
        self.encoded_pages(options, File::encode)
    }

    /// The same, all in UTF-8.
    pub fn pages_in_utf8(&self, options: &MarkdownOptions) -> Vec<Page> {
        self.encoded_pages(options, |_, text| text.into_bytes())
    }

    fn encoded_pages(
        &self,
        options: &MarkdownOptions,
        encode: fn(&File, String) -> Vec<u8>,
    ) -> Vec<Page> {
        let targets = Targets::new(self.book, options);
        let chapters = self.book.chapters.par_iter().zip(self.links_by_chapter(options.first_only));
        let pages = chapters.filter(|(chapter, _)| chapter.is_own).map(|(chapter, links)| {
            let (file, name) = (&chapter.file, chapter.file.markdown_name());
            let (mut text, mut copied) = (String::new(), 0);
            for Link { span, target, in_table, is_written } in links {
                if !is_written && span.start >= copied && is_safe_to_link(&file.text, &span) {
                    text.push_str(&file.text[copied..span.start]);
                    // A wiki link cannot follow a bracket.
                    let is_plain = text.ends_with('[') || file.text[span.end..].starts_with(']');
                    let link = targets.link(&file.text[span.clone()], target, &name, is_plain);
                    text.push_str(&if in_table && link.starts_with("[[") {
                        link.replace('|', "\\|")
                    } else {
                        link
                    });
                    copied = span.end;
                }
            }
            text.push_str(&file.text[copied..]);
            Page { name, bytes: encode(file, text) }
        });
        let mut pages: Vec<Page> = pages.collect();
        pages.push(Page { name: INDEX_FILE.to_owned(), bytes: self.index(&targets).into_bytes() });
        pages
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

impl<'a> Targets<'a> {
    fn new(book: &'a Book, options: &MarkdownOptions) -> Self {
        let real = |path: &Path| path.canonicalize().or_else(|_| path::absolute(path)).ok();
        let folder = real(options.folder);
        let path = |chapter: &Chapter| {
            let from_folder = |folder| pathdiff::diff_paths(real(&chapter.file.path)?, folder);
            let used = folder.as_ref().filter(|_| !chapter.is_own).and_then(from_folder);
            used.map_or_else(|| chapter.file.markdown_name(), |path| with_slashes(&path))
        };
        Self {
            book,
            style: options.style,
            paths: book.chapters.iter().map(path).collect(),
            anchors: book
                .chapters
                .iter()
                .map(|chapter| anchors(&chapter.document.headings, options.style))
                .collect(),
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
        let is_here = path == from && !anchor.is_empty();
        let relative = pathdiff::diff_paths(path, folder).filter(|_| !is_here).unwrap_or_default();
        let mark = if anchor.is_empty() { "" } else { "#" };
        let relative = with_slashes(&relative);
        let fits_wiki = !relative.contains(['#', '|', '[', ']', '^'])
            && !words.contains(['\n', '\r', '\\', '|']);
        if self.style == LinkStyle::Wiki && fits_wiki && !is_plain {
            return format!(
                "[[{}{mark}{anchor}|{words}]]",
                relative.strip_suffix(".md").unwrap_or(&relative)
            );
        }
        let parts: Vec<String> = anchor.split('#').map(encoded).collect();
        format!("[{words}]({}{mark}{})", encoded(&relative), parts.join("#"))
    }
}
