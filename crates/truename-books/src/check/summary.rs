//! How well a book was understood: how many of its likely names were found to mean an entry.
//!
//! Two sorts of words are nearly always meant as names: requirements with capitals, and short
//! italics within a sentence. If most of either name no entry, then some headings were not taken
//! for entries. So where nine feats require `Sea Legs`, and that is a heading but no entry, the
//! author is given the setting to make it one.

use std::fmt;

use indexmap::IndexMap;
use truename::internal::{collapse_spaces, key};
use truename::names::Diagnostic;
use truename::rules::{Resolution, Role};

use super::names::is_like_name;
use crate::book::Book;
use crate::chapter::Chapter;
use crate::document::{Heading, Purpose};
use crate::linked::{Linked, Placed, mention_over};

/// So many of the names that were not found are listed, which fit on a line.
const MOST_LISTED: usize = 5;

/// Italics over more words than this are stress or a quotation, and no name.
const LONGEST_NAME: usize = 5;

/// Fewer names than this say nothing of the whole book.
const FEWEST_TELLING: usize = 8;

/// How many names of one sort were found.
#[derive(Clone, Debug, Default)]
struct Tally {
    found: usize,
    /// By its key, each name that was not found: how it is written, and how often.
    not_found: IndexMap<String, (String, usize)>,
    /// The setting that would find the commonest of those that is a heading.
    remedy: Option<String>,
}

/// How many entries, links and likely names a book has. Its `Display` is a few lines for its
/// author.
#[derive(Clone, Debug)]
pub struct Summary {
    entries: usize,
    links: usize,
    prerequisites: Tally,
    italics: Tally,
}

impl Tally {
    fn note_not_found(&mut self, words: &str) {
        self.not_found.entry(key(words)).or_insert_with(|| (collapse_spaces(words), 0)).1 += 1;
    }

    fn total(&self) -> usize {
        self.found + self.not_found.values().map(|(_, count)| count).sum::<usize>()
    }

    fn finish(&mut self, book: &Book) {
        self.not_found.sort_by(|_, one, _, other| other.1.cmp(&one.1));
        self.remedy = self.not_found.keys().take(MOST_LISTED).find_map(|name| remedy(book, name));
    }

    fn commonest(&self) -> String {
        let names = self.not_found.values().take(MOST_LISTED);
        names.map(|(words, count)| format!("`{words}` ({count})")).collect::<Vec<_>>().join(", ")
    }

    /// A warning, if most were not found.
    fn warning(&self, what: &str, book: &Book) -> Option<Diagnostic> {
        if self.total() < FEWEST_TELLING || self.found * 2 >= self.total() {
            return None;
        }
        let message = format!("only {} of {} {what} name an entry", self.found, self.total());
        let usual = "if they are in another book, name its folder in `uses`; if they are here, \
            say which headings are entries with `sections` or `headings` under [files]";
        let remedy = self.remedy.as_deref().unwrap_or(usual);
        let help = format!("the commonest that do not: {}\n{remedy}", self.commonest());
        Some(Diagnostic::error("unresolved", &book.settings_path, message).help(help).as_warning())
    }

    fn describe(&self, what: &str, out: &mut fmt::Formatter) -> fmt::Result {
        if self.total() > 0 {
            write!(out, "\n{what}: {} of {} name an entry.", self.found, self.total())?;
        }
        if !self.not_found.is_empty() {
            write!(out, " The commonest that do not: {}.", self.commonest())?;
        }
        if let Some(remedy) = &self.remedy {
            write!(out, "\n  {}", remedy.replace('\n', "\n    "))?;
        }
        Ok(())
    }
}

/// What to do about a name that no entry has, if some heading holds it. `name` is a key.
fn remedy(book: &Book, name: &str) -> Option<String> {
    for chapter in book.chapters.iter().filter(|chapter| chapter.is_own) {
        for (at, heading) in chapter.document().headings.iter().enumerate() {
            let is_entry = chapter.sections[at + 1].target.is_some_and(|own| !book.is_title(own));
            let holds_name = holds_among_decorations(heading, name);
            if is_entry && holds_name {
                let place = place_of(chapter, heading);
                return Some(format!(
                    "if `{name}` is {place}, put {{aka=\"{name}\"}} after that heading"
                ));
            }
            if !is_entry && (holds_name || key(&heading.name) == name) {
                return Some(how_to_make_entry(chapter, at));
            }
        }
    }
    None
}

/// Whether a heading such as `Sea Legs (General)` has a name among other words.
fn holds_among_decorations(heading: &Heading, name: &str) -> bool {
    heading.name.contains(['(', '[', ':', '—', '–', '|', '/'])
        && format!(" {} ", key(&heading.name)).contains(&format!(" {name} "))
}

fn place_of(chapter: &Chapter, heading: &Heading) -> String {
    format!("`{}`, at {}{}", heading.name, chapter.name(), chapter.file.place(heading.origin))
}

/// The setting that would make an entry of the heading at a place.
fn how_to_make_entry(chapter: &Chapter, at: usize) -> String {
    let headings = &chapter.document().headings;
    let setting = match headings[..at].iter().rfind(|above| above.level < headings[at].level) {
        Some(above) => format!("sections = {{ {:?} = \"KIND\" }}", above.name),
        None => format!("headings = {{ {} = \"KIND\" }}", headings[at].level),
    };
    let (place, file) = (place_of(chapter, &headings[at]), chapter.name());
    format!(
        "the heading {place}, is no entry; to make it one, put in rulebook.toml:\n\
        [files.{file:?}]\n{setting}"
    )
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
                    _ => prerequisites.note_not_found(&leaf.name),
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
    for paragraph in document.paragraphs.iter().filter(|one| one.purpose == Purpose::Text) {
        let citing = chapter.entry_in(chapter.section_of(paragraph));
        let stretches =
            document.runs[paragraph.runs.clone()].chunk_by(|one, next| one.italic == next.italic);
        // Italics that begin a paragraph are a run-in heading or a line of flavour.
        for runs in stretches.skip(1) {
            if !runs[0].italic || runs[0].role != Role::Prose || runs[0].linked {
                continue;
            }
            let span = runs[0].span.start..runs[runs.len() - 1].span.end;
            let words = document.text[span.clone()].trim().trim_end_matches(['.', ',', ';']);
            let is_own_name = |own| key(&book.rules.entry(own).name).contains(&key(words));
            if mention_over(mentions, &span).is_some_and(|one| one.resolution.found().is_some()) {
                tally.found += 1;
            } else if may_be_name(words) && !citing.is_some_and(is_own_name) {
                tally.note_not_found(words);
            }
        }
    }
}

/// Whether some words in italics could be a name. One or two letters are a symbol, such as `x`.
fn may_be_name(words: &str) -> bool {
    words.split(' ').count() <= LONGEST_NAME
        && words.starts_with(char::is_alphabetic)
        && words.len() > 2
        && !words.contains(|one: char| one.is_ascii_digit() || ":!?".contains(one))
        && key(words) != "see also"
}

impl Summary {
    /// A warning for each sort of name of which most were not found.
    pub(super) fn warnings(&self, book: &Book) -> Vec<Diagnostic> {
        let mut warnings = Vec::from_iter(self.prerequisites.warning("prerequisites", book));
        // Italics are mere stress in some books, so they tell only if a heading has their words.
        if self.italics.remedy.is_some() {
            warnings.extend(self.italics.warning("names in italics", book));
        }
        warnings
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Entries: {}. Links to add: {}.", self.entries, self.links)?;
        self.prerequisites.describe("Prerequisites that look like names", out)?;
        self.italics.describe("Words in italics", out)
    }
}
