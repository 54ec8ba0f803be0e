//! One connection's life, whatever it speaks.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, SystemTime};

use governor::DefaultDirectRateLimiter;
use governor::clock::Clock;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tracing::{debug, info};
use truename_world::internal::About;

use crate::admission::Pass;
use crate::passwords::Fingerprint;
use crate::post::{Answer, Client, ConnectionId, Input, Mailbox, Output};

/// How long anyone has to log in, or to answer a question about their password.
pub const PATIENCE: Duration = Duration::from_secs(120);
/// A client that takes nothing for this long has gone.
const LONGEST_WRITE: Duration = Duration::from_secs(60);
/// After this many reads in a row that hold no line, each further one is delayed.
const MOST_NOISE: usize = 64;
const NOISE_DELAY: Duration = Duration::from_millis(5);

const HAS_THE_PASSWORD: &str =
    "That line had your password in it, so it was dropped. To change it, type: @password";

/// What a client sent.
#[derive(Debug, PartialEq, Eq)]
pub enum Heard {
    Line(String),
    Complete(String),
    Login {
        name: String,
        password: String,
        is_new: bool,
        client: Client,
    },
    /// Something that cannot be a line, and why.
    Refused(String),
    /// Negotiation, or part of a line.
    Nothing,
}

/// A way of talking to a client.
pub trait Link: Send {
    /// If so, the client shows a line only when it is sent back, and has buttons.
    const IS_ON_THE_WEB: bool;

    /// Nothing is lost if this is cancelled. The end of the stream is an error.
    fn read(&mut self) -> impl Future<Output = io::Result<Heard>> + Send;
    /// Also sends any replies that reading has called for.
    fn write(&mut self, outputs: Vec<Output>) -> impl Future<Output = io::Result<()>> + Send;
    fn close(&mut self) -> impl Future<Output = ()> + Send;
    fn wants_status(&self) -> bool;
}

/// What all connections share.
pub struct Shared {
    pub title: String,
    pub about: About,
    pub started: SystemTime,
    pub inputs: Sender<Input>,
    /// A hash takes 19 MiB and a whole core, so few are made at once.
    pub hashers: Arc<Semaphore>,
    pub last_id: AtomicU64,
    pub playing: AtomicUsize,
}

pub struct Session<L> {
    pub id: ConnectionId,
    pub link: L,
    pub shared: Arc<Shared>,
    pub pass: Arc<Pass>,
    pub mailbox: Mailbox,
    /// Once they have logged in.
    pub password: Option<Fingerprint>,
    pace: Option<DefaultDirectRateLimiter>,
    /// Nothing more is read until then.
    next_read: Option<Instant>,
    /// Whether the last line has yet to be counted against the pace.
    owes_a_turn: bool,
    noise: usize,
}

pub async fn run(link: impl Link, shared: Arc<Shared>, pass: Arc<Pass>) {
    let (id, mailbox) = (shared.last_id.fetch_add(1, Ordering::Relaxed), Mailbox::default());
    let mut session = Session {
        id,
        link,
        pace: pass.pace(),
        shared,
        pass,
        mailbox: mailbox.clone(),
        password: None,
        next_read: None,
        owes_a_turn: false,
        noise: 0,
    };
    // Boxed, so that a player who is only playing does not carry the room that logging in needs.
    let entered = timeout(PATIENCE, Box::pin(session.log_in())).await;
    match entered {
        Ok(Ok(Some(name))) => {
            session.shared.playing.fetch_add(1, Ordering::Relaxed);
            tokio::select! {
                played = session.play(&name) => debug!(name, ?played, "disconnected"),
                () = mailbox.overflowed() => info!(name, "cut off for not reading"),
            }
            session.shared.playing.fetch_sub(1, Ordering::Relaxed);
        }
        Ok(_) => {}
        Err(_) => drop(session.write(vec![Output::text("You took too long to log in.")]).await),
    }
    session.shared.inputs.send(Input::Leave { id }).ok();
    timeout(Duration::from_secs(2), session.link.close()).await.ok();
}

impl<L: Link> Session<L> {
    pub async fn write(&mut self, outputs: Vec<Output>) -> io::Result<()> {
        timeout(LONGEST_WRITE, self.link.write(outputs)).await?
    }

