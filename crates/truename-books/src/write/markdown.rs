//! The book's own files with links put in, and nothing else changed.

use std::path::Path;

use super::attached::add_attachments;
use super::compose::{Composed, compose};
use super::edits::link_splices;
use super::index::index_page;
use super::splice::spliced;
use super::targets::{CitingPage, LinkSyntax, Targets};
use super::{Page, split_name};
use crate::anchors::LinkStyle;
use crate::chapter::Chapter;
use crate::linked::{Linked, NewLink};
use crate::read::file::Format;
use crate::read::files::INDEX_FILE;
use crate::threads::*;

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

/// Makes a chapter's files, from the chapter and its new links.
type ChapterWriter = fn(&Chapter, &[NewLink], &Targets) -> Vec<Page>;

impl Linked<'_> {
    /// The book's own files with their links, and an index. A Word file or a spreadsheet is written
    /// as Markdown, with its pictures beside it.
    pub fn pages(&self, options: &MarkdownOptions) -> Vec<Page> {
        self.markdown_pages(options, files_for_disk)
    }

    /// The same, and the pictures and handouts that they refer to: all that a copy needs.
    #[doc(hidden)]
    pub fn pages_with_attachments(&self, options: &MarkdownOptions) -> Vec<Page> {
        let mut pages = self.pages(options);
        add_attachments(&mut pages, self.book.chapters.iter().filter(|chapter| chapter.is_own));
        pages
    }

    /// The pages without any pictures, and all in UTF-8.
    #[doc(hidden)]
    pub fn pages_in_utf8(&self, options: &MarkdownOptions) -> Vec<Page> {
        self.markdown_pages(options, text_in_utf8)
    }

    fn markdown_pages(&self, options: &MarkdownOptions, write: ChapterWriter) -> Vec<Page> {
        let targets = Targets::in_folder(self.book, options.style, options.folder);
        let chapters = self.book.chapters.par_iter().enumerate();
        let mut pages: Vec<Page> = chapters
            .filter(|(_, chapter)| chapter.is_own)
            .flat_map_iter(|(place, chapter)| {
                write(chapter, &self.new_links(place, options.first_only), &targets)
            })
            .collect();
        if targets.has_index {
            let bytes = index_page(self, &targets).into_bytes();
            pages.push(Page { name: INDEX_FILE.to_owned(), bytes });
        }
        pages
    }
}

fn files_for_disk(chapter: &Chapter, links: &[NewLink], targets: &Targets) -> Vec<Page> {
    let file = &chapter.file;
    let name = file.markdown_name();
    if file.format != Format::Markdown {
        let Composed { text, mut pictures } = converted(chapter, links, targets);
        pictures.insert(0, Page { name, bytes: text.into_bytes() });
        return pictures;
    }
    let bytes = match &file.exact_bytes {
        // Encoding its text would change more than the links, so it gets none.
        Some(bytes) => bytes.clone(),
        None => file.encode(spliced(&file.text, link_splices(chapter, links, targets))),
    };
    vec![Page { name, bytes }]
}

fn text_in_utf8(chapter: &Chapter, links: &[NewLink], targets: &Targets) -> Vec<Page> {
    let text = match chapter.file.format {
        Format::Markdown => spliced(&chapter.file.text, link_splices(chapter, links, targets)),
        _ => converted(chapter, links, targets).text,
    };
    vec![Page { name: chapter.file.markdown_name(), bytes: text.into_bytes() }]
}

/// A Word file or a spreadsheet as Markdown. Its pictures' names are from the top of the book.
pub(super) fn converted(chapter: &Chapter, links: &[NewLink], targets: &Targets) -> Composed {
    let name = chapter.file.markdown_name();
    let from = CitingPage { name: &name, is_public: chapter.is_public() };
    let spans: Vec<_> = links.iter().map(|link| link.span.clone()).collect();
    let write_link = |words: &str, place: usize, is_in_table: bool| {
        let syntax = if is_in_table { LinkSyntax::InTable } else { LinkSyntax::Usual };
        targets.link(words, links[place].target, from, syntax).unwrap_or_else(|| words.to_owned())
    };
    let (folder, file_name) = split_name(chapter.name());
    let picture_folder = format!("{file_name}.pictures");
    let mut composed = compose(chapter.document(), &spans, &write_link, &picture_folder);
    for picture in &mut composed.pictures {
        picture.name.insert_str(0, folder);
    }
    composed
}
