//! Finding a rulebook's files, and those of the rulebooks that it uses.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use truename::names::Diagnostic;
use truename::rules::Taxonomy;
use walkdir::{DirEntry, WalkDir};

use super::fields::known_facts;
use super::file::{File, Format};
use super::patterns::Patterns;
use super::settings::{Settings, quoting};
use super::unreadable::Unreadable;
use super::word::page_references::HEADING_PREFIX;
use super::{markdown, sheet, word};
use crate::attachments::{self, Licence, is_attachment, is_own_licence, is_plain_licence};
use crate::threads::*;

/// The file that holds a rulebook's settings.
pub const MAIN_FILE: &str = "rulebook.toml";

/// The page that the linker adds to a book. It is never read as part of one.
pub(crate) const INDEX_FILE: &str = "truename-index.md";

/// A file that marks its folder as a linked copy of a book, and so no part of any book around it.
pub const COPY_MARK: &str = ".truename-copy";

/// A file that marks its folder as a site that truename wrote, and so no part of any book.
pub const SITE_MARK: &str = ".truename-site";

/// The folder that makes its parent an Obsidian vault.
const VAULT_FOLDER: &str = ".obsidian";

#[derive(Debug)]
pub(crate) struct Folder {
    pub main: File,
    pub has_settings: bool,
    pub settings: Settings,
    pub is_vault: bool,
    pub pages: Vec<Arc<File>>,
    pub licences: Vec<Licence>,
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
    /// What keeps the book from being loaded.
    pub(crate) faults: Vec<Diagnostic>,
    /// The files that were passed over, and why.
    pub(crate) unread: Vec<Diagnostic>,
    pub(crate) advice: Vec<Diagnostic>,
    pub(crate) is_one_file: bool,
    /// The real path of the folder that the site goes in.
    site: Option<PathBuf>,
}

impl Files {
    /// Reads a rulebook's folder, the folder of its `rulebook.toml`, or one file as a whole book.
    pub fn read(path: &Path) -> Self {
        Self::default().read_all(path)
    }

    /// The same, but that nothing is read from the folder where the book's site is to go.
    #[doc(hidden)]
    pub fn read_for_site(path: &Path, site: &Path) -> Self {
        Self { site: site.canonicalize().ok(), ..Self::default() }.read_all(path)
    }

    /// Whether a file of this name could be part of a book, or be shown by one. Plain text that is no
    /// licence does not count, since it is more often a log.
    #[doc(hidden)]
    pub fn could_include(path: &Path) -> bool {
        let is_log = path.extension().is_some_and(|own| own == "txt") && !is_plain_licence(path);
        path.ends_with(MAIN_FILE) || is_page(path) || (is_attachment(path) && !is_log)
    }

