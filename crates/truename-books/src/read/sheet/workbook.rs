//! Excel files: the cells that can be seen, as they are shown.
//!
//! Hidden sheets, rows and columns are never read. A formula gives the value that Excel last saved.
//! A cell holds a number or the place of a shared text, and the place of its format.
//!
//! ```text
//! <c r="B2" s="1"><v>0.07</v></c>, where format 1 is `0%`  ->  `7%` in column 1
//! ```

use rustc_hash::FxHashMap;

use super::cells::{Row, SheetCell};
use super::limits::SheetSize;
use super::numbers::CellFormat;
use super::ranges::{CellAddress, CellRange, apply_merges};
use super::rich_text::{rich_text, style_of, unescape};
use crate::document::{Builder, RunOrigin, Style};
use crate::read::office::xml::{self, Element, Tree};
use crate::read::office::{OfficeError, Package, Relations};

/// Excel allows no wider sheet.
const MOST_COLUMNS: usize = 16_384;

/// A sheet that can be seen, and is not empty.
pub struct VisibleSheet {
    /// Its place in the workbook, among the hidden ones too.
    pub place: u16,
    pub name: String,
    pub rows: Vec<Row>,
}

struct Workbook<'a> {
    package: Package<'a>,
    /// It is told what had to be left out.
    builder: &'a mut Builder,
    /// Texts, which cells refer to by their place.
    strings: Vec<SheetCell>,
    /// Likewise the looks of cells: the id of a format, and the style of a font.
    looks: Vec<(u32, Style)>,
    formats: FxHashMap<u32, CellFormat>,
    counts_from_1904: bool,
    size: SheetSize,
}

/// One sheet, as far as it has been read.
struct OpenSheet {
    place: u16,
    /// The number of the last row, which the next follows if it gives none.
    line: u32,
    rows: Vec<Row>,
    /// For each column, whether it is hidden. These come before the rows in a sheet.
    hidden: Vec<bool>,
    merges: Vec<CellRange>,
}

/// Reads the sheets, and tells the builder what had to be left out.
pub fn read(bytes: &[u8], builder: &mut Builder) -> Result<Vec<VisibleSheet>, OfficeError> {
    let mut package = Package::open(bytes)?;
    let main = package.main_part("xl/workbook.xml")?.unwrap_or_default();
    let text = package.text(&main)?;
    let tree = Tree::parse(&text)?;
    let Some(list) = tree.root().child("sheets") else {
        return Err(OfficeError::Damaged("it holds no sheets".to_owned()));
    };
    let relations = package.relations(&main)?;
    let settings = tree.root().child("workbookPr");
    let mut workbook = Workbook {
        package,
        builder,
        strings: Vec::new(),
        looks: Vec::new(),
        formats: FxHashMap::default(),
        counts_from_1904: settings.is_some_and(|settings| settings.has_flag("date1904")),
        size: SheetSize::default(),
    };
    workbook.read_strings(&relations)?;
    workbook.read_styles(&relations)?;

    let mut sheets = Vec::new();
    for (place, sheet) in (0..u16::MAX).zip(list.children()) {
        if !matches!(sheet.attribute("state"), None | Some("visible")) {
            continue;
        }
        let Some(part) = sheet.attribute("id").and_then(|id| relations.part(id)) else { continue };
        let rows = workbook.read_sheet(&part, place)?;
        workbook.omit_attachments(&part, place)?;
        if !rows.is_empty() {
            let name = sheet.attribute_text("name").unwrap_or_default().into_owned();
            sheets.push(VisibleSheet { place, name, rows });
        }
    }
    Ok(sheets)
}

