//! `truename rules find`

use std::io::{self, Write};
use std::path::PathBuf;

use truename::internal::{SearchStep, Stage};
use truename::rules::{EntryId, Query, Resolution, Rulebook, Search};
use truename_books::Book;
use truename_books::internal::json;

use super::Citing;
use crate::failure::{Failure, printable};

/// More entries than this are counted and not listed.
const MOST_LISTED: usize = 30;

/// An entry, as the command line names it.
#[derive(clap::Args)]
pub struct Wanted {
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
    #[arg(long, value_name = "PUBLISHER!SOURCE", value_parser = Citing::parse)]
    from: Option<Citing>,
}

impl Wanted {
    pub fn search(&self, rules: &Rulebook) -> Result<Search, Failure> {
        let kind = self.kind.as_ref().map(|kind| {
            let unknown = || Failure::Message(format!("there is no kind `{}`", printable(kind)));
            rules.taxonomy().find(kind).ok_or_else(unknown)
        });
        let from = Citing::origin(self.from.as_ref());
        Ok(rules.search(&Query {
            name: &self.name,
            kind: kind.transpose()?,
            hints: &self.hint,
            from,
        }))
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  truename rules find my-rules \"sea legs\"
  truename rules find my-rules bane --kind spell --explain")]
pub struct Options {
    #[command(flatten)]
    wanted: Wanted,
    /// Show each step of the search
    #[arg(long)]
    explain: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let files = super::files(Some(&options.wanted.book));
    let book = super::load(&files)?;
    let rules = book.rules();
    let search = options.wanted.search(rules)?;
    let steps = search.steps.iter().filter(|_| options.explain).map(|step| explain(rules, step));
    let text = if options.json {
        let mut object = json::search(rules, &search);
        let fields = search.resolution.found().map(|entry| book.fields(entry)).unwrap_or_default();
        object["fields"] = json::fields(&fields);
        if options.explain {
            object["steps"] = steps.collect();
        }
        object.to_string()
    } else {
        printable(
            &steps
                .chain([answer(&book, &search, &options.wanted.name)])
                .collect::<Vec<_>>()
                .join("\n"),
        )
    };
    writeln!(io::stdout(), "{text}")?;
    search.resolution.found().map(|_| ()).ok_or(Failure::Reported)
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
    let lines: String = left
        .iter()
        .map(|one| format!("\n  {:<4}{}", one.offset.to_string(), rules.id(one.entry)))
        .collect();
    format!("{title}:{}", if lines.is_empty() { " none" } else { &lines })
}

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
            let near = rules
                .nearest(name)
                .map(|near| format!(" Did you mean \"{}\"?", rules.entry(near).name));
            format!("Nothing is filed as \"{name}\".{}", near.unwrap_or_default())
        }
    }
}

fn describe(book: &Book, entry: EntryId) -> String {
    let (rules, graph) = (book.rules(), book.graph());
    let names = |entries: Vec<EntryId>| {
        let mut names: Vec<String> =
            entries.iter().take(MOST_LISTED).map(|&one| rules.entry(one).name.clone()).collect();
        names.extend(
            (entries.len() > MOST_LISTED)
                .then(|| format!("and {} more", entries.len() - MOST_LISTED)),
        );
        names.join("; ")
    };
    let facts = [
        ("stands for", super::ids(rules, rules.members(entry))),
        ("requires", book.prerequisites(entry).map(ToString::to_string).unwrap_or_default()),
        ("builds on", names(graph.needs(entry))),
        ("leads to", names(graph.leads_to(entry))),
    ];
    let lines = facts
        .into_iter()
        .filter(|(_, fact)| !fact.is_empty())
        .map(|(label, fact)| format!("\n  {label}: {fact}"));
    [rules.id(entry).to_owned()].into_iter().chain(lines).collect()
}
