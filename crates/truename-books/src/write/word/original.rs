//! A Word file as it is on disk now, and the same archive with some of its parts changed.

use std::io::{Cursor, Write};

use rustc_hash::FxHashMap;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::layout::Layout;
use super::plain_style::PlainStyle;
use super::taken::Taken;
use crate::document::WordPart;
use crate::read::office::{OfficeError, Package};
use crate::read::word::main_part;

/// The parts that get no links, and may yet hold bookmarks, comments or tracked changes.
const OTHER_SORTS: [&str; 4] = ["header", "footer", "comments", "numbering"];

/// A part that may get links.
pub struct LinkablePart {
    pub which: WordPart,
    pub name: String,
    pub xml: String,
    pub layout: Layout,
}

pub struct Original {
    bytes: Vec<u8>,
    /// The body, and then any notes.
    pub parts: Vec<LinkablePart>,
    /// The name of the part that holds its styles.
    pub styles_name: String,
    pub plain_style: PlainStyle,
}

impl Original {
    /// Reads the file, and the ids and names that are in use anywhere in it.
    pub fn open(bytes: Vec<u8>) -> Result<(Self, Taken), OfficeError> {
        let mut package = Package::open(&bytes)?;
        let main = main_part(&mut package)?;
        let relations = package.relations(&main)?;
        let names = [
            (WordPart::Body, Some(main)),
            (WordPart::Footnotes, relations.part_of_sort("footnotes")),
            (WordPart::Endnotes, relations.part_of_sort("endnotes")),
        ];
        let (mut parts, mut taken) = (Vec::new(), Taken::default());
        for (which, name) in names {
            let Some(name) = name else { continue };
            let xml = exact_text(&mut package, &name)?;
            let layout = Layout::of(&xml, &mut taken)?;
            parts.push(LinkablePart { which, name, xml, layout });
        }
        for name in OTHER_SORTS.iter().flat_map(|sort| relations.parts_of_sort(sort)) {
            taken.note_part(&package.text(&name)?)?;
        }
        let styles_name = relations.part_of_sort("styles").unwrap_or_default();
        let styles = exact_text(&mut package, &styles_name)?;
        taken.note_part(&styles)?;
        let plain_style = PlainStyle::of(&styles)?;
        Ok((Self { bytes, parts, styles_name, plain_style }, taken))
    }

    /// The archive with new text for the parts of some names. All keep their order and their dates.
    pub fn with_parts(&self, changed: &[(&str, String)]) -> Result<Vec<u8>, OfficeError> {
        if changed.is_empty() {
            return Ok(self.bytes.clone());
        }
        let mut archive = ZipArchive::new(Cursor::new(&self.bytes))?;
        let mut by_place = FxHashMap::default();
        for (name, xml) in changed {
            if let Some(place) = archive.index_for_name(name) {
                by_place.insert(place, (name, xml));
            }
        }
        let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
        for place in 0..archive.len() {
            let part = archive.by_index_raw(place)?;
            let Some(&(name, xml)) = by_place.get(&place) else {
                copy.raw_copy_file(part)?;
                continue;
            };
            let options = SimpleFileOptions::default()
                .compression_method(CompressionMethod::Deflated)
                .last_modified_time(part.last_modified().unwrap_or_default());
            copy.start_file(name, options)?;
            copy.write_all(xml.as_bytes()).map_err(ZipError::from)?;
        }
        Ok(copy.finish()?.into_inner())
    }
}

/// A part's text, if that can be written back as it was.
fn exact_text(package: &mut Package, name: &str) -> Result<String, OfficeError> {
    let text = String::from_utf8(package.bytes(name)?);
    text.map_err(|_| OfficeError::Damaged(format!("{name} is not in UTF-8")))
}
