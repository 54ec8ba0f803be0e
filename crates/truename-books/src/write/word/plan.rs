//! Which words of each Word file lead to which heading, and what each heading's bookmark is called.
//!
//! A heading gets its bookmark when the first link to it is planned, which may be in another file.
//! So no file's plan is whole until all have been made.
//!
//! ```text
//! `Sea Legs` in extra/more.docx, where its heading is in core.docx
//!   ->  more.docx gets a link to ../core.docx, and core.docx the bookmark _tn_sea_legs
//! ```

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::key;
use truename::rules::EntryId;

use super::letters::{Piece, pieces};
use super::taken::Taken;
use crate::Linked;
use crate::chapter::Chapter;
use crate::document::{Document, Look, RunOrigin, WordPart};
use crate::read::word::page_references::{self, HEADING_PREFIX};
use crate::write::encoded;
use crate::write::targets::relative;

/// Word allows 40 characters, and a page reference's bookmark holds this and two numbers.
const LONGEST_STEM: usize = 22;

/// Some words, and where they lead.
pub struct PlannedLink {
    /// The byte of the document's text at which its words begin.
    start: usize,
    pub part: WordPart,
    pub pieces: Vec<Piece>,
    /// The section that it is in.
    pub section: usize,
    /// The way to the file that it leads to, if that is another.
    pub file: Option<String>,
    pub bookmark: String,
    /// Whether it is yet to be written, and not from an earlier run.
    pub is_new: bool,
    /// Whether it leads to a heading of this file, and no ending such as `'s` follows it.
    pub may_cite_page: bool,
}

/// What to add to one file.
pub struct FilePlan {
    /// In order.
    pub links: Vec<PlannedLink>,
    /// The byte at which each heading that needs one begins, with its bookmark.
    pub bookmarks: Vec<(usize, String)>,
    /// The page references that it has already: the section of each, and the bookmark that it
    /// cites.
    pub cited: FxHashSet<(usize, String)>,
    /// How many names lead to no heading.
    pub targetless: usize,
    /// With the names of the new bookmarks.
    pub taken: Taken,
}

/// The bookmarks of one file's headings.
struct HeadingBookmarks {
    by_section: FxHashMap<usize, String>,
    taken: Taken,
    /// For each stem, the number that it was last tried with. In a book that is not in Latin
    /// letters, most headings have the same empty stem.
    last_numbers: FxHashMap<String, u32>,
    /// Those that it does not have yet, each after the byte at which its heading begins.
    new: Vec<(usize, String)>,
}

/// Those of each Word file, by the place of its chapter.
type BookmarksByChapter = IndexMap<usize, HeadingBookmarks>;

/// A plan for each file, which is given as the place of its chapter and what is taken in it.
pub fn plans(linked: &Linked, files: Vec<(usize, Taken)>, first_only: bool) -> Vec<FilePlan> {
    let chapters = &linked.book.chapters;
    let mut bookmarks = BookmarksByChapter::new();
    for (place, taken) in files {
        bookmarks.insert(place, HeadingBookmarks::of(&chapters[place], taken));
    }
    let mut all_links = Vec::new();
    for place in Vec::from_iter(bookmarks.keys().copied()) {
        all_links.push(links_of(linked, place, first_only, &mut bookmarks));
    }
    let mut plans = Vec::new();
    for ((place, own), (links, targetless)) in bookmarks.into_iter().zip(all_links) {
        let cited = cited_pages(&chapters[place]);
        plans.push(FilePlan { links, bookmarks: own.new, cited, targetless, taken: own.taken });
    }
    plans
}

/// The links of one chapter, old and new, and how many of its names lead to no heading.
fn links_of(
    linked: &Linked,
    place: usize,
    first_only: bool,
    bookmarks: &mut BookmarksByChapter,
) -> (Vec<PlannedLink>, usize) {
    let chapter = &linked.book.chapters[place];
    let mut links = earlier_links(chapter);
    let mut targetless = 0;
    for new in linked.new_links(place, first_only) {
        match address(linked, new.target, place, bookmarks) {
            Some((file, bookmark)) => {
                links.extend(link(chapter, new.paragraph, &new.span, file, bookmark))
            }
            None => targetless += 1,
        }
    }
    links.sort_by_key(|link| link.start);
    (links, targetless)
}

/// The way from a chapter to an entry's file, if that is another, and the bookmark of its heading.
fn address(
    linked: &Linked,
    target: EntryId,
    from: usize,
    bookmarks: &mut BookmarksByChapter,
) -> Option<(Option<String>, String)> {
    let (chapters, to) = (&linked.book.chapters, linked.book.place(target)?);
    // A link would give away a draft's name and path.
    if chapters[from].is_public() && !chapters[to.chapter].is_public() {
        return None;
    }
    let bookmark =
        bookmarks.get_mut(&to.chapter)?.name(chapters[to.chapter].document(), to.section)?;
    if to.chapter == from {
        return Some((None, bookmark));
    }
    let file = encoded(&relative(chapters[to.chapter].name(), chapters[from].name()));
    Some((Some(file), bookmark))
}

