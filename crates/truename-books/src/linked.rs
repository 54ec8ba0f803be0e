//! Linking: every mention in a book's own text.
//!
//! 1. Each chapter is surveyed for matches of names. If the settings leave any convention open, the
//!    linker first learns it from all the surveys.
//! 2. Each survey is judged, and `[overrule]` settles what it can of the rest.
//! 3. The author's own links replace whatever was found in their words.
//! 4. A *new link* is then each resolved mention that is in no link, and each name in a
//!    prerequisite.
//!
//! In `Use Dodge, or [Run](feats.md#run)`, both feats are mentions, and only Dodge is a new link.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::{Surroundings, Survey};
use truename::rules::{EntryId, Evidence, Linker, Mention, Resolution, Role};

use crate::book::Book;
use crate::chapter::Chapter;
use crate::document::{CellPlace, Document, Paragraph, Purpose};
use crate::overrule::Ruling;

use crate::threads::*;

/// So many paragraphs, and their survey, fit in the processor's cache.
const PARAGRAPHS_AT_ONCE: usize = 256;

/// A mention, with the place of its paragraph.
pub(crate) type Placed = (usize, Mention);

/// Some words of a chapter that mean an entry, and are in no link yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewLink {
    /// Their bytes in the document's text.
    pub span: Range<usize>,
    /// What they mean.
    pub target: EntryId,
    /// The place of their paragraph.
    pub paragraph: usize,
}

/// A [`Book`] with the mentions in its own text.
#[derive(Debug)]
pub struct Linked<'a> {
    pub(crate) book: &'a Book,
    /// For each chapter, in the order written.
    pub(crate) mentions: Vec<Vec<Placed>>,
}

impl Book {
    /// A linker that knows the book's habits.
    pub(crate) fn linker(&self) -> Linker<'_> {
        match self.habits.get() {
            Some(habits) => Linker::with_habits(&self.rules, habits),
            None => self.study().0,
        }
    }

    /// A linker that has learnt what the settings leave open, and the surveys that it learnt from.
    fn study(&self) -> (Linker<'_>, Option<Vec<Survey>>) {
        let conventions = self.settings.conventions();
        let mut linker = Linker::new(&self.rules, &conventions);
        let mut surveys = None;
        if linker.is_learning() {
            let all: Vec<Survey> =
                self.chapters.par_iter().map(|chapter| survey_chapter(&linker, chapter)).collect();
            linker.study(&conventions, &all);
            surveys = Some(all);
        }
        self.habits.get_or_init(|| linker.habits());
        (linker, surveys)
    }

    /// Finds the mentions in the book's own text.
    pub fn link(&self) -> Linked<'_> {
        let (linker, surveys) = self.study();
        let chapters = self.chapters.par_iter().enumerate();
        let mentions = chapters.map(|(place, chapter)| {
            let found = match &surveys {
                Some(surveys) => {
                    linker.judge(&surveys[place], |paragraph| chapter.origin_at(paragraph))
                }
                None => judge_in_parts(&linker, chapter),
            };
            self.corrected(found, place)
        });
        Linked { book: self, mentions: mentions.collect() }
    }

    /// The mentions in the chapter at a place, corrected by what the book knows and its linker does
    /// not.
    fn corrected(&self, mut mentions: Vec<Placed>, place: usize) -> Vec<Placed> {
        let chapter = &self.chapters[place];
        self.apply_preferences(&mut mentions, chapter.document());
        if chapter.is_guessed {
            mentions.retain(|(paragraph, mention)| {
                let target = mention.resolution.found();
                !target.is_some_and(|target| self.is_title_over(target, place, *paragraph))
            });
        }
        if chapter.is_own && chapter.link_targets.iter().any(Option::is_some) {
            respect_links(&mut mentions, chapter);
        }
        mentions
    }

    /// Makes ambiguous names mean what `[overrule]` says.
    pub(crate) fn apply_preferences(&self, mentions: &mut [Placed], document: &Document) {
        for (_, Mention { span, resolution, .. }) in mentions {
            if matches!(resolution, Resolution::Ambiguous(_)) {
                self.settings.overrule.settle(
                    &document.text[span.clone()],
                    resolution,
                    &self.rules,
                );
            }
        }
    }

    /// The entry that a title is in, or else the target itself. That is what a link to it is read
    /// as, so a second run must count mentions of the two together, and so must the first.
    fn entry_around(&self, target: EntryId) -> EntryId {
        let Some(place) = self.place(target) else { return target };
        self.chapters[place.chapter].entry_in(place.section).unwrap_or(target)
    }

    /// Whether an entry is the title that a paragraph is under. A link to it leads nowhere new.
    pub(crate) fn is_title_over(&self, entry: EntryId, chapter: usize, paragraph: usize) -> bool {
        let Some(place) = self.place(entry) else { return false };
        if !place.is_title || place.chapter != chapter {
            return false;
        }
        let own = &self.chapters[chapter];
        place.section == 0 || place.section == own.section_of(&own.document().paragraphs[paragraph])
    }
}

