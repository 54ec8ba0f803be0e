//! How well a book was understood: how many of its likely names were found to mean an entry.

use std::fmt;
use std::ops::Range;

use indexmap::IndexMap;
use truename::internal::{collapse_spaces, key};
use truename::names::Diagnostic;
use truename::rules::{Resolution, Role};

use super::is_like_name;
use crate::chapter::Chapter;
use crate::document::{Heading, Purpose};
use crate::linked::Placed;
use crate::{Book, Linked};

/// So many of the names that were not found are listed.
const MOST_LISTED: usize = 5;

/// Italics over more words than this are no name.
const LONGEST_NAME: usize = 5;

/// Fewer names than this say nothing of the whole book.
const FEWEST_TELLING: usize = 8;

/// How many names of one sort were found.
#[derive(Clone, Debug, Default)]
struct Tally {
    found: usize,
    /// By its key, each name that was not found: how it is written, and how often.
    missed: IndexMap<String, (String, usize)>,
    /// The setting that would find the commonest of those that is a heading.
    cure: Option<String>,
}

/// How many entries, links and likely names a book has. Its `Display` is a few lines for its author.
#[derive(Clone, Debug)]
pub struct Summary {
    entries: usize,
    links: usize,
    prerequisites: Tally,
    italics: Tally,
}

impl Tally {
    fn miss(&mut self, words: &str) {
        self.missed.entry(key(words)).or_insert_with(|| (collapse_spaces(words), 0)).1 += 1;
    }

    fn total(&self) -> usize {
        self.found + self.missed.values().map(|(_, count)| count).sum::<usize>()
    }

    fn finish(&mut self, book: &Book) {
        self.missed.sort_by(|_, one, _, other| other.1.cmp(&one.1));
        self.cure = self.missed.keys().take(MOST_LISTED).find_map(|name| cure(book, name));
    }

    fn commonest(&self) -> String {
        let names = self.missed.values().take(MOST_LISTED);
        names.map(|(words, count)| format!("`{words}` ({count})")).collect::<Vec<_>>().join(", ")
    }

    fn went_badly(&self) -> bool {
        self.total() >= FEWEST_TELLING && self.found * 2 < self.total()
    }

    fn describe(&self, what: &str, out: &mut fmt::Formatter) -> fmt::Result {
        if self.total() > 0 {
            write!(out, "\n{what}: {} of {} name an entry.", self.found, self.total())?;
        }
        if !self.missed.is_empty() {
            write!(out, " The commonest that do not: {}.", self.commonest())?;
        }
        self.cure.iter().try_for_each(|cure| write!(out, "\n  {}", cure.replace('\n', "\n    ")))
    }
}

/// What to do about a name that no entry has, if some heading holds it.
fn cure(book: &Book, name: &str) -> Option<String> {
    let holds =
        |heading: &Heading| format!(" {} ", key(&heading.name)).contains(&format!(" {name} "));
    book.chapters.iter().filter(|chapter| chapter.is_own).find_map(|chapter| {
        let headings = &chapter.document().headings;
        let is_no_entry = |at: usize| chapter.sections[at + 1].target.is_none_or(|own| book.is_title(own));
        let is_decorated = |heading: &Heading| heading.name.contains(['(', '[', ':', '—', '–', '|', '/']);
        let (at, heading) = headings.iter().enumerate().find(|(at, heading)| {
            (is_no_entry(*at) && key(&heading.name) == name) || (is_decorated(heading) && holds(heading))
        })?;
        let place = format!("`{}`, at {}{}", heading.name, chapter.name(), chapter.file.place(heading.origin));
        if !is_no_entry(at) {
            return Some(format!("if `{name}` is {place}, put {{aka=\"{name}\"}} after that heading"));
        }
        let setting = match headings[..at].iter().rfind(|above| above.level < heading.level) {
            Some(above) => format!("sections = {{ {:?} = \"KIND\" }}", above.name),
            None => format!("headings = {{ {} = \"KIND\" }}", heading.level),
        };
        Some(format!("the heading {place}, is no entry; to make it one, put in rulebook.toml:\n[files.{:?}]\n{setting}", chapter.name()))
    })
}

