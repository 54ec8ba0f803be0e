//! Where a world's rulebook comes from. Each way of making [`Sources`] names its own function, so
//! that a program which only unpacks worlds is linked without the rulebook readers.

use std::path::Path;

use truename_books::Files;

use super::{RULEBOOK_FILE, Sources};

/// Finds the rulebook at a path from the world's folder. It gives `None` if there is no
/// `rulebook.toml`, so that a world cannot show the text of just any folder.
pub(super) type Opener = fn(&Sources, &str) -> Option<Files>;

pub(super) fn on_disk(sources: &Sources, path: &str) -> Option<Files> {
    let folder = sources.on_disk(path)?;
    if !folder.join(RULEBOOK_FILE).is_file() {
        return None;
    }
    Some(Files::read(&folder))
}

pub(super) fn among_texts(sources: &Sources, path: &str) -> Option<Files> {
    // With this in front of both, a path may itself be `.`, or start with `./`.
    let here = Path::new(".");
    let folder = here.join(path);
    let mut files = Vec::new();
    for (name, text) in sources.all() {
        if let Ok(within) = here.join(name).strip_prefix(&folder) {
            files.push((within.to_string_lossy().into_owned(), text));
        }
    }
    if !files.iter().any(|(name, _)| name == RULEBOOK_FILE) {
        return None;
    }
    Some(files.into_iter().collect())
}

pub(super) fn packed(sources: &Sources, _: &str) -> Option<Files> {
    Files::unpack(&sources.packed_rulebook)
}

impl Sources {
    /// The rulebook at a path from the world's folder.
    pub(crate) fn rulebook(&self, path: &str) -> Option<Files> {
        self.open_rulebook?(self, path)
    }
}
