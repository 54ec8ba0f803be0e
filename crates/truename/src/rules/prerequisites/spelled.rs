//! A line's tokens, each with its folded text.

use std::ops::{Deref, Range};

use crate::rules::tokens::TextTokens;

pub(super) struct Spelled<'a> {
    tokens: TextTokens<'a>,
    folded: String,
    /// Each token's bytes in `folded`.
    spans: Vec<Range<usize>>,
}

impl<'a> Deref for Spelled<'a> {
    type Target = TextTokens<'a>;

    fn deref(&self) -> &TextTokens<'a> {
        &self.tokens
    }
}

impl<'a> Spelled<'a> {
    pub fn new(tokens: TextTokens<'a>) -> Self {
        let (mut folded, mut spans) =
            (String::with_capacity(128), Vec::with_capacity(tokens.len()));
        for at in 0..tokens.len() {
            let start = folded.len();
            tokens.spell(at, &mut folded);
            spans.push(start..folded.len());
        }
        Self { tokens, folded, spans }
    }

    /// A token's folded text, or nothing past the end.
    #[inline]
    pub fn word_at(&self, at: usize) -> &str {
        match self.spans.get(at) {
            Some(span) => &self.folded[span.clone()],
            None => "",
        }
    }

    /// The [`key`](crate::rules::key) of the tokens at these places.
    pub fn key(&self, places: impl IntoIterator<Item = usize>) -> String {
        let mut key = String::with_capacity(32);
        for at in places.into_iter().filter(|&at| !self.tokens[at].is_mark()) {
            if !key.is_empty() {
                key.push(' ');
            }
            key.push_str(self.word_at(at));
        }
        key
    }
}
