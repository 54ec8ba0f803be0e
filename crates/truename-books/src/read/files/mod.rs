//! Finding and reading a rulebook's files, and those of the rulebooks that it uses.
//!
//! 1. Each book's `rulebook.toml` is read, and the books in its `uses` are queued.
//! 2. [`walk`] finds each book's pages and attachments.
//! 3. Once every book's settings are known, the pages are read, since the settings say how.
//! 4. [`word_copies`] drops the linked copies of Word files.
//!
//! ```text
//! rules/rulebook.toml          the settings
//! rules/feats.md               a page
//! rules/art/map.png            an attachment, read only if a page uses it
//! rules/OGL.txt                a licence
//! rules/site/.truename-site    marks its folder as output, so nothing there is read
//! ```

pub mod attached;
mod exclusions;
mod walk;
mod word_copies;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use truename::names::Diagnostic;
use truename::rules::Taxonomy;

use self::exclusions::Exclusions;
use self::walk::{is_page, walk};
use super::fields::known_facts;
use super::file::{File, Format};
use super::patterns::Patterns;
use super::settings::{Settings, quoting};
use super::unreadable::Unreadable;
use super::{markdown, sheet, word};
use crate::attachments::{Licence, has_ending, is_attachment, is_own_licence, is_plain_licence};
use crate::threads::*;

/// The file that holds a rulebook's settings.
pub const MAIN_FILE: &str = "rulebook.toml";

/// The page that the linker adds to a book. It is never read as part of one.
pub const INDEX_FILE: &str = "truename-index.md";

/// The list of what truename wrote in a linked copy of a book. Its folder is no part of any book.
pub(crate) const COPY_LIST: &str = ".truename-copy";

/// The same for a site. The two are kept apart so that one folder can hold both.
pub(crate) const SITE_LIST: &str = ".truename-site";

/// What begins the last line of a page that truename has made in the book's own folder.
pub const SIGNATURE_START: &str = "\n<!-- truename replaces this file unless it is edited: ";

/// The folder that makes its parent an Obsidian vault.
const VAULT_FOLDER: &str = ".obsidian";

/// The files of one book.
#[derive(Debug)]
pub(crate) struct Folder {
    /// Its `rulebook.toml`, which is empty if it has none.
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

/// A file that has been found and not yet read.
struct UnreadFile {
    file: File,
    /// Its text, if it is not on disk.
    text: Option<String>,
}

/// The files of a rulebook and of those that it uses. What cannot be read is reported when the
/// [`Book`](crate::Book) is loaded.
#[derive(Debug, Default)]
pub struct Files {
    /// The rulebook's own comes first.
    pub(crate) folders: Vec<Folder>,
    /// What keeps the book from being loaded.
    pub(crate) errors: Vec<Diagnostic>,
    /// The files that were passed over, and why.
    pub(crate) unread: Vec<Diagnostic>,
    pub(crate) advice: Vec<Diagnostic>,
    pub(crate) is_one_file: bool,
}

impl Files {
    /// Reads a rulebook's folder, the folder of its `rulebook.toml`, or one file as a whole book.
    pub fn read(path: &Path) -> Self {
        Self::read_books(path, None)
    }

    /// The same, but that nothing is read from the folder where the book's site is to go.
    #[doc(hidden)]
    pub fn read_for_site(path: &Path, site: &Path) -> Self {
        Self::read_books(path, site.canonicalize().ok().as_deref())
    }

    /// Whether a file of this name could be part of a book, or be shown by one. Plain text that is no
    /// licence does not count, since it is more often a log.
    #[doc(hidden)]
    pub fn could_include(path: &Path) -> bool {
        let is_log = has_ending(path, &["txt"]) && !is_plain_licence(path);
        path.ends_with(MAIN_FILE) || is_page(path) || (is_attachment(path) && !is_log)
    }

    /// The folder that [`read`](Self::read) takes `path` to mean.
    #[doc(hidden)]
    pub fn folder_of(path: &Path) -> &Path {
        match path.parent() {
            Some(folder) if path.ends_with(MAIN_FILE) || is_one_page(path) => folder,
            _ => path,
        }
    }

    /// Whether a path holds a `rulebook.toml`, or anything else that could be read as a rulebook.
    #[doc(hidden)]
    pub fn are_at(path: &Path) -> bool {
        Self::folder_of(path).join(MAIN_FILE).exists()
            || Self::default().find(path, None).iter().any(|found| is_page(&found.file.path))
    }

