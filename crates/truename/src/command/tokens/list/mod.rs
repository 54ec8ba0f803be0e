//! The tokens of one command: its words with their parts of speech, and the places where it may
//! end.
//!
//! `scan` makes them, `adverbs` takes some out, and `breaks` finds where the command may end. This
//! file answers questions about them. A `span` here is a range of tokens, and a token's own is in
//! bytes.

mod adverbs;
mod breaks;
mod scan;

use std::ops::Range;

use smallvec::SmallVec;

use crate::command::Filter;
use crate::names::english::{self, Function};
use crate::names::{Initials, Probe, WordKind, fold, words};

#[derive(Clone, Debug)]
pub(crate) struct Token {
    /// Its bytes in the line.
    pub span: Range<usize>,
    /// Its bytes in the folded text.
    letters: Range<usize>,
    /// Its first byte, which rules out most comparisons.
    initial: u8,
    /// The modifier that it starts to spell, as `out of` spells `from`, and in how many tokens.
    respelled: Option<(&'static str, usize)>,
    pub is_comma: bool,
    pub function: Option<Function>,
    /// The test that it stands for, if it is a state adjective.
    pub state: Option<Filter>,
    /// Whether it is a number or an ordinal, in digits or in words.
    pub is_numeral: bool,
    pub hyphenated: bool,
    pub quoted: bool,
    /// The `2` of `2.sword`.
    pub dotted: bool,
    /// Not to be read as a prefix.
    pub whole: bool,
    pub probe: Probe,
}

impl Token {
    /// Whether it is a comma or an `and`, which may join either things or commands.
    pub(crate) fn is_connector(&self) -> bool {
        self.is_comma || self.function == Some(Function::And)
    }

    pub(crate) fn is_article(&self) -> bool {
        matches!(self.function, Some(Function::The | Function::Any))
    }

    /// Whether it could be part of any name, rather than a function word or a comma.
    pub(crate) fn is_content_word(&self) -> bool {
        !self.is_comma && self.function.is_none()
    }
}

/// A place where the command may end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Break {
    /// The token after the command's last.
    pub token: usize,
    /// The byte at which this command ends.
    pub end: usize,
    /// The byte at which the next begins.
    pub next: usize,
}

/// Where the words of a command are, and how to read them.
#[derive(Clone, Debug)]
pub(crate) struct Source<'t> {
    pub text: &'t str,
    /// The bytes of a phrase that stands before the verb.
    pub front: Range<usize>,
    /// The byte after the verb.
    pub rest: usize,
    /// Bytes whose words may not be read as prefixes, because the player did not type them.
    pub whole_words: Range<usize>,
    /// The host's lists that the verb looks in.
    pub lists: &'t [&'t str],
    /// Whether a word that is both an adverb and part of a name is read as the name: `hard hat`.
    pub names_first: bool,
}

impl<'t> Source<'t> {
    /// The words of `text` from the byte `rest` on.
    pub(crate) fn new(text: &'t str, rest: usize) -> Self {
        Self { text, front: 0..0, rest, whole_words: 0..0, lists: &[], names_first: true }
    }
}

pub(crate) struct Tokens<'t> {
    pub text: &'t str,
    whole_words: Range<usize>,
    lists: &'t [&'t str],
    /// All the tokens' words, folded and run together.
    letters: String,
    pub list: Vec<Token>,
    /// How many tokens stood before the verb.
    pub fronted: usize,
    /// The byte after the verb.
    pub rest: usize,
    /// The latest first. There is always one.
    pub breaks: SmallVec<[Break; 2]>,
    /// The bytes of each adverb that was set aside.
    pub adverbs: Vec<Range<usize>>,
    /// The same for each courtesy, such as `please` or `now`.
    courtesies: Vec<Range<usize>>,
    /// The first letters of the tokens, of the adverbs, and of the modifiers that they spell.
    pub initials: Initials,
    /// Whether words were left in the list that can be set aside instead: `hard` in `hard hat`.
    pub kept_adverb: bool,
}

impl<'t> Tokens<'t> {
    /// Where the command ends at the latest.
    pub(crate) fn last_break(&self) -> Break {
        self.breaks[0]
    }

    /// How many words the command has at its longest, adverbs included.
    pub(crate) fn word_count(&self) -> usize {
        let own = words(&self.text[..self.last_break().end]).starting_at(self.rest);
        self.fronted + own.filter(|word| word.kind == WordKind::Plain).count()
    }

