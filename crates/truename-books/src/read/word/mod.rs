//! Word files, as they read with every tracked change accepted and all hidden text left out.
//!
//! 1. The styles and the designs of lists are resolved, once each.
//! 2. The body is read a block at a time: see [`blocks`], and [`tables`].
//! 3. A paragraph's runs are gathered in a [`TextLine`], since what it is may depend on what it
//!    shows.
//! 4. The line is written as a heading, an item or text. Its notes follow it.
//!
//! With its prefixes left off, and where the style `F` is called *Feat Name*:
//!
//! ```text
//! <p><pPr><pStyle val="F"/></pPr>
//!   <r><t>Sea </t></r><del><r><delText>Feet</delText></r></del><ins><r><t>Legs</t></r></ins>
//! </p>
//!   ->  the heading "Sea Legs", of the kind feat, in two runs that each know their `r`
//! ```

mod blocks;
mod drawings;
mod equations;
mod fields;
mod format;
mod line;
mod lists;
mod meanings;
mod notes;
mod numbering;
pub mod page_references;
mod paragraphs;
mod runs;
mod styles;
mod symbols;
mod table_styles;
mod tables;

use rustc_hash::FxHashMap;

use self::blocks::Flow;
use self::line::TextLine;
use self::notes::Notes;
use self::numbering::ListCounters;
use self::styles::Styles;
use super::files::Context;
use super::office::xml::{self, Element, Tree};
use super::office::{OfficeError, Package, Program, Relations};
use super::unreadable::Unreadable;
use crate::document::{Builder, Document, RunOrigin, WordPart};

/// Word's levels of heading and of list both end here.
const DEEPEST_LEVEL: usize = 9;

/// A part that holds text, with what its links and pictures refer to.
struct TextPart {
    which: WordPart,
    relations: Relations,
}

/// The state of the walk through a file's XML.
struct WordReader<'a> {
    context: &'a Context,
    package: Package<'a>,
    styles: &'a Styles<'a>,
    counters: ListCounters<'a>,
    notes: Notes<'a>,
    /// The part that is being read.
    part: &'a TextPart,
    builder: Builder,
    flow: Flow,
    /// The level of the last heading that had one of its own.
    level: usize,
    /// The name given to each picture, by the name of its part.
    picture_names: FxHashMap<String, String>,
    /// A line that has been written, kept for its memory.
    spare_line: TextLine,
}

pub(super) fn read(bytes: &[u8], context: &Context) -> Result<Document, Unreadable> {
    read_package(bytes, context).map_err(|error| error.explain(Program::Word))
}

fn read_package(bytes: &[u8], context: &Context) -> Result<Document, OfficeError> {
    let mut package = Package::open(bytes)?;
    let main = main_part(&mut package)?;
    let body = TextPart { which: WordPart::Body, relations: package.relations(&main)? };
    let styles = package.related_text(&body.relations, "styles")?;
    let styles = Tree::parse(&styles)?;
    let styles = Styles::new(styles.root(), context);
    let numbering = package.related_text(&body.relations, "numbering")?;
    let numbering = Tree::parse(&numbering)?;
    let (footnotes, foot_text) = notes::open(&mut package, &body, WordPart::Footnotes)?;
    let (endnotes, end_text) = notes::open(&mut package, &body, WordPart::Endnotes)?;
    let (foot_tree, end_tree) = (Tree::parse(&foot_text)?, Tree::parse(&end_text)?);
    let text = package.text(&main)?;
    let mut reader = WordReader {
        context,
        package,
        styles: &styles,
        counters: ListCounters::new(numbering.root()),
        notes: Notes::new([(&footnotes, foot_tree.root()), (&endnotes, end_tree.root())]),
        part: &body,
        // Most of the XML is markup.
        builder: Builder::with_capacity(text.len() / 4),
        flow: Flow::default(),
        level: 0,
        picture_names: FxHashMap::default(),
        spare_line: TextLine::default(),
    };
    // The blocks lie in the body, which lies in the root.
    xml::visit(&text, 2, |block| {
        reader.block(block);
        Ok(())
    })?;
    reader.end_open_blocks();
    Ok(reader.builder.finish())
}

/// The name of the part that holds the body.
pub fn main_part(package: &mut Package) -> Result<String, OfficeError> {
    match package.main_part("word/document.xml")? {
        // A workbook with the wrong ending has a main part too.
        Some(name) if !name.starts_with("xl/") => Ok(name),
        _ => Err(OfficeError::Damaged("it holds no document".to_owned())),
    }
}

impl WordReader<'_> {
    fn origin(&self, element: Element) -> RunOrigin {
        RunOrigin::Xml { part: self.part.which, offset: element.offset() }
    }
}

/// Whether an element holds what a tracked change has taken away.
fn is_deleted(element: Element) -> bool {
    matches!(element.name(), "del" | "moveFrom")
}

/// Word writes what is new twice, the second time for older programs. This is the one to read.
fn chosen_alternative(alternatives: Element) -> Option<Element> {
    // Shapes, groups of them and canvases are searched for their text and pictures.
    let is_understood = |choice: &Element| {
        matches!(choice.attribute("Requires"), None | Some("wps" | "wpg" | "wpc"))
    };
    let understood = alternatives.all("Choice").find(is_understood);
    understood.or(alternatives.child("Fallback")).or(alternatives.child("Choice"))
}
