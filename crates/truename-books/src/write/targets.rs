//! The address of each entry, and the link that leads there from any page.

use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;

use truename::rules::{EntryId, Rulebook};

use super::encoded;
use crate::anchors::{LinkStyle, github_anchors, github_slug, wiki_anchor, wiki_anchors};
use crate::book::{Book, Place};
use crate::chapter::Chapter;
use crate::document::{Heading, RunOrigin};
use crate::read::file::Format;
use crate::read::files::{INDEX_FILE, with_slashes};

/// The syntax of one link, which must suit the place where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LinkSyntax {
    /// That of the book's style.
    Usual,
    /// The same in a table, where a bar would end the cell.
    InTable,
    /// Markdown's own, where a wiki link cannot stand.
    Markdown,
    Html,
}

/// The page that a link is written in.
#[derive(Clone, Copy)]
pub struct CitingPage<'a> {
    pub name: &'a str,
    /// A public page never links to a draft. The link would give away the draft's path, and would
    /// be dead once the book was published without it.
    pub is_public: bool,
}

pub struct Targets<'a> {
    book: &'a Book,
    pub style: LinkStyle,
    /// Each chapter's path from the output folder, if a link may lead there.
    paths: Vec<Option<String>>,
    /// Each chapter's headings' anchors, made when they are first wanted.
    anchors: Vec<OnceLock<Vec<String>>>,
    /// Whether the index is written, which links to stubs lead to.
    pub has_index: bool,
}

impl<'a> Targets<'a> {
    /// For pages that will be put in `folder`, and may link to the books that theirs uses.
    pub fn in_folder(book: &'a Book, style: LinkStyle, folder: &Path) -> Self {
        let folder = real_path(folder);
        let paths = book.chapters.iter().map(|chapter| Some(path_from(folder.as_deref(), chapter)));
        // An index in a lone file's own folder would belong to the whole folder.
        let is_lone_file_in_place = book.is_one_file && own_folder(book) == folder;
        Self::new(book, style, paths.collect(), !is_lone_file_in_place)
    }

    /// For pages that may link only to the index, and to the chapters that pass a test.
    pub fn among(book: &'a Book, is_reachable: impl Fn(&Chapter) -> bool) -> Self {
        let path = |chapter: &Chapter| is_reachable(chapter).then(|| chapter.file.markdown_name());
        Self::new(book, LinkStyle::Markdown, book.chapters.iter().map(path).collect(), true)
    }

    fn new(book: &'a Book, style: LinkStyle, paths: Vec<Option<String>>, has_index: bool) -> Self {
        let anchors = book.chapters.iter().map(|_| OnceLock::new()).collect();
        Self { book, style, paths, anchors, has_index }
    }

    /// Whether a public page may name an entry, or any that a stub stands for, and link to it.
    pub fn is_published(&self, entry: EntryId) -> bool {
        match self.book.place(entry) {
            Some(place) => self.paths[place.chapter].is_some() && self.book.is_public(entry),
            None => self.book.rules().members(entry).iter().any(|&one| self.is_published(one)),
        }
    }

    /// A link, unless none may lead there. `words` are Markdown or HTML already.
    pub fn link(
        &self,
        words: &str,
        target: EntryId,
        from: CitingPage,
        syntax: LinkSyntax,
    ) -> Option<String> {
        if from.is_public && !self.is_published(target) {
            return None;
        }
        let (page, anchor) = self.address(target)?;
        let is_on_this_page = page == from.name && !anchor.is_empty();
        let path = if is_on_this_page { String::new() } else { relative(page, from.name) };
        Some(match (self.style, syntax) {
            (LinkStyle::Wiki, _) => obsidian_link(words, path, &anchor, syntax),
            (_, LinkSyntax::Html) => format!("<a href=\"{}\">{words}</a>", url(&path, &anchor)),
            _ => format!("[{words}]({})", url(&path, &anchor)),
        })
    }

    /// The page that an entry is on, and its anchor there. That of a whole file is empty.
    fn address(&self, target: EntryId) -> Option<(&str, String)> {
        if let Some(place) = self.book.place(target) {
            return Some((self.paths[place.chapter].as_ref()?, self.anchor(place)));
        }
        if !self.has_index || !self.is_published(target) {
            return None;
        }
        let title = stub_title(self.book.rules(), target);
        let anchor = match self.style {
            LinkStyle::Markdown => github_slug(&title),
            LinkStyle::Wiki => wiki_anchor(&title),
        };
        Some((INDEX_FILE, anchor))
    }

