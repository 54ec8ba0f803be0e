//! Completion. Each candidate word is tried on the real parser, so only what would work is offered.
//!
//! 1. The line is cut down to its last command, and the word that is being typed.
//! 2. If a question is open, any word that would answer it is offered.
//! 3. Where a command could start, so is any verb.
//! 4. Elsewhere each word of the grammar and of the names in sight is tried after the command so
//!    far.
//!
//! ```text
//! drop f    holding a fig, with a fork on the floor  ->  fig
//! ```

use rustc_hash::FxHashSet;

use super::answer::OpenQuestion;
use super::chain::{next_start, sentence_at};
use super::choices::AnswerWords;
use crate::command::allowance::COMMAND_WORK;
use crate::command::interpret::{Input, Interpretation, after_framing, interpret};
use crate::command::scene::Scene;
use crate::command::sets::Builtin;
use crate::command::tokens::Verb;
use crate::command::{Problem, World, limits};
use crate::names::{english, fold};

/// Each word that is tried costs a parse. It is more than anyone would read in a list.
const MOST_TRIED: usize = 500;

/// How many words are tried after a joining word or a state, to see whether anything can follow it.
const MOST_FOLLOWING: usize = 32;

/// The work of all those parses together. An everyday line needs a small part of it, but after a
/// tangled sentence each word could take as much as a whole command.
const WORK: u32 = 10 * COMMAND_WORK;

/// Offered only once begun, since they could follow almost anything.
const FUNCTION_WORDS: [&str; 10] =
    ["all", "and", "both", "everything", "except", "it", "me", "the", "them", "then"];

/// The words that can stand at the cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Completion {
    /// The byte at which the word being typed starts. A completion replaces from here to the
    /// cursor.
    pub start: usize,
    /// Folded, in alphabetical order.
    pub words: Vec<String>,
}

pub(super) fn complete<W: World, A>(
    scene: &Scene<'_, W, A>,
    question: Option<&OpenQuestion<W::Id>>,
    line: &str,
) -> Completion {
    let is_in_a_word = |letter: char| !letter.is_whitespace() && !".,;!?\"-".contains(letter);
    let start = line.trim_end_matches(is_in_a_word).len();
    if line.len() > limits::MOST_LINE_BYTES {
        return Completion { start, words: Vec::new() };
    }
    let prefix = fold(&line[start..]);
    let before = last_command(scene, &line[..start]);
    // Only the first command of a line can be an answer.
    let is_first_command = before.len() == line[..start].trim_start().len();
    let question = if is_first_command { question } else { None };

    let mut words = Vec::new();
    if let Some(open) = question {
        words.extend(answers(scene, open, before, &prefix));
    }
    let at_start = after_framing(scene, before, 0) == before.len();
    let after_connector = before.trim_end().ends_with(',') || fold(before).ends_with(" and ");
    // A list of every verb would bury the answers.
    if (at_start || after_connector) && (question.is_none() || !prefix.is_empty()) {
        words.extend(verbs(scene, &prefix));
    }
    if !at_start {
        words.extend(continuations(scene, before, &prefix));
    }
    words.sort_unstable();
    words.dedup();
    Completion { start, words: words.into_iter().map(str::to_owned).collect() }
}

/// The last command of a chain, or of the line that `explain` is given.
fn last_command<'l, W: World, A>(scene: &Scene<'_, W, A>, line: &'l str) -> &'l str {
    let mut at = 0;
    for _ in 0..=limits::MOST_COMMANDS {
        let Some(start) = next_start(line, at) else { break };
        at = match (scene.verb_at(line, start), sentence_at(scene, line, start)) {
            (Some(Verb::Named(found)), _)
                if found.commands[0].command().as_builtin() == Some(Builtin::Explain) =>
            {
                found.rest
            }
            (_, Some(tokens)) if tokens.last_break().end < line.len() => tokens.last_break().next,
            _ => return &line[start..],
        };
    }
    ""
}

/// Each of `words` that `prefix` begins, once.
fn begun<'w>(mut words: Vec<&'w str>, prefix: &str) -> Vec<&'w str> {
    let mut seen = FxHashSet::default();
    words.retain(|word| word.starts_with(prefix) && seen.insert(*word));
    words.truncate(MOST_TRIED);
    words
}

/// Takes the work of splitting a trial line into tokens, which the parser does not count. False if
/// the completion has had its [`WORK`].
fn may_try<W: World, A>(scene: &Scene<'_, W, A>, text: &str) -> bool {
    scene.work.spend_on(text);
    scene.work.total_spent() < WORK
}

