//! Logging in, and changing a password. No password goes further than this file.

use std::io;
use std::sync::Arc;

use tokio::sync::OwnedSemaphorePermit;
use tracing::info;
use truename::command::clean;
use truename_world::Passage;

use crate::passwords;
use crate::post::{Entrant, Input, Output};
use crate::session::{Heard, Link, Session};

pub const ASK_OLD_PASSWORD: Output =
    Output::Ask { question: "Your present password:", is_secret: true };

const HOW: &str = "To play, type: connect NAME PASSWORD\nTo make a character, type: create NAME PASSWORD\nLeave the password out to type it unseen.";
const STOPPING: &str = "The server is stopping.";
const WRONG: &str = "That name and password do not match.";
const TOO_MANY_TRIES: &str = "There have been too many tries from your address. Wait a minute.";
const TOO_MANY_ACCOUNTS: &str =
    "Too many characters have been made from your address. Try again later.";

struct Credentials {
    name: String,
    password: String,
    is_new: bool,
}

/// What to do, or what to tell the player instead.
type Attempt<T> = io::Result<Result<T, String>>;

fn first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// What follows `@password` or a start of it, if anything does. Such a line must not reach the game,
/// which keeps each player's last for `again`. Later in a chain it has no arguments that would work.
pub fn password_arguments(line: &str) -> Option<String> {
    let line = clean(Some(line).filter(|line| line.contains('@'))?);
    line.match_indices('@').find_map(|(at, _)| {
        let (verb, rest) = first_word(&line[at..]);
        let is_verb = verb.len() >= 3 && "@password".starts_with(&verb.to_lowercase());
        let before = line[..at].trim_end();
        let is_chained = [".", ";", ",", " then", " and"].iter().any(|end| before.ends_with(end));
        let arguments = if before.is_empty() { Some(rest) } else { is_chained.then_some("") };
        arguments.filter(|_| is_verb && !rest.is_empty()).map(str::to_owned)
    })
}

/// Does slow work on a password.
async fn hashing<T: Send + 'static>(
    turn: OwnedSemaphorePermit,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, String> {
    let done = tokio::task::spawn_blocking(move || (work(), turn).0).await;
    done.map_err(|_| STOPPING.to_owned())
}

impl<L: Link> Session<L> {
    /// The name of the character that was entered, unless the player left instead.
    pub async fn log_in(&mut self) -> io::Result<Option<String>> {
        let banner = vec![Passage::heading(&self.shared.title), Passage::plain(HOW)];
        self.write(vec![Output::Banner(banner), Output::READY]).await?;
        loop {
            let credentials = match self.hear(&Output::READY).await? {
                Heard::Login { name, password, is_new } => {
                    Ok(Credentials { name: clean(&name), password, is_new })
                }
                Heard::Line(line) if clean(&line).eq_ignore_ascii_case("quit") => {
                    return self
                        .write(vec![Output::text("Goodbye."), Output::Close { may_return: false }])
                        .await
                        .map(|()| None);
                }
                Heard::Line(line) => self.credentials(&clean(&line)).await?,
                _ => Err(HOW.to_owned()),
            };
            let entered = match credentials {
                Ok(credentials) => self.enter(credentials).await,
                Err(reason) => Err(reason),
            };
            match entered {
                Ok(name) => return self.write(vec![Output::Entered]).await.map(|()| Some(name)),
                Err(reason) => self.write(vec![Output::text(&reason), Output::READY]).await?,
            }
        }
    }

    async fn answer(&mut self, prompt: &Output) -> io::Result<String> {
        Ok(if let Heard::Line(line) = self.hear(prompt).await? {
            clean(&line)
        } else {
            String::new()
        })
    }

    async fn ask(&mut self, question: &'static str, is_secret: bool) -> io::Result<String> {
        let prompt = Output::Ask { question, is_secret };
        self.write(vec![prompt.clone()]).await?;
        self.answer(&prompt).await
    }

    async fn ask_new_password(&mut self) -> Attempt<String> {
        let password = self.ask("Choose a password:", true).await?;
        if let Err(reason) = passwords::vet(&password) {
            return Ok(Err(reason));
        }
        let is_same = self.ask("Type it again:", true).await? == password;
        Ok(is_same.then_some(password).ok_or("Those were not the same.".to_owned()))
    }

