//! The pictures that a book's text shows.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use truename::rules::slug;

use super::addresses::fingerprint;
use crate::Page;
use crate::read::file::{File, LARGEST_FILE};
use crate::read::files::is_picture;

/// Each picture that has been shown, by its real path.
#[derive(Default)]
pub struct Images(Mutex<FxHashMap<PathBuf, Option<Page>>>);

impl Images {
    /// The name in the site of a picture that a file shows.
    pub fn show(&self, file: &File, address: &str) -> Option<String> {
        let path = find(file, address)?;
        let mut shown = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Some(shown.entry(path).or_insert_with_key(|path| read(path)).as_ref()?.name.clone())
    }

    pub fn into_pages(self) -> impl Iterator<Item = Page> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().flatten()
    }
}

/// A picture by its path from a file or, as in Obsidian, by its name alone. It must be in the
/// book's own folder, so that no text can publish a file from elsewhere.
fn find(file: &File, address: &str) -> Option<PathBuf> {
    let address = percent_decode_str(address).decode_utf8_lossy();
    let wanted = Path::new(&*address);
    if address.contains("://") || !file.is_on_disk {
        return None;
    }
    let root =
        file.path.ancestors().nth(file.name.split('/').count())?.join(".").canonicalize().ok()?;
    let by_name = || {
        let named = file.pictures.iter().filter(|path| path.ends_with(wanted));
        named.min_by_key(|path| path.components().count())?.canonicalize().ok()
    };
    let path = file.path.with_file_name(wanted).canonicalize().ok().or_else(by_name)?;
    (is_picture(&path) && path.starts_with(&root)).then_some(path)
}

fn read(path: &Path) -> Option<Page> {
    let is_fit = path.metadata().is_ok_and(|own| own.is_file() && own.len() <= LARGEST_FILE);
    let bytes = is_fit.then(|| fs::read(path).ok())??;
    let (stem, ending) = (slug(&path.file_stem()?.to_string_lossy()), path.extension()?.to_str()?);
    let (stem, ending) = (&stem[..stem.floor_char_boundary(60)], ending.to_ascii_lowercase());
    Some(Page { name: format!("images/{stem}-{:08x}.{ending}", fingerprint(&bytes)), bytes })
}
