//! Which names a new character may have.

use std::fmt;

use truename::command::{Flags, World, stock};
use truename::names::{capitalise, fold, is_grammatical, numbers};

use crate::state::State;

const NAME_LENGTH: std::ops::RangeInclusive<usize> = 2..=20;

/// Words with which a name could pass for the game's own voice.
const MISLEADING: [&str; 8] =
    ["you", "your", "someone", "something", "somebody", "nobody", "nothing", "exits"];

/// Why a new character cannot have a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameFault {
    /// It is too short or too long, or is not one word.
    Shape,
    /// It is another character's, whatever its case and accents.
    Taken,
    /// Players would need the word for something else.
    Confusing,
}

impl fmt::Display for NameFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Shape => {
                "A name is one word of 2 to 20 Latin letters and digits, starting with a letter."
            }
            Self::Taken => "That name is taken.",
            Self::Confusing => "That word means something else in this world. Choose another name.",
        })
    }
}

impl std::error::Error for NameFault {}

/// Checks the name for a new character, and returns it as it will be shown.
pub(super) fn vet(state: &State, name: &str) -> Result<String, NameFault> {
    let folded = fold(name);
    // Other scripts have letters that look like these, and so would let one player pass for another.
    let is_latin = |letter: char| {
        letter.is_ascii_alphanumeric() || (letter.is_alphabetic() && ('À'..='ž').contains(&letter))
    };
    if !NAME_LENGTH.contains(&name.chars().count())
        || !name.starts_with(char::is_alphabetic)
        || !name.chars().all(is_latin)
        || !folded.chars().all(char::is_alphanumeric)
    {
        return Err(NameFault::Shape);
    }
    if state.character(&folded).is_some() {
        return Err(NameFault::Taken);
    }
    let is_noun = |thing| {
        let name = state.name(thing);
        name.answers_to(&folded) && name.words().any(|(word, is_head)| is_head && word == folded)
    };
    let mut things =
        state.all().skip(2).filter(|&thing| !state.is_room(thing) && !state.is_entry(thing));
    let is_confusing = is_grammatical(&folded)
        || MISLEADING.contains(&folded.as_str())
        || stock::compass(&folded).is_some()
        || numbers::cardinal(&folded).or(numbers::ordinal(&folded)).is_some()
        || things.any(|thing| is_noun(thing) && !state.is(thing, Flags::HIDDEN));
    if is_confusing { Err(NameFault::Confusing) } else { Ok(capitalise(name)) }
}
