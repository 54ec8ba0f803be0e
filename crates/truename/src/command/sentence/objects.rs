//! Objects that are not things: directions, numbers and free text.

use std::ops::Range;

use crate::command::Commands;
use crate::command::tokens::{Numeral, Tokens, numeral};
use crate::names::english::{self, Function};

/// The direction that a folded name means: an exit's key, or a point of the compass.
pub(crate) fn direction_named<Id: Copy, A>(
    commands: &Commands<Id, A>,
    name: &str,
) -> Option<String> {
    for entry in commands.merged.index().entries_named(name) {
        let command = commands.merged.command(entry);
        if command.is_exit() {
            return Some(command.key().to_owned());
        }
    }
    english::direction(name).map(str::to_owned)
}

/// The direction that all of `span` names, but for a `the`.
pub(super) fn direction<Id: Copy, A>(
    commands: &Commands<Id, A>,
    tokens: &Tokens<'_>,
    mut span: Range<usize>,
) -> Option<String> {
    /// Far more words than any exit has. It spares joining up a long sentence only to find no such
    /// name.
    const LONGEST_NAME: usize = 8;
    if span.len() > LONGEST_NAME {
        return None;
    }
    if tokens.function(span.start) == Some(Function::The) {
        span.start += 1;
    }
    let mut name = String::new();
    for at in span {
        let word = tokens.word(at);
        if !name.is_empty() && word != "'s" {
            name.push(if tokens.list[at].hyphenated { '-' } else { ' ' });
        }
        name.push_str(word);
    }
    direction_named(commands, &name)
}

/// The number that all of `span` is: `twenty-five`, `-3`.
pub(super) fn number(tokens: &Tokens<'_>, span: Range<usize>) -> Option<i64> {
    match numeral(tokens, span.clone()) {
        Some((Numeral::Cardinal(number), end)) if end == span.end => number.try_into().ok(),
        _ if span.len() == 1 => tokens.word(span.start).parse().ok(),
        _ => None,
    }
}

/// The bytes that `span` stands in, with the quotes and adverbs around it. `end` is where the
/// command ends.
pub(super) fn text_span(tokens: &Tokens<'_>, span: Range<usize>, end: usize) -> Range<usize> {
    let follows_verb = span.start == tokens.fronted;
    let start = if follows_verb { tokens.rest } else { tokens.list[span.start - 1].span.end };
    match tokens.list.get(span.end) {
        // The verb comes next, and is no token.
        _ if span.end == tokens.fronted => start..tokens.list[span.end - 1].span.end,
        Some(next) => start..next.span.start.min(end),
        None => start..end,
    }
}

/// Text without the quotes that enclose all of it.
pub(crate) fn unquote(text: &str) -> &str {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let text = text.trim();
    let Some(opened) = text.strip_prefix(QUOTES) else { return text };
    // Players often leave off the closing quote.
    let inner = opened.strip_suffix(QUOTES).unwrap_or(opened);
    if inner.contains(QUOTES) { text } else { inner }
}
