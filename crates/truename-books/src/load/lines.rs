//! A book's prerequisite lines, in its text and in its notes' front matter.

use truename::names::Diagnostic;
use truename::rules::{PrerequisiteParser, Resolution, TooBig, Tree};

use crate::book::{Book, Chapter, Line};
use crate::read::document::Block;
use crate::read::fields::{Field, says_nothing};
use crate::read::file::Format;
use crate::read::front::without_links;

impl Book {
    pub(super) fn parse_lines(&mut self, faults: &mut Vec<Diagnostic>) {
        let parser = PrerequisiteParser::new(&self.rules, &self.forms);
        let mut lines = Vec::new();
        for (place, chapter) in self.chapters.iter().enumerate() {
            let document = &chapter.document;
            let is_note = document.headings.first().is_some_and(|heading| heading.level == 0);
            let values = document
                .front
                .all(Field::Prerequisites)
                .filter(|value| is_note && !says_nothing(value));
            let in_front = values
                .map(|value| (Some(0), false, document.front.start, self.in_front(chapter, value)));
            let in_text = document.blocks.iter().filter_map(|block| {
                let start = block.prerequisite.as_ref()?.start;
                Some((block.heading, block.in_table, start, in_text(&parser, chapter, block)))
            });
            for (heading, in_table, start, parsed) in in_front.chain(in_text) {
                let entry = chapter.origin_under(heading).entry;
                match parsed {
                    Ok(tree) => lines.extend(tree.map(|tree| Line {
                        chapter: place,
                        entry,
                        in_table,
                        tree,
                    })),
                    Err(limit) => faults
                        .push(chapter.file.error("too-big", limit.to_string()).at(start..start)),
                }
            }
        }
        for Line { entry, tree, .. } in &lines {
            let Some(entry) = entry else { continue };
            let parts = self.trees.remove(entry).into_iter().chain([tree.clone()]).collect();
            self.trees.extend(Tree::all(parts).map(|tree| (*entry, tree)));
        }
        self.lines = lines;
    }

    /// Front matter is never given links, so its leaves point only at where it begins.
    fn in_front(&self, chapter: &Chapter, value: &str) -> Result<Option<Tree>, TooBig> {
        let start = chapter.document.front.start;
        let mut tree = self.parse(&without_links(value), chapter.origin_under(Some(0)))?;
        for leaf in tree.iter_mut().flat_map(Tree::leaves_mut) {
            (leaf.span, leaf.name_span) = (start..start + "---".len(), None);
        }
        Ok(tree)
    }
}

fn in_text(
    parser: &PrerequisiteParser,
    chapter: &Chapter,
    block: &Block,
) -> Result<Option<Tree>, TooBig> {
    let (passage, span) = (chapter.passage(block), block.prerequisite.clone().unwrap_or_default());
    let mut tree = parser.parse(passage, span, chapter.origin(block))?;
    for leaf in tree.iter_mut().flat_map(Tree::leaves_mut) {
        let links = chapter.links_within(leaf.span.clone());
        // A link in the brackets of `Knack (Rowing)` is to the choice.
        let is_name =
            |link: &std::ops::Range<usize>| passage.visible(link.clone()).contains(&leaf.name);
        if let Some((_, target)) =
            links.iter().find(|(link, _)| !leaf.name.is_empty() && is_name(link))
        {
            leaf.target = Resolution::Found(*target);
        }
        // No author wrote the markup of a Word file, and a link is no part of the words.
        if chapter.file.format == Format::Word || !links.is_empty() {
            leaf.text = passage.visible(leaf.span.clone());
            leaf.means = leaf.means.take().map(|_| leaf.wording.clone());
        }
    }
    Ok(tree)
}
