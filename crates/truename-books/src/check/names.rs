//! The warnings about names that are ambiguous, or that mean nothing.
//!
//! Every such name in the book's own text is noted, and repeats are gathered. One that means
//! nothing is worth a warning only if it was meant as a name: if it is marked, is close to an
//! entry's, or is a requirement with capitals. So `Prerequisites: Dodje, born at sea` gets one
//! warning, for `Dodje`.

use indexmap::IndexMap;
use truename::internal::{collapse_spaces, key, slug};
use truename::names::Diagnostic;
use truename::rules::{EntryId, Evidence, Leaf, Query, Resolution};

use crate::book::Book;
use crate::chapter::{Chapter, PrerequisiteLine};
use crate::document::RunOrigin;
use crate::linked::{Linked, Placed};

/// More candidates than this are counted and not listed, so that a warning fits on a screen.
const MOST_CANDIDATES: usize = 6;

/// So many of a warning's other places are listed, which fit on a line.
const MOST_PLACES: usize = 3;

/// Each suggestion is a search of all the book's names, so only so many are tried, commonest first.
const MOST_SUGGESTIONS: usize = 1000;

/// No word that a title leaves in lower case, such as `of` or `the`, is taken to be longer than
/// this.
const LONGEST_SMALL_WORD: usize = 3;

/// What makes two warnings repeats of each other.
#[derive(PartialEq, Eq, Hash)]
enum NameProblem {
    Ambiguous(Vec<EntryId>),
    /// Words with this key mean nothing.
    Unresolved(String),
}

/// How sure it is that some words were meant as a name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Intent {
    Unknown,
    /// They are a requirement, and are written as a name is.
    Likely,
    Marked,
}

struct Repeats<'a> {
    /// As first written.
    words: String,
    intent: Intent,
    places: Vec<(&'a Chapter, RunOrigin)>,
}

#[derive(Default)]
struct NameProblems<'a>(IndexMap<NameProblem, Repeats<'a>>);

/// The most repeated come first.
pub fn warnings(Linked { book, mentions }: &Linked) -> Vec<Diagnostic> {
    let mut problems = NameProblems::default();
    for (chapter, mentions) in book.chapters.iter().zip(mentions).filter(|(one, _)| one.is_own) {
        for line in &chapter.lines {
            problems.note_line(chapter, line);
        }
        for placed in mentions {
            problems.note_mention(chapter, placed);
        }
    }
    let NameProblems(mut problems) = problems;
    problems.sort_by(|_, one, _, other| other.places.len().cmp(&one.places.len()));
    let (mut warnings, mut searches_left) = (Vec::new(), MOST_SUGGESTIONS);
    for (problem, repeats) in &problems {
        warnings.extend(match problem {
            NameProblem::Ambiguous(rivals) => Some(repeats.ambiguous(book, rivals)),
            NameProblem::Unresolved(_) => repeats.unresolved(book, &mut searches_left),
        });
    }
    warnings
}

impl<'a> NameProblems<'a> {
    fn note(
        &mut self,
        words: &str,
        resolution: &Resolution,
        intent: Intent,
        place: (&'a Chapter, RunOrigin),
    ) {
        let problem = match resolution {
            Resolution::Found(_) => return,
            Resolution::Ambiguous(entries) => NameProblem::Ambiguous(entries.clone()),
            Resolution::None => NameProblem::Unresolved(key(words)),
        };
        let new = || Repeats { words: collapse_spaces(words), intent, places: Vec::new() };
        let repeats = self.0.entry(problem).or_insert_with(new);
        repeats.intent = repeats.intent.max(intent);
        repeats.places.push(place);
    }

    fn note_line(&mut self, chapter: &'a Chapter, line: &PrerequisiteLine) {
        for leaf in line.tree.leaves() {
            let mut intent = if is_like_name(leaf) { Intent::Likely } else { Intent::Unknown };
            let mut origin = chapter.section_origin(line.section);
            // A line in front matter is no part of the document's text.
            if line.place.is_some() {
                origin = chapter.document().origin_of(&leaf.span).unwrap_or(origin);
                if chapter.is_marked(&leaf.span) {
                    intent = Intent::Marked;
                }
            }
            self.note(&leaf.name, &leaf.target, intent, (chapter, origin));
        }
    }

    fn note_mention(&mut self, chapter: &'a Chapter, (paragraph, mention): &Placed) {
        let is_settled = mention.linked || mention.resolution.found().is_some();
        if is_settled || chapter.is_in_line(*paragraph, &mention.span) {
            return;
        }
        let document = chapter.document();
        let Some(origin) = document.origin_of(&mention.span) else { return };
        let intent =
            if mention.evidence == Evidence::Marked { Intent::Marked } else { Intent::Unknown };
        self.note(
            &document.text[mention.span.clone()],
            &mention.resolution,
            intent,
            (chapter, origin),
        );
    }
}

impl Repeats<'_> {
    fn ambiguous(&self, book: &Book, rivals: &[EntryId]) -> Diagnostic {
        let (words, mut help) = (&self.words, Vec::new());
        for &entry in rivals.iter().take(MOST_CANDIDATES) {
            let (id, marking) = (book.rules.id(entry), marking(book, entry, rivals));
            help.push(format!("{id}: write [{words}]{{{marking}}}"));
        }
        if rivals.len() > MOST_CANDIDATES {
            help.push(format!("and {} more", rivals.len() - MOST_CANDIDATES));
        }
        help.push(
            "or settle it everywhere, with the line that `truename rules review` gives".to_owned(),
        );
        self.warning(
            "ambiguous",
            format!("`{words}` could be any of {} entries", rivals.len()),
            help,
        )
    }

