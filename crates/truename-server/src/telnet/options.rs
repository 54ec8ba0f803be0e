//! Negotiating options, and what has been agreed.

use super::charset::Charset;
use super::codec::{DO, DONT, IAC, SB, SE, WILL, WONT, push_escaped};

pub const ECHO: u8 = 1;
const TERMINAL_TYPE: u8 = 24;
pub const END_OF_RECORD_OPTION: u8 = 25;
const WINDOW_SIZE: u8 = 31;
const CHARSET: u8 = 42;
pub const MSSP: u8 = 70;
pub const GMCP: u8 = 201;

/// Those that the server offers, and those that it asks the client for.
const OURS: [u8; 4] = [END_OF_RECORD_OPTION, CHARSET, MSSP, GMCP];
const THEIRS: [u8; 2] = [TERMINAL_TYPE, WINDOW_SIZE];

const IS: u8 = 0;
const SEND: u8 = 1;
const REQUEST: u8 = 1;
const ACCEPTED: u8 = 2;
const REJECTED: u8 = 3;

/// The bits of an MTTS answer.
const ANSI: u32 = 1;
const UTF_8: u32 = 4;
const SCREEN_READER: u32 = 64;

/// How far one side's use of an option has got. A request that changes nothing gets no answer, so
/// no two sides can answer each other for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum OptionState {
    Asked,
    On,
    Off,
}

pub struct Options {
    ours: [OptionState; OURS.len()],
    theirs: [OptionState; THEIRS.len()],
    /// Whether the client has been told not to show what is typed.
    is_secret: bool,
    terminal_answers: u8,
    agreed_charset: Option<Charset>,
    has_rejected_charsets: bool,
    /// By MTTS.
    claims_utf_8: Option<bool>,
    pub width: Option<usize>,
    pub has_bold: bool,
    pub is_screen_reader: bool,
}

pub fn subnegotiate(option: u8, data: &[u8], out: &mut Vec<u8>) {
    out.extend([IAC, SB, option]);
    for &byte in data {
        push_escaped(byte, out);
    }
    out.extend([IAC, SE]);
}

impl Options {
    pub fn offered(out: &mut Vec<u8>) -> Self {
        out.extend(OURS.iter().flat_map(|&option| [IAC, WILL, option]));
        out.extend(THEIRS.iter().flat_map(|&option| [IAC, DO, option]));
        Self {
            ours: [OptionState::Asked; OURS.len()],
            theirs: [OptionState::Asked; THEIRS.len()],
            is_secret: false,
            terminal_answers: 0,
            agreed_charset: None,
            has_rejected_charsets: false,
            claims_utf_8: None,
            width: None,
            has_bold: false,
            is_screen_reader: false,
        }
    }

    pub fn is_on(&self, option: u8) -> bool {
        OURS.iter().zip(self.ours).any(|(&own, state)| own == option && state == OptionState::On)
    }

    /// A server that says it will echo, and then does not, hides a password. Returns whether one was hidden.
    pub fn set_secret(&mut self, is_secret: bool, out: &mut Vec<u8>) -> bool {
        let was_secret = std::mem::replace(&mut self.is_secret, is_secret);
        if was_secret != is_secret {
            out.extend([IAC, if is_secret { WILL } else { WONT }, ECHO]);
        }
        was_secret
    }

    /// Answers `DO` or `DONT`, and says whether the option has just come on.
    pub fn answer_do(&mut self, option: u8, is_wanted: bool, out: &mut Vec<u8>) -> bool {
        if option == ECHO && self.is_secret {
            return false;
        }
        let state = OURS.iter().position(|&own| own == option).map(|at| &mut self.ours[at]);
        let is_new = settle(state, is_wanted, [WILL, WONT], option, out);
        if is_new && option == CHARSET {
            subnegotiate(CHARSET, b"\x01;UTF-8;ISO-8859-1;US-ASCII", out);
        }
        is_new
    }

