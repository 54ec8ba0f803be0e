//! A book's prerequisite lines, in its text and in its notes' front matter.
//!
//! 1. [`find`] picks out the bytes of each line, and says which lines are the options of a choice.
//! 2. Each is parsed. What cannot be read is kept as text, so that it is still required.
//! 3. An entry's lines are joined into one tree, without their repeats.
//!
//! A note with `prerequisites: Con 13` in its front matter, and `**Prerequisites:** Con 13, Grit`
//! in its text, requires `all of [Con 13; Grit]`.

mod choices;
mod find;
mod found;
mod labels;
mod prose;
mod span;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::collapse_spaces;
use truename::names::Diagnostic;
use truename::rules::{EntryId, Leaf, Origin, PrerequisiteParser, Resolution, TooBig, Tree};

use self::found::{FoundLine, Joint};
use self::span::{as_read, has_omission, parse_span};
use super::names::without_links;
use crate::book::Book;
use crate::chapter::{Chapter, PrerequisiteLine};
use crate::document::{Paragraph, RunOrigin};
use crate::read::fields::Fact;
use crate::read::markdown;
use crate::threads::*;

/// A requirement that names nothing known looks like a clause if it has more words than this.
const LONGEST_UNKNOWN: usize = 4;

/// The parsing of one chapter's lines.
struct ChapterLines<'a> {
    book: &'a Book,
    parser: &'a PrerequisiteParser<'a>,
    chapter: &'a Chapter,
    lines: Vec<(PrerequisiteLine, Joint)>,
    warnings: Vec<Diagnostic>,
}

impl Book {
    /// Gives each chapter its lines, and each entry its tree.
    pub(super) fn parse_lines(&mut self, warnings: &mut Vec<Diagnostic>) {
        let parser = PrerequisiteParser::new(&self.rules, &self.forms);
        let parsed = self.chapters.par_iter().map(|chapter| {
            let (lines, warnings) = Default::default();
            let mut own = ChapterLines { book: self, parser: &parser, chapter, lines, warnings };
            own.read_front_matter();
            own.read_text();
            (own.lines, own.warnings)
        });
        let parsed: Vec<_> = parsed.collect();
        let mut by_entry: FxHashMap<EntryId, Vec<Tree>> = FxHashMap::default();
        for (chapter, (lines, own_warnings)) in self.chapters.iter_mut().zip(parsed) {
            warnings.extend(own_warnings);
            for group in lines.chunk_by(|_, (_, joint)| *joint == Joint::Option) {
                if let Some(entry) = chapter.entry_in(group[0].0.section) {
                    by_entry.entry(entry).or_default().push(tree_of(group));
                }
            }
            chapter.lines = lines.into_iter().map(|(line, _)| line).collect();
        }
        let trees = by_entry.into_iter().filter_map(|(entry, trees)| Some((entry, joined(trees)?)));
        self.trees = trees.collect();
    }

    /// Parses a line of Markdown as prerequisites, with or without its label.
    ///
    /// # Errors
    /// If the line is too long, or its brackets too deep.
    pub fn parse(&self, line: &str, from: Origin) -> Result<Option<Tree>, TooBig> {
        self.parse_with(&PrerequisiteParser::new(&self.rules, &self.forms), line, from)
    }

    fn parse_with(
        &self,
        parser: &PrerequisiteParser,
        line: &str,
        from: Origin,
    ) -> Result<Option<Tree>, TooBig> {
        let (document, source) = markdown::read_line(&collapse_spaces(line));
        let Some(paragraph) = document.paragraphs.first() else { return Ok(None) };
        let mut span = document.span(paragraph);
        if let Some((label, _)) = document.text[span.clone()].split_once(':')
            && labels::is_label(&self.settings.prerequisites.labels, label)
        {
            span.start += label.len() + 1;
        }
        let tree = parse_span(parser, &document, &source, paragraph, span, from)?;
        Ok(self.with_preferences(tree))
    }

    /// A tree whose ambiguous names mean what `[overrule]` says.
    fn with_preferences(&self, mut tree: Option<Tree>) -> Option<Tree> {
        for leaf in tree.iter_mut().flat_map(Tree::leaves_mut) {
            self.settings.overrule.settle(&leaf.name, &mut leaf.target, &self.rules);
        }
        tree
    }
}

