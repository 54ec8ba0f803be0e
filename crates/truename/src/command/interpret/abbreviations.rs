//! A verb that is cut short.
//!
//! Each verb that the word begins is tried on the rest of the line. One that reads beats one that
//! does not, and then the higher precedence wins. Equals are asked about.
//!
//! ```text
//! op door  ->  open, and not `operate`, which is only an alias of a minor verb
//! ```

use std::ops::Range;

use super::{Attempt, Input, Interpretation, read_verb};
use crate::command::scene::Scene;
use crate::command::{Choice, World};
use crate::names::english;

/// Of the verbs that `word` begins, reads the one that can take the rest of the line and ranks
/// highest. Equals are asked about. `None` if it begins no verb.
pub(super) fn read<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    word: &str,
    span: Range<usize>,
) -> Option<Attempt<W::Id>> {
    // One letter begins too many verbs, and `the` or `it` is never the start of one.
    if word.chars().count() < 2 || english::function(word).is_some() {
        return None;
    }
    let read_as = |name: &str| {
        let verb = scene.verb_spelled_out(&input.text, span.end, name)?;
        Some(read_verb(scene, input, verb, span.start, 0..0))
    };
    let mut tried = Vec::new();
    for (name, precedence) in verbs_begun_by(scene, word) {
        if let Some(attempt) = scene.untraced(|| read_as(name)) {
            tried.push(((attempt.is_ok(), precedence), name));
        }
    }
    let best = tried.iter().map(|(merit, _)| *merit).max()?;
    tried.retain(|(merit, _)| *merit == best);
    if let Some((_, name)) =
        tried.iter().find(|(_, name)| tried.len() == 1 || input.has_picked(name))
    {
        return read_as(name);
    }
    let choice = |(_, name): &(_, &str)| Choice { label: (*name).to_owned(), thing: None };
    Some(Ok(Interpretation::Tie(tried.iter().map(choice).collect())))
}

/// The first word of one name for each command that may be abbreviated so, with its precedence.
fn verbs_begun_by<'a, W: World, A>(scene: &Scene<'a, W, A>, word: &str) -> Vec<(&'a str, i32)> {
    let merged = &*scene.commands.merged;
    let mut begun: Vec<(usize, &str, i32)> = Vec::new();
    for named in merged.index().public_names().filter(|named| named.name.starts_with(word)) {
        let verb = named.name.split([' ', '-']).next().unwrap_or_default();
        let command = merged.command(named.entry);
        let Some(precedence) = command.abbreviation_rank() else { continue };
        let is_known =
            begun.iter().any(|(entry, known, _)| *entry == named.entry || *known == verb);
        // An exact command may share its first word with the one that was abbreviated.
        let reaches_exact =
            scene.commands.get(verb).is_some_and(|found| found.command().is_exact());
        if !is_known && !reaches_exact && verb != word {
            // An alias ranks just below its key, so that `si` is not simply `sip`.
            let is_alias = named.name != command.key();
            begun.push((named.entry, verb, precedence.saturating_sub(i32::from(is_alias))));
        }
    }
    begun.into_iter().map(|(_, verb, precedence)| (verb, precedence)).collect()
}
