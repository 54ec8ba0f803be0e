//! Making a leaf of a requirement that has been read.

use std::ops::Range;

use super::Leaf;
use super::item::{ItemReading, LineItem};
use super::line::{Line, Places};
use crate::names::collapse_spaces;
use crate::rules::tokens::Class;
use crate::rules::{EntryId, Role};

impl Line<'_> {
    pub fn leaf(&self, item: LineItem) -> Leaf {
        let LineItem { places, brackets, reading, .. } = item;
        let visible = |span| self.tokens.passage.visible(span);
        let span = self.tokens.span(places.clone());
        let (mut wording, mut means) = (visible(span.clone()), None);
        if reading.is_shared {
            let opening = self.shared_span(&reading.opening, &places);
            let parts = [opening, span.clone(), self.shared_span(&reading.closing, &places)];
            wording = parts.clone().map(visible).join(" ").trim().to_owned();
            means = Some(parts.map(|part| self.written(part)).join(" ").trim().to_owned());
        }
        // `(see below)` is no choice, but says that there is more to it.
        let has_aside =
            brackets.as_ref().is_some_and(|inside| self.tokens.word_at(inside.start) == "see");
        let choice = if reading.used_brackets || has_aside { None } else { brackets };
        let has_proviso = reading.has_rest
            || reading.is_doubtful
            || has_aside
            || self.lacks_number(&reading, places.end);
        Leaf {
            text: self.written(span.clone()),
            span,
            wording,
            means,
            name: visible(self.span_of(&reading.name)),
            name_span: self.linkable_span(&reading.name),
            target: reading.target,
            choice: choice.clone().map(|inside| visible(self.tokens.span(inside))),
            choice_target: choice.and_then(|inside| self.marked_entry(inside)),
            minimum: reading.minimum,
            is_rank: reading.is_rank,
            score: reading.score.map(str::to_owned),
            negated: reading.negated,
            has_proviso,
        }
    }

    /// Whether a score's number may come after `end`. In `Str, Dex, and Con 13`, merely having a
    /// Strength is not what is asked.
    fn lacks_number(&self, reading: &ItemReading, end: usize) -> bool {
        reading.score.is_some()
            && reading.minimum.is_none()
            && reading.target.found().is_some()
            && self.tokens[end..].iter().any(|token| token.class == Class::Number)
    }

    /// The bytes from the first of some words to the last.
    fn span_of(&self, words: &[usize]) -> Range<usize> {
        match (words.first(), words.last()) {
            (Some(&first), Some(&last)) => self.tokens.span(first..last + 1),
            _ => 0..0,
        }
    }

    /// The bytes of those of some words that lie outside an item's own tokens.
    fn shared_span(&self, words: &[usize], own: &Places) -> Range<usize> {
        let mut shared: Vec<usize> = words.iter().copied().filter(|at| !own.contains(at)).collect();
        // A number that is shared brings its sign.
        if let Some(&first) = shared.first()
            && self.tokens[first].class == Class::Number
            && self.tokens.before(first).is_some_and(|sign| sign.is_any_of("+-−–"))
        {
            shared.insert(0, first - 1);
        }
        self.span_of(&shared)
    }

    /// The bytes of a name, unless a link round them would cross markup, a link or a square
    /// bracket.
    fn linkable_span(&self, name: &[usize]) -> Option<Range<usize>> {
        let tokens = self.tokens.get(*name.first()?..name.last()? + 1)?;
        let is_linkable = tokens.iter().all(|token| {
            token.stretch == tokens[0].stretch && !token.run.linked && !token.is_any_of("[]")
        });
        if is_linkable { Some(self.span_of(name)) } else { None }
    }

    /// The entry that some tokens mean, if the author has marked them.
    fn marked_entry(&self, places: Places) -> Option<EntryId> {
        let Role::Marked(marking) = &self.tokens[places.start].run.role else { return None };
        self.parser.book.resolve_marked(&self.tokens.key(places), marking, self.from).found()
    }

    fn written(&self, span: Range<usize>) -> String {
        let text = self.tokens.passage.text.get(span).unwrap_or_default();
        collapse_spaces(text)
    }
}
