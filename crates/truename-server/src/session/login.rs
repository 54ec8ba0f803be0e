//! Logging in. No password that is given here goes further than this file.

use std::io;
use std::sync::Arc;

use tokio::sync::OwnedSemaphorePermit;
use tracing::info;
use truename::internal::clean;
use truename::names::fold;
use truename_world::Passage;

use super::{Link, Received, Session};
use crate::messages::RefusalCause::{Busy, Mismatch, Password};
use crate::messages::{CheckedLogin, Client, Input, KnownAccount, Output, Refusal};
use crate::passwords::{self, Fingerprint};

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
    client: Client,
}

/// What to do, or what to tell the player instead.
pub type Attempt<T> = io::Result<Result<T, String>>;

fn first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Does slow work on a password.
pub async fn hashing<T: Send + 'static>(
    turn: OwnedSemaphorePermit,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, String> {
    let done = tokio::task::spawn_blocking(move || {
        // Held here, so that a player who leaves does not free it while the work goes on.
        let _turn = turn;
        work()
    });
    done.await.map_err(|_| STOPPING.to_owned())
}

impl<L: Link> Session<L> {
    /// The name of the character that was entered, unless the player left instead.
    pub(super) async fn log_in(&mut self) -> io::Result<Option<String>> {
        let banner = vec![Passage::heading(&self.shared.title), Passage::plain(HOW)];
        self.write(vec![Output::Banner(banner), Output::READY]).await?;
        loop {
            let credentials = match self.receive(&Output::READY).await? {
                Received::Login { name, password, is_new, client } => {
                    Ok(Credentials { name: clean(&name), password, is_new, client })
                }
                Received::Line(line) if clean(&line).eq_ignore_ascii_case("quit") => {
                    let close = Output::Close { reason: "Goodbye.".to_owned(), may_return: false };
                    self.write(vec![close]).await?;
                    return Ok(None);
                }
                Received::Line(line) => self.credentials(&clean(&line)).await?,
                _ => Err(HOW.to_owned()),
            };
            let entered = match credentials {
                Ok(credentials) => self.enter(credentials).await.map_err(Output::Refused),
                Err(reason) => Err(Output::text(&reason)),
            };
            match entered {
                Ok(name) => {
                    self.write(vec![Output::Entered]).await?;
                    return Ok(Some(name));
                }
                Err(refusal) => self.write(vec![refusal, Output::READY]).await?,
            }
        }
    }

    pub(super) async fn ask(
        &mut self,
        question: &'static str,
        is_secret: bool,
    ) -> io::Result<String> {
        let prompt = Output::Ask { question, is_secret };
        self.write(vec![prompt.clone()]).await?;
        Ok(match self.receive(&prompt).await? {
            Received::Line(line) => clean(&line),
            _ => String::new(),
        })
    }

    /// It is asked twice even if it will not do, since the second answer may have been typed ahead.
    pub(super) async fn ask_new_password(&mut self) -> Attempt<String> {
        let password = self.ask("Choose a password:", true).await?;
        if self.ask("Type it again:", true).await? != password {
            return Ok(Err("Those were not the same.".to_owned()));
        }
        Ok(passwords::check_new(&password).map(|()| password))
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
            ("", true) => match self.check_name(&name).await {
                Ok(()) => self.ask_new_password().await?,
                Err(refusal) => Err(refusal.reason),
            },
            ("", false) => Ok(self.ask("Password:", true).await?),
            _ => Ok(password.to_owned()),
        };
        Ok(password.map(|password| Credentials {
            name,
            password,
            is_new,
            client: Client::default(),
        }))
    }

    pub(super) async fn turn_to_hash(&mut self) -> Result<OwnedSemaphorePermit, String> {
        Arc::clone(&self.shared.hashers).acquire_owned().await.map_err(|_| STOPPING.to_owned())
    }

    /// The account's hash, if this is its password.
    pub(super) async fn check_password(
        &mut self,
        name: &str,
        password: String,
    ) -> Result<String, Refusal> {
        let account =
            self.ask_host(|answer| Input::LookUp { name: name.to_owned(), answer }).await?;
        let source =
            self.permit.login_source(fold(name), account.as_ref().and_then(|own| own.last_address));
        if !self.permit.may_try_a_password(&source) {
            return Err(Busy.because(TOO_MANY_TRIES));
        }
        // Asked only when its turn has come, so that guesses sent all at once are counted too.
        let turn = self.turn_to_hash().await?;
        if self.permit.is_guessing(&source) {
            return Err(Busy.because(TOO_MANY_TRIES));
        }
        let Some(KnownAccount { hash, .. }) = account else {
            // The name is not logged, since it may be a password in the wrong place.
            info!(address = %self.permit.address, "no such account");
            self.permit.note_wrong_password(source);
            return Err(Mismatch.because(WRONG));
        };
        let known = hash.clone();
        if hashing(turn, move || passwords::verify(&password, &known)).await? {
            return Ok(hash);
        }
        info!(name, address = %self.permit.address, "wrong password");
        self.permit.note_wrong_password(source);
        Err(Mismatch.because(WRONG))
    }

    async fn check_name(&mut self, name: &str) -> Result<(), Refusal> {
        let (name, address) = (name.to_owned(), self.permit.address);
        self.ask_host(|answer| Input::CheckName { name, address, answer }).await
    }

    async fn enter(
        &mut self,
        Credentials { name, password, is_new, client }: Credentials,
    ) -> Result<String, Refusal> {
        self.password = Some(Fingerprint::of(&password));
        let hash = if is_new {
            self.check_name(&name).await?;
            passwords::check_new(&password).map_err(|reason| Password.because(reason))?;
            if !self.permit.may_make_an_account() {
                return Err(Busy.because(TOO_MANY_ACCOUNTS));
            }
            hashing(self.turn_to_hash().await?, move || passwords::hash(&password)).await??
        } else {
            self.check_password(&name, password).await?
        };
        let login = CheckedLogin {
            id: self.id,
            name: name.clone(),
            address: self.permit.address,
            hash,
            is_new,
            client,
            wants_status: self.link.wants_status(),
            is_on_the_web: L::IS_ON_THE_WEB,
            mailbox: self.mailbox.clone(),
        };
        self.ask_host(|answer| Input::Enter { login, answer }).await?;
        info!(name, address = %self.permit.address, is_new, "entered");
        Ok(name)
    }
}
