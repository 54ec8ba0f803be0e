//! Writing a book's linked pages: over its own files, or as a copy in another folder.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use truename_books::internal::COPY_MARK;
use truename_books::{Files, Page};
use truename_site::internal::fingerprint;

use super::counted;
use crate::failure::{Failure, printable, warn};
use crate::output::write_together;

const MARK_TEXT: &str = "This folder holds a linked copy of a rulebook, which truename replaces.\n";

/// The files that a run would write.
pub struct Changes<'a> {
    pub folder: &'a Path,
    /// Only the pages that are new or would differ, since the others should keep their dates.
    pub pages: Vec<Page>,
    /// The names of the files that an earlier run wrote, and that are no longer wanted.
    pub stale: Vec<String>,
    /// The file that marks the folder as a copy, if that must be written.
    mark: Option<(PathBuf, Vec<u8>)>,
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
            refuse_a_folder_of_chapters(folder, files)?;
            let mut paths = pages.iter().map(|page| folder.join(&page.name));
            if let Some(path) = paths.find(|path| path.exists()) {
                return Err(in_the_way(&path));
            }
        }
        pages.retain(|page| !fs::read(folder.join(&page.name)).is_ok_and(|old| old == page.bytes));
        let mark = if is_in_place { None } else { missing_mark(folder) };
        Ok(Self { folder, pages, stale: Vec::new(), mark, is_in_place })
    }

    /// The same for a folder that will be published whole, so that no page may outlive its source.
    /// The mark lists what was written, with its fingerprint, and nothing else is replaced or removed.
    pub fn plan_whole_folder(
        pages: Vec<Page>,
        folder: &'a Path,
        files: &Files,
    ) -> Result<Self, Failure> {
        let mark = folder.join(COPY_MARK);
        let old = fs::read_to_string(&mark).unwrap_or_default();
        let old_lines: HashSet<&str> = old.lines().collect();
        let root = folder.canonicalize().unwrap_or_default();
        let is_ours = |name: &str| {
            let path = folder.join(name);
            Path::new(name).is_relative()
                && path.canonicalize().is_ok_and(|real| real == root.join(name))
                && fs::read(path).is_ok_and(|bytes| old_lines.contains(&*mark_line(name, &bytes)))
        };
        let mut lines: BTreeMap<String, String> =
            pages.iter().map(|one| (one.name.clone(), mark_line(&one.name, &one.bytes))).collect();
        let mut changes = Self::plan(pages, folder, false, files)?;
        let mut names = changes.pages.iter().map(|page| &page.name);
        if let Some(name) = names.find(|name| folder.join(name).exists() && !is_ours(name)) {
            return Err(in_the_way(&folder.join(name)));
        }
        for line in old.lines().skip(1) {
            let Some((_, name)) = line.split_once(' ') else { continue };
            if lines.contains_key(name) || !folder.join(name).exists() {
                continue;
            }
            if is_ours(name) {
                changes.stale.push(name.to_owned());
            } else {
                warn(&printable(&format!(
                    "warning: {name} has no source now, and is kept since it was edited"
                )));
                lines.insert(name.to_owned(), line.to_owned());
            }
        }
        let listed = lines.into_values().filter(|line| !line.contains(char::is_control));
        let new = listed.fold(MARK_TEXT.to_owned(), |text, line| text + &line + "\n");
        changes.mark = (new != old).then(|| (mark, new.into_bytes()));
        Ok(changes)
    }

    /// `2 files to docs, and removed 1`, where `removal` is `removed`.
    pub fn describe(&self, removal: &str) -> String {
        let written = format!("{} to {}", counted(self.pages.len(), "file"), self.folder.display());
        match self.stale.len() {
            0 => written,
            stale => format!("{written}, and {removal} {stale}"),
        }
    }

    pub fn write(self, files: &Files) -> Result<(), Failure> {
        let description = self.describe("removed");
        let Self { folder, pages, stale, mark, is_in_place } = self;
        let mut outputs: Vec<_> =
            pages.into_iter().map(|page| (folder.join(page.name), page.bytes)).collect();
        outputs.extend(mark);
        write_together(&outputs, files.paths().filter(|_| !is_in_place))?;
        for path in stale.iter().map(|name| folder.join(name)) {
            fs::remove_file(&path).map_err(|error| Failure::at(&path, &error))?;
        }
        warn(&format!("Wrote {description}."));
        Ok(())
    }
}

/// Once it was marked as a copy, they would be no part of their book.
fn refuse_a_folder_of_chapters(folder: &Path, files: &Files) -> Result<(), Failure> {
    let Ok(real) = folder.canonicalize() else { return Ok(()) };
    let is_within = |path: &Path| {
        path.with_file_name(".").canonicalize().is_ok_and(|parent| parent.starts_with(&real))
    };
    // The first is the settings file, which is at the top of the book whether or not it exists.
    let mut paths = files.paths();
    if paths.next().is_some_and(is_within) || !paths.any(is_within) {
        return Ok(());
    }
    let folder = folder.display();
    Err(Failure::Message(format!(
        "{folder} holds some of the book, so nothing was written; choose another folder"
    )))
}

fn mark_line(name: &str, bytes: &[u8]) -> String {
    format!("{:08x} {name}", fingerprint(bytes))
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
    let mark = folder.join(COPY_MARK);
    (!mark.exists()).then(|| (mark, MARK_TEXT.into()))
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