    /// Reads `connect ann secret`, or any start of it, and asks for the rest. A name alone will do.
    async fn credentials(&mut self, line: &str) -> Attempt<Credentials> {
        let (verb, rest) = first_word(line);
        let begins = |whole: &str| verb.len() >= 2 && whole.starts_with(&verb.to_lowercase());
        let (is_new, rest) = match verb {
            _ if begins("create") => (true, rest),
            _ if begins("connect") => (false, rest),
            "" | "help" | "look" | "who" | "?" => return Ok(Err(HOW.to_owned())),
            _ if rest.is_empty() => (false, line),
            _ => return Ok(Err(HOW.to_owned())),
        };
        let (name, password) = first_word(rest);
        let name = if name.is_empty() { self.ask("Name:", false).await? } else { name.to_owned() };
        let password = match (password, is_new) {
            ("", true) => {
                match self.consult(|answer| Input::Vet { name: name.clone(), answer }).await {
                    Ok(()) => self.ask_new_password().await?,
                    Err(reason) => Err(reason),
                }
            }
            ("", false) => Ok(self.ask("Password:", true).await?),
            _ => Ok(password.to_owned()),
        };
        Ok(password.map(|password| Credentials { name, password, is_new }))
    }

    async fn turn_to_hash(&mut self) -> Result<OwnedSemaphorePermit, String> {
        Arc::clone(&self.shared.hashers).acquire_owned().await.map_err(|_| STOPPING.to_owned())
    }

    /// The account's hash, if this is its password.
    async fn check(&mut self, name: &str, password: String) -> Result<String, String> {
        self.pass.may_try_a_password().then_some(()).ok_or(TOO_MANY_TRIES)?;
        let hash = self.consult(|answer| Input::LookUp { name: name.to_owned(), answer }).await?;
        // Asked only when its turn has come, so that guesses sent all at once are counted too.
        let turn = self.turn_to_hash().await?;
        (!self.pass.is_guessing()).then_some(()).ok_or(TOO_MANY_TRIES)?;
        let Some(hash) = hash else {
            // The name is not logged, since it may be a password in the wrong place.
            info!(address = %self.pass.address, "no such account");
            self.pass.note_wrong_password();
            return Err(WRONG.to_owned());
        };
        let verified =
            hashing(turn, move || passwords::verify(&password, &hash).then_some(hash)).await?;
        verified.ok_or(WRONG.to_owned()).inspect_err(|_| {
            info!(name, address = %self.pass.address, "wrong password");
            self.pass.note_wrong_password();
        })
    }

    async fn enter(
        &mut self,
        Credentials { name, password, is_new }: Credentials,
    ) -> Result<String, String> {
        let hash = if is_new {
            self.consult(|answer| Input::Vet { name: name.clone(), answer }).await?;
            passwords::vet(&password)?;
            self.pass.may_make_an_account().then_some(()).ok_or(TOO_MANY_ACCOUNTS)?;
            hashing(self.turn_to_hash().await?, move || passwords::hash(&password)).await??
        } else {
            self.check(&name, password).await?
        };
        let (wants_status, mailbox) = (self.link.wants_status(), self.mailbox.clone());
        let entrant =
            Entrant { id: self.id, name: name.clone(), hash, is_new, wants_status, mailbox };
        self.consult(|answer| Input::Enter { entrant, answer }).await?;
        info!(name, address = %self.pass.address, is_new, "entered");
        Ok(name)
    }

    /// Goes on from [`ASK_OLD_PASSWORD`], which has been sent.
    pub async fn ask_for_passwords(&mut self, name: &str) -> io::Result<()> {
        let old = self.answer(&ASK_OLD_PASSWORD).await?;
        let new = match self.check(name, old).await {
            Ok(_) => self.ask_new_password().await?,
            Err(reason) => Err(reason),
        };
        self.set_password(name, new).await
    }

    /// `OLD NEW`, or as on a MUSH `OLD=NEW`.
    pub async fn change_password(&mut self, name: &str, arguments: String) -> io::Result<()> {
        let words: Vec<&str> = arguments.split_whitespace().filter(|word| *word != "=").collect();
        let pair = match words[..] {
            [old, new] => Some((old, new)),
            [both] => both.split_once('=').filter(|(_, new)| !new.contains('=')),
            _ => None,
        };
        let new = match pair {
            Some((old, new)) => self.check(name, old.to_owned()).await.map(|_| new.to_owned()),
            None => {
                Err("Type \"@password OLD NEW\", or just \"@password\" to be asked.".to_owned())
            }
        };
        self.set_password(name, new).await
    }

    async fn set_password(
        &mut self,
        name: &str,
        password: Result<String, String>,
    ) -> io::Result<()> {
        let changed = async {
            let (id, password) = (self.id, password?);
            let hash =
                hashing(self.turn_to_hash().await?, move || passwords::hash(&password)).await??;
            self.consult(|answer| Input::SetPassword { id, hash, answer }).await
        };
        let mut outputs = match changed.await {
            Ok(()) => {
                info!(name, "changed their password");
                vec![Output::text("Your password is changed."), Output::PasswordChanged]
            }
            Err(reason) => vec![Output::text(&format!("{reason} Nothing was changed."))],
        };
        outputs.push(Output::READY);
        self.write(outputs).await
    }
}