/// A linker that learns nothing judges each paragraph by itself, and so needs no survey of the
/// whole.
fn judge_in_parts(linker: &Linker, chapter: &Chapter) -> Vec<Placed> {
    if !chapter.takes_links() {
        return Vec::new();
    }
    let (document, count) = (chapter.document(), chapter.document().paragraphs.len());
    // Room that is not used costs nothing, and growing would copy what is there.
    let mut mentions = Vec::with_capacity(count * 3);
    for start in (0..count).step_by(PARAGRAPHS_AT_ONCE) {
        let part = start..count.min(start + PARAGRAPHS_AT_ONCE);
        let survey = survey_paragraphs(linker, document, part, Some(chapter));
        let found = linker.judge(&survey, |passage| chapter.origin_at(start + passage));
        mentions.extend(found.into_iter().map(|(passage, mention)| (start + passage, mention)));
    }
    mentions
}

pub(crate) fn survey_chapter(linker: &Linker, chapter: &Chapter) -> Survey {
    if !chapter.takes_links() {
        return Survey::default();
    }
    let document = chapter.document();
    survey_paragraphs(linker, document, 0..document.paragraphs.len(), Some(chapter))
}

/// A survey with a passage for each of some paragraphs, which is empty for those that are not
/// prose.
pub(crate) fn survey_paragraphs(
    linker: &Linker,
    document: &Document,
    places: Range<usize>,
    chapter: Option<&Chapter>,
) -> Survey {
    let mut list_start = places.start as u32;
    let passages = places.map(|place| {
        let paragraph = &document.paragraphs[place];
        let mut passage = document.passage(paragraph);
        if !is_prose(paragraph) {
            passage.runs = &[];
        }
        let mut around = Surroundings::default();
        if let Some(chapter) = chapter {
            around.kind = chapter.sections[chapter.section_of(paragraph)].listed_kind;
        }
        // A list is known by the place of its first paragraph, as a column is by that of its head.
        if paragraph.list_depth == 0 {
            list_start = place as u32 + 1;
        } else {
            around.series = Some(list_start);
        }
        if let Some(cell) = paragraph.cell {
            note_heads(document, cell, &mut around);
        }
        (passage, around)
    });
    linker.survey(passages)
}

/// A cell whose row begins with a label is that label's value. Any other is an item of its column.
fn note_heads<'a>(document: &'a Document, cell: CellPlace, around: &mut Surroundings<'a>) {
    let paragraph = |place: u32| &document.paragraphs[place as usize];
    let is_label = |place: u32| document.runs[paragraph(place).runs.start].role == Role::Label;
    let (head, series) = match cell.row_head {
        Some(head) if is_label(head) => (Some(head), None),
        _ => (cell.column_head, cell.column_head),
    };
    around.head = head.map(|head| &document.text[document.span(paragraph(head))]);
    around.series = series;
}

fn is_prose(paragraph: &Paragraph) -> bool {
    matches!(paragraph.purpose, Purpose::Text | Purpose::Prerequisites)
}

/// Where the author has linked to an entry, that is what the words mean.
fn respect_links(mentions: &mut Vec<Placed>, chapter: &Chapter) {
    let mut written: Vec<Placed> = Vec::new();
    let paragraphs = chapter.document().paragraphs.iter().enumerate();
    for (place, paragraph) in paragraphs.filter(|(_, paragraph)| is_prose(paragraph)) {
        for (span, target) in chapter.links_in(paragraph.runs.clone()) {
            let (resolution, evidence) = (Resolution::Found(target), Evidence::Marked);
            written.push((place, Mention { span, resolution, evidence, linked: true }));
        }
    }
    mentions.retain(|(_, mention)| mention_over(&written, &mention.span).is_none());
    mentions.extend(written.into_iter().filter(|(_, mention)| !mention.span.is_empty()));
    mentions.sort_by_key(|(_, mention)| mention.span.start);
}