impl ChapterLines<'_> {
    fn read_front_matter(&mut self) {
        let chapter = self.chapter;
        if chapter.entry_in(0).is_none() {
            return;
        }
        for value in chapter.file.values_of(Fact::Prerequisites) {
            let parsed =
                self.book.parse_with(self.parser, &without_links(value), chapter.origin_in(0));
            if let Some(tree) = self.or_text(parsed, chapter.section_origin(0)) {
                self.lines.push((PrerequisiteLine { section: 0, place: None, tree }, Joint::Apart));
            }
        }
    }

    fn read_text(&mut self) {
        let document = self.chapter.document();
        let is_known = |paragraph: &Paragraph, span: Range<usize>| match self.parse(paragraph, span)
        {
            Ok(Some(tree)) => begins_known(&tree),
            _ => false,
        };
        let found = find::find(document, &self.book.settings.prerequisites.labels, &is_known);
        // An option with no words, such as one that is struck out, leaves its place to the next.
        let mut unused = None;
        for line in found {
            let joint = match unused.take() {
                Some(joint) if line.joint == Joint::Option => joint,
                _ => line.joint,
            };
            let section = self.chapter.section_of(&document.paragraphs[line.paragraph]);
            match self.tree_of_line(&line, section) {
                Some(tree) => {
                    let place = Some((line.paragraph, line.whole));
                    self.lines.push((PrerequisiteLine { section, place, tree }, joint));
                }
                None => unused = Some(joint),
            }
        }
    }

    fn tree_of_line(&mut self, line: &FoundLine, section: usize) -> Option<Tree> {
        let (chapter, document) = (self.chapter, self.chapter.document());
        let parsed = self.parse(&document.paragraphs[line.paragraph], line.span.clone());
        let origin = document.origin_of(&(line.span.start..line.span.start + 1));
        let mut trees =
            Vec::from_iter(self.or_text(parsed, origin.unwrap_or(chapter.section_origin(section))));
        if has_omission(&chapter.file, line.whole.start) {
            trees.push(text_leaf("what a template's tag stands for"));
        }
        // A list within an item may add to it, offer choices or only explain it. A person must say
        // which.
        for item in &document.paragraphs[line.sublist.clone()] {
            let words = as_read(document, document.span(item));
            if !words.is_empty() {
                trees.push(text_leaf(&words));
            }
        }
        let mut tree = joined(trees)?;
        for leaf in tree.leaves_mut() {
            respect_link(leaf, chapter);
        }
        Some(tree)
    }

    fn parse(&self, paragraph: &Paragraph, span: Range<usize>) -> Result<Option<Tree>, TooBig> {
        let (file, from) =
            (&self.chapter.file, self.chapter.origin_in(self.chapter.section_of(paragraph)));
        let tree = parse_span(self.parser, &file.document, &file.text, paragraph, span, from)?;
        Ok(self.book.with_preferences(tree))
    }

    /// What cannot be parsed is still required, and only a person can judge it.
    fn or_text(&mut self, parsed: Result<Option<Tree>, TooBig>, origin: RunOrigin) -> Option<Tree> {
        parsed.unwrap_or_else(|limit| {
            self.warnings.push(self.chapter.warning("too-big", limit.to_string(), origin));
            Some(text_leaf("what a line too long to read requires"))
        })
    }
}

/// What one line requires, or several that are the options of a choice.
fn tree_of(lines: &[(PrerequisiteLine, Joint)]) -> Tree {
    match lines {
        [(only, Joint::Apart | Joint::Choice(1))] => only.tree.clone(),
        _ => {
            let count = if let Joint::Choice(count) = lines[0].1 { count } else { 1 };
            Tree::Any(count, lines.iter().map(|(line, _)| line.tree.clone()).collect())
        }
    }
}

/// Whether a tree begins with an entry or a score, and has nothing as long as a clause.
fn begins_known(tree: &Tree) -> bool {
    let is_known = |leaf: &Leaf| {
        !leaf.has_proviso && (leaf.target != Resolution::None || leaf.score.is_some())
    };
    let is_short = |leaf: &Leaf| leaf.wording.split(' ').count() <= LONGEST_UNKNOWN;
    let leaves = tree.leaves();
    is_known(leaves[0]) && leaves.iter().all(|leaf| is_known(leaf) || is_short(leaf))
}

/// All of some trees, without what a later one only repeats: a note may give its prerequisites
/// twice.
fn joined(mut trees: Vec<Tree>) -> Option<Tree> {
    if trees.len() < 2 {
        return trees.pop();
    }
    let wording = |tree: &Tree| tree.wording().to_lowercase();
    let (mut parts, mut known) = (Vec::new(), FxHashSet::default());
    for tree in trees {
        let mut own = if let Tree::All(own) = tree { own } else { vec![tree] };
        own.retain(|part| !known.contains(&wording(part)));
        known.extend(own.iter().map(wording));
        parts.extend(own);
    }
    Tree::all(parts)
}

/// Where the author has linked a requirement's name, that is what it means. A link in the brackets
/// of `Knack (Rowing)` is to the choice.
fn respect_link(leaf: &mut Leaf, chapter: &Chapter) {
    let document = &chapter.file.document;
    for (span, target) in chapter.links_in(document.runs_within(&leaf.span)) {
        if !leaf.name.is_empty() && collapse_spaces(&document.text[span]).contains(&leaf.name) {
            leaf.target = Resolution::Found(target);
            return;
        }
    }
}

/// A requirement that only a person can judge.
fn text_leaf(text: &str) -> Tree {
    let (text, wording) = (text.to_owned(), text.to_owned());
    Tree::Leaf(Box::new(Leaf { text, wording, ..Leaf::default() }))
}
