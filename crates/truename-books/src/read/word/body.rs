//! A document's paragraphs, lists and tables, as Markdown blocks.

use std::mem;

use rustc_hash::{FxHashMap, FxHashSet};
use truename::names::collapse_spaces;
use truename::rules::{key, slug};

use super::package::{Fault, Package, Relations};
use super::spans::{Spans, Surroundings};
use super::styles::{Purpose, Styles, outline_level};
use super::xml::Element;
use crate::read::attributes::Attributes;
use crate::read::compose::Composed;
use crate::read::files::Context;

/// Word's levels of heading and of list both end here.
const DEEPEST_LEVEL: usize = 9;
/// Word allows no wider table.
const MOST_COLUMNS: usize = 63;

/// All of a document but its body.
struct Parts<'a> {
    context: &'a Context,
    styles: Styles<'a>,
    relations: Relations,
    /// The list and level of each sort of item that has a number and not a bullet.
    numbered: FxHashSet<(String, String)>,
    /// Each footnote and endnote, as one line.
    notes: FxHashMap<String, String>,
}

struct Writer<'a> {
    parts: &'a Parts<'a>,
    markdown: Composed,
    /// The level of the last heading that had one of its own.
    level: usize,
    /// The level of the last paragraph, if it was in a list.
    list: Option<usize>,
    /// The runs of paragraphs whose ends were deleted, which join the next.
    carried: Vec<Element>,
    /// Those that stand just before the next paragraph.
    bookmarks: Vec<String>,
}

pub fn convert(mut package: Package, context: &Context) -> Result<Composed, Fault> {
    let main = package.main_part()?;
    let parts = Parts::read(&mut package, &main, context)?;
    let mut writer = Writer {
        parts: &parts,
        markdown: Composed::default(),
        level: 0,
        list: None,
        carried: Vec::new(),
        bookmarks: Vec::new(),
    };
    package.visit(&main, 2, |block| writer.block(&block))?;
    writer.paragraph(&Element::default());
    Ok(writer.markdown)
}

impl<'a> Parts<'a> {
    fn read(package: &mut Package, main: &str, context: &'a Context) -> Result<Self, Fault> {
        let mut read = |sort| {
            let (mut elements, mut relations) = (Vec::new(), Relations::default());
            if let Some(part) = package.related(main, sort)? {
                package.visit(&part, 1, |element| elements.push(element))?;
                relations = package.relations(&part)?;
            }
            Ok::<_, Fault>((elements, relations))
        };
        let styles = Styles::new(context, read("styles")?.0);
        let numbered = numbered_levels(&read("numbering")?.0);
        let mut notes = FxHashMap::default();
        for sort in ["footnotes", "endnotes"] {
            let (elements, relations) = read(sort)?;
            for note in &elements {
                let id =
                    format!("{}{}", &sort[..1], slug(note.attribute("id").unwrap_or_default()));
                let around = Surroundings { styles: &styles, relations: &relations };
                notes.insert(id, lines_within(note, around, &mut Vec::new()).join(" "));
            }
        }
        Ok(Self { context, styles, relations: package.relations(main)?, numbered, notes })
    }

    fn around(&self) -> Surroundings<'_> {
        Surroundings { styles: &self.styles, relations: &self.relations }
    }
}

fn numbered_levels(numbering: &[Element]) -> FxHashSet<(String, String)> {
    let designs = numbering.iter().filter_map(|one| Some((one.attribute("abstractNumId")?, one)));
    let designs: FxHashMap<&str, &Element> = designs.collect();
    let lists = numbering.iter().filter_map(|list| {
        Some((list.attribute("numId")?, designs.get(list.value(&["abstractNumId"])?)?))
    });
    let levels = lists.flat_map(|(id, design)| {
        let numbered = design
            .all("lvl")
            .filter(|level| !matches!(level.value(&["numFmt"]), Some("bullet" | "none")));
        numbered.filter_map(move |level| Some((id.to_owned(), level.attribute("ilvl")?.to_owned())))
    });
    levels.take(1 << 16).collect()
}

/// Every line of text in a cell or a note, whatever holds it.
fn lines_within(element: &Element, around: Surroundings, notes: &mut Vec<String>) -> Vec<String> {
    match element.name.as_str() {
        _ if is_deleted(element) => Vec::new(),
        "p" => {
            let mut spans = Spans::default();
            spans.read(element, None, around);
            notes.append(&mut spans.notes);
            let boxed = spans.boxes.iter().flat_map(|inner| lines_within(inner, around, notes));
            spans.lines().into_iter().chain(boxed).collect()
        }
        _ => element.children.iter().flat_map(|child| lines_within(child, around, notes)).collect(),
    }
}

fn is_deleted(element: &Element) -> bool {
    matches!(element.name.as_str(), "del" | "moveFrom" | "Fallback")
        || element.at(&["trPr", "del"]).is_some()
}

/// The rows of a table or the cells of a row, which content controls may wrap.
fn parts_of<'a>(element: &'a Element, name: &str) -> Vec<&'a Element> {
    let children = element.children.iter().filter(|child| !is_deleted(child));
    children
        .flat_map(|child| if child.name == name { vec![child] } else { parts_of(child, name) })
        .collect()
}

