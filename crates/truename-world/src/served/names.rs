//! Which names a new character may have. A name is refused by the first of these that it fails:
//!
//! 1. It is one word of Latin letters and digits.
//! 2. Neither it nor what it looks like is another character's.
//! 3. It does not pass for staff, however it is spelt.
//! 4. Players need the word for nothing else.
//!
//! ```text
//! ann       Ann
//! B0b       taken, if there is a Bob
//! Adm1n     official
//! North     confusing
//! ```

use std::fmt;

use truename::command::{Flags, World, visible_within};
use truename::internal::{capitalise, compass, is_grammatical};
use truename::names::{fold, numbers};

use crate::state::{State, ThingId};

/// In characters. One letter would be taken for an abbreviation, and a long name crowds every line.
const NAME_LENGTH: std::ops::RangeInclusive<usize> = 2..=20;

/// Words with which a name could pass for the game's own voice.
const MISLEADING: [&str; 8] =
    ["you", "your", "someone", "something", "somebody", "nobody", "nothing", "exits"];

/// Names that would pass for those who run the game.
const OFFICIAL: [&str; 19] = [
    "announcement",
    "game",
    "gm",
    "help",
    "immortal",
    "mod",
    "mods",
    "official",
    "operator",
    "owner",
    "root",
    "security",
    "server",
    "staff",
    "support",
    "system",
    "truename",
    "warning",
    "wizard",
];
/// The same, even at the start or end of a longer name.
const TITLES: [&str; 4] = ["admin", "gamemaster", "moderator", "sysop"];

/// A world with no more rooms and things than this is small enough for a player to meet them all.
const SMALL_WORLD: usize = 300;

/// Why a new character cannot have a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NameFault {
    /// It is too short or too long, or is not one word.
    Shape,
    /// It is another character's, whatever its case and accents.
    Taken,
    /// Players would need the word for something else.
    Confusing,
    /// It would pass for staff, or for the server.
    Official,
}

impl fmt::Display for NameFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Shape => {
                "A name is one word of 2 to 20 Latin letters and digits, starting with a letter."
            }
            Self::Taken => "That name is taken.",
            Self::Official => "That name would pass for the staff's. Choose another.",
            Self::Confusing => "That word means something else in this world. Choose another name.",
        })
    }
}

impl std::error::Error for NameFault {}

/// Checks the name for a new character, and returns it as it will be shown.
pub(super) fn vet(state: &State, name: &str) -> Result<String, NameFault> {
    let folded = fold(name);
    if !is_well_formed(name, &folded) {
        return Err(NameFault::Shape);
    }
    let look_alike = look_alike(name);
    if state.character(&folded).is_some() || state.character(&look_alike).is_some() {
        return Err(NameFault::Taken);
    }
    let with_one_as = |letter: &str| folded.replace('1', letter).replace('0', "o");
    let spellings = [with_one_as("i"), with_one_as("l"), look_alike, folded.clone()];
    if spellings.iter().any(|spelling| claims_authority(spelling)) || has_a_title(state, name) {
        return Err(NameFault::Official);
    }
    let is_confusing = is_grammatical(&folded)
        || MISLEADING.contains(&folded.as_str())
        || compass(&folded).is_some()
        || numbers::cardinal(&folded).is_some()
        || numbers::ordinal(&folded).is_some()
        || is_a_familiar_noun(state, &folded);
    if is_confusing { Err(NameFault::Confusing) } else { Ok(capitalise(name)) }
}

fn is_well_formed(name: &str, folded: &str) -> bool {
    // Other scripts have letters that look like these, and so would let one player pass for another.
    let is_latin = |letter: char| {
        letter.is_ascii_alphanumeric() || (letter.is_alphabetic() && ('À'..='ž').contains(&letter))
    };
    NAME_LENGTH.contains(&name.chars().count())
        && name.starts_with(char::is_alphabetic)
        && name.chars().all(is_latin)
        && folded.chars().all(char::is_alphanumeric)
}

/// The folded name that this one could be misread as: `will` for `WiII`, and `bob` for `B0b`.
fn look_alike(name: &str) -> String {
    let misread = |(at, letter)| match letter {
        'I' | '1' if at > 0 => 'l',
        '0' => 'o',
        other => other,
    };
    let name: String = name.char_indices().map(misread).collect();
    fold(&name).replace("rn", "m").replace("vv", "w")
}

fn claims_authority(folded: &str) -> bool {
    let word = folded.trim_end_matches(|last: char| last.is_ascii_digit());
    let word = word.strip_prefix("the").unwrap_or(word);
    OFFICIAL.contains(&word)
        || TITLES.iter().any(|title| word.starts_with(title) || word.ends_with(title))
}

/// `StaffAnn`, or `staffann` if there is an Ann. `Stafford` is a name.
fn has_a_title(state: &State, name: &str) -> bool {
    OFFICIAL.iter().any(|title| {
        let Some((start, rest)) = name.split_at_checked(title.len()) else { return false };
        let is_another_word =
            rest.starts_with(char::is_uppercase) && rest.contains(char::is_lowercase);
        start.eq_ignore_ascii_case(title)
            && (is_another_word || state.character(&fold(rest)).is_some())
    })
}

/// Whether it names something that every player will meet. In a small world, that is anything. A large
/// one has a use for most names, so there it is what players start with and among.
fn is_a_familiar_noun(state: &State, folded: &str) -> bool {
    let is_noun = |&thing: &ThingId| {
        let name = state.name(thing);
        name.answers_to(folded)
            && name.words().any(|(word, is_head)| is_head && word == folded)
            && !state.is(thing, Flags::HIDDEN)
            && !state.is_room(thing)
    };
    let things = state.defined().filter(|&thing| {
        thing != ThingId::WORLD && thing != ThingId::PLAYER && !state.is_entry(thing)
    });
    let things: Vec<ThingId> = things.take(SMALL_WORLD + 1).collect();
    if things.len() <= SMALL_WORLD {
        return things.iter().any(is_noun);
    }
    let first_sights = state.start().into_iter().chain([ThingId::PLAYER]);
    let mut things = first_sights.flat_map(|holder| visible_within(state, holder, ThingId::PLAYER));
    things.any(|thing| is_noun(&thing) && state.original(thing).is_none())
}
