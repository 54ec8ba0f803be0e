//! The warnings about a book: what loads, but probably not as its author meant.

use std::ops::Range;

use indexmap::IndexMap;
use truename::names::{Diagnostic, collapse_spaces};
use truename::rules::{EntryId, Leaf, Query, Resolution, key, slug};

use crate::book::Chapter;
use crate::{Book, Linked};

/// More candidates or places than this are counted and not listed.
const MOST_LISTED: usize = 6;

/// What makes two warnings repeats of each other.
#[derive(PartialEq, Eq, Hash)]
enum Matter {
    Ambiguous(Vec<EntryId>),
    Unresolved(String),
}

struct Repeats<'a> {
    words: String,
    is_marked: bool,
    places: Vec<(&'a Chapter, Range<usize>)>,
}

impl Linked<'_> {
    /// The book's [advice](Book::advice), ambiguous names, likely misspellings and cycles. Repeats make one warning, and the most
    /// repeated come first.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let book = self.book;
        let mut found: IndexMap<Matter, Repeats> = IndexMap::new();
        let mut note = |chapter: usize,
                        span: &Range<usize>,
                        words: &str,
                        resolution: &Resolution,
                        is_marked| {
            let matter = match resolution {
                Resolution::Found(_) => return,
                Resolution::Ambiguous(entries) => Matter::Ambiguous(entries.clone()),
                Resolution::None => Matter::Unresolved(key(words)),
            };
            let words = collapse_spaces(words);
            let repeats =
                found.entry(matter).or_insert(Repeats { words, is_marked, places: Vec::new() });
            repeats.is_marked |= is_marked;
            repeats.places.push((&book.chapters[chapter], span.clone()));
        };
        for line in book.lines.iter().filter(|line| book.chapters[line.chapter].is_own) {
            for Leaf { span, name, target, .. } in line.tree.leaves() {
                let text = &book.chapters[line.chapter].file.text[span.clone()];
                note(line.chapter, span, name, target, text.contains("]{"));
            }
        }
        for placed in self.mentions.iter().filter(|placed| !placed.mention.linked) {
            note(
                placed.chapter,
                &placed.mention.span,
                self.words(placed),
                &placed.mention.resolution,
                true,
            );
        }
        found.sort_by(|_, one, _, other| other.places.len().cmp(&one.places.len()));
        let mut warnings = [book.advice(), &book.cycles()].concat();
        warnings.extend(found.iter().filter_map(|(matter, repeats)| book.warning(matter, repeats)));
        warnings.into_iter().map(Diagnostic::as_warning).collect()
    }
}

impl Book {
    fn warning(
        &self,
        matter: &Matter,
        Repeats { words, is_marked, places }: &Repeats,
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
                    "or settle it everywhere, with `force` or `never` under [mentions]".to_owned(),
                );
                ("ambiguous", format!("`{words}` could be any of {} entries", entries.len()), help)
            }
            Matter::Unresolved(_) => match self.likely_meant(words, *is_marked) {
                Some(near) => {
                    let help = format!("did you mean `{}`?", self.rules.entry(near).name);
                    ("misspelt", format!("no entry is called `{words}`"), vec![help])
                }
                None if *is_marked => {
                    ("not-found", format!("no entry fits `{words}` as it is marked"), Vec::new())
                }
                None => return None,
            },
        };
        let ((chapter, span), others) = places.split_first()?;
        if !others.is_empty() {
            let lines = others.iter().take(MOST_LISTED / 2).map(|(chapter, span)| {
                format!("{}{}", chapter.file.name, chapter.file.place(span.start))
            });
            let more = if others.len() > MOST_LISTED / 2 { ", …" } else { "" };
            help.push(format!(
                "{} more like it: {}{more}",
                others.len(),
                lines.collect::<Vec<_>>().join(", ")
            ));
        }
        let help = (!help.is_empty()).then(|| help.join("\n"));
        Some(Diagnostic { help, ..chapter.file.error(id, message).at(span.clone()) })
    }

    /// Plain words in a prerequisite are mostly meant as words, as is the first part of a name.
    fn likely_meant(&self, words: &str, is_marked: bool) -> Option<EntryId> {
        let is_name = is_marked || words.contains(char::is_uppercase);
        let is_known = !self.rules.search(&Query::new(words)).candidates.is_empty();
        let near = (is_name && !is_known).then(|| self.rules.nearest(words))??;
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
            let mut headings = cycle.iter().filter_map(|&entry| self.heading(entry));
            let (chapter, heading) = headings.find(|(chapter, _)| chapter.is_own)?;
            let names: Vec<&str> =
                cycle.iter().map(|&entry| self.rules.entry(entry).name.as_str()).collect();
            let message =
                format!("these are among each other's prerequisites: {}", names.join(", "));
            Some(chapter.file.error("cycle", message).at(heading.span.clone()))
        });
        cycles.collect()
    }
}
