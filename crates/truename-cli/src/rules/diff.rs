//! `--dry-run`: what a run would change, as a unified diff whose paths start from the folder.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use clap::builder::styling::{AnsiColor, Style};
use encoding_rs::{Encoding, UTF_8};
use similar::TextDiff;
use truename_books::Page;

use super::copy::describe_changes;
use crate::failure::{Failure, warn};

/// A paragraph is often one long line, and more would bury the change.
const LINES_OF_CONTEXT: usize = 1;

/// `stale` has the names of the files that would be removed.
pub fn print(folder: &Path, changed: &[&Page], stale: &[String]) -> Result<(), Failure> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    for page in changed {
        let path = folder.join(&page.name);
        let old = match fs::read(&path) {
            Ok(bytes) => Some(bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(Failure::at(&path, &error)),
        };
        print_file(old.as_deref(), page, &mut out)?;
    }
    for name in stale {
        writeln!(out, "Only in a: {}", name.replace(char::is_control, ""))?;
    }
    out.flush()?;
    warn(&format!(
        "Would write {}.",
        describe_changes(folder, changed.len(), "remove", stale.len())
    ));
    Ok(())
}

fn print_file(old: Option<&[u8]>, page: &Page, out: &mut impl Write) -> io::Result<()> {
    let name = page.name.replace(char::is_control, "");
    let old_name = if old.is_some() { format!("a/{name}") } else { "/dev/null".to_owned() };
    let (old, new) = (decoded(old.unwrap_or_default()), decoded(&page.bytes));
    // Not every picture or handout has a zero byte in it.
    if new.contains('\0') || !(is_markdown(page) || str::from_utf8(&page.bytes).is_ok()) {
        return writeln!(out, "Binary files {old_name} and b/{name} differ");
    }
    // A tab tells `patch` where a name with spaces ends.
    let (bold, end) = (Style::new().bold(), if name.contains(' ') { "\t" } else { "" });
    writeln!(out, "{bold}--- {old_name}{bold:#}{end}\n{bold}+++ b/{name}{bold:#}{end}")?;
    let diff = TextDiff::from_lines(&old, &new);
    let hunks = diff.unified_diff().context_radius(LINES_OF_CONTEXT).to_string();
    for line in hunks.split_terminator('\n') {
        print_line(line, out)?;
    }
    Ok(())
}

fn print_line(line: &str, out: &mut impl Write) -> io::Result<()> {
    let style = match line.chars().next() {
        Some('-') => AnsiColor::Red.on_default(),
        Some('+') => AnsiColor::Green.on_default(),
        Some('@') => AnsiColor::Cyan.on_default(),
        _ => Style::new(),
    };
    // A carriage return stays, so that the diff still applies. Other controls would act on a terminal.
    let ending = if line.ends_with('\r') { "\r\n" } else { "\n" };
    let text = line.replace(|letter: char| letter.is_control() && letter != '\t', "");
    write!(out, "{style}{text}{style:#}{ending}")
}

fn is_markdown(page: &Page) -> bool {
    let name = page.name.to_ascii_lowercase();
    name.ends_with(".md") || name.ends_with(".markdown")
}

/// A byte order mark is kept, so that the diff still applies.
fn decoded(bytes: &[u8]) -> String {
    let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
    encoding.decode_without_bom_handling(bytes).0.into_owned()
}
