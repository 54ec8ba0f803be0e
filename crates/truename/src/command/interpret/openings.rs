//! Lines that do not simply start with a verb, in the order tried: framing (`can you…`), a fronted
//! phrase (`in the bowl put…`), an order (`parrot, …`) and an abbreviation (`op door`).
//!
//! If none reads, the failure is that of the last verb that was tried. With no verb at all, the
//! opening words say whether the line is a negation, a question or an unknown verb.

use super::framing::{OpeningWord, after_framing, command_verb_at, framing, opening_words};
use super::{Attempt, Input, Interpretation, abbreviations, orders, read_verb, system};
use crate::command::problem::{Blame, Failure};
use crate::command::scene::Scene;
use crate::command::sentence::Meaning;
use crate::command::{Problem, SystemCommand, World};
use crate::names::english::{self, Function};
use crate::names::{WordKind, fold};

/// `failure` says why the verb at the very start, if there is one, would not do.
pub(super) fn read<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    mut failure: Option<Failure<W::Id>>,
) -> Attempt<W::Id> {
    let text = &input.text;
    let all = opening_words(text, 0);
    // `well` or `later` by itself frames nothing, and may be a noun or a verb that is not in force.
    let is_lone_interjection =
        matches!(&all[..], [only] if english::interjection(&[&only.folded]).is_some());
    let mut words = &all[..];
    let mut adverbs = Vec::new();
    // Whether the first of `words` is a verb, which has failed.
    let mut is_on_verb = failure.is_some();
    while let Some(first) = words.first() {
        let start = first.span.start;
        if start > 0
            && let Some(verb) = command_verb_at(scene, text, start)
        {
            is_on_verb = true;
            match read_verb(scene, input, verb, start, 0..0) {
                Ok(read) => return Ok(with_adverbs(read, text, &adverbs)),
                Err(later) => failure = Some(later),
            }
        }
        match framing(scene, words) {
            Some(piece) if !is_lone_interjection => {
                if piece.is_adverb {
                    adverbs.push(start..words[piece.length - 1].span.end);
                }
                (words, is_on_verb) = (&words[piece.length..], false);
            }
            _ => match fronted(scene, input, words, &mut failure) {
                Some(read) => return Ok(with_adverbs(read, text, &adverbs)),
                None => break,
            },
        }
    }
    if is_on_verb || scene.work.is_spent() {
        return Err(failure.unwrap_or_else(|| Problem::TooTangled.into()));
    }
    without_a_verb(scene, input, words, failure)
}

/// Gives a command the adverbs that stood before its verb, at these bytes. They are part of it, so
/// that an offer or a repair keeps them.
fn with_adverbs<Id>(
    mut read: Interpretation<Id>,
    text: &str,
    adverbs: &[std::ops::Range<usize>],
) -> Interpretation<Id> {
    if let Some(first) = adverbs.first()
        && let Interpretation::Command(command) = &mut read
        && let Meaning::Plan(plan) = &mut command.reading.meaning
    {
        plan.adverbs.splice(0..0, adverbs.iter().map(|span| fold(&text[span.clone()])));
        command.start = first.start;
    }
    read
}

/// Tries each verb after a preposition and at least one more word. One whose sentence is whole
/// beats an earlier one that would have to ask.
fn fronted<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    words: &[OpeningWord],
    failure: &mut Option<Failure<W::Id>>,
) -> Option<Interpretation<W::Id>> {
    if english::function(&words[0].folded) != Some(Function::Preposition) {
        return None;
    }
    let start = words[0].span.start;
    let mut unfinished = None;
    for word in words.iter().skip(2) {
        if scene.work.is_spent() {
            break;
        }
        let Some(verb) = scene.verb_at(&input.text, word.span.start) else { continue };
        match read_verb(scene, input, verb, start, start..word.span.start) {
            Ok(read) if read.lacks_an_object() => unfinished = unfinished.or(Some(read)),
            Ok(read) => return Some(read),
            // This word was probably no verb at all, so the earlier failure says more.
            Err(Failure { problem: Problem::Leftover { .. }, .. }) if failure.is_some() => {}
            Err(later) => *failure = Some(later),
        }
    }
    unfinished
}

/// `words` are those after any framing, and the first is no verb.
fn without_a_verb<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    words: &[OpeningWord],
    failure: Option<Failure<W::Id>>,
) -> Attempt<W::Id> {
    /// `do not` and `you must not` put the negation this far in.
    const NEGATION_REACH: usize = 3;
    let text = &input.text;
    let first = words.first().filter(|word| word.kind == WordKind::Plain);
    // A verb that a state has taken away must not be read as the start of another.
    let is_withheld = first.is_some_and(|first| scene.commands.merged.withholds(&first.folded));
    let is_negation =
        words.iter().take(NEGATION_REACH).any(|word| english::opens_negation(&word.folded));
    let is_inquiry = first.is_some_and(|first| english::opens_inquiry(&first.folded));
    if let Some(first) = first
        && !is_withheld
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

    if let Some(failure) = failure
        && !is_negation
    {
        return Err(failure);
    }
    let Some(OpeningWord { span, .. }) = words.first() else { return Err(Problem::Empty.into()) };
    let problem = if is_negation {
        Problem::Negation
    } else if is_withheld {
        Problem::Unavailable { words: text[span.clone()].to_owned() }
    } else if is_inquiry {
        Problem::Inquiry
    } else {
        Problem::UnknownVerb { words: text[span.clone()].to_owned() }
    };
    let blame = Blame { word: span.clone(), phrase: span.clone(), command_end: text.len() };
    Err(Failure { problem, blame: Some(blame) })
}

/// The words before a comma are someone who is given an order, if they name someone or a verb
/// follows.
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
    if attempt.is_ok() || scene.has_verb_at(text, after_framing(scene, text, what)) {
        return Some(attempt);
    }
    None
}
