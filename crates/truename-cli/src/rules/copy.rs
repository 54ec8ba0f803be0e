//! Writing a linked copy of a book to another folder, in any format but that of a site.

use std::path::Path;

use truename_books::internal::{OutputFolder, Update};
use truename_books::{Files, Page};

use super::{counted, report_left_behind};
use crate::failure::{Failure, warn};

/// Where a copy goes.
pub struct CopyFolder<'a> {
    pub path: &'a Path,
    /// The book that it is a copy of.
    pub files: &'a Files,
    /// That book's folder, if it is on disk.
    pub book_folder: Option<&'a Path>,
    /// Whether a file that truename did not write may be replaced. A source never is.
    pub may_overwrite: bool,
    /// Whether it may hold the copies of other books too.
    pub is_shared: bool,
}

impl<'a> CopyFolder<'a> {
    pub fn plan(&self, pages: &'a [Page]) -> Result<Update<'a>, Failure> {
        if self.holds_part_of_the_book(pages) {
            return Err(Failure::Message(format!(
                "{} holds some of the book, so nothing was written; choose another folder",
                self.path.display()
            )));
        }
        let folder = OutputFolder::for_copy(self.path, self.files.paths());
        Ok(folder.overwriting(self.may_overwrite).shared(self.is_shared).plan(pages)?)
    }

    /// Whether it is a folder within the book, with chapters in it or pictures that they use. Once
    /// it was marked as a copy, they would be no part of their book.
    fn holds_part_of_the_book(&self, pages: &[Page]) -> bool {
        let (Some(book_folder), Ok(real)) = (self.book_folder, self.path.canonicalize()) else {
            return false;
        };
        let holds =
            |folder: &Path| folder.canonicalize().is_ok_and(|inner| inner.starts_with(&real));
        if holds(book_folder) {
            return false;
        }
        let holds_file = |path: &Path| path.exists() && holds(&path.with_file_name("."));
        self.files.paths().any(holds_file)
            || pages.iter().any(|page| holds_file(&book_folder.join(&page.name)))
    }
}

/// Carries out a plan, and says what it did.
pub fn write(update: Update, folder: &Path) -> Result<(), Failure> {
    let description = describe_changes(folder, update.changed.len(), "removed", update.stale.len());
    report_left_behind(&update.write(&|| {})?);
    warn(&format!("Wrote {description}."));
    Ok(())
}

/// `2 files to docs, and removed 1`, where `removal` is `removed`.
pub fn describe_changes(folder: &Path, written: usize, removal: &str, removed: usize) -> String {
    let written = format!("{} to {}", counted(written, "file"), folder.display());
    if removed == 0 { written } else { format!("{written}, and {removal} {removed}") }
}
