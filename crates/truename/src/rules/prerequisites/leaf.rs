//! Reading one requirement, alone or with the words that its neighbours share.

use std::ops::Range;

use super::Leaf;
use super::pattern::{Fit, LONGEST_NAME};
use super::split::Line;
use crate::names::collapse_spaces;
use crate::names::english::ARTICLES;
use crate::rules::{KindId, Resolution, Role};

/// A number's name, when it is no entry's, has at most so many words: `caster level`.
const LONGEST_MEASURE: usize = 3;

/// What some words require. Its words are places among the line's tokens.
#[derive(Clone, Default)]
pub(super) struct Reading {
    pub opening: Vec<usize>,
    name: Vec<usize>,
    pub closing: Vec<usize>,
    pub target: Resolution,
    pub minimum: Option<usize>,
    negated: bool,
    has_rest: bool,
    /// The brackets are part of the name or a hint, and so no choice.
    used_brackets: bool,
    is_shared: bool,
}

impl Reading {
    pub fn is_bare(&self) -> bool {
        self.opening.is_empty() && self.closing.is_empty()
    }
}

/// The tokens of one requirement.
#[derive(Clone)]
pub(super) struct Item {
    pub places: Range<usize>,
    words: Vec<usize>,
    /// What its first brackets hold.
    brackets: Option<Range<usize>>,
    pub reading: Reading,
}

