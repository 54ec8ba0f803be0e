//! Loading: from files to a rulebook that knows where each entry is written.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use truename::names::{Diagnostic, collapse_spaces, nearest};
use truename::rules::{
    Entry, EntryId, Origin, Passage, Pattern, Preferences, PrerequisiteParser, Rulebook,
    RulebookBuilder, Taxonomy, TaxonomyError, TooBig, Tree, slug,
};

use crate::read::document::{Block, Document, Heading};
use crate::read::files::{File, Files, Folder, line_number};
use crate::read::settings::{Settings, quoting};

const HEADING_KEYS: [&str; 7] =
    ["aka", "plural", "hint", "alternate", "modifies", "publisher", "source"];

/// What the text under a heading belongs to.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    entry: Option<EntryId>,
    publisher: String,
    source: String,
}

#[derive(Debug)]
pub(crate) struct Chapter {
    pub file: Arc<File>,
    pub document: Document,
    /// Whether it is the book's own, and not from one that the book uses.
    pub is_own: bool,
    /// For the text before any heading, and then for each heading.
    sections: Vec<Section>,
}

impl Chapter {
    pub fn origin(&self, block: &Block) -> Origin<'_> {
        let section = &self.sections[block.heading.map_or(0, |heading| heading + 1)];
        Origin { entry: section.entry, publisher: &section.publisher, source: &section.source }
    }

    pub fn passage<'a>(&'a self, block: &'a Block) -> Passage<'a> {
        Passage { text: &self.file.text, runs: &block.runs }
    }
}

/// A rulebook with its text.
#[derive(Debug)]
pub struct Book {
    pub(crate) rules: Rulebook,
    pub(crate) settings: Settings,
    pub(crate) chapters: Vec<Chapter>,
    /// Each entry's chapter and heading. Stubs come after the end.
    pub(crate) places: Vec<(usize, usize)>,
    /// For each prerequisite line: its chapter, its block and its tree.
    pub(crate) lines: Vec<(usize, usize, Tree)>,
    trees: FxHashMap<EntryId, Tree>,
}

struct Loader {
    entries: RulebookBuilder,
    chapters: Vec<Chapter>,
    places: Vec<(usize, usize)>,
    faults: Vec<Diagnostic>,
}

impl Book {
    /// Makes a book of its files, or returns every error in them.
    pub fn load(files: &Files) -> Result<Self, Vec<Diagnostic>> {
        let mut faults = files.faults.clone();
        if files.folders.is_empty() {
            return Err(faults);
        }
        let settings = Settings::merged(files.folders.iter().map(|folder| &folder.settings));
        let taxonomy = Taxonomy::new(settings.kinds()).map_err(|errors| {
            faults.extend(errors.iter().map(|error| taxonomy_fault(files, error)))
        });
        let Some(taxonomy) =
            taxonomy.ok().filter(|_| files.folders.iter().all(|one| !one.settings.is_broken))
        else {
            return Err(faults);
        };
        let mut loader = Loader {
            entries: Rulebook::builder(taxonomy),
            chapters: Vec::new(),
            places: Vec::new(),
            faults,
        };
        for (place, folder) in files.folders.iter().enumerate() {
            let parse = |file: &Arc<File>| Document::parse(file, &settings.prerequisites.labels);
            let documents: Vec<Document> = folder.pages.par_iter().map(parse).collect();
            for (file, document) in folder.pages.iter().cloned().zip(documents) {
                loader.add(
                    Chapter { file, document, is_own: place == 0, sections: Vec::new() },
                    folder,
                );
            }
        }
        let Loader { entries, chapters, places, mut faults } = loader;
        let preferences =
            Preferences { prefer: settings.prefer.clone(), sources: settings.sources.clone() };
        let rules = entries.finish(preferences);
        faults.extend(files.folders.iter().flat_map(|folder| settings_faults(folder, &rules)));
        let mut book = Self {
            rules,
            settings,
            chapters,
            places,
            lines: Vec::new(),
            trees: FxHashMap::default(),
        };
        book.parse_prerequisites(&mut faults);
        if faults.is_empty() { Ok(book) } else { Err(faults) }
    }