    fn read_all(self, path: &Path) -> Self {
        let mut files = Self { is_one_file: is_one_page(path), ..self };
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
                    files.faults.push(*fault);
                    continue;
                }
            }
            found.push(files.find(&path));
        }
        files.read_pages(found);
        files
    }

    /// The folder that [`read`](Self::read) takes `path` to mean.
    #[doc(hidden)]
    pub fn folder_of(path: &Path) -> &Path {
        path.parent().filter(|_| path.ends_with(MAIN_FILE) || is_one_page(path)).unwrap_or(path)
    }

    /// Whether a path holds a `rulebook.toml`, or anything else that could be read as a rulebook.
    #[doc(hidden)]
    pub fn are_at(path: &Path) -> bool {
        Self::folder_of(path).join(MAIN_FILE).exists()
            || Self::default().find(path).iter().any(|(file, _)| is_page(&file.path))
    }

    fn open(&mut self, folder: &Path) -> Result<&Settings, Box<Diagnostic>> {
        let real = folder.join(".").canonicalize().map_err(|error| {
            let message = format!("cannot read a rulebook here: {error}");
            Diagnostic::error("unreadable", folder.display().to_string(), message)
                .help("a rulebook is a folder of Markdown files, Word files or spreadsheets")
        })?;
        let mut main = File::named(MAIN_FILE.to_owned(), folder.join(MAIN_FILE));
        let has_settings = main.path.symlink_metadata().is_ok();
        if has_settings {
            main.decode(main.bytes()?, None)?;
        }
        let is_vault = real.ancestors().any(|folder| folder.join(VAULT_FOLDER).is_dir());
        Ok(self.add(main, has_settings, is_vault))
    }

    pub(super) fn add(&mut self, main: File, has_settings: bool, is_vault: bool) -> &Settings {
        let settings = Settings::parse(&main).unwrap_or_else(|fault| {
            self.faults.push(*fault);
            Settings { is_broken: true, ..Settings::default() }
        });
        let (pages, licences) = (Vec::new(), Vec::new());
        let folder = Folder { main, has_settings, settings, is_vault, pages, licences };
        self.folders.push(folder);
        &self.folders[self.folders.len() - 1].settings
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
        // The files of one folder differ only in their names, which are slower to take out.
        let walk = WalkDir::new(root)
            .sort_by(|one, other| one.path().as_os_str().cmp(other.path().as_os_str()));
        let mut walk = walk.into_iter().filter_entry(is_in_book);
        while let Some(entry) = walk.next() {
            match entry {
                Ok(entry) if self.is_site(&entry) => {
                    walk.skip_current_dir();
                    self.advice.extend(unread_site(entry.path()));
                }
                Ok(entry) if is_page(entry.path()) && is_file(&entry) && !is_copy(entry.path()) => {
                    found.push(named(entry.into_path(), root))
                }
                Ok(entry) if is_attachment(entry.path()) && is_file(&entry) => {
                    found.push(named(entry.into_path(), root))
                }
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
                    self.unread.push(Diagnostic::error("unreadable", place, error.to_string()));
                }
            }
        }
        found
    }

    fn is_site(&self, entry: &DirEntry) -> bool {
        let is_folder = entry.depth() > 0 && entry.file_type().is_dir();
        is_folder && self.site.is_some() && entry.path().canonicalize().ok() == self.site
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
                let message = "no file fits this pattern".to_owned();
                quoting(&folder.main, &["files"], pattern, "no-files", message)
            }));
            let is_wanted = |name: &str| patterns.rule(name).ignore != Some(true);
            let (mut attached, found): (Vec<_>, Vec<_>) =
                found.into_iter().partition(|(file, _)| is_attachment(&file.path));
            attached.retain(|(file, _)| is_wanted(&file.name));
            for (file, _) in attached.iter().filter(|(file, _)| is_own_licence(&file.name)) {
                match Licence::read(file) {
                    Ok(licence) => folder.licences.push(licence),
                    Err(cause) => self.advice.push(
                        file.error("unreadable", format!("cannot read this licence: {cause}")),
                    ),
                }
            }
            let attached: Arc<[PathBuf]> =
                attached.into_iter().map(|(file, _)| file.path).collect();
            let is_one_file = self.is_one_file && found.len() == 1;
            let read = found.into_par_iter().filter_map(|(mut file, text)| {
                (file.rule, file.attachments) = (patterns.rule(&file.name), Arc::clone(&attached));
                (file.rule.ignore != Some(true)).then(|| read_page(file, text, folder, &context))
            });
            for page in read.collect::<Vec<_>>() {
                match page {
                    Ok(mut page) if is_one_file => {
                        let named = attachments::named_by(&page);
                        let named = named.filter(|path| is_wanted(&with_slashes(path)));
                        page.attachments =
                            named.map(|path| page.path.with_file_name(path)).collect();
                        folder.pages.push(Arc::new(page));
                    }
                    Ok(page) => folder.pages.push(Arc::new(page)),
                    Err(fault) => self.unread.push(*fault),
                }
            }
            drop_linked_copies(&mut folder.pages);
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
        diagnostic.render(&diagnostic.file, file.map(|file| file.text.as_str()), colour)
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
) -> Result<File, Box<Diagnostic>> {
    let for_sheets = folder.settings.encoding.as_ref().filter(|_| file.format == Format::Sheet);
    let mut encoding = file.rule.encoding.as_ref().or(for_sheets).cloned();
    file.is_on_disk = text.is_none();
    let bytes = match text {
        Some(text) => {
            encoding = None;
            text.into_bytes()
        }
        None => file.bytes()?,
    };
    let document = match file.format {
        Format::Word => word::read(&bytes, context),
        Format::Workbook => sheet::read_workbook(&bytes, &file.name, &file.rule, context),
        Format::Sheet => {
            file.decode(bytes, encoding.as_deref())?;
            sheet::read_text(&file.text, &file.name, &file.rule, context)
        }
        Format::Markdown => {
            file.decode(bytes, encoding.as_deref())?;
            Ok(markdown::read(&file.text, folder.is_vault))
        }
    };
    file.document =
        document.map_err(|Unreadable { id, message, help }| file.error(id, message).help(help))?;
    file.facts = known_facts(&file.document.front_matter);
    Ok(file)
}

/// A Word file that has another's very text, and more of our bookmarks, is that one's linked copy.
fn drop_linked_copies(pages: &mut Vec<Arc<File>>) {
    let bookmarks = |file: &File| {
        file.document.bookmarks.iter().filter(|own| own.name.starts_with(HEADING_PREFIX)).count()
    };
    let in_word: Vec<_> =
        pages.iter().filter(|page| page.format == Format::Word).cloned().collect();
    pages.retain(|page| {
        let is_its_original = |other: &Arc<File>| {
            other.document.text == page.document.text && bookmarks(other) < bookmarks(page)
        };
        page.format != Format::Word || !in_word.iter().any(is_its_original)
    });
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
            || entry.file_name() == "node_modules"
            || holds(SITE_MARK)
            || holds(MAIN_FILE)
            || holds(COPY_MARK))
}

/// A warning, if the folder for a new site holds what might have been meant as chapters.
fn unread_site(folder: &Path) -> Option<Diagnostic> {
    let is_readme =
        |path: &Path| path.file_stem().is_some_and(|own| own.eq_ignore_ascii_case("readme"));
    let mut entries = WalkDir::new(folder).into_iter().flatten();
    let page = entries.find(|entry| is_page(entry.path()) && !is_readme(entry.path()))?;
    let message = "this is in the folder that the site goes in, so it is not read";
    let warning = Diagnostic::error("site-folder", page.path().display().to_string(), message);
    Some(warning.help("give the site a folder of its own"))
}

fn is_page(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name != INDEX_FILE) && Format::of(path).is_some()
}

fn is_file(entry: &DirEntry) -> bool {
    entry.file_type().is_file() || (entry.path_is_symlink() && entry.path().is_file())
}

fn is_one_page(path: &Path) -> bool {
    is_page(path) && path.is_file()
}

/// Whether it is `feats.csv.md` beside `feats.csv`, or `feats.doc` beside `feats.docx`.
fn is_copy(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let original = path.with_extension(match ending.to_str() {
        Some("doc") => "docx",
        Some("xls") => "xlsx",
        _ => "",
    });
    Format::of(&original).is_some_and(|format| format != Format::Markdown) && original.is_file()
}