impl<'a> Linked<'a> {
    /// The book.
    pub fn book(&self) -> &'a Book {
        self.book
    }

    /// The words and target of each resolved mention in an entry's own text, outside its
    /// prerequisites.
    pub fn links(&self, entry: EntryId) -> impl Iterator<Item = (&str, EntryId)> {
        let mut links = Vec::new();
        let Some(place) = self.book.place(entry) else { return links.into_iter() };
        let (chapter, all) = (&self.book.chapters[place.chapter], &self.mentions[place.chapter]);
        let extent = chapter.extent(place.section);
        let later = &all[all.partition_point(|(paragraph, _)| *paragraph < extent.start)..];
        for (paragraph, mention) in
            later.iter().take_while(|(paragraph, _)| *paragraph < extent.end)
        {
            if let Some(target) = mention.resolution.found()
                && chapter.entry_at(*paragraph) == Some(entry)
                && !chapter.is_in_line(*paragraph, &mention.span)
            {
                links.push((&chapter.document().text[mention.span.clone()], target));
            }
        }
        links.into_iter()
    }

    /// For each entry, those whose text mentions it, in the order written.
    #[doc(hidden)]
    pub fn mentioned_by(&self) -> FxHashMap<EntryId, Vec<EntryId>> {
        let mut mentioned_by: FxHashMap<EntryId, Vec<EntryId>> = FxHashMap::default();
        for entry in self.book.entries() {
            for (_, target) in self.links(entry) {
                let citing = mentioned_by.entry(target).or_default();
                if citing.last() != Some(&entry) {
                    citing.push(entry);
                }
            }
        }
        mentioned_by
    }

    /// The links to add to the chapter at a place, in order. They never overlap. With `first_only`,
    /// an entry's later mentions of one target are left out.
    #[doc(hidden)]
    pub fn new_links(&self, chapter: usize, first_only: bool) -> Vec<NewLink> {
        let (chapter, mentions) = (&self.book.chapters[chapter], &self.mentions[chapter]);
        if !chapter.takes_links() {
            return Vec::new();
        }
        let required = prerequisite_links(self.book, chapter);
        let (mut links, mut seen) = (Vec::new(), FxHashSet::default());
        for &(paragraph, ref mention) in mentions {
            let Some(target) = mention.resolution.found() else { continue };
            let is_wanted = !first_only
                || chapter.is_in_line(paragraph, &mention.span)
                || seen.insert((chapter.entry_at(paragraph), self.book.entry_around(target)));
            let is_taken =
                mention.linked || first_over(&required, &mention.span, |link| &link.span).is_some();
            if is_wanted && !is_taken {
                links.push(NewLink { span: mention.span.clone(), target, paragraph });
            }
        }
        links.extend(required);
        links.sort_by_key(|link| link.span.start);
        links
    }
}

/// The first of a chapter's mentions that has any of these bytes.
pub(crate) fn mention_over<'a>(mentions: &'a [Placed], span: &Range<usize>) -> Option<&'a Mention> {
    let (_, mention) = first_over(mentions, span, |(_, mention)| &mention.span)?;
    Some(mention)
}

/// The first of some things, whose spans are in order, that has any of these bytes.
fn first_over<'a, T>(
    all: &'a [T],
    span: &Range<usize>,
    span_of: impl Fn(&T) -> &Range<usize>,
) -> Option<&'a T> {
    let next = all.partition_point(|one| span_of(one).end <= span.start);
    all.get(next).filter(|one| span_of(one).start < span.end)
}

/// The links for the names in a chapter's prerequisite lines, in order.
pub(crate) fn prerequisite_links(book: &Book, chapter: &Chapter) -> Vec<NewLink> {
    let mut links: Vec<NewLink> = Vec::new();
    for line in &chapter.lines {
        let Some((paragraph, _)) = line.place else { continue };
        for leaf in line.tree.leaves() {
            if let (Some(span), Some(target)) = (&leaf.name_span, leaf.target.found())
                && links.last().is_none_or(|last| last.span.end <= span.start)
                && may_be_linked(book, chapter, span)
            {
                links.push(NewLink { span: span.clone(), target, paragraph });
            }
        }
    }
    links
}

/// Whether some words are prose, and `[overrule]` does not forbid them.
fn may_be_linked(book: &Book, chapter: &Chapter, span: &Range<usize>) -> bool {
    let document = chapter.document();
    let mut runs = document.runs[document.runs_within(span)].iter();
    let is_forbidden =
        book.settings.overrule.of(&document.text[span.clone()]) == Some(&Ruling::Never);
    runs.all(|run| matches!(run.role, Role::Prose | Role::Marked(_)))
        && (!is_forbidden || chapter.is_marked(span))
}
