//! Finding a rulebook's files, and those of the rulebooks that it uses.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use truename::names::Diagnostic;
use truename::rules::Taxonomy;
use walkdir::{DirEntry, WalkDir};

use super::file::{File, Format};
use super::patterns::Patterns;
use super::settings::{Settings, quoting};
use super::{sheet, word};

/// The file that holds a rulebook's settings.
pub const MAIN_FILE: &str = "rulebook.toml";

/// The page that the linker adds to a book. It is never read as part of one.
pub(crate) const INDEX_FILE: &str = "truename-index.md";

/// A file that marks its folder as a linked copy of a book, and so no part of any book around it.
pub const COPY_MARK: &str = ".truename-copy";

/// Not SVG, which can hold a script.
const PICTURE_ENDINGS: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "avif"];

/// The folder that makes its parent an Obsidian vault.
const VAULT_FOLDER: &str = ".obsidian";

#[derive(Debug)]
pub(crate) struct Folder {
    pub main: File,
    pub has_settings: bool,
    pub settings: Settings,
    pub is_vault: bool,
    pub pages: Vec<Arc<File>>,
}

/// What a reader needs to know of the whole book.
pub(super) struct Context {
    pub settings: Settings,
    /// Empty if the book declares no kinds, and so takes those that its files name.
    pub kinds: Taxonomy,
}

/// A file that is found and not yet read, with its text if it is not on disk.
type Found = (File, Option<String>);

/// The files of a rulebook and of those that it uses. What cannot be read is reported when the
/// [`Book`](crate::Book) is loaded.
#[derive(Debug, Default)]
pub struct Files {
    /// The rulebook's own comes first.
    pub(crate) folders: Vec<Folder>,
    pub(crate) faults: Vec<Diagnostic>,
    pub(crate) advice: Vec<Diagnostic>,
}

impl Files {
    /// Reads a rulebook's folder, the folder of its `rulebook.toml`, or one file as a whole book.
    pub fn read(path: &Path) -> Self {
        let mut files = Self::default();
        let (mut queue, mut seen, mut found) = (vec![path.to_owned()], Vec::new(), Vec::new());
        while let Some(path) = queue.pop() {
            let folder = Self::folder_of(&path);
            let real = folder.join(".").canonicalize().ok();
            let page = path.canonicalize().ok().filter(|_| is_one_page(&path));
            if [&real, &page].iter().any(|one| one.is_some() && seen.contains(*one)) {
                continue;
            }
            seen.push(page.or(real));
            match files.open(folder) {
                Ok(settings) => queue.extend(settings.uses.iter().map(|used| folder.join(used))),
                Err(fault) => {
                    files.faults.push(fault);
                    continue;
                }
            }
            found.push(files.find(&path));
        }
        files.read_pages(found);
        files
    }

    /// The folder that [`read`](Self::read) takes `path` to mean.
    pub fn folder_of(path: &Path) -> &Path {
        path.parent().filter(|_| path.ends_with(MAIN_FILE) || is_one_page(path)).unwrap_or(path)
    }

    /// Whether a path holds a `rulebook.toml`, or anything else that could be read as a rulebook.
    pub fn are_at(path: &Path) -> bool {
        Self::folder_of(path).join(MAIN_FILE).exists()
            || Self::default().find(path).iter().any(|(file, _)| is_page(&file.path))
    }

    fn open(&mut self, folder: &Path) -> Result<&Settings, Diagnostic> {
        let real = folder.join(".").canonicalize().map_err(|error| {
            let message = format!("cannot read a rulebook here: {error}");
            Diagnostic::error("unreadable", folder.display().to_string(), message)
                .help("a rulebook is a folder of Markdown, Word or CSV files")
        })?;
        let mut main = File::named(MAIN_FILE.to_owned(), folder.join(MAIN_FILE));
        let has_settings = main.path.symlink_metadata().is_ok();
        if has_settings {
            main.decode(&main.bytes()?, None)?;
        }
        let is_vault = real.ancestors().any(|folder| folder.join(VAULT_FOLDER).is_dir());
        Ok(self.add(main, has_settings, is_vault))
    }

    fn add(&mut self, main: File, has_settings: bool, is_vault: bool) -> &Settings {
        let settings = Settings::parse(&main).unwrap_or_else(|fault| {
            self.faults.push(fault);
            Settings { is_broken: true, ..Settings::default() }
        });
        let folder = Folder { main, has_settings, settings, is_vault, pages: Vec::new() };
        &self.folders.push_mut(folder).settings
    }

