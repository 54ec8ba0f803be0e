//! `truename rules link`

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::{fs, mem};

use tempfile::NamedTempFile;
use truename_books::{Files, LinkStyle, MarkdownOptions, json};

use crate::failure::{Failure, show, warn};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The same files, with Markdown links
    Markdown,
    /// The same files, with wiki links as Obsidian reads them
    Wiki,
    /// One object a line for each entry
    Json,
}

#[derive(clap::Args)]
pub struct Options {
    /// The rulebook's folder
    books: Option<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value = "markdown")]
    format: Format,
    /// The folder to write to, or for JSON the file [default: standard output]
    #[arg(long)]
    out: Option<PathBuf>,
    /// Link only the first mention of a name in each entry
    #[arg(long)]
    first_only: bool,
    /// Write nothing and fail if there is any warning
    #[arg(long)]
    strict: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let files = super::files(options.books.as_deref());
    let book = super::load(&files)?;
    let linked = book.link();
    let warnings = if options.strict { linked.warnings() } else { Vec::new() };
    if !warnings.is_empty() {
        show(&warnings, |warning| files.render(warning, true));
        return Err(Failure::Reported);
    }
    let style = if options.format == Format::Wiki { LinkStyle::Wiki } else { LinkStyle::Markdown };
    let own_folder = options.books.as_deref().map_or(Path::new("."), Files::folder_of).join(".");
    let pages =
        |folder| linked.pages(&MarkdownOptions { style, first_only: options.first_only, folder });
    match (options.format, options.out.as_deref()) {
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
            for page in pages(&own_folder) {
                let text = encoding_rs::UTF_8
                    .decode(&page.bytes)
                    .0
                    .replace(|letter: char| letter.is_control() && !letter.is_whitespace(), "");
                writeln!(out, "<!-- {} -->\n{text}", page.name.escape_debug())?;
            }
        }
        (_, Some(folder)) => {
            let outputs: Vec<_> = pages(folder)
                .into_iter()
                .map(|page| (folder.join(page.name), page.bytes))
                .collect();
            let is_in_place = options.books.is_some() && is_same_file(folder, &own_folder);
            write_together(&outputs, files.paths().filter(|_| !is_in_place))?;
            warn(&format!("Wrote {} files to {}.", outputs.len(), folder.display()));
        }
    }
    // The program is about to end, and freeing a big index piece by piece is slow.
    mem::forget(linked);
    mem::forget(book);
    Ok(())
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Writes every file beside its place before any takes it, so that a failure leaves none half
/// written. `sources` are never replaced.
fn write_together<'a>(
    outputs: &[(PathBuf, Vec<u8>)],
    sources: impl Iterator<Item = &'a Path>,
) -> Result<(), Failure> {
    let sources: HashSet<PathBuf> = sources.filter_map(|path| path.canonicalize().ok()).collect();
    let mut staged = Vec::new();
    for (path, bytes) in outputs {
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        if sources.contains(&real) {
            return Err(Failure::Message(format!(
                "{} is a source of this rulebook, so nothing was written",
                path.display()
            )));
        }
        staged.push((
            stage(&real, bytes).map_err(|error| Failure::at(path, &error))?.into_temp_path(),
            real,
        ));
    }
    staged.into_iter().try_for_each(|(file, path)| {
        file.persist(&path).map_err(|error| Failure::at(&path, &error.error))
    })
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().filter(|_| !path.is_dir()).ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    // Opened as any new file is, so that it is not private to its owner.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    Ok(file)
}
