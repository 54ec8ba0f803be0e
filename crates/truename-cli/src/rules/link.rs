//! `truename rules link`: settling which format is meant and where it goes, and handing over to
//! the module that writes it.

use std::io::{self, BufWriter, Write};
use std::mem;
use std::path::{Path, PathBuf};

use truename_books::internal::{Generator, PageWording, WordOptions, json};
use truename_books::{Files, LinkStyle, Linked, MarkdownOptions, Page};

use super::copy::{self, CopyFolder};
use super::site::{self, SiteDestination};
use super::watch::{self, WatchOptions};
use super::word::{self, WordDestination};
use super::{diff, in_place};
use crate::failure::{Failure, show};
use crate::output::write_together;

/// Standard output would otherwise be written a line at a time.
const OUTPUT_BUFFER: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum LinkFormat {
    /// A site that opens from disk
    Html,
    /// The same files, with Markdown links
    Markdown,
    /// The same files, with wiki links as Obsidian reads them
    Wiki,
    /// The same files as pages for MkDocs
    Mkdocs,
    /// The same files as pages for mdBook
    Mdbook,
    /// A copy of a Word file, with bookmarks and links
    Docx,
    /// One object a line for each entry
    Json,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  truename rules link my-rules --out site
  truename rules link my-book.docx --out site
  truename rules link my-book.docx --out linked.docx --page-references
  truename rules link my-rules --format mkdocs --out docs
  truename rules link my-vault --format wiki --out my-vault    link a vault in place
  truename rules link my-rules --dry-run                       see what that would change
  truename rules link my-rules --watch                         see the site as you write
  truename rules link my-rules --format json > entries.jsonl")]
pub struct LinkOptions {
    /// The rulebook's folder, or one Markdown file, Word file or spreadsheet
    book: Option<PathBuf>,
    /// What to write [default: html with --out, or docx if it ends so, and otherwise markdown]
    #[arg(long, value_enum)]
    format: Option<LinkFormat>,
    /// The folder to write to, or for JSON or a Word file the file [default: standard output]
    #[arg(long, required_if_eq_any([
        ("format", "html"), ("format", "mkdocs"), ("format", "mdbook"), ("format", "docx"),
    ]))]
    out: Option<PathBuf>,
    /// Link only the first mention of a name in each entry
    #[arg(long)]
    first_only: bool,
    /// In a Word file, add page numbers for print, in these words [default: "(p. #)"]
    #[arg(long, value_name = "WORDS", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "(p. #)")]
    page_references: Option<PageWording>,
    /// Replace a Word file that is at --out, unless it is the book's own
    #[arg(long)]
    overwrite: bool,
    /// Write nothing, and show as a diff what linking in place, or to --out, would change
    #[arg(long, requires = "book")]
    dry_run: bool,
    /// Write nothing and fail if there is any warning
    #[arg(long)]
    strict: bool,
    /// Show the site in a browser on this machine, and reload it whenever the book is saved
    #[arg(long, requires = "book", conflicts_with = "dry_run")]
    watch: bool,
    /// The port for --watch [default: 4700, or any that is free]
    #[arg(long, requires = "watch")]
    port: Option<u16>,
}

pub fn run(options: &LinkOptions) -> Result<(), Failure> {
    let format = options.format();
    if let Some(conflict) = options.conflict(format) {
        return Err(Failure::Message(conflict.to_owned()));
    }
    let files = match (&options.book, &options.out) {
        (Some(book), _) if options.watch => return watch::run(options.for_watching(book)),
        (Some(book), Some(out)) if format == LinkFormat::Html => Files::read_for_site(book, out),
        (book, _) => super::read_files(book.as_deref()),
    };
    let book = if options.strict { super::load_quietly(&files)? } else { super::load(&files)? };
    let linked = book.link();
    if options.strict {
        refuse_warnings(&linked, &files)?;
    }
    write(&linked, &files, format, options)?;
    // The program is about to end, and freeing a big index piece by piece is slow.
    mem::forget(linked);
    mem::forget(book);
    mem::forget(files);
    Ok(())
}

impl LinkOptions {
    fn format(&self) -> LinkFormat {
        match (self.format, &self.out) {
            (Some(format), _) => format,
            (None, Some(out)) if word::is_word_file(out) => LinkFormat::Docx,
            (None, Some(_)) if !self.dry_run => LinkFormat::Html,
            (None, None) if self.watch => LinkFormat::Html,
            _ => LinkFormat::Markdown,
        }
    }

