//! A draft that the parser is stuck on, laid out for the kinds of repair to look at.
//!
//! ```text
//! well , take the red swrod . north
//!        ^start       ^blamed
//!                 ^phrase   ^end
//! ```

use std::ops::Range;

use super::cost::Cost;
use super::draft::Draft;
use crate::command::bind::Pin;
use crate::command::interpret::Edit;
use crate::command::problem::Failure;
use crate::command::scene::Scene;
use crate::command::sentence::direction_named;
use crate::command::tokens::{FoldedWords, MOST_FOLDED};
use crate::command::{Problem, Searched, World};
use crate::names::english::{self, Function};
use crate::names::{WordKind, near_misses, numbers};

/// Each place at which the command might start: the first word, and then the word after each piece
/// of framing.
pub(super) fn openings(words: &[&str]) -> Vec<usize> {
    let mut openings = vec![0];
    let mut at = 0;
    while at < words.len() {
        at += match english::framing_or_courtesy(&words[at..]) {
            Some(length) => length,
            None if english::is_mark(words[at]) || english::is_adverb(words[at]) => 1,
            None => break,
        };
        openings.push(at);
    }
    openings
}

/// Each position here is an index into `words`.
pub(super) struct Stuck<'s, W: World, A> {
    pub scene: &'s Scene<'s, W, A>,
    pub draft: &'s Draft<W::Id>,
    pub problem: &'s Problem<W::Id>,
    folded: &'s FoldedWords,
    /// The line's words and marks, folded. They may go on past this command.
    pub words: Vec<&'s str>,
    /// Each of the [`openings`] that has a word at it. The last is `start`.
    pub openings: Vec<usize>,
    /// Where the verb should be, and whether there is one.
    pub start: usize,
    pub has_verb: bool,
    /// Where the command ends, at the latest.
    pub end: usize,
    /// The word that the parser stopped at, and the words that the problem quotes.
    pub blamed: usize,
    pub phrase: Range<usize>,
    /// The host's lists that the verb looks in.
    pub lists: Vec<&'s str>,
    pub proposals: Vec<Draft<W::Id>>,
}

impl<'s, W: World, A> Stuck<'s, W, A> {
    /// `None` if the command has no words, or too many.
    pub(super) fn new(
        scene: &'s Scene<'s, W, A>,
        draft: &'s Draft<W::Id>,
        folded: &'s FoldedWords,
        failure: &'s Failure<W::Id>,
    ) -> Option<Self> {
        let words = folded.texts();
        let mut openings = openings(&words);
        // `well`, with nothing after it, is a noun.
        openings.retain(|&at| words.get(at).is_some_and(|word| !english::is_mark(word)));
        let start = *openings.last()?;
        let has_verb = scene.has_verb_at(&draft.input.text, folded.span(start).start);
        let first_stop = (start..words.len()).find(|&at| folded.word(at).kind == WordKind::Stop);
        let mut end = first_stop.unwrap_or(words.len());
        let (mut blamed, mut phrase) = (start, start..start + 1);
        // With no verb, the word to mend is the first, unless the line is an order to someone
        // unknown.
        if let Some(blame) = &failure.blame
            && (has_verb || matches!(failure.problem, Problem::NotFound { .. }))
        {
            end = folded.index_at(blame.command_end).max(start + 1);
            blamed = folded.index_at(blame.word.start).clamp(start, end - 1);
            phrase = folded.index_at(blame.phrase.start).clamp(start, blamed)
                ..folded.index_at(blame.phrase.end).clamp(blamed + 1, end);
        }
        if end > MOST_FOLDED {
            return None;
        }
        let lists = match failure.problem {
            Problem::NotFound { searched: Searched::Listed, .. } => {
                scene.lists_in(&draft.input.text[..folded.span(end - 1).end])
            }
            _ => Vec::new(),
        };
        let (problem, proposals) = (&failure.problem, Vec::new());
        Some(Self {
            scene,
            draft,
            problem,
            folded,
            words,
            openings,
            start,
            has_verb,
            end,
            blamed,
            phrase,
            lists,
            proposals,
        })
    }

