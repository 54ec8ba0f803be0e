//! One page for a generator, with all done to it that needs no knowledge of the other pages.

use truename::rules::Taxonomy;

use super::Generator;
use super::headings::{self, Anchors};
use super::scan::{Reference, scan};
use crate::document::Document;
use crate::read::file::File;
use crate::read::markdown::{self, front_matter_end, without_concealed};
use crate::write::splice::{Splice, spliced};
use crate::write::split_name;

/// The signs that truename escapes with a backslash, and that MkDocs would show the backslash of.
const NOT_ESCAPED_IN_MKDOCS: [char; 7] = ['&', '<', '~', '$', '%', '=', ':'];

pub struct SourcePage {
    pub name: String,
    /// What a list of the pages calls it.
    pub title: String,
    /// Its Markdown, in which every heading has its new anchor.
    pub text: String,
    pub anchors: Anchors,
    pub references: Vec<Reference>,
    /// The parts of its text that are not to be published.
    pub removals: Vec<Splice>,
}

pub struct PageMaker<'a> {
    pub generator: Generator,
    pub kinds: &'a Taxonomy,
    pub is_vault: bool,
}

impl PageMaker<'_> {
    /// The page of a Markdown file. Its headings are known from when the book was read.
    pub fn authored(&self, file: &File, links: Vec<Splice>) -> SourcePage {
        let (anchors, mut splices) = headings::prepare(&file.text, &file.document, self.kinds);
        splices.extend(links);
        let text = without_concealed(&spliced(&file.text, splices), self.is_vault);
        self.scanned(file.name.clone(), &file.document, text, anchors)
    }

    /// The page of some Markdown that truename wrote, which has its links and hides nothing.
    pub fn composed(&self, name: String, markdown: &str) -> SourcePage {
        let text = match self.generator {
            Generator::MkDocs => with_escapes_for_mkdocs(markdown),
            Generator::MdBook => markdown.to_owned(),
        };
        let document = markdown::read(&text, false);
        let (anchors, splices) = headings::prepare(&text, &document, self.kinds);
        self.scanned(name, &document, spliced(&text, splices), anchors)
    }

    fn scanned(
        &self,
        name: String,
        document: &Document,
        text: String,
        anchors: Anchors,
    ) -> SourcePage {
        let body = front_matter_end(&text);
        let (references, mut removals) = scan(&text, body, self.kinds);
        // MkDocs reads front matter in YAML, and mdBook none at all.
        if self.generator == Generator::MdBook || !text.starts_with("---") {
            removals.push(Splice::removal(0..body));
        }
        let title = title_of(&name, document).to_owned();
        SourcePage { name, title, text, anchors, references, removals }
    }
}

/// A page's first heading, if all the others are under that, and otherwise its file's name.
fn title_of<'a>(name: &'a str, document: &'a Document) -> &'a str {
    match document.headings.split_first() {
        Some((first, rest)) if rest.iter().all(|later| later.level > first.level) => &first.name,
        _ => split_name(name).1.trim_end_matches(".md"),
    }
}

/// Writes `\&` as `&#38;`.
fn with_escapes_for_mkdocs(markdown: &str) -> String {
    let mut text = String::with_capacity(markdown.len());
    let mut is_escaped = false;
    for letter in markdown.chars() {
        if is_escaped && NOT_ESCAPED_IN_MKDOCS.contains(&letter) {
            text.pop();
            text += &format!("&#{};", u32::from(letter));
        } else {
            text.push(letter);
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    text
}
