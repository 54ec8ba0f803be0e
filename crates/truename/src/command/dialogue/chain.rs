//! Walking along the commands of a line without running them.

use crate::command::interpret::{Input, after_framing};
use crate::command::scene::Scene;
use crate::command::tokens::{Source, Tokens};
use crate::command::{Problem, SystemCommand, World, limits};

/// Where the next command of a chain starts, unless only punctuation is left from `at` on.
pub(super) fn next_start(line: &str, at: usize) -> Option<usize> {
    let rest = line[at..].trim_start_matches(['.', ';', '!', '?', ',', '…', ' ']);
    if rest.is_empty() { None } else { Some(line.len() - rest.len()) }
}

/// The commands in what is left of a line, if there are any.
pub(super) fn chained<Id: Clone>(rest: &str) -> Option<Input<Id>> {
    let start = next_start(rest, 0)?;
    Some(Input::new(&rest[start..]))
}

/// Splits an answer or a correction from the commands that are chained after it. It may name things
/// in the host's `lists`.
pub(super) fn split_first_command<'t, W: World, A>(
    scene: &Scene<'_, W, A>,
    lists: &[&str],
    text: &'t str,
) -> (&'t str, &'t str) {
    match Tokens::read(scene, Source { lists, ..Source::new(text, 0) }) {
        Some(tokens) => (text[..tokens.last_break().end].trim(), &text[tokens.last_break().next..]),
        None => (text, ""),
    }
}

/// The tokens of the command at `start`, verb and all, unless it takes the rest of the line.
pub(super) fn sentence_at<'t, W: World, A>(
    scene: &Scene<'_, W, A>,
    line: &'t str,
    start: usize,
) -> Option<Tokens<'t>> {
    let verb = scene
        .verb_at(line, start)
        .or_else(|| scene.verb_at(line, after_framing(scene, line, start)));
    let takes_the_line = match verb {
        Some(verb) => verb.takes_the_line(),
        None => scene.commands.system(SystemCommand::NoMatch).is_some(),
    };
    if takes_the_line { None } else { Tokens::read(scene, Source::new(line, start)) }
}

/// Refuses a line that is past a limit before any of it runs.
pub(super) fn check_limits<W: World, A>(
    scene: &Scene<'_, W, A>,
    line: &str,
) -> Result<(), Problem<W::Id>> {
    // A command takes a letter and a mark at least, so a line this short is within every limit.
    if line.len() <= 2 * limits::MOST_COMMANDS {
        return Ok(());
    }
    let (mut at, mut words, mut commands) = (0, 0, 0);
    while let Some(start) = next_start(line, at) {
        commands += 1;
        at = line.len();
        if let Some(tokens) = sentence_at(scene, line, start) {
            commands += later_commands(scene, &tokens);
            words += tokens.word_count();
            at = tokens.last_break().next;
        }
        if commands > limits::MOST_COMMANDS {
            return Err(Problem::TooManyCommands);
        }
        if words > limits::MOST_WORDS {
            return Err(Problem::TooManyWords);
        }
    }
    Ok(())
}

/// How many of a sentence's possible breaks surely start a command, since no thing has the word
/// there.
fn later_commands<W: World, A>(scene: &Scene<'_, W, A>, tokens: &Tokens<'_>) -> usize {
    let mut count = 0;
    for end in &tokens.breaks[1..] {
        if let Some(next) =
            (end.token..tokens.list.len()).find(|&at| !tokens.list[at].is_connector())
            && tokens.list[next].whole
            && !scene.is_name_word(tokens.word(next), true)
        {
            count += 1;
        }
    }
    count
}
