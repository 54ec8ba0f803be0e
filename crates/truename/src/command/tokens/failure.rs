//! Why one reading failed. Most readings do, so this holds no text until it is the one reported.
//!
//! The one to report is the one that got farthest. For `put key in wardrobe`, `put _` stops at
//! `in`, and `put _ in _` at `wardrobe`, so the player hears that there is no wardrobe.

use std::ops::Range;

use super::Tokens;
use crate::command::problem::{Blame, Failure};
use crate::command::{Problem, Searched};

/// A [`Problem`] without its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason<Id> {
    Leftover,
    NotADirection,
    NotANumber,
    NotFound(Searched<Id>),
    NotCarried,
    PronounUnset,
    OutOfScope,
    TooFew(usize),
    NotTwo(usize),
    Zero,
    NothingToActOn,
    OnlyOne,
}

#[derive(Clone, Debug)]
pub(crate) struct TokenFailure<Id> {
    pub reason: Reason<Id>,
    /// The tokens that the reply would quote.
    pub words: Range<usize>,
    /// The token that the parser stopped at.
    pub at: usize,
    /// Whether the reading parsed, and failed only when bound.
    pub parsed: bool,
}

impl<Id: Copy> TokenFailure<Id> {
    /// A failure to parse, at the first of `words`.
    pub(crate) fn new(reason: Reason<Id>, words: Range<usize>) -> Self {
        Self { reason, at: words.start, words, parsed: false }
    }

    /// A failure to bind, at the first of `words`.
    pub(crate) fn in_binding(reason: Reason<Id>, words: Range<usize>) -> Self {
        Self { parsed: true, ..Self::new(reason, words) }
    }

    /// Keeps whichever failure came nearer to success, or else the earlier.
    pub(crate) fn keep_best(self, best: &mut Option<Self>) {
        let progress = |failure: &Self| (failure.parsed, failure.at, failure.specificity());
        if best.as_ref().is_none_or(|best| progress(&self) > progress(best)) {
            *best = Some(self);
        }
    }

    /// Whether the words were well understood, and simply asked for what cannot be had.
    pub(crate) fn is_conclusive(&self) -> bool {
        self.parsed && !matches!(self.reason, Reason::NotFound(_) | Reason::OutOfScope)
    }

    pub(crate) fn is_about_a_count_or_pronoun(&self) -> bool {
        matches!(self.reason, Reason::TooFew(_) | Reason::PronounUnset)
    }

    /// At one token, the reason that tells the player more is the one to give.
    fn specificity(&self) -> u8 {
        match self.reason {
            Reason::Leftover => 0,
            Reason::NotADirection | Reason::NotANumber => 1,
            _ => 2,
        }
    }

    pub(crate) fn into_failure(self, tokens: &Tokens<'_>) -> Failure<Id> {
        let words = tokens.typed(self.words.clone()).to_owned();
        let problem = match self.reason {
            Reason::Leftover => Problem::Leftover { words },
            Reason::NotADirection => Problem::NotADirection { words },
            Reason::NotANumber => Problem::NotANumber { words },
            Reason::NotFound(searched) => Problem::NotFound { words, searched },
            Reason::PronounUnset => Problem::PronounUnset { words },
            Reason::NotCarried => Problem::NotCarried,
            Reason::OutOfScope => Problem::OutOfScope,
            Reason::TooFew(available) => Problem::TooFew { words, available },
            Reason::NotTwo(available) => Problem::NotTwo { available },
            Reason::Zero => Problem::Zero,
            Reason::NothingToActOn => Problem::NothingToActOn,
            Reason::OnlyOne => Problem::OnlyOne { words },
        };
        let blame = tokens.list.get(self.at).map(|token| Blame {
            word: token.span.clone(),
            phrase: tokens.bytes(self.words),
            command_end: tokens.last_break().end,
        });
        Failure { problem, blame }
    }
}
