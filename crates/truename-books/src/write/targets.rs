//! The address of each entry, and the link that leads there from any page.

use std::path::{self, Path};
use std::sync::OnceLock;

use truename::rules::EntryId;

use super::encoded;
use super::index::stub_title;
use super::markdown::MarkdownOptions;
use crate::anchors::{LinkStyle, github_anchors, github_slug, wiki_anchor, wiki_anchors};
use crate::book::Book;
use crate::chapter::Chapter;
use crate::document::RunOrigin;
use crate::read::file::Format;
use crate::read::files::{INDEX_FILE, with_slashes};

/// The syntax of one link, which must suit the place where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// That of the book's style.
    Usual,
    /// The same in a table, where a bar would end the cell.
    InTable,
    /// Markdown's own, where a wiki link cannot stand.
    Markdown,
    Html,
}

pub struct Targets<'a> {
    book: &'a Book,
    style: LinkStyle,
    /// Each chapter's path from the output folder.
    paths: Vec<String>,
    /// Each chapter's headings' anchors, made when they are first wanted.
    anchors: Vec<OnceLock<Vec<String>>>,
    /// Whether the index is written, which links to stubs lead to.
    pub has_index: bool,
    /// For each chapter, whether a link may lead there. If this is empty, any may.
    is_reachable: Vec<bool>,
}

impl<'a> Targets<'a> {
    pub fn new(book: &'a Book, options: &MarkdownOptions) -> Self {
        let real = |path: &Path| path.canonicalize().or_else(|_| path::absolute(path)).ok();
        let folder = real(options.folder);
        let path = |chapter: &Chapter| {
            let from_folder = |folder| pathdiff::diff_paths(real(&chapter.file.path)?, folder);
            let used = folder.as_ref().filter(|_| !chapter.is_own).and_then(from_folder);
            used.map_or_else(|| chapter.file.markdown_name(), |path| with_slashes(&path))
        };
        // An index in a lone file's own folder belongs to the whole folder.
        let own_folder = || real(&book.chapters.first()?.file.path.with_file_name("."));
        Self {
            book,
            style: options.style,
            paths: book.chapters.iter().map(path).collect(),
            anchors: book.chapters.iter().map(|_| OnceLock::new()).collect(),
            has_index: !book.is_one_file || own_folder() != folder,
            is_reachable: Vec::new(),
        }
    }

    /// Lets links lead only to the index, and to the chapters that are true here.
    pub fn limit_to(&mut self, chapters: Vec<bool>) {
        (self.is_reachable, self.has_index) = (chapters, true);
    }

    /// Whether a link may lead to an entry, or to any that a stub stands for.
    fn reaches(&self, entry: EntryId) -> bool {
        match self.book.place(entry) {
            Some(place) => self.is_reachable.get(place.chapter) != Some(&false),
            None => self.book.rules().members(entry).iter().any(|&member| self.reaches(member)),
        }
    }

    /// Whether an entry belongs in the index.
    pub fn lists(&self, entry: EntryId) -> bool {
        self.book.is_public(entry) && self.reaches(entry)
    }

    /// The page that an entry is on, and its anchor there. A whole file needs none.
    fn address(&self, target: EntryId) -> Option<(&str, String)> {
        if !self.reaches(target) {
            return None;
        }
        let Some(place) = self.book.place(target) else {
            let title = stub_title(self.book.rules(), target);
            let anchor = if self.style == LinkStyle::Wiki {
                wiki_anchor(&title)
            } else {
                github_slug(&title)
            };
            return self.has_index.then_some((INDEX_FILE, anchor));
        };
        let file = &self.book.chapters[place.chapter].file;
        let anchors = self.anchors[place.chapter].get_or_init(|| match self.style {
            LinkStyle::Markdown => github_anchors(&file.document),
            LinkStyle::Wiki if file.format == Format::Markdown => {
                wiki_anchors(&file.document, &file.text)
            }
            LinkStyle::Wiki => wiki_anchors(&file.document, ""),
        });
        // The anchor of a heading with a comment would hold the comment, so the file must do.
        let is_plain = |heading: &usize| {
            let RunOrigin::Bytes { start, end } = file.document.headings[*heading].origin else {
                return true;
            };
            let markup = file.text.get(start as usize..end as usize).unwrap_or_default();
            !markup.contains("%%") && (self.style != LinkStyle::Wiki || !markup.contains("<!--"))
        };
        let heading = place.section.checked_sub(1).filter(is_plain);
        let anchor = heading.map(|heading| anchors[heading].clone());
        Some((&self.paths[place.chapter], anchor.unwrap_or_default()))
    }

    /// A link from the page called `from`. `words` are Markdown or HTML already.
    pub fn link(&self, words: &str, target: EntryId, from: &str, form: Form) -> Option<String> {
        let (path, anchor) = self.address(target)?;
        let path =
            if path == from && !anchor.is_empty() { String::new() } else { relative(path, from) };
        let mark = if anchor.is_empty() { "" } else { "#" };
        let is_wiki = self.style == LinkStyle::Wiki;
        // Obsidian looks for any other path from the top of the vault, where another note may have it.
        let start = if is_wiki && !path.is_empty() && !path.starts_with("../") { "./" } else { "" };
        let note = path.strip_suffix(".md").unwrap_or(&path);
        let fits_wiki = !path.contains(['#', '|', '[', ']', '^'])
            && !words.contains(['\n', '\r', '\\', '|', '&']);
        let address = || {
            let parts: Vec<String> = anchor.split('#').map(encoded).collect();
            format!("{start}{}{mark}{}", encoded(&path), parts.join("#"))
        };
        Some(match form {
            Form::Usual if is_wiki && fits_wiki => {
                format!("[[{start}{note}{mark}{anchor}|{words}]]")
            }
            Form::InTable if is_wiki && fits_wiki => {
                format!("[[{start}{note}{mark}{anchor}\\|{words}]]")
            }
            // Obsidian follows only links of this class, and does not decode their addresses.
            Form::Html if is_wiki => {
                let address = format!("{start}{note}{mark}{anchor}")
                    .replace('&', "&amp;")
                    .replace('"', "&quot;");
                format!("<a class=\"internal-link\" href=\"{address}\">{words}</a>")
            }
            Form::Html => format!("<a href=\"{}\">{words}</a>", address()),
            _ => format!("[{words}]({})", address()),
        })
    }
}

/// The way to one page from another. Both paths are from the output folder.
pub fn relative(path: &str, from: &str) -> String {
    let (mut path, mut from) = (path, from);
    while let (Some((folder, rest)), Some((own, own_rest))) =
        (path.split_once('/'), from.split_once('/'))
        && folder == own
    {
        (path, from) = (rest, own_rest);
    }
    "../".repeat(from.matches('/').count()) + path
}
