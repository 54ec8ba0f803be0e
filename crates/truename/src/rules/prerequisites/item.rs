//! Reading one requirement: which pattern its words fit, and what they name.

use std::ops::Range;

use smallvec::SmallVec;

use super::numeral::{Notation, Numeral, fraction_sign};
use super::pattern::{Fit, LONGEST_NAME, Words};
use super::split::Line;
use crate::names::english::{ARTICLES, is_comparative};
use crate::rules::tokens::Class;
use crate::rules::words::Key;
use crate::rules::{KindId, Resolution, Role, key};

/// A number's name, when it is no entry's, has at most so many words: `caster level`.
const LONGEST_MEASURE: usize = 3;

/// Words which show that the number after them is no plain minimum: `at most 3`, `up to 3`.
const LIMITING_WORDS: [&str; 10] =
    ["most", "than", "to", "under", "over", "maximum", "max", "exactly", "no", "not"];

/// What some words require. Its words are places among the line's tokens.
#[derive(Clone, Default)]
pub(super) struct Reading<'a> {
    pub opening: Vec<usize>,
    pub name: Vec<usize>,
    pub closing: Vec<usize>,
    pub target: Resolution,
    pub minimum: Option<f64>,
    pub notation: Option<Notation>,
    pub is_rank: bool,
    /// The full name of the score that it names.
    pub score: Option<&'a str>,
    pub negated: bool,
    /// Its pattern ends in `...`.
    pub has_rest: bool,
    /// It may ask for more than it seems to, so only a person can say that it is met.
    pub is_doubtful: bool,
    /// The brackets are part of the name or a hint, and so no choice.
    pub used_brackets: bool,
    pub is_shared: bool,
}

impl Reading<'_> {
    /// Words that mean nothing to us.
    pub fn text(words: Vec<usize>) -> Self {
        Self { name: words, ..Self::default() }
    }

    pub fn is_bare(&self) -> bool {
        self.opening.is_empty() && self.closing.is_empty()
    }
}

/// The tokens of one requirement.
#[derive(Clone)]
pub(super) struct Item<'a> {
    pub places: Range<usize>,
    /// Those that are outside brackets, and are no punctuation.
    pub words: Vec<usize>,
    /// What its first brackets hold.
    pub brackets: Option<Range<usize>>,
    pub reading: Reading<'a>,
}

