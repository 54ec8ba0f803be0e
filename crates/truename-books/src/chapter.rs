//! A chapter: one file of a book, with the entry that each of its sections belongs to.
//!
//! ```text
//!                       section  around  entry   target
//! # Classes                1       0     -       -
//! ## Pilot {.class}        2       1     Pilot   Pilot
//! ### Training             3       2     Pilot   -
//! ```

use std::ops::Range;
use std::sync::Arc;

use truename::names::Diagnostic;
use truename::rules::{EntryId, KindId, Origin, Role, Tree};

use crate::anchors::github_anchors;
use crate::document::{Document, Paragraph, RunOrigin};
use crate::imprint::Imprint;
use crate::read::file::File;

/// What a file is to its book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileRole {
    Content,
    /// A README. It is linked, and its headings are no entries.
    Readme,
    /// A changelog or a licence, which is not linked either.
    Paperwork,
    /// A template or a drawing, which is not even published.
    Unpublished,
}

/// A file itself, or the text under one of its headings.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    /// The section that it comes under. The file's own has none.
    pub around: Option<usize>,
    /// The entry whose text it is.
    pub entry: Option<EntryId>,
    /// The entry or title that begins here.
    pub target: Option<EntryId>,
    /// The place of its imprint among the chapter's.
    pub imprint: usize,
    /// The kind that its title, or one above it, says is listed here.
    pub listed_kind: Option<KindId>,
}

/// Where a link of the author's leads in the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// The chapter at a place, and its section. That is 0 for the whole file.
    Section(usize, usize),
    /// The chapter at a place, which has no heading that the link names.
    MissingHeading(usize),
    /// The entry that a wiki link names, where no file has that name.
    Entry(EntryId),
}

/// A prerequisite line.
#[derive(Debug)]
pub(crate) struct PrerequisiteLine {
    pub section: usize,
    /// Its paragraph, and its bytes with their label, unless it is in the front matter.
    pub place: Option<(usize, Range<usize>)>,
    pub tree: Tree,
}

/// One file of a book. Its sections are numbered from 0, which is the text before any heading.
#[derive(Debug)]
pub struct Chapter {
    pub(crate) file: Arc<File>,
    pub(crate) role: FileRole,
    pub(crate) is_own: bool,
    pub(crate) is_draft: bool,
    pub(crate) is_guessed: bool,
    pub(crate) url: Option<String>,
    pub(crate) imprints: Vec<Imprint>,
    pub(crate) sections: Vec<Section>,
    /// For each of the author's links, the entry that it leads to. It is empty if none does.
    pub(crate) link_targets: Vec<Option<EntryId>>,
    /// For each of the author's links, where it leads.
    pub(crate) destinations: Vec<Option<Destination>>,
    /// In order.
    pub(crate) lines: Vec<PrerequisiteLine>,
}

impl Chapter {
    /// Its name within the book's folder, with `/` between the parts.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// What a reader sees of it.
    pub fn document(&self) -> &Document {
        &self.file.document
    }

    /// Whether it is the book's own, and not from one that the book uses.
    pub fn is_own(&self) -> bool {
        self.is_own
    }

    /// Whether its author means it to be read: it is no draft, template or drawing.
    pub fn is_public(&self) -> bool {
        !self.is_draft && self.role != FileRole::Unpublished
    }

    /// Where the site of its own book is published.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    /// The section that a paragraph is in.
    pub fn section_of(&self, paragraph: &Paragraph) -> usize {
        paragraph.heading.map_or(0, |heading| heading + 1)
    }

    /// The entry whose text a section is.
    pub fn entry_in(&self, section: usize) -> Option<EntryId> {
        self.sections[section].entry
    }