    fn find(&mut self, path: &Path) -> Vec<Found> {
        let folder = Self::folder_of(path);
        let named = |path: PathBuf, root: &Path| {
            (File::named(with_slashes(path.strip_prefix(root).unwrap_or(&path)), path), None)
        };
        if is_one_page(path) {
            return vec![named(path.to_owned(), folder)];
        }
        let root = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let mut found = Vec::new();
        for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_in_book) {
            match entry {
                Ok(entry) if is_one_page(entry.path()) && !is_copy(entry.path()) => {
                    found.push(named(entry.into_path(), root))
                }
                Ok(entry) if is_picture(entry.path()) => found.push(named(entry.into_path(), root)),
                Ok(entry)
                    if entry.depth() > 0 && entry.path_is_symlink() && entry.path().is_dir() =>
                {
                    let message = "this is a link to a folder, so it is not read";
                    let fault = Diagnostic::error(
                        "linked-folder",
                        entry.path().display().to_string(),
                        message,
                    );
                    self.advice.push(fault.help("move the folder here, or name it in `uses`"));
                }
                Ok(_) => {}
                Err(error) => {
                    let place = root.display().to_string();
                    self.faults.push(Diagnostic::error("unreadable", place, error.to_string()));
                }
            }
        }
        found
    }

    /// Pages come after every book's settings, which say how to read them.
    fn read_pages(&mut self, found: Vec<Vec<Found>>) {
        if self.folders.iter().any(|folder| folder.settings.is_broken) {
            return;
        }
        let settings = Settings::merged(self.folders.iter().map(|folder| &folder.settings));
        let context =
            Context { kinds: Taxonomy::new(settings.kinds()).unwrap_or_default(), settings };
        for (folder, found) in self.folders.iter_mut().zip(found) {
            let patterns = Patterns::new(&folder.main, &folder.settings, &mut self.faults);
            let names: Vec<String> = found.iter().map(|(file, _)| file.name.clone()).collect();
            self.advice.extend(patterns.idle(&names).map(|pattern| {
                quoting(&folder.main, pattern, "no-files", "no file fits this pattern".to_owned())
            }));
            let (pictures, found): (Vec<_>, Vec<_>) =
                found.into_iter().partition(|(file, _)| is_picture(&file.path));
            let pictures = pictures.into_iter().map(|(file, _)| file);
            let pictures = pictures.filter(|file| patterns.rule(&file.name).ignore != Some(true));
            let pictures: Arc<[PathBuf]> = pictures.map(|file| file.path).collect();
            let read = found.into_par_iter().filter_map(|(mut file, text)| {
                (file.rule, file.pictures) = (patterns.rule(&file.name), Arc::clone(&pictures));
                (file.rule.ignore != Some(true)).then(|| read_page(file, text, folder, &context))
            });
            for page in read.collect::<Vec<_>>() {
                match page {
                    Ok(page) => folder.pages.push(Arc::new(page)),
                    Err(faults) => self.faults.extend(faults),
                }
            }
        }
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
        match (file, &diagnostic.span) {
            // Its author has never seen the Markdown that it became.
            (Some(file), Some(span)) if file.format != Format::Markdown => {
                let place = format!("{}{}", diagnostic.file, file.place(span.start));
                diagnostic.render(&place, None, colour)
            }
            _ => diagnostic.render(&diagnostic.file, file.map(|file| file.text.as_str()), colour),
        }
    }
}

impl<N: Into<String>, T: Into<String>> FromIterator<(N, T)> for Files {
    /// A rulebook from file names and their text, such as one built into a program.
    fn from_iter<I: IntoIterator<Item = (N, T)>>(texts: I) -> Self {
        let file = |name: String| File::named(name.clone(), name.into());
        let mut found: Vec<Found> =
            texts.into_iter().map(|(name, text)| (file(name.into()), Some(text.into()))).collect();
        let settings = found.iter_mut().find(|(file, _)| file.name == MAIN_FILE);
        let settings = settings.and_then(|(_, text)| text.take());
        let is_vault = found.iter().any(|(file, _)| file.path.starts_with(VAULT_FOLDER));
        found.retain(|(file, _)| is_page(&file.path));
        let (mut files, mut main) = (Self::default(), file(MAIN_FILE.to_owned()));
        let has_settings = settings.is_some();
        main.text = settings.unwrap_or_default();
        files.add(main, has_settings, is_vault);
        files.read_pages(vec![found]);
        files
    }
}

fn read_page(
    mut file: File,
    text: Option<String>,
    folder: &Folder,
    context: &Context,
) -> Result<File, Vec<Diagnostic>> {
    let for_sheets = folder.settings.encoding.as_ref().filter(|_| file.format == Format::Sheet);
    let encoding = file.rule.encoding.as_ref().or(for_sheets).cloned();
    file.is_on_disk = text.is_none();
    let read = match text {
        Some(text) => file.decode(text.as_bytes(), None),
        None => file.bytes().and_then(|bytes| match file.format {
            Format::Word => word::convert(&file, &bytes, context).map(|text| file.convert_to(text)),
            _ => file.decode(&bytes, encoding.as_deref()),
        }),
    };
    read.map_err(|fault| vec![fault])?;
    match file.format {
        Format::Sheet => file.convert_to(sheet::convert(&file, context)?),
        Format::Markdown if folder.is_vault => file.hide_comments(),
        _ => {}
    }
    Ok(file)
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
            || holds(COPY_MARK))
}

pub(crate) fn is_picture(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| PICTURE_ENDINGS.iter().any(|one| own.eq_ignore_ascii_case(one)))
}

fn is_page(path: &Path) -> bool {
    !path.ends_with(INDEX_FILE) && Format::of(path).is_some()
}

fn is_one_page(path: &Path) -> bool {
    is_page(path) && path.is_file()
}

/// Whether it is `feats.csv.md` beside `feats.csv`, or `feats.doc` beside `feats.docx`.
fn is_copy(path: &Path) -> bool {
    let is_old_word = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("doc"));
    let original = path.with_extension(if is_old_word { "docx" } else { "" });
    Format::of(&original).is_some_and(|format| format != Format::Markdown) && original.is_file()
}
