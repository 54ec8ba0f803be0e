//! Putting links in a book's own files.
//!
//! That folder is the author's, so it gets no list of truename's files. The index, and the Markdown
//! that is made from a Word file or a spreadsheet, carry their own fingerprints instead, in a comment
//! at the end.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use truename_books::internal::{INDEX_FILE, OutputError, SIGNATURE_START, fingerprint};
use truename_books::{Files, Page};

use super::copy::describe_changes;
use crate::failure::{Failure, warn};
use crate::output::write_together;

/// The pages that differ from what is in the book's folder. The others should keep their dates.
pub fn changed_pages(pages: Vec<Page>, folder: &Path, files: &Files) -> Result<Vec<Page>, Failure> {
    let sources: HashSet<&OsStr> = files.paths().filter_map(Path::file_name).collect();
    let mut changed = Vec::new();
    for mut page in pages {
        let path = folder.join(&page.name);
        let old = fs::read(&path).ok();
        let is_index = page.name == INDEX_FILE;
        if is_index || is_conversion(&path, &sources) {
            // No author would give a file the index's name, so one with no signature is 0.1's.
            let is_ours =
                |old: &[u8]| old == page.bytes || is_unedited(old) || (is_index && !is_signed(old));
            if old.as_deref().is_some_and(|old| !is_ours(old)) {
                return Err(OutputError::InTheWay(path).into());
            }
            page.bytes.extend(signature(&page.bytes).bytes());
        }
        if old.as_ref() != Some(&page.bytes) {
            changed.push(page);
        }
    }
    Ok(changed)
}

/// Replaces no file until all are ready, since these are the author's only copies.
pub fn write(pages: Vec<Page>, folder: &Path) -> Result<(), Failure> {
    let description = describe_changes(folder, pages.len(), "removed", 0);
    let outputs: Vec<_> =
        pages.into_iter().map(|page| (folder.join(page.name), page.bytes)).collect();
    write_together(&outputs, std::iter::empty())?;
    warn(&format!("Wrote {description}."));
    Ok(())
}

/// Whether it is `feats.csv.md`, in a book that has a `feats.csv`.
fn is_conversion(path: &Path, sources: &HashSet<&OsStr>) -> bool {
    path.file_name().is_some_and(|name| !sources.contains(name))
        && path.file_stem().is_some_and(|stem| sources.contains(stem))
}

fn signature(text: &[u8]) -> String {
    format!("{SIGNATURE_START}{:08x} -->\n", fingerprint(text))
}

fn is_signed(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).contains(SIGNATURE_START)
}

fn is_unedited(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes).replace('\r', "");
    let Some(end) = text.rfind(SIGNATURE_START) else { return false };
    text[end..] == signature(&text.as_bytes()[..end])
}
