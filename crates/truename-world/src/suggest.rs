//! Saying what an author may have meant.
//!
//! Among `open` and `locked`, `opne` gets "did you mean `open`?", and `ajar`, which is near
//! neither, gets "expected `open` or `locked`".

use truename::internal::{join_list, nearest};
use truename::names::{Diagnostic, fold};

/// A longer list would bury the rest of its diagnostic.
const MOST_LISTED: usize = 24;

/// The nearest of the `known` words or, if they are few, all of them.
pub(crate) fn suggestion<'k>(
    word: &str,
    known: impl IntoIterator<Item = &'k str>,
) -> Option<String> {
    let known: Vec<&str> = known.into_iter().collect();
    if let Some(near) = near_miss(word, &known) {
        return Some(format!("did you mean `{near}`?"));
    }
    if known.is_empty() || known.len() > MOST_LISTED {
        return None;
    }
    let quoted: Vec<String> = known.iter().map(|word| format!("`{word}`")).collect();
    Some(format!("expected {}", join_list(&quoted, "or")))
}

/// A word that differs only in its case, or by a final `s`, comes before any misspelling.
fn near_miss<'k>(word: &str, known: &[&'k str]) -> Option<&'k str> {
    let folded = fold(word);
    for &own in known {
        if own.eq_ignore_ascii_case(word) || own.strip_suffix('s') == Some(&folded) {
            return Some(own);
        }
    }
    nearest(&folded, known.iter().copied())
}

/// Makes the [`suggestion`], if there is one, a diagnostic's help.
pub(crate) fn suggesting<'k>(
    diagnostic: Diagnostic,
    word: &str,
    known: impl IntoIterator<Item = &'k str>,
) -> Diagnostic {
    match suggestion(word, known) {
        Some(help) => diagnostic.help(help),
        None => diagnostic,
    }
}
