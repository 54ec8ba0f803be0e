//! A game on a server: players come and go, and their characters stay.

use std::fmt;

use truename::command::{Flags, World, clean, holders, stock};
use truename::names::{capitalise, fold, is_grammatical, numbers};

use super::{Game, LineOutcome, Reply, Trigger};
use crate::state::ThingId;
use crate::verbs::{company, obvious_exits};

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

/// What a client may show beside the text. It holds only what `look` and `inventory` would tell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The room's name and a lasting number for it, unless it is dark.
    pub room: Option<(String, u32)>,
    /// Each obvious way out, with the number of the room that it leads to.
    pub exits: Vec<(String, u32)>,
    /// What the character has in hand or wears.
    pub inventory: Vec<String>,
}

impl Game {
    /// Sends away everyone who is not connected, and adds the commands for playing together.
    pub(crate) fn begin_serving(&mut self) {
        let state = &mut self.state;
        state.is_served = true;
        for character in state.all().filter(|&thing| state.is_played(thing)).collect::<Vec<_>>() {
            state.set_away(character, true);
        }
        self.present.retain(|name, character| {
            state.character(name).map(|found| *character = found).is_some()
        });
        self.present.values().for_each(|&character| state.set_away(character, false));
        self.declare_standing(company::commands(), None);
        self.rules.sets.add_out_of_world(company::for_the_host());
    }

    /// Runs `on_start` for the files' player, whom every character will be copied from.
    pub(crate) fn start_serving(&mut self) -> Reply {
        self.happen(self.player(), None, |turn| turn.fire(&Trigger::Start));
        self.finish_reply()
    }

    /// Takes back all that has not been stored.
    pub(crate) fn take_back_all(&mut self) {
        self.state.roll_back_all();
        self.present.retain(|_, character| self.state.contains(*character));
        self.sessions.clear();
    }

    /// The characters who are being played now.
    pub fn players(&self) -> impl Iterator<Item = ThingId> {
        let state = &self.state;
        let local = state.all().take(if state.is_served { 0 } else { usize::MAX });
        self.present.values().copied().chain(local.filter(|&thing| state.is_played(thing)))
    }

    /// Checks the name for a new character, and returns it as it will be shown.
    pub fn vet_name(&self, name: &str) -> Result<String, NameFault> {
        let (state, folded) = (&self.state, fold(name));
        // Other scripts have letters that look like these, and so would let one player pass for another.
        let is_latin = |letter: char| {
            letter.is_ascii_alphanumeric()
                || (letter.is_alphabetic() && ('À'..='ž').contains(&letter))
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
            name.answers_to(&folded)
                && name.words().any(|(word, is_head)| is_head && word == folded)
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

    /// Makes a character on a server, who is away until they [connect](Self::connect).
    pub fn create_character(&mut self, name: &str) -> Result<ThingId, NameFault> {
        Ok(self.state.make_character(&self.vet_name(name)?, &fold(name)))
    }

    /// Brings a character into the world, or shows one who is there already where they are. `None`
    /// if there is none of this folded name.
    pub fn connect(&mut self, folded: &str, is_new: bool) -> Option<Reply> {
        let character = self.state.character(folded)?;
        self.line.reader = Some(character);
        self.sessions.remove(&character);
        if is_new {
            self.tell_intro(character);
        }
        if self.present.insert(folded.to_owned(), character).is_none() {
            self.find_footing(character);
            self.state.set_away(character, false);
            self.happen(character, None, |turn| turn.tell_others("connect"));
            self.happen(character, None, |turn| turn.fire(&Trigger::Connect));
        }
        self.reorient(character);
        Some(Reply { outcome: LineOutcome::Opening, ..self.finish_reply() })
    }

    /// Takes a character out of the world, with all that they hold, until they next connect.
    pub fn disconnect(&mut self, folded: &str) -> Reply {
        if let Some(character) = self.present.remove(folded) {
            self.line.reader = Some(character);
            self.happen(character, None, |turn| turn.fire(&Trigger::Disconnect));
            self.happen(character, None, |turn| turn.tell_others("disconnect"));
            self.state.set_away(character, true);
            self.sessions.remove(&character);
        }
        self.finish_reply()
    }

    /// While they were away, what they were in may have been picked up, locked or destroyed.
    fn find_footing(&mut self, character: ThingId) {
        let state = &mut self.state;
        let room = state.room_of(character).filter(|&room| state.exists(room));
        let is_trapped = holders(state, character)
            .any(|holder| state.flags(holder).intersects(Flags::PERSON | Flags::LOCKED));
        if room.is_none() || is_trapped {
            state.move_to(character, room.or(state.start()));
        }
    }

    /// `tell ann hello` is a message, where `tell marrin about the light` is the stock verb.
    pub(super) fn as_page(&mut self, actor: ThingId, line: &str) -> Option<String> {
        let line = clean(Some(line).filter(|line| {
            self.state.is_served && line.len() <= truename::command::limits::LINE_BYTES
        })?);
        let (_, rest) =
            line.split_once(' ').filter(|(verb, _)| verb.eq_ignore_ascii_case("tell"))?;
        self.state.character(&fold(company::addressed(rest).0))?;
        self.commands(actor).get("page").map(|_| format!("page {rest}"))
    }

    /// Where a character is, and what they have.
    pub fn status(&self, character: ThingId) -> Status {
        let state = &self.state;
        // FNV-1a. A mapper needs a number that outlasts edits, and an id could give away a secret.
        let number = |room| {
            let bytes = state.id(room).bytes();
            bytes.fold(0x811c_9dc5_u32, |hash, byte| {
                (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
            }) >> 1
        };
        let place = truename::command::horizon(state, character);
        let exits = obvious_exits(state, character).into_iter();
        let held = state.contents(character).filter(|&thing| !state.is(thing, Flags::HIDDEN));
        Status {
            room: state
                .has_light(character)
                .then(|| (capitalise(state.name(place).text()), number(place))),
            exits: exits
                .filter_map(|exit| Some((exit.direction.to_owned(), number(exit.to?))))
                .collect(),
            inventory: held.map(|thing| state.name(thing).text().to_owned()).collect(),
        }
    }
}
