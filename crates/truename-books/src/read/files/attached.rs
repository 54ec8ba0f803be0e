//! Finding and reading the attachments that a page refers to.
//!
//! A book's text must not be able to publish any file that it likes. So an address leads only to a
//! file that the walk listed, and that file is read only if it really lies in the book's folder,
//! under no hidden name.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use encoding_rs::{UTF_8, WINDOWS_1252};
use percent_encoding::percent_decode_str;

use super::with_slashes;
use crate::attachments::{Licence, is_attachment};
use crate::read::file::{File, read_bytes};

/// The addresses of the pictures and links that a page shows.
pub fn addresses_in(page: &File) -> impl Iterator<Item = &str> {
    let document = &page.document;
    // A document lists the links in its comments too, but no run is in one of those.
    let shown: BTreeSet<u32> = document.looks.iter().filter_map(|look| look.link).collect();
    let links = shown.into_iter().map(|link| document.links[link as usize].address.as_str());
    document.pictures.iter().map(|picture| picture.address.as_str()).chain(links)
}

/// The attachment at an address, by its path from the page or, as in Obsidian, by its name alone.
pub fn find<'a>(page: &'a File, address: &str) -> Option<&'a Path> {
    let wanted = path_in(address);
    if address.contains("://") || !page.is_on_disk || !is_attachment(&wanted) {
        return None;
    }
    let listed = page.attachments.iter().map(PathBuf::as_path);
    let mut namesakes = listed.filter(|path| path.file_name() == wanted.file_name());
    if let Ok(beside) = page.path.with_file_name(&wanted).canonicalize() {
        return namesakes.find(|path| leads_to(path, &beside));
    }
    namesakes.filter(|path| path.ends_with(&wanted)).min_by_key(|path| path.components().count())
}

/// The bytes of an attachment that [`find`] gave.
pub fn read(page: &File, path: &Path) -> Option<Vec<u8>> {
    let real = real_path_in_book(page, path)?;
    // A symbolic link may lead to a file that is ignored, and so was not listed.
    let is_target = |listed: &PathBuf| !listed.is_symlink() && leads_to(listed, &real);
    if path.is_symlink() && !page.attachments.iter().any(is_target) {
        return None;
    }
    read_bytes(&real).ok()
}

/// The bytes of the attachment that has this name within the book's folder.
pub fn read_named(page: &File, name: &str) -> Option<Vec<u8>> {
    read(page, &book_folder(page)?.join(name))
}

/// An attachment's name within the book's folder.
pub fn name_of(page: &File, path: &Path) -> Option<String> {
    Some(with_slashes(path.strip_prefix(book_folder(page)?).ok()?))
}

/// Reads a licence, unless it is a link, which could lead to a file that is ignored or elsewhere.
pub fn read_licence(file: &File) -> Result<Licence, String> {
    if file.path.is_symlink() {
        return Err("it is a link to another file".to_owned());
    }
    let bytes = read_bytes(&file.path).map_err(|error| error.to_string())?;
    // Old licences are often in Windows' encoding, in which any bytes can be read.
    let encoding = if str::from_utf8(&bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    Ok(Licence { name: file.name.clone(), text: encoding.decode(&bytes).0.into_owned() })
}

/// The attachments that a page names in its own folder or below, as paths from there.
pub fn named_by(page: &File) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for path in addresses_in(page).map(path_in) {
        if is_attachment(&path) && is_plain_descent(&path) {
            paths.push(path.components().filter(|part| *part != Component::CurDir).collect());
        }
    }
    paths
}

/// The path in an address, without what may follow it: `map.svg#north`, `sheet.pdf?page=2`.
fn path_in(address: &str) -> PathBuf {
    let path = address.split(['#', '?']).next().unwrap_or(address);
    percent_decode_str(path).decode_utf8_lossy().trim_start_matches('/').into()
}

fn leads_to(path: &Path, real: &Path) -> bool {
    path.canonicalize().is_ok_and(|resolved| resolved == real)
}

fn book_folder(page: &File) -> Option<&Path> {
    page.path.ancestors().nth(page.name.split('/').count())
}

/// Where a path really leads, if that is a file in the page's book and is not hidden.
fn real_path_in_book(page: &File, path: &Path) -> Option<PathBuf> {
    let root = book_folder(page)?.join(".").canonicalize().ok()?;
    let real = path.canonicalize().ok()?;
    let is_in_book = is_plain_descent(real.strip_prefix(root).ok()?) && real.is_file();
    is_in_book.then_some(real)
}

/// Whether a relative path leads only down, and through nothing hidden.
fn is_plain_descent(path: &Path) -> bool {
    path.components().all(|part| match part {
        Component::Normal(name) => !name.to_string_lossy().starts_with('.'),
        part => part == Component::CurDir,
    })
}