    pub fn answer_will(&mut self, option: u8, is_offered: bool, out: &mut Vec<u8>) {
        let state = THEIRS.iter().position(|&own| own == option).map(|at| &mut self.theirs[at]);
        if settle(state, is_offered, [DO, DONT], option, out) && option == TERMINAL_TYPE {
            subnegotiate(TERMINAL_TYPE, &[SEND], out);
        }
    }

    /// Takes in what a client says about an option.
    pub fn take_subnegotiation(&mut self, option: u8, data: &[u8], out: &mut Vec<u8>) {
        match (option, data) {
            (WINDOW_SIZE, &[high, low, _, _]) => {
                self.width = match u16::from_be_bytes([high, low]) {
                    0 => None,
                    width => Some(width.into()),
                };
            }
            (TERMINAL_TYPE, [IS, name @ ..]) => {
                self.note_terminal(&String::from_utf8_lossy(name), out)
            }
            (CHARSET, [ACCEPTED, name @ ..]) => {
                self.agreed_charset = Charset::named(name).or(self.agreed_charset)
            }
            (CHARSET, [REJECTED, ..]) => self.has_rejected_charsets = true,
            (CHARSET, [REQUEST, separator, names @ ..]) => {
                let known = names
                    .split(|byte| byte == separator)
                    .filter_map(|name| Some((Charset::named(name)?, name)));
                match known.min_by_key(|(charset, _)| *charset as u8) {
                    Some((charset, name)) => {
                        self.agreed_charset = Some(charset);
                        subnegotiate(CHARSET, &[&[ACCEPTED], name].concat(), out);
                    }
                    None => subnegotiate(CHARSET, &[REJECTED], out),
                }
            }
            _ => {}
        }
    }

    /// Under MTTS a client gives its name, then its terminal, and then a number of flags. Any other
    /// changes to each terminal as it names it, so the last is the one in use.
    fn note_terminal(&mut self, name: &str, out: &mut Vec<u8>) {
        let name = name.to_lowercase();
        let flags = name.strip_prefix("mtts ").and_then(|flags| flags.trim().parse::<u32>().ok());
        match flags {
            Some(flags) => {
                self.has_bold = flags & ANSI != 0;
                self.is_screen_reader = flags & SCREEN_READER != 0;
                self.claims_utf_8 = Some(flags & UTF_8 != 0);
            }
            None => self.has_bold = !["dumb", "unknown", "vt52", ""].contains(&name.as_str()),
        }
        self.terminal_answers = self.terminal_answers.saturating_add(1);
        // That is the first answer of Windows' telnet, which may hang if it is asked again.
        let is_windows = self.terminal_answers == 1 && name == "ansi";
        if self.terminal_answers < 3 && flags.is_none() && !is_windows {
            subnegotiate(TERMINAL_TYPE, &[SEND], out);
        }
    }

    /// What has been agreed or, failing that, ASCII if the client has shown that it lacks UTF-8.
    pub fn charset_to_send(&self) -> Charset {
        let has_utf_8 = self.claims_utf_8.unwrap_or(!self.has_rejected_charsets);
        self.agreed_charset.unwrap_or(if has_utf_8 { Charset::Utf8 } else { Charset::Ascii })
    }

    pub fn charset_to_read(&self) -> Charset {
        self.agreed_charset.unwrap_or(Charset::Utf8)
    }
}

/// `state` is `None` for an option that is not supported. Returns whether it has just come on.
fn settle(
    state: Option<&mut OptionState>,
    is_wanted: bool,
    [yes, no]: [u8; 2],
    option: u8,
    out: &mut Vec<u8>,
) -> bool {
    let Some(state) = state else {
        if is_wanted {
            out.extend([IAC, no, option]);
        }
        return false;
    };
    let before =
        std::mem::replace(state, if is_wanted { OptionState::On } else { OptionState::Off });
    match (before, is_wanted) {
        (OptionState::Off, true) => out.extend([IAC, yes, option]),
        (OptionState::On, false) => out.extend([IAC, no, option]),
        _ => {}
    }
    is_wanted && before != OptionState::On
}
