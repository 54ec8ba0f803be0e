//! `truename play`: one player, on a terminal or through a pipe.

mod json;
mod piped;
mod screen;
mod terminal;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use truename_world::{Reply, SaveFolder, Solo};

use crate::failure::{Failure, printable, warn};
use crate::worlds;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truename play                           play the built-in game
  truename play my-world --staff          play a world, with the commands to build it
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
    /// Start the world's random numbers here, so that play repeats
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Grant the staff commands, such as @teleport and @reload
    #[arg(long)]
    staff: bool,
    /// Say which of the world's hooks run, and which of them refuse
    #[arg(long)]
    trace: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    // A slip of the Tab key must not put the state in place of `world.toml`.
    if let Some(path) = &options.state
        && path.extension().is_some_and(|own| own == "toml" || own == "luau" || own == "md")
    {
        let path = path.display();
        return Err(Failure::Message(format!("the state is JSON, so {path} should end in .json")));
    }
    let mut game = worlds::load(&worlds::sources(options.world.as_deref()))?;
    game.set_seed(options.seed.unwrap_or_else(|| RandomState::new().hash_one(())));
    game.set_staff(game.player(), options.staff);
    game.set_tracing(options.trace);
    let saves = SaveFolder { folder: worlds::data_path(&game, "saves"), anywhere: true };
    let mut solo = Solo::new(game, saves);
    let played = if !options.json && io::stdin().is_terminal() && io::stdout().is_terminal() {
        terminal::play(&mut solo)
    } else {
        piped::play(&mut solo, options.json)
    };
    if let Some(path) = &options.state {
        std::fs::write(path, format!("{}\n", json::state(solo.game())))
            .map_err(|error| Failure::at(path, &error))?;
    }
    played
}

/// Passes on what scripts printed, and why any failed.
fn tell_the_author(reply: &Reply) {
    for note in &reply.notes {
        warn(&printable(note));
    }
}