impl Line<'_> {
    pub fn item(&self, places: Range<usize>) -> Item {
        let outside =
            places.clone().filter(|&at| self.depths[at] == 0 && !self.tokens[at].is_mark());
        let mut words: Vec<usize> = outside.collect();
        // A minimum already says `or higher`.
        if let [.., or, last] = words[..]
            && words.len() > 3
            && self.tokens.word_at(or) == "or"
            && matches!(self.tokens.word_at(last), "higher" | "more" | "greater" | "better")
        {
            words.truncate(words.len() - 2);
        }
        let brackets = places.clone().find(|&at| self.depths[at] > 0).and_then(|open| {
            let close = (open + 1..places.end).take_while(|&at| self.depths[at] > 0).last()?;
            Some(open + 1..close).filter(|inside| !inside.is_empty())
        });
        let mut reading = self.read(&words, &brackets);
        let sign = |marks| {
            places.clone().find(|&at| self.depths[at] == 0 && self.tokens[at].is_any_of(marks))
        };
        if sign("<≤≠").is_some() {
            // A leaf has no maximum, so this is left for a person to judge.
            reading = Reading { name: words.clone(), ..Reading::default() };
        } else if sign(">").is_some_and(|at| self.tokens.word_at(at + 1) != "=") {
            reading.minimum = reading.minimum.map(|number| number.saturating_add(1));
        }
        Item { places, words, brackets, reading }
    }

    pub fn kind_of(&self, reading: &Reading) -> Option<KindId> {
        reading.target.found().map(|entry| self.parser.book.entry(entry).kind)
    }

    fn read(&self, places: &[usize], brackets: &Option<Range<usize>>) -> Reading {
        let words: Vec<&str> = places.iter().map(|&at| self.tokens.word_at(at)).collect();
        let article = usize::from(words.len() > 1 && ARTICLES.contains(&words[0]));
        let reading = |fit: &Fit, skipped: usize, negated: bool| Reading {
            opening: places[skipped..skipped + fit.name.start].to_vec(),
            name: places[skipped..][fit.name.clone()].to_vec(),
            closing: places[skipped + fit.name.end..].to_vec(),
            minimum: fit.minimum,
            has_rest: fit.has_rest,
            negated,
            ..Reading::default()
        };
        let whole = |skipped: usize| {
            let fit = Fit { name: 0..places.len() - skipped, minimum: None, has_rest: false };
            reading(&fit, skipped, false)
        };
        let patterned = || {
            self.parser.patterns.iter().flat_map(|(pattern, kinds)| {
                pattern
                    .fits(&words[article..])
                    .map(move |fit| (reading(&fit, article, pattern.negated), &kinds[..]))
            })
        };
        let bare = (0..=article).map(|skipped| (whole(skipped), &[][..]));
        let measure = || {
            let all = patterned().map(|(reading, _)| reading);
            all.filter(|one| one.minimum.is_none() || one.name.len() <= LONGEST_MEASURE)
                .find(|one| !one.has_rest)
        };
        bare.chain(patterned())
            .find_map(|(reading, kinds)| self.resolved(reading, kinds, brackets))
            .or_else(measure)
            .unwrap_or_else(|| whole(article))
    }

    fn resolved(
        &self,
        mut reading: Reading,
        kinds: &[KindId],
        brackets: &Option<Range<usize>>,
    ) -> Option<Reading> {
        if !(1..=LONGEST_NAME).contains(&reading.name.len()) {
            return None;
        }
        let taxonomy = self.parser.book.taxonomy();
        if let Some(target) =
            self.resolve(&reading.name, kinds, brackets, &mut reading.used_brackets)
        {
            return Some(Reading { target, ..reading });
        }
        (1..reading.name.len()).find_map(|length| {
            let (name, kind_words) = reading.name.split_at(length);
            let kind = taxonomy.find_key(&self.tokens.key(kind_words.iter().copied()))?;
            let mut used_brackets = false;
            let target = self.resolve(name, &[kind], brackets, &mut used_brackets)?;
            let closing = [kind_words, &reading.closing].concat();
            Some(Reading { name: name.to_vec(), closing, target, used_brackets, ..reading.clone() })
        })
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
                    .then(|| book.resolve_among(key, is_possible, self.from).some())?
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

    /// Gives bare items the first one's opening words and the last one's closing words.
    pub fn share(&self, items: &mut [Item]) {
        for at in 0..items.len() {
            let opener = items[..at].iter().rfind(|item| !item.reading.opening.is_empty());
            let closer = items[at + 1..].iter().find(|item| !item.reading.closing.is_empty());
            let own = &items[at];
            let opener =
                opener.filter(|_| own.reading.opening.is_empty() && own.reading.minimum.is_none());
            let closer =
                closer.filter(|_| own.reading.closing.is_empty() && own.reading.minimum.is_none());
            let offers = [(opener, closer), (opener, None), (None, closer)];
            if let Some(reading) = offers.iter().find_map(|&offer| self.shared(own, offer)) {
                items[at].reading = reading;
            }
        }
    }

    fn shared(
        &self,
        own: &Item,
        (opener, closer): (Option<&Item>, Option<&Item>),
    ) -> Option<Reading> {
        let giver = &opener.or(closer)?.reading;
        let opening = opener.map_or(&[][..], |item| &item.reading.opening);
        let closing = closer.map_or(&[][..], |item| &item.reading.closing);
        let words = [opening, &own.reading.name, &own.reading.closing, closing].concat();
        let reading = Reading { is_shared: true, ..self.read(&words, &own.brackets) };
        let (own_kind, kind) = (self.kind_of(&own.reading), self.kind_of(&reading));
        // In `Dodge or rage class feature`, Dodge is the feat even if some class has a Dodge too.
        let stands_alone = own_kind.is_some()
            && own_kind == self.parser.kinds.first().copied()
            && self.tokens[own.words[0]].has_capital()
            && (own_kind != kind || (opener.is_none() && reading.minimum.is_none()));
        let fits = match (kind, self.kind_of(giver)) {
            (Some(_), Some(_)) => kind == self.kind_of(giver) && reading.target != giver.target,
            (Some(_), None) => giver.minimum.is_none(),
            (None, _) => {
                own_kind.is_none()
                    && reading.name == own.reading.name
                    && !reading.is_bare()
                    && (reading.minimum.is_none() || reading.name.len() == giver.name.len())
            }
        };
        (fits && !stands_alone).then_some(reading)
    }

    pub fn leaf(&self, item: Item) -> Leaf {
        let Item { places, brackets, reading, .. } = item;
        let span_of = |places: &[usize]| match places {
            [first, .., last] | [first @ last] => self.tokens.span(*first..last + 1),
            [] => 0..0,
        };
        let span = self.span_with_markup(places.clone());
        let outside = |words: &[usize]| {
            span_of(&words.iter().copied().filter(|at| !places.contains(at)).collect::<Vec<_>>())
        };
        let parts = [outside(&reading.opening), span.clone(), outside(&reading.closing)];
        let means = parts.clone().map(|part| self.written(part)).join(" ");
        let visible = |span| self.tokens.passage.visible(span);
        let name =
            reading.name.first().zip(reading.name.last()).map(|(&first, &last)| first..last + 1);
        let is_linkable = |name: &Range<usize>| {
            self.tokens.get(name.clone()).is_some_and(|tokens| {
                tokens.iter().all(|token| {
                    token.stretch == tokens[0].stretch
                        && !token.run.linked
                        && !token.is_any_of("[]")
                })
            })
        };
        let aside = brackets.clone().filter(|inside| self.tokens.word_at(inside.start) == "see");
        let choice = brackets.filter(|_| !reading.used_brackets && aside.is_none());
        let choice_target =
            choice.clone().and_then(|inside| match &self.tokens[inside.start].run.role {
                Role::Marked(marking) => self
                    .parser
                    .book
                    .resolve_marked(&self.tokens.key(inside), marking, self.from)
                    .found(),
                _ => None,
            });
        Leaf {
            text: self.written(span.clone()),
            span,
            wording: parts.map(visible).join(" ").trim().to_owned(),
            means: reading.is_shared.then(|| means.trim().to_owned()),
            name: visible(span_of(&reading.name)),
            name_span: name.filter(is_linkable).map(|name| self.tokens.span(name)),
            target: reading.target,
            choice: choice.map(|inside| visible(self.tokens.span(inside))),
            choice_target,
            minimum: reading.minimum,
            negated: reading.negated,
            has_proviso: reading.has_rest || aside.is_some(),
        }
    }

    fn written(&self, span: Range<usize>) -> String {
        let text = self.tokens.passage.text.get(span).unwrap_or_default();
        collapse_spaces(text)
    }
}
