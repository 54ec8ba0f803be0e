//! `truename admin`

use std::io::{self, Write};
use std::path::PathBuf;

use truename::names::fold;
use truename_server::passwords;
use truename_world::Accounts;

use crate::failure::{Failure, printable};
use crate::{serve, worlds};

#[derive(clap::Args)]
#[command(after_help = "These are safe while the server runs, and reach it within a second.

Examples:
  truename admin staff ann                          in the built-in game
  truename admin password ann --world my-world      in a world's usual database
  truename admin backup monday.db --db my-world.db")]
pub struct Options {
    #[command(subcommand)]
    task: Task,
    /// The server's database
    #[arg(long, value_name = "FILE", global = true)]
    db: Option<PathBuf>,
    /// The world whose usual database is meant [default: the built-in game]
    #[arg(long, value_name = "DIR", global = true, conflicts_with = "db")]
    world: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Task {
    /// List the accounts
    List,
    /// Give a player the staff commands
    Staff {
        /// The character's name
        name: String,
        /// Take them away instead
        #[arg(long)]
        revoke: bool,
    },
    /// Give a player a new, random password, and end their session
    Password {
        /// The character's name
        name: String,
    },
    /// Copy the database, as it is at one moment, to a new file
    Backup {
        /// The file to make
        file: PathBuf,
    },
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let path = match &options.db {
        Some(path) => path.clone(),
        None => serve::usual_database(&worlds::load(&worlds::sources(options.world.as_deref()))?),
    };
    if !path.exists() {
        return Err(Failure::Message(format!(
            "there is no database at {}; name your world with --world, or its database with --db",
            path.display()
        )));
    }
    let accounts = Accounts::open(&path)?;
    let found = |is_found: bool, name: &str| {
        let missing = || {
            Failure::Message(format!(
                "{} has no account called `{}`",
                path.display(),
                printable(name)
            ))
        };
        is_found.then_some(()).ok_or_else(missing)
    };
    let result = match &options.task {
        Task::List => {
            let lines = accounts
                .all()?
                .into_iter()
                .map(|one| one.name + if one.is_staff { " (staff)\n" } else { "\n" });
            lines.collect()
        }
        Task::Staff { name, revoke } => {
            found(accounts.set_staff(&fold(name), !revoke)?, name)?;
            format!("{name} is {} staff.\n", if *revoke { "no longer" } else { "now" })
        }
        Task::Password { name } => {
            let password = passwords::random().map_err(Failure::Message)?;
            let hash = passwords::hash(&password).map_err(Failure::Message)?;
            found(accounts.set_password(&fold(name), None, &hash)?, name)?;
            format!("{password}\n")
        }
        Task::Backup { file } => {
            accounts.back_up(file)?;
            format!("Backed up to {}.\n", file.display())
        }
    };
    Ok(write!(io::stdout(), "{}", printable(&result))?)
}
