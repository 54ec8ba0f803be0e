//! `truename rules`: a module for each of its commands, and the loading that they share.
//!
//! [`link`] writes through [`site`], [`word`], [`copy`] or [`in_place`], or shows a [`diff`].

mod copy;
mod diff;
mod find;
mod graph;
mod in_place;
mod link;
mod prereq;
mod review;
mod site;
mod watch;
mod word;

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use truename::internal::slug;
use truename::names::Diagnostic;
use truename::rules::{EntryId, Origin, Rulebook};
use truename_books::internal::{OutputError, Published};
use truename_books::{Book, Files};

use crate::failure::{Failure, printable, show, warn};

/// Enough warnings of one sort to show a pattern. `truename check` shows the rest.
const MOST_SHOWN_ALIKE: usize = 5;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Link the names in a rulebook, or in the built-in sample
    Link(link::LinkOptions),
    /// Show what would be linked and why, the least certain first, and what would not
    Review(review::ReviewOptions),
    /// Find the entry that a name means
    Find(find::FindOptions),
    /// Parse a prerequisite line, and check a character against it
    Prereq(prereq::PrereqOptions),
    /// Draw what an entry needs and what it leads to
    Graph(graph::GraphOptions),
}

pub fn run(command: &Command) -> Result<(), Failure> {
    match command {
        Command::Link(options) => link::run(options),
        Command::Review(options) => review::run(options),
        Command::Find(options) => find::run(options),
        Command::Prereq(options) => prereq::run(options),
        Command::Graph(options) => graph::run(options),
    }
}

/// The rulebook in a folder, or the built-in sample.
fn read_files(path: Option<&Path>) -> Files {
    match path {
        Some(path) => Files::read(path),
        None => Files::from_iter(truename_examples::SALTWICK_RULES),
    }
}

/// Loads a book, and shows its errors or the first of its warnings.
fn load(files: &Files) -> Result<Book, Failure> {
    let book = load_quietly(files)?;
    show_some(book.advice(), files);
    Ok(book)
}

/// Loads a book, and shows only its errors.
fn load_quietly(files: &Files) -> Result<Book, Failure> {
    Book::load(files).map_err(|errors| {
        show(&errors, |error| files.render(error, true));
        Failure::Reported
    })
}

/// Shows the first few warnings of each sort, so that an untidy book does not bury the result.
pub fn show_some(warnings: &[Diagnostic], files: &Files) {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    let mut shown = Vec::new();
    for warning in warnings {
        let count = counts.entry(warning.id).or_default();
        *count += 1;
        if *count <= MOST_SHOWN_ALIKE {
            shown.push(warning.clone());
        }
    }
    show(&shown, |warning| files.render(warning, true));
    if warnings.len() > shown.len() {
        warn(&format!("There are {} more like those.", warnings.len() - shown.len()));
    }
}

pub fn report_left_behind(published: &Published) {
    for path in &published.left_behind {
        let cause = "has no source now, and was kept because it has been edited";
        warn(&printable(&format!(
            "warning: {} {cause}; delete it if it is not wanted",
            path.display()
        )));
    }
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Self {
        Self::Message(printable(&error.to_string()))
    }
}

/// Shows a rulebook's errors or, if it has none, its warnings and how well it was understood.
pub fn check(path: &Path) -> Result<Vec<Diagnostic>, Failure> {
    let files = Files::read(path);
    let book = match Book::load(&files) {
        Ok(book) => book,
        Err(errors) => {
            show(&errors, |error| files.render(error, true));
            return Ok(errors.into());
        }
    };
    let linked = book.link();
    let warnings = linked.warnings();
    show(&warnings, |warning| files.render(warning, true));
    writeln!(io::stdout(), "{}", printable(&linked.summary().to_string()))?;
    Ok(warnings)
}

/// The book that a name is written in.
#[derive(Clone)]
struct CitingBook {
    publisher: String,
    source: String,
}

impl CitingBook {
    fn parse(text: &str) -> Result<Self, String> {
        let (publisher, source) = text.split_once('!').unwrap_or((text, ""));
        let citing = Self { publisher: slug(publisher), source: slug(source) };
        if citing.publisher.is_empty() {
            Err("write it as PUBLISHER!SOURCE".to_owned())
        } else {
            Ok(citing)
        }
    }

    fn origin(citing: Option<&Self>) -> Origin<'_> {
        let Some(Self { publisher, source }) = citing else { return Origin::default() };
        Origin { publisher, source, ..Origin::default() }
    }
}

fn joined_ids(rules: &Rulebook, entries: &[EntryId]) -> String {
    entries.iter().map(|&entry| rules.id(entry)).collect::<Vec<_>>().join(", ")
}

/// `1 file` or `2 files`.
fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