    /// Whether the book is a single file, and not a folder.
    #[doc(hidden)]
    pub fn is_one_file(&self) -> bool {
        self.is_one_file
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

    fn all(&self) -> impl Iterator<Item = &File> {
        self.folders.iter().flat_map(|folder| {
            [&folder.main].into_iter().chain(folder.pages.iter().map(Arc::as_ref))
        })
    }

    /// `site` is the real path of a folder to leave unread.
    fn read_books(path: &Path, site: Option<&Path>) -> Self {
        let mut files = Self { is_one_file: is_one_page(path), ..Self::default() };
        let mut queue = vec![path.to_owned()];
        let mut seen = Vec::new();
        let mut found = Vec::new();
        while let Some(path) = queue.pop() {
            if !is_first_visit(&path, &mut seen) {
                continue;
            }
            let folder = Self::folder_of(&path);
            match files.read_settings(folder) {
                Ok(settings) => {
                    queue.extend(settings.uses.iter().map(|used| folder.join(used)));
                    found.push(files.find(&path, site));
                }
                Err(error) => files.errors.push(*error),
            }
        }
        files.read_pages(found);
        files
    }

    fn read_settings(&mut self, folder: &Path) -> Result<&Settings, Box<Diagnostic>> {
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

    /// Adds a book that has no pages yet.
    pub(super) fn add(&mut self, main: File, has_settings: bool, is_vault: bool) -> &Settings {
        let settings = Settings::parse(&main).unwrap_or_else(|error| {
            self.errors.push(*error);
            Settings { is_broken: true, ..Settings::default() }
        });
        let (pages, licences) = (Vec::new(), Vec::new());
        self.folders.push(Folder { main, has_settings, settings, is_vault, pages, licences });
        &self.folders[self.folders.len() - 1].settings
    }

    /// The pages and attachments of the book at a path.
    fn find(&mut self, path: &Path, site: Option<&Path>) -> Vec<UnreadFile> {
        let folder = Self::folder_of(path);
        if is_one_page(path) {
            return vec![UnreadFile::on_disk(path.to_owned(), folder)];
        }
        let root = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let listing = walk(root, site);
        self.unread.extend(listing.errors);
        self.advice.extend(listing.warnings);
        listing.paths.into_iter().map(|path| UnreadFile::on_disk(path, root)).collect()
    }

    /// `found` has the files of each book, in the order of the folders.
    fn read_pages(&mut self, found: Vec<Vec<UnreadFile>>) {
        if self.folders.iter().any(|folder| folder.settings.is_broken) {
            return;
        }
        let settings = Settings::merged(self.folders.iter().map(|folder| &folder.settings));
        let kinds = Taxonomy::new(settings.kinds()).unwrap_or_default();
        let context = Context { settings, kinds };
        let mut folders = std::mem::take(&mut self.folders);
        for (folder, found) in folders.iter_mut().zip(found) {
            self.read_folder(folder, found, &context);
        }
        self.folders = folders;
    }

    fn read_folder(&mut self, folder: &mut Folder, found: Vec<UnreadFile>, context: &Context) {
        let patterns = Patterns::new(&folder.main, &folder.settings, &mut self.errors);
        self.warn_of_idle_patterns(folder, &patterns, &found);
        let is_one_file = self.is_one_file && found.len() == 1;
        let (attachments, pages): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|found| is_attachment(&found.file.path));
        let mut attachments: Vec<File> = attachments.into_iter().map(|found| found.file).collect();
        attachments.retain(|file| !is_ignored(&patterns, &file.name));
        folder.licences = self.read_licences(&attachments);

        let is_on_disk = pages.iter().all(|page| page.text.is_none());
        let exclusions = match folder.main.path.parent() {
            Some(root) if is_on_disk && !is_one_file => Exclusions::read(root),
            _ => Exclusions::default(),
        };
        let for_drafts: Arc<[PathBuf]> = attachments.iter().map(|file| file.path.clone()).collect();
        attachments.retain(|file| !exclusions.has(&file.name));
        let public: Arc<[PathBuf]> = attachments.into_iter().map(|file| file.path).collect();

        let results = pages.into_par_iter().filter_map(|mut page| {
            page.file.rule = patterns.rule(&page.file.name);
            if page.file.rule.ignore == Some(true) {
                return None;
            }
            page.file.is_excluded = exclusions.has(&page.file.name);
            let attachments = if page.file.is_excluded { &for_drafts } else { &public };
            page.file.attachments = Arc::clone(attachments);
            Some(page.read(folder, context))
        });
        for result in results.collect::<Vec<_>>() {
            match result {
                Ok(page) if is_orphan(&page) => self.advice.push(orphan_warning(&page)),
                Ok(mut page) => {
                    if is_one_file {
                        page.attachments = attachments_of_lone_page(&page, &patterns);
                    }
                    folder.pages.push(Arc::new(page));
                }
                Err(error) => self.unread.push(*error),
            }
        }
        self.advice.extend(word_copies::drop_copies(&mut folder.pages));
    }

    fn warn_of_idle_patterns(
        &mut self,
        folder: &Folder,
        patterns: &Patterns,
        found: &[UnreadFile],
    ) {
        let names: Vec<String> = found.iter().map(|found| found.file.name.clone()).collect();
        for pattern in patterns.idle(&names) {
            let message = "no file fits this pattern".to_owned();
            self.advice.push(quoting(&folder.main, &["files"], pattern, "no-files", message));
        }
    }

    fn read_licences(&mut self, attachments: &[File]) -> Vec<Licence> {
        let mut licences = Vec::new();
        for file in attachments.iter().filter(|file| is_own_licence(&file.name)) {
            match attached::read_licence(file) {
                Ok(licence) => licences.push(licence),
                Err(cause) => {
                    let message = format!("cannot read this licence: {cause}");
                    self.advice.push(file.error("unreadable", message));
                }
            }
        }
        licences
    }
}

impl<N: Into<String>, T: Into<String>> FromIterator<(N, T)> for Files {
    /// A rulebook from file names and their text, such as one built into a program.
    fn from_iter<I: IntoIterator<Item = (N, T)>>(texts: I) -> Self {
        let mut main = File::named(MAIN_FILE.to_owned(), MAIN_FILE.into());
        let (mut has_settings, mut is_vault) = (false, false);
        let mut pages = Vec::new();
        for (name, text) in texts {
            let name: String = name.into();
            let file = File::named(name.clone(), name.into());
            is_vault |= file.path.starts_with(VAULT_FOLDER);
            if file.name == MAIN_FILE && !has_settings {
                main.text = text.into();
                has_settings = true;
            } else if is_page(&file.path) {
                pages.push(UnreadFile { file, text: Some(text.into()) });
            }
        }
        let mut files = Self::default();
        files.add(main, has_settings, is_vault);
        files.read_pages(vec![pages]);
        files
    }
}

impl UnreadFile {
    fn on_disk(path: PathBuf, root: &Path) -> Self {
        let name = with_slashes(path.strip_prefix(root).unwrap_or(&path));
        Self { file: File::named(name, path), text: None }
    }

