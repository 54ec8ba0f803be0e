//! Completion. Each candidate word is tried on the real parser, so only what would work is offered.

use rustc_hash::FxHashSet;

use super::answer::OpenQuestion;
use super::chain::{next_start, sentence_at};
use crate::command::grammar::Shape;
use crate::command::interpret::{Input, Interpretation, after_framing, interpret};
use crate::command::scene::Scene;
use crate::command::sets::Builtin;
use crate::command::tokens::Verb;
use crate::command::{Problem, World, limits};
use crate::names::english::{self, DIRECTIONS};
use crate::names::fold;

/// Each word that is tried costs a parse.
const MOST_TRIED: usize = 500;

/// Offered only once begun, since they could follow almost anything.
const FUNCTION_WORDS: [&str; 10] =
    ["all", "and", "both", "everything", "except", "it", "me", "the", "them", "then"];

/// The words that can stand at the cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Completion {
    /// The byte at which the word being typed starts. A completion replaces from here to the cursor.
    pub start: usize,
    /// Folded, in alphabetical order.
    pub words: Vec<String>,
}

pub(super) fn complete<W: World, A>(
    scene: &Scene<'_, W, A>,
    question: Option<&OpenQuestion<W::Id>>,
    line: &str,
) -> Completion {
    let start = line
        .trim_end_matches(|letter: char| !letter.is_whitespace() && !".,;!?\"-".contains(letter))
        .len();
    if line.len() > limits::MOST_LINE_BYTES {
        return Completion { start, words: Vec::new() };
    }
    let prefix = fold(&line[start..]);
    let before = last_command(scene, &line[..start]);
    let mut words = Vec::new();
    let question = question.filter(|_| before.len() == line[..start].trim_start().len());
    if let Some(open) = question {
        let vocabulary = scene.vocabulary(&scene.lists_in(&open.input.text));
        let labels = open.question.choices().iter().filter(|choice| choice.thing.is_none());
        let labels = labels.filter_map(|choice| choice.label.split(' ').next());
        let answers = |word: &&str| {
            open.answered_by(scene, &format!("{before}{word}"), before.is_empty()).is_some()
        };
        words.extend(begun(labels.chain(vocabulary), &prefix).filter(answers).map(str::to_owned));
    }
    let at_start = after_framing(scene, before, 0) == before.len();
    let after_connector = before.trim_end().ends_with(',') || fold(before).ends_with(" and ");
    if (at_start || after_connector) && (question.is_none() || !prefix.is_empty()) {
        words.extend(verbs(scene, &prefix));
    }
    if !at_start {
        words.extend(continuations(scene, before, &prefix));
    }
    words.sort_unstable();
    words.dedup();
    Completion { start, words }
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
            (_, Some(tokens)) if tokens.breaks[0].end < line.len() => tokens.breaks[0].next,
            _ => return &line[start..],
        };
    }
    ""
}

fn begun<'w>(words: impl Iterator<Item = &'w str>, prefix: &str) -> impl Iterator<Item = &'w str> {
    let mut seen = FxHashSet::default();
    words.filter(move |word| word.starts_with(prefix) && seen.insert(*word)).take(MOST_TRIED)
}

/// With nothing typed, only the keys of the everyday commands.
fn verbs<W: World, A>(scene: &Scene<'_, W, A>, prefix: &str) -> Vec<String> {
    let merged = &scene.commands.merged;
    let names = merged.index().public_names().filter(|named| {
        let command = merged.command(named.entry);
        !prefix.is_empty()
            || (named.name == command.key() && command.abbreviation_rank().unwrap_or(0) >= 0)
    });
    begun(names.filter_map(|named| named.name.split([' ', '-']).next()), prefix)
        .map(str::to_owned)
        .collect()
}

fn continuations<W: World, A>(scene: &Scene<'_, W, A>, before: &str, prefix: &str) -> Vec<String> {
    let fits = |words: &str| accepts(scene, format!("{before}{words}"), before.len());
    let merged = &scene.commands.merged;
    let vocabulary = scene.vocabulary(&scene.lists_in(before));
    let names = merged.index().public_names();
    let exits = names
        .clone()
        .filter(|named| merged.command(named.entry).is_exit())
        .map(|named| merged.command(named.entry).key());
    let grammar = modifiers(scene, before);
    let candidates = (grammar.iter().map(String::as_str))
        .chain(names.flat_map(|named| named.name.split(' ').skip(1)))
        .chain(
            exits.chain(DIRECTIONS.map(|spellings| spellings[0])).flat_map(|exit| exit.split(' ')),
        )
        .chain(
            merged
                .states()
                .map(|(state, _)| state)
                .chain(FUNCTION_WORDS)
                .filter(|_| !prefix.is_empty()),
        )
        .chain(vocabulary.iter().copied());

    let last_word = before.split_whitespace().next_back().unwrap_or_default();
    let is_offered = |word: &&str| {
        if fits(word) {
            return true;
        }
        // A joining word or a state is possible if some noun can follow it.
        let is_state = merged.states().any(|(state, _)| state == *word);
        let in_names = vocabulary.windows(2).filter(|pair| pair[0] == *word).map(|pair| pair[1]);
        let anywhere =
            vocabulary.iter().copied().filter(|_| is_state || FUNCTION_WORDS.contains(word));
        (is_state || english::function(word).is_some())
            && in_names
                .chain(FUNCTION_WORDS.contains(word).then_some(last_word))
                .chain(anywhere)
                .take(32)
                .any(|next| fits(&format!("{word} {next}")))
    };
    begun(candidates, prefix)
        .filter(|word| *word != "'s")
        .filter(is_offered)
        .map(str::to_owned)
        .collect()
}

/// The particles and prepositions of every verb in the command.
fn modifiers<W: World, A>(scene: &Scene<'_, W, A>, command: &str) -> Vec<String> {
    let mut modifiers = Vec::new();
    let merged = &scene.commands.merged;
    for form in scene.forms_in(command).into_iter().filter(|form| !form.is_secret(merged)) {
        modifiers.extend(form.particles.iter().cloned());
        if let Shape::Two { link: Some(link), .. } = &form.shape {
            modifiers.extend(link.split(' ').map(str::to_owned));
        }
    }
    modifiers
}

/// Whether the parser makes sense of `text`, with the words from `start` on read in full and not as
/// free text.
fn accepts<W: World, A>(scene: &Scene<'_, W, A>, mut text: String, start: usize) -> bool {
    let added = text.len() - start;
    for _ in 0..=limits::MOST_COMMANDS {
        let Some(start) = text.len().checked_sub(added) else { break };
        let trial = Input { whole_words: start..text.len(), ..Input::new(text.as_str()) };
        match interpret(scene, &trial) {
            Ok(Interpretation::Command(command))
                if command.reading.next <= start && command.reading.next < text.len() =>
            {
                text = text[command.reading.next..].trim_start().to_owned();
            }
            Ok(read) => {
                return read
                    .plan()
                    .and_then(|plan| plan.free_text.as_ref())
                    .is_none_or(|free| !free.contains(&start));
            }
            Err(failure) => {
                return failure.problem == Problem::NothingToActOn
                    && english::function(text[start..].split(' ').next().unwrap_or_default())
                        .is_some();
            }
        }
    }
    false
}