fn answers<'a, W: World, A>(
    scene: &Scene<'a, W, A>,
    open: &'a OpenQuestion<W::Id>,
    before: &str,
    prefix: &str,
) -> Vec<&'a str> {
    let commands = open.question.choices().iter().filter(|choice| choice.thing.is_none());
    let mut candidates: Vec<&str> =
        commands.filter_map(|choice| choice.label.split(' ').next()).collect();
    candidates.extend(scene.vocabulary(&open.lists(scene)));
    let mut words = begun(candidates, prefix);
    words.retain(|word| {
        let text = &[before, word].concat();
        may_try(scene, text)
            && open
                .answered_by(scene, AnswerWords { text, first_is_whole: before.is_empty() })
                .is_some()
    });
    words
}

/// With nothing typed, only the keys of the everyday commands.
fn verbs<'a, W: World, A>(scene: &Scene<'a, W, A>, prefix: &str) -> Vec<&'a str> {
    let mut verbs = Vec::new();
    for named in scene.commands.merged.index().public_names() {
        let command = scene.command(named.entry);
        let is_everyday =
            named.name == command.key() && command.abbreviation_rank().is_none_or(|rank| rank >= 0);
        if is_everyday || !prefix.is_empty() {
            verbs.extend(named.name.split([' ', '-']).next());
        }
    }
    begun(verbs, prefix)
}

/// The words that can follow a command which has its verb.
fn continuations<'a, W: World, A>(
    scene: &Scene<'a, W, A>,
    before: &str,
    prefix: &str,
) -> Vec<&'a str> {
    let vocabulary = scene.vocabulary(&scene.lists_in(before));
    let mut candidates = grammar_words(scene, before);
    if !prefix.is_empty() {
        candidates.extend(scene.commands.merged.states().map(|(state, _)| state));
        candidates.extend(FUNCTION_WORDS);
    }
    candidates.extend(&vocabulary);
    let mut words = begun(candidates, prefix);
    words.retain(|word| {
        *word != "'s"
            && (accepts(scene, before, word) || leads_on(scene, before, word, &vocabulary))
    });
    words
}

/// The modifiers of every verb in the command, the later words of verbs, and the directions.
fn grammar_words<'a, W: World, A>(scene: &Scene<'a, W, A>, command: &str) -> Vec<&'a str> {
    let mut words = Vec::new();
    for form in scene.forms_in(command) {
        if !scene.command(form.entry).has_secret_key() {
            words.extend(form.particles.iter().map(String::as_str));
            words.extend(form.shape.link().into_iter().flat_map(|link| link.split(' ')));
        }
    }
    for named in scene.commands.merged.index().public_names() {
        words.extend(named.name.split(' ').skip(1));
        let command = scene.command(named.entry);
        if command.is_exit() {
            words.extend(command.key().split(' '));
        }
    }
    words.extend(english::direction_names());
    words
}

/// Whether a joining word or a state, which cannot end a command, can be followed by some word that
/// does.
fn leads_on<W: World, A>(
    scene: &Scene<'_, W, A>,
    before: &str,
    word: &str,
    vocabulary: &[&str],
) -> bool {
    let is_state = scene.commands.merged.index().state(word).is_some();
    if !is_state && english::function(word).is_none() {
        return false;
    }
    // The likeliest come first: what follows it in a name, as `rum` does in `bottle of rum`.
    let mut following: Vec<&str> =
        vocabulary.windows(2).filter(|pair| pair[0] == word).map(|pair| pair[1]).collect();
    let is_function_word = FUNCTION_WORDS.contains(&word);
    if is_function_word {
        // The last noun again, as in `coins except coins`.
        following.push(before.split_whitespace().next_back().unwrap_or_default());
    }
    if is_state || is_function_word {
        following.extend(vocabulary.iter().take(MOST_FOLLOWING));
    }
    following
        .iter()
        .take(MOST_FOLLOWING)
        .any(|next| accepts(scene, before, &format!("{word} {next}")))
}

/// Whether the parser makes sense of `words` after `before`, read in full and not as free text.
fn accepts<W: World, A>(scene: &Scene<'_, W, A>, before: &str, words: &str) -> bool {
    let line = [before, words].concat();
    let mut text = line.as_str();
    for _ in 0..=limits::MOST_COMMANDS {
        let Some(start) = text.len().checked_sub(words.len()) else { break };
        if !may_try(scene, text) {
            break;
        }
        match interpret(scene, &Input { whole_words: start..text.len(), ..Input::new(text) }) {
            // An `and` has ended that command, and the words are in a later one.
            Ok(Interpretation::Command(command))
                if command.reading.next <= start && command.reading.next < text.len() =>
            {
                text = text[command.reading.next..].trim_start();
            }
            Ok(read) => {
                let free_text = read.plan().and_then(|plan| plan.free_text.as_ref());
                return free_text.is_none_or(|bytes| !bytes.contains(&start));
            }
            // `all` and `except` are good words even where they would leave nothing.
            Err(failure) => {
                let first = words.split(' ').next().unwrap_or_default();
                return failure.problem == Problem::NothingToActOn
                    && english::function(first).is_some();
            }
        }
    }
    false
}
