//! Linking: every mention in a book's own text.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::{Surroundings, Survey};
use truename::rules::{EntryId, Evidence, Linker, Mention, Origin, Resolution, Role};

use crate::book::Book;
use crate::chapter::Chapter;
use crate::document::{Document, Paragraph, Purpose, RunOrigin, Syntax};
use crate::overrule::Ruling;
use crate::read::markdown;
use crate::threads::*;
use crate::write::edits;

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
    /// The mentions in Markdown that is no part of the book, judged as if it were. They are in
    /// order, and their spans are bytes of `markdown`.
    pub fn mentions(&self, markdown: &str, from: Origin) -> Vec<Mention> {
        let document = markdown::read(markdown, false);
        let found = self.judge_apart(&document, from).into_iter().filter_map(|(_, mention)| {
            let looks = &document.looks[document.runs_within(&mention.span)];
            let is_fixed = looks.iter().any(|look| look.syntax == Syntax::Fixed);
            match document.origin_of(&mention.span)? {
                RunOrigin::Bytes { start, end } if !is_fixed => {
                    Some(Mention { span: start as usize..end as usize, ..mention })
                }
                _ => None,
            }
        });
        found.collect()
    }

    /// Those of the [`mentions`](Self::mentions) that mean one entry, are in no link yet, and can be
    /// made a Markdown link without changing what the marks beside them mean.
    #[doc(hidden)]
    pub fn linkable_mentions(&self, markdown: &str, from: Origin<'_>) -> Vec<Mention> {
        let document = markdown::read(markdown, false);
        let mut found = self.judge_apart(&document, from);
        found.retain(|(_, mention)| !mention.linked && mention.resolution.found().is_some());
        let mut safe = FxHashSet::default();
        for own in found.chunk_by(|one, next| one.0 == next.0) {
            let spans = own.iter().map(|(_, mention)| mention.span.clone());
            safe.extend(edits::linkable(
                markdown,
                &document,
                &document.paragraphs[own[0].0],
                spans,
            ));
        }
        let found = found.into_iter().filter_map(|(_, mention)| {
            let RunOrigin::Bytes { start, end } = document.origin_of(&mention.span)? else {
                return None;
            };
            let span = start as usize..end as usize;
            safe.contains(&span).then_some(Mention { span, ..mention })
        });
        found.collect()
    }

    fn judge_apart(&self, document: &Document, from: Origin<'_>) -> Vec<Placed> {
        let linker = self.linker();
        let mut mentions = linker.judge(&survey(&linker, document, None), |_| from);
        self.settle(&mut mentions, document);
        mentions
    }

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
        let mentions = chapters.map(|(place, chapter)| match &surveys {
            Some(surveys) => self.judge(&linker, place, &surveys[place]),
            None => self.judge(&linker, place, &survey_chapter(&linker, chapter)),
        });
        Linked { book: self, mentions: mentions.collect() }
    }

    fn judge(&self, linker: &Linker, place: usize, survey: &Survey) -> Vec<Placed> {
        let chapter = &self.chapters[place];
        let mut mentions = linker.judge(survey, |paragraph| chapter.origin_at(paragraph));
        self.settle(&mut mentions, chapter.document());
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
    fn settle(&self, mentions: &mut [Placed], document: &Document) {
        for (_, Mention { span, resolution, .. }) in mentions {
            self.settings.overrule.settle(&document.text[span.clone()], resolution, &self.rules);
        }
    }

    /// The entry that a title is in, or else the target itself. That is what a link to it is read as,
    /// so a second run must count mentions of the two together, and so must the first.
    fn entry_around(&self, target: EntryId) -> EntryId {
        let place = self.place(target);
        place.and_then(|own| self.chapters[own.chapter].entry_in(own.section)).unwrap_or(target)
    }

    /// Whether an entry is the title that a paragraph is under. A link to it leads nowhere new.
    pub(crate) fn is_title_over(&self, entry: EntryId, chapter: usize, paragraph: usize) -> bool {
        let own = &self.chapters[chapter];
        let section = || own.section_of(&own.document().paragraphs[paragraph]);
        self.place(entry).is_some_and(|place| {
            place.is_title
                && place.chapter == chapter
                && (place.section == 0 || place.section == section())
        })
    }
}

pub(crate) fn survey_chapter(linker: &Linker, chapter: &Chapter) -> Survey {
    match chapter.takes_links() {
        true => survey(linker, chapter.document(), Some(chapter)),
        false => Survey::default(),
    }
}

