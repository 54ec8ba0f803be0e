//! Writing a book's linked pages: over its own files, or as a copy in another folder.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use truename_books::{COPY_MARK, Files, Page};

use super::counted;
use crate::failure::{Failure, warn};
use crate::output::write_together;

/// The files that a run would write.
pub struct Changes<'a> {
    pub folder: &'a Path,
    /// Only the pages that are new or would differ, since the others should keep their dates.
    pub pages: Vec<Page>,
    is_in_place: bool,
}

impl<'a> Changes<'a> {
    /// Fails if a page would replace a file that is not truename's to replace.
    pub fn plan(
        mut pages: Vec<Page>,
        folder: &'a Path,
        is_in_place: bool,
        files: &Files,
    ) -> Result<Self, Failure> {
        if is_in_place {
            sign_conversions(&mut pages, folder, files)?;
        } else if !folder.join(COPY_MARK).exists() {
            let mut paths = pages.iter().map(|page| folder.join(&page.name));
            if let Some(path) = paths.find(|path| path.exists()) {
                return Err(in_the_way(&path));
            }
        }
        pages.retain(|page| !fs::read(folder.join(&page.name)).is_ok_and(|old| old == page.bytes));
        Ok(Self { folder, pages, is_in_place })
    }

    pub fn write(self, files: &Files) -> Result<(), Failure> {
        let Self { folder, pages, is_in_place } = self;
        let count = counted(pages.len(), "file");
        let mut outputs: Vec<_> =
            pages.into_iter().map(|page| (folder.join(page.name), page.bytes)).collect();
        if !is_in_place {
            outputs.extend(missing_mark(folder));
        }
        write_together(&outputs, files.paths().filter(|_| !is_in_place))?;
        warn(&format!("Wrote {count} to {}.", folder.display()));
        Ok(())
    }
}

/// Writes every page to standard output, each under its name.
pub fn print(pages: &[Page]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for page in pages {
        let text = String::from_utf8_lossy(&page.bytes)
            .replace(|letter: char| letter.is_control() && !letter.is_whitespace(), "");
        writeln!(out, "<!-- {} -->\n{text}", page.name.escape_debug())?;
    }
    Ok(())
}

/// The file that marks a folder as a copy, if it is not there yet.
pub fn missing_mark(folder: &Path) -> Option<(PathBuf, Vec<u8>)> {
    let text = b"This folder holds a linked copy of a rulebook, which truename replaces.\n";
    let mark = folder.join(COPY_MARK);
    (!mark.exists()).then(|| (mark, text.to_vec()))
}

/// Signs the Markdown that is made from a Word file or a spreadsheet. An unsigned file of that name
/// may be the author's own, and is not replaced.
fn sign_conversions(pages: &mut [Page], folder: &Path, files: &Files) -> Result<(), Failure> {
    const SIGNATURE: &str = "<!-- truename writes this file, and will replace it. -->";
    let sources: HashSet<_> = files.paths().filter_map(|path| path.file_name()).collect();
    for Page { name, bytes } in pages {
        let path = folder.join(name);
        let is_conversion = path.file_name().is_some_and(|name| !sources.contains(name))
            && path.file_stem().is_some_and(|stem| sources.contains(stem));
        if !is_conversion {
            continue;
        }
        let is_signed = |old: &[u8]| String::from_utf8_lossy(old).contains(SIGNATURE);
        if fs::read(&path).is_ok_and(|old| old != *bytes && !is_signed(&old)) {
            return Err(in_the_way(&path));
        }
        bytes.extend(format!("\n{SIGNATURE}\n").bytes());
    }
    Ok(())
}

fn in_the_way(path: &Path) -> Failure {
    Failure::Message(format!(
        "{} is there already, so nothing was written; move it, or choose another folder",
        path.display()
    ))
}
