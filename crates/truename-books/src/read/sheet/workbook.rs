//! Excel files: the cells that can be seen, as they are shown.
//!
//! Hidden sheets, rows and columns are never read. A formula gives the value that Excel last saved.

use rustc_hash::FxHashMap;

use super::cells::{Cell, Row};
use super::numbers::Display;
use super::ranges::{corners, drop_covered, place_of};
use super::rich_text::{rich_text, style_of, unescape};
use crate::document::{Builder, RunOrigin, Style};
use crate::read::office::xml::{self, Element, Tree};
use crate::read::office::{Fault, Package};

/// Excel allows no wider sheet.
const MOST_COLUMNS: usize = 16_384;

/// A sheet that can be seen, and is not empty.
pub struct Tab {
    /// Its place in the workbook, among the hidden ones too.
    pub place: u16,
    pub name: String,
    pub rows: Vec<Row>,
}

struct Workbook<'a> {
    package: Package<'a>,
    /// Texts, which cells refer to by their place.
    strings: Vec<Cell>,
    /// Likewise the formats of cells: the id of a display, and the style of a font.
    formats: Vec<(u32, Style)>,
    displays: FxHashMap<u32, Display>,
    counts_from_1904: bool,
}

/// Reads the sheets, and tells the builder what had to be left out.
pub fn read(bytes: &[u8], builder: &mut Builder) -> Result<Vec<Tab>, Fault> {
    let mut package = Package::open(bytes)?;
    let main = package.main_part("xl/workbook.xml")?.unwrap_or_default();
    let text = package.text(&main)?;
    let tree = Tree::parse(&text)?;
    let Some(sheets) = tree.root().child("sheets") else {
        return Err(Fault::Damaged("it holds no sheets".to_owned()));
    };
    let relations = package.relations(&main)?;
    let mut strings = Vec::new();
    xml::visit(&package.related_text(&relations, "sharedStrings")?, 1, |string| {
        strings.push(rich_text(string));
        package.charge(size_of::<Cell>())
    })?;
    let styles = package.related_text(&relations, "styles")?;
    let mut workbook = Workbook {
        package,
        strings,
        formats: Vec::new(),
        displays: FxHashMap::default(),
        counts_from_1904: tree
            .root()
            .child("workbookPr")
            .is_some_and(|own| own.has_flag("date1904")),
    };
    workbook.read_styles(Tree::parse(&styles)?.root());
    let mut tabs = Vec::new();
    for (place, sheet) in (0..u16::MAX).zip(sheets.children()) {
        if !matches!(sheet.attribute("state"), None | Some("visible")) {
            continue;
        }
        let Some(part) = sheet.attribute("id").and_then(|id| relations.part(id)) else { continue };
        let rows = workbook.rows(&part, place, builder)?;
        if !rows.is_empty() {
            let name = sheet.attribute_text("name").unwrap_or_default().into_owned();
            tabs.push(Tab { place, name, rows });
        }
    }
    Ok(tabs)
}

