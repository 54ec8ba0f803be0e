//! `truename rules link`

use std::io::{self, BufWriter};
use std::mem;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use truename_books::internal::{Generator, PageWording, WordOptions, json};
use truename_books::{Files, LinkStyle, Linked, MarkdownOptions};
use truename_site::{Published, Site, SiteOptions};

use super::diff;
use super::pages::{self, Changes};
use super::word::{self, Destination};
use crate::failure::{Failure, show, warn};
use crate::output::write_together;
use crate::watch;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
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
pub struct Options {
    /// The rulebook's folder, or one Markdown file, Word file or spreadsheet
    book: Option<PathBuf>,
    /// What to write [default: html with --out, or docx if it ends so, and otherwise markdown]
    #[arg(long, value_enum)]
    format: Option<Format>,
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

pub fn run(options: &Options) -> Result<(), Failure> {
    let format = options.format()?;
    let files = match (&options.book, &options.out) {
        (Some(book), out) if options.watch => {
            let Options { port, first_only, strict: is_strict, .. } = *options;
            let (book, out) = (book.clone(), out.clone());
            return watch::run(watch::Settings { book, out, port, first_only, is_strict });
        }
        (Some(book), Some(out)) if format == Format::Html => Files::read_for_site(book, out),
        (book, _) => super::files(book.as_deref()),
    };
    let book = if options.strict { super::load_quietly(&files)? } else { super::load(&files)? };
    let linked = book.link();
    let warnings = if options.strict { linked.warnings() } else { Vec::new() };
    if !warnings.is_empty() {
        show(&warnings, |warning| files.render(warning, true));
        return Err(Failure::Reported);
    }
    match (format, options.out.as_deref()) {
        (Format::Html, Some(folder)) => publish(&linked, &files, folder, options)?,
        (Format::Docx, Some(out)) => write_word(&linked, &files, out, options)?,
        (Format::Json, out) => write_json(&linked, &files, out, options)?,
        _ => write_pages(&linked, &files, format, options)?,
    }
    // The program is about to end, and freeing a big index piece by piece is slow.
    mem::forget(linked);
    mem::forget(book);
    mem::forget(files);
    Ok(())
}

impl Options {
    /// The format that is meant, if the other options suit it.
    fn format(&self) -> Result<Format, Failure> {
        let usual = match &self.out {
            Some(out) if word::is_word_file(out) => Format::Docx,
            Some(_) if !self.dry_run => Format::Html,
            None if self.watch => Format::Html,
            _ => Format::Markdown,
        };
        let format = self.format.unwrap_or(usual);
        let is_in_place = self.out.as_deref().is_some_and(|out| self.is_own_folder(out));
        let fault = match format {
            _ if self.watch && format != Format::Html => {
                "`--watch` shows a site, and no other format"
            }
            Format::Html | Format::Json | Format::Docx if self.dry_run => {
                "`--dry-run` shows changes to Markdown, and `truename rules review` the links of any book"
            }
            Format::Html | Format::Mkdocs | Format::Mdbook if is_in_place => {
                "a site needs a folder of its own; to put links in your own files, add `--format markdown`"
            }
            Format::Mkdocs | Format::Mdbook if self.out_holds_the_book() => {
                "the generator would publish all that is in `--out`, so that cannot hold the book"
            }
            Format::Docx if self.book.is_none() => "name the Word file to put links in",
            Format::Docx => return Ok(format),
            _ if self.page_references.is_some() || self.overwrite => {
                "`--page-references` and `--overwrite` are for `--format docx`"
            }
            _ => return Ok(format),
        };
        Err(Failure::Message(fault.to_owned()))
    }

    fn out_holds_the_book(&self) -> bool {
        let real = |path: &Path| path.canonicalize().ok();
        let both = self.book.as_deref().and_then(real).zip(self.out.as_deref().and_then(real));
        both.is_some_and(|(book, out)| book.starts_with(out))
    }

    fn own_folder(&self) -> &Path {
        let folder = self.book.as_deref().map(Files::folder_of);
        folder.filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    fn is_own_folder(&self, folder: &Path) -> bool {
        self.book.is_some() && is_same_file(folder, self.own_folder())
    }
}

fn write_json(
    linked: &Linked,
    files: &Files,
    out: Option<&Path>,
    options: &Options,
) -> Result<(), Failure> {
    let Some(path) = out else {
        let out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        return Ok(json::entries(linked, options.first_only, out)?);
    };
    let mut bytes = Vec::new();
    json::entries(linked, options.first_only, &mut bytes)?;
    write_together(&[(path.to_owned(), bytes)], files.paths())
}

fn write_word(
    linked: &Linked,
    files: &Files,
    out: &Path,
    options: &Options,
) -> Result<(), Failure> {
    let book = options.book.as_deref().unwrap_or(Path::new("."));
    let to = Destination { book, out, may_overwrite: options.overwrite };
    let (first_only, page_references) = (options.first_only, options.page_references.as_ref());
    word::write(linked, files, &to, &WordOptions { first_only, page_references })
}

fn write_pages(
    linked: &Linked,
    files: &Files,
    format: Format,
    options: &Options,
) -> Result<(), Failure> {
    let folder = options.out.as_deref().unwrap_or(options.own_folder());
    let style = if format == Format::Wiki { LinkStyle::Wiki } else { LinkStyle::Markdown };
    let markdown = MarkdownOptions { style, first_only: options.first_only, folder };
    if options.out.is_none() && !options.dry_run {
        return Ok(pages::print(&linked.pages_in_utf8(&markdown))?);
    }
    let changes = match format {
        Format::Mkdocs | Format::Mdbook => {
            let generator =
                if format == Format::Mkdocs { Generator::MkDocs } else { Generator::MdBook };
            let pages = linked.pages_for(generator, files, options.first_only);
            Changes::plan_whole_folder(pages, folder, files)?
        }
        _ => Changes::plan(linked.pages(&markdown), folder, options.is_own_folder(folder), files)?,
    };
    if options.dry_run { diff::print(&changes) } else { changes.write(files) }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn publish(
    linked: &Linked,
    files: &Files,
    folder: &Path,
    options: &Options,
) -> Result<(), Failure> {
    let style = ProgressStyle::with_template("{msg} the site {wide_bar} {percent:>3}%");
    let bar =
        ProgressBar::new(1).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let progress = |done: usize, total: usize| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    };
    bar.set_message("Building");
    let site = Site::build(
        linked,
        SiteOptions { first_only: options.first_only, progress: Some(&progress) },
    );
    bar.suspend(|| super::show_some(site.warnings(), files));
    if options.strict && !site.warnings().is_empty() {
        bar.finish_and_clear();
        return Err(Failure::Reported);
    }
    bar.set_message("Writing");
    let published = site.publish(folder, Some(&progress));
    bar.finish_and_clear();
    let published = published.map_err(|error| Failure::Message(error.to_string()))?;
    super::report_left_behind(&published);
    let Published { files, removed, .. } = published;
    let removed = if removed > 0 { format!(", and removed {removed}") } else { String::new() };
    warn(&format!("Wrote {files} files{removed}. Open {}", folder.join("index.html").display()));
    Ok(())
}