/// A new link round some bytes of a chapter's text, if they have any letters.
fn link(
    chapter: &Chapter,
    paragraph: usize,
    span: &Range<usize>,
    file: Option<String>,
    bookmark: String,
) -> Option<PlannedLink> {
    let document = chapter.document();
    let pieces = pieces(document, span);
    let goes_on = |one: char| one.is_alphanumeric() || "'’-‑".contains(one);
    Some(PlannedLink {
        start: span.start,
        part: pieces.first()?.part,
        pieces,
        section: chapter.section_of(&document.paragraphs[paragraph]),
        may_cite_page: file.is_none()
            && page_references::is_of_heading(&bookmark)
            && !document.text[span.end..].starts_with(goes_on),
        file,
        bookmark,
        is_new: true,
    })
}

/// The links that an earlier run wrote within this file. They may still lack page references.
fn earlier_links(chapter: &Chapter) -> Vec<PlannedLink> {
    let (document, mut links) = (chapter.document(), Vec::new());
    for (place, paragraph) in document.paragraphs.iter().enumerate() {
        let mut first = paragraph.runs.start;
        for looks in
            document.looks[paragraph.runs.clone()].chunk_by(|one, next| one.link == next.link)
        {
            let runs = &document.runs[first..first + looks.len()];
            first += looks.len();
            let Some(bookmark) = own_bookmark(document, &looks[0]) else { continue };
            let span = runs[0].span.start..runs[runs.len() - 1].span.end;
            if let Some(link) = link(chapter, place, &span, None, bookmark.to_owned()) {
                links.push(PlannedLink { is_new: false, ..link });
            }
        }
    }
    links
}

/// The bookmark of ours, in the same file, that a run leads to.
fn own_bookmark<'d>(document: &'d Document, look: &Look) -> Option<&'d str> {
    let bookmark = document.links[look.link? as usize].address.strip_prefix('#')?;
    if page_references::is_of_heading(bookmark) { Some(bookmark) } else { None }
}

fn cited_pages(chapter: &Chapter) -> FxHashSet<(usize, String)> {
    let bookmarks = bookmarks_in(chapter);
    bookmarks
        .filter_map(|(section, name)| Some((section, page_references::cited_by(name)?)))
        .collect()
}

/// Each bookmark's section and name.
fn bookmarks_in(chapter: &Chapter) -> impl Iterator<Item = (usize, &str)> {
    let document = chapter.document();
    document.bookmarks.iter().filter_map(|bookmark| {
        let paragraph = document.paragraphs.get(bookmark.paragraph)?;
        Some((chapter.section_of(paragraph), bookmark.name.as_str()))
    })
}

impl HeadingBookmarks {
    fn of(chapter: &Chapter, taken: Taken) -> Self {
        let ours = bookmarks_in(chapter).filter(|(_, name)| page_references::is_of_heading(name));
        let by_section = ours.map(|(section, name)| (section, name.to_owned())).collect();
        Self { by_section, taken, last_numbers: FxHashMap::default(), new: Vec::new() }
    }

    /// The bookmark of a section's heading, which is made if it has none.
    fn name(&mut self, document: &Document, section: usize) -> Option<String> {
        // Word knows this name for the start of any file.
        let Some(heading) = section.checked_sub(1).map(|at| &document.headings[at]) else {
            return Some("_top".to_owned());
        };
        if let Some(known) = self.by_section.get(&section) {
            return Some(known.clone());
        }
        let RunOrigin::Xml { part: WordPart::Body, offset } = heading.origin else { return None };
        let name = self.free_name(&heading.name);
        self.new.push((offset as usize, name.clone()));
        self.by_section.insert(section, name.clone());
        Some(name)
    }

    /// `Sea Legs` has `_tn_sea_legs`, or if that is taken `_tn_sea_legs_2`.
    fn free_name(&mut self, heading: &str) -> String {
        let mut stem = key(heading).replace(' ', "_");
        stem.retain(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        stem.truncate(LONGEST_STEM);
        let mut name = format!("{HEADING_PREFIX}{stem}");
        let number = self.last_numbers.entry(stem.clone()).or_insert(1);
        while !self.taken.claim_bookmark(&name) {
            *number += 1;
            name = format!("{HEADING_PREFIX}{stem}_{number}");
        }
        name
    }
}