    fn parse_prerequisites(&mut self, faults: &mut Vec<Diagnostic>) {
        let parser = PrerequisiteParser::new(&self.rules, &self.settings.forms());
        for (place, chapter) in self.chapters.iter().enumerate() {
            for (at, block) in chapter.document.blocks.iter().enumerate() {
                let Some(span) = block.prerequisite.clone() else { continue };
                match parser.parse(chapter.passage(block), span.clone(), chapter.origin(block)) {
                    Ok(tree) => self.lines.extend(tree.map(|tree| (place, at, tree))),
                    Err(limit) => faults.push(
                        chapter.file.error("too-big", limit.to_string()).at(span.start..span.start),
                    ),
                }
            }
        }
        for (chapter, block, tree) in &self.lines {
            let chapter = &self.chapters[*chapter];
            let Some(entry) = chapter.origin(&chapter.document.blocks[*block]).entry else {
                continue;
            };
            let parts = self.trees.remove(&entry).into_iter().chain([tree.clone()]).collect();
            self.trees.extend(Tree::all(parts).map(|tree| (entry, tree)));
        }
    }

    /// Its entries, with those of the books that it uses.
    pub fn rules(&self) -> &Rulebook {
        &self.rules
    }

    /// Its own entries, in the order written.
    pub fn entries(&self) -> impl Iterator<Item = EntryId> {
        let placed = self.rules.entries().zip(&self.places);
        placed.filter(|(_, (chapter, _))| self.chapters[*chapter].is_own).map(|(entry, _)| entry)
    }

    /// What an entry requires.
    pub fn prerequisites(&self, entry: EntryId) -> Option<&Tree> {
        self.trees.get(&entry)
    }

    /// Which entries need which.
    pub fn graph(&self) -> truename::rules::Graph {
        truename::rules::Graph::new(
            &self.rules,
            self.trees.iter().map(|(entry, tree)| (*entry, tree)),
        )
    }

    /// Parses a line of Markdown as prerequisites, with or without its label.
    pub fn parse(&self, line: &str, from: Origin) -> Result<Option<Tree>, TooBig> {
        let labels = &self.settings.prerequisites.labels;
        let has_label = line
            .split_once(':')
            .is_some_and(|(label, _)| labels.contains(&truename::rules::key(label)));
        let line = collapse_spaces(line);
        let files = Files::from_iter([(
            "line.md",
            if has_label { line } else { format!("{}: {line}", labels[0]) },
        )]);
        let file = &files.folders[0].pages[0];
        let document = Document::parse(file, labels);
        if !document.faults.is_empty() {
            return Err(TooBig::Nesting);
        }
        let parser = PrerequisiteParser::new(&self.rules, &self.settings.forms());
        let mut trees = Vec::new();
        for Block { runs, prerequisite, .. } in &document.blocks {
            let span =
                prerequisite.clone().unwrap_or(runs[0].span.start..runs[runs.len() - 1].span.end);
            trees.extend(parser.parse(Passage { text: &file.text, runs }, span, from)?);
        }
        Ok(Tree::all(trees))
    }

    pub(crate) fn heading(&self, entry: EntryId) -> Option<(&Chapter, &Heading)> {
        let &(chapter, heading) = self.places.get(entry.index())?;
        Some((&self.chapters[chapter], &self.chapters[chapter].document.headings[heading]))
    }
}

impl Loader {
    fn add(&mut self, mut chapter: Chapter, folder: &Folder) {
        self.faults.append(&mut chapter.document.faults);
        let (front, settings) = (&chapter.document.front, &folder.settings);
        let code = |given: Option<&String>, default| {
            given.map_or_else(|| slug(default), |code| slug(code))
        };
        let mut sections = vec![Section {
            entry: None,
            publisher: code(front.publisher.as_ref().or(settings.publisher.as_ref()), "local"),
            source: code(
                front.source.as_ref().or(settings.source.as_ref()).or(settings.title.as_ref()),
                "book",
            ),
        }];
        let count = chapter.document.headings.len();
        self.chapters.push(chapter);
        let chapter = self.chapters.len() - 1;
        // The headings that are open, each with its level and its place among the sections.
        let mut open = vec![(0, 0)];
        for at in 0..count {
            let heading = &self.chapters[chapter].document.headings[at];
            open.retain(|&(level, _)| level < heading.level);
            let around = &sections[open[open.len() - 1].1];
            let own = |key, inherited: &String| {
                heading.attributes.last(key).map_or_else(|| inherited.clone(), |code| slug(&code))
            };
            let mut section = Section {
                entry: around.entry,
                publisher: own("publisher", &around.publisher),
                source: own("source", &around.source),
            };
            open.push((heading.level, sections.len()));
            if !heading.attributes.classes.is_empty() {
                match self.entry(chapter, at, &section) {
                    Ok(entry) => section.entry = Some(entry),
                    Err(fault) => self.faults.push(fault),
                }
            }
            sections.push(section);
        }
        self.chapters[chapter].sections = sections;
    }

