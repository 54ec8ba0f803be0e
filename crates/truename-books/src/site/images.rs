//! The pictures that a book's text shows.

use std::fs;
use std::path::Path;

use percent_encoding::percent_decode_str;
use truename::rules::slug;
use walkdir::WalkDir;

use super::addresses::fingerprint;
use crate::Page;
use crate::read::file::{File, LARGEST_FILE};

/// Not SVG, which can hold a script.
const ENDINGS: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "avif"];

/// A picture by its path from a file or, as in Obsidian, by its name alone. It must be in the
/// book's own folder, so that no text can publish a file from elsewhere.
pub fn find(file: &File, address: &str) -> Option<Page> {
    let address = percent_decode_str(address).decode_utf8_lossy();
    let wanted = Path::new(&*address);
    let ending = wanted.extension()?.to_str()?.to_ascii_lowercase();
    if !ENDINGS.contains(&ending.as_str()) || address.contains("://") || !file.is_on_disk {
        return None;
    }
    let root =
        file.path.ancestors().nth(file.name.split('/').count())?.join(".").canonicalize().ok()?;
    let by_name = || {
        WalkDir::new(&root)
            .sort_by_file_name()
            .into_iter()
            .flatten()
            .find(|entry| entry.path().ends_with(wanted))
    };
    let path = file
        .path
        .with_file_name(wanted)
        .canonicalize()
        .ok()
        .or_else(|| by_name()?.path().canonicalize().ok())?;
    let is_fit = path.starts_with(&root)
        && path.metadata().is_ok_and(|own| own.is_file() && own.len() <= LARGEST_FILE);
    let bytes = is_fit.then(|| fs::read(&path).ok())??;
    let stem = slug(&wanted.file_stem()?.to_string_lossy());
    let stem = &stem[..stem.floor_char_boundary(60)];
    Some(Page { name: format!("images/{stem}-{:08x}.{ending}", fingerprint(&bytes)), bytes })
}
