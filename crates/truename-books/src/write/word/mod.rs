//! Word files with links put in, and all else kept as it was.
//!
//! 1. [`plan`] says which words of each file lead to which heading, and names the bookmarks.
//! 2. [`layout`] finds the runs and paragraphs in a part's XML, and what stands round each.
//! 3. [`markup`] makes of each link some edits to that XML, which only ever add to it.
//! 4. The parts that changed are zipped again, and the others are copied as they are.
//!
//! With its prefixes left off, `<r><t>Needs Dodge.</t></r>` becomes
//!
//! ```xml
//! <r><t xml:space="preserve">Needs </t></r>
//! <hyperlink anchor="_tn_dodge">
//!   <r><rPr><rStyle val="DefaultParagraphFont"/></rPr><t xml:space="preserve">Dodge</t></r>
//! </hyperlink>
//! <r><t xml:space="preserve">.</t></r>
//! ```

mod layout;
mod letters;
mod markup;
mod plain_style;
mod plan;

use std::io::{Cursor, Write};

use rustc_hash::{FxHashMap, FxHashSet};
use truename::names::Diagnostic;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use self::layout::Layout;
use self::markup::Editor;
use self::plain_style::PlainStyle;
use self::plan::Plan;
use super::Page;
use crate::Linked;
use crate::document::WordPart;
use crate::read::file::{File, Format};
use crate::read::office::{Fault, Package, Program};
use crate::read::unreadable::Unreadable;
use crate::read::word::page_references::LONGEST_WORDING;

/// The words round the number in a page reference. It is parsed from text such as `(p. #)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageWording {
    before: String,
    after: String,
}

impl std::str::FromStr for PageWording {
    type Err = String;

    fn from_str(wording: &str) -> Result<Self, String> {
        if wording.chars().count() > LONGEST_WORDING {
            return Err(format!("it may have no more than {LONGEST_WORDING} characters"));
        }
        // XML can hold neither of the last two.
        if wording.contains(|one: char| one.is_control() || matches!(one, '\u{fffe}' | '\u{ffff}'))
        {
            return Err("it may have no control characters".to_owned());
        }
        match wording.trim().split('#').collect::<Vec<_>>()[..] {
            [before, after] => Ok(Self { before: format!(" {before}"), after: after.to_owned() }),
            _ => Err("it needs one `#` for the number, as in `(page #)`".to_owned()),
        }
    }
}

/// How to put links in Word files.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordOptions<'a> {
    /// Whether to link only the first mention of each target in an entry.
    pub first_only: bool,
    /// What to write after the first link to each target in a section, for print.
    pub page_references: Option<&'a PageWording>,
}

/// A Word file with its links.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WordCopy {
    /// Its name in the book, and its new bytes.
    pub page: Page,
    /// How many links were added.
    pub links: usize,
    /// How many page references were added.
    pub page_references: usize,
    /// How many names are where no link can stand, such as in a field's result.
    pub unlinkable: usize,
    /// How many names mean something that is at no heading of the book's Word files.
    pub targetless: usize,
}

/// A part that holds text.
struct Part {
    which: WordPart,
    name: String,
    xml: String,
}

/// A Word file, as it is on disk now.
struct Source<'a> {
    chapter: usize,
    file: &'a File,
    bytes: Vec<u8>,
    /// The body, and then any notes.
    parts: Vec<Part>,
    styles_name: String,
    plain_style: PlainStyle,
}

impl Linked<'_> {
    /// The book's own Word files, with bookmarks and links. They lead to one another by their
    /// names in the book. The files are read again, so this fails if one no longer can be.
    #[doc(hidden)]
    pub fn word_copies(&self, options: &WordOptions) -> Result<Vec<WordCopy>, Box<Diagnostic>> {
        let mut sources = Vec::new();
        for (chapter, own) in self.book.chapters.iter().enumerate() {
            if own.is_own && own.file.format == Format::Word {
                let (file, bytes) = (&*own.file, own.file.bytes()?);
                sources.push(open(chapter, file, bytes).map_err(|fault| explain(file, fault))?);
            }
        }
        let mut layouts = Vec::new();
        for Source { file, parts, .. } in &sources {
            let own: Result<Vec<_>, _> = parts.iter().map(|part| Layout::of(&part.xml)).collect();
            layouts.push(own.map_err(|fault| explain(file, fault))?);
        }
        let files = sources.iter().map(|source| source.chapter).zip(layouts.iter());
        let plans = plan::plans(self, files, options.first_only);
        let copies = sources.iter().zip(&layouts).zip(&plans).map(|((source, layouts), plan)| {
            copy(source, layouts, plan, options).map_err(|fault| explain(source.file, fault))
        });
        copies.collect()
    }
}

