//! The warnings about a book: what loads, but probably not as its author meant.

mod summary;

use std::ops::Range;

use indexmap::IndexMap;
use truename::internal::{collapse_spaces, key, slug};
use truename::names::Diagnostic;
use truename::rules::{EntryId, Evidence, Leaf, Query, Resolution, Role};

pub use self::summary::Summary;
use crate::chapter::{Chapter, Line};
use crate::document::RunOrigin;
use crate::linked::is_in_line;
use crate::load::section_origin;
use crate::{Book, Linked};

/// More candidates or places than this are counted and not listed.
const MOST_LISTED: usize = 6;

/// What makes two warnings repeats of each other.
#[derive(PartialEq, Eq, Hash)]
enum Matter {
    Ambiguous(Vec<EntryId>),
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
    words: String,
    intent: Intent,
    places: Vec<(&'a Chapter, RunOrigin)>,
}

#[derive(Default)]
struct Doubts<'a>(IndexMap<Matter, Repeats<'a>>);

impl<'a> Doubts<'a> {
    fn note(
        &mut self,
        words: &str,
        resolution: &Resolution,
        intent: Intent,
        place: (&'a Chapter, RunOrigin),
    ) {
        let matter = match resolution {
            Resolution::Found(_) => return,
            Resolution::Ambiguous(entries) => Matter::Ambiguous(entries.clone()),
            Resolution::None => Matter::Unresolved(key(words)),
        };
        let new = || Repeats { words: collapse_spaces(words), intent, places: Vec::new() };
        let repeats = self.0.entry(matter).or_insert_with(new);
        repeats.intent = repeats.intent.max(intent);
        repeats.places.push(place);
    }

    fn note_line(&mut self, chapter: &'a Chapter, line: &Line) {
        let document = chapter.document();
        for leaf in line.tree.leaves() {
            let span: Option<&Range<usize>> = line.place.as_ref().map(|_| &leaf.span);
            let mut runs =
                span.into_iter().flat_map(|span| &document.runs[document.runs_within(span)]);
            let intent = if runs.any(|run| matches!(run.role, Role::Marked(_))) {
                Intent::Marked
            } else if is_like_name(leaf) {
                Intent::Likely
            } else {
                Intent::Unknown
            };
            let origin = span.and_then(|span| document.origin_of(span));
            let origin = origin.unwrap_or(section_origin(&chapter.file, line.section));
            self.note(&leaf.name, &leaf.target, intent, (chapter, origin));
        }
    }
}

/// Whether a requirement is written as a name is: `Sea Legs` or `Rowing 3 ranks`, but neither
/// `born at sea` nor `Str 13`, which may be a number with no entry.
fn is_like_name(leaf: &Leaf) -> bool {
    let mut words = leaf.name.split(' ').filter(|word| word.len() > 3);
    let is_score =
        leaf.minimum.is_some() && !leaf.wording.contains("rank") && !leaf.wording.contains(" in ");
    leaf.name.starts_with(char::is_uppercase)
        && words.all(|word| word.starts_with(char::is_uppercase))
        && !leaf.name.contains(|letter: char| letter.is_ascii_digit())
        && !is_score
}

impl Linked<'_> {
    /// The book's [advice](Book::advice), signs that its entries were badly guessed, cycles,
    /// ambiguous names and names that mean nothing. Repeats make one warning, and the most repeated
    /// come first.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let (book, mut doubts) = (self.book, Doubts::default());
        for (chapter, mentions) in
            book.chapters.iter().zip(&self.mentions).filter(|(one, _)| one.is_own)
        {
            chapter.lines.iter().for_each(|line| doubts.note_line(chapter, line));
            for placed @ (_, mention) in mentions {
                if mention.linked
                    || mention.resolution.found().is_some()
                    || is_in_line(chapter, placed)
                {
                    continue;
                }
                let document = chapter.document();
                let intent = if mention.evidence == Evidence::Marked {
                    Intent::Marked
                } else {
                    Intent::Unknown
                };
                if let Some(origin) = document.origin_of(&mention.span) {
                    let words = &document.text[mention.span.clone()];
                    doubts.note(words, &mention.resolution, intent, (chapter, origin));
                }
            }
        }
        let Doubts(mut found) = doubts;
        found.sort_by(|_, one, _, other| other.places.len().cmp(&one.places.len()));
        let mut warnings = [book.advice(), &self.summary().warnings(book), &book.cycles()].concat();
        warnings.extend(found.iter().filter_map(|(matter, repeats)| book.warning(matter, repeats)));
        warnings.into_iter().map(Diagnostic::as_warning).collect()
    }
}

