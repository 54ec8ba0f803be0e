//! Every link, ambiguous name and unlinked name in a book, one by one.

use std::ops::Range;

use rustc_hash::FxHashSet;
use truename::rules::{EntryId, Evidence, Linker, Resolution};

use super::certainty::Reason;
use super::spots::{Spot, SpotFinder};
use crate::chapter::Chapter;
use crate::linked::{Placed, mention_over, prerequisite_links, survey_chapter};
use crate::threads::*;
use crate::{Book, Linked};

pub struct Finding {
    pub spot: Spot,
    /// A link's target, or what a name could mean.
    pub candidates: Vec<EntryId>,
    /// Only a link has one.
    pub reason: Option<Reason>,
    pub is_lost_if_everyday: bool,
    /// Whether an unlinked name has italics or capitals all the same.
    pub stands_out: bool,
}

#[derive(Default)]
pub struct Findings {
    pub links: Vec<Finding>,
    pub ambiguous: Vec<Finding>,
    pub unlinked: Vec<Finding>,
}

/// The search of one chapter.
struct ChapterSearch<'a> {
    book: &'a Book,
    place: usize,
    chapter: &'a Chapter,
    mentions: &'a [Placed],
    finder: SpotFinder<'a>,
}

pub fn find(linked: &Linked) -> Findings {
    let book = linked.book;
    let linker = book.linker();
    let matcher = linker.keeping_every_match();
    let chapters = book.chapters.par_iter().enumerate().filter(|(_, one)| one.takes_links());
    let chapters = chapters.map(|(place, chapter)| {
        let (mentions, finder) = (&linked.mentions[place], SpotFinder::new(&book.rules, chapter));
        let search = ChapterSearch { book, place, chapter, mentions, finder };
        (search.links(linked, &linker), search.ambiguous(), search.unlinked(&matcher))
    });
    let mut all = Findings::default();
    for (links, ambiguous, unlinked) in chapters.collect::<Vec<_>>() {
        all.links.extend(links);
        all.ambiguous.extend(ambiguous);
        all.unlinked.extend(unlinked);
    }
    all
}

impl Finding {
    fn new(spot: Spot, resolution: &Resolution) -> Self {
        let candidates = match resolution {
            Resolution::Found(entry) => vec![*entry],
            Resolution::Ambiguous(rivals) => rivals.clone(),
            Resolution::None => Vec::new(),
        };
        Self { spot, candidates, reason: None, is_lost_if_everyday: false, stands_out: false }
    }
}

impl ChapterSearch<'_> {
    fn links(&self, linked: &Linked, linker: &Linker) -> Vec<Finding> {
        let survey = survey_chapter(linker, self.chapter);
        let lost = linker.lost_if_everyday(&survey, |paragraph| self.chapter.origin_at(paragraph));
        let lost: FxHashSet<Range<usize>> = lost.into_iter().map(|(_, span)| span).collect();
        let required: FxHashSet<Range<usize>> =
            prerequisite_links(self.book, self.chapter).into_iter().map(|link| link.span).collect();
        let links = linked.new_links(self.place, false).into_iter().map(|link| {
            let is_required = required.contains(&link.span);
            let evidence = mention_over(self.mentions, &link.span).map(|mention| mention.evidence);
            let reason = match evidence {
                _ if self.chapter.is_marked(&link.span) => Reason::Marked,
                Some(evidence) if !is_required => Reason::of(evidence),
                _ => Reason::Prerequisite,
            };
            let is_plain = !is_required && evidence != Some(Evidence::Marked);
            let spot = self.finder.spot(link.paragraph, &link.span);
            Finding {
                reason: Some(reason),
                is_lost_if_everyday: is_plain && lost.contains(&link.span),
                ..Finding::new(spot, &Resolution::Found(link.target))
            }
        });
        links.collect()
    }

    fn ambiguous(&self) -> Vec<Finding> {
        let mut found = Vec::new();
        for line in &self.chapter.lines {
            let leaves = line.tree.leaves().into_iter();
            for leaf in leaves.filter(|leaf| matches!(leaf.target, Resolution::Ambiguous(_))) {
                let spot = match &line.place {
                    Some((paragraph, _)) => {
                        self.finder.spot(*paragraph, leaf.name_span.as_ref().unwrap_or(&leaf.span))
                    }
                    None => self.finder.in_front_matter(),
                };
                found.push(Finding::new(Spot { words: leaf.name.clone(), ..spot }, &leaf.target));
            }
        }
        for (paragraph, mention) in self.mentions {
            let is_ambiguous = matches!(mention.resolution, Resolution::Ambiguous(_));
            if is_ambiguous
                && !mention.linked
                && !self.chapter.is_in_line(*paragraph, &mention.span)
            {
                let spot = self.finder.spot(*paragraph, &mention.span);
                found.push(Finding::new(spot, &mention.resolution));
            }
        }
        found
    }

    fn unlinked(&self, matcher: &Linker) -> Vec<Finding> {
        let survey = survey_chapter(matcher, self.chapter);
        let matches = matcher.matches(&survey, |paragraph| self.chapter.origin_at(paragraph));
        let mut unlinked = Vec::new();
        for (paragraph, found) in matches {
            if self.chapter.is_in_line(paragraph, &found.span)
                || mention_over(self.mentions, &found.span).is_some()
            {
                continue;
            }
            let mut finding =
                Finding::new(self.finder.spot(paragraph, &found.span), &found.resolution);
            finding.stands_out = found.stands_out;
            let is_here = |&entry: &EntryId| self.book.is_title_over(entry, self.place, paragraph);
            if !finding.candidates.is_empty() && !finding.candidates.iter().any(is_here) {
                unlinked.push(finding);
            }
        }
        unlinked
    }
}
