//! `truename rules link`

use std::io::{self, BufWriter, Write};
use std::mem;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use truename_books::{
    COPY_MARK, Files, LinkStyle, Linked, MarkdownOptions, Published, SiteOptions, json,
};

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
    /// The rulebook's folder, or one Markdown, Word or CSV file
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
        (Format::Html, Some(folder)) => publish(&linked, folder, options.first_only)?,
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
            let (count, is_in_place) = (outputs.len(), is_own(folder));
            if !is_in_place {
                outputs.extend(mark_as_copy(folder, &outputs)?);
            }
            write_together(&outputs, files.paths().filter(|_| !is_in_place))?;
            warn(&format!("Wrote {count} files to {}.", folder.display()));
        }
    }
    // The program is about to end, and freeing a big index piece by piece is slow.
    mem::forget(linked);
    mem::forget(book);
    Ok(())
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
        return Err(Failure::Message(format!(
            "{} is there already, so nothing was written; move it, or choose another folder",
            path.display()
        )));
    }
    Ok(Some((
        mark,
        b"This folder holds a linked copy of a rulebook, which truename replaces.\n".to_vec(),
    )))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn publish(linked: &Linked, folder: &Path, first_only: bool) -> Result<(), Failure> {
    let style = ProgressStyle::with_template("Building the site {wide_bar} {percent:>3}%");
    let bar =
        ProgressBar::new(1).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.tick();
    let progress = |done: usize, total: usize| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    };
    let published = linked.publish(folder, SiteOptions { first_only, progress: Some(&progress) });
    bar.finish_and_clear();
    let Published { files, removed, .. } =
        published.map_err(|error| Failure::Message(error.to_string()))?;
    let removed = if removed > 0 { format!(", and removed {removed}") } else { String::new() };
    warn(&format!("Wrote {files} files{removed}. Open {}", folder.join("index.html").display()));
    Ok(())
}
