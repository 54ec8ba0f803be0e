//! Linking: every mention in a book's own text.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use truename::rules::{EntryId, Linker, Mention};

use crate::book::{Book, Chapter};
use crate::read::document::Block;

/// A mention with its place.
#[derive(Debug)]
pub(crate) struct Placed {
    pub chapter: usize,
    pub block: usize,
    pub citing: Option<EntryId>,
    pub mention: Mention,
}

/// A [`Book`] with the mentions in its own text.
#[derive(Debug)]
pub struct Linked<'a> {
    pub(crate) book: &'a Book,
    /// In the order written.
    pub(crate) mentions: Vec<Placed>,
    /// An entry's text may go on after its children's, so it can have several stretches.
    by_entry: FxHashMap<EntryId, Vec<Range<usize>>>,
}

impl Book {
    /// Finds the mentions in the book's own text.
    pub fn link(&self) -> Linked<'_> {
        let conventions = self.settings.conventions();
        let mut linker = Linker::new(&self.rules, &conventions);
        let own = || self.chapters.iter().enumerate().filter(|(_, chapter)| chapter.is_own);
        let passages =
            own().flat_map(|(_, chapter)| prose(chapter).map(|(_, block)| chapter.passage(block)));
        linker.study(&conventions, passages);
        let blocks: Vec<_> = own()
            .flat_map(|(place, chapter)| prose(chapter).map(move |(at, _)| (place, at)))
            .collect();
        let found = blocks.into_par_iter().flat_map_iter(|(place, at)| {
            let chapter = &self.chapters[place];
            let block = &chapter.document.blocks[at];
            let from = chapter.origin(block);
            let mentions = linker.mentions(chapter.passage(block), from).into_iter();
            mentions.map(move |mention| Placed {
                chapter: place,
                block: at,
                citing: from.entry,
                mention,
            })
        });
        let mentions: Vec<Placed> = found.collect();
        let mut by_entry: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut start = 0;
        for stretch in mentions.chunk_by(|one, next| one.citing == next.citing) {
            if let Some(entry) = stretch[0].citing {
                by_entry.entry(entry).or_default().push(start..start + stretch.len());
            }
            start += stretch.len();
        }
        Linked { book: self, mentions, by_entry }
    }
}

fn prose(chapter: &Chapter) -> impl Iterator<Item = (usize, &Block)> {
    chapter.document.blocks.iter().enumerate().filter(|(_, block)| block.prerequisite.is_none())
}

impl Linked<'_> {
    /// The words and target of each resolved mention in an entry's own text, outside its
    /// prerequisites.
    pub fn links(&self, entry: EntryId) -> impl Iterator<Item = (&str, EntryId)> {
        let stretches = self.by_entry.get(&entry).into_iter().flatten();
        stretches
            .flat_map(|stretch| &self.mentions[stretch.clone()])
            .filter_map(|placed| Some((self.words(placed), placed.mention.resolution.found()?)))
    }

    pub(crate) fn words(&self, placed: &Placed) -> &str {
        &self.book.chapters[placed.chapter].file.text[placed.mention.span.clone()]
    }
}