    fn read(self, folder: &Folder, context: &Context) -> Result<File, Box<Diagnostic>> {
        let Self { mut file, text } = self;
        file.is_on_disk = text.is_none();
        let (bytes, encoding) = match text {
            Some(text) => (text.into_bytes(), None),
            None => (file.bytes()?, stated_encoding(&file, &folder.settings)),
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
        file.document = document
            .map_err(|Unreadable { id, message, help }| file.error(id, message).help(help))?;
        file.facts = known_facts(&file.document.front_matter);
        Ok(file)
    }
}

/// The book's own `encoding` is for its spreadsheets alone, which Excel saves in the system's.
fn stated_encoding(file: &File, settings: &Settings) -> Option<String> {
    if file.rule.encoding.is_none() && file.format == Format::Sheet {
        return settings.encoding.clone();
    }
    file.rule.encoding.clone()
}

/// Whether truename made a page from a Word file or a spreadsheet. The walk lists such a page only
/// once its original is gone, and the author may have meant to withdraw it.
fn is_orphan(page: &File) -> bool {
    Format::of(&page.path.with_extension("")).is_some() && page.text.contains(SIGNATURE_START)
}

fn orphan_warning(page: &File) -> Diagnostic {
    page.error("orphan", "truename made this from a file that is gone, so it is not read")
        .help("delete it, or to keep it in the book, delete the comment at its end")
}

/// Notes a book as read, and says whether it is new. Books may use one another in a ring.
fn is_first_visit(path: &Path, seen: &mut Vec<PathBuf>) -> bool {
    // What is not there is reported when its settings are read.
    let Ok(folder) = Files::folder_of(path).join(".").canonicalize() else { return true };
    let book = match path.canonicalize() {
        Ok(page) if is_one_page(path) => page,
        _ => folder.clone(),
    };
    if seen.contains(&folder) || seen.contains(&book) {
        return false;
    }
    seen.push(book);
    true
}

/// A book of one file has only the attachments that it names, since its folder may hold anything.
fn attachments_of_lone_page(page: &File, patterns: &Patterns) -> Arc<[PathBuf]> {
    let mut paths = attached::named_by(page);
    paths.retain(|path| !is_ignored(patterns, &with_slashes(path)));
    paths.into_iter().map(|path| page.path.with_file_name(path)).collect()
}

fn is_ignored(patterns: &Patterns, name: &str) -> bool {
    patterns.rule(name).ignore == Some(true)
}

fn is_one_page(path: &Path) -> bool {
    is_page(path) && path.is_file()
}

/// A relative path as a link spells it, on any system.
pub(crate) fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
