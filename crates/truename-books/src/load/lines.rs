//! Parsing a book's prerequisite lines, in its text and in its notes' front matter.

use std::ops::Range;

use rustc_hash::FxHashSet;
use truename::internal::collapse_spaces;
use truename::names::Diagnostic;
use truename::rules::{
    Leaf, Origin, Passage, PrerequisiteParser, Resolution, Role, Run, TooBig, Tree,
};

use super::names::without_links;
use super::requirements::{self, Found, Joint};
use super::section_origin;
use crate::book::Book;
use crate::chapter::{Chapter, Line};
use crate::document::{Content, Document, Paragraph, RunOrigin, Style};
use crate::read::fields::Field;
use crate::read::file::File;
use crate::read::markdown;
use crate::threads::*;

const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const LOWERED_DIGITS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];

/// A requirement that names nothing known looks like a clause if it has more words than this.
const LONGEST_UNKNOWN: usize = 4;

impl Book {
    pub(super) fn parse_lines(&mut self, warnings: &mut Vec<Diagnostic>) {
        let parser = PrerequisiteParser::new(&self.rules, &self.forms);
        let parsed = self.chapters.par_iter().map(|chapter| self.lines_of(&parser, chapter));
        let parsed: Vec<_> = parsed.collect();
        for (chapter, (lines, faults)) in self.chapters.iter_mut().zip(parsed) {
            warnings.extend(faults);
            for group in lines.chunk_by(|_, (_, joint)| *joint == Joint::Option) {
                let Some(entry) = chapter.sections[group[0].0.section].entry else { continue };
                let own = tree_of(group);
                let tree = match self.trees.remove(&entry) {
                    Some(earlier) => joined(earlier, &own),
                    None => Some(own),
                };
                self.trees.extend(tree.map(|tree| (entry, tree)));
            }
            chapter.lines = lines.into_iter().map(|(line, _)| line).collect();
        }
    }

    fn lines_of(
        &self,
        parser: &PrerequisiteParser,
        chapter: &Chapter,
    ) -> (Vec<(Line, Joint)>, Vec<Diagnostic>) {
        let (file, document) = (&chapter.file, &chapter.file.document);
        let (mut lines, mut faults) = (Vec::new(), Vec::new());
        // What cannot be parsed is still required, and only a person can judge it.
        let mut or_text = |parsed: Result<Option<Tree>, TooBig>, origin: RunOrigin| {
            parsed.unwrap_or_else(|limit| {
                faults.push(file.warning("too-big", limit.to_string(), origin));
                Some(unknown("what a line too long to read requires"))
            })
        };
        let in_front = file.values_of(Field::Prerequisites);
        for value in in_front.filter(|_| chapter.sections[0].entry.is_some()) {
            let parsed = self.parse_with(parser, &without_links(value), chapter.origin_in(0));
            let tree = or_text(parsed, section_origin(file, 0));
            lines.extend(tree.map(|tree| (Line { section: 0, place: None, tree }, Joint::Apart)));
        }
        let parse = |own: &Paragraph, span: Range<usize>| {
            let origin = chapter.origin_in(chapter.section_of(own));
            parse_span(parser, document, &file.text, own, span, origin)
                .map(|tree| self.settled(tree))
        };
        let is_known = |own: &Paragraph, span: Range<usize>| {
            parse(own, span).is_ok_and(|tree| tree.as_ref().is_some_and(begins_known))
        };
        // An option with no words, such as one that is struck out, leaves its place to the next.
        let mut unused = None;
        for Found { paragraph, span, whole, joint } in
            requirements::find(document, &self.settings.prerequisites.labels, &is_known)
        {
            let own = &document.paragraphs[paragraph];
            let (section, parsed) = (chapter.section_of(own), parse(own, span.clone()));
            let joint = unused.take().filter(|_| joint == Joint::Option).unwrap_or(joint);
            let origin = document
                .origin_of(&(span.start..span.start + 1))
                .unwrap_or(section_origin(file, section));
            let mut tree = or_text(parsed, origin);
            if has_omission(file, whole.start) {
                let left_out = unknown("what a template's tag stands for");
                tree = tree.map_or(Some(left_out.clone()), |tree| joined(tree, &left_out));
            }
            let Some(mut tree) = tree else {
                unused = Some(joint);
                continue;
            };
            tree.leaves_mut().into_iter().for_each(|leaf| respect_link(leaf, chapter));
            lines.push((Line { section, place: Some((paragraph, whole)), tree }, joint));
        }
        (lines, faults)
    }

    /// Parses a line of Markdown as prerequisites, with or without its label.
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
            && requirements::is_label(&self.settings.prerequisites.labels, label)
        {
            span.start += label.len() + 1;
        }
        parse_span(parser, &document, &source, paragraph, span, from).map(|tree| self.settled(tree))
    }

    /// A tree whose ambiguous names mean what `[overrule]` says.
    fn settled(&self, mut tree: Option<Tree>) -> Option<Tree> {
        for leaf in tree.iter_mut().flat_map(Tree::leaves_mut) {
            self.settings.overrule.settle(&leaf.name, &mut leaf.target, &self.rules);
        }
        tree
    }
}

