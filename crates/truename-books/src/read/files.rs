//! A rulebook's files, and those of the rulebooks that it uses, as text.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use rayon::prelude::*;
use truename::names::Diagnostic;
use walkdir::{DirEntry, WalkDir};

use super::settings::Settings;
use crate::write::INDEX_FILE;

/// The file that makes a folder a rulebook.
pub const MAIN_FILE: &str = "rulebook.toml";

const LARGEST_FILE: u64 = 256 << 20;

#[derive(Debug)]
pub(crate) struct File {
    /// Its name within its folder, with `/` between the parts.
    pub name: String,
    pub path: PathBuf,
    pub text: String,
    /// The encoding that its byte order mark named, if it had one.
    marked_as: Option<&'static Encoding>,
}

impl File {
    fn read(path: PathBuf, name: String) -> Result<Self, Diagnostic> {
        let fault = |id, message| Diagnostic::error(id, path.display().to_string(), message);
        let bytes = fs::metadata(&path).and_then(|file| match file.len() {
            ..=LARGEST_FILE => fs::read(&path),
            _ => {
                Err(io::Error::other(format!("it is over the limit of {} MiB", LARGEST_FILE >> 20)))
            }
        });
        let bytes = bytes
            .map_err(|error| fault("unreadable", format!("cannot read this file: {error}")))?;
        let (text, _, malformed) = UTF_8.decode(&bytes);
        if let Some(at) = text.find(if malformed { '\u{fffd}' } else { '\0' }) {
            let line = line_number(&text, at);
            let fault = fault("encoding", format!("line {line} of this file is not in UTF-8"));
            return Err(fault.help("save it again with the encoding set to UTF-8"));
        }
        let marked_as = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        Ok(Self { name, text: text.into_owned(), path, marked_as })
    }

    /// New text for it, in the encoding that it came in.
    pub fn encode(&self, text: String) -> Vec<u8> {
        match self.marked_as {
            None => text.into_bytes(),
            Some(encoding) if encoding == UTF_8 => format!("\u{feff}{text}").into_bytes(),
            Some(encoding) => {
                let bytes = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
                [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(bytes).collect()
            }
        }
    }

    pub fn error(&self, id: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(id, self.path.display().to_string(), message)
    }
}

#[derive(Debug)]
pub(crate) struct Folder {
    pub main: File,
    pub settings: Settings,
    pub pages: Vec<Arc<File>>,
}

/// The files of a rulebook and of those that it uses. What cannot be read is reported when the
/// [`Book`](crate::Book) is loaded.
#[derive(Debug, Default)]
pub struct Files {
    /// The rulebook's own comes first.
    pub(crate) folders: Vec<Folder>,
    pub(crate) faults: Vec<Diagnostic>,
}

impl Files {
    /// Reads a rulebook's folder, or the folder of its `rulebook.toml`.
    pub fn read(path: &Path) -> Self {
        let mut files = Self::default();
        let mut queue = vec![Self::folder_of(path).to_owned()];
        let mut seen = Vec::new();
        while let Some(folder) = queue.pop() {
            let real = folder.join(".").canonicalize().ok();
            if real.is_none() || !seen.contains(&real) {
                seen.push(real);
                queue.extend(files.read_folder(&folder));
            }
        }
        files
    }

    /// The folder that [`read`](Self::read) takes `path` to mean.
    pub fn folder_of(path: &Path) -> &Path {
        path.parent().filter(|_| path.ends_with(MAIN_FILE)).unwrap_or(path)
    }

    /// Returns the folders that this one uses.
    fn read_folder(&mut self, folder: &Path) -> Vec<PathBuf> {
        let main = match File::read(folder.join(MAIN_FILE), MAIN_FILE.to_owned()) {
            Ok(main) => main,
            Err(fault) => {
                let help = format!("a rulebook is a folder that holds a `{MAIN_FILE}`");
                self.faults.push(if fault.help.is_some() { fault } else { fault.help(help) });
                return Vec::new();
            }
        };
        let root = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let mut paths = Vec::new();
        for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_in_book) {
            match entry {
                Ok(entry) if is_page(entry.path()) && entry.path().is_file() => {
                    paths.push(entry.into_path())
                }
                Ok(_) => {}
                Err(error) => self.faults.push(main.error("unreadable", error.to_string())),
            }
        }
        let read = paths.into_par_iter().map(|path| {
            let name = with_slashes(path.strip_prefix(root).unwrap_or(&path));
            File::read(path, name)
        });
        let read: Vec<_> = read.collect();
        let pages = read
            .into_iter()
            .filter_map(|page| page.map_err(|fault| self.faults.push(fault)).ok())
            .collect();
        self.add(main, pages).uses.iter().map(|used| folder.join(used)).collect()
    }

    fn add(&mut self, main: File, pages: Vec<File>) -> &Settings {
        let settings = Settings::parse(&main).unwrap_or_else(|fault| {
            self.faults.push(fault);
            Settings { is_broken: true, ..Settings::default() }
        });
        let pages = pages.into_iter().map(Arc::new).collect();
        &self.folders.push_mut(Folder { main, settings, pages }).settings
    }

    fn all(&self) -> impl Iterator<Item = &File> {
        self.folders.iter().flat_map(|folder| {
            [&folder.main].into_iter().chain(folder.pages.iter().map(Arc::as_ref))
        })
    }

    /// The path of every file that was read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.all().map(|file| file.path.as_path())
    }

    /// A diagnostic as a compiler would show it. `colour` adds ANSI escape codes.
    pub fn render(&self, diagnostic: &Diagnostic, colour: bool) -> String {
        let file = self.all().find(|file| file.path.to_string_lossy() == diagnostic.file);
        diagnostic.render(&diagnostic.file, file.map(|file| file.text.as_str()), colour)
    }
}

impl<N: Into<String>, T: Into<String>> FromIterator<(N, T)> for Files {
    /// A rulebook from file names and their text, such as one built into a program.
    fn from_iter<I: IntoIterator<Item = (N, T)>>(files: I) -> Self {
        let file =
            |name: String, text| File { path: PathBuf::from(&name), name, text, marked_as: None };
        let mut pages: Vec<File> =
            files.into_iter().map(|(name, text)| file(name.into(), text.into())).collect();
        let main = pages.extract_if(.., |page| page.name == MAIN_FILE).next();
        pages.retain(|page| is_page(&page.path));
        let mut files = Self::default();
        files.add(main.unwrap_or_else(|| file(MAIN_FILE.to_owned(), String::new())), pages);
        files
    }
}

/// The line, from 1, that a byte is on.
pub(crate) fn line_number(text: &str, at: usize) -> usize {
    text[..at].matches('\n').count() + 1
}

/// A relative path as a link spells it, on any system.
pub(crate) fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Editors' files, other rulebooks and the linker's own output are no part of a book.
fn is_in_book(entry: &DirEntry) -> bool {
    let holds = |name| entry.file_type().is_dir() && entry.path().join(name).exists();
    entry.depth() == 0
        || !(entry.file_name().to_string_lossy().starts_with(['.', '~'])
            || holds(MAIN_FILE)
            || holds(INDEX_FILE))
}

fn is_page(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    !path.ends_with(INDEX_FILE)
        && ["md", "markdown"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
