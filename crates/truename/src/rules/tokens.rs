//! Splitting a passage into words, numbers and marks.
//!
//! `Ranger’s *Mark*, +2` is the words `ranger`, `s` and `mark`, the marks `,` and `+`, and the
//! number `2`. Each token keeps its case, its run, and what joined it to the one before.

use std::ops::{Deref, Range};

use rustc_hash::FxHashSet;
use unicode_normalization::char::is_combining_mark;

use super::passage::{Passage, Role, Run};
use super::words::{Key, WordCode, WordList, leading_small_letters};
use crate::names::english::JOINERS;
use crate::names::fold_into;

/// Stands for anything that no name holds: code, an address, a superscript.
const OPAQUE: char = '\u{fffc}';

const JOINING_WORDS: [WordCode; JOINERS.len()] = WordCode::all(JOINERS);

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
pub(super) struct TextToken<'a> {
    pub span: Range<usize>,
    pub word: WordCode,
    pub class: Class,
    pub joint: Joint,
    pub run: &'a Run,
    /// The same for tokens with no markup between them.
    pub stretch: u32,
}

impl TextToken<'_> {
    #[inline]
    pub fn is_mark(&self) -> bool {
        matches!(self.class, Class::Mark(_))
    }

    #[inline]
    pub fn is_any_of(&self, marks: &str) -> bool {
        match self.class {
            // Comparing bytes spares decoding `marks`.
            Class::Mark(mark) if mark.is_ascii() => marks.bytes().any(|one| one == mark as u8),
            Class::Mark(mark) => marks.contains(mark),
            _ => false,
        }
    }

    pub fn has_capital(&self) -> bool {
        matches!(self.class, Class::Capitalised | Class::Upper)
    }

    #[inline]
    pub fn is_in_label(&self) -> bool {
        matches!(self.run.role, Role::Label)
    }

    pub fn is_opaque(&self) -> bool {
        self.class == Class::Mark(OPAQUE)
    }
}

/// Whether `InitiativeB` is `Initiative` and a superscript, as conversion from print leaves them.
#[derive(Clone, Copy)]
pub(super) enum Superscripts<'a> {
    Apart,
    /// They are fused, except in these words.
    Fused(&'a FxHashSet<WordCode>),
}

pub(super) struct TextTokens<'a> {
    pub passage: Passage<'a>,
    tokens: Vec<TextToken<'a>>,
    superscripts: Superscripts<'a>,
    joint: Joint,
    stretch: u32,
    /// Room to fold a word in.
    folded: String,
}

impl<'a> Deref for TextTokens<'a> {
    type Target = [TextToken<'a>];

    fn deref(&self) -> &Self::Target {
        &self.tokens
    }
}

impl<'a> TextTokens<'a> {
    pub fn new() -> Self {
        Self {
            passage: Passage { text: "", runs: &[] },
            tokens: Vec::new(),
            superscripts: Superscripts::Apart,
            joint: Joint::Space,
            stretch: 0,
            folded: String::new(),
        }
    }

    pub fn of(passage: Passage<'a>, superscripts: Superscripts<'a>) -> Self {
        let mut tokens = Self::new();
        tokens.read(passage, superscripts);
        tokens
    }

    /// Takes another passage's tokens in place of its own.
    pub fn read(&mut self, passage: Passage<'a>, superscripts: Superscripts<'a>) {
        self.tokens.clear();
        (self.passage, self.superscripts) = (passage, superscripts);
        (self.joint, self.stretch) = (Joint::Space, 0);
        // A word may go on from one run to the next, since Word cuts runs anywhere.
        for runs in passage.runs.chunk_by(goes_on) {
            let (run, span) = (&runs[0], runs[0].span.start..runs[runs.len() - 1].span.end);
            self.stretch += u32::from(run.after_markup);
            if matches!(run.role, Role::Opaque) {
                self.mark(OPAQUE, span, run);
            } else if let Some(letter) = run.reads_as {
                self.mark(letter, span, run);
            } else {
                self.split(span, run);
            }
        }
    }

    fn split(&mut self, span: Range<usize>, run: &'a Run) {
        let text = self.passage.text;
        // The runs come from the caller, and may not fit the text.
        if text.get(span.clone()).is_none() {
            return;
        }
        let mut at = span.start;
        while at < span.end {
            let first = text.as_bytes()[at];
            if first == b' ' {
                self.joint = Joint::Space;
                at += 1;
            } else if first.is_ascii() && !first.is_ascii_alphanumeric() {
                self.mark(char::from(first), at..at + 1, run);
                at += 1;
            } else {
                let start = at;
                at = self.split_plain_words(start..span.end, run);
                if at == start {
                    at += self.split_one(&text[at..span.end], at, run);
                }
            }
        }
    }

