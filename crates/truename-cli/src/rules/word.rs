//! `truename rules link --format docx`

use std::fs;
use std::path::{Path, PathBuf};

use truename_books::internal::{WordCopy, WordOptions};
use truename_books::{Files, Linked};

use super::counted;
use super::pages::missing_mark;
use crate::failure::{Failure, printable, show, warn};
use crate::output::write_together;

/// Where the copies go.
pub struct Destination<'a> {
    /// The book, as the command line names it.
    pub book: &'a Path,
    /// A file if the book is one, and otherwise a folder.
    pub out: &'a Path,
    /// Whether a file that is there may be replaced. A source never is.
    pub may_overwrite: bool,
}

pub fn is_word_file(path: &Path) -> bool {
    ["docx", "docm"]
        .iter()
        .any(|own| path.extension().is_some_and(|one| one.eq_ignore_ascii_case(own)))
}

pub fn write(
    linked: &Linked,
    files: &Files,
    to: &Destination,
    options: &WordOptions,
) -> Result<(), Failure> {
    let copies = linked.word_copies(options).map_err(|error| {
        show(&[*error], |error| files.render(error, true));
        Failure::Reported
    })?;
    if copies.is_empty() {
        return Err(Failure::Message(format!(
            "`--format docx` puts links in Word files, and {} has none",
            to.book.display()
        )));
    }
    let is_one_file = is_word_file(to.book) && to.book.is_file();
    check_ending(to, is_one_file)?;
    let report = report(&copies, to.out);
    let mut outputs = Vec::new();
    for WordCopy { page, .. } in copies {
        let path = if is_one_file { to.out.to_owned() } else { to.out.join(&page.name) };
        if needs_writing(&path, &page.bytes, files, to.may_overwrite)? {
            outputs.push((path, page.bytes));
        }
    }
    if outputs.is_empty() {
        warn(&format!("{} is up to date.", to.out.display()));
        return Ok(());
    }
    // The mark would let a later run replace any other files that are there.
    if !is_one_file && !fs::read_dir(to.out).is_ok_and(|mut files| files.next().is_some()) {
        outputs.extend(missing_mark(to.out));
    }
    write_together(&outputs, files.paths())?;
    warn(&report);
    Ok(())
}

/// Word refuses a file whose ending does not say whether it has macros.
fn check_ending(to: &Destination, is_one_file: bool) -> Result<(), Failure> {
    let ending = |path: &Path| path.extension().unwrap_or_default().to_ascii_lowercase();
    let fault = if is_one_file && ending(to.out) != ending(to.book) {
        format!("the copy's name must end in .{}, as the book's does", ending(to.book).display())
    } else if !is_one_file && is_word_file(to.out) {
        "a folder is copied to a folder; for one file, name that file as the book".to_owned()
    } else {
        return Ok(());
    };
    Err(Failure::Message(format!("{}: {fault}", to.out.display())))
}

/// An earlier copy may have been edited since, and nothing in it would show that.
fn needs_writing(
    path: &Path,
    bytes: &[u8],
    files: &Files,
    may_overwrite: bool,
) -> Result<bool, Failure> {
    let real: Option<PathBuf> = path.canonicalize().ok();
    let fault = if real.is_some() && files.paths().any(|own| own.canonicalize().ok() == real) {
        "is a source of this rulebook, so nothing was written; give the copy another name"
    } else if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(false);
    } else if path.symlink_metadata().is_ok() && !may_overwrite {
        "is there already, so nothing was written; choose another name, or add `--overwrite`"
    } else {
        return Ok(true);
    };
    Err(Failure::Message(format!("{} {fault}", printable(&path.display().to_string()))))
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
    let left = [
        (total(|copy| copy.targetless), "whose entry has no one heading in these Word files"),
        (total(|copy| copy.unlinkable), "where no link can stand, such as in a field"),
    ];
    for (count, cause) in left.into_iter().filter(|(count, _)| *count > 0) {
        lines.push(format!("Left {} {cause}.", counted(count, "name")));
    }
    lines.join("\n")
}
