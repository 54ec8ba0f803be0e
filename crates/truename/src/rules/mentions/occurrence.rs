//! Reading the facts about a name from its style and its neighbours.
//!
//! In `It has Dodge, and more`, the word `Dodge` has a `CAPITAL`. It is `CAPITALISED` too, since no
//! sentence begins there, and it `ENDS_ITEM`, since a comma follows. Nothing here says what that is
//! worth.

use super::sighting::Facts;
use crate::names::english::{
    AFTER_STATES, AFTER_TITLES, BEFORE_STATES, BEFORE_TITLES, SMALL_WORDS,
};
use crate::rules::tokens::{Class, Joint, TextToken, TextTokens, fold_word};
use crate::rules::words::{Key, WordCode};
use crate::rules::{KindId, Taxonomy};

/// No kind's name is looked for over more words than this, which is enough for
/// `spell-like ability`.
pub(super) const LONGEST_KIND: usize = 3;

/// Italics over more tokens than this are a sentence or a list, not one name.
const LONGEST_ITALIC_NAME: usize = 9;

/// No note in brackets after an item of a list is longer than this many tokens. Without a limit,
/// each bracket that is never closed would be followed to the end of its paragraph.
const LONGEST_NOTE: usize = 40;

/// No more quotation marks than this come between a full stop and the next sentence.
const MOST_QUOTES: usize = 3;

/// Stands in a cue for any number.
const NUMBER: WordCode = WordCode::of("#");

const POINTERS_BEFORE: [WordCode; BEFORE_TITLES.len()] = WordCode::all(BEFORE_TITLES);
const POINTERS_AFTER: [WordCode; AFTER_TITLES.len()] = WordCode::all(AFTER_TITLES);
const STATE_VERBS: [WordCode; BEFORE_STATES.len()] = WordCode::all(BEFORE_STATES);
const STATE_NOUNS: [WordCode; AFTER_STATES.len()] = WordCode::all(AFTER_STATES);
const NOT_NOUNS: [WordCode; SMALL_WORDS.len()] = WordCode::all(SMALL_WORDS);
const ARTICLE: WordCode = WordCode::of("the");
const DETERMINERS: [WordCode; 8] =
    WordCode::all(["a", "an", "the", "your", "its", "their", "his", "her"]);

/// Words that stand beside the names of some kind: `cast _`, `_ check`.
#[derive(Clone, Debug)]
pub(super) struct Cue {
    before: Vec<WordCode>,
    after: Vec<WordCode>,
    /// The nearest word on each side, unless any would do. These alone rule out nearly every name.
    neighbours: (Option<WordCode>, Option<WordCode>),
}

impl Cue {
    /// Nothing, if there is no `_` for the name.
    pub fn parse(text: &str) -> Option<Self> {
        let words = |text: &str| -> Vec<_> { text.split_whitespace().map(fold_word).collect() };
        let (before, after) = text.split_once('_')?;
        let (before, after) = (words(before), words(after));
        let exact = |word: Option<&WordCode>| word.copied().filter(|&word| word != NUMBER);
        let neighbours = (exact(before.last()), exact(after.first()));
        Some(Self { before, after, neighbours })
    }
}

/// Some tokens that match a name.
pub(super) struct Occurrence<'a> {
    pub tokens: &'a TextTokens<'a>,
    pub start: usize,
    pub end: usize,
    first: &'a TextToken<'a>,
    /// The token before it, unless that is in a label.
    previous: Option<&'a TextToken<'a>>,
    /// The token after it, unless that is in a label.
    next: Option<&'a TextToken<'a>>,
    /// The word before it and the word after it, in a label or not.
    neighbours: (WordCode, WordCode),
}

impl<'a> Occurrence<'a> {
    #[inline]
    pub fn new(tokens: &'a TextTokens<'a>, start: usize, end: usize) -> Self {
        let (previous, next) = (tokens.before(start), tokens.get(end));
        let word = |token: Option<&TextToken>| token.map_or(WordCode::NONE, |token| token.word);
        Self {
            tokens,
            start,
            end,
            first: &tokens[start],
            previous: previous.filter(|token| !token.is_in_label()),
            next: next.filter(|token| !token.is_in_label()),
            neighbours: (word(previous), word(next)),
        }
    }

