//! The book's own files with links put in, and nothing else changed.

use std::path::Path;

use super::Page;
use super::compose::compose;
use super::edits::linked_text;
use super::targets::{Form, Targets};
use crate::anchors::LinkStyle;
use crate::linked::{Linked, NewLink};
use crate::read::file::{File, Format};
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

impl Linked<'_> {
    /// The book's own files with their links, and an index. A Word file or a spreadsheet is written
    /// as Markdown, with its pictures beside it.
    pub fn pages(&self, options: &MarkdownOptions) -> Vec<Page> {
        self.encoded_pages(options, true)
    }

    /// The same without the pictures, and all in UTF-8.
    #[doc(hidden)]
    pub fn pages_in_utf8(&self, options: &MarkdownOptions) -> Vec<Page> {
        self.encoded_pages(options, false)
    }

    fn encoded_pages(&self, options: &MarkdownOptions, is_for_disk: bool) -> Vec<Page> {
        let targets = Targets::new(self.book, options);
        let chapters = self.book.chapters.par_iter().enumerate();
        let pages =
            chapters.filter(|(_, chapter)| chapter.is_own).flat_map_iter(|(place, chapter)| {
                let (file, links) = (&*chapter.file, self.new_links(place, options.first_only));
                if file.format != Format::Markdown {
                    let mut pages = converted(file, &links, &targets);
                    pages.truncate(if is_for_disk { pages.len() } else { 1 });
                    return pages;
                }
                if let Some(bytes) = file.exact_bytes.clone().filter(|_| is_for_disk) {
                    return vec![Page { name: file.name.clone(), bytes }];
                }
                let text = linked_text(file, &links, &targets, options.style);
                let text = text.unwrap_or_else(|| file.text.clone());
                let bytes = if is_for_disk { file.encode(text) } else { text.into_bytes() };
                vec![Page { name: file.name.clone(), bytes }]
            });
        let mut pages: Vec<Page> = pages.collect();
        if targets.has_index {
            let bytes = self.index(&targets).into_bytes();
            pages.push(Page { name: INDEX_FILE.to_owned(), bytes });
        }
        pages
    }
}

/// A Word file or a spreadsheet as Markdown, and then its pictures.
pub(super) fn converted(file: &File, links: &[NewLink], targets: &Targets) -> Vec<Page> {
    let name = file.markdown_name();
    let spans: Vec<_> = links.iter().map(|link| link.span.clone()).collect();
    let form = |words: &str, at: usize, is_in_table: bool| {
        let form = if is_in_table { Form::InTable } else { Form::Usual };
        targets.link(words, links[at].target, &name, form).unwrap_or_else(|| words.to_owned())
    };
    let (folder, own) = file.name.split_at(file.name.rfind('/').map_or(0, |at| at + 1));
    let composed = compose(&file.document, &spans, &form, &format!("{own}.pictures"));
    let pictures = composed.pictures.into_iter();
    let pictures = pictures.map(|(name, bytes)| Page { name: format!("{folder}{name}"), bytes });
    [Page { name, bytes: composed.text.into_bytes() }].into_iter().chain(pictures).collect()
}
