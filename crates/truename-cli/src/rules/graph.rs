//! `truename rules graph`

use std::io::{self, Write};
use std::path::PathBuf;

use truename_site::Diagram;

use super::find::{Wanted, answer};
use crate::failure::{Failure, printable, warn};
use crate::output::write_together;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A picture
    Svg,
    /// For Graphviz
    Dot,
    /// A flowchart for Mermaid
    Mermaid,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  truename rules graph my-rules \"old hand\" --out old-hand.svg
  truename rules graph my-rules \"old hand\" --format mermaid")]
pub struct Options {
    #[command(flatten)]
    wanted: Wanted,
    /// What to write [default: by the ending of --out, and otherwise svg]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let files = super::files(Some(&options.wanted.book));
    let book = super::load(&files)?;
    let search = options.wanted.search(book.rules())?;
    let Some(entry) = search.resolution.found() else {
        warn(&printable(&answer(&book, &search, &options.wanted.name)));
        return Err(Failure::Reported);
    };
    let usual = match options.out.as_ref().and_then(|path| path.extension()?.to_str()) {
        Some("dot" | "gv") => Format::Dot,
        Some("mmd" | "mermaid") => Format::Mermaid,
        _ => Format::Svg,
    };
    let diagram = Diagram::of(&book, entry);
    let text = match options.format.unwrap_or(usual) {
        Format::Svg => diagram.svg(),
        Format::Dot => diagram.dot(),
        Format::Mermaid => diagram.mermaid(),
    };
    match &options.out {
        Some(path) => write_together(&[(path.clone(), text.into_bytes())], files.paths()),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}
