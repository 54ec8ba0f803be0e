//! `truename rules find`

use std::io::{self, Write};
use std::path::PathBuf;

use truename::internal::{SearchStep, Stage};
use truename::rules::{EntryId, Query, Resolution, Rulebook, Search};
use truename_books::internal::json;
use truename_books::{Book, Files};

use super::CitingBook;
use crate::failure::{Failure, printable};

/// More entries than this are counted and not listed, since a basic feat may lead to hundreds.
const MOST_LISTED: usize = 30;

/// An entry, as the command line names it.
#[derive(clap::Args)]
pub struct EntryQuery {
    /// The rulebook's folder
    pub book: PathBuf,
    /// A name, with its kind after it if you like
    pub name: String,
    /// The kind that it must be, or be a sort of
    #[arg(long)]
    kind: Option<String>,
    /// A kind, parent, publisher, source or declared hint that it must fit
    #[arg(long)]
    hint: Vec<String>,
    /// The book in which the name is written
    #[arg(long, value_name = "PUBLISHER!SOURCE", value_parser = CitingBook::parse)]
    from: Option<CitingBook>,
}

impl EntryQuery {
    pub fn search(&self, rules: &Rulebook) -> Result<Search, Failure> {
        let mut kind = None;
        if let Some(name) = &self.kind {
            let Some(found) = rules.taxonomy().find(name) else {
                return Err(Failure::Message(format!("there is no kind `{}`", printable(name))));
            };
            kind = Some(found);
        }
        let from = CitingBook::origin(self.from.as_ref());
        Ok(rules.search(&Query { name: &self.name, kind, hints: &self.hint, from }))
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  truename rules find my-rules \"sea legs\"
  truename rules find my-rules bane --kind spell --explain")]
pub struct FindOptions {
    #[command(flatten)]
    query: EntryQuery,
    /// Show each step of the search
    #[arg(long)]
    explain: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &FindOptions) -> Result<(), Failure> {
    let book = super::load(&Files::read(&options.query.book))?;
    let rules = book.rules();
    let search = options.query.search(rules)?;
    let found = search.resolution.found();
    let mut steps = Vec::new();
    if options.explain {
        steps.extend(search.steps.iter().map(|step| explain(rules, step)));
    }
    if options.json {
        let mut object = json::search(rules, &search);
        object["fields"] = json::fields(&found.map(|entry| book.fields(entry)).unwrap_or_default());
        if options.explain {
            object["steps"] = steps.into();
        }
        writeln!(io::stdout(), "{object}")?;
    } else {
        steps.push(answer(&book, &search, &options.query.name));
        writeln!(io::stdout(), "{}", printable(&steps.join("\n")))?;
    }
    if found.is_some() { Ok(()) } else { Err(Failure::Reported) }
}

fn explain(rules: &Rulebook, SearchStep { stage, left }: &SearchStep) -> String {
    let title = match stage {
        Stage::Lookup(string) => format!("Filed under \"{string}\""),
        Stage::Hint(hint) => format!("Fitting the hint \"{hint}\""),
        Stage::Stubs => "With a stub or its members, not both".to_owned(),
        Stage::Closest => "Closest, and of a kind that takes in all the others".to_owned(),
        Stage::General => "Not a special sort of another".to_owned(),
        Stage::Source(source) => format!("From the source {source}"),
        Stage::Publisher(publisher) => format!("From the publisher {publisher}"),
        Stage::Earliest => "The earliest printing".to_owned(),
        Stage::Folder => "In the nearest folder".to_owned(),
    };
    if left.is_empty() {
        return format!("{title}: none");
    }
    let mut text = format!("{title}:");
    for candidate in left {
        text += &format!("\n  {:<4}{}", candidate.offset.to_string(), rules.id(candidate.entry));
    }
    text
}

/// What a search found, or why it found no one entry.
pub fn answer(book: &Book, search: &Search, name: &str) -> String {
    let rules = book.rules();
    match &search.resolution {
        Resolution::Found(entry) => describe(book, *entry),
        Resolution::Ambiguous(entries) => {
            let lines: String =
                entries.iter().map(|&entry| format!("  {}\n", rules.id(entry))).collect();
            format!("\"{name}\" is ambiguous:\n{lines}Settle it with --kind, --hint or --from.")
        }
        Resolution::None if search.steps.first().is_some_and(|step| !step.left.is_empty()) => {
            format!("No \"{name}\" fits the hints.")
        }
        Resolution::None => {
            let mut text = format!("Nothing is filed as \"{name}\".");
            if let Some(near) = rules.nearest(name) {
                text += &format!(" Did you mean \"{}\"?", rules.entry(near).name);
            }
            text
        }
    }
}

fn describe(book: &Book, entry: EntryId) -> String {
    let (rules, graph) = (book.rules(), book.graph());
    let facts = [
        ("stands for", super::joined_ids(rules, rules.members(entry))),
        ("requires", book.prerequisites(entry).map(ToString::to_string).unwrap_or_default()),
        ("builds on", joined_names(rules, &graph.needs(entry))),
        ("leads to", joined_names(rules, &graph.leads_to(entry))),
    ];
    let mut text = rules.id(entry).to_owned();
    for (label, fact) in facts {
        if !fact.is_empty() {
            text += &format!("\n  {label}: {fact}");
        }
    }
    text
}

fn joined_names(rules: &Rulebook, entries: &[EntryId]) -> String {
    let listed = entries.iter().take(MOST_LISTED);
    let mut names: Vec<String> = listed.map(|&entry| rules.entry(entry).name.clone()).collect();
    if entries.len() > MOST_LISTED {
        names.push(format!("and {} more", entries.len() - MOST_LISTED));
    }
    names.join("; ")
}
