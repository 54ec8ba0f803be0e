//! `truename test`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use similar::TextDiff;
use truename_world::internal::replay;
use truename_world::{Game, Sources};

use crate::failure::{Failure, printable, warn};
use crate::output::write_together;
use crate::worlds;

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
    let folder = options
        .world
        .parent()
        .filter(|_| options.world.is_file())
        .unwrap_or(&options.world)
        .join("tests");
    let entries = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_transcript = |path: &PathBuf| {
        path.extension().is_some_and(|own| own.eq_ignore_ascii_case("txt"))
            && !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.')
    };
    let mut paths: Vec<PathBuf> = entries.filter(is_transcript).collect();
    paths.sort();
    if paths.is_empty() {
        let how = "write commands in one, each after a \">\", and run this again with --update";
        return Err(Failure::Message(format!(
            "there are no .txt files in {}; {how}",
            folder.display()
        )));
    }
    let mut failed = 0;
    for path in &paths {
        failed += usize::from(!passes(&sources, path, options.update)?);
    }
    writeln!(io::stdout(), "{} passed, {failed} failed", paths.len() - failed)?;
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn passes(sources: &Sources, path: &Path, update: bool) -> Result<bool, Failure> {
    let bytes = fs::read(path).map_err(|error| Failure::at(path, &error))?;
    let (expected, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let expected =
        if expected.contains('\n') { expected } else { expected.replace('\r', "\n").into() };
    let shown = path.display().to_string();
    let is_text = !malformed && !expected.contains('\0');
    if !is_text || !expected.lines().any(|line| line.starts_with('>')) {
        let fault = if is_text {
            "it types nothing; put \">\" before each command"
        } else {
            "it is not in UTF-8; save it again with that encoding"
        };
        warn(&format!("error: {shown}: {fault}"));
        return Ok(false);
    }
    let game = Game::load(sources)
        .map_err(|_| Failure::Message("the world did not load a second time".to_owned()))?
        .game;
    let replayed = replay(game, &expected);
    replayed
        .faults
        .iter()
        .for_each(|(line, fault)| warn(&format!("error: {shown}:{line}: {}", printable(fault))));

    let mut output = anstream::stdout().lock();
    let verdict = match replayed.actual == expected {
        _ if !replayed.faults.is_empty() => "FAILED",
        true => "ok",
        false if update => {
            write_together(&[(path.to_owned(), replayed.actual.into_bytes())], std::iter::empty())?;
            "updated"
        }
        false => {
            let diff = TextDiff::from_lines(&*expected, &replayed.actual)
                .unified_diff()
                .header(&shown, "what happened")
                .to_string();
            for line in diff.lines() {
                let colour = [('-', "\x1b[31m"), ('+', "\x1b[32m")]
                    .into_iter()
                    .find(|(sign, _)| line.starts_with(*sign));
                writeln!(
                    output,
                    "{}{}\x1b[0m",
                    colour.map_or("", |(_, code)| code),
                    printable(line)
                )?;
            }
            "FAILED"
        }
    };
    writeln!(output, "{verdict} {shown}")?;
    Ok(verdict != "FAILED")
}
