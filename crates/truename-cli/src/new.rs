//! `truename new`: a small world or rulebook to start from.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use truename::internal::capitalise;
use uuid::Uuid;

use crate::failure::Failure;

#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  truename new world my-game
  truename new rulebook my-rules")]
pub enum What {
    /// Make a folder with a small world in it, ready to play
    World {
        /// The folder, which must be new or empty
        folder: PathBuf,
    },
    /// Make a folder with a small rulebook in it, ready to link
    Rulebook {
        /// The folder, which must be new or empty
        folder: PathBuf,
    },
}

pub fn run(what: &What) -> Result<(), Failure> {
    let (What::World { folder } | What::Rulebook { folder }) = what;
    let shown = folder.display().to_string();
    let shown = if shown.contains(' ') { format!("\"{shown}\"") } else { shown };
    let next_steps = match what {
        What::World { .. } => {
            let world = named_after(folder, include_str!("../templates/world/world.toml"))?;
            let world = world.replacen("NEW-IFID", &new_ifid(), 1);
            let files = [
                ("world.toml", &*world),
                ("game.luau", include_str!("../templates/world/game.luau")),
                ("tests/walkthrough.txt", include_str!("../templates/world/tests/walkthrough.txt")),
                ("truename.d.luau", truename_world::internal::TYPE_DEFINITIONS),
                ("world.schema.json", &truename_world::internal::schema()),
                (".vscode/settings.json", include_str!("../templates/world/settings.json")),
            ];
            write_all(folder, &files)?;
            format!(
                "Made a world in {shown}. Edit world.toml and game.luau there, then:\n  truename play {shown}\n  truename check {shown}\n  truename test {shown}\n  truename publish {shown} --out game.html"
            )
        }
        What::Rulebook { .. } => {
            let settings =
                named_after(folder, include_str!("../templates/rulebook/rulebook.toml"))?;
            let rules = include_str!("../templates/rulebook/rules.md");
            write_all(folder, &[("rulebook.toml", &settings), ("rules.md", rules)])?;
            format!(
                "Made a rulebook in {shown}. Edit rules.md there, then:\n  truename check {shown}\n  truename rules link {shown} --out site"
            )
        }
    };
    Ok(writeln!(io::stdout(), "{next_steps}")?)
}

/// An identifier for a new game, which no other has.
pub fn new_ifid() -> String {
    Uuid::new_v4().to_string().to_uppercase()
}

/// A template with the folder's name as its title and identifier.
fn named_after(folder: &Path, template: &str) -> Result<String, Failure> {
    let absolute = std::path::absolute(folder).map_err(|error| Failure::at(folder, &error))?;
    let name = absolute.file_name().unwrap_or_default().to_string_lossy();
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let words = if words.is_empty() { vec!["my", "world"] } else { words };
    let title_case = |word: &&str| {
        if ["of", "the", "and", "a", "in"].contains(word) {
            (*word).to_owned()
        } else {
            capitalise(word)
        }
    };
    let title = capitalise(&words.iter().map(title_case).collect::<Vec<_>>().join(" "));
    let identified = template.replacen("IDENTIFIER", &words.join("-").to_lowercase(), 1);
    Ok(identified.replacen("TITLE", &title, 1))
}

fn write_all(folder: &Path, files: &[(&str, &str)]) -> Result<(), Failure> {
    let is_in_the_way =
        |entry: fs::DirEntry| entry.file_name() != ".git" && entry.file_name() != ".DS_Store";
    if fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(is_in_the_way)) {
        return Err(Failure::Message(format!(
            "{} is not empty, so nothing was written",
            folder.display()
        )));
    }
    for (name, text) in files {
        let path = folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text));
        written.map_err(|error| Failure::at(&path, &error))?;
    }
    Ok(())
}
