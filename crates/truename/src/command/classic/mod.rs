//! The classic MOO matcher, after MegaMOO's: a string and a list of candidates in, one thing out.
//!
//! A phrase is taken apart in a fixed order: one article, then one ordinal, then adjectives, with
//! the last word as the noun. Every word may be cut to a prefix. The candidates are walked in the
//! order given and the first match wins, so this matcher never asks a question. Case is ignored,
//! but accents are not.
//!
//! ```text
//! the 2nd bl swo    among a silver sword, a blue sword and a black sword  ->  the black sword
//! ```
//!
//! Use it in [split](super::Syntax::Split) commands, or to port MOO code. Sentence commands get
//! their things from the binder instead.

pub(super) mod phrase;
mod prepositions;

pub use phrase::{adj_match, name_match, parse_ordinal, smatch, strip_articles};
pub use prepositions::{PrepSplit, prep_match, split_on_prep};

pub(crate) use prepositions::split_from_word;

use self::phrase::{Phrase, after_my};
use super::{Flags, Reference, Staff, World};

/// The matcher for player commands: `me`, `here`, `my …`, or a phrase.
///
/// Nothing outside `candidates` can be found, apart from the player and their location, and a
/// thing that is [vanishing](Flags::VANISHING) is no match.
pub fn pmatch<W: World>(
    world: &W,
    input: &str,
    player: W::Id,
    candidates: impl IntoIterator<Item = W::Id>,
) -> Option<W::Id> {
    let input = input.trim();
    if let Some(keyword) = Keyword::parse(input) {
        return keyword.meaning(world, player);
    }
    let (phrase, mine) = match after_my(input) {
        Some(rest) => (rest, true),
        None => (input, false),
    };
    let phrase = Phrase::parse(phrase)?;
    matches(world, &phrase, candidates)
        .filter(|&thing| !mine || world.location(thing) == Some(player))
        .filter(|&thing| !world.flags(thing).contains(Flags::VANISHING))
        .nth(phrase.ordinal.unwrap_or(0))
}

/// The matcher for staff commands. It adds `#12` and `$name`, which reach anywhere, and `my …`
/// searches all that the player holds, whatever the candidates.
pub fn bmatch<W: World>(
    world: &W,
    input: &str,
    player: W::Id,
    candidates: impl IntoIterator<Item = W::Id>,
    staff: Staff,
) -> Option<W::Id> {
    let input = input.trim();
    if let Some(rest) = after_my(input) {
        return r#match(world, rest, world.contents(player), 0);
    }
    if let Some(reference) = Reference::parse(input) {
        return world.by_reference(staff, reference);
    }
    match Keyword::parse(input) {
        Some(keyword) => keyword.meaning(world, player),
        None => r#match(world, input, candidates, 0),
    }
}

/// The keywords alone: `me`, `here`, `#12` and `$name`.
pub fn omatch<W: World>(world: &W, input: &str, player: W::Id, staff: Staff) -> Option<W::Id> {
    let input = input.trim();
    match Reference::parse(input) {
        Some(reference) => world.by_reference(staff, reference),
        None => Keyword::parse(input)?.meaning(world, player),
    }
}

/// A phrase alone, with no keywords. `ordinal` counts from 0, and a typed ordinal overrides it.
pub fn r#match<W: World>(
    world: &W,
    input: &str,
    candidates: impl IntoIterator<Item = W::Id>,
    ordinal: usize,
) -> Option<W::Id> {
    let phrase = Phrase::parse(input)?;
    matches(world, &phrase, candidates).nth(phrase.ordinal.unwrap_or(ordinal))
}

/// Every candidate that a phrase matches. A typed ordinal is ignored.
pub fn match_all<W: World>(
    world: &W,
    input: &str,
    candidates: impl IntoIterator<Item = W::Id>,
) -> Vec<W::Id> {
    match Phrase::parse(input) {
        Some(phrase) => matches(world, &phrase, candidates).collect(),
        None => Vec::new(),
    }
}

fn matches<W: World>(
    world: &W,
    phrase: &Phrase<'_>,
    candidates: impl IntoIterator<Item = W::Id>,
) -> impl Iterator<Item = W::Id> {
    candidates.into_iter().filter(|&thing| phrase.matches(world.name(thing)))
}

/// A word that is never looked for among the candidates.
enum Keyword {
    Me,
    Here,
}

impl Keyword {
    fn parse(input: &str) -> Option<Self> {
        if input.eq_ignore_ascii_case("me") {
            Some(Self::Me)
        } else if input.eq_ignore_ascii_case("here") {
            Some(Self::Here)
        } else {
            None
        }
    }

    /// `None` for `here`, when the player is nowhere.
    fn meaning<W: World>(self, world: &W, player: W::Id) -> Option<W::Id> {
        match self {
            Self::Me => Some(player),
            Self::Here => world.location(player),
        }
    }
}