    /// The sections that one comes under, from the nearest to the file's own.
    pub fn sections_around(&self, section: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.sections[section].around, |&own| self.sections[own].around)
    }

    /// Whether the author has said which source a section is from.
    pub fn is_source_stated(&self, section: usize) -> bool {
        self.imprint(section).is_source_stated
    }

    pub(crate) fn imprint(&self, section: usize) -> &Imprint {
        &self.imprints[self.sections[section].imprint]
    }

    /// Where a section begins in its file.
    pub(crate) fn section_origin(&self, section: usize) -> RunOrigin {
        let document = self.document();
        if section > 0 {
            return document.headings[section - 1].origin;
        }
        match document.front_matter.first() {
            Some(field) => field.origin,
            None => RunOrigin::bytes(0..0),
        }
    }

    /// The entry whose text holds the paragraph at a place.
    pub(crate) fn entry_at(&self, paragraph: usize) -> Option<EntryId> {
        self.entry_in(self.section_of(&self.document().paragraphs[paragraph]))
    }

    /// For each heading, the anchor that GitHub gives it.
    pub fn anchors(&self) -> Vec<String> {
        github_anchors(self.document())
    }

    /// The entry that the author's link at this place leads to.
    pub fn link_target(&self, link: u32) -> Option<EntryId> {
        *self.link_targets.get(link as usize)?
    }

    /// Where in the book the author's link at this place leads.
    pub fn destination(&self, link: u32) -> Option<Destination> {
        *self.destinations.get(link as usize)?
    }

    /// A warning about something in it.
    pub fn warning(&self, id: &'static str, message: String, at: RunOrigin) -> Diagnostic {
        self.file.warning(id, message, at)
    }

    /// A warning about the heading of a section, or the top of the file.
    pub(crate) fn warning_at_section(
        &self,
        id: &'static str,
        message: String,
        section: usize,
    ) -> Diagnostic {
        self.warning(id, message, self.section_origin(section))
    }

    /// Whether links may be added to it.
    pub(crate) fn takes_links(&self) -> bool {
        let is_prose = matches!(self.role, FileRole::Content | FileRole::Readme);
        self.is_own && self.file.rule.link.unwrap_or(is_prose)
    }

    /// Where the names in a section are written.
    pub(crate) fn origin_in(&self, section: usize) -> Origin<'_> {
        let imprint = self.imprint(section);
        // Where sources are only guessed, the folders say better what is near.
        let source =
            if self.is_guessed && !imprint.is_source_stated { "" } else { &imprint.source };
        Origin {
            entry: self.entry_in(section),
            publisher: &imprint.publisher,
            source,
            file: &self.file.name,
        }
    }

    /// Where the names in the paragraph at a place are written.
    pub(crate) fn origin_at(&self, paragraph: usize) -> Origin<'_> {
        self.origin_in(self.section_of(&self.document().paragraphs[paragraph]))
    }

    /// Whether its author has marked any of these bytes of its text as a name.
    pub(crate) fn is_marked(&self, span: &Range<usize>) -> bool {
        let runs = &self.document().runs[self.document().runs_within(span)];
        runs.iter().any(|run| matches!(run.role, Role::Marked(_)))
    }

    /// The paragraphs of an entry's own text, with their places. `section` is where it begins.
    pub fn paragraphs_of(
        &self,
        entry: EntryId,
        section: usize,
    ) -> impl Iterator<Item = (usize, &Paragraph)> {
        let places = self.extent(section);
        let paragraphs = places.clone().zip(&self.document().paragraphs[places]);
        paragraphs.filter(move |(_, one)| self.entry_in(self.section_of(one)) == Some(entry))
    }

    /// The places of the paragraphs from a section's start to the next heading that is no deeper.
    pub(crate) fn extent(&self, section: usize) -> Range<usize> {
        let Document { headings, paragraphs, .. } = self.document();
        if section == 0 {
            return 0..paragraphs.len();
        }
        let (own, entry) = (&headings[section - 1], self.sections[section].target);
        for (next, within) in headings[section..].iter().zip(&self.sections[section + 1..]) {
            if next.level <= own.level && within.entry != entry {
                return own.paragraph..next.paragraph;
            }
        }
        own.paragraph..paragraphs.len()
    }

    /// The prerequisite lines in the paragraph at a place, each as its bytes with their label.
    fn lines_in(&self, paragraph: usize) -> impl Iterator<Item = &Range<usize>> {
        let place = |line: &PrerequisiteLine| line.place.as_ref().map(|(paragraph, _)| *paragraph);
        let first = self.lines.partition_point(|line| place(line) < Some(paragraph));
        let own = self.lines[first..].iter().take_while(move |line| place(line) == Some(paragraph));
        own.filter_map(|line| line.place.as_ref().map(|(_, whole)| whole))
    }

    /// Whether some bytes of the paragraph at a place begin in a prerequisite line.
    pub(crate) fn is_in_line(&self, paragraph: usize, span: &Range<usize>) -> bool {
        self.lines_in(paragraph).any(|line| line.contains(&span.start))
    }

    /// The text of the paragraph at a place, less any prerequisite line that has a label.
    pub fn text_without_prerequisites(&self, paragraph: usize) -> String {
        let document = self.document();
        let (mut text, mut rest) = (String::new(), document.span(&document.paragraphs[paragraph]));
        for line in self.lines_in(paragraph) {
            text.push_str(document.text.get(rest.start..line.start).unwrap_or_default());
            rest.start = line.end.max(rest.start);
        }
        text + document.text.get(rest).unwrap_or_default()
    }

    /// The author's links among some runs that lead to entries, each with its bytes of the text.
    pub(crate) fn links_in(&self, runs: Range<usize>) -> Vec<(Range<usize>, EntryId)> {
        let (document, mut links) = (self.document(), Vec::new());
        let mut start = runs.start;
        for looks in document.looks[runs].chunk_by(|one, next| one.link == next.link) {
            let end = start + looks.len();
            if let Some(target) = looks[0].link.and_then(|link| self.link_target(link)) {
                links.push((
                    document.runs[start].span.start..document.runs[end - 1].span.end,
                    target,
                ));
            }
            start = end;
        }
        links
    }
}
