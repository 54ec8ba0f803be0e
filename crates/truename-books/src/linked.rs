//! Linking: every mention in a book's own text.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use truename::rules::{EntryId, Evidence, Linker, Mention, Origin, Passage, Resolution};

use crate::book::{Book, Chapter};
use crate::read::document::{Block, Document};
use crate::read::file::File;

/// A mention with its place.
#[derive(Debug)]
pub(crate) struct Placed {
    pub chapter: usize,
    pub block: usize,
    pub citing: Option<EntryId>,
    pub mention: Mention,
}

/// Some words of a chapter that mean an entry.
pub(crate) struct Link {
    pub span: Range<usize>,
    pub target: EntryId,
    pub in_table: bool,
    /// Whether they are in a link of the author's.
    pub is_written: bool,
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
    /// The mentions in Markdown that is no part of the book, judged as if it were. They are in
    /// order, and stop where the text is nested too deeply.
    pub fn mentions(&self, markdown: &str, from: Origin) -> Vec<Mention> {
        let (linker, mut file) = (self.linker(), File::default());
        file.text = markdown.to_owned();
        let blocks = Document::parse(&file, &[]).blocks;
        let passages = blocks.iter().map(|block| Passage { text: markdown, runs: &block.runs });
        passages.flat_map(|passage| linker.mentions(passage, from)).collect()
    }

    fn linker(&self) -> Linker<'_> {
        let habits = self.habits.get_or_init(|| {
            let conventions = self.settings.conventions();
            let mut linker = Linker::new(&self.rules, &conventions);
            let own = self.chapters.iter().filter(|chapter| chapter.is_own);
            let passages =
                own.flat_map(|chapter| prose(chapter).map(|(_, block)| chapter.passage(block)));
            linker.study(&conventions, passages);
            linker.habits()
        });
        Linker::with_habits(&self.rules, habits)
    }

    /// Finds the mentions in the book's own text.
    pub fn link(&self) -> Linked<'_> {
        let linker = self.linker();
        let own = self.chapters.iter().enumerate().filter(|(_, chapter)| chapter.is_own);
        let blocks: Vec<_> = own
            .flat_map(|(place, chapter)| prose(chapter).map(move |(at, _)| (place, at)))
            .collect();
        let found = blocks.into_par_iter().flat_map_iter(|(place, at)| {
            let chapter = &self.chapters[place];
            let block = &chapter.document.blocks[at];
            let from = chapter.origin(block);
            let mut mentions = linker.mentions(chapter.passage(block), from);
            respect_links(&mut mentions, chapter, block);
            mentions.into_iter().map(move |mention| Placed {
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

/// Where the author has linked to an entry, that is what the words mean.
fn respect_links(mentions: &mut Vec<Mention>, chapter: &Chapter, block: &Block) {
    for (link, target) in chapter.links_within(block.span()) {
        let mut runs = block.runs.iter().filter(|run| link.contains(&run.span.start));
        let Some(first) = runs.next() else { continue };
        let span = first.span.start..runs.next_back().unwrap_or(first).span.end;
        let from = mentions.partition_point(|mention| mention.span.end <= span.start);
        let to = mentions.partition_point(|mention| mention.span.start < span.end);
        let resolution = Resolution::Found(*target);
        let mention = Mention { span, resolution, evidence: Evidence::Marked, linked: true };
        mentions.splice(from..to.max(from), [mention]);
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

    /// For each entry, those whose text mentions it, in the order written.
    pub(crate) fn mentioned_by(&self) -> FxHashMap<EntryId, Vec<EntryId>> {
        let mut mentioned_by: FxHashMap<EntryId, Vec<EntryId>> = FxHashMap::default();
        for entry in self.book.entries() {
            for (_, target) in self.links(entry) {
                let citing = mentioned_by.entry(target).or_default();
                citing.extend((citing.last() != Some(&entry)).then_some(entry));
            }
        }
        mentioned_by
    }

    /// Each chapter's links, in order. With `first_only`, an entry's later mentions of one target
    /// are left out.
    pub(crate) fn links_by_chapter(&self, first_only: bool) -> Vec<Vec<Link>> {
        let chapters = &self.book.chapters;
        let mut links: Vec<Vec<Link>> = chapters.iter().map(|_| Vec::new()).collect();
        for line in &self.book.lines {
            links[line.chapter].extend(line.tree.leaves().into_iter().filter_map(|leaf| {
                let (span, target) = leaf.name_span.clone().zip(leaf.target.found())?;
                Some(Link { span, target, in_table: line.in_table, is_written: false })
            }));
        }
        let mut seen = FxHashSet::default();
        for Placed { chapter, block, citing, mention } in &self.mentions {
            let Some(target) = mention.resolution.found() else { continue };
            if !first_only || seen.insert((chapter, citing, target)) {
                let in_table = chapters[*chapter].document.blocks[*block].in_table;
                let span = mention.span.clone();
                links[*chapter].push(Link { span, target, in_table, is_written: mention.linked });
            }
        }
        links.iter_mut().for_each(|links| links.sort_by_key(|link| link.span.start));
        links
    }

    pub(crate) fn words(&self, placed: &Placed) -> &str {
        &self.book.chapters[placed.chapter].file.text[placed.mention.span.clone()]
    }
}