    fn word_before(&self, distance: usize) -> WordCode {
        self.start.checked_sub(distance).map_or(WordCode::NONE, |at| self.tokens.word_at(at))
    }

    /// Whether it is one word in lower case, with no italics.
    pub fn is_plain_word(&self) -> bool {
        self.end - self.start == 1 && self.first.class == Class::Lower && !self.first.run.italic
    }

    /// Whether it is `the forest`, which is no more The Forest than `forest` would be.
    pub fn is_plain_word_with_article(&self) -> bool {
        self.end - self.start == 2
            && self.first.word == ARTICLE
            && Self::new(self.tokens, self.start + 1, self.end).is_plain_word()
    }

    /// The facts that need no conventions.
    pub fn facts(&self) -> Facts {
        let (first, mut facts) = (self.first, Facts::empty());
        facts.set(Facts::PHRASE, self.end - self.start > 1);
        facts.set(Facts::IN_COMPOUND, self.is_in_compound());
        facts.set(Facts::BEGINS_ITEM, self.begins_item());
        facts.set(Facts::ENDS_ITEM, self.ends_item());
        facts.set(Facts::ALONE, self.is_alone());
        let follows = self.previous.is_some_and(|token| token.class != Class::Lower);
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
        let begins = self.previous.is_some_and(|token| !token.run.italic);
        facts.set(Facts::BEGINS_ITALIC_ITEM, begins || known.contains(Facts::BEGINS_ITEM));
        let ends =
            self.next.is_some_and(|next| !next.run.italic || next.joint == Joint::Apostrophe);
        facts.set(Facts::ENDS_ITALIC_ITEM, ends || known.contains(Facts::ENDS_ITEM));
        let ends_heading =
            |next: &TextToken| next.is_any_of(":") || (next.is_any_of(".") && next.run.italic);
        let is_heading =
            known.contains(Facts::BEGINS_SENTENCE) && self.next.is_some_and(ends_heading);
        facts.set(Facts::ITALIC_HEADING, is_heading);
        if let Some(italics) = self.short_italics() {
            facts |= Facts::SHORT_ITALICS;
            let has_number = italics.iter().any(|token| token.class == Class::Number);
            facts.set(Facts::ITALICS_HOLD_NUMBER, has_number);
        }
        facts
    }

    /// Whether it has a capital in mid-sentence: on its last word, or else on its first.
    fn is_capitalised(&self, known: Facts) -> bool {
        let mut later = self.tokens[self.start + 1..self.end].iter();
        let last = later.rfind(|token| !token.is_mark() && token.joint != Joint::Apostrophe);
        last.is_some_and(|last| last.class != Class::Lower)
            || !known.contains(Facts::BEGINS_SENTENCE)
    }

    fn is_in_longer_title(&self) -> bool {
        // One letter, such as `I` or `A`, has its capital for its own reasons.
        let is_alike = |token: &TextToken| token.class == self.first.class && token.span.len() > 1;
        if self.next.is_some_and(|next| is_alike(next) && next.joint != Joint::Nothing) {
            return true;
        }
        self.previous.is_some_and(is_alike) && !begins_sentence(self.tokens, self.start - 1)
    }

    fn is_in_compound(&self) -> bool {
        self.first.joint == Joint::Hyphen
            || self.next.is_some_and(|next| next.joint == Joint::Hyphen && !next.is_mark())
    }

    /// Whether it is only part of a word such as `won't`, of a file's name or of an address.
    pub fn is_fragment(&self) -> bool {
        let first = self.first;
        let is_glue = |mark: &TextToken| mark.is_any_of(".@_\\") && mark.joint == Joint::Nothing;
        let is_glued_before = first.joint == Joint::Nothing
            && self.previous.is_some_and(|mark| is_glue(mark) && !first.has_capital());
        let is_glued_after = self.next.is_some_and(is_glue)
            && (self.tokens.get(self.end + 1))
                .is_some_and(|word| word.joint == Joint::Nothing && word.class == Class::Lower);
        let is_ending = first.joint == Joint::Apostrophe && first.span.len() == 1;
        is_glued_before || is_glued_after || is_ending
    }

    pub fn begins_item(&self) -> bool {
        self.previous.is_none_or(|token| token.is_mark()) || self.tokens.joins_items(self.start - 1)
    }