    /// Takes [plain words](plain_word) with the spaces, commas and full stops between them, and
    /// returns the byte after those. Most of a book goes through this loop, which is quicker for
    /// having no other job.
    #[inline(never)]
    fn split_plain_words(&mut self, span: Range<usize>, run: &'a Run) -> usize {
        let (bytes, stretch) = (self.passage.text.as_bytes(), self.stretch);
        let (mut at, mut joint) = (span.start, self.joint);
        while let Some((word, end)) = plain_word(bytes, at) {
            let after = bytes.get(end..span.end).unwrap_or_default();
            let class = if bytes[at] >= b'a' { Class::Lower } else { Class::Capitalised };
            let token = TextToken { span: at..end, word, class, joint, run, stretch };
            match *after {
                [b' ', ..] => {
                    self.tokens.push(token);
                    (at, joint) = (end + 1, Joint::Space);
                }
                [mark @ (b',' | b'.'), b' ', ..] => {
                    let mark = char::from(mark);
                    let (word, class) = (WordCode::of_mark(mark), Class::Mark(mark));
                    let next = TextToken {
                        span: end..end + 1,
                        word,
                        class,
                        joint: Joint::Nothing,
                        ..token
                    };
                    self.tokens.extend([token, next]);
                    (at, joint) = (end + 2, Joint::Space);
                }
                _ => {
                    if ends_word(bytes, end, span.end) {
                        self.tokens.push(token);
                        (at, joint) = (end, Joint::Nothing);
                    }
                    break;
                }
            }
        }
        self.joint = joint;
        at
    }

    /// Takes the first word or mark of `rest`, and returns its length.
    fn split_one(&mut self, rest: &str, start: usize, run: &'a Run) -> usize {
        let mut length = word_length(rest);
        if length == 0 {
            let mark = rest.chars().next().unwrap_or(' ');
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
        let (mut text, mut word) = (whole, self.fold(whole));
        if let Superscripts::Fused(exceptions) = self.superscripts
            && let Some(stem) = without_superscript(whole)
            && !exceptions.contains(&word)
        {
            (text, word) = (stem, self.fold(stem));
        }
        self.push(class_of(text), word, start..start + text.len(), run);
        if text.len() < whole.len() {
            self.mark(OPAQUE, start + text.len()..start + whole.len(), run);
        }
    }

    fn fold(&mut self, text: &str) -> WordCode {
        if text.is_ascii() {
            return WordCode::of_ascii(text.as_bytes());
        }
        self.folded.clear();
        fold_into(text, &mut self.folded);
        WordCode::of(&self.folded)
    }

    #[inline(always)]
    fn mark(&mut self, mark: char, span: Range<usize>, run: &'a Run) {
        let is_after_word =
            || self.joint == Joint::Nothing && self.last().is_some_and(|last| !last.is_mark());
        match mark {
            _ if mark.is_whitespace() => self.joint = Joint::Space,
            '-' | '‐' | '‑' if is_after_word() => self.joint = Joint::Hyphen,
            '\'' | '’' | 'ʼ' if is_after_word() => self.joint = Joint::Apostrophe,
            _ => self.push(Class::Mark(mark), WordCode::of_mark(mark), span, run),
        }
    }

    #[inline]
    fn push(&mut self, class: Class, word: WordCode, span: Range<usize>, run: &'a Run) {
        let joint = std::mem::replace(&mut self.joint, Joint::Nothing);
        self.tokens.push(TextToken { span, word, class, joint, run, stretch: self.stretch });
    }

    /// A token's word, or nothing past the end.
    #[inline]
    pub fn word_at(&self, at: usize) -> WordCode {
        self.get(at).map_or(WordCode::NONE, |token| token.word)
    }

    #[inline]
    pub fn before(&self, at: usize) -> Option<&TextToken<'a>> {
        self.get(at.checked_sub(1)?)
    }

    #[inline]
    pub fn joins_items(&self, at: usize) -> bool {
        JOINING_WORDS.contains(&self.word_at(at))
    }

    /// The words among some tokens.
    pub fn words(&self, places: Range<usize>) -> impl Iterator<Item = WordCode> {
        self[places].iter().filter(|token| !token.is_mark()).map(|token| token.word)
    }

    pub fn key(&self, places: Range<usize>) -> Key {
        Key::default().extended(self.words(places))
    }

    /// The bytes from the first of some tokens to the last.
    pub fn span(&self, places: Range<usize>) -> Range<usize> {
        self[places.start].span.start..self[places.end - 1].span.end
    }

