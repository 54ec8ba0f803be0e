//! Saying what an author may have meant.

use truename::internal::{fold, join_list, nearest};
use truename::names::Diagnostic;

/// The nearest of the `known` words or, if they are few, all of them.
pub(crate) fn suggestion<'k>(
    word: &str,
    known: impl IntoIterator<Item = &'k str>,
) -> Option<String> {
    const MOST_LISTED: usize = 24;
    let known: Vec<&str> = known.into_iter().collect();
    let folded = fold(word);
    let is_same =
        |known: &&str| known.eq_ignore_ascii_case(word) || known.strip_suffix('s') == Some(&folded);
    let near =
        known.iter().copied().find(is_same).or_else(|| nearest(&folded, known.iter().copied()));
    match near {
        Some(near) => Some(format!("did you mean `{near}`?")),
        None if (1..=MOST_LISTED).contains(&known.len()) => {
            let quoted: Vec<String> = known.iter().map(|word| format!("`{word}`")).collect();
            Some(format!("expected {}", join_list(&quoted, "or")))
        }
        None => None,
    }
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
