//! The `truename` command. It handles arguments and the terminal; the libraries do the rest.
//!
//! Each subcommand is a module with its `Options` and a `run`, which returns a `Failure` for `main` to
//! report.

mod admin;
mod check;
mod failure;
mod map;
mod new;
mod output;
mod play;
mod publish;
mod rules;
mod serve;
mod test;
mod worlds;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::failure::Failure;

/// Turns words into the things they mean.
#[derive(Parser)]
#[command(
    name = "truename",
    version,
    after_help = "\
Examples:
  truename play                     play the built-in game
  truename serve                    host it for MUD clients and browsers
  truename rules link --out site    make a site of the sample rulebook
  truename new world my-game        start a game of your own"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a world, or the built-in game
    Play(play::Options),
    /// Make a world, or the built-in game, into one web page that anyone can play
    Publish(publish::Options),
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
    /// Draw a world's rooms as SVG
    Map(map::Options),
    /// Link and search rulebooks
    #[command(subcommand)]
    Rules(rules::Command),
    /// Print a script with which your shell completes these commands
    #[command(after_help = "\
Examples:
  source <(truename completions bash)
  truename completions fish > ~/.config/fish/completions/truename.fish")]
    Completions {
        /// The shell
        shell: Shell,
    },
}

fn completions(shell: Shell) -> Result<(), Failure> {
    // The generator panics if it cannot write, as when the reader has gone.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "truename", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    // These answer by their exit code, so one that was cut short has not succeeded.
    let is_judging = matches!(
        command,
        Command::Check(_)
            | Command::Test(_)
            | Command::Rules(rules::Command::Find(_) | rules::Command::Prereq(_))
    );
    let result = match command {
        Command::Play(options) => play::run(&options),
        Command::Publish(options) => publish::run(&options),
        Command::Serve(options) => serve::run(&options),
        Command::Admin(options) => admin::run(&options),
        Command::New(what) => new::run(&what),
        Command::Check(options) => check::run(&options),
        Command::Test(options) => test::run(&options),
        Command::Map(options) => map::run(&options),
        Command::Rules(command) => rules::run(&command),
        Command::Completions { shell } => completions(shell),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) if failure.is_closed_pipe() && !is_judging => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
