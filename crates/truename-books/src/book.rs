//! A rulebook that knows where each entry is written.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use truename::names::{Diagnostic, capitalise, collapse_spaces, plurals};
use truename::rules::{
    EntryId, Graph, Habits, KindId, Origin, Passage, PrerequisiteForms, PrerequisiteParser, Role,
    Rulebook, TooBig, Tree, key, slug,
};

use crate::read::document::{Block, Document, Heading};
use crate::read::file::File;
use crate::read::settings::Settings;

/// What the text under a heading belongs to.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub entry: Option<EntryId>,
    pub publisher: String,
    pub source: String,
}

#[derive(Debug)]
pub(crate) struct Chapter {
    pub file: Arc<File>,
    pub document: Document,
    /// Whether it is the book's own, and not from one that the book uses.
    pub is_own: bool,
    /// Where the site of its own book is published.
    pub url: Option<String>,
    /// For the text before any heading, and then for each heading.
    pub sections: Vec<Section>,
    /// The author's own links that lead to entries, in order.
    pub links: Vec<(Range<usize>, EntryId)>,
}

impl Chapter {
    pub fn origin_under(&self, heading: Option<usize>) -> Origin<'_> {
        let section = &self.sections[heading.map_or(0, |heading| heading + 1)];
        Origin { entry: section.entry, publisher: &section.publisher, source: &section.source }
    }

    pub fn origin(&self, block: &Block) -> Origin<'_> {
        self.origin_under(block.heading)
    }

    pub fn passage<'a>(&'a self, block: &'a Block) -> Passage<'a> {
        Passage { text: self.file.readable(), runs: &block.runs }
    }

    /// A block as plain text. A picture leaves nothing, and code only its words.
    pub fn words(&self, block: &Block) -> String {
        let text = self.file.readable();
        let parts = block.runs.iter().map(|run| match (&text[run.span.clone()], run.reads_as) {
            (_, Some(letter)) => letter.to_string(),
            (own, _) if run.role != Role::Opaque => own.to_owned(),
            (own, _) if own.starts_with('`') => own.trim_matches('`').to_owned(),
            (own, _) if own.starts_with(['!', '<', '[', '\\']) => " ".to_owned(),
            (own, _) => own.to_owned(),
        });
        collapse_spaces(&parts.collect::<String>())
    }

    /// The author's links that hold any of these bytes.
    pub fn links_within(&self, span: Range<usize>) -> &[(Range<usize>, EntryId)] {
        let later = &self.links[self.links.partition_point(|(link, _)| link.end <= span.start)..];
        &later[..later.partition_point(|(link, _)| link.start < span.end)]
    }
}

/// A prerequisite line.
#[derive(Debug)]
pub(crate) struct Line {
    pub chapter: usize,
    pub entry: Option<EntryId>,
    pub in_table: bool,
    pub tree: Tree,
}

/// A rulebook with its text.
#[derive(Debug)]
pub struct Book {
    pub(crate) rules: Rulebook,
    pub(crate) settings: Settings,
    pub(crate) forms: PrerequisiteForms,
    pub(crate) title: String,
    pub(crate) chapters: Vec<Chapter>,
    /// Each entry's chapter and heading. Stubs come after the end.
    pub(crate) places: Vec<(usize, usize)>,
    pub(crate) lines: Vec<Line>,
    pub(crate) trees: FxHashMap<EntryId, Tree>,
    pub(crate) advice: Vec<Diagnostic>,
    pub(crate) habits: OnceLock<Habits>,
}

impl Book {
    /// Its entries, with those of the books that it uses.
    pub fn rules(&self) -> &Rulebook {
        &self.rules
    }

    /// Its own entries, in the order written, but that a parent comes before its children.
    pub fn entries(&self) -> impl Iterator<Item = EntryId> {
        self.rules.entries().take(self.places.len()).filter(|&entry| self.is_own(entry))
    }

    /// Warnings about how it was read, such as that its entries were guessed from its headings.
    pub fn advice(&self) -> &[Diagnostic] {
        &self.advice
    }

    /// What an entry requires.
    pub fn prerequisites(&self, entry: EntryId) -> Option<&Tree> {
        self.trees.get(&entry)
    }

    /// Its `title`, or else the name of its folder.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// An entry's own text without its markup and prerequisites: a line for each paragraph, heading
    /// and table row.
    pub fn text(&self, entry: EntryId) -> Vec<String> {
        let Some(&(chapter, own)) = self.places.get(entry.index()) else { return Vec::new() };
        let chapter = &self.chapters[chapter];
        let blocks = chapter.document.blocks.iter();
        let blocks = blocks.filter(|block| {
            block.prerequisite.is_none() && chapter.origin(block).entry == Some(entry)
        });
        let (mut lines, mut under, mut end) = (Vec::<String>::new(), Some(own), 0);
        for block in blocks {
            let heading = block.heading.filter(|_| block.heading != under);
            let title = heading.map(|at| chapter.document.headings[at].name.clone());
            lines.extend(title.filter(|title| key(title) != key(&self.rules.entry(entry).name)));
            let is_same_row =
                block.in_table && !chapter.file.text[end..block.span().start].contains('\n');
            match lines.last_mut().filter(|_| is_same_row) {
                Some(row) => row.extend([" | ", &chapter.words(block)]),
                None => lines.push(chapter.words(block)),
            }
            (under, end) = (block.heading, block.span().end);
        }
        lines
    }

