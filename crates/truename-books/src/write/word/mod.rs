//! Word files with links put in, and all else kept as it was.
//!
//! 1. The [`original`] is read again, for the [`layout`] of its runs and the names that are
//!    [`taken`].
//! 2. [`plan`] says which words of each file lead to which heading, and names the bookmarks.
//! 3. [`markup`] makes of each link some edits to that XML, which only ever add to it.
//! 4. The parts that changed are zipped again, and the others are copied as they are.
//!
//! With its prefixes left off, `<r><t>Needs Dodge.</t></r>` becomes
//!
//! ```text
//! <r><t xml:space="preserve">Needs </t></r>
//! <hyperlink anchor="_tn_dodge">
//!   <r><rPr><rStyle val="DefaultParagraphFont"/></rPr><t xml:space="preserve">Dodge</t></r>
//! </hyperlink>
//! <r><t xml:space="preserve">.</t></r>
//! ```

mod layout;
mod letters;
mod markup;
mod original;
mod plain_style;
mod plan;
mod taken;

use rustc_hash::FxHashSet;
use truename::names::Diagnostic;

use self::markup::Editor;
use self::original::Original;
use self::plan::{FilePlan, PlannedLink};
use super::Page;
use crate::Linked;
use crate::document::WordPart;
use crate::read::file::{File, Format};
use crate::read::office::{OfficeError, Program};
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

impl Linked<'_> {
    /// The book's own Word files, with bookmarks and links. They lead to one another by their
    /// names in the book. The files are read again, so this fails if one no longer can be.
    #[doc(hidden)]
    pub fn word_copies(&self, options: &WordOptions) -> Result<Vec<WordCopy>, Box<Diagnostic>> {
        let (mut originals, mut taken_by_chapter) = (Vec::new(), Vec::new());
        for (place, chapter) in self.book.chapters.iter().enumerate() {
            let file = &*chapter.file;
            if chapter.is_own && file.format == Format::Word {
                let (original, taken) =
                    Original::open(file.bytes()?).map_err(|error| explain(file, error))?;
                originals.push((file, original));
                taken_by_chapter.push((place, taken));
            }
        }
        let plans = plan::plans(self, taken_by_chapter, options.first_only);
        let mut copies = Vec::new();
        for ((file, original), plan) in originals.into_iter().zip(plans) {
            let copy = copy(&file.name, &original, plan, options.page_references);
            copies.push(copy.map_err(|error| explain(file, error))?);
        }
        Ok(copies)
    }
}

fn explain(file: &File, error: OfficeError) -> Box<Diagnostic> {
    let Unreadable { id, message, help } = error.explain(Program::Word);
    file.error(id, message).help(help).into()
}

/// Carries out the plan for one file.
fn copy(
    name: &str,
    original: &Original,
    mut plan: FilePlan,
    wording: Option<&PageWording>,
) -> Result<WordCopy, OfficeError> {
    let mut copy = WordCopy {
        page: Page { name: name.to_owned(), bytes: Vec::new() },
        links: 0,
        page_references: 0,
        unlinkable: 0,
        targetless: plan.targetless,
    };
    let mut changed = Vec::new();
    for part in &original.parts {
        let mut editor = Editor::new(part, &original.plain_style.id, &mut plan.taken);
        if part.which == WordPart::Body {
            for (paragraph, name) in &plan.bookmarks {
                editor.add_bookmark(*paragraph, name);
            }
        }
        for link in plan.links.iter().filter(|link| link.part == part.which) {
            copy.add(link, wording, &mut plan.cited, &mut editor);
        }
        if let Some(xml) = editor.finish() {
            changed.push((part.name.as_str(), xml));
        }
    }
    if copy.links > 0
        && let Some(styles) = &original.plain_style.new_styles
    {
        changed.push((&original.styles_name, styles.clone()));
    }
    copy.page.bytes = original.with_parts(&changed)?;
    Ok(copy)
}

impl WordCopy {
    /// Writes what one link still lacks, and counts it. A section cites each page only once.
    fn add(
        &mut self,
        link: &PlannedLink,
        wording: Option<&PageWording>,
        cited: &mut FxHashSet<(usize, String)>,
        editor: &mut Editor,
    ) {
        let citation = (link.section, link.bookmark.clone());
        let wording = if link.may_cite_page && !cited.contains(&citation) { wording } else { None };
        if link.is_new {
            if !editor.add_link(link, wording) {
                self.unlinkable += 1;
                return;
            }
            self.links += 1;
        } else if let Some(wording) = wording
            && !editor.add_page_reference(link, wording)
        {
            return;
        }
        if wording.is_some() {
            cited.insert(citation);
            self.page_references += 1;
        }
    }
}
