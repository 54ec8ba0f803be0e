//! `truename check`: the mistakes in a world, a rulebook, or a folder that is both.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use truename::names::Severity;
use truename_books::Files;
use truename_books::internal::MAIN_FILE;
use truename_world::Sources;

use crate::failure::Failure;
use crate::{rules, worlds};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  truename check my-world
  truename check my-rules --strict")]
pub struct Options {
    /// The folder of a world or a rulebook
    path: PathBuf,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Also point at each text of a world whose braces are read as markup
    #[arg(long)]
    markup: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let path = &options.path;
    let has_world = has_files_of_a_world(path);
    // A world whose main file is misnamed must not pass for a rulebook, by its README.
    let is_rulebook = if has_world { path.join(MAIN_FILE).exists() } else { Files::are_at(path) };
    let is_world = has_world || !is_rulebook;
    let mut diagnostics = Vec::new();
    if is_world {
        let sources = Sources::read(path);
        diagnostics = truename_world::internal::check(&sources);
        if options.markup {
            diagnostics.extend(truename_world::internal::find_markup(&sources));
        }
        worlds::show(&sources, &diagnostics);
    }
    if is_rulebook {
        diagnostics.extend(rules::check(path)?);
    }
    let errors =
        diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    let warnings = diagnostics.len() - errors;
    let count = |number: usize, noun: &str| {
        format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
    };
    writeln!(io::stdout(), "{}, {}", count(errors, "error"), count(warnings, "warning"))?;
    if errors > 0 || (options.strict && warnings > 0) { Err(Failure::Reported) } else { Ok(()) }
}

fn has_files_of_a_world(folder: &Path) -> bool {
    let Ok(entries) = folder.read_dir() else { return false };
    entries.flatten().any(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        name.ends_with(".luau") || (name.contains(".toml") && name.contains("world"))
    })
}
