//! Walking along the commands of a line without running them.

use crate::command::interpret::{Input, after_framing};
use crate::command::scene::Scene;
use crate::command::tokens::{Source, Tokens};
use crate::command::{Problem, SystemCommand, World, limits};

/// Where the next command of a chain starts, unless only punctuation is left from `at` on.
pub(super) fn next_start(line: &str, at: usize) -> Option<usize> {
    let rest = line[at..].trim_start_matches(['.', ';', '!', '?', ',', '…', ' ']);
    (!rest.is_empty()).then_some(line.len() - rest.len())
}

pub(super) fn chained<Id: Clone>(rest: &str) -> Option<Input<Id>> {
    next_start(rest, 0).map(|start| Input::new(&rest[start..]))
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
    if line.len() <= 2 * limits::MOST_COMMANDS {
        return Ok(());
    }
    let (mut at, mut words, mut commands) = (0, 0, 0);
    while let Some(start) = next_start(line, at) {
        commands += 1;
        at = line.len();
        if let Some(tokens) = sentence_at(scene, line, start) {
            let after_connectors = |from: usize| {
                (from..tokens.list.len()).find(|&next| !tokens.list[next].is_connector())
            };
            let is_only_a_verb = |&next: &usize| {
                tokens.list[next].whole && !scene.is_name_word(tokens.word(next), true)
            };
            commands += tokens.breaks[1..]
                .iter()
                .filter_map(|end| after_connectors(end.token))
                .filter(is_only_a_verb)
                .count();
            words += tokens.word_count();
            at = tokens.breaks[0].next;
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