impl Workbook<'_> {
    fn read_strings(&mut self, relations: &Relations) -> Result<(), OfficeError> {
        let text = self.package.related_text(relations, "sharedStrings")?;
        xml::visit(&text, 1, |string| {
            self.strings.push(rich_text(string));
            // An empty one is five bytes in the file, and far more here.
            self.package.charge(size_of::<SheetCell>())
        })
    }

    fn read_styles(&mut self, relations: &Relations) -> Result<(), OfficeError> {
        let text = self.package.related_text(relations, "styles")?;
        let tree = Tree::parse(&text)?;
        let list = |name| tree.root().child(name).into_iter().flat_map(Element::children);
        for format in list("numFmts") {
            if let Some(id) = number(format, "numFmtId") {
                let code = format.attribute_text("formatCode").unwrap_or_default();
                self.formats.insert(id, CellFormat::from_code(&code));
            }
        }
        // A whole cell in bold or italics is design, and would be mistaken for a label or a name.
        let fonts: Vec<Style> =
            list("fonts").map(|font| style_of(font) - Style::BOLD - Style::ITALIC).collect();
        for look in list("cellXfs") {
            let id = number(look, "numFmtId").unwrap_or(0);
            self.formats.entry(id).or_insert_with(|| CellFormat::built_in(id));
            let font = number(look, "fontId").and_then(|place| fonts.get(place as usize));
            self.looks.push((id, font.copied().unwrap_or_default()));
        }
        Ok(())
    }

    fn read_sheet(&mut self, part: &str, place: u16) -> Result<Vec<Row>, OfficeError> {
        let (rows, hidden, merges) = (Vec::new(), vec![false; MOST_COLUMNS], Vec::new());
        let mut sheet = OpenSheet { place, line: 0, rows, hidden, merges };
        xml::visit(&self.package.text(part)?, 2, |element| {
            match element.name() {
                "col" if is_hidden(element, "width") => sheet.hide_columns(element),
                "row" => self.read_row(element, &mut sheet)?,
                "mergeCell" => {
                    sheet.merges.extend(element.attribute("ref").and_then(CellRange::parse))
                }
                _ => {}
            }
            Ok(())
        })?;
        apply_merges(&mut sheet.rows, sheet.merges, |cell| self.count(cell))?;
        Ok(sheet.rows)
    }

    /// What lies over a sheet's cells is in parts of its own, and is not read.
    fn omit_attachments(&mut self, part: &str, sheet: u16) -> Result<(), OfficeError> {
        let relations = self.package.relations(part)?;
        let origin = RunOrigin::Cell { sheet, row: 1, column: 0 };
        if relations.part_of_sort("drawing").is_some() {
            self.builder.omit("a picture or a chart", origin);
        }
        if relations.part_of_sort("hyperlink").is_some() {
            self.builder.omit("the address of a link", origin);
        }
        Ok(())
    }

    fn read_row(&mut self, row: Element, sheet: &mut OpenSheet) -> Result<(), OfficeError> {
        sheet.line = number(row, "r").unwrap_or(sheet.line.saturating_add(1));
        if is_hidden(row, "ht") {
            return Ok(());
        }
        let mut cells = Vec::new();
        let mut next_column = 0;
        for element in row.all("c") {
            let address = element.attribute("r").and_then(CellAddress::parse);
            let column = address.map_or(next_column, |address| address.column);
            next_column = column + 1;
            if !sheet.shows_column(column) {
                continue;
            }
            if is_unsaved_formula(element) {
                let origin = RunOrigin::Cell { sheet: sheet.place, row: sheet.line, column };
                self.builder.omit("a formula with no saved value", origin);
            }
            let cell = self.cell(element);
            if cell.text.trim().is_empty() {
                self.package.charge(cell.weight())?;
            } else {
                self.count(&cell)?;
                cells.push(SheetCell { column, ..cell });
            }
        }
        if !cells.is_empty() {
            cells.sort_by_key(|cell| cell.column);
            cells.dedup_by_key(|cell| cell.column);
            sheet.rows.push(Row { line: sheet.line, cells, ..Row::default() });
            self.size.rows += 1;
        }
        self.size.check().map_err(OfficeError::TooMany)
    }

    /// Counts a cell that is kept against the limits.
    fn count(&mut self, cell: &SheetCell) -> Result<(), OfficeError> {
        self.size.cells += 1;
        self.size.check().map_err(OfficeError::TooMany)?;
        self.package.charge(cell.weight())
    }

    fn cell(&self, element: Element) -> SheetCell {
        let look = self.looks.get(number(element, "s").unwrap_or(0) as usize);
        let (id, style) = look.copied().unwrap_or_default();
        let general = CellFormat::default();
        let format = self.formats.get(&id).unwrap_or(&general);
        let value = element.child("v").map_or("", Element::text);
        let mut cell = match element.attribute("t").unwrap_or("n") {
            "n" => SheetCell::of_text(format.show(value, self.counts_from_1904)),
            _ if format.hides_text => SheetCell::default(),
            "s" => self.shared_string(value).cloned().unwrap_or_default(),
            "inlineStr" => element.child("is").map(rich_text).unwrap_or_default(),
            "b" if value == "0" => SheetCell::of_text("FALSE".to_owned()),
            "b" => SheetCell::of_text("TRUE".to_owned()),
            _ => SheetCell::of_text(unescape(value)),
        };
        // The cell's own font holds until a run gives another.
        if !style.is_empty() {
            cell.styles.insert(0, (0, style));
        }
        cell
    }

    fn shared_string(&self, place: &str) -> Option<&SheetCell> {
        self.strings.get(place.trim().parse::<usize>().ok()?)
    }
}

impl OpenSheet {
    /// Hides the columns from an element's `min` to its `max`, which count from 1.
    fn hide_columns(&mut self, columns: Element) {
        let bound = |name| (number(columns, name).unwrap_or(1) as usize).clamp(1, MOST_COLUMNS);
        if let Some(hidden) = self.hidden.get_mut(bound("min") - 1..bound("max")) {
            hidden.fill(true);
        }
    }

    fn shows_column(&self, column: u32) -> bool {
        self.hidden.get(column as usize) == Some(&false)
    }
}

/// Programs that write formulas do not all work them out. One whose result is text may be empty.
fn is_unsaved_formula(cell: Element) -> bool {
    cell.child("f").is_some()
        && cell.child("v").is_none_or(|value| value.text().is_empty())
        && cell.attribute("t") != Some("str")
}

fn number(element: Element, attribute: &str) -> Option<u32> {
    element.attribute(attribute)?.parse().ok()
}

/// Whether a row or a column is hidden, or has been dragged down to no size.
fn is_hidden(element: Element, size: &str) -> bool {
    element.has_flag("hidden")
        || element.attribute(size).and_then(|size| size.parse().ok()) == Some(0.0)
}
