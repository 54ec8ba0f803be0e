//! One connection's life, whatever it speaks.
//!
//! 1. The player logs in, within [`LONGEST_LOGIN`].
//! 2. A line is read, at the pace that is allowed, and sent to the host.
//! 3. The host's output is written as it comes. Nothing more is read until that holds `Ready`.
//!
//! So of three lines pasted at once, the second waits in its socket until the first is answered, and
//! other players' lines get their turns in between.

mod login;
mod password_change;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, SystemTime};

use governor::DefaultDirectRateLimiter;
use governor::clock::Clock;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tracing::{debug, info};
use truename_world::internal::About;

use crate::admission::Permit;
use crate::messages::{Answer, Client, ConnectionId, Input, Mailbox, Output};
use crate::passwords::Fingerprint;

/// How long anyone has to log in, or to answer a question about their password.
const LONGEST_LOGIN: Duration = Duration::from_secs(120);
/// A client that takes nothing for this long has gone.
const LONGEST_WRITE: Duration = Duration::from_secs(60);
/// After this many reads in a row that hold no line, each further one is delayed.
const MOST_NOISE: usize = 64;
const NOISE_DELAY: Duration = Duration::from_millis(5);
const LONGEST_CLOSE: Duration = Duration::from_secs(2);

const HAS_THE_PASSWORD: &str =
    "That line had your password in it, so it was dropped. To change it, type: @password";

/// A socket, with or without TLS.
pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

/// What a client sent.
#[derive(Debug, PartialEq, Eq)]
pub enum Received {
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
    fn read(&mut self) -> impl Future<Output = io::Result<Received>> + Send;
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
    /// A permit for each password that may be hashed at one time.
    pub hashers: Arc<Semaphore>,
    pub last_id: AtomicU64,
    pub playing: AtomicUsize,
}

struct Session<L> {
    id: ConnectionId,
    link: L,
    shared: Arc<Shared>,
    permit: Arc<Permit>,
    mailbox: Mailbox,
    /// Once they have logged in.
    password: Option<Fingerprint>,
    pace: Option<DefaultDirectRateLimiter>,
    /// Nothing more is read until then.
    next_read: Option<Instant>,
    /// Whether the last line has yet to be counted against the pace.
    is_line_uncounted: bool,
    /// How many reads in a row have held no line.
    noise: usize,
}

pub async fn run(link: impl Link, shared: Arc<Shared>, permit: Arc<Permit>) {
    let (id, mailbox) = (shared.last_id.fetch_add(1, Ordering::Relaxed), Mailbox::default());
    let mut session = Session {
        id,
        link,
        pace: permit.pace(),
        shared,
        permit,
        mailbox: mailbox.clone(),
        password: None,
        next_read: None,
        is_line_uncounted: false,
        noise: 0,
    };
    // Boxed, so that a player who is only playing does not carry the room that logging in needs.
    let entered = timeout(LONGEST_LOGIN, Box::pin(session.log_in())).await;
    match entered {
        Ok(Ok(Some(name))) => {
            session.shared.playing.fetch_add(1, Ordering::Relaxed);
            tokio::select! {
                played = session.play(&name) => debug!(name, ?played, "disconnected"),
                () = mailbox.overflowed() => info!(name, "cut off for not reading"),
            }
            session.shared.playing.fetch_sub(1, Ordering::Relaxed);
        }
        // They quit, or their connection broke.
        Ok(_) => {}
        Err(_) => drop(session.write(vec![Output::text("You took too long to log in.")]).await),
    }
    session.shared.inputs.send(Input::Leave { id }).ok();
    timeout(LONGEST_CLOSE, session.link.close()).await.ok();
}

impl<L: Link> Session<L> {
    async fn write(&mut self, outputs: Vec<Output>) -> io::Result<()> {
        timeout(LONGEST_WRITE, self.link.write(outputs)).await?
    }

    /// Reads at the pace that is allowed. Nothing is lost if this is cancelled.
    async fn read(&mut self) -> io::Result<Received> {
        if let Some(moment) = self.next_read {
            sleep_until(moment).await;
            self.next_read = None;
        }
        if self.is_line_uncounted
            && let Some(pace) = &self.pace
        {
            while let Err(too_soon) = pace.check() {
                sleep(too_soon.wait_time_from(pace.clock().now())).await;
            }
        }
        self.is_line_uncounted = false;
        let received = self.link.read().await?;
        self.is_line_uncounted = received != Received::Nothing;
        self.noise = if self.is_line_uncounted { 0 } else { self.noise + 1 };
        if self.noise > MOST_NOISE {
            self.rest(NOISE_DELAY);
        }
        Ok(received)
    }

    /// The next thing that is worth an answer. What cannot be read is refused, and `prompt` repeated.
    /// The game goes on meanwhile, and its output is passed on.
    async fn receive(&mut self, prompt: &Output) -> io::Result<Received> {
        let mailbox = self.mailbox.clone();
        loop {
            let received = tokio::select! {
                outputs = mailbox.take() => {
                    self.deliver(outputs).await?;
                    continue;
                }
                received = self.read() => received?,
            };
            match received {
                Received::Nothing => self.write(Vec::new()).await?,
                Received::Refused(reason) => {
                    self.write(vec![Output::text(&reason), prompt.clone()]).await?
                }
                received => return Ok(received),
            }
        }
    }

    /// Puts a question to the thread that owns the world.
    async fn ask_host<T, E: From<String>>(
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
                outputs = mailbox.take() => is_ready |= self.handle_outputs(outputs, name).await?,
                received = self.read(), if is_ready => is_ready = !self.handle_received(received?).await?,
            }
        }
    }

    /// Writes output, and does what it asks. Returns whether the last line has now been answered.
    async fn handle_outputs(&mut self, outputs: Vec<Output>, name: &str) -> io::Result<bool> {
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
        Box::pin(self.change_password(name, &arguments)).await?;
        Ok(true)
    }

    fn rest(&mut self, time: Duration) {
        if !time.is_zero() {
            self.next_read = self.next_read.max(Some(Instant::now() + time));
        }
    }

    /// Sends the host what was received, or refuses it. Returns whether the host now owes an answer.
    async fn handle_received(&mut self, received: Received) -> io::Result<bool> {
        let (id, wants_status) = (self.id, self.link.wants_status());
        let input = match received {
            Received::Line(text) if self.would_show_the_password(&text) => {
                Err(HAS_THE_PASSWORD.to_owned())
            }
            Received::Line(text) => Ok(Input::Line { id, text, wants_status }),
            Received::Complete(text) => Ok(Input::Complete { id, text }),
            Received::Refused(reason) => Err(reason),
            Received::Login { .. } => Err("You are logged in already.".to_owned()),
            Received::Nothing => {
                // Negotiation may have left replies to send.
                self.write(Vec::new()).await?;
                return Ok(false);
            }
        };
        match input {
            Ok(input) => {
                self.shared.inputs.send(input).map_err(|_| io::ErrorKind::BrokenPipe)?;
                Ok(true)
            }
            Err(reason) => {
                self.write(vec![Output::text(&reason), Output::READY]).await?;
                Ok(false)
            }
        }
    }
}