    fn anchor(&self, place: Place) -> String {
        let file = &self.book.chapters[place.chapter].file;
        let Some(heading) = place.section.checked_sub(1) else { return String::new() };
        if self.would_show_comment(&file.text, &file.document.headings[heading]) {
            return String::new();
        }
        let anchors = self.anchors[place.chapter].get_or_init(|| match (self.style, file.format) {
            (LinkStyle::Markdown, _) => github_anchors(&file.document),
            (LinkStyle::Wiki, Format::Markdown) => wiki_anchors(&file.document, &file.text),
            (LinkStyle::Wiki, _) => wiki_anchors(&file.document, ""),
        });
        anchors[heading].clone()
    }

    /// Whether a heading's anchor would hold a comment of the author's, so that its file must do.
    fn would_show_comment(&self, source: &str, heading: &Heading) -> bool {
        let RunOrigin::Bytes { start, end } = heading.origin else { return false };
        let markup = source.get(start as usize..end as usize).unwrap_or_default();
        markup.contains("%%") || (self.style == LinkStyle::Wiki && markup.contains("<!--"))
    }
}

/// The heading of a stub's section in the index.
pub fn stub_title(rules: &Rulebook, stub: EntryId) -> String {
    format!("{} ({})", rules.entry(stub).name, rules.kind_name(stub))
}

/// The way to one page from another. Both paths are from the output folder.
pub fn relative(path: &str, from: &str) -> String {
    let (mut path, mut from) = (path, from);
    while let Some((folder, rest)) = path.split_once('/')
        && let Some((from_folder, from_rest)) = from.split_once('/')
        && folder == from_folder
    {
        (path, from) = (rest, from_rest);
    }
    "../".repeat(from.matches('/').count()) + path
}

/// The output folder may not be there yet.
fn real_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().or_else(|_| path::absolute(path)).ok()
}

fn own_folder(book: &Book) -> Option<PathBuf> {
    real_path(&book.chapters.first()?.file.path.with_file_name("."))
}

/// The book's own chapters are written to the output folder, and those that it uses stay put.
fn path_from(folder: Option<&Path>, chapter: &Chapter) -> String {
    if !chapter.is_own
        && let Some(folder) = folder
        && let Some(real) = real_path(&chapter.file.path)
        && let Some(path) = pathdiff::diff_paths(real, folder)
    {
        return with_slashes(&path);
    }
    chapter.file.markdown_name()
}

fn url(path: &str, anchor: &str) -> String {
    let mut url = encoded(path);
    if !anchor.is_empty() {
        // Obsidian's anchor for a repeated heading has several parts.
        for part in anchor.split('#') {
            url.extend(["#", &encoded(part)]);
        }
    }
    url
}

/// A wiki link, or where none can stand, the nearest thing that Obsidian follows.
fn obsidian_link(words: &str, mut path: String, anchor: &str, syntax: LinkSyntax) -> String {
    // Obsidian looks for any other path from the top of the vault, where another note may have it.
    if !path.is_empty() && !path.starts_with("../") {
        path.insert_str(0, "./");
    }
    let note = path.strip_suffix(".md").unwrap_or(&path);
    let address = if anchor.is_empty() { note.to_owned() } else { format!("{note}#{anchor}") };
    let fits_in_brackets =
        !path.contains(['#', '|', '[', ']', '^']) && !words.contains(['\n', '\r', '\\', '|', '&']);
    match syntax {
        LinkSyntax::Usual if fits_in_brackets => format!("[[{address}|{words}]]"),
        LinkSyntax::InTable if fits_in_brackets => format!("[[{address}\\|{words}]]"),
        // Obsidian follows only links of this class, and does not decode their addresses.
        LinkSyntax::Html => {
            let address = address.replace('&', "&amp;").replace('"', "&quot;");
            format!("<a class=\"internal-link\" href=\"{address}\">{words}</a>")
        }
        _ => format!("[{words}]({})", url(&path, anchor)),
    }
}
