//! A line's tokens, and where it may be cut.
//!
//! A separator counts unless it is *protected*: in brackets, in a name, in styled words, in a
//! number, in a comparison or in a [list of what is forbidden](super::forbidden). So if *Duck and
//! Cover* is a feat, `Duck and Cover, Perform (act or sing), 1,000 gp or more` is cut only at two
//! commas.

use std::ops::Range;

use super::numeral::WrittenNumber;
use super::parser::{DEEPEST_BRACKET, PrerequisiteParser, TooBig};
use super::spelled::Spelled;
use crate::names::english::is_comparative;
use crate::rules::tokens::{Class, Joint, TextTokens};
use crate::rules::{Origin, Role};

/// Some of a line's tokens, by their places.
pub(super) type Places = Range<usize>;

pub(super) struct Line<'a> {
    pub parser: &'a PrerequisiteParser<'a>,
    pub tokens: &'a Spelled<'a>,
    pub from: Origin<'a>,
    /// How many brackets each token is in, counting the brackets themselves.
    pub depths: Vec<usize>,
    /// Whether its italics mark no one name, since they began before it or hold a list.
    pub is_all_italic: bool,
    /// Tokens at which the line is never split.
    pub protected: Vec<bool>,
    /// Tokens that only go with a joining word: the `and/` before `or`, the brackets round
    /// `(or B)`, and each `as` of `as well as`.
    spare: Vec<bool>,
}

impl<'a> Line<'a> {
    pub fn new(
        parser: &'a PrerequisiteParser<'a>,
        tokens: &'a Spelled<'a>,
        from: Origin<'a>,
    ) -> Result<Self, TooBig> {
        let depths = bracket_depths(tokens)?;
        let is_all_italic = tokens.iter().all(|token| token.run.italic || token.is_mark())
            && tokens.iter().any(|token| token.is_any_of(",;") || token.stretch == 0);
        let (protected, spare) = (vec![false; tokens.len()], vec![false; tokens.len()]);
        let mut line = Self { parser, tokens, from, depths, is_all_italic, protected, spare };
        for at in 1..tokens.len() {
            line.note_spare_beside(at);
        }
        for at in 0..tokens.len() {
            line.protect_from(at);
        }
        line.protect_forbidden();
        Ok(line)
    }

    fn note_spare_beside(&mut self, at: usize) {
        let tokens = self.tokens;
        match (tokens.word_at(at - 1), tokens.word_at(at)) {
            ("/", "or") if at > 1 && tokens.word_at(at - 2) == "and" => {
                self.spare[at - 2..at].fill(true);
            }
            ("(", "or") if self.depths[at] == 1 && self.begins_name(at + 1) => {
                self.ignore_brackets(at - 1);
            }
            ("as", "well") if self.depths[at] == 0 && tokens.word_at(at + 1) == "as" => {
                (self.spare[at - 1], self.spare[at + 1]) = (true, true);
            }
            _ => {}
        }
    }

    /// Reads the outermost brackets that open at a token as if they were not there.
    fn ignore_brackets(&mut self, open: usize) {
        let is_close = |&at: &usize| self.depths[at] == 1 && self.tokens[at].is_any_of(")");
        let Some(close) = (open + 1..self.tokens.len()).find(is_close) else { return };
        for depth in &mut self.depths[open..=close] {
            *depth = depth.saturating_sub(1);
        }
        (self.spare[open], self.spare[close]) = (true, true);
    }

    fn protect_from(&mut self, at: usize) {
        if let Some(end) = self.parser.book.trie.end_of_name(self.tokens, at) {
            self.protected[at + 1..end].fill(true);
        }
        self.protected[at] |= self.depths[at] > 0
            || self.tokens[at].joint == Joint::Hyphen
            || self.is_styled(at)
            || self.is_or_of_comparison(at)
            || self.is_comma_in_number(at);
    }

