//! `truename admin`: changing a server's accounts, and backing up its database.

use std::io::{self, Write};
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use truename::names::fold;
use truename_server::{IpNet, passwords};
use truename_world::StoreFault;
use truename_world::internal::{Accounts, restore_backup};

use crate::failure::{Failure, printable};
use crate::{serve, worlds};

#[derive(clap::Args)]
#[command(
    after_help = "All but `restore` are safe while the server runs, and reach it within a second.

Examples:
  truename admin staff ann                          in the built-in game
  truename admin password ann --world my-world      in a world's usual database
  truename admin ban bob 7d spamming --db my-world.db
  truename admin backup monday.db --db my-world.db
  truename admin restore monday.db --db my-world.db"
)]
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
    #[command(flatten)]
    Live(LiveTask),
    /// Go back to a backup, keeping the present database beside it. Stop the server first
    Restore {
        /// The backup, which is left as it is
        file: PathBuf,
    },
}

/// Those that need the database to be there, and can share it with a server.
#[derive(clap::Subcommand)]
enum LiveTask {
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
    /// Keep out an account, an address or a range of addresses
    Ban {
        /// A character's name, 192.0.2.7 or 192.0.2.0/24
        whom: String,
        /// A time, a reason or both, as in: 7d spamming [default: for good]
        terms: Vec<String>,
    },
    /// Lift a ban
    Unban {
        /// The name or address that is banned
        whom: String,
    },
    /// Show all that staff have done
    Log,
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
    let result = match &options.task {
        Task::Live(task) => run_live(task, &path)?,
        Task::Restore { file } => restore(file, &path)?,
    };
    Ok(write!(io::stdout(), "{}", printable(&result))?)
}

fn restore(backup: &Path, path: &Path) -> Result<String, Failure> {
    let kept = restore_backup(backup, path).map_err(|error| match error.cause {
        StoreFault::InUse => {
            Failure::Message(format!("{} is in use; stop its server first", path.display()))
        }
        _ => error.into(),
    })?;
    let mut said = format!("Restored {} from {}.\n", path.display(), backup.display());
    if let Some(kept) = kept {
        said += &format!("What was there is kept as {}.\n", kept.display());
    }
    Ok(said)
}

fn refusal(message: String) -> Failure {
    Failure::Message(printable(&message))
}

fn run_live(task: &LiveTask, path: &Path) -> Result<String, Failure> {
    if !path.exists() {
        return Err(Failure::Message(format!(
            "there is no database at {}; name your world with --world, or its database with --db",
            path.display()
        )));
    }
    let accounts = Accounts::open(path)?;
    let require_account = |exists: bool, name: &str| {
        if exists {
            return Ok(());
        }
        Err(refusal(format!("{} has no account called `{name}`", path.display())))
    };
    Ok(match task {
        LiveTask::List => {
            let lines = accounts
                .all()?
                .into_iter()
                .map(|one| one.name + if one.is_staff { " (staff)\n" } else { "\n" });
            lines.collect()
        }
        LiveTask::Staff { name, revoke } => {
            require_account(accounts.set_staff(&fold(name), !revoke)?, name)?;
            accounts.log(&format!("staff {name}{}", if *revoke { " --revoke" } else { "" }))?;
            format!("{name} is {} staff.\n", if *revoke { "no longer" } else { "now" })
        }
        LiveTask::Password { name } => {
            let password = passwords::random().map_err(Failure::Message)?;
            let hash = passwords::hash(&password).map_err(Failure::Message)?;
            require_account(accounts.set_password(&fold(name), None, &hash)?, name)?;
            accounts.log(&format!("password {name}"))?;
            format!("{password}\n")
        }
        LiveTask::Ban { whom, terms } => {
            let is_address = whom.parse::<IpAddr>().is_ok() || whom.parse::<IpNet>().is_ok();
            let account = accounts.get(&fold(whom))?;
            require_account(is_address || account.is_some(), whom)?;
            let terms = terms.join(" ");
            if account.is_some_and(|account| account.is_staff) {
                return Err(refusal(format!(
                    "no ban applies to staff; revoke that from {whom} first"
                )));
            }
            let Some(shown) = accounts.ban(whom, &terms)? else {
                return Err(refusal(format!(
                    "`{terms}` does not start with a time, such as 30m or 7d"
                )));
            };
            accounts.log(format!("ban {whom} {terms}").trim_end())?;
            format!("{whom} is banned{shown}.\n")
        }
        LiveTask::Unban { whom } => {
            if !accounts.unban(whom)? {
                return Err(refusal(format!("there is no ban on `{whom}`")));
            }
            accounts.log(&format!("unban {whom}"))?;
            format!("{whom} is no longer banned.\n")
        }
        LiveTask::Log => {
            let notes = accounts.staff_log()?.into_iter();
            notes.map(|note| format!("{} {}: {}\n", note.date(), note.account, note.text)).collect()
        }
        LiveTask::Backup { file } => {
            accounts.back_up(file)?;
            format!("Backed up to {}.\n", file.display())
        }
    })
}
