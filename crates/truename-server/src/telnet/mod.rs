//! Telnet, as MUD clients speak it.
//!
//! The server offers its options on connecting, and never waits for the answers. Bytes go through the
//! decoder, which gives lines for the session and negotiation for the options. Output is spelt, styled
//! and wrapped for whatever has been agreed so far. So a client that says it is 40 columns wide and
//! has only ASCII is sent `café` as `cafe`, in lines of up to 39.

mod charset;
mod codec;
#[cfg(test)]
mod codec_tests;
mod gmcp;
mod options;

use std::borrow::Cow;
use std::collections::VecDeque;
use std::future::poll_fn;
use std::io;
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::{Poll, ready};
use std::time::UNIX_EPOCH;

use tokio::io::{AsyncRead, AsyncWriteExt, ReadBuf};
use truename::internal::MOST_LINE_BYTES;
use truename_world::Passage;

use self::codec::{Decoder, END_OF_RECORD, Event, GA, IAC};
use self::gmcp::Gmcp;
use self::options::{END_OF_RECORD_OPTION, GMCP, MSSP, Options, subnegotiate};
use crate::messages::Output;
use crate::session::{Link, Received, Shared, Stream};

/// Longer lines are tiring to read, however wide the window.
const WIDTHS: std::ops::RangeInclusive<usize> = 20..=100;
const USUAL_COLUMNS: usize = 80;
const NARROWEST_SPEECH: usize = 8;

pub(crate) struct TelnetLink {
    stream: Box<dyn Stream>,
    shared: Arc<Shared>,
    decoder: Decoder,
    options: Options,
    /// Bytes that have been read and not yet decoded.
    unread: VecDeque<u8>,
    unsent: Vec<u8>,
    /// The prompt that the client is showing, until it sends a line.
    prompt: Option<&'static str>,
    gmcp: Gmcp,
}

impl TelnetLink {
    pub fn new(stream: Box<dyn Stream>, shared: Arc<Shared>) -> Self {
        let mut unsent = Vec::new();
        let options = Options::offered(&mut unsent);
        let (decoder, unread, gmcp) = Default::default();
        Self { stream, shared, decoder, options, unread, unsent, prompt: None, gmcp }
    }

    /// The buffer is on the stack, so that a connection that is only waiting has none.
    async fn fill(&mut self) -> io::Result<()> {
        poll_fn(|context| {
            let mut space = [MaybeUninit::uninit(); 8192];
            let mut buffer = ReadBuf::uninit(&mut space);
            ready!(Pin::new(&mut self.stream).poll_read(context, &mut buffer))?;
            self.unread = buffer.filled().to_vec().into();
            Poll::Ready(if self.unread.is_empty() {
                Err(io::ErrorKind::UnexpectedEof.into())
            } else {
                Ok(())
            })
        })
        .await
    }

    /// Deals with an event, unless it ends a line.
    fn handle(&mut self, event: Event) -> Option<Received> {
        let out = &mut self.unsent;
        match event {
            Event::Line(bytes) => {
                return Some(match self.options.charset_to_read().decode(bytes) {
                    Ok(line) => Received::Line(line),
                    Err(charset) => Received::Refused(format!(
                        "That line was not in {charset}, so nothing was done. Set your client to use it."
                    )),
                });
            }
            Event::Overlong => {
                return Some(Received::Refused(format!(
                    "That line was over the limit of {} KiB, so nothing was done.",
                    MOST_LINE_BYTES >> 10
                )));
            }
            Event::Will(option, is_offered) => self.options.answer_will(option, is_offered, out),
            Event::Do(option, is_wanted) => {
                if self.options.answer_do(option, is_wanted, out) && option == MSSP {
                    subnegotiate(MSSP, &server_status(&self.shared), out);
                }
            }
            Event::Subnegotiation(GMCP, message) => self.gmcp.answer(&message, out),
            Event::Subnegotiation(option, data) => {
                self.options.take_subnegotiation(option, &data, out)
            }
            Event::AreYouThere => out.extend(b"\r\n[Yes]\r\n"),
        }
        None
    }

    fn add_passage(&mut self, mut passage: Passage) {
        let charset = self.options.charset_to_send();
        let has_styles = passage.is_heading || !passage.styles.is_empty();
        if has_styles && self.options.has_bold && !self.options.is_screen_reader {
            passage = passage.for_a_terminal();
        }
        if let Cow::Owned(text) = charset.spell(&passage.text) {
            passage.text = text;
        }
        let width = self.width_for(&passage);
        let mut add = |line: &str| {
            charset.encode(line, &mut self.unsent);
            charset.encode("\r\n", &mut self.unsent);
        };
        match width {
            Some(width) => passage.wrapped(width).iter().for_each(|line| add(line)),
            None => passage.text.split('\n').for_each(add),
        }
    }