    fn entry(
        &mut self,
        chapter: usize,
        at: usize,
        section: &Section,
    ) -> Result<EntryId, Diagnostic> {
        let (file, heading) =
            (&self.chapters[chapter].file, &self.chapters[chapter].document.headings[at]);
        let fault = |id, message: String| file.error(id, message).at(heading.span.clone());
        let (attributes, taxonomy) = (&heading.attributes, self.entries.taxonomy());
        let Some(kind) = attributes.classes.iter().find_map(|class| taxonomy.find(class)) else {
            let class = &attributes.classes[0];
            return Err(fault("unknown-kind", format!("there is no kind `{class}`"))
                .help(kind_help(taxonomy, class)));
        };
        if let Some((key, _)) =
            attributes.pairs.iter().find(|(key, _)| !HEADING_KEYS.contains(&key.as_str()))
        {
            let help = format!("a heading may have: {}", HEADING_KEYS.join(", "));
            return Err(fault("unknown-key", format!("there is no setting `{key}`")).help(help));
        }
        if slug(&heading.name).is_empty() {
            return Err(fault("no-name", "this entry has no name".to_owned()));
        }
        let added = self.entries.add(Entry {
            parent: section.entry,
            aliases: attributes.all("aka"),
            plurals: attributes.all("plural"),
            hints: attributes.all("hint"),
            alternate: attributes.last("alternate"),
            modifies: attributes.last("modifies"),
            ..Entry::new(&heading.name, kind, &section.publisher, &section.source)
        });
        let entry = added.map_err(|first| {
            let (chapter, at) = self.places[first.index()];
            let Chapter { file, document, .. } = &self.chapters[chapter];
            let line = line_number(&file.text, document.headings[at].span.start);
            fault("duplicate-id", format!("`{}` is in this source twice", heading.name)).help(
                format!(
                    "the first is at {}:{line}; rename one, or give one its own `source=`",
                    file.path.display()
                ),
            )
        })?;
        self.places.push((chapter, at));
        Ok(entry)
    }
}

fn kind_help(taxonomy: &Taxonomy, name: &str) -> String {
    let name = truename::rules::key(name);
    match nearest(&name, taxonomy.kinds().map(|kind| taxonomy.get(kind).name.as_str())) {
        Some(near) => format!("did you mean `{}`?", slug(near)),
        None => format!("declare it in rulebook.toml, with `[kinds.\"{name}\"]`"),
    }
}

fn taxonomy_fault(files: &Files, error: &TaxonomyError) -> Diagnostic {
    let (TaxonomyError::UnknownParent { parent: name, .. } | TaxonomyError::Endless(name)) = error;
    let folder = files.folders.iter().find(|folder| folder.main.text.contains(name));
    quoting(&folder.unwrap_or(&files.folders[0]).main, name, "kinds", error.to_string())
}

/// What a book's own settings name that does not exist.
fn settings_faults(Folder { main, settings, .. }: &Folder, rules: &Rulebook) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    for kind in settings.kinds_cited().filter(|kind| rules.taxonomy().find(kind).is_none()) {
        let fault = quoting(main, kind, "unknown-kind", format!("there is no kind `{kind}`"));
        faults.push(fault.help(kind_help(rules.taxonomy(), kind)));
    }
    for form in settings.prerequisites.patterns.keys() {
        faults.extend(
            form.parse::<Pattern>()
                .err()
                .map(|error| quoting(main, form, "pattern", error.to_string())),
        );
    }
    for cue in settings.mentions.cues.values().flatten().filter(|cue| !cue.contains('_')) {
        faults.push(quoting(main, cue, "cue", "a cue needs a `_` for the name".to_owned()));
    }
    for id in settings.mentions.force.values().filter(|id| rules.with_id(id).is_none()) {
        let fault = quoting(main, id, "unknown-id", format!("no entry has the id `{id}`"));
        faults.push(fault.help("`truename rules find` shows an entry's id"));
    }
    faults
}
