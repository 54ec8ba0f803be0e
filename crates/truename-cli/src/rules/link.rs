//! `truename rules link`

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::{fs, mem};

use indicatif::{ProgressBar, ProgressStyle};
use truename_books::{COPY_MARK, Files, LinkStyle, Linked, MarkdownOptions, json};
use truename_site::{Published, Site, SiteOptions};

use crate::failure::{Failure, show, warn};
use crate::output::write_together;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A site that opens from disk
    Html,
    /// The same files, with Markdown links
    Markdown,
    /// The same files, with wiki links as Obsidian reads them
    Wiki,
    /// One object a line for each entry
    Json,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  truename rules link my-rules --out site
  truename rules link my-book.docx --out site
  truename rules link my-vault --format wiki --out my-vault    link a vault in place
  truename rules link my-rules --format json > entries.jsonl")]
pub struct Options {
    /// The rulebook's folder, or one Markdown file, Word file or spreadsheet
    book: Option<PathBuf>,
    /// What to write [default: html with --out, and otherwise markdown]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The folder to write to, or for JSON the file [default: standard output]
    #[arg(long, required_if_eq("format", "html"))]
    out: Option<PathBuf>,
    /// Link only the first mention of a name in each entry
    #[arg(long)]
    first_only: bool,
    /// Write nothing and fail if there is any warning
    #[arg(long)]
    strict: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let files = super::files(options.book.as_deref());
    let book = if options.strict { super::load_quietly(&files)? } else { super::load(&files)? };
    let linked = book.link();
    let warnings = if options.strict { linked.warnings() } else { Vec::new() };
    if !warnings.is_empty() {
        show(&warnings, |warning| files.render(warning, true));
        return Err(Failure::Reported);
    }
    let usual = if options.out.is_some() { Format::Html } else { Format::Markdown };
    let format = options.format.unwrap_or(usual);
    let style = if format == Format::Wiki { LinkStyle::Wiki } else { LinkStyle::Markdown };
    let own_folder = options.book.as_deref().map_or(Path::new("."), Files::folder_of).join(".");
    let markdown = |folder| MarkdownOptions { style, first_only: options.first_only, folder };
    let is_own = |folder| options.book.is_some() && is_same_file(folder, &own_folder);
    match (format, options.out.as_deref()) {
        (Format::Html, Some(folder)) if is_own(folder) => {
            let message = "a site needs a folder of its own; to put links in your own files, add `--format markdown`";
            return Err(Failure::Message(message.to_owned()));
        }
        (Format::Html, Some(folder)) => publish(&linked, &files, folder, options)?,
        (Format::Json, None) => json::entries(
            &linked,
            options.first_only,
            BufWriter::with_capacity(1 << 16, io::stdout().lock()),
        )?,
        (Format::Json, Some(path)) => {
            let mut bytes = Vec::new();
            json::entries(&linked, options.first_only, &mut bytes)?;
            write_together(&[(path.to_owned(), bytes)], files.paths())?;
        }
        (_, None) => {
            let mut out = io::stdout().lock();
            for page in linked.pages_in_utf8(&markdown(&own_folder)) {
                let text = String::from_utf8_lossy(&page.bytes)
                    .replace(|letter: char| letter.is_control() && !letter.is_whitespace(), "");
                writeln!(out, "<!-- {} -->\n{text}", page.name.escape_debug())?;
            }
        }
        (_, Some(folder)) => {
            let pages = linked.pages(&markdown(folder)).into_iter();
            let mut outputs: Vec<_> =
                pages.map(|page| (folder.join(page.name), page.bytes)).collect();
            let is_in_place = is_own(folder);
            if is_in_place {
                sign_conversions(&mut outputs, &files)?;
            }
            let mark = if is_in_place { None } else { mark_as_copy(folder, &outputs)? };
            // A file that would not change keeps its dates.
            outputs.retain(|(path, bytes)| !fs::read(path).is_ok_and(|old| old == *bytes));
            let count = outputs.len();
            outputs.extend(mark);
            write_together(&outputs, files.paths().filter(|_| !is_in_place))?;
            let noun = if count == 1 { "file" } else { "files" };
            warn(&format!("Wrote {count} {noun} to {}.", folder.display()));
        }
    }
    // The program is about to end, and freeing a big index piece by piece is slow.
    mem::forget(linked);
    mem::forget(book);
    mem::forget(files);
    Ok(())
}

/// Signs the Markdown that is made from a Word file or a spreadsheet. An unsigned file of that name
/// may be the author's own, and is not replaced.
fn sign_conversions(outputs: &mut [(PathBuf, Vec<u8>)], files: &Files) -> Result<(), Failure> {
    const SIGNATURE: &str = "<!-- truename writes this file, and will replace it. -->";
    let sources: HashSet<_> = files.paths().filter_map(|path| path.file_name()).collect();
    for (path, bytes) in outputs {
        let is_conversion = path.file_name().is_some_and(|name| !sources.contains(name))
            && path.file_stem().is_some_and(|stem| sources.contains(stem));
        if !is_conversion {
            continue;
        }
        let is_signed = |old: &[u8]| String::from_utf8_lossy(old).contains(SIGNATURE);
        if fs::read(&path).is_ok_and(|old| old != *bytes && !is_signed(&old)) {
            return Err(in_the_way(path));
        }
        bytes.extend(format!("\n{SIGNATURE}\n").bytes());
    }
    Ok(())
}

fn in_the_way(path: &Path) -> Failure {
    Failure::Message(format!(
        "{} is there already, so nothing was written; move it, or choose another folder",
        path.display()
    ))
}

/// The mark to write, if the folder lacks it. Only a marked folder's files may be replaced.
fn mark_as_copy(
    folder: &Path,
    outputs: &[(PathBuf, Vec<u8>)],
) -> Result<Option<(PathBuf, Vec<u8>)>, Failure> {
    let mark = folder.join(COPY_MARK);
    if mark.exists() {
        return Ok(None);
    }
    if let Some((path, _)) = outputs.iter().find(|(path, _)| path.exists()) {
        return Err(in_the_way(path));
    }
    Ok(Some((
        mark,
        b"This folder holds a linked copy of a rulebook, which truename replaces.\n".to_vec(),
    )))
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
    let Published { files, removed, .. } =
        published.map_err(|error| Failure::Message(error.to_string()))?;
    let removed = if removed > 0 { format!(", and removed {removed}") } else { String::new() };
    warn(&format!("Wrote {files} files{removed}. Open {}", folder.join("index.html").display()));
    Ok(())
}
