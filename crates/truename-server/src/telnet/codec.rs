//! From a telnet client's bytes to lines and commands. Where the bytes are split makes no difference.
//!
//! It is a state machine that takes a byte at a time. `IAC` begins a command, which may come in the
//! middle of a line: `lo IAC WILL 31 ok CR LF` gives `Will(31, true)`, and then the line `look`.

use truename::internal::MOST_LINE_BYTES;

pub(super) const IAC: u8 = 255;
pub(super) const DONT: u8 = 254;
pub(super) const DO: u8 = 253;
pub(super) const WONT: u8 = 252;
pub(super) const WILL: u8 = 251;
pub(super) const SB: u8 = 250;
pub(super) const GA: u8 = 249;
const ERASE_LINE: u8 = 248;
const ERASE_CHARACTER: u8 = 247;
const ARE_YOU_THERE: u8 = 246;
pub(super) const SE: u8 = 240;
pub(super) const END_OF_RECORD: u8 = 239;

/// A longer subnegotiation is dropped.
const LONGEST_SUBNEGOTIATION: usize = 4096;

/// Adds a byte of data. One that would be taken for `IAC` is doubled.
pub(super) fn push_escaped(byte: u8, out: &mut Vec<u8>) {
    if byte == IAC {
        out.push(IAC);
    }
    out.push(byte);
}

/// Something that a client sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A line, without its end.
    Line(Vec<u8>),
    /// A line that was over the limit. Only its end is reported.
    Overlong,
    /// `WILL` or `WONT`: whether the client will use an option.
    Will(u8, bool),
    /// `DO` or `DONT`: whether the server is to use one.
    Do(u8, bool),
    /// An option, and the data for it.
    Subnegotiation(u8, Vec<u8>),
    /// The client asks for a sign of life.
    AreYouThere,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Text,
    Command,
    /// After `WILL`, `WONT`, `DO` or `DONT`.
    Option(u8),
    Subnegotiation,
    CommandInSubnegotiation,
}

/// Decodes one client's bytes, in bounded memory.
#[derive(Clone, Debug, Default)]
pub struct Decoder {
    state: State,
    line: Vec<u8>,
    data: Vec<u8>,
    /// A carriage return ends a line at once, so the line feed after it must not end another.
    after_return: bool,
}

impl Decoder {
    /// Takes the next byte, and returns whatever it completes.
    pub fn push(&mut self, byte: u8) -> Option<Event> {
        match (std::mem::take(&mut self.state), byte) {
            (State::Text, IAC) => self.state = State::Command,
            (State::Text, _) | (State::Command, IAC) => return self.text(byte),
            (State::Subnegotiation, IAC) => self.state = State::CommandInSubnegotiation,
            (State::Subnegotiation, _) | (State::CommandInSubnegotiation, IAC) => {
                self.state = State::Subnegotiation;
                // One byte too many is kept, to show that there were too many.
                if self.data.len() <= LONGEST_SUBNEGOTIATION {
                    self.data.push(byte);
                }
            }
            (State::CommandInSubnegotiation, SE) => {
                let data = std::mem::take(&mut self.data);
                if data.len() > LONGEST_SUBNEGOTIATION {
                    return None;
                }
                let (&option, data) = data.split_first()?;
                return Some(Event::Subnegotiation(option, data.to_vec()));
            }
            // Any other command abandons a subnegotiation.
            (State::Command | State::CommandInSubnegotiation, _) => return self.command(byte),
            (State::Option(verb @ (WILL | WONT)), _) => {
                return Some(Event::Will(byte, verb == WILL));
            }
            (State::Option(verb), _) => return Some(Event::Do(byte, verb == DO)),
        }
        None
    }

    fn command(&mut self, byte: u8) -> Option<Event> {
        self.data = Vec::new();
        match byte {
            WILL | WONT | DO | DONT => self.state = State::Option(byte),
            SB => self.state = State::Subnegotiation,
            ERASE_LINE => self.line.clear(),
            // The game applies backspaces, and knows how long a character is.
            ERASE_CHARACTER => return self.text(0x08),
            ARE_YOU_THERE => return Some(Event::AreYouThere),
            _ => {}
        }
        None
    }

    fn text(&mut self, byte: u8) -> Option<Event> {
        match (byte, std::mem::replace(&mut self.after_return, byte == b'\r')) {
            (b'\n', true) | (0, _) => None,
            (b'\r' | b'\n', _) => {
                let line = std::mem::take(&mut self.line);
                Some(if line.len() > MOST_LINE_BYTES { Event::Overlong } else { Event::Line(line) })
            }
            _ => {
                if self.line.len() <= MOST_LINE_BYTES {
                    self.line.push(byte);
                }
                None
            }
        }
    }
}
