//! Lines that do not simply start with a verb, in the order tried: framing (`can you…`), a fronted
//! phrase (`in the bowl put…`), an order (`parrot, …`) and an abbreviation (`op door`).

use std::ops::Range;

use smallvec::SmallVec;

use super::{Attempt, Input, Interpretation, abbreviations, orders, read_verb, system};
use crate::command::grammar::MINOR;
use crate::command::problem::{Blame, Failure};
use crate::command::scene::Scene;
use crate::command::sentence::Meaning;
use crate::command::tokens::Verb;
use crate::command::{Problem, SystemCommand, World};
use crate::names::english::{self, Function};
use crate::names::{WordKind, fold, words};

/// How far into a line its verb may stand.
const LONGEST_OPENING: usize = 32;

struct OpeningWord {
    folded: String,
    span: Range<usize>,
    kind: WordKind,
}

fn opening_words(text: &str, from: usize) -> Vec<OpeningWord> {
    let all = words(text)
        .starting_at(from)
        .skip_while(|word| matches!(word.kind, WordKind::Stop | WordKind::Comma));
    let word = |word: crate::names::Word| OpeningWord {
        folded: fold(&text[word.span.clone()]),
        span: word.span,
        kind: word.kind,
    };
    all.take(LONGEST_OPENING).map(word).collect()
}

/// How many words of framing open `words`, and whether they are an adverb.
fn framing<W: World, A>(scene: &Scene<'_, W, A>, words: &[OpeningWord]) -> Option<(usize, bool)> {
    const LONGEST_FRAMING: usize = 8;
    let folded: SmallVec<[&str; LONGEST_FRAMING]> =
        words.iter().take(LONGEST_FRAMING).map(|word| word.folded.as_str()).collect();
    let opening = [0, 1, 2].map(|at| folded.get(at).copied().unwrap_or_default());
    if let Some(length) = english::framing(&folded).or_else(|| english::courtesy(opening)) {
        return Some((length, false));
    }
    let last = words.iter().position(|word| !english::is_intensifier(&word.folded))?;
    let word = &words[last].folded;
    if english::is_adverb(word) || scene.commands.merged.declares_adverb(word) {
        return Some((last + 1, true));
    }
    matches!(words[0].kind, WordKind::Comma | WordKind::Stop).then_some((1, false))
}

/// Whether the verb at `start` is only the `Hi!` or `Sorry,` before a command. It is not if the game
/// has made that verb its own.
pub(super) fn is_greeting<W: World, A>(
    scene: &Scene<'_, W, A>,
    verb: &Verb<'_, W::Id, A>,
    text: &str,
    start: usize,
) -> bool {
    let Verb::Named(found) = verb else { return false };
    if found.commands[0].command().category_name() != MINOR {
        return false;
    }
    let words = opening_words(text, start);
    let folded: Vec<&str> = words.iter().map(|word| word.folded.as_str()).collect();
    let Some(length) = english::interjection(&folded) else { return false };
    let Some(next) = (length..words.len()).find(|&at| !english::is_mark(folded[at])) else {
        return false;
    };
    // `hello, Bob` greets him.
    let is_addressed = || {
        scene.is_name_word(folded[next], true)
            && scene.verb_at(text, words[next].span.start).is_none()
    };
    next > length && !is_addressed()
}

/// The byte at which the verb should stand, past any framing that is not itself a verb.
pub(crate) fn after_framing<W: World, A>(
    scene: &Scene<'_, W, A>,
    text: &str,
    from: usize,
) -> usize {
    let words = opening_words(text, from);
    let mut at = 0;
    while let Some((length, _)) = framing(scene, &words[at..]) {
        let start = words[at].span.start;
        if length == 1
            && scene
                .verb_at(text, start)
                .is_some_and(|verb| !is_greeting(scene, &verb, text, start))
        {
            break;
        }
        at += length;
    }
    words.get(at).map_or(text.len(), |word| word.span.start)
}

/// The byte after all the framing that opens a line, even any that is also a verb, as `I` is.
pub(crate) fn after_all_framing<W: World, A>(scene: &Scene<'_, W, A>, text: &str) -> usize {
    let words = opening_words(text, 0);
    let mut at = 0;
    while let Some((length, _)) = framing(scene, &words[at..]) {
        at += length;
    }
    words.get(at).map_or(text.len(), |word| word.span.start)
}

