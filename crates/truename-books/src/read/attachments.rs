//! The files beside a book's pages that the pages refer to, such as pictures and handouts.

use super::file::{Format, read_bytes};
use super::files::{Files, Folder, MAIN_FILE, with_slashes};
use super::patterns::Patterns;
use crate::Page;

impl Files {
    /// Those of some names within the book's folder that are files there. No text can publish
    /// one that is hidden, ignored or elsewhere, nor a source, which may hold hidden text.
    pub(crate) fn attachments(&self, names: impl Iterator<Item = String>) -> Vec<Page> {
        let is_on_disk = |own: &&Folder| own.pages.iter().any(|page| page.is_on_disk);
        let Some(own) = self.folders.first().filter(is_on_disk) else { return Vec::new() };
        let Ok(root) = own.main.path.with_file_name(".").canonicalize() else { return Vec::new() };
        let patterns = Patterns::new(&own.main, &own.settings, &mut Vec::new());
        let is_allowed = |name: &str| {
            !name.split('/').any(|part| part.starts_with(['.', '~']) || part == MAIN_FILE)
                && Format::of(name.as_ref()).is_none()
                && patterns.rule(name).ignore != Some(true)
        };
        let attachments = names.filter_map(|name| {
            let real = root.join(&name).canonicalize().ok().filter(|real| real.is_file())?;
            let real_name = with_slashes(real.strip_prefix(&root).ok()?);
            if !is_allowed(&name) || !is_allowed(&real_name) {
                return None;
            }
            Some(Page { bytes: read_bytes(&real).ok()?, name })
        });
        attachments.collect()
    }
}
