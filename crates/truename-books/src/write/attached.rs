//! The pictures and handouts that are published with a chapter.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Page;
use crate::attachments::{has_licence_name, is_picture};
use crate::chapter::Chapter;
use crate::document::Picture;
use crate::read::file::File;
use crate::read::files::attached;

impl Chapter {
    /// Whether it is a licence or a legal notice, by its name.
    pub fn is_licence(&self) -> bool {
        has_licence_name(&self.file.path)
    }

    /// A picture's file name and bytes, if its file holds it or it is an
    /// [attachment](Self::attachment).
    pub fn picture<'a>(&self, picture: &'a Picture) -> Option<(PathBuf, Cow<'a, [u8]>)> {
        let (name, bytes) = match &picture.bytes {
            Some(bytes) => (PathBuf::from(&picture.address), Cow::from(bytes)),
            None => {
                let (path, bytes) = self.attachment(&picture.address)?;
                (path, Cow::from(bytes))
            }
        };
        is_picture(&name).then_some((name, bytes))
    }

    /// The path and bytes of the picture or handout at an address. It must be among the book's own,
    /// so that no text can publish a file from elsewhere, or from a folder that is ignored.
    pub fn attachment(&self, address: &str) -> Option<(PathBuf, Vec<u8>)> {
        let path = attached::find(&self.file, address)?;
        Some((path.to_owned(), attached::read(&self.file, path)?))
    }
}

/// Adds the attachments that some chapters refer to, under the names that they have in the book.
pub fn add_attachments<'a>(pages: &mut Vec<Page>, chapters: impl Iterator<Item = &'a Chapter>) {
    let mut wanted: BTreeMap<&Path, &File> = BTreeMap::new();
    for file in chapters.map(|chapter| &*chapter.file) {
        for address in attached::addresses_in(file).collect::<FxHashSet<_>>() {
            if let Some(path) = attached::find(file, address) {
                wanted.insert(path, file);
            }
        }
    }
    let taken: FxHashSet<String> = pages.iter().map(|page| page.name.clone()).collect();
    for (path, file) in wanted {
        if let Some(name) = attached::name_of(file, path)
            && !taken.contains(&name)
            && let Some(bytes) = attached::read(file, path)
        {
            pages.push(Page { name, bytes });
        }
    }
}