    /// Why the other options do not suit a format, if they do not.
    fn conflict(&self, format: LinkFormat) -> Option<&'static str> {
        use LinkFormat::{Docx, Html, Json, Markdown, Mdbook, Mkdocs, Wiki};
        let is_file = self.out.as_deref().is_some_and(Path::is_file);
        let is_in_place = self.out.as_deref().is_some_and(|out| self.is_book_folder(out));
        let has_word_options = self.page_references.is_some() || self.overwrite;
        Some(match format {
            _ if self.watch && format != Html => "`--watch` shows a site, and no other format",
            Html | Json | Docx if self.dry_run => {
                "`--dry-run` shows changes to Markdown, and `truename rules review` the links of any book"
            }
            Html | Mkdocs | Mdbook if is_in_place => {
                "a site needs a folder of its own; to put links in your own files, add `--format markdown`"
            }
            Mkdocs | Mdbook if self.out_holds_the_book() => {
                "the generator would publish all that is in `--out`, so that cannot hold the book"
            }
            Html | Markdown | Wiki | Mkdocs | Mdbook if is_file => {
                "`--out` names a file, and this format is written to a folder"
            }
            Docx if self.book.is_none() => "name the Word file to put links in",
            _ if has_word_options && format != Docx => {
                "`--page-references` and `--overwrite` are for `--format docx`"
            }
            _ => return None,
        })
    }

    fn for_watching(&self, book: &Path) -> WatchOptions {
        WatchOptions {
            book: book.to_owned(),
            out: self.out.clone(),
            port: self.port,
            first_only: self.first_only,
            is_strict: self.strict,
        }
    }

    fn out_holds_the_book(&self) -> bool {
        let (Some(book), Some(out)) = (&self.book, &self.out) else { return false };
        let (Ok(book), Ok(out)) = (book.canonicalize(), out.canonicalize()) else { return false };
        book.starts_with(out)
    }

    fn book_folder(&self) -> &Path {
        match self.book.as_deref().map(Files::folder_of) {
            Some(folder) if !folder.as_os_str().is_empty() => folder,
            _ => Path::new("."),
        }
    }

    fn is_book_folder(&self, folder: &Path) -> bool {
        match (&self.book, folder.canonicalize(), self.book_folder().canonicalize()) {
            (Some(_), Ok(folder), Ok(book_folder)) => folder == book_folder,
            _ => false,
        }
    }

    fn copy_folder<'a>(&'a self, path: &'a Path, files: &'a Files) -> CopyFolder<'a> {
        // The built-in sample is in no folder.
        let book_folder = if self.book.is_some() { Some(self.book_folder()) } else { None };
        // People link their files one at a time, into the same folder.
        let is_shared =
            files.is_one_file() && matches!(self.format(), LinkFormat::Markdown | LinkFormat::Wiki);
        CopyFolder { path, files, book_folder, may_overwrite: self.overwrite, is_shared }
    }
}

fn refuse_warnings(linked: &Linked, files: &Files) -> Result<(), Failure> {
    let warnings = linked.warnings();
    show(&warnings, |warning| files.render(warning, true));
    if warnings.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

fn write(
    linked: &Linked,
    files: &Files,
    format: LinkFormat,
    options: &LinkOptions,
) -> Result<(), Failure> {
    let first_only = options.first_only;
    // The formats that need `--out` have it, and for the others this is where links start from.
    let out = options.out.as_deref().unwrap_or(options.book_folder());
    let write_for = |generator| {
        write_copy(&linked.pages_for(generator, files, first_only), out, files, options)
    };
    match format {
        LinkFormat::Html => {
            let to = SiteDestination { folder: out, is_strict: options.strict };
            site::write(linked, files, &to, first_only)
        }
        LinkFormat::Docx => {
            let book = options.book.as_deref().unwrap_or(Path::new("."));
            let to = WordDestination { book, copy: options.copy_folder(out, files) };
            let page_references = options.page_references.as_ref();
            word::write(linked, &to, &WordOptions { first_only, page_references })
        }
        LinkFormat::Json => write_json(linked, files, options),
        LinkFormat::Markdown => write_markdown(linked, files, LinkStyle::Markdown, out, options),
        LinkFormat::Wiki => write_markdown(linked, files, LinkStyle::Wiki, out, options),
        LinkFormat::Mkdocs => write_for(Generator::MkDocs),
        LinkFormat::Mdbook => write_for(Generator::MdBook),
    }
}

fn write_json(linked: &Linked, files: &Files, options: &LinkOptions) -> Result<(), Failure> {
    let Some(path) = &options.out else {
        let out = BufWriter::with_capacity(OUTPUT_BUFFER, io::stdout().lock());
        return Ok(json::entries(linked, options.first_only, out)?);
    };
    let mut bytes = Vec::new();
    json::entries(linked, options.first_only, &mut bytes)?;
    write_together(&[(path.clone(), bytes)], files.paths())
}

fn write_markdown(
    linked: &Linked,
    files: &Files,
    style: LinkStyle,
    folder: &Path,
    options: &LinkOptions,
) -> Result<(), Failure> {
    let markdown = MarkdownOptions { style, first_only: options.first_only, folder };
    if options.out.is_none() && !options.dry_run {
        return Ok(print_pages(&linked.pages_in_utf8(&markdown))?);
    }
    if !options.is_book_folder(folder) {
        return write_copy(&linked.pages_with_attachments(&markdown), folder, files, options);
    }
    let changed = in_place::changed_pages(linked.pages(&markdown), folder, files)?;
    if options.dry_run {
        return diff::print(folder, &Vec::from_iter(&changed), &[]);
    }
    in_place::write(changed, folder)
}

fn write_copy(
    pages: &[Page],
    folder: &Path,
    files: &Files,
    options: &LinkOptions,
) -> Result<(), Failure> {
    let update = options.copy_folder(folder, files).plan(pages)?;
    if options.dry_run {
        return diff::print(folder, &update.changed, &update.stale);
    }
    copy::write(update, folder)
}

/// Writes every page to standard output, each under its name.
fn print_pages(pages: &[Page]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for page in pages {
        let text = String::from_utf8_lossy(&page.bytes)
            .replace(|letter: char| letter.is_control() && !letter.is_whitespace(), "");
        writeln!(out, "<!-- {} -->\n{text}", page.name.escape_debug())?;
    }
    Ok(())
}