    pub fn ends_item(&self) -> bool {
        self.next.is_none_or(|token| token.is_mark() || token.class == Class::Number)
            || self.tokens.joins_items(self.end)
    }

    fn is_alone(&self) -> bool {
        let is_note_mark = |token: &TextToken| token.is_opaque() || token.is_any_of("*†");
        self.start == 0 && self.tokens[self.end..].iter().all(is_note_mark)
    }

    fn is_before_noun(&self) -> bool {
        self.next.is_some_and(|next| next.class == Class::Lower && !NOT_NOUNS.contains(&next.word))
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
    fn short_italics(&self) -> Option<&'a [TextToken<'a>]> {
        let is_same = |token: &&TextToken| token.stretch == self.first.stretch;
        let earlier = self.tokens[..self.start].iter().rev();
        let before = earlier.take(LONGEST_ITALIC_NAME).take_while(is_same).count();
        let later = self.tokens[self.end..].iter();
        let after = later.take(LONGEST_ITALIC_NAME).take_while(is_same).count();
        if before + after >= LONGEST_ITALIC_NAME {
            return None;
        }
        Some(&self.tokens[self.start - before..self.end + after])
    }

    /// The kind whose name follows it, and whether that is in the singular.
    pub fn kind_after(&self, taxonomy: &Taxonomy) -> Option<(KindId, bool)> {
        if !taxonomy.has_name_beginning(self.neighbours.1) {
            return None;
        }
        let is_word = |token: &&TextToken| !token.is_mark() && !token.is_in_label();
        let most = self.tokens[self.end..].iter().take(LONGEST_KIND).take_while(is_word).count();
        (1..=most).rev().find_map(|length| {
            let words = self.tokens.key(self.end..self.end + length);
            let kind = taxonomy.find_key(words)?;
            Some((kind, taxonomy.keys(kind).contains(&words)))
        })
    }

    pub fn kind_before(&self, taxonomy: &Taxonomy) -> Option<KindId> {
        let previous = self.previous?;
        if previous.is_mark() {
            return None;
        }
        taxonomy.find_key(Key::of_words(&[previous.word]))
    }

    #[inline]
    pub fn has_cue(&self, cue: &Cue) -> bool {
        let ((before, after), (own_before, own_after)) = (cue.neighbours, self.neighbours);
        before.is_none_or(|word| word == own_before)
            && after.is_none_or(|word| word == own_after)
            && self.start >= cue.before.len()
            && self.has_words_at(self.start - cue.before.len(), &cue.before)
            && self.has_words_at(self.end, &cue.after)
    }

    fn has_words_at(&self, start: usize, words: &[WordCode]) -> bool {
        let Some(tokens) = self.tokens.get(start..start + words.len()) else { return false };
        tokens.iter().zip(words).all(|(token, &word)| match word {
            NUMBER => token.class == Class::Number,
            word => token.word == word,
        })
    }

    /// Where the next item of a list begins: after any note in brackets, and a comma or
    /// conjunction.
    pub fn next_item(&self) -> Option<usize> {
        let is_mark = |at: usize, mark| self.tokens.get(at).is_some_and(|one| one.is_any_of(mark));
        let mut at = self.end;
        if is_mark(at, "(") {
            at = (at..at + LONGEST_NOTE).find(|&at| is_mark(at, ")"))? + 1;
        }
        // There may be two, as in `, and`.
        let is_separator = |at: usize| is_mark(at, ",") || self.tokens.joins_items(at);
        if !is_separator(at) {
            return None;
        }
        Some(if is_separator(at + 1) { at + 2 } else { at + 1 })
    }
}

fn begins_sentence(tokens: &TextTokens, at: usize) -> bool {
    for token in tokens[..at].iter().rev().take(MOST_QUOTES + 1) {
        if !token.is_any_of("\"“”‘'*") {
            return token.is_any_of(".!?:•") || token.is_in_label() || is_line_break(tokens, token);
        }
    }
    true
}

pub(super) fn is_line_break(tokens: &TextTokens, token: &TextToken) -> bool {
    token.is_opaque()
        && tokens.passage.text.get(token.span.clone()).is_some_and(|own| own.ends_with('\n'))
}