    /// Adds a token's folded text to `out`.
    pub fn spell(&self, at: usize, out: &mut String) {
        match self[at].class {
            Class::Mark(mark) => out.push(mark),
            _ => fold_into(&self.passage.text[self[at].span.clone()], out),
        }
    }
}

fn class_of(word: &str) -> Class {
    let mut letters = word.chars();
    match letters.next() {
        Some('0'..='9') => Class::Number,
        Some(first) if !first.is_uppercase() => Class::Lower,
        _ if letters.as_str().is_empty() || letters.any(char::is_lowercase) => Class::Capitalised,
        _ => Class::Upper,
    }
}

/// Whether two runs are one piece of text in one style.
fn goes_on(run: &Run, next: &Run) -> bool {
    !next.after_markup
        && run.span.end == next.span.start
        && (run.italic, run.linked, run.reads_as) == (next.italic, next.linked, None)
        && next.reads_as.is_none()
        && run.role == next.role
}

/// The ASCII letter at `start` and the small ones after it, read eight bytes at a time. It gives
/// their code and their end, or nothing if there is no letter or the text ends too soon.
#[inline]
fn plain_word(bytes: &[u8], start: usize) -> Option<(WordCode, usize)> {
    let chunk_at = |at: usize| Some(u64::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    // Setting this bit makes a small letter of the first.
    let (letters, mut count) = leading_small_letters(chunk_at(start)? | 0x20);
    if count == 0 {
        return None;
    }
    let (mut word, mut end) = (WordCode::short(letters), start + count);
    while count == 8 {
        let letters;
        (letters, count) = leading_small_letters(chunk_at(end)?);
        if count > 0 {
            (word, end) = (word.longer(letters), end + count);
        }
    }
    Some((word, end))
}

/// Whether the letters before `end` are sure to be a whole word, within a run that ends at `limit`.
#[inline]
fn ends_word(bytes: &[u8], end: usize, limit: usize) -> bool {
    match bytes.get(end) {
        _ if end > limit => false,
        // These may begin an address.
        Some(b':' | b'.') => bytes.get(end + 1).is_none_or(u8::is_ascii_whitespace),
        Some(next) => next.is_ascii() && !next.is_ascii_alphanumeric(),
        None => true,
    }
}

/// The length of the word that some text begins with, which is 0 if it begins with a mark.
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

/// `Initiative`, of a word that looks like `InitiativeB`. A superscript is a book's code of up to
/// three capitals, such as `APG`. A shorter stem is more likely an abbreviation, such as `PhD`.
pub(super) fn without_superscript(word: &str) -> Option<&str> {
    let capitals = word.bytes().rev().take_while(u8::is_ascii_uppercase).count();
    let stem = &word[..word.len() - capitals];
    let is_fused = (1..=3).contains(&capitals)
        && stem.len() >= 3
        && stem.ends_with(|letter: char| letter.is_ascii_lowercase());
    is_fused.then_some(stem)
}

/// Calls `visit` with each word and mark of a name. Hyphens and apostrophes within it are neither.
pub(super) fn each_token(name: &str, mut visit: impl FnMut(&str, Option<char>)) {
    let (mut rest, mut is_after_word) = (name, false);
    while let Some(first) = rest.chars().next() {
        let length = word_length(rest);
        let is_joint = is_after_word && matches!(first, '-' | '‐' | '‑' | '\'' | '’' | 'ʼ');
        if length > 0 {
            visit(&rest[..length], None);
        } else if !first.is_whitespace() && !is_joint {
            visit("", Some(first));
        }
        (rest, is_after_word) = (&rest[length.max(first.len_utf8())..], length > 0);
    }
}

/// Most names are ASCII, whose words are quicker to find.
fn ascii_words(text: &str) -> impl Iterator<Item = &[u8]> {
    text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// The words of a name.
pub(super) fn words_of(name: &str) -> WordList {
    if name.is_ascii() {
        return ascii_words(name).map(WordCode::of_ascii).collect();
    }
    let mut words = WordList::new();
    each_token(name, |text, mark| {
        if mark.is_none() {
            words.push(fold_word(text));
        }
    });
    words
}

pub(super) fn fold_word(text: &str) -> WordCode {
    if text.is_ascii() {
        WordCode::of_ascii(text.as_bytes())
    } else {
        WordCode::of(&crate::names::fold(text))
    }
}

/// A name's [`key`], as a number.
pub(super) fn key_of(name: &str) -> Key {
    if name.is_ascii() {
        return Key::default().extended(ascii_words(name).map(WordCode::of_ascii));
    }
    Key::of_words(&words_of(name))
}

/// The form in which names are compared: folded words, with one space between them.
///
/// ```
/// assert_eq!(truename::internal::key("Point-Blank\nSHOT"), "point blank shot");
/// ```
pub fn key(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    if text.is_ascii() {
        for word in ascii_words(text) {
            if !key.is_empty() {
                key.push(' ');
            }
            key.extend(word.iter().map(|byte| char::from(byte.to_ascii_lowercase())));
        }
        return key;
    }
    each_token(text, |word, mark| {
        if mark.is_none() {
            if !key.is_empty() {
                key.push(' ');
            }
            fold_into(word, &mut key);
        }
    });
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_the_same_number_in_text_and_in_a_name() {
        let text = "A transmutation, Eightchr sixteenlettersxx élan WIDE d20 of {z} `a` @b [c] end";
        let runs = [Run::plain(text)];
        let tokens = TextTokens::of(Passage { text, runs: &runs }, Superscripts::Apart);
        assert_eq!(tokens.words(0..tokens.len()).collect::<WordList>(), words_of(text));
        assert_eq!(tokens.key(0..tokens.len()), Key::of(&key(text)));
    }
}
