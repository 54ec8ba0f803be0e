//! Negotiating options, and what has been agreed.

use super::codec::{DO, DONT, IAC, SB, SE, WILL, WONT};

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
const SCREEN_READER: u32 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Charset {
    #[default]
    Utf8,
    Latin1,
    Ascii,
}

impl Charset {
    fn named(name: &[u8]) -> Option<Self> {
        match &*name.to_ascii_uppercase() {
            b"UTF-8" | b"UTF8" => Some(Self::Utf8),
            b"ISO-8859-1" | b"ISO_8859-1" | b"LATIN1" | b"LATIN-1" => Some(Self::Latin1),
            b"US-ASCII" | b"ASCII" => Some(Self::Ascii),
            _ => None,
        }
    }

    /// The text, or else the name of the encoding that it is not in.
    pub fn decode(self, bytes: Vec<u8>) -> Result<String, &'static str> {
        match self {
            Self::Utf8 => String::from_utf8(bytes).map_err(|_| "UTF-8"),
            Self::Ascii if !bytes.is_ascii() => Err("ASCII"),
            Self::Latin1 | Self::Ascii => Ok(bytes.into_iter().map(char::from).collect()),
        }
    }

    pub fn encode(self, text: &str, bytes: &mut Vec<u8>) {
        if self == Self::Utf8 {
            return bytes.extend_from_slice(text.as_bytes());
        }
        for letter in text.chars() {
            match (
                u8::try_from(letter).ok().filter(|byte| byte.is_ascii() || self == Self::Latin1),
                letter,
            ) {
                (Some(IAC), _) => bytes.extend([IAC, IAC]),
                (Some(byte), _) => bytes.push(byte),
                (None, '‘' | '’') => bytes.push(b'\''),
                (None, '“' | '”') => bytes.push(b'"'),
                (None, '–' | '—') => bytes.push(b'-'),
                (None, _) => bytes.push(b'?'),
            }
        }
    }
}

/// How far one side's use of an option has got. A request that changes nothing gets no answer, so
/// no two sides can answer each other for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Standing {
    Asked,
    On,
    Off,
}

pub struct Options {
    ours: [Standing; OURS.len()],
    theirs: [Standing; THEIRS.len()],
    /// Whether the client has been told not to show what is typed.
    is_secret: bool,
    terminal_answers: u8,
    pub charset: Charset,
    pub width: Option<usize>,
    pub has_bold: bool,
    pub is_screen_reader: bool,
}

pub fn subnegotiate(option: u8, data: &[u8], out: &mut Vec<u8>) {
    out.extend([IAC, SB, option]);
    data.iter()
        .for_each(|&byte| out.extend(std::iter::repeat_n(byte, 1 + usize::from(byte == IAC))));
    out.extend([IAC, SE]);
}

impl Options {
    pub fn offered(out: &mut Vec<u8>) -> Self {
        out.extend(OURS.iter().flat_map(|&option| [IAC, WILL, option]));
        out.extend(THEIRS.iter().flat_map(|&option| [IAC, DO, option]));
        Self {
            ours: [Standing::Asked; OURS.len()],
            theirs: [Standing::Asked; THEIRS.len()],
            is_secret: false,
            terminal_answers: 0,
            charset: Charset::default(),
            width: None,
            has_bold: false,
            is_screen_reader: false,
        }
    }

    pub fn is_on(&self, option: u8) -> bool {
        OURS.iter().zip(self.ours).any(|(&own, standing)| own == option && standing == Standing::On)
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
        let standing = OURS.iter().position(|&own| own == option).map(|at| &mut self.ours[at]);
        let is_new = settle(standing, is_wanted, [WILL, WONT], option, out);
        if is_new && option == CHARSET {
            subnegotiate(CHARSET, b"\x01;UTF-8;ISO-8859-1;US-ASCII", out);
        }
        is_new
    }

    pub fn answer_will(&mut self, option: u8, is_offered: bool, out: &mut Vec<u8>) {
        let standing = THEIRS.iter().position(|&own| own == option).map(|at| &mut self.theirs[at]);
        if settle(standing, is_offered, [DO, DONT], option, out) && option == TERMINAL_TYPE {
            subnegotiate(TERMINAL_TYPE, &[SEND], out);
        }
    }

    pub fn note(&mut self, option: u8, data: &[u8], out: &mut Vec<u8>) {
        match (option, data) {
            (WINDOW_SIZE, &[high, low, _, _]) => {
                self.width =
                    Some(u16::from_be_bytes([high, low]).into()).filter(|&width| width > 0);
            }
            (TERMINAL_TYPE, [IS, name @ ..]) => {
                self.note_terminal(&String::from_utf8_lossy(name), out)
            }
            (CHARSET, [ACCEPTED, name @ ..]) => {
                self.charset = Charset::named(name).unwrap_or(self.charset)
            }
            (CHARSET, [REQUEST, separator, names @ ..]) => {
                let known = names
                    .split(|byte| byte == separator)
                    .filter_map(|name| Some((Charset::named(name)?, name)));
                match known.min_by_key(|(charset, _)| *charset as u8) {
                    Some((charset, name)) => {
                        self.charset = charset;
                        subnegotiate(CHARSET, &[&[ACCEPTED], name].concat(), out);
                    }
                    None => subnegotiate(CHARSET, &[REJECTED], out),
                }
            }
            _ => {}
        }
    }

    /// Under MTTS a client gives its name, then its terminal, and then a number of flags.
    fn note_terminal(&mut self, name: &str, out: &mut Vec<u8>) {
        match name.strip_prefix("MTTS ").and_then(|flags| flags.trim().parse::<u32>().ok()) {
            Some(flags) => {
                (self.has_bold, self.is_screen_reader) =
                    (flags & ANSI != 0, flags & SCREEN_READER != 0)
            }
            None => self.has_bold = !["dumb", "unknown", ""].contains(&&*name.to_lowercase()),
        }
        self.terminal_answers = self.terminal_answers.saturating_add(1);
        if self.terminal_answers < 3 {
            subnegotiate(TERMINAL_TYPE, &[SEND], out);
        }
    }
}

/// `standing` is `None` for an option that is not supported. Returns whether it has just come on.
fn settle(
    standing: Option<&mut Standing>,
    is_wanted: bool,
    [yes, no]: [u8; 2],
    option: u8,
    out: &mut Vec<u8>,
) -> bool {
    let Some(standing) = standing else {
        out.extend(is_wanted.then_some([IAC, no, option]).into_iter().flatten());
        return false;
    };
    let before = std::mem::replace(standing, if is_wanted { Standing::On } else { Standing::Off });
    match (before, is_wanted) {
        (Standing::Off, true) => out.extend([IAC, yes, option]),
        (Standing::On, false) => out.extend([IAC, no, option]),
        _ => {}
    }
    is_wanted && before != Standing::On
}