impl Linked<'_> {
    /// How well the book was understood.
    #[doc(hidden)]
    pub fn summary(&self) -> Summary {
        let (book, mut links) = (self.book, 0);
        let (mut prerequisites, mut italics) = (Tally::default(), Tally::default());
        for (place, chapter) in
            book.chapters.iter().enumerate().filter(|(_, one)| one.takes_links())
        {
            links += self.new_links(place, false).len();
            for leaf in chapter.lines.iter().flat_map(|line| line.tree.leaves()) {
                match leaf.target {
                    Resolution::Found(_) => prerequisites.found += 1,
                    Resolution::None if !is_like_name(leaf) => {}
                    _ => prerequisites.miss(&leaf.name),
                }
            }
            count_italics(book, chapter, &self.mentions[place], &mut italics);
        }
        prerequisites.finish(book);
        italics.finish(book);
        Summary { entries: book.entries().count(), links, prerequisites, italics }
    }
}

/// Counts the short stretches of italics within sentences, which most books keep for names.
fn count_italics(book: &Book, chapter: &Chapter, mentions: &[Placed], tally: &mut Tally) {
    let document = chapter.document();
    let is_mentioned = |span: &Range<usize>| {
        let next = mentions.partition_point(|(_, mention)| mention.span.end <= span.start);
        mentions
            .get(next)
            .is_some_and(|(_, one)| one.span.start < span.end && one.resolution.found().is_some())
    };
    for paragraph in document.paragraphs.iter().filter(|one| one.purpose == Purpose::Text) {
        let citing = chapter.entry_in(chapter.section_of(paragraph));
        let runs =
            document.runs[paragraph.runs.clone()].chunk_by(|one, next| one.italic == next.italic);
        for runs in runs
            .skip(1)
            .filter(|runs| runs[0].italic && runs[0].role == Role::Prose && !runs[0].linked)
        {
            let span = runs[0].span.start..runs[runs.len() - 1].span.end;
            let words = document.text[span.clone()].trim().trim_end_matches(['.', ',', ';']);
            let is_own =
                || citing.is_some_and(|own| key(&book.rules.entry(own).name).contains(&key(words)));
            if is_mentioned(&span) {
                tally.found += 1;
            } else if words.split(' ').count() <= LONGEST_NAME
                && words.starts_with(char::is_alphabetic)
                && words.len() > 2
                && !words.contains(|one: char| one.is_ascii_digit() || ":!?".contains(one))
                && key(words) != "see also"
                && !is_own()
            {
                tally.miss(words);
            }
        }
    }
}

impl Summary {
    /// A warning for each sort of name of which most were not found.
    pub(super) fn warnings(&self, book: &Book) -> Vec<Diagnostic> {
        // Italics are mere stress in some books, so they tell only if a heading has their words.
        let italics = Some(&self.italics).filter(|italics| italics.cure.is_some());
        let tallies = [(Some(&self.prerequisites), "prerequisites"), (italics, "names in italics")];
        let warnings = tallies.into_iter().filter_map(|(tally, what)| {
            let tally = tally.filter(|tally| tally.went_badly())?;
            let message = format!("only {} of {} {what} name an entry", tally.found, tally.total());
            let usual = "if they are in another book, name its folder in `uses`; if they are here, say which headings are entries with `sections` or `headings` under [files]";
            let help = format!("the commonest that do not: {}\n{}", tally.commonest(), tally.cure.as_deref().unwrap_or(usual));
            Some(Diagnostic::error("unresolved", &book.settings_path, message).help(help))
        });
        warnings.collect()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Entries: {}. Links to add: {}.", self.entries, self.links)?;
        self.prerequisites.describe("Prerequisites that look like names", out)?;
        self.italics.describe("Words in italics", out)
    }
}
