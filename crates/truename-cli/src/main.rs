//! The `truename` command. It handles arguments and the terminal; the libraries do the rest.

mod failure;
mod play;
mod worlds;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Turns what players type into the things they mean.
#[derive(Parser)]
#[command(name = "truename", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a world, or the built-in game
    Play(play::Options),
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Play(options) => play::run(&options),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
