//! `truename map`: a drawing of a world's rooms.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::failure::Failure;
use crate::output::write_together;
use crate::worlds;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  truename map my-world --out map.svg
  truename map > built-in-game.svg")]
pub struct Options {
    /// The world's folder [default: the built-in game]
    world: Option<PathBuf>,
    /// Write to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    // A slip of the Tab key must not put a drawing in place of `world.toml`.
    if let Some(path) = &options.out
        && !path.extension().is_some_and(|own| own.eq_ignore_ascii_case("svg"))
    {
        let path = path.display();
        return Err(Failure::Message(format!("a map is SVG, so {path} should end in .svg")));
    }
    let game = worlds::load(&worlds::sources(options.world.as_deref()))?;
    let svg = truename_world::internal::map(&game);
    match &options.out {
        Some(path) => write_together(&[(path.clone(), svg.into_bytes())], std::iter::empty()),
        None => Ok(io::stdout().write_all(svg.as_bytes())?),
    }
}
