//! Making a leaf of a requirement that has been read.

use std::ops::Range;

use super::Leaf;
use super::item::Item;
use super::split::Line;
use crate::names::collapse_spaces;
use crate::rules::Role;
use crate::rules::tokens::Class;

impl Line<'_> {
    pub fn leaf(&self, item: Item) -> Leaf {
        let Item { places, brackets, reading, .. } = item;
        // In `Str, Dex, and Con 13`, merely having a Strength is not what is asked.
        let lacks_number = reading.score.is_some()
            && reading.minimum.is_none()
            && reading.target.found().is_some()
            && self.tokens[places.end..].iter().any(|token| token.class == Class::Number);
        let span_of = |places: &[usize]| match places {
            [first, .., last] | [first @ last] => self.tokens.span(*first..last + 1),
            [] => 0..0,
        };
        let span = self.tokens.span(places.clone());
        let outside = |words: &[usize]| {
            let mut shared: Vec<usize> =
                words.iter().copied().filter(|at| !places.contains(at)).collect();
            // A number that is shared brings its sign.
            if let Some(&first) = shared.first()
                && self.tokens[first].class == Class::Number
                && self.tokens.before(first).is_some_and(|sign| sign.is_any_of("+-−–"))
            {
                shared.insert(0, first - 1);
            }
            span_of(&shared)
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
            is_rank: reading.is_rank,
            score: reading.score.map(str::to_owned),
            negated: reading.negated,
            has_proviso: reading.has_rest || reading.is_doubtful || lacks_number || aside.is_some(),
        }
    }

    fn written(&self, span: Range<usize>) -> String {
        let text = self.tokens.passage.text.get(span).unwrap_or_default();
        collapse_spaces(text)
    }
}