    /// The word at a place in the command, or nothing past its end.
    pub(super) fn word(&self, at: usize) -> &'s str {
        if at < self.end { self.words[at] } else { "" }
    }

    pub(super) fn function(&self, at: usize) -> Option<Function> {
        english::function(self.word(at))
    }

    /// Whether it could be part of any name, rather than a function word or a mark.
    pub(super) fn is_content_word(&self, at: usize) -> bool {
        at < self.end && self.folded.word(at).kind == WordKind::Plain && self.function(at).is_none()
    }

    pub(super) fn is_hyphenated(&self, at: usize) -> bool {
        self.folded.word(at).hyphenated
    }

    /// Whether it is an article or `my`.
    pub(super) fn is_article(&self, at: usize) -> bool {
        matches!(self.function(at), Some(Function::The | Function::Any | Function::My))
    }

    /// Whether it is a comma or an `and`.
    pub(super) fn is_connector(&self, at: usize) -> bool {
        self.word(at) == "," || self.function(at) == Some(Function::And)
    }

    pub(super) fn is_preposition(&self, at: usize) -> bool {
        self.function(at) == Some(Function::Preposition)
    }

    /// Whether it is a point of the compass or the name of an exit.
    pub(super) fn is_direction(&self, at: usize) -> bool {
        direction_named(self.scene.commands, self.word(at)).is_some()
    }

    /// Whether a verb starts here, even past the command's end.
    pub(super) fn is_verb(&self, at: usize) -> bool {
        at < self.words.len()
            && self.scene.has_verb_at(&self.draft.input.text, self.folded.span(at).start)
    }

    /// The first position from `at` on that has no content word.
    pub(super) fn after_content_words(&self, mut at: usize) -> usize {
        while self.is_content_word(at) {
            at += 1;
        }
        at
    }

    /// The content words from `at` on, past any article.
    pub(super) fn noun_phrase_at(&self, at: usize) -> Range<usize> {
        let first = if self.is_article(at) { at + 1 } else { at };
        first..self.after_content_words(first)
    }

    /// Whether some sentence of the verb has this preposition or particle.
    pub(super) fn verb_takes(&self, modifier: &str) -> bool {
        self.scene.forms_in(self.word(self.start)).iter().any(|form| form.has_modifier(modifier))
    }

    /// Whether a folded word is one of something nameable's, in full.
    pub(super) fn is_name_word(&self, word: &str) -> bool {
        self.scene.names_that_may_have(&self.lists, word).any(|name| name.answers_to(word))
    }

    /// Whether it says what something perceived is.
    pub(super) fn is_noun(&self, at: usize) -> bool {
        self.scene.is_noun(self.word(at))
    }

    /// Whether it is the plural of something perceived.
    pub(super) fn is_plural(&self, at: usize) -> bool {
        self.scene.is_plural(self.word(at))
    }

    /// Whether a word is a number, or may be a slip for one. `one` is far likelier to be `the red
    /// one`.
    pub(super) fn may_be_number(&self, at: usize) -> bool {
        let word = self.words[at];
        if word == "one" {
            return false;
        }
        let numbers = english::UNITS.iter().flat_map(|&(cardinal, ordinal)| [cardinal, ordinal]);
        is_number(word)
            || (!english::is_known(word)
                && !near_misses(word, numbers).is_empty()
                && !self.is_name_word(word))
    }

    /// Whether any of these words [may be a number](Self::may_be_number). Such words are never
    /// dropped.
    pub(super) fn may_have_number(&self, mut words: Range<usize>) -> bool {
        words.any(|at| self.may_be_number(at))
    }

    /// The first word that forbids, excepts or offers a choice, or that may be a slip for one.
    pub(super) fn first_reversal(&self) -> Option<usize> {
        for at in self.start..self.end {
            let word = self.words[at];
            // `x` is `except` once there has been something to except from.
            if english::is_reversal(word) || (word == "x" && at > self.start + 1) {
                return Some(at);
            }
            if !near_misses(word, english::STRONG_REVERSALS).is_empty() && !english::is_known(word)
            {
                return Some(at);
            }
        }
        None
    }

    /// Whether another word may be put in the place of this one.
    pub(super) fn may_replace(&self, at: usize) -> bool {
        at < self.end
            && self.folded.word(at).kind == WordKind::Plain
            && !is_number(self.words[at])
            && !self.draft.has_changed(&self.folded.span(at))
    }

    pub(super) fn bytes(&self, words: Range<usize>) -> Range<usize> {
        self.folded.span(words.start).start..self.folded.span(words.end - 1).end
    }

    /// Some words as they were typed.
    pub(super) fn typed(&self, words: Range<usize>) -> &'s str {
        if words.is_empty() { "" } else { &self.draft.input.text[self.bytes(words)] }
    }

    /// Proposes other words in the place of these.
    pub(super) fn replace(
        &mut self,
        words: Range<usize>,
        with: impl Into<String>,
        cost: Cost,
    ) -> &mut Draft<W::Id> {
        self.propose(&Edit::new(self.bytes(words), with), cost)
    }

    /// Proposes the name of a thing, which is then the only one that those words can mean.
    pub(super) fn propose_name(&mut self, words: Range<usize>, thing: W::Id, cost: Cost) {
        let name = self.scene.world.name(thing);
        let has_determiner = words.start > 0
            && self.function(words.start - 1).is_some_and(|function| {
                !matches!(function, Function::Preposition | Function::And | Function::Of)
            });
        let text = if has_determiner { name.bare().to_owned() } else { name.definite() };
        let at = self.bytes(words.clone()).start + text.len() - name.bare().len();
        self.replace(words, text, cost).input.pins.push(Pin::only(at, thing));
    }

    /// Proposes the sentence without these words, and the space on one side of them.
    pub(super) fn remove(&mut self, words: Range<usize>, cost: Cost) -> &mut Draft<W::Id> {
        let mut bytes = self.bytes(words.clone());
        let text = &self.draft.input.text;
        let before = text[..bytes.start].trim_end().len();
        if before < bytes.start {
            bytes.start = before;
        } else if bytes.start == 0 {
            bytes.end = text.len() - text[bytes.end..].trim_start().len();
        }
        self.propose(&Edit::new(bytes, ""), cost)
    }

    /// Proposes some words before the one at `at`.
    pub(super) fn insert(&mut self, at: usize, words: &str, cost: Cost) -> &mut Draft<W::Id> {
        let byte = self.folded.span(at).start;
        self.propose(&Edit::new(byte..byte, format!("{words} ")), cost)
    }

    pub(super) fn propose(&mut self, edit: &Edit, cost: Cost) -> &mut Draft<W::Id> {
        let last = self.proposals.len();
        self.proposals.push(self.draft.edited(edit, cost));
        &mut self.proposals[last]
    }
}

/// Whether a word says how many or which, in any way. No repair makes one or changes one.
pub(super) fn is_number(word: &str) -> bool {
    word.contains(|letter: char| letter.is_ascii_digit())
        || numbers::is_numeral(word)
        || english::is_amount(word)
}
