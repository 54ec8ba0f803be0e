//! `--dry-run`: what a run would change, as a unified diff whose paths start from the folder.

use std::fs;
use std::io::{self, BufWriter, Write};

use clap::builder::styling::{AnsiColor, Style};
use encoding_rs::UTF_8;
use similar::TextDiff;
use truename_books::Page;

use super::pages::Changes;
use crate::failure::{Failure, warn};

const LINES_OF_CONTEXT: usize = 1;

pub fn print(changes: &Changes) -> Result<(), Failure> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    for page in &changes.pages {
        let path = changes.folder.join(&page.name);
        let old = match fs::read(&path) {
            Ok(bytes) => Some(bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(Failure::at(&path, &error)),
        };
        print_file(old.as_deref(), page, &mut out)?;
    }
    for name in &changes.stale {
        writeln!(out, "Only in a: {}", name.replace(char::is_control, ""))?;
    }
    out.flush()?;
    warn(&format!("Would write {}.", changes.describe("remove")));
    Ok(())
}

fn print_file(old: Option<&[u8]>, page: &Page, out: &mut impl Write) -> io::Result<()> {
    let name = page.name.replace(char::is_control, "");
    let old_name = if old.is_some() { format!("a/{name}") } else { "/dev/null".to_owned() };
    let (old, new) = (decoded(old.unwrap_or_default()), decoded(&page.bytes));
    if new.contains('\0') {
        return writeln!(out, "Binary files {old_name} and b/{name} differ");
    }
    // A tab tells `patch` where a name with spaces ends.
    let (bold, end) = (Style::new().bold(), if name.contains(' ') { "\t" } else { "" });
    writeln!(out, "{bold}--- {old_name}{bold:#}{end}\n{bold}+++ b/{name}{bold:#}{end}")?;
    let diff = TextDiff::from_lines(&old, &new);
    let hunks = diff.unified_diff().context_radius(LINES_OF_CONTEXT).to_string();
    for line in hunks.split_terminator('\n') {
        let style = match line.chars().next() {
            Some('-') => AnsiColor::Red.on_default(),
            Some('+') => AnsiColor::Green.on_default(),
            Some('@') => AnsiColor::Cyan.on_default(),
            _ => Style::new(),
        };
        let (text, ending) = line.strip_suffix('\r').map_or((line, "\n"), |text| (text, "\r\n"));
        let text = text.replace(|letter: char| letter.is_control() && letter != '\t', "");
        write!(out, "{style}{text}{style:#}{ending}")?;
    }
    Ok(())
}

/// UTF-8 keeps its byte order mark, so that the diff still applies. UTF-16 is known by its own.
fn decoded(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| UTF_8.decode(bytes).0.into_owned(), str::to_owned)
}