    /// `None` to leave the wrapping to the client.
    fn width_for(&self, passage: &Passage) -> Option<usize> {
        // A screen reader pauses at each line's end.
        if self.options.is_screen_reader {
            return None;
        }
        let columns = self.options.width;
        if !passage.is_speech {
            return columns.map(|columns| (columns - 1).clamp(*WIDTHS.start(), *WIDTHS.end()));
        }
        // A client that broke a player's words itself would not mark where they go on.
        let width = (columns.unwrap_or(USUAL_COLUMNS) - 1).clamp(NARROWEST_SPEECH, *WIDTHS.end());
        // Some terminals draw a letter twice as wide if it is asked to be an emoji.
        let width = width.saturating_sub(passage.text.matches('\u{fe0f}').count()).max(width / 2);
        (passage.text.len() > width || passage.text.contains('\n')).then_some(width)
    }
}

impl Link for TelnetLink {
    const IS_ON_THE_WEB: bool = false;

    async fn read(&mut self) -> io::Result<Received> {
        if self.unread.is_empty() {
            self.fill().await?;
        }
        while let Some(byte) = self.unread.pop_front() {
            if let Some(received) = self.decoder.push(byte).and_then(|event| self.handle(event)) {
                // Taking the line feed now saves a round of the session's loop.
                if byte == b'\r' && self.unread.front() == Some(&b'\n') {
                    self.unread.pop_front();
                    self.decoder.push(b'\n');
                }
                self.prompt = None;
                // A client that is not echoing has not moved to a new line either.
                if self.options.set_secret(false, &mut self.unsent) {
                    self.unsent.extend(b"\r\n");
                }
                return Ok(received);
            }
        }
        Ok(Received::Nothing)
    }

    async fn write(&mut self, outputs: Vec<Output>) -> io::Result<()> {
        let (mut next, mut is_over) = (None, false);
        for output in outputs {
            // What interrupts a prompt starts on a line of its own, and the prompt follows it again.
            if matches!(output, Output::Text(_) | Output::Refused(_) | Output::Close { .. })
                && self.prompt.is_some()
            {
                self.unsent.extend(b"\r\n");
                next = next.or(self.prompt.take());
            }
            match output {
                Output::Banner(passages) => {
                    for passage in passages {
                        self.add_passage(passage);
                    }
                }
                Output::Text(passage) => self.add_passage(passage),
                Output::Refused(refusal) => self.add_passage(Passage::plain(&refusal.reason)),
                Output::Ask { question, is_secret } => {
                    self.options.set_secret(is_secret, &mut self.unsent);
                    next = Some(question);
                }
                Output::Ready { .. } => next = Some(">"),
                Output::Status { status, .. } => self.gmcp.update(*status, &mut self.unsent),
                Output::Close { reason, .. } => {
                    if !reason.is_empty() {
                        self.add_passage(Passage::plain(&reason));
                    }
                    is_over = true;
                }
                Output::Typed(_)
                | Output::Entered
                | Output::ChangePassword { .. }
                | Output::PasswordChanged
                | Output::Completion { .. } => {}
            }
        }
        if !is_over && let Some(prompt) = next {
            let mark = if self.options.is_on(END_OF_RECORD_OPTION) { END_OF_RECORD } else { GA };
            self.unsent.extend(prompt.bytes().chain([b' ', IAC, mark]));
            self.prompt = Some(prompt);
        }
        self.stream.write_all(&std::mem::take(&mut self.unsent)).await?;
        self.stream.flush().await
    }

    async fn close(&mut self) {
        self.stream.shutdown().await.ok();
    }

    fn wants_status(&self) -> bool {
        self.options.is_on(GMCP)
    }
}

/// What MUD listings ask for, under MSSP.
fn server_status(shared: &Shared) -> Vec<u8> {
    let started = shared.started.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let facts = [
        ("NAME", Passage::plain(&shared.title).text),
        ("PLAYERS", shared.playing.load(Ordering::Relaxed).to_string()),
        ("UPTIME", started.to_string()),
        ("CODEBASE", concat!("truename ", env!("CARGO_PKG_VERSION")).to_owned()),
        ("GMCP", "1".to_owned()),
        ("UTF-8", "1".to_owned()),
    ];
    facts.iter().flat_map(|(name, value)| format!("\x01{name}\x02{value}").into_bytes()).collect()
}
