//! Listing the pages and attachments in a book's folder.

use std::path::{Path, PathBuf};

use truename::names::Diagnostic;
use walkdir::{DirEntry, WalkDir};

use super::{COPY_LIST, INDEX_FILE, MAIN_FILE, SITE_LIST};
use crate::attachments::is_attachment;
use crate::read::file::Format;

#[derive(Default)]
pub struct Listing {
    /// In the order of their names, folder by folder.
    pub paths: Vec<PathBuf>,
    /// The folders that could not be listed.
    pub errors: Vec<Diagnostic>,
    /// The folders that were passed over, though their author may have meant them to be read.
    pub warnings: Vec<Diagnostic>,
}

/// `site` is the real path of the folder that the book's site is to go in.
pub fn walk(root: &Path, site: Option<&Path>) -> Listing {
    let mut listing = Listing::default();
    // The files of one folder differ only in their names, which are slower to take out.
    let sorted = WalkDir::new(root)
        .sort_by(|one, other| one.path().as_os_str().cmp(other.path().as_os_str()));
    let mut entries = sorted.into_iter().filter_entry(is_in_book);
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if is_site(&entry, site) => {
                entries.skip_current_dir();
                listing.warnings.extend(site_folder_warning(entry.path()));
            }
            Ok(entry) if is_book_file(&entry) => listing.paths.push(entry.into_path()),
            Ok(entry) if is_link_to_folder(&entry) => {
                let message = "this is a link to a folder, so it is not read";
                let warning = about(entry.path(), "linked-folder", message);
                listing.warnings.push(warning.help("move the folder here, or name it in `uses`"));
            }
            Ok(_) => {}
            Err(error) => listing.errors.push(about(root, "unreadable", &error.to_string())),
        }
    }
    listing
}

pub fn is_page(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name != INDEX_FILE) && Format::of(path).is_some()
}

/// Editors' files, other rulebooks and the linker's own output are no part of a book.
fn is_in_book(entry: &DirEntry) -> bool {
    if entry.depth() == 0 {
        return true;
    }
    let name = entry.file_name().to_string_lossy();
    if name.starts_with(['.', '~']) || name == "node_modules" {
        return false;
    }
    let holds = |name: &&str| entry.path().join(name).exists();
    !(entry.file_type().is_dir() && [SITE_LIST, COPY_LIST, MAIN_FILE].iter().any(holds))
}

fn is_site(entry: &DirEntry, site: Option<&Path>) -> bool {
    let Some(site) = site else { return false };
    entry.depth() > 0
        && entry.file_type().is_dir()
        && entry.path().canonicalize().is_ok_and(|real| real == site)
}

fn is_book_file(entry: &DirEntry) -> bool {
    let path = entry.path();
    let is_wanted = if is_page(path) { !is_conversion(path) } else { is_attachment(path) };
    is_wanted && (entry.file_type().is_file() || (entry.path_is_symlink() && path.is_file()))
}

fn is_link_to_folder(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.path_is_symlink() && entry.path().is_dir()
}

/// Whether it is `feats.csv.md` beside `feats.csv`, or `feats.doc` beside `feats.docx`.
fn is_conversion(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let original = path.with_extension(match ending.to_str() {
        Some("doc") => "docx",
        Some("xls") => "xlsx",
        _ => "",
    });
    Format::of(&original).is_some_and(|format| format != Format::Markdown) && original.is_file()
}

/// A warning, if the folder for a new site holds what might have been meant as chapters.
fn site_folder_warning(folder: &Path) -> Option<Diagnostic> {
    let mut entries = WalkDir::new(folder).into_iter().flatten();
    let page = entries.find(|entry| is_page(entry.path()) && !is_readme(entry.path()))?;
    let message = "this is in the folder that the site goes in, so it is not read";
    Some(about(page.path(), "site-folder", message).help("give the site a folder of its own"))
}

fn is_readme(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
}

fn about(path: &Path, id: &'static str, message: &str) -> Diagnostic {
    Diagnostic::error(id, path.display().to_string(), message)
}
