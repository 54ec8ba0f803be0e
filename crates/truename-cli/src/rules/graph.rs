//! `truename rules graph`

use std::io::{self, Write};
use std::path::PathBuf;

use truename_books::Files;
use truename_site::Diagram;

use super::find::{EntryQuery, answer};
use crate::failure::{Failure, printable, warn};
use crate::output::write_together;

#[derive(Clone, Copy, clap::ValueEnum)]
enum DiagramFormat {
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
pub struct GraphOptions {
    #[command(flatten)]
    query: EntryQuery,
    /// What to write [default: by the ending of --out, and otherwise svg]
    #[arg(long, value_enum)]
    format: Option<DiagramFormat>,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(options: &GraphOptions) -> Result<(), Failure> {
    let files = Files::read(&options.query.book);
    let book = super::load(&files)?;
    let search = options.query.search(book.rules())?;
    let Some(entry) = search.resolution.found() else {
        warn(&printable(&answer(&book, &search, &options.query.name)));
        return Err(Failure::Reported);
    };
    let by_ending = match options.out.as_ref().and_then(|path| path.extension()?.to_str()) {
        Some("dot" | "gv") => DiagramFormat::Dot,
        Some("mmd" | "mermaid") => DiagramFormat::Mermaid,
        _ => DiagramFormat::Svg,
    };
    let diagram = Diagram::of(&book, entry);
    let text = match options.format.unwrap_or(by_ending) {
        DiagramFormat::Svg => diagram.svg(),
        DiagramFormat::Dot => diagram.dot(),
        DiagramFormat::Mermaid => diagram.mermaid(),
    };
    match &options.out {
        Some(path) => write_together(&[(path.clone(), text.into_bytes())], files.paths()),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}