impl Book {
    fn warning(
        &self,
        matter: &Matter,
        Repeats { words, intent, places }: &Repeats,
    ) -> Option<Diagnostic> {
        let (id, message, mut help) = match matter {
            Matter::Ambiguous(entries) => {
                let ways = entries.iter().take(MOST_LISTED).map(|&entry| {
                    format!(
                        "{}: write [{words}]{{{}}}",
                        self.rules.id(entry),
                        self.marking(entry, entries)
                    )
                });
                let mut help: Vec<String> = ways.collect();
                help.extend(
                    (entries.len() > MOST_LISTED)
                        .then(|| format!("and {} more", entries.len() - MOST_LISTED)),
                );
                help.push(
                    "or settle it everywhere, with the line that `truename rules review` gives"
                        .to_owned(),
                );
                ("ambiguous", format!("`{words}` could be any of {} entries", entries.len()), help)
            }
            Matter::Unresolved(_) => match self.likely_meant(words, *intent == Intent::Marked) {
                Some(near) => {
                    let help = format!("did you mean `{}`?", self.rules.entry(near).name);
                    ("misspelt", format!("no entry is called `{words}`"), vec![help])
                }
                None if *intent == Intent::Marked => {
                    ("not-found", format!("no entry fits `{words}` as it is marked"), Vec::new())
                }
                None if *intent == Intent::Likely && !self.is_named(words) => {
                    let help = "if that is another name of some entry, give the entry `aka`; if it is no name, write it in lower case";
                    (
                        "not-found",
                        format!("this prerequisite names no entry: `{words}`"),
                        vec![help.to_owned()],
                    )
                }
                None => return None,
            },
        };
        let ((chapter, origin), others) = places.split_first()?;
        if !others.is_empty() {
            let lines = others.iter().take(MOST_LISTED / 2).map(|(chapter, origin)| {
                format!("{}{}", chapter.file.name, chapter.file.place(*origin))
            });
            let more = if others.len() > MOST_LISTED / 2 { ", …" } else { "" };
            help.push(format!(
                "{} more like it: {}{more}",
                others.len(),
                lines.collect::<Vec<_>>().join(", ")
            ));
        }
        let help = (!help.is_empty()).then(|| help.join("\n"));
        Some(Diagnostic { help, ..chapter.file.warning(id, message, *origin) })
    }

    fn is_named(&self, words: &str) -> bool {
        !self.rules.search(&Query::new(words)).candidates.is_empty()
    }

    /// Plain words in a prerequisite are mostly meant as words, as is the first part of a name.
    fn likely_meant(&self, words: &str, is_marked: bool) -> Option<EntryId> {
        let is_name = is_marked || words.contains(char::is_uppercase);
        let near = (is_name && !self.is_named(words)).then(|| self.rules.nearest(words))??;
        (!key(&self.rules.entry(near).name).starts_with(&format!("{} ", key(words))))
            .then_some(near)
    }

    /// The shortest attributes that tell an entry from its rivals.
    fn marking(&self, entry: EntryId, rivals: &[EntryId]) -> String {
        let (taxonomy, kind) = (self.rules.taxonomy(), self.rules.entry(entry).kind);
        match rivals
            .iter()
            .filter(|&&rival| taxonomy.is_a(self.rules.entry(rival).kind, kind))
            .count()
        {
            1 => format!(".{}", slug(self.rules.kind_name(entry))),
            _ => format!("target={}", self.rules.id(entry)),
        }
    }

    fn cycles(&self) -> Vec<Diagnostic> {
        let cycles = self.graph().cycles().into_iter().filter_map(|cycle| {
            let mut places = cycle.iter().filter_map(|&entry| self.place(entry));
            let place = places.find(|place| self.chapters[place.chapter].is_own)?;
            let file = &self.chapters[place.chapter].file;
            let names: Vec<&str> =
                cycle.iter().map(|&entry| self.rules.entry(entry).name.as_str()).collect();
            let message =
                format!("these are among each other's prerequisites: {}", names.join(", "));
            Some(file.warning("cycle", message, section_origin(file, place.section)))
        });
        cycles.collect()
    }
}
