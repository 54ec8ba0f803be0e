//! A rulebook's files after they have been read, as bytes. A program that only unpacks them, as a
//! published game does, need hold no reader, no table of encodings and no matcher of patterns.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fields::known_facts;
use super::file::File;
use super::files::{Files, Folder, with_slashes};
use super::patterns::FileRule;
use crate::document::Document;

#[derive(Serialize, Deserialize)]
struct PackedFolder<'f> {
    main: PackedFile<'f>,
    has_settings: bool,
    is_vault: bool,
    pages: Vec<PackedFile<'f>>,
}

#[derive(Serialize, Deserialize)]
struct PackedFile<'f> {
    name: Cow<'f, str>,
    /// From the first book's folder, so that it tells nothing of the author's disk.
    path: String,
    rule: Cow<'f, FileRule>,
    text: Cow<'f, str>,
    document: Cow<'f, Document>,
}

impl Files {
    /// The files as bytes, for [`unpack`](Self::unpack) in the same build of this crate. Pictures
    /// and warnings are left out.
    #[doc(hidden)]
    pub fn pack(&self) -> Vec<u8> {
        let root = self.folders.first().and_then(|own| own.main.path.parent());
        let root = root.unwrap_or(Path::new(""));
        let folders: Vec<_> = self.folders.iter().map(|one| PackedFolder::of(one, root)).collect();
        // Only a sequence of unknown length could fail.
        postcard::to_stdvec(&folders).unwrap_or_default()
    }

    /// `None` if the bytes are not what [`pack`](Self::pack) gave.
    #[doc(hidden)]
    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        let mut files = Self::default();
        for folder in postcard::from_bytes::<Vec<PackedFolder<'_>>>(bytes).ok()? {
            files.add(folder.main.unpack(), folder.has_settings, folder.is_vault);
            let pages = folder.pages.into_iter().map(|page| Arc::new(page.unpack()));
            files.folders.last_mut()?.pages = pages.collect();
        }
        Some(files)
    }
}

impl<'f> PackedFolder<'f> {
    fn of(folder: &'f Folder, root: &Path) -> Self {
        Self {
            main: PackedFile::of(&folder.main, root),
            has_settings: folder.has_settings,
            is_vault: folder.is_vault,
            pages: folder.pages.iter().map(|page| PackedFile::of(page, root)).collect(),
        }
    }
}

impl<'f> PackedFile<'f> {
    fn of(file: &'f File, root: &Path) -> Self {
        let path = match path_from(root, &file.path) {
            Some(path) => with_slashes(&path),
            None => file.name.clone(),
        };
        Self {
            name: Cow::Borrowed(&file.name),
            path,
            rule: Cow::Borrowed(&file.rule),
            text: Cow::Borrowed(&file.text),
            document: Cow::Borrowed(&file.document),
        }
    }

    fn unpack(self) -> File {
        let mut file = File::named(self.name.into_owned(), PathBuf::from(self.path));
        file.rule = self.rule.into_owned();
        file.text = self.text.into_owned();
        file.document = self.document.into_owned();
        file.facts = known_facts(&file.document.front_matter);
        file
    }
}

/// The way from a folder to a file. Either may be relative, and the folder's path may be empty.
fn path_from(folder: &Path, file: &Path) -> Option<PathBuf> {
    let absolute = |path: &Path| std::path::absolute(Path::new(".").join(path)).ok();
    pathdiff::diff_paths(absolute(file)?, absolute(folder)?)
}