/// A survey with a passage for every paragraph, which is empty for those that are not prose.
fn survey(linker: &Linker, document: &Document, chapter: Option<&Chapter>) -> Survey {
    let mut list_start = 0;
    let passages = document.paragraphs.iter().enumerate().map(|(place, paragraph)| {
        let mut passage = document.passage(paragraph);
        if !is_prose(paragraph) {
            passage.runs = &[];
        }
        let mut around = Surroundings::default();
        around.kind = chapter.and_then(|own| own.sections[own.section_of(paragraph)].listed_kind);
        if paragraph.list_depth == 0 {
            list_start = place as u32 + 1;
        } else {
            around.series = Some(list_start);
        }
        if let Some(cell) = paragraph.cell {
            let head = |place: u32| &document.paragraphs[place as usize];
            let is_label = |place: &u32| document.runs[head(*place).runs.start].role == Role::Label;
            let row_label = cell.row_head.filter(is_label);
            let label = row_label.or(cell.column_head);
            around.head = label.map(|place| &document.text[document.span(head(place))]);
            around.series = if row_label.is_some() { None } else { cell.column_head };
        }
        (passage, around)
    });
    linker.survey(passages)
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
    mentions.retain(|(_, mention)| {
        let next = written.partition_point(|(_, own)| own.span.end <= mention.span.start);
        written.get(next).is_none_or(|(_, own)| own.span.start >= mention.span.end)
    });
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
        self.book.place(entry).into_iter().flat_map(move |place| {
            let (chapter, all) =
                (&self.book.chapters[place.chapter], &self.mentions[place.chapter]);
            let (document, extent) = (chapter.document(), chapter.extent(place.section));
            let later = &all[all.partition_point(|(paragraph, _)| *paragraph < extent.start)..];
            let near = later.iter().take_while(move |(paragraph, _)| *paragraph < extent.end);
            near.filter_map(move |placed @ (paragraph, mention)| {
                let citing = chapter.entry_in(chapter.section_of(&document.paragraphs[*paragraph]));
                let is_own = citing == Some(entry) && !is_in_line(chapter, placed);
                let target = mention.resolution.found().filter(|_| is_own)?;
                Some((&document.text[mention.span.clone()], target))
            })
        })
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
        let document = chapter.document();
        let mut links = required(self.book, chapter);
        let count = links.len();
        let mut seen = FxHashSet::default();
        for placed @ (paragraph, mention) in mentions {
            let Some(target) = mention.resolution.found() else { continue };
            let next = links[..count].partition_point(|link| link.span.end <= mention.span.start);
            let is_taken =
                links[..count].get(next).is_some_and(|link| link.span.start < mention.span.end);
            let citing = chapter.entry_in(chapter.section_of(&document.paragraphs[*paragraph]));
            let is_wanted = !first_only
                || is_in_line(chapter, placed)
                || seen.insert((citing, self.book.entry_around(target)));
            if is_wanted && !is_taken && !mention.linked {
                links.push(NewLink { span: mention.span.clone(), target, paragraph: *paragraph });
            }
        }
        links.sort_by_key(|link| link.span.start);
        links
    }
}

/// Whether a mention is in a prerequisite line.
pub(crate) fn is_in_line(chapter: &Chapter, (paragraph, mention): &Placed) -> bool {
    chapter.lines_in(*paragraph).any(|line| line.contains(&mention.span.start))
}

/// The links for the names in a chapter's prerequisite lines, in order.
pub(crate) fn required(book: &Book, chapter: &Chapter) -> Vec<NewLink> {
    let (document, mut links) = (chapter.document(), Vec::<NewLink>::new());
    for line in &chapter.lines {
        let Some((paragraph, _)) = line.place else { continue };
        for leaf in line.tree.leaves() {
            let Some((span, target)) = leaf.name_span.clone().zip(leaf.target.found()) else {
                continue;
            };
            let mut runs = document.runs[document.runs_within(&span)].iter();
            let is_prose = runs.all(|run| matches!(run.role, Role::Prose | Role::Marked(_)));
            let is_forbidden = book.settings.overrule.of(&document.text[span.clone()])
                == Some(&Ruling::Never)
                && !chapter.is_marked(&span);
            if is_prose
                && !is_forbidden
                && links.last().is_none_or(|last| last.span.end <= span.start)
            {
                links.push(NewLink { span, target, paragraph });
            }
        }
    }
    links
}
