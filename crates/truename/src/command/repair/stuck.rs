//! A draft that the parser is stuck on, laid out for the kinds of repair to look at.

use std::ops::Range;

use super::draft::{Cost, Draft};
use crate::command::bind::Pin;
use crate::command::grammar::Shape;
use crate::command::interpret::Edit;
use crate::command::problem::Failure;
use crate::command::scene::Scene;
use crate::command::{Problem, Searched, World};
use crate::names::english::{self, Function};
use crate::names::{Word, WordKind, WordRole, fold, near_misses, numbers, words};

/// Nobody types a longer command than this and means it, and each draft of one costs a long parse.
const MOST_WORDS: usize = 48;

/// A line's first words and marks, folded.
pub(crate) struct FoldedWords {
    words: Vec<Word>,
    letters: Vec<String>,
}

impl FoldedWords {
    pub(crate) fn new(text: &str) -> Self {
        let words: Vec<Word> = words(text).take(MOST_WORDS + 1).collect();
        // A stray accent folds to nothing, which would be the start of every word.
        let folded = |typed: &str| {
            Some(fold(typed)).filter(|word| !word.is_empty()).unwrap_or_else(|| typed.to_owned())
        };
        let letters = words.iter().map(|word| folded(&text[word.span.clone()])).collect();
        Self { words, letters }
    }

    pub(crate) fn texts(&self) -> Vec<&str> {
        self.letters.iter().map(String::as_str).collect()
    }

    pub(crate) fn span(&self, at: usize) -> Range<usize> {
        self.words[at].span.clone()
    }
}

/// Each place at which the command might start: the first word, and then the word after each piece of
/// framing.
pub(super) fn openings(words: &[&str]) -> Vec<usize> {
    let mut openings = vec![0];
    let mut at = 0;
    while at < words.len() {
        let three = [0, 1, 2].map(|next| words.get(at + next).copied().unwrap_or_default());
        let is_aside = english::is_mark(words[at]) || english::is_adverb(words[at]);
        let framing = english::framing(&words[at..]).or_else(|| english::courtesy(three));
        let Some(length) = framing.or(is_aside.then_some(1)) else { break };
        at += length;
        openings.push(at);
    }
    openings
}

/// Places are indexes into `words`.
pub(super) struct Stuck<'s, W: World, A> {
    pub scene: &'s Scene<'s, W, A>,
    pub draft: &'s Draft<W::Id>,
    pub problem: &'s Problem<W::Id>,
    folded: &'s FoldedWords,
    pub words: Vec<&'s str>,
    pub openings: Vec<usize>,
    /// Where the verb should be, and whether there is one.
    pub start: usize,
    pub has_verb: bool,
    /// Where the command ends, at the latest.
    pub end: usize,
    /// The word at fault, and the words that the problem quotes.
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
        let index_at = |byte: usize| folded.words.partition_point(|word| word.span.end <= byte);
        let mut openings = openings(&words);
        // `well`, with nothing after it, is a noun.
        openings.retain(|&at| words.get(at).is_some_and(|word| !english::is_mark(word)));
        let start = *openings.last()?;
        let has_verb = scene.verb_at(&draft.input.text, folded.span(start).start).is_some();
        let first_stop = (start..words.len()).find(|&at| folded.words[at].kind == WordKind::Stop);
        let mut end = first_stop.unwrap_or(words.len());
        let (mut blamed, mut phrase) = (start, start..start + 1);
        if let Some(blame) = &failure.blame
            && (has_verb || matches!(failure.problem, Problem::NotFound { .. }))
        {
            end = index_at(blame.command_end).max(start + 1);
            blamed = index_at(blame.word.start).clamp(start, end - 1);
            phrase = index_at(blame.phrase.start).clamp(start, blamed)
                ..index_at(blame.phrase.end).clamp(blamed + 1, end);
        }
        if end > MOST_WORDS {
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
        at < self.end
            && self.folded.words[at].kind == WordKind::Plain
            && self.function(at).is_none()
    }

    pub(super) fn is_hyphenated(&self, at: usize) -> bool {
        self.folded.words[at].hyphenated
    }

    pub(super) fn is_article(&self, at: usize) -> bool {
        matches!(self.function(at), Some(Function::The | Function::Any | Function::My))
    }

    pub(super) fn is_verb(&self, at: usize) -> bool {
        at < self.words.len()
            && self.scene.verb_at(&self.draft.input.text, self.folded.span(at).start).is_some()
    }

    /// Whether some sentence of the verb has this preposition or particle.
    pub(super) fn verb_takes(&self, modifier: &str) -> bool {
        self.scene.forms_in(self.word(self.start)).iter().any(|form| {
            matches!(&form.shape, Shape::Two { link: Some(link), .. } if link == modifier)
                || form.particles.iter().any(|particle| particle == modifier)
        })
    }

    /// Whether a folded word is one of something nameable's, in full.
    pub(super) fn is_known(&self, word: &str) -> bool {
        let in_list = |list: &&str| {
            let mut things = self.scene.listed(list).into_iter();
            things.any(|thing| self.scene.world.name(thing).answers_to(word))
        };
        self.scene.is_name_word(word, true) || self.lists.iter().any(in_list)
    }

    /// Whether a folded word says what something perceived is.
    pub(super) fn is_noun(&self, word: &str) -> bool {
        let world = self.scene.world;
        self.scene.perceived().iter().any(|&thing| world.name(thing).has_noun(word))
    }

    /// Whether a folded word is the plural of something perceived.
    pub(super) fn is_plural(&self, word: &str) -> bool {
        let world = self.scene.world;
        let mut usages = self
            .scene
            .perceived()
            .iter()
            .flat_map(|&thing| world.name(thing).usages_begun_by(word));
        usages.any(|(usage, whole)| whole && usage.role.contains(WordRole::PLURAL))
    }

    /// Whether a word is a number, or may be a slip for one.
    pub(super) fn is_number(&self, at: usize) -> bool {
        let word = self.words[at];
        let is_slip_for_one = || {
            let numbers =
                english::UNITS.iter().flat_map(|(cardinal, ordinal)| [*cardinal, *ordinal]);
            !english::is_known(word)
                && !near_misses(word, numbers).is_empty()
                && !self.is_known(word)
        };
        word != "one" && (is_number(word) || is_slip_for_one())
    }

    /// The first word that forbids, excepts or offers a choice, or that may be a slip for one.
    pub(super) fn first_reversal(&self) -> Option<usize> {
        (self.start..self.end).find(|&at| {
            let word = self.words[at];
            let is_slip_for_one = || {
                !near_misses(word, english::STRONG_REVERSALS).is_empty() && !english::is_known(word)
            };
            english::is_reversal(word) || (word == "x" && at > self.start + 1) || is_slip_for_one()
        })
    }

    /// Whether another word may be put in the place of this one.
    pub(super) fn may_replace(&self, at: usize) -> bool {
        at < self.end
            && self.folded.words[at].kind == WordKind::Plain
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
    pub(super) fn name(&mut self, words: Range<usize>, thing: W::Id, cost: Cost) {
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

    pub(super) fn propose(&mut self, edit: &Edit, cost: Cost) -> &mut Draft<W::Id> {
        let last = self.proposals.len();
        self.proposals.push(self.draft.edited(edit, cost));
        &mut self.proposals[last]
    }
}

pub(super) fn is_number(word: &str) -> bool {
    word.contains(|letter: char| letter.is_ascii_digit())
        || numbers::is_numeral(word)
        || english::is_amount(word)
}