fn explain(file: &File, fault: Fault) -> Box<Diagnostic> {
    let Unreadable { id, message, help } = fault.explain(Program::Word);
    file.error(id, message).help(help).into()
}

fn open(chapter: usize, file: &File, bytes: Vec<u8>) -> Result<Source<'_>, Fault> {
    let mut package = Package::open(&bytes)?;
    let main = package.main_part("word/document.xml")?;
    let main = main.ok_or_else(|| Fault::Damaged("it holds no document".to_owned()))?;
    let relations = package.relations(&main)?;
    let names = [
        (WordPart::Body, Some(main)),
        (WordPart::Footnotes, relations.part_of_sort("footnotes")),
        (WordPart::Endnotes, relations.part_of_sort("endnotes")),
    ];
    let mut parts = Vec::new();
    for (which, name) in names {
        let Some(name) = name else { continue };
        parts.push(Part { which, xml: exact_text(&mut package, &name)?, name });
    }
    let styles_name = relations.part_of_sort("styles").unwrap_or_default();
    let plain_style = PlainStyle::of(&exact_text(&mut package, &styles_name)?)?;
    Ok(Source { chapter, file, bytes, parts, styles_name, plain_style })
}

/// A part's text, if that can be written back as it was.
fn exact_text(package: &mut Package, name: &str) -> Result<String, Fault> {
    let text = String::from_utf8(package.bytes(name)?);
    text.map_err(|_| Fault::Damaged(format!("{name} is not in UTF-8")))
}

fn copy(
    source: &Source,
    layouts: &[Layout],
    plan: &Plan,
    options: &WordOptions,
) -> Result<WordCopy, Fault> {
    let (mut links, mut page_references, mut unlinkable) = (0, 0, 0);
    let mut taken_ids: FxHashSet<u32> = layouts.iter().flat_map(|one| &one.ids).copied().collect();
    let mut cited = plan.cited.clone();
    let mut changed = FxHashMap::default();
    for (part, layout) in source.parts.iter().zip(layouts) {
        let mut editor = Editor::new(&part.xml, layout, &source.plain_style.id, &mut taken_ids);
        if part.which == WordPart::Body {
            plan.bookmarks.iter().for_each(|(paragraph, name)| editor.bookmark(*paragraph, name));
        }
        for link in plan.links.iter().filter(|link| link.part == part.which) {
            let citation = (link.section, link.bookmark.clone());
            let wording = options.page_references;
            let wording = wording.filter(|_| link.may_cite_page && !cited.contains(&citation));
            let is_done = match link.is_new {
                true => editor.link(link, wording),
                false => wording.is_some_and(|wording| editor.cite_after(link, wording)),
            };
            links += usize::from(link.is_new && is_done);
            unlinkable += usize::from(link.is_new && !is_done);
            if is_done && wording.is_some() {
                cited.insert(citation);
                page_references += 1;
            }
        }
        changed.extend(editor.finish().map(|xml| (part.name.as_str(), xml)));
    }
    if let Some(styles) = source.plain_style.new_styles.clone().filter(|_| links > 0) {
        changed.insert(&source.styles_name, styles);
    }
    let bytes = match changed.is_empty() {
        true => source.bytes.clone(),
        false => zipped(&source.bytes, &changed)?,
    };
    let page = Page { name: source.file.name.clone(), bytes };
    Ok(WordCopy { page, links, page_references, unlinkable, targetless: plan.targetless })
}

/// An archive with new text for some of its parts. All keep their order and their dates.
fn zipped(original: &[u8], changed: &FxHashMap<&str, String>) -> Result<Vec<u8>, Fault> {
    let mut archive = ZipArchive::new(Cursor::new(original))?;
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let changed = changed.iter().map(|(name, xml)| (archive.index_for_name(name), (*name, xml)));
    let changed: FxHashMap<_, _> = changed.collect();
    for place in 0..archive.len() {
        let part = archive.by_index_raw(place)?;
        let Some(&(name, xml)) = changed.get(&Some(place)) else {
            copy.raw_copy_file(part)?;
            continue;
        };
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(part.last_modified().unwrap_or_default());
        copy.start_file(name, options)?;
        copy.write_all(xml.as_bytes()).map_err(zip::result::ZipError::from)?;
    }
    Ok(copy.finish()?.into_inner())
}
