//! `truename play`

mod json;
mod piped;
mod terminal;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use crate::failure::Failure;
use crate::worlds;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truename play                           play the built-in game
  truename play my-world                  play the world in a folder
  echo 'take all' | truename play --json  drive a game from a program")]
pub struct Options {
    /// The world's folder [default: the built-in game]
    world: Option<PathBuf>,
    /// Print one JSON object for the opening, then one for each line
    #[arg(long)]
    json: bool,
    /// When play ends, write where everything is to this file, as JSON
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let mut game = worlds::load(&worlds::sources(options.world.as_deref()))?;
    let played = if !options.json && io::stdin().is_terminal() && io::stdout().is_terminal() {
        terminal::play(&mut game)
    } else {
        piped::play(&mut game, options.json)
    };
    if let Some(path) = &options.state {
        std::fs::write(path, format!("{}\n", json::state(&game))).map_err(|error| {
            Failure::Message(format!("cannot write {}: {error}", path.display()))
        })?;
    }
    played
}