impl<'a> Line<'a> {
    pub fn item(&self, places: Range<usize>) -> Item<'a> {
        let is_word = |at: usize| {
            !self.tokens[at].is_mark() || fraction_sign(self.tokens.word_at(at)).is_some()
        };
        let mut words: Vec<usize> =
            places.clone().filter(|&at| self.depths[at] == 0 && is_word(at)).collect();
        // A minimum already says `or higher`.
        if let [.., or, last] = words[..]
            && words.len() > 3
            && self.tokens.word_at(or) == "or"
            && matches!(
                self.tokens.word_at(last),
                "higher" | "more" | "greater" | "better" | "above"
            )
        {
            words.truncate(words.len() - 2);
        }
        let brackets = places.clone().find(|&at| self.depths[at] > 0).and_then(|open| {
            let is_close = |at: usize| self.depths[at] == 1 && self.tokens[at].is_any_of(")]");
            let close = (open + 1..places.end).find(|&at| is_close(at))?;
            Some(open + 1..close).filter(|inside| !inside.is_empty())
        });
        let mut item = Item { places, words, brackets, reading: Reading::default() };
        item.reading = self.read(&item.words, &item);
        self.apply_comparison(&mut item);
        // Only the first brackets are read.
        if let Some(inside) = &item.brackets {
            item.reading.is_doubtful |=
                (inside.end + 1..item.places.end).any(|at| self.depths[at] > 0);
        }
        item
    }

    /// Heeds a sign such as `<` or `>`, which is not among an item's words.
    fn apply_comparison(&self, item: &mut Item) {
        let mut places = item.places.clone();
        let is_sign = |at: usize| self.depths[at] == 0 && self.tokens[at].is_any_of("<≤≠=>≥");
        let Some(sign) = places.find(|&at| is_sign(at)) else { return };
        let is_after_name = item.reading.name.last().is_some_and(|&last| last < sign);
        let is_first = item.words.first().is_some_and(|&first| sign < first);
        let is_lower_bound = self.tokens[sign].is_any_of(">≥")
            && (is_first || (is_after_name && item.reading.opening.is_empty()));
        if !is_lower_bound {
            // A leaf has no maximum, so this is left for a person to judge.
            item.reading = Reading::text(item.words.clone());
        } else if self.tokens[sign].is_any_of(">") && self.tokens.word_at(sign + 1) != "=" {
            item.reading.minimum = item.reading.minimum.map(|number| number.floor() + 1.0);
        }
    }

    pub fn kind_of(&self, reading: &Reading) -> Option<KindId> {
        reading.target.found().map(|entry| self.parser.book.entry(entry).kind)
    }

    /// Reads an item's words, which may include some that it shares.
    pub fn read(&self, places: &[usize], item: &Item) -> Reading<'a> {
        let folded: SmallVec<[&str; 8]> =
            places.iter().map(|&at| self.tokens.word_at(at)).collect();
        let article = usize::from(folded.len() > 1 && ARTICLES.contains(&folded[0]));
        let words = Words {
            tokens: self.tokens,
            places: &places[article..],
            folded: &folded[article..],
            ranks: self.parser.ranks,
        };
        let whole = |skipped: usize| {
            let name = &places[skipped..];
            Reading { score: self.score(name), ..Reading::text(name.to_vec()) }
        };
        let patterned = || {
            self.parser.patterns.iter().flat_map(|(pattern, kinds)| {
                let fits = pattern.fits(words);
                fits.map(move |fit| (self.fitted(words.places, fit, pattern.negated), &kinds[..]))
            })
        };
        let bare = (0..=article).map(|skipped| (whole(skipped), &[][..]));
        let measure = || patterned().map(|(one, _)| one).find(|one| self.needs_no_entry(one));
        let mut reading = bare
            .chain(patterned())
            .find_map(|(reading, kinds)| self.resolved(reading, kinds, &item.brackets))
            .or_else(measure)
            .unwrap_or_else(|| whole(article));
        reading.is_doubtful = match reading.notation {
            Some(Notation::WithUnit) => true,
            // An entry's number counts its dice, as in `sneak attack 2d6`. Another may be a total.
            Some(Notation::Dice) => reading.score.is_some() || reading.target.found().is_none(),
            _ => false,
        };
        reading
    }

    fn fitted(&self, places: &[usize], fit: Fit, negated: bool) -> Reading<'a> {
        let name = &places[fit.name.clone()];
        Reading {
            opening: places[..fit.name.start].to_vec(),
            name: name.to_vec(),
            closing: places[fit.name.end..].to_vec(),
            minimum: fit.minimum,
            notation: fit.notation,
            is_rank: fit.minimum.is_some() && fit.notation.is_none(),
            score: if fit.notation.is_some() { self.score(name) } else { None },
            has_rest: fit.has_rest,
            negated,
            ..Reading::default()
        }
    }

    fn score(&self, name: &[usize]) -> Option<&'a str> {
        self.parser.scores.find(name.iter().map(|&at| self.tokens.word_at(at)))
    }

    /// Whether a reading makes sense though its name is no entry's, as `caster level 5th` does.
    fn needs_no_entry(&self, reading: &Reading) -> bool {
        if reading.has_rest {
            return false;
        }
        if reading.minimum.is_none() {
            return true;
        }
        let is_out_of_place = |&at: &usize| {
            let word = self.tokens.word_at(at);
            LIMITING_WORDS.contains(&word)
                || is_comparative(word)
                || self.tokens[at].class == Class::Number
                || (reading.is_rank && Numeral::at(self.tokens, at).is_some())
        };
        let is_cut_short = reading.name.last().is_some_and(|&at| self.tokens.word_at(at) == "of");
        reading.name.len() <= LONGEST_MEASURE
            && !is_cut_short
            && !reading.name.iter().any(is_out_of_place)
    }

    fn resolved(
        &self,
        mut reading: Reading<'a>,
        kinds: &[KindId],
        brackets: &Option<Range<usize>>,
    ) -> Option<Reading<'a>> {
        // The only marks among the words are fractions, which a name's key would leave out.
        let has_fraction = reading.name.iter().any(|&at| self.tokens[at].is_mark());
        if has_fraction || !(1..=LONGEST_NAME).contains(&reading.name.len()) {
            return None;
        }
        let used_brackets = &mut reading.used_brackets;
        let mut target = self.resolve(&reading.name, kinds, brackets, used_brackets);
        // A rank is most often in a skill, but may be in anything: `expert in Perception`.
        if target.is_none() && reading.is_rank && !kinds.is_empty() {
            target = self.resolve(&reading.name, &[], brackets, used_brackets);
        }
        if reading.is_rank
            && let Some(Resolution::Found(entry)) = target
            && self.parser.is_unranked(self.parser.book.entry(entry).kind, kinds)
        {
            return None;
        }
        if let Some(score) = reading.score
            && reading.minimum.is_some()
        {
            return Some(Reading { target: self.entry_of_score(score, target), ..reading });
        }
        if let Some(target) = target {
            return Some(Reading { target, ..reading });
        }
        let taxonomy = self.parser.book.taxonomy();
        (1..reading.name.len()).find_map(|length| {
            let (name, kind_words) = reading.name.split_at(length);
            let kind = taxonomy.find_key(Key::of(&self.tokens.key(kind_words.iter().copied())))?;
            let mut used_brackets = false;
            let target = self.resolve(name, &[kind], brackets, &mut used_brackets)?;
            let closing = [kind_words, &reading.closing].concat();
            Some(Reading { name: name.to_vec(), closing, target, used_brackets, ..reading.clone() })
        })
    }

    /// The one entry that explains a score, if there is one. `named` is what its words resolve to.
    fn entry_of_score(&self, score: &str, named: Option<Resolution>) -> Resolution {
        let book = self.parser.book;
        let may_be_score = |kind| !self.parser.is_among(kind, &self.parser.not_scores);
        if let Some(Resolution::Found(entry)) = named
            && may_be_score(book.entry(entry).kind)
        {
            return Resolution::Found(entry);
        }
        // A score needs no entry, so several headings of its name are no reason to complain.
        let found = book.resolve_among(Key::of(&key(score)), may_be_score, self.from).found();
        found.map_or(Resolution::None, Resolution::Found)
    }

    fn resolve(
        &self,
        name: &[usize],
        kinds: &[KindId],
        brackets: &Option<Range<usize>>,
        used_brackets: &mut bool,
    ) -> Option<Resolution> {
        let (book, run) = (self.parser.book, self.tokens[name[0]].run);
        let key = self.tokens.key(name.iter().copied());
        if let Role::Marked(marking) = &run.role {
            let is_whole = name.iter().all(|&at| self.tokens[at].run.role == run.role);
            return book.resolve_marked(&key, marking, self.from).some().filter(|_| is_whole);
        }
        let styled = if run.italic && !self.is_all_italic { &self.parser.italics[..] } else { &[] };
        let in_turn =
            if kinds.is_empty() { [styled, &self.parser.kinds].concat() } else { kinds.to_vec() };
        // Where spells are set in italics, a plain `shield` is not the spell.
        let is_plain_word = name.len() == 1 && !self.tokens[name[0]].has_capital();
        let is_possible = |kind| {
            !is_plain_word
                || !self.parser.italics.iter().any(|&set| book.taxonomy().is_a(kind, set))
        };
        let search = |key: &str, hints: &[String]| {
            let mut searches =
                in_turn.iter().map(|&kind| book.resolve(key, Some(kind), hints, self.from));
            searches.find_map(Resolution::some).or_else(|| {
                (kinds.is_empty() && hints.is_empty())
                    .then(|| book.resolve_among(Key::of(key), is_possible, self.from).some())?
            })
        };
        let plain = search(&key, &[]);
        let Some(inside) = brackets.clone().map(|inside| self.tokens.key(inside)) else {
            return plain;
        };
        // `Critical Focus (mythic)` is another entry, where `Spell Focus (fire)` is a choice.
        let other = search(&format!("{key} {inside}"), &[])
            .or_else(|| search(&key, std::slice::from_ref(&inside)))
            .or_else(|| book.resolve(&key, None, &[inside], self.from).some());
        *used_brackets = other.is_some();
        other.or(plain)
    }
}
