//! A line's tokens, each with its folded text.

use std::ops::{Deref, Range};

use crate::rules::tokens::Tokens;

pub(super) struct Spelled<'a> {
    tokens: Tokens<'a>,
    folded: String,
    /// Each token's bytes in `folded`.
    spans: Vec<Range<usize>>,
}

impl<'a> Deref for Spelled<'a> {
    type Target = Tokens<'a>;

    fn deref(&self) -> &Tokens<'a> {
        &self.tokens
    }
}

impl<'a> Spelled<'a> {
    pub fn new(tokens: Tokens<'a>) -> Self {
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
    pub fn word_at(&self, at: usize) -> &str {
        self.spans.get(at).map_or("", |span| &self.folded[span.clone()])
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