    /// A token's word, folded.
    pub(crate) fn word(&self, at: usize) -> &str {
        &self.letters[self.list[at].letters.clone()]
    }

    /// The last word of the verb, as it was typed.
    pub(crate) fn verb(&self) -> &'t str {
        self.text[..self.rest].rsplit(' ').next().unwrap_or_default()
    }

    pub(crate) fn function(&self, at: usize) -> Option<Function> {
        self.list.get(at)?.function
    }

    /// The tokens as they were typed.
    pub(crate) fn typed(&self, tokens: Range<usize>) -> &'t str {
        &self.text[self.bytes(tokens)]
    }

    /// The bytes of the line from the first of some tokens to the last.
    pub(crate) fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        match self.list.get(tokens) {
            Some([first, .., last]) => first.span.start..last.span.end,
            Some([only]) => only.span.clone(),
            _ => 0..0,
        }
    }

    /// Where `spelling` ends, if it opens `span`.
    fn after<'w>(
        &self,
        span: Range<usize>,
        spelling: impl IntoIterator<Item = &'w str>,
    ) -> Option<usize> {
        let mut at = span.start;
        for word in spelling {
            if at >= span.end || self.word(at) != word || self.list[at].quoted {
                return None;
            }
            at += 1;
        }
        Some(at)
    }

    /// Where a verb modifier ends, if any spelling of it opens `span`.
    #[inline]
    pub(crate) fn after_modifier(&self, span: Range<usize>, modifier: &str) -> Option<usize> {
        let first = self.list[..span.end].get(span.start)?;
        if first.hyphenated || first.quoted {
            return None;
        }
        if let Some((spelled, length)) = first.respelled
            && length <= span.len()
            && spelled == modifier
        {
            return Some(span.start + length);
        }
        if modifier.as_bytes().first() != Some(&first.initial) {
            return None;
        }
        match modifier.strip_prefix(self.word(span.start))? {
            "" => Some(span.start + 1),
            _ => self.after(span, modifier.split(' ')),
        }
    }

    /// Each place in `span` where a verb modifier is spelled.
    pub(crate) fn modifiers(
        &self,
        span: Range<usize>,
        modifier: &str,
    ) -> impl Iterator<Item = Range<usize>> {
        let initial = modifier.bytes().next().unwrap_or_default();
        let tokens = self.list[span.clone()].iter().zip(span.clone());
        let likely =
            tokens.filter(move |(token, _)| token.initial == initial || token.respelled.is_some());
        likely.filter_map(move |(_, at)| Some(at..self.after_modifier(at..span.end, modifier)?))
    }

    /// The first three words of `span`, for looking up in a word list. Quoted words are in none.
    pub(crate) fn opening(&self, span: Range<usize>) -> [&str; 3] {
        let mut words = [""; 3];
        for (word, token) in words.iter_mut().zip(self.list.get(span).unwrap_or_default()) {
            if !token.quoted {
                *word = &self.letters[token.letters.clone()];
            }
        }
        words
    }

    /// Where a verb modifier starts, if any spelling of it closes `span`.
    pub(crate) fn before_modifier(&self, span: Range<usize>, modifier: &str) -> Option<usize> {
        /// That of `on top of`.
        const LONGEST_SPELLING: usize = 3;
        let last = span.start.max(span.end.saturating_sub(LONGEST_SPELLING))..span.end;
        let found = self.modifiers(last, modifier).find(|found| found.end == span.end)?;
        Some(found.start)
    }

    /// Where the exceptions start, if `except` or its like opens `span`.
    pub(crate) fn after_except(&self, span: Range<usize>) -> Option<usize> {
        Some(span.start + english::exception(self.opening(span))?)
    }

    /// `span` without any commas at its ends.
    pub(crate) fn without_commas(&self, mut span: Range<usize>) -> Range<usize> {
        while !span.is_empty() && self.list[span.start].is_comma {
            span.start += 1;
        }
        while !span.is_empty() && self.list[span.end - 1].is_comma {
            span.end -= 1;
        }
        span
    }

    /// Whether this adverb or courtesy was set aside from before the byte `end`.
    pub(crate) fn has_adverb(&self, adverb: &str, end: usize) -> bool {
        let mut set_aside = self.adverbs.iter().chain(&self.courtesies);
        set_aside.any(|span| span.end <= end && fold(&self.text[span.clone()]) == adverb)
    }
}
