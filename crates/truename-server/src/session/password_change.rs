//! `@password`, once the game has recognised it.

use std::io;

use tokio::time::timeout;
use tracing::info;

use super::login::{Attempt, hashing};
use super::{LONGEST_LOGIN, Link, Session};
use crate::messages::{Input, Output};
use crate::passwords::{self, Fingerprint};

const HOW: &str = "Type \"@password OLD NEW\", or just \"@password\" to be asked.";
const TOO_SLOW: &str = "You took too long to answer. Your password was not changed.";

/// `OLD NEW`, or as on a MUSH `OLD=NEW`.
fn old_and_new(arguments: &str) -> Option<(String, String)> {
    let words: Vec<&str> = arguments.split_whitespace().filter(|word| *word != "=").collect();
    let (old, new) = match words[..] {
        [old, new] => (old, new),
        [both] => both.split_once('=').filter(|(_, new)| !new.contains('='))?,
        _ => return None,
    };
    Some((old.to_owned(), new.to_owned()))
}

impl<L: Link> Session<L> {
    /// The game quotes what it does not understand, and logs what staff type.
    pub(super) fn would_show_the_password(&self, line: &str) -> bool {
        let is_a_change = || {
            let line = line.trim_start_matches([' ', '/', '+', '&']).to_lowercase();
            line.starts_with("password ")
                || line.starts_with("@pa")
                || line.contains(". @password ")
        };
        self.password.as_ref().is_some_and(|password| password.is_in(line)) && !is_a_change()
    }

    pub(super) async fn change_password(&mut self, name: &str, arguments: &str) -> io::Result<()> {
        let given = if arguments.is_empty() {
            let Ok(answers) = timeout(LONGEST_LOGIN, self.ask_old_and_new()).await else {
                // The session ends, or the rest of a half-typed password would be taken for a command.
                let close = Output::Close { reason: TOO_SLOW.to_owned(), may_return: true };
                self.write(vec![close]).await?;
                return Err(io::ErrorKind::TimedOut.into());
            };
            answers?
        } else {
            old_and_new(arguments).ok_or(HOW.to_owned())
        };
        let mut outputs = match self.replace_password(name, given).await {
            Ok(()) => {
                info!(name, "changed their password");
                vec![Output::text("Your password is changed."), Output::PasswordChanged]
            }
            Err(reason) => vec![Output::text(&format!("{reason} Nothing was changed."))],
        };
        outputs.push(Output::READY);
        self.write(outputs).await
    }

    /// All three questions are asked whatever the answers, since they may have been typed ahead.
    async fn ask_old_and_new(&mut self) -> Attempt<(String, String)> {
        let old = self.ask("Your present password:", true).await?;
        Ok(self.ask_new_password().await?.map(|new| (old, new)))
    }

    async fn replace_password(
        &mut self,
        name: &str,
        given: Result<(String, String), String>,
    ) -> Result<(), String> {
        let (id, (old, new)) = (self.id, given?);
        self.check_password(name, old).await.map_err(|refusal| refusal.reason)?;
        let fingerprint = Fingerprint::of(&new);
        let hash = hashing(self.turn_to_hash().await?, move || passwords::hash(&new)).await??;
        self.ask_host(|answer| Input::SetPassword { id, hash, answer }).await?;
        self.password = Some(fingerprint);
        Ok(())
    }
}
