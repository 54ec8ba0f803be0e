//! Splitting a passage into words, numbers and marks.

use std::ops::{Deref, Range};

use unicode_normalization::char::is_combining_mark;

use super::passage::{Passage, Role, Run};
use crate::names::english::joins_items;
use crate::names::fold_into;

/// Stands for anything that no name holds: code, an address, a superscript.
const OPAQUE: char = '\u{fffc}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Lower,
    Capitalised,
    /// Two or more letters, none in lower case.
    Upper,
    /// Begins with a digit: `13`, `5th`, `2d6`.
    Number,
    Mark(char),
}

/// What lies between a token and the one before it. Hyphens and apostrophes within words are no
/// tokens, so they make no difference to a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Joint {
    Space,
    Hyphen,
    Apostrophe,
    Nothing,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub span: Range<usize>,
    pub class: Class,
    pub joint: Joint,
    pub run: &'a Run,
    /// The same for tokens with no markup between them.
    pub stretch: u32,
    folded: Range<usize>,
}

impl Token<'_> {
    pub fn is_mark(&self) -> bool {
        matches!(self.class, Class::Mark(_))
    }

    #[inline]
    pub fn is_any_of(&self, marks: &str) -> bool {
        matches!(self.class, Class::Mark(mark) if marks.chars().any(|one| one == mark))
    }

    pub fn has_capital(&self) -> bool {
        matches!(self.class, Class::Capitalised | Class::Upper)
    }

    pub fn is_opaque(&self) -> bool {
        self.class == Class::Mark(OPAQUE)
    }
}

pub(super) struct Tokens<'a> {
    pub passage: Passage<'a>,
    tokens: Vec<Token<'a>>,
    folded: String,
    joint: Joint,
    stretch: u32,
}

impl<'a> Deref for Tokens<'a> {
    type Target = [Token<'a>];

    fn deref(&self) -> &Self::Target {
        &self.tokens
    }
}

impl<'a> Tokens<'a> {
    pub fn of(passage: Passage<'a>) -> Self {
        let bytes: usize = passage.runs.iter().map(|run| run.span.len()).sum();
        let mut tokens = Self {
            passage,
            tokens: Vec::with_capacity(bytes / 3 + 1),
            folded: String::with_capacity(bytes + bytes / 4),
            joint: Joint::Space,
            stretch: 0,
        };
        for run in passage.runs {
            tokens.stretch += u32::from(run.after_markup);
            match run.reads_as {
                _ if run.role == Role::Opaque => tokens.mark(OPAQUE, run.span.clone(), run),
                Some(letter) => tokens.mark(letter, run.span.clone(), run),
                None => tokens.split(run),
            }
        }
        tokens
    }

    fn split(&mut self, run: &'a Run) {
        let Some(mut rest) = self.passage.text.get(run.span.clone()) else { return };
        while !rest.is_empty() {
            // Most text is ASCII, which folds a stretch at a time and keeps its length.
            let start = run.span.end - rest.len();
            let ascii = match rest.is_ascii() {
                true => rest.len(),
                false => {
                    let foreign = rest.bytes().take_while(u8::is_ascii).count();
                    rest[..foreign].trim_end_matches(|letter: char| letter.is_alphanumeric()).len()
                }
            };
            let length = match ascii {
                0 => self.split_one(rest, start, run),
                _ => self.split_ascii(&rest[..ascii], start, run),
            };
            rest = &rest[length..];
        }
    }

    /// Plain words and marks take the short way, and the rest go to [`Self::split_one`].
    fn split_ascii(&mut self, text: &str, start: usize, run: &'a Run) -> usize {
        let (bytes, from) = (text.as_bytes(), self.folded.len());
        self.folded.push_str(text);
        self.folded[from..].make_ascii_lowercase();
        let mut at = 0;
        while let Some(&first) = bytes.get(at) {
            let length = |test: fn(&u8) -> bool| {
                1 + bytes[at + 1..].iter().take_while(|byte| test(byte)).count()
            };
            let (class, end) = match first {
                b' ' => {
                    (self.joint, at) = (Joint::Space, at + 1);
                    continue;
                }
                b'a'..=b'z' => (Class::Lower, at + length(u8::is_ascii_lowercase)),
                b'A'..=b'Z' => (Class::Capitalised, at + length(u8::is_ascii_lowercase)),
                b'0'..=b'9' => (Class::Number, at + length(u8::is_ascii_digit)),
                _ => (Class::Mark(first.into()), at + 1),
            };
            let is_simple = match (class, &bytes[end..]) {
                (Class::Mark(mark), _) => !mark.is_whitespace() && !matches!(mark, '-' | '\''),
                (_, [b':' | b'.', next, ..]) => *next == b' ',
                (_, after) => !after.first().is_some_and(u8::is_ascii_alphanumeric),
            };
            if is_simple {
                self.push(class, start + at..start + end, from + at..from + end, run);
                at = end;
            } else {
                at += self.split_one(&text[at..], start + at, run);
            }
        }
        at
    }

