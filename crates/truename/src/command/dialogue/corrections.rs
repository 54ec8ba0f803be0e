//! A line that corrects the one before: `oops lamp`, `*lamp`, `I mean the red one`.

use std::ops::Range;

use super::conversation::LastCommand;
use crate::command::interpret::{Edit, Input, is_sound};
use crate::command::repair::as_read;
use crate::command::scene::Scene;
use crate::command::tokens::FoldedWords;
use crate::command::{Problem, World, limits};
use crate::names::{WordKind, english, fold, slips_between, words};

/// The most letters of a correction that is matched by likeness. To compare two texts takes time
/// for each pair of their letters, which for two long lines would be many seconds.
const LONGEST_CORRECTION: usize = 100;

/// The words of `*lamp` or `lamp*`. With a star at each end, it is an action or an emphasis.
pub(super) fn starred(line: &str) -> Option<&str> {
    let words = line.strip_prefix('*').or_else(|| line.strip_suffix('*'))?.trim();
    if words.starts_with(char::is_alphanumeric) && !words.contains('*') {
        Some(words)
    } else {
        None
    }
}

/// The words after `I mean`, `no,` or `sorry,`, and after any `oh` before that.
pub(super) fn meant(line: &str) -> Option<&str> {
    let folded = FoldedWords::new(line);
    let words = folded.texts();
    let mut at = 0;
    while at < words.len() {
        let rest = &words[at..];
        let length = match rest {
            ["no" | "sorry", ",", next, ..] if *next != "i" => Some(2),
            _ => english::phrase_length(english::SECOND_THOUGHTS, rest),
        };
        if let Some(length) = length {
            let rest = line[folded.span(at + length - 1).end..].trim_matches([' ', ',', '.', '!']);
            return if rest.is_empty() { None } else { Some(rest) };
        }
        at += match english::interjection(rest) {
            Some(length) => length,
            None if english::is_mark(rest[0]) || rest[0] == "no" => 1,
            None => return None,
        };
    }
    None
}

/// The command with `correction` in the place of as many words that are most like it. At least half
/// its letters must be right already, or it is no correction of those words.
pub(super) fn with_nearest_replaced<Id: Clone>(
    input: &Input<Id>,
    correction: &str,
) -> Result<Input<Id>, Problem<Id>> {
    let folded = fold(correction);
    let letters = folded.chars().count();
    if letters > LONGEST_CORRECTION {
        return Err(Problem::NothingToCorrect);
    }
    let most_slips = letters / 2;
    let count = word_spans(correction).len().max(1);
    let mut nearest: Option<(usize, Range<usize>)> = None;
    for run in word_spans(&input.text).windows(count) {
        let span = run[0].start..run[count - 1].end;
        let typed = fold(&input.text[span.clone()]);
        if typed.chars().count().abs_diff(letters) > most_slips {
            continue;
        }
        let slips = slips_between(&typed, &folded);
        // Of two runs that are as near, a slip is likelier in the later, which was typed last.
        if slips <= most_slips && nearest.as_ref().is_none_or(|(fewest, _)| slips <= *fewest) {
            nearest = Some((slips, span));
        }
    }
    match nearest {
        Some((0, _)) => Err(Problem::AlreadyCorrected),
        Some((_, span)) => Ok(input.edited(&Edit::new(span, correction))),
        None => Err(Problem::NothingToCorrect),
    }
}

fn word_spans(text: &str) -> Vec<Range<usize>> {
    let plain = words(text).filter(|word| word.kind == WordKind::Plain);
    plain.take(limits::MOST_WORDS).map(|word| word.span).collect()
}

/// The last command with `words` for each object whose place they can take, the last first.
pub(super) fn with_object_replaced<W: World, A>(
    scene: &Scene<'_, W, A>,
    last: &LastCommand<W::Id>,
    words: &str,
) -> Vec<Input<W::Id>> {
    if words.is_empty() {
        return Vec::new();
    }
    let mut inputs = Vec::new();
    for span in last.objects.iter().rev().filter(|span| !span.is_empty()) {
        let input = last.input.edited(&Edit::new(span.clone(), words));
        if is_sound(scene, &input) {
            inputs.push(input);
        }
    }
    inputs
}

/// Marks a corrected command, so that the player is told what it has become.
pub(super) fn announced<Id>(mut input: Input<Id>) -> Input<Id> {
    input.read_as = Some(as_read(&input.text));
    input
}