    /// `class feature of Pilot, Deep Water`
    pub fn describe(&self, entry: EntryId) -> String {
        let (own, kind) = (self.rules.entry(entry), self.rules.kind_name(entry));
        if let members @ [_, ..] = self.rules.members(entry) {
            return format!("{kind}, {} versions", members.len());
        }
        let parent = own.parent.map(|parent| format!(" of {}", self.rules.entry(parent).name));
        let source = Some(self.source_title(&own.source)).filter(|source| *source != self.title);
        let source = source.map(|source| format!(", {source}"));
        format!("{kind}{}{}", parent.unwrap_or_default(), source.unwrap_or_default())
    }

    /// What a list of one kind is called: `Class features`.
    pub fn kind_title(&self, kind: KindId) -> String {
        let name = &self.rules.taxonomy().get(kind).name;
        let (start, last) = name.split_at(name.rfind(' ').map_or(0, |at| at + 1));
        // Kinds such as `gear` and `magic` have no plural.
        let is_uncounted =
            ["gear", "magic", "equipment", "folk", "lore", "arcana", "armor", "armour"]
                .contains(&last);
        let is_plural = plurals::singular(last).is_some() && !last.ends_with("us");
        capitalise(&if is_uncounted || is_plural {
            name.clone()
        } else {
            format!("{start}{}", plurals::of(last)[0])
        })
    }

    /// What a source or publisher is called: its title if the settings give one, or else its code.
    pub(crate) fn source_title(&self, source: &str) -> String {
        match self.settings.titles.iter().find(|(code, _)| slug(code) == source) {
            Some((_, title)) => title.clone(),
            None if source == "book" || source == slug(&self.title) => self.title.clone(),
            None if source.chars().count() <= 3 => source.to_uppercase(),
            None => capitalise(&source.replace('-', " ")),
        }
    }

    /// Which entries need which.
    pub fn graph(&self) -> Graph {
        Graph::new(&self.rules, self.trees.iter().map(|(entry, tree)| (*entry, tree)))
    }

    /// Parses a line of Markdown as prerequisites, with or without its label.
    pub fn parse(&self, line: &str, from: Origin) -> Result<Option<Tree>, TooBig> {
        let labels = &self.settings.prerequisites.labels;
        let has_label = line.split_once(':').is_some_and(|(label, _)| labels.contains(&key(label)));
        let (line, mut file) = (collapse_spaces(line), File::default());
        file.text = if has_label { line } else { format!("{}: {line}", labels[0]) };
        let document = Document::parse(&file, labels);
        if !document.faults.is_empty() {
            return Err(TooBig::Nesting);
        }
        let parser = PrerequisiteParser::new(&self.rules, &self.forms);
        let mut trees = Vec::new();
        for block in &document.blocks {
            let span = block.prerequisite.clone().unwrap_or(block.span());
            trees.extend(parser.parse(
                Passage { text: &file.text, runs: &block.runs },
                span,
                from,
            )?);
        }
        Ok(Tree::all(trees))
    }

    pub(crate) fn heading(&self, entry: EntryId) -> Option<(&Chapter, &Heading)> {
        let &(chapter, heading) = self.places.get(entry.index())?;
        Some((&self.chapters[chapter], &self.chapters[chapter].document.headings[heading]))
    }

    /// Whether an entry, or any that a stub stands for, is not from a book that this one uses.
    pub(crate) fn is_own(&self, entry: EntryId) -> bool {
        match self.heading(entry) {
            Some((chapter, _)) => chapter.is_own,
            None => self.rules.members(entry).iter().any(|&member| self.is_own(member)),
        }
    }

    /// For each entry, those of the book's own that ask for it, in the order written.
    pub(crate) fn needed_by(&self) -> FxHashMap<EntryId, Vec<EntryId>> {
        let mut needed_by: FxHashMap<EntryId, Vec<EntryId>> = FxHashMap::default();
        for entry in self.entries() {
            let leaves = self.prerequisites(entry).into_iter().flat_map(Tree::leaves);
            for target in leaves.filter(|leaf| !leaf.negated).filter_map(|leaf| leaf.target.found())
            {
                let needing = needed_by.entry(target).or_default();
                needing.extend((needing.last() != Some(&entry)).then_some(entry));
            }
        }
        needed_by
    }
}