    /// Takes the first word or mark of `rest`, and returns its length.
    fn split_one(&mut self, rest: &str, start: usize, run: &'a Run) -> usize {
        let mut length = word_length(rest);
        if let Some(mark) = rest.chars().next().filter(|_| length == 0) {
            length = mark.len_utf8();
            self.mark(mark, start..start + length, run);
        } else if rest[length..].starts_with("://") || rest.starts_with("www.") {
            length = rest.find(char::is_whitespace).unwrap_or(rest.len());
            self.mark(OPAQUE, start..start + length, run);
        } else {
            self.word(&rest[..length], start, run);
        }
        length
    }

    fn word(&mut self, whole: &str, start: usize, run: &'a Run) {
        let word = without_superscript(whole);
        let mut letters = word.chars();
        let class = match letters.next() {
            Some('0'..='9') => Class::Number,
            Some(first) if !first.is_uppercase() => Class::Lower,
            _ if word.len() == 1 || letters.any(char::is_lowercase) => Class::Capitalised,
            _ => Class::Upper,
        };
        let from = self.folded.len();
        fold_into(word, &mut self.folded);
        self.push(class, start..start + word.len(), from..self.folded.len(), run);
        if word.len() < whole.len() {
            self.mark(OPAQUE, start + word.len()..start + whole.len(), run);
        }
    }

    fn mark(&mut self, mark: char, span: Range<usize>, run: &'a Run) {
        let is_after_word =
            self.joint == Joint::Nothing && self.last().is_some_and(|last| !last.is_mark());
        match mark {
            _ if mark.is_whitespace() => self.joint = Joint::Space,
            '-' | '‐' | '‑' if is_after_word => self.joint = Joint::Hyphen,
            '\'' | '’' | 'ʼ' if is_after_word => self.joint = Joint::Apostrophe,
            _ => {
                let from = self.folded.len();
                self.folded.push(mark);
                self.push(Class::Mark(mark), span, from..self.folded.len(), run);
            }
        }
    }

    #[inline]
    fn push(&mut self, class: Class, span: Range<usize>, folded: Range<usize>, run: &'a Run) {
        let joint = std::mem::replace(&mut self.joint, Joint::Nothing);
        self.tokens.push(Token { span, class, joint, run, stretch: self.stretch, folded });
    }

    /// A token's folded text, or nothing past the end.
    #[inline]
    pub fn word_at(&self, at: usize) -> &str {
        self.get(at).map_or("", |token| &self.folded[token.folded.clone()])
    }

    pub fn before(&self, at: usize) -> Option<&Token<'a>> {
        self.get(at.checked_sub(1)?)
    }

    pub fn joins_items(&self, at: usize) -> bool {
        joins_items(self.word_at(at))
    }

    /// The [`key`] of the tokens at these places.
    pub fn key(&self, places: impl IntoIterator<Item = usize>) -> String {
        let mut key = String::with_capacity(32);
        for at in places.into_iter().filter(|&at| !self[at].is_mark()) {
            if !key.is_empty() {
                key.push(' ');
            }
            key.push_str(self.word_at(at));
        }
        key
    }

    /// The bytes from the first of some tokens to the last.
    pub fn span(&self, places: Range<usize>) -> Range<usize> {
        self[places.start].span.start..self[places.end - 1].span.end
    }
}

fn word_length(text: &str) -> usize {
    let ascii = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    if text.as_bytes().get(ascii).is_none_or(u8::is_ascii) {
        return ascii;
    }
    let is_in_word = |letter: char| {
        (letter.is_alphabetic() && letter != 'ʼ')
            || letter.is_ascii_digit()
            || is_combining_mark(letter)
    };
    text.find(|letter| !is_in_word(letter)).unwrap_or(text.len())
}

/// Conversion from print often fuses a superscript to its word: `InitiativeB`.
fn without_superscript(word: &str) -> &str {
    let stem = word.trim_end_matches(|letter: char| letter.is_ascii_uppercase());
    let is_fused = word.len() - stem.len() <= 3
        && stem.len() >= 3
        && stem.ends_with(|letter: char| letter.is_ascii_lowercase());
    if is_fused { stem } else { word }
}

/// The form in which names are compared: folded words, with one space between them.
///
/// ```
/// assert_eq!(truename::rules::key("Point-Blank\nSHOT"), "point blank shot");
/// ```
pub fn key(text: &str) -> String {
    let runs = [Run::plain(text)];
    let tokens = Tokens::of(Passage { text, runs: &runs });
    tokens.key(0..tokens.len())
}