/// What one line requires, or several that are the options of a choice.
fn tree_of(lines: &[(Line, Joint)]) -> Tree {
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

/// Both trees, without what the second only repeats: a note may give its prerequisites twice.
fn joined(earlier: Tree, later: &Tree) -> Option<Tree> {
    let parts_of = |tree: Tree| if let Tree::All(parts) = tree { parts } else { vec![tree] };
    let wording = |tree: &Tree| tree.wording().to_lowercase();
    let mut parts = parts_of(earlier);
    let known: FxHashSet<String> = parts.iter().map(wording).collect();
    parts
        .extend(parts_of(later.clone()).into_iter().filter(|part| !known.contains(&wording(part))));
    Tree::all(parts)
}

fn parse_span(
    parser: &PrerequisiteParser,
    document: &Document,
    source: &str,
    paragraph: &Paragraph,
    span: Range<usize>,
    from: Origin,
) -> Result<Option<Tree>, TooBig> {
    let runs = runs_as_read(document, &span);
    let passage = Passage { text: &document.text, runs: &runs };
    let mut tree = parser.parse(passage, from)?;
    for leaf in tree.iter_mut().flat_map(Tree::leaves_mut) {
        leaf.text = match as_written(document, source, paragraph, &leaf.span) {
            Some(written) => collapse_spaces(written),
            None => passage.visible(leaf.span.clone()),
        };
        if let Some(means) = &mut leaf.means {
            means.clone_from(&leaf.wording);
        }
    }
    Ok(tree)
}

/// The runs of some bytes, made to read the same without their styles: what is struck out is a
/// space, and a footnote's `1` is `¹`, so that neither joins the number beside it.
fn runs_as_read(document: &Document, span: &Range<usize>) -> Vec<Run> {
    let mut runs = Vec::new();
    for at in document.runs_within(span) {
        let (own, look) = (&document.runs[at], &document.looks[at]);
        let run = Run {
            span: own.span.start.max(span.start)..own.span.end.min(span.end),
            after_markup: own.after_markup && own.span.start >= span.start,
            ..own.clone()
        };
        if look.style.contains(Style::STRUCK) || look.content == Content::LineBreak {
            runs.push(Run { role: Role::Prose, reads_as: Some(' '), ..run });
        } else if look.style.intersects(Style::RAISED | Style::LOWERED) {
            let digits =
                if look.style.contains(Style::RAISED) { RAISED_DIGITS } else { LOWERED_DIGITS };
            for (offset, letter) in document.text[run.span.clone()].char_indices() {
                let start = run.span.start + offset;
                let reads_as = letter.to_digit(10).map(|digit| digits[digit as usize]);
                runs.push(Run { span: start..start + letter.len_utf8(), reads_as, ..run.clone() });
            }
        } else {
            runs.push(run);
        }
    }
    runs
}

/// Some words with their Markdown, unless a link is in them, which is no part of the words.
fn as_written<'a>(
    document: &Document,
    source: &'a str,
    paragraph: &Paragraph,
    span: &Range<usize>,
) -> Option<&'a str> {
    let bytes = |span: Range<usize>| match document.origin_of(&span)? {
        RunOrigin::Bytes { start, end } if start < end => Some(start as usize..end as usize),
        _ => None,
    };
    if document.looks[document.runs_within(span)].iter().any(|look| look.link.is_some()) {
        return None;
    }
    // The markup lies between the characters on either side.
    let (own, whole) = (bytes(span.clone())?, document.span(paragraph));
    let mut outer = paragraph.markup.start as usize..paragraph.markup.end as usize;
    if span.start > whole.start {
        outer.start = bytes(span.start - 1..span.start)?.end;
    }
    if span.end < whole.end {
        outer.end = bytes(span.end..span.end + 1)?.start;
    }
    // Markup that closes elsewhere is not theirs, and nor is anything that was hidden.
    let is_whole = |written: &&str| {
        let count = |mark| written.matches(mark).count();
        (count("*") - count("\\*")) % 2 == 0
            && (count("_") - count("\\_")) % 2 == 0
            && ["**", "__", "~~"].into_iter().all(|pair| count(pair) % 2 == 0)
            && count("<") == 2 * count("</")
            && count("[") == count("]")
            && !["%%", "{%", "=\"", "hidden"].iter().any(|mark| written.contains(mark))
    };
    [outer, own].into_iter().filter_map(|bytes| source.get(bytes)).find(is_whole)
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
fn unknown(text: &str) -> Tree {
    let (text, wording) = (text.to_owned(), text.to_owned());
    Tree::Leaf(Box::new(Leaf { text, wording, ..Leaf::default() }))
}

/// Whether anything was left out of a line of Markdown, after this byte of the document's text.
fn has_omission(file: &File, at: usize) -> bool {
    let start_of = |origin| match origin {
        RunOrigin::Bytes { start, .. } => Some(start as usize),
        _ => None,
    };
    let omissions = &file.document.omissions;
    let Some(start) = file.document.origin_of(&(at..at + 1)).and_then(start_of) else {
        return false;
    };
    let next = omissions.get(omissions.partition_point(|one| start_of(one.origin) < Some(start)));
    let between = next.and_then(|next| file.text.get(start..start_of(next.origin)?));
    between.is_some_and(|between| !between.contains('\n'))
}
