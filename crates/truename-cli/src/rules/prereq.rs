//! `truename rules prereq`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;
use truename::names::numbers::spell;
use truename::rules::{Character, Leaf, Origin, Resolution, Rulebook, Tree, Verdict};
use truename_books::internal::json;
use truename_books::{Book, Files};

use super::CitingBook;
use crate::failure::{Failure, printable, show};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  truename rules prereq my-rules \"Brawn 3, Sea Legs or Angling 2 ranks\"
  truename rules prereq my-rules \"Sea Legs\" --character angler.toml")]
pub struct PrereqOptions {
    /// The rulebook's folder
    book: PathBuf,
    /// The line, such as "Str 13, Dodge or Mobility"
    text: String,
    /// The book in which the line is written
    #[arg(long, value_name = "PUBLISHER!SOURCE", value_parser = CitingBook::parse)]
    from: Option<CitingBook>,
    /// A character's TOML file; fails unless the character meets the line
    #[arg(long, value_name = "FILE")]
    character: Option<PathBuf>,
    /// Print the tree as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &PrereqOptions) -> Result<(), Failure> {
    let book = super::load(&Files::read(&options.book))?;
    let (rules, from) = (book.rules(), CitingBook::origin(options.from.as_ref()));
    let tree = match book.parse(&options.text, from) {
        Ok(Some(tree)) => tree,
        Ok(None) => return Err(Failure::Message("the line has no words".to_owned())),
        Err(limit) => return Err(Failure::Message(limit.to_string())),
    };
    let verdict = match &options.character {
        Some(path) => Some(read_character(&book, path, from)?.check(rules, &tree)),
        None => None,
    };
    if options.json {
        writeln!(io::stdout(), "{}", as_json(rules, &tree, verdict.as_ref()))?;
    } else {
        write!(io::stdout(), "{}", printable(&as_text(rules, &tree, verdict.as_ref())))?;
    }
    match verdict {
        None | Some(Verdict::Met) => Ok(()),
        Some(_) => Err(Failure::Reported),
    }
}

fn as_json(rules: &Rulebook, tree: &Tree, verdict: Option<&Verdict>) -> Value {
    let mut object = json::tree(rules, tree);
    match verdict {
        None => {}
        Some(Verdict::Met) => object["verdict"] = "met".into(),
        Some(Verdict::Unmet(missing)) => {
            object["verdict"] = "unmet".into();
            object["missing"] = json::tree(rules, missing);
        }
        Some(Verdict::Unknown(open)) => {
            object["verdict"] = "unknown".into();
            object["depends_on"] = json::tree(rules, open);
        }
    }
    object
}

fn as_text(rules: &Rulebook, tree: &Tree, verdict: Option<&Verdict>) -> String {
    let text = outline(rules, tree, 0);
    match verdict {
        None => text,
        Some(Verdict::Met) => format!("{text}\nMet.\n"),
        Some(Verdict::Unmet(missing)) => {
            format!("{text}\nNot met. Missing:\n{}", outline(rules, missing, 1))
        }
        Some(Verdict::Unknown(open)) => {
            format!("{text}\nUnknown. It depends on:\n{}", outline(rules, open, 1))
        }
    }
}

fn read_character(book: &Book, path: &Path, from: Origin) -> Result<Character, Failure> {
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

/// ` -> feat.knack:quay!harbour (Rowing)`, or nothing for a requirement that is only text.
fn meaning(rules: &Rulebook, leaf: &Leaf) -> String {
    let target = match &leaf.target {
        Resolution::Found(entry) => rules.id(*entry).to_owned(),
        Resolution::Ambiguous(entries) => {
            format!("ambiguous: {}", super::joined_ids(rules, entries))
        }
        Resolution::None if leaf.minimum.is_some() => leaf.name.clone(),
        Resolution::None => return String::new(),
    };
    let negation = if leaf.negated { "not " } else { "" };
    let choice = leaf.choice.as_ref().map(|choice| format!(" ({choice})")).unwrap_or_default();
    let minimum = leaf.minimum.map(|minimum| format!(", at least {minimum}")).unwrap_or_default();
    format!(" -> {negation}{target}{choice}{minimum}")
}
