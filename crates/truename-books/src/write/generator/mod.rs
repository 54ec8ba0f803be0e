//! A book as the source folder of a site generator.
//!
//! Each generator has its own rules for a heading's anchor, which change with its version and its
//! settings. So none is imitated here. A heading that is linked to is given an anchor of its own.
//!
//! 1. The book is linked as Markdown, with GitHub's anchors, but only to pages that will be built.
//! 2. Each [`page`] gets its [`headings`]' new anchors, and loses its comments.
//! 3. [`scan`] finds its addresses, truename's own marks, and what is [`hidden`].
//! 4. [`addresses`] leads each address, ours or the author's, to the new anchor of its heading.
//! 5. The [`contents`], and the files that the pages refer to, are added.
//!
//! ```text
//! feats.md    ## Dodge {.feat}             ## <span id="tn-dodge"></span>Dodge
//! play.md     Use Dodge. %% or Parry %%    Use [Dodge](feats.md#tn-dodge).
//! ```

mod addresses;
mod contents;
mod headings;
mod hidden;
mod page;
mod scan;

use rustc_hash::FxHashSet;

use self::contents::FRONT_FILE;
use self::page::{PageMaker, SourcePage};
use super::attached::add_attachments;
use super::edits::link_splices;
use super::index::index_page;
use super::markdown::converted;
use super::targets::Targets;
use super::{Page, split_name};
use crate::book::Book;
use crate::chapter::Chapter;
use crate::linked::{Linked, NewLink};
use crate::read::file::Format;
use crate::read::files::{Files, INDEX_FILE, attached};
use crate::threads::*;

/// A program that makes a site of Markdown files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Generator {
    /// MkDocs, with its usual addresses, which end in a slash.
    MkDocs,
    /// mdBook.
    MdBook,
}

/// Which of a book's chapters a generator is given, and which of those it will build.
struct Selection<'a> {
    book: &'a Book,
    generator: Generator,
    /// The author's own `SUMMARY.md`, if the generator reads one.
    summary: Option<&'a Chapter>,
    /// The pages that it lists.
    listed: FxHashSet<String>,
}

impl Linked<'_> {
    /// All that a generator needs in its source folder. The pages are in UTF-8, and drafts are left
    /// out. `files` are those that the book was loaded from.
    #[doc(hidden)]
    pub fn pages_for(&self, generator: Generator, files: &Files, first_only: bool) -> Vec<Page> {
        let book = self.book;
        let selection = Selection::new(book, generator);
        let targets = Targets::among(book, |chapter| selection.is_built(chapter));
        let is_vault = files.folders.first().is_some_and(|folder| folder.is_vault);
        let maker = PageMaker { generator, kinds: book.rules().taxonomy(), is_vault };

        let chapters = book.chapters.par_iter().enumerate();
        let (mut sources, pictures): (Vec<SourcePage>, Vec<Vec<Page>>) = chapters
            .filter(|(_, chapter)| selection.is_copied(chapter))
            .map(|(place, chapter)| {
                page_and_pictures(chapter, &self.new_links(place, first_only), &targets, &maker)
            })
            .unzip();
        sources.push(maker.composed(INDEX_FILE.to_owned(), &index_page(self, &targets)));
        if selection.summary.is_none() && !contents::has_front_page(&sources) {
            let text = contents::front_page(book.title(), &sources);
            sources.push(maker.composed(FRONT_FILE.to_owned(), &text));
        }

        let withheld = selection.withheld();
        let mut pages = addresses::finish(generator, &sources, &withheld);
        if generator == Generator::MdBook {
            pages.push(match selection.summary {
                Some(summary) => contents::adapted_summary(summary, &withheld),
                None => contents::new_summary(book.title(), &sources),
            });
        }
        pages.extend(pictures.into_iter().flatten());
        pages.extend(licences(book));
        add_attachments(&mut pages, book.chapters.iter().filter(|one| selection.is_copied(one)));
        pages
    }
}

/// A chapter's page, and the pictures that were inside its file.
fn page_and_pictures(
    chapter: &Chapter,
    links: &[NewLink],
    targets: &Targets,
    maker: &PageMaker,
) -> (SourcePage, Vec<Page>) {
    if chapter.file.format == Format::Markdown {
        return (maker.authored(&chapter.file, link_splices(chapter, links, targets)), Vec::new());
    }
    let composed = converted(chapter, links, targets);
    (maker.composed(chapter.file.markdown_name(), &composed.text), composed.pictures)
}

/// The book's licences, byte for byte.
fn licences(book: &Book) -> Vec<Page> {
    let Some(first) = book.chapters.first() else { return Vec::new() };
    let mut pages = Vec::new();
    for licence in book.licences() {
        if let Some(bytes) = attached::read_named(&first.file, &licence.name) {
            pages.push(Page { name: licence.name.clone(), bytes });
        }
    }
    pages
}

impl<'a> Selection<'a> {
    fn new(book: &'a Book, generator: Generator) -> Self {
        let summary = match generator {
            Generator::MkDocs => None,
            Generator::MdBook => contents::own_summary(book),
        };
        let listed = summary.map(contents::listed_in).unwrap_or_default();
        Self { book, generator, summary, listed }
    }

    fn is_copied(&self, chapter: &Chapter) -> bool {
        let is_summary = self.summary.is_some_and(|summary| summary.name() == chapter.name());
        is_own_and_public(chapter) && !is_summary && !self.is_shadowed(chapter)
    }

    fn is_built(&self, chapter: &Chapter) -> bool {
        let name = chapter.file.markdown_name();
        let is_skipped = match self.generator {
            // It keeps that folder for a theme.
            Generator::MkDocs => name.starts_with("templates/"),
            Generator::MdBook => self.summary.is_some() && !self.listed.contains(&name),
        };
        self.is_copied(chapter) && !is_skipped
    }

    /// Whether it is a README beside an `index.md`. Both would be their folder's front page.
    fn is_shadowed(&self, chapter: &Chapter) -> bool {
        let (folder, name) = split_name(chapter.name());
        let is_index = |other: &Chapter| {
            is_own_and_public(other) && split_name(other.name()) == (folder, FRONT_FILE)
        };
        name.eq_ignore_ascii_case("README.md") && self.book.chapters.iter().any(is_index)
    }

    /// The names of the book's drafts.
    fn withheld(&self) -> FxHashSet<&'a str> {
        let chapters = self.book.chapters.iter();
        chapters.filter(|one| one.is_own && !one.is_public()).map(Chapter::name).collect()
    }
}

fn is_own_and_public(chapter: &Chapter) -> bool {
    chapter.is_own && chapter.is_public()
}
