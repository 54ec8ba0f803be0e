//! `truename test`: typing each transcript's commands into a fresh game, and comparing the replies.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use similar::TextDiff;
use truename_world::internal::replay;
use truename_world::{Game, Sources};

use crate::failure::{Failure, printable, warn};
use crate::output::write_together;
use crate::worlds;

const FAILED: &str = "FAILED";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  truename test my-world
  truename test my-world --update    accept what the game now says")]
pub struct Options {
    /// The world's folder, whose transcripts are tests/*.txt
    world: PathBuf,
    /// Rewrite each reply that differs, instead of failing
    #[arg(long)]
    update: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let sources = Sources::read(&options.world);
    worlds::load(&sources)?;
    let folder = match options.world.parent() {
        Some(parent) if options.world.is_file() => parent.join("tests"),
        _ => options.world.join("tests"),
    };
    let paths = transcripts_in(&folder);
    if paths.is_empty() {
        let how = "write commands in one, each after a \">\", and run this again with --update";
        return Err(Failure::Message(format!(
            "there are no .txt files in {}; {how}",
            folder.display()
        )));
    }
    let mut failed = 0;
    for path in &paths {
        if !passes(&sources, path, options.update)? {
            failed += 1;
        }
    }
    writeln!(io::stdout(), "{} passed, {failed} failed", paths.len() - failed)?;
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn transcripts_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if name.ends_with(".txt") && !name.starts_with('.') {
            paths.push(entry.path());
        }
    }
    paths.sort();
    paths
}

/// A transcript's text, or why it is none.
fn transcript_in(bytes: &[u8]) -> Result<String, &'static str> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err("it is not in UTF-8; save it again with that encoding");
    }
    // Some editors end lines with a carriage return alone.
    let text = if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") };
    if !text.lines().any(|line| line.starts_with('>')) {
        return Err("it types nothing; put \">\" before each command");
    }
    Ok(text)
}

fn passes(sources: &Sources, path: &Path, update: bool) -> Result<bool, Failure> {
    let shown = path.display().to_string();
    let bytes = fs::read(path).map_err(|error| Failure::at(path, &error))?;
    let expected = match transcript_in(&bytes) {
        Ok(text) => text,
        Err(reason) => {
            warn(&format!("error: {shown}: {reason}"));
            return Ok(false);
        }
    };
    let Ok(loaded) = Game::load(sources) else {
        return Err(Failure::Message("the world did not load a second time".to_owned()));
    };
    let replayed = replay(loaded.game, &expected);
    for (line, fault) in &replayed.faults {
        warn(&format!("error: {shown}:{line}: {}", printable(fault)));
    }
    let verdict = if !replayed.faults.is_empty() {
        FAILED
    } else if replayed.actual == expected {
        "ok"
    } else if update {
        write_together(&[(path.to_owned(), replayed.actual.into_bytes())], std::iter::empty())?;
        "updated"
    } else {
        show_difference(&shown, &expected, &replayed.actual)?;
        FAILED
    };
    writeln!(io::stdout(), "{verdict} {shown}")?;
    Ok(verdict != FAILED)
}

fn show_difference(name: &str, expected: &str, actual: &str) -> io::Result<()> {
    let diff = TextDiff::from_lines(expected, actual)
        .unified_diff()
        .header(name, "what happened")
        .to_string();
    // It drops the colours unless this is a terminal.
    let mut output = anstream::stdout().lock();
    for line in diff.lines() {
        let colour = match line.chars().next() {
            Some('-') => "\x1b[31m",
            Some('+') => "\x1b[32m",
            _ => "",
        };
        writeln!(output, "{colour}{}\x1b[0m", printable(line))?;
    }
    Ok(())
}