    /// Reads at the pace that is allowed. Nothing is lost if this is cancelled.
    async fn read(&mut self) -> io::Result<Heard> {
        if let Some(moment) = self.next_read {
            sleep_until(moment).await;
            self.next_read = None;
        }
        while self.owes_a_turn {
            match self
                .pace
                .as_ref()
                .and_then(|pace| Some(pace.check().err()?.wait_time_from(pace.clock().now())))
            {
                Some(delay) => sleep(delay).await,
                None => self.owes_a_turn = false,
            }
        }
        let heard = self.link.read().await?;
        self.owes_a_turn = heard != Heard::Nothing;
        self.noise = if self.owes_a_turn { 0 } else { self.noise + 1 };
        if self.noise > MOST_NOISE {
            self.rest(NOISE_DELAY);
        }
        Ok(heard)
    }

    /// The next thing that is worth an answer. What cannot be read is refused, and `prompt` repeated.
    /// The game goes on meanwhile, and its output is passed on.
    pub async fn hear(&mut self, prompt: &Output) -> io::Result<Heard> {
        let mailbox = self.mailbox.clone();
        loop {
            let heard = tokio::select! {
                outputs = mailbox.take() => {
                    self.deliver(outputs).await?;
                    continue;
                }
                heard = self.read() => heard?,
            };
            match heard {
                Heard::Nothing => self.write(Vec::new()).await?,
                Heard::Refused(reason) => {
                    self.write(vec![Output::text(&reason), prompt.clone()]).await?
                }
                heard => return Ok(heard),
            }
        }
    }

    /// Puts a question to the thread that owns the world.
    pub async fn consult<T, E: From<String>>(
        &mut self,
        input: impl FnOnce(Answer<T, E>) -> Input,
    ) -> Result<T, E> {
        let (answer, answered) = oneshot::channel();
        self.shared.inputs.send(input(answer)).ok();
        answered.await.unwrap_or_else(|_| Err("The server is stopping.".to_owned().into()))
    }

    /// Writes the world's output. It is an error if that ends the session.
    async fn deliver(&mut self, outputs: Vec<Output>) -> io::Result<()> {
        let is_over = outputs.iter().any(|output| matches!(output, Output::Close { .. }));
        self.write(outputs).await?;
        if is_over { Err(io::ErrorKind::ConnectionAborted.into()) } else { Ok(()) }
    }

    async fn play(&mut self, name: &str) -> io::Result<()> {
        let (mailbox, mut is_ready) = (self.mailbox.clone(), false);
        loop {
            tokio::select! {
                biased;
                outputs = mailbox.take() => is_ready |= self.follow(outputs, name).await?,
                heard = self.read(), if is_ready => is_ready = !self.pass_on(heard?).await?,
            }
        }
    }

    /// Whether the last line has now been answered.
    async fn follow(&mut self, outputs: Vec<Output>, name: &str) -> io::Result<bool> {
        let (mut is_answered, mut password_arguments) = (false, None);
        for output in &outputs {
            match output {
                Output::Ready { rest, .. } => {
                    self.rest(*rest);
                    is_answered = true;
                }
                Output::ChangePassword { arguments } => {
                    password_arguments = Some(arguments.clone())
                }
                _ => {}
            }
        }
        self.deliver(outputs).await?;
        let Some(arguments) = password_arguments else { return Ok(is_answered) };
        Box::pin(self.change_password(name, &arguments)).await.map(|()| true)
    }

    fn rest(&mut self, time: Duration) {
        self.next_read = self.next_read.max((!time.is_zero()).then(|| Instant::now() + time));
    }

    /// Whether the world now owes an answer.
    async fn pass_on(&mut self, heard: Heard) -> io::Result<bool> {
        let (id, wants_status) = (self.id, self.link.wants_status());
        let heard = match heard {
            Heard::Line(text) if self.would_show_the_password(&text) => {
                Heard::Refused(HAS_THE_PASSWORD.to_owned())
            }
            other => other,
        };
        let input = match heard {
            Heard::Line(text) => Input::Line { id, text, wants_status },
            Heard::Complete(text) => Input::Complete { id, text },
            Heard::Refused(reason) => {
                return self
                    .write(vec![Output::text(&reason), Output::READY])
                    .await
                    .map(|()| false);
            }
            Heard::Login { .. } => {
                let refusal = Output::text("You are logged in already.");
                return self.write(vec![refusal, Output::READY]).await.map(|()| false);
            }
            Heard::Nothing => {
                return self.write(Vec::new()).await.map(|()| false);
            }
        };
        self.shared.inputs.send(input).map(|()| true).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}
