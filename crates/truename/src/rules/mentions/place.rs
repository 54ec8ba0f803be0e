//! Reading the facts about a name from its style and its neighbours.

use super::conventions::{Cue, NUMBER};
use super::sighting::Facts;
use crate::names::english::{
    AFTER_STATES, AFTER_TITLES, BEFORE_STATES, BEFORE_TITLES, SMALL_WORDS,
};
use crate::rules::tokens::{Class, Joint, Token, Tokens};
use crate::rules::words::Word;
use crate::rules::{KindId, Role, Taxonomy};

/// No kind's name is looked for over more words than this.
pub(super) const LONGEST_KIND: usize = 3;

/// Italics over more tokens than this are a sentence or a list, not one name.
const LONGEST_ITALIC_NAME: usize = 9;

/// No note in brackets after an item of a list is longer than this many tokens.
const LONGEST_NOTE: usize = 40;

const POINTERS_BEFORE: [Word; BEFORE_TITLES.len()] = Word::all(BEFORE_TITLES);
const POINTERS_AFTER: [Word; AFTER_TITLES.len()] = Word::all(AFTER_TITLES);
const STATE_VERBS: [Word; BEFORE_STATES.len()] = Word::all(BEFORE_STATES);
const STATE_NOUNS: [Word; AFTER_STATES.len()] = Word::all(AFTER_STATES);
const NOT_NOUNS: [Word; SMALL_WORDS.len()] = Word::all(SMALL_WORDS);
const ARTICLE: Word = Word::of("the");
const DETERMINERS: [Word; 8] = Word::all(["a", "an", "the", "your", "its", "their", "his", "her"]);

/// Some tokens that match a name.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub tokens: &'a Tokens<'a>,
    pub start: usize,
    pub end: usize,
}

impl<'a> Place<'a> {
    fn first(&self) -> &'a Token<'a> {
        &self.tokens[self.start]
    }

    fn previous(&self) -> Option<&'a Token<'a>> {
        self.tokens.before(self.start).filter(|token| !matches!(token.run.role, Role::Label))
    }

    fn next(&self) -> Option<&'a Token<'a>> {
        self.tokens.get(self.end).filter(|token| !matches!(token.run.role, Role::Label))
    }

    fn word_before(&self, distance: usize) -> Word {
        self.start.checked_sub(distance).map_or(Word::NONE, |at| self.tokens.word_at(at))
    }

    /// Whether it is one word in lower case, with no italics.
    pub fn is_plain_word(&self) -> bool {
        self.end - self.start == 1 && self.first().class == Class::Lower && !self.first().run.italic
    }

    /// Whether it is `the forest`, which is no more The Forest than `forest` would be.
    pub fn is_plain_word_with_article(&self) -> bool {
        self.end - self.start == 2
            && self.first().word == ARTICLE
            && Self { start: self.start + 1, ..*self }.is_plain_word()
    }

    /// The facts that need no conventions.
    pub fn facts(&self) -> Facts {
        let (first, mut facts) = (self.first(), Facts::empty());
        facts.set(Facts::PHRASE, self.end - self.start > 1);
        facts.set(Facts::IN_COMPOUND, self.is_in_compound());
        facts.set(Facts::BEGINS_ITEM, self.begins_item());
        facts.set(Facts::ENDS_ITEM, self.ends_item());
        facts.set(Facts::ALONE, self.is_alone());
        let follows = self.previous().is_some_and(|token| token.class != Class::Lower);
        facts.set(Facts::FOLLOWS_CAPITAL_OR_NUMBER, follows);
        let is_linked = self.tokens[self.start..self.end].iter().any(|token| token.run.linked);
        facts.set(Facts::LINKED, is_linked);
        if first.has_capital() {
            facts |= Facts::CAPITAL;
            facts.set(Facts::ALL_CAPITALS, first.class == Class::Upper);
            facts.set(Facts::BEGINS_SENTENCE, begins_sentence(self.tokens, self.start));
            facts.set(Facts::CAPITALISED, self.is_capitalised(facts));
            facts.set(Facts::BEFORE_NOUN, self.is_before_noun());
        }
        if first.has_capital() || first.run.italic {
            facts.set(Facts::IN_LONGER_TITLE, self.is_in_longer_title());
        }
        if first.run.italic {
            facts |= self.facts_of_italics(facts);
        }
        facts
    }

