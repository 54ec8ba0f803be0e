//! Which of a question's choices some words pick: by label, by number, or as a noun phrase.

use crate::command::bind::{Binder, Head, Matcher, PhraseReader, Pinned};
use crate::command::scene::Scene;
use crate::command::tokens::{Quantity, Source, Tokens};
use crate::command::{Choice, Slot, World};
use crate::names::english::{self, Function};
use crate::names::{WordKind, fold, numbers, words};

/// The words of an answer.
#[derive(Clone, Copy)]
pub(super) struct AnswerWords<'t> {
    pub text: &'t str,
    /// Whether the first word may not be read as a prefix, as when it is a verb too: `s` is south.
    pub first_is_whole: bool,
}

/// The choice whose label is just these words.
pub(super) fn with_label<Id>(choices: &[Choice<Id>], words: &str) -> Option<usize> {
    let typed = label_words(words);
    choices.iter().position(|choice| label_words(&choice.label) == typed)
}

/// The index that a label, or a number, stands for. A number may be past the last choice.
pub(super) fn by_label_or_number<Id>(choices: &[Choice<Id>], words: &str) -> Option<usize> {
    with_label(choices, words).or_else(|| by_number(choices, words))
}

/// The index that `2`, `second` or `the last one` names, unless that word is in a label.
fn by_number<Id>(choices: &[Choice<Id>], words: &str) -> Option<usize> {
    let typed = label_words(words);
    let typed: Vec<&str> = typed.iter().map(String::as_str).collect();
    let ([word] | [word, "one"] | ["number", word]) = typed[..] else { return None };
    for choice in choices {
        if label_words(&choice.label).iter().any(|own| own == word) {
            return None;
        }
    }
    let number = match english::function(word) {
        Some(Function::Last) => choices.len(),
        _ => numbers::digits(word).or(numbers::ordinal(word)).or(numbers::cardinal(word))?,
    };
    number.checked_sub(1)
}

/// The only choice whose label has a word that each of these begins.
pub(super) fn by_part_of_label<Id>(choices: &[Choice<Id>], words: &str) -> Option<usize> {
    let typed = label_words(words);
    if typed.is_empty() {
        return None;
    }
    let mut found = None;
    for (index, choice) in choices.iter().enumerate() {
        let label = label_words(&choice.label);
        let begins_one = |word: &String| label.iter().any(|own| own.starts_with(word));
        if typed.iter().all(begins_one) {
            if found.is_some() {
                return None;
            }
            found = Some(index);
        }
    }
    found
}

/// The folded words of a label or an answer, without articles.
fn label_words(text: &str) -> Vec<String> {
    let plain =
        words(text).filter(|word| word.kind == WordKind::Plain).map(|word| fold(&text[word.span]));
    plain.filter(|word| english::function(word) != Some(Function::The)).collect()
}

/// The things among `examples` that a noun phrase names, and how many of each it wants. It is read
/// by the binder, as the object of a slot that has only those things.
pub(super) fn named_among<W: World, A>(
    scene: &Scene<'_, W, A>,
    lists: &[&str],
    examples: &[W::Id],
    answer: AnswerWords<'_>,
) -> Option<(Vec<W::Id>, Pinned<W::Id>)> {
    scene.work.renew();
    let whole_words = 0..usize::from(answer.first_is_whole);
    let tokens = Tokens::read(scene, Source { lists, whole_words, ..Source::new(answer.text, 0) })?;
    let span = tokens.without_commas(0..tokens.list.len());
    if span.is_empty() || tokens.last_break().end != answer.text.len() {
        return None;
    }
    let slot = Slot::listed("");
    let mut matcher = Matcher::new(scene, &tokens);
    let pool = matcher.pool_of(examples);
    let mut reader = PhraseReader {
        scene,
        tokens: &tokens,
        matcher: &mut matcher,
        slot: &slot,
        key: "",
        pool,
        lender: None,
        staff: None,
        places: true,
        exceptions: true,
        nounless: true,
        is_at_stake: false,
    };
    let phrase = reader.read(span, None).ok()?;
    let binder = Binder {
        scene,
        tokens: &tokens,
        pool: examples,
        slot: &slot,
        key: "",
        lender: None,
        pins: &[],
        single: false,
    };
    let binding = binder.bind(&phrase, None).ok()?;
    // An answer that only narrows the choices draws the question again.
    if let Some(tie) = binding.question() {
        return Some((tie.rivals.clone(), Pinned::Among));
    }
    let (_, first) = &phrase[0];
    let has_plural_noun =
        matches!(&first.head, Head::Words(hits) if hits.iter().all(|hit| hit.quality.plural));
    let pinned = if has_plural_noun || first.plural || first.determiners.quantity == Quantity::All {
        Pinned::All
    } else if binding.things.len() > 1 {
        Pinned::OneOfEach
    } else {
        Pinned::Among
    };
    Some((binding.things.to_vec(), pinned))
}
