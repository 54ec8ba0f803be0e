//! The words before a verb that only frame the command: `well`, `could you please`, `very quietly`.
//!
//! Some of them are verbs too, as `I` and `hi` are, so framing is passed one piece at a time.
//!
//! ```text
//! Hi! Can you please take it  ->  Hi | ! | Can you | please | take it
//! ```

use std::ops::Range;

use smallvec::SmallVec;

use crate::command::World;
use crate::command::scene::Scene;
use crate::command::tokens::Verb;
use crate::names::english::{self, LONGEST_FRAMING};
use crate::names::{WordKind, fold, words};

/// How far into a line its verb may stand. Each word that might be the verb costs a parse.
const LONGEST_OPENING: usize = 32;

pub(super) struct OpeningWord {
    pub folded: String,
    pub span: Range<usize>,
    pub kind: WordKind,
}

/// One piece of framing.
#[derive(Clone, Copy)]
pub(super) struct Framing {
    /// In words.
    pub length: usize,
    /// An adverb is passed on to the command. The rest are dropped.
    pub is_adverb: bool,
}

/// The words and marks from the byte `from` on, starting with a word.
pub(super) fn opening_words(text: &str, from: usize) -> Vec<OpeningWord> {
    words(text)
        .starting_at(from)
        .skip_while(|word| matches!(word.kind, WordKind::Stop | WordKind::Comma))
        .take(LONGEST_OPENING)
        .map(|word| OpeningWord {
            folded: fold(&text[word.span.clone()]),
            span: word.span,
            kind: word.kind,
        })
        .collect()
}

/// The piece of framing that opens `words`.
pub(super) fn framing<W: World, A>(
    scene: &Scene<'_, W, A>,
    words: &[OpeningWord],
) -> Option<Framing> {
    let folded: SmallVec<[&str; LONGEST_FRAMING]> =
        words.iter().take(LONGEST_FRAMING).map(|word| word.folded.as_str()).collect();
    if let Some(length) = english::framing_or_courtesy(&folded) {
        return Some(Framing { length, is_adverb: false });
    }
    let last = words.iter().position(|word| !english::is_intensifier(&word.folded))?;
    if scene.is_adverb(&words[last].folded) {
        return Some(Framing { length: last + 1, is_adverb: true });
    }
    match words[0].kind {
        WordKind::Comma | WordKind::Stop => Some(Framing { length: 1, is_adverb: false }),
        _ => None,
    }
}

/// The verb at `start`, unless it is only the `Hi!` or `Sorry,` before a command.
pub(super) fn command_verb_at<'a, W: World, A>(
    scene: &Scene<'a, W, A>,
    text: &str,
    start: usize,
) -> Option<Verb<'a, W::Id, A>> {
    let verb = scene.verb_at(text, start)?;
    // If the game has made `hello` its own, it is always a command.
    let is_minor = matches!(&verb, Verb::Named(found) if found.commands[0].command().is_minor());
    if is_minor && is_greeting(scene, text, start) { None } else { Some(verb) }
}

/// Whether the words at `start` are an interjection, then a mark, and then more.
fn is_greeting<W: World, A>(scene: &Scene<'_, W, A>, text: &str, start: usize) -> bool {
    let words = opening_words(text, start);
    let folded: Vec<&str> = words.iter().map(|word| word.folded.as_str()).collect();
    let Some(length) = english::interjection(&folded) else { return false };
    let Some(next) = (length..words.len()).find(|&at| !english::is_mark(folded[at])) else {
        return false;
    };
    if next == length {
        return false;
    }
    // `hello, Bob` greets him.
    !scene.is_name_word(folded[next], true) || scene.has_verb_at(text, words[next].span.start)
}

/// The byte at which the verb should stand, past any framing that is not itself a verb.
pub(crate) fn after_framing<W: World, A>(
    scene: &Scene<'_, W, A>,
    text: &str,
    from: usize,
) -> usize {
    let words = opening_words(text, from);
    let mut at = 0;
    while let Some(Framing { length, .. }) = framing(scene, &words[at..]) {
        if length == 1 && command_verb_at(scene, text, words[at].span.start).is_some() {
            break;
        }
        at += length;
    }
    start_of(words.get(at), text)
}

/// The byte after all the framing that opens a line, even any that is also a verb, as `I` is.
pub(crate) fn after_all_framing<W: World, A>(scene: &Scene<'_, W, A>, text: &str) -> usize {
    let words = opening_words(text, 0);
    let mut at = 0;
    while let Some(Framing { length, .. }) = framing(scene, &words[at..]) {
        at += length;
    }
    start_of(words.get(at), text)
}

fn start_of(word: Option<&OpeningWord>, text: &str) -> usize {
    match word {
        Some(word) => word.span.start,
        None => text.len(),
    }
}
