//! Objects that are not things: directions, numbers and free text.

use std::ops::Range;

use crate::command::Commands;
use crate::command::tokens::{Numeral, Tokens, numeral};
use crate::names::english::{DIRECTIONS, Function};

/// The direction that a folded name means: an exit's key, or a point of the compass.
pub(crate) fn direction_named<Id: Copy, A>(
    commands: &Commands<Id, A>,
    name: &str,
) -> Option<String> {
    let merged = &commands.merged;
    let named = merged.index().entries_named(name);
    let exit = named.iter().map(|&entry| merged.command(entry)).find(|command| command.is_exit());
    let compass = || DIRECTIONS.iter().find(|spellings| spellings.contains(&name));
    exit.map(|exit| exit.key()).or_else(|| Some(compass()?[0])).map(str::to_owned)
}

pub(super) fn direction<Id: Copy, A>(
    commands: &Commands<Id, A>,
    tokens: &Tokens<'_>,
    span: Range<usize>,
) -> Option<String> {
    const LONGEST_NAME: usize = 8;
    let article = usize::from(tokens.function(span.start) == Some(Function::The));
    let mut name = String::new();
    for at in span.clone().skip(article).take(LONGEST_NAME) {
        match (name.is_empty(), tokens.word(at)) {
            (true, _) | (_, "'s") => {}
            _ => name.push(if tokens.list[at].hyphenated { '-' } else { ' ' }),
        }
        name.push_str(tokens.word(at));
    }
    direction_named(commands, &name).filter(|_| span.len() <= LONGEST_NAME)
}

pub(super) fn number(tokens: &Tokens<'_>, span: Range<usize>) -> Option<i64> {
    match numeral(tokens, span.clone()) {
        Some((Numeral::Cardinal(number), end)) if end == span.end => number.try_into().ok(),
        _ => tokens.word(span.start).parse().ok().filter(|_| span.len() == 1),
    }
}

/// The bytes that `span` stands in, with the quotes and adverbs around it. `end` is where the
/// command ends.
pub(super) fn text_span(tokens: &Tokens<'_>, span: Range<usize>, end: usize) -> Range<usize> {
    let first = span.start == tokens.fronted;
    let start = if first { tokens.rest } else { tokens.list[span.start - 1].span.end };
    match tokens.list.get(span.end) {
        _ if span.end == tokens.fronted => start..tokens.list[span.end - 1].span.end,
        Some(next) => start..next.span.start.min(end),
        None => start..end,
    }
}

/// Text without the quotes that enclose all of it.
pub(crate) fn unquote(text: &str) -> &str {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let text = text.trim();
    let inner = text.strip_prefix(QUOTES).map(|rest| rest.strip_suffix(QUOTES).unwrap_or(rest));
    inner.filter(|inner| !inner.contains(QUOTES)).unwrap_or(text)
}
