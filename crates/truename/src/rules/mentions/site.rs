//! A name where it stands: its style and its neighbours.

use super::conventions::Cue;
use crate::rules::lexicon::Term;
use crate::rules::tokens::{Class, Joint, Token, Tokens};
use crate::rules::{KindId, Role, Taxonomy};

/// No kind's name is looked for over more words than this.
const LONGEST_KIND: usize = 3;

/// Italics over more tokens than this are a sentence or a list, not one name.
const LONGEST_ITALIC_NAME: usize = 9;

#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub tokens: &'a Tokens<'a>,
    pub start: usize,
    pub end: usize,
    pub term: &'a Term,
}

impl<'a> Site<'a> {
    fn first(&self) -> &'a Token<'a> {
        &self.tokens[self.start]
    }

    fn previous(&self) -> Option<&'a Token<'a>> {
        self.tokens.before(self.start).filter(|token| token.run.role != Role::Label)
    }

    fn next(&self) -> Option<&'a Token<'a>> {
        self.tokens.get(self.end).filter(|token| token.run.role != Role::Label)
    }

    /// Whether some entry of this name is of a kind, or is a sort of it.
    pub fn may_be(&self, kind: KindId) -> bool {
        self.term.lineages.contains(&kind)
    }

    pub fn is_phrase(&self) -> bool {
        self.end - self.start > 1
    }

    pub fn is_italic(&self) -> bool {
        self.first().run.italic
    }

    pub fn begins_with_capital(&self) -> bool {
        self.first().has_capital()
    }

    /// Whether it has capitals that its place in the sentence does not account for.
    pub fn is_capitalised(&self) -> bool {
        let later = &self.tokens[self.start + 1..self.end];
        self.begins_with_capital()
            && match later
                .iter()
                .rfind(|token| !token.is_mark() && token.joint != Joint::Apostrophe)
            {
                Some(last) => last.class != Class::Lower || !self.begins_sentence(),
                None => !self.begins_sentence(),
            }
    }

    pub fn begins_sentence(&self) -> bool {
        begins_sentence(self.tokens, self.start)
    }

    /// Whether a neighbour's capital makes it part of some longer term: `Bright Light`.
    pub fn is_in_longer_title(&self) -> bool {
        let class = self.first().class;
        let is_alike = |token: &Token| token.class == class && token.span.len() > 1;
        self.next().is_some_and(|next| is_alike(next) && next.joint != Joint::Nothing)
            || (self.previous().is_some_and(is_alike)
                && !begins_sentence(self.tokens, self.start - 1))
    }

    /// Whether it is only part of a hyphenated word.
    pub fn is_in_compound(&self) -> bool {
        self.first().joint == Joint::Hyphen
            || self.next().is_some_and(|next| next.joint == Joint::Hyphen && !next.is_mark())
    }

    pub fn begins_item(&self) -> bool {
        self.previous().is_none_or(|token| token.is_mark())
            || self.tokens.joins_items(self.start - 1)
    }

    pub fn ends_item(&self) -> bool {
        self.next().is_none_or(|token| token.is_mark() || token.class == Class::Number)
            || self.tokens.joins_items(self.end)
    }

    pub fn follows_capital_or_number(&self) -> bool {
        self.previous().is_some_and(|token| token.class != Class::Lower)
    }

    /// Whether it is all that its passage holds, as in a table cell.
    pub fn is_alone(&self) -> bool {
        self.start == 0
            && self.tokens[self.end..]
                .iter()
                .all(|token| token.is_opaque() || token.is_any_of("*†"))
    }

    pub fn begins_italic_item(&self) -> bool {
        self.begins_item() || self.previous().is_some_and(|token| !token.run.italic)
    }

    pub fn ends_italic_item(&self) -> bool {
        self.ends_item()
            || self
                .next()
                .is_some_and(|token| !token.run.italic || token.joint == Joint::Apostrophe)
    }

    /// Whether its italics are those of a run-in heading: *Hit:* or *Poison.*
    pub fn is_italic_heading(&self) -> bool {
        self.begins_sentence()
            && self.begins_with_capital()
            && self
                .next()
                .is_some_and(|next| next.is_any_of(":") || (next.is_any_of(".") && next.run.italic))
    }

    /// The italics that it stands in, unless they are too long for one name.
    pub fn short_italics(&self) -> Option<&'a [Token<'a>]> {
        let is_same = |token: &&Token| token.stretch == self.first().stretch;
        let before = self.tokens[..self.start]
            .iter()
            .rev()
            .take(LONGEST_ITALIC_NAME)
            .take_while(is_same)
            .count();
        let after =
            self.tokens[self.end..].iter().take(LONGEST_ITALIC_NAME).take_while(is_same).count();
        (before + after < LONGEST_ITALIC_NAME)
            .then(|| &self.tokens[self.start - before..self.end + after])
    }

    /// The kind whose name follows it, and whether that is in the singular.
    pub fn kind_after(&self, taxonomy: &Taxonomy) -> Option<(KindId, bool)> {
        if !taxonomy.has_name_beginning(self.tokens.word_at(self.end)) {
            return None;
        }
        let words = self.tokens[self.end..].iter().take(LONGEST_KIND);
        let most =
            words.take_while(|token| !token.is_mark() && token.run.role != Role::Label).count();
        let mut words = self.tokens.key(self.end..self.end + most);
        loop {
            if let Some(kind) = taxonomy.find_key(&words) {
                return Some((kind, taxonomy.keys(kind).contains(&words)));
            }
            words.truncate(words.rfind(' ')?);
        }
    }

    pub fn kind_before(&self, taxonomy: &Taxonomy) -> Option<KindId> {
        self.previous().and_then(|_| taxonomy.find_key(self.tokens.word_at(self.start - 1)))
    }

    pub fn has_cue(&self, cue: &Cue) -> bool {
        let fits = |at: usize, word: &String| match word.as_str() {
            "#" => self.tokens.get(at).is_some_and(|token| token.class == Class::Number),
            word => self.tokens.word_at(at) == word,
        };
        self.start.checked_sub(cue.before.len()).is_some_and(|from| {
            (from..)
                .zip(&cue.before)
                .chain((self.end..).zip(&cue.after))
                .all(|(at, word)| fits(at, word))
        })
    }

    /// Whether only a comma or conjunction, and perhaps a bracketed note, lies between the two.
    pub fn is_listed_before(&self, later: &Site) -> bool {
        let mut gap = self.end..later.start;
        if self.tokens.get(gap.start).is_some_and(|token| token.is_any_of("(")) {
            gap.find(|&at| self.tokens[at].is_any_of(")"));
        }
        (1..=2).contains(&gap.len())
            && gap.all(|at| self.tokens[at].is_any_of(",") || self.tokens.joins_items(at))
    }

    pub fn is_styled_like(&self, other: &Site) -> bool {
        self.is_italic() == other.is_italic()
            && (self.begins_with_capital() == other.begins_with_capital()
                || (self.begins_with_capital() && self.begins_sentence()))
    }
}

fn begins_sentence(tokens: &Tokens, at: usize) -> bool {
    let mut earlier =
        tokens[..at].iter().rev().take(4).skip_while(|token| token.is_any_of("\"“”‘'*"));
    earlier.next().is_none_or(|token| token.is_any_of(".!?:•") || token.run.role == Role::Label)
}