    /// Whether a token is marked as a name, or is in italics that go on after it.
    fn is_styled(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        let goes_on = self.tokens.get(at + 1).is_some_and(|next| next.stretch == token.stretch);
        matches!(token.run.role, Role::Marked(_))
            || (token.run.italic && !self.is_all_italic && goes_on)
    }

    /// `Small or smaller` and `three or more hands`, but not `Dodge or Greater Feint`.
    fn is_or_of_comparison(&self, at: usize) -> bool {
        let tokens = self.tokens;
        if tokens.word_at(at) != "or" || !is_comparative(tokens.word_at(at + 1)) {
            return false;
        }
        let ends_item =
            tokens.get(at + 2).is_none_or(|next| next.is_mark()) || tokens.joins_items(at + 2);
        let follows_number = at > 0
            && (tokens[at - 1].class == Class::Number
                || WrittenNumber::at(tokens, at - 1).is_some());
        ends_item || follows_number
    }

    fn is_comma_in_number(&self, at: usize) -> bool {
        let (Some(previous), Some(next)) = (self.tokens.before(at), self.tokens.get(at + 1)) else {
            return false;
        };
        self.tokens[at].is_any_of(",")
            && previous.class == Class::Number
            && next.class == Class::Number
            && next.joint == Joint::Nothing
    }

    pub fn begins_name(&self, at: usize) -> bool {
        self.parser.book.trie.end_of_name(self.tokens, at).is_some()
    }

    /// Whether a token is this word, and is free to count as it. `&` and `as well as` are `and`.
    #[inline]
    pub fn is_at(&self, at: usize, word: &str) -> bool {
        let is_word = match self.tokens.word_at(at) {
            "&" => word == "and",
            "well" => word == "and" && at > 0 && self.spare[at - 1],
            own => own == word,
        };
        is_word && !self.protected[at] && !self.spare[at]
    }

    /// Whether a piece has this word anywhere, free to count as it.
    pub fn has(&self, piece: &Places, word: &str) -> bool {
        piece.clone().any(|at| self.is_at(at, word))
    }

    /// The pieces between each use of a separator. None is empty.
    pub fn split(&self, places: Places, separator: &str) -> Vec<Places> {
        let (mut pieces, mut start) = (Vec::new(), places.start);
        for at in places.clone() {
            if self.is_at(at, separator) {
                pieces.push(self.trimmed(start..at));
                start = at + 1;
            }
        }
        pieces.push(self.trimmed(start..places.end));
        pieces.retain(|piece| !piece.is_empty());
        pieces
    }

    /// A piece without the spare tokens at its ends.
    pub fn trimmed(&self, piece: Places) -> Places {
        let mut kept = piece.filter(|&at| !self.spare[at]);
        let Some(first) = kept.next() else { return 0..0 };
        first..kept.next_back().unwrap_or(first) + 1
    }

    /// What follows a word, if the piece begins with it and has more.
    pub fn after(&self, piece: &Places, word: &str) -> Option<Places> {
        if piece.len() < 2 || !self.is_at(piece.start, word) {
            return None;
        }
        Some(self.trimmed(piece.start + 1..piece.end))
    }

    /// A piece without a word that it may begin with.
    pub fn without_leading(&self, piece: &Places, word: &str) -> Places {
        self.after(piece, word).unwrap_or(piece.clone())
    }
}

/// A bracket that is never closed protects nothing.
fn bracket_depths(tokens: &TextTokens) -> Result<Vec<usize>, TooBig> {
    let mut depths = vec![0; tokens.len()];
    let mut open = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.is_any_of("([") {
            open.push(at);
            if open.len() > DEEPEST_BRACKET {
                return Err(TooBig::Nesting);
            }
        } else if token.is_any_of(")]")
            && let Some(start) = open.pop()
        {
            for depth in &mut depths[start..=at] {
                *depth += 1;
            }
        }
    }
    Ok(depths)
}