    fn facts_of_italics(&self, known: Facts) -> Facts {
        let mut facts = Facts::ITALIC;
        let begins = self.previous().is_some_and(|token| !token.run.italic);
        facts.set(Facts::BEGINS_ITALIC_ITEM, begins || known.contains(Facts::BEGINS_ITEM));
        let ends =
            self.next().is_some_and(|next| !next.run.italic || next.joint == Joint::Apostrophe);
        facts.set(Facts::ENDS_ITALIC_ITEM, ends || known.contains(Facts::ENDS_ITEM));
        let ends_heading =
            |next: &Token| next.is_any_of(":") || (next.is_any_of(".") && next.run.italic);
        let is_heading =
            known.contains(Facts::BEGINS_SENTENCE) && self.next().is_some_and(ends_heading);
        facts.set(Facts::ITALIC_HEADING, is_heading);
        if let Some(italics) = self.short_italics() {
            facts |= Facts::SHORT_ITALICS;
            let has_number = italics.iter().any(|token| token.class == Class::Number);
            facts.set(Facts::ITALICS_HOLD_NUMBER, has_number);
        }
        facts
    }

    fn is_capitalised(&self, known: Facts) -> bool {
        let mut later = self.tokens[self.start + 1..self.end].iter();
        let last = later.rfind(|token| !token.is_mark() && token.joint != Joint::Apostrophe);
        last.is_some_and(|last| last.class != Class::Lower)
            || !known.contains(Facts::BEGINS_SENTENCE)
    }

    fn is_in_longer_title(&self) -> bool {
        let class = self.first().class;
        let is_alike = |token: &Token| token.class == class && token.span.len() > 1;
        self.next().is_some_and(|next| is_alike(next) && next.joint != Joint::Nothing)
            || (self.previous().is_some_and(is_alike)
                && !begins_sentence(self.tokens, self.start - 1))
    }

    fn is_in_compound(&self) -> bool {
        self.first().joint == Joint::Hyphen
            || self.next().is_some_and(|next| next.joint == Joint::Hyphen && !next.is_mark())
    }

    /// Whether it is only part of a word such as `won't`, of a file's name or of an address.
    pub fn is_fragment(&self) -> bool {
        let first = self.first();
        let is_glue = |mark: &Token| mark.is_any_of(".@_\\") && mark.joint == Joint::Nothing;
        let is_glued_before = first.joint == Joint::Nothing
            && self.previous().is_some_and(|mark| is_glue(mark) && !first.has_capital());
        let is_glued_after = self.next().is_some_and(is_glue)
            && (self.tokens.get(self.end + 1))
                .is_some_and(|word| word.joint == Joint::Nothing && word.class == Class::Lower);
        let is_ending = first.joint == Joint::Apostrophe && first.span.len() == 1;
        is_glued_before || is_glued_after || is_ending
    }

    pub fn begins_item(&self) -> bool {
        self.previous().is_none_or(|token| token.is_mark())
            || self.tokens.joins_items(self.start - 1)
    }

    pub fn ends_item(&self) -> bool {
        self.next().is_none_or(|token| token.is_mark() || token.class == Class::Number)
            || self.tokens.joins_items(self.end)
    }

    fn is_alone(&self) -> bool {
        let is_note_mark = |token: &Token| token.is_opaque() || token.is_any_of("*†");
        self.start == 0 && self.tokens[self.end..].iter().all(is_note_mark)
    }

    fn is_before_noun(&self) -> bool {
        self.next()
            .is_some_and(|next| next.class == Class::Lower && !NOT_NOUNS.contains(&next.word))
    }

