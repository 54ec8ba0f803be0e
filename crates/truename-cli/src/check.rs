//! `truename check`

use std::io::{self, Write};
use std::path::PathBuf;

use truename::names::Severity;
use truename_world::Sources;

use crate::failure::Failure;
use crate::worlds;

#[derive(clap::Args)]
pub struct Options {
    /// The world's folder
    path: PathBuf,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let sources = Sources::read(&options.path);
    let diagnostics = truename_world::check(&sources);
    worlds::show(&sources, &diagnostics);
    let errors =
        diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    let warnings = diagnostics.len() - errors;
    let count = |number: usize, noun: &str| {
        format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
    };
    writeln!(io::stdout(), "{}, {}", count(errors, "error"), count(warnings, "warning"))?;
    if errors > 0 || (options.strict && warnings > 0) { Err(Failure::Reported) } else { Ok(()) }
}
