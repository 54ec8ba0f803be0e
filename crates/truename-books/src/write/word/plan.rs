//! Which words of each Word file lead to which heading, and what each heading's bookmark is called.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::key;
use truename::rules::EntryId;

use super::layout::Layout;
use super::letters::{Piece, pieces};
use crate::Linked;
use crate::chapter::Chapter;
use crate::document::{Document, RunOrigin, WordPart};
use crate::read::word::page_references::{self, HEADING_PREFIX};
use crate::write::encoded;
use crate::write::targets::relative;

/// Word allows 40 characters, and a page reference's bookmark holds this and two numbers.
const LONGEST_STEM: usize = 22;

pub struct Link {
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
#[derive(Default)]
pub struct Plan {
    /// In order.
    pub links: Vec<Link>,
    /// The byte at which each heading that needs one begins, with its bookmark.
    pub bookmarks: Vec<(usize, String)>,
    /// The page references that it has already: the section of each, and the bookmark that it cites.
    pub cited: FxHashSet<(usize, String)>,
    /// How many names lead to no heading.
    pub targetless: usize,
}

/// The bookmarks of one file's headings.
struct Bookmarks {
    by_section: FxHashMap<usize, String>,
    /// Every name in the file, in lower case as Word compares them.
    taken: FxHashSet<String>,
    new: Vec<(usize, String)>,
}

/// A plan for each file, which is given as the place of its chapter and the layouts of its parts.
pub fn plans<'a>(
    linked: &Linked,
    files: impl Iterator<Item = (usize, &'a Vec<Layout>)> + Clone,
    first_only: bool,
) -> Vec<Plan> {
    let chapters = &linked.book.chapters;
    let bookmarks = files.clone().map(|(at, layouts)| (at, Bookmarks::of(&chapters[at], layouts)));
    let mut bookmarks: FxHashMap<usize, Bookmarks> = bookmarks.collect();
    let plans = files.clone().map(|(chapter, _)| plan(linked, chapter, first_only, &mut bookmarks));
    let mut plans: Vec<Plan> = plans.collect();
    for (plan, (chapter, _)) in plans.iter_mut().zip(files) {
        plan.bookmarks = bookmarks.remove(&chapter).map(|own| own.new).unwrap_or_default();
    }
    plans
}

fn plan(
    linked: &Linked,
    place: usize,
    first_only: bool,
    bookmarks: &mut FxHashMap<usize, Bookmarks>,
) -> Plan {
    let (book, chapter) = (linked.book, &linked.book.chapters[place]);
    let mut address = |target: EntryId| {
        let to = book.place(target)?;
        let other = &book.chapters[to.chapter];
        let bookmark = bookmarks.get_mut(&to.chapter)?.name(other.document(), to.section)?;
        let file = (to.chapter != place).then(|| encoded(&relative(other.name(), chapter.name())));
        Some((file, bookmark))
    };
    let (mut plan, mut links) = (Plan::default(), earlier_links(chapter));
    for new in linked.new_links(place, first_only) {
        match address(new.target) {
            Some((file, bookmark)) => {
                let link = link(chapter, new.paragraph, &new.span, file, bookmark);
                links.extend(link.map(|link| (new.span.start, link)));
            }
            None => plan.targetless += 1,
        }
    }
    links.sort_by_key(|(start, _)| *start);
    plan.links = links.into_iter().map(|(_, link)| link).collect();
    plan.cited = bookmarks_in(chapter)
        .filter_map(|(section, name)| Some((section, page_references::cited_by(name)?)))
        .collect();
    plan
}

fn link(
    chapter: &Chapter,
    paragraph: usize,
    span: &Range<usize>,
    file: Option<String>,
    bookmark: String,
) -> Option<Link> {
    let document = chapter.document();
    let pieces = pieces(document, span);
    let goes_on = |one: char| one.is_alphanumeric() || "'’-‑".contains(one);
    Some(Link {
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

/// The links that an earlier run wrote within this file, each with its first byte of the text.
fn earlier_links(chapter: &Chapter) -> Vec<(usize, Link)> {
    let (document, mut links) = (chapter.document(), Vec::new());
    for (paragraph, own) in document.paragraphs.iter().enumerate() {
        let mut first = own.runs.start;
        for looks in document.looks[own.runs.clone()].chunk_by(|one, next| one.link == next.link) {
            let runs = &document.runs[first..first + looks.len()];
            first += looks.len();
            let address = looks[0].link.map(|link| &document.links[link as usize].address);
            if let Some(bookmark) = address.and_then(|address| address.strip_prefix('#'))
                && page_references::is_of_heading(bookmark)
            {
                let span = runs[0].span.start..runs[runs.len() - 1].span.end;
                let link = link(chapter, paragraph, &span, None, bookmark.to_owned());
                links.extend(link.map(|link| (span.start, Link { is_new: false, ..link })));
            }
        }
    }
    links
}

/// Each bookmark's section and name.
fn bookmarks_in(chapter: &Chapter) -> impl Iterator<Item = (usize, &str)> {
    let document = chapter.document();
    document.bookmarks.iter().filter_map(|bookmark| {
        let paragraph = document.paragraphs.get(bookmark.paragraph)?;
        Some((chapter.section_of(paragraph), bookmark.name.as_str()))
    })
}

impl Bookmarks {
    fn of(chapter: &Chapter, layouts: &[Layout]) -> Self {
        let ours = bookmarks_in(chapter).filter(|(_, name)| page_references::is_of_heading(name));
        let all = layouts.iter().flat_map(|layout| &layout.bookmarks);
        Self {
            by_section: ours.map(|(section, name)| (section, name.to_owned())).collect(),
            taken: all.map(|name| name.to_lowercase()).collect(),
            new: Vec::new(),
        }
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
        let mut stem = key(&heading.name).replace(' ', "_");
        stem.retain(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        stem.truncate(LONGEST_STEM);
        let numbered = (2..).map(|number| format!("{HEADING_PREFIX}{stem}_{number}"));
        let mut names = [format!("{HEADING_PREFIX}{stem}")].into_iter().chain(numbered);
        let name = names.find(|name| self.taken.insert(name.clone()))?;
        self.new.push((offset as usize, name.clone()));
        self.by_section.insert(section, name.clone());
        Some(name)
    }
}
