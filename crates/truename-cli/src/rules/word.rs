//! `truename rules link --format docx`

use std::fs;
use std::path::Path;

use truename_books::internal::{WordCopy, WordOptions};
use truename_books::{Linked, Page};

use super::copy::CopyFolder;
use super::{counted, report_left_behind};
use crate::failure::{Failure, printable, show, warn};
use crate::output::write_together;

/// Where the copies go.
pub struct WordDestination<'a> {
    /// The book, as the command line names it.
    pub book: &'a Path,
    /// Its path is a file's if the book is one file.
    pub copy: CopyFolder<'a>,
}

pub fn is_word_file(path: &Path) -> bool {
    let ending = ending_of(path);
    ending == "docx" || ending == "docm"
}

fn ending_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub fn write(linked: &Linked, to: &WordDestination, options: &WordOptions) -> Result<(), Failure> {
    let (out, files) = (to.copy.path, to.copy.files);
    let copies = linked.word_copies(options).map_err(|error| {
        show(&[*error], |error| files.render(error, true));
        Failure::Reported
    })?;
    let report = report(&copies, out);
    let pages: Vec<Page> = copies.into_iter().map(|copy| copy.page).collect();
    let Some(first) = pages.first() else {
        return Err(Failure::Message(format!(
            "`--format docx` puts links in Word files, and {} has none",
            to.book.display()
        )));
    };
    let is_one_file = is_word_file(to.book) && to.book.is_file();
    let has_changed =
        if is_one_file { write_file(first, to)? } else { write_folder(&pages, &to.copy)? };
    warn(&if has_changed { report } else { format!("{} is up to date.", out.display()) });
    Ok(())
}

/// Returns whether anything changed.
fn write_folder(pages: &[Page], to: &CopyFolder) -> Result<bool, Failure> {
    if is_word_file(to.path) {
        let reason = "a folder is copied to a folder; for one file, name that file as the book";
        return Err(refusal(to.path, reason));
    }
    let update = to.plan(pages)?;
    let has_changes = !update.changed.is_empty() || !update.stale.is_empty();
    let published = update.write(&|| {})?;
    report_left_behind(&published);
    if published.removed > 0 {
        warn(&format!("Removed {} with no source now.", counted(published.removed, "file")));
    }
    Ok(has_changes)
}

/// Returns whether anything changed. A lone file has no list to say that it is truename's, so
/// whatever is there may be the author's work.
fn write_file(page: &Page, to: &WordDestination) -> Result<bool, Failure> {
    let (path, ending) = (to.copy.path, ending_of(to.book));
    // Word refuses a file whose ending does not say whether it has macros.
    if ending_of(path) != ending {
        let reason = format!("the copy's name must end in .{ending}, as the book's does");
        return Err(refusal(path, &reason));
    }
    if path.canonicalize().is_ok_and(|real| to.book.canonicalize().ok() == Some(real)) {
        let reason =
            "this is a source of this rulebook, so nothing was written; give the copy another name";
        return Err(refusal(path, reason));
    }
    if fs::read(path).is_ok_and(|old| old == page.bytes) {
        return Ok(false);
    }
    if path.symlink_metadata().is_ok() && !to.copy.may_overwrite {
        let reason = "this is there already, so nothing was written; choose another name, or add `--overwrite`";
        return Err(refusal(path, reason));
    }
    write_together(&[(path.to_owned(), page.bytes.clone())], to.copy.files.paths())?;
    Ok(true)
}

fn refusal(path: &Path, reason: &str) -> Failure {
    Failure::Message(printable(&format!("{}: {reason}", path.display())))
}

fn report(copies: &[WordCopy], out: &Path) -> String {
    let total = |count: fn(&WordCopy) -> usize| copies.iter().map(count).sum::<usize>();
    let links = counted(total(|copy| copy.links), "new link");
    let mut lines = vec![match total(|copy| copy.page_references) {
        0 => format!("Wrote {}, with {links}.", out.display()),
        pages => format!(
            "Wrote {}, with {links} and {}.\nWord fills in the numbers when you let it update the fields.",
            out.display(),
            counted(pages, "page reference")
        ),
    }];
    let unlinked = [
        (total(|copy| copy.targetless), "whose entry has no one heading in these Word files"),
        (total(|copy| copy.unlinkable), "where no link can stand, such as in a field"),
    ];
    for (count, cause) in unlinked.into_iter().filter(|(count, _)| *count > 0) {
        lines.push(format!("Left {} {cause}.", counted(count, "name")));
    }
    lines.join("\n")
}
