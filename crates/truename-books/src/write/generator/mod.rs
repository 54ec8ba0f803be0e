//! A book as the source folder of a site generator.
//!
//! Each generator has its own rules for a heading's anchor, which change with its version and its
//! settings. So none is imitated here. A heading that is linked to is given an anchor of its own.
//!
//! 1. The book is linked as Markdown, with GitHub's anchors, but only to pages that will be built.
//! 2. [`draft`] reads each page again, for its headings, its addresses and truename's own marks.
//! 3. [`addresses`] leads each address, ours or the author's, to the new anchor of its heading.
//! 4. The files that the pages refer to, and the [`contents`], are added.
//!
//! `## Dodge {.feat}` becomes `## <span id="tn-dodge"></span>Dodge`, and `feats.md#dodge-feat`
//! becomes `feats.md#tn-dodge`.

mod addresses;
mod contents;
mod draft;

use std::path::Path;

use rustc_hash::FxHashSet;

use self::addresses::Library;
use self::contents::FRONT_FILE;
use self::draft::Draft;
use super::Page;
use super::edits::linked_text;
use super::markdown::{MarkdownOptions, converted};
use super::targets::Targets;
use crate::chapter::Chapter;
use crate::read::file::Format;
use crate::read::files::INDEX_FILE;
use crate::read::markdown::without_concealed;
use crate::threads::*;
use crate::{Book, Files, LinkStyle, Linked};

/// A program that makes a site of Markdown files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Generator {
    /// MkDocs, with its usual addresses, which end in a slash.
    MkDocs,
    /// mdBook.
    MdBook,
}

impl Generator {
    /// Markdown that truename composed, with only the escapes that this generator knows.
    fn own_escapes(self, markdown: &str) -> String {
        if self != Self::MkDocs {
            return markdown.to_owned();
        }
        let (mut text, mut is_escaped) = (String::with_capacity(markdown.len()), false);
        for letter in markdown.chars() {
            if is_escaped && "&<~$%=:".contains(letter) {
                text.pop();
                text += &format!("&#{};", u32::from(letter));
            } else {
                text.push(letter);
            }
            is_escaped = letter == '\\' && !is_escaped;
        }
        text
    }
}

impl Linked<'_> {
    /// All that a generator needs in its source folder. The pages are in UTF-8, and drafts are left
    /// out. `files` are those that the book was loaded from.
    #[doc(hidden)]
    pub fn pages_for(&self, generator: Generator, files: &Files, first_only: bool) -> Vec<Page> {
        let book = self.book;
        let summary = contents::own_summary(book).filter(|_| generator == Generator::MdBook);
        let is_copied = |chapter: &Chapter| {
            let is_summary = summary.is_some_and(|own| own.name() == chapter.name());
            chapter.is_own && chapter.is_public() && !is_summary && !is_shadowed(book, chapter)
        };
        let listed = summary.map(contents::listed_in);
        let is_built = |chapter: &Chapter| {
            let name = chapter.file.markdown_name();
            // MkDocs keeps that folder for a theme.
            let is_excluded = generator == Generator::MkDocs && name.starts_with("templates/");
            is_copied(chapter)
                && !is_excluded
                && listed.as_ref().is_none_or(|all| all.contains(&name))
        };
        let options =
            MarkdownOptions { style: LinkStyle::Markdown, first_only, folder: Path::new("") };
        let mut targets = Targets::new(book, &options);
        targets.limit_to(book.chapters.iter().map(is_built).collect());

        let chapters = book.chapters.par_iter().enumerate().filter(|(_, one)| is_copied(one));
        let chapters = chapters
            .map(|(place, _)| self.page_and_pictures(place, &targets, generator, first_only));
        let (mut texts, pictures): (Vec<_>, Vec<_>) =
            chapters.collect::<Vec<_>>().into_iter().unzip();
        texts.push((INDEX_FILE.to_owned(), generator.own_escapes(&self.index(&targets))));
        let kinds = book.rules().taxonomy();
        let is_vault = files.folders.first().is_some_and(|own| own.is_vault);
        let drafts = texts.into_par_iter().map(|(name, text)| {
            Draft::read(name, without_concealed(&text, is_vault), generator, kinds)
        });
        let mut drafts: Vec<Draft> = drafts.collect();
        if let Some(text) =
            contents::front_page(book.title(), &drafts).filter(|_| summary.is_none())
        {
            let (name, text) = (FRONT_FILE.to_owned(), generator.own_escapes(&text));
            drafts.push(Draft::read(name, text, generator, kinds));
        }

        let withheld = book.chapters.iter().filter(|one| one.is_own && !one.is_public());
        let withheld: FxHashSet<String> = withheld.map(|one| one.name().to_owned()).collect();
        let (mut pages, mut wanted) = Library::new(generator, &drafts, &withheld).finish();
        if generator == Generator::MdBook {
            pages.push(contents::summary(book.title(), summary, &drafts, &withheld));
        }
        pages.extend(pictures.into_iter().flatten());
        let written: FxHashSet<String> = pages.iter().map(|page| page.name.clone()).collect();
        let own = book.chapters.iter().find(|chapter| chapter.is_own);
        let licences = book.licences().iter().map(|licence| licence.name.clone());
        wanted.extend(licences);
        for name in wanted.into_iter().filter(|name| !written.contains(name)) {
            let bytes = own.and_then(|chapter| chapter.attachment_named(&name));
            pages.extend(bytes.map(|bytes| Page { name, bytes }));
        }
        pages
    }

    /// A chapter's name and linked text, and the pictures that were inside its file.
    fn page_and_pictures(
        &self,
        place: usize,
        targets: &Targets,
        generator: Generator,
        first_only: bool,
    ) -> ((String, String), Vec<Page>) {
        let (file, links) = (&*self.book.chapters[place].file, self.new_links(place, first_only));
        if file.format == Format::Markdown {
            let text = linked_text(file, &links, targets, LinkStyle::Markdown);
            return ((file.name.clone(), text.unwrap_or_else(|| file.text.clone())), Vec::new());
        }
        let mut pages = converted(file, &links, targets);
        let Page { name, bytes } = pages.remove(0);
        ((name, generator.own_escapes(&String::from_utf8_lossy(&bytes))), pages)
    }
}

/// Whether it is a README beside an `index.md`. Both would be their folder's front page.
fn is_shadowed(book: &Book, chapter: &Chapter) -> bool {
    let (folder, name) = split_name(chapter.name());
    let is_index = |one: &Chapter| {
        one.is_own && one.is_public() && split_name(one.name()) == (folder, FRONT_FILE)
    };
    name.eq_ignore_ascii_case("README.md") && book.chapters.iter().any(is_index)
}

/// A page's folder, with its last slash, and its own name.
fn split_name(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('/').map_or(0, |at| at + 1))
}
