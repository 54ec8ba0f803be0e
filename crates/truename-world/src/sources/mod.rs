//! A world's files, as text.
//!
//! They come from a `folder` on a disk, from the `packed` bytes of a published game, or from any
//! names and texts that a host collects. Loading sees only [`Sources`], and so is the same for all
//! three.

mod folder;
mod packed;
#[cfg(feature = "rulebooks")]
mod rulebook;

use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use truename::names::Diagnostic;

pub(crate) const MAIN_FILE: &str = "world.toml";
/// The folder whose Markdown files are help topics.
pub(crate) const HELP_FOLDER: &str = "help";
/// The one TOML file in a world's folder that is not the world's.
pub(crate) const RULEBOOK_FILE: &str = "rulebook.toml";

/// The files of one world, by their names within its folder. [`read`](Self::read) them from a disk,
/// or collect them from names and texts.
#[derive(Clone, Default)]
pub struct Sources {
    /// How to name the folder in diagnostics.
    folder: String,
    is_on_disk: bool,
    files: Vec<(String, Rc<str>)>,
    /// Why some files could not be read.
    diagnostics: Vec<Diagnostic>,
    reloader: Option<Rc<dyn Fn() -> Self>>,
    #[cfg(feature = "rulebooks")]
    open_rulebook: Option<rulebook::Opener>,
    packed_rulebook: Rc<[u8]>,
}

impl fmt::Debug for Sources {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.files.iter().map(|(name, _)| name)).finish()
    }
}

impl Sources {
    /// Says how to get the files as they then are, when staff type `@reload`.
    #[must_use]
    pub fn reloaded_by(self, reloader: impl Fn() -> Self + 'static) -> Self {
        Self { reloader: Some(Rc::new(reloader)), ..self }
    }

    /// The same files as they are now.
    pub(crate) fn read_again(&self) -> Self {
        match &self.reloader {
            Some(reloader) => Self { reloader: Some(Rc::clone(reloader)), ..reloader() },
            None => self.clone(),
        }
    }

    /// Where a path from the world's folder leads, if the world is on a disk.
    #[doc(hidden)]
    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        if self.is_on_disk { Some(Path::new(&self.folder).join(path)) } else { None }
    }

    /// Each file's name and text.
    pub(crate) fn all(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|(name, text)| (name.as_str(), &**text))
    }

    pub(crate) fn faults(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The files with this extension and their text: `world.toml` first, then in name order.
    pub(crate) fn with_extension(&self, extension: &str) -> Vec<(&str, &str)> {
        let is_own = |name: &str| !Path::new(name).ends_with(RULEBOOK_FILE);
        let mut files: Vec<_> =
            self.all().filter(|(name, _)| has_extension(name, extension) && is_own(name)).collect();
        files.sort_by_key(|(name, _)| (!name.eq_ignore_ascii_case(MAIN_FILE), *name));
        files
    }

    /// A diagnostic as a compiler would show it, with its line and a caret. `colour` adds ANSI
    /// escape codes.
    pub fn render(&self, diagnostic: &Diagnostic, colour: bool) -> String {
        let path = match diagnostic.file.as_str() {
            "" => self.folder.clone(),
            file => Path::new(&self.folder).join(file).display().to_string(),
        };
        let file = self.files.iter().find(|(name, _)| *name == diagnostic.file);
        diagnostic.render(&path, file.map(|(_, text)| &**text), colour)
    }
}

impl<N: Into<String>, T: Into<Rc<str>>> FromIterator<(N, T)> for Sources {
    /// A world from file names and their text, such as one built into a program.
    fn from_iter<I: IntoIterator<Item = (N, T)>>(files: I) -> Self {
        Self {
            files: files.into_iter().map(|(name, text)| (name.into(), text.into())).collect(),
            #[cfg(feature = "rulebooks")]
            open_rulebook: Some(rulebook::among_texts),
            ..Self::default()
        }
    }
}

fn has_extension(name: &str, extension: &str) -> bool {
    Path::new(name).extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