impl Workbook<'_> {
    fn read_styles(&mut self, root: Element) {
        let list = |name| root.child(name).into_iter().flat_map(Element::children);
        for format in list("numFmts") {
            let code = format.attribute_text("formatCode").unwrap_or_default();
            self.displays
                .extend(number(format, "numFmtId").map(|id| (id, Display::from_code(&code))));
        }
        // A whole cell in bold or italics is design, and would be mistaken for a label or a name.
        let fonts: Vec<Style> =
            list("fonts").map(|font| style_of(font) - Style::BOLD - Style::ITALIC).collect();
        for format in list("cellXfs") {
            let id = number(format, "numFmtId").unwrap_or(0);
            self.displays.entry(id).or_insert_with(|| Display::built_in(id));
            let font = number(format, "fontId").and_then(|place| fonts.get(place as usize));
            self.formats.push((id, font.copied().unwrap_or_default()));
        }
    }

    fn rows(&mut self, part: &str, sheet: u16, builder: &mut Builder) -> Result<Vec<Row>, Fault> {
        let text = self.package.text(part)?;
        let (mut rows, mut line) = (Vec::new(), 0_u32);
        // The columns come before the rows in a sheet.
        let mut hidden = vec![false; MOST_COLUMNS];
        let mut merges = Vec::new();
        xml::visit(&text, 2, |element| {
            match element.name() {
                "col" if is_hidden(element, "width") => {
                    let column =
                        |name| (number(element, name).unwrap_or(1) as usize).clamp(1, MOST_COLUMNS);
                    hidden.get_mut(column("min") - 1..column("max")).unwrap_or_default().fill(true);
                }
                "row" => {
                    line = number(element, "r").unwrap_or(line.saturating_add(1));
                    if !is_hidden(element, "ht") {
                        let origin = |column| RunOrigin::Cell { sheet, row: line, column };
                        let cells = self
                            .cells(element, &hidden, |what, at| builder.omit(what, origin(at)))?;
                        if !cells.is_empty() {
                            rows.push(Row { line, cells, has_open_quote: false });
                        }
                    }
                }
                "mergeCell" => merges.extend(element.attribute("ref").and_then(corners)),
                _ => {}
            }
            Ok(())
        })?;
        drop_covered(&mut rows, merges);
        let first = RunOrigin::Cell { sheet, row: 1, column: 0 };
        let relations = self.package.relations(part)?;
        for (sort, what) in
            [("drawing", "a picture or a chart"), ("hyperlink", "the address of a link")]
        {
            if relations.part_of_sort(sort).is_some() {
                builder.omit(what, first);
            }
        }
        Ok(rows)
    }

    fn cells(
        &mut self,
        row: Element,
        hidden: &[bool],
        mut omit: impl FnMut(&'static str, u32),
    ) -> Result<Vec<Cell>, Fault> {
        let (mut cells, mut next) = (Vec::new(), 0);
        for element in row.all("c") {
            let column =
                element.attribute("r").and_then(place_of).map_or(next, |(_, column)| column);
            next = column + 1;
            if hidden.get(column as usize) != Some(&false) {
                continue;
            }
            let is_unsaved = element.child("v").is_none_or(|value| value.text().is_empty());
            if element.child("f").is_some() && is_unsaved && element.attribute("t") != Some("str") {
                omit("a formula with no saved value", column);
            }
            let cell = self.cell(element);
            self.package.charge(cell.text.len() + size_of_val(&cell.styles[..]))?;
            if !cell.text.trim().is_empty() {
                cells.push(Cell { column, ..cell });
            }
        }
        cells.sort_by_key(|cell| cell.column);
        cells.dedup_by_key(|cell| cell.column);
        Ok(cells)
    }

    fn cell(&self, element: Element) -> Cell {
        let format = self.formats.get(number(element, "s").unwrap_or(0) as usize);
        let (id, style) = format.copied().unwrap_or_default();
        let general = Display::default();
        let display = self.displays.get(&id).unwrap_or(&general);
        let value = element.child("v").map_or("", Element::text);
        let plain = |text: String| Cell { text, ..Cell::default() };
        let mut cell = match element.attribute("t").unwrap_or("n") {
            "n" => plain(display.show(value, self.counts_from_1904)),
            _ if display.hides_text => Cell::default(),
            "s" => {
                let string =
                    value.trim().parse().ok().and_then(|place: usize| self.strings.get(place));
                string.cloned().unwrap_or_default()
            }
            "inlineStr" => element.child("is").map(rich_text).unwrap_or_default(),
            "b" => plain(if value == "0" { "FALSE" } else { "TRUE" }.to_owned()),
            _ => plain(unescape(value)),
        };
        // The cell's own font holds until a run gives another.
        if !style.is_empty() {
            cell.styles.insert(0, (0, style));
        }
        cell
    }
}

fn number(element: Element, attribute: &str) -> Option<u32> {
    element.attribute(attribute)?.parse().ok()
}

/// Whether a row or a column is hidden, or has been dragged down to no size.
fn is_hidden(element: Element, size: &str) -> bool {
    element.has_flag("hidden")
        || element.attribute(size).and_then(|size| size.parse().ok()) == Some(0.0)
}
