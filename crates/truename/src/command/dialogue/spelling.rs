//! Suggesting the word that was probably meant. A suggestion is never run unasked.

use std::ops::Range;

use crate::command::interpret::{Edit, Input, interpret};
use crate::command::problem::Failure;
use crate::command::scene::Scene;
use crate::command::{Problem, World};
use crate::names::{fold, near_misses};

/// Each near miss costs a parse.
const MOST_TRIED: usize = 8;

/// A word that `oops` can replace.
#[derive(Clone, Debug)]
pub(super) struct Slip<Id> {
    pub input: Input<Id>,
    pub span: Range<usize>,
    pub suggestion: Option<String>,
}

/// Fills in the failure's suggestion. The parser itself vouches for it, so it is always in scope.
pub(super) fn diagnose<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: Input<W::Id>,
    failure: &mut Failure<W::Id>,
) -> Option<Slip<W::Id>> {
    let span = failure.slip.clone()?;
    let typed = fold(&input.text[span.clone()]);
    let helps = |word: &&&str| {
        let end = span.start + word.len();
        let mut trial = input.edited(&Edit::new(span.clone(), **word));
        trial.whole_words = span.start..end;
        let read = scene.quietly(|| interpret(scene, &trial));
        read.err().is_none_or(|later| later.slip.is_some_and(|later| later.start >= end))
    };
    let mut found = None;
    match &mut failure.problem {
        Problem::NotFound { suggestion, .. } if !scene.is_name_word(&typed, true) => {
            let near = near_misses(&typed, scene.vocabulary(&scene.lists_in(&input.text)));
            found = near.iter().take(MOST_TRIED).find(helps).map(|&word| word.to_owned());
            suggestion.clone_from(&found);
        }
        // A thing's name is no misspelt verb.
        Problem::UnknownVerb { suggestion, .. } if !scene.is_name_word(&typed, true) => {
            let merged = &scene.commands.merged;
            let mut names: Vec<_> = merged.index().names().iter().collect();
            names.sort_by_key(|named| {
                std::cmp::Reverse(
                    merged.command(named.entry).abbreviation_rank().unwrap_or(0).min(0),
                )
            });
            let near = near_misses(&typed, names.iter().map(|named| named.name.as_str()));
            found = near
                .iter()
                .take(MOST_TRIED)
                .find(helps)
                .or(near.first())
                .map(|&word| word.to_owned());
            suggestion.clone_from(&found);
        }
        _ => {}
    }
    Some(Slip { input, span, suggestion: found })
}
