//! A line that corrects the one before: `oops lamp`, `*lamp`, `I mean the red one`.

use std::ops::Range;

use crate::command::interpret::{Edit, Input, interpret};
use crate::command::problem::Blame;
use crate::command::repair::{FoldedWords, as_read};
use crate::command::scene::Scene;
use crate::command::{Problem, World, limits};
use crate::names::{WordKind, english, fold, words};

/// The last command, for `again` to repeat and a correction to change.
#[derive(Clone, Debug)]
pub(super) struct LastCommand<Id> {
    pub input: Input<Id>,
    /// The bytes of its objects' words, if it was understood.
    pub objects: [Range<usize>; 2],
}

impl<Id> LastCommand<Id> {
    pub(super) fn new(input: Input<Id>) -> Self {
        Self { input: Input { read_as: None, is_settled: false, ..input }, objects: [0..0, 0..0] }
    }
}

/// A command that failed, which the very next line may mend.
#[derive(Clone, Debug)]
pub(super) struct FailedCommand<Id> {
    pub input: Input<Id>,
    pub blame: Option<Blame>,
    /// What `yes` would run.
    pub offer: Option<Input<Id>>,
}

/// The words of `*lamp` or `lamp*`. With a star at each end, it is an action or an emphasis.
pub(super) fn starred(line: &str) -> Option<&str> {
    let words = line.strip_prefix('*').or_else(|| line.strip_suffix('*'))?.trim();
    (words.starts_with(char::is_alphanumeric) && !words.contains('*')).then_some(words)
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
            return Some(rest).filter(|rest| !rest.is_empty());
        }
        let is_aside = english::is_mark(rest[0]) || rest[0] == "no";
        at += english::interjection(rest).or(is_aside.then_some(1))?;
    }
    None
}

/// The command with `words` in the place of those that are most like them.
pub(super) fn with_nearest_replaced<Id: Clone>(
    input: &Input<Id>,
    correction: &str,
) -> Result<Input<Id>, Problem<Id>> {
    let plain = |text: &str| -> Vec<Range<usize>> {
        let found = words(text).filter(|word| word.kind == WordKind::Plain);
        found.take(limits::MOST_WORDS).map(|word| word.span).collect()
    };
    let (folded, length) = (fold(correction), plain(correction).len().max(1));
    let own = plain(&input.text);
    let runs = own.windows(length).map(|run| run[0].start..run[length - 1].end);
    let slips =
        |span: &Range<usize>| strsim::osa_distance(&fold(&input.text[span.clone()]), &folded);
    // Of two runs that are as near, a slip is likelier in the later, which was typed last.
    match runs.rev().map(|span| (slips(&span), span)).min_by_key(|(slips, _)| *slips) {
        Some((0, _)) => Err(Problem::AlreadyCorrected),
        Some((slips, span)) if 2 * slips <= folded.chars().count() => {
            Ok(input.edited(&Edit::new(span, correction)))
        }
        _ => Err(Problem::NothingToCorrect),
    }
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
    let objects = last.objects.iter().rev().filter(|span| !span.is_empty());
    let mut inputs: Vec<_> =
        objects.map(|span| last.input.edited(&Edit::new(span.clone(), words))).collect();
    inputs.retain(|input| {
        scene.untraced(|| interpret(scene, input)).is_ok_and(|read| read.is_sound())
    });
    inputs
}

/// Marks a corrected command, so that the player is told what it has become.
pub(super) fn announced<Id>(mut input: Input<Id>) -> Input<Id> {
    input.read_as = Some(as_read(&input.text));
    input
}
