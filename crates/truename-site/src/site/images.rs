//! The pictures that a book's text shows.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use truename::rules::slug;
use truename_books::document::Picture;
use truename_books::{Chapter, Page};

use crate::addresses::fingerprint;

/// The bytes of each picture that has been shown, by its name in the site.
#[derive(Default)]
pub struct Images(Mutex<FxHashMap<String, Vec<u8>>>);

impl Images {
    /// The name in the site of a picture that a chapter shows.
    pub fn show(&self, chapter: &Chapter, picture: &Picture) -> Option<String> {
        let (path, bytes) = chapter.picture(picture)?;
        let (stem, ending) =
            (slug(&path.file_stem()?.to_string_lossy()), path.extension()?.to_str()?);
        let (stem, ending) = (&stem[..stem.floor_char_boundary(60)], ending.to_ascii_lowercase());
        let name = format!("images/{stem}-{:08x}.{ending}", fingerprint(&bytes));
        let mut shown = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        shown.entry(name.clone()).or_insert_with(|| bytes.into_owned());
        Some(name)
    }

    pub fn into_pages(self) -> impl Iterator<Item = Page> {
        let shown = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        shown.into_iter().map(|(name, bytes)| Page { name, bytes })
    }
}
