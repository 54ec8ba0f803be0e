//! The encodings that a client may use.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::codec::push_escaped;

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Utf8,
    Latin1,
    Ascii,
}

impl Charset {
    pub fn named(name: &[u8]) -> Option<Self> {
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

    fn has(self, letter: char) -> bool {
        self == Self::Utf8 || letter.is_ascii() || (self == Self::Latin1 && letter <= 'ÿ')
    }

    /// The text in letters that the encoding has. This comes before wrapping, since it changes widths.
    pub fn spell(self, text: &str) -> Cow<'_, str> {
        if text.chars().all(|letter| self.has(letter)) {
            return text.into();
        }
        let nearest = |letter: char| match letter {
            _ if self.has(letter) => Some(letter),
            _ if is_combining_mark(letter) => None,
            '‘' | '’' => Some('\''),
            '“' | '”' => Some('"'),
            '–' | '—' => Some('-'),
            _ => Some(letter.nfd().next().filter(char::is_ascii_alphabetic).unwrap_or('?')),
        };
        text.nfc().filter_map(nearest).collect()
    }

    /// The text must have been [spelt](Self::spell) for it.
    pub fn encode(self, text: &str, bytes: &mut Vec<u8>) {
        if self == Self::Utf8 {
            return bytes.extend_from_slice(text.as_bytes());
        }
        for byte in text.chars().filter_map(|letter| u8::try_from(letter).ok()) {
            push_escaped(byte, bytes);
        }
    }
}