    /// `see Movement`, `under "Movement"` or `the Weather table`.
    pub fn is_pointed_at(&self) -> bool {
        let is_quote = |at: usize| self.tokens.get(at).is_some_and(|one| one.is_any_of("\"“”"));
        let is_quoted = self.start > 0 && is_quote(self.start - 1) && is_quote(self.end);
        let gap = usize::from(is_quoted);
        let is_whole = is_quoted || !self.is_before_noun();
        (is_whole && POINTERS_BEFORE.contains(&self.word_before(1 + gap)))
            || POINTERS_AFTER.contains(&self.tokens.word_at(self.end + gap))
    }

    /// `is prone`, `knocked prone and` or `a prone creature`, but not `a hidden door`.
    pub fn is_as_state(&self) -> bool {
        let before = self.word_before(1);
        STATE_VERBS.contains(&before)
            || STATE_NOUNS.contains(&self.tokens.word_at(self.end))
            || (!self.is_before_noun() && !DETERMINERS.contains(&before))
    }

    /// The italics that it stands in, unless they are too long for one name.
    fn short_italics(&self) -> Option<&'a [Token<'a>]> {
        let is_same = |token: &&Token| token.stretch == self.first().stretch;
        let earlier = self.tokens[..self.start].iter().rev();
        let before = earlier.take(LONGEST_ITALIC_NAME).take_while(is_same).count();
        let later = self.tokens[self.end..].iter();
        let after = later.take(LONGEST_ITALIC_NAME).take_while(is_same).count();
        (before + after < LONGEST_ITALIC_NAME)
            .then(|| &self.tokens[self.start - before..self.end + after])
    }

    /// The kind whose name follows it, and whether that is in the singular.
    pub fn kind_after(&self, taxonomy: &Taxonomy) -> Option<(KindId, bool)> {
        if !taxonomy.has_name_beginning(self.tokens.word_at(self.end)) {
            return None;
        }
        let is_word = |token: &&Token| !token.is_mark() && !matches!(token.run.role, Role::Label);
        let most = self.tokens[self.end..].iter().take(LONGEST_KIND).take_while(is_word).count();
        (1..=most).rev().find_map(|length| {
            let words = self.tokens.key(self.end..self.end + length);
            let kind = taxonomy.find_key(words)?;
            Some((kind, taxonomy.keys(kind).contains(&words)))
        })
    }

    pub fn kind_before(&self, taxonomy: &Taxonomy) -> Option<KindId> {
        self.previous().filter(|token| !token.is_mark())?;
        taxonomy.find_key(self.tokens.key(self.start - 1..self.start))
    }

    pub fn has_cue(&self, cue: &Cue) -> bool {
        let fits = |(at, &word): (usize, &Word)| match word {
            NUMBER => self.tokens.get(at).is_some_and(|token| token.class == Class::Number),
            word => self.tokens.word_at(at) == word,
        };
        self.start.checked_sub(cue.before.len()).is_some_and(|from| {
            (from..).zip(&cue.before).all(fits) && (self.end..).zip(&cue.after).all(fits)
        })
    }

    /// Where the next item of a list begins: after any note in brackets, and a comma or conjunction.
    pub fn next_item(&self) -> Option<usize> {
        let is_mark = |at: usize, mark| self.tokens.get(at).is_some_and(|one| one.is_any_of(mark));
        let mut at = self.end;
        if is_mark(at, "(") {
            at = (at..at + LONGEST_NOTE).find(|&at| is_mark(at, ")"))? + 1;
        }
        let is_separator = |&at: &usize| is_mark(at, ",") || self.tokens.joins_items(at);
        let separators = (at..at + 2).take_while(is_separator).count();
        (separators > 0).then_some(at + separators)
    }
}

fn begins_sentence(tokens: &Tokens, at: usize) -> bool {
    let mut earlier =
        tokens[..at].iter().rev().take(4).skip_while(|token| token.is_any_of("\"“”‘'*"));
    earlier.next().is_none_or(|token| {
        token.is_any_of(".!?:•")
            || matches!(token.run.role, Role::Label)
            || is_line_break(tokens, token)
    })
}

pub(super) fn is_line_break(tokens: &Tokens, token: &Token) -> bool {
    token.is_opaque()
        && tokens.passage.text.get(token.span.clone()).is_some_and(|own| own.ends_with('\n'))
}