impl Writer<'_> {
    fn block(&mut self, block: &Element) {
        let gallery = block.value(&["sdtPr", "docPartObj", "docPartGallery"]);
        match block.name.as_str() {
            _ if is_deleted(block) || gallery == Some("Table of Contents") => {}
            "p" => self.paragraph(block),
            "tbl" if !self.holds_entries(block) => self.table(block),
            "bookmarkStart" => self.bookmarks.extend(block.attribute("name").map(slug)),
            _ => block.children.iter().for_each(|child| self.block(child)),
        }
    }

    /// A table with entries in it is there for the layout, as round a stat block.
    fn holds_entries(&self, element: &Element) -> bool {
        let purpose = self.parts.styles.purpose(element.value(&["pPr", "pStyle"]));
        matches!(purpose, Some(Purpose::Entry(_) | Purpose::Prerequisites))
            || element.children.iter().any(|child| self.holds_entries(child))
    }

    fn paragraph(&mut self, paragraph: &Element) {
        if ["del", "moveFrom"].iter().any(|change| paragraph.at(&["pPr", "rPr", change]).is_some())
        {
            return self.carried.push(paragraph.clone());
        }
        let (carried, styles) = (mem::take(&mut self.carried), &self.parts.styles);
        let mut spans = Spans::default();
        carried
            .iter()
            .chain([paragraph])
            .for_each(|part| spans.read(part, None, self.parts.around()));
        let mut bookmarks = mem::take(&mut self.bookmarks);
        bookmarks.append(&mut spans.bookmarks);
        let style = paragraph.value(&["pPr", "pStyle"]);
        let level = outline_level(paragraph).or_else(|| styles.level(style));
        let level = level.filter(|level| (1..=DEEPEST_LEVEL).contains(level));
        let (plain, mut lines) = (collapse_spaces(&spans.plain()), spans.lines());
        match styles.purpose(style) {
            Some(Purpose::Generated) => return,
            _ if lines.is_empty() => {}
            Some(Purpose::Entry(kind)) => self.heading(&plain, level, Some(kind), bookmarks),
            Some(Purpose::Prerequisites) => {
                let labels = &self.parts.context.settings.prerequisites.labels;
                let first = plain.split(':').next().unwrap_or_default();
                if !labels.contains(&key(first)) {
                    lines = vec![format!("**Prerequisites:** {}", lines.join(" "))];
                }
                self.text(&lines, None);
            }
            None if level.is_some() => self.heading(&plain, level, None, bookmarks),
            None => self.text(&lines, self.item(paragraph)),
        }
        self.notes(&spans.notes);
        spans.boxes.iter().for_each(|inner| self.block(inner));
    }

    fn heading(
        &mut self,
        name: &str,
        level: Option<usize>,
        kind: Option<String>,
        bookmarks: Vec<String>,
    ) {
        (self.level, self.list) = (level.unwrap_or(self.level), None);
        // Those that Word makes for itself are never the target of an author's link.
        let is_authors =
            |name: &String| !name.is_empty() && name != "goback" && !name.starts_with("toc");
        let id = bookmarks.into_iter().rfind(is_authors);
        let attributes = Attributes { classes: kind.into_iter().collect(), id, pairs: Vec::new() };
        self.markdown.landmark(format!(", under \"{name}\""));
        self.markdown.heading(level.unwrap_or(self.level + 1), name, &attributes);
    }

    /// A paragraph's level in its list, and whether it is numbered.
    fn item(&self, paragraph: &Element) -> Option<(usize, bool)> {
        let style = paragraph.value(&["pPr", "pStyle"]);
        let value = |name| {
            let inherited =
                || self.parts.styles.inherited(style, |style| style.value(&["pPr", "numPr", name]));
            paragraph.value(&["pPr", "numPr", name]).or_else(inherited)
        };
        let (list, level) = (value("numId").filter(|&id| id != "0")?, value("ilvl").unwrap_or("0"));
        let is_numbered = self.parts.numbered.contains(&(list.to_owned(), level.to_owned()));
        Some((level.parse().ok().filter(|&level| level < DEEPEST_LEVEL)?, is_numbered))
    }

    fn text(&mut self, lines: &[String], item: Option<(usize, bool)>) {
        let before = self.list.take();
        let Some((level, is_numbered)) = item else {
            return self.markdown.block(&lines.join("\\\n"));
        };
        // Markdown cannot skip a level.
        let level = level.min(before.map_or(0, |before| before + 1));
        let marker = if is_numbered { "1." } else { "-" };
        let line = format!("{}{marker} {}", "    ".repeat(level), lines.join("\\\n"));
        if before.is_some() {
            self.markdown.next_line(&line)
        } else {
            self.markdown.block(&line)
        }
        self.list = Some(level);
    }

    fn table(&mut self, table: &Element) {
        let mut notes = Vec::new();
        let mut cells = |row| -> Vec<String> {
            let cells = parts_of(row, "tc").into_iter().flat_map(|cell| {
                let width = cell.value(&["tcPr", "gridSpan"]).and_then(|span| span.parse().ok());
                let mut columns = vec![String::new(); width.unwrap_or(1).clamp(1, MOST_COLUMNS)];
                columns[0] = lines_within(cell, self.parts.around(), &mut notes).join("<br>");
                columns
            });
            cells.collect()
        };
        let mut rows: Vec<Vec<String>> =
            parts_of(table, "tr").into_iter().map(&mut cells).collect();
        let Some(width) = rows.iter().map(Vec::len).max().filter(|&width| width > 0) else {
            return;
        };
        rows[0].resize(width, String::new());
        rows.insert(1, vec!["---".to_owned(); width]);
        let lines: Vec<String> =
            rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect();
        self.text(&[lines.join("\n")], None);
        self.notes(&notes);
    }

    fn notes(&mut self, notes: &[String]) {
        for (id, text) in notes.iter().filter_map(|id| self.parts.notes.get_key_value(id)) {
            self.text(&[format!("[^{id}]: {text}")], None);
        }
    }
}