/// `failure` says why the verb at the very start, if there is one, would not do.
pub(super) fn read<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    mut failure: Option<Failure<W::Id>>,
) -> Attempt<W::Id> {
    let text = &input.text;
    let all = opening_words(text, 0);
    let mut words = &all[..];
    let mut adverbs = Vec::new();
    let mut first_adverb = None;
    let mut on_verb = failure.is_some();
    let understood = loop {
        let Some(first) = words.first() else { break None };
        if first.span.start > 0
            && let Some(verb) = scene.verb_at(text, first.span.start)
            && !is_greeting(scene, &verb, text, first.span.start)
        {
            on_verb = true;
            match read_verb(scene, input, verb, first.span.start, 0..0) {
                Ok(understood) => break Some(understood),
                Err(later) => failure = Some(later),
            }
        }
        // `well` or `later` by itself frames nothing, and may be a noun or a verb that is not in force.
        let is_alone = all.len() == 1 && english::interjection(&[&first.folded]).is_some();
        let Some((length, is_adverb)) = framing(scene, words).filter(|_| !is_alone) else {
            break fronted(scene, input, words, &mut failure);
        };
        if is_adverb {
            first_adverb.get_or_insert(first.span.start);
            adverbs.push(fold(&text[first.span.start..words[length - 1].span.end]));
        }
        (words, on_verb) = (&words[length..], false);
    };
    match understood {
        Some(mut understood) => {
            if let Interpretation::Command(command) = &mut understood
                && let Meaning::Plan(plan) = &mut command.reading.meaning
            {
                plan.adverbs.splice(0..0, adverbs);
                command.start = first_adverb.unwrap_or(command.start);
            }
            Ok(understood)
        }
        None if on_verb || scene.is_spent() => {
            Err(failure.unwrap_or_else(|| Problem::TooTangled.into()))
        }
        None => without_a_verb(scene, input, words, failure),
    }
}

fn fronted<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    words: &[OpeningWord],
    failure: &mut Option<Failure<W::Id>>,
) -> Option<Interpretation<W::Id>> {
    if english::function(&words[0].folded) != Some(Function::Preposition) {
        return None;
    }
    let mut unfinished = None;
    for word in words.iter().skip(2).take_while(|_| !scene.is_spent()) {
        let Some(verb) = scene.verb_at(&input.text, word.span.start) else { continue };
        let start = words[0].span.start;
        match read_verb(scene, input, verb, start, start..word.span.start) {
            Ok(understood) if understood.lacks_an_object() => {
                unfinished = unfinished.or(Some(understood))
            }
            Ok(understood) => return Some(understood),
            Err(Failure { problem: Problem::Leftover { .. }, .. }) if failure.is_some() => {}
            Err(later) => *failure = Some(later),
        }
    }
    unfinished
}

fn without_a_verb<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    words: &[OpeningWord],
    failure: Option<Failure<W::Id>>,
) -> Attempt<W::Id> {
    let text = &input.text;
    let is_plain = |word: &&OpeningWord| word.kind == WordKind::Plain;
    let first = words.first().filter(is_plain);
    let withheld = first.is_some_and(|first| scene.commands.merged.withholds(&first.folded));
    let is_negation = words.iter().take(3).any(|word| english::opens_negation(&word.folded));
    let is_inquiry = first.is_some_and(|first| english::opens_inquiry(&first.folded));
    if let Some(first) = first
        && !withheld
        && !is_negation
    {
        if let Some(attempt) = order(scene, input, words) {
            return attempt;
        }
        // `cat`, by itself, is the cat and not the start of `catch`.
        let is_noun = words.len() == 1 && scene.is_name_word(&first.folded, true);
        if !is_inquiry
            && !is_noun
            && let Some(attempt) =
                abbreviations::read(scene, input, &first.folded, first.span.clone())
        {
            return attempt;
        }
    }
    if let Some(understood) = system(scene, SystemCommand::NoMatch, text) {
        return Ok(Interpretation::Command(understood));
    }
    let typed = words.first().map(|word| word.span.clone());
    let problem = match (typed.clone(), failure) {
        _ if is_negation => Problem::Negation,
        (_, Some(failure)) => return Err(failure),
        (None, _) => Problem::Empty,
        (Some(span), _) if withheld => Problem::Unavailable { words: text[span].to_owned() },
        _ if is_inquiry => Problem::Inquiry,
        (Some(span), _) => Problem::UnknownVerb { words: text[span].to_owned() },
    };
    let blame = typed.map(|word| Blame { phrase: word.clone(), word, command_end: text.len() });
    Err(Failure { problem, blame })
}

/// The words before a comma are someone who is given an order, if they name someone or a verb follows.
fn order<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    words: &[OpeningWord],
) -> Option<Attempt<W::Id>> {
    let text = &input.text;
    let comma = words.iter().position(|word| word.kind == WordKind::Comma)?;
    // `It's heavy, …` is said to nobody.
    let folded: Vec<&str> = words[..comma].iter().map(|word| word.folded.as_str()).collect();
    if english::phrase_length(english::REMARKS, &folded).is_some() && comma > 1 {
        return None;
    }
    let who = words[0].span.start..words[comma].span.start;
    let what = words.get(comma + 1)?.span.start;
    let attempt = orders::read(scene, input, who, what)?;
    if attempt.is_ok() || scene.verb_at(text, after_framing(scene, text, what)).is_some() {
        return Some(attempt);
    }
    None
}
