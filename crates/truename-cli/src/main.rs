//! The `truename` command. It handles arguments and the terminal; the libraries do the rest.

mod admin;
mod check;
mod failure;
mod new;
mod output;
mod play;
mod rules;
mod serve;
mod test;
mod worlds;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Turns words into the things they mean.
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
    /// Host a world, or the built-in game, for many players
    Serve(serve::Options),
    /// Manage a server's accounts, and back up its database
    Admin(admin::Options),
    /// Start something of your own from a small example
    #[command(subcommand)]
    New(new::What),
    /// Find the mistakes in a world or a rulebook
    Check(check::Options),
    /// Replay a world's transcripts, and show what differs
    Test(test::Options),
    /// Link and search rulebooks
    #[command(subcommand)]
    Rules(rules::Command),
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Play(options) => play::run(&options),
        Command::Serve(options) => serve::run(&options),
        Command::Admin(options) => admin::run(&options),
        Command::New(what) => new::run(&what),
        Command::Check(options) => check::run(&options),
        Command::Test(options) => test::run(&options),
        Command::Rules(command) => rules::run(&command),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