    fn unresolved(&self, book: &Book, searches_left: &mut usize) -> Option<Diagnostic> {
        let words = &self.words;
        // Such words are a name, but not of a kind that may stand here.
        let is_name = !book.rules.search(&Query::new(words)).candidates.is_empty();
        if !is_name && let Some(near) = self.likely_meant(book, searches_left) {
            let help = format!("did you mean `{near}`?");
            return Some(self.warning(
                "misspelt",
                format!("no entry is called `{words}`"),
                vec![help],
            ));
        }
        let (message, help) = match self.intent {
            Intent::Marked => (format!("no entry fits `{words}` as it is marked"), Vec::new()),
            Intent::Likely if !is_name => {
                let help = "if that is another name of some entry, give the entry `aka`; \
                    if it is no name, write it in lower case";
                (format!("this prerequisite names no entry: `{words}`"), vec![help.to_owned()])
            }
            _ => return None,
        };
        Some(self.warning("not-found", message, help))
    }

    /// Plain words in a prerequisite are mostly meant as words, as is the first part of a name.
    fn likely_meant<'b>(&self, book: &'b Book, searches_left: &mut usize) -> Option<&'b str> {
        if self.intent != Intent::Marked && !self.words.contains(char::is_uppercase) {
            return None;
        }
        *searches_left = searches_left.checked_sub(1)?;
        let near = &book.rules.entry(book.rules.nearest(&self.words)?).name;
        if key(near).starts_with(&format!("{} ", key(&self.words))) { None } else { Some(near) }
    }

    /// A warning at the first place, which lists some of the others.
    fn warning(&self, id: &'static str, message: String, mut help: Vec<String>) -> Diagnostic {
        let ((chapter, origin), others) = (self.places[0], &self.places[1..]);
        if !others.is_empty() {
            let mut listed = Vec::new();
            for (chapter, origin) in others.iter().take(MOST_PLACES) {
                listed.push(format!("{}{}", chapter.name(), chapter.file.place(*origin)));
            }
            let more = if others.len() > MOST_PLACES { ", …" } else { "" };
            help.push(format!("{} more like it: {}{more}", others.len(), listed.join(", ")));
        }
        let warning = chapter.warning(id, message, origin);
        if help.is_empty() { warning } else { warning.help(help.join("\n")) }
    }
}

/// The shortest attributes that tell an entry from its rivals.
fn marking(Book { rules, .. }: &Book, entry: EntryId, rivals: &[EntryId]) -> String {
    let kind = rules.entry(entry).kind;
    let is_of_kind = |rival: &&EntryId| rules.taxonomy().is_a(rules.entry(**rival).kind, kind);
    match rivals.iter().filter(is_of_kind).count() {
        1 => format!(".{}", slug(rules.kind_name(entry))),
        _ => format!("target={}", rules.id(entry)),
    }
}

/// Whether a requirement is written as a name is: `Sea Legs` or `Rowing 3 ranks`, but neither
/// `born at sea` nor `Str 13`, which may be a number with no entry.
pub fn is_like_name(leaf: &Leaf) -> bool {
    let mut words = leaf.name.split(' ').filter(|word| word.len() > LONGEST_SMALL_WORD);
    let is_score =
        leaf.minimum.is_some() && !leaf.wording.contains("rank") && !leaf.wording.contains(" in ");
    leaf.name.starts_with(char::is_uppercase)
        && words.all(|word| word.starts_with(char::is_uppercase))
        && !leaf.name.contains(|letter: char| letter.is_ascii_digit())
        && !is_score
}
