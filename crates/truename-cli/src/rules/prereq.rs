//! `truename rules prereq`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use truename::names::numbers::spell;
use truename::rules::{Character, Leaf, Origin, Resolution, Rulebook, Tree, Verdict};
use truename_books::Book;
use truename_books::internal::json;

use super::Citing;
use crate::failure::{Failure, printable, show};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  truename rules prereq my-rules \"Brawn 3, Sea Legs or Angling 2 ranks\"
  truename rules prereq my-rules \"Sea Legs\" --character angler.toml")]
pub struct Options {
    /// The rulebook's folder
    book: PathBuf,
    /// The line, such as "Str 13, Dodge or Mobility"
    text: String,
    /// The book in which the line is written
    #[arg(long, value_name = "PUBLISHER!SOURCE", value_parser = Citing::parse)]
    from: Option<Citing>,
    /// A character's TOML file; fails unless the character meets the line
    #[arg(long, value_name = "FILE")]
    character: Option<PathBuf>,
    /// Print the tree as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let files = super::files(Some(&options.book));
    let book = super::load(&files)?;
    let (rules, from) = (book.rules(), Citing::origin(options.from.as_ref()));
    let tree =
        book.parse(&options.text, from).map_err(|limit| Failure::Message(limit.to_string()))?;
    let tree = tree.ok_or_else(|| Failure::Message("the line has no words".to_owned()))?;
    let character =
        options.character.as_ref().map(|path| character(&book, path, from)).transpose()?;
    let verdict = character.map(|character| character.check(rules, &tree));
    let (mut object, mut text) = (json::tree(rules, &tree), outline(rules, &tree, 0));
    if let Some(verdict) = &verdict {
        let (word, sentence, rest) = match verdict {
            Verdict::Met => ("met", "Met.", None),
            Verdict::Unmet(missing) => ("unmet", "Not met. Missing:", Some(("missing", missing))),
            Verdict::Unknown(open) => {
                ("unknown", "Unknown. It depends on:", Some(("depends_on", open)))
            }
        };
        object["verdict"] = word.into();
        text += &format!("\n{sentence}\n");
        if let Some((key, rest)) = rest {
            object[key] = json::tree(rules, rest);
            text += &outline(rules, rest, 1);
        }
    }
    write!(
        io::stdout(),
        "{}",
        if options.json { format!("{object}\n") } else { printable(&text) }
    )?;
    if verdict.is_none_or(|verdict| verdict == Verdict::Met) {
        Ok(())
    } else {
        Err(Failure::Reported)
    }
}

fn character(book: &Book, path: &Path, from: Origin) -> Result<Character, Failure> {
    let bytes = fs::read(path).map_err(|error| Failure::at(path, &error))?;
    let (text, name) = (encoding_rs::UTF_8.decode(&bytes).0, path.display().to_string());
    book.character(&name, &text, from).map_err(|errors| {
        show(&errors, |error| error.render(&name, Some(&text), true));
        Failure::Reported
    })
}

fn outline(rules: &Rulebook, tree: &Tree, depth: usize) -> String {
    let (title, parts) = match tree {
        Tree::All(parts) => ("all of".to_owned(), &parts[..]),
        Tree::Any(count, parts) => (format!("{} of", spell(*count)), &parts[..]),
        Tree::Leaf(leaf) => (format!("{tree}{}", meaning(rules, leaf)), &[][..]),
    };
    let parts: String = parts.iter().map(|part| outline(rules, part, depth + 1)).collect();
    format!("{}{title}\n{parts}", "  ".repeat(depth))
}

fn meaning(rules: &Rulebook, leaf: &Leaf) -> String {
    let target = match &leaf.target {
        Resolution::Found(entry) => rules.id(*entry).to_owned(),
        Resolution::Ambiguous(entries) => format!("ambiguous: {}", super::ids(rules, entries)),
        Resolution::None if leaf.minimum.is_some() => leaf.name.clone(),
        Resolution::None => return String::new(),
    };
    let negation = if leaf.negated { "not " } else { "" };
    let choice = leaf.choice.as_ref().map(|choice| format!(" ({choice})")).unwrap_or_default();
    let minimum = leaf.minimum.map(|minimum| format!(", at least {minimum}")).unwrap_or_default();
    format!(" -> {negation}{target}{choice}{minimum}")
}
