//! `truename rules`

mod find;
mod graph;
mod link;
mod prereq;

use std::path::Path;

use truename::names::Diagnostic;
use truename::rules::{Origin, Rulebook, slug};
use truename_books::{Book, Files};

use crate::failure::{Failure, show};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Link the names in a rulebook, or in the built-in sample
    Link(link::Options),
    /// Find the entry that a name means
    Find(find::Options),
    /// Parse a prerequisite line, and check a character against it
    Prereq(prereq::Options),
    /// Draw what an entry needs and what it leads to
    Graph(graph::Options),
}

pub fn run(command: &Command) -> Result<(), Failure> {
    match command {
        Command::Link(options) => link::run(options),
        Command::Find(options) => find::run(options),
        Command::Prereq(options) => prereq::run(options),
        Command::Graph(options) => graph::run(options),
    }
}

/// The rulebook in a folder, or the built-in sample.
fn files(path: Option<&Path>) -> Files {
    path.map_or_else(|| Files::from_iter(truename_examples::SALTWICK_RULES), Files::read)
}

fn load(files: &Files) -> Result<Book, Failure> {
    load_quietly(files).inspect(|book| show(book.advice(), |advice| files.render(advice, true)))
}

fn load_quietly(files: &Files) -> Result<Book, Failure> {
    Book::load(files).map_err(|errors| {
        show(&errors, |error| files.render(error, true));
        Failure::Reported
    })
}

/// Shows a rulebook's errors or, if it has none, its warnings.
pub fn check(path: &Path) -> Vec<Diagnostic> {
    let files = Files::read(path);
    let diagnostics =
        Book::load(&files).map_or_else(|errors| errors, |book| book.link().warnings());
    show(&diagnostics, |diagnostic| files.render(diagnostic, true));
    diagnostics
}

/// The book that a name is written in.
#[derive(Clone, Default)]
struct Citing {
    publisher: String,
    source: String,
}

impl Citing {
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
        citing.map_or_else(Origin::default, |Self { publisher, source }| Origin {
            entry: None,
            publisher,
            source,
        })
    }
}

fn ids(rules: &Rulebook, entries: &[truename::rules::EntryId]) -> String {
    entries.iter().map(|&entry| rules.id(entry)).collect::<Vec<_>>().join(", ")
}
